//! An answer for people: the layout, and what is known in sentences.

use std::fmt::Write;

use super::style::AnswerStyle;
use super::values;
use crate::budget::End;
use crate::check::Solution;
use crate::digit::Digit;
use crate::engine::Strategy;
use crate::puzzle::Puzzle;
use crate::render::layout;
use crate::render::text::printable;
use crate::render::units::time;
use crate::solve::{Goal, Outcome, Status};

pub struct TextAnswers {
    goal: Goal,
    /// The solutions of a goal that shows them only at the end.
    kept: Vec<Vec<Digit>>,
    /// The last engine and its short name, which takes parsing to find.
    engine: String,
    label: String,
}

impl TextAnswers {
    pub fn new(goal: Goal) -> TextAnswers {
        TextAnswers { goal, kept: Vec::new(), engine: String::new(), label: String::new() }
    }

    fn label(&mut self, engine: &str) -> &str {
        if self.engine != engine {
            // An engine from outside the crate is no strategy, and keeps its full name.
            let label = engine.parse().map(|strategy: Strategy| strategy.label());
            self.label = printable(label.as_deref().unwrap_or(engine)).into_owned();
            self.engine = engine.to_owned();
        }
        &self.label
    }
}

impl AnswerStyle for TextAnswers {
    fn separate(&self, out: &mut String) {
        out.push('\n');
    }

    fn begin(&mut self, out: &mut String, puzzle: &Puzzle) {
        self.kept.clear();
        if self.goal == Goal::All {
            let _ = writeln!(out, "{puzzle}");
        }
    }

    fn solution(&mut self, out: &mut String, puzzle: &Puzzle, solution: Solution) {
        if self.goal == Goal::All {
            out.extend([&solution.filled(), "   ", &puzzle.spell(solution.digits()), "\n"]);
        } else {
            self.kept.push(solution.digits().to_vec());
        }
    }

    fn finish(&mut self, out: &mut String, puzzle: &Puzzle, outcome: &Outcome) {
        let head = match self.kept.first() {
            Some(digits) => layout::with_digits(puzzle, digits),
            None if self.goal == Goal::All => String::new(),
            None => format!("{puzzle}\n"),
        };
        let label = self.label(&outcome.engine);
        let time = time(outcome.time.as_secs_f64());
        let covers = match outcome.stats.starts {
            0 => String::new(),
            1 => " with the program's start".into(),
            starts => format!(" with {starts} starts of the program"),
        };
        let has_values = outcome.values.as_ref().is_some_and(|values| !values.list.is_empty());
        let radix = if has_values && puzzle.rules().base != 10 { ", in decimal" } else { "" };
        let _ = writeln!(out, "{head}{}{radix} ({label}, {time}{covers}).", conclusion(outcome));

        if let Some(digits) = self.kept.get(1) {
            let other = puzzle.fill(digits);
            let _ = writeln!(out, "Another is {other}. --all lists them, and --count counts them.");
        }
        if let rejected @ 1.. = outcome.stats.rejected {
            let _ = writeln!(
                out,
                "The formula leaves a function out. Models tested and rejected: {rejected}."
            );
        }
        if let Some(rival) = &outcome.confirmed_by {
            let name = rival.split(':').next().unwrap_or(rival);
            let _ = writeln!(out, "The {name} engine finds the same set of solutions.");
        }
        let _ = writeln!(out, "Rules: {}.", puzzle.rules());
    }

    /// People read errors on standard error, which is the caller's.
    fn fail(&mut self, _: &mut String, _: &str, _: &str) {}
}

/// What is known, as a sentence without its full stop.
pub fn conclusion(outcome: &Outcome) -> String {
    if let Some(values) = outcome.values.as_ref().filter(|_| outcome.found.bits() > 0) {
        return values::sentence(values, outcome.end);
    }

    let plural = if outcome.status() == Status::Solvable { "" } else { "s" };
    let solutions = format!("{} solution{plural}", outcome.found);

    if let Some(why) = values::cut_short(outcome.end) {
        return format!("Undecided: {why} with {solutions} found");
    }

    match (outcome.end, outcome.status()) {
        (_, Status::None) => match &outcome.reason {
            Some(reason) => format!("There is no solution: {reason}"),
            None => "There is no solution".into(),
        },
        (_, Status::Unique) => "This is the only solution".into(),
        (End::Exhausted, _) => format!("There are {solutions}"),
        (_, Status::Solvable) => {
            "There is a solution; the search stopped before looking for another".into()
        }
        _ => format!("There are at least {solutions}"),
    }
}
