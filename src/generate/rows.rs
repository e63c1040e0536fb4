//! Builds long multiplications and grids row by row.
//!
//! The first equation is filled like any pattern, and solved. Under each of its solutions, a word
//! that is a product or a sum of earlier ones is a known number, and few words can spell it.

use std::collections::HashSet;
use std::ops::ControlFlow;

use itertools::Itertools;
use rand_chacha::ChaCha8Rng;

use super::effort::{Effort, SOLVE_WORK, WORD_WORK};
use super::filler::{Filler, shuffle};
use super::judge::{Found, is_unique, settled};
use super::layout::Layout;
use super::lexicon::{Entry, Lexicon, fitting};
use super::pattern::Pattern;
use super::search::Search;
use super::spelling::Spelling;
use crate::digit::Digit;
use crate::document::{self, Document};
use crate::error::{Error, Result};
use crate::name::Name;
use crate::parse::parse;
use crate::puzzle::Puzzle;
use crate::rules::{DigitUse, Rules};
use crate::solve::{Goal, Solver};

/// Words of about this length are tried first. Few longer numbers spell a word.
const HANDY_LENGTH: usize = 3;
/// The same for a multiplier, each of whose letters needs a row.
const HANDY_MULTIPLIER: usize = 2;
/// How many words are tried against a number for one unit of work.
const SPELLED_PER_WORK: usize = 2;

/// How a grid goes on after its first row: each word is free, or the sum of two earlier ones.
const GRID_STEPS: [Option<[usize; 2]>; 6] =
    [None, Some([0, 3]), None, Some([3, 5]), Some([1, 5]), Some([2, 6])];
/// The step that fills each cell, counting the first row.
const GRID_CELLS: [[usize; 3]; 3] = [[0, 1, 2], [3, 5, 6], [4, 7, 8]];

pub(super) struct Rows<'a> {
    lexicon: &'a Lexicon<'a>,
    layout: Layout,
    first: Filler<'a>,
    /// Rules that the first equation meets if the whole puzzle meets the real ones.
    loose: Rules,
}

/// The rest of a layout whose first equation has its words.
struct Walk<'a, 'e, 'f> {
    rows: &'a Rows<'a>,
    chosen: Vec<usize>,
    judged: &'a mut HashSet<Vec<usize>>,
    effort: &'a mut Effort<'e>,
    found: &'a mut Found<'f>,
}

impl<'a> Rows<'a> {
    pub fn new(lexicon: &'a Lexicon<'a>, layout: Layout) -> Result<Rows<'a>> {
        if lexicon.are_numbers() {
            return Err(Error::Invalid("a layout is made from words, not number names".into()));
        }

        let rules = lexicon.generator.rules;
        let mut loose = Rules { assign: Vec::new(), ..rules.clone() };
        if loose.digit_use == DigitUse::Balanced {
            loose.digit_use = DigitUse::Any;
        }

        let is_grid = layout == Layout::Grid;
        let mut pattern = Pattern::parse(if is_grid { "_ + _ = _" } else { "_ * _ = _" }, rules)?;
        if !is_grid {
            // With its factors swapped, a multiplication has other rows.
            pattern.orders.clear();
        }
        Ok(Rows { lexicon, layout, first: Filler::new(lexicon, pattern), loose })
    }

    /// How many words follow those of the first equation.
    fn later_words(&self, first: &[usize]) -> usize {
        match self.layout {
            Layout::Multiplication => self.lexicon.words[first[1]].length,
            Layout::Grid => GRID_STEPS.len(),
        }
    }

    /// The words of `pool` that fit with `chosen`.
    fn fitting(&self, chosen: &[usize], pool: &[Entry]) -> Vec<Entry> {
        let letters = chosen.iter().fold(0, |all, &at| all | self.lexicon.words[at].letters);
        let mut kept = Vec::new();
        fitting(pool, letters, self.lexicon.most_letters, &mut kept);

        if !self.lexicon.generator.repeat {
            kept.retain(|entry| !chosen.contains(&(entry.word as usize)));
        }
        kept
    }
}

impl Search for Rows<'_> {
    fn roots(&self, rng: &mut ChaCha8Rng) -> Vec<usize> {
        self.first.shuffled_firsts(HANDY_LENGTH, rng)
    }

    fn explore(
        &self,
        root: usize,
        rng: &mut ChaCha8Rng,
        mut effort: Effort,
        found: &mut Found,
    ) -> ControlFlow<()> {
        let handy = if self.layout == Layout::Grid { HANDY_LENGTH } else { HANDY_MULTIPLIER };
        let arrange = |pool: &mut [Entry]| shuffle(pool, handy, rng);

        self.first.walk(root, arrange, &mut effort, &mut |chosen, pool, effort| {
            let judged = &mut HashSet::new();
            Walk { rows: self, chosen: chosen.to_vec(), judged, effort, found }.start(pool)
        })
    }
}

impl Walk<'_, '_, '_> {
    /// Goes on from each solution of the first equation.
    fn start(&mut self, pool: &[Entry]) -> ControlFlow<()> {
        let rows = self.rows;
        let later = rows.later_words(&self.chosen);
        // A multiplier of one digit has no partial products.
        if later == 1 {
            return self.effort.spend(1);
        }

        self.effort.spend(SOLVE_WORK)?;
        let pool = rows.fitting(&self.chosen, pool);
        if !rows.lexicon.generator.repeat && pool.len() < later {
            return ControlFlow::Continue(());
        }

        let text = rows.first.pattern().fill(rows.lexicon.texts(&self.chosen));
        let puzzle = settled(parse(&text, &rows.loose).map_err(Into::into), self.found)?;
        let solver = Solver::default().goal(Goal::All).budget(self.effort.budget());

        let mut flow = ControlFlow::Continue(());
        let outcome = solver.stream(&puzzle, |solution| {
            let known = letters_with(&puzzle, solution.digits());
            flow = self.extend(&mut Spelling::new(&rows.loose, known), &pool);
            flow
        });
        let end = settled(outcome.map_err(Into::into), self.found)?.end;
        if end.is_undecided() { ControlFlow::Break(()) } else { flow }
    }

    fn extend(&mut self, spelling: &mut Spelling, pool: &[Entry]) -> ControlFlow<()> {
        let rows = self.rows;
        let words = &rows.lexicon.words;
        let step = self.chosen.len() - 3;
        if step == rows.later_words(&self.chosen) {
            return self.judge();
        }
        self.effort.spend(WORD_WORK + pool.len() / SPELLED_PER_WORK)?;

        let value = |at: usize| spelling.value(&words[self.chosen[at]]);
        let number = match (rows.layout, GRID_STEPS.get(step)) {
            (Layout::Grid, Some(&Some([a, b]))) => {
                value(a).zip(value(b)).and_then(|(a, b)| a.checked_add(b))
            }
            (Layout::Grid, _) => return self.add_any(spelling, pool),
            (Layout::Multiplication, _) => {
                let letter = words[self.chosen[1]].text.chars().nth_back(step);
                let digit = letter.and_then(|letter| spelling.digit(letter));
                value(0).zip(digit).and_then(|(value, digit)| value.checked_mul(digit.0.into()))
            }
        };
        number.map_or(ControlFlow::Continue(()), |number| self.add_number(spelling, pool, number))
    }

    /// Goes on with each word, under each way to read it.
    fn add_any(&mut self, spelling: &mut Spelling, pool: &[Entry]) -> ControlFlow<()> {
        let rows = self.rows;
        // The words that must still follow this one.
        let later = GRID_STEPS.len() + 2 - self.chosen.len();

        for entry in pool {
            self.effort.spend(WORD_WORK)?;
            self.chosen.push(entry.word as usize);
            let next = rows.fitting(&self.chosen, pool);

            if rows.lexicon.generator.repeat || next.len() >= later {
                let word = &rows.lexicon.words[entry.word as usize];
                spelling.each_way(word, &mut |spelling| self.extend(spelling, &next))?;
            }
            self.chosen.pop();
        }
        ControlFlow::Continue(())
    }

    /// Goes on with each word that can spell `number`.
    fn add_number(
        &mut self,
        spelling: &mut Spelling,
        pool: &[Entry],
        number: u128,
    ) -> ControlFlow<()> {
        let lexicon = self.rows.lexicon;
        let digits = number.checked_ilog(lexicon.generator.rules.base.into()).unwrap_or(0) + 1;
        let mark = spelling.mark();

        for entry in pool.iter().filter(|it| it.length == digits || !lexicon.lengths_matter()) {
            if spelling.spell(&lexicon.words[entry.word as usize], number) {
                self.chosen.push(entry.word as usize);
                let next = self.rows.fitting(&self.chosen, pool);
                self.extend(spelling, &next)?;
                self.chosen.pop();
            }
            spelling.undo(mark);
        }
        ControlFlow::Continue(())
    }

    fn judge(&mut self) -> ControlFlow<()> {
        let Rows { lexicon, layout, .. } = *self.rows;
        let chosen = if layout == Layout::Grid {
            first_arrangement(&self.chosen)
        } else {
            self.chosen.clone()
        };
        let words = lexicon.texts(&chosen).collect_vec();
        if !self.judged.insert(chosen.clone()) {
            return ControlFlow::Continue(());
        }

        self.effort.spend(SOLVE_WORK)?;
        let system = layout.system(&words);
        if !settled(is_unique(lexicon.generator, &system, self.effort.budget()), self.found)? {
            return ControlFlow::Continue(());
        }

        let drawing = layout.drawing(&words);
        let is_safe = reads_back(&drawing, &system, lexicon.generator.rules);
        (self.found)(Ok(if is_safe { &drawing } else { &system }))
    }
}

/// Whether `drawing` is read as `system`, and ends where it should when another follows it.
/// A word may pass for a title, or an X for a sign.
fn reads_back(drawing: &str, system: &str, rules: &Rules) -> bool {
    let twice = format!("{drawing}\n\n{drawing}\n");
    let read = Document::complete(twice.as_bytes()).map(|entry| match entry {
        document::Entry::Puzzle(source) => source.parse(rules).ok(),
        _ => None,
    });
    read.eq(std::iter::repeat_n(parse(system, rules).ok(), 2))
}

fn letters_with(puzzle: &Puzzle, digits: &[Digit]) -> Vec<(char, Digit)> {
    let letter = |(name, &digit): (&Name, &Digit)| match *name {
        Name::Letter(letter) => Some((puzzle.rules().fold(letter), digit)),
        Name::Wildcard(_) => None,
    };
    puzzle.names().iter().zip(digits).filter_map(letter).collect()
}

/// A grid's words row by row. It is the same puzzle with its first two rows or columns swapped, or
/// turned over, so this is the one of those eight whose words come first in the list.
fn first_arrangement(chosen: &[usize]) -> Vec<usize> {
    let swaps = [[0, 1, 2], [1, 0, 2]];
    let arrangement = |(rows, columns, turned): ([usize; 3], [usize; 3], bool)| {
        let cell =
            |(a, b): (usize, usize)| if turned { GRID_CELLS[b][a] } else { GRID_CELLS[a][b] };
        rows.into_iter().cartesian_product(columns).map(|at| chosen[cell(at)]).collect_vec()
    };
    itertools::iproduct!(swaps, swaps, [false, true]).map(arrangement).min().unwrap_or_default()
}
