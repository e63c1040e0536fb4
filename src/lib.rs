//! Solves, explains and generates puzzles such as SEND + MORE = MONEY.
//!
//! ```
//! assert!(alphametic::is_solvable(&["SEND", "MORE"], "MONEY"));
//! ```
//!
//! For more than yes or no, parse a [`Puzzle`] under some [`Rules`], pick a [`Strategy`], and ask
//! a [`Solver`]:
//!
//! ```
//! use alphametic::{Digit, Puzzle, Rules, Solver, Status, Strategy};
//! use std::{ops::ControlFlow, time::Duration};
//!
//! let puzzle = Puzzle::parse("CINQ * SIX = TRENTE", &Rules::default())?;
//! let strategy: Strategy = "sat:sum=binary".parse()?;
//! let solver = Solver::new(strategy.engine()).timeout(Duration::from_secs(60));
//! let outcome = solver.stream(&puzzle, |solution| {
//!     assert_eq!(solution.filled(), "5409 * 142 = 768078");
//!     assert_eq!(solution.digit('Q'), Some(Digit(9)));
//!     ControlFlow::Continue(())
//! })?;
//! assert_eq!(outcome.status(), Status::Unique);
//! # Ok::<(), alphametic::Error>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | read files of puzzles | [`document`] |
//! | find the largest, smallest or every value of an expression | [`Solver::ask`] |
//! | judge an answer, or show the reasoning | [`verify()`], [`explain`] |
//! | find puzzles | [`generate`], [`instances`] |
//! | set puzzles for a class | [`worksheet`] |
//! | add an encoding or an engine, and compare it | [`encode`], [`Engine`], [`compare`] |
//! | see why one encoding wins | [`inspect`] |
//! | write formulas for other solvers, with a manifest | [`benchmark`] |
//! | write a model for SMT, PB or CP solvers | [`export`] |
//! | certify that there is no other solution | [`prove()`] |
//! | write answers, tables and plots | [`render`] |
//!
//! The library prints nothing by itself. With `default-features = false` it leaves out the command
//! line's dependencies, and the feature `plots` brings back the plots alone. The feature `cadical`
//! builds CaDiCaL in, and needs a C++ compiler and libclang.

mod abort;
mod backend;
pub mod benchmark;
mod budget;
mod capitals;
mod check;
pub mod cnf;
pub mod compare;
mod cpu;
mod digit;
pub mod document;
mod drawing;
pub mod encode;
pub mod engine;
mod error;
pub mod explain;
pub mod export;
mod function;
pub mod generate;
mod given;
pub mod inspect;
pub mod instances;
pub mod limits;
pub mod model;
mod name;
mod origin;
pub mod parallel;
mod parse;
mod process;
mod prove;
mod puzzle;
pub mod render;
mod rules;
mod solve;
mod task;
mod verify;
pub mod worksheet;

pub use backend::Answer;
pub use budget::{Budget, End};
pub use check::Solution;
pub use check::value::Fraction;
pub use digit::{Digit, DigitSet};
pub use engine::{Engine, Strategy};
pub use error::{Error, Result, SyntaxError};
pub use function::function_names;
pub use model::Model;
pub use name::Name;
pub use origin::Origin;
pub use prove::{Proof, prove};
pub use puzzle::{Letter, Puzzle, Relation, Symbol};
pub use rules::{DigitUse, Given, LeadingZero, Rules};
pub use solve::{Aim, Goal, Outcome, Question, Solver, Status, Values, is_solvable};
pub use task::Task;
pub use verify::{Verdict, verify};
