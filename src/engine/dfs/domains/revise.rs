//! Narrows the variables of one column: by bounds, and where few are open, value by value.

use super::network::{Addend, Variable};
use super::store::{Store, Wipeout};
use crate::digit::{Digit, DigitSet};
use crate::engine::dfs::cost::MOST_COMBINATIONS;
use crate::model::{Interval, Operation};

/// The metered work for each addend of a column, and for each combination of values.
const ADDEND_WORK: usize = 4;
const COMBINATION_WORK: usize = 2;

/// A variable that has several values left, as it stands in the column.
#[derive(Clone, Copy)]
struct Open {
    variable: Variable,
    coefficient: i64,
    domain: DigitSet,
    /// The values that some combination has supported.
    supported: DigitSet,
}

/// The column cannot add up.
pub(super) struct Imbalance;

impl From<Wipeout> for Imbalance {
    fn from(_: Wipeout) -> Imbalance {
        Imbalance
    }
}

/// Room to work in.
#[derive(Default)]
pub(super) struct Reviser {
    open: Vec<Open>,
}

impl Reviser {
    #[inline(always)]
    pub fn revise(
        &mut self,
        (addends, constant): (&[Addend], i64),
        store: &mut Store,
    ) -> Result<(), Imbalance> {
        store.work += ADDEND_WORK * addends.len();
        let rest = self.gather(addends, constant, store);

        let total = rest + self.open.iter().map(Open::range).sum();
        if !total.contains(&0) {
            return Err(Imbalance);
        }

        let room = total.high.min(-total.low);
        for open in &mut self.open {
            let own = open.range();
            if own.width() > room {
                open.domain = open.domain & (-total.without(own)).digits(&open.coefficient);
                store.keep(open.variable, open.domain)?;
            }
        }

        if rest.width() == 0 && self.open.len() > 1 {
            self.by_values(rest.low, store)?;
        }
        Ok(())
    }

    /// Lists the open variables. Returns the range of the rest: what is settled, and the products
    /// that have two open factors.
    #[inline(always)]
    fn gather(&mut self, addends: &[Addend], constant: i64, store: &Store) -> Interval<i64> {
        let mut rest = Interval::point(constant);
        self.open.clear();

        for &Addend { mut coefficient, mut variable, factor } in addends {
            if let Some(factor) = factor {
                let domains = [variable, factor].map(|it| store.domain(it));
                match domains.map(DigitSet::single) {
                    [_, Some(digit)] => coefficient *= digit.value(),
                    [Some(digit), None] => {
                        coefficient *= digit.value();
                        variable = factor;
                    }
                    [None, None] => {
                        let first = Interval::scaled(&coefficient.abs(), domains[0]);
                        let second = Interval::scaled(&1, domains[1]);
                        let product = Interval::apply(Operation::Multiply, &first, &second);
                        rest = rest + if coefficient < 0 { -product } else { product };
                        continue;
                    }
                }
            }

            let domain = store.domain(variable);
            if domain.single().is_some() || coefficient == 0 {
                rest = rest + Interval::point(coefficient * domain.lowest().value());
            } else {
                self.open.push(Open { variable, coefficient, domain, supported: DigitSet::EMPTY });
            }
        }
        rest
    }

    /// Keeps the values that are in some way of adding up to `-constant`, if the ways are few.
    #[inline(always)]
    fn by_values(&mut self, constant: i64, store: &mut Store) -> Result<(), Wipeout> {
        // The two widest variables that count once are matched by shifting their sets.
        let mut pair = [Open::ABSENT; 2];
        for slot in &mut pair {
            let units = self.open.iter().enumerate().filter(|(_, it)| it.coefficient.abs() == 1);
            if let Some((at, _)) = units.max_by_key(|(_, open)| open.domain.len()) {
                *slot = self.open.swap_remove(at);
            }
        }

        let sizes = self.open.iter().map(|open| open.domain.len());
        let combinations = sizes.fold(1, usize::saturating_mul);
        if combinations > MOST_COMBINATIONS {
            return Ok(());
        }
        store.work += COMBINATION_WORK * combinations;

        let is_whole = pair[1].variable != Open::ABSENT.variable;
        let differ = is_whole && store.must_differ(pair[0].variable, pair[1].variable);
        let mut pair = Pair::new(pair, differ);
        support(&mut self.open, constant, &mut pair);

        let present = pair.open.iter().filter(|open| open.variable != Open::ABSENT.variable);
        present.chain(&self.open).try_for_each(|open| store.keep(open.variable, open.supported))
    }
}

impl Open {
    /// Stands in for a missing half of a pair, and adds nothing.
    const ABSENT: Open = Open {
        variable: Variable::MAX,
        coefficient: 1,
        domain: DigitSet::ZERO,
        supported: DigitSet::EMPTY,
    };

    #[inline(always)]
    fn range(&self) -> Interval<i64> {
        Interval::scaled(&self.coefficient, self.domain)
    }
}

/// Marks the values of `others` and of the pair that bring `total` to zero. Says whether any do.
fn support(others: &mut [Open], total: i64, pair: &mut Pair) -> bool {
    let Some((first, others)) = others.split_first_mut() else { return pair.support(total) };

    let mut supported = DigitSet::EMPTY;
    for digit in first.domain.iter() {
        let total = total + first.coefficient * digit.value();
        let holds =
            if others.is_empty() { pair.support(total) } else { support(others, total, pair) };
        supported = supported | if holds { DigitSet::only(digit) } else { DigitSet::EMPTY };
    }

    first.supported = first.supported | supported;
    !supported.is_empty()
}

/// Two variables with coefficients of 1 or −1.
struct Pair {
    open: [Open; 2],
    /// Their sets, with each digit `d` at `63 − d`.
    mirrored: [u64; 2],
    differ: bool,
}

impl Pair {
    #[inline(always)]
    fn new(open: [Open; 2], differ: bool) -> Pair {
        Pair { open, mirrored: open.map(|open| open.domain.0.reverse_bits()), differ }
    }

    /// Marks the values that bring `total` to zero, and says whether any do.
    #[inline(always)]
    fn support(&mut self, total: i64) -> bool {
        let [x, y] = &mut self.open;
        let target = -total * x.coefficient;

        let mut found = if x.coefficient == y.coefficient {
            // x + y = target
            [self.mirrored[1], self.mirrored[0]].map(|other| shifted(other, target - 63))
        } else {
            // x − y = target
            [shifted(y.domain.0, target), shifted(x.domain.0, -target)]
        };

        if self.differ {
            let equal = match x.coefficient == y.coefficient {
                true if target % 2 == 0 => DigitSet::only(Digit((target / 2).clamp(0, 64) as u8)),
                false if target == 0 => DigitSet::below(64),
                _ => DigitSet::EMPTY,
            };
            found = found.map(|set| set - equal);
        }

        x.supported = x.supported | (found[0] & x.domain);
        y.supported = y.supported | (found[1] & y.domain);
        !(found[0] & x.domain).is_empty()
    }
}

/// The set of each member of `bits` plus `by`.
#[inline(always)]
fn shifted(bits: u64, by: i64) -> DigitSet {
    let distance = by.unsigned_abs().min(64) as u32;
    DigitSet(if by < 0 { bits.unbounded_shr(distance) } else { bits.unbounded_shl(distance) })
}
