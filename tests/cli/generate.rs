//! `generate`, as a teacher uses it.

use itertools::Itertools;

use crate::Shell;

const WORDS: &str = "one two ten net tone note neon noon onset stone tenor store otter rotten";

fn printed(words: &str, options: &str) -> String {
    let ran = Shell::new().run(&format!("echo {words} | alphametic generate --words - {options}"));
    assert!(ran.code <= 1, "{options}: {}", ran.err);
    ran.out
}

#[test]
fn capitals_leave_the_puzzle_as_it_is() {
    for (words, options, expected) in [
        ("send More money", "", "SEND + MORE = MONEY"),
        ("send More money", "--keep-case", "send + More = money"),
        ("send more", "--result money --assign m=1", "SEND + MORE = MONEY"),
        ("send more moneS", "--case-sensitive", "send + more = moneS"),
        ("ßend more money", "", "ßEND + MORE = MONEY"),
        ("ıend more monei", "", "ıend + more = monei"),
        ("μend more money", "", "μend + more = money"),
        ("send more", "--pattern 'money - _ = send; odd(e)'", "MONEY - MORE = SEND; odd(E)"),
    ] {
        assert_eq!(printed(words, options).trim_end(), expected);
    }
}

#[test]
fn a_name_goes_unless_it_is_also_a_word() {
    assert_eq!(printed("send More money", "--no-capitalised"), "");
    let kept = printed("send More more money", "--no-capitalised --keep-case");
    assert_eq!(kept, "send + more = money\n");
}

#[test]
fn a_difficulty_keeps_just_the_puzzles_of_that_grade() {
    let all = printed(WORDS, "--format csv");
    let rows = all.lines().skip(1).map(|row| row.split(',').collect_vec()).collect_vec();
    assert!(rows.iter().any(|row| !row[2].is_empty()));

    for (option, grades) in [("1-2", &["1", "2"][..]), ("3", &["3"]), ("4-5", &["4", "5"])] {
        let expected = rows.iter().filter(|row| grades.contains(&row[2])).map(|row| row[0]);
        let expected = expected.sorted().collect_vec();
        for amount in ["", "--sample 1000"] {
            let found = printed(WORDS, &format!("--difficulty {option} {amount}"));
            assert_eq!(found.lines().sorted().collect_vec(), expected);
        }
    }
}

#[test]
fn a_sample_has_as_many_of_each_grade() {
    let sample = printed(WORDS, "--addends 2-3 --difficulty 2-4 --sample 6 --format csv");
    let grades = sample.lines().skip(1).map(|row| row.split(',').nth(2).unwrap()).sorted().join("");
    assert_eq!(grades, "223344");
}

#[test]
fn a_letter_that_a_pattern_gives_must_be_in_the_puzzle() {
    let found = printed("send more news rest", "--pattern '_ + _ = MONEY; D = 5'");
    assert!(!found.contains("NEWS + REST"), "{found}");
    assert_eq!(printed("send more", "--pattern '_ + _ = MONEY; D = 7'").lines().count(), 1);

    let sheet = Shell::new().run("alphametic worksheet 'NEWS + REST = MONEY; D = 5'").out;
    assert!(sheet.split("<section").nth(1).unwrap().contains(">D<"), "{sheet}");
}

#[test]
fn a_sample_depends_on_its_seed_alone() {
    let sample = |options| printed(WORDS, &format!("--addends 2-3 --sample 5 {options}"));
    assert_eq!(sample("--seed 1").lines().unique().count(), 5);
    assert_eq!(sample("--seed 1 --jobs 1"), sample("--seed 1 --jobs 3"));
    assert_ne!(sample("--seed 1"), sample("--seed 2"));
}

#[test]
fn layouts_read_back_in_every_format() {
    for (words, options) in [
        ("mu nu tau xi x", "--layout multiplication"),
        ("Mu Nu Tau x", "--layout multiplication --keep-case"),
        ("a aa ab b x", "--layout grid --repeat --base 3"),
    ] {
        let base = if options.contains("--base") { "--base 3" } else { "" };
        let count = printed(words, &format!("{options} --format json")).lines().count();
        assert!(count > 1, "{options}");

        let read = |format| {
            let shell = Shell::new();
            shell.write("puzzles", printed(words, &format!("{options} --format {format}")));
            let ran =
                shell.run(&format!("alphametic solve --file - --format json {base} <puzzles"));
            assert_eq!((ran.code, ran.err.as_str()), (0, ""), "{options} {format}");

            let answers = ran.json();
            assert!(answers.len() == count && answers.iter().all(|it| it["status"] == "unique"));
            answers.iter().map(|answer| answer["puzzle"].clone()).collect_vec()
        };
        assert!(["text", "json", "csv"].map(read).iter().all_equal());
    }
}

#[test]
fn a_bare_doubly_true_finds_a_puzzle_in_each_language() {
    for language in ["english", "french", "german", "spanish", "italian"] {
        let command = format!("alphametic generate --doubly-true --language {language} --limit 1");
        assert_eq!(Shell::new().run(&command).out.lines().count(), 1, "{language}");
    }
}

#[test]
fn options_that_make_no_sense_are_refused() {
    for (options, message) in [
        ("--pattern 'A + B = C'", "has no `_`"),
        ("--pattern 'S_ND + _ = _'", "whole word"),
        ("--pattern 'ABCDEF + GHIJKL = _'", "12 letters already"),
        ("--pattern '_ + = _'", "in the pattern"),
        ("--pattern '_ + _ = _' --addends 2", "cannot be used with"),
        ("--layout grid --result A", "cannot be used with"),
        ("--layout grid --pattern '_ = _'", "cannot be used with"),
        ("--sample 2 --limit 2", "cannot be used with"),
        ("--language french", "cannot be used with"),
        ("--seed 1", "--sample"),
        ("--difficulty 3-1", "from 1 to 5"),
        ("--difficulty 6", "from 1 to 5"),
    ] {
        let command = format!("echo a b | alphametic generate --words - {options}");
        Shell::new().run(&command).fails(2, message);
    }
}
