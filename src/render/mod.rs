//! Results as the command line shows them: tables, plots, layouts, JSON and CSV.
//!
//! This runs a comparison, and prints it:
//!
//! ```
//! use alphametic::compare::{Entrant, Experiment};
//! use alphametic::render::{Comparison, TableFormat};
//! use alphametic::{Budget, Strategy};
//! use std::ops::ControlFlow;
//!
//! let strategies: [Strategy; 2] = ["dfs".parse()?, "sat:sum=binary".parse()?];
//! let entrants = strategies.iter().map(|it| Entrant { label: it.label(), engine: it.engine() });
//! let experiment = Experiment::new(entrants.collect());
//!
//! let puzzles = ["SEND + MORE = MONEY".parse()?, "TWO + TWO = FOUR".parse()?];
//! let runs = experiment.run(&puzzles, &[], Budget::default(), |_, _| ControlFlow::Continue(()))?;
//!
//! let comparison = Comparison::new(&runs).details(true);
//! comparison.write(&mut std::io::stdout(), TableFormat::Markdown)?;
//! assert!(comparison.disagreements().is_empty());
//! # Ok::<(), alphametic::Error>(())
//! ```
//!
//! | To show | See |
//! |---|---|
//! | the tables of `compare` and `report` | [`Comparison`] |
//! | their plots, as SVG or pgfplots | `Figure`, with the feature `plots` |
//! | the tables of `inspect` | [`Inspection`] |
//! | answers, as `solve` writes them | [`AnswerWriter`] |
//! | a puzzle in columns | [`layout`] |
//! | a page of puzzles to print | [`worksheet`] |
//! | what the other commands print | [`explanation`], [`verdict`], [`decoded`], [`generated`], [`engines`] |
//!
//! In every format, users' text stays text. Keys and columns come in a fixed order.

mod answer;
mod comparison;
mod csv;
pub mod decoded;
pub mod engines;
pub mod explanation;
pub mod generated;
mod inspection;
mod json;
pub mod layout;
#[cfg(feature = "plots")]
mod plot;
mod standings;
mod table;
mod tex;
mod text;
mod units;
pub mod verdict;
pub mod worksheet;

pub use answer::{AnswerFormat, AnswerWriter};
pub use comparison::Comparison;
pub use inspection::{Inspection, InspectionTable};
pub use json::json_line;
#[cfg(feature = "plots")]
pub use plot::{Figure, PlotFormat};
pub use table::TableFormat;
pub use text::{printable, shortened};
