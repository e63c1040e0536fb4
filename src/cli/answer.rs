//! One puzzle's answer, as text, JSON or CSV. Solutions are written as they come.

use std::fmt::Write;

use alphametic::engine::Stats;
use alphametic::{Digit, End, Goal, Outcome, Puzzle, Rules, Solution, Status, Strategy};

use super::args::Format;
use super::layout;
use super::table::csv_line;
use super::terminal::{self, is_unprintable};

pub const CSV_HEADER: &str =
    "puzzle,status,count,solution,rules,engine,seconds,nodes,variables,clauses,message\n";

/// jq and JavaScript read numbers as doubles, in which larger integers run together.
const LARGEST_JSON_NUMBER: u64 = (1 << f64::MANTISSA_DIGITS) - 1;

pub struct Printer {
    pub out: String,
    format: Format,
    goal: Goal,
    listed: u64,
    /// The solutions of a goal that shows them only at the end.
    kept: Vec<Vec<Digit>>,
    /// The rules of the last puzzle as JSON, and its engine with its short name.
    rules: Option<(Rules, String)>,
    engine: (String, String),
}

/// Appends a JSON string that is also safe to show.
fn json_string(out: &mut String, text: &str) {
    let plain = text.bytes().fold(true, |all, byte| {
        all & (b' '..=b'~').contains(&byte) & (byte != b'"') & (byte != b'\\')
    });
    if plain {
        out.extend(["\"", text, "\""]);
    } else {
        out.push_str(&json(&text));
    }
}

/// A value as JSON that is also safe to show.
pub fn json(value: &impl serde::Serialize) -> String {
    let text = serde_json::to_string(value).expect("our types have string keys");
    if !text.contains(is_unprintable) {
        return text;
    }
    text.chars()
        .map(|c| if is_unprintable(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() })
        .collect()
}

/// `{"S":9,…}`. Letters need no escaping.
fn json_solution(out: &mut String, solution: Solution) {
    let mut separator = "{\"";
    for (name, digit) in solution.iter() {
        out.push_str(std::mem::replace(&mut separator, ",\""));
        name.push_to(out);
        out.push_str("\":");
        out.push_str(itoa::Buffer::new().format(digit.0));
    }
    out.push_str(if solution.digits().is_empty() { "{}" } else { "}" });
}

/// A checked solution as a JSON value, for results that are not written as they come.
pub fn json_value(solution: Solution) -> serde_json::Value {
    solution.iter().map(|(name, digit)| (name.to_string(), digit.0)).collect()
}

impl Printer {
    pub fn new(format: Format, goal: Goal) -> Printer {
        Printer {
            out: String::new(),
            format,
            goal,
            listed: 0,
            kept: Vec::new(),
            rules: None,
            engine: Default::default(),
        }
    }

    fn put(&mut self, text: &str) {
        self.out.push_str(text);
    }

    /// A JSON number, or a string of digits if a reader might round it.
    fn number(&mut self, key: &str, value: u64) {
        let quote = if value > LARGEST_JSON_NUMBER { "\"" } else { "" };
        self.out.extend([key, quote, itoa::Buffer::new().format(value), quote]);
    }

    pub fn begin(&mut self, puzzle: &Puzzle) {
        self.listed = 0;
        self.kept.clear();
        if self.format != Format::Text
            && self.rules.as_ref().is_none_or(|known| known.0 != *puzzle.rules())
        {
            self.rules = Some((puzzle.rules().clone(), json(puzzle.rules())));
        }
        match self.format {
            Format::Json => {
                self.put("{\"puzzle\":");
                json_string(&mut self.out, puzzle.text());
                self.put(",\"solutions\":[");
            }
            Format::Text if self.goal == Goal::All => self.put(&format!("{puzzle}\n")),
            _ => {}
        }
    }

    pub fn solution(&mut self, puzzle: &Puzzle, solution: Solution) {
        self.listed += 1;
        match (self.format, self.goal) {
            (Format::Json, _) => {
                self.put(if self.listed > 1 { "," } else { "" });
                json_solution(&mut self.out, solution);
            }
            (Format::Text, Goal::All) => self
                .put(&[&solution.filled(), "   ", &puzzle.spell(solution.digits()), "\n"].concat()),
            (Format::Csv, Goal::All) => {
                let spelled = puzzle.spell(solution.digits());
                csv_line(
                    &mut self.out,
                    [puzzle.text(), "solution", "", &spelled, "", "", "", "", "", "", ""],
                );
            }
            _ => self.kept.push(solution.digits().to_vec()),
        }
    }

    pub fn finish(&mut self, puzzle: &Puzzle, outcome: &Outcome) {
        let stopped = match outcome.end {
            End::TimedOut => Some("timeout"),
            End::Cancelled => Some("interrupt"),
            End::GaveUp => Some("gave_up"),
            End::Exhausted | End::Stopped => None,
        };
        match self.format {
            Format::Text => self.finish_text(puzzle, outcome),
            Format::Json => self.finish_json(outcome, stopped),
            Format::Csv => {
                let Stats { nodes, variables, clauses, .. } = outcome.stats;
                let rules = self.rules.as_ref().map_or("", |known| &known.1);
                csv_line(
                    &mut self.out,
                    [
                        puzzle.text(),
                        outcome.status().name(),
                        &outcome.count().map(ToString::to_string).unwrap_or_default(),
                        &self.kept.first().map(|digits| puzzle.spell(digits)).unwrap_or_default(),
                        rules,
                        &outcome.engine,
                        &format!("{:.6}", outcome.time.as_secs_f64()),
                        &nodes.to_string(),
                        &variables.to_string(),
                        &clauses.to_string(),
                        outcome.reason.as_deref().or(stopped).unwrap_or(""),
                    ],
                );
            }
        }
    }

    fn finish_json(&mut self, outcome: &Outcome, stopped: Option<&str>) {
        self.put("],\"status\":\"");
        self.put(outcome.status().name());
        self.put(if outcome.count().is_some() { "\",\"count\":" } else { "\",\"found\":" });
        match u64::try_from(&outcome.found) {
            Ok(found) => self.number("", found),
            Err(_) => json_string(&mut self.out, &outcome.found.to_string()),
        }
        let notes = [
            (",\"reason\":", outcome.reason.as_deref()),
            (",\"stopped\":", stopped),
            (",\"confirmed_by\":", outcome.confirmed_by.as_deref()),
        ];
        for (key, text) in notes.into_iter().chain([(",\"engine\":", Some(&*outcome.engine))]) {
            if let Some(text) = text {
                self.put(key);
                json_string(&mut self.out, text);
            }
        }
        self.put(",\"rules\":");
        self.out.push_str(self.rules.as_ref().map_or("", |known| &known.1));
        let Stats { nodes, variables, clauses, encoding, .. } = outcome.stats;
        self.number(",\"stats\":{\"nanoseconds\":", outcome.time.as_nanos() as u64);
        if variables == 0 {
            self.number(",\"nodes\":", nodes);
        } else {
            self.number(",\"encoding_nanoseconds\":", encoding.as_nanos() as u64);
            self.number(",\"variables\":", variables as u64);
            self.number(",\"clauses\":", clauses as u64);
        }
        self.put("}}\n");
    }

    fn finish_text(&mut self, puzzle: &Puzzle, outcome: &Outcome) {
        if self.engine.0 != outcome.engine {
            let label = outcome
                .engine
                .parse()
                .map_or_else(|_| outcome.engine.to_string(), |strategy: Strategy| strategy.label());
            self.engine = (outcome.engine.to_string(), terminal::printable(&label).into_owned());
        }
        let head = match self.kept.first() {
            Some(digits) => solved(puzzle, digits),
            None if self.goal == Goal::All => String::new(),
            None => format!("{puzzle}\n"),
        };
        let (verdict, time) = (verdict(outcome), terminal::time(outcome.time.as_secs_f64()));
        let _ = writeln!(self.out, "{head}{verdict} ({}, {time}).", self.engine.1);
        if let Some(digits) = self.kept.get(1) {
            let _ = writeln!(
                self.out,
                "Another is {}. --all lists them, and --count counts them.",
                puzzle.fill(digits)
            );
        }
        if let Some(rival) = &outcome.confirmed_by {
            let _ = writeln!(
                self.out,
                "The {} engine finds the same set of solutions.",
                rival.split(':').next().unwrap_or(rival)
            );
        }
        let _ = writeln!(self.out, "Rules: {}.", puzzle.rules());
    }

    /// Ends a puzzle with an error. `begun` if [`Printer::begin`] was called for it.
    pub fn fail(&mut self, text: &str, message: &str, begun: bool) {
        match self.format {
            Format::Text => {}
            Format::Csv => {
                csv_line(&mut self.out, [text, "error", "", "", "", "", "", "", "", "", message])
            }
            Format::Json => {
                let start =
                    if begun { "]".to_owned() } else { format!("{{\"puzzle\":{}", json(&text)) };
                let _ = writeln!(
                    self.out,
                    "{start},\"status\":\"error\",\"error\":{}}}",
                    json(&message)
                );
            }
        }
    }
}

/// The layout of one solution, and its letters.
pub fn solved(puzzle: &Puzzle, digits: &[Digit]) -> String {
    let letters = if digits.is_empty() { String::new() } else { puzzle.spell(digits) + "\n" };
    format!("{}\n{letters}", layout::side_by_side(puzzle.text(), &puzzle.fill(digits)))
}

/// What is known, as a sentence without its full stop.
pub fn verdict(outcome: &Outcome) -> String {
    let found = &outcome.found;
    let solutions =
        format!("{found} solution{}", if outcome.status() == Status::Solvable { "" } else { "s" });
    match (outcome.end, outcome.status()) {
        (End::TimedOut, _) => format!("Undecided: the time ran out with {solutions} found"),
        (End::Cancelled, _) => format!("Undecided: interrupted with {solutions} found"),
        (End::GaveUp, _) => format!("Undecided: the solver gave up with {solutions} found"),
        (_, Status::None) => {
            outcome.reason.as_ref().map_or("There is no solution".into(), |reason| {
                format!("There is no solution: {reason}")
            })
        }
        (_, Status::Unique) => "This is the only solution".into(),
        (End::Exhausted, _) => format!("There are {solutions}"),
        (_, Status::Solvable) => {
            "There is a solution; the search stopped before looking for another".into()
        }
        _ => format!("There are at least {solutions}"),
    }
}
