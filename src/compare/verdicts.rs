//! Whether the runs on one puzzle can all be right.

use itertools::Itertools;

use super::record::{Record, RunStatus};
use crate::check::is_planted_solution;
use crate::parse::parse;
use crate::solve::Status;

/// A line that names two of `runs` whose verdicts conflict, or one whose answer was wrong.
pub(super) fn disagreement(runs: &[&Record]) -> Option<String> {
    if let Some(wrong) = runs.iter().find(|run| run.status == RunStatus::Error) {
        let message = wrong.error.as_deref().unwrap_or("error");
        return Some(format!("{}: {}: {message}", wrong.puzzle, wrong.label));
    }

    if let Some(denial) = denial_of_planted(runs) {
        return Some(format!(
            "{}: {} says none, but the planted solution passes the checker",
            denial.puzzle, denial.label
        ));
    }

    let claims = runs.iter().filter_map(|run| match run.status {
        RunStatus::Verdict(status) if status != Status::Unknown => Some(Claim { status, run }),
        _ => None,
    });
    let distinct = claims.unique_by(|claim| (claim.status, &claim.run.count));
    let [a, b] = distinct.array_combinations().find(|[a, b]| a.conflicts_with(b))?;

    Some(format!("{}: {}, but {}", a.run.puzzle, a.sentence(), b.sentence()))
}

/// A run that found no solution, if any of `runs` has a planted one that holds.
fn denial_of_planted<'a>(runs: &[&'a Record]) -> Option<&'a Record> {
    let denial = runs.iter().find(|run| run.status == RunStatus::Verdict(Status::None))?;

    // It may have been planted under other rules, or edited since, so it is checked here.
    let holds = |planted| {
        parse(&denial.puzzle, &denial.rules)
            .is_ok_and(|puzzle| is_planted_solution(&puzzle, planted))
    };
    let claimed = runs.iter().map(|run| &run.planted).filter(|planted| !planted.is_empty());
    claimed.unique().any(holds).then_some(denial)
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
