//! Tests of the library through its public interface.

mod agreement;
mod ambiguity;
mod baseline;
mod boundaries;
mod compare;
mod counters;
mod counting;
mod documents;
mod encoders;
mod explain;
mod explain_products;
mod exponents;
mod functions;
mod fuzz;
mod generate;
mod inspect;
mod instances;
mod lattice;
mod layers;
mod layouts;
mod limits;
mod oracle;
mod outside;
mod plug_in;
mod records;
mod render;
mod solving;
mod turns;
mod values;
mod verify;

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use alphametic::{End, Engine, Goal, Puzzle, Result, Solver, Strategy};
use proptest::test_runner::{Config, RngSeed};

/// A seeded configuration. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override it for a longer hunt.
fn seeded(cases: u32) -> Config {
    let given = |name| std::env::var(name).ok().and_then(|text| text.parse::<u32>().ok());
    Config {
        cases: given("PROPTEST_CASES").unwrap_or(cases),
        rng_seed: RngSeed::Fixed(given("PROPTEST_RNG_SEED").unwrap_or(1).into()),
        failure_persistence: None,
        ..Config::default()
    }
}

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap()
}

fn strategy(spec: &str) -> Strategy {
    spec.parse().unwrap()
}

/// Every solution, none of which may come twice.
fn solutions(puzzle: &Puzzle, engine: &dyn Engine) -> Result<BTreeSet<Vec<u8>>> {
    let mut found = BTreeSet::new();
    let outcome = Solver::new(engine).goal(Goal::All).stream(puzzle, |solution| {
        assert!(
            found.insert(solution.digits().iter().map(|digit| digit.0).collect()),
            "{solution} came twice"
        );
        ControlFlow::Continue(())
    })?;
    assert_eq!(outcome.end, End::Exhausted);
    Ok(found)
}
