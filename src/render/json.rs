//! JSON that is safe to show, with its keys in the order in which they were given.

use serde::{Serialize, Serializer};

use super::text::is_unprintable;
use crate::check::Solution;
use crate::origin::Origin;

/// `value` as one line of JSON that is safe to show, such as a [`Record`](crate::compare::Record).
///
/// # Panics
///
/// If `value` has no form in JSON. Every type of this crate that can be serialized has one.
pub fn json_line(value: &impl Serialize) -> String {
    to_json(value) + "\n"
}

pub fn to_json(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).expect("the value has a form in JSON");
    if !text.contains(is_unprintable) {
        return text;
    }

    let escape = |c| if is_unprintable(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    text.chars().map(escape).collect()
}

/// The members of `origin` without braces around them, unless there are none.
pub fn origin_members(origin: &Origin) -> Option<String> {
    let object = to_json(origin);
    let members = &object[1..object.len() - 1];
    (!members.is_empty()).then(|| members.to_owned())
}

/// An object that keeps its keys in order. serde_json's map sorts them or not, by a feature that
/// any crate in the build can turn on.
#[derive(Default)]
pub struct JsonObject {
    members: Vec<String>,
}

impl JsonObject {
    pub fn with(mut self, key: &str, value: impl Serialize) -> JsonObject {
        self.members.push([to_json(&key), to_json(&value)].join(":"));
        self
    }

    /// Adds the members of a puzzle's origin.
    pub fn with_origin(mut self, origin: Option<&Origin>) -> JsonObject {
        self.members.extend(origin.and_then(origin_members));
        self
    }

    pub fn line(self) -> String {
        format!("{{{}}}\n", self.members.join(","))
    }
}

/// Serializes as `{"S":9,…}`, with the letters in order of appearance.
pub struct JsonSolution<'a>(pub Solution<'a>);

impl Serialize for JsonSolution<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, digit)| (name.to_string(), digit.0)))
    }
}
