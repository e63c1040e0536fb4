//! Shapes and emoji are letters only where they can be nothing else.

use itertools::Itertools;

use super::source::Source;
use super::typography::{BOXES, CROSSES, is_invisible};
use crate::error::Result;
use crate::parse::is_shape;

/// Makes one picture of the emoji on its two sides.
const JOINER: char = '\u{200D}';

/// Refuses the pieces of one puzzle if their shapes may be blanks or ornaments.
pub(super) fn check<'a>(pieces: impl Iterator<Item = &'a Source> + Clone) -> Result<()> {
    let first = pieces.clone().find_map(|piece| Some((piece, piece.text().find(is_shape)?)));
    let Some((piece, at)) = first else { return Ok(()) };

    let all = || pieces.clone().flat_map(|piece| piece.text().chars());
    let is_letter = |c: char| c.is_alphabetic() && !CROSSES.contains(&c) && !is_invisible(c);
    let message = if all().any(|c| BOXES.contains(&c)) {
        "beside other shapes, a box may be a letter or a blank; write a blank as `?`, or use another shape"
    } else if all().any(|c| c == JOINER) {
        "an emoji that is made of several is not one letter; use a single one"
    } else if all().filter(|&c| is_shape(c)).all_equal() || all().any(is_letter) {
        "this shape may be a letter, a blank or an ornament; write a letter, or a missing digit as `?`"
    } else {
        return Ok(());
    };
    Err(piece.fault(at, message))
}
