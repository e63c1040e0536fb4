//! Runs a [`Plan`].

use super::block::{Candidate, NodeBlock, keep};
use super::evaluate::{Batch, Evaluator};
use super::footprint::Footprint;
use super::plan::Plan;
use super::window::Window;
use crate::budget::End;
use crate::digit::{Digit, DigitSet};
use crate::engine::dfs::cost;
use crate::engine::dfs::harvest::Harvest;
use crate::engine::dfs::search::{Turn, Walk};
use crate::model::{FormId, Model, Number};
use crate::puzzle::Relation;

pub(super) struct ColumnWalk<'a, T> {
    sieve: Sieve<'a, T>,
    footprint: Footprint,
    /// One for each depth, once the walk has started.
    blocks: Vec<NodeBlock<T>>,
    depth: usize,
    /// Whether the block at `depth` is new, so that its nodes have no digits to try yet.
    entered: bool,
}

/// Finds the children of a block's nodes.
struct Sieve<'a, T> {
    model: &'a Model,
    plan: Plan<T>,
    evaluator: Evaluator<T>,
    candidates: Vec<Candidate>,
}

impl<'a, T: Number> ColumnWalk<'a, T> {
    pub fn new(model: &'a Model, plan: Plan<T>, footprint: Footprint) -> ColumnWalk<'a, T> {
        let evaluator = Evaluator::new(model.nodes.len() + 1, footprint.room);
        let sieve = Sieve { model, plan, evaluator, candidates: Vec::new() };
        ColumnWalk { sieve, footprint, blocks: Vec::new(), depth: 0, entered: true }
    }

    pub fn plan(&self) -> &Plan<T> {
        &self.sieve.plan
    }

    fn block(&self, depth: usize) -> NodeBlock<T> {
        NodeBlock::new(&self.sieve.plan.lows, depth, self.footprint.room)
    }

    /// Estimates the candidates in the whole search, by following a sample of the nodes at each level.
    pub fn sample(&mut self) -> f64 {
        let levels = if self.sieve.plan.possible { self.sieve.plan.levels.len() } else { 0 };
        let room = self.footprint.room;
        let mut parents = self.block(levels);
        let mut children = self.block(levels);
        let sieve = &mut self.sieve;

        // How many nodes each one in the sample stands for.
        let mut weight = 1.0;
        let mut total = 0.0;
        for depth in 0..levels {
            sieve.open(depth, &mut parents);
            let all =
                parents.tries[..parents.len].iter().map(|set| set.len()).sum::<usize>() as f64;
            total += weight * all;

            parents.take(room, &mut sieve.candidates);
            weight *= all / sieve.candidates.len().max(1) as f64;
            sieve.sift(depth, &parents);

            // An odd stride does not keep step with the digits.
            let passed = sieve.candidates.len();
            let stride = (passed * cost::SAMPLE_THINNING / room) | 1;
            keep(&mut sieve.candidates, |at| at % stride == stride / 2);
            weight *= passed as f64 / sieve.candidates.len().max(1) as f64;

            children.len = 0;
            children.extend(&parents, depth, &sieve.plan.levels[depth], &sieve.candidates);
            std::mem::swap(&mut parents, &mut children);
        }
        total
    }

    /// Refills the block below the current one, and says whether it got any node.
    fn refill(&mut self, harvest: &mut Harvest) -> Result<bool, End> {
        let ColumnWalk { sieve, footprint, blocks, depth, entered } = self;
        let [parents, children, ..] = &mut blocks[*depth..] else {
            unreachable!("there is a block below each level")
        };

        if std::mem::take(entered) {
            sieve.open(*depth, parents);
            harvest.meter.visit(parents.len)?;
        }

        // Topping up a block that is half full would work on few candidates at a time.
        children.len = 0;
        while parents.next < parents.len && 2 * children.len < footprint.room {
            parents.take(footprint.room - children.len, &mut sieve.candidates);
            harvest.meter.spend(sieve.candidates.len() * footprint.work)?;
            sieve.sift(*depth, parents);
            children.extend(parents, *depth, &sieve.plan.levels[*depth], &sieve.candidates);
        }
        Ok(children.len > 0)
    }

    /// Offers the nodes of the last block.
    fn deliver(&self, solution: &mut [Digit], harvest: &mut Harvest) -> Result<(), End> {
        let leaves = &self.blocks[self.depth];

        for node in 0..leaves.len {
            for (depth, level) in self.sieve.plan.levels.iter().enumerate() {
                solution[level.letter.index()] = leaves.digit(depth, node);
            }
            harvest.offer(solution)?;
        }
        Ok(())
    }
}

impl<T: Number> Walk for ColumnWalk<'_, T> {
    fn run(&mut self, until: u64, harvest: &mut Harvest) -> Result<Turn, End> {
        let levels = self.sieve.plan.levels.len();
        if !self.sieve.plan.possible {
            return Ok(Turn::Finished);
        }
        if self.blocks.is_empty() {
            self.blocks = (0..=levels).map(|depth| self.block(depth)).collect();
        }

        let mut solution = vec![Digit(0); levels];
        while harvest.meter.work() < until {
            if self.depth == levels {
                self.deliver(&mut solution, harvest)?;
            } else if self.refill(harvest)? {
                self.entered = harvest.enters(self.depth);
                self.depth += usize::from(self.entered);
                continue;
            }

            let Some(above) = self.depth.checked_sub(1) else { return Ok(Turn::Finished) };
            self.depth = above;
            self.entered = false;
        }
        Ok(Turn::Paused)
    }
}

impl<T: Number> Sieve<'_, T> {
    /// Gives each node the digits that the rules, the windows and division leave to its letter.
    fn open(&mut self, depth: usize, block: &mut NodeBlock<T>) {
        let level = &self.plan.levels[depth];

        for node in 0..block.len {
            let open = match (level.unknown.exclusive, self.model.is_distinct()) {
                (false, _) => level.unknown.domain,
                (true, true) => level.unknown.domain - block.used[node],
                (true, false) => level.unknown.domain & self.balanced(depth, block, node),
            };
            let narrow = |open, window: &Window| window.digits(|at| block.digit(at, node), open);
            block.tries[node] = level.windows.iter().fold(open, narrow);
        }

        for check in level.checks.iter().filter(|check| check.solved) {
            // With a digit of zero, the range is what the letter has to make up for.
            let alive = (0..block.len).filter(|&node| !block.tries[node].is_empty());
            self.candidates.clear();
            self.candidates
                .extend(alive.map(|node| Candidate { node: node as u8, digit: Digit(0) }));
            let batch = Batch { level, block, candidates: &self.candidates };
            let totals = self.evaluator.ranges(&self.plan.recipes[check.constraint], batch);

            let weight = &level.effects[FormId::of_constraint(check.constraint)].weight;
            for (candidate, total) in self.candidates.iter().zip(totals) {
                let tries = &mut block.tries[usize::from(candidate.node)];
                *tries = *tries & (-total.clone()).digits(weight);
            }
        }

        block.next = 0;
    }

    /// The digits that a letter may take when letters must share them evenly.
    fn balanced(&self, depth: usize, block: &NodeBlock<T>, node: usize) -> DigitSet {
        let (least, most) = self.model.uses;
        let digits = self.model.digits;

        let mut uses = [0; 64];
        for at in (0..depth).filter(|&at| self.plan.levels[at].unknown.exclusive) {
            uses[usize::from(block.digit(at, node).0)] += 1;
        }

        // Only so many digits can have an extra letter, or another would be left with too few.
        let extras = self.model.exclusive_letters() - least * digits.len();
        let given = uses.iter().filter(|&&times| times > least).count();
        let allowed = if given < extras { most } else { least };
        digits.iter().filter(|digit| uses[usize::from(digit.0)] < allowed).collect()
    }

    /// Keeps the candidates that pass every check.
    fn sift(&mut self, depth: usize, block: &NodeBlock<T>) {
        let Sieve { plan, evaluator, candidates, .. } = self;
        let level = &plan.levels[depth];

        for check in &level.checks {
            let recipe = &plan.recipes[check.constraint];

            // Low digits go first: they are cheap, and cut most.
            if let Some(grain) = &check.grain {
                let totals = evaluator.samples(recipe, Batch { level, block, candidates });
                keep(candidates, |at| (totals[at].clone() % grain.clone()).is_zero());
            }

            if !check.solved {
                let totals = evaluator.ranges(recipe, Batch { level, block, candidates });

                // The commonest relation gets a loop of its own.
                match recipe.relation {
                    Relation::Equal => keep(candidates, |at| totals[at].may_be(Relation::Equal)),
                    relation => keep(candidates, |at| totals[at].may_be(relation)),
                }
            }
        }
    }
}
