//! The formats that a model can be written in.

use std::io::Write;

use super::flat::Flat;
use super::opb::Opb;
use super::{json, minizinc, opb, smtlib};
use crate::error::Result;

/// The language of some family of solvers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Pseudo-Boolean constraints, for linear puzzles.
    Opb,
    /// SMT-LIB 2.6, in the theory of integers.
    SmtLib,
    /// MiniZinc.
    MiniZinc,
    /// One JSON object, as [`Program`](crate::engine::Program) engines get it.
    Json,
}

impl Format {
    /// Writes `flat`. One that the format cannot hold is refused before anything is written.
    pub fn write(self, flat: &Flat, out: &mut impl Write) -> Result<()> {
        match self {
            Format::Opb => Opb::new(flat, opb::INTEGERS)?.write(out)?,
            Format::SmtLib => {
                smtlib::write_model(flat, out)?;
                writeln!(out, "\n{}\n{}", smtlib::ASK_VERDICT, smtlib::ask_letters(flat))?;
            }
            Format::MiniZinc => {
                flat.check_fits(minizinc::INTEGERS)?;
                minizinc::write(flat, out)?;
            }
            Format::Json => writeln!(out, "{}", json::text(flat)?)?,
        }
        Ok(())
    }
}
