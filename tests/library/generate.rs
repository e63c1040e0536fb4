//! The generator against trying every combination, and the benchmark families.

use std::ops::ControlFlow;

use alphametic::generate::{Generator, WordList};
use alphametic::instances::{Family, Instances, Shape};
use alphametic::{Budget, DigitUse, End, LeadingZero, Rules, Solver, Status};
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
