//! The text form of an engine and its options: `sat:sum=binary,distinct=pairwise`.

use std::str::FromStr;

use itertools::Itertools;

use super::dfs::{Dfs, Textbook};
use super::interface::Engine;
use super::sat::Sat;
use super::setting::{Configurable, label};
use crate::error::{Error, Result};
use crate::limits;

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
}

impl Strategy {
    /// Reads a list: `sat:sum=*` stands for every built-in value, `sum=order|binary` for those
    /// named, and several such options for every combination.
    pub fn expand(text: &str) -> Result<Vec<Strategy>> {
        let (name, options) = text.split_once(':').unwrap_or((text, ""));
        match name.trim().to_lowercase().as_str() {
            Dfs::NAME if only_prune(options) => {
                Ok(expand(options)?.into_iter().map(Strategy::Dfs).collect())
            }
            Dfs::NAME => Ok(expand(options)?.into_iter().map(Strategy::Textbook).collect()),
            Sat::NAME => {
                let built = |sat: Sat| sat.backend.check_built().map(|()| Strategy::Sat(sat));
                expand(options)?.into_iter().map(built).collect()
            }
            _ => Err(Error::Invalid(format!("there is no engine `{name}`; expected dfs or sat"))),
        }
    }

    /// The engine to run.
    pub fn engine(&self) -> &dyn Engine {
        match self {
            Strategy::Dfs(dfs) => dfs,
            Strategy::Sat(sat) => sat,
            Strategy::Textbook(textbook) => textbook,
        }
    }

    /// The shortest way to write the strategy, which leaves the defaults out.
    pub fn label(&self) -> String {
        match self {
            Strategy::Dfs(dfs) => label(dfs),
            Strategy::Sat(sat) => label(sat),
            Strategy::Textbook(textbook) => label(textbook),
        }
    }

    /// The engine that cross-checks this one.
    pub fn rival(&self) -> Strategy {
        match self {
            Strategy::Dfs(_) | Strategy::Textbook(_) => Strategy::Sat(Sat::default()),
            Strategy::Sat(_) => Strategy::Dfs(Dfs::default()),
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

/// The keys and lists of `key=list,key=list`.
fn pairs(options: &str) -> impl Iterator<Item = (&str, &str)> {
    let given = options.split(',').map(str::trim).filter(|option| !option.is_empty());
    given.map(|option| {
        option.split_once('=').map_or((option, ""), |(key, list)| (key.trim(), list.trim()))
    })
}

/// Whether the options are the DFS's own. Any other key asks for a textbook search.
fn only_prune(options: &str) -> bool {
    pairs(options).all(|(key, _)| Dfs::SETTINGS.iter().any(|setting| setting.key == key))
}

fn expand<E: Configurable + Clone>(options: &str) -> Result<Vec<E>> {
    let mut engines = vec![E::default()];
    let mut seen = Vec::new();
    for (key, list) in pairs(options) {
        let setting = E::SETTINGS.iter().find(|setting| setting.key == key).ok_or_else(|| {
            let keys = E::SETTINGS.iter().map(|setting| setting.key).join(", ");
            Error::Invalid(format!("{} has no option `{key}`; expected one of {keys}", E::NAME))
        })?;
        if seen.contains(&key) {
            return Err(Error::Invalid(format!("the option `{key}` is given twice")));
        }
        seen.push(key);
        let builtin = (setting.values)().into_iter().map(|value| value.0).collect_vec();
        let values = if list == "*" {
            builtin.clone()
        } else {
            list.split('|').map(str::trim).unique().collect()
        };
        if engines.len() * values.len() > limits::STRATEGIES {
            return Err(Error::Limit(format!(
                "the list has more than the limit of {} strategies",
                limits::STRATEGIES
            )));
        }
        let with = |(engine, value): (&E, &&str)| {
            let mut engine = engine.clone();
            let wrong = || {
                Error::Invalid(format!(
                    "`{value}` is not a value of {key}=; expected one of {}",
                    builtin.join(", ")
                ))
            };
            (setting.set)(&mut engine, value).map(|()| engine).ok_or_else(wrong)
        };
        engines = engines.iter().cartesian_product(&values).map(with).try_collect()?;
    }
    Ok(engines)
}
