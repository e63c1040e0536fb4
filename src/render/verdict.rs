//! A [`Verdict`] as `verify` prints it.

use itertools::Itertools;

use super::json::JsonObject;
use super::text::printable;
use crate::puzzle::Puzzle;
use crate::verify::Verdict;

/// The puzzle, the verdict in sentences, and the rules.
pub fn text(puzzle: &Puzzle, verdict: &Verdict) -> String {
    let sentences = match verdict {
        Verdict::Right => "Right: that is a solution.".into(),
        Verdict::Wrong(faults) => {
            let list = faults.iter().map(|fault| format!("- {}", printable(fault))).join("\n");
            format!("Wrong:\n{list}")
        }
        Verdict::Partial { missing, completable } => {
            format!("{}\nStill open: {}.", prospect(*completable), missing.iter().join(" "))
        }
    };
    format!("{puzzle}\n{sentences}\nRules: {}.\n", puzzle.rules())
}

/// The same as one line of JSON.
pub fn json(puzzle: &Puzzle, verdict: &Verdict) -> String {
    let named = |name: &str| JsonObject::default().with("verdict", name);
    let object = match verdict {
        Verdict::Right => named("right"),
        Verdict::Wrong(faults) => named("wrong").with("faults", faults),
        Verdict::Partial { missing, completable } => {
            let names = missing.iter().map(ToString::to_string).collect_vec();
            named("partial").with("missing", names).with("completable", completable)
        }
    };
    object.with("puzzle", puzzle.text()).with("rules", puzzle.rules()).line()
}

fn prospect(completable: Option<bool>) -> &'static str {
    match completable {
        Some(true) => "Right so far: this can be completed to a solution.",
        Some(false) => "Wrong: no rule is broken yet, but this cannot be completed to a solution.",
        None => "Undecided: no rule is broken yet, and the search for the rest was stopped.",
    }
}
