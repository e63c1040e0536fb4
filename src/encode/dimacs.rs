//! DIMACS files that say, in their comments, how to turn a model back into digits.
//!
//! ```text
//! c alphametic-map 1
//! c puzzle {"puzzle":"A + A = B","rules":{…},"engine":"sat:…","seed":null}
//! c digit A 0 1
//! c t pmc
//! p cnf …
//! …
//! c p show 1 2 … 0
//! ```
//!
//! A `c digit LETTER DIGIT VARIABLE` line says that the variable holds when the letter has the
//! digit. The puzzle is inside a JSON string, so it cannot end its comment.
//!
//! `c t pmc` and `c p show` ask a model counter for the count projected on the letters' variables,
//! which is the number of solutions.

use std::io::{self, Read, Write};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::encoded::{Encoded, read_digits};
use crate::cnf::Lit;
use crate::digit::Digit;
use crate::document::Lines;
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::Puzzle;
use crate::rules::Rules;

const VERSION: &str = "1";

#[derive(Serialize, Deserialize)]
struct Header {
    puzzle: String,
    rules: Rules,
    engine: String,
    seed: Option<u64>,
}

/// Writes a formula with its variable map. `engine` and `seed` record how it was made.
pub fn write(
    out: &mut impl Write,
    puzzle: &Puzzle,
    encoded: &Encoded,
    engine: &str,
    seed: Option<u64>,
) -> io::Result<()> {
    let header = Header {
        puzzle: puzzle.to_string(),
        rules: puzzle.rules().clone(),
        engine: engine.to_owned(),
        seed,
    };
    writeln!(out, "c alphametic-map {VERSION}\nc puzzle {}", serde_json::to_string(&header)?)?;
    for (name, choices) in puzzle.names().iter().zip(&encoded.letters) {
        choices.iter().try_for_each(|(digit, lit)| {
            writeln!(out, "c digit {name} {digit} {}", lit.dimacs())
        })?;
    }

    writeln!(out, "c t pmc")?;
    encoded.cnf.write_dimacs(out)?;

    // The counters' own examples name variables only once `p cnf` has declared them.
    let shown = encoded.letters.iter().flatten().map(|choice| choice.1.dimacs()).sorted_unstable();
    writeln!(out, "c p show {}", shown.chain([0]).format(" "))
}

/// The comments of a formula that [`write()`] made.
#[derive(Clone, Debug)]
pub struct VariableMap {
    /// The puzzle, with its rules.
    pub puzzle: Puzzle,
    /// The strategy that made the formula.
    pub engine: String,
    letters: Vec<Vec<(Digit, Lit)>>,
}

impl VariableMap {
    /// Reads up to the `p cnf` line.
    pub fn read(formula: impl Read) -> Result<VariableMap> {
        let missing = || {
            Error::Invalid("no variable map: expected a formula from `alphametic encode`".into())
        };
        let mut lines = Lines::new(formula);
        let mut versioned = false;
        let mut map = None::<VariableMap>;
        while let Some((number, line)) = lines.next_line()? {
            let damaged = || Error::Invalid(format!("line {number}: the variable map is damaged"));
            match line.split_whitespace().take(6).collect_vec()[..] {
                ["c", "alphametic-map", VERSION] => versioned = true,
                ["c", "alphametic-map", other] => {
                    return Err(Error::Invalid(format!(
                        "the variable map has version {other}; this program reads version {VERSION}"
                    )));
                }
                ["c", "puzzle", ..] if versioned => {
                    let json = line.split_once("puzzle").map_or("", |parts| parts.1);
                    let header: Header = serde_json::from_str(json).map_err(|_| damaged())?;
                    let puzzle = crate::parse::parse(&header.puzzle, &header.rules)?;
                    map = Some(VariableMap {
                        letters: vec![Vec::new(); puzzle.names().len()],
                        puzzle,
                        engine: header.engine,
                    });
                }
                ["c", "digit", name, digit, variable] => {
                    let map = map.as_mut().ok_or_else(missing)?;
                    let letter = name
                        .parse()
                        .and_then(|name| map.puzzle.letter(name))
                        .map_err(|_| damaged())?;
                    let variable = variable
                        .parse()
                        .ok()
                        .filter(|v| (1..=limits::VARIABLES).contains(v))
                        .ok_or_else(damaged)?;
                    map.letters[letter.index()].push((
                        Digit(digit.parse().map_err(|_| damaged())?),
                        Lit::positive(variable),
                    ));
                }
                ["p", ..] => break,
                _ => {}
            }
        }
        map.ok_or_else(missing)
    }

    /// The letters' digits under a model, which gives the variables' values by DIMACS number.
    pub fn digits(&self, values: &[bool]) -> Result<Vec<Digit>> {
        read_digits(&self.letters, values)
    }
}
