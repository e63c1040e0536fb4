//! The tuned numbers that choose, order and size the searches, and the estimates that are made of them.
//!
//! Times are nanoseconds on one core of about 3 GHz. None of this can change a verdict: bounds that
//! keep arithmetic exact stand beside that arithmetic.
//!
//! Each search estimates the nodes in its tree, and is priced here. What drives the nodes:
//!
//! | Search | Few nodes when | Many when |
//! |---|---|---|
//! | weights | weights differ widely, as with few addends | many letters weigh about alike |
//! | lattice | words are long or equations many, so integer solutions are sparse | words are short beside the base |
//! | columns | a few letters complete a column, or fix a product's low digits | columns are tall |

// The price of a node.

/// Nanoseconds for a unit of metered work, in a search that has no price of its own.
pub const WORK: f64 = 2.0;
/// Nanoseconds for a unit of the work that the search by domains meters.
pub const DOMAINS_WORK: f64 = 4.0;
/// Nanoseconds for a node of the search by weights, in vectors.
pub const VECTOR_NODE: f64 = 1.3;
/// Nanoseconds for such a node on machine integers, when the weights cannot be rounded.
pub const SCALAR_NODE: f64 = 25.0;
/// Nanoseconds for each 64 bits of such a node, when no machine integer holds the weights.
pub const LONG_NODE_WORD: f64 = 150.0;
/// Nanoseconds to test a whole assignment against the constraints that a search leaves out.
pub const FILTERED_LEAF: f64 = 60.0;
/// Nanoseconds for an inner node of the search along a lattice.
pub const LATTICE_NODE: f64 = 2.5;
/// Nanoseconds for a lattice point, which is tested for being digits.
pub const LATTICE_LEAF: f64 = 3.0;
/// The same where solutions lie on the sphere's surface, so that most points need no test.
pub const HOLLOW_LATTICE_LEAF: f64 = 1.5;
/// Nanoseconds for the search by columns to try one digit.
pub const COLUMN_CANDIDATE: f64 = 12.0;
/// The same where it runs in vectors.
pub const PRODUCT_CANDIDATE: f64 = 2.0;

/// Weights may be rounded while the lightest is this many times the slack that rounding leaves: an
/// interval of digits is then wider by a fraction of a digit. Lighter letters would go uncut.
pub const LEAST_SLACKS: i64 = 4;

// The price of getting ready. The search by weights is ready in under a microsecond.

/// Nanoseconds to build and reduce a lattice: 6 µs for 10 letters, and 1 ms for 36.
pub fn lattice_setup(letters: usize) -> f64 {
    0.6 * (letters as f64).powi(4)
}

/// A search along this many rows repays a stronger reduction if it costs more nanoseconds than this.
pub fn worth_polishing(rows: usize) -> f64 {
    10.0 * (rows as f64).powi(3)
}

/// An equation with more symbols than this, and more bits than [`LONG_BITS`], is long: folding its
/// weights takes more time than building a lattice.
pub const LONG_TERMS: usize = 100;
/// See [`LONG_TERMS`].
pub const LONG_BITS: u64 = 200;

/// Nanoseconds to fold the weights of a long equation.
pub const LONG_WEIGHTS_SETUP: f64 = 2e5;
/// Nanoseconds to order the letters for the search by columns and to plan it, at the least.
pub const LEAST_COLUMNS_SETUP: f64 = 2e5;
/// Nanoseconds to list the totals for a small search by tables.
pub const TABLES_SETUP: f64 = 1e6;

/// Nanoseconds to prepare the search by domains for so many terms, and to take it to a leaf.
pub fn domains_setup(terms: usize) -> f64 {
    400.0 * terms as f64
}

/// Nanoseconds to recognise a skeleton multiplication of so many terms.
pub fn rows_setup(terms: usize) -> f64 {
    10.0 * terms as f64
}

/// Nanoseconds of search below which starting threads cannot pay.
pub const WORTH_THREADS: f64 = 3e5;
/// The work after which a thread asks whether it has been called off.
pub const WORK_BETWEEN_CALLS: u64 = 1 << 16;

// Taking turns.

/// The nodes of the search by weights before any turn, on a short sum in a small base.
pub const FIRST_TRY: u64 = 10_000;
/// Such a sum has up to this many terms…
pub const FEW_TERMS: usize = 24;
/// …in a base up to this.
pub const SMALL_BASE: u32 = 10;
/// The favourite gets this many times as long as each other search.
pub const FAVOURITE_SHARES: f64 = 32.0;
/// An estimate stands until its search has had this many times as long.
pub const TRUSTED: f64 = 2.0;
/// The search is then expected to need this many times what it has had…
pub const OVERRUN: f64 = 3.0;
/// …or this many, on the kind of puzzle that it is made for.
pub const OVERRUN_AT_HOME: f64 = 0.5;
/// Such an outlook is a hope, and may be this many times too low.
pub const HOPE_ERROR: f64 = 100.0;
/// Nanoseconds in the shortest turn.
pub const SHORTEST_TURN: f64 = 8e3;
/// A turn adds this share to the time that a search has had.
pub const TURN_GROWTH: f64 = 0.25;
/// Solutions are many if they are expected to be this many times those wanted.
pub const MANY_SOLUTIONS: f64 = 2.0;
/// A system with more letters and wildcards than this is a case for the search by domains.
pub const MANY_UNKNOWNS: usize = 16;
/// The solutions of one search that are remembered, so that another can take over.
pub const MOST_REMEMBERED: u64 = 4096;

// The search by domains.

/// A column keeps only the digits that some way of adding it up supports, if there are at most this
/// many ways to try. Otherwise it cuts by bounds.
pub const MOST_COMBINATIONS: usize = 64;
/// A letter that loses a digit to another has its columns revised if this few are left.
pub const FEW_DIGITS: usize = 3;
/// The work of the first run, for each letter and term of the puzzle.
pub const FIRST_RUN: f64 = 8.0;
/// Each run may take this many times the work of the one before.
pub const RUN_GROWTH: f64 = 1.15;
/// The most terms that a puzzle's products, and sums of them, may multiply out to.
pub const MOST_PRODUCT_TERMS: usize = 100_000;

// Ordering the letters for the search by columns.

/// Above this many nanoseconds for one order, none is planned, and the units go first.
pub const MOST_FOR_ONE_ORDER: f64 = 2e8;
/// Further orders may take this share of the search's expected time…
pub const ORDERING_SHARE: f64 = 0.05;
/// …and this many nanoseconds…
pub const MOST_FOR_ORDERING: f64 = 1e8;
/// …and this many tries.
pub const MOST_ORDERS: u32 = 200;
/// No further order makes up for being this many times slower than another search.
pub const HOPELESS_FACTOR: f64 = 100.0;
/// Further orders multiply each score by a random number from 1 to this.
pub const ORDER_NOISE: f64 = 1.5;
/// A group of letters is paid for in full before it cuts, so each bit of its branching makes it
/// dearer by this share.
pub const LARGE_GROUP_PENALTY: f64 = 0.03;
/// Nanoseconds to estimate a form or a node, besides one for each of its terms.
pub const ESTIMATE_OVERHEAD: usize = 8;
/// Nanoseconds of a nonlinear search above which it pays to sample two orders.
pub const WORTH_SAMPLING: f64 = 4e4;
/// A sample follows one block's worth of nodes over this, so that their children fit a block.
pub const SAMPLE_THINNING: usize = 6;
/// Long words complete more runs of columns at one level than this, which is all that pays to test.
pub const MOST_WINDOWS: usize = 24;

// Blocks of nodes.

/// The most nodes in a block of the search by weights.
pub const WEIGHTS_BLOCK: usize = 320;
/// The nodes in a block of the search along a lattice.
pub const LATTICE_BLOCK: usize = 96;
/// The most nodes in a block of the search by columns. A product's values then fit the first-level
/// cache, and their runs do not start at addresses that the processor confuses, as they would at a
/// power of two.
pub const COLUMNS_BLOCK: u64 = 108;
/// The same where it runs in vectors.
pub const PRODUCTS_BLOCK: usize = 128;
/// Bytes for all blocks of the search by columns. Large puzzles get small blocks, which keeps them
/// in the cache and the budget in sight.
pub const COLUMNS_BYTES: u64 = 1 << 22;
/// The blocks or nodes at each depth that every thread walks, before the rest are shared out.
pub const SHARED_NODES: u32 = 48;

/// Nanoseconds to list one total or try one digit in the search by tables. A guess.
pub(super) const TABLE_STEP: f64 = 50.0;
/// Totals in the longest list of the search by tables.
pub(super) const MOST_LISTED_TOTALS: f64 = 5e5;
