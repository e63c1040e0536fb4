//! Checks what is asked for, and picks the search that finds it.

use super::filler::Filler;
use super::generator::Generator;
use super::lexicon::Lexicon;
use super::pattern::Pattern;
use super::rows::Rows;
use super::search::Search;
use super::sums::Sums;
use super::variety::words;
use super::words::is_word;
use crate::capitals::in_capitals;
use crate::error::{Error, Result};

/// The most words on the left of a generated puzzle.
const MOST_ADDENDS: usize = 200;

pub(super) enum Plan<'a> {
    Sums(Sums<'a>),
    Pattern(Box<Filler<'a>>),
    Layout(Box<Rows<'a>>),
}

impl Plan<'_> {
    /// Calls `then` with the plan, and with the words that every puzzle will have.
    pub fn with<T>(
        generator: &Generator,
        then: impl FnOnce(Plan, Vec<String>) -> Result<T>,
    ) -> Result<T> {
        check(generator)?;
        let rules = generator.rules;
        let Some(text) = generator.pattern else {
            let lexicon = Lexicon::new(generator, &[])?;
            let plan = match generator.layout {
                Some(layout) => Plan::Layout(Rows::new(&lexicon, layout)?.into()),
                None => Plan::Sums(Sums(&lexicon)),
            };
            return then(plan, lexicon.fixed_texts());
        };

        let pattern = Pattern::parse(text, rules)?;
        pattern.check_letters()?;
        if let Some(sum) = pattern.as_sum() {
            let addends = sum.addends.len()..=sum.addends.len();
            let generator = Generator { addends, result: sum.result.as_deref(), ..*generator };
            let lexicon = Lexicon::new(&generator, &sum.addends)?;
            return then(Plan::Sums(Sums(&lexicon)), lexicon.fixed_texts());
        }

        let fixed = pattern.fixed().filter(|word| is_word(word, rules)).map(Some);
        let lexicon = Lexicon::new(generator, &fixed.collect::<Vec<_>>())?;
        let pattern = if lexicon.capitals {
            Pattern::parse(&in_capitals(text, rules), rules)?
        } else {
            pattern
        };
        let fixed = words(pattern.puzzle.text()).map(str::to_owned).collect();
        then(Plan::Pattern(Filler::new(&lexicon, pattern).into()), fixed)
    }

    pub fn search(&self) -> &dyn Search {
        match self {
            Plan::Sums(sums) => sums,
            Plan::Pattern(filler) => &**filler,
            Plan::Layout(rows) => &**rows,
        }
    }
}

fn check(generator: &Generator) -> Result<()> {
    generator.rules.validate()?;

    let addends = &generator.addends;
    if addends.is_empty() || *addends.start() < 2 || *addends.end() > MOST_ADDENDS {
        return Err(Error::Invalid(format!(
            "the number of addends must be from 2 to {MOST_ADDENDS}"
        )));
    }

    let shapes_a_sum = *addends != (2..=2) || generator.result.is_some() || generator.products;
    let shapes = [shapes_a_sum, generator.pattern.is_some(), generator.layout.is_some()];
    if shapes.into_iter().filter(|&given| given).count() > 1 {
        return Err(Error::Invalid(
            "a pattern or a layout goes with neither the other, nor addends, a result or products"
                .into(),
        ));
    }
    Ok(())
}
