//! The parts of a formula, and the strength of its propagation.

use std::time::Duration;

use alphametic::encode::{Encoding, Part, Size};
use alphametic::inspect::{Inspector, Pooled, Profile, Report, Strength};
use alphametic::{Budget, Model, Puzzle, Strategy, Task};
use itertools::Itertools;
use proptest::prelude::*;

use crate::oracle::random;
use crate::{puzzle, seeded};

fn inspector(list: &str) -> Inspector {
    let encoding = |strategy| match strategy {
        Strategy::Sat(sat) => sat.encoding,
        _ => panic!("{list} has no formula"),
    };
    Inspector::new(Strategy::expand(list).unwrap().into_iter().map(encoding).collect())
}

fn inspect(inspector: &Inspector, puzzle: &Puzzle) -> Report {
    inspector.inspect(puzzle, Budget::default()).unwrap().unwrap()
}

fn profile(list: &str, text: &str) -> Profile {
    inspect(&inspector(list), &puzzle(text)).profiles.remove(0).unwrap()
}

fn strengths(report: &Report) -> Vec<Strength> {
    report.profiles.iter().map(|profile| profile.as_ref().unwrap().strengths[0]).collect()
}

#[test]
fn the_parts_add_up_to_the_formula() {
    let puzzles =
        ["SEND + MORE = MONEY", "AB * C = DE", "AB % C = D; A < B", "A^B = CD", "1 = 2", "A = BCD"];
    for encoding in inspector("sat:sum=*,nines=*,lattice=*").encodings {
        for text in puzzles {
            let model = Model::new(&puzzle(text)).unwrap();
            let encoded = encoding.encode(Task::new(&model, Budget::default())).unwrap().unwrap();

            let whole =
                Size { variables: encoded.cnf.variables, clauses: encoded.cnf.clauses().len() };
            assert_eq!(encoded.parts.values().copied().sum::<Size>(), whole, "{text}");
        }
    }
}

#[test]
fn each_part_holds_what_its_name_says() {
    let parts = profile("sat:narrow=off", "DONALD + GERALD = ROBERT").parts;
    let size = |variables, clauses| Size { variables, clauses };

    // Three leading letters have nine digits and a unit clause; seven have ten digits.
    assert_eq!(parts[&Part::Digits], size(100, 3 * (1 + 1 + 36) + 7 * (1 + 45)));
    assert_eq!(parts[&Part::AllDifferent], size(0, 21 + 9 * 45));
    assert_eq!(parts[&Part::Redundant], size(0, 10));

    let names = |list, text| profile(list, text).parts.keys().map(|part| part.name()).join(" ");
    let rules = "digits all-different channels";
    assert_eq!(names("sat", "AB + CD = EF"), format!("{rules} column column"));
    assert_eq!(names("sat:sum=pb,nines=on", "AB + CD = EF"), format!("{rules} equation redundant"));
    assert_eq!(names("sat", "A * B = CD"), format!("{rules} column column products"));
    assert_eq!(names("sat", "AB < CD"), format!("{rules} arithmetic"));
}

#[test]
fn every_encoding_gets_the_same_samples_and_the_seed_changes_them() {
    let mut inspector = inspector("sat:sum=totalizer|binary|pb");
    let money = puzzle("SEND + MORE = MONEY");
    let report = inspect(&inspector, &money);

    let found = strengths(&report);
    assert!(found.iter().map(|it| (it.samples, it.dead_ends, it.impossible)).all_equal());
    assert_eq!(report, inspect(&inspector, &money));

    inspector.seed += 1;
    assert_ne!(report, inspect(&inspector, &money));
}

#[test]
fn bounds_remove_the_digits_that_are_too_large_and_not_those_that_clash() {
    let mut inspector = inspector("sat:sum=totalizer,narrow=off");
    inspector.letters = vec![0];
    inspector.samples = 1;

    // Each letter is 0, 1, 3 or 4. Only trying 2 shows that the other would need it too.
    let found = strengths(&inspect(&inspector, &puzzle("A + B = 4")))[0];
    assert_eq!((found.dead_ends, found.impossible, found.removed), (0, 12, 10));
}

#[test]
fn a_sample_that_is_not_settled_in_time_is_left_out() {
    let mut inspector = inspector("sat");
    inspector.sample_timeout = Duration::ZERO;

    let found = strengths(&inspect(&inspector, &puzzle("SEND + MORE = MONEY")))[0];
    assert_eq!((found.samples, found.unsettled, found.dead_ends), (0, 200, 0));
}

#[test]
fn every_encoding_is_pooled_over_the_same_puzzles() {
    let inspector = inspector("sat:sum=order|binary|pb");
    let mut reports = ["TO + GO = OUT", "I + BB = ILL", "AB + C = DE"]
        .map(|text| inspect(&inspector, &puzzle(text)));
    reports[1].profiles[1] = Err("too large".into());
    reports.iter_mut().for_each(|report| report.profiles[2] = Err("too large".into()));

    let pooled = Pooled::new(&reports);
    let [Some(order), Some(binary), None] = &pooled.profiles[..] else { panic!() };
    assert_eq!((pooled.left_out, order.puzzles, binary.puzzles), (1, 2, 2));

    let clauses = |at: usize| reports[at].profiles[0].as_ref().unwrap().size().clauses;
    assert_eq!((order.size().clauses, order.strengths[0].samples), (clauses(0) + clauses(2), 400));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_truth_is_that_of_the_brute_force(case in random::linear()) {
        let puzzle = case.puzzle();
        let model = Model::new(&puzzle).unwrap();
        let solutions = case.brute_force().unwrap();

        let mut inspector = Inspector::new(vec![Encoding::default()]);
        inspector.letters = vec![0, 2];
        inspector.samples = 3;
        inspector.sample_timeout = Duration::MAX;
        let profile = inspect(&inspector, &puzzle).profiles.remove(0).unwrap();
        for found in &profile.strengths {
            prop_assert!(found.refuted <= found.dead_ends && found.removed <= found.impossible);
        }

        // The empty assignment is known without looking at the samples.
        let found = profile.strengths[0];
        prop_assert!(found.samples == 3 || solutions.is_empty());
        prop_assert_eq!(found.dead_ends, if solutions.is_empty() { found.samples } else { 0 });

        let is_plain = model.is_distinct() && model.unknowns.iter().all(|it| it.domain.len() > 1);
        if is_plain {
            let impossible = |(at, name)| {
                let used = solutions.iter().map(|digits| digits[at]).unique().count();
                (model.domain(puzzle.letter(name).unwrap()).len() - used) as u64
            };
            let each: u64 = puzzle.names().iter().copied().enumerate().map(impossible).sum();
            prop_assert_eq!(found.impossible, each * found.samples);
        }
    }
}
