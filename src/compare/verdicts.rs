//! Whether the runs on one puzzle can all be right.

use itertools::Itertools;

use super::record::{Record, RunStatus};
use crate::solve::Status;

/// A line that names two of `runs` whose verdicts conflict, or one whose answer was wrong.
pub(super) fn disagreement(runs: &[&Record]) -> Option<String> {
    if let Some(wrong) = runs.iter().find(|run| run.status == RunStatus::Error) {
        let message = wrong.error.as_deref().unwrap_or("error");
        return Some(format!("{}: {}: {message}", wrong.puzzle, wrong.label));
    }

    let claims = runs.iter().filter_map(|run| match run.status {
        RunStatus::Verdict(status) if status != Status::Unknown => Some(Claim { status, run }),
        _ => None,
    });
    let distinct = claims.unique_by(|claim| (claim.status, &claim.run.count));
    let [a, b] = distinct.array_combinations().find(|[a, b]| a.conflicts_with(b))?;

    Some(format!("{}: {}, but {}", a.run.puzzle, a.sentence(), b.sentence()))
}

#[derive(Clone, Copy)]
struct Claim<'a> {
    status: Status,
    run: &'a Record,
}

impl Claim<'_> {
    fn conflicts_with(&self, other: &Claim) -> bool {
        match (self.status, other.status) {
            (Status::Solvable, status) | (status, Status::Solvable) => status == Status::None,
            (ours, theirs) => {
                let counts = self.run.count.as_ref().zip(other.run.count.as_ref());
                ours != theirs || counts.is_some_and(|(a, b)| a != b)
            }
        }
    }

    fn sentence(&self) -> String {
        let count = self.run.count.as_ref().map_or(String::new(), |count| format!(" ({count})"));
        format!("{} says {}{count}", self.run.label, self.status.name())
    }
}
