//! Text that may mean two puzzles is refused whole, and the spelling that the error names works.

use std::io::Read;

use alphametic::document::{Document, Entry};
use alphametic::{Puzzle, Rules};

use crate::documents::read;

const NEXT: &str = "I + BB = ILL";

/// The block gives one error that mentions `cause`, and does no harm to the puzzles around it.
#[track_caller]
fn refused(block: &str, cause: &str) {
    let entries = read(format!("{NEXT}\n\n{block}\n\n{NEXT}\n"));
    let [before, error, after] = &entries[..] else { panic!("{block}\n{entries:#?}") };

    assert!(error.starts_with("error") && error.contains(cause), "{block}\n{error}");
    assert_eq!([before, after], [NEXT, NEXT], "{block}");
    assert!(block.parse::<Puzzle>().is_err(), "{block}");
}

/// A file and the library both understand `text` so, and that reads back as itself.
#[track_caller]
fn means(text: &str, understood: &str) {
    assert_eq!(read(text), [understood], "{text}");
    for text in [text, understood] {
        assert_eq!(text.parse::<Puzzle>().unwrap().text(), understood);
    }
}

#[test]
fn a_list_marker_never_eats_an_operand() {
    means("P.QR + S.T = U.VW", "P.QR + S.T = U.VW");
    means("P.Q * R = ST", "P.Q * R = ST");
    means("(P.QR) + ST = UVW", "(P.QR) + ST = UVW");
    for pointed in ["P.QR + ST = UVW", "A.CINQ * SIX = TRENTE", "AB.C = DE", "1.000 + AB = CDEF"] {
        refused(pointed, "a space after a list marker");
    }
    refused("TO + GO = OUT!; T < G", "may end a sentence");
    refused("p.QR + ST = UVW", "a space after a list marker");
    refused("3.QR + ST = UVW", "a space after a list marker");
    refused("(P)(Q + R) = ST", "times as `*`");
    refused("(2) (Q + R) = ST", "times as `*`");
    refused("(P)QR + S = TU", "times as `*`");
    for division in ["84:GO + A = T", "84: GO = T", "top: go = t"] {
        refused(division, "division with `/`");
    }

    means("(P) x Q + R = ST", "(P) * Q + R = ST");
    for marker in ["7. ", "7)", "(7) ", "b) ", "B. ", "7: ", "（７）", "7、", "б) "] {
        means(&format!("{marker}{NEXT}"), NEXT);
    }
}

#[test]
fn an_x_inside_a_word_is_no_letter_where_it_may_be_times() {
    for text in [
        "PQRSx9 + A = SRQP",
        "pqrsx9=srqp",
        "PQXR = STU",
        "GOxGO + A = EGO",
        "PQX7 + R = STU",
        "ДАхДА + Я = ЕДА",
        "数学ー学 = 好",
    ] {
        refused(text, "a letter or a sign");
    }
    for text in ["six + six = taxi", "TAXI + X = CABS", "4X1 + 2X = 4Y3", "Ax + B = Cx"] {
        means(text, text);
    }
}

#[test]
fn a_last_question_mark_is_a_digit_only_where_it_must_be() {
    for text in [
        "BASE + BALL = GAMES?",
        "BASE + BALL = GAMES??",
        "SIX + SIX = TEN?",
        "PQ * 4 = QP？",
        "BASE + BALL = ?",
        " BASE\n+BALL\n-----\nGAMES?",
    ] {
        refused(text, "question mark");
    }
    for text in [
        "AB + CD = EF?",
        "TO + GO = U?",
        "S?X + SIX = TEN?",
        "SIX + SIX = (TEN?)",
        "A + B = ?",
        "TO + GO = O??",
    ] {
        means(text, text);
    }
    means(" SIX\n+SIX\n----\nTEN?", "SIX + SIX = (TEN?)");
}

#[test]
fn a_remark_or_a_label_is_no_operand() {
    for remark in ["// SPORT", "% sport", "-- sport", "- sport", "– Sport", "/ easy", "(easy)"] {
        refused(&format!("BASE + BALL = GAMES {remark}"), "remark");
    }
    for text in [
        "base + ball = games - tricky",
        "Send + More = Money - Dudeney",
        "to + go = out - easy",
        "SEND + MORE = MONEY — DUDENEY",
        "COUNT - COIN = SNUB - DUDENEY",
    ] {
        refused(text, "remark");
    }
    for text in [
        "EASY - TO + GO = OUT",
        "1 - I + BB = ILL",
        "10 - AS + A = MOM",
        "1 - TEN + TEN + FORTY = SIXTY",
        "2 - AB * C = DE",
    ] {
        refused(text, "label");
    }
    for label in ["3 -", "Q3 –", "Sport -"] {
        refused(&format!("{label} BASE + BALL = GAMES"), "label");
    }

    for text in [
        "A + B = CDE // F",
        "A = BCDE % FGH",
        "A + B = (CDEF // GHI)",
        "TO + GO = OUT - IT",
        "100 - AB + C = DE",
        "1 - AB / CD = E / F",
        "9 - AB / C = D",
        "100 - SEND + MORE = A",
        "1 - AB + CD = EF",
        "1000 - AB + C = DEF",
        "A - BC + D = EFG",
        "ABC + ABC = DEF - ABC",
        "TO + GO = (OUT - EASY)",
    ] {
        means(text, text);
    }
}

#[test]
fn a_hash_for_a_missing_digit_is_no_comment() {
    for text in [
        " 123\n #4#\n+ 45\n----\n 9?9",
        " #45\n 123\n+ 45\n----\n 9?9",
        "123\n#4\n+45\n---\n9?9",
        "  ab\n  #b\n+ cd\n----\n efg",
        "  AB\n+ CD\n+ ##\n----\n EFG",
        "  AB\n+ C#D\n----\n EFG",
        "  1 # 3\n+ 4 5 A\n-------\n  B C D",
        "AB + CD = E#F",
        "ab + cd = e#f",
        "A# + CD = EFG",
        "AB + #D = EFG",
        "AB + # = EFG",
        "AB + CD = EF#",
    ] {
        refused(text, "`?`");
    }
    assert!(r#"words = ["TO","GO"], result = "O#T""#.parse::<Puzzle>().is_err());

    for text in [
        "TO + GO = OUT #1",
        "TO + GO = OUT #",
        "TO + GO = OUT#easy",
        "TO + GO = OUT# EASY",
        "#TO + TO = FOR\nTO + GO = OUT",
        "TO + # first\nGO = OUT",
        "#1\n TO\n+GO\n---\nOUT",
        "# 1\n TO # first\n#carry\n# SO\n#+SO\n+GO\n---\nOUT\n#2",
    ] {
        means(text, "TO + GO = OUT");
    }
}

#[test]
fn a_remark_under_a_whole_equation_does_not_continue_it() {
    for remark in ["- dudeney", "— DUDENEY", "* HARD", "• HARD", "/ HARD", "-A + B"] {
        refused(&format!("TO + GO = OUT\n{remark}"), "remark");
    }
    means("TO + GO = OUT -\nIT", "TO + GO = OUT - IT");
    means("OUT + A\n- GO\n= TO", "OUT + A - GO = TO");
}

#[test]
fn a_label_that_names_a_base_sets_it() {
    for text in [
        "In base 12: AB + BA = CC",
        "Duodecimal: AB + BA = CC",
        r#"{"puzzle":"Base 12: AB + BA = CC"}"#,
        r#"{"puzzle":"Base 12: AB + BA = CC\n&& A > B","digit_use":"any"}"#,
        "id,puzzle\n1,Base 12: AB + BA = CC",
        r#"Base 12: words = ["AB","BA"], result = "CC""#,
    ] {
        assert_eq!(text.parse::<Puzzle>().unwrap().rules().base, 12, "{text}");
    }
    assert!(r#"{"puzzle":"Base 12: A + B = C","base":10}"#.parse::<Puzzle>().is_err());
}

#[test]
fn a_title_that_names_a_base_admits_no_other() {
    let accepted = |text: &str, base| -> Vec<bool> {
        let rules = Rules::in_base(base);
        let accepts = |entry| match entry {
            Entry::Puzzle(source) => {
                Some(source.parse(source.saved_rules().unwrap_or(&rules)).is_ok())
            }
            _ => None,
        };
        Document::complete(text.as_bytes()).filter_map(accepts).collect()
    };

    for (text, puzzles) in [
        ("Base 8:\nTO + GO = OUT\nA + B = C\nA + A = B\n\nHard\n1. A + B = CD", 4),
        ("Sums in base eight\n TO\n+GO\n---\nOUT", 1),
        (" TO\n+GO\n---\nOUT\n(base 8)", 1),
        ("TO + GO = OUT\n\n(Base-8)", 1),
        ("Base 8:\n T#\n+GO\n---\nOUT\n\nTO + GO = OUT", 1),
        ("Octal\n{\"puzzle\":\"TO + GO = OUT\"}", 1),
    ] {
        assert_eq!(accepted(text, 10), vec![false; puzzles], "{text}");
        assert_eq!(accepted(text, 8), vec![true; puzzles], "{text}");
    }

    let sections = "A + B = C\nBase 8:\nA + B = C\nBase 9: A + B = C\nBase 10:\nA + B = C";
    assert_eq!(accepted(sections, 10), [true, false, true, true]);
}

#[test]
fn letters_that_look_alike_are_refused() {
    refused("BASE + B\u{410}LL = GAMES", "U+0410");
    refused("base + b\u{391}ll = games", "U+0391");
    refused("КОШКА + КOШКА = СОБАКА", "U+004F");
    refused("口3 * 口 = 1口5", "blank");
    refused("ＯＵＴーＧＯ＋Ａ＝ＴＯ", "sign");

    for text in [
        "КОШКА + КОШКА = СОБАКА",
        "ΕΝΑ + ΕΝΑ = ΔΥΟ",
        "カタ + 力 = 入口",
        "T丅 + 丅T = 上下上",
        "π * R ^ 2 = AREA",
    ] {
        means(text, text);
    }
}

#[test]
fn working_on_one_line_is_no_chain_of_equal_sides() {
    for text in
        ["PQ * RS = TUV + WP = QRST", "PQRS / TU = VW - QTP = RUS", "PQRS / TU = VW; - QTP = RUS"]
    {
        refused(text, "working");
    }
    for text in ["(PQ * RS) = TUV + WP = QRST", "A * B = C + D = EF", "AB / C = D; E - F = G"] {
        means(text, text);
    }
}

#[test]
fn equations_are_not_run_together() {
    refused("P + Q = R   R + S = T", "second equation");
    refused("T O   G O = O U T", "unevenly");

    for arguments in [["P + Q = R", "R + S = T"], ["P + Q = R", " -S + P = T"], ["P + Q = R", "8"]]
    {
        assert!(Document::arguments(&arguments).is_err(), "{arguments:?}");
    }
    for (arguments, text) in [(["P+Q=R;", "R>S"], "P+Q=R; R>S"), (["P+Q=R", "+S"], "P+Q=R +S")] {
        let entry = Document::arguments(&arguments).unwrap().next();
        assert!(matches!(entry, Some(Entry::Puzzle(source)) if source.text() == text));
    }
    for spoken in ["TO plus GO equals OUT", "TO and GO OUT", "TO X GO OUT"] {
        assert!(spoken.parse::<Puzzle>().unwrap_err().to_string().contains("write the signs"));
    }
}

#[test]
fn a_puzzle_over_several_lines_is_read_whole_or_not_at_all() {
    for text in [
        "SO + SO +\nTOO = LONG",
        "SO + SO\n+ TOO = LONG",
        "SO + SO + TOO\n= LONG",
        "SO + SO + TOO =\nLONG",
    ] {
        means(text, "SO + SO + TOO = LONG");
    }
    means("LONG = SO + SO\n + TOO", "LONG = SO + SO + TOO");
    for text in ["P + Q = R &&\nP > Q", "P + Q = R\n&& P > Q", "P + Q = R\n; P > Q"] {
        means(text, "P + Q = R; P > Q");
    }

    refused("P + Q = R;\nP > Q", "`&&`");
    refused("P + Q = R,\nP - Q = S,\nP > 3", "`&&`");
    refused("P + Q =\nR + S = T", "one puzzle");
    refused("SO + SO +\n\nTOO = LONG", "blank line");
    assert_eq!(read(format!("{NEXT},\n{NEXT},\n\n1. {NEXT};\n2. {NEXT}.")), [NEXT; 4]);
}

#[test]
fn layouts_that_are_not_read_are_refused_whole() {
    for (block, cause) in [
        (" TUVW\n-PQ\n----\n  RSW\n -RSP\n ----\n    Q", "long division"),
        ("P + Q = R\n+   *   -\nS + T = U\n+   +   +\nV + W = P", "grids"),
        ("TUV : RS = PQ\nWP\n--\n QV", "one puzzle"),
        (" TO    SO\n+GO   +SO\n---   ---\nOUT   TOO", "side by side"),
        (" PQR\nx ST\n----\n UVW\n+PQS\n----\nTUVW", "partial product"),
        ("  PQR\nx S0T\n-----\n  UVW\n\nPQS\n-----\nTUVWP", "blank line"),
        (" TO\n+GO\n---\nOUT\n SO\n+SO\n---\nTOO", "blank line"),
        (" PQ\nX3\n---\nRST", "letter or times"),
        ("  P Q\nX R S\n-----\nT U V", "letter or times"),
    ] {
        refused(block, cause);
    }
}

#[test]
fn the_sign_of_a_layout_is_read_wherever_it_stands() {
    for layout in [
        " PQ\nX 3\n---\nRST",
        " PQ\n x3\n---\nRST",
        "PQ\nx\n3\n=\nRST",
        " PQ\n  3\n--- x\nRST",
        " PQ\n *3\n---\nRST",
    ] {
        means(layout, "PQ * 3 = RST");
    }
    means("OUT\n GO\n___ -\n TO", "OUT - GO = TO");
}

#[test]
fn a_first_row_is_a_title_only_if_that_is_certain() {
    means(" Six\n six\n+ten\n----\nmany", "Six + Six + ten = many");
    means("2.  TO\n  + GO\n  ----\n   OUT", "TO + GO = OUT");
    for title in ["2.", "Easy", "Puzzle 2", "SUMS:"] {
        let entries = read(format!("{title}\n  TO\n+ GO\n----\n OUT"));
        assert_eq!(entries, [&format!("skip {title}"), "TO + GO = OUT"]);
    }
    for doubtful in ["Q7", "  Q7", "  1", "SUM", "  So", "SO FAR", " 1 1", "SO (carry)"] {
        refused(&format!("{doubtful}\n  TO\n+ GO\n----\n OUT"), "`#`");
    }
}

#[test]
fn a_row_that_cannot_be_read_spoils_its_layout() {
    let entries = read(b"\xC9T\xC9\n TO\n+GO\n---\nOUT\n\nI + BB = ILL");
    assert!(matches!(&entries[..], [error, next] if error.contains("UTF-8") && next == NEXT));

    let entries = read(format!("{}+GO\n---\nOUT\n\n{NEXT}", " TO\n".repeat(300_000)));
    assert!(matches!(&entries[..], [error, next] if error.contains("limit") && next == NEXT));
}

#[test]
fn a_complete_input_is_read_alike_however_it_arrives() {
    let grid = b"P + Q = R\n".chain(&b"+   +   +\nS + T = U\n"[..]);
    assert!(matches!(Document::complete(grid).collect::<Vec<_>>()[..], [Entry::Fault(_)]));
}

#[test]
fn the_end_of_a_buffer_is_no_pause_of_the_writer() {
    /// Gives at most the rest of a block at a time.
    struct Pipe<'a>(std::slice::Chunks<'a, u8>, &'a [u8]);

    impl Read for Pipe<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            if self.1.is_empty() {
                self.1 = self.0.next().unwrap_or_default();
            }
            self.1.read(buffer)
        }
    }

    // With an odd length, the ends of blocks fall on every byte of the puzzle.
    let puzzle = "AB + C = DE\n&& C < 5\n";
    let text = puzzle.repeat(8192);
    for block in [4096, 8192, 65536] {
        let entries = Document::new(Pipe(text.as_bytes().chunks(block), &[]));
        assert_eq!(entries.count(), text.len() / puzzle.len());
    }
}

#[test]
fn a_whole_line_is_given_out_without_asking_for_more() {
    struct Silence;

    impl Read for Silence {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            panic!("this read would wait")
        }
    }

    for text in [
        "I + BB = ILL\n",
        "1. I + BB = ILL\n\n",
        "id,puzzle\n1,I + BB = ILL\n",
        "{\"puzzle\":\"I + BB = ILL\"}\n",
    ] {
        let entry = Document::new(text.as_bytes().chain(Silence)).next();
        let Some(Entry::Puzzle(source)) = entry else { panic!("{text}") };
        assert_eq!(source.parse(&Rules::default()).unwrap().text(), NEXT);
    }
}
