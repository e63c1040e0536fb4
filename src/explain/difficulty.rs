//! The scale from 1 to 5.

/// An explanation with more cases than this is left to search.
pub(super) const MOST_CASES: usize = 150;
/// The most cases at grades 3 and 4.
const FEW_CASES: usize = 4;
const SOME_CASES: usize = 20;

/// The grade of reasoning with so many cases. `is_plain` is asked only if there are none.
pub(super) fn difficulty(cases: usize, is_plain: impl FnOnce() -> bool) -> u8 {
    match cases {
        0 if is_plain() => 1,
        0 => 2,
        _ if cases <= FEW_CASES => 3,
        _ if cases <= SOME_CASES => 4,
        _ => 5,
    }
}
