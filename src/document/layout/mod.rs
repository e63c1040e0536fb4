//! Puzzles that take several lines. Each layout has one reader, which accounts for all lines of a
//! block or for none.
//!
//! To add a layout, write its reader, list it in [`READERS`], and take it out of [`refusal`].

mod bracket;
mod columns;
mod division;
mod first_row;
mod grid;
mod multiplication;
pub(super) mod one_line;
mod reading;
mod refusal;
mod row;
mod stars;
mod system;
mod word;
mod wrapped;

use std::collections::VecDeque;

use reading::Reading;
pub(super) use refusal::BLANKS;

use super::entry::Entry;
use super::line::{Kind, Line};
use super::typography::{has_capital, has_small};
use super::{prose, shapes};
use crate::error::Result;

/// `None` if the lines are not in this reader's layout, and an error if they are but are unclear.
type Reader = fn(&[Line]) -> Option<Result<Reading>>;

/// The first that knows the layout decides.
const READERS: [Reader; 4] = [bracket::read, grid::read, wrapped::read, columns::read];

/// Gives the titles above a layout and then its puzzle, or else nothing.
pub(super) fn read(block: &[Line], entries: &mut VecDeque<Entry>) -> Result<()> {
    let titles = titles(block);
    let lines = &block[titles..];
    shapes::check(lines.iter().map(|line| &line.source))?;

    let reading = READERS.iter().find_map(|reader| reader(lines));
    let reading = reading.unwrap_or_else(|| Err(refusal::explain(lines)))?;
    refusal::check_crosses(&reading.puzzle)?;

    let titles = &block[..titles + reading.titles];
    let worded = titles.iter().filter(|line| !matches!(line.kind, Kind::Rule(_)));
    entries.extend(worded.map(prose::title));
    entries.extend(prose::label(&lines[0]));
    entries.push_back(Entry::Puzzle(reading.puzzle));
    Ok(())
}

/// How many lines at the top are surely titles and their underlines. One line is always left.
fn titles(block: &[Line]) -> usize {
    let is_rule = |line: &Line| line.kind == Kind::Rule(None);
    let last_row = block.iter().rfind(|line| line.kind == Kind::Row);
    let capitals = last_row.is_none_or(|row| !has_small(&row.plain));

    let is_no_division = block.iter().any(Line::adds_or_times);

    let is_title = |(line, below): (&Line, &Line)| {
        let small = has_small(&line.plain);
        let is_word = line.kind == Kind::Row && !line.is_signed_row() && !line.is_open();
        let set_off = is_rule(below) || (below.marked && !below.starred && is_no_division);
        let is_heading = is_word && set_off && small && capitals;
        // Above rows in small letters, `twenty one` may be one of them.
        let like_a_row =
            !capitals && small && !has_capital(&line.plain) && !line.plain.ends_with(':');
        is_rule(line) || is_heading || (line.is_title() && !like_a_row)
    };
    block.iter().zip(&block[1..]).take_while(|&pair| is_title(pair)).count()
}
