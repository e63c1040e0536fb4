//! The generator against trying every combination, and the benchmark families.

use std::ops::ControlFlow;

use alphametic::generate::{Generator, Language, Layout, WordList};
use alphametic::instances::{Family, Instances, Shape};
use alphametic::{Budget, DigitUse, End, LeadingZero, Puzzle, Rules, Solver, Status};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;

use crate::oracle::{Case, Expr};
use crate::{seeded, strategy};

fn found(generator: &Generator) -> Vec<String> {
    let mut found = Vec::new();
    let end = generator.run(
        Budget::default(),
        str::to_owned,
        |_| {},
        |text| {
            found.push(text);
            ControlFlow::Continue(())
        },
    );
    assert_eq!(end.unwrap(), End::Exhausted);
    found
}

fn sampled(generator: &Generator, seed: u64) -> Vec<String> {
    let mut found = Vec::new();
    let end = generator.sample(seed, Budget::default(), |text| {
        found.push(text.to_owned());
        ControlFlow::Continue(true)
    });
    assert_eq!(end.unwrap(), End::Exhausted);
    found
}

fn sorted(texts: impl IntoIterator<Item = String>) -> Vec<String> {
    texts.into_iter().sorted().collect()
}

fn is_unique(text: &str, rules: &Rules) -> bool {
    let puzzle = Puzzle::parse(text, rules).unwrap();
    Solver::default().solve(&puzzle).is_ok_and(|outcome| outcome.status() == Status::Unique)
}

/// Every way to fill `blanks` places.
fn tuples<'a>(words: &[&'a str], blanks: usize, repeat: bool) -> Vec<Vec<&'a str>> {
    let all = std::iter::repeat_n(words.iter().copied(), blanks).multi_cartesian_product();
    all.filter(|tuple| repeat || tuple.iter().all_unique()).collect()
}

fn filled(pattern: &str, words: &[&str]) -> String {
    pattern.split('_').interleave(words.iter().copied()).collect()
}

#[test]
fn a_pattern_gives_each_puzzle_once() {
    type IsFirst = fn(&[&str]) -> bool;
    // In the order of the alphabet, so that comparing words compares their places.
    let words = ["A", "AB", "ABC", "B", "BA", "BB", "C", "CA", "CAD", "DB"];
    let patterns: [(&str, IsFirst); 12] = [
        ("_ * _ = _", |w| w[0] <= w[1]),
        ("_ * _ = _ * _", |w| w[0] <= w[1] && w[2] <= w[3] && w[..2] <= w[2..]),
        ("_ - _ = _", |_| true),
        ("_ - _ - _ = DB", |w| w[1] <= w[2]),
        ("_ / _ = _", |_| true),
        ("_ ^ 2 = _ + _", |w| w[1] <= w[2]),
        ("_ // _ = _ % 3", |_| true),
        ("_ + 1 + _ = _; odd(A)", |w| w[0] <= w[1]),
        ("A * B = _; _ < _ < DB", |_| true),
        ("_ + CA + _ = _", |w| w[0] <= w[1] && !w[..2].contains(&w[2]) && w[2] != "CA"),
        ("BC + _ = ABC", |w| w[0] != "ABC"),
        ("BC + CC = _", |_| true),
    ];

    let mut fruitful = std::collections::BTreeSet::new();
    for (leading_zero, repeat) in [(LeadingZero::Single, false), (LeadingZero::Always, true)] {
        let rules = Rules { leading_zero, ..Rules::in_base(4) };
        let list = WordList::read(words.join(" ").as_bytes(), &rules).unwrap();

        for (pattern, is_first) in patterns {
            let is_fixed = |word: &&str| pattern.split([' ', '(', ')']).contains(word);
            let expected = tuples(&words, pattern.matches('_').count(), repeat)
                .into_iter()
                .filter(|tuple| is_first(tuple) && (repeat || !tuple.iter().any(is_fixed)))
                .map(|tuple| filled(pattern, &tuple))
                .filter(|text| is_unique(text, &rules));
            let expected = sorted(expected);
            fruitful.extend(expected.first().map(|_| pattern));

            let mut generator = Generator::new(&list, &rules);
            generator.pattern = Some(pattern);
            generator.repeat = repeat;
            assert_eq!(sorted(found(&generator)), expected, "{pattern}");
            assert_eq!(sorted(sampled(&generator, 1)), expected, "{pattern}");
        }
    }
    assert!(fruitful.len() >= 10, "{fruitful:?}");
}

#[test]
fn a_sum_is_the_same_by_pattern_by_addends_and_by_sample() {
    let rules = Rules::default();
    let words = "one two ten net tone note neon noon onset stone tenor store otter rotten senior";
    let list = WordList::read(words.as_bytes(), &rules).unwrap();
    let mut plain = Generator::new(&list, &rules);
    plain.addends = 3..=3;
    let all = found(&plain);

    let mut generator = Generator::new(&list, &rules);
    generator.pattern = Some("_ + _ + _ = _");
    assert_eq!(found(&generator), all);

    let sample = sampled(&generator, 5);
    assert_eq!(sorted(sample.clone()), sorted(all.clone()));
    assert_ne!(sampled(&generator, 6), sample);
    assert!(sample[..3].iter().map(|text| text.split(' ').next_back()).all_unique());
    generator.jobs = 3;
    assert_eq!(sampled(&generator, 5), sample);

    generator.pattern = Some("one + _ + _ = _");
    let with_one = all.into_iter().filter(|text| text.starts_with("one ")).collect_vec();
    assert!(!with_one.is_empty());
    assert_eq!(found(&generator), with_one);
}

#[test]
fn a_pattern_of_number_names_is_true_of_the_numbers() {
    let rules = Rules::default();
    let list = WordList::numbers(Language::French, 30).unwrap();
    let mut generator = Generator::new(&list, &rules);
    generator.repeat = true;

    for (pattern, expected) in [
        ("_ * _ = TRENTE", "CINQ * SIX = TRENTE"),
        ("ONZE - _ - _ = NEUF", "ONZE - UN - UN = NEUF"),
        ("UN + UN + NEUF = _", "UN + UN + NEUF = ONZE"),
    ] {
        generator.pattern = Some(pattern);
        assert_eq!(found(&generator), [expected]);
    }
}

/// The equations of the layouts that are found, which must be drawn.
fn layouts(words: &[&str], layout: Layout, rules: &Rules) -> Vec<String> {
    let list = WordList::read(words.join(" ").as_bytes(), rules).unwrap();
    let mut generator = Generator::new(&list, rules);
    generator.layout = Some(layout);
    generator.repeat = true;

    let drawings = found(&generator);
    assert!(!drawings.is_empty() && drawings.iter().all(|text| text.contains("---")));
    sorted(drawings.iter().map(|text| Puzzle::parse(text, rules).unwrap().to_string()))
}

#[test]
fn every_long_multiplication_is_found() {
    let rules = Rules::in_base(4);
    let words = ["C", "AB", "BA", "AA", "ABA", "BAC", "ACB"];

    let system = |w: Vec<&str>| {
        let rows = [w[0], &w[1][1..], w[3], w[0], &w[1][..1], w[4]];
        filled("_ * _ = _; _ * _ = _; _ * _ = _", &[&w[..3], &rows].concat())
    };
    let systems = tuples(&words, 5, true).into_iter().filter(|w| w[1].len() == 2).map(system);
    let expected = sorted(systems.filter(|text| is_unique(text, &rules)));

    let found = layouts(&words, Layout::Multiplication, &rules).into_iter();
    assert_eq!(sorted(found.filter(|text| text.matches(';').count() == 2)), expected);
    assert!(!expected.is_empty());
}

#[test]
fn every_grid_is_found_once() {
    let rules = Rules::in_base(3);
    let words = ["A", "AA", "AB", "B", "C"];
    let lines = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8]];

    // Under each way to give A, B and C their digits, four cells decide the rest.
    let mut counts = std::collections::BTreeMap::new();
    for digits in (0..3).permutations(3) {
        let value = |word: &str| word.bytes().fold(0, |n, c| 3 * n + digits[usize::from(c - b'A')]);
        let legal = words.into_iter().filter(|it| it.len() == 1 || digits[0] != 0).collect_vec();
        let sum = |a, b| legal.iter().copied().find(|&it| value(it) == value(a) + value(b));
        let grid = |w: Vec<&'static str>| {
            let [c, f] = [sum(w[0], w[1])?, sum(w[2], w[3])?];
            Some([w[0], w[1], c, w[2], w[3], f, sum(w[0], w[2])?, sum(w[1], w[3])?, sum(c, f)?])
        };
        for grid in tuples(&legal, 4, true).into_iter().filter_map(grid) {
            let letters = grid.concat().bytes().sorted().dedup().collect_vec();
            let solution = letters.iter().map(|c| digits[usize::from(c - b'A')]).collect_vec();
            counts.entry(grid).or_insert_with(Vec::new).push(solution);
        }
    }

    // Of a grid's eight arrangements, only the first in the order of the list is wanted.
    let is_first = |g: &[&str; 9]| {
        let turned = [0, 3, 6, 1, 4, 7, 2, 5, 8].map(|at| g[at]);
        let swapped = |g: [&'_ str; 9]| [1, 0, 2, 4, 3, 5, 7, 6, 8].map(|at| g[at].to_owned());
        let flipped = |g: [String; 9]| [3, 4, 5, 0, 1, 2, 6, 7, 8].map(|at| g[at].clone());
        let forms = [*g, turned].into_iter().flat_map(|g| [g.map(String::from), swapped(g)]);
        forms.flat_map(|g| [g.clone(), flipped(g)]).min() == Some(g.map(String::from))
    };
    let unique = counts.iter().filter(|(grid, ways)| ways.iter().all_equal() && is_first(grid));
    let system = |grid: &[&str; 9]| {
        lines.map(|line| filled("_ + _ = _", &line.map(|at| grid[at]))).join("; ")
    };
    assert_eq!(layouts(&words, Layout::Grid, &rules), sorted(unique.map(|it| system(it.0))));
}

#[test]
fn numbers_are_named_as_in_their_languages() {
    let names = [
        (Language::French, "0 ZERO 17 DIXSEPT 21 VINGTETUN 70 SOIXANTEDIX 71 SOIXANTEETONZE"),
        (Language::French, "77 SOIXANTEDIXSEPT 80 QUATREVINGTS 81 QUATREVINGTUN 100 CENT"),
        (Language::French, "91 QUATREVINGTONZE 200 DEUXCENTS 201 DEUXCENTUN 1100 MILLECENT"),
        (Language::French, "2000 DEUXMILLE 80000 QUATREVINGTMILLE 200000 DEUXCENTMILLE"),
        (Language::German, "1 EINS 12 ZWOELF 16 SECHZEHN 21 EINUNDZWANZIG 30 DREISSIG"),
        (Language::German, "67 SIEBENUNDSECHZIG 101 HUNDERTEINS 1100 TAUSENDEINHUNDERT"),
        (Language::Spanish, "16 DIECISEIS 20 VEINTE 22 VEINTIDOS 31 TREINTAYUNO 100 CIEN"),
        (Language::Spanish, "101 CIENTOUNO 500 QUINIENTOS 21000 VEINTIUNMIL 100000 CIENMIL"),
        (Language::Italian, "17 DICIASSETTE 21 VENTUNO 23 VENTITRE 28 VENTOTTO 101 CENTOUNO"),
        (Language::Italian, "180 CENTOTTANTA 1008 MILLEOTTO 2000 DUEMILA"),
    ];
    for (language, pairs) in names {
        for (value, name) in pairs.split(' ').tuples() {
            assert_eq!(language.name(value.parse().unwrap()).unwrap(), name);
        }
        assert!((0..2500).map(|value| language.name(value).unwrap()).all_unique());
        assert!(WordList::numbers(language, u64::MAX).is_err());
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn pruning_loses_no_puzzle(
        words in prop::collection::vec("[A-E]{1,3}", 3..7),
        base in 2..=5u32,
        leading_zero in select(vec![LeadingZero::Single, LeadingZero::Never, LeadingZero::Always]),
        digit_use in select(vec![DigitUse::Distinct, DigitUse::Distinct, DigitUse::Distinct, DigitUse::Any]),
        [repeat, products, every_digit] in any::<[bool; 3]>(),
    ) {
        let (words, rules) = (words.into_iter().unique().collect_vec(), Rules { leading_zero, digit_use, ..Rules::in_base(base) });
        let mut expected = Vec::new();
        for (result, size) in words.iter().cartesian_product(2..=3) {
            let choices = words.iter().filter(|&word| word != result).combinations_with_replacement(size);
            for left in choices.filter(|left| repeat || left.iter().all_unique()) {
                let left = left.into_iter().cloned().map(Expr::Word).reduce(|a, b| Expr::Binary(a.into(), if products { "*" } else { "+" }, b.into()));
                let case = Case { chains: vec![(left.unwrap(), vec![("=", Expr::Word(result.clone()))])], rules: rules.clone() };
                let only = case.brute_force().ok().unwrap().into_iter().exactly_one().ok();
                expected.extend(only.filter(|digits| !every_digit || digits.iter().unique().count() == base as usize).map(|_| case.text()));
            }
        }
        let list = WordList::read(words.join(" ").as_bytes(), &rules).unwrap();
        let mut generator = Generator::new(&list, &rules);
        (generator.addends, generator.repeat, generator.products, generator.every_digit) = (2..=3, repeat, products, every_digit);
        prop_assert_eq!(found(&generator).into_iter().sorted().collect_vec(), expected.into_iter().sorted().collect_vec());
    }
}

#[test]
fn decimal_candidates_are_judged_as_the_solver_judges_them() {
    let words = "one two ten net tone note neon noon onset stone tenor store otter rotten senior orient tension".split(' ').collect_vec();
    let (rules, classic) = (Rules::default(), strategy("dfs:prune=range"));
    let candidates = words.iter().flat_map(|result| {
        let others = words.iter().filter(move |word| *word != result);
        (2..=3)
            .flat_map(move |size| others.clone().combinations(size))
            .map(move |left| format!("{} = {result}", left.iter().join(" + ")))
    });
    let expected = candidates.filter(|text| {
        Solver::new(classic.engine()).solve(&text.parse().unwrap()).unwrap().status()
            == Status::Unique
    });
    let list = WordList::read(words.join("\n").as_bytes(), &rules).unwrap();
    let mut generator = Generator::new(&list, &rules);
    generator.addends = 2..=3;
    let alone = found(&generator);
    assert!(alone.len() > 50);
    assert_eq!(alone.iter().cloned().sorted().collect_vec(), expected.sorted().collect_vec());
    generator.jobs = 3;
    assert_eq!(found(&generator), alone);
}

#[test]
fn case_duplicates_and_separators_do_not_matter() {
    let rules = Rules::default();
    let list =
        WordList::read("\u{FEFF}\"send\", More;SEND\r\n# money\nmore\tcan't".as_bytes(), &rules)
            .unwrap();
    let mut generator = Generator::new(&list, &rules);
    generator.result = Some("MONEY");
    assert_eq!(found(&generator), ["send + More = MONEY"]);
    assert_eq!(list.skipped(), [(3, "can't".to_owned())]);
}

#[test]
fn doubly_true_puzzles_are_true_of_the_numbers_too() {
    let rules = Rules::default();
    let english = WordList::english_numbers(11).unwrap();
    let mut generator = Generator::new(&english, &rules);
    (generator.addends, generator.repeat) = (5..=5, true);
    assert!(found(&generator).contains(&"ONE + TWO + TWO + THREE + THREE = ELEVEN".to_owned()));
    let french =
        WordList::read_numbers("name,value\nUN,1\n9 NEUF\nDIX = 10\nONZE: 11\n".as_bytes(), &rules)
            .unwrap();
    (generator.words, generator.addends) = (&french, 2..=3);
    assert_eq!(found(&generator), ["UN + UN + NEUF = ONZE"]);
}

#[test]
fn only_the_first_skipped_words_are_kept() {
    let text = format!("cat\n{}", "it's\n".repeat(10_000));
    let list = WordList::read(text.as_bytes(), &Rules::default()).unwrap();

    assert_eq!(list.skipped().iter().map(|entry| entry.0).collect_vec(), [2, 3, 4, 5, 6]);
    assert_eq!(list.skipped_count(), 10_000);
}

#[test]
fn a_further_column_is_no_part_of_a_number_name() {
    let rules = Rules::default();
    for line in ["un,1,fr", "fr;un;1", "un\tfr\t1", "un 1 fr", "un   fr   1", "7,un,1"] {
        let error =
            WordList::read_numbers(format!("neuf 9\n{line}").as_bytes(), &rules).unwrap_err();
        assert!(error.to_string().contains("line 2 has more than a name and a value"), "{line}");
    }

    let text = "name,value,\n\"u n\",1,\n9 - ne-uf\non ze\t11\nmoins un,-1\n";
    let list = WordList::read_numbers(text.as_bytes(), &rules).unwrap();
    let mut generator = Generator::new(&list, &rules);
    generator.addends = 3..=3;
    generator.repeat = true;
    assert_eq!(found(&generator), ["un + un + neuf = onze"]);
    assert_eq!(list.skipped_count(), 2);
}

#[test]
fn instances_in_the_largest_base_read_back() {
    let shape = Shape { base: 64, addends: 2, width: 64 };
    for puzzle in Instances::new(Family::Planted, shape, 1, Budget::default()).unwrap().take(20) {
        let puzzle = puzzle.unwrap();
        assert_eq!(alphametic::Puzzle::parse(puzzle.text(), puzzle.rules()).unwrap(), puzzle);
    }
}

#[test]
fn each_family_is_what_it_says_and_repeats_with_its_seed() {
    let sat = strategy("sat");
    for (family, base, width, wanted) in [
        (Family::Planted, 10, 4, &[Status::Unique, Status::Several][..]),
        (Family::Unique, 10, 6, &[Status::Unique]),
        (Family::NearMiss, 10, 6, &[Status::None]),
        (Family::Noip, 12, 12, &[Status::Unique]),
    ] {
        let draw = |seed| {
            Instances::new(family, Shape { base, addends: 2, width }, seed, Budget::default())
                .unwrap()
                .take(5)
                .map(Result::unwrap)
                .collect_vec()
        };
        assert!(draw(1) == draw(1) && draw(1) != draw(2));
        for puzzle in draw(1) {
            assert!(
                wanted.contains(&Solver::new(sat.engine()).solve(&puzzle).unwrap().status()),
                "{puzzle}"
            );
            assert!(
                family != Family::Noip
                    || (puzzle.names().len() == 12 && puzzle.words().all(|word| word.len() == 12))
            );
        }
    }
}

#[test]
fn words_with_letters_that_look_alike_are_refused_before_any_puzzle() {
    let rules = Rules::default();
    let stray = "M\u{41E}NEY";
    let error = WordList::read(format!("send more {stray}").as_bytes(), &rules).unwrap_err();
    assert!(error.to_string().contains(stray), "{error}");
    assert!(WordList::read_numbers("one 1\ntw\u{43E} 2".as_bytes(), &rules).is_err());
    assert!(WordList::read("кошка собака".as_bytes(), &rules).is_ok());

    let list = WordList::read("SEND MORE".as_bytes(), &rules).unwrap();
    let mut generator = Generator::new(&list, &rules);
    generator.result = Some(stray);
    let end = generator.run(Budget::default(), str::to_owned, |_| {}, |text| panic!("{text}"));
    assert!(end.unwrap_err().to_string().contains("U+041E"));
}
