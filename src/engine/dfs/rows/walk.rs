//! Walks the multiplicand's places, and then the multiplier's.

use super::carries::{Carries, PerDigit, Small};
use super::skeleton::Skeleton;
use crate::budget::End;
use crate::cpu;
use crate::digit::{Digit, DigitSet};
use crate::engine::dfs::harvest::Harvest;
use crate::engine::dfs::search::{Turn, Walk};
use crate::model::Model;
use crate::puzzle::Symbol;

/// The metered work of a node, besides one for each test that it makes.
const NODE_WORK: usize = 6;

/// A cell of a row that cannot hold every digit.
struct Clue {
    /// The place of the row's digit in the multiplier.
    place: usize,
    /// By the state and the multiplicand's next digit, the factors that fit the cell.
    fitting: Vec<PerDigit<Small>>,
}

/// A place in one of the factors. Past its word's end, it holds zero.
#[derive(Default)]
struct Level {
    domain: Small,
    /// In the multiplicand, the clues in this place of the rows.
    clues: Vec<Clue>,
    /// In the multiplier, the digits that the total may have here.
    total: Small,
    /// What is carried in: a state of the automaton, or in the multiplier the total's carry.
    carry: usize,
    untried: Small,
    digit: usize,
}

pub(super) struct RowWalk<'a> {
    skeleton: &'a Skeleton,
    carries: &'a Carries,
    base: usize,
    /// The first `width` are the multiplicand's, with room for the rows' last carries.
    levels: Vec<Level>,
    width: usize,
    /// For each of those levels and one more, the digits left to each place of the multiplier.
    factors: Vec<Small>,
    /// Once the multiplicand is whole: by place and factor, the digits of its multiples.
    multiples: Vec<PerDigit<u8>>,
    depth: usize,
    solution: Vec<Digit>,
}

impl<'a> RowWalk<'a> {
    pub fn new(model: &Model, skeleton: &'a Skeleton, carries: &'a Carries) -> RowWalk<'a> {
        let Skeleton { multiplicand, multiplier, rows, total, .. } = skeleton;
        let any = DigitSet::below(model.base).0 as Small;
        let domain = |cells: &[Symbol], place: usize| match cells.get(place) {
            Some(Symbol::Letter(letter)) => model.domain(*letter).0 as Small,
            Some(Symbol::Digit(digit)) => 1 << digit.0,
            None => 1,
        };

        let width = rows.iter().map(|row| row.cells.len()).fold(multiplicand.len() + 1, usize::max);
        let top = (0..width).map(|place| {
            let cells = rows.iter().map(|row| (row.place, domain(&row.cells, place)));
            let clues = cells.filter(|&(_, digits)| digits != any);
            let clues = clues.map(|(place, digits)| Clue::new(place, digits, carries)).collect();
            Level { domain: domain(multiplicand, place), clues, ..Level::default() }
        });
        let bottom =
            (0..total.len().max(multiplicand.len() + multiplier.len())).map(|place| Level {
                domain: domain(multiplier, place),
                total: domain(total, place),
                ..Level::default()
            });
        let levels: Vec<Level> = top.chain(bottom).collect();

        let mut factors: Vec<_> = (0..multiplier.len()).map(|it| domain(multiplier, it)).collect();
        factors.resize(multiplier.len() * (width + 1), 0);

        let mut walk = RowWalk {
            skeleton,
            carries,
            base: model.base as usize,
            levels,
            width,
            factors,
            multiples: vec![[0; _]; width],
            depth: 0,
            solution: vec![Digit(0); model.unknowns.len()],
        };
        walk.open_multiplicand(0);
        walk
    }

    /// The digits left to each place of the multiplier, above the level at `depth`.
    #[inline(always)]
    fn factors(&self, depth: usize) -> &[Small] {
        let places = self.skeleton.multiplier.len();
        &self.factors[depth * places..][..places]
    }

    /// Gives the level at `depth` the digits that leave every row a factor.
    #[inline(always)]
    fn open_multiplicand(&mut self, depth: usize) {
        let level = &self.levels[depth];
        let factors = self.factors(depth);

        let mut fits: PerDigit<Small> = std::array::from_fn(|digit| 1 << digit);
        for clue in &level.clues {
            let left = factors[clue.place];
            for (fits, fitting) in fits.iter_mut().zip(&clue.fitting[level.carry]) {
                *fits = if fitting & left == 0 { 0 } else { *fits };
            }
        }
        self.levels[depth].untried = level.domain & fits.iter().fold(0, |all, fits| all | fits);
    }

    /// Goes below the multiplicand's level at `depth`, which has just taken a digit.
    #[inline(always)]
    fn leave_multiplicand(&mut self, depth: usize) {
        let places = self.skeleton.multiplier.len();
        let level = &self.levels[depth];
        let (above, below) = self.factors[depth * places..][..2 * places].split_at_mut(places);

        below.copy_from_slice(above);
        for clue in &level.clues {
            below[clue.place] &= clue.fitting[level.carry][level.digit];
        }

        if depth + 1 < self.width {
            self.levels[depth + 1].carry = self.carries.0[level.carry].next[level.digit].into();
            return self.open_multiplicand(depth + 1);
        }
        for (multiples, level) in self.multiples.iter_mut().zip(&self.levels) {
            *multiples = self.carries.0[level.carry].product[level.digit];
        }
        self.open_multiplier(0);
    }

    /// The total's column at `place`, with its carry in, but without the row that starts there.
    #[inline(always)]
    fn column(&self, place: usize) -> usize {
        let multiplier = &self.levels[self.width..];
        let rows = multiplier[..place].iter().rev().zip(&self.multiples[1..]);
        let digits = rows.map(|(level, multiples)| usize::from(multiples[level.digit]));
        multiplier[place].carry + digits.sum::<usize>()
    }

    /// Gives the multiplier's `place` the digits that fit its row and the total.
    #[inline(always)]
    fn open_multiplier(&mut self, place: usize) {
        let level = &self.levels[self.width + place];
        let left = self.factors(self.width).get(place).copied().unwrap_or(level.domain);
        let column = self.column(place) % self.base;

        // The units that the row may end in, twice over, so that a shift can wrap around.
        let total = u32::from(level.total);
        let units = (total | total << self.base) >> column;
        let fits =
            self.multiples[0].iter().zip(0..).map(|(unit, digit)| (units >> unit & 1) << digit);
        self.levels[self.width + place].untried = left & fits.sum::<u32>() as Small;
    }

    #[inline(always)]
    fn leave_multiplier(&mut self, place: usize) {
        let digit = self.levels[self.width + place].digit;
        let column = self.column(place) + usize::from(self.multiples[0][digit]);

        self.levels[self.width + place + 1].carry = column / self.base;
        self.open_multiplier(place + 1);
    }

    /// Fills every blank from the two factors.
    fn deliver(&mut self, harvest: &mut Harvest) -> Result<(), End> {
        if harvest.only_counts() {
            return harvest.tally(1);
        }

        let mut solution = std::mem::take(&mut self.solution);
        let mut fill = |cells: &[Symbol], digit: &dyn Fn(usize) -> usize| {
            for (place, cell) in cells.iter().enumerate() {
                if let Symbol::Letter(letter) = cell {
                    solution[letter.index()] = Digit(digit(place) as u8);
                }
            }
        };
        let factor = |place: usize| self.levels[self.width + place].digit;
        let units = |place: usize| usize::from(self.multiples[0][factor(place)]);

        fill(&self.skeleton.multiplicand, &|place| self.levels[place].digit);
        fill(&self.skeleton.multiplier, &factor);
        fill(&self.skeleton.total, &|place| (self.column(place) + units(place)) % self.base);
        for row in &self.skeleton.rows {
            fill(&row.cells, &|place| self.multiples[place][factor(row.place)].into());
        }

        self.solution = solution;
        harvest.offer(&self.solution)
    }

    #[inline(always)]
    fn turn(&mut self, until: u64, harvest: &mut Harvest) -> Result<Turn, End> {
        while harvest.meter.work() < until {
            let depth = self.depth;
            let level = &mut self.levels[depth];
            if level.untried == 0 {
                let Some(above) = depth.checked_sub(1) else { return Ok(Turn::Finished) };
                self.depth = above;
                continue;
            }

            level.digit = level.untried.trailing_zeros() as usize;
            level.untried &= level.untried - 1;
            harvest.meter.spend(NODE_WORK + level.clues.len())?;
            harvest.meter.visit(1)?;
            if !harvest.enters(depth) {
                continue;
            }

            if depth + 1 == self.levels.len() {
                self.deliver(harvest)?;
                continue;
            }
            match depth.checked_sub(self.width) {
                None => self.leave_multiplicand(depth),
                Some(place) => self.leave_multiplier(place),
            }
            self.depth += 1;
        }
        Ok(Turn::Paused)
    }
}

impl Walk for RowWalk<'_> {
    fn run(&mut self, until: u64, harvest: &mut Harvest) -> Result<Turn, End> {
        cpu::tuned(
            #[inline(always)]
            || self.turn(until, harvest),
        )
    }
}

impl Clue {
    fn new(place: usize, digits: Small, carries: &Carries) -> Clue {
        let fitting = carries.0.iter().map(|state| {
            let each = DigitSet(digits.into()).iter().map(|it| &state.factors[usize::from(it.0)]);
            each.fold([0; _], |all, factors| std::array::from_fn(|at| all[at] | factors[at]))
        });
        Clue { place, fitting: fitting.collect() }
    }
}
