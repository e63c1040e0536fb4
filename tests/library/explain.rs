//! Every step of an explanation is true of every solution, and follows from what it says.

mod sum_premises;

use alphametic::explain::{Explanation, Kind, Premise, Step, Subject, explain, grade};
use alphametic::render::explanation::{text, text_within};
use alphametic::{Budget, Letter, Puzzle, Rules, Status, Symbol};
use proptest::prelude::*;

use crate::oracle::random;
use crate::{puzzle, seeded, solutions, strategy};

fn value(puzzle: &Puzzle, digits: &[u8], subject: Subject) -> i64 {
    let digit = |symbol: &Symbol| match *symbol {
        Symbol::Letter(letter) => i64::from(digits[letter.index()]),
        Symbol::Digit(digit) => digit.value(),
    };
    match subject {
        Subject::Letter(letter) => digit(&Symbol::Letter(letter)),
        Subject::Carry(column) => (0..column).fold(0, |carry, place| {
            let [left, right] = puzzle.as_sum().unwrap().map(|words| {
                words.iter().filter_map(|word| word.iter().rev().nth(place)).map(digit).sum::<i64>()
            });
            (carry + left - right) / i64::from(puzzle.rules().base)
        }),
    }
}

/// No solution has all its digits stated, within any one line of cases.
fn assert_keeps_the_secret(puzzle: &Puzzle, hint: &[Step], all: &[Vec<u8>]) {
    let mut in_force: Vec<(usize, &Step)> = Vec::new();
    for step in hint {
        assert_ne!(step.kind, Kind::Solution, "{puzzle}");
        assert!(step.kind != Kind::Contradiction || step.depth > 0, "{puzzle}");

        in_force.retain(|&(depth, _)| depth <= step.depth);
        in_force.push((step.depth + usize::from(step.kind == Kind::Case), step));
        let is_stated = |(at, &digit): (usize, &u8)| {
            let fact = (Subject::Letter(Letter(at as u16)), vec![i64::from(digit)]);
            in_force.iter().any(|(_, step)| step.facts.contains(&fact))
        };
        assert!(!all.iter().any(|digits| digits.iter().enumerate().all(is_stated)), "{puzzle}");
    }
}

fn assert_true(puzzle: &Puzzle, all: Vec<Vec<u8>>) {
    let explanation = explain(puzzle, Budget::default()).unwrap();
    let fits = |step: &Step, digits: &Vec<u8>| {
        step.facts.iter().all(|(subject, values)| values.contains(&value(puzzle, digits, *subject)))
    };
    // The solutions that remain at each depth of cases.
    let (mut remaining, mut reached) = (vec![all.clone()], 0);
    for step in &explanation.steps {
        remaining.truncate(step.depth + 1);
        let here = &remaining[step.depth];
        match step.kind {
            Kind::Case => {
                remaining.push(here.iter().filter(|digits| fits(step, digits)).cloned().collect())
            }
            Kind::Contradiction => assert!(here.is_empty(), "{puzzle}: {}", step.text),
            Kind::Solution => {
                assert!(here.len() == 1 && fits(step, &here[0]), "{puzzle}: {}", step.text);
                reached += 1;
            }
            _ => assert!(here.iter().all(|digits| fits(step, digits)), "{puzzle}: {}", step.text),
        }
    }
    if explanation.steps.last().unwrap().kind != Kind::Search {
        assert_eq!(reached, all.len().min(2), "{puzzle}");
    }
    assert_eq!(explanation.solution.is_some(), !all.is_empty());

    let searched = explanation.steps.last().unwrap().kind == Kind::Search;
    assert_eq!(explanation.difficulty.is_none(), searched);
    assert!(explanation.difficulty.is_none_or(|grade| (1..=5).contains(&grade)));
    assert_keeps_the_secret(puzzle, explanation.hint(usize::MAX), &all);

    let graded = grade(puzzle, Budget::default()).unwrap();
    assert_eq!(graded, (explanation.solution.clone(), explanation.difficulty), "{puzzle}");
    if puzzle.as_sum().is_some() && !searched {
        assert_eq!(explanation.difficulty, documented_grade(&explanation.steps), "{puzzle}");
        sum_premises::assert_each_step_stands_alone(puzzle, &explanation.steps);
    }
}

/// The table in docs/explaining.md.
fn documented_grade(steps: &[Step]) -> Option<u8> {
    let is_column = |premise: &&Premise| matches!(premise, Premise::Column(_));
    let is_plain = steps.iter().all(|step| step.premises.iter().filter(is_column).count() <= 1);
    match steps.iter().filter(|step| step.kind == Kind::Case).count() {
        0 if steps.len() <= 12 && is_plain => Some(1),
        0 => Some(2),
        1..=4 => Some(3),
        5..=20 => Some(4),
        21..=150 => Some(5),
        _ => None,
    }
}

fn explained(text: &str) -> Explanation {
    explain(&puzzle(text), Budget::default()).unwrap()
}

fn words(explanation: &Explanation) -> Vec<&str> {
    explanation.steps.iter().map(|step| step.text.as_str()).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_deduction_holds(case in prop_oneof![4 => random::sum(), 1 => random::linear()]) {
        assert_true(&case.puzzle(), case.brute_force().ok().unwrap().into_iter().collect());
    }
}

#[test]
fn the_classics_are_reasoned_through_without_search() {
    for text in alphametic::compare::CLASSICS {
        let puzzle = puzzle(text);
        assert_true(
            &puzzle,
            solutions(&puzzle, strategy("sat").engine()).unwrap().into_iter().collect(),
        );
        assert!(
            explain(&puzzle, Budget::default())
                .unwrap()
                .steps
                .iter()
                .all(|step| step.kind != Kind::Search),
            "{text}"
        );
    }
}

#[test]
fn sums_of_every_grade_follow_the_table() {
    let sums = [
        "I + BB = ILL",
        "SEND + MORE = MONEY",
        "FORTY + TEN + TEN = SIXTY",
        "BASE + BALL = GAMES",
        "CROSS + ROADS = DANGER",
        "TWO + TWO = FOUR",
        "DONALD + GERALD = ROBERT",
        "SATURN + URANUS = PLANETS",
        "EARTH + AIR + FIRE + WATER = NATURE",
        "THIS + IS + VERY = EASY",
    ];
    let grades = sums.map(|text| {
        let puzzle = puzzle(text);
        let all = solutions(&puzzle, strategy("dfs").engine()).unwrap();
        assert_true(&puzzle, all.into_iter().collect());
        explained(text).difficulty
    });
    assert!((1..=5).all(|grade| grades.contains(&Some(grade))), "{grades:?}");
}

#[test]
fn send_more_money_needs_no_cases() {
    let explanation = explain(&puzzle("SEND + MORE = MONEY"), Budget::default()).unwrap();
    assert!(explanation.steps.len() <= 12 && explanation.steps.iter().all(|step| step.depth == 0));
    assert!(explanation.steps[0].text.contains("M is not 0 (it starts a word)"));
}

#[test]
fn a_statement_that_gives_a_digit_is_a_hint() {
    let rules = Rules { assign: vec!["D=5".parse().unwrap()], ..Rules::default() };
    let assigned = Puzzle::parse("DONALD + GERALD = ROBERT", &rules).unwrap();
    let assigned = explain(&assigned, Budget::default()).unwrap();
    assert!(assigned.steps[0].text.contains("D = 5 (given)"));

    for text in ["DONALD + GERALD = ROBERT; D = 5", "5 = D; DONALD + GERALD = ROBERT"] {
        let stated = explained(text);
        assert_eq!(words(&stated), words(&assigned));
        assert_eq!(stated.hint(99).len(), assigned.hint(99).len());
        assert_eq!(grade(&puzzle(text), Budget::default()).unwrap().1, assigned.difficulty);
    }
    assert_eq!(
        explained("A + A = B; A = 1; A = 2").outcome.status(),
        explained("A + 1 = A").outcome.status()
    );
}

#[test]
fn the_answer_is_announced_if_steps_follow_it() {
    let mut announced = 0;
    for text in alphametic::compare::CLASSICS {
        let explanation = explained(text);
        let steps = &explanation.steps;
        let Some(first) = steps.iter().position(|step| step.kind == Kind::Solution) else {
            continue;
        };
        let is_early = first + 1 < steps.len() && explanation.outcome.status() == Status::Unique;
        assert_eq!(steps[first].text.contains("there is no other"), is_early, "{text}");
        announced += usize::from(is_early);
    }
    assert!(announced > 0);
    assert!(words(&explained("TWO + TWO = FOUR")).concat().contains("looks for another"));
}

#[test]
fn lines_fit_the_width_and_lose_no_word() {
    let puzzle = puzzle("CROSS + ROADS = DANGER");
    let explanation = explain(&puzzle, Budget::default()).unwrap();
    let usual = text(&puzzle, &explanation, None);
    assert!(usual.lines().all(|line| line.chars().count() <= 80));

    for width in [30, 60, 200] {
        let wrapped = text_within(&puzzle, &explanation, None, width);
        assert!(wrapped.lines().all(|line| line.chars().count() <= width), "{wrapped}");
        assert!(wrapped.split_whitespace().eq(usual.split_whitespace()), "{wrapped}");
    }
}

#[test]
fn a_product_is_said_to_be_search() {
    let explanation = explain(&puzzle("CINQ * SIX = TRENTE"), Budget::default()).unwrap();
    assert_eq!(
        (explanation.steps.last().unwrap().kind, explanation.outcome.status()),
        (Kind::Search, Status::Unique)
    );
}

#[test]
fn a_hint_stops_before_only_elimination_is_left() {
    // The ninth step finds Y, the last letter.
    let explanation = explain(&puzzle("SEND + MORE = MONEY"), Budget::default()).unwrap();
    assert_eq!([0, 2, 7, 8, 9, 99].map(|steps| explanation.hint(steps).len()), [0, 2, 7, 8, 8, 8]);
}

#[test]
fn a_hint_holds_back_bounds_that_settle_every_letter() {
    let explanation = explain(&puzzle("A = 1; B = 2"), Budget::default()).unwrap();
    assert_eq!(explanation.steps[0].facts.len(), 2);
    assert!(explanation.hint(9).is_empty());
}
