//! Which names of fields are rules, and which may have been meant as rules.

/// The rules, as this program writes them.
pub(super) const RULES: [&str; 7] =
    ["base", "leading_zero", "digit_use", "digits", "assign", "case_sensitive", "digit_symbols"];

/// Words for a rule, or for a set of them, in other programs and in people's tables.
const OTHER_WORDS: [&str; 22] = [
    "base",
    "radix",
    "leading",
    "zero",
    "zeros",
    "zeroes",
    "distinct",
    "assign",
    "assignments",
    "assignment",
    "given",
    "givens",
    "fixed",
    "sensitive",
    "insensitive",
    "rule",
    "rules",
    "options",
    "constraint",
    "constraints",
    "condition",
    "conditions",
];
/// Ordinary words that are one slip away from a rule.
const UNRELATED: [&str; 5] = ["case", "ease", "based", "roles", "ruler"];
/// The letters in a name from which two slips leave it recognisable.
const LONG_NAME: usize = 8;

/// The name without case and separators.
fn squeezed(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The rule that `name` is, however its words are joined: `leadingZero`, `Leading zero`.
pub(super) fn rule(name: &str) -> Option<&'static str> {
    let name = squeezed(name);
    RULES.into_iter().find(|rule| rule.chars().filter(|&c| c != '_').eq(name.chars()))
}

/// Whether `name` is a slip away from a rule, or has a word for one.
pub(super) fn resembles_rule(name: &str) -> bool {
    let whole = squeezed(name);
    let is_near = |rule: &str| {
        let rule = squeezed(rule);
        let slips = if rule.len() >= LONG_NAME { 2 } else { 1 };
        whole.len().abs_diff(rule.len()) <= slips && strsim::osa_distance(&whole, &rule) <= slips
    };
    let misspelt = RULES.into_iter().chain(["rules"]).any(is_near) && !UNRELATED.contains(&&*whole);

    misspelt || words(name).split(' ').any(|word| OTHER_WORDS.contains(&word))
}

/// The words of a name in small letters, with spaces between them.
fn words(name: &str) -> String {
    let mut words = String::new();
    let mut after_small = false;
    for c in name.chars() {
        if !c.is_alphabetic() || (after_small && c.is_uppercase()) {
            words.push(' ');
        }
        words.extend(c.to_lowercase().filter(|c| c.is_alphabetic()));
        after_small = c.is_lowercase();
    }
    words
}
