//! LeetCode's form: `words = ["SEND","MORE"], result = "MONEY"`, on one line or on several.

use std::collections::VecDeque;

use itertools::Itertools;

use crate::document::comment::without_comment;
use crate::document::entry::Entry;
use crate::document::source::Source;
use crate::document::typography::plain;
use crate::parse::is_symbol;

#[derive(Default)]
pub(super) struct LeetCode {
    /// A list of words that waits for its result.
    addends: Option<Source>,
}

impl LeetCode {
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.addends.is_none()
    }

    /// Gives the fault of a list of words that got no result.
    pub fn finish(&mut self, entries: &mut VecDeque<Entry>) {
        let fault = |list: Source| {
            list.fault(list.text().len(), "expected the result after this list of words")
        };
        entries.extend(self.addends.take().map(fault).map(Entry::Fault));
    }

    /// Reads a line if it is in this form, and says whether it was.
    pub fn read(&mut self, number: usize, line: &str, entries: &mut VecDeque<Entry>) -> bool {
        if self.is_idle() && !line.contains(['[', '［']) && !line.starts_with("words") {
            return false;
        }
        let text: String = line.chars().map(plain).collect();
        if after_key(&text, "words") == Some("") {
            self.finish(entries);
            return true;
        }

        let Some((before, list, after)) = split_list(&text) else {
            let taken = !self.is_idle() && self.result(number, &text, entries);
            if !taken {
                self.finish(entries);
            }
            return taken;
        };

        self.finish(entries);
        let words = list.split(',').map(word).filter(|word| !word.is_empty()).collect_vec();
        let mut addends = Source::new(&words.join(" + "), number, 1);
        addends.take_base_from(before);
        self.addends = Some(addends);
        if !is_preamble(before)
            || !words.iter().all(|word| is_word(word))
            || !self.result(number, after, entries)
        {
            self.addends = None;
            let message = "expected just `words = [\"SEND\",\"MORE\"], result = \"MONEY\"`; give rules as options, and each puzzle a line of its own";
            entries.push_back(Entry::Fault(Source::new(line, number, 1).fault(0, message)));
        }
        true
    }

    /// Takes the result, or what leads up to it. Says whether `text` is either.
    fn result(&mut self, number: usize, text: &str, entries: &mut VecDeque<Entry>) -> bool {
        let result = word(after_key(text, "result").unwrap_or(text));
        if is_word(result)
            && let Some(mut sum) = self.addends.take()
        {
            sum.join(" = ", &Source::new(result, number, 1));
            entries.push_back(Entry::Puzzle(sum));
        }
        result.is_empty() || is_word(result)
    }
}

/// What is before a list of words, in it and after it.
fn split_list(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once('[')?;
    let (list, after) = rest.split_once(']')?;

    let key = before.trim_end().strip_suffix(['=', ':']).map(word);
    let named = key.is_some_and(|key| key.ends_with("words")) && !before.starts_with(['#', '/']);
    let bare = before.is_empty() && list.contains(['"', '\'', ',']);
    (named || bare).then_some((before, list, without_comment(after)))
}

/// Whether the text before the list is only its name, after labels such as `Input:` or `1.`.
fn is_preamble(text: &str) -> bool {
    let labels = text.rsplit_once("words").map_or("", |parts| parts.0);
    !labels.contains(['=', ','])
}

/// What follows `key =` or `"key":`.
fn after_key<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let (name, value) = text.split_once(['=', ':'])?;
    (word(name) == key).then(|| value.trim())
}

fn word(text: &str) -> &str {
    text.trim_matches([' ', ',', ';', '"', '\'', '(', ')'])
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_symbol)
}
