//! A table as one JSON object a row.

use std::io::{self, Write};

use super::sheet::Sheet;
use crate::render::json::JsonObject;

pub fn write(out: &mut impl Write, sheet: &Sheet) -> io::Result<()> {
    for row in &sheet.rows {
        let mut object = JsonObject::default();
        for (key, datum) in sheet.keyed(row) {
            object = object.with(key, datum.value());
        }
        out.write_all(object.line().as_bytes())?;
    }
    Ok(())
}
