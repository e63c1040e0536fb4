//! Roots of no fixed degree and reciprocals are refused, and whole exponents are not.

use alphametic::{Error, Model, Puzzle, Rules};

use crate::{puzzle, solutions, strategy};

fn refusal(text: &str) -> String {
    match Model::new(&puzzle(text)) {
        Err(Error::Invalid(message)) => message,
        other => panic!("{text}: {other:?}"),
    }
}

#[test]
fn a_root_is_refused_with_the_spelling_that_works() {
    for (text, spelling) in [
        ("AB = CD ^ (E/3)", "CD ^ E = AB ^ 3"),
        ("A ^ (B/C) = D", "A ^ B = D ^ C; C != 0"),
        ("A + B ^ (C/2) < D", "A ^ B = C ^ 2"),
        ("A ^ (1/2) ^ B = C", "A ^ B = C ^ 2"),
        ("A ^ (BCDEFGHIJ / 7) = 1", "A ^ BCDEFGHIJ = 1 ^ 7"),
    ] {
        assert!(refusal(text).contains(&format!("`{spelling}`")), "{}", refusal(text));
    }

    // 523814769 is the square of 22887.
    let found = solutions(&puzzle("WONDERFUL = OODDF ^ 2"), strategy("dfs").engine()).unwrap();
    assert!(found.contains(&vec![5, 2, 3, 8, 1, 4, 7, 6, 9]));
}

#[test]
fn an_exponent_that_is_never_positive_is_refused() {
    for exponent in ["-1", "-B", "(1 - BC)", "-(B * C)", "(7 // 2 - 5)", "(-4 / 2)"] {
        assert!(refusal(&format!("A ^ {exponent} * D = E")).contains("1 / A ^ B"), "{exponent}");
    }
}

#[test]
fn an_exponent_that_is_sure_to_be_whole_is_answered() {
    let all = |text: &str| solutions(&puzzle(text), strategy("dfs").engine()).unwrap();
    for (exponent, same) in [
        ("(4/2)", "2"),
        ("(1/2 + 3/2)", "2"),
        ("--2", "2"),
        ("(2 * B / 2)", "B"),
        ("(B * (B + 1) / 2)", "(B * (B + 1) // 2)"),
        ("(B - 1)", "B / A"),
    ] {
        let found = all(&format!("A ^ {exponent} = CD"));
        assert!(!found.is_empty() && found == all(&format!("A ^ {same} = CD")), "{exponent}");
    }

    let even = Rules { digits: Some("0,2,4,6,8".parse().unwrap()), ..Rules::default() };
    assert!(Model::new(&Puzzle::parse("A ^ (B/2) = C", &even).unwrap()).is_ok());
}
