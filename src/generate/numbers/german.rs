//! German number names.

#[rustfmt::skip]
const SMALL: [&str; 20] = [
    "NULL", "EIN", "ZWEI", "DREI", "VIER", "FUENF", "SECHS",
    "SIEBEN", "ACHT", "NEUN", "ZEHN", "ELF", "ZWOELF", "DREIZEHN",
    "VIERZEHN", "FUENFZEHN", "SECHZEHN", "SIEBZEHN", "ACHTZEHN", "NEUNZEHN",
];
#[rustfmt::skip]
const TENS: [&str; 8] = [
    "ZWANZIG", "DREISSIG", "VIERZIG", "FUENFZIG", "SECHZIG", "SIEBZIG", "ACHTZIG",
    "NEUNZIG",
];

/// The name as crosswords write it, with UE, OE and SS.
pub(super) fn name(value: u64) -> String {
    let name = stem(value) + if value % 100 == 1 { "S" } else { "" };

    // Hundert and tausend need no ein at the start.
    let is_bare = matches!(value, 100..200 | 1000..2000 | 100_000..200_000);
    if is_bare { name[SMALL[1].len()..].to_owned() } else { name }
}

fn stem(value: u64) -> String {
    let (head, rest) = match value {
        0..20 => return SMALL[value as usize].to_owned(),
        20..100 if value.is_multiple_of(10) => return TENS[value as usize / 10 - 2].to_owned(),
        20..100 => (stem(value % 10) + "UND", value - value % 10),
        100..1000 => (stem(value / 100) + "HUNDERT", value % 100),
        _ => (stem(value / 1000) + "TAUSEND", value % 1000),
    };
    if rest == 0 { head } else { head + &stem(rest) }
}
