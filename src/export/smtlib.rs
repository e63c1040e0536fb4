//! SMT-LIB 2.6. Its integers have no limit.

use std::io::{self, Write};

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{One, Signed};

use super::flat::{Fact, Flat, Sharing};
use crate::digit::{Digit, DigitSet};
use crate::puzzle::Relation;

pub const ASK_VERDICT: &str = "(check-sat)";

/// Writes the declarations and assertions.
pub fn write_model(flat: &Flat, out: &mut impl Write) -> io::Result<()> {
    flat.heading.iter().try_for_each(|line| writeln!(out, "; {line}"))?;
    let logic = if flat.is_linear() { "QF_LIA" } else { "QF_NIA" };
    writeln!(out, "(set-option :produce-models true)\n(set-logic {logic})\n")?;

    for variable in &flat.variables {
        let name = &variable.name;
        let [low, high] = [&variable.range.low, &variable.range.high].map(number);
        write!(out, "(declare-const {name} Int) (assert (<= {low} {name} {high}))")?;
        variable.about.iter().try_for_each(|about| write!(out, " ; {about}"))?;
        writeln!(out)?;
    }
    writeln!(out)?;

    for (letter, &domain) in flat.letters().iter().zip(&flat.domains) {
        let span = DigitSet::between(domain.lowest().value(), domain.highest().value());
        for gap in (span - domain).iter() {
            writeln!(out, "(assert (distinct {} {gap}))", letter.name)?;
        }
    }
    write_sharing(flat, out)?;

    flat.facts.iter().try_for_each(|it| writeln!(out, "(assert {})", fact(flat, it)))
}

/// Asks for the letters' values. With no letter there is nothing to ask.
pub fn ask_letters(flat: &Flat) -> String {
    match flat.letters() {
        [] => String::new(),
        letters => format!("(get-value ({}))", letters.iter().map(|it| &it.name).format(" ")),
    }
}

/// Rules out one assignment of the letters.
pub fn exclude(flat: &Flat, digits: &[Digit]) -> String {
    let pairs = flat.letters().iter().zip(digits);
    let differences = pairs.map(|(letter, digit)| format!("(distinct {} {digit})", letter.name));
    format!("(assert {})", joined("or", "false", differences.collect()))
}

fn write_sharing(flat: &Flat, out: &mut impl Write) -> io::Result<()> {
    let Sharing { letters, digits, least, most } = &flat.sharing;
    let names = letters.iter().map(|&letter| flat.name(letter));

    match (letters.len(), most) {
        (..2, 1) => Ok(()),
        (_, 1) => writeln!(out, "(assert (distinct {}))", names.format(" ")),
        _ => digits.iter().try_for_each(|digit| {
            let takers = names.clone().map(|name| format!("(ite (= {name} {digit}) 1 0)"));
            writeln!(out, "(assert (<= {least} {} {most}))", joined("+", "0", takers.collect()))
        }),
    }
}

fn fact(flat: &Flat, fact: &Fact) -> String {
    let names = |operands: &[usize; 2]| operands.map(|variable| flat.name(variable));
    let term = |(factor, variable): (BigInt, Option<usize>)| match variable {
        None => factor.to_string(),
        Some(variable) if factor.is_one() => flat.name(variable).to_owned(),
        Some(variable) => format!("(* {factor} {})", flat.name(variable)),
    };

    match fact {
        Fact::Linear(total, relation) => {
            let [left, right] =
                total.sides().map(|side| joined("+", "0", side.into_iter().map(term).collect()));
            let sign = if *relation == Relation::Unequal { "distinct" } else { relation.sign() };
            format!("({sign} {left} {right})")
        }
        Fact::Product(result, factors) => {
            let [a, b] = names(factors);
            format!("(= {} (* {a} {b}))", flat.name(*result))
        }
        Fact::Minimum(result, operands) => {
            let [a, b] = names(operands);
            format!("(= {} (ite (<= {a} {b}) {a} {b}))", flat.name(*result))
        }
    }
}

/// The standard wants at least two operands.
fn joined(operator: &str, neutral: &str, operands: Vec<String>) -> String {
    match &operands[..] {
        [] => neutral.to_owned(),
        [only] => only.clone(),
        _ => format!("({operator} {})", operands.join(" ")),
    }
}

/// The standard has no negative numerals.
fn number(value: &BigInt) -> String {
    if value.is_negative() { format!("(- {})", value.abs()) } else { value.to_string() }
}
