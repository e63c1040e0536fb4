//! An expression in the letters of a puzzle, and the puzzle with a condition on it.
//!
//! Both are parsed as further equations of the puzzle, so that they share its letters and the
//! whole of its language.

use num_traits::Signed;
use unicode_normalization::UnicodeNormalization;

use crate::check::Solution;
use crate::check::value::{Fraction, value_of};
use crate::digit::Digit;
use crate::document::tidy;
use crate::error::{Error, Result};
use crate::model::Model;
use crate::parse::parse;
use crate::puzzle::{Item, Puzzle, Relation, Span, Symbol};

/// What makes an equation of an expression that follows it. It is one item of a program.
const LEFT_SIDE: &str = "'0' = ";

pub(super) struct Expression<'a> {
    puzzle: &'a Puzzle,
    /// The puzzle, and then an equation whose right side is the expression.
    joined: Puzzle,
}

impl<'a> Expression<'a> {
    pub fn parse(puzzle: &'a Puzzle, written: &str) -> Result<Expression<'a>> {
        let invalid = |why: &str| Error::Invalid(format!("in the expression: {why}"));
        let tidied = tidy(&written.nfc().collect::<String>()).map_err(|(_, why)| invalid(why))?;
        let text: String = tidied.iter().map(|entry| entry.1).collect();

        let joined =
            extend(puzzle, &format!("{LEFT_SIDE}{text}")).map_err(|error| match error {
                Error::Syntax(error) => {
                    invalid(&error.message.replace("the puzzle", "the expression"))
                }
                error => error,
            })?;
        // Parentheses hold a value, and no further comparison or equation.
        extend(puzzle, &format!("{LEFT_SIDE}({text})"))
            .map_err(|_| invalid("expected one value; a condition belongs in the puzzle"))?;

        match joined.names().get(puzzle.names().len()) {
            None => Ok(Expression { puzzle, joined }),
            Some(name) if name.is_wildcard() => {
                Err(invalid("`?` would be a new blank; write `{1}` for the puzzle's first"))
            }
            Some(name) => Err(invalid(&format!("the puzzle has no letter {name}"))),
        }
    }

    /// The expression as it was understood.
    pub fn text(&self) -> &str {
        &self.joined.text()[self.puzzle.text().len() + "; ".len() + LEFT_SIDE.len()..]
    }

    /// `None` where the expression is undefined.
    pub fn value(&self, solution: Solution) -> Result<Option<Fraction>> {
        // Between the left side and the comparison.
        let program = &self.joined.program;
        let items = &program[self.puzzle.program.len() + 1..program.len() - 1];
        value_of(&self.joined, items, solution.digits())
    }

    /// The puzzle and its model, for the solutions under which the expression has a value within
    /// all the `bounds`.
    pub fn within(&self, bounds: &[(Relation, Fraction)]) -> Result<(Puzzle, Model)> {
        let text = self.text();
        let condition = |(relation, bound): &(Relation, Fraction)| {
            format!("({text}) {} {}", relation.sign(), constant(bound))
        };
        let conditions = match bounds {
            [] => format!("({text}) = ({text})"),
            _ => bounds.iter().map(condition).collect::<Vec<_>>().join("; "),
        };

        let bounded = extend(self.puzzle, &conditions)?;
        let model = Model::new(&bounded)?;
        Ok((bounded, model))
    }
}

/// `puzzle` with more equations, whose words are free to start with zero.
fn extend(puzzle: &Puzzle, equations: &str) -> Result<Puzzle> {
    let mut extended = parse(&format!("{puzzle}; {equations}"), puzzle.rules())?;

    // Behind a literal zero, a word has the same value and no letter leads it. The copy goes after
    // the symbols that the text shows, so those keep their places.
    let Puzzle { program, symbols, .. } = &mut extended;
    for item in &mut program[puzzle.program.len()..] {
        if let Item::Word(span) = item
            && let Symbol::Letter(_) = symbols[span.start as usize]
        {
            let start = symbols.len() as u32;
            symbols.push(Symbol::Digit(Digit(0)));
            symbols.extend_from_within(span.start as usize..span.end as usize);
            *span = Span { start, end: symbols.len() as u32 };
        }
    }
    Ok(extended)
}

/// `value` in quoted constants, which mean the same under all rules.
fn constant(value: &Fraction) -> String {
    let sign = if value.is_negative() { "-" } else { "" };
    let top = value.numer().magnitude();
    if value.is_integer() {
        format!("{sign}'{top}'")
    } else {
        format!("{sign}'{top}' / '{}'", value.denom())
    }
}
