//! The portfolio's turns and restarts, and the two searches that have no estimate.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Duration;

use alphametic::instances::{Family, Instances, Shape};
use alphametic::{Budget, DigitUse, End, Goal, Puzzle, Rules, Solver, Status};
use itertools::Itertools;
use proptest::prelude::*;

use crate::{seeded, solutions, strategy};

fn planted(base: u32, addends: usize, width: usize) -> impl Iterator<Item = Puzzle> {
    let shape = Shape { base, addends, width };
    Instances::new(Family::Planted, shape, 9, Budget::default()).unwrap().map(Result::unwrap)
}

/// The first solutions, in the order in which they come.
fn first(puzzle: &Puzzle, spec: &str, limit: u64) -> Vec<String> {
    let strategy = strategy(spec);
    let solver = Solver::new(strategy.engine()).goal(Goal::All).limit(limit);

    let mut found = Vec::new();
    let keep = |solution: alphametic::Solution| {
        found.push(solution.to_string());
        ControlFlow::Continue(())
    };
    solver.timeout(Duration::from_secs(60)).stream(puzzle, keep).unwrap();
    found
}

#[test]
fn no_early_digit_traps_the_default_among_many_solutions() {
    let words = "EMBITTER + MUCOUS + ADJURE + WARSHIP = SOLEMNER";
    let words = Puzzle::parse(words, &Rules::in_base(64)).unwrap();
    let sums = [(36, 2, 18), (48, 3, 20), (64, 2, 8), (64, 5, 12)];
    let sums =
        sums.into_iter().flat_map(|(base, addends, width)| planted(base, addends, width).take(5));

    for puzzle in sums.chain([words]) {
        let outcome = Solver::default().timeout(Duration::from_secs(60)).solve(&puzzle).unwrap();
        assert_eq!(outcome.status(), Status::Several, "{puzzle}");
    }
}

#[test]
fn turns_and_restarts_give_no_solution_twice_and_always_the_same_order() {
    let puzzles = planted(30, 2, 14).take(3).chain(planted(40, 3, 10).take(2)).collect_vec();

    // The larger limit is past what is remembered.
    for (puzzle, limit) in puzzles.iter().cartesian_product([50, 6000]) {
        for spec in ["dfs", "dfs:prune=domains"] {
            let found = first(puzzle, spec, limit);
            assert_eq!(found.iter().unique().count() as u64, limit, "{spec} on {puzzle}");
            assert_eq!(first(puzzle, spec, limit), found, "{spec} on {puzzle}");
        }
    }
}

#[test]
fn turns_and_restarts_lose_no_solution() {
    for puzzle in planted(14, 2, 7).take(4).chain(planted(16, 2, 9).take(3)) {
        let expected = solutions(&puzzle, strategy("dfs:prune=carry").engine()).unwrap();

        for strategy in ["dfs", "dfs:prune=domains"].map(strategy) {
            assert_eq!(solutions(&puzzle, strategy.engine()).unwrap(), expected, "{puzzle}");
            for jobs in [1, 2] {
                let counter = Solver::new(strategy.engine()).goal(Goal::Count).jobs(jobs);
                assert_eq!(counter.solve(&puzzle).unwrap().found, expected.len().into());
            }
        }
    }
}

#[test]
fn threads_are_called_off_when_another_search_finishes() {
    // The units ask for an odd number that is even. Weights and the lattice meet them last.
    let text = "ABCDEFGHZ + IJKLMNOPZ = QRSTUVWY1; X < A";
    let puzzle = Puzzle::parse(text, &Rules::in_base(36)).unwrap();

    let counter = Solver::default().goal(Goal::Count).jobs(2).timeout(Duration::from_secs(60));
    let outcome = counter.solve(&puzzle).unwrap();
    assert_eq!((outcome.end, outcome.found), (End::Exhausted, 0u32.into()));
}

/// The words of a long multiplication: the factors, the total, and the rows from the units.
fn working(top: u32, bottom: u32, base: u32) -> Vec<Vec<u32>> {
    let digits = |number: u32| {
        let rests =
            std::iter::successors(Some(number), |rest| (*rest >= base).then(|| rest / base));
        rests.map(|rest| rest % base).collect_vec().into_iter().rev().collect_vec()
    };
    let rows = digits(bottom).into_iter().rev().map(|digit| top * digit);
    [top, bottom, top * bottom].into_iter().chain(rows).map(digits).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_skeleton_has_the_workings_that_fit_it(
        base in 2..=16_u32, top: u32, bottom: u32, masks: [u64; 2],
    ) {
        let tops = base.pow(2)..base.pow(3);
        let bottoms = base..base.pow(if base < 8 { 3 } else { 2 });
        let draw = |range: &std::ops::Range<u32>, seed: u32| range.start + seed % range.len() as u32;

        // A quarter of the cells are shown, if they have a numeral.
        let mut shown = (0..).map(|at| (masks[0] & masks[1]) >> at & 1 == 1);
        let mut cell = |digit: &u32| (shown.next().unwrap() && *digit < 10).then_some(*digit);
        let words = working(draw(&tops, top), draw(&bottoms, bottom), base);
        let words = words.iter().map(|word| word.iter().map(&mut cell).collect_vec()).collect_vec();

        let fits = |other: &Vec<Vec<u32>>| {
            let cell_fits = |(shown, digit): (&Option<u32>, &u32)| shown.is_none_or(|it| it == *digit);
            let word_fits = |(word, digits): (&Vec<_>, &Vec<_>)| {
                word.len() == digits.len() && word.iter().zip(digits).all(cell_fits)
            };
            other.len() == words.len() && words.iter().zip(other).all(word_fits)
        };
        let workings = tops.cartesian_product(bottoms).map(|(a, b)| working(a, b, base));
        let expected = workings.filter(fits).count();

        let mut names = ('A'..='Z').map(String::from);
        let mut spell = |word: &Vec<Option<u32>>| {
            let symbol = |cell: &Option<u32>| cell.map(|digit| digit.to_string());
            word.iter().map(|cell| symbol(cell).or_else(|| names.next()).unwrap()).join("")
        };
        let words = words.iter().map(&mut spell).collect_vec();
        prop_assume!(words.iter().all(|word| word.len() == 1 || word.contains(char::is_alphabetic)));

        let rows = words[1].chars().rev().zip(&words[3..]);
        let rows = rows.map(|(digit, row)| format!("{} * {digit} = {row}", words[0])).join("; ");
        let text = format!("{} * {} = {}; {rows}", words[0], words[1], words[2]);
        let mut rules = Rules::in_base(base);
        rules.digit_use = DigitUse::Any;
        let puzzle = Puzzle::parse(&text, &rules).unwrap();

        let mut sets = BTreeSet::new();
        for spec in ["dfs:prune=rows", "dfs:prune=domains", "dfs"] {
            let strategy = strategy(spec);
            sets.insert(solutions(&puzzle, strategy.engine()).unwrap());

            let counted = Solver::new(strategy.engine()).goal(Goal::Count).jobs(2).solve(&puzzle);
            let counted = counted.unwrap();
            prop_assert_eq!(&counted.found, &expected.into(), "{} on {}", spec, text);
            prop_assert!(counted.engine.starts_with(spec), "{} ran on {}", counted.engine, text);
        }
        prop_assert_eq!(sets.iter().map(BTreeSet::len).collect_vec(), [expected]);
    }
}

#[test]
fn a_short_sum_that_weights_cannot_refute_gets_the_other_searches() {
    let huge = format!("1{} * (A + B + C + D + E - F - G - H - I) = J", "0".repeat(1000));
    for text in ["A + B + C + D + E = F + G + H + I + J", &huge] {
        let outcome = Solver::default().solve(&text.parse().unwrap()).unwrap();
        assert_eq!(outcome.found, 0u8.into());
        assert!(outcome.stats.nodes < 100_000, "{}", outcome.stats.nodes);
    }
}
