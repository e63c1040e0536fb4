//! Puzzles as they are printed. Expected answers come from doing the arithmetic that is printed.

use std::collections::BTreeSet;

use alphametic::render::layout;
use alphametic::{Digit, LeadingZero, Puzzle, Rules, Solution, Verdict, verify};
use proptest::prelude::*;

use crate::documents::read;
use crate::{puzzle, seeded, solutions, strategy};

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

/// The right half of the answer for each solution: the layout with its digits.
fn answers(puzzle: &Puzzle) -> BTreeSet<String> {
    let width = layout::alone(puzzle).lines().map(|line| line.chars().count()).max().unwrap();
    let answer = |digits: Vec<u8>| {
        let digits: Vec<_> = digits.into_iter().map(Digit).collect();
        let shown = layout::solved(puzzle, Solution::new(puzzle, &digits).unwrap());
        let rows = shown.lines().take_while(|line| !line.is_empty());
        squeezed(&rows.flat_map(|line| line.chars().skip(width).chain(['\n'])).collect::<String>())
    };
    solutions(puzzle, strategy("dfs").engine()).unwrap().into_iter().map(answer).collect()
}

fn assert_refused_whole(printed: &str) {
    let entries = read(printed);
    assert!(matches!(&entries[..], [only] if only.starts_with("error")), "{printed}\n{entries:?}");
}

fn squeezed(text: &str) -> String {
    text.trim().replace(' ', "")
}

/// A long division as it is taught, with a rule under each product if `ruled`.
fn division(dividend: u32, divisor: u32, ruled: bool) -> String {
    let head = format!("{divisor}){dividend}");
    let start = head.len() - dividend.to_string().len();
    let mut lines = vec![format!("{:>1$}", dividend / divisor, head.len()), head.clone()];

    let mut rest = 0;
    for (digit, end) in dividend.to_string().bytes().zip(start + 1..) {
        rest = rest * 10 + u32::from(digit - b'0');
        if rest >= divisor {
            if lines.len() > 2 {
                lines.push(format!("{rest:>end$}"));
            }
            lines.push(format!("{:>end$}", rest - rest % divisor));
            lines.extend(ruled.then(|| format!("{:>end$}", "--")));
            rest %= divisor;
        }
    }
    lines.push(format!("{rest:>0$}", head.len()));
    lines.join("\n")
}

/// A long multiplication without its rows of zeros.
fn multiplication(multiplicand: u32, multiplier: u32) -> String {
    let mut lines = vec![format!("{multiplicand:>9}"), format!("×{multiplier:>8}"), "-".repeat(9)];
    for (place, digit) in multiplier.to_string().bytes().rev().enumerate() {
        let partial = multiplicand * u32::from(digit - b'0');
        lines.extend((partial > 0).then(|| format!("{partial:>0$}", 9 - place)));
    }
    lines.extend(["-".repeat(9), format!("{:>9}", multiplicand * multiplier)]);
    lines.join("\n")
}

/// `text` with a star for each digit whose bit of `mask` is set.
fn hidden(text: &str, mask: u64) -> String {
    let mut bits = (0..).map(|at| mask >> (at % 64) & 1 == 1);
    let hide = |c: char| if c.is_ascii_digit() && bits.next().unwrap() { '*' } else { c };
    text.chars().map(hide).collect()
}

/// Whether `text` is `skeleton` with digits for its stars.
fn fits(text: &str, skeleton: &str) -> bool {
    let same = |(c, shown): (char, char)| c == shown || (shown == '*' && c.is_ascii_digit());
    text.len() == skeleton.len() && text.chars().zip(skeleton.chars()).all(same)
}

/// The skeleton has just the answers among `workings` that fit it, and so has its saved text.
fn check(skeleton: &str, workings: impl Iterator<Item = String>) {
    let read = puzzle(skeleton);
    let fitting = workings.filter(|text| fits(text, skeleton));
    assert_eq!(answers(&read), fitting.map(|text| squeezed(&text)).collect(), "{skeleton}");
    assert_eq!(puzzle(read.text()), read);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_skeleton_division_has_the_answers_that_print_as_it(
        dividend in 100..1000_u32, divisor in 2..30_u32, ruled: bool, mask: u64,
    ) {
        let divisors = if divisor < 10 { 1..10 } else { 10..100 };
        let pairs = divisors.flat_map(|divisor| (100..1000).map(move |dividend| (dividend, divisor)));
        let workings = pairs.map(|(dividend, divisor)| division(dividend, divisor, ruled));
        check(&hidden(&division(dividend, divisor, ruled), mask), workings);
    }

    #[test]
    fn a_skeleton_multiplication_has_the_answers_that_print_as_it(
        multiplicand in 10..100_u32, digits in (1..10_u32, 0..3_u32, 1..10_u32), mask: u64,
    ) {
        let multiplier = 100 * digits.0 + 10 * digits.1 + digits.2;
        let workings = (10..100).flat_map(|a| (100..1000).map(move |b| multiplication(a, b)));
        check(&hidden(&multiplication(multiplicand, multiplier), mask), workings);
    }
}

#[test]
fn the_solitary_seven_is_shown_in_its_layout() {
    let answers = Vec::from_iter(answers(&puzzle(SOLITARY_SEVEN)));
    assert!(
        matches!(&answers[..], [only] if only.starts_with("97809\n________\n124)12128316\n1116\n"))
    );
}

#[test]
fn blanks_can_be_limited_to_primes() {
    let rules = Rules { blank_digits: Some("2,3,5,7".parse().unwrap()), ..Rules::default() };
    let primes = Puzzle::parse("  ***\nx  **\n-----\n ****\n****\n-----\n*****", &rules).unwrap();
    assert_eq!(Vec::from_iter(answers(&primes)), ["775\nx33\n-----\n2325\n2325\n-----\n25575"]);

    let saved = serde_json::json!({ "puzzle": primes.text(), "rules": rules });
    assert_eq!(puzzle(&saved.to_string()), primes);
    assert_eq!(puzzle(&format!("puzzle,rules\n{primes},\"{rules}\"")), primes);
    assert!(Solution::new(&Puzzle::parse("? + 1 = 5", &rules).unwrap(), &[Digit(4)]).is_err());
}

#[test]
fn each_way_of_printing_stands_for_its_system() {
    let division = "TUV = RS * PQ + W; W < RS; RS * P = WP; TU = WP + Q; RS * Q = QT; QV = QT + W";
    let product = "PQ * RS = TUVW; PQ * S = UVW; PQ * R = WP";
    for (printed, system) in [
        ("    PQ\nRS|TUV\n  -WP\n    QV\n   -QT\n     W", division),
        ("RS ) TUV ( PQ\n     WP\n      QV\n      QT\n       W", division),
        ("       P Q\nR S )T U V\n     W P\n       Q V\n       Q T\n         W", division),
        ("    PQ\n\nRS)TUV\n\n   WP\n\n   --\n\n    QV\n\n    QT\n\n    --\n\n     W", division),
        ("TUV / RS = PQ; - WP = QV; - QT = W", division),
        ("TUV÷RS=PQ-WP=QV-QT=W", division),
        (
            "    PQ\n7) TUV\n   TU\n    0V\n     V\n     0",
            "TUV = 7 * PQ; 7 * P = TU; TU = TU; 7 * Q = V; V = V",
        ),
        ("  PQ\nx RS\n----\n UVW\n+WP0\n----\nTUVW", product),
        ("  PQ\n\nx RS\n\n----\n\n UVW\n\n WP\n\n----\n\nTUVW", product),
        ("PQ x RS = UVW; + WP = TUVW", product),
        ("  PQ\nxR0S\n----\n UVW\nWP00\n----\nTUVW", "PQ * R0S = TUVW; PQ * S = UVW; PQ * R = WP"),
        (" □7\n+ □\n---\n ?□\n- 9\n---\n AB", "?7 + ? = ??; {3..4} - 9 = AB"),
        ("  * *\n+   *\n-----\n  1 1", "?? + ? = 11"),
        ("  1P\n7)7*\n  7\n  -\n   *", "7? = 7 * 1P + {1}; {1} < 7; 7 * 1 = 7; 7 = 7"),
        (" 4P*\n+ 1Q\n----\n R05", "4P? + 1Q = R05"),
        ("  *P\n* Q*\n----\n RST", "?P * Q? = RST"),
        ("six\n*ab\n---\ncdef", "six * ab = cdef"),
        ("SIX + SIX = TEN□", "SIX + SIX = (TEN?)"),
        ("PQRSx9 = SRQP", "PQRS * 9 = SRQP"),
        ("🍎🍌 + ⭐\u{FE0F} = 🍌🍎", "🍎🍌 + ⭐ = 🍌🍎"),
        ("GOT : O = UP", "GOT / O = UP"),
        ("GO / ? = UP, remainder S; U < P", "GO = ? * UP + S; S < {1}; U < P"),
        ("GOT ÷ 7 = UP R 2", "GOT = 7 * UP + 2; 2 < 7"),
        (
            "PQ : R = S\n-    x   +\n T + U = ?\n----------\nVW - P = Q",
            "PQ / R = S; T + U = ?; VW - P = Q; PQ - T = VW; R * U = P; S + {1} = Q",
        ),
    ] {
        assert_eq!(read(printed), [system], "{printed}");
        assert_eq!(puzzle(system).text(), system);
    }
}

#[test]
fn a_layout_that_is_unclear_gives_one_error() {
    for printed in [
        "RS)TUV\n   WP\n    QV\n    QT\n     W",
        "    PQ\nRS)TUV\n   WP\n    QV\n    QT",
        "    PQ\nRS)TUV\n   WP\n   --\n    QV\n\n    QT\n    --\n     W",
        "    PQ\nRS)TUV\n   WP\n    QV\n    QT\n    --\n\n     W",
        "    PQ\nRS)TUV\n   WP\n    QR\n    QT\n     W",
        "    PQ\nRS)TUV\nWP\nQV\nQT\nW",
        "     Q\nRS)TUV\n   WP\n    QV\n    QT\n     W",
        "    PQ\nRS)TUV\n   WP\n    QV\n    QT\n     W\nremainder 3",
        "Easy\n1) OUT\n  - GO\n  ----\n    TO",
        "  AB\n *CD\n +EF\n----\n GHI",
        "EASY : TO + GO = OUT",
        "△□ + △ = ○○",
        "●7 + ● = 2●",
        "TO + GO = OUT🎉🎊",
        "?A + {2} = ??",
        "?A + {0} = B",
    ] {
        assert_refused_whole(printed);
    }
}

#[test]
fn no_half_of_a_layout_is_answered() {
    for printed in [
        "  ABC\nx  DE\n-----\n FGHI\n\n JAB\n-----\nCDEFG",
        "  ABC\nx  DE\n-----\n FGHI\n\n\n+JAB0\n-----\nCDEFG",
        "  ***\nx  **\n-----\n ****\n\n****\n-----\n*****",
        "   ***\nx  ***\n------\n  ****\n\n ****\n****\n------\n******",
        "   ABC x\n   DEF\n------\n  FGHI\n\n  JAB\n CAB\n------\nCDEFGH",
        "  AB\n+ CD\n----\n EFG\n\n- HI\n----\n  JA",
        "    PQ\nRS)TUV\n   WP\n   --\n    QV\n\n\n    QT\n    --\n     W",
        "A + B = C\n+   +   +\nD + E = F\n---------\n\nG + H = I",
        "A + B = C\n+   +   +\n\nD + E = F\n---------\nG + H = I",
        "A + B = C\n+   +   +\nD + E = F\n||  ||  ||\nG + H = I",
    ] {
        assert_refused_whole(printed);
    }

    let spaced = "  PQ\n\nx RS\n\n----\n\n UVW\n\n\n WP\n\n----\n\nTUVW";
    assert_eq!(read(spaced), ["PQ * RS = TUVW; PQ * S = UVW; PQ * R = WP"]);
}

#[test]
fn a_title_does_not_join_or_spoil_layouts() {
    let product = "  AB\nx CD\n----\n EFG";
    for title in ["Easy\n----\n   TO", "Easy\n1) TO"] {
        let entries = read(format!("{product}\n\n{title}\n+  GO\n-----\n  OUT\n\n{product}"));
        let puzzles: Vec<_> = entries.iter().filter(|entry| !entry.contains("Easy")).collect();
        assert_eq!(puzzles, ["AB * CD = EFG", "TO + GO = OUT", "AB * CD = EFG"], "{title}");
    }
}

#[test]
fn crosses_for_missing_digits_are_not_taken_for_one_letter() {
    assert_refused_whole("   x7x\nx   xx\n------\n  xxxx\n  xxx\n------\n xxxxx");
    assert_refused_whole("    X7\nXX)XXX\n   XX\n    XX\n    XX\n     0");
}

#[test]
fn what_stands_beside_a_puzzle_in_a_cell_or_an_array_is_not_misread() {
    assert_refused_whole("| Puzzle |\n|-|\n| A + B = C<br>A > B |");
    assert_refused_whole(r#"["A + B = C", 8]"#);
    assert_eq!(read("| Puzzle |\n|-|\n| TO<br>+ GO<br/>----<br />OUT |"), ["TO + GO = OUT"]);
}

#[test]
fn layouts_under_each_other_stay_apart() {
    let layouts = [
        SOLITARY_SEVEN.trim_start_matches('\n').to_owned(),
        hidden(&division(987, 12, true), u64::MAX),
        division(987, 12, false),
        "TO + GO = OUT".to_owned(),
        hidden(&multiplication(12, 304), u64::MAX),
        "  842\nx  9*\n-----\n 505*\n*5*8\n-----\n***3*".to_owned(),
        "  * *\nx * *\n-----\n* * *".to_owned(),
        hidden(&division(840, 4, true), 5),
    ];
    let alone: Vec<_> = layouts.iter().map(|text| puzzle(text).to_string()).collect();
    assert_eq!(read(layouts.join("\n\n")), alone);
}

#[test]
fn a_zero_without_a_row_is_read_right_or_refused_under_other_rules() {
    let printed = multiplication(12, 304).replacen('0', "Z", 1);
    let never = Rules { leading_zero: LeadingZero::Never, ..Rules::default() };
    assert_eq!(answers(&Puzzle::parse(&printed, &never).unwrap()).len(), 1);

    let digit_symbols = Rules { digit_symbols: true, ..Rules::default() };
    assert!(Puzzle::parse(&printed, &digit_symbols).is_err());
}

#[test]
fn a_blank_that_is_used_again_is_filled_in_and_verified() {
    let twice = puzzle("?? + {1..2} = 2{2}");
    assert_eq!(twice.fill(&[Digit(1), Digit(0)]), "10 + 10 = 20");

    let verdict = |answer| verify(&twice, answer, Default::default()).unwrap();
    assert!(matches!(verdict("10 + 10 = 20"), Verdict::Right));
    assert!(matches!(verdict("11 + 10 = 21"), Verdict::Wrong(_)));
}

#[test]
fn markdown_tables_and_json_arrays_hold_puzzles() {
    for text in [
        "| # | **Puzzle** |\n|--|:--|\n| 1 | `I + BB = ILL` |\n| a\\|b | A \\* B = C |",
        r#"["I + BB = ILL", {"puzzle": "A * B = C"}]"#,
        "[{\"puzzle\": \"I + BB = ILL\"},\n{\"puzzle\": \"A * B = C\"}]",
        "[\n  \"I + BB = ILL\",\n  \"A * B = C\"\n]",
    ] {
        assert_eq!(read(text), ["I + BB = ILL", "A * B = C"], "{text}");
    }
    assert_eq!(puzzle("| Puzzle | Base |\n|-|-|\n| A + B = C | 8 |").rules().base, 8);
}
