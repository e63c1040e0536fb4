//! The values that one knob takes in a sweep.

use std::str::FromStr;

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::limits;

/// Whole numbers and ranges with commas between them, such as `2,8-16:4,20..22`.
///
/// A range includes both ends, and may have a step after a colon. A value that comes twice counts
/// once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Values(Vec<u32>);

impl Values {
    /// The values in the order in which they were given. There is at least one.
    pub fn as_slice(&self) -> &[u32] {
        &self.0
    }
}

impl From<u32> for Values {
    fn from(value: u32) -> Values {
        Values(vec![value])
    }
}

impl FromStr for Values {
    type Err = Error;

    fn from_str(text: &str) -> Result<Values> {
        let ranges: Vec<_> = text.split(',').map(range).try_collect()?;
        let values = ranges.into_iter().flatten().unique().take(limits::SETTINGS + 1).collect_vec();

        if values.len() > limits::SETTINGS {
            return Err(too_many_settings());
        }
        Ok(Values(values))
    }
}

pub(super) fn too_many_settings() -> Error {
    Error::Limit(format!("the sweep has more than the limit of {} settings", limits::SETTINGS))
}

fn range(item: &str) -> Result<impl Iterator<Item = u32>> {
    let number = |text: &str| {
        text.trim().parse::<u32>().map_err(|_| {
            Error::Invalid(format!(
                "expected a whole number up to {}, or a range such as 8-16, 8..16 or 8-16:2, found `{item}`",
                u32::MAX
            ))
        })
    };

    // A step needs a range, so `8:16` is refused and not read as 8 alone.
    let Some((first, rest)) = ["..=", "..", "-"].iter().find_map(|dots| item.split_once(dots))
    else {
        return number(item).map(|only| (only..=only).step_by(1));
    };
    let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));

    let first = number(first)?;
    let last = number(last)?;
    let step = number(step)?;
    if first > last || step == 0 {
        return Err(Error::Invalid(format!(
            "the range `{item}` must run upward, in steps of at least 1"
        )));
    }
    Ok((first..=last).step_by(step as usize))
}
