//! Users' text for pdflatex, in ASCII that needs no package.

use unicode_normalization::UnicodeNormalization;

use super::text::printable;

/// The commands for `α` to `ω`, in the order of Unicode.
const SMALL_GREEK: &str = "\\alpha \\beta \\gamma \\delta \\epsilon \\zeta \\eta \\theta \\iota \
    \\kappa \\lambda \\mu \\nu \\xi o \\pi \\rho \\varsigma \\sigma \\tau \\upsilon \\phi \\chi \
    \\psi \\omega";
/// Likewise for `Α` to `Ω`, where one code has no letter. Those that look Latin are in italics.
const CAPITAL_GREEK: &str = "A B \\Gamma \\Delta E Z H \\Theta I K \\Lambda M N \\Xi O \\Pi P ? \
    \\Sigma T \\Upsilon \\Phi X \\Psi \\Omega";

/// `text` as LaTeX. A character that the standard fonts lack is written as its code.
pub fn escape(text: &str) -> String {
    let escaped = |c: char| {
        let known = symbol(c).or_else(|| greek(c)).or_else(|| accented(c));
        known.unwrap_or_else(|| format!("{{\\tiny[U+{:04X}]}}", u32::from(c)))
    };
    let text: String = printable(text).nfc().map(escaped).collect();

    // Hyphens in a row would join into a dash.
    text.replace("--", "-{}-").replace("--", "-{}-")
}

fn symbol(c: char) -> Option<String> {
    let command = match c {
        '&' | '%' | '$' | '#' | '_' => return Some(format!("\\{c}")),
        '{' | '}' => return Some(format!("$\\{c}$")),
        // In braces, these cannot be read as part of a line break before them, or of a ligature.
        '[' | '*' | '`' => return Some(format!("{{{c}}}")),
        '<' | '>' | '|' => return Some(format!("${c}$")),
        '\\' => "$\\backslash$",
        '^' => "\\textasciicircum{}",
        '"' => "\\texttt{\"}",
        '~' => "$\\sim$",
        'µ' => "$\\mu$",
        '×' => "$\\times$",
        '÷' => "$\\div$",
        '−' => "$-$",
        '·' => "$\\cdot$",
        '≤' => "$\\leq$",
        '≥' => "$\\geq$",
        '≠' => "$\\neq$",
        '√' => "$\\surd$",
        '…' => "\\ldots{}",
        '–' => "\\textendash{}",
        '—' => "\\textemdash{}",
        '’' => "'",
        'ß' => "\\ss{}",
        'Æ' => "\\AE{}",
        'æ' => "\\ae{}",
        'Œ' => "\\OE{}",
        'œ' => "\\oe{}",
        'Ø' => "\\O{}",
        'ø' => "\\o{}",
        'Ł' => "\\L{}",
        'ł' => "\\l{}",
        _ => return c.is_ascii().then(|| c.into()),
    };
    Some(command.into())
}

fn greek(c: char) -> Option<String> {
    let (first, commands) = match c {
        'α'..='ω' => ('α', SMALL_GREEK),
        'Α'..='Ω' => ('Α', CAPITAL_GREEK),
        _ => return None,
    };
    commands.split(' ').nth(c as usize - first as usize).map(|command| format!("${command}$"))
}

/// A Latin letter with one accent.
fn accented(c: char) -> Option<String> {
    let parts: Vec<char> = c.nfd().collect();
    let [letter @ ('A'..='Z' | 'a'..='z'), accent] = parts[..] else { return None };

    let command = match accent {
        '\u{300}' => '`',
        '\u{301}' => '\'',
        '\u{302}' => '^',
        '\u{303}' => '~',
        '\u{304}' => '=',
        '\u{306}' => 'u',
        '\u{307}' => '.',
        '\u{308}' => '"',
        '\u{30A}' => 'r',
        '\u{30B}' => 'H',
        '\u{30C}' => 'v',
        '\u{323}' => 'd',
        '\u{327}' => 'c',
        _ => return None,
    };
    Some(format!("\\{command}{{{letter}}}"))
}
