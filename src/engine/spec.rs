//! The syntax of a strategy's options: `key=value,key=one|other`, with quotes for any other text.

use std::borrow::Cow;

use itertools::Itertools;

use crate::error::{Error, Result};

const QUOTES: [char; 2] = ['"', '\''];
const ENDS_VALUE: [char; 2] = [',', '|'];

/// An option as written.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Given<'a> {
    pub key: &'a str,
    /// `None` for `*`, which stands for every built-in value.
    pub values: Option<Vec<String>>,
}

pub(crate) fn options(mut text: &str) -> Result<Vec<Given<'_>>> {
    let mut options: Vec<Given> = Vec::new();
    loop {
        text = text.trim_start_matches(|it: char| it == ',' || it.is_whitespace());
        if text.is_empty() {
            return Ok(options);
        }

        let (key, rest) = text.split_at(text.find(['=', ',']).unwrap_or(text.len()));
        let key = key.trim();
        if options.iter().any(|earlier| earlier.key == key) {
            return Err(Error::Invalid(format!("the option `{key}` is given twice")));
        }

        text = rest.strip_prefix('=').unwrap_or(rest);
        let is_every = text.split(',').next().map(str::trim) == Some("*");
        let mut values = vec![take_value(&mut text)?];
        while let Some(rest) = text.strip_prefix('|') {
            text = rest;
            values.push(take_value(&mut text)?);
        }

        let values = (!is_every).then(|| values.into_iter().unique().collect());
        options.push(Given { key, values });
    }
}

/// Takes a value from the front of `text`. Within quotes, a quote is written twice.
fn take_value(text: &mut &str) -> Result<String> {
    let whole = text.trim_start();
    let Some(quote) = whole.chars().next().filter(|first| QUOTES.contains(first)) else {
        let (value, rest) = whole.split_at(whole.find(ENDS_VALUE).unwrap_or(whole.len()));
        *text = rest;
        return Ok(value.trim_end().to_owned());
    };

    let mut pieces = Vec::new();
    let mut rest = whole;
    while let Some(opened) = rest.strip_prefix(quote) {
        let unclosed = || Error::Invalid(format!("the quote in `{whole}` is never closed"));
        let (piece, after) = opened.split_once(quote).ok_or_else(unclosed)?;
        pieces.push(piece);
        rest = after;
    }

    *text = rest.trim_start();
    if !text.is_empty() && !text.starts_with(ENDS_VALUE) {
        return Err(Error::Invalid(format!("in `{whole}`, quotes must go around a whole value")));
    }
    Ok(pieces.join(&quote.to_string()))
}

/// A value in the form that reads back as itself.
pub(super) fn quoted(value: &str) -> Cow<'_, str> {
    let is_plain = !value.contains(ENDS_VALUE)
        && !value.starts_with(QUOTES)
        && value.trim() == value
        && value != "*";
    if is_plain { value.into() } else { format!("\"{}\"", value.replace('"', "\"\"")).into() }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_value_reads_back(value in r#"[a ,|*="']{0,6}"#) {
            let text = format!("one={},two=b|c", quoted(&value));
            let expected = [
                Given { key: "one", values: Some(vec![value]) },
                Given { key: "two", values: Some(vec!["b".into(), "c".into()]) },
            ];
            prop_assert_eq!(options(&text).unwrap(), expected);
        }
    }

    #[test]
    fn faulty_quotes_are_named() {
        let message = |text| options(text).unwrap_err().to_string();
        assert!(message("args=\"a,b").contains("never closed"));
        assert!(message("args='a b' c").contains("whole value"));
    }
}
