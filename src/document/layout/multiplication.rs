//! A long multiplication: which digit of the multiplier each partial product belongs to, and what
//! the rows then say.

use itertools::Itertools;

use super::row::Row;
use super::system::System;
use super::word::{Cell, fault, gaps};
use crate::error::Result;

pub(super) const PARTIAL_PRODUCTS: &str = "expected each partial product under its digit of the multiplier or padded with zeros, and then a rule and the total; otherwise write the rows as a system, as in `AB * CD = EFG; AB * D = HI`";

/// A partial product without its padding.
pub(super) struct Partial<'a> {
    /// How many digits of the multiplier are right of its own.
    pub place: usize,
    pub word: &'a [Cell],
}

pub(super) fn read(factors: &[Row], rows: &[Row], total: &Row) -> Result<System> {
    let multiplier = &factors[1].cells;
    let partials = stepped(multiplier, rows)
        .or_else(|| padded(multiplier, rows))
        .or_else(|| by_column(factors, rows, total))
        .ok_or_else(|| fault(&rows[0].cells, PARTIAL_PRODUCTS))?;

    let mut system = system(&factors[0].cells, multiplier, &partials, &total.cells);
    if partials.iter().zip(rows).any(|(partial, row)| partial.word.len() < row.cells.len()) {
        system.rely_on_zero();
    }
    Ok(system)
}

/// The equations of a multiplication whose partial products have rising places.
pub(super) fn system(
    multiplicand: &[Cell],
    multiplier: &[Cell],
    partials: &[Partial],
    total: &[Cell],
) -> System {
    let mut system = System::new(&multiplicand[0]);
    system.start(multiplicand).then(" * ", multiplier).then(" = ", total);

    // A row of zeros says what a row that is left out says.
    let partials = partials.iter().filter(|it| !it.word.iter().all(Cell::is_zero)).collect_vec();
    let mut rowless = multiplier.iter().rev().map(Some).collect_vec();
    for partial in &partials {
        let digit = multiplier[multiplier.len() - 1 - partial.place];
        system.start(multiplicand).then(" * ", &[digit]).then(" = ", partial.word);
        rowless[partial.place] = None;
    }

    for digit in rowless.into_iter().flatten() {
        system.rely_on_zero();
        if !digit.is_zero() {
            // Led by a 1, the digit may be zero under every rule for zeros.
            system.then("; 1", &[*digit]).push(" = 10");
        }
    }
    system.close_last_word();
    system
}

/// A row for each digit, each the same distance left of the one above.
fn stepped<'a>(multiplier: &[Cell], rows: &'a [Row]) -> Option<Vec<Partial<'a>>> {
    let mut shifts =
        rows.iter().tuple_windows().map(|(above, row)| above.end.saturating_sub(row.end));
    let shifted = shifts.all_equal_value().is_ok_and(|shift| shift > 0);

    let partials = rows.iter().enumerate().map(|(place, row)| Partial { place, word: &row.cells });
    (shifted && rows.len() == multiplier.len()).then(|| partials.collect())
}

/// Rows that end in one column, each in as many zeros as its place. Only a `0` may lack its row.
fn padded<'a>(multiplier: &[Cell], rows: &'a [Row]) -> Option<Vec<Partial<'a>>> {
    let has_row = |&(_, digit): &(usize, &Cell)| rows.len() == multiplier.len() || !digit.is_zero();
    let places = multiplier.iter().rev().enumerate().filter(has_row).collect_vec();
    if places.len() != rows.len() || !rows.iter().map(|row| row.end).all_equal() {
        return None;
    }

    let unpadded = |((place, _), row): ((usize, &Cell), &'a Row)| {
        let (word, padding) = row.cells.split_at(row.cells.len().saturating_sub(place));
        padding.iter().all(Cell::is_zero).then_some(Partial { place, word })
    };
    places.into_iter().zip(rows).map(unpadded).collect()
}

/// Rows that each end under their digit, so that a digit with no row is zero.
fn by_column<'a>(factors: &[Row], rows: &'a [Row], total: &Row) -> Option<Vec<Partial<'a>>> {
    let multiplier = &factors[1].cells;
    let words = factors.iter().chain(rows).chain([total]);
    let even = words.flat_map(|row| gaps(&row.cells)).all_equal();
    if !even || factors[1].end != total.end {
        return None;
    }

    let partial = |row: &'a Row| {
        let digit = multiplier.binary_search_by_key(&(row.end - 1), |it| it.column).ok()?;
        Some(Partial { place: multiplier.len() - 1 - digit, word: &row.cells })
    };
    let partials: Vec<Partial> = rows.iter().map(partial).collect::<Option<_>>()?;

    // The first digit is no zero, so without its row the rows are out of line.
    let complete = partials.last()?.place + 1 == multiplier.len();
    (complete && partials.is_sorted_by(|a, b| a.place < b.place)).then_some(partials)
}
