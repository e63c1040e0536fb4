//! What tells why a strategy wins: the solvers' counters, and `inspect`.

use std::time::Duration;

use alphametic::encode::Encoding;
use alphametic::inspect::{Inspector, Profile};
use alphametic::{Budget, End, Goal, Model, Solver, Strategy, Task};

use crate::{puzzle, strategy};

fn encoding(spec: &Strategy) -> Encoding {
    let Strategy::Sat(sat) = spec else { panic!("{spec:?} has no formula") };
    sat.encoding
}

fn profile(text: &str, spec: &Strategy, letters: usize) -> Profile {
    let mut inspector = Inspector::new(vec![encoding(spec)]);
    inspector.letters = vec![letters];
    inspector.samples = 40;
    inspector.sample_timeout = Duration::from_secs(600);

    let report = inspector.inspect(&puzzle(text), Budget::default()).unwrap().unwrap();
    report.profiles[0].clone().unwrap()
}

#[test]
fn the_parts_add_up_to_the_formula() {
    for text in ["SEND + MORE = MONEY", "AB * C = DE; A < B"] {
        for spec in Strategy::expand("sat:sum=*,nines=*").unwrap() {
            let model = Model::new(&puzzle(text)).unwrap();
            let encoded = encoding(&spec).encode(Task::new(&model, Budget::default()));
            let cnf = encoded.unwrap().unwrap().cnf;

            let size = profile(text, &spec, 1).size();
            assert_eq!(size.clauses as usize, cnf.clauses().len(), "{}", spec.label());
            assert_eq!(size.variables as usize, cnf.variables, "{}", spec.label());
        }
    }
}

#[test]
fn propagation_refutes_every_wrong_whole_assignment_and_no_solution() {
    for spec in Strategy::expand("sat:sum=totalizer|direct|binary").unwrap() {
        let strength = profile("A + A = B", &spec, 2).strengths[0];
        assert!((1..strength.samples).contains(&strength.dead_ends));
        assert_eq!(strength.refuted, strength.dead_ends, "{}", spec.label());
    }
}

#[test]
fn a_solver_has_counters_only_if_it_can_tell() {
    for spec in Strategy::expand("sat:solver=*").unwrap() {
        let outcome = Solver::new(spec.engine()).solve(&puzzle("CROSS + ROADS = DANGER")).unwrap();
        let stats = outcome.stats;
        let counts = [stats.conflicts, stats.decisions, stats.propagations];

        match spec.label().as_str() {
            "sat" => assert_eq!(counts, [None; 3]),
            label => assert!(counts.iter().all(|&count| count > Some(0)), "{label}: {counts:?}"),
        }
    }
    let dfs = Solver::new(strategy("dfs").engine()).solve(&puzzle("A + A = B")).unwrap();
    assert_eq!(dfs.stats.conflicts, None);
}

#[test]
fn every_solver_in_the_process_stops_at_a_timeout() {
    // Twenty letters cannot take nineteen digits, which takes a SAT solver ages to find out.
    let rules = alphametic::Rules { base: 20, ..Default::default() };
    let pigeons = ('A'..='T').map(|letter| format!("{letter} > 0")).collect::<Vec<_>>().join("; ");
    let pigeons = alphametic::Puzzle::parse(&pigeons, &rules).unwrap();

    for spec in Strategy::expand("sat:solver=*,cover=off,narrow=off").unwrap() {
        let solver =
            Solver::new(spec.engine()).goal(Goal::First).timeout(Duration::from_millis(100));
        assert_eq!(solver.solve(&pigeons).unwrap().end, End::TimedOut, "{}", spec.label());
    }
}
