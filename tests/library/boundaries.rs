//! Numbers on either side of what a machine integer or a float holds. Tests run with overflow checks.

use alphametic::{Goal, Puzzle, Rules, Solver};
use itertools::Itertools;
use num_bigint::BigUint;

use crate::{solutions, strategy};

const SEARCHES: [&str; 7] = ["weights", "lattice", "columns", "range", "carry", "forward", "none"];

/// The word lengths in `base` at which values come within a few bits of 2^31, 2^53, 2^63 or 2^127.
fn critical_widths(base: u32) -> Vec<usize> {
    let near = |width: &usize| {
        let bits = BigUint::from(base).pow(*width as u32).bits();
        [31, 42, 53, 63, 127].iter().any(|edge| (edge - 10..=edge + 6).contains(&bits))
    };
    (2..140).filter(near).collect()
}

#[track_caller]
fn check(text: &str, base: u32, searches: &[&str], expected: impl Iterator<Item = Vec<u32>>) {
    let puzzle = Puzzle::parse(text, &Rules::in_base(base)).unwrap();
    let narrow = |digits: Vec<u32>| digits.into_iter().map(|digit| digit as u8).collect_vec();
    let expected = expected.map(narrow).collect();

    for search in searches {
        let strategy = strategy(&format!("dfs:prune={search}"));
        let found = solutions(&puzzle, strategy.engine()).unwrap();
        assert_eq!(found, expected, "{search} on {text} in base {base}");

        // A count is not checked solution by solution, so it is tested on its own.
        let counted = Solver::new(strategy.engine()).goal(Goal::Count).solve(&puzzle).unwrap();
        assert_eq!(counted.found, expected.len().into(), "{search} on {text} in base {base}");
        assert_eq!(counted.engine, format!("dfs:prune={search}"), "on {text} in base {base}");
    }
}

#[test]
fn repeated_digits_double_at_every_width() {
    for base in [3, 8, 10, 16, 61, 64] {
        for width in critical_widths(base) {
            let [a, b] = ["A", "B"].map(|letter| letter.repeat(width));
            let doubled = (1..base.div_ceil(2)).map(|a| vec![a, 2 * a]);
            check(&format!("{a} + {a} = {b}"), base, &SEARCHES, doubled);
        }
    }
}

#[test]
fn totals_that_differ_by_a_power_of_two_are_not_equal() {
    // The sides always differ by a multiple of the place value, which has many factors of two.
    for base in [4, 8, 16] {
        for width in critical_widths(base) {
            let zeros = "0".repeat(width - 1);
            let sums = (1..base).array_combinations().filter(|[a, b]| a + b < base);
            let sums = sums.flat_map(|[a, b]| [vec![a, b, a + b], vec![b, a, a + b]]);
            check(&format!("A{zeros} + B{zeros} = C{zeros}"), base, &SEARCHES, sums);
        }
    }
}

#[test]
fn the_units_count_beside_the_heaviest_letters() {
    for base in [5, 10] {
        for width in critical_widths(base).into_iter().filter(|&width| width > 2) {
            let zeros = "0".repeat(width - 2);
            let pairs = (1..base.div_ceil(2)).cartesian_product(0..base.div_ceil(2));
            let doubled = pairs.map(|(a, b)| vec![a, b, 2 * a, 2 * b]);
            let text = format!("A{zeros}B + A{zeros}B = C{zeros}D");
            check(&text, base, &SEARCHES, doubled.filter(|digits| digits.iter().all_unique()));
        }
    }
}

#[test]
fn products_and_comparisons_are_exact_at_every_width() {
    for base in [4, 10] {
        for width in critical_widths(base) {
            // Each side has about `width` digits.
            let [a, b] = ["A", "B"].map(|letter| letter.repeat(width / 2 + 1));
            let rising = || (1..base).array_combinations::<2>().map(Vec::from);
            check(&format!("{a} * {a} < {b} * {b}"), base, &["columns", "none"], rising());
            check(&format!("{a} * {b} > {a} ^ 2"), base, &["columns", "none"], rising());

            let [c, ones] = ["C", "1"].map(|symbol| symbol.repeat(width / 2 + 1));
            let products = (1..base).cartesian_product(1..base).map(|(a, b)| vec![a, b, a * b]);
            let products = products.filter(|it| it[2] < base && it.iter().all_unique());
            check(&format!("{a} * {b} = {c} * {ones}"), base, &["columns", "none"], products);

            // The difference reaches from far below zero to far above.
            let [a, b] = ["A", "B"].map(|letter| letter.repeat(width));
            check(&format!("{a} < {b}"), base, &["columns", "none"], rising());
        }
    }
}
