//! Typographic operators, superscripts, spaced letters and `x` for times, in plain notation.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::parse::is_symbol;

/// A plain character, with the byte of the original text that it came from.
type Placed = (usize, char);

/// The letters that are also written for times: Latin and Cyrillic x.
pub(super) const CROSSES: [char; 4] = ['x', 'X', 'х', 'Х'];

/// The boxes that are printed for a missing digit.
pub(super) const BOXES: [char; 2] = ['□', '☐'];

/// Whether `token` is one of [`CROSSES`] and no more.
pub(super) fn is_cross(token: &str) -> bool {
    token.strip_prefix(CROSSES) == Some("")
}

/// Whether `c` compares two values, or is part of a sign that does.
pub(super) fn is_relation(c: char) -> bool {
    "=<>≤≥≠⩽⩾≦≧".contains(plain(c))
}

/// Whether `c` is a sign of arithmetic.
pub(super) fn is_operator(c: char) -> bool {
    "+-*/^%".contains(plain(c))
}

pub(super) fn has_small(text: &str) -> bool {
    text.chars().any(char::is_lowercase)
}

pub(super) fn has_capital(text: &str) -> bool {
    text.chars().any(char::is_uppercase)
}

/// The byte of `text` at which its slice `part` starts.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr().wrapping_sub(text.as_ptr().addr())
}

pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}')
}

/// `text` without spaces and invisible marks at its ends.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c) || c == '\u{1A}')
}

/// The plain form of a character that has one of the same length.
pub(crate) fn plain(c: char) -> char {
    match c {
        '‐'..='―' | '−' | '﹣' | '➖' | '˗' => '-',
        '×' | '·' | '∙' | '⋅' | '∗' | '✕' | '✖' | '⨯' | '•' => '*',
        '÷' | '∕' | '⁄' | '➗' => '/',
        '➕' | '﹢' => '+',
        '﹦' | '═' => '=',
        '‘' | '’' | '′' | '´' => '\'',
        '“' | '”' | '„' | '«' | '»' | '「' | '」' | '`' => '"',
        c if BOXES.contains(&c) => '?',
        '。' => '.',
        '、' => ',',
        // Full-width forms, and letters and digits in mathematical type.
        '！'..='～' | '\u{1D400}'..='\u{1D7FF}' => std::iter::once(c).nfkc().next().unwrap_or(c),
        c if c.is_whitespace() => ' ',
        c => c,
    }
}

fn lowered(c: char) -> Option<char> {
    let raised = matches!(c, '²' | '³' | '¹' | '⁰' | 'ⁱ' | '⁴'..='⁻' | '⁽'..='ⁿ' | 'ᴬ'..='ᵛ' | 'ˣ' | 'ʸ' | 'ᶜ');
    raised.then(|| std::iter::once(c).nfkc().next()).flatten().map(plain)
}

/// `text` in the plain notation, or where and why it is ambiguous.
pub(crate) fn tidy(text: &str) -> Result<Vec<Placed>, (usize, &'static str)> {
    let mut tidied = Vec::with_capacity(text.len());
    for (raised, run) in &text
        .char_indices()
        .filter(|entry| !is_invisible(entry.1))
        .chunk_by(|entry| lowered(entry.1).is_some())
    {
        let run = run.collect_vec();
        let compound =
            raised && run.iter().any(|entry| lowered(entry.1).is_some_and(|c| !is_symbol(c)));
        tidied.extend(
            raised
                .then_some((run[0].0, '^'))
                .into_iter()
                .chain(compound.then_some((run[0].0, '('))),
        );
        for &(at, c) in &run {
            match lowered(c).unwrap_or(plain(c)) {
                '≤' | '⩽' | '≦' => tidied.extend([(at, '<'), (at, '=')]),
                '≥' | '⩾' | '≧' => tidied.extend([(at, '>'), (at, '=')]),
                '≠' => tidied.extend([(at, '!'), (at, '=')]),
                '"' => tidied.push((at, ' ')),
                c => tidied.push((at, c)),
            }
        }
        // What follows a superscript is not part of the exponent.
        tidied.extend(raised.then_some((run[run.len() - 1].0, if compound { ')' } else { '\t' })));
    }
    let mut tidied = join_letters(tidied)?;
    divide_at_colons(&mut tidied, text);
    if trim(text).ends_with(BOXES) {
        enclose_last_word(&mut tidied);
    }
    Ok(tidied)
}

/// Reads `:` as a division, except where it may end a label. There the grammar refuses it.
fn divide_at_colons(tidied: &mut [Placed], text: &str) {
    let first_sign = tidied.iter().position(|&(_, c)| c != ' ' && !is_symbol(c));
    let computes = |&(_, c): &Placed| is_operator(c) || (is_relation(c) && c != '=');
    let mut equation = tidied.iter().take_while(|&&(_, c)| c != ';' && c != '&');
    let label_end = first_sign.filter(|_| equation.any(computes));

    for (index, (at, c)) in tidied.iter_mut().enumerate().filter(|(_, entry)| entry.1 == ':') {
        let space_before = text[..*at].ends_with(char::is_whitespace);
        let space_after = text[*at..].chars().nth(1).is_some_and(char::is_whitespace);
        if space_before == space_after && Some(index) != label_end {
            *c = '/';
        }
    }
}

/// Keeps blanks that are all at the very end from being taken for question marks.
fn enclose_last_word(tidied: &mut Vec<Placed>) {
    let marks = tidied.iter().rev().take_while(|entry| entry.1 == '?').count();
    let start = tidied.iter().rposition(|entry| !is_symbol(entry.1)).map_or(0, |at| at + 1);
    let has_others = tidied[..tidied.len() - marks].iter().any(|entry| entry.1 == '?');

    if marks > 0 && !has_others {
        tidied.insert(start, (tidied[start].0, '('));
        tidied.push((tidied[tidied.len() - 1].0, ')'));
    }
}

const UNEVEN: &str = "the letters of this word are unevenly spaced, so it may be two words; write each word without spaces";
const TWO_EQUATIONS: &str = "a second equation may start here; put `;` between the equations of a system, or write the word without spaces";

/// Where two equations may meet, as in `A + B = C C + D = E`: letters stand side by side between
/// two relations, and nowhere else. `has_neighbour` says whether a letter follows a token.
fn seam(tokens: &[&[Placed]], has_neighbour: impl Fn(usize) -> bool) -> Option<usize> {
    let first = tokens.iter().position(|token| is_relation(token[0].1))?;
    let last = tokens.iter().rposition(|token| is_relation(token[0].1))?;
    let mut pairs = (0..tokens.len()).filter(|&at| has_neighbour(at)).peekable();

    let start = *pairs.peek()?;
    pairs.all(|at| first < at && at < last).then(|| tokens[start + 1][0].0)
}

/// Reads `x` between two words as times, and closes up `S E N D`.
fn join_letters(text: Vec<Placed>) -> Result<Vec<Placed>, (usize, &'static str)> {
    let tokens = text
        .chunk_by(|a, b| is_symbol(a.1) && is_symbol(b.1))
        .filter(|token| token[0].1 != ' ')
        .collect_vec();
    let char_at = |at: usize| tokens.get(at).map_or(' ', |token| token[0].1);
    let is_cross = |at: usize| {
        let (before, after) = (char_at(at.wrapping_sub(1)), char_at(at + 1));
        let between = (is_symbol(before) || ")'\t".contains(before))
            && (is_symbol(after) || "('".contains(after));
        between && tokens[at].len() == 1 && CROSSES.contains(&char_at(at))
    };
    let words = (0..tokens.len()).filter(|&at| is_symbol(char_at(at)));
    let neighbours = |at: usize| is_symbol(char_at(at + 1)) && !is_cross(at) && !is_cross(at + 1);
    let spaced = words.clone().all(|at| tokens[at].len() == 1) && words.clone().any(neighbours);
    if spaced && let Some(at) = seam(&tokens, |at| is_symbol(char_at(at)) && neighbours(at)) {
        return Err((at, TWO_EQUATIONS));
    }

    let capitals = words.clone().all(|at| is_cross(at) || !char_at(at).is_lowercase());
    // Among spaced letters, only a small x between capitals is sure to mean times.
    let is_times =
        |at: usize| is_cross(at) && (!spaced || (capitals && char_at(at).is_lowercase()));
    let operators = (0..tokens.len()).any(|at| is_times(at) || is_operator(char_at(at)));

    let mut joined = Vec::with_capacity(text.len());
    let mut after_word = false;
    // The space between the last two letters of the word that is being closed up.
    let mut spacing = None;
    for (at, token) in tokens.iter().enumerate() {
        let times = is_times(at) && (after_word || !is_symbol(char_at(at - 1)));
        if is_cross(at) && spaced && !times && !operators {
            return Err((
                token[0].0,
                "among spaced letters this may be a letter or times; write times as `*`",
            ));
        }
        let word = is_symbol(token[0].1) && !times;
        // The spaces go, except where they keep two tokens from reading as one.
        let touching = at > 0 && tokens[at - 1].as_ptr_range().end == token.as_ptr();
        let closes_up = spaced && word && after_word;
        let gap = closes_up.then(|| token.as_ptr().addr() - tokens[at - 1].as_ptr().addr());
        if std::mem::replace(&mut spacing, gap).zip(gap).is_some_and(|(a, b)| a != b) {
            return Err((token[0].0, UNEVEN));
        }
        if !touching && !closes_up {
            joined.push((token[0].0, ' '));
        }
        joined.extend(token.iter().map(|&(at, c)| (at, if times { '*' } else { c })));
        after_word = word;
    }
    Ok(joined)
}
