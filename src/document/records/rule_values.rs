//! The rules that the fields of a record set.

use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::members::{Members, as_cell};
use super::rule_names::{self, BLANK_DIGITS, RULES};
use crate::document::typography::plain;
use crate::rules::Rules;

/// How many objects deep a rule is looked for in a field that is otherwise passed over.
const NESTING: usize = 4;

#[derive(Default)]
pub(super) struct Settings {
    rules: Option<Rules>,
    /// The rules that were named so far.
    named: Vec<&'static str>,
    /// The `rules` field named every rule, as this program does.
    complete: bool,
}

impl Settings {
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    pub fn is_empty(&self) -> bool {
        self.rules.is_none()
    }

    pub fn gives_base(&self) -> bool {
        let unusual = |rules: &Rules| rules.base != Rules::default().base;
        self.named.contains(&"base") || self.rules.as_ref().is_some_and(unusual)
    }

    pub fn into_rules(self) -> Option<Rules> {
        self.rules
    }

    /// Applies a field that is a rule, refuses one that may be, and passes over any other.
    pub fn field(&mut self, name: &str, value: &str) -> Result<(), String> {
        if name.eq_ignore_ascii_case("rules") {
            return if rule_names::is_nothing(value) { Ok(()) } else { self.all(value) };
        }
        match rule_names::rule(name) {
            Some("digits" | BLANK_DIGITS) if value.parse::<u32>().is_ok() => Err(format!(
                "`{name}` may be a count or the digits to choose from; write a list such as 1-9, or rename it"
            )),
            Some(rule) => self.one(rule, value),
            None => check_unrelated(name, value, NESTING),
        }
    }

    /// Applies the `rules` field: a JSON object, or the rules in words as every result shows them.
    fn all(&mut self, value: &str) -> Result<(), String> {
        if let Ok(Members(members)) = serde_json::from_str(value) {
            for (name, value) in &members {
                self.one(rule_names::rule(name).ok_or_else(|| unknown(name))?, &as_cell(value))?;
            }
            let always = members.iter().filter(|member| member.0 != BLANK_DIGITS);
            self.complete = always.count() == RULES.len() - 1;
            return Ok(());
        }

        // A table of runs names its goal before the rules, as in `Count: base 10`.
        let value = value.split_once(": base ").map_or(value, |(goal, _)| &value[goal.len() + 1..]);
        let rules = self.rules.get_or_insert_default();
        let before = rules.clone();
        let mut phrases = value.split(", ");
        let read = phrases.try_for_each(|phrase| rules.apply_phrase(phrase.trim()));
        match read {
            Some(()) if before.over(rules) == *rules => Ok(()),
            _ => Err("cannot read `rules`; expected an object such as {\"base\":16,\"digit_use\":\"any\"}".into()),
        }
    }

    fn one(&mut self, rule: &'static str, value: &str) -> Result<(), String> {
        let rules = self.rules.get_or_insert_default();
        let before = rules.clone();
        // Only a list of digits has a meaning when it is null: all of them.
        if !value.is_empty() || !matches!(rule, "digits" | BLANK_DIGITS) {
            let value: String = value.trim().chars().map(plain).collect();
            set(rules, rule, &value).map_err(|expected| {
                format!("cannot read the rule `{rule}`; expected {expected}")
            })?;
        }

        let repeated = self.named.contains(&rule) && before != *rules;
        if repeated || before.over(rules) != *rules {
            return Err(format!("the rule `{rule}` is given twice, with different values"));
        }
        self.named.push(rule);
        Ok(())
    }
}

/// Sets one of [`RULES`], or says what was expected.
fn set(rules: &mut Rules, rule: &str, value: &str) -> Result<(), &'static str> {
    let items = || value.split([',', ' ', '[', ']', '"', '\n']).filter(|item| !item.is_empty());
    let digits = || items().join(",").parse().or(Err("a list such as 1-9 or 0,2,4-7"));
    let switch = || rule_names::switch(value).ok_or("true or false");

    match rule {
        // A column with an empty cell is saved as decimals by pandas.
        "base" => {
            rules.base = value
                .strip_suffix(".0")
                .unwrap_or(value)
                .parse()
                .or(Err("a number from 2 to 64"))?
        }
        "leading_zero" => rules.leading_zero = variant(value).ok_or("single, never or always")?,
        "digit_use" => rules.digit_use = variant(value).ok_or("distinct, any or balanced")?,
        "digits" => rules.digits = Some(digits()?),
        BLANK_DIGITS => rules.blank_digits = Some(digits()?),
        "assign" => {
            rules.assign =
                items().map(str::parse).try_collect().or(Err("a list such as S=9,M=1"))?
        }
        "case_sensitive" => rules.case_sensitive = switch()?,
        _ => rules.digit_symbols = switch()?,
    }
    Ok(())
}

fn variant<T: DeserializeOwned>(name: &str) -> Option<T> {
    serde_json::from_value(Value::String(name.to_lowercase())).ok()
}

/// Refuses a field that may be a rule, or that holds one.
fn check_unrelated(name: &str, value: &str, depth: usize) -> Result<(), String> {
    if rule_names::may_be_rule(name, value) {
        return Err(unknown(name));
    }
    if depth == 0 || !value.starts_with('{') {
        return Ok(());
    }

    let Ok(Members(members)) = serde_json::from_str(value) else { return Ok(()) };
    members.iter().try_for_each(|(inner, value)| {
        check_unrelated(inner, &as_cell(value), depth - 1).map_err(|_| misplaced(name, inner))
    })
}

/// Refuses a member of the field `outer` that may be a rule, or that holds one.
pub(super) fn check_member(outer: &str, name: &str, value: &str) -> Result<(), String> {
    check_unrelated(name, value, NESTING - 1).map_err(|_| misplaced(outer, name))
}

fn misplaced(outer: &str, name: &str) -> String {
    format!(
        "`{name}` in `{outer}` may be a rule, but rules are read only beside the puzzle or in `rules`; move it there, or rename it"
    )
}

fn unknown(name: &str) -> String {
    format!(
        "`{name}` may be a rule, but the rules are {}; write one of those, or give it a name like `note`",
        RULES.join(", ")
    )
}
