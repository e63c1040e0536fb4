//! Exported models, as read by a plain evaluator and by the real solvers.

use std::collections::BTreeSet;

use alphametic::export::{Flat, Format, Formulation};
use alphametic::{Budget, End, Error, Goal, Solver};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

use crate::agreement::agrees;
use crate::oracle::{Case, random};
use crate::{puzzle, seeded, strategy};

fn exported(text: &str, format: Format, formulation: Formulation) -> alphametic::Result<String> {
    let mut out = Vec::new();
    format.write(&Flat::of(&puzzle(text), formulation)?, &mut out)?;
    Ok(String::from_utf8(out).unwrap())
}

fn numbers(list: &Value) -> Vec<i64> {
    list.as_array().unwrap().iter().map(|number| number.as_i64().unwrap()).collect()
}

/// Whether a constraint of a JSON model holds, or `None` if it needs more than `values`.
fn holds(fact: &Value, values: &[i64]) -> Option<bool> {
    let value = |at: i64| values.get(at as usize).copied();
    if fact["kind"] != "linear" {
        let operands = numbers(&fact["operands"]);
        let [a, b] = [value(operands[0])?, value(operands[1])?];
        let result = if fact["kind"] == "product" { a * b } else { a.min(b) };
        return Some(value(fact["result"].as_i64()?)? == result);
    }

    let terms = fact["terms"].as_array()?.iter().map(numbers);
    let total: i64 = terms.map(|term| Some(term[0] * value(term[1])?)).sum::<Option<_>>()?;
    let sign = ["<", "=", ">"][((total + fact["constant"].as_i64()?).signum() + 1) as usize];
    Some(match fact["relation"].as_str()? {
        "!=" => sign != "=",
        relation => relation.contains(sign),
    })
}

/// Lists the solutions of a JSON model as `docs/solvers.md` defines them, unless `steps` run out.
fn extend(model: &Value, values: &mut Vec<i64>, steps: &mut u32) -> Option<Vec<Vec<u8>>> {
    *steps = steps.checked_sub(1)?;
    let letters = model["letters"].as_u64()? as usize;
    if model["constraints"].as_array()?.iter().any(|fact| holds(fact, values) == Some(false)) {
        return Some(Vec::new());
    }

    let sharing = &model["sharing"];
    if values.len() == letters {
        let taken = numbers(&sharing["variables"]).iter().map(|&at| values[at as usize]).counts();
        let allowed = sharing["least"].as_u64()? as usize..=sharing["most"].as_u64()? as usize;
        let is_fair = |digit: &i64| allowed.contains(taken.get(digit).unwrap_or(&0));
        if !numbers(&sharing["digits"]).iter().all(is_fair) {
            return Some(Vec::new());
        }
    }

    let Some(next) = model["variables"].get(values.len()) else {
        return Some(vec![values[..letters].iter().map(|&digit| digit as u8).collect()]);
    };
    let digits = next.get("digits").map(numbers);
    let mut found = Vec::new();
    for value in next["low"].as_i64()?..=next["high"].as_i64()? {
        if digits.as_ref().is_none_or(|digits| digits.contains(&value)) {
            values.push(value);
            found.extend(extend(model, values, steps)?);
            values.pop();
        }
    }
    Some(found)
}

fn json_agrees(case: &Case, formulation: Formulation) -> Result<(), TestCaseError> {
    let mut text = Vec::new();
    let flat = Flat::of(&case.puzzle(), formulation);
    prop_assume!(flat.and_then(|flat| Format::Json.write(&flat, &mut text)).is_ok());

    let listed = extend(&serde_json::from_slice(&text).unwrap(), &mut Vec::new(), &mut 5_000);
    let (Some(listed), Ok(expected)) = (listed, case.brute_force()) else {
        return Err(TestCaseError::reject("too big"));
    };
    prop_assert_eq!(listed.len(), expected.len());
    prop_assert_eq!(listed.into_iter().collect::<BTreeSet<_>>(), expected);
    Ok(())
}

fn any_case() -> impl Strategy<Value = Case> {
    prop_oneof![random::linear(), random::expression()]
}

/// A refusal or a slow search says nothing about the export.
fn solver_agrees(case: &Case, spec: &str, model: &str) -> Result<(), TestCaseError> {
    let root = env!("CARGO_MANIFEST_DIR");
    let strategy = strategy(&format!("{},model={model}", spec.replace("ROOT", root)));
    let budget = Budget::default().within(std::time::Duration::from_secs(2));
    let counter = Solver::new(strategy.engine()).goal(Goal::Count).limit(60).budget(budget);

    match counter.solve(&case.puzzle()) {
        Ok(outcome) => prop_assume!(outcome.end == End::Exhausted),
        Err(error) => {
            prop_assert!(matches!(error, Error::Limit(_) | Error::Invalid(_)), "{error}");
            prop_assume!(false);
        }
    }
    agrees(case, &[strategy], usize::MAX)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_json_model_has_the_puzzles_solutions(
        case in any_case(),
        formulation in select(vec![Formulation::Columns, Formulation::Weights]),
    ) {
        json_agrees(&case, formulation)?;
    }

    #[test]
    #[ignore = "needs z3, cvc5, clasp and minizinc"]
    fn real_solvers_agree_with_the_brute_force(
        case in any_case(),
        spec in select(vec!["smt:solver=z3", "smt:solver=cvc5", "pb:solver=clasp", "cp:solver=gecode"]),
        model in select(vec!["columns", "weights"]),
    ) {
        solver_agrees(&case, spec, model)?;
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    #[ignore = "needs the packages in benches/requirements.txt"]
    fn the_example_programs_agree_with_the_brute_force(
        case in any_case(),
        name in select(vec!["cpsat", "partial_sums"]),
    ) {
        solver_agrees(&case, &format!("program:command='ROOT/benches/{name}.py'"), "columns")?;
    }
}

#[test]
#[ignore = "needs clasp and minizinc"]
fn the_solvers_own_quirks_change_no_verdict() {
    let count =
        |text, spec| Solver::new(strategy(spec).engine()).goal(Goal::Count).solve(&puzzle(text));

    assert_eq!(count("A + A = 1", "pb").unwrap().found, 0u8.into());
    assert!(matches!(count("A + A = B", "cp:args=--soln-sep x"), Err(Error::Solver(_))));
    assert!(matches!(count("A * 2000000000 > B * 2000000000 + 7", "cp"), Err(Error::Limit(_))));
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    let long = "ABABABABABABABABABABAB + C = ABABABABABABABABABABAD";
    let wide = "AAAAAAAAAAAAAAAAAAAAAA + BBBBBBBBBBBBBBBBBBBBBB = CCCCCCCCCCCCCCCCCCCCCC";
    for format in [Format::Opb, Format::MiniZinc, Format::Json] {
        let refusal = exported(wide, format, Formulation::Weights).unwrap_err().to_string();
        assert!(refusal.contains("would overflow"), "{refusal}");
        assert!(exported(wide, format, Formulation::Columns).is_ok());
        assert!(exported(long, format, Formulation::Weights).is_ok());
    }
    assert!(exported(wide, Format::SmtLib, Formulation::Weights).is_ok());

    let product = exported("A * B = C", Format::Opb, Formulation::Columns);
    assert!(product.unwrap_err().to_string().contains("multiplies"));
}

#[test]
fn letters_that_are_no_identifiers_stay_in_comments() {
    for (format, comment) in [(Format::Opb, '*'), (Format::SmtLib, ';'), (Format::MiniZinc, '%')] {
        let text = exported("Ж + Ж = 猫", format, Formulation::Columns).unwrap();
        let mut code = text.lines().map(|line| line.split(comment).next().unwrap());
        assert!(text.contains('猫') && code.all(str::is_ascii), "{text}");
    }
}

#[test]
fn a_strategy_keeps_quoted_text_and_its_name() {
    let named = strategy(r#"smt:solver="/a,b/z3",args='-T:5 "x|y"',name=Z3"#);
    let spec = r#"smt:solver="/a,b/z3",model=columns,args="-T:5 ""x|y""""#;
    assert_eq!((named.label(), named.engine().spec()), ("Z3".into(), spec.into()));
    assert_eq!(strategy(spec).engine().spec(), spec);

    assert!(alphametic::Strategy::expand("sat:sum=*,name=all").is_err());
}
