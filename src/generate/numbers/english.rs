//! English number names.

const SMALL: [&str; 20] = [
    "ZERO",
    "ONE",
    "TWO",
    "THREE",
    "FOUR",
    "FIVE",
    "SIX",
    "SEVEN",
    "EIGHT",
    "NINE",
    "TEN",
    "ELEVEN",
    "TWELVE",
    "THIRTEEN",
    "FOURTEEN",
    "FIFTEEN",
    "SIXTEEN",
    "SEVENTEEN",
    "EIGHTEEN",
    "NINETEEN",
];
const TENS: [&str; 8] =
    ["TWENTY", "THIRTY", "FORTY", "FIFTY", "SIXTY", "SEVENTY", "EIGHTY", "NINETY"];

/// The name of a number below a million, as one word and without "and".
pub(super) fn name(value: u64) -> String {
    let (head, rest) = match value {
        0..20 => return SMALL[value as usize].to_owned(),
        20..100 => (TENS[value as usize / 10 - 2].to_owned(), value % 10),
        100..1000 => (name(value / 100) + "HUNDRED", value % 100),
        _ => (name(value / 1000) + "THOUSAND", value % 1000),
    };
    if rest == 0 { head } else { head + &name(rest) }
}
