//! What a DIMACS solver prints.

use std::io::Read;

use crate::document::Lines;
use crate::error::{Error, Result};
use crate::limits;

pub(super) const NO_MODEL: &str = "the solver says satisfiable but gives no model";

/// A solver's verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The variables' values by DIMACS number. Those that the solver left out are false.
    Satisfiable(Vec<bool>),
    /// The solver says that there is no model.
    Unsatisfiable,
    /// The solver gave up.
    Unknown,
}

impl Answer {
    /// Reads the SAT competition's format (`s` and `v` lines) or the result file of MiniSat
    /// or Glucose.
    pub fn read(output: impl Read) -> Result<Answer> {
        let mut lines = Lines::with_limit(output, limits::SOLVER_LINE_BYTES);
        let mut verdict = None;
        let mut values = vec![false];
        let mut listed = false;
        let mut bare = false;
        let mut gave_up = false;
        while let Some((number, line)) = lines.next_bytes()? {
            let fault = |what: String| {
                Error::Solver(format!("line {number} of the solver's output: {what}"))
            };
            // Comments are in any encoding, and what matters is ASCII.
            let line = String::from_utf8_lossy(line);
            let line = line.trim();

            // CaDiCaL says this in a comment, so a verdict on another line outranks it.
            gave_up |= line == "c UNKNOWN";

            // Glucose's result file is the model alone.
            let is_literal = |word: &str| word.parse::<i64>().is_ok();
            if number == 1 && line.ends_with(" 0") && line.split_whitespace().all(is_literal) {
                verdict = Some(Answer::Satisfiable(Vec::new()));
                bare = true;
            }

            let said = match line.strip_prefix("s ").unwrap_or(line).trim_start() {
                "SATISFIABLE" | "SAT" => Some(Answer::Satisfiable(Vec::new())),
                "UNSATISFIABLE" | "UNSAT" => Some(Answer::Unsatisfiable),
                "UNKNOWN" | "INDETERMINATE" | "INDET" => Some(Answer::Unknown),
                _ => None,
            };
            if let Some(said) = said {
                if verdict.as_ref().is_some_and(|before| *before != said) {
                    return Err(fault("a second verdict contradicts the first".into()));
                }
                verdict = Some(said);
                bare = bare || line == "SAT";
                continue;
            }
            let mut words = line.split_whitespace().peekable();
            if words.next_if_eq(&"v").is_none()
                && !(bare && words.peek().is_some_and(|word| is_literal(word)))
            {
                continue;
            }
            listed = true;
            for word in words {
                let lit = word
                    .parse::<isize>()
                    .ok()
                    .filter(|lit| lit.unsigned_abs() <= limits::VARIABLES);
                let lit =
                    lit.ok_or_else(|| fault(format!("expected a literal, found `{word}`")))?;
                values.resize(values.len().max(lit.unsigned_abs() + 1), false);
                values[lit.unsigned_abs()] = lit > 0;
            }
        }
        match verdict {
            Some(Answer::Satisfiable(_)) if listed => Ok(Answer::Satisfiable(values)),
            Some(Answer::Satisfiable(_)) => Err(Error::Solver(NO_MODEL.into())),
            Some(verdict) => Ok(verdict),
            None if gave_up => Ok(Answer::Unknown),
            None => Err(Error::Solver(
                "no verdict: expected `s SATISFIABLE`, `s UNSATISFIABLE`, `SAT` or `UNSAT`".into(),
            )),
        }
    }
}
