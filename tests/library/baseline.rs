//! The textbook searches are their definitions, node for node.

use std::ops::ControlFlow;

use alphametic::instances::{Family, Instances, Shape};
use alphametic::{Budget, Goal, Outcome, Puzzle, Rules, Solver};
use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use crate::{puzzle, strategy};

/// A letter's weight, and whether it starts a longer word.
type Weighed = (BigInt, bool);

/// The letters of `A + B = C` by falling |weight|, ties by first appearance.
fn weigh(text: &str, base: u32) -> Vec<Weighed> {
    let words = text.split(['+', '=']).map(str::trim).collect_vec();
    let weigh = |letter: char| {
        let mut weight = BigInt::zero();
        for (at, word) in words.iter().enumerate() {
            let value = word.chars().fold(BigInt::zero(), |n, c| n * base + u8::from(c == letter));
            weight += if at + 1 == words.len() { -value } else { value };
        }
        (weight, words.iter().any(|word| word.starts_with(letter) && word.chars().count() > 1))
    };

    let letters = text.chars().filter(|c| c.is_alphabetic()).unique();
    letters.map(weigh).sorted_by_key(|letter| -letter.0.abs()).collect()
}

/// The digits kept and the solutions, straight from the definition.
fn by_definition(letters: &[Weighed], free: &[u32], total: &BigInt) -> (u64, u64) {
    let Some(((weight, leads), later)) = letters.split_first() else { return (0, 1) };
    let ends = |(weight, _): &Weighed| [weight * free[0], weight * free[free.len() - 1]];
    let lowest: BigInt = later.iter().filter_map(|each| ends(each).into_iter().min()).sum();
    let highest: BigInt = later.iter().filter_map(|each| ends(each).into_iter().max()).sum();

    let mut counts = (0, 0);
    for &digit in free.iter().filter(|&&digit| digit > 0 || !leads) {
        let total = total + weight * digit;
        if (&total + &lowest).is_positive() || (&total + &highest).is_negative() {
            continue;
        }
        let left = free.iter().copied().filter(|&other| other != digit).collect_vec();
        let below = by_definition(later, &left, &total);
        counts = (counts.0 + 1 + below.0, counts.1 + below.1);
    }
    counts
}

fn run(puzzle: &Puzzle, spec: &str, goal: Goal) -> Outcome {
    // Threads would each count the top of the tree, so the baseline must decline them.
    let jobs = if spec == "dfs:prune=range" { 2 } else { 1 };
    let outcome = Solver::new(strategy(spec).engine()).goal(goal).jobs(jobs).solve(puzzle).unwrap();
    assert_eq!(outcome.engine, spec);
    outcome
}

/// Its weights span 91 bits, and its lightest letters appear only in the low columns.
fn wide() -> Puzzle {
    let text = "MLCYEITZJZEAGJVMVUWK + IOCZXOZGGEKEOGBANYVM = KICTYYNTYIEBISIGKIISZ";
    Puzzle::parse(text, &Rules::in_base(20)).unwrap()
}

#[test]
fn the_baseline_keeps_exactly_the_digits_of_its_definition() {
    // In the second and third, some letters weigh nothing.
    let mut puzzles =
        ["SEND + MORE = MONEY", "AB + CD = EB", "FORTY + TEN + TEN = SIXTY", "A + B = C"]
            .map(puzzle)
            .to_vec();
    puzzles.push(wide());
    for (base, addends, width) in [(10, 2, 4), (9, 6, 5), (12, 2, 17), (11, 3, 36), (7, 2, 80)] {
        let shape = Shape { base, addends, width };
        let planted = Instances::new(Family::Planted, shape, 3, Budget::default()).unwrap();
        puzzles.extend(planted.take(4).map(Result::unwrap));
    }

    for puzzle in &puzzles {
        let base = puzzle.rules().base;
        let digits = (0..base).collect_vec();
        let (nodes, count) = by_definition(&weigh(puzzle.text(), base), &digits, &BigInt::zero());

        for goal in [Goal::Count, Goal::All] {
            let outcome = run(puzzle, "dfs:prune=range", goal);
            assert_eq!((outcome.stats.nodes, outcome.found), (nodes, count.into()), "{puzzle}");
        }
    }
}

#[test]
fn without_a_cut_every_assignment_is_a_node() {
    let nodes = |text| run(&puzzle(text), "dfs:prune=none", Goal::Count).stats.nodes;
    assert_eq!(nodes("A + B = C"), 10 + 10 * 9 + 10 * 9 * 8);
    assert_eq!(nodes("AB * B = 99"), 9 + 9 * 9);
}

#[test]
fn the_search_by_weights_cuts_light_letters_beside_heavy_ones() {
    let [baseline, weights] =
        ["dfs:prune=range", "dfs:prune=weights"].map(|spec| run(&wide(), spec, Goal::Count));

    assert_eq!(weights.found, baseline.found);
    assert!(weights.stats.nodes <= baseline.stats.nodes, "{}", weights.stats.nodes);
}

fn nodes(text: &str, base: u32, spec: &str) -> u64 {
    let puzzle = Puzzle::parse(text, &Rules::in_base(base)).unwrap();
    run(&puzzle, &strategy(spec).engine().spec(), Goal::Count).stats.nodes
}

#[test]
fn the_search_by_carries_tests_a_column_once_it_is_complete() {
    // The order is B, D, A, C. B has 5 digits, and for 4 of them D = 2B mod 5 is another digit.
    // Those leave A two of 1 to 4. The last column then holds only in 21 + 21 = 42 and its like,
    // where some digit repeats, so no C is kept.
    assert_eq!(nodes("AB + AB = CD", 5, "dfs:prune=carry"), 5 + 4 + 4 * 2);
}

#[test]
fn propagation_settles_what_bounds_and_all_different_can() {
    // Bounds alone give I = 1, B = 9 and L = 0 at the root, so each letter is one node.
    assert_eq!(nodes("I + BB = ILL", 10, "dfs:prune=forward"), 3);
    // Bounds leave A from 0 to 4. With 0, all-different fails; each of the others settles B.
    assert_eq!(nodes("A + A = B", 10, "dfs:prune=forward"), 5 + 4);
    assert_eq!(nodes("AB + CD = EFGH", 10, "dfs:prune=forward"), 0);
}

/// The digits of each solution, in the order in which they are found.
fn listed(text: &str, spec: &str, seed: u64) -> Vec<String> {
    let mut all = Vec::new();
    let strategy = strategy(spec);
    let solver = Solver::new(strategy.engine()).goal(Goal::All).seed(seed);

    let keep = |solution: alphametic::Solution| {
        all.push(solution.digits().iter().join(""));
        ControlFlow::Continue(())
    };
    solver.stream(&puzzle(text), keep).unwrap();
    all
}

#[test]
fn each_order_of_letters_decides_which_changes_last() {
    // A is first and rarest, B is in the units, C is the heaviest, and D is the most frequent.
    let text = "A0 + B + C000 + DD0 + D0 >= 0";
    for (order, first_two) in [
        ("auto", ["1023", "1024"]),
        ("weight", ["3012", "3412"]),
        ("column", ["1032", "1042"]),
        ("frequency", ["2031", "2041"]),
        ("domain", ["1023", "1423"]),
    ] {
        assert_eq!(
            listed(text, &format!("dfs:prune=none,order={order}"), 0)[..2],
            first_two,
            "{order}"
        );
    }
}

#[test]
fn digits_go_up_down_or_by_the_seed() {
    let list = |values, seed| listed("A + B = C", &format!("dfs:values={values}"), seed);
    let up = list("up", 1);

    assert!(up.is_sorted() && up.len() == 32 && up == list("up", 2));
    assert!(list("down", 1).iter().eq(up.iter().rev()));
    assert!(list("random", 1) == list("random", 1) && list("random", 1) != list("random", 2));
    assert!(list("random", 1).iter().sorted().eq(&up));
}
