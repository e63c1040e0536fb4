//! The scale from 1 to 5.

/// The most steps at grade 1.
const FEW_STEPS: usize = 6;
/// The most cases at grades 3 and 4.
const FEW_CASES: usize = 4;
const SOME_CASES: usize = 20;

/// The grade of an explanation. Its `steps` are counted only if it has no cases.
pub(super) fn difficulty(cases: usize, steps: impl FnOnce() -> usize) -> u8 {
    match cases {
        0 => 1 + u8::from(steps() > FEW_STEPS),
        _ if cases <= FEW_CASES => 3,
        _ if cases <= SOME_CASES => 4,
        _ => 5,
    }
}
