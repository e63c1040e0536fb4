//! Gathers the lines that belong together.
//!
//! In doubt, a line joins the block. That may cost a refusal, whereas a wrong cut would have the
//! halves of one puzzle answered as two.

use std::collections::VecDeque;

use super::comment::is_prose_beside;
use super::entry::Entry;
use super::line::{Kind, Line};
use super::typography::{CROSSES, has_small, is_cross};
use super::{base, layout, prose};
use crate::error::Error;
use crate::limits;
use crate::parse::{is_symbol, too_long};

/// What a line counts for against the limit on a puzzle's size, beside its text.
const LINE_BYTES: usize = 16;
/// More lines than this that each end in a comma are a spreadsheet's, and no system.
const COMMA_LINES: usize = 64;
/// The equations across in a whole grid.
const GRID_ROWS: usize = 3;
/// The most rows down to the first under a product: a title, two factors, and that one.
const PRODUCT_ROWS: usize = 4;

#[derive(Default)]
pub(super) struct Block {
    lines: Vec<Line>,
    /// Why the block is refused, whatever else it holds.
    fault: Option<Error>,
    /// Why it is refused if it is a layout.
    layout_fault: Option<Error>,
    bytes: usize,
    rows: usize,
    equations: usize,
    /// It has a row with a sign, or a line that ends in one.
    signed: bool,
    /// It has a rule under two rows or more.
    ruled: bool,
    grid: bool,
    double_spaced: bool,
    /// Some line stands directly under another.
    tight: bool,
    /// The last line with the bracket of a long division ends before this column.
    dividend_end: Option<usize>,
    divides: bool,
    /// Its last line is the one row under such a rule, or a row such as `= MONEY`.
    has_result: bool,
}

impl Block {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.fault.is_none()
    }

    pub fn is_only_a_fault(&self) -> bool {
        self.lines.is_empty() && self.fault.is_some()
    }

    /// Whether the last line is an equation that asks for no other.
    pub fn ends_in_whole_equation(&self) -> bool {
        let is_whole = |last: &Line| {
            last.kind == Kind::Equation && !last.is_open() && last.separator.is_none()
        };
        !self.grid && self.lines.last().is_some_and(is_whole)
    }

    pub fn continues_with(&self, line: &Line) -> bool {
        let Some(last) = self.lines.last() else {
            return !line.after_gap && (line.kind != Kind::Equation || line.first_sign().is_some());
        };
        let is_next_item = line.label.is_some() || (line.marked && !line.starred);

        if line.after_wide_gap && (self.dividend_end.is_some() || self.is_double_spaced()) {
            false
        } else if self.is_double_spaced() && !self.grid && is_part_of_layout(line) {
            // Only a wider gap shows where such a layout ends.
            true
        } else if let Some(end) = self.dividend_end.filter(|_| line.after_gap) {
            // What stays under the dividend may be more of the working.
            is_part_of_layout(line) && !is_next_item && end_of(line) <= end
        } else if self.grid {
            let drawn = |line: &Line| matches!(line.kind, Kind::Signs | Kind::Rule(_));
            let is_missing_row =
                self.equations < GRID_ROWS && line.kind == Kind::Equation && !is_next_item;
            !line.after_gap || drawn(line) || is_missing_row || (self.double_spaced && drawn(last))
        } else if line.kind == Kind::Signs {
            // `* * *` by itself parts the sections of a text.
            !line.after_gap
                || line.plain.contains(|c| c != '*' && c != ' ')
                || line.plain.contains("  ")
        } else if is_next_item && (line.kind == Kind::Equation || self.has_result) {
            false
        } else if last.is_open() && !self.has_result {
            true
        } else if line.after_gap {
            self.continues_after_gap(last, line)
        } else if last.kind == Kind::Equation {
            self.continues_equation(last, line)
        } else if line.kind == Kind::Equation {
            self.takes_equation(last, line)
        } else {
            // Under a quotient, `remainder 3` is no title.
            let divides = self.divides || self.dividend_end.is_some();
            // Under a product, `**a**` may be a row with blanks.
            let is_starred = line.plain.starts_with('*') && last.plain.contains('*');
            !self.has_result || !line.is_title() || divides || is_starred
        }
    }

    /// Whether `line`, which does not continue this layout, may yet start the rest of it.
    pub fn may_resume_at(&self, line: &Line) -> bool {
        let is_layout = self.has_result || self.dividend_end.is_some();
        let is_next_item = line.label.is_some() || line.marked;
        is_layout && line.after_gap && is_part_of_layout(line) && !is_next_item
    }

    /// Whether `line` is the rule under the one row of this block, spaced as the layout `above` is.
    pub fn is_ruled_like(&self, above: &Block, line: &Line) -> bool {
        above.is_double_spaced()
            && self.lines.len() == 1
            && matches!(line.kind, Kind::Rule(_))
            && !line.after_wide_gap
    }

    /// Whether it is working that lacks its top: a single row, a rule, and more rows. A word that
    /// is underlined above a whole layout is a title.
    pub fn is_lower_half(&self) -> bool {
        let [first, rule, below @ ..] = &self.lines[..] else { return false };
        let Some(last) = below.last() else { return false };
        let is_title = has_small(&first.plain.replace(CROSSES, "")) && !has_small(&last.plain);
        let is_working =
            |line: &Line| is_part_of_layout(line) && !line.is_bracketed() && !line.adds_or_times();

        matches!(rule.kind, Kind::Rule(_)) && !is_title && below.iter().all(is_working)
    }

    /// Takes in the block that a blank line cut off.
    pub fn rejoin(&mut self, lower: Block) {
        self.fault = self.fault.take().or(lower.fault);
        self.layout_fault = self.layout_fault.take().or(lower.layout_fault);
        for (at, line) in lower.lines.into_iter().enumerate() {
            self.push(Line { after_gap: line.after_gap || at == 0, ..line });
        }
    }

    /// Whether there is a blank line between each two lines.
    fn is_double_spaced(&self) -> bool {
        self.double_spaced && !self.tight
    }

    /// Whether the blank line is inside a layout.
    fn continues_after_gap(&self, last: &Line, line: &Line) -> bool {
        let unfinished = !self.has_result || self.double_spaced;
        let under_quotient = self.lines.len() == 1 && self.rows == 1 && !line.plain.contains('(');
        match line.kind {
            _ if under_quotient && !line.marked && line.is_bracketed() => true,
            Kind::Rule(_) => !self.has_result && (self.signed || self.rows > 1),
            Kind::Row if self.has_result && self.ends_in_partial_product() => true,
            Kind::Row if line.is_signed_row() => {
                unfinished && self.rows > 0 && last.kind != Kind::Equation
            }
            Kind::Row if self.has_result => false,
            Kind::Row => self.ruled && matches!(last.kind, Kind::Rule(_)) && self.signed,
            Kind::Equation => line.first_sign().is_some_and(|sign| sign != '-' && sign != '*'),
            _ => false,
        }
    }

    /// Whether the row under a product is too short to be all of it. A blank line then stands for
    /// a partial product of zero.
    fn ends_in_partial_product(&self) -> bool {
        let [.., multiplicand, multiplier, rule, result] = &self.lines[..] else { return false };
        // Further down, a star that starts a row is a blank in a partial product.
        if self.rows > PRODUCT_ROWS {
            return false;
        }

        let is_times = |c: char| c == '*' || CROSSES.contains(&c);
        let before_times = |text: &str| text.strip_suffix(is_times)?.strip_suffix(' ').map(length);

        let top = before_times(&multiplicand.plain);
        let bottom = multiplier.plain.strip_prefix(is_times).map(length);
        let bottom = bottom.or_else(|| before_times(&multiplier.plain));
        let is_product = top.is_some() || bottom.is_some() || rule.kind == Kind::Rule(Some('*'));

        let top = top.unwrap_or_else(|| length(&multiplicand.plain));
        let bottom = bottom.unwrap_or_else(|| length(&multiplier.plain));
        let adds = multiplier.plain.starts_with(['+', '-']);
        is_product && !adds && bottom > 1 && length(&result.plain) + 1 < top + bottom
    }

    /// Whether the line under an equation is more of it, or its working.
    fn continues_equation(&self, last: &Line, line: &Line) -> bool {
        let has_working =
            last.plain.contains(['*', '/', ':']) || last.plain.split(' ').any(is_cross);
        match (line.kind, line.first_sign()) {
            // These also start a list item or a negative number, but not further right.
            (Kind::Equation, Some('-')) => indent(line) > indent(last),
            (Kind::Equation, None) if line.starred => !last.starred && indent(line) > indent(last),
            (_, Some(_)) => true,
            (Kind::Equation, None) => match last.separator {
                Some(',') => self.lines.len() < COMMA_LINES,
                separator => separator.is_some(),
            },
            (Kind::Rule(_), _) => has_working || self.signed || is_row_of_grid(last, line),
            (Kind::Row, _) => {
                line.is_signed_row() || (has_working && !is_prose_beside(&line.plain, &last.plain))
            }
            _ => false,
        }
    }

    /// Whether an equation belongs to the lines above it, of which the last is no equation.
    fn takes_equation(&self, last: &Line, line: &Line) -> bool {
        let has_operand = matches!(last.kind, Kind::Row | Kind::Expression);
        let led = line.first_sign().is_some() || line.starred;
        let in_layout = self.signed && (self.rows > 1 || self.lines.len() > 1);
        !self.has_result
            && (in_layout || (led && has_operand && !is_prose_beside(&last.plain, &line.plain)))
    }

    pub fn push(&mut self, line: Line) {
        let last = self.lines.last();
        let under_rule = last
            .is_some_and(|last| matches!(last.kind, Kind::Rule(_)) || last.plain.ends_with('='));
        let under_equation = last.filter(|last| last.kind == Kind::Equation);

        self.grid |= under_equation
            .is_some_and(|last| line.kind == Kind::Signs || is_row_of_grid(last, &line));
        // A spaced row of stars alone looks like the signs of a grid.
        let stars = line.kind == Kind::Signs && !self.grid && line.source.text().contains('*');
        self.signed |= stars && line.source.text().contains(|c| c != '*' && c != ' ');
        let is_row = line.kind == Kind::Row || (stars && self.signed);
        let led_by_stars = self.rows == 0 && last.is_some_and(|last| last.kind == Kind::Signs);
        self.rows += usize::from(is_row && self.signed && led_by_stars);

        self.has_result = is_row
            && !line.plain.ends_with('=')
            && ((self.rows > 1 && under_rule)
                || (line.plain.starts_with('=') && line.plain.len() > 1));
        self.ruled |= self.rows > 1 && matches!(line.kind, Kind::Rule(_));
        self.signed |= line.is_signed_row()
            || line.is_open()
            || (last.is_some() && line.first_sign().is_some());
        self.double_spaced |= line.after_gap;
        self.tight |= last.is_some() && !line.after_gap;
        if (self.rows > 0 || line.plain.contains('(')) && line.is_bracketed() {
            self.dividend_end = Some(end_of(&line));
        } else if line.adds_or_times() {
            // The bracket was that of a list marker.
            self.dividend_end = None;
        }
        self.equations += usize::from(line.kind == Kind::Equation);
        self.divides |= line.kind == Kind::Row && line.plain.contains('/');
        self.rows += usize::from(is_row);

        // A block that is too long is still followed to its end, so that no part of it is read.
        self.bytes += line.plain.len() + LINE_BYTES;
        if self.bytes > limits::PUZZLE_BYTES && !self.lines.is_empty() {
            self.spoil(too_long());
            self.lines.drain(..self.lines.len() - 1);
        }
        self.lines.push(line);
    }

    pub fn spoil(&mut self, error: Error) {
        self.fault.get_or_insert(error);
    }

    /// Weighs a comment that stood directly above the last line, and may be a row with blanks.
    pub fn doubt_comment(&mut self, comment: &Line) {
        let mut nearest = self.lines.iter().rev().take(2);
        let row = nearest.find(|line| line.kind == Kind::Row);
        let amid_rows = self.lines.iter().rev().nth(1).is_some_and(|above| !above.is_title());

        if row.is_some_and(|row| comment.is_like_row(row, amid_rows)) {
            self.layout_fault.get_or_insert_with(|| comment.fault(layout::BLANKS));
        }
    }

    /// Turns the block into entries.
    pub fn read(mut self, entries: &mut VecDeque<Entry>) {
        if self.is_double_spaced()
            && self.lines.iter().any(|line| matches!(line.kind, Kind::Rule(_) | Kind::Signs))
        {
            self.lines.iter_mut().for_each(|line| line.after_gap = false);
        }

        // Long divisions that each have a bracket of their own only seemed to hang together.
        let parts = || self.lines.chunk_by(|_, line| !line.after_gap);
        let is_sound = self.fault.is_none() && self.layout_fault.is_none();
        if is_sound
            && parts().count() > 1
            && parts().all(|part| part.iter().any(Line::is_bracketed))
        {
            for part in parts() {
                let mut block = Block::default();
                part.iter().for_each(|line| block.push(Line { after_gap: false, ..line.clone() }));
                block.read(entries);
            }
            return;
        }

        let is_layout = self.is_layout();
        let read = match self.fault.or(self.layout_fault.filter(|_| is_layout)) {
            Some(error) => Err(error),
            None if is_layout => layout::read(&self.lines, entries),
            None => return self.lines.into_iter().for_each(|line| prose::read(line, entries)),
        };

        if let Err(error) = read {
            // A title that names a base also speaks of the blocks after this one.
            let names_base =
                |line: &&Line| line.kind == Kind::Text && base::named_in(&line.plain).is_some();
            entries.extend(self.lines.iter().filter(names_base).map(prose::title));
            entries.push_back(Entry::Fault(error));
        }
    }

    /// Whether the lines hang together, or merely follow each other as titles and separators do.
    fn is_layout(&self) -> bool {
        let equations = self.lines.iter().filter(|line| line.kind == Kind::Equation);
        let in_cells = equations.clone().all(|line| line.separator == Some(','));
        let system = equations.clone().count() > 1 && !in_cells;
        let starred = self.lines.iter().skip(1).any(|line| line.starred);

        let over_a_rule = matches!(&self.lines[..], [.., above, rule, below] if above.kind == Kind::Expression && rule.kind == Kind::Rule(None) && below.kind == Kind::Row);

        self.lines.len() > 1
            && (over_a_rule || self.signed || self.grid || self.rows > 1 || system || starred)
    }
}

fn is_part_of_layout(line: &Line) -> bool {
    matches!(line.kind, Kind::Row | Kind::Rule(_) | Kind::Signs) || line.is_bracketed()
}

/// The digits of a row, of which a star may be one.
fn length(row: &str) -> usize {
    row.matches(|c| is_symbol(c) || c == '*').count()
}

/// The column just after the line.
fn end_of(line: &Line) -> usize {
    line.source.column() + line.plain.chars().count()
}

/// The column at which the line starts, with its star if it has one.
fn indent(line: &Line) -> usize {
    line.source.column().saturating_sub(if line.starred { "* ".len() } else { 0 })
}

/// Whether a dashed rule is rather one minus sign under each word of the equation.
fn is_row_of_grid(equation: &Line, rule: &Line) -> bool {
    let words = equation.plain.split(|c| !is_symbol(c)).filter(|word| !word.is_empty());
    matches!(rule.kind, Kind::Rule(_))
        && !rule.after_gap
        && rule.plain.split(' ').count() == words.count()
}
