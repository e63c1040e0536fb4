//! The binary encoding (Frisch, Peugniez, Doggett and Nightingale, 2005): each literal forces its
//! own number onto shared bits. That is the bimander encoding with groups of one.

use super::at_most_one::Distinct;
use super::bimander;

/// Each literal spells its number in shared bits.
pub const BINARY: Distinct = Distinct {
    name: "binary",
    about: "each literal spells its number in shared bits",
    encode: |formula, literals| bimander::in_groups(formula, literals, 1),
};
