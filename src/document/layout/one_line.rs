//! Arithmetic as it is printed on one line: a division with its remainder or its steps, and a
//! multiplication with an x or with its partial products.
//! `None` leaves the text to the grammar.

use itertools::Itertools;

use super::division::{self, Division, Step};
use super::multiplication::{self, Partial};
use super::system::System;
use super::word::{self, Cell, is_word, spell};
use crate::document::source::Source;
use crate::document::typography::{has_capital, is_cross, plain};
use crate::error::Result;
use crate::parse::is_symbol;

/// The bytes of the longest line that is tried. No printed working comes near it.
const LONGEST: usize = 1 << 16;
const REMAINDER: [&str; 3] = ["remainder", "rem", "r"];

type Token<'a> = &'a [Cell];

/// The system that `source` stands for, if it is in one of these forms.
pub(in crate::document) fn read(source: &Source) -> Option<Result<Source>> {
    let text = source.text();
    if text.len() > LONGEST {
        return None;
    }
    if let Some(product) = with_times(source) {
        return Some(Ok(product));
    }
    if !text.contains(|c| "/:;".contains(plain(c))) {
        return None;
    }

    let text: String = text.chars().map(plain).collect();
    let cells = word::cells(&text, 0, source.line(), source.column());
    let tokens = word::tokens(&cells);
    let [left, sign, right, equals, first, rest @ ..] = &tokens[..] else { return None };
    if !is(equals, '=') || ![left, right, first].into_iter().all(|word| is_word(word)) {
        return None;
    }

    let system = if is(sign, '/') || is(sign, ':') {
        with_remainder(left, right, first, rest, &text, source.column())
            .or_else(|| with_steps(left, right, first, rest))?
    } else if is(sign, '*') || is_cross(&spell(sign)) {
        with_partials(left, right, first, rest)?
    } else {
        return None;
    };
    Some(system.finish())
}

/// `ABCDx4 = DCBA`, where a small x is all that could be a sign.
fn with_times(source: &Source) -> Option<Source> {
    let text = source.text();
    let (task, _) = text.split_once('=')?;
    let (left, right) = task.trim().split_once(['x', 'х'])?;
    let mut others = text.chars().filter(|&c| c.is_lowercase() || !(is_symbol(c) || c == ' '));

    let is_word = |word: &str| !word.is_empty() && word.chars().all(is_symbol);
    let is_product =
        is_word(left) && is_word(right) && has_capital(text) && others.nth(2).is_none();
    is_product.then(|| Source::new(&text.replace(['x', 'х'], "×"), source.line(), source.column()))
}

fn is(token: Token, sign: char) -> bool {
    token[0].symbol == sign
}

/// `, remainder S` or `R 2`, and then perhaps more equations. `text` starts at the column `start`.
fn with_remainder(
    dividend: Token,
    divisor: Token,
    quotient: Token,
    rest: &[Token],
    text: &str,
    start: usize,
) -> Option<System> {
    let rest = &rest[usize::from(is(rest.first()?, ','))..];
    let [name, remainder, more @ ..] = rest else { return None };
    let ends = more.first().is_none_or(|next| is(next, ';') || is(next, '&'));
    if !REMAINDER.contains(&&*spell(name).to_lowercase()) || !is_word(remainder) || !ends {
        return None;
    }

    let mut system = division::outcome(dividend, divisor, quotient, remainder);
    if let Some(next) = more.first() {
        system.push(&text.chars().skip(next[0].column - start).collect::<String>());
    }
    Some(system)
}

/// `; - P = R` for each digit of the quotient that is no `0`.
fn with_steps(dividend: Token, divisor: Token, quotient: Token, rest: &[Token]) -> Option<System> {
    let tokens = rest.iter().filter(|token| !is(token, ';')).collect_vec();
    let places = quotient.iter().rev().positions(|digit| !digit.is_zero()).rev().collect_vec();
    let (steps, []) = tokens.as_chunks() else { return None };

    // `A / B = C - D = E` is as likely a chain of equal sides.
    let may_be_chain = steps.len() == 1 && tokens.len() == rest.len();
    if may_be_chain || steps.len() != places.len() || *places.first()? >= dividend.len() {
        return None;
    }

    let is_step = |[minus, product, equals, rest]: &[&Token; 4]| {
        is(minus, '-') && is(equals, '=') && is_word(product) && is_word(rest)
    };
    if !steps.iter().all(is_step) {
        return None;
    }

    let steps = steps.iter().zip(places).map(|([_, product, _, rest], place)| Step {
        place,
        product,
        rest,
    });
    Division { dividend, divisor, quotient, steps: steps.collect() }.system().ok()
}

/// `; + P` for each further digit of the multiplier, and `= TOTAL`.
fn with_partials(
    multiplicand: Token,
    multiplier: Token,
    first: Token,
    rest: &[Token],
) -> Option<System> {
    let [semicolon, added @ .., equals, total] = rest else { return None };
    let added = added.iter().filter(|token| !is(token, ';')).collect_vec();
    let (added, []) = added.as_chunks() else { return None };

    let is_sum = added.iter().all(|[plus, word]| is(plus, '+') && is_word(word));
    let is_whole = is(semicolon, ';') && is(equals, '=') && is_word(total);
    if !is_sum || !is_whole || added.is_empty() || added.len() + 1 != multiplier.len() {
        return None;
    }

    // A row that may be padded with zeros has two readings.
    let words = std::iter::once(first).chain(added.iter().map(|[_, word]| **word));
    let partials = words.enumerate().map(|(place, word)| Partial { place, word }).collect_vec();
    let may_be_padded = partials[1..].iter().all(|it| it.word[it.word.len() - 1].is_zero());
    (!may_be_padded).then(|| multiplication::system(multiplicand, multiplier, &partials, total))
}
