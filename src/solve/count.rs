//! Counts solutions. Letters that no constraint depends on are counted by formula.

use itertools::Itertools;
use num_bigint::BigUint;

use super::by_columns;
use crate::budget::End;
use crate::digit::DigitSet;
use crate::engine::{Engine, Run};
use crate::error::Result;
use crate::model::{Form, Model, Node};
use crate::puzzle::Letter;
use crate::task::Task;

pub(super) fn count(engine: &dyn Engine, task: Task, limit: Option<u64>) -> Result<(BigUint, Run)> {
    let model = task.model;
    let count_whole = || count_model(engine, task, limit);

    let free = if engine.is_textbook() { Vec::new() } else { free_letters(model) };
    if free.is_empty() {
        return count_whole();
    }

    let mut rest = without(model, &free);
    let (count, mut run) = count_model(engine, Task { model: &rest, ..task }, limit)?;

    // The ways to hand `left` digits to the free letters, `nonzero` of which cannot take a zero.
    let (exclusive, shared): (Vec<_>, Vec<_>) =
        free.iter().map(|letter| model.unknowns[letter.index()]).partition(|it| it.exclusive);
    let nonzero = exclusive.iter().filter(|unknown| unknown.domain != model.digits).count();
    let left = model.digits.len() - rest.exclusive_letters();
    let ways = |zero_is_left: bool| {
        let first = falling(left.saturating_sub(zero_is_left.into()), nonzero);
        first * falling(left - nonzero, exclusive.len() - nonzero)
    };

    // Taking zero to be left gives a lower bound, which is all that a partial count claims.
    let mut total = ways(nonzero > 0) * &count;
    if nonzero > 0 && run.end == End::Exhausted {
        // Solutions in which another letter has taken the zero leave more ways.
        let exclusive = rest.unknowns.iter_mut().filter(|unknown| unknown.exclusive);
        exclusive.for_each(|unknown| unknown.domain = unknown.domain - DigitSet::ZERO);

        let (without_zero, second) = count_model(engine, Task { model: &rest, ..task }, None)?;
        run.end = second.end;
        run.stats.add_work(&second.stats);
        if run.end == End::Exhausted && without_zero < count {
            total += (ways(false) - ways(true)) * (count - without_zero);
        }
    }

    // The solutions so far may have left no digit for a free letter, so they do not reach the limit.
    if run.end == End::Stopped && total == BigUint::ZERO {
        let (count, mut whole) = count_whole()?;
        whole.stats.add_work(&run.stats);
        return Ok((count, whole));
    }

    let total = shared.iter().fold(total, |total, unknown| total * unknown.domain.len());
    match limit.map(BigUint::from).filter(|limit| *limit <= total) {
        Some(limit) => Ok((limit, Run { end: End::Stopped, ..run })),
        None => Ok((total, run)),
    }
}

/// Counts by columns where the engine allows it and it pays, and otherwise by the engine's search.
fn count_model(engine: &dyn Engine, task: Task, limit: Option<u64>) -> Result<(BigUint, Run)> {
    if engine.allows_count_by_columns()
        && let Some(counted) = by_columns::count(task, limit)
    {
        return Ok(counted);
    }
    engine.count(task, limit.unwrap_or(u64::MAX)).map(|(count, run)| (count.into(), run))
}

/// `n × (n − 1) × …`, with `k` factors.
fn falling(n: usize, k: usize) -> BigUint {
    (0..k).map(|taken| n.saturating_sub(taken)).product()
}

/// The letters whose weight is zero everywhere, and which may take any digit or any but zero.
fn free_letters(model: &Model) -> Vec<Letter> {
    if !model.is_distinct() || model.lacks_digits() {
        return Vec::new();
    }

    // Most puzzles are one short sum in which every letter counts.
    let first = model.forms().next().and_then(|form| form.small_weights(model.base));
    if first.is_some_and(|weights| weights.letters.len() == model.unknowns.len()) {
        return Vec::new();
    }

    let mut weighty = vec![false; model.unknowns.len()];
    for (letter, _) in model.forms().flat_map(|form| form.signs(model.base)) {
        weighty[letter.index()] = true;
    }

    let plain = |letter: &Letter| {
        let unknown = model.unknowns[letter.index()];
        !unknown.exclusive
            || unknown.domain == model.digits
            || unknown.domain == model.digits - DigitSet::ZERO
    };
    model.letters().filter(|letter| !weighty[letter.index()]).filter(plain).collect()
}

fn without(model: &Model, free: &[Letter]) -> Model {
    let kept = model.letters().filter(|letter| free.binary_search(letter).is_err()).collect_vec();
    let renumber = |form: &mut Form| {
        form.terms.retain_mut(|term| match &mut term.letter {
            Some(letter) => {
                kept.binary_search(letter).map(|at| *letter = Letter(at as u16)).is_ok()
            }
            None => true,
        });
    };
    let mut rest = model.clone();
    rest.unknowns = kept.iter().map(|letter| model.unknowns[letter.index()]).collect();
    rest.constraints.iter_mut().for_each(|constraint| renumber(&mut constraint.linear));
    for node in &mut rest.nodes {
        if let Node::Linear(form) = node {
            renumber(form);
        }
    }
    rest
}
