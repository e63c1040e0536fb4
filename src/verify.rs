//! Judges an answer, and names the rules that it breaks.

use std::ops::ControlFlow;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::budget::{Budget, End};
use crate::check::{Solution, broken_equations, broken_rules};
use crate::digit::{Digit, DigitSet};
use crate::document::{plain, tidy};
use crate::engine::{Dfs, Engine};
use crate::error::{Error, Result};
use crate::function::without_names;
use crate::model::Model;
use crate::name::Name;
use crate::parse::is_symbol;
use crate::puzzle::{Letter, Puzzle, Symbol};
use crate::task::Task;

/// The verdict on an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every letter has a digit, and that is a solution.
    Right,
    /// Each entry names a rule that is broken.
    Wrong(Vec<String>),
    /// Some letters have no digit yet, and the others break no rule on their own.
    Partial {
        /// The letters with no digit.
        missing: Vec<Name>,
        /// Whether some solution has the digits given. `None` if the budget ran out.
        completable: Option<bool>,
    },
}

/// Judges `answer`, which is either `S=9 E=5 …` or the filled-in equation.
///
/// ```
/// use alphametic::{Budget, Verdict, verify};
///
/// let puzzle = "SEND + MORE = MONEY".parse()?;
/// assert_eq!(verify(&puzzle, "9567 + 1085 = 10652", Budget::default())?, Verdict::Right);
/// # Ok::<(), alphametic::Error>(())
/// ```
pub fn verify(puzzle: &Puzzle, answer: &str, budget: Budget) -> Result<Verdict> {
    let answer: String = answer.nfc().collect();
    let mut faults = Vec::new();
    let claims = match pairs(puzzle, &answer) {
        Some(Ok(claims)) => claims,
        // In a large base, `z = z` is a filled-in equation and not a letter's digit.
        Some(Err(error)) => filled(puzzle, &answer, &mut faults).map_err(|_| error)?,
        None => filled(puzzle, &answer, &mut faults)?,
    };
    let mut given = vec![Vec::new(); puzzle.names().len()];
    for (letter, digit) in claims.into_iter().unique() {
        given[letter.index()].push(digit);
    }
    for (name, digits) in puzzle.names().iter().zip(&given).filter(|entry| entry.1.len() > 1) {
        faults.push(format!(
            "{name} stands for both {}, but a letter has one digit",
            digits.iter().join(" and ")
        ));
    }
    // A letter with two digits takes no further part.
    let digit = |letter: Letter| given[letter.index()].iter().copied().exactly_one().ok();
    faults.extend(broken_rules(puzzle, digit));
    let letters = Letter::all(given.len());
    let in_base = |letter| digit(letter).filter(|digit| u32::from(digit.0) < puzzle.rules().base);
    let whole: Option<Vec<Digit>> = letters.clone().map(in_base).collect();
    faults.extend(failing_column(puzzle, in_base));
    if let Some(digits) = &whole {
        let broken = broken_equations(puzzle, digits)?;
        // The answer may be a true root, so a puzzle that the model refuses gets no verdict.
        if broken.iter().any(|equation| equation.by_exponent) {
            Model::new(puzzle)?;
        }
        faults.extend(broken.into_iter().map(|equation| equation.text));
    }

    if !faults.is_empty() || whole.is_some() {
        return Ok(if faults.is_empty() {
            Verdict::Right
        } else {
            Verdict::Wrong(faults.into_iter().unique().collect())
        });
    }
    let mut model = Model::new(puzzle)?;
    let mut checked = Ok(());
    for (unknown, digit) in model.unknowns.iter_mut().zip(letters.clone().map(digit)) {
        unknown.domain = digit.map_or(unknown.domain, DigitSet::only);
    }
    let run =
        Dfs::default().search(Task { wanted: 1, ..Task::new(&model, budget) }, &mut |digits| {
            checked = Solution::new(puzzle, digits).map(drop);
            ControlFlow::Break(())
        })?;
    let missing = letters
        .filter(|&letter| digit(letter).is_none())
        .map(|letter| puzzle.names()[letter.index()])
        .collect();
    checked.map(|()| Verdict::Partial {
        missing,
        completable: (!run.end.is_undecided()).then_some(run.end == End::Stopped),
    })
}

/// Reads `S=9 E=5`, `S: 9, E: 5` or a JSON object. `None` if the answer is not of that form.
fn pairs(puzzle: &Puzzle, answer: &str) -> Option<Result<Vec<(Letter, Digit)>>> {
    let text = answer
        .chars()
        .map(plain)
        .collect::<String>()
        .replace("->", "=")
        .replace(['=', ':', '→'], " = ");
    let tokens =
        text.split(|c| " ,;{}\"'.".contains(c)).filter(|token| !token.is_empty()).collect_vec();
    let (triples, []) = tokens.as_chunks::<3>() else { return None };
    let pair = |&[name, sign, digit]: &[&str; 3]| {
        let name = name.parse::<Name>().ok().filter(|_| sign == "=")?;
        let numeral = || {
            digit
                .chars()
                .exactly_one()
                .ok()?
                .to_digit(36)
                .filter(|&d| d < puzzle.rules().base)
                .map(|d| d as u8)
        };
        let literal =
            matches!(name, Name::Letter(c) if c.is_ascii_digit()) && puzzle.letter(name).is_err();
        Some((name, Digit(digit.parse().ok().or_else(numeral)?))).filter(|_| !literal)
    };
    let pairs: Vec<_> = triples
        .iter()
        .map(pair)
        .collect::<Option<_>>()
        .filter(|pairs: &Vec<_>| !pairs.is_empty())?;
    Some(pairs.into_iter().map(|(name, digit)| Ok((puzzle.letter(name)?, digit))).collect())
}

/// Reads the filled-in equation. A place may be left open as `?`, `_` or its own letter.
fn filled(puzzle: &Puzzle, answer: &str, faults: &mut Vec<String>) -> Result<Vec<(Letter, Digit)>> {
    let mismatch = || {
        Error::Invalid(format!(
            "expected an answer such as `S=9 E=5`, or `{puzzle}` with digits for its letters"
        ))
    };
    let tidied = tidy(&answer.replace('_', "?")).map_err(|_| mismatch())?;
    let text = tidied
        .iter()
        .map(|entry| entry.1)
        .collect::<String>()
        .replace("==", "=")
        .replace("**", "^")
        .replace("&&", ";");
    let in_word = |c: char| is_symbol(c) || c == '[' || c == ']';
    let signs = |text: &str| {
        text.trim_end_matches(['.', ' '])
            .chars()
            .filter(|&c| !in_word(c) && !c.is_whitespace())
            .collect::<String>()
    };
    let words = |text: &str| {
        text.split(|c| !in_word(c)).filter(|word| !word.is_empty()).map(str::to_owned).collect_vec()
    };
    let text = without_names(&text);
    let numbers = words(&text);
    let shown = without_names(&puzzle.text_by_symbols());
    let written = words(&shown);
    if signs(&text) != signs(&shown) || numbers.len() != written.len() {
        return Err(mismatch());
    }
    let mut claims = Vec::new();
    let mut rest = &puzzle.symbols[..];
    for (number, word) in numbers.iter().zip(&written) {
        let symbols;
        (symbols, rest) = rest.split_at(word.chars().count());
        let digits = numerals(number, puzzle.rules().base).ok_or_else(mismatch)?;
        if digits.len() != symbols.len() {
            faults.push(format!(
                "{word} has {} digits, but {number} has {}",
                symbols.len(),
                digits.len()
            ));
            continue;
        }
        for (symbol, digit) in symbols.iter().zip(digits) {
            match (*symbol, digit) {
                (Symbol::Letter(letter), Ok(digit)) => claims.push((letter, digit)),
                (Symbol::Digit(literal), Ok(digit)) if literal != digit => {
                    faults.push(format!("{number} does not have the digit {literal} of {word}"))
                }
                (Symbol::Letter(letter), Err(c))
                    if c != '?' && puzzle.letter(Name::Letter(c)).ok() != Some(letter) =>
                {
                    return Err(mismatch());
                }
                _ => {}
            }
        }
    }
    Ok(claims)
}

/// Each place of a number: its digit, or the character that stands there.
fn numerals(number: &str, base: u32) -> Option<Vec<Result<Digit, char>>> {
    let mut chars = number.chars();
    let mut digits = Vec::new();
    while let Some(c) = chars.next() {
        digits.push(match c {
            '[' => Ok(Digit(
                chars.by_ref().take_while(|&c| c != ']').collect::<String>().parse().ok()?,
            )),
            c => c.to_digit(base.clamp(10, 36)).map(|digit| Digit(digit as u8)).ok_or(c),
        });
    }
    Some(digits)
}

/// The first column of a sum that does not work out, as far as its digits are known.
fn failing_column(puzzle: &Puzzle, digit: impl Fn(Letter) -> Option<Digit>) -> Option<String> {
    let sides = puzzle.as_sum()?;
    let base = i64::from(puzzle.rules().base);
    let width = sides.iter().flatten().map(|word| word.len()).max()?;
    let mut columns = vec![[Vec::new(), Vec::new()]; width];
    for (side, words) in sides.iter().enumerate() {
        words
            .iter()
            .flat_map(|word| word.iter().rev().enumerate())
            .for_each(|(place, symbol)| columns[place][side].push(*symbol));
    }
    let mut carries = [0, 0];
    for (place, column) in columns.iter().enumerate() {
        let value = |symbol: &Symbol| match *symbol {
            Symbol::Letter(letter) => digit(letter).map(Digit::value),
            Symbol::Digit(digit) => Some(digit.value()),
        };
        let [left, right] =
            [0, 1].map(|side| column[side].iter().map(value).collect::<Option<Vec<_>>>());
        let values = [left?, right?];
        let totals = [0, 1].map(|side| values[side].iter().sum::<i64>() + carries[side]);
        let last = place + 1 == width;
        if if last { totals[0] != totals[1] } else { (totals[0] - totals[1]) % base != 0 } {
            let [left, right] = [0, 1].map(|side| {
                let names = column[side].iter().map(|symbol| puzzle.write(&[*symbol]));
                let parts = names
                    .chain((carries[side] > 0).then(|| format!("carry {}", carries[side])))
                    .join(" + ");
                let ending = if totals[side] >= base && !last {
                    format!(", which ends in {}", totals[side] % base)
                } else {
                    String::new()
                };
                if parts.is_empty() {
                    "the other side has nothing".to_owned()
                } else {
                    format!("{parts} is {}{ending}", totals[side])
                }
            });
            return Some(format!("column {} from the right fails: {left}, but {right}", place + 1));
        }
        carries = totals.map(|total| total / base);
    }
    None
}
