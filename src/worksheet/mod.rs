//! Puzzles for a class: each with one solution, a grade and a hint, and the easiest first.
//!
//! ```
//! use alphametic::worksheet::{Exercise, Worksheet};
//! use alphametic::{Budget, render};
//!
//! let puzzle = "SEND + MORE = MONEY".parse()?;
//! let exercise = Exercise::new(puzzle, Budget::default())?.expect("it has one solution");
//! let sheet = Worksheet::new("Week 3", vec![exercise])?;
//! assert!(render::worksheet::html(&sheet)?.contains("<h1>Week 3</h1>"));
//! # Ok::<(), alphametic::Error>(())
//! ```

mod exercise;
pub(crate) mod hint;
mod sheet;

pub use exercise::{Exercise, Unfit};
pub use sheet::{MOST_PUZZLES, MOST_TITLE_LENGTH, Worksheet, check_count, check_title};
