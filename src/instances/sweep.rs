//! Every combination of the values of a family's knobs.

use itertools::iproduct;

use super::setting::{Family, Setting, Shape};
use super::values::{Values, too_many_settings};
use crate::error::{Error, Result};
use crate::limits;
use crate::rules::Rules;

/// Digits in each addend, up to base 10.
const ADDEND_WIDTH: usize = 6;
/// Digits in a multiplicand.
const FACTOR_WIDTH: usize = 4;

/// A family, and the values of its knobs. A knob that is `None` has its usual value.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep {
    /// The kind of puzzle.
    pub family: Family,
    /// The number base; usually 10.
    pub base: Option<Values>,
    /// How many words a sum adds; usually 2.
    pub addends: Option<Values>,
    /// Digits in each addend: usually 6, but the base for NOIP sums and above base 10. Or digits
    /// in the multiplicand: usually 4.
    pub width: Option<Values>,
    /// Digits in the multiplier; usually as many as in the multiplicand.
    pub multiplier: Option<Values>,
    /// The percentage of a skeleton's digits that is shown; usually 20.
    pub shown: Option<Values>,
}

impl Sweep {
    /// The one usual setting of `family`.
    pub fn new(family: Family) -> Sweep {
        Sweep { family, base: None, addends: None, width: None, multiplier: None, shown: None }
    }

    /// Every combination, with the base changing slowest. Fails if any of them cannot be written.
    pub fn settings(&self) -> Result<Vec<Setting>> {
        self.refuse_foreign_knobs()?;

        let combinations = iproduct!(
            choices(&self.base),
            choices(&self.addends),
            choices(&self.width),
            choices(&self.multiplier),
            choices(&self.shown)
        );

        let mut settings = Vec::new();
        for (base, addends, width, multiplier, shown) in combinations {
            if settings.len() == limits::SETTINGS {
                return Err(too_many_settings());
            }

            let base = base.map_or(Rules::default().base, |base| base as u32);
            let width = width.unwrap_or(self.usual_width(base));
            let shape = Shape { base, addends: addends.unwrap_or(2), width };

            let mut setting = Setting::new(self.family, shape);
            setting.multiplier = multiplier.unwrap_or(setting.multiplier);
            setting.shown = shown.unwrap_or(setting.shown);
            setting.validate()?;
            settings.push(setting);
        }
        Ok(settings)
    }

    /// A knob that the family ignores would only repeat its puzzles.
    fn refuse_foreign_knobs(&self) -> Result<()> {
        let knobs = [
            ("addends", &self.addends, self.family.is_sum()),
            ("multiplier", &self.multiplier, !self.family.is_sum()),
            ("shown", &self.shown, self.family == Family::Skeleton),
        ];

        match knobs.iter().find(|(_, values, applies)| values.is_some() && !applies) {
            None => Ok(()),
            Some((name, ..)) => Err(Error::Invalid(format!(
                "the family `{}` has no knob `{name}`",
                self.family.name()
            ))),
        }
    }

    fn usual_width(&self, base: u32) -> usize {
        match self.family {
            Family::Product | Family::Skeleton => FACTOR_WIDTH,
            Family::Noip => base as usize,
            _ if base > 10 => base as usize,
            _ => ADDEND_WIDTH,
        }
    }
}

/// Each value of a knob, or one `None` for its usual value.
fn choices(knob: &Option<Values>) -> Vec<Option<usize>> {
    match knob {
        Some(values) => values.as_slice().iter().map(|&value| Some(value as usize)).collect(),
        None => vec![None],
    }
}
