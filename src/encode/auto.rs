//! What `sum=auto` and `distinct=auto` choose. The thresholds come from `docs/study.md`.

use std::fmt;

use super::distinct::{self, Distinct};
use super::method::Method;
use super::sum::{self, Sum};

/// One method for small bases, and one for large. The first grows with the square of the base, and
/// soon costs more to load than it saves.
pub(crate) struct ByBase<M> {
    small: M,
    large: M,
    least_large_base: u32,
}

pub(crate) const SUM: ByBase<Sum> =
    ByBase { small: sum::TOTALIZER, large: sum::RADIX, least_large_base: 15 };

pub(crate) const DISTINCT: ByBase<Distinct> =
    ByBase { small: distinct::PAIRWISE, large: distinct::PRODUCT, least_large_base: 20 };

impl<M: Copy> ByBase<M> {
    pub fn choose(&self, base: u32) -> M {
        if base < self.least_large_base { self.small } else { self.large }
    }
}

impl<F> fmt::Display for ByBase<Method<F>> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ByBase { small, large, least_large_base } = self;
        write!(f, "{}, or {} from base {least_large_base} up", small.name, large.name)
    }
}
