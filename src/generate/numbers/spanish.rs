//! Spanish number names.

#[rustfmt::skip]
const SMALL: [&str; 16] = [
    "CERO", "UNO", "DOS", "TRES", "CUATRO", "CINCO", "SEIS",
    "SIETE", "OCHO", "NUEVE", "DIEZ", "ONCE", "DOCE", "TRECE",
    "CATORCE", "QUINCE",
];
#[rustfmt::skip]
const TENS: [&str; 7] = [
    "TREINTA", "CUARENTA", "CINCUENTA", "SESENTA", "SETENTA", "OCHENTA", "NOVENTA",
];
#[rustfmt::skip]
const HUNDREDS: [&str; 9] = [
    "CIENTO", "DOSCIENTOS", "TRESCIENTOS", "CUATROCIENTOS", "QUINIENTOS", "SEISCIENTOS", "SETECIENTOS",
    "OCHOCIENTOS", "NOVECIENTOS",
];

pub(super) fn name(value: u64) -> String {
    let (head, rest) = match value {
        0..16 => return SMALL[value as usize].to_owned(),
        16..20 => ("DIECI".to_owned(), value % 10),
        20 => return "VEINTE".to_owned(),
        21..30 => ("VEINTI".to_owned(), value % 10),
        30..100 => (TENS[value as usize / 10 - 3].to_owned(), value % 10),
        100 => return "CIEN".to_owned(),
        101..1000 => (HUNDREDS[value as usize / 100 - 1].to_owned(), value % 100),
        1000..2000 => ("MIL".to_owned(), value % 1000),
        // Uno is cut short before mil.
        _ => ((name(value / 1000) + "MIL").replace("UNOMIL", "UNMIL"), value % 1000),
    };

    let link = if (30..100).contains(&value) { "Y" } else { "" };
    if rest == 0 { head } else { head + link + &name(rest) }
}
