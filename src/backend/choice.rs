//! The choice of a solver, and its name in a strategy.

use super::batsat::Batsat;
use super::counters::Counters;
use super::program::Program;
use super::session::Session;
use super::varisat::Varisat;
use crate::abort::Abort;
use crate::budget::Budget;
use crate::cnf::Cnf;
use crate::error::{Error, Result};
use crate::process::Launch;

/// Which SAT solver runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// varisat, in this process.
    #[default]
    Varisat,
    /// batsat, in this process.
    Batsat,
    /// CaDiCaL, in this process. Without the cargo feature `cadical`, using it is an error.
    Cadical,
    /// A program that takes a DIMACS file as its argument.
    Program(String),
}

/// The solvers in the process, and what `engines` says of each.
static IN_PROCESS: [(Backend, &str); 3] = [
    (Backend::Varisat, "the built-in solver; any other value is a DIMACS solver's name or path"),
    (Backend::Batsat, "a MiniSat in the process, which counts conflicts"),
    (Backend::Cadical, "CaDiCaL in the process, which counts conflicts"),
];

impl Backend {
    /// The solver in the process that has this name, or else the program.
    pub(crate) fn named(name: &str) -> Backend {
        let known = IN_PROCESS.iter().find(|row| row.0.name() == name);
        known.map_or_else(|| Backend::Program(name.to_owned()), |row| row.0.clone())
    }

    pub(crate) fn name(&self) -> &str {
        match self {
            Backend::Varisat => "varisat",
            Backend::Batsat => "batsat",
            Backend::Cadical => "libcadical",
            Backend::Program(name) => name,
        }
    }

    /// The name and description of each solver that this build holds.
    pub(crate) fn listed() -> Vec<(&'static str, &'static str)> {
        let built = IN_PROCESS.iter().filter(|row| row.0.check_built().is_ok());
        built.map(|(backend, about)| (backend.name(), *about)).collect()
    }

    /// Refuses a solver that this build has left out.
    pub(crate) fn check_built(&self) -> Result<()> {
        match self {
            Backend::Cadical if !cfg!(feature = "cadical") => Err(cadical_is_left_out()),
            _ => Ok(()),
        }
    }

    /// The counters of a search that ends before the solver is called.
    pub(crate) fn unused_counters(&self) -> Counters {
        match self {
            Backend::Batsat | Backend::Cadical => Counters::ZERO,
            Backend::Varisat | Backend::Program(_) => Counters::default(),
        }
    }

    /// Starts the solver on `cnf`. A program gets the flags `args`.
    pub(crate) fn open<'a>(
        &'a self,
        args: &str,
        cnf: &Cnf,
        budget: Budget<'a>,
    ) -> Result<Box<dyn Session + 'a>, Abort> {
        Ok(match self {
            Backend::Varisat => Box::new(Varisat::new(cnf, budget)?),
            Backend::Batsat => Box::new(Batsat::new(cnf, budget)?),
            #[cfg(feature = "cadical")]
            Backend::Cadical => Box::new(super::cadical::Cadical::new(cnf, budget)?),
            #[cfg(not(feature = "cadical"))]
            Backend::Cadical => return Err(cadical_is_left_out().into()),
            Backend::Program(name) => {
                let solver = Launch { program: name.clone(), args: args.to_owned() };
                Box::new(Program::new(solver, cnf.clone(), budget))
            }
        })
    }
}

fn cadical_is_left_out() -> Error {
    let message = "solver=libcadical is not in this build; install with `cargo install --locked --path . --features cadical`, which needs a C++ compiler and libclang, or run the program with solver=cadical";
    Error::Invalid(message.into())
}
