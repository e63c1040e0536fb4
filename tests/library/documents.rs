//! Puzzles as people paste and save them.

use alphametic::document::{Document, Entry};
use alphametic::{Error, Puzzle, Rules};

/// Each entry: a puzzle as it was understood, `skip TEXT`, or `error MESSAGE`.
pub fn read(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let entry = |entry| match entry {
        Entry::Puzzle(source) => source
            .parse(source.saved_rules().unwrap_or(&Rules::default()))
            .map(|puzzle| puzzle.to_string()),
        Entry::Skipped { text, .. } => Ok(format!("skip {text}")),
        Entry::Fault(error) => Err(error),
    };
    Document::new(bytes.as_ref())
        .map(entry)
        .map(|entry| entry.unwrap_or_else(|error| format!("error {error}")))
        .collect()
}

const ONE: &str = "BASE + BALL = GAMES";
const TWO: &str = "TO + GO = OUT";

#[test]
fn typography_is_read_as_plain_notation() {
    for (typed, understood) in [
        ("BASE+ball==Games", "BASE + BAll = GAmES"),
        ("ＢＡＳＥ＋ＢＡＬＬ＝ＧＡＭＥＳ", ONE),
        ("“BASE” +\u{A0}“BALL” = “GAMES”.", ONE),
        ("'BASE + BALL = GAMES'", ONE),
        ("B A S E + B A L L = G A M E S", ONE),
        ("BASE BALL GAMES", ONE),
        ("BA\u{200B}SE + BALL = GAMES\u{FEFF}", ONE),
        ("words = [\"BASE\", \"BALL\"], result = \"GAMES\"", ONE),
        ("Input: words = ['BASE','BALL'], result = 'GAMES'", ONE),
        ("GAMES — BALL = BASE", "GAMES - BALL = BASE"),
        ("AB x C = D·E ÷ F", "AB * C = D * E / F"),
        ("A X B = CD", "A * B = CD"),
        ("X x X = AX", "X * X = AX"),
        ("(A + B) x (C - D) = E", "(A + B) * (C - D) = E"),
        ("T A X I + S I X = C A B S", "TAXI + SIX = CABS"),
        ("S I X x T W O = T W E L V E", "SIX * TWO = TWELVE"),
        ("A² + B¹⁰ ≤ Cⁿ⁺¹ ≠ D ** 2", "A ^ 2 + B ^ 10 <= C ^ (n + 1) != D ^ 2"),
        ("E\u{301}TE\u{301} + été = MER", "ÉTÉ + ÉTÉ = MER"),
        ("ΟΔΟΣ + οδος = ßẞ", "ΟΔΟΣ + ΟΔΟΣ = ßß"),
        ("‘100’ - A = BC && A > 1;", "'100' - A = BC; A > 1"),
    ] {
        assert_eq!(
            typed.parse::<Puzzle>().map(|puzzle| puzzle.to_string()).map_err(|e| e.to_string()),
            Ok(understood.into()),
            "{typed}"
        );
    }
}

#[test]
fn lists_tables_and_records_give_their_puzzles() {
    for text in [
        "BASE + BALL = GAMES\r\nTO + GO = OUT\r\n",
        "BASE + BALL = GAMES\rTO + GO = OUT",
        "\u{FEFF}# easy\n\n  BASE + BALL = GAMES  # old\n// more\n\tTO + GO = OUT\t\n\u{1A}",
        "1. BASE + BALL = GAMES\n(2) TO + GO = OUT\n",
        "a) BASE + BALL = GAMES\n• TO + GO = OUT\n",
        "puzzle\n\"BASE + BALL = GAMES\",,\n,,\n\"TO + GO = OUT\",,\n",
        "sep=;\nid;Puzzle;note\n1;BASE + BALL = GAMES;x\n2;\"TO + GO = OUT\";#2\n",
        "{\"words\": [\"BASE\", \"BALL\"], \"result\": \"GAMES\"}\n{\"puzzle\": \"TO + GO = OUT\", \"count\": 1}\n",
        "[\"BASE\",\"BALL\"]\n\"GAMES\"\nwords =\n[\"TO\",\"GO\"]\nresult =\n\"OUT\"\n",
        " BASE\n+BALL\n-----\nGAMES\n\n TO\n GO +\n═══\nOUT\n",
        " BASE\n+BALL\n_____\nGAMES\n\n TO\n+GO\n===\nOUT\n",
        "B A S E\n+ B A L L\n- - - - -\nG A M E S\n\nTO +\nGO\n= OUT\n",
    ] {
        assert_eq!(read(text), [ONE, TWO], "{text:?}");
    }
}

#[test]
fn utf16_is_read_with_a_byte_order_mark() {
    let units = || "\u{FEFF}BASE + BALL = GAMES\r\n".encode_utf16();
    assert_eq!(read(units().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), [ONE]);
    assert_eq!(read(units().flat_map(u16::to_be_bytes).collect::<Vec<_>>()), [ONE]);
    assert!(
        read(units().skip(1).flat_map(u16::to_le_bytes).collect::<Vec<_>>())[0]
            .contains("encoding")
    );
    let entries = read(b"\xC9T\xC9 + A = MER\nTO + GO = OUT\n");
    assert!(entries[0].contains("line 1 is not UTF-8") && entries[1] == TWO);
}

#[test]
fn layouts_with_several_steps_become_systems() {
    assert_eq!(
        read("  ABC\nx  DE\n-----\n  FEC\n DEC\n-----\n HGBC\n"),
        ["ABC * DE = HGBC; ABC * E = FEC; ABC * D = DEC"]
    );
    assert_eq!(read("  AB\n- CD\n----\n  EF\n+ GH\n----\n PPP\n"), ["AB - CD = EF; EF + GH = PPP"]);
}

#[test]
fn titles_are_named_and_doubtful_lines_are_errors() {
    assert_eq!(
        read("Sums to solve\n=====\nWeek 3 - easy\nPuzzle 1: TO + GO = OUT"),
        ["skip Sums to solve", "skip Week 3 - easy", "skip Puzzle 1", TWO]
    );
    assert_eq!(read("Easy\n TO\n+GO\n---\nOUT\n"), ["skip Easy", TWO]);
    for doubtful in [
        "BASE + BALL GAMES",
        "BASE BALL GAMES",
        "GAMES - BALL",
        "- BASE + BALL = GAMES",
        "BASE\n+ BALL\nGAMES",
        "A\nB\n- C\n---\nD",
        "C I N Q X S I X = T R E N T E",
        "[\"BASE\",\"BALL\"]",
        "{\"puzzle\": ",
        "AB: C = D",
    ] {
        let entries = read(format!("{doubtful}\n\nTO + GO = OUT"));
        assert!(
            entries.len() == 2 && entries[0].starts_with("error") && entries[1] == TWO,
            "{doubtful}: {entries:?}"
        );
    }
}

#[test]
fn errors_point_into_the_document() {
    for (text, line, column, expected) in [
        ("\n12. ÉTÉ × + = MER", 2, 11, "a word"),
        ("A + B", 1, 6, "`=`"),
        ("(A + B = C", 1, 8, "`)`"),
        ("A + B = C @", 1, 11, "`@`"),
        ("A + B = \u{1B}[2J", 1, 9, "U+001B"),
    ] {
        let Some(Entry::Puzzle(source)) = Document::new(text.as_bytes()).next() else {
            panic!("{text}")
        };
        let Err(Error::Syntax(error)) = source.parse(&Rules::default()) else { panic!("{text}") };
        assert!(
            (error.line, error.column) == (line, column) && error.message.contains(expected),
            "{text}: {error}"
        );
    }
    let error = Puzzle::parse("  AB\n+ C7\n----\n DEF", &Rules::in_base(5)).unwrap_err();
    assert_eq!(error.to_string(), "line 2, column 4: 7 is not a digit in base 5");
}
