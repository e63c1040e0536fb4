//! The text form of an engine and its options: `sat:sum=binary,distinct=pairwise`.

use std::str::FromStr;

use itertools::Itertools;

use super::dfs::{Dfs, Textbook};
use super::interface::Engine;
use super::outside::{Cp, Pb, Program, Smt};
use super::sat::Sat;
use super::setting::{Configurable, label};
use super::spec::{self, Given};
use crate::error::{Error, Result};
use crate::limits;

/// The option of every engine that says what to call the strategy.
const NAME: &str = "name";

/// A built-in engine with its options.
///
/// ```
/// let strategy: alphametic::Strategy = "sat:sum=binary".parse()?;
/// assert!(strategy.engine().spec().starts_with("sat:sum=binary,distinct=auto"));
/// # Ok::<(), alphametic::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Strategy {
    /// The depth-first search.
    Dfs(Dfs),
    /// The SAT engine.
    Sat(Sat),
    /// A textbook search with a chosen order of letters or digits.
    Textbook(Textbook),
    /// An SMT solver.
    Smt(Smt),
    /// A pseudo-Boolean solver.
    Pb(Pb),
    /// A constraint solver.
    Cp(Cp),
    /// A program that speaks our protocol.
    Program(Program),
    /// A strategy with the option `name=`.
    Named {
        /// What tables and plots call it.
        name: String,
        /// What runs.
        strategy: Box<Strategy>,
    },
}

impl Strategy {
    /// Reads a list: `sat:sum=*` stands for every built-in value, `sum=order|binary` for those
    /// named, and several such options for every combination.
    pub fn expand(text: &str) -> Result<Vec<Strategy>> {
        let (engine, options) = text.split_once(':').unwrap_or((text, ""));
        let mut options = spec::options(options)?;
        let name = options.iter().position(|given| given.key == NAME).map(|at| options.remove(at));

        let strategies = Strategy::of_engine(engine.trim(), &options)?;
        match name {
            Some(name) => Ok(vec![named(strategies, name.values)?]),
            None => Ok(strategies),
        }
    }

    fn of_engine(engine: &str, options: &[Given]) -> Result<Vec<Strategy>> {
        match engine.to_lowercase().as_str() {
            Dfs::NAME if only_prune(options) => {
                Ok(expand(options)?.into_iter().map(Strategy::Dfs).collect())
            }
            Dfs::NAME => Ok(expand(options)?.into_iter().map(Strategy::Textbook).collect()),
            Sat::NAME => expand(options)?
                .into_iter()
                .map(|sat: Sat| sat.checked().map(Strategy::Sat))
                .collect(),
            Smt::NAME => Ok(expand(options)?.into_iter().map(Strategy::Smt).collect()),
            Pb::NAME => Ok(expand(options)?.into_iter().map(Strategy::Pb).collect()),
            Cp::NAME => Ok(expand(options)?.into_iter().map(Strategy::Cp).collect()),
            Program::NAME if options.iter().all(|given| given.key != "command") => {
                Err(Error::Invalid("expected a program, as in program:command=./solver".into()))
            }
            Program::NAME => Ok(expand(options)?.into_iter().map(Strategy::Program).collect()),
            _ => Err(Error::Invalid(format!(
                "there is no engine `{engine}`; expected dfs, sat, smt, pb, cp or program"
            ))),
        }
    }

    /// The strategy without the name that its user gave it.
    pub fn unnamed(&self) -> &Strategy {
        match self {
            Strategy::Named { strategy, .. } => strategy.unnamed(),
            other => other,
        }
    }

    /// The engine to run.
    pub fn engine(&self) -> &dyn Engine {
        match self {
            Strategy::Dfs(dfs) => dfs,
            Strategy::Sat(sat) => sat,
            Strategy::Textbook(textbook) => textbook,
            Strategy::Smt(smt) => smt,
            Strategy::Pb(pb) => pb,
            Strategy::Cp(cp) => cp,
            Strategy::Program(program) => program,
            Strategy::Named { strategy, .. } => strategy.engine(),
        }
    }

    /// Its name, or else the shortest way to write it, which leaves the defaults out.
    pub fn label(&self) -> String {
        match self {
            Strategy::Dfs(dfs) => label(dfs),
            Strategy::Sat(sat) => label(sat),
            Strategy::Textbook(textbook) => label(textbook),
            Strategy::Smt(smt) => label(smt),
            Strategy::Pb(pb) => label(pb),
            Strategy::Cp(cp) => label(cp),
            Strategy::Program(program) => label(program),
            Strategy::Named { name, .. } => name.clone(),
        }
    }

    /// The engine that cross-checks this one.
    pub fn rival(&self) -> Strategy {
        match self.unnamed() {
            Strategy::Dfs(_) | Strategy::Textbook(_) => Strategy::Sat(Sat::default()),
            _ => Strategy::Dfs(Dfs::default()),
        }
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Strategy> {
        let several = |_| {
            Error::Invalid(format!("`{text}` is a list of strategies, where only one can be used"))
        };
        Strategy::expand(text)?.into_iter().exactly_one().map_err(several)
    }
}

/// Whether the options are the DFS's own. Any other key asks for a textbook search.
fn only_prune(options: &[Given]) -> bool {
    options.iter().all(|given| Dfs::SETTINGS.iter().any(|setting| setting.key == given.key))
}

/// Gives the only one of `strategies` the only one of `names`.
fn named(strategies: Vec<Strategy>, names: Option<Vec<String>>) -> Result<Strategy> {
    let name = names.into_iter().flatten().exactly_one().ok().filter(|name| !name.is_empty());
    match (name, strategies.into_iter().exactly_one()) {
        (Some(name), Ok(strategy)) => Ok(Strategy::Named { name, strategy: Box::new(strategy) }),
        _ => Err(Error::Invalid("name= takes one name, for one strategy and not a list".into())),
    }
}

fn expand<E: Configurable + Clone>(options: &[Given]) -> Result<Vec<E>> {
    let mut engines = vec![E::default()];
    for Given { key, values } in options {
        let setting = E::SETTINGS.iter().find(|setting| setting.key == *key).ok_or_else(|| {
            let keys = E::SETTINGS.iter().map(|setting| setting.key).join(", ");
            Error::Invalid(format!(
                "{} has no option `{key}`; expected one of {keys}, {NAME} (a value with a comma goes in quotes)",
                E::NAME
            ))
        })?;

        let builtin = (setting.values)().into_iter().map(|value| value.0).collect_vec();
        let values = match values {
            Some(values) => values.iter().map(String::as_str).collect(),
            None if builtin.is_empty() => vec![""],
            None => builtin.clone(),
        };
        if engines.len() * values.len() > limits::STRATEGIES {
            return Err(Error::Limit(format!(
                "the list has more than the limit of {} strategies",
                limits::STRATEGIES
            )));
        }

        let wrong = |value: &str| match builtin.join(", ") {
            known if known.is_empty() => format!("{key}= needs a value"),
            known => format!("`{value}` is not a value of {key}=; expected one of {known}"),
        };
        let with = |(engine, value): (&E, &&str)| {
            let mut engine = engine.clone();
            let set = (setting.set)(&mut engine, value);
            set.map(|()| engine).ok_or_else(|| Error::Invalid(wrong(value)))
        };
        engines = engines.iter().cartesian_product(&values).map(with).try_collect()?;
    }
    Ok(engines)
}
