//! The largest inputs that are accepted. Past one of these, the answer is [`Error::Limit`].

use crate::error::{Error, Result};

/// Bytes in one puzzle, or in one line of a file.
pub const PUZZLE_BYTES: usize = 4_000_000;
/// Depth of parentheses, signs and exponents.
pub const NESTING: usize = 200;
/// Symbols in one word.
pub const WORD_LENGTH: usize = 100_000;
/// Different letters and wildcards in one puzzle.
pub const LETTERS: usize = 1_000;
/// Comparisons in one puzzle, with the conditions that its divisions and powers add.
pub const COMPARISONS: usize = 250_000;
/// Products, quotients, remainders and powers of unknowns in one puzzle, and sums of them.
pub const OPERATIONS: usize = 2_000;
/// Bits in a power or product whose exact value matters.
pub const VALUE_BITS: u64 = 1 << 18;
/// Bits in a number that is tested for being prime. Up to here the test is exact.
pub const PRIME_BITS: u32 = u64::BITS;
/// Bytes of intermediate values that the search of a nonlinear puzzle may keep.
pub const SEARCH_BYTES: u64 = 256_000_000;
/// Clauses in one formula.
pub const CLAUSES: usize = 4_000_000;
/// Variables in one formula.
pub const VARIABLES: usize = 1_000_000;
/// Bits in all the weights of an exported model.
pub const EXPORT_BITS: u64 = 1 << 26;
/// Strategies that one list such as `sat:sum=*` may expand to.
pub const STRATEGIES: usize = 10_000;
/// Combinations of knobs in one sweep of benchmark puzzles.
pub const SETTINGS: usize = 10_000;

/// Bytes in one line of a solver's output, which may hold a whole model.
pub(crate) const SOLVER_LINE_BYTES: usize = 10 * VARIABLES;

/// Refuses a search whose tables would take more than [`SEARCH_BYTES`].
pub(crate) fn check_search_bytes(bytes: u64) -> Result<()> {
    if bytes <= SEARCH_BYTES {
        return Ok(());
    }
    let megabytes = SEARCH_BYTES / 1_000_000;
    Err(Error::Limit(format!("the search would need more than the limit of {megabytes} MB")))
}
