//! A block of nodes, and the vector loop that gives them children. It does not branch on a node.
//!
//! At a node the later rows have their coefficients. Fixing one more fixes the distance to the
//! centre along that row's orthogonal vector, so the squared radius that is left bounds the next
//! coefficient to an interval.

use fearless_simd::prelude::*;

use crate::engine::dfs::cost::LATTICE_BLOCK as BLOCK;
use crate::engine::dfs::vector::{MOST_LANES, Values, as_integer};

type PerNode<T> = Values<T, { BLOCK + MOST_LANES }>;

/// The nodes that choose one row's coefficient, or the leaves.
pub(super) struct Block {
    pub len: usize,
    /// What is left for this row and those before it.
    squared_radii: PerNode<f64>,
    /// The coefficients that are still to try are the integers from `next` to `last`.
    next: PerNode<f64>,
    last: PerNode<f64>,
    /// For this row and each before it, the way to the centre in its orthogonal vector.
    targets: Vec<PerNode<f64>>,
    /// Each word of the origin plus the later rows' multiples.
    pub points: Vec<PerNode<i64>>,
}

/// What a row does to a node.
pub(super) struct Row<'a> {
    /// Its coefficient in the orthogonal vector of each row before it.
    pub mu: &'a [f64],
    /// Of its own orthogonal vector, and of that of the row before.
    pub squared_length: f64,
    pub squared_length_before: f64,
    pub words: &'a [i64],
    /// The first row's children are leaves. They are kept if no more than this is left of the radius.
    pub most_left: f64,
}

impl Block {
    /// For the row after so many others.
    pub fn new(rows: usize) -> Block {
        let zeros = Values([0.0; _]);
        Block {
            len: 0,
            squared_radii: zeros,
            next: zeros,
            last: zeros,
            targets: vec![zeros; rows],
            points: Vec::new(),
        }
    }

    /// Empties the block, and makes room for points of so many words.
    #[inline(always)]
    pub fn clear(&mut self, words: usize) {
        self.len = 0;
        if self.points.len() < words {
            self.points.resize(words, Values([0; _]));
        }
    }

    /// Makes this the block of the root alone, whose row has an orthogonal vector of `squared_length`.
    #[inline(always)]
    pub fn set_root(&mut self, target: &[f64], squared_radius: f64, squared_length: f64) {
        for (targets, &way) in self.targets.iter_mut().zip(target) {
            targets[0] = way;
        }

        let middle = target[self.targets.len() - 1];
        let reach = (squared_radius.abs() / squared_length).sqrt();
        self.squared_radii[0] = squared_radius;
        self.next[0] = (middle - reach).ceil();
        self.last[0] = middle + reach;
        self.len = usize::from(self.next[0] <= self.last[0]);
    }

    /// Gives each node its next child, again and again while `children` has room, and returns how many
    /// were tried. A child with no coefficient to try is dropped, and so is a parent that has no more.
    #[inline(always)]
    pub fn expand<S: Simd>(&mut self, simd: S, row: &Row, children: &mut Block) -> usize {
        let mut tried = 0;
        let mut len = 0;

        while self.len > 0 && len + self.len <= BLOCK {
            let mut kept = 0;
            for start in (0..self.len.min(BLOCK)).step_by(S::f64s::LEN) {
                // `min(BLOCK)` changes nothing, but lets the compiler drop bounds checks.
                let places = Places { from: start, to: len.min(BLOCK), back: kept.min(BLOCK) };
                let [born, going_on] = self.step(simd, row, children, places);
                len += born;
                kept += going_on;
            }
            tried += std::mem::replace(&mut self.len, kept);
        }

        children.len = len;
        tried
    }

    /// One vector of parents. Returns how many children they had, and how many of them go on.
    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        row: &Row,
        children: &mut Block,
        places: Places,
    ) -> [usize; 2] {
        let lanes = S::f64s::LEN;
        let from = places.from..places.from + lanes;
        let to = places.to..places.to + lanes;
        let back = places.back..places.back + lanes;
        let (own, earlier) = self.targets.split_last_mut().expect("a leaf has no children");

        let is_node =
            S::f64s::from_fn(simd, |lane| lane as f64).simd_lt((self.len - places.from) as f64);
        let times = S::f64s::from_slice(simd, &self.next[from.clone()]);
        let last = S::f64s::from_slice(simd, &self.last[from.clone()]);
        let squared_radius = S::f64s::from_slice(simd, &self.squared_radii[from.clone()]);
        let target = S::f64s::from_slice(simd, &own[from.clone()]);
        let left = squared_radius - (times - target) * (times - target) * row.squared_length;

        let goes_on = is_node & (times + 1.0).simd_le(last);
        (times + 1.0).compress(goes_on).store_slice(&mut self.next[back.clone()]);
        last.compress(goes_on).store_slice(&mut self.last[back.clone()]);
        squared_radius.compress(goes_on).store_slice(&mut self.squared_radii[back.clone()]);
        target.compress(goes_on).store_slice(&mut own[back.clone()]);

        let mut is_born = is_node;
        if let Some((targets, &mu)) = earlier.last().zip(row.mu.last()) {
            let middle = S::f64s::from_slice(simd, &targets[from.clone()]) - times * mu;
            // Rounding can take the square a hair below zero.
            let reach = (left.abs() * row.squared_length_before.recip()).sqrt();
            let first = (middle - reach).ceil();

            is_born &= first.simd_le(middle + reach);
            first.compress(is_born).store_slice(&mut children.next[to.clone()]);
            (middle + reach).compress(is_born).store_slice(&mut children.last[to.clone()]);
            left.compress(is_born).store_slice(&mut children.squared_radii[to.clone()]);
        } else {
            is_born &= left.simd_le(row.most_left);
        }

        for ((targets, below), &mu) in earlier.iter_mut().zip(&mut children.targets).zip(row.mu) {
            let target = S::f64s::from_slice(simd, &targets[from.clone()]);
            (target - times * mu).compress(is_born).store_slice(&mut below[to.clone()]);
            target.compress(goes_on).store_slice(&mut targets[back.clone()]);
        }

        let times = as_integer::<S>(times);
        for ((points, below), &word) in
            self.points.iter_mut().zip(&mut children.points).zip(row.words)
        {
            let point = S::i64s::from_slice(simd, &points[from.clone()]);
            (point + times * word).compress(is_born).store_slice(&mut below[to.clone()]);
            point.compress(goes_on).store_slice(&mut points[back.clone()]);
        }

        [is_born.to_bitmask().count_ones() as usize, goes_on.to_bitmask().count_ones() as usize]
    }
}

/// Parents are read `from` one place. Children are packed `to` another, and the parents that go on
/// move `back` to a third.
#[derive(Clone, Copy)]
struct Places {
    from: usize,
    to: usize,
    back: usize,
}
