//! Exercises in order, with their hints.

use super::exercise::Exercise;
use super::hint::{Hint, Hinter};
use crate::error::{Error, Result};

/// Puzzles on one worksheet.
pub const MOST_PUZZLES: usize = 200;
/// Characters in a worksheet's title.
pub const MOST_TITLE_LENGTH: usize = 120;

/// What [`render::worksheet`](crate::render::worksheet) prints.
#[derive(Clone, Debug)]
pub struct Worksheet {
    pub(crate) title: String,
    pub(crate) exercises: Vec<Exercise>,
    /// One for each exercise.
    pub(crate) hints: Vec<Hint>,
}

impl Worksheet {
    /// Orders the exercises by grade and then by number of steps. Those without a grade come
    /// last, and ties keep their order.
    pub fn new(title: &str, mut exercises: Vec<Exercise>) -> Result<Worksheet> {
        check_title(title)?;
        check_count(exercises.len())?;
        if exercises.is_empty() {
            return Err(Error::Invalid("a worksheet needs at least one puzzle".into()));
        }

        // The steps before a search say nothing about how hard it is.
        exercises.sort_by_key(|it| it.difficulty.map_or((u8::MAX, 0), |grade| (grade, it.steps)));

        let mut hinter = Hinter::default();
        let hints = exercises.iter().map(|exercise| hinter.hint(exercise)).collect();
        Ok(Worksheet { title: title.to_owned(), exercises, hints })
    }
}

/// Refuses more than [`MOST_PUZZLES`], for a caller that has yet to solve them.
pub fn check_count(puzzles: usize) -> Result<()> {
    if puzzles <= MOST_PUZZLES {
        return Ok(());
    }
    Err(Error::Limit(format!("more than the limit of {MOST_PUZZLES} puzzles for a worksheet")))
}

/// Refuses a title of more than [`MOST_TITLE_LENGTH`] characters.
pub fn check_title(title: &str) -> Result<()> {
    if title.chars().count() <= MOST_TITLE_LENGTH {
        return Ok(());
    }
    Err(Error::Limit(format!(
        "the title is longer than the limit of {MOST_TITLE_LENGTH} characters"
    )))
}
