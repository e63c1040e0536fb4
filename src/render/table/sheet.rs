//! What a table holds, whatever its format.

use serde_json::Value;

use crate::compare::Bound;
use crate::render::text::{printable, shortened};
use crate::render::units::{figures, time};

/// Characters of a heading that people see.
const HEADING_LENGTH: usize = 44;

pub struct Sheet {
    pub fields: Vec<Field>,
    /// Each has a datum for every field.
    pub rows: Vec<Vec<Datum>>,
    /// Sentences without which a person would misread the table.
    pub notes: Vec<String>,
}

/// A column's title for people, and its key for programs.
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
    Seconds(f64),
    Ratio(f64, Bound),
    /// A time that is not known, because the time limit cut it off.
    Unsolved,
    /// A value for programs, which people find in a note or in another cell.
    Hidden(Value),
    Empty,
}

impl Datum {
    /// What people see.
    pub fn shown(&self) -> String {
        match self {
            Datum::Text(text) => printable(text).into_owned(),
            Datum::Heading { text, first: true } => {
                printable(&shortened(text, HEADING_LENGTH)).into_owned()
            }
            Datum::Count(count) => count.to_string(),
            Datum::Seconds(seconds) => time(*seconds),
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
            Datum::Seconds(number) | Datum::Ratio(number, _) => (*number).into(),
            Datum::Hidden(value) => value.clone(),
            Datum::Unsolved | Datum::Empty => Value::Null,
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
