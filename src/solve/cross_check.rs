//! Two engines, whose sets of solutions must be equal.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use crate::budget::End;
use crate::check::Solution;
use crate::digit::Digit;
use crate::engine::{Engine, Found, Run};
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;
use crate::task::Task;

/// Runs both engines to the end. `list` gets solutions until it has had enough. Returns how many
/// were found, and the run of the first engine.
pub(super) fn search(
    puzzle: &Puzzle,
    task: Task,
    engines: [&dyn Engine; 2],
    list: &mut Found,
) -> Result<(u64, Run)> {
    let task = Task { is_cross_check: true, ..task };

    // The first set is kept in memory. A quick engine goes second, or it could fill any memory.
    let swap = engines[0].lists_quickly();
    let [kept, streamed] = if swap { [engines[1], engines[0]] } else { engines };
    let only = |digits: &[Digit], finder: &dyn Engine, other: &dyn Engine| {
        let verdict = if Solution::new(puzzle, digits).is_ok() {
            "a true solution"
        } else {
            "not a solution"
        };
        let digits = puzzle.spell(digits);
        let finder = finder.spec();
        let other = other.spec();
        Error::Disagreement(format!(
            "the engines disagree: {digits} ({verdict}) was found by {finder} but not by {other}"
        ))
    };
    let twice = |digits: &[Digit], engine: &dyn Engine| {
        Error::Disagreement(format!("{} found {} twice", engine.spec(), puzzle.spell(digits)))
    };
    let mut matched = BTreeMap::<Box<[Digit]>, bool>::new();
    let mut listing = true;
    let mut fault = None;
    let first = kept.search(task, &mut |digits| {
        if matched.insert(digits.into(), false).is_some() {
            fault = Some(twice(digits, kept));
            return ControlFlow::Break(());
        }
        // An assignment that is wrong is better reported as a difference between the engines.
        listing = listing && (Solution::new(puzzle, digits).is_err() || list(digits).is_continue());
        ControlFlow::Continue(())
    })?;
    let mut second = Run::new(streamed.spec(), first.end);
    if first.end == End::Exhausted {
        second = streamed.search(task, &mut |digits| {
            match matched.get_mut(digits).map(|seen| std::mem::replace(seen, true)) {
                Some(false) => return ControlFlow::Continue(()),
                Some(true) => fault = Some(twice(digits, streamed)),
                None => fault = Some(only(digits, streamed, kept)),
            }
            ControlFlow::Break(())
        })?;
    }
    let unmatched = matched.iter().find(|entry| !entry.1).filter(|_| second.end == End::Exhausted);
    if let Some(error) = fault.or_else(|| unmatched.map(|entry| only(entry.0, kept, streamed))) {
        return Err(error);
    }
    matched.keys().try_for_each(|digits| Solution::new(puzzle, digits).map(drop))?;
    let end = second.end;
    Ok((matched.len() as u64, Run { end, ..if swap { second } else { first } }))
}
