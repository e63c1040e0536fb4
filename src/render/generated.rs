//! New puzzles as `generate` and `instances` print them.
//!
//! A [`Document`](crate::document::Document) reads these lines back, in `document/records`.

use super::answer::AnswerFormat;
use super::csv::push_row;
use super::json::{JsonObject, JsonSolution, to_json};
use crate::budget::Budget;
use crate::check::Solution;
use crate::error::{Error, Result};
use crate::explain::grade;
use crate::instances::{Family, Setting};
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
    match format {
        AnswerFormat::Text => Ok([text, "\n"].concat()),
        _ => graded_line(format, text, rules, budget).map(|(line, _)| line),
    }
}

/// As [`line()`], with the puzzle's difficulty. Here text can be empty too.
pub fn graded_line(
    format: AnswerFormat,
    text: &str,
    rules: &Rules,
    budget: Budget,
) -> Result<(String, Option<u8>)> {
    let puzzle = if is_drawn(text) { Puzzle::parse(text, rules)? } else { parse(text, rules)? };
    let (digits, difficulty) = grade(&puzzle, budget)?;

    // An explanation that was cut short would give the wrong difficulty.
    let Some(digits) = digits.filter(|_| budget.check().is_ok()) else {
        return Ok((String::new(), None));
    };
    let solution = Solution::new(&puzzle, &digits)?;
    let line = match format {
        AnswerFormat::Text => [text, "\n"].concat(),
        AnswerFormat::Json => graded_json(text, rules, solution, difficulty),
        AnswerFormat::Csv => graded_csv(text, rules, solution, difficulty),
    };
    Ok((line, difficulty))
}

fn is_drawn(text: &str) -> bool {
    text.contains('\n')
}

/// How the puzzles of a [`Sweep`](crate::instances::Sweep) are written, one on each line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InstanceFormat {
    /// The puzzle alone.
    Bare,
    /// The puzzle after a label such as `Base 16:`.
    Labelled,
    /// As [`instance_json`] writes it.
    Json,
}

impl InstanceFormat {
    /// Text for one setting. Only JSON tells several apart, or holds a skeleton's rules.
    pub fn usual(settings: &[Setting]) -> InstanceFormat {
        let text = InstanceFormat::text(settings).ok().filter(|_| settings.len() == 1);
        text.unwrap_or(InstanceFormat::Json)
    }

    /// The form of text for `settings`. Fails if text would read back as other puzzles.
    pub fn text(settings: &[Setting]) -> Result<InstanceFormat> {
        if settings.iter().any(|setting| setting.family == Family::Skeleton) {
            return Err(Error::Invalid(
                "a skeleton means another puzzle without its rules, which text does not hold; use --format json".into(),
            ));
        }

        // One setting of a sum is solved with the `--base` that it was drawn with.
        let is_one_sum = matches!(settings, [only] if only.family.is_sum());
        let is_decimal = settings.iter().all(|it| it.shape.base == Rules::default().base);
        Ok(if is_one_sum || is_decimal { InstanceFormat::Bare } else { InstanceFormat::Labelled })
    }

    /// The line for one puzzle.
    pub fn line(self, puzzle: &Puzzle) -> String {
        match self {
            InstanceFormat::Bare => [puzzle.text(), "\n"].concat(),
            InstanceFormat::Labelled => format!("Base {}: {puzzle}\n", puzzle.rules().base),
            InstanceFormat::Json => instance_json(puzzle),
        }
    }
}

/// A puzzle with its rules and its origin as one line of JSON.
pub fn instance_json(puzzle: &Puzzle) -> String {
    JsonObject::default()
        .with("puzzle", puzzle.text())
        .with("rules", puzzle.rules())
        .with_origin(puzzle.origin())
        .line()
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
    let others = [solution.to_string(), grade, to_json(rules)];
    let others = others.iter().map(String::as_str);
    if is_drawn(text) {
        // `push_row` allows no line end. A drawing has no quote, and starts with a word.
        row.extend(["\"", text, "\","]);
        push_row(&mut row, others);
    } else {
        push_row(&mut row, [text].into_iter().chain(others));
    }
    row
}
