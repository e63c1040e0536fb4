//! The depth-first search over a reduced basis's coefficients, last row first.
//!
//! Fixing a row's coefficient fixes the distance to the centre along that row's orthogonal vector,
//! so the squared radius that is left bounds the next coefficient to an interval. As in the search
//! by weights, nodes are expanded a block at a time, by a loop without branches.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::budget::End;
use crate::cpu;
use crate::digit::Digit;
use crate::engine::dfs::harvest::Harvest;
use crate::engine::dfs::search::{Turn, Walk};
use crate::model::lattice::{Basis, MARGIN, Sphere, subtract};

/// The later rows have their coefficients, and `next` to `last` are still to try for this row.
#[derive(Clone, Copy)]
struct Branch<const N: usize> {
    /// The way from `point` to the centre, in the orthogonal vectors.
    target: [f64; N],
    /// The origin plus the later rows' multiples. Wrapping is harmless: points that are tested lie
    /// in the sphere, where coordinates are small.
    point: [i16; N],
    /// What is left for this row and those before it.
    squared_radius: f64,
    next: f64,
    last: f64,
}

impl<const N: usize> Branch<N> {
    /// Sets the interval of the coefficient, and says whether it holds an integer. `inverse` is one
    /// over the squared length of the row's orthogonal vector.
    #[inline(always)]
    fn open(&mut self, middle: f64, squared_radius: f64, inverse: f64) -> bool {
        // Rounding can take the square a hair below zero.
        let reach = (squared_radius.abs() * inverse).sqrt();

        self.squared_radius = squared_radius;
        self.next = (middle - reach).ceil();
        self.last = middle + reach;
        self.next <= self.last
    }
}

pub(super) struct LatticeWalk<'a, const N: usize> {
    basis: &'a Basis<N>,
    rows: Vec<[i16; N]>,
    /// For each row a block of this many branches, and the range of them that is still to expand.
    block: usize,
    branches: Vec<Branch<N>>,
    open: Vec<Range<usize>>,
    /// The row whose block is being expanded. It is past the last when the search is over.
    at: usize,
}

impl<const N: usize> Walk for LatticeWalk<'_, N> {
    fn run(&mut self, until: u64, harvest: &mut Harvest) -> Result<Turn, End> {
        if self.basis.empty {
            return Ok(Turn::Finished);
        }
        if self.rows.is_empty() {
            offer(&self.basis.sphere, &small(&self.basis.origin), harvest)?;
            return Ok(Turn::Finished);
        }

        cpu::tuned(
            #[inline(always)]
            || self.turn(until, harvest),
        )
    }
}

impl<'a, const N: usize> LatticeWalk<'a, N> {
    pub fn new(basis: &'a Basis<N>, block: usize) -> LatticeWalk<'a, N> {
        let count = basis.rows.len();
        let top = count.saturating_sub(1);

        let point = small(&basis.origin);
        let mut root =
            Branch { target: basis.target, point, squared_radius: 0.0, next: 0.0, last: 0.0 };
        let inverse = basis.gram_schmidt.squared_lengths[top].recip();
        let mut open = vec![0..0; top + 1];
        open[top].end = root.open(basis.target[top], basis.squared_radius, inverse).into();

        let rows = basis.rows.iter().map(small).collect();
        LatticeWalk { basis, rows, block, branches: vec![root; block * count], open, at: top }
    }

    #[inline(always)]
    fn turn(&mut self, until: u64, harvest: &mut Harvest) -> Result<Turn, End> {
        let top = self.rows.len() - 1;

        while self.at <= top {
            if harvest.meter.work() >= until {
                return Ok(Turn::Paused);
            }
            if self.open[self.at].is_empty() {
                self.at += 1;
                continue;
            }

            let children = self.expand(harvest)?;
            if children > 0 && harvest.enters(top - self.at) {
                self.at -= 1;
                self.open[self.at] = 0..children;
            }
        }
        Ok(Turn::Finished)
    }

    /// Fills the block below with children, and says how many. The first row's are offered instead.
    #[inline(always)]
    fn expand(&mut self, harvest: &mut Harvest) -> Result<usize, End> {
        let LatticeWalk { basis, block, at, .. } = *self;
        let (children, parents) = self.branches[..block * (at + 1)].split_at_mut(block * at);
        let children = &mut children[block * at.saturating_sub(1)..];

        // Taking the least with `N - 1` changes nothing, but lets the compiler drop bounds checks.
        let own = at.min(N - 1);
        let below = at.saturating_sub(1).min(N - 1);
        let row = self.rows[at];
        let mu = basis.gram_schmidt.mu[at];
        let squared_length = basis.gram_schmidt.squared_lengths[own];
        let inverse = basis.gram_schmidt.squared_lengths[below].recip();

        // A point on the surface has used up the whole radius, but for the margin.
        let most_left = if basis.sphere.hollow { 2.0 * MARGIN } else { f64::INFINITY };

        let Range { start: mut parent, end } = self.open[at];
        let mut times = parents[parent].next;
        let mut len = 0;
        let mut visited = 0;
        while parent < end && len < block {
            let branch = &parents[parent];
            let off = times - branch.target[own];
            let left = branch.squared_radius - off * off * squared_length;

            if at > 0 {
                // A child with no coefficient is written all the same, and then overwritten.
                let child = &mut children[len];
                child.target = branch.target;
                subtract(&mut child.target, times, &mu);
                child.point = moved(&branch.point, &row, times);
                let middle = branch.target[below] - times * mu[below];
                len += usize::from(child.open(middle, left, inverse));
            } else if left <= most_left {
                offer(&basis.sphere, &moved(&branch.point, &row, times), harvest)?;
            }

            // As integers, the two are chosen between without a branch.
            let done = times + 1.0 > branch.last;
            let following = parents[(parent + 1).min(block - 1)].next.to_bits();
            times = f64::from_bits(select_unpredictable(done, following, (times + 1.0).to_bits()));
            parent += usize::from(done);
            visited += 1;
        }

        parents[parent.min(block - 1)].next = times;
        self.open[at].start = parent;
        harvest.meter.visit(visited).map(|()| len)
    }
}

#[inline(always)]
fn small<const N: usize>(row: &[f64; N]) -> [i16; N] {
    let mut small = [0; N];
    (0..N).for_each(|lane| small[lane] = row[lane] as i64 as i16);
    small
}

/// `point + times × row`
#[inline(always)]
fn moved<const N: usize>(point: &[i16; N], row: &[i16; N], times: f64) -> [i16; N] {
    // Adding 1.5 × 2^52 puts a small integer in the low bits, and is quicker than a cast.
    let times = (times + (3u64 << 51) as f64).to_bits() as i16;

    let mut point = *point;
    for lane in 0..N {
        point[lane] = point[lane].wrapping_add(row[lane].wrapping_mul(times));
    }
    point
}

/// Offers `point` if it is an assignment of digits.
#[inline(always)]
fn offer<const N: usize>(
    sphere: &Sphere<N>,
    point: &[i16; N],
    harvest: &mut Harvest,
) -> Result<(), End> {
    let mut used = 0u64;
    let mut inside = 0;
    for (lane, &value) in point.iter().enumerate() {
        // The letter's digit as a bit, if it is in the domain.
        let value = u64::from(value as u16);
        let bit = (if value < 64 { 1 << value } else { 0 }) & sphere.domains[lane];
        inside += u64::from(bit != 0);
        used |= bit & sphere.exclusive[lane];
    }

    if inside < sphere.letters as u64 || used.count_ones() < sphere.exclusive_letters {
        return Ok(());
    }
    harvest.offer(&point.map(|value| Digit(value as u8))[..sphere.letters])
}
