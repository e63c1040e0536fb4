//! French number names.

#[rustfmt::skip]
const SMALL: [&str; 17] = [
    "ZERO", "UN", "DEUX", "TROIS", "QUATRE", "CINQ", "SIX",
    "SEPT", "HUIT", "NEUF", "DIX", "ONZE", "DOUZE", "TREIZE",
    "QUATORZE", "QUINZE", "SEIZE",
];
#[rustfmt::skip]
const TENS: [&str; 6] = [
    "DIX", "VINGT", "TRENTE", "QUARANTE", "CINQUANTE", "SOIXANTE",
];

/// The name as in France.
pub(super) fn name(value: u64) -> String {
    // Vingt and cent take an s where they are multiplied and end the name.
    let is_plural = value % 100 == 80 || (value.is_multiple_of(100) && value % 1000 >= 200);
    singular(value) + if is_plural { "S" } else { "" }
}

fn singular(value: u64) -> String {
    let (head, rest) = match value {
        0..17 => return SMALL[value as usize].to_owned(),
        17..60 => (TENS[value as usize / 10 - 1].to_owned(), value % 10),
        60..80 => (TENS[5].to_owned(), value - 60),
        80..100 => ("QUATREVINGT".to_owned(), value - 80),
        100..200 => ("CENT".to_owned(), value % 100),
        200..1000 => (singular(value / 100) + "CENT", value % 100),
        1000..2000 => ("MILLE".to_owned(), value % 1000),
        _ => (singular(value / 1000) + "MILLE", value % 1000),
    };

    let link = if value < 80 && value % 10 == 1 { "ET" } else { "" };
    if rest == 0 { head } else { head + link + &singular(rest) }
}
