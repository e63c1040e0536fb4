//! The heads of a comparison's columns.

use crate::compare::{Measure, Summary};
use crate::render::table::Field;

/// Fields with these titles and keys, where `speed` is titled after the baseline.
pub fn fields(summary: &Summary, names: &[(&str, &'static str)]) -> Vec<Field> {
    let baseline = &summary.labels[summary.baseline];
    let field = |&(title, key): &(&str, &'static str)| match key {
        "speed" if summary.measure() != Measure::Time => {
            Field::new(format!("gain vs {baseline}"), key)
        }
        "speed" => Field::new(format!("{title} vs {baseline}"), key),
        _ => Field::new(title, key),
    };
    names.iter().map(field).collect()
}
