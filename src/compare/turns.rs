//! The order in which the engines run in each round.
//!
//! A processor learns a puzzle's branches and keeps its data, so an engine gains from running late
//! in a round, and from running after one like itself. Rotating the order gives every engine every
//! place equally often. Shuffling it after each full rotation varies who follows whom.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

/// An endless list of orders of `0..engines`, which is always the same. The first is rising.
pub(super) fn orders(engines: usize) -> impl Iterator<Item = Vec<usize>> {
    let mut order: Vec<usize> = (0..engines).collect();
    let mut rng = ChaCha8Rng::seed_from_u64(0);

    (1usize..).map(move |round| {
        let this = order.clone();
        if engines == 0 || round.is_multiple_of(engines) {
            order.shuffle(&mut rng);
        } else {
            order.rotate_left(1);
        }
        this
    })
}
