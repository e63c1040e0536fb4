//! A [`Worksheet`](crate::worksheet::Worksheet) as one HTML page that prints on A4 and Letter.
//!
//! Sizes are worked out here for the area that both papers share, so the page needs no script.

mod cell;
mod figure;
mod hint;
mod markup;
mod page;
mod rules;

pub use figure::{MOST_SYMBOLS, check_size};
pub use page::html;
