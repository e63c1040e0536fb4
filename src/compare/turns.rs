//! The order in which the engines run in each round.
//!
//! A processor learns a puzzle's branches and keeps its data, so an engine gains from running late
//! in a round, and from running after one like itself. The rounds are therefore a Williams design:
//! a Latin square and its mirror image, in which every engine has every place, and follows every
//! other, equally often. The engines are shuffled after each such block.

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

/// An endless list of orders of `0..engines`, which is always the same. The first is rising.
pub(super) fn orders(engines: usize) -> impl Iterator<Item = Vec<usize>> {
    // In 0, 1, n − 1, 2, n − 2 and so on, the steps between neighbours take every size.
    let zigzag = move |place: usize| match place % 2 {
        1 => place.div_ceil(2),
        _ => (engines - place / 2) % engines,
    };
    let mut seated = (0..engines).sorted_by_key(|&engine| zigzag(engine)).collect_vec();
    let mut rng = ChaCha8Rng::seed_from_u64(0);

    let block = 2 * engines.max(1);
    (0..block).cycle().map(move |round| {
        let mut order = (0..engines).map(|at| seated[(zigzag(at) + round) % engines]).collect_vec();
        if round >= engines {
            order.reverse();
        }
        if round + 1 == block {
            seated.shuffle(&mut rng);
        }
        order
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_a_block_each_engine_follows_each_other_twice() {
        for engines in 2..=9 {
            let block = orders(engines).take(2 * engines).collect_vec();
            let neighbours = block.iter().flat_map(|order| order.windows(2)).counts();

            assert_eq!(block[0], (0..engines).collect_vec());
            assert_eq!(neighbours.len(), engines * (engines - 1));
            assert!(neighbours.values().all(|&times| times == 2));
        }
    }
}
