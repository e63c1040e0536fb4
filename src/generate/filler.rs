//! Fills the blanks of any pattern from the left.
//!
//! Each word shrinks the pool to those whose letters still fit. A word is passed over if, by its
//! length or by the number that it names, some comparison can no longer hold.

use std::collections::{BTreeMap, HashMap};
use std::ops::{ControlFlow, RangeInclusive};

use itertools::Itertools;
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::bounds::Bounds;
use super::effort::{Effort, SOLVE_WORK, WORD_WORK};
use super::judge::{Found, is_unique, settled};
use super::lexicon::{Entry, Lexicon, fitting};
use super::pattern::Pattern;
use super::search::Search;
use crate::abort::Abort;
use crate::error::{Error, Result};
use crate::parse::{is_symbol, parse};
use crate::puzzle::{Item, Operator, Span, Symbol};
use crate::rules::Rules;
use crate::solve::{Solver, Status};

/// A sample tries words of about one of these lengths first. Longer ones seldom come out right, and
/// which is best depends on the operators.
const HANDY_LENGTHS: RangeInclusive<usize> = 1..=7;
/// How many words of a pool are sifted for one unit of work.
const SIFTED_PER_WORK: usize = 4;

/// Takes a word for each blank, and the pool that the last was drawn from.
pub(super) type Filled<'a> = dyn FnMut(&[usize], &[Entry], &mut Effort) -> ControlFlow<()> + 'a;

pub(super) struct Filler<'a> {
    lexicon: &'a Lexicon<'a>,
    pattern: Pattern,
    /// The words that may fill a blank, in the order of the list.
    pool: Vec<Entry>,
    /// The letters of the fixed words.
    letters: u64,
    /// The range of a blank that is still open.
    open: Bounds,
    /// The numbers that the fixed words name, by where each starts.
    named: HashMap<u32, u64>,
}

impl<'a> Filler<'a> {
    /// The lexicon holds the pattern's fixed words.
    pub fn new(lexicon: &'a Lexicon<'a>, pattern: Pattern) -> Filler<'a> {
        let letters = lexicon.fixed_letters();
        let mut pool = Vec::new();
        fitting(&lexicon.by_length, letters, lexicon.most_letters, &mut pool);
        pool.retain(|entry| lexicon.may_fill(entry.word as usize));
        pool.sort_by_key(|entry| entry.word);

        let puzzle = &pattern.puzzle;
        let named = puzzle.program.iter().filter_map(|item| match *item {
            Item::Word(span) => {
                Some((span.start, lexicon.named(&puzzle.write(puzzle.slice(span)))?))
            }
            _ => None,
        });
        let named = named.collect();

        let ranges = pool.iter().map(|entry| word_bounds(lexicon, entry.word as usize));
        let open = ranges.reduce(Bounds::union).unwrap_or(Bounds::ANY);
        Filler { lexicon, pattern, pool, letters, open, named }
    }

    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The words for the first blank, in the order of the list.
    pub fn firsts(&self) -> Vec<usize> {
        self.pool.iter().map(|entry| entry.word as usize).collect()
    }

    /// The same in a random order, those of about the `handy` length first.
    pub fn shuffled_firsts(&self, handy: usize, rng: &mut ChaCha8Rng) -> Vec<usize> {
        let mut pool = self.pool.clone();
        shuffle(&mut pool, handy, rng);
        pool.iter().map(|entry| entry.word as usize).collect()
    }

    /// Gives `filled` every filling that starts with `first`. `arrange` orders the other words.
    pub fn walk(
        &self,
        first: usize,
        arrange: impl FnOnce(&mut [Entry]),
        effort: &mut Effort,
        filled: &mut Filled,
    ) -> ControlFlow<()> {
        let mut chosen = vec![first];
        if !self.may_hold(&chosen) {
            return ControlFlow::Continue(());
        }
        if self.pattern.blanks() == 1 {
            return filled(&chosen, &self.pool, effort);
        }

        let letters = self.letters | self.lexicon.words[first].letters;
        let mut pool = Vec::new();
        fitting(&self.pool, letters, self.lexicon.most_letters, &mut pool);
        arrange(&mut pool);
        self.extend(&mut chosen, &pool, letters, effort, filled)
    }

    /// Gives `found` every puzzle that starts with `first`.
    pub fn find(
        &self,
        first: usize,
        arrange: impl FnOnce(&mut [Entry]),
        effort: &mut Effort,
        found: &mut Found,
    ) -> ControlFlow<()> {
        self.walk(first, arrange, effort, &mut |chosen, _, effort| {
            effort.spend(SOLVE_WORK)?;
            let text = self.pattern.fill(self.lexicon.texts(chosen));

            let is_puzzle = settled(self.is_true_of_numbers(&text, chosen, effort), found)?
                && settled(is_unique(self.lexicon.generator, &text, effort.budget()), found)?;
            if is_puzzle { found(Ok(&text)) } else { ControlFlow::Continue(()) }
        })
    }

    fn extend(
        &self,
        chosen: &mut Vec<usize>,
        pool: &[Entry],
        letters: u64,
        effort: &mut Effort,
        filled: &mut Filled,
    ) -> ControlFlow<()> {
        effort.spend(WORD_WORK + pool.len() / SIFTED_PER_WORK)?;

        let mut verdicts = BTreeMap::new();
        let mut next = Vec::new();
        for entry in pool {
            let at = entry.word as usize;
            if !self.lexicon.generator.repeat && chosen.contains(&at) {
                continue;
            }

            chosen.push(at);
            let size = self.lexicon.words[at].value.unwrap_or(entry.length.into());
            if *verdicts.entry(size).or_insert_with(|| self.may_hold(chosen))
                && self.is_in_order(chosen)
            {
                if chosen.len() == self.pattern.blanks() {
                    filled(chosen, pool, effort)?;
                } else {
                    fitting(pool, letters | entry.letters, self.lexicon.most_letters, &mut next);
                    self.extend(chosen, &next, letters | entry.letters, effort, filled)?;
                }
            }
            chosen.pop();
        }
        ControlFlow::Continue(())
    }

    fn is_in_order(&self, chosen: &[usize]) -> bool {
        self.pattern.orders.iter().all(|[first, second]| {
            let pairs = first.iter().zip(second);
            let mut known = pairs.map_while(|(&a, &b)| chosen.get(a).zip(chosen.get(b)));
            known.find(|(a, b)| a != b).is_none_or(|(a, b)| a < b)
        })
    }

    /// Whether every comparison can still hold with these words in the first blanks.
    fn may_hold(&self, chosen: &[usize]) -> bool {
        let base = self.lexicon.generator.rules.base;
        let mut stack = Vec::new();
        let pop = |stack: &mut Vec<Bounds>| stack.pop().unwrap_or(Bounds::ANY);

        for &item in &self.pattern.puzzle.program {
            let value = match item {
                Item::Word(span) => match self.pattern.blank(span).map(|at| chosen.get(at)) {
                    Some(Some(&word)) => word_bounds(self.lexicon, word),
                    Some(None) => self.open,
                    None => self.fixed_bounds(span, base),
                },
                Item::Constant(span) => self.fixed_bounds(span, 10),
                Item::Fraction(_) => Bounds::new(0.0, 1.0),
                Item::Negate => pop(&mut stack).negated(),
                Item::Apply(operator) => {
                    let right = pop(&mut stack);
                    pop(&mut stack).apply(operator, right)
                }
                Item::Root { degree, power } => {
                    let exponent = Bounds::exactly(f64::from(power) / f64::from(degree));
                    pop(&mut stack).apply(Operator::Power, exponent)
                }
                Item::Call { arguments, .. } => {
                    stack.truncate(stack.len() - arguments as usize);
                    Bounds::ANY
                }
                Item::Relate(_) => {
                    stack.truncate(stack.len() - 2);
                    Bounds::ANY
                }
                Item::Assert => continue,
                Item::Compare { relation, .. } => {
                    let right = pop(&mut stack);
                    if !pop(&mut stack).may_be(relation, right) {
                        return false;
                    }
                    // A chain goes on from it, and otherwise nothing reads it.
                    right
                }
            };
            stack.push(value);
        }
        true
    }

    fn fixed_bounds(&self, span: Span, base: u32) -> Bounds {
        let symbols = self.pattern.puzzle.slice(span);
        let literal = symbols.iter().try_fold(0.0, |value, symbol| match symbol {
            Symbol::Digit(digit) => Some(value * f64::from(base) + f64::from(digit.0)),
            Symbol::Letter(_) => None,
        });

        let value = self.named.get(&span.start).map(|&value| value as f64).or(literal);
        match (value, symbols[0]) {
            (Some(value), _) => Bounds::exactly(value),
            (None, Symbol::Digit(_)) => Bounds::ANY,
            (None, Symbol::Letter(_)) => length_bounds(self.lexicon.generator.rules, symbols.len()),
        }
    }

    /// Whether `text` holds with numbers for their names, or its words are not names.
    fn is_true_of_numbers(
        &self,
        text: &str,
        chosen: &[usize],
        effort: &Effort,
    ) -> Result<bool, Abort> {
        if !self.lexicon.are_numbers() {
            return Ok(true);
        }

        let number = |run: String| {
            let word = chosen.iter().map(|&at| &self.lexicon.words[at]).find(|it| it.text == run);
            let value = word.and_then(|word| word.value).or_else(|| self.lexicon.named(&run));
            value.map_or(run, |value| format!("'{value}'"))
        };
        let runs = text.chars().chunk_by(|&c| is_symbol(c));
        let numbers: String = runs.into_iter().map(|(_, run)| number(run.collect())).collect();

        let puzzle = parse(&numbers, &Rules::in_base(self.lexicon.generator.rules.base))?;
        match Solver::default().budget(effort.budget()).solve(&puzzle) {
            Ok(outcome) if outcome.end.is_undecided() => Err(outcome.end.into()),
            Ok(outcome) => Ok(outcome.status() != Status::None),
            // These numbers make an exponent negative, or a power huge.
            Err(Error::Invalid(_) | Error::Limit(_)) => Ok(false),
            Err(error) => Err(error.into()),
        }
    }
}

impl Search for Filler<'_> {
    fn roots(&self, rng: &mut ChaCha8Rng) -> Vec<usize> {
        // The lengths take turns, though a list has far more long words than short ones.
        let mut pool = self.pool.clone();
        pool.shuffle(rng);

        let mut earlier = HashMap::new();
        let ranked = pool.iter().map(|entry| {
            let turn = earlier.entry(entry.length).and_modify(|it| *it += 1).or_insert(0_usize);
            let is_unhandy = !HANDY_LENGTHS.contains(&(entry.length as usize));
            ((is_unhandy, *turn), entry.word as usize)
        });
        ranked.sorted_by_key(|&(rank, _)| rank).map(|(_, word)| word).collect()
    }

    fn explore(
        &self,
        root: usize,
        rng: &mut ChaCha8Rng,
        mut effort: Effort,
        found: &mut Found,
    ) -> ControlFlow<()> {
        let handy = rng.random_range(HANDY_LENGTHS);
        self.find(root, |pool| shuffle(pool, handy, rng), &mut effort, found)
    }
}

/// Puts `pool` in a random order, with the words of about the `handy` length first.
pub(super) fn shuffle(pool: &mut [Entry], handy: usize, rng: &mut ChaCha8Rng) {
    pool.shuffle(rng);
    pool.sort_by_key(|entry| handy.abs_diff(entry.length as usize));
}

/// The range of a word: the number that it names, or else what its length allows.
fn word_bounds(lexicon: &Lexicon, at: usize) -> Bounds {
    let word = &lexicon.words[at];
    match word.value {
        Some(value) => Bounds::exactly(value as f64),
        None => length_bounds(lexicon.generator.rules, word.length),
    }
}

fn length_bounds(rules: &Rules, length: usize) -> Bounds {
    let base = f64::from(rules.base);
    let least = if rules.leading_zero.allows(length) { 0.0 } else { base.powi(length as i32 - 1) };
    Bounds::new(least, base.powi(length as i32) - 1.0)
}
