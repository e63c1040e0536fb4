//! A table as one JSON object a row.

use std::io::{self, Write};

use super::sheet::Sheet;
use crate::render::json::JsonObject;

pub fn write(out: &mut impl Write, sheet: &Sheet) -> io::Result<()> {
    for row in &sheet.rows {
        let mut object = JsonObject::default();
        for (field, datum) in sheet.fields.iter().zip(row) {
            object = object.with(field.key, datum.value());
        }
        out.write_all(object.line().as_bytes())?;
    }
    Ok(())
}
