//! An answer as one line of JSON. Its reader is `document/records/json.rs`.
//!
//! Printing is a large part of the time of a batch, so this appends by hand and seldom allocates.

use super::saved::{RulesJson, stopped};
use super::style::AnswerStyle;
use crate::check::Solution;
use crate::engine::Stats;
use crate::puzzle::Puzzle;
use crate::render::json::{origin_members, to_json};
use crate::solve::{Outcome, Values};

/// jq and JavaScript read numbers as doubles, in which larger integers run together.
const LARGEST_NUMBER: u64 = (1 << f64::MANTISSA_DIGITS) - 1;

#[derive(Default)]
pub struct JsonAnswers {
    /// Whether a list of solutions is open.
    begun: bool,
    /// Whether that list has any.
    listed: bool,
    rules: RulesJson,
}

impl AnswerStyle for JsonAnswers {
    fn begin(&mut self, out: &mut String, puzzle: &Puzzle) {
        self.rules.set(puzzle.rules());
        self.begun = true;
        self.listed = false;

        push_string(out, "{\"puzzle\":", puzzle.text());
        if let Some(members) = puzzle.origin().and_then(origin_members) {
            out.extend([",", &members]);
        }
        out.push_str(",\"solutions\":[");
    }

    fn solution(&mut self, out: &mut String, _: &Puzzle, solution: Solution) {
        if std::mem::replace(&mut self.listed, true) {
            out.push(',');
        }

        // Letters need no escaping.
        let mut separator = "{\"";
        for (name, digit) in solution.iter() {
            out.push_str(std::mem::replace(&mut separator, ",\""));
            name.push_to(out);
            out.push_str("\":");
            out.push_str(itoa::Buffer::new().format(digit.0));
        }
        out.push_str(if solution.digits().is_empty() { "{}" } else { "}" });
    }

    fn finish(&mut self, out: &mut String, _: &Puzzle, outcome: &Outcome) {
        self.begun = false;

        out.push_str("],\"status\":\"");
        out.push_str(outcome.status().name());
        out.push('"');
        push_found(out, outcome);
        if let Some(values) = &outcome.values {
            push_values(out, values);
        }

        let notes = [
            (",\"reason\":", outcome.reason.as_deref()),
            (",\"stopped\":", stopped(outcome.end)),
            (",\"confirmed_by\":", outcome.confirmed_by.as_deref()),
        ];
        for (key, text) in notes {
            if let Some(text) = text {
                push_string(out, key, text);
            }
        }

        push_string(out, ",\"engine\":", &outcome.engine);
        out.push_str(",\"rules\":");
        out.push_str(self.rules.json());
        push_stats(out, outcome);
        out.push_str("}\n");
    }

    fn fail(&mut self, out: &mut String, text: &str, message: &str) {
        if std::mem::take(&mut self.begun) {
            out.extend(["],\"rules\":", self.rules.json()]);
        } else {
            push_string(out, "{\"puzzle\":", text);
        }

        push_string(out, ",\"status\":\"error\",\"error\":", message);
        out.push_str("}\n");
    }
}

/// The number of solutions, which is called a count only if it is of them all.
fn push_found(out: &mut String, outcome: &Outcome) {
    let key = if outcome.count().is_some() { ",\"count\":" } else { ",\"found\":" };
    match u64::try_from(&outcome.found) {
        Ok(found) => push_number(out, key, found),
        Err(_) => push_string(out, key, &outcome.found.to_string()),
    }
}

fn push_values(out: &mut String, values: &Values) {
    push_string(out, ",\"aim\":", values.question.aim.name());
    push_string(out, ",\"expression\":", &values.question.expression);

    out.push_str(",\"values\":[");
    for (at, value) in values.list.iter().enumerate() {
        push_string(out, if at == 0 { "" } else { "," }, &value.to_string());
    }
    out.push(']');
}

fn push_stats(out: &mut String, outcome: &Outcome) {
    let Stats { nodes, variables, clauses, encoding, .. } = outcome.stats;

    push_number(out, ",\"stats\":{\"nanoseconds\":", outcome.time.as_nanos() as u64);
    if variables == 0 {
        push_number(out, ",\"nodes\":", nodes);
    } else {
        push_number(out, ",\"encoding_nanoseconds\":", encoding.as_nanos() as u64);
        push_number(out, ",\"variables\":", variables as u64);
        push_number(out, ",\"clauses\":", clauses as u64);
    }

    if outcome.stats.starts > 0 {
        push_number(out, ",\"starts\":", outcome.stats.starts);
    }
    if outcome.stats.rejected > 0 {
        push_number(out, ",\"rejected\":", outcome.stats.rejected);
    }
    if let Some(own) = outcome.stats.own_time {
        push_number(out, ",\"own_nanoseconds\":", own.as_nanos() as u64);
    }

    let counters = [
        (",\"conflicts\":", outcome.stats.conflicts),
        (",\"decisions\":", outcome.stats.decisions),
        (",\"propagations\":", outcome.stats.propagations),
    ];
    // This is every line of the DFS, so it is one copy.
    if counters.iter().all(|counter| counter.1.is_none()) {
        return out.push_str(",\"conflicts\":null,\"decisions\":null,\"propagations\":null}");
    }

    for (key, counter) in counters {
        match counter {
            Some(count) => push_number(out, key, count),
            None => out.extend([key, "null"]),
        }
    }
    out.push('}');
}

/// Appends `key` as it is, and a number, or a string of digits if a reader might round it.
#[inline(always)]
fn push_number(out: &mut String, key: &str, value: u64) {
    if value > LARGEST_NUMBER {
        return push_string(out, key, &value.to_string());
    }

    out.push_str(key);
    out.push_str(itoa::Buffer::new().format(value));
}

/// Appends `key` as it is, and a string that is safe to show.
#[inline]
fn push_string(out: &mut String, key: &str, text: &str) {
    out.push_str(key);

    // With no branch and no early exit, this loop runs on vectors.
    let plain = text.bytes().fold(true, |all, byte| {
        all & (b' '..=b'~').contains(&byte) & (byte != b'"') & (byte != b'\\')
    });
    if plain {
        out.push('"');
        out.push_str(text);
        out.push('"');
    } else {
        out.push_str(&to_json(&text));
    }
}
