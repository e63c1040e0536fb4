//! The carries of one number times every digit at once, as a small automaton.
//!
//! The carry of `d` times the low digits is the whole part of `d × f`, where `f` is those digits
//! read as a fraction. So all the carries together change only at fractions with a denominator
//! below the base, and base 10 has just 28 states.

use std::sync::OnceLock;

/// The digits of this base fit a [`Small`] set.
pub(super) const LARGEST_BASE: usize = Small::BITS as usize;

/// A set of digits, of which [`LARGEST_BASE`] fit one vector.
pub(super) type Small = u16;
/// One value for each digit.
pub(super) type PerDigit<T> = [T; LARGEST_BASE];

pub(super) struct State {
    /// The state after each next digit of the number.
    pub next: PerDigit<u8>,
    /// By that next digit and then by the factor, the digit that the product gets.
    pub product: PerDigit<PerDigit<u8>>,
    /// By a digit of the product and then by the number's next digit, the factors that give it.
    pub factors: PerDigit<PerDigit<Small>>,
}

/// The states, of which the first has no carry.
pub(super) struct Carries(pub Vec<State>);

impl Carries {
    pub fn of(base: u32) -> &'static Carries {
        static BUILT: PerDigit<OnceLock<Carries>> = [const { OnceLock::new() }; _];
        BUILT[base as usize - 1].get_or_init(|| Carries::new(base as usize))
    }

    fn new(base: usize) -> Carries {
        let mut known: Vec<PerDigit<usize>> = vec![[0; _]];
        let mut states = Vec::new();

        while let Some(&carries) = known.get(states.len()) {
            let mut state = State { next: [0; _], product: [[0; _]; _], factors: [[0; _]; _] };
            for digit in 0..base {
                let mut after = [0; _];
                for factor in 0..base {
                    let sum = factor * digit + carries[factor];
                    after[factor] = sum / base;
                    state.product[digit][factor] = (sum % base) as u8;
                    state.factors[sum % base][digit] |= 1 << factor;
                }

                let place = known.iter().position(|&other| other == after).unwrap_or_else(|| {
                    known.push(after);
                    known.len() - 1
                });
                state.next[digit] = place as u8;
            }
            states.push(state);
        }
        Carries(states)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_is_a_state_for_each_gap_between_fractions() {
        // The Farey sequences of order 1, 9 and 15 have 2, 29 and 73 terms.
        assert_eq!([2, 10, 16].map(|base| Carries::of(base).0.len()), [1, 28, 72]);
    }
}
