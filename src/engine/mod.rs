//! Engines: the ways to find a [`Model`](crate::Model)'s solutions.

pub(crate) mod dfs;
mod interface;
mod options;
mod outside;
mod sat;
mod setting;
pub(crate) mod spec;
mod strategy;

pub use dfs::{Dfs, DigitOrder, LetterOrder, Prune, Textbook};
pub use interface::{Engine, Found, Run, Stats};
pub use options::{Listing, listings, outside_listings};
pub use outside::{Cp, Pb, Program, Smt};
pub use sat::Sat;
pub use strategy::Strategy;

pub use crate::backend::choice::Backend;
pub use crate::process::Launch;
pub use crate::task::Task;
