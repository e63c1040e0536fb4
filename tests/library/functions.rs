//! Conditions, functions, roots, factorials and decimals.

use alphametic::encode::Encoding;
use alphametic::{
    Budget, DigitUse, Error, Goal, Model, Puzzle, Rules, Solver, Task, function_names,
};
use proptest::prelude::*;

use crate::agreement::agrees;
use crate::oracle::random;
use crate::{puzzle, seeded, solutions, strategy};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_searches_agree_with_the_brute_force(case in random::with_functions()) {
        agrees(&case, &["dfs", "dfs:prune=tables", "dfs:prune=forward", "dfs:prune=none"].map(strategy), usize::MAX)?;
    }

    #[test]
    fn sat_agrees_with_the_brute_force(case in random::with_functions()) {
        let encoded = Model::new(&case.puzzle()).and_then(|model| Encoding::default().encode(Task::new(&model, Budget::default())));
        prop_assume!(matches!(encoded, Ok(Ok(encoded)) if encoded.cnf.clauses().len() < 10_000));
        agrees(&case, &[strategy("sat")], 100)?;
    }
}

fn refusal(text: &str) -> String {
    let model = text.parse::<Puzzle>().and_then(|puzzle| Model::new(&puzzle));
    model.expect_err(text).to_string()
}

#[test]
fn every_function_is_documented_and_tested() {
    let manual = include_str!("../../docs/language.md");
    for name in function_names() {
        assert!(manual.contains(&format!("`{name}(")), "{name}");
        assert!(random::FUNCTIONS.iter().any(|names| names.contains(&name)), "{name}");
    }
}

#[test]
fn a_name_is_a_function_only_before_a_parenthesis() {
    let read = puzzle("IS_PRIME(PRIME); Not(odd(not)); √ab = .c");
    assert_eq!(read.text(), "prime(PRIME); not(odd(not)); sqrt(ab) = .c");
    assert_eq!(read.names().len(), 11);
    assert_eq!(puzzle(read.text()), read);
}

#[test]
fn what_is_unclear_is_refused() {
    for (text, advice) in [
        ("sqare(AB)", "`square`"),
        ("lcm(AB) = C", "at least 2"),
        ("odd(A, B)", "one argument"),
        ("A = even(B)", "is a condition"),
        ("not(A)", "a comparison"),
        ("A!+B!=CD", "ambiguous"),
        ("TO + GO = OUT!", "factorial"),
        ("1.TO + GO = OUT", "list marker"),
        ("prime(AB ^ 20)", "64 bits"),
        ("ABCDEF! = G", "limit"),
        ("sqrt(AB) < C", "exact"),
        ("sqrt(AB) != C", "exact"),
        ("sqrt(A) * sqrt(B) = C", "exact"),
        ("sqrt(A) + sqrt(B) = sqrt(CD)", "exact"),
        ("A * sqrt(B) = C", "exact"),
        ("sqrt(A) ^ 2 = B", "exact"),
        ("not(sqrt(AB) = C)", "exact"),
        ("min(sqrt(AB), C) = D", "exact"),
    ] {
        assert!(refusal(text).contains(advice), "{text}: {}", refusal(text));
    }
}

#[test]
fn addends_of_one_letter_are_met_in_the_middle() {
    let rules = Rules { digit_use: DigitUse::Any, ..Rules::default() };
    let text = "A^7 + B^7 + C^7 + D^7 + E^7 + F^7 + G^7 = ABCDEFG";
    let puzzle = Puzzle::parse(text, &rules).unwrap();
    let dfs = strategy("dfs");
    let outcome = Solver::new(dfs.engine()).goal(Goal::Count).solve(&puzzle).unwrap();

    // 1741725, 4210818, 9800817 and 9926315.
    assert_eq!(outcome.count(), Some(&4u8.into()));
    assert_eq!(outcome.engine, "dfs:prune=tables");
}

#[test]
fn sat_takes_the_root_of_a_number_too_long_for_a_table() {
    for text in ["sqrt(1AB2C) = 1DE", "cube(A0B0C - 9000D)", "not(square(1000A * B)); A < 2"] {
        let all = |spec| solutions(&puzzle(text), strategy(spec).engine()).unwrap();
        assert_eq!(all("sat"), all("dfs"), "{text}");
    }
}

#[test]
fn sat_rejects_models_where_no_exact_formula_is_written() {
    let puzzle = puzzle("prime(ABCDEF); ABCD % 2222 = 1234");
    let sat = strategy("sat");
    let outcome = Solver::new(sat.engine()).goal(Goal::All).solve(&puzzle).unwrap();
    assert!(outcome.stats.rejected > 0);

    let all = |spec| solutions(&puzzle, strategy(spec).engine()).unwrap();
    assert_eq!(all("sat"), all("dfs"));

    let model = Model::new(&puzzle).unwrap();
    let encoded = Encoding::default().encode(Task::new(&model, Budget::default()));
    assert!(matches!(encoded, Err(Error::Limit(why)) if why.contains("not be exact")));
}
