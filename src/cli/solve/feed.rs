//! The input of `solve`, in batches for the workers.

use std::collections::VecDeque;

use alphametic::document::{Document, Entry};

use crate::cli::interrupt;

/// One entry to answer.
pub struct Job {
    pub entry: Entry,
    /// Whether it is the first that prints anything.
    pub opens: bool,
}

pub struct Feed {
    document: Document<'static>,
    /// Entries that have been read, and not yet handed out.
    ahead: VecDeque<Entry>,
    opened: bool,
}

impl Feed {
    pub fn new(document: Document<'static>) -> Feed {
        Feed { document, ahead: VecDeque::new(), opened: false }
    }

    /// Reads up to `most` entries ahead, and says how many there were. Unless the input is
    /// `complete`, it waits only for the first: a person may want that answer before typing more.
    pub fn look_ahead(&mut self, most: usize, complete: bool) -> usize {
        self.ahead.extend(self.document.next());

        while self.ahead.len() < most && (complete || self.document.has_more_ready()) {
            let Some(entry) = self.document.next() else { break };
            self.ahead.push_back(entry);
        }
        self.ahead.len()
    }

    /// Up to `wanted` jobs, and none at the end.
    pub fn batch(&mut self, wanted: usize) -> Vec<Job> {
        let mut batch = Vec::with_capacity(wanted);

        while batch.len() < wanted && !interrupt::is_cancelled() {
            // Puzzles in hand are not held up by input that has yet to come.
            if !batch.is_empty() && !self.document.has_more_ready() {
                break;
            }
            let Some(entry) = self.ahead.pop_front().or_else(|| self.document.next()) else {
                break;
            };

            let prints = !matches!(entry, Entry::Skipped { .. });
            batch.push(Job { entry, opens: prints && !self.opened });
            self.opened |= prints;
        }
        batch
    }
}
