//! Users' text, made safe to show and fitted to a space.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

/// Whether a character would steer a terminal, end a line or reorder text.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

/// `text` with nothing that would steer a terminal, end a line or reorder what follows.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    text.replace('\t', " ").replace(is_unprintable, "\u{FFFD}").into()
}

/// At most `most` characters of `text`, of which the last is `…` if any were cut.
pub fn shortened(text: &str, most: usize) -> Cow<'_, str> {
    let Some(last) = most.checked_sub(1) else { return "".into() };

    match text.char_indices().nth(last) {
        Some((at, _)) if text.chars().nth(most).is_some() => format!("{}…", &text[..at]).into(),
        _ => text.into(),
    }
}

/// The spaces that bring `text` to `width` on a terminal.
pub fn pad(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width()))
}

/// The width of the widest of `lines` on a terminal.
pub fn widest(lines: &[String]) -> usize {
    lines.iter().map(|line| line.width()).max().unwrap_or(0)
}
