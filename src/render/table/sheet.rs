//! What a table holds, whatever its format.

use serde_json::Value;

use crate::compare::Bound;
use crate::render::text::{printable, shortened};
use crate::render::units::{Unit, figures, time, trimmed};

/// Characters of a heading that people see.
const HEADING_LENGTH: usize = 44;

pub struct Sheet {
    pub fields: Vec<Field>,
    /// Each has a datum for every field.
    pub rows: Vec<Vec<Datum>>,
    /// Sentences without which a person would misread the table.
    pub notes: Vec<String>,
}

impl Sheet {
    /// Those of a row's `items`, one for each field, that programs get.
    pub fn keyed<'a, T>(&'a self, items: &'a [T]) -> impl Iterator<Item = (&'static str, &'a T)> {
        let keys = self.fields.iter().map(|field| field.key);
        keys.zip(items).filter(|(key, _)| !key.is_empty())
    }
}

/// A column's title for people, and its key for programs. Only people get one with an empty key.
pub struct Field {
    pub title: String,
    pub key: &'static str,
}

impl Field {
    pub fn new(title: impl Into<String>, key: &'static str) -> Field {
        Field { title: title.into(), key }
    }
}

/// The content of one cell.
pub enum Datum {
    Text(String),
    /// Text that people see only in the `first` of its run of rows, and shortened.
    Heading {
        text: String,
        first: bool,
    },
    Count(u64),
    /// A quantile of counts, which may lie between two of them.
    Number(f64),
    Seconds(f64),
    Ratio(f64, Bound),
    /// A time that is not known, because the time limit cut it off.
    Unsolved,
    /// A value for programs, which people find in a note or in another cell.
    Hidden(Value),
    Empty,
    /// Text for people that stands among numbers.
    Remark(String),
    /// A lower bound.
    AtLeast(Box<Datum>),
    /// A datum, and a remark that people see in brackets after it.
    Noted(Box<Datum>, String),
    /// The best of those that it stands beside.
    Best(Box<Datum>),
}

impl Datum {
    /// The time that it shows, if any.
    pub fn seconds(&self) -> Option<f64> {
        match self {
            Datum::Seconds(seconds) => Some(*seconds),
            Datum::AtLeast(datum) | Datum::Noted(datum, _) | Datum::Best(datum) => datum.seconds(),
            _ => None,
        }
    }

    /// What people see. With a `unit`, which the header names, a time is a bare number.
    pub fn shown(&self, unit: Option<Unit>) -> String {
        match self {
            Datum::Text(text) => printable(text).into_owned(),
            Datum::Heading { text, first: true } => {
                printable(&shortened(text, HEADING_LENGTH)).into_owned()
            }
            Datum::Count(count) => count.to_string(),
            Datum::Number(number) => trimmed(&figures(*number)).to_owned(),
            Datum::Seconds(seconds) => {
                unit.map_or_else(|| time(*seconds), |it| it.number(*seconds))
            }
            Datum::Remark(text) => text.clone(),
            Datum::AtLeast(datum) => format!("≥{}", datum.shown(unit)),
            Datum::Noted(datum, remark) => format!("{} ({remark})", datum.shown(unit)),
            Datum::Best(datum) => datum.shown(unit),
            Datum::Ratio(ratio, bound) => format!("{}{}×", mark(*bound), figures(*ratio)),
            Datum::Unsolved => "unsolved".into(),
            Datum::Heading { .. } | Datum::Hidden(_) | Datum::Empty => String::new(),
        }
    }

    /// What programs get.
    pub fn value(&self) -> Value {
        match self {
            Datum::Text(text) | Datum::Heading { text, .. } => text.as_str().into(),
            Datum::Count(count) => (*count).into(),
            Datum::Number(number) | Datum::Seconds(number) | Datum::Ratio(number, _) => {
                (*number).into()
            }
            Datum::Hidden(value) => value.clone(),
            Datum::AtLeast(datum) | Datum::Noted(datum, _) | Datum::Best(datum) => datum.value(),
            Datum::Unsolved | Datum::Empty | Datum::Remark(_) => Value::Null,
        }
    }
}

/// What stands before a ratio to show that it is not the true one.
fn mark(bound: Bound) -> &'static str {
    match bound {
        Bound::Exact => "",
        Bound::AtMost => "<",
        Bound::AtLeast => ">",
        Bound::Neither => "~",
    }
}
