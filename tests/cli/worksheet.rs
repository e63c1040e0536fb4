//! `worksheet`. Solutions are the published ones; no test relies on a grade or a step's wording.

use itertools::Itertools;

use crate::{Ran, Shell};

const PRIMES: &str = "  ***\nx  **\n-----\n ****\n****\n-----\n*****\n";

fn run(puzzles: &str, options: &str) -> Ran {
    let shell = Shell::new();
    shell.write("p.txt", puzzles);
    shell.run(&format!("alphametic worksheet --file p.txt {options}"))
}

#[track_caller]
fn page(puzzles: &str, options: &str) -> String {
    let ran = run(puzzles, options);
    assert_eq!(ran.code, 0, "{}", ran.err);
    ran.out
}

/// What stands between each `start` and the next `end`.
fn between<'a>(html: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    html.split(start).skip(1).map(|rest| rest.split_once(end).unwrap().0).collect()
}

fn section<'a>(html: &'a str, id: &str) -> &'a str {
    between(html, &format!("<section id=\"{id}\">"), "</section>")[0]
}

/// The text of each row of each figure that has any.
fn rows(html: &str) -> Vec<String> {
    let text = |row: &str| row.split('<').map(|part| part.split_once('>').unwrap().1).join("");
    let rows = between(html, "<div class=\"row\"", "</div>").into_iter().map(text);
    rows.filter(|row| !row.is_empty()).collect()
}

fn hints(html: &str) -> Vec<&str> {
    between(section(html, "hints"), "<li>", "</li>")
}

#[test]
fn a_sum_is_in_columns_and_capitals_with_its_digits_only_in_the_key() {
    for sum in ["send + more = money", "MONEY = SEND + MORE"] {
        let html = page(sum, "");
        assert_eq!(rows(section(&html, "puzzles")), ["SEND", "+MORE", "MONEY"]);
        assert_eq!(rows(section(&html, "key")), ["S9E5N6D7", "+M1O0R8E5", "M1O0N6E5Y2"]);
    }
}

#[test]
fn a_letter_keeps_its_case_where_a_capital_would_change_the_puzzle() {
    for (sum, options, first) in
        [("ßo + go = ouß", "", "ßO"), ("tT + GT = TUt", "--case-sensitive", "tT")]
    {
        assert_eq!(rows(&page(sum, options))[0], first);
    }
}

#[test]
fn given_digits_are_filled_in() {
    for (hint, options) in [("; D = 5", ""), ("; 5 = D", ""), ("", "--assign d=5")] {
        let html = page(&format!("DONALD + GERALD = ROBERT{hint}"), options);
        assert_eq!(rows(section(&html, "puzzles")), ["D5ONALD5", "+GERALD5", "ROBERT"]);
        assert!(html.contains("<s>5</s>") && !hints(&html)[0].contains("D is"));
    }
}

#[test]
fn a_layout_keeps_its_rows_and_a_hint_names_a_blank_by_its_place() {
    let html = page(PRIMES, "--blank-digits 2,3,5,7");
    let key = rows(section(&html, "key"));
    assert_eq!(key, ["775", "×33", "2325", "2325", "25575"]);
    assert!(html.contains("can only be 2, 3, 5 or 7."));

    let fact = between(hints(&html)[0], "find that box ", ".")[0];
    let (place, row, digit) =
        fact.split(' ').filter_map(|it| it.parse::<usize>().ok()).collect_tuple().unwrap();
    assert_eq!(key[row - 1].trim_start_matches('×')[place - 1..place], digit.to_string());
}

#[test]
fn conditions_keep_their_names_and_repeated_blanks_are_numbered() {
    let html = page("prime(AB); AB <= 13\n\n? * 3 = 12; {1} + A = 9\n", "");
    let shown = rows(section(&html, "puzzles")).into_iter().sorted().collect_vec();
    assert_eq!(shown, ["#1+A=9", "#1×3=12", "AB≤13", "prime(AB)"]);
}

#[test]
fn two_minus_signs_are_not_a_rule() {
    assert_eq!(rows(&page("(--A) = 4", ""))[0], "(−−A)=4");
}

#[test]
fn the_easiest_come_first_and_the_ungraded_last() {
    let puzzles = "A ^ B = CA; A > 5\nCROSS + ROADS = DANGER\nSEND + MORE = MONEY\nTO + GO = OUT\n";
    let html = page(puzzles, "");
    let level = |grade: &str| grade.split(' ').nth(1).unwrap().parse().unwrap_or(u8::MAX);
    let levels = between(&html, "class=\"grade\">", "<").into_iter().map(level).collect_vec();
    assert!(levels.len() == 4 && levels.is_sorted(), "{levels:?}");
}

#[test]
fn hints_are_true_and_differ_even_for_one_puzzle() {
    let html = page(&"SEND + MORE = MONEY\n".repeat(5), "");
    let facts = between(section(&html, "hints"), "find that ", ".");
    assert_eq!(facts.iter().unique().count(), 5);

    let truths = ["S is 9", "E is 5", "N is 6", "D is 7", "R is 8", "Y is 2"];
    assert!(facts.iter().all(|fact| truths.contains(fact)), "{facts:?}");
}

#[test]
fn a_hint_is_never_the_whole_answer() {
    assert!(hints(&page("A + A = 8", ""))[0].contains(" or "));
    assert!(!hints(&page("A + A = 10", "--base 2"))[0].contains("is 1"));
}

#[test]
fn a_rule_is_stated_once_unless_the_puzzles_differ_on_it() {
    let html = page("SEND + MORE = MONEY\nBase 8: TO + GO = OUT\n", "");
    let (top, puzzles) = section(&html, "puzzles").split_once("<article").unwrap();
    assert!(top.contains("different digits") && !puzzles.contains("different digits"));
    assert!(!top.contains("base 8") && puzzles.matches("base 8").count() == 1);
}

#[test]
fn users_text_stays_text_and_the_page_loads_nothing() {
    let html = page("A < B; B < 2", "--title '</title><script>a&b'");
    assert_eq!(html.matches("&lt;/title&gt;&lt;script&gt;a&amp;b").count(), 4);
    assert_eq!(rows(&html)[0], "A&lt;B");
    assert!(["<script", "src=", "href=", "url(", "@import"].iter().all(|it| !html.contains(it)));
}

#[test]
fn every_unfit_puzzle_is_named_and_no_page_is_written() {
    let ran = run("TO + GO = OUT\nTWO + TWO = FOUR\nAB + AB = A\nA + + = B\n", "");
    ran.fails(2, "p.txt:2: `TWO + TWO = FOUR` has more than one solution");
    ran.fails(2, "p.txt:3: `AB + AB = A` has no solution");
    ran.fails(2, "p.txt:4:");
    assert_eq!(ran.out, "");

    run("AB + AB = A", "").fails(1, "no solution");
    run("# nothing\n", "").fails(2, "no puzzle");
}

#[test]
fn a_puzzle_that_runs_out_of_time_is_refused() {
    let ran = run(
        "ABCDEFGH ^ 3 % IJKLMNOP = QRSTUVWX; digitsum(ABCDEFGH ^ 3) = 1",
        "--base 40 --timeout 0.05",
    );
    ran.fails(3, "undecided");
    assert_eq!(ran.out, "");
}

#[test]
fn input_past_a_limit_is_refused() {
    run(&"TO + GO = OUT\n".repeat(201), "").fails(2, "limit of 200 puzzles");
    run(&format!("{} + B = C", "A".repeat(31)), "").fails(2, "p.txt:1: the puzzle is too large");
    run(&format!("{}B = C", "A + ".repeat(2000)), "").fails(2, "limit of 2000 symbols");
    run("TO + GO = OUT", &format!("--title {}", "a".repeat(121))).fails(2, "limit of 120");
}
