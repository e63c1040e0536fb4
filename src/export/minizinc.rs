//! MiniZinc. Each solution is printed as `NAME = DIGIT;` for each letter.

use std::io::{self, Write};

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::One;

use super::flat::{Fact, Flat, Integers, Sharing};
use crate::digit::DigitSet;

/// The compiler's. A solver may have smaller ones.
pub const INTEGERS: Integers =
    Integers { owner: "MiniZinc", largest: i64::MAX as u64, largest_total: i64::MAX as u64 };

pub fn write(flat: &Flat, out: &mut impl Write) -> io::Result<()> {
    flat.heading.iter().try_for_each(|line| writeln!(out, "% {line}"))?;
    writeln!(out, "include \"alldifferent.mzn\";\n")?;

    for (at, variable) in flat.variables.iter().enumerate() {
        let range = || format!("{}..{}", variable.range.low, variable.range.high);
        let values = flat.domains.get(at).map_or_else(range, |&domain| set(domain));
        write!(out, "var {values}: {};", variable.name)?;
        variable.about.iter().try_for_each(|about| write!(out, " % {about}"))?;
        writeln!(out)?;
    }
    writeln!(out)?;

    write_sharing(flat, out)?;
    flat.facts.iter().try_for_each(|it| writeln!(out, "constraint {};", fact(flat, it)))?;

    let shown = flat.letters().iter().map(|letter| format!("\"{0} = \\({0});\\n\"", letter.name));
    writeln!(out, "\nsolve satisfy;\noutput [{}];", shown.format(", "))
}

fn set(digits: DigitSet) -> String {
    let low = digits.lowest();
    let high = digits.highest();
    match digits == DigitSet::between(low.value(), high.value()) {
        true => format!("{low}..{high}"),
        false => format!("{{{}}}", digits.iter().format(", ")),
    }
}

fn write_sharing(flat: &Flat, out: &mut impl Write) -> io::Result<()> {
    let Sharing { letters, digits, least, most } = &flat.sharing;
    let names = letters.iter().map(|&letter| flat.name(letter)).join(", ");

    match (letters.len(), most) {
        (..2, 1) => Ok(()),
        (_, 1) => writeln!(out, "constraint alldifferent([{names}]);"),
        _ => writeln!(
            out,
            "constraint forall(digit in {})(sum(letter in [{names}])(letter = digit) in {least}..{most});",
            set(*digits)
        ),
    }
}

fn fact(flat: &Flat, fact: &Fact) -> String {
    let term = |(factor, variable): (BigInt, Option<usize>)| match variable {
        None => factor.to_string(),
        Some(variable) if factor.is_one() => flat.name(variable).to_owned(),
        Some(variable) => format!("{factor} * {}", flat.name(variable)),
    };
    let side = |side: Vec<_>| match side.is_empty() {
        true => "0".to_owned(),
        false => side.into_iter().map(term).join(" + "),
    };

    match *fact {
        Fact::Linear(ref total, relation) => {
            let [left, right] = total.sides().map(side);
            format!("{left} {} {right}", relation.sign())
        }
        Fact::Product(result, [a, b]) => {
            format!("{} = {} * {}", flat.name(result), flat.name(a), flat.name(b))
        }
        Fact::Minimum(result, [a, b]) => {
            format!("{} = min({}, {})", flat.name(result), flat.name(a), flat.name(b))
        }
    }
}
