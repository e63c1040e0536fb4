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

/// Judges `answer`, which is pairs such as `S=9` and `MONEY=10652`, or the filled-in equation.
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
        None => {
            let as_filled = filled(puzzle, &answer, &mut faults);
            let fits = as_filled.is_ok() && faults.is_empty();

            // For the puzzle `A = B`, the pair `AB=11` has the signs of the equation too.
            let mut pair_faults = Vec::new();
            match word_pairs(puzzle, &answer, &mut pair_faults) {
                Some(as_pairs) if !fits && (as_pairs.is_ok() || as_filled.is_err()) => {
                    faults = pair_faults;
                    as_pairs?
                }
                _ => as_filled?,
            }
        }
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

/// The sides of each pair in `S=9 E=5`, `S: 9, E: 5` or a JSON object. `None` for any other form.
fn split_pairs(answer: &str) -> Option<Vec<(String, String)>> {
    let text = answer
        .chars()
        .map(plain)
        .collect::<String>()
        .replace("->", "=")
        .replace(['=', ':', '→'], " = ");
    let tokens =
        text.split(|c| " ,;{}\"'.".contains(c)).filter(|token| !token.is_empty()).collect_vec();
    let (triples @ [_, ..], []) = tokens.as_chunks::<3>() else { return None };

    let pair =
        |&[left, sign, right]: &[&str; 3]| (sign == "=").then(|| (left.into(), right.into()));
    triples.iter().map(pair).collect()
}

/// Reads pairs of a letter and its digit. `None` if the answer is not of that form.
fn pairs(puzzle: &Puzzle, answer: &str) -> Option<Result<Vec<(Letter, Digit)>>> {
    let pairs = split_pairs(answer)?;
    let claims = pairs.iter().map(|(name, digit)| letter_claim(puzzle, name, digit));
    Some(claims.collect::<Option<Vec<_>>>()?.into_iter().collect())
}

/// Reads one pair such as `S=9`. `None` if it is not a letter and a digit.
fn letter_claim(puzzle: &Puzzle, name: &str, digit: &str) -> Option<Result<(Letter, Digit)>> {
    let name = name.parse::<Name>().ok()?;
    let numeral = || {
        let value = digit.chars().exactly_one().ok()?.to_digit(36)?;
        (value < puzzle.rules().base).then_some(value as u8)
    };
    let digit = Digit(digit.parse().ok().or_else(numeral)?);

    let letter = puzzle.letter(name);
    let literal = matches!(name, Name::Letter(c) if c.is_ascii_digit()) && letter.is_err();
    (!literal).then(|| Ok((letter?, digit)))
}

/// Reads pairs of which some are whole words, as in `MONEY=10652 S=9`. `None` if the answer is not
/// of that form.
fn word_pairs(
    puzzle: &Puzzle,
    answer: &str,
    faults: &mut Vec<String>,
) -> Option<Result<Vec<(Letter, Digit)>>> {
    let symbol = |c: char| match c.to_digit(10).filter(|_| !puzzle.rules().digit_symbols) {
        Some(digit) => Ok(Symbol::Digit(Digit(digit as u8))),
        None => puzzle.letter(Name::Letter(c)).map(Symbol::Letter),
    };
    let pair = |(word, number): &(String, String)| {
        if let Some(claim) = letter_claim(puzzle, word, number) {
            return Some(claim.map(|claim| vec![claim]));
        }
        // A `?` does not say which blank it is.
        if !word.chars().all(|c| is_symbol(c) && c != '?') {
            return None;
        }

        let number = number.replace('_', "?");
        let places = numerals(&number, puzzle.rules().base)?;
        if places.iter().any(|place| place.is_err_and(|c| c != '?')) {
            return None;
        }

        match word.chars().map(symbol).collect::<Result<Vec<_>>>() {
            Ok(symbols) if symbols.iter().all(|it| matches!(it, Symbol::Digit(_))) => None,
            Ok(symbols) => word_claims(puzzle, word, &symbols, &number, faults).map(Ok),
            Err(error) => Some(Err(error)),
        }
    };

    let claims: Vec<_> = split_pairs(answer)?.iter().map(pair).collect::<Option<_>>()?;
    Some(claims.into_iter().flatten_ok().collect())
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
        claims.extend(word_claims(puzzle, word, symbols, number, faults).ok_or_else(mismatch)?);
    }
    Ok(claims)
}

/// What `number` says of the letters of `word`. `None` if it is not a number.
fn word_claims(
    puzzle: &Puzzle,
    word: &str,
    symbols: &[Symbol],
    number: &str,
    faults: &mut Vec<String>,
) -> Option<Vec<(Letter, Digit)>> {
    let digits = numerals(number, puzzle.rules().base)?;
    if digits.len() != symbols.len() {
        faults.push(format!(
            "{word} has {} digits, but {number} has {}",
            symbols.len(),
            digits.len()
        ));
        return Some(Vec::new());
    }

    let mut claims = Vec::new();
    for (symbol, digit) in symbols.iter().zip(digits) {
        match (*symbol, digit) {
            (Symbol::Letter(letter), Ok(digit)) => claims.push((letter, digit)),
            (Symbol::Digit(literal), Ok(digit)) if literal != digit => {
                faults.push(format!("{number} does not have the digit {literal} of {word}"))
            }
            (Symbol::Letter(letter), Err(c))
                if c != '?' && puzzle.letter(Name::Letter(c)).ok() != Some(letter) =>
            {
                return None;
            }
            _ => {}
        }
    }
    Some(claims)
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
