//! The built-in strategies, as `engines` lists them.

use std::io::{self, Write};

use super::json::json_line;
use super::table::{Datum, Field, Sheet, TableFormat};
use crate::engine::{Listing, listings, outside_listings};

/// Writes a row for each of the [`listings`].
///
/// Text, which is for people, also has the [`outside_listings`]. A script may run every row of
/// the other formats, with nothing else installed.
pub fn write(out: &mut impl Write, format: TableFormat) -> io::Result<()> {
    // In JSON, `default` is true or false, where a table has a word or a blank.
    if format == TableFormat::Json {
        return listings().iter().try_for_each(|it| out.write_all(json_line(it).as_bytes()));
    }

    let fields = vec![
        Field::new("strategy", "spec"),
        Field::new("default", "default"),
        Field::new("what it does", "about"),
    ];
    let outside = if format == TableFormat::Text { outside_listings() } else { Vec::new() };
    let rows = listings().into_iter().chain(outside).map(row).collect();
    format.write(out, &Sheet { fields, rows, notes: Vec::new() })
}

fn row(listing: Listing) -> Vec<Datum> {
    let default = if listing.default { Datum::Text("yes".into()) } else { Datum::Empty };
    vec![Datum::Text(listing.spec), default, Datum::Text(listing.about.into())]
}
