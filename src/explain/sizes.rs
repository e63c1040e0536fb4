//! What the sizes of the numbers say about a puzzle that is left to search.

use itertools::Itertools;

use super::clause::{Clause, letter_is, letters_differ, recall_letter};
use super::premise::Premise;
use super::speech::series;
use super::step::{Kind, Step};
use super::subject::Subject;
use crate::budget::Budget;
use crate::digit::DigitSet;
use crate::model::Model;
use crate::puzzle::{Letter, Puzzle};

/// One step, if bounds alone rule out any digit.
pub(super) fn step(puzzle: &Puzzle, model: &Model, budget: Budget) -> Option<Step> {
    let narrowed = model.narrowed(budget);
    let is_changed = |letter: &Letter| narrowed.domain(*letter) != model.domain(*letter);
    let changed = model.letters().filter(is_changed).collect_vec();
    if narrowed.lacks_digits() || changed.is_empty() {
        return None;
    }

    let clauses = rules(puzzle, model);
    let mut premises = (0..puzzle.statements().count()).map(Premise::Statement).collect_vec();
    premises.extend(clauses.iter().flat_map(|clause| clause.premises.clone()));

    let known = series(clauses.into_iter().map(|clause| clause.text));
    let known = if known.is_empty() { known } else { format!("We know that {known}. ") };
    let claims = series(changed.iter().map(|&it| letter_is(puzzle, it, narrowed.domain(it))));
    let text = format!("{known}By the sizes of the numbers, {claims}.");

    let values = |letter| narrowed.domain(letter).iter().map(|digit| digit.value()).collect();
    let facts = changed.iter().map(|&letter| (Subject::Letter(letter), values(letter))).collect();
    Some(Step { depth: 0, kind: Kind::Deduction, text, facts, premises })
}

/// All that the rules say about the letters.
fn rules(puzzle: &Puzzle, model: &Model) -> Vec<Clause> {
    let bound = model.letters().filter(|&it| model.domain(it) != DigitSet::below(model.base));
    let mut clauses = bound.map(|it| recall_letter(puzzle, it, model.domain(it))).collect_vec();

    let exclusive = model.letters().filter(|it| model.unknowns[it.index()].exclusive).collect_vec();
    if model.is_distinct() && exclusive.len() > 1 {
        clauses.push(letters_differ(puzzle, exclusive));
    }
    clauses
}
