//! New puzzles as `generate` and `instances` print them.
//!
//! A [`Document`](crate::document::Document) reads these lines back, in `document/records`.

use super::answer::AnswerFormat;
use super::csv::push_row;
use super::json::{JsonObject, JsonSolution, to_json};
use crate::budget::Budget;
use crate::check::Solution;
use crate::error::Result;
use crate::explain::explain;
use crate::parse::parse;
use crate::puzzle::Puzzle;
use crate::rules::Rules;

/// What comes before the first [`line()`].
pub fn header(format: AnswerFormat) -> &'static str {
    match format {
        AnswerFormat::Csv => "puzzle,solution,difficulty,rules\n",
        AnswerFormat::Text | AnswerFormat::Json => "",
    }
}

/// The line for a puzzle from a [`Generator`](crate::generate::Generator).
///
/// JSON and CSV add the solution and the difficulty, for which the puzzle is explained. Their line
/// is empty if the `budget` runs out first, or if there is no solution.
pub fn line(format: AnswerFormat, text: &str, rules: &Rules, budget: Budget) -> Result<String> {
    let write = match format {
        AnswerFormat::Text => return Ok([text, "\n"].concat()),
        AnswerFormat::Json => graded_json,
        AnswerFormat::Csv => graded_csv,
    };

    let puzzle = parse(text, rules)?;
    let explanation = explain(&puzzle, budget)?;

    // An explanation that was cut short would give the wrong difficulty.
    let Some(digits) = explanation.solution.filter(|_| budget.check().is_ok()) else {
        return Ok(String::new());
    };
    Ok(write(text, rules, Solution::new(&puzzle, &digits)?, explanation.difficulty))
}

/// A puzzle and its rules as one line of JSON, as for [`Instances`](crate::instances::Instances).
pub fn instance_json(puzzle: &Puzzle) -> String {
    JsonObject::default().with("puzzle", puzzle.text()).with("rules", puzzle.rules()).line()
}

fn graded_json(text: &str, rules: &Rules, solution: Solution, difficulty: Option<u8>) -> String {
    JsonObject::default()
        .with("puzzle", text)
        .with("solution", JsonSolution(solution))
        .with("difficulty", difficulty)
        .with("rules", rules)
        .line()
}

fn graded_csv(text: &str, rules: &Rules, solution: Solution, difficulty: Option<u8>) -> String {
    let grade = difficulty.map(|grade| grade.to_string()).unwrap_or_default();

    let mut row = String::new();
    push_row(&mut row, [text, &solution.to_string(), &grade, &to_json(rules)]);
    row
}
