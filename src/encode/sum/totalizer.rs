//! A tree of partial sums in order encoding: the totalizer (Bailleux and Boufkhad, 2003), with
//! weights (Joshi, Martins and Manquinho, 2015).

use super::equation::Sum;
use super::fold::Folder;
use super::order::bounds_third;

/// A tree of order-encoded partial sums.
pub const TOTALIZER: Sum = Sum {
    name: "totalizer",
    about: "a tree of partial sums in order encoding",
    encode: |formula, terms| Folder::tree(formula, terms, bounds_third),
};
