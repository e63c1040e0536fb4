//! Italian number names.

#[rustfmt::skip]
const SMALL: [&str; 20] = [
    "ZERO", "UNO", "DUE", "TRE", "QUATTRO", "CINQUE", "SEI",
    "SETTE", "OTTO", "NOVE", "DIECI", "UNDICI", "DODICI", "TREDICI",
    "QUATTORDICI", "QUINDICI", "SEDICI", "DICIASSETTE", "DICIOTTO", "DICIANNOVE",
];
#[rustfmt::skip]
const TENS: [&str; 8] = [
    "VENTI", "TRENTA", "QUARANTA", "CINQUANTA", "SESSANTA", "SETTANTA", "OTTANTA",
    "NOVANTA",
];

pub(super) fn name(value: u64) -> String {
    let (mut head, rest) = match value {
        0..20 => return SMALL[value as usize].to_owned(),
        20..100 => (TENS[value as usize / 10 - 2].to_owned(), value % 10),
        100..200 => ("CENTO".to_owned(), value % 100),
        200..1000 => (name(value / 100) + "CENTO", value % 100),
        1000..2000 => ("MILLE".to_owned(), value % 1000),
        _ => (name(value / 1000) + "MILA", value % 1000),
    };
    if rest == 0 {
        return head;
    }

    // The tens lose their vowel before uno and otto, and cento before otto and ottanta.
    let tail = name(rest);
    if (value < 100 && rest == 1) || (value < 1000 && tail.starts_with('O')) {
        head.pop();
    }
    head + &tail
}
