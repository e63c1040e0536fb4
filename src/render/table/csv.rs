//! A table as CSV, under a header of keys.

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::Value;

use super::sheet::{Datum, Sheet};
use crate::render::csv::push_row;

pub fn write(out: &mut impl Write, sheet: &Sheet) -> io::Result<()> {
    let mut text = String::new();
    push_row(&mut text, sheet.keyed(&sheet.fields).map(|(key, _)| key));

    for row in &sheet.rows {
        let cells = sheet.keyed(row).map(|(_, datum)| cell(datum)).collect_vec();
        push_row(&mut text, cells.iter().map(String::as_str));
    }
    out.write_all(text.as_bytes())
}

fn cell(datum: &Datum) -> String {
    match datum.value() {
        Value::Null => String::new(),
        Value::String(text) => text,
        value => value.to_string(),
    }
}
