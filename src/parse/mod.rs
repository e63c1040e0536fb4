//! The expression grammar: plain text to a [`Puzzle`].
//!
//! ```text
//! system  = chain { (";" | "&&") chain }
//! chain   = sum relation sum { relation sum }
//! sum     = product { ("+" | "-") product }
//! product = signed { ("*" | "/" | "//" | "%") signed }
//! signed  = "-" signed | atom [ "^" signed ]
//! atom    = word | "'" digits "'" | "(" sum ")"
//! word    = { symbol | "{" number [ ".." number ] "}" }
//! ```
//!
//! Typography and layout are the business of [`document`](crate::document).

mod alphabet;

use alphabet::Alphabet;
pub(crate) use alphabet::{ALPHABET, is_shape, is_symbol};

use crate::digit::Digit;
use crate::error::{Error, Result};
use crate::limits;
use crate::name::Name;
use crate::puzzle::{Item, Operator, Puzzle, Relation, Span, Symbol};
use crate::rules::Rules;

/// Parses text that is already in plain notation and in NFC.
pub(crate) fn parse(text: &str, rules: &Rules) -> Result<Puzzle> {
    rules.validate()?;
    if text.len() > limits::PUZZLE_BYTES {
        return Err(too_long());
    }
    let mut parser = Parser {
        text,
        at: 0,
        depth: 0,
        alphabet: Alphabet::new(rules),
        shown: String::with_capacity(text.len() + 8),
        symbols: Vec::with_capacity(text.len()),
        program: Vec::with_capacity(text.len() / 3 + 4),
    };
    parser.system()?;
    let Parser { alphabet, shown, symbols, program, .. } = parser;
    let puzzle = Puzzle {
        text: shown,
        rules: rules.clone(),
        names: alphabet.names,
        symbols,
        program,
        origin: None,
        drawing: None,
    };
    rules.assign.iter().try_for_each(|given| puzzle.letter(given.name).map(drop))?;
    Ok(puzzle)
}

pub(crate) fn too_long() -> Error {
    Error::Limit(format!("the puzzle is longer than the limit of {} bytes", limits::PUZZLE_BYTES))
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    alphabet: Alphabet<'a>,
    shown: String,
    symbols: Vec<Symbol>,
    program: Vec<Item>,
}

impl<'a> Parser<'a> {
    fn system(&mut self) -> Result<()> {
        loop {
            self.chain()?;
            let end = self.at;
            while let [b';', ..] | [b'&', b'&', ..] = self.rest() {
                self.at += if self.rest()[0] == b';' { 1 } else { 2 };
            }
            if self.rest().is_empty() {
                return Ok(());
            }
            if self.at == end {
                return Err(self.expected("an operator or the end of the puzzle"));
            }
            self.shown.push_str("; ");
        }
    }

    fn chain(&mut self) -> Result<()> {
        self.sum()?;
        let mut next = self.relation();
        if next.is_none() {
            return Err(self.expected("an operator, or `=` and the other side of the equation"));
        }
        while let Some(relation) = next {
            self.sum()?;
            next = self.relation();
            self.program.push(Item::Compare { relation, chained: next.is_some() });
        }
        Ok(())
    }

    fn relation(&mut self) -> Option<Relation> {
        let (length, shown, relation) = match self.rest() {
            [b'=', b'=', ..] => (2, " = ", Relation::Equal),
            [b'=', ..] => (1, " = ", Relation::Equal),
            [b'!', b'=', ..] | [b'<', b'>', ..] => (2, " != ", Relation::Unequal),
            [b'<', b'=', ..] => (2, " <= ", Relation::AtMost),
            [b'>', b'=', ..] => (2, " >= ", Relation::AtLeast),
            [b'<', ..] => (1, " < ", Relation::Less),
            [b'>', ..] => (1, " > ", Relation::Greater),
            _ => return None,
        };
        self.take(length, shown);
        Some(relation)
    }

    fn sum(&mut self) -> Result<()> {
        self.product()?;
        loop {
            let operator = match self.rest() {
                [b'+', ..] => self.operator(1, " + ", Operator::Add),
                [b'-', ..] => self.operator(1, " - ", Operator::Subtract),
                _ => return Ok(()),
            };
            self.product()?;
            self.program.push(operator);
        }
    }

    #[inline]
    fn product(&mut self) -> Result<()> {
        self.signed()?;
        loop {
            let operator = match self.rest() {
                [b'*', ..] => self.operator(1, " * ", Operator::Multiply),
                [b'/', b'/', ..] => self.operator(2, " // ", Operator::FloorDivide),
                [b'/', ..] => self.operator(1, " / ", Operator::Divide),
                [b'%', ..] => self.operator(1, " % ", Operator::Remainder),
                _ => return Ok(()),
            };
            self.signed()?;
            self.program.push(operator);
        }
    }

    fn signed(&mut self) -> Result<()> {
        match self.rest() {
            [b'-', ..] => {
                self.take(1, "-");
                self.nested(Self::signed)?;
                self.program.push(Item::Negate);
                return Ok(());
            }
            [b'(', ..] => {
                self.take(1, "(");
                self.nested(Self::sum)?;
                self.close(b')', "`)` to close the parenthesis")?;
            }
            [b'\'', ..] => self.constant()?,
            _ => self.word()?,
        }
        let operator = match self.rest() {
            [b'^', ..] => self.operator(1, " ^ ", Operator::Power),
            [b'*', b'*', ..] => self.operator(2, " ^ ", Operator::Power),
            _ => return Ok(()),
        };
        self.nested(Self::signed)?;
        self.program.push(operator);
        Ok(())
    }

    fn nested(&mut self, inner: fn(&mut Self) -> Result<()>) -> Result<()> {
        if self.depth == limits::NESTING {
            return Err(self.fault(format!("nested deeper than the limit of {}", limits::NESTING)));
        }
        self.depth += 1;
        inner(self)?;
        self.depth -= 1;
        Ok(())
    }

    #[inline]
    fn word(&mut self) -> Result<()> {
        let start = self.symbols.len();
        self.run_of_symbols()?;
        while self.text.as_bytes().get(self.at) == Some(&b'{') {
            self.earlier_blanks()?;
            self.run_of_symbols()?;
        }

        let span = self.span(start, "a word or a number")?;
        self.program.push(Item::Word(span));
        Ok(())
    }

    /// `{3}` or `{3..5}`: blanks that were written as `?` further left.
    #[cold]
    fn earlier_blanks(&mut self) -> Result<()> {
        let numbers = self.text[self.at + 1..].split_once('}').map_or("", |(inside, _)| inside);
        let letters = Name::wildcards(numbers).and_then(|run| {
            self.alphabet
                .wildcards
                .get(usize::from(*run.start()).checked_sub(1)?..usize::from(*run.end()))
        });
        let Some(letters) = letters else {
            return Err(
                self.expected("the number of an earlier `?` in braces, as in `{1}` or `{1..3}`")
            );
        };

        self.symbols.extend(letters.iter().copied().map(Symbol::Letter));
        if self.symbols.len() > limits::PUZZLE_BYTES {
            return Err(too_long());
        }
        self.shown.extend(["{", numbers, "}"]);
        self.at += numbers.len() + "{}".len();
        Ok(())
    }

    #[inline(always)]
    fn run_of_symbols(&mut self) -> Result<()> {
        let text = self.text;
        for c in text[self.at..].chars().take_while(|&c| is_symbol(c)) {
            let (symbol, shown) = self.alphabet.symbol(c).map_err(|message| self.fault(message))?;
            self.symbols.push(symbol);
            self.shown.push(shown);
            self.at += c.len_utf8();
        }
        Ok(())
    }

    fn constant(&mut self) -> Result<()> {
        self.take(1, "'");
        let start = self.symbols.len();
        for &byte in self.rest().iter().take_while(|byte| byte.is_ascii_digit()) {
            self.symbols.push(Symbol::Digit(Digit(byte - b'0')));
            self.shown.push(byte.into());
            self.at += 1;
        }
        let span = self.span(start, "decimal digits after the quote")?;
        self.program.push(Item::Constant(span));
        self.close(b'\'', "`'` to close the constant")
    }

    #[inline]
    fn span(&self, start: usize, what: &str) -> Result<Span> {
        let end = self.symbols.len();
        match end - start {
            0 => Err(self.expected(what)),
            1..=limits::WORD_LENGTH => Ok(Span { start: start as u32, end: end as u32 }),
            _ => Err(self.fault(format!(
                "a word is longer than the limit of {} symbols",
                limits::WORD_LENGTH
            ))),
        }
    }

    fn close(&mut self, byte: u8, what: &str) -> Result<()> {
        if self.rest().first() != Some(&byte) {
            return Err(self.expected(what));
        }
        self.at += 1;
        self.shown.push(byte.into());
        Ok(())
    }

    /// The unread text, after any spaces.
    #[inline]
    fn rest(&mut self) -> &'a [u8] {
        let mut rest = &self.text.as_bytes()[self.at..];
        while let [b' ' | b'\t', after @ ..] = rest {
            (rest, self.at) = (after, self.at + 1);
        }
        rest
    }

    #[inline(always)]
    fn take(&mut self, length: usize, shown: &str) {
        self.at += length;
        self.shown.push_str(shown);
    }

    #[inline(always)]
    fn operator(&mut self, length: usize, shown: &str, operator: Operator) -> Item {
        self.take(length, shown);
        Item::Apply(operator)
    }

    #[cold]
    fn expected(&self, what: &str) -> Error {
        self.fault(match self.text[self.at..].chars().next() {
            Some(c) if c.is_control() => format!("expected {what}, found U+{:04X}", u32::from(c)),
            Some(c) => format!("expected {what}, found `{c}`"),
            None => format!("expected {what}, but the puzzle ends here"),
        })
    }

    #[cold]
    fn fault(&self, message: String) -> Error {
        Error::syntax(self.text, self.at, message)
    }
}
