//! The operations on integers that the language's functions are made of.

use num_integer::Roots;

use super::number::Number;

/// A total function of the integers `a` and `b`. Most ignore `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Primitive {
    /// The larger of `a` and `b`.
    Max,
    /// The greatest common divisor of `a` and `b`, which is not negative.
    Gcd,
    /// The root of this degree of `a`, rounded down, or 0 if `a` is negative.
    Root(u8),
    /// `a` less the power of its [`Primitive::Root`], which is 0 where that root is exact.
    Excess(u8),
    /// `a!`, or 1 if `a` is negative.
    Factorial,
    /// 1 if `a` is prime, and otherwise 0.
    Prime,
    /// 1 if `a` is a palindrome in this base and not negative, and otherwise 0.
    Palindrome(u8),
    /// The sum of the digits of `a`'s magnitude in this base.
    DigitSum(u8),
}

impl Primitive {
    // Out of line, so that the searches' loops over the plain operations stay small.
    #[inline(never)]
    pub(crate) fn apply<T: Number>(self, a: &T, b: &T) -> T {
        let truth = |holds: bool| T::from(i64::from(holds));
        match self {
            Primitive::Max => a.max(b).clone(),
            Primitive::Gcd => a.gcd(b),
            Primitive::Root(degree) => root(a, degree),
            Primitive::Excess(degree) => {
                a.clone() - num_traits::pow(root(a, degree), degree.into())
            }
            Primitive::Factorial => {
                let last = a.to_i64().unwrap_or(0);
                (2..=last).fold(T::one(), |product, factor| product * T::from(factor))
            }
            // A model in which `a` may be past 64 bits is refused.
            Primitive::Prime => truth(a.to_u64().is_some_and(|a| machine_prime::is_prime(a))),
            Primitive::Palindrome(base) => {
                let digits: Vec<_> = digits(a, base).collect();
                truth(!a.is_negative() && digits.iter().eq(digits.iter().rev()))
            }
            Primitive::DigitSum(base) => digits(a, base).fold(T::zero(), |sum, digit| sum + digit),
        }
    }
}

fn root<T: Number>(number: &T, degree: u8) -> T {
    if number.is_negative() { T::zero() } else { Roots::nth_root(number, degree.into()) }
}

/// The digits of the magnitude, from the units up. Zero has none.
pub(super) fn digits<T: Number>(number: &T, base: u8) -> impl Iterator<Item = T> {
    let base = T::from(base.into());
    let mut rest = number.abs();
    std::iter::from_fn(move || {
        let (higher, digit) = (!rest.is_zero()).then(|| rest.div_rem(&base))?;
        rest = higher;
        Some(digit)
    })
}
