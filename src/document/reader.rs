//! Hands each line to the reader of records or of text, and keeps their entries in order.

use std::collections::VecDeque;

use unicode_normalization::UnicodeNormalization;

use super::base;
use super::entry::Entry;
use super::records::Records;
use super::source::Source;
use super::text::{self, Text};
use crate::error::Error;

/// What is remembered between lines.
#[derive(Default)]
pub(super) struct Reader {
    entries: VecDeque<Entry>,
    records: Records,
    text: Text,
    /// A plain equation that waits for the next line, in the place of a block of its own. Only
    /// while the other readers hold nothing.
    held: Option<Source>,
    /// The base that the titles so far have named last.
    titled_base: Option<u32>,
}

impl Reader {
    pub fn for_argument(argument: &str) -> Reader {
        Reader { text: Text::for_argument(argument), ..Reader::default() }
    }

    /// The entries of an argument.
    pub fn entries_of(argument: &str) -> impl Iterator<Item = Entry> {
        let mut reader = Reader::for_argument(argument);
        let mut lines = text::lines(argument).zip(1..);
        std::iter::from_fn(move || {
            while reader.entries.is_empty() {
                let Some((line, number)) = lines.next() else {
                    reader.finish();
                    break;
                };
                if let Some(source) = reader.read(number, line) {
                    return Some(Entry::Puzzle(source));
                }
            }
            reader.take()
        })
    }

    #[inline]
    pub fn take(&mut self) -> Option<Entry> {
        let mut entry = self.entries.pop_front()?;
        match &mut entry {
            Entry::Skipped { text, .. } => {
                self.titled_base = base::named_in(text).or(self.titled_base)
            }
            Entry::Puzzle(source) => source.noted_base = source.noted_base.or(self.titled_base),
            Entry::Fault(_) => {}
        }
        Some(entry)
    }

    /// Whether an entry can be had without another line.
    pub fn has_entry(&self) -> bool {
        !self.entries.is_empty() || self.held.is_some() || self.text.ends_in_whole_equation()
    }

    /// Gives up waiting for what may continue a whole equation. Says whether there was one.
    pub fn release(&mut self) -> bool {
        let released = self.has_entry();
        if released {
            self.finish_text();
        }
        released
    }

    /// Reads a line, once all entries have been taken. A plain equation that follows another
    /// returns that one, which spares the commonest input the queue.
    #[inline]
    pub fn read(&mut self, number: usize, line: &str) -> Option<Source> {
        if is_plain_equation(line) && self.records.is_idle() && self.text.is_over() {
            if self.held.is_none() {
                self.text.finish(&mut self.entries);
            }
            let mut earlier = self.held.replace(Source::new(line, number, 1))?;
            earlier.noted_base = self.titled_base;
            return Some(earlier);
        }
        self.read_in_full(number, &line.nfc().collect::<String>());
        None
    }

    fn read_in_full(&mut self, number: usize, line: &str) {
        if let Some(held) = self.held.take() {
            self.text.read(held.line(), held.text(), &mut self.entries);
        }

        let mut found = VecDeque::new();
        let is_data = self.records.read(number, line, &mut found);
        if is_data {
            self.text.finish(&mut self.entries);
        }
        self.entries.append(&mut found);
        if !is_data {
            self.text.read(number, line, &mut self.entries);
        }
    }

    /// Notes a line that could not be read, which spoils whatever it is part of.
    pub fn unreadable(&mut self, error: Error) {
        self.entries.extend(self.held.take().map(Entry::Puzzle));
        if self.records.is_idle() {
            self.text.unreadable(error, &mut self.entries);
        } else {
            self.records.spoil();
            self.entries.push_back(Entry::Fault(error));
        }
    }

    pub fn finish(&mut self) {
        self.finish_text();
        self.records.finish(&mut self.entries);
    }

    fn finish_text(&mut self) {
        self.entries.extend(self.held.take().map(Entry::Puzzle));
        self.text.finish(&mut self.entries);
    }
}

/// Whether the line is surely one equation with nothing around it, as nearly all lines are.
#[inline]
fn is_plain_equation(line: &str) -> bool {
    let bytes = line.as_bytes();
    let plain = |byte: u8| {
        byte.is_ascii_alphabetic()
            | (byte == b' ')
            | (byte == b'+')
            | (byte == b'*')
            | (byte == b'=')
    };
    let (all, equals) = bytes
        .iter()
        .fold((true, false), |(all, equals), &byte| (all & plain(byte), equals | (byte == b'=')));
    all && equals && bytes[0].is_ascii_alphabetic() && bytes[bytes.len() - 1].is_ascii_alphabetic()
}
