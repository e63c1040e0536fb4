//! One JSON object, in format version 1. `docs/solvers.md` describes it.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use serde::Serialize;

use super::flat::{Fact, Flat, Integers};
use crate::digit::{Digit, DigitSet};
use crate::error::Result;

const VERSION: u32 = 1;

/// Many readers hold numbers as doubles.
const LARGEST: u64 = (1 << f64::MANTISSA_DIGITS) - 1;
const INTEGERS: Integers = Integers { owner: "JSON", largest: LARGEST, largest_total: LARGEST };

#[derive(Serialize)]
struct JsonModel<'a> {
    version: u32,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    about: &'a [String],
    base: u32,
    letters: usize,
    variables: Vec<JsonVariable<'a>>,
    sharing: JsonSharing<'a>,
    constraints: Vec<JsonFact>,
}

#[derive(Serialize)]
struct JsonVariable<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    about: Option<&'a str>,
    low: i64,
    high: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    digits: Option<Vec<Digit>>,
}

#[derive(Serialize)]
struct JsonSharing<'a> {
    variables: &'a [usize],
    digits: Vec<Digit>,
    least: usize,
    most: usize,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum JsonFact {
    Linear { terms: Vec<(i64, usize)>, constant: i64, relation: &'static str },
    Product { result: usize, operands: [usize; 2] },
    Minimum { result: usize, operands: [usize; 2] },
}

/// The object, on one line.
pub fn text(flat: &Flat) -> Result<String> {
    flat.check_fits(INTEGERS)?;
    let small = |value: &BigInt| value.to_i64().expect("every number fits");
    let list = |digits: DigitSet| digits.iter().collect();

    let variables = flat.variables.iter().enumerate().map(|(at, variable)| JsonVariable {
        name: &variable.name,
        about: variable.about.as_deref(),
        low: small(&variable.range.low),
        high: small(&variable.range.high),
        digits: flat.domains.get(at).copied().map(list),
    });
    let constraints = flat.facts.iter().map(|fact| match *fact {
        Fact::Linear(ref total, relation) => JsonFact::Linear {
            terms: total.terms.iter().map(|(&at, coefficient)| (small(coefficient), at)).collect(),
            constant: small(&total.constant),
            relation: relation.sign(),
        },
        Fact::Product(result, operands) => JsonFact::Product { result, operands },
        Fact::Minimum(result, operands) => JsonFact::Minimum { result, operands },
    });

    let sharing = &flat.sharing;
    let model = JsonModel {
        version: VERSION,
        about: &flat.heading,
        base: flat.base,
        letters: flat.domains.len(),
        variables: variables.collect(),
        sharing: JsonSharing {
            variables: &sharing.letters,
            digits: list(sharing.digits),
            least: sharing.least,
            most: sharing.most,
        },
        constraints: constraints.collect(),
    };
    Ok(serde_json::to_string(&model).expect("every key is a string"))
}
