//! The puzzles of one setting and one seed.

use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::setting::{Family, Setting, Shape};
use super::{product, skeleton, sum};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::origin::Origin;
use crate::parse::parse;
use crate::puzzle::Puzzle;
use crate::solve::{Solver, Status};

/// Draws for one puzzle before a family is taken to have none of that shape.
const DRAWS: usize = 20_000;

/// An endless list of puzzles, the same for the same seed. Each has its [`Puzzle::origin`].
///
/// It ends for good when time runs out. No draw is ever passed over for being slow, so a slower
/// machine gets a shorter list and never a different one.
pub struct Instances<'a> {
    setting: Setting,
    rng: ChaCha8Rng,
    budget: Budget<'a>,
    timeout: Option<Duration>,
    ended: bool,
}

impl<'a> Instances<'a> {
    /// The list for [`Setting::new`]. Fails if no such puzzle can be written.
    pub fn new(
        family: Family,
        shape: Shape,
        seed: u64,
        budget: Budget<'a>,
    ) -> Result<Instances<'a>> {
        Instances::of(Setting::new(family, shape), seed, budget)
    }

    /// Fails if no such puzzle can be written.
    pub fn of(setting: Setting, seed: u64, budget: Budget<'a>) -> Result<Instances<'a>> {
        setting.validate()?;

        let rng = ChaCha8Rng::seed_from_u64(seed);
        Ok(Instances { setting, rng, budget, timeout: None, ended: false })
    }

    /// Also ends the list if one puzzle takes this long to find.
    pub fn timeout(self, timeout: impl Into<Option<Duration>>) -> Self {
        Instances { timeout: timeout.into(), ..self }
    }

    fn draw(&mut self, budget: Budget) -> Result<Option<Puzzle>> {
        let family = self.setting.family;
        let draft = match family {
            Family::Product => Some(product::draw(&mut self.rng, &self.setting)),
            Family::Skeleton => Some(skeleton::draw(&mut self.rng, &self.setting)),
            _ => sum::draw(&mut self.rng, &self.setting),
        };
        let Some(draft) = draft else { return Ok(None) };

        let puzzle = parse(&draft.text, &draft.rules)?;
        if !self.is_of_family(&puzzle, budget)? {
            return Ok(None);
        }

        Ok(Some(puzzle.with_origin(Origin {
            family: Some(family.name().to_owned()),
            knobs: self.setting.knobs(),
            planted: draft.digits,
        })))
    }

    /// Whether the puzzle has as many solutions as its family promises.
    fn is_of_family(&mut self, puzzle: &Puzzle, budget: Budget) -> Result<bool> {
        let wanted = match self.setting.family {
            Family::Planted | Family::Product | Family::Skeleton => return Ok(true),
            Family::NearMiss => Status::None,
            Family::Unique | Family::Noip => Status::Unique,
        };

        let outcome = Solver::default().budget(budget).solve(puzzle)?;
        self.ended = outcome.end.is_undecided();
        Ok(outcome.status() == wanted)
    }
}

impl Iterator for Instances<'_> {
    type Item = Result<Puzzle>;

    fn next(&mut self) -> Option<Result<Puzzle>> {
        let budget = self.budget.within(self.timeout);
        for _ in 0..DRAWS {
            self.ended |= budget.check().is_err();
            if self.ended {
                return None;
            }

            if let Some(puzzle) = self.draw(budget).transpose() {
                return Some(puzzle);
            }
        }
        Some(Err(Error::Invalid(format!(
            "{DRAWS} random sums of {} gave none of this family; try longer words",
            self.setting.shape
        ))))
    }
}
