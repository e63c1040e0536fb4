//! The expression grammar: plain text to a [`Puzzle`].
//!
//! ```text
//! system  = claim { (";" | "&&") claim }
//! claim   = call | chain
//! chain   = sum relation sum { relation sum }
//! sum     = product { ("+" | "-") product }
//! product = signed { ("*" | "/" | "//" | "%") signed }
//! signed  = "-" signed | atom [ "!" ] [ "^" signed ]
//! atom    = word | [ word ] "." word | "'" digits "'" | "(" sum ")" | "√" signed | call
//! call    = name "(" arg { "," arg } ")"
//! arg     = call | sum [ relation sum ]
//! word    = { symbol | "{" number [ ".." number ] "}" }
//! ```
//!
//! Typography and layout are the business of [`document`](crate::document).

mod alphabet;

use alphabet::Alphabet;
pub(crate) use alphabet::{ALPHABET, is_shape, is_symbol};

use crate::digit::Digit;
use crate::error::{Error, Result};
use crate::function::{Arity, Function, Signature, Sort, called_name};
use crate::limits;
use crate::name::Name;
use crate::puzzle::{Item, Operator, Puzzle, Relation, Span, Symbol};
use crate::rules::Rules;

/// A name that is this much like a function's is taken for a slip, and not for a word.
const MISSPELLED_LIKENESS: f64 = 0.9;
/// A shorter name before a parenthesis is more likely a factor than a function.
const SHORTEST_NAME: usize = 3;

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
        may_call: text.contains('('),
        has_factorial_sign: false,
        touching_unequal: None,
        alphabet: Alphabet::new(rules),
        shown: String::with_capacity(text.len() + 8),
        symbols: Vec::with_capacity(text.len()),
        program: Vec::with_capacity(text.len() / 3 + 4),
    };
    parser.system()?;
    let puzzle = Puzzle {
        text: parser.shown,
        rules: rules.clone(),
        names: parser.alphabet.names,
        symbols: parser.symbols,
        program: parser.program,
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
    /// Without a parenthesis, no word needs a look ahead for one.
    may_call: bool,
    /// Whether the claim being read has a `!` for a factorial.
    has_factorial_sign: bool,
    /// Where it has a `!=` with no space before it.
    touching_unequal: Option<usize>,
    alphabet: Alphabet<'a>,
    shown: String,
    symbols: Vec<Symbol>,
    program: Vec<Item>,
}

impl<'a> Parser<'a> {
    fn system(&mut self) -> Result<()> {
        loop {
            self.claim()?;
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

    fn claim(&mut self) -> Result<()> {
        if let Some(signature) = self.condition_ahead()? {
            self.call(signature)?;
            self.program.push(Item::Assert);
        } else {
            self.chain()?;
        }

        let has_factorial_sign = std::mem::take(&mut self.has_factorial_sign);
        match self.touching_unequal.take().filter(|_| has_factorial_sign) {
            None => Ok(()),
            Some(at) => Err(Error::syntax(
                self.text,
                at,
                "beside a factorial, `!=` is ambiguous; write `! =` for a factorial that equals, or put a space before `!=`",
            )),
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
        if self.text[self.at..].starts_with('!') && !self.text[..self.at].ends_with([' ', '\t']) {
            self.touching_unequal = Some(self.at);
        }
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
            [b'.', ..] if self.is_at_point() => self.fraction()?,
            rest if rest.starts_with("√".as_bytes()) => self.radical()?,
            _ => match self.function_ahead()? {
                Some(signature) if signature.gives == Sort::Number => self.call(signature)?,
                Some(signature) => return Err(self.not_a_number(signature)),
                None => self.number()?,
            },
        }

        if let [b'!', after @ ..] = &self.text.as_bytes()[self.at..]
            && after.first() != Some(&b'=')
        {
            self.take(1, "!");
            self.has_factorial_sign = true;
            self.program.push(Item::Call { function: Function::Factorial, arguments: 1 });
        }

        let operator = match self.rest() {
            [b'^', ..] => self.operator(1, " ^ ", Operator::Power),
            [b'*', b'*', ..] => self.operator(2, " ^ ", Operator::Power),
            _ => return Ok(()),
        };
        let exponent = self.program.len();
        self.nested(Self::signed)?;

        let root = self.root(&self.program[exponent..]);
        if root.is_some() {
            self.program.truncate(exponent);
        }
        self.program.push(root.unwrap_or(operator));
        Ok(())
    }

    /// The root that an exponent stands for, if it is a fraction of two small numbers.
    fn root(&self, exponent: &[Item]) -> Option<Item> {
        let literal = |item: &Item| {
            let (span, base) = match *item {
                Item::Word(span) => (span, self.alphabet.base()),
                Item::Constant(span) => (span, 10),
                _ => return None,
            };
            let symbols = &self.symbols[span.start as usize..span.end as usize];
            symbols.iter().try_fold(0u8, |value, symbol| match symbol {
                Symbol::Digit(digit) => value.checked_mul(base)?.checked_add(digit.0),
                Symbol::Letter(_) => None,
            })
        };

        let [top, bottom, Item::Apply(Operator::Divide)] = exponent else { return None };
        let top = literal(top)?;
        let bottom = literal(bottom).filter(|&bottom| bottom != 0 && top % bottom != 0)?;
        let common = num_integer::gcd(top, bottom);
        Some(Item::Root { degree: bottom / common, power: top / common })
    }

    /// `√x`, which is shown as `sqrt(x)`.
    #[cold]
    fn radical(&mut self) -> Result<()> {
        self.take('√'.len_utf8(), "sqrt(");
        if self.rest().starts_with(b"(") {
            self.at += 1;
            self.nested(Self::sum)?;
            self.close(b')', "`)` to close the parenthesis")?;
        } else {
            self.nested(Self::signed)?;
            self.shown.push(')');
        }
        self.program.push(Item::Call { function: Function::Sqrt, arguments: 1 });
        Ok(())
    }

    /// The function that is called here, if one is.
    #[inline]
    fn function_ahead(&mut self) -> Result<Option<&'static Signature>> {
        if !self.may_call {
            return Ok(None);
        }
        self.rest();
        let Some(name) = called_name(&self.text[self.at..]) else { return Ok(None) };
        if let Some(signature) = Signature::named(name) {
            return Ok(Some(signature));
        }

        let (nearest, likeness) = Signature::nearest(name);
        let is_small = name.starts_with(|c: char| c.is_ascii_lowercase());
        if name.len() < SHORTEST_NAME || !(is_small || likeness >= MISSPELLED_LIKENESS) {
            return Ok(None);
        }
        Err(self.fault(format!(
            "this is not a function; the nearest is `{nearest}`, and a product needs `*`"
        )))
    }

    fn condition_ahead(&mut self) -> Result<Option<&'static Signature>> {
        Ok(self.function_ahead()?.filter(|signature| signature.gives == Sort::Condition))
    }

    /// Reads the call that [`Parser::function_ahead`] has found.
    #[cold]
    fn call(&mut self, signature: &Signature) -> Result<()> {
        let start = self.at;
        let written = called_name(&self.text[start..]).map_or(0, str::len);
        self.take(written, signature.name);
        self.take(1, "(");

        let argument = if signature.takes == Sort::Number { Self::sum } else { Self::condition };
        let mut arguments = 1;
        self.nested(argument)?;
        while self.rest().starts_with(b",") {
            self.take(1, ", ");
            self.nested(argument)?;
            arguments += 1;
        }
        self.close(b')', "`,` or `)` after the argument")?;

        let wanted = match signature.arity {
            Arity::One if arguments != 1 => "one argument".to_owned(),
            Arity::AtLeast(least) if arguments < least => format!("at least {least} arguments"),
            _ => {
                self.program.push(Item::Call { function: signature.function, arguments });
                return Ok(());
            }
        };
        Err(Error::syntax(self.text, start, format!("`{}` takes {wanted}", signature.name)))
    }

    /// An argument that holds or does not.
    fn condition(&mut self) -> Result<()> {
        if let Some(signature) = self.condition_ahead()? {
            return self.call(signature);
        }

        self.sum()?;
        let Some(relation) = self.relation() else {
            return Err(self.expected("a comparison, or a condition such as `prime(AB)`"));
        };
        self.sum()?;
        self.program.push(Item::Relate(relation));
        Ok(())
    }

    #[cold]
    fn not_a_number(&self, signature: &Signature) -> Error {
        self.fault(format!(
            "`{0}` is a condition, not a number; put it after `;`, or write `count({0}(…))`",
            signature.name
        ))
    }

    /// A word, perhaps with a point and more digits.
    #[inline]
    fn number(&mut self) -> Result<()> {
        let whole = self.word()?;
        self.program.push(Item::Word(whole));

        if self.is_at_point() {
            self.fraction()?;
            self.program.push(Item::Apply(Operator::Add));
        }
        Ok(())
    }

    #[inline]
    fn is_at_point(&self) -> bool {
        let after = self.text[self.at..].strip_prefix('.');
        after.is_some_and(|after| after.starts_with(|c| is_symbol(c) || c == '{'))
    }

    #[cold]
    fn fraction(&mut self) -> Result<()> {
        self.take(1, ".");
        let digits = self.word()?;
        self.program.push(Item::Fraction(digits));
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
    fn word(&mut self) -> Result<Span> {
        let start = self.symbols.len();
        self.run_of_symbols()?;
        while self.text.as_bytes().get(self.at) == Some(&b'{') {
            self.earlier_blanks()?;
            self.run_of_symbols()?;
        }

        self.span(start, "a word or a number")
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
