//! The largest, the smallest and every value of an expression.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use alphametic::engine::{Found, Run};
use alphametic::render::{AnswerFormat, AnswerWriter};
use alphametic::{
    Aim, Budget, End, Engine, Fraction, Outcome, Puzzle, Question, Result, Rules, Solver, Status,
    Task,
};
use num_bigint::BigInt;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::oracle::{Case, Expr};
use crate::{puzzle, strategy};

const AIMS: [Aim; 3] = [Aim::Max, Aim::Min, Aim::Answer];

fn ask(solver: Solver, puzzle: &Puzzle, aim: Aim, expression: &str) -> Result<Outcome> {
    solver.ask(puzzle, &Question::new(aim, expression), |_| {})
}

fn listed(outcome: &Outcome) -> Vec<String> {
    outcome.values.as_ref().unwrap().list.iter().map(ToString::to_string).collect()
}

fn random_expr(random: &mut ChaCha8Rng, letters: &[char], depth: u32) -> Expr {
    if depth == 0 {
        let length = random.random_range(1..=2);
        return Expr::Word((0..length).map(|_| letters.choose(random).unwrap()).collect());
    }

    let operator = ["+", "-", "-", "*", "/", "/", "//", "%"].choose(random).unwrap();
    let left = random_expr(random, letters, depth - 1);
    let right_depth = random.random_range(0..depth);
    Expr::Binary(left.into(), operator, random_expr(random, letters, right_depth).into())
}

/// The brute force's value of `expr` under one assignment.
fn value(case: &Case, expr: &Expr, digits: &[u8]) -> Option<Fraction> {
    let letters = case.unknowns().0;
    let digit = |c| digits[letters.iter().position(|&letter| letter == c).unwrap()];
    let number =
        |word: &str| word.chars().fold(BigInt::ZERO, |n, c| n * case.rules.base + digit(c));

    let mut words = Vec::new();
    expr.words(&mut words);
    expr.value(&mut words.into_iter().map(number)).unwrap()
}

fn wanted(aim: Aim, all: &BTreeSet<Fraction>) -> Vec<Fraction> {
    match aim {
        Aim::Max => all.last().into_iter().cloned().collect(),
        Aim::Min => all.first().into_iter().cloned().collect(),
        Aim::Answer => all.iter().cloned().collect(),
    }
}

/// The puzzles are loose, so that most take several rounds.
fn agrees_with_the_brute_force(spec: &str, base: u32, cases: u32) {
    let strategy = strategy(spec);
    let mut random = ChaCha8Rng::seed_from_u64(1);

    for _ in 0..cases {
        let word = |text: &str| Expr::Word(text.into());
        let relation = *["<", "!=", ">=", "="].choose(&mut random).unwrap();
        let left = Expr::Binary(word("AB").into(), "+", word("C").into());
        let right =
            Expr::Binary(word("D").into(), "*", random_expr(&mut random, &['A', 'C'], 0).into());
        let case =
            Case { chains: vec![(left, vec![(relation, right)])], rules: Rules::in_base(base) };
        let depth = random.random_range(0..=2);
        let expr = random_expr(&mut random, &['A', 'B', 'C', 'D'], depth);

        let solutions = case.brute_force().unwrap();
        let all: BTreeSet<_> = solutions.iter().filter_map(|it| value(&case, &expr, it)).collect();
        for aim in AIMS {
            let expected = wanted(aim, &all);
            let question = Question::new(aim, expr.text(0));
            let mut shown = None;
            let outcome =
                Solver::new(strategy.engine()).ask(&case.puzzle(), &question, |solution| {
                    shown = Some(solution.digits().iter().map(|digit| digit.0).collect::<Vec<_>>());
                });
            let outcome = outcome.unwrap();

            assert_eq!(outcome.values.as_ref().unwrap().list, expected, "{case:?} {question:?}");
            assert_eq!(outcome.status() == Status::None, solutions.is_empty());
            assert!(outcome.count().is_none_or(|count| *count == solutions.len().into()));
            match shown.and_then(|digits| value(&case, &expr, &digits)) {
                Some(value) => assert!(expected.contains(&value)),
                None => assert!(expected.is_empty()),
            }
        }
    }
}

#[test]
fn the_dfs_agrees_with_the_brute_force() {
    agrees_with_the_brute_force("dfs", 8, 40);
}

#[test]
fn the_textbook_searches_agree_with_the_brute_force() {
    for prune in ["none", "range", "carry", "forward"] {
        agrees_with_the_brute_force(&format!("dfs:prune={prune}"), 6, 10);
    }
}

#[test]
fn sat_agrees_with_the_brute_force() {
    agrees_with_the_brute_force("sat", 5, 12);
    agrees_with_the_brute_force("sat:solver=batsat", 5, 4);
}

#[test]
#[ignore = "needs z3, clasp and minizinc"]
fn outside_solvers_agree_with_the_brute_force_on_a_linear_puzzle() {
    let word = |text: &str| Expr::Word(text.into());
    let sum = Expr::Binary(word("A").into(), "+", word("B").into());
    let case = Case { chains: vec![(sum, vec![("<", word("C"))])], rules: Rules::in_base(7) };
    let expr = Expr::Binary(word("A").into(), "-", word("C").into());

    let solutions = case.brute_force().unwrap();
    let all: BTreeSet<_> = solutions.iter().filter_map(|it| value(&case, &expr, it)).collect();
    for spec in ["smt", "pb", "cp"] {
        let strategy = strategy(spec);
        for aim in AIMS {
            let outcome = ask(Solver::new(strategy.engine()), &case.puzzle(), aim, &expr.text(0));
            assert_eq!(outcome.unwrap().values.unwrap().list, wanted(aim, &all), "{spec}");
        }
    }
}

#[test]
fn the_best_is_found_among_too_many_to_list() {
    let puzzle = Puzzle::parse("ABCDEFGHIJKL > 0", &Rules::in_base(16)).unwrap();
    let solver = Solver::default().timeout(Duration::from_secs(60));
    for (aim, best) in [(Aim::Max, 0xfedc_ba98_7654_u64), (Aim::Min, 0x1023_4567_89ab)] {
        let outcome = ask(solver, &puzzle, aim, "ABCDEFGHIJKL").unwrap();
        assert_eq!((listed(&outcome), outcome.end), (vec![best.to_string()], End::Stopped));
    }
}

#[test]
fn the_expression_does_not_change_the_solutions() {
    let money = puzzle("SEND + MORE = MONEY");
    for (expression, values) in [("ONE", vec!["65"]), ("S ÷ O", vec![]), ("-d/n", vec!["-7/6"])] {
        for aim in AIMS {
            let outcome = ask(Solver::default(), &money, aim, expression).unwrap();
            assert_eq!(listed(&outcome), values);
            assert_eq!(outcome.status(), Status::Unique);
        }
    }

    let outcome = ask(Solver::default(), &puzzle("ABCD > 0"), Aim::Max, "A / (B - B)").unwrap();
    assert_eq!((listed(&outcome).len(), outcome.status()), (0, Status::Several));
}

#[test]
fn a_bad_expression_is_refused() {
    for (expression, why) in [
        ("Z", "no letter Z"),
        ("T?", "new blank"),
        ("", "the expression ends here"),
        ("T = 7", "one value"),
        ("T; W = 3", "one value"),
        ("T) + (W", "in the expression"),
        ("T ^ (W ^ FOUR)", "limit"),
    ] {
        let error = ask(Solver::default(), &puzzle("TWO + TWO = FOUR"), Aim::Max, expression);
        let error = error.unwrap_err().to_string();
        assert!(error.contains(why), "{expression}: {error}");
    }
}

/// The DFS, which raises the flag when a search is over.
struct Interrupted<'a>(&'a AtomicBool);

impl Engine for Interrupted<'_> {
    fn spec(&self) -> String {
        "interrupted".into()
    }

    fn search(&self, task: Task, found: &mut Found) -> Result<Run> {
        let run = strategy("dfs").engine().search(task, found);
        self.0.store(true, Ordering::Relaxed);
        run
    }
}

#[test]
fn a_stopped_search_keeps_its_values_as_undecided() {
    for aim in AIMS {
        let flag = AtomicBool::new(false);
        let engine = Interrupted(&flag);
        let solver = Solver::new(&engine).budget(Budget { cancel: Some(&flag), deadline: None });

        let outcome = ask(solver, &puzzle("ABCD > 0"), aim, "A").unwrap();
        assert_eq!(outcome.end, End::Cancelled);
        assert!(!listed(&outcome).is_empty());
    }
}

#[test]
fn saved_values_read_back_as_the_puzzle() {
    let puzzle = puzzle("TWO + TWO = FOUR");
    let outcome = ask(Solver::default(), &puzzle, Aim::Answer, "T / 2").unwrap();

    for (format, values) in [
        (AnswerFormat::Json, r#""values":["7/2","4","9/2"]"#),
        (AnswerFormat::Csv, ",answer,T / 2,7/2 4 9/2\n"),
    ] {
        let mut writer = AnswerWriter::with_values(format);
        writer.open();
        writer.begin(&puzzle);
        writer.finish(&puzzle, &outcome);

        let saved = writer.take();
        assert!(saved.contains(values), "{saved}");
        assert_eq!(Puzzle::parse(&saved, &Rules::default()).unwrap(), puzzle);
    }
}

#[test]
fn an_expression_takes_functions_and_no_inexact_root() {
    let ask = |text| {
        let question = alphametic::Question::new(alphametic::Aim::Max, text);
        alphametic::Solver::default().ask(&crate::puzzle("square(AB)"), &question, |_| {})
    };
    assert_eq!(ask("digitsum(AB) + 0.5").unwrap().values.unwrap().list[0].to_string(), "27/2");
    assert!(ask("sqrt(BA)").is_err());
}
