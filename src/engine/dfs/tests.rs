//! What holds of every search, and cannot be seen from outside the crate.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::harvest::Harvest;
use super::portfolio::named;
use super::prune::Prune;
use super::search::{Turn, begin};
use crate::budget::Budget;
use crate::cpu::testing::on_baseline;
use crate::digit::Digit;
use crate::model::Model;
use crate::puzzle::Puzzle;
use crate::rules::Rules;

/// Each search, with a puzzle that it suits and that puzzle's base and number of solutions.
const CASES: [(Prune, &str, u32, usize); 15] = [
    (Prune::Weights, "TWO + TWO = FOUR", 10, 7),
    // A set of digits has three words. A is from 1 to 31.
    (Prune::Weights, "A + A = B", 64, 31),
    // Totals pass 32 bits.
    (Prune::Weights, "SENDSEND0 + MOREMORE0 = MONEY00000 + MONEY0", 10, 1),
    // The weights are rounded, and then too far apart for that.
    (Prune::Weights, "TWO000000000000 + TWO000000000000 = FOUR000000000000", 10, 7),
    (
        Prune::Weights,
        "A00000000000000000000B + A00000000000000000000B = C00000000000000000000D",
        10,
        8,
    ),
    (Prune::Lattice, "TWO + TWO = FOUR", 10, 7),
    (Prune::Lattice, "DONALD + GERALD = ROBERT", 10, 1),
    // The first runs in vectors, and the second does not.
    (Prune::Columns, "CINQ * SIX = TRENTE", 10, 1),
    (Prune::Columns, "CINQ * SIX = TRENTE; C > S", 10, 1),
    (Prune::Domains, "TWO + TWO = FOUR", 10, 7),
    (Prune::Domains, "CINQ * SIX = TRENTE", 10, 1),
    (Prune::Range, "TWO + TWO = FOUR", 10, 7),
    (Prune::Carry, "TWO + TWO = FOUR", 10, 7),
    (Prune::Forward, "TWO + TWO = FOUR", 10, 7),
    (Prune::None, "TO + GO = OUT", 10, 1),
];

#[derive(Debug, PartialEq)]
struct Walked {
    solutions: Vec<Vec<Digit>>,
    nodes: u64,
}

/// Walks a search to its end in turns of so much work, and also says how many turns that took.
fn walk(prune: Prune, text: &str, base: u32, turn: u64) -> (Walked, usize) {
    let model = Model::new(&Puzzle::parse(text, &Rules::in_base(base)).unwrap()).unwrap();
    let search = named(prune, Default::default(), &model, Budget::default());
    assert_eq!(search.name(), prune, "{text}");

    let mut solutions = Vec::new();
    let mut keep = |digits: &[Digit]| {
        solutions.push(digits.to_vec());
        ControlFlow::Continue(())
    };
    let mut harvest = Harvest::new(Budget::default(), u64::MAX).listing(&mut keep);

    let mut walk = begin(&*search, &model, &mut harvest).unwrap();
    let mut turns = 1;
    while walk.run(harvest.meter.work().saturating_add(turn), &mut harvest) == Ok(Turn::Paused) {
        turns += 1;
    }

    let nodes = harvest.meter.nodes;
    drop(harvest);
    (Walked { solutions, nodes }, turns)
}

#[test]
fn a_search_in_turns_is_the_same_search() {
    for (prune, text, base, count) in CASES {
        let (whole, _) = walk(prune, text, base, u64::MAX);
        assert_eq!(whole.solutions.iter().unique().count(), count, "{prune:?} on {text}");

        let (in_turns, turns) = walk(prune, text, base, 1);
        assert_eq!(in_turns, whole, "{prune:?} on {text}");
        assert!(turns > 1, "{prune:?} never handed back on {text}");
    }
}

#[test]
fn the_oldest_processors_search_alike() {
    for (prune, text, base, _) in CASES {
        let search = || walk(prune, text, base, u64::MAX).0;
        assert_eq!(on_baseline(search), search(), "{prune:?} on {text}");
    }
}
