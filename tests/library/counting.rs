//! The count by columns, against the brute force and against closed forms.

use std::cell::Cell;
use std::sync::atomic::AtomicBool;

use alphametic::{Budget, DigitUse, End, Goal, Outcome, Puzzle, Rules, Solver};
use num_bigint::BigUint;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use crate::oracle::{Case, Expr, random};
use crate::{seeded, strategy};

const BY_COLUMNS: &str = "dfs:prune=auto,name=count-by-columns";

fn counter() -> Solver<'static> {
    Solver::default().goal(Goal::Count)
}

/// Read as a record, so that a last `?` is a wildcard.
fn ruled(text: &str, digit_use: DigitUse) -> Puzzle {
    let rules = Rules { digit_use, ..Rules::default() };
    let record = serde_json::json!({"puzzle": text, "rules": rules});
    Puzzle::parse(&record.to_string(), &rules).unwrap()
}

fn by_columns(text: &str, digit_use: DigitUse) -> BigUint {
    let outcome = counter().solve(&ruled(text, digit_use)).unwrap();
    assert_eq!((&*outcome.engine, outcome.end), (BY_COLUMNS, End::Exhausted), "{text}");
    outcome.found
}

fn ten_to(power: u32) -> BigUint {
    BigUint::from(10u8).pow(power)
}

/// The pairs of numbers with `width` digits whose sum has as many: 1 + 2 + … + 8 × 10^(width − 1).
fn sums(width: u32) -> BigUint {
    let most = ten_to(width - 1) * 8u8;
    (&most + 1u8) * most / 2u8
}

fn wildcard_sum(width: usize) -> String {
    format!("{0} + {0} = {0}", "?".repeat(width))
}

/// Systems of comparisons between sums of letters, wildcards and digits, some of them scaled.
fn systems() -> impl Strategy<Value = Case> {
    let word = vec(select(vec!['A', 'B', 'C', 'A', 'B', '?', '?', '0', '1']), 1..=3)
        .prop_map(|word| Expr::Word(word.into_iter().collect()));
    let binary = |(a, sign, b): (Expr, _, Expr)| Expr::Binary(a.into(), sign, b.into());
    let side = prop_oneof![
        3 => word.clone(),
        3 => (word.clone(), select(vec!["+", "-"]), word.clone()).prop_map(binary),
        1 => ((0..40u32).prop_map(Expr::Constant), Just("*"), word).prop_map(binary),
    ];
    let relation = select(vec!["=", "=", "!=", "<", "<=", ">", ">="]);
    let chains = vec((side.clone(), vec((relation, side), 1)), 1..=3);
    let digit_use = select(vec![DigitUse::Any, DigitUse::Distinct, DigitUse::Balanced]);

    let case = |(chains, base, digit_use)| Case {
        chains,
        rules: Rules { digit_use, ..Rules::in_base(base) },
    };
    (chains, 2..=5u32, digit_use).prop_map(case).prop_filter("too many unknowns", |case| {
        u64::from(case.rules.base).saturating_pow(case.unknowns().0.len() as u32) <= 5_000
    })
}

/// Checks every case, and that a third of them were counted by columns.
fn agrees_with_brute_force(cases: impl Strategy<Value = Case>, number: u32) {
    let config = seeded(number);
    let wanted = config.cases / 3;
    let reached = Cell::new(0);

    let checked = TestRunner::new(config).run(&cases, |case| {
        let puzzle = case.puzzle();
        let expected = case.brute_force().unwrap().len();

        let whole = counter().solve(&puzzle).unwrap();
        prop_assert_eq!(whole.count(), Some(&expected.into()));
        reached.set(reached.get() + u32::from(whole.engine == BY_COLUMNS));

        let capped = counter().limit(3).solve(&puzzle).unwrap();
        prop_assert_eq!(capped.end == End::Exhausted, expected < 3);
        prop_assert_eq!(capped.found, expected.min(3).into());
        Ok(())
    });

    checked.unwrap();
    assert!(reached.get() >= wanted, "only {} cases were counted by columns", reached.get());
}

#[test]
fn systems_have_the_counts_of_the_brute_force() {
    agrees_with_brute_force(systems(), 1000);
}

#[test]
fn sums_under_house_rules_have_the_counts_of_the_brute_force() {
    let shared = |mut case: Case| {
        case.rules.digit_use = DigitUse::Any;
        case
    };
    agrees_with_brute_force(random::sum().prop_map(shared), 150);
}

#[test]
fn long_sums_have_a_triangular_count() {
    assert_eq!(by_columns("ABCDE + FGHIJ = KLMNO", DigitUse::Any), sums(5));
    assert_eq!(by_columns(&wildcard_sum(30), DigitUse::Distinct), sums(30));
    assert_eq!(by_columns(&wildcard_sum(300), DigitUse::Distinct), sums(300));
}

#[test]
fn unlinked_sums_multiply() {
    let text = vec![wildcard_sum(4); 40].join("; ");
    assert_eq!(by_columns(&text, DigitUse::Distinct), sums(4).pow(40));
}

#[test]
fn comparisons_count_pairs() {
    let numbers = ten_to(19) * 9u8;
    let ordered = &numbers * (&numbers - 1u8) / 2u8;
    let count = |sign| by_columns(&format!("{0} {sign} {0}", "?".repeat(20)), DigitUse::Distinct);

    assert_eq!(count("<"), ordered);
    assert_eq!(count(">"), ordered);
    assert_eq!(count("<="), &ordered + &numbers);
    assert_eq!(count(">="), &ordered + &numbers);
    assert_eq!(count("!="), ordered * 2u8);
}

#[test]
fn a_tall_column_counts_compositions() {
    // Nine units go to sixty digits in C(68, 9) ways.
    let text = format!("{} = 9", ["?"; 60].join(" + "));
    assert_eq!(by_columns(&text, DigitUse::Distinct), num_integer::binomial(68u64, 9).into());
}

#[test]
fn distinct_letters_mix_with_wildcards_and_hints() {
    // Every first addend and every second give one total of 22 digits.
    let text = format!("9{0}ABC + 9{0}??? = {0}?????", "?".repeat(17));
    assert_eq!(by_columns(&text, DigitUse::Distinct), ten_to(37) * (10u32 * 9 * 8));
    assert_eq!(by_columns(&format!("{text}; A = 5"), DigitUse::Distinct), ten_to(37) * (9u32 * 8));
}

#[test]
fn multiples_count_their_factors() {
    // The factor runs from 10^19 until the product outgrows 22 digits.
    let factors = (ten_to(22) - 1u8) / 987u32 - ten_to(19) + 1u8;
    let product = format!("{} = 987 * {}", "?".repeat(22), "?".repeat(20));
    assert_eq!(by_columns(&product, DigitUse::Distinct), factors);

    // x ≤ y makes 321x − 321y at most zero.
    let numbers = ten_to(5) * 9u8;
    let scaled = "321 * ABCDEF <= 321 * GHIJKL";
    assert_eq!(by_columns(scaled, DigitUse::Any), (&numbers + 1u8) * numbers / 2u8);
}

#[test]
fn a_limit_stops_the_count() {
    let ended = |outcome: Outcome| (outcome.found, outcome.end);
    let sum = ruled(&wildcard_sum(5), DigitUse::Distinct);
    let all = 3_200_040_000;

    assert_eq!(ended(counter().limit(all).solve(&sum).unwrap()), (all.into(), End::Stopped));
    assert_eq!(ended(counter().limit(all + 1).solve(&sum).unwrap()), (all.into(), End::Exhausted));
}

#[test]
fn a_cancelled_count_claims_no_more_than_there_is() {
    let budget = Budget { cancel: Some(&AtomicBool::new(true)), deadline: None };
    let outcome =
        counter().budget(budget).solve(&ruled(&wildcard_sum(300), DigitUse::Any)).unwrap();

    assert_eq!((&*outcome.engine, outcome.end), (BY_COLUMNS, End::Cancelled));
    assert!(outcome.found <= sums(300));
}

#[test]
fn only_the_default_engine_counts_by_columns() {
    let sum = ruled("A? + ? = ?B", DigitUse::Any);
    let expected = counter().solve(&sum).unwrap();
    assert_eq!(expected.engine, BY_COLUMNS);
    assert_eq!(strategy(BY_COLUMNS).engine().spec(), "dfs:prune=auto");

    for spec in ["sat", "dfs:prune=weights", "dfs:prune=columns", "dfs:prune=carry"] {
        let other = strategy(spec);
        let alone = Solver::new(other.engine()).goal(Goal::Count).solve(&sum).unwrap();
        let checked = counter().cross_check(other.engine()).solve(&sum).unwrap();

        for outcome in [alone, checked] {
            assert_ne!(outcome.engine, BY_COLUMNS);
            assert_eq!(outcome.count(), expected.count());
        }
    }
}

#[test]
fn a_search_counts_where_letters_span_the_columns() {
    for digit_use in [DigitUse::Distinct, DigitUse::Any] {
        let outcome = counter().solve(&ruled("ABCDEFG + GFEDCBA = 8888888", digit_use)).unwrap();
        assert_ne!(outcome.engine, BY_COLUMNS);
    }
}
