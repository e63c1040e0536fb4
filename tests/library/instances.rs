//! Benchmark families against their definitions, and what their puzzles carry.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use alphametic::compare::{Entrant, Experiment, Record, RunStatus, Summary};
use alphametic::instances::{Family, Instances, Setting, Shape, Sweep, Values};
use alphametic::render::generated::{InstanceFormat, instance_json};
use alphametic::{Budget, Puzzle, Rules, Status};
use itertools::Itertools;
use num_bigint::BigUint;

use crate::{puzzle, solutions, strategy};

fn setting(family: Family, base: u32, width: usize, multiplier: usize) -> Setting {
    let mut setting = Setting::new(family, Shape { base, addends: 2, width });
    setting.multiplier = multiplier;
    setting
}

fn draw(setting: Setting, count: usize) -> Vec<Puzzle> {
    Instances::of(setting, 1, Budget::default()).unwrap().take(count).try_collect().unwrap()
}

/// Each word's cells as the text and the rules show them: a digit, or `None` for a blank. With
/// `digits` for the letters and wildcards, there are no blanks.
fn cells(puzzle: &Puzzle, digits: &BTreeMap<String, u8>) -> Vec<Vec<Option<u8>>> {
    let mut wildcards = (1..).map(|number| format!("?{number}"));
    let mut cell = |symbol: char| {
        let name = if symbol == '?' { wildcards.next().unwrap() } else { symbol.to_string() };
        let given = puzzle.rules().assign.iter().find(|given| given.name.to_string() == name);
        let numeral = symbol.to_digit(10).map(|digit| digit as u8);
        numeral.or(given.map(|given| given.digit.0)).or(digits.get(&name).copied())
    };

    let words = puzzle.text().split([' ', '+', '*', '=', ';']).filter(|word| !word.is_empty());
    words.map(|word| word.chars().map(&mut cell).collect()).collect()
}

/// The words' values under the planted digits. None starts with zero.
fn planted_values(puzzle: &Puzzle) -> Vec<BigUint> {
    let value = |word: Vec<Option<u8>>| {
        let digits = word.into_iter().map(Option::unwrap).collect_vec();
        assert_ne!(digits[0], 0, "{puzzle}");
        BigUint::from_radix_be(&digits, puzzle.rules().base).unwrap()
    };
    cells(puzzle, &puzzle.origin().unwrap().planted).into_iter().map(value).collect()
}

#[test]
fn lists_and_ranges_include_both_ends() {
    let read = |text: &str| text.parse::<Values>().map(|values| values.as_slice().to_vec()).ok();

    assert_eq!(read("12, 8,12"), Some(vec![12, 8]));
    for range in ["8-10", "8..10", "8..=10", "8,9-10:1"] {
        assert_eq!(read(range), Some(vec![8, 9, 10]), "{range}");
    }
    assert_eq!(read("2,8-17:4"), Some(vec![2, 8, 12, 16]));
    for bad in ["", "8,", "-8", "8-", "9-8", "8-9:0", "8:16", "8...9", "1.5", "1-4000000000"] {
        assert_eq!(read(bad), None, "{bad}");
    }
}

#[test]
fn a_sweep_has_every_combination_and_widths_that_follow_the_base() {
    let mut sweep = Sweep::new(Family::Planted);
    sweep.base = "8,12".parse().ok();
    sweep.addends = "2-3".parse().ok();

    let sizes = |it: &Setting| (it.shape.base, it.shape.addends, it.shape.width);
    let found = sweep.settings().unwrap().iter().map(sizes).collect_vec();
    assert_eq!(found, [(8, 2, 6), (8, 3, 6), (12, 2, 12), (12, 3, 12)]);
}

#[test]
fn planted_sums_add_up_and_near_misses_claim_nothing() {
    for family in [Family::Planted, Family::Unique, Family::Noip] {
        for puzzle in draw(setting(family, 8, 8, 0), 5) {
            let [a, b, sum] = &planted_values(&puzzle)[..] else { panic!("{puzzle}") };
            assert_eq!(a + b, *sum, "{puzzle}");
        }
    }
    assert!(draw(setting(Family::NearMiss, 8, 8, 0), 1)[0].origin().unwrap().planted.is_empty());
}

#[test]
fn a_product_is_two_factors_of_the_widths_asked_for_in_distinct_letters() {
    for (base, width, multiplier) in [(2, 1, 1), (10, 4, 3), (16, 1, 5), (64, 40, 30)] {
        for puzzle in draw(setting(Family::Product, base, width, multiplier), 20) {
            let [a, b, product] = &planted_values(&puzzle)[..] else { panic!("{puzzle}") };
            assert_eq!(a * b, *product, "{puzzle}");
            assert_eq!([a, b].map(|it| it.to_radix_be(base).len()), [width, multiplier]);

            assert!(puzzle.origin().unwrap().planted.values().all_unique());
            assert_eq!(*puzzle.rules(), Rules::in_base(base));
            let labelled = InstanceFormat::Labelled.line(&puzzle);
            assert_eq!(labelled.parse::<Puzzle>().unwrap(), puzzle);
        }
    }
}

#[test]
fn a_skeleton_is_a_long_multiplication_with_its_share_of_digits_shown() {
    for (base, width, multiplier, shown) in
        [(2, 3, 3, 0), (10, 5, 4, 30), (10, 2, 2, 100), (64, 50, 14, 20), (16, 29, 29, 50)]
    {
        let mut setting = setting(Family::Skeleton, base, width, multiplier);
        setting.shown = shown;

        for puzzle in draw(setting, 5) {
            let values = planted_values(&puzzle);
            let digits = values[1].to_radix_le(base).into_iter().map(BigUint::from);
            let rows = digits.map(|digit| [values[0].clone(), digit.clone(), &values[0] * digit]);
            assert_eq!(&values[0] * &values[1], values[2]);
            assert_eq!(rows.flatten().collect_vec(), values[3..]);

            let words = cells(&puzzle, &BTreeMap::new());
            let page =
                words[..2].iter().chain(words[2..].iter().step_by(3)).flatten().collect_vec();
            let visible = page.iter().filter(|cell| cell.is_some()).count();
            assert_eq!([words[0].len(), words[1].len()], [width, multiplier]);
            assert!((100 * visible).abs_diff(shown * page.len()) <= 50, "{puzzle}");

            let read: Puzzle = instance_json(&puzzle).parse().unwrap();
            assert_eq!((&read, read.origin()), (&puzzle, puzzle.origin()));
        }
    }
}

#[test]
fn a_skeletons_solutions_are_the_multiplications_that_fit_its_page() {
    let dfs = strategy("dfs");
    for (base, width, multiplier) in [(10u32, 1, 1), (10, 1, 2), (4, 3, 2), (12, 2, 2)] {
        for puzzle in draw(setting(Family::Skeleton, base, width, multiplier), 6) {
            let words = cells(&puzzle, &BTreeMap::new());
            let spell = |number: u32| BigUint::from(number).to_radix_be(base);
            let fits = |number: u32, word: &Vec<Option<u8>>| {
                let digits = spell(number);
                digits.len() == word.len()
                    && digits.iter().zip(word).all(|(&d, cell)| cell.is_none_or(|it| it == d))
            };
            let factors = |at: usize| {
                (1..base.pow(words[at].len() as u32))
                    .filter(|&it| fits(it, &words[at]))
                    .collect_vec()
            };
            let fits_page = |&(a, b): &(u32, u32)| {
                let mut rows = spell(b).into_iter().rev().zip(words.iter().skip(5).step_by(3));
                fits(a * b, &words[2])
                    && rows.all(|(digit, row)| digit > 0 && fits(a * u32::from(digit), row))
            };
            let wanted = factors(0).into_iter().cartesian_product(factors(1)).filter(fits_page);

            let factors_of = |digits: Vec<u8>| {
                let names = puzzle.names().iter().map(ToString::to_string);
                let words = cells(&puzzle, &names.zip(digits).collect());
                let value = |at: usize| {
                    words[at].iter().fold(0, |sum, cell| sum * base + u32::from(cell.unwrap()))
                };
                (value(0), value(1))
            };
            let found = solutions(&puzzle, dfs.engine()).unwrap().into_iter().map(factors_of);
            assert_eq!(found.sorted().collect_vec(), wanted.collect_vec(), "{puzzle}");
        }
    }
}

#[test]
fn a_base_among_the_knobs_is_no_rule_and_is_never_contradicted() {
    let line = r#"{"puzzle":"A + A = B","rules":{"base":16},"knobs":{"base":16,"width":1}}"#;
    let knobs = |puzzle: Puzzle| puzzle.origin().unwrap().knobs.keys().join(" ");
    assert_eq!(knobs(puzzle(line)), "base width");
    assert_eq!(knobs(Puzzle::parse(line, &Rules::in_base(12)).unwrap()), "width");

    let without_rules = r#"{"puzzle":"A + A = B","knobs":{"base":16}}"#;
    assert!(without_rules.parse::<Puzzle>().unwrap_err().to_string().contains("--base 16"));
    assert!(Puzzle::parse(without_rules, &Rules::in_base(16)).is_ok());
}

#[test]
fn other_uses_of_the_same_field_names_are_passed_over_unless_they_hide_a_rule() {
    let read = |fields: &str| format!(r#"{{"puzzle":"A + A = B",{fields}}}"#).parse::<Puzzle>();

    assert_eq!(read(r#""family":[1],"knobs":"many","planted":true"#).unwrap().origin(), None);
    for hidden in [r#""knobs":{"leading_zero":1}"#, r#""planted":{"base":16}"#] {
        assert!(read(hidden).unwrap_err().to_string().contains("may be a rule"), "{hidden}");
    }
}

#[test]
fn no_solution_disagrees_with_a_planted_one_only_if_that_holds() {
    let dfs = strategy("dfs");
    let denied = |planted: &str| {
        let puzzles = [puzzle(&format!(r#"{{"puzzle":"A + A = B","planted":{planted}}}"#))];
        let experiment =
            Experiment::new(vec![Entrant { label: dfs.label(), engine: dfs.engine() }]);
        let keep = |_: &Record, _| ControlFlow::Continue(());

        let mut runs = experiment.run(&puzzles, &[], Budget::default(), keep).unwrap();
        assert!(Summary::new(&runs).disagreements.is_empty());
        runs[0].status = RunStatus::Verdict(Status::None);
        Summary::new(&runs).disagreements.into_iter().collect::<BTreeSet<_>>()
    };

    let line = "A + A = B: dfs says none, but the planted solution passes the checker";
    assert_eq!(denied(r#"{"A":1,"B":2}"#), BTreeSet::from([line.to_owned()]));
    for wrong in [r#"{"A":1,"B":3}"#, r#"{"A":1}"#, r#"{"A":100,"B":200}"#] {
        assert!(denied(wrong).is_empty(), "{wrong}");
    }
}
