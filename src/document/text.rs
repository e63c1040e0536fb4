//! Reads text that is not data: lines into blocks, and blocks into entries.

use std::collections::VecDeque;

use super::base;
use super::block::Block;
use super::comment::is_comment;
use super::entry::Entry;
use super::line::{Kind, Line};
use super::prose;
use super::source::Source;
use crate::error::{Error, Result};

#[derive(Default)]
pub(super) struct Text {
    block: Block,
    /// The layout before the block, kept until it is clear that the block is not its lower half.
    above: Option<Block>,
    /// A blank line has come since the block's last line.
    gap: bool,
    /// Several have.
    wide_gap: bool,
    /// A comment since that line, as the row with blanks that it may be.
    comment: Option<Line>,
    /// The whole text is one line that is meant as a puzzle, so it is no title.
    alone: bool,
}

impl Text {
    pub fn for_argument(argument: &str) -> Text {
        Text { alone: is_one_line(argument), ..Text::default() }
    }

    /// Whether an equation that starts with a word would have nothing to do with what came before.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.block.is_empty() || self.ends_in_whole_equation()
    }

    pub fn ends_in_whole_equation(&self) -> bool {
        self.block.ends_in_whole_equation()
    }

    pub fn read(&mut self, number: usize, text: &str, entries: &mut VecDeque<Entry>) {
        let Some(mut line) = Line::new(number, text) else {
            // A comment may stand between the rows of a layout.
            let is_gap = !is_comment(text);
            self.wide_gap |= self.gap && is_gap;
            self.gap |= is_gap;
            self.comment =
                Line::behind_hashes(number, text).or(self.comment.take()).filter(|_| !is_gap);
            return;
        };
        if self.alone {
            return prose::read_argument(line, entries);
        }

        line.after_gap = std::mem::take(&mut self.gap);
        line.after_wide_gap = std::mem::take(&mut self.wide_gap);
        let comment = self.comment.take();
        let resumes = |above: &Block| self.block.is_ruled_like(above, &line);
        if !self.block.continues_with(&line) && !self.above.as_ref().is_some_and(resumes) {
            self.cut_before(&line, entries);
            line.after_gap = false;
        }

        self.block.push(line);
        if let Some(comment) = comment {
            self.block.doubt_comment(&comment);
        }
    }

    /// Ends the block, which `line` does not continue.
    fn cut_before(&mut self, line: &Line, entries: &mut VecDeque<Entry>) {
        let block = self.take_block(entries);
        let noted_base = base_for_puzzle_above(line);
        if noted_base.is_none() && block.may_resume_at(line) {
            self.above = Some(block);
            return;
        }

        let earlier = entries.len();
        block.read(entries);
        if let Some(Entry::Puzzle(above)) = entries.range_mut(earlier..).next_back() {
            above.noted_base = noted_base;
        }
    }

    /// The block, joined to the layout above if it is the rest of that. Otherwise that is read.
    fn take_block(&mut self, entries: &mut VecDeque<Entry>) -> Block {
        let block = std::mem::take(&mut self.block);
        let Some(mut above) = self.above.take() else { return block };
        if block.is_lower_half() {
            above.rejoin(block);
            return above;
        }

        above.read(entries);
        block
    }

    /// Notes a line that could not be read. It may have been a row of the layout around it.
    pub fn unreadable(&mut self, error: Error, entries: &mut VecDeque<Entry>) {
        if self.gap || self.is_over() || self.block.is_only_a_fault() {
            self.finish(entries);
        }
        self.gap = false;
        self.wide_gap = false;
        self.block.spoil(error);
    }

    pub fn finish(&mut self, entries: &mut VecDeque<Entry>) {
        self.comment = None;
        self.take_block(entries).read(entries);
    }
}

/// The base that a note such as `(base 8)` names. A colon or a gap makes it a heading instead.
fn base_for_puzzle_above(line: &Line) -> Option<u32> {
    let is_note = matches!(line.kind, Kind::Text | Kind::Row)
        && !line.plain.ends_with(':')
        && (!line.after_gap || line.plain.starts_with('('));
    is_note.then(|| base::named_in(&line.plain))?
}

pub(super) fn is_one_line(text: &str) -> bool {
    !text.trim().contains(['\n', '\r'])
}

/// The lines of `text`, whichever way they end.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// The puzzle of a text that must hold one and nothing else.
pub(super) fn only_puzzle(entries: impl Iterator<Item = Entry>) -> Result<Source> {
    let mut sources = entries.map(|entry| match entry {
        Entry::Puzzle(source) => Ok(source),
        Entry::Skipped { line, text } => {
            Err(Error::Invalid(format!("line {line}: `{text}` is not part of a puzzle")))
        }
        Entry::Fault(error) => Err(error),
    });

    let empty = || Error::Invalid("no puzzle: the text is empty".into());
    let first = sources.next().ok_or_else(empty)??;
    match sources.next().transpose()? {
        None => Ok(first),
        Some(second) => Err(second.fault(
            0,
            "expected one puzzle, found several; put `;` between the equations of a system, on one line",
        )),
    }
}
