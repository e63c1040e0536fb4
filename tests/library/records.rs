//! JSON and CSV: no row is lost or invented, and no rule is ignored.

use alphametic::{DigitUse, LeadingZero, Puzzle, Rules};

use crate::documents::read;

const ONE: &str = "BASE + BALL = GAMES";
const TWO: &str = "TO + GO = OUT";

#[track_caller]
fn rules(record: &str) -> Rules {
    record.parse::<Puzzle>().unwrap().rules().clone()
}

#[track_caller]
fn refusal(record: &str) -> String {
    record.parse::<Puzzle>().unwrap_err().to_string()
}

#[test]
fn each_row_of_a_table_is_one_puzzle() {
    for table in [
        format!("id,puzzle\n#1,{ONE}\n# the next, a short one\n#2,{TWO}\n"),
        format!("id,puzzle\n//1,{ONE}\n// the next, a short one\n# 2,{TWO}\n"),
        format!("puzzle,id\n{ONE},1\n//A + B = C,2\n#A + B = C,3\n{TWO},4\n"),
        format!("puzzle,note\n{ONE},\"like\n\nA + B = C\n{{\"\"x\"\"}}\"\n{TWO},\n"),
        format!("id;puzzle\r\n1;{ONE};;\r\n;\r\n2;\" TO\r\n+GO\r\n---\r\nOUT\"\r\n"),
        format!("puzzle\n\"BASE + BALL\n= GAMES\"\n{TWO}\n"),
        format!("{{\n  \"puzzle\": \"{ONE}\",\n  \"see\": [\n    \"A + B = C\"\n  ]\n}}\n{TWO}\n"),
    ] {
        assert_eq!(read(&table), [ONE, TWO], "{table}");
    }
}

#[test]
fn a_damaged_row_is_refused_and_the_next_is_read() {
    for (row, cause) in [
        ("1,PQR + STU = 2,500", "more cells"),
        ("1,\"P + Q = R\nP > Q\"", "several"),
        ("1,\"P + Q = R\n2,\"P > Q\"", "stray quote"),
        ("#1,SEND MORE MONEY", "expected an operator"),
        ("1,", "\"puzzle\""),
        ("{\"puzzle\":\"A = B\",", "whole JSON object"),
    ] {
        let entries = read(format!("id,puzzle\n{row}\n\n2,{TWO}\n"));
        assert!(
            matches!(&entries[..], [error, next] if error.contains(cause) && next == TWO),
            "{entries:?}"
        );
    }
    assert!(refusal("id,puzzle\n1,\"A + B = C\n").contains("never closed"));
}

#[test]
fn a_field_that_names_a_rule_is_applied() {
    let expected = Rules {
        leading_zero: LeadingZero::Always,
        digit_use: DigitUse::Any,
        digits: Some("1-7".parse().unwrap()),
        assign: vec!["T=2".parse().unwrap(), "O=1".parse().unwrap()],
        case_sensitive: true,
        ..Rules::in_base(12)
    };
    for record in [
        format!(
            "Puzzle,Base,Leading zero,digit-use,digits,assign,case_sensitive\n{TWO},12,Always,any,1-7,T=2 O=1,TRUE"
        ),
        format!(
            r#"{{"puzzle":"{TWO}","base":12,"leadingZero":"always","rules":{{"digit_use":"Any","digits":"1-7","assign":["T=2","O=1"],"case_sensitive":true}}}}"#
        ),
        format!("puzzle,rules\n{TWO},\"Count: {expected}\""),
    ] {
        assert_eq!(rules(&record), expected, "{record}");
    }
    assert_eq!(rules(&format!("puzzle,base,radix,case,date\n{TWO},,,7,today")), Rules::default());
}

#[test]
fn rules_that_are_asked_for_override_those_that_were_saved() {
    let record = format!(r#"{{"puzzle":"{TWO}","rules":{{"base":12,"digit_use":"any"}}}}"#);
    let puzzle = Puzzle::parse(&record, &Rules::in_base(8)).unwrap();
    assert_eq!(*puzzle.rules(), Rules { digit_use: DigitUse::Any, ..Rules::in_base(8) });
}

#[test]
fn a_rule_is_never_ignored() {
    for (fields, cause) in [
        (r#""rules":{"bass":12}"#, "`bass`"),
        (r#""rules":{"colour":"red"}"#, "`colour`"),
        (r#""rules":[12]"#, "cannot read `rules`"),
        (r#""rule":{"base":12}"#, "`rule`"),
        (r#""bsae":12"#, "`bsae`"),
        (r#""allowLeadingZeros":true"#, "`allowLeadingZeros`"),
        (r#""allDifferent":false"#, "`allDifferent`"),
        (r#""allow_duplicates":1"#, "`allow_duplicates`"),
        (r#""unique_digits":"no""#, "`unique_digits`"),
        (r#""no_leading_zeros":false"#, "`no_leading_zeros`"),
        (r#""allowed_digits":"1-9""#, "`allowed_digits`"),
        (r#""radix":"hex""#, "`radix`"),
        (r#""given":{"T":2}"#, "`given`"),
        (r#""constraints":["T is even"]"#, "`constraints`"),
        (r#""meta":{"base":12}"#, "`base` in `meta`"),
        (r#""base":"twelve""#, "`base`"),
        (r#""base":12,"rules":{"base":10}"#, "twice"),
        (r#""rules":{"base":null}"#, "`base`"),
        (r#""digits":5"#, "count"),
        (r#""puzzle":"A = B""#, "twice"),
    ] {
        let message = refusal(&format!(r#"{{"puzzle":"{TWO}",{fields}}}"#));
        assert!(message.contains(cause), "{fields}: {message}");
    }
    assert!(refusal(&format!("puzzle,rules\n{TWO},hexadecimal")).contains("cannot read `rules`"));
    assert!(refusal(r#"base = 12, words = ["TO","GO"], result = "OUT""#).contains("options"));
}

#[test]
fn saved_puzzles_read_back_exactly() {
    let rules = serde_json::to_string(&Rules::in_base(30)).unwrap();
    let quoted = rules.replace('"', "\"\"");
    let count = "9".repeat(400);

    for text in
        ["SIX + SIX = TEN?", "PQx9 + T = RS", "TO + GO = OUT // EASY", "T\u{41E} + GO = OUT"]
    {
        for count in [count.clone(), format!("\"{count}\"")] {
            let json = format!(
                r#"{{"puzzle":"{text}","count":{count},"rules":{rules},"stats":{{"nodes":1}}}}"#
            );
            assert_eq!(read(json), [text]);
        }
        let csv = format!("puzzle,status,rules\n{text},solution,\n{text},unique,\"{quoted}\"\n");
        assert_eq!(read(csv), [text]);

        let typed = format!(r#"{{"puzzle":"{text}","rules":{{"base":30}}}}"#);
        assert!(read(typed)[0].starts_with("error"));
    }
    assert_eq!(read("puzzle,status\n'-A + B = C,unique\n"), ["-A + B = C"]);
    assert!(refusal("puzzle,engine\nABCDX4=DCBA,dfs").contains("a letter or a sign"));
}

#[test]
fn a_field_whose_value_is_no_rule_is_passed_over() {
    for fields in [
        r#""distinct_letters":5"#,
        r#""Assignment":"Week 3""#,
        r#""Given name":"Ada""#,
        r#""source":{"base_url":"x"}"#,
        r#""constraints":[],"options":{},"rules":[]"#,
        r#""allDifferent":true,"allow_duplicates":false,"radix":10"#,
        r#""unique":false,"repeat":1,"num_digits":4"#,
        r#""operator":"mixed""#,
    ] {
        assert_eq!(rules(&format!(r#"{{"puzzle":"{TWO}",{fields}}}"#)), Rules::default());
    }
}

#[test]
fn the_operator_of_a_list_of_words_is_applied() {
    let record = |field| format!(r#"{{"words":["AB","C"],"result":"DE",{field}}}"#);

    assert_eq!(read(record(r#""operator":"*""#)), ["AB * C = DE"]);
    assert_eq!(read(record(r#""type":"Subtraction""#)), ["AB - C = DE"]);
    assert!(refusal(&record(r#""op":"xor""#)).contains("operator"));
    assert!(refusal(&record(r#""op":"+","type":"product""#)).contains("operator"));
}

#[test]
fn a_record_of_an_error_needs_its_rules_and_is_still_doubted() {
    assert!(refusal(r#"{"puzzle":"A+B=C9","status":"error","error":"…"}"#).contains("which rules"));
    assert!(refusal("puzzle,status,rules\nA+B=C9,error,").contains("which rules"));

    let saved = serde_json::to_string(&Rules::in_base(12)).unwrap();
    let record = |text| format!(r#"{{"puzzle":"{text}","status":"error","rules":{saved}}}"#);
    assert_eq!(rules(&record(TWO)).base, 12);
    assert!(refusal(&record("ABCDX4=DCBA")).contains("a letter or a sign"));
}
