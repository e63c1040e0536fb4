//! The lattice in a formula: it changes no solution, and stays out of proofs and cross-checks.

use std::collections::BTreeSet;
use std::sync::Mutex;

use alphametic::encode::dimacs::VariableMap;
use alphametic::encode::{Encoded, Lattice, Part};
use alphametic::engine::{Found, Run, Sat};
use alphametic::{
    Budget, DigitUse, Engine, Error, Goal, Model, Puzzle, Rules, Solver, Strategy, Task, prove,
};
use proptest::prelude::*;
use proptest::sample::select;

use crate::agreement::{agrees, planted};
use crate::oracle::random;
use crate::{puzzle, seeded, solutions, strategy};

const TALL: &str = "SATURN + URANUS + NEPTUNE + PLUTO = PLANETS";

fn sat(spec: &str) -> Sat {
    let Strategy::Sat(sat) = strategy(spec) else { panic!("{spec} has no formula") };
    sat
}

fn encoded(spec: &str, puzzle: &Puzzle) -> Encoded {
    let model = Model::new(puzzle).unwrap();
    sat(spec).encoding.encode(Task::new(&model, Budget::default())).unwrap().unwrap()
}

fn ruled(text: &str, rules: &Rules) -> Puzzle {
    Puzzle::parse(text, rules).unwrap()
}

/// Requires that the options really use the lattice, and find what the columns find.
fn same_solutions(puzzle: &Puzzle, options: &str) -> BTreeSet<Vec<u8>> {
    let expected = solutions(puzzle, &sat("sat:lattice=off")).unwrap();
    for sat in Strategy::expand(&format!("sat:lattice=on|only|bounds,{options}")).unwrap() {
        let label = sat.label();
        let used = encoded(&label, puzzle).encoding.lattice;
        let has_no_use = label.contains("narrow=off") && label.contains("lattice=bounds");
        assert_eq!(used == Lattice::Off, has_no_use, "{label}: {puzzle}");
        assert_eq!(solutions(puzzle, sat.engine()).unwrap(), expected, "{label}: {puzzle}");
    }
    expected
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_lattice_agrees_with_the_brute_force(case in random::linear(), spec in select(
        Strategy::expand("sat:sum=*,narrow=*,lattice=on|only").unwrap()
    )) {
        let Ok(model) = Model::new(&case.puzzle()) else { return Ok(()) };
        if model.is_distinct() && model.equations().next().is_some() {
            let used = encoded(&spec.label(), &case.puzzle()).encoding.lattice;
            prop_assert_ne!(used, Lattice::Off);
        }
        agrees(&case, &[spec], 300)?;
    }
}

#[test]
fn planted_sums_keep_their_solutions() {
    let shapes =
        [(10, 2, 4), (10, 8, 6), (10, 3, 300), (12, 3, 9), (16, 2, 16), (24, 2, 40), (36, 2, 120)];
    for (base, addends, width) in shapes {
        for puzzle in planted(base, addends, width, 3) {
            assert!(!same_solutions(&puzzle, "narrow=*").is_empty(), "{puzzle}");
        }
    }
}

#[test]
fn every_sum_encodes_the_lattice() {
    assert_eq!(same_solutions(&puzzle(TALL), "sum=*").len(), 1);
}

#[test]
fn systems_wildcards_and_house_rules_keep_their_solutions() {
    let any = Rules { digit_use: DigitUse::Any, ..Rules::default() };
    let hinted = Rules { assign: vec!["O=4".parse().unwrap()], ..Rules::default() };
    let solvable = [
        puzzle("AB + CD = EF; AB - CD = GH"),
        puzzle("AB + CD = EF; A * B = C; D < F"),
        puzzle("S?ND + MO?E = MONEY"),
        ruled("ABA + BAB + AAB = CDDA", &any),
        ruled("TWO + TWO = FOUR", &hinted),
    ];
    for puzzle in solvable {
        assert!(!same_solutions(&puzzle, "narrow=*,nines=*").is_empty(), "{puzzle}");
    }

    for text in ["A + A = B + B + 1", "AB + CD = EFGH", "A + B = C; A + B = C + 1"] {
        assert!(same_solutions(&puzzle(text), "narrow=*").is_empty(), "{text}");
    }
}

#[test]
fn only_leaves_the_columns_out() {
    let has = |spec| {
        let parts = encoded(spec, &puzzle(TALL)).parts;
        [Part::Column(0), Part::Lattice].map(|part| parts.contains_key(&part))
    };
    assert_eq!(has("sat:lattice=off"), [true, false]);
    assert_eq!(has("sat:lattice=on"), [true, true]);
    assert_eq!(has("sat:lattice=only"), [false, true]);
}

#[test]
fn auto_adds_a_small_lattice_to_tall_sums_when_it_may_narrow() {
    let used = |spec, puzzle| encoded(spec, &puzzle).encoding.lattice;
    assert_eq!(used("sat", puzzle(TALL)), Lattice::On);
    assert_eq!(used("sat:narrow=off", puzzle(TALL)), Lattice::Off);
    assert_eq!(used("sat", puzzle("SEND + MORE = MONEY")), Lattice::Bounds);
    assert_eq!(used("sat", ruled("ABC + DEF + GHI = JKL", &Rules::in_base(36))), Lattice::Bounds);
}

#[test]
fn without_a_lattice_the_formula_is_that_of_off_and_says_so() {
    let balanced = Rules { digit_use: DigitUse::Balanced, ..Rules::in_base(3) };
    let wide = format!("{0} + 1 = 1{0}", "?".repeat(40));

    for puzzle in [puzzle("AB * C = DE"), ruled("AB + CD = EF", &balanced), puzzle(&wide)] {
        let [only, off] = ["sat:lattice=only", "sat:lattice=off"].map(|it| encoded(it, &puzzle));
        assert!(only.cnf.clauses().eq(off.cnf.clauses()), "{puzzle}");

        let outcome = Solver::new(&sat("sat:lattice=only")).goal(Goal::First).solve(&puzzle);
        assert!(outcome.unwrap().engine.contains("lattice=off"), "{puzzle}");
    }
}

#[test]
fn a_proof_has_no_lattice() {
    let puzzle = puzzle("NO + NO + TOO = LATE");
    let mut cnf = Vec::new();
    prove(&puzzle, &Sat::default(), Budget::default(), &mut cnf, Vec::new()).unwrap();
    assert!(VariableMap::read(&cnf[..]).unwrap().engine.contains("lattice=off"));

    for spec in ["sat:lattice=on", "sat:lattice=only", "sat:lattice=bounds"] {
        let refused = prove(&puzzle, &sat(spec), Budget::default(), Vec::new(), Vec::new());
        assert!(matches!(refused, Err(Error::Invalid(why)) if why.contains("lattice")));
    }
}

/// Notes the strategy that the SAT engine ran.
struct Watched(Sat, Mutex<String>);

impl Engine for Watched {
    fn spec(&self) -> String {
        self.0.spec()
    }

    fn search(&self, task: Task, found: &mut Found) -> alphametic::Result<Run> {
        self.0.search(task, found).inspect(|run| *self.1.lock().unwrap() = run.engine.to_string())
    }
}

#[test]
fn a_cross_check_has_a_lattice_only_on_request() {
    let dfs = strategy("dfs");
    for (spec, ran) in [("sat", "lattice=off,"), ("sat:lattice=on", "lattice=on,")] {
        for sat_is_rival in [false, true] {
            let watched = Watched(sat(spec), Default::default());
            let mut engines = [&watched, dfs.engine()];
            engines.rotate_left(sat_is_rival.into());

            Solver::new(engines[0]).cross_check(engines[1]).solve(&puzzle(TALL)).unwrap();
            assert!(watched.1.lock().unwrap().contains(ran), "{spec}");
        }
    }
}
