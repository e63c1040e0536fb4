//! Each step about a product follows from its premises alone, and its words name them.

use alphametic::explain::{Explanation, Kind, Premise, Step, Subject, explain};
use alphametic::{Budget, DigitUse, LeadingZero, Letter, Puzzle, Rules, Symbol};
use itertools::Itertools;
use proptest::prelude::*;

use crate::{puzzle, seeded, solutions, strategy};

const CLASSICS: [&str; 11] = [
    "ABCD * 4 = DCBA",
    "ABCD * 9 = DCBA",
    "ABCDE * 4 = EDCBA",
    "1ABCDE * 3 = ABCDE1",
    "ABCDEF * 3 = BCDEFA",
    "TWO * TWO = THREE",
    "AB * AB = CAB",
    "ABCDE * A = EEEEEE",
    "PI * R * R = AREA",
    "7 * FRYHAM = 6 * HAMFRY",
    "TO * TO = FOR",
];

const SOLITARY_SEVEN: &str = "
       *7***
    ________
***)********
    ****
    ----
      ***
      ***
      ---
      ****
       ***
      ----
        ****
        ****
        ----";

/// The digits that each letter may have, in rising order.
type Domains = Vec<Vec<i64>>;

/// Signed products of words, whose total is zero or has this sign.
#[derive(Clone)]
struct Claim {
    terms: Vec<(i128, Vec<Vec<Symbol>>)>,
    relation: char,
    last_digits: Option<usize>,
}

/// Reads statements of `+`, `-`, `*`, squares and `X / Y = Z`.
fn claims(puzzle: &Puzzle) -> Vec<Claim> {
    let mut words = puzzle.words().map(<[Symbol]>::to_vec);
    let read = |text: &str| {
        let mut terms = vec![(1, vec![words.next().unwrap()])];
        let mut relation = None;
        for sign in text.chars().filter(|&c| "+-*/^=<>".contains(c)) {
            let word = words.next().unwrap();
            let side = if relation.is_some() { -1 } else { 1 };
            let last = &mut terms.last_mut().unwrap().1;
            match sign {
                '*' => last.push(word),
                '^' => last.push(last[last.len() - 1].clone()),
                '+' => terms.push((side, vec![word])),
                '-' => terms.push((-side, vec![word])),
                '/' => terms.push((-1, vec![word])),
                '=' if text.contains('/') => last.push(word),
                _ => {
                    relation = Some(sign);
                    terms.push((-1, vec![word]));
                }
            }
        }
        Claim { terms, relation: relation.unwrap_or('='), last_digits: None }
    };
    puzzle.text().split(';').map(read).collect()
}

impl Claim {
    fn ending(mut self, digits: usize) -> Claim {
        for word in self.terms.iter_mut().flat_map(|term| &mut term.1) {
            word.drain(..word.len().saturating_sub(digits));
        }
        Claim { last_digits: Some(digits), ..self }
    }

    /// Factors first, since they settle the rest.
    fn letters(&self) -> Vec<usize> {
        let terms = self.terms.iter().sorted_by_key(|term| std::cmp::Reverse(term.1.len()));
        let letter = |symbol: &Symbol| match symbol {
            Symbol::Letter(letter) => Some(letter.index()),
            Symbol::Digit(_) => None,
        };
        terms.flat_map(|term| term.1.iter().flatten()).filter_map(letter).collect()
    }

    /// Exact once each letter has one digit.
    fn may_hold(&self, domains: &Domains, base: i128) -> bool {
        let total = |upper: bool| {
            let term = |(sign, words): &(i128, Vec<Vec<Symbol>>)| {
                let digit = |symbol: &Symbol| match symbol {
                    Symbol::Digit(digit) => digit.value(),
                    Symbol::Letter(it) if upper == (*sign > 0) => {
                        *domains[it.index()].last().unwrap()
                    }
                    Symbol::Letter(it) => domains[it.index()][0],
                };
                let value = |word: &Vec<Symbol>| {
                    word.iter().fold(0, |n, it| n * base + i128::from(digit(it)))
                };
                sign * words.iter().map(value).product::<i128>()
            };
            self.terms.iter().map(term).sum::<i128>()
        };

        let low = total(false);
        let high = total(true);
        match (self.last_digits, self.relation) {
            (Some(digits), _) => high - high.rem_euclid(base.pow(digits as u32)) >= low,
            (_, '<') => low < 0,
            (_, '>') => high > 0,
            _ => low <= 0 && 0 <= high,
        }
    }
}

fn index(subject: &Subject) -> usize {
    let Subject::Letter(letter) = subject else { panic!("products have no carries") };
    letter.index()
}

/// Whether some digits meet the premises of a step, and `denial` too.
fn is_possible(puzzle: &Puzzle, step: &Step, denial: Option<&(Subject, Vec<i64>)>) -> bool {
    let base = puzzle.rules().base;
    let written = claims(puzzle);
    let mut domains = vec![(0..i64::from(base)).collect_vec(); puzzle.names().len()];
    let mut held = Vec::new();
    let mut pairs = Vec::new();
    for premise in &step.premises {
        match premise {
            Premise::Fact(subject, values) => {
                domains[index(subject)].retain(|it| values.contains(it))
            }
            Premise::Leading(letter) => domains[letter.index()].retain(|&it| it != 0),
            Premise::Differ(letters) => {
                let all = letters.iter().cartesian_product(letters);
                pairs.extend(all.filter(|(a, b)| a < b).map(|(a, b)| (a.index(), b.index())));
            }
            Premise::Statement(at) => held.push(written[*at].clone()),
            Premise::LastDigits { statement, digits } => {
                held.push(written[*statement].clone().ending(*digits))
            }
            other => panic!("{other:?} is for sums"),
        }
    }
    if let Some((subject, values)) = denial {
        domains[index(subject)].retain(|it| !values.contains(it));
    }

    let paired = pairs.iter().flat_map(|&(a, b)| [a, b]);
    let order = paired.chain(held.iter().flat_map(Claim::letters)).unique().collect_vec();
    let may_hold = |domains: &Domains| {
        pairs.iter().all(|&(a, b)| domains[a].len() > 1 || domains[a] != domains[b])
            && held.iter().all(|claim| claim.may_hold(domains, base.into()))
    };
    domains.iter().all(|it| !it.is_empty()) && search(&mut domains, &order, &may_hold)
}

fn search(domains: &mut Domains, order: &[usize], may_hold: &dyn Fn(&Domains) -> bool) -> bool {
    let possible = may_hold(domains);
    let Some((&letter, rest)) = order.split_first().filter(|_| possible) else { return possible };

    let all = domains[letter].clone();
    let found = all.iter().any(|&digit| {
        domains[letter] = vec![digit];
        search(domains, rest, may_hold)
    });
    domains[letter] = all;
    found
}

fn assert_premises_are_sound(puzzle: &Puzzle, step: &Step, known: &[&(Subject, Vec<i64>)]) {
    let rules = puzzle.rules();
    let name = |letter: &Letter| puzzle.names()[letter.index()];
    let sentence = |opening| step.text.split(". ").find(|it| it.starts_with(opening));
    let names = |sentence: Option<&str>, letter: &Letter| {
        sentence.is_some_and(|text| match name(letter) {
            name if name.is_wildcard() => {
                text.contains(" the ") && !text.contains(&format!(" {name} "))
            }
            name => text.split([' ', ',', '.']).contains(&name.to_string().as_str()),
        })
    };
    let recalled = sentence("We know that");

    for premise in &step.premises {
        let (is_true, is_said) = match premise {
            Premise::Fact(subject @ Subject::Letter(letter), values) => {
                let hint = format!("{} = {}", name(letter), values[0]);
                let is_hint =
                    values.len() == 1 && puzzle.text().split("; ").contains(&hint.as_str());
                let is_shown = known.contains(&&(*subject, values.clone()));
                (is_hint || is_shown, step.kind == Kind::Solution || names(recalled, letter))
            }
            Premise::Leading(letter) => (
                puzzle.words().any(|word| {
                    word[0] == Symbol::Letter(*letter) && !rules.leading_zero.allows(word.len())
                }),
                names(sentence("A word does not start with 0"), letter),
            ),
            Premise::Differ(letters) => (
                rules.digit_use == DigitUse::Distinct
                    && !letters.iter().any(|it| name(it).is_wildcard()),
                recalled.is_some_and(|it| it.contains(" taken") || it.contains(" differ")),
            ),
            Premise::LastDigits { .. } => (true, step.text.starts_with("Look at the last")),
            _ => (true, step.text.starts_with("Look at")),
        };
        assert!(is_true && is_said, "{puzzle}: {premise:?} in: {}", step.text);
    }
}

/// Checks every step and the verdict, if the puzzle is explained.
fn checked(puzzle: &Puzzle) -> Explanation {
    let explanation = explain(puzzle, Budget::default()).unwrap();
    if explanation.difficulty.is_none() {
        return explanation;
    }

    let all = solutions(puzzle, strategy("dfs").engine()).unwrap();

    // The rules alone forbid a hint.
    if puzzle.text().ends_with(" = 0") && explanation.steps[0].text.ends_with("it starts a word.") {
        assert!(all.is_empty() && explanation.steps.len() == 1, "{puzzle}");
        return explanation;
    }

    let mut in_force: Vec<(usize, &Step)> = Vec::new();
    let mut reached = 0;
    for step in &explanation.steps {
        in_force.retain(|&(depth, _)| depth <= step.depth);
        let known = in_force.iter().flat_map(|it| &it.1.facts).collect_vec();
        assert_premises_are_sound(puzzle, step, &known);
        in_force.push((step.depth + usize::from(step.kind == Kind::Case), step));

        let follows = match step.kind {
            Kind::Case => true,
            Kind::Contradiction => !is_possible(puzzle, step, None),
            _ => step.facts.iter().all(|fact| !is_possible(puzzle, step, Some(fact))),
        };
        assert!(follows, "{puzzle}: {}", step.text);

        if step.kind == Kind::Solution {
            assert!(all.contains(&step.facts.iter().map(|fact| fact.1[0] as u8).collect_vec()));
            reached += 1;
        }
    }
    assert_eq!(reached, all.len().min(2), "{puzzle}");

    let cases = explanation.steps.iter().filter(|step| step.kind == Kind::Case).count();
    let grades = match cases {
        0 => 1..=2,
        1..=4 => 3..=3,
        5..=20 => 4..=4,
        _ => 5..=5,
    };
    assert!(cases <= 150 && grades.contains(&explanation.difficulty.unwrap()), "{puzzle}");
    explanation
}

fn assert_explained(text: &str) -> String {
    let explanation = checked(&puzzle(text));
    assert!(explanation.difficulty.is_some(), "{text}");
    explanation.steps.iter().map(|step| &step.text).join("\n")
}

/// `text` with letters for its digits, or with `blank` for those whose bit of `mask` is set.
fn disguised(text: &str, blank: Option<char>, mask: u64) -> String {
    let mut bits = (0..).map(|at| mask >> (at % 64) & 1 == 1);
    let hide = |c: char| match (c.to_digit(10), blank) {
        (Some(digit), None) => char::from(b'A' + digit as u8),
        (Some(_), Some(blank)) if bits.next().unwrap() => blank,
        _ => c,
    };
    text.chars().map(hide).collect()
}

fn long_multiplication(top: u32, tens: u32, units: u32) -> String {
    let by = 10 * tens + units;
    format!(
        "{top:>7}\n×{by:>6}\n-------\n{:>7}\n{:>6}\n-------\n{:>7}",
        top * units,
        top * tens,
        top * by
    )
}

fn long_division(divisor: u32, tens: u32, units: u32, remainder: u32) -> String {
    let rest = divisor * units + remainder;
    let head = format!("{divisor}){}", divisor * 10 * tens + rest);
    let end = head.len();
    let first = format!("{:>1$}", divisor * tens, end - 1);
    let second = divisor * units;
    format!(
        "{:>end$}\n{head}\n{first}\n{rest:>end$}\n{second:>end$}\n{remainder:>end$}",
        10 * tens + units
    )
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn steps_about_true_products_follow(a in 2..400_u32, b in 2..40_u32, c in 1..30_u32, form in 0..6_usize) {
        let text = [
            format!("{a} * {b} = {}", a * b),
            format!("{} / {b} = {a}", a * b),
            format!("{a} * {b} + {c} = {}", a * b + c),
            format!("{} - {b} * {c} = {a}", a + b * c),
            format!("{b} * {c} = {}; {b} < {}", b * c, b + c),
            format!("{b} * {b} * {c} = {}", b * b * c),
        ];
        checked(&puzzle(&disguised(&text[form], None, 0)));
    }

    #[test]
    fn steps_follow_under_any_rules(
        text in "[A-D][A-D1?]{0,2} (\\* [A-D1-3]{1,2}|\\^ 2) [=<>] [A-D][A-D?]{0,2}[A-D](; A = [0-3])?",
        base in 5..17_u32, zeros: bool, shared: bool,
    ) {
        let mut rules = Rules::in_base(base);
        rules.leading_zero = if zeros { LeadingZero::Always } else { LeadingZero::Single };
        rules.digit_use = if shared { DigitUse::Any } else { DigitUse::Distinct };
        checked(&Puzzle::parse(&text, &rules).unwrap());
    }

    #[test]
    fn steps_about_layouts_follow(
        number in 11..100_u32, tens in 1..10_u32, units in 1..10_u32, remainder in 0..11_u32,
        divides: bool, blanks: bool, mask: u64,
    ) {
        let text = match divides {
            true => long_division(number, tens, units, remainder),
            false => long_multiplication(number, tens, units),
        };
        checked(&puzzle(&disguised(&text, blanks.then_some('*'), mask)));
    }
}

#[test]
fn the_classic_products_need_no_search() {
    for text in CLASSICS {
        assert_explained(text);
    }
}

#[test]
fn sizes_quote_their_numbers() {
    let text = assert_explained("ABCD * 9 = DCBA");
    assert!(text.contains("at least 2000 × 9 = 18000, but DCBA is at most 999"), "{text}");
}

#[test]
fn a_row_that_repeats_the_top_number_means_one() {
    let text = assert_explained("  MU\n× MU\n----\n  NU\n MU\n----\n TAU");
    assert!(text.lines().next().unwrap().contains("multiplied by 1. So M = 1"), "{text}");
}

#[test]
fn blanks_are_named_by_their_place() {
    let seven = assert_explained(SOLITARY_SEVEN);
    assert!(seven.contains("the first digit of the divisor"), "{seven}");

    let skeleton = assert_explained("   **\n×  8*\n-----\n  ***\n  **\n-----\n ****");
    assert!(skeleton.contains("the last digit of the multiplier"), "{skeleton}");
    assert!(assert_explained("?7 * 3 = 1?1; ?4 < 20").contains("the first digit of the number ?7"));
}

#[test]
fn a_statement_that_gives_a_digit_is_a_hint() {
    let mut rules = Rules::default();
    rules.assign.push("O=8".parse().unwrap());
    let assigned = Puzzle::parse("TWO * TWO = THREE", &rules).unwrap();

    let [assigned, stated] = [assigned, puzzle("TWO * TWO = THREE; O = 8")].map(|puzzle| {
        let explanation = explain(&puzzle, Budget::default()).unwrap();
        let hints = explanation.hint(usize::MAX).len();
        let steps = explanation.steps.into_iter().map(|step| (step.facts, step.premises));
        (explanation.difficulty.unwrap(), hints, steps.collect_vec())
    });
    assert_eq!(assigned, stated);
}

#[test]
fn a_hint_never_multiplies_the_answer_out() {
    for (text, answer) in [
        ("AB * AB = CAB", "25 × 25"),
        ("UMP * PG = HYPE", "125 × 54"),
        ("AB * 5 = CDB; A = 7", "70 × 5"),
        ("ABCD * 4 = DCBA; D = 8", "C = 7"),
    ] {
        let explanation = explain(&puzzle(text), Budget::default()).unwrap();
        let shows = |steps: &[Step]| steps.iter().any(|step| step.text.contains(answer));
        assert!(shows(&explanation.steps) && !shows(explanation.hint(usize::MAX)), "{text}");
    }
}

#[test]
fn hints_that_clash_are_the_whole_explanation() {
    for text in ["TO + GO = OUT; U = 1; U = 2", "AB * U = CD; U = 1; U = 2"] {
        let steps = explain(&puzzle(text), Budget::default()).unwrap().steps;
        let texts = steps.iter().map(|step| step.text.as_str()).collect_vec();
        assert_eq!(texts, ["U=1 and U=2 give one letter two digits."]);
    }
}

#[test]
fn a_case_that_divides_by_zero_fails() {
    let explanation = explain(&puzzle("A / A = A"), Budget::default()).unwrap();
    assert!(explanation.steps.iter().any(|step| step.text.contains("divides by 0")));
    assert_eq!(
        (explanation.difficulty, explanation.solution),
        (Some(3), Some(vec![alphametic::Digit(1)]))
    );
}

#[test]
fn a_product_with_too_many_cases_still_gets_its_first_steps() {
    let puzzle = puzzle("CINQ * SIX = TRENTE");
    let explanation = explain(&puzzle, Budget::default()).unwrap();
    let (last, opening) = explanation.steps.split_last().unwrap();
    assert_eq!((last.kind, explanation.difficulty), (Kind::Search, None));

    assert!(!opening.is_empty());
    for step in opening {
        assert!(step.facts.iter().all(|fact| !is_possible(&puzzle, step, Some(fact))), "{step:?}");
    }
}

#[test]
fn other_operations_are_left_to_search() {
    for text in ["AB % C = D", "A ^ B = CD"] {
        assert_eq!(explain(&puzzle(text), Budget::default()).unwrap().difficulty, None);
    }
}
