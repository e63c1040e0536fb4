//! How much work a solver has done, and how programs print that.

use std::io::Read;

use crate::document::Lines;
use crate::limits;

/// CaDiCaL prints this before its statistics, and leaves out those that are zero.
const CADICAL_HEADING: &str = "--- [ statistics ]";

/// Each is `None` where the solver cannot tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counters {
    pub conflicts: Option<u64>,
    pub decisions: Option<u64>,
    pub propagations: Option<u64>,
}

impl Counters {
    pub const ZERO: Counters =
        Counters { conflicts: Some(0), decisions: Some(0), propagations: Some(0) };

    /// The work of both, as far as either tells it.
    pub fn plus(self, other: Counters) -> Counters {
        let sum = |a: Option<u64>, b| a.into_iter().chain(b).reduce(u64::saturating_add);
        Counters {
            conflicts: sum(self.conflicts, other.conflicts),
            decisions: sum(self.decisions, other.decisions),
            propagations: sum(self.propagations, other.propagations),
        }
    }

    /// Reads lines such as `c conflicts: 991 …`, with or without the `c`. The last of each counts.
    /// Output that cannot be read is left to the reader of the verdict to report.
    pub fn read(output: impl Read) -> Counters {
        let mut lines = Lines::with_limit(output, limits::SOLVER_LINE_BYTES);
        let mut counters = Counters::default();
        let mut omits_zeros = false;

        while let Ok(Some((_, line))) = lines.next_bytes() {
            let line = String::from_utf8_lossy(line);
            let line = line.strip_prefix("c ").unwrap_or(&line);
            omits_zeros |= line.starts_with(CADICAL_HEADING);

            let Some((name, rest)) = line.split_once(':') else { continue };
            let counter = match name.trim() {
                "conflicts" => &mut counters.conflicts,
                "decisions" => &mut counters.decisions,
                "propagations" => &mut counters.propagations,
                _ => continue,
            };
            *counter = rest.split_whitespace().next().and_then(|number| number.parse().ok());
        }

        // Propagations come last and are never left out, so without them the list was cut short.
        let is_whole = counters.propagations.is_some();
        if omits_zeros && is_whole { counters.plus(Counters::ZERO) } else { counters }
    }
}
