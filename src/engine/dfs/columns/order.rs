//! Chooses the order of the letters from an estimate of how much each test cuts.
//!
//! A low-digit or column test pays only once all its letters are assigned, so the greedy choice is
//! among groups of letters: the group that cuts most for the branching that it adds. While the
//! search looks long, more orders are drawn with some noise in that choice.

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::estimate::Estimator;
use super::grain::Grains;
use crate::budget::Budget;
use crate::engine::dfs::cost;
use crate::model::{Form, Model};
use crate::puzzle::Letter;

/// Among groups that cut nothing, this makes the smallest win.
const LEAST_GAIN: f64 = 1e-6;
/// A group of settled letters adds no branching, and this keeps its score finite.
const LEAST_BRANCHING: f64 = 1e-9;

pub(super) struct Order {
    pub letters: Vec<Letter>,
    /// For a long nonlinear search, an order that starts with the units. The estimate is too rough
    /// to say which of the two is better.
    pub rival: Option<Vec<Letter>>,
    /// An estimate of the search's time in nanoseconds.
    pub cost: f64,
}

impl Order {
    /// Trying one digit takes `price` nanoseconds. `to_beat` is the cost of the best other search,
    /// which caps the effort.
    pub fn new(model: &Model, price: f64, to_beat: f64, budget: Budget) -> Order {
        let grains = Grains::new(model);
        let placed = grains.lowest.iter().flatten();

        let one_order = cost_of_one_order(model);
        let affordable = one_order < cost::MOST_FOR_ONE_ORDER;
        let Some(estimator) = affordable.then(|| Estimator::new(model, &grains)).flatten() else {
            let units_first = placed.sorted().map(|&(_, letter)| letter);
            let letters = units_first.chain(model.letters()).unique().collect();
            return Order { letters, rival: None, cost: f64::MAX };
        };

        let mut best = greedy(&estimator, price, Vec::new(), || 1.0);
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        for tries in 1..cost::MOST_ORDERS {
            let worth = cost::ORDERING_SHARE * best.cost.min(to_beat);
            let spent = f64::from(tries) * one_order > worth.min(cost::MOST_FOR_ORDERING);
            let hopeless = best.cost > cost::HOPELESS_FACTOR * to_beat;
            if spent || hopeless || budget.check().is_err() {
                break;
            }

            let order =
                greedy(&estimator, price, Vec::new(), || rng.random_range(1.0..cost::ORDER_NOISE));
            if order.cost < best.cost {
                best = order;
            }
        }

        if !model.is_linear() && best.cost > cost::WORTH_SAMPLING {
            let units = placed.filter(|&&(place, _)| place == 0).map(|&(_, letter)| letter);
            best.rival = Some(greedy(&estimator, price, units.unique().collect(), || 1.0).letters);
        }
        best
    }
}

/// Nanoseconds to prepare the search.
#[inline]
pub(in crate::engine::dfs) fn setup(model: &Model) -> f64 {
    cost_of_one_order(model).clamp(cost::LEAST_COLUMNS_SETUP, cost::MOST_FOR_ONE_ORDER)
}

/// Nanoseconds for one greedy order: for each letter, every group is estimated on the whole model.
fn cost_of_one_order(model: &Model) -> f64 {
    let letters = model.unknowns.len();
    let columns = model.equations().map(Form::width).sum::<usize>();
    let groups = letters + model.constraints.len() + columns;

    let terms = model.forms().map(|form| form.terms.len()).sum::<usize>();
    let parts = model.forms().count() + model.nodes.len();
    (letters * groups * (terms + cost::ESTIMATE_OVERHEAD * parts)) as f64
}

/// An order that starts with the letters of `first`. Each group's score is multiplied by `noise`.
fn greedy(
    estimator: &Estimator,
    price: f64,
    first: Vec<Letter>,
    mut noise: impl FnMut() -> f64,
) -> Order {
    let mut draft = Draft {
        estimator,
        price,
        order: Order { letters: Vec::new(), rival: None, cost: 0.0 },
        assigned: vec![false; estimator.model.unknowns.len()],
        taken: 0,
        branching: 0.0,
        cut: 0.0,
    };

    let mut next = Some(first);
    while let Some(group) = next {
        draft.append(group);

        let groups = estimator.groups(&draft.assigned).into_iter();
        let scored = groups.map(|group| (noise() * draft.score(&group), group));
        next = scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, group)| group);
    }
    draft.order
}

/// The start of an order.
struct Draft<'a> {
    estimator: &'a Estimator<'a>,
    price: f64,
    order: Order,
    assigned: Vec<bool>,
    /// The digits that its letters have used up.
    taken: usize,
    /// log₂ of the assignments to its letters, and of the factor by which the tests cut them.
    branching: f64,
    cut: f64,
}

impl Draft<'_> {
    /// Appends the letters of `group`, each time the one that cuts most.
    fn append(&mut self, mut group: Vec<Letter>) {
        loop {
            let cuts = group.iter().map(|&letter| self.cut_with(&[letter])).enumerate();
            let Some((at, cut)) = cuts.max_by(|a, b| a.1.total_cmp(&b.1)) else { return };
            let letter = group.remove(at);

            // The letter's digits are all tried before its own tests cut any.
            self.branching += choice_bits(self.estimator.model, letter, &mut self.taken);
            self.order.cost += self.price * (self.branching - self.cut).exp2();

            self.order.letters.push(letter);
            self.assigned[letter.index()] = true;
            self.cut = cut;
        }
    }

    /// The bits that `group` would cut for each bit of branching.
    fn score(&mut self, group: &[Letter]) -> f64 {
        let gain = self.cut_with(group) - self.cut;

        let mut taken = self.taken;
        let bits = |&letter: &Letter| choice_bits(self.estimator.model, letter, &mut taken);
        let added = group.iter().map(bits).sum::<f64>();

        let price = added * (1.0 + cost::LARGE_GROUP_PENALTY * added);
        (gain + LEAST_GAIN) / (price + LEAST_BRANCHING)
    }

    fn cut_with(&mut self, group: &[Letter]) -> f64 {
        group.iter().for_each(|letter| self.assigned[letter.index()] = true);
        let cut = self.estimator.cut(&self.assigned);
        group.iter().for_each(|letter| self.assigned[letter.index()] = false);
        cut
    }
}

/// log₂ of the digits that `letter` can expect when others have `taken` some. It takes one too.
fn choice_bits(model: &Model, letter: Letter, taken: &mut usize) -> f64 {
    let mut choices = model.domain(letter).len() as f64;
    if model.unknowns[letter.index()].exclusive && model.is_distinct() {
        choices *= 1.0 - *taken as f64 / model.digits.len() as f64;
        *taken += 1;
    }
    choices.max(1.0).log2()
}
