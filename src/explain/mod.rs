//! A solution that a person can follow, in the words of columns, carries, last digits and sizes.
//!
//! Deductions are made while any apply, the simplest first. When none does, the explanation splits
//! into cases. Steps that the conclusion does not need are then dropped, and the rest are replayed
//! to be put into words, so each printed step follows from the printed steps before it.

mod board;
mod choice;
mod clause;
mod column;
mod difficulty;
mod given;
mod grounds;
mod hint;
mod premise;
mod products;
mod reason;
mod revise;
mod sizes;
mod speech;
mod step;
mod subject;
mod tree;
mod trim;
mod wording;

use std::ops::ControlFlow;
use std::time::Instant;

use board::Board;
use choice::Position;
pub(crate) use given::with_hints_as_rules;
pub use premise::Premise;
use products::Product;
pub use step::{Kind, Step};
pub use subject::Subject;

use crate::budget::Budget;
use crate::digit::Digit;
use crate::error::Result;
use crate::model::Model;
use crate::puzzle::Puzzle;
use crate::solve::{Goal, Outcome, Solver};

/// The reasoning for one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The steps in order.
    pub steps: Vec<Step>,
    /// From 1, for plain column arithmetic, to 5, for what takes many cases. `None` if the puzzle
    /// was left to search, which says nothing about how hard a person would find it.
    pub difficulty: Option<u8>,
    /// The first solution that the steps reach.
    pub solution: Option<Vec<Digit>>,
    /// Whether the puzzle has no solution, one or several.
    pub outcome: Outcome,
    /// How many of the first steps leave the answer open.
    hints: usize,
}

impl Explanation {
    /// The first `steps` steps, or fewer if those would give the answer away.
    pub fn hint(&self, steps: usize) -> &[Step] {
        &self.steps[..steps.min(self.hints)]
    }
}

/// Explains a puzzle. One that yields to no reasoning, or needs too many cases, is left to search,
/// and the steps say so.
pub fn explain(puzzle: &Puzzle, budget: Budget) -> Result<Explanation> {
    let started = Instant::now();
    let hinted = with_hints_as_rules(puzzle);
    let puzzle = hinted.as_deref().unwrap_or(puzzle);
    let model = Model::new(puzzle)?;
    let (outcome, searched) = search(puzzle, &model, started, budget)?;

    let product = Product::new(puzzle, &model);
    let (mut steps, difficulty) = match &hinted {
        Ok(_) => reason_out(puzzle, &model, product.as_ref(), &outcome, budget),
        Err(clash) => refuted_at_once(&clash.to_string()),
    };
    announce_answer(&mut steps);

    let solution = steps.iter().find_map(Step::solution).or(searched);
    let factors = product.map_or_else(Vec::new, |it| it.multiplied());
    let hints = hint::harmless_steps(puzzle, &model, &steps, &factors);
    Ok(Explanation { steps, difficulty, solution, outcome, hints })
}

/// A puzzle's first solution and its difficulty, as [`explain`] finds them, without the words.
pub fn grade(puzzle: &Puzzle, budget: Budget) -> Result<(Option<Vec<Digit>>, Option<u8>)> {
    let started = Instant::now();
    let Ok(hinted) = with_hints_as_rules(puzzle) else { return Ok((None, Some(1))) };
    let puzzle = &*hinted;
    let model = Model::new(puzzle)?;
    if model.lacks_digits() {
        return Ok((None, Some(1)));
    }

    let graded = match Board::new(puzzle, &model) {
        Some(board) => tree::prove(&board, budget).map(|mut proof| {
            if proof.cases == 0 {
                proof.tree.trim(&board, &board.start, budget);
            }
            let difficulty = proof.difficulty();
            (proof.solution, difficulty)
        }),
        None => Product::new(puzzle, &model).and_then(|product| product.grade(budget)),
    };
    match graded {
        Some((solution, difficulty)) => Ok((solution, Some(difficulty))),
        None => Ok((search(puzzle, &model, started, budget)?.1, None)),
    }
}

/// Whether the solution is unique, and the first that search finds.
fn search(
    puzzle: &Puzzle,
    model: &Model,
    started: Instant,
    budget: Budget,
) -> Result<(Outcome, Option<Vec<Digit>>)> {
    let mut first = None;
    let solver = Solver::default().goal(Goal::Unique).budget(budget);
    let outcome = solver.stream_model(puzzle, model, started, |found| {
        first.get_or_insert_with(|| found.digits().to_vec());
        ControlFlow::Continue(())
    })?;
    Ok((outcome, first))
}

/// The steps, and their difficulty if they go all the way.
fn reason_out(
    puzzle: &Puzzle,
    model: &Model,
    product: Option<&Product>,
    outcome: &Outcome,
    budget: Budget,
) -> (Vec<Step>, Option<u8>) {
    if model.lacks_digits() {
        return refuted_at_once(
            outcome.reason.as_deref().unwrap_or("the letters have too few digits"),
        );
    }

    let (mut steps, why) = if let Some(board) = Board::new(puzzle, model) {
        if let Some(mut proof) = tree::prove(&board, budget) {
            proof.tree.trim(&board, &board.start, budget);
            return (wording::steps(&board, &proof.tree), Some(proof.difficulty()));
        }
        unfinished(budget, || {
            wording::steps(&board, &tree::deduce(&board, &mut Position::new(&board)))
        })
    } else if let Some(product) = product {
        if let Some((steps, difficulty)) = product.prove(budget) {
            return (steps, Some(difficulty));
        }
        unfinished(budget, || product.opening(budget))
    } else {
        let why = match puzzle.as_sum() {
            Some(_) => "This sum is beyond column-by-column reasoning",
            None => "This puzzle is beyond reasoning by last digits and sizes",
        };
        (Vec::from_iter(sizes::step(puzzle, model, budget)), why)
    };

    let tried = match outcome.stats.nodes {
        1 => "1 partial assignment".into(),
        nodes => format!("{nodes} partial assignments"),
    };
    let text = format!("{why}. What follows is search, not deduction: it tried {tried}.");
    steps.push(remark(Kind::Search, text));
    (steps, None)
}

fn refuted_at_once(reason: &str) -> (Vec<Step>, Option<u8>) {
    (vec![remark(Kind::Contradiction, sentence(reason))], Some(1))
}

/// A step with no facts and no premises.
fn remark(kind: Kind, text: String) -> Step {
    Step { depth: 0, kind, text, facts: Vec::new(), premises: Vec::new() }
}

/// What there is to show of reasoning that did not reach its end, and why it did not.
fn unfinished(budget: Budget, opening: impl FnOnce() -> Vec<Step>) -> (Vec<Step>, &'static str) {
    match budget.check() {
        Ok(()) => (opening(), "Deduction stalls here, and the cases are too many to write out"),
        Err(_) => (Vec::new(), "Deduction was stopped before it was done"),
    }
}

/// Tells the reader at the first solution what the steps after it are for.
fn announce_answer(steps: &mut [Step]) {
    let Some(first) = steps.iter().position(|step| step.kind == Kind::Solution) else { return };

    let rest = &steps[first + 1..];
    let is_open = rest.iter().any(|step| matches!(step.kind, Kind::Solution | Kind::Search));
    let notice = match (rest.is_empty(), is_open) {
        (true, _) => return,
        (false, true) => " That is one answer. The rest looks for another.",
        (false, false) => " That is the answer. The rest only shows that there is no other.",
    };
    steps[first].text.push_str(notice);
}

fn sentence(clause: &str) -> String {
    let capital =
        if clause.starts_with("the") { clause.replacen('t', "T", 1) } else { clause.to_owned() };
    capital + "."
}
