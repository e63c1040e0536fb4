//! Inputs at the limits work, and inputs past them are refused.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use alphametic::instances::{Family, Instances, Shape};
use alphametic::{
    Budget, DigitUse, End, Error, Goal, Puzzle, Result, Rules, Solver, Status, limits,
};
use num_bigint::BigUint;

use crate::strategy;

fn status(text: &str, spec: &str) -> Result<Status> {
    Ok(Solver::new(strategy(spec).engine()).solve(&text.parse::<Puzzle>()?)?.status())
}

fn refusal(text: &str, spec: &str) -> String {
    status(text, spec).unwrap_err().to_string()
}

#[test]
fn long_words_and_many_addends_are_exact() {
    let (a, b) = ("A".repeat(10_000), "B".repeat(10_000));
    assert_eq!(
        status(&format!("{a} + {a} + {a} + {a} + {a} = {b}"), "dfs").unwrap(),
        Status::Unique
    );
    assert_eq!(status(&format!("{a} + {a} = {b} + 1"), "dfs").unwrap(), Status::None);
    assert_eq!(
        status(&format!("{}A = BCCCCC; B = 9", "A + ".repeat(299_999)), "dfs").unwrap(),
        Status::Unique
    );
}

#[test]
fn repeated_constant_multiples_stay_small() {
    assert_eq!(status("AB * 9 * 9 * 9 * 9 * 9 * 9 * 9 = 57395628", "sat").unwrap(), Status::Unique);
}

#[test]
fn nesting_stops_at_the_limit() {
    let nested = |depth| format!("{}A{} = 1", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(status(&nested(limits::NESTING), "dfs").unwrap(), Status::Unique);
    for deep in [
        nested(limits::NESTING + 1),
        "-".repeat(100_000) + "A = 1",
        "A ^ ".repeat(100_000) + "A = 1",
    ] {
        assert!(refusal(&deep, "dfs").contains("nested"));
    }
}

#[test]
fn each_limit_is_named() {
    assert!(
        refusal(&("A + ".repeat(limits::PUZZLE_BYTES / 4) + "A = B"), "dfs")
            .contains("limit of 4000000 bytes")
    );
    assert!(
        refusal(&("A".repeat(limits::WORD_LENGTH + 1) + " = B"), "dfs").contains("word is longer")
    );
    assert!(
        refusal(&("?".repeat(limits::LETTERS + 1) + " = B"), "dfs")
            .contains("letters and wildcards")
    );
    assert!(
        refusal(&("A * ".repeat(limits::OPERATIONS + 1) + "A = B"), "dfs")
            .contains("nonlinear operations")
    );
    assert!(refusal(&"A < B; ".repeat(limits::COMPARISONS + 1), "dfs").contains("comparisons"));
    assert!(refusal("A ^ B ^ C = D ^ E ^ F", "dfs").contains("bits"));
}

#[test]
fn a_formula_past_the_limit_is_refused_with_its_size() {
    let text = format!("{}FGHIJ = GICAEGA", "ABCDE + ".repeat(198));
    let error = status(&text, "sat:sum=direct,merge=off,narrow=off").unwrap_err();
    assert!(
        matches!(&error, Error::Limit(message) if message.contains("too large") && message.contains("clauses on")),
        "{error}"
    );
}

/// A word of `length` symbols that goes round all the letters that a puzzle may have.
fn many_letters(length: usize) -> String {
    ('丁'..).take(limits::LETTERS).cycle().take(length).collect()
}

fn any_digits(text: &str) -> Puzzle {
    Puzzle::parse(text, &Rules { digit_use: DigitUse::Any, ..Rules::default() }).unwrap()
}

#[test]
fn letters_that_cancel_in_the_longest_words_are_counted_by_formula() {
    let word = many_letters(limits::WORD_LENGTH);
    let puzzle = any_digits(&format!("{word} = {word}"));
    let outcome = Solver::default().goal(Goal::Count).solve(&puzzle).unwrap();
    assert_eq!(outcome.found, BigUint::from(10u8).pow(limits::LETTERS as u32 - 1) * 9u8);
}

#[test]
fn the_weights_of_long_words_are_not_built_once_the_budget_is_spent() {
    // Ranges refute this as soon as the weights are there.
    let puzzle = any_digits(&format!("{} = 1", many_letters(limits::WORD_LENGTH)));
    let cancelled = AtomicBool::new(true);
    let solver = Solver::default().budget(Budget { deadline: None, cancel: Some(&cancelled) });
    for goal in [Goal::Count, Goal::Unique] {
        assert_eq!(solver.goal(goal).solve(&puzzle).unwrap().end, End::Cancelled);
    }
}

#[test]
fn long_constants_are_exact_in_any_base() {
    // 8^7000 + 5, in decimal with zeros in front.
    let constant = BigUint::from(8u8).pow(7000) + 5u8;
    for (base, word) in
        [(8, format!("1{}A", "0".repeat(6999))), (10, format!("{} + A", &constant - 5u8))]
    {
        let puzzle = Puzzle::parse(&format!("'00{constant}' = {word}"), &Rules::in_base(base));
        let found = crate::solutions(&puzzle.unwrap(), strategy("dfs").engine()).unwrap();
        assert_eq!(Vec::from_iter(found), [[5]]);
    }
}

#[test]
fn many_short_addends_after_a_long_one_are_checked() {
    let long = "7".repeat(limits::WORD_LENGTH);
    let text = format!("{long} {}= {long} + ABCDEF", "+ 1 ".repeat(123_456));
    assert_eq!(status(&text, "dfs").unwrap(), Status::Unique);
}

#[test]
fn many_huge_powers_are_refused_for_their_memory() {
    let powers = "ABCDEFGHIJ ^ (6000 - A) % 7 = A; ".repeat(600);
    assert!(refusal(&powers, "dfs").contains("256 MB"));
}

#[test]
fn instances_end_for_good_at_a_puzzle_that_takes_too_long() {
    let shape = Shape { base: 48, addends: 5, width: 36 };
    let instances = Instances::new(Family::NearMiss, shape, 1, Budget::default()).unwrap();
    let mut instances = instances.timeout(Duration::from_millis(20));
    assert!(instances.next().is_none());
    assert!(instances.timeout(None).next().is_none());
}
