//! The fields that JSON and CSV answers share.

use crate::budget::End;
use crate::render::json::to_json;
use crate::rules::Rules;

/// Rules as JSON. They seldom change within a batch, so the last are remembered.
#[derive(Default)]
pub struct RulesJson {
    rules: Option<Rules>,
    json: String,
}

impl RulesJson {
    pub fn set(&mut self, rules: &Rules) {
        if self.rules.as_ref() != Some(rules) {
            self.rules = Some(rules.clone());
            self.json = to_json(rules);
        }
    }

    /// The rules that were set last.
    pub fn json(&self) -> &str {
        &self.json
    }
}

/// What cut the search short, if anything did.
pub fn stopped(end: End) -> Option<&'static str> {
    match end {
        End::TimedOut => Some("timeout"),
        End::Cancelled => Some("interrupt"),
        End::GaveUp => Some("gave_up"),
        End::Exhausted | End::Stopped => None,
    }
}
