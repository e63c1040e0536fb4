//! An encoding and an engine from outside the crate, compared with the built-in ones.

use std::ops::ControlFlow;

use alphametic::cnf::Lit;
use alphametic::compare::{Entrant, Experiment, Summary};
use alphametic::encode::distinct::Distinct;
use alphametic::encode::sum::{Folder, Sum, bounds_third, congruence};
use alphametic::encode::{Formula, Halt, Int};
use alphametic::engine::{Dfs, Found, Run, Sat};
use alphametic::{Budget, End, Engine, Goal, Puzzle, Result, Task};

/// At most one, by halving: a helper says which half may have a true literal.
const HALVES: Distinct =
    Distinct { name: "halves", about: "a helper for each halving", encode: halves };

fn halves(formula: &mut Formula, literals: &[Lit]) -> Result<(), Halt> {
    if literals.len() < 2 {
        return Ok(());
    }
    let ((left, right), side) = (literals.split_at(literals.len() / 2), formula.fresh());
    for (half, side) in [(left, side), (right, !side)] {
        half.iter().try_for_each(|&lit| formula.clause(&[!lit, side]))?; // lit → its side
        halves(formula, half)?;
    }
    Ok(())
}

/// A tree of partial sums, and the column's last digit stated once more.
const LAST_DIGIT: Sum =
    Sum { name: "last-digit", about: "a tree, and the sum modulo the base", encode: last_digit };

fn last_digit(formula: &mut Formula, terms: &[Int]) -> Result<(), Halt> {
    // A sum that cannot reach the base has no other digit.
    if formula.range(terms, 0).high >= formula.base() {
        congruence(formula, terms, 0, formula.base())?;
    }
    Folder::tree(formula, terms, bounds_third)
}

/// Tries each digit of the first letter in turn, and leaves the rest to SAT.
struct Cubes;

impl Engine for Cubes {
    fn spec(&self) -> String {
        "cubes".into()
    }

    fn search(&self, task: Task, found: &mut Found) -> Result<Run> {
        for digit in task.model.unknowns[0].domain.iter() {
            let mut cube = task.model.clone();
            cube.unknowns[0].domain = [digit].into_iter().collect();
            let end = Sat::default().search(Task::new(&cube, task.budget), found)?.end;
            if end != End::Exhausted {
                return Ok(Run::new("cubes", end));
            }
        }
        Ok(Run::new("cubes", End::Exhausted))
    }
}

#[test]
fn an_encoding_and_an_engine_of_ones_own_can_be_compared() -> Result<()> {
    let (dfs, mut sat) = (Dfs::default(), Sat::default());
    sat.encoding.distinct = Some(HALVES);
    sat.encoding.sum = Some(LAST_DIGIT);
    let engines: [(&str, &dyn Engine); 3] = [("dfs", &dfs), ("halves", &sat), ("cubes", &Cubes)];
    let mut experiment = Experiment::new(
        engines.map(|(label, engine)| Entrant { label: label.into(), engine }).into(),
    );
    experiment.goal = Goal::Count;

    let puzzles: [Puzzle; 2] = ["SEND + MORE = MONEY".parse()?, "TWO + TWO = FOUR".parse()?];
    let records =
        experiment.run(&puzzles, &[], Budget::default(), |_, _| ControlFlow::Continue(()))?;

    let counts: Vec<_> = records.iter().filter_map(|record| record.count.as_deref()).collect();
    assert_eq!(counts, ["1", "1", "1", "7", "7", "7"]);
    assert!(records[1].engine.contains("sum=last-digit,distinct=halves"));
    assert!(Summary::new(&records).disagreements.is_empty());
    Ok(())
}
