//! Which step to take next, and what to split on when there is none.

use smallvec::SmallVec;

use super::board::{Board, MOST_COLUMNS, State};
use super::reason::{Finding, Reason};
use crate::digit::{Digit, DigitSet};

/// A step with no more effort than this is taken without looking for an easier one.
pub(super) const PLAIN_EFFORT: usize = 2;

/// What a step achieves, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gain {
    Refutes,
    Settles,
    Narrows,
    Nothing,
}

/// The gain and the effort of a step. The least is the best.
type Score = (Gain, u8);

fn score(finding: Option<&Finding>) -> Score {
    let Some(finding) = finding else { return (Gain::Nothing, 0) };
    let gain = match &finding.changes {
        None => Gain::Refutes,
        Some(changes) if changes.is_empty() => Gain::Nothing,
        Some(changes) if changes.iter().any(|it| it.values.single().is_some()) => Gain::Settles,
        Some(_) => Gain::Narrows,
    };
    (gain, finding.effort as u8)
}

/// A state, and what each column gave in it, so that only the columns that change are revised.
#[derive(Clone)]
pub(super) struct Position<'a> {
    board: &'a Board<'a>,
    pub state: State,
    scores: [Score; MOST_COLUMNS],
    /// A bit for each column whose score is out of date.
    stale: u64,
}

impl<'a> Position<'a> {
    pub fn new(board: &'a Board<'a>) -> Position<'a> {
        let scores = [score(None); MOST_COLUMNS];
        Position { board, state: board.start.clone(), scores, stale: u64::MAX }
    }

    pub fn learn(&mut self, variable: usize, values: DigitSet) {
        let board = self.board;
        if values.single().is_some() && board.is_exclusive(variable) {
            let letters = self.state.values[..board.letters()].iter().zip(&board.columns_of);
            for (_, columns) in letters.filter(|it| !(*it.0 & values).is_empty()) {
                self.stale |= columns;
            }
        }
        self.stale |= board.columns_of[variable];
        board.learn(&mut self.state, variable, values);
    }

    /// The best next step: one that ends the case or settles something, and then the easiest.
    pub fn next_step(&mut self) -> Option<(Reason, Finding)> {
        if let Some(letter) = self.cornered_letter() {
            return self.step(Reason::Left(letter));
        }

        let places = (0..self.board.columns.len()).rev();
        for place in places.clone() {
            if self.stale >> place & 1 == 0 {
                continue;
            }

            let finding = self.board.apply(Reason::Column(place), &self.state);
            let (gain, effort) = score(finding.as_ref());
            self.scores[place] = (gain, effort);
            self.stale &= !(1 << place);
            if gain <= Gain::Settles && usize::from(effort) <= PLAIN_EFFORT {
                return Some((Reason::Column(place), finding?));
            }
        }

        let best = places.min_by_key(|&place| self.scores[place])?;
        match self.scores[best].0 {
            Gain::Nothing => self.linked_step(),
            _ => self.step(Reason::Column(best)),
        }
    }

    fn step(&self, reason: Reason) -> Option<(Reason, Finding)> {
        Some((reason, self.board.apply(reason, &self.state)?))
    }

    /// A letter that has no digit left, or else one that has a single digit left.
    fn cornered_letter(&self) -> Option<usize> {
        let mut cornered = None;
        for letter in 0..self.board.letters() {
            let open = self.board.open(&self.state, letter);
            if open.is_empty() {
                return Some(letter);
            }
            if open.single().is_some() && open != self.state.values[letter] {
                cornered = cornered.or(Some(letter));
            }
        }
        self.state.clash.or(cornered)
    }

    /// Two columns are worth the trouble only if they settle something.
    fn linked_step(&self) -> Option<(Reason, Finding)> {
        let board = self.board;
        let places = 0..board.columns.len();
        let links = places.clone().filter_map(|at| Some((at, board.link(at, &self.state)?)));
        let letters = links.flat_map(|(link, pair)| pair.map(|letter| (link, letter)));
        let reasons = letters.flat_map(|(link, replaced)| {
            let has_it = move |&at: &usize| at != link && board.columns_of[replaced] >> at & 1 == 1;
            places.clone().filter(has_it).map(move |column| Reason::Linked {
                link,
                replaced,
                column,
            })
        });

        let steps = reasons.filter_map(|reason| self.step(reason));
        let decisive = steps.filter(|step| score(Some(&step.1)).0 <= Gain::Settles);
        decisive.min_by_key(|step| score(Some(&step.1)))
    }

    /// The unknowns to split on, with the fewest values for their pull first. A column pulls at its
    /// unknowns the more, the fewer they are, as it is then close to settling the rest.
    pub fn splits(&self) -> impl Iterator<Item = usize> {
        let board = self.board;
        let is_open = |variable: &usize| self.state.values[*variable].single().is_none();

        let mut pulls = [0.0; MOST_COLUMNS];
        for (pull, column) in pulls.iter_mut().zip(&board.columns) {
            let unknowns = column.terms.iter().filter(|term| is_open(&term.0)).count();
            *pull = (unknowns as f64).powi(-2);
        }

        let cost = |variable: usize| {
            let places = DigitSet(board.columns_of[variable]).iter();
            let pull = places.fold(0.0, |sum, place| sum + pulls[usize::from(place.0)]);
            board.open(&self.state, variable).len() as f64 / pull
        };
        let open = (0..self.state.values.len()).filter(is_open);
        let mut costs: SmallVec<[_; 24]> = open.map(|it| (cost(it), it)).collect();
        costs.sort_by(|a, b| a.0.total_cmp(&b.0));
        costs.into_iter().map(|entry| entry.1)
    }

    /// This position with one variable's value assumed.
    pub fn assume(&self, variable: usize, value: Digit) -> Position<'a> {
        let mut case = self.clone();
        case.learn(variable, DigitSet::only(value));
        case
    }
}
