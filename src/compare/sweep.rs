//! A summary, split along one knob of the puzzles.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use itertools::Itertools;

use super::row::Row;
use super::summary::Summary;
use crate::error::{Error, Result};

const BASE: &str = "base";
const FAMILY: &str = "family";

/// Where a puzzle lies along a knob.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum KnobValue {
    /// A setting, such as a base.
    Number(u64),
    /// A family.
    Name(String),
    /// Its runs do not have the knob.
    Unknown,
}

impl fmt::Display for KnobValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            KnobValue::Number(number) => number.fmt(f),
            KnobValue::Name(name) => name.fmt(f),
            KnobValue::Unknown => "unknown".fmt(f),
        }
    }
}

/// The puzzles at one value of a knob.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step<'a> {
    /// The value.
    pub value: KnobValue,
    /// The puzzles, with the engines, measure and baseline of the whole.
    pub summary: Summary<'a>,
}

/// A summary, split along `family` or a key of its runs' knobs. Every run has `base`, in its rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep<'a> {
    /// The knob.
    pub knob: String,
    /// One for each value, in rising order. Every puzzle is in one of them.
    pub steps: Vec<Step<'a>>,
}

impl<'a> Sweep<'a> {
    /// Splits `summary` along `knob`.
    pub fn new(summary: &Summary<'a>, knob: &str) -> Sweep<'a> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for row in &summary.rows {
            groups.entry(value(row, knob)).or_default().push(row.clone());
        }

        let step = |(value, rows)| Step { value, summary: summary.with_rows(rows) };
        Sweep { knob: knob.to_owned(), steps: groups.into_iter().map(step).collect() }
    }

    /// It is an error if no run of `summaries` has `knob`.
    pub fn check(summaries: &[Summary], knob: &str) -> Result<()> {
        let known: BTreeSet<_> = summaries.iter().flat_map(knobs).collect();
        if known.contains(knob) {
            return Ok(());
        }

        let known = known.iter().join(", ");
        Err(Error::Invalid(format!("no run has the knob `{knob}`; expected one of {known}")))
    }

    /// The puzzles that have the knob, as one summary. `None` if there are none.
    pub fn placed(&self) -> Option<Summary<'a>> {
        let mut steps = self.steps.iter().filter(|step| step.value != KnobValue::Unknown);
        let rows = steps.clone().flat_map(|step| step.summary.rows.clone()).collect();
        Some(steps.next()?.summary.with_rows(rows))
    }

    /// The other knobs that vary within a step, so that its figures pool their values.
    pub fn pooled(&self) -> BTreeSet<&'a str> {
        let varying = |step: &Step<'a>| {
            let values = |knob| step.summary.rows.iter().map(move |row| value(row, knob));
            knobs(&step.summary).into_iter().filter(|knob| !values(knob).all_equal()).collect_vec()
        };
        self.steps.iter().flat_map(varying).collect()
    }
}

fn knobs<'a>(summary: &Summary<'a>) -> BTreeSet<&'a str> {
    let mut knobs = BTreeSet::from([BASE]);
    for run in summary.runs() {
        knobs.extend(run.knobs.keys().map(String::as_str));
        knobs.extend(run.family.as_ref().map(|_| FAMILY));
    }
    knobs
}

/// Any run on a puzzle can tell, since older runs of it may have no knobs.
fn value(row: &Row, knob: &str) -> KnobValue {
    let value = match knob {
        BASE => Some(KnobValue::Number(row.first.rules.base.into())),
        FAMILY => row.runs().filter_map(|run| run.family.clone()).min().map(KnobValue::Name),
        _ => row.runs().filter_map(|run| run.knobs.get(knob).copied()).min().map(KnobValue::Number),
    };
    value.unwrap_or(KnobValue::Unknown)
}
