//! Goals, budgets, cross-checks and proofs, on puzzles with published answers.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use alphametic::encode::dimacs::VariableMap;
use alphametic::engine::{Dfs, Found, Run, Sat};
use alphametic::*;
use num_bigint::BigUint;

use crate::{puzzle, solutions, strategy};

fn count(text: &str, rules: &Rules, spec: &str) -> BigUint {
    let (puzzle, strategy) = (Puzzle::parse(text, rules).unwrap(), strategy(spec));
    Solver::new(strategy.engine())
        .goal(Goal::Count)
        .solve(&puzzle)
        .unwrap()
        .count()
        .unwrap()
        .clone()
}

#[test]
fn the_leetcode_question() {
    assert!(is_solvable(&["SIX", "SEVEN", "SEVEN"], "TWENTY"));
    assert!(is_solvable(&["THIS", "IS", "TOO"], "FUNNY"));
    assert!(is_solvable(&["A", "B"], "A"));
    assert!(!is_solvable(&["LEET", "CODE"], "POINT"));
    assert!(!is_solvable(&["AA", "BB"], "AA"));
    assert!(!is_solvable(&["A+B"], "C"));
    assert!(!is_solvable(&[""; 0], "A"));
    assert!(!is_solvable(&["", "A"], "A"));
    assert!(!is_solvable(&["ABCDEF", "GHIJK"], "ABCDEG"));
    assert!(is_solvable(&["send", "More"], "MONEY"));
}

proptest::proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn the_leetcode_question_agrees_with_trying_every_assignment(
        words in proptest::collection::vec("[A-CZ]{1,3}", 2..5),
    ) {
        let holds = |digits: Vec<i64>| {
            let digit = |letter| digits["ABCZ".find(letter).unwrap()];
            let value = |word: &String| word.chars().fold(0, |value, it| 10 * value + digit(it));
            let leads = |word: &String| word.len() == 1 || word.starts_with(|it| digit(it) > 0);
            words.iter().all(leads) && words[1..].iter().map(value).sum::<i64>() == value(&words[0])
        };

        let expected = itertools::Itertools::permutations(0..10, 4).any(holds);
        assert_eq!(is_solvable(&words[1..], &words[0]), expected);
    }
}

#[test]
fn both_engines_find_the_published_counts() {
    for (text, expected) in [
        ("SEND + MORE = MONEY", 1u32),
        ("TWO + TWO = FOUR", 7),
        ("LEET + CODE = POINT", 0),
        ("DONALD + GERALD = ROBERT", 1),
        ("CINQ * SIX = TRENTE", 1),
        ("ABCDEF * 3 = BCDEFA", 2),
        ("ВАГОН + ВАГОН = СОСТАВ", 1),
    ] {
        for spec in ["dfs", "sat"] {
            assert_eq!(count(text, &Rules::default(), spec), expected.into(), "{text} on {spec}");
        }
    }
}

#[test]
fn a_tower_is_exact_without_being_built() {
    // Counted with the tower's value as the only big number: it is small, or it exceeds any word.
    let small = |a: u32, b: u32, c: u32| a.checked_pow(b.pow(c)).or((a < 2).then_some(a));
    let triples =
        || itertools::iproduct!(0..10, 0..10, 0..10).filter(|(a, b, c)| a != b && b != c && a != c);
    let two_digits = |&(a, b, c): &(u32, u32, u32)| {
        small(a, b, c).is_some_and(|n| {
            (10..100).contains(&n)
                && n / 10 != n % 10
                && [n / 10, n % 10].iter().all(|d| ![a, b, c].contains(d))
        })
    };
    for spec in ["dfs", "sat"] {
        assert_eq!(
            count("A ^ B ^ C = DE", &Rules::default(), spec),
            triples().filter(two_digits).count().into()
        );
        let large = triples().filter(|&(a, b, c)| small(a, b, c).is_none_or(|n| n > 99)).count();
        assert_eq!(
            solutions(&puzzle("A ^ B ^ C > 99"), strategy(spec).engine()).unwrap().len(),
            large
        );
    }
}

#[test]
fn free_letters_are_counted_by_formula() {
    let word: String = ('A'..='Z').collect();
    let arrangements: BigUint = (39..=63u32).product::<BigUint>() * 63u32;
    assert_eq!(count(&format!("{word} = {word}"), &Rules::in_base(64), "dfs"), arrangements);
}

#[test]
fn a_capped_count_looks_past_solutions_that_leave_a_free_letter_only_zero() {
    // Z cancels, and cannot be zero. With A, B = 1, 2 only zero is left for it, and with 0, 1 or
    // 0, 2 another digit is. Some of these runs meet the first kind first.
    for text in ["Z0 + A < Z0 + B", "Z0 + B > Z0 + A", "Z0 + A != Z0 + B", "Z0 + A * B >= Z0"] {
        let puzzle = Puzzle::parse(text, &Rules::in_base(3)).unwrap();
        for (spec, seed) in [("dfs", 0)].into_iter().chain((0..8).map(|seed| ("sat", seed))) {
            let strategy = strategy(spec);
            let counter = Solver::new(strategy.engine()).goal(Goal::Count).limit(1).seed(seed);
            let outcome = counter.solve(&puzzle).unwrap();
            assert_eq!((outcome.found, outcome.end), (1u8.into(), End::Stopped), "{text}");
        }
    }
}

#[test]
fn each_goal_claims_only_what_it_settled() {
    let ask = |text, goal, limit: Option<u64>| {
        let outcome = Solver::default().goal(goal).limit(limit).solve(&puzzle(text)).unwrap();
        (outcome.status(), outcome.count().map(ToString::to_string), outcome.found.to_string())
    };
    assert_eq!(ask("SEND + MORE = MONEY", Goal::First, None), (Status::Solvable, None, "1".into()));
    assert_eq!(
        ask("SEND + MORE = MONEY", Goal::Unique, None),
        (Status::Unique, Some("1".into()), "1".into())
    );
    assert_eq!(ask("TWO + TWO = FOUR", Goal::Unique, None), (Status::Several, None, "2".into()));
    assert_eq!(ask("TWO + TWO = FOUR", Goal::All, Some(5)), (Status::Several, None, "5".into()));
    assert_eq!(
        ask("TWO + TWO = FOUR", Goal::Count, Some(50)),
        (Status::Several, Some("7".into()), "7".into())
    );
}

#[test]
fn simple_reasons_are_given() {
    for (text, reason) in [
        ("ABCDEF + GHIJK = LMNOPQ", "the smallest base that would fit is 17"),
        ("WE + ARE = IT", "ARE is longer than IT"),
        ("AB + CD = EFGH", "cannot add up to 4 digits"),
        ("AA + BB = AA", "B would have to be 0"),
        ("A = B", "the same digit"),
        ("A + B = 99", "smaller than the right"),
        ("AB + AB = 71", "divided by 2"),
    ] {
        let given = Solver::default().solve(&puzzle(text)).unwrap().reason.unwrap_or_default();
        assert!(given.contains(reason), "{text}: {given}");
    }
}

/// Far too many solutions to list, and none of its letters is free.
fn endless() -> Puzzle {
    Puzzle::parse("ABCDEF + GHIJKL = MNOPQR", &Rules::in_base(30)).unwrap()
}

#[test]
fn a_timeout_keeps_what_was_found_and_settles_nothing() {
    for spec in
        ["dfs:prune=weights", "dfs:prune=lattice", "dfs:prune=columns", "dfs:prune=none", "sat"]
    {
        let (strategy, mut seen) = (strategy(spec), 0u64);
        let solver =
            Solver::new(strategy.engine()).goal(Goal::All).timeout(Duration::from_millis(50));
        let outcome = solver
            .stream(&endless(), |_| {
                seen += 1;
                ControlFlow::Continue(())
            })
            .unwrap();
        assert_eq!(
            (outcome.end, outcome.count(), &outcome.found),
            (End::TimedOut, None, &seen.into()),
            "{spec}"
        );
    }
}

#[test]
fn the_cancel_flag_stops_either_engine() {
    for spec in ["dfs", "sat"] {
        let (strategy, flag) = (strategy(spec), AtomicBool::new(false));
        let solver = Solver::new(strategy.engine())
            .goal(Goal::All)
            .budget(Budget { deadline: None, cancel: Some(&flag) });
        let outcome = solver
            .stream(&endless(), |_| {
                flag.store(true, Ordering::Relaxed);
                ControlFlow::Continue(())
            })
            .unwrap();
        assert_eq!(outcome.end, End::Cancelled, "{spec}");
    }
}

/// The DFS, with its first solution lost, doubled or spoiled.
struct Broken(fn(&[Digit]) -> Vec<Vec<Digit>>);

impl Engine for Broken {
    fn spec(&self) -> String {
        "broken".into()
    }

    fn search(&self, task: Task, found: &mut Found) -> Result<Run> {
        let mut first = true;
        Dfs::default().search(task, &mut |digits| match std::mem::take(&mut first) {
            true => self.0(digits).iter().try_for_each(|digits| found(digits)),
            false => found(digits),
        })
    }
}

#[test]
fn a_cross_check_catches_a_broken_engine() {
    let (puzzle, dfs) = (puzzle("TWO + TWO = FOUR"), Dfs::default());
    for (broken, message) in [
        (Broken(|_| vec![]), "(a true solution) was found by dfs:prune=auto but not by broken"),
        (
            Broken(|digits| vec![digits.to_vec(), vec![Digit(1); 6]]),
            "T=1 W=1 O=1 F=1 U=1 R=1 (not a solution) was found by broken",
        ),
        (Broken(|digits| vec![digits.to_vec(); 2]), "twice"),
    ] {
        for [engine, rival] in [[&broken as &dyn Engine, &dfs], [&dfs, &broken]] {
            let error = Solver::new(engine).cross_check(rival).solve(&puzzle).unwrap_err();
            assert!(
                matches!(&error, Error::Disagreement(text) if text.contains(message)),
                "{error}"
            );
        }
    }
    let agreed =
        Solver::default().cross_check(&Sat::default() as &dyn Engine).solve(&puzzle).unwrap();
    assert_eq!((agreed.count(), agreed.confirmed_by.is_some()), (Some(&7u8.into()), true));
}

#[test]
fn a_wrong_assignment_never_reaches_the_caller() {
    let broken = Broken(|digits| vec![digits.iter().rev().copied().collect()]);
    let result = Solver::new(&broken)
        .stream(&puzzle("SEND + MORE = MONEY"), |solution| panic!("{solution} was shown"));
    assert!(matches!(result, Err(Error::Disagreement(_))));
}

#[test]
fn a_proofs_formula_is_not_narrowed_and_has_no_model() {
    let (mut cnf, mut drat) = (Vec::new(), Vec::new());
    let proof =
        prove(&puzzle("TWO + TWO = FOUR"), &Sat::default(), Budget::default(), &mut cnf, &mut drat)
            .unwrap();
    assert_eq!((proof.solutions.len(), proof.outcome.end), (7, End::Exhausted));
    assert!(
        VariableMap::read(&cnf[..]).unwrap().engine.contains("narrow=off")
            && drat.ends_with(b"\n0\n")
    );
    let mut solver = varisat::Solver::new();
    solver.add_dimacs_cnf(&cnf[..]).unwrap();
    assert!(!solver.solve().unwrap());
}

#[test]
fn a_version_1_variable_map_opens() {
    let formula = "c alphametic-map 1\nc puzzle {\"puzzle\":\"A + A = B\",\"rules\":{\"base\":3},\"engine\":\"sat\",\"seed\":null}\n\
                   c digit A 1 2\nc digit A 2 3\nc digit B 1 5\nc digit B 2 6\np cnf 6 0\n";
    let map = VariableMap::read(formula.as_bytes()).unwrap();
    for output in
        ["c chatter\ns SATISFIABLE\nv -1 2 -3\nv -5 6 0\n", "SAT\r\n-1 2 -3 -4 -5 6 0\r\n"]
    {
        let Ok(Answer::Satisfiable(values)) = Answer::read(output.as_bytes()) else {
            panic!("{output}")
        };
        assert_eq!(
            (map.digits(&values).unwrap(), map.puzzle.rules().base),
            (vec![Digit(1), Digit(2)], 3)
        );
    }
    assert!(
        VariableMap::read(formula.replace("map 1", "map 2").as_bytes())
            .unwrap_err()
            .to_string()
            .contains("version 2")
    );
}

#[test]
fn strategies_expand_and_spell_themselves() {
    let labels: Vec<_> = Strategy::expand("sat:sum=order|binary,nines=*")
        .unwrap()
        .iter()
        .map(Strategy::label)
        .collect();
    assert_eq!(
        labels,
        ["sat:sum=order,nines=on", "sat:sum=order", "sat:sum=binary,nines=on", "sat:sum=binary"]
    );
    for listing in engine::listings() {
        let spelled = strategy(&listing.spec).engine().spec();
        assert_eq!(strategy(&spelled).engine().spec(), spelled);
        assert!(spelled.contains(listing.spec.split_once(':').unwrap().1));
    }
    for wrong in [
        "bfs",
        "sat:sum",
        "sat:sum=abacus",
        "dfs:sum=order",
        "sat:sum=order,sum=binary",
        "sat:sum=*",
    ] {
        assert!(wrong.parse::<Strategy>().is_err(), "{wrong}");
    }
}
