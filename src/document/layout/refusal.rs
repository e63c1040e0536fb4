//! Says why no reader takes a block, and how to write it instead.

use crate::document::line::{Kind, Line};
use crate::document::source::Source;
use crate::error::{Error, Result};
use crate::parse::is_symbol;

/// A sign by which a layout is known, and what to say at the first line that shows it.
type Cause = (fn(&Line) -> bool, &'static str);

pub(in crate::document) const BLANKS: &str = "in this layout a `*` may be a blank or times, and a `#` a blank or a comment; write each missing digit as `?`, times as `×`, and a comment as `# words`";

/// The first cause that any line shows is given.
const CAUSES: [Cause; 8] = [
    (
        |line| line.kind == Kind::Signs && !line.plain.contains('*'),
        "only grids of three rows and three columns are read, and no layouts side by side; write the equations on one line with `;` between them, or put the layouts under each other",
    ),
    (
        |line| line.is_bracketed(),
        "expected only the rows of this long division, with no blank line or equation among them; put two blank lines after it",
    ),
    (
        |line| line.kind == Kind::Equation && line.separator.is_some(),
        "this equation may go on in the next line; end it with `&&` if the lines are one system, or take off its last `;` or `,` if they are not",
    ),
    (|line| line.kind != Kind::Equation && has_blank(&line.plain), BLANKS),
    (
        |line| line.after_gap,
        "a blank line above this one cuts a puzzle in two; write the lines of a puzzle directly under each other",
    ),
    (
        |line| line.kind == Kind::Equation,
        "this equation and the lines next to it may be one puzzle; write that on one line with `;` between its equations, or put a blank line between two puzzles",
    ),
    (
        |line| matches!(line.kind, Kind::Text | Kind::Expression | Kind::Signs),
        "expected one word in each row of a layout; if this is a title or a remark, start it with `#`",
    ),
    (
        |line| line.marked,
        "a list marker inside a layout may be a divisor; put a blank line between two puzzles",
    ),
];

/// The fault of a block of one line or more.
pub(super) fn explain(lines: &[Line]) -> Error {
    let found = CAUSES.iter().find_map(|(shows, message)| {
        lines.iter().find(|line| shows(line)).map(|line| line.fault(message))
    });
    found.unwrap_or_else(|| {
        lines[0].fault("expected a layout of words under each other, a rule such as `-----` and the result, with nothing else in its rows")
    })
}

/// Old books print each missing digit of a skeleton as an x.
pub(super) fn check_crosses(system: &Source) -> Result<()> {
    let text = system.text().to_lowercase();
    let only_crosses = text.chars().filter(|c| c.is_alphabetic()).all(|c| c == 'x');
    if only_crosses && text.contains("xx") && text.contains(';') {
        let message = "each x in this layout may be a missing digit, or all may be one letter; write each missing digit as `?`, or use another letter";
        return Err(system.fault(0, message));
    }
    Ok(())
}

fn has_blank(text: &str) -> bool {
    text.contains(['*', '#', '■'])
        || (text.contains(['_', '.']) && text.contains(is_symbol) && !text.contains(' '))
}
