//! The fields of a record that say where its puzzle came from.
//!
//! Other programs may use the same names for other things. A value of another form is treated like
//! any unknown field: passed over, unless it may be a rule.

use std::collections::BTreeMap;

use super::members::{Members, as_cell};
use super::rule_values::check_member;
use crate::name::Name;
use crate::origin::{BASE_KNOB, Origin};

/// Takes a field if it belongs to the `origin`, and says whether it did.
pub(super) fn take(origin: &mut Origin, name: &str, value: &str) -> Result<bool, String> {
    match name {
        "family" if !value.starts_with(['{', '[']) => origin.family = Some(value.to_owned()),
        "knobs" if let Ok(members) = serde_json::from_str(value) => origin.knobs = knobs(members)?,
        "planted" if let Some(digits) = planted(value) => origin.planted = digits,
        _ => return Ok(false),
    }
    Ok(true)
}

/// The members that are whole numbers. Only the base may be both a knob and a rule.
fn knobs(Members(members): Members) -> Result<BTreeMap<String, u64>, String> {
    let mut knobs = BTreeMap::new();
    for (name, value) in members {
        let value = as_cell(value);
        let number = value.strip_suffix(".0").unwrap_or(&value).parse().ok();

        if name != BASE_KNOB || number.is_none() {
            check_member("knobs", &name, &value)?;
        }
        knobs.extend(number.map(|number| (name, number)));
    }
    Ok(knobs)
}

fn planted(value: &str) -> Option<BTreeMap<String, u8>> {
    let digits: BTreeMap<String, u8> = serde_json::from_str(value).ok()?;
    digits.keys().all(|name| name.parse::<Name>().is_ok()).then_some(digits)
}
