//! The table of propagation strength, with size and conflicts beside it.

use super::line::{Cell, Line, split};
use crate::inspect::Strength;
use crate::render::table::{Datum, Sheet};

const LEGEND: &str = "Unit propagation alone refutes that share of the dead ends, and removes that share of the impossible digits.";
const TIMEOUTS: &str = "Where batsat ran out of time, its conflicts are a lower bound.";
const UNSETTLED: &str =
    "Samples that the DFS did not settle in time are left out for every strategy.";
const NO_SAMPLES: &str =
    "A puzzle gives no samples if it has too few letters, or if its digit rules cannot be met.";

/// A row for each line and number of letters.
pub fn sheet(lines: &[Line], names_puzzles: bool, for_programs: bool) -> Sheet {
    let strengths =
        || lines.iter().flat_map(|line| line.profile.strengths.iter().map(move |it| (line, it)));
    let row = |(line, strength)| row(line, strength, names_puzzles, for_programs);
    let (fields, rows) = split(strengths().map(row).collect());

    let notes = [
        (LEGEND, true),
        (TIMEOUTS, lines.iter().any(|line| line.profile.timeouts > 0)),
        (UNSETTLED, strengths().any(|(_, it)| it.unsettled > 0)),
        (NO_SAMPLES, strengths().any(|(_, it)| it.samples + it.unsettled == 0)),
    ];
    let notes = notes.into_iter().filter(|note| note.1).map(|note| note.0.to_owned()).collect();
    Sheet { fields, rows, notes }
}

fn row(line: &Line, strength: &Strength, names_puzzle: bool, for_programs: bool) -> Vec<Cell> {
    let size = line.profile.size();
    let if_any = |count: u64| if count > 0 { Datum::Count(count) } else { Datum::Hidden(0.into()) };
    let share = |part: u64, whole: u64| match whole {
        0 => Datum::Empty,
        _ if for_programs => Datum::Hidden((part as f64 / whole as f64).into()),
        _ => Datum::Count(percent(part, whole)),
    };

    let mut row = line.lead("strength", names_puzzle);
    row.extend([
        ("variables", "variables", Datum::Count(size.variables as u64)),
        ("clauses", "clauses", Datum::Count(size.clauses as u64)),
        ("letters", "letters", Datum::Count(strength.letters as u64)),
        ("samples", "samples", Datum::Count(strength.samples)),
        ("left out", "unsettled", if_any(strength.unsettled)),
        ("dead ends", "dead_ends", Datum::Count(strength.dead_ends)),
        ("", "refuted", Datum::Hidden(strength.refuted.into())),
        ("refuted %", "refuted_share", share(strength.refuted, strength.dead_ends)),
        ("", "impossible_digits", Datum::Hidden(strength.impossible.into())),
        ("", "removed", Datum::Hidden(strength.removed.into())),
        ("removed %", "removed_share", share(strength.removed, strength.impossible)),
        (
            "batsat conflicts",
            "batsat_conflicts",
            line.profile.conflicts.map_or(Datum::Empty, Datum::Count),
        ),
        ("timeouts", "batsat_timeouts", if_any(line.profile.timeouts)),
    ]);
    row
}

/// To the nearest whole number, but 0 only for none and 100 only for all.
fn percent(part: u64, whole: u64) -> u64 {
    let rounded = (100.0 * part as f64 / whole as f64).round() as u64;
    if part == 0 || part == whole { rounded } else { rounded.clamp(1, 99) }
}
