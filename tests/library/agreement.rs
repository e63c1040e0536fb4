//! Every engine and option against the brute force, by whole sets of solutions.

use alphametic::encode::Encoding;
use alphametic::engine::listings;
use alphametic::instances::{Family, Instances, Shape};
use alphametic::{Budget, End, Error, Goal, Model, Solver, Status, Strategy as Spec, Task};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;

use crate::oracle::{Case, Unjudged, random};
use crate::{seeded, solutions, strategy};

/// Any combination of the SAT options that `engines` lists.
fn sat_spec() -> impl Strategy<Value = String> {
    let options = listings()
        .into_iter()
        .filter_map(|listing| listing.spec.strip_prefix("sat:").map(str::to_owned))
        .collect_vec();
    let by_key = options
        .chunk_by(|a, b| a.split('=').next() == b.split('=').next())
        .map(|values| select(values.to_vec()));
    by_key.collect_vec().prop_map(|chosen| format!("sat:{}", chosen.join(",")))
}

fn may_be_huge(text: &str) -> bool {
    ["^", "!", "factorial"].iter().any(|sign| text.replace("!=", "").contains(sign))
}

pub fn agrees(
    case: &Case,
    strategies: &[Spec],
    most_solutions: usize,
) -> Result<(), TestCaseError> {
    let puzzle = case.puzzle();
    let expected = case.brute_force();
    match Model::new(&puzzle) {
        Err(Error::Invalid(_)) if case.may_be_refused() => return Ok(()),
        Ok(_) => prop_assert_ne!(&expected, &Err(Unjudged::Root), "a root is not refused"),
        Err(_) => {}
    }

    let Some(expected) = expected.ok().filter(|all| all.len() <= most_solutions) else {
        return Err(TestCaseError::reject("too big"));
    };
    for strategy in strategies {
        let found = match solutions(&puzzle, strategy.engine()) {
            Err(Error::Limit(_)) if may_be_huge(puzzle.text()) => {
                return Err(TestCaseError::reject("past a limit"));
            }
            found => found.unwrap(),
        };
        prop_assert_eq!(&found, &expected, "{}", strategy.label());
        let counter = Solver::new(strategy.engine()).goal(Goal::Count);
        let counted = counter.solve(&puzzle).unwrap();
        prop_assert_eq!(counted.count(), Some(&expected.len().into()), "{}", strategy.label());
        let capped = counter.limit(3).solve(&puzzle).unwrap();
        prop_assert_eq!(
            (capped.found, capped.end == End::Exhausted),
            (expected.len().min(3).into(), expected.len() < 3)
        );
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_cut_solves_linear_puzzles(case in random::linear()) {
        agrees(&case, &Spec::expand("dfs:prune=*").unwrap(), usize::MAX)?;
    }

    #[test]
    fn every_textbook_order_solves_linear_puzzles(case in random::linear(), orders in select(
        Spec::expand("dfs:prune=*,order=*,values=*").unwrap()
    )) {
        agrees(&case, &[orders], usize::MAX)?;
    }

    #[test]
    fn every_order_solves_the_whole_language(case in random::expression(), orders in select(
        Spec::expand("dfs:prune=none|forward,order=*,values=*").unwrap()
    )) {
        agrees(&case, &[orders], usize::MAX)?;
    }

    #[test]
    fn every_cut_solves_the_whole_language(case in random::expression()) {
        agrees(&case, &Spec::expand("dfs:prune=*").unwrap(), usize::MAX)?;
    }

    #[test]
    fn every_encoding_solves_linear_puzzles(case in random::linear(), spec in sat_spec()) {
        agrees(&case, &[strategy(&spec)], 300)?;
    }

    #[test]
    fn every_encoding_solves_the_whole_language(case in random::expression(), spec in sat_spec()) {
        // A random power can need hundreds of digits, and then minutes of SAT solving.
        let encoded = Model::new(&case.puzzle()).and_then(|model| Encoding::default().encode(Task::new(&model, Budget::default())));
        prop_assume!(matches!(encoded, Ok(Ok(encoded)) if encoded.cnf.clauses().len() < 10_000));
        agrees(&case, &[strategy(&spec)], 300)?;
    }

    #[test]
    fn a_reason_is_given_only_when_there_is_no_solution(case in random::sum()) {
        let puzzle = case.puzzle();
        let reason = Model::new(&puzzle).unwrap().obstacle(&puzzle);
        prop_assert!(reason.is_none() || case.brute_force().is_ok_and(|all| all.is_empty()), "{reason:?}");
    }
}

pub fn planted(base: u32, addends: usize, width: usize, count: usize) -> Vec<alphametic::Puzzle> {
    Instances::new(Family::Planted, Shape { base, addends, width }, 5, Budget::default())
        .unwrap()
        .take(count)
        .try_collect()
        .unwrap()
}

/// Too many letters for the brute force: searches that share no arithmetic must still agree.
#[test]
fn the_searches_agree_on_sums_that_fill_the_base() {
    for (base, addends, width) in
        [(10, 2, 4), (10, 8, 6), (11, 3, 7), (12, 30, 8), (14, 2, 12), (16, 2, 30), (20, 2, 40)]
    {
        for puzzle in planted(base, addends, width, 4) {
            let specs = [
                "dfs",
                "dfs:prune=lattice",
                "dfs:prune=columns",
                if width > 8 { "sat:lattice=off" } else { "dfs:prune=weights" },
            ];
            let sets = specs.map(|spec| solutions(&puzzle, strategy(spec).engine()).unwrap());
            for spec in specs.into_iter().filter(|spec| spec.contains("prune")) {
                let first = Solver::new(strategy(spec).engine()).goal(Goal::First).solve(&puzzle);
                assert_eq!(first.unwrap().engine, spec, "another search ran on {puzzle}");
            }
            assert!(!sets[0].is_empty() && sets.iter().all_equal(), "{puzzle}");
        }
    }
}

/// Totals that pass 32 bits, and sets of digits that pass one word.
#[test]
fn the_search_by_weights_is_exact_on_wide_totals_and_bases() {
    for (base, addends, width) in
        [(10, 2, 9), (10, 5, 11), (10, 9, 13), (12, 3, 10), (25, 2, 1), (49, 2, 2), (64, 2, 1)]
    {
        for puzzle in planted(base, addends, width, 6) {
            let count = |spec| {
                let counted = Solver::new(strategy(spec).engine()).goal(Goal::Count).solve(&puzzle);
                counted.inspect(|outcome| assert_eq!(outcome.engine, spec)).unwrap().found
            };
            assert!(
                ["dfs:prune=weights", "dfs:prune=range", "dfs:prune=columns"]
                    .map(count)
                    .iter()
                    .all_equal(),
                "{puzzle}"
            );
        }
    }
}

#[test]
fn planted_solutions_are_found_in_the_largest_bases() {
    for (base, addends, width) in
        [(26, 2, 26), (36, 2, 60), (36, 9, 60), (64, 2, 200), (64, 5, 150), (10, 3, 5000)]
    {
        for puzzle in planted(base, addends, width, 3) {
            assert_ne!(
                Solver::default().solve(&puzzle).unwrap().status(),
                Status::None,
                "{puzzle}"
            );
        }
    }
}

#[test]
fn threads_do_not_change_a_count() {
    let puzzles = [
        planted(13, 3, 5, 2),
        vec![crate::puzzle("ABCDE % FGHIJ = 0"), crate::puzzle("AB < CD < EFG")],
    ]
    .concat();
    for (puzzle, cut) in puzzles.iter().cartesian_product(["weights", "lattice", "columns"]) {
        let strategy = strategy(&format!("dfs:prune={cut}"));
        let count = |jobs| {
            Solver::new(strategy.engine()).goal(Goal::Count).jobs(jobs).solve(puzzle).unwrap().found
        };
        assert!([1, 2, 5].map(count).iter().all_equal(), "{puzzle} with {cut}");
    }
}

#[test]
fn a_sorting_network_counts_columns_of_many_addends() {
    let network = strategy("sat:sum=network,lattice=off");
    for (left, right) in [(41, 17), (64, 35), (29, 90)] {
        let addends = [vec!["AB"; left], vec!["CA"; right]].concat();
        for total in ["DEFG", "DBEA", "CDEB"] {
            let puzzle = crate::puzzle(&format!("{} = {total}", addends.join(" + ")));
            let expected = solutions(&puzzle, strategy("dfs:prune=none").engine()).unwrap();
            assert_eq!(solutions(&puzzle, network.engine()).unwrap(), expected, "{left} {total}");
        }
    }
}
