//! Another solver's [`Answer`] as `decode` prints it.
//!
//! `solution` is the answer's model once it has passed the checker. Without one, no solution is
//! claimed.

use super::json::{JsonObject, JsonSolution};
use super::layout;
use crate::backend::Answer;
use crate::check::Solution;
use crate::encode::dimacs::VariableMap;
use crate::puzzle::Puzzle;
use crate::solve::Status;

/// The layout, what has and has not been checked, and the rules.
pub fn text(map: &VariableMap, answer: &Answer, solution: Option<Solution>) -> String {
    let puzzle = &map.puzzle;
    let head = solution.map_or_else(|| format!("{puzzle}\n"), |it| solved(puzzle, it));

    let sentence = match status(answer, solution) {
        Status::Solvable => "The solver's answer is a solution; it has been checked.",
        Status::None => {
            "The solver says that the formula has no solution. That has not been checked."
        }
        _ => "Undecided: the solver gave up.",
    };
    format!("{head}{sentence}\nRules: {}.\n", puzzle.rules())
}

/// The same as one line of JSON.
pub fn json(map: &VariableMap, answer: &Answer, solution: Option<Solution>) -> String {
    JsonObject::default()
        .with("puzzle", map.puzzle.text())
        .with("status", status(answer, solution).name())
        .with("solutions", solution.map(JsonSolution).as_slice())
        .with("engine", &map.engine)
        .with("rules", map.puzzle.rules())
        .line()
}

fn status(answer: &Answer, solution: Option<Solution>) -> Status {
    match (solution, answer) {
        (Some(_), _) => Status::Solvable,
        (None, Answer::Unsatisfiable) => Status::None,
        (None, _) => Status::Unknown,
    }
}

/// The layout, and the solution on one line unless the layout has that already.
fn solved(puzzle: &Puzzle, solution: Solution) -> String {
    let layout = layout::solved(puzzle, solution);
    let filled = solution.filled() + "\n";
    if layout.contains(&filled) { layout } else { layout + &filled }
}
