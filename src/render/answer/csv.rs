//! An answer as rows of CSV. Its reader is `document/records/table.rs`.

use itertools::Itertools;

use super::saved::{RulesJson, stopped};
use super::style::AnswerStyle;
use crate::check::Solution;
use crate::engine::Stats;
use crate::puzzle::Puzzle;
use crate::render::csv::push_row;
use crate::solve::{Goal, Outcome};

const HEADER: &str = "puzzle,status,count,solution,rules,engine,seconds,nodes,variables,clauses,message,conflicts,decisions,propagations";
/// The further columns of the answers to a question.
const VALUE_COLUMNS: [&str; 3] = ["aim", "expression", "values"];
/// The cells of a row that has no counters.
const NO_COUNTERS: [&str; 3] = [""; 3];

pub struct CsvAnswers {
    goal: Goal,
    /// How many of [`VALUE_COLUMNS`] there are: all or none.
    value_columns: usize,
    /// The first solution, spelled out, where solutions have no rows of their own.
    first: Option<String>,
    /// Whether a puzzle has been read, so that its rules are known.
    begun: bool,
    rules: RulesJson,
}

impl CsvAnswers {
    pub fn new(goal: Goal, has_values: bool) -> CsvAnswers {
        let value_columns = if has_values { VALUE_COLUMNS.len() } else { 0 };
        CsvAnswers { goal, value_columns, first: None, begun: false, rules: RulesJson::default() }
    }
}

impl AnswerStyle for CsvAnswers {
    fn open(&self, out: &mut String) {
        push_row(out, HEADER.split(',').chain(VALUE_COLUMNS.into_iter().take(self.value_columns)));
    }

    fn begin(&mut self, _: &mut String, puzzle: &Puzzle) {
        self.first = None;
        self.begun = true;
        self.rules.set(puzzle.rules());
    }

    fn solution(&mut self, out: &mut String, puzzle: &Puzzle, solution: Solution) {
        let spell = || puzzle.spell(solution.digits());
        if self.goal == Goal::All {
            let row = [puzzle.text(), "solution", "", &spell(), "", "", "", "", "", "", ""];
            push_row(out, row.into_iter().chain(NO_COUNTERS));
        } else {
            self.first.get_or_insert_with(spell);
        }
    }

    fn finish(&mut self, out: &mut String, puzzle: &Puzzle, outcome: &Outcome) {
        self.begun = false;

        let Stats { nodes, variables, clauses, conflicts, decisions, propagations, .. } =
            outcome.stats;
        let counter = |count: Option<u64>| count.map(|it| it.to_string()).unwrap_or_default();
        let row = [
            puzzle.text(),
            outcome.status().name(),
            &outcome.count().map(ToString::to_string).unwrap_or_default(),
            self.first.as_deref().unwrap_or(""),
            self.rules.json(),
            &outcome.engine,
            &format!("{:.6}", outcome.time.as_secs_f64()),
            &nodes.to_string(),
            &variables.to_string(),
            &clauses.to_string(),
            outcome.reason.as_deref().or(stopped(outcome.end)).unwrap_or(""),
            &counter(conflicts),
            &counter(decisions),
            &counter(propagations),
        ];

        let values = outcome.values.as_ref().map_or_else(Default::default, |values| {
            let question = &values.question;
            [question.aim.name().into(), question.expression.clone(), values.list.iter().join(" ")]
        });
        let values = values.iter().map(String::as_str).take(self.value_columns);
        push_row(out, row.into_iter().chain(values));
    }

    fn fail(&mut self, out: &mut String, text: &str, message: &str) {
        let rules = if std::mem::take(&mut self.begun) { self.rules.json() } else { "" };
        let row = [text, "error", "", "", rules, "", "", "", "", "", message];
        let no_values = std::iter::repeat_n("", self.value_columns);
        push_row(out, row.into_iter().chain(NO_COUNTERS).chain(no_values));
    }
}
