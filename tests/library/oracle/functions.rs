//! The functions, by their definitions and by trying every candidate.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::{Rational, Unjudged};

/// Candidates are tried one by one, so larger numbers get no verdict.
const LARGEST: i64 = 1_000_000;
const LARGEST_FACTORIAL: i64 = 100;

/// `None` where the value is undefined. A condition is 1 or 0.
pub fn call(name: &str, base: u32, values: &[Rational]) -> Result<Option<Rational>, Unjudged> {
    let small = |n: &BigInt| n.to_i64().filter(|n| n.abs() <= LARGEST).ok_or(Unjudged::TooBig);
    let whole = |n: i64| Some(Rational::from(BigInt::from(n)));
    let first = &values[0];

    match name {
        "abs" => return Ok(Some(first.abs())),
        "min" => return Ok(values.iter().min().cloned()),
        "max" => return Ok(values.iter().max().cloned()),
        "count" => return Ok(Some(values.iter().sum())),
        "sqrt" | "√" | "^(1/3)" | "^(3/2)" => {
            let degree = if name == "^(1/3)" { 3 } else { 2 };
            let top = root(small(first.numer())?, degree);
            let bottom = root(small(first.denom())?, degree);
            let root =
                top.zip(bottom).map(|(top, bottom)| Rational::new(top.into(), bottom.into()));
            return Ok(root.map(|root| root.pow(if name == "^(3/2)" { 3 } else { 1 })));
        }
        _ if values.iter().all(Rational::is_integer) => {}
        "factorial" | "!" | "gcd" | "lcm" | "digitsum" => return Ok(None),
        _ => return Ok(whole(0)),
    }

    let all = values.iter().map(|value| small(value.numer())).collect::<Result<Vec<_>, _>>()?;
    let n = all[0];
    let digits = digits(n.abs(), base.into());

    let holds = match name {
        "factorial" | "!" if n > LARGEST_FACTORIAL => return Err(Unjudged::TooBig),
        "factorial" | "!" => return Ok((n >= 0).then(|| (1..=n).product::<BigInt>().into())),
        "gcd" => return Ok(all.into_iter().reduce(gcd).and_then(whole)),
        "lcm" => return Ok(all.into_iter().reduce(lcm).and_then(whole)),
        "digitsum" => return Ok(whole(digits.iter().sum())),
        "not" => n == 0,
        "prime" => n > 1 && (2..n).take_while(|d| d * d <= n).all(|d| n % d != 0),
        "square" => root(n, 2).is_some(),
        "cube" => root(n, 3).is_some(),
        "triangular" => (0..).map(|k| k * (k + 1) / 2).find(|&t| t >= n) == Some(n),
        "even" => n % 2 == 0,
        "odd" => n % 2 != 0,
        "palindrome" => n >= 0 && digits.iter().eq(digits.iter().rev()),
        _ => panic!("the brute force does not know {name}"),
    };
    Ok(whole(holds.into()))
}

fn root(n: i64, degree: u32) -> Option<i64> {
    let magnitude = (0i64..).find(|r| r.pow(degree) >= n.abs())?;
    Some(magnitude * n.signum()).filter(|r| r.pow(degree) == n)
}

fn digits(n: i64, base: i64) -> Vec<i64> {
    if n < base { vec![n] } else { [digits(n / base, base), vec![n % base]].concat() }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

fn lcm(a: i64, b: i64) -> i64 {
    if a == 0 || b == 0 { 0 } else { (a / gcd(a, b) * b).abs() }
}
