//! The order in which letters and columns are taken, and where a state keeps each value.

use std::cmp::Ordering;

use itertools::Itertools;

use crate::model::{Form, Model, Term};
use crate::puzzle::{Letter, Relation};

/// The most terms and columns that are laid out, which bounds the memory of the steps.
const MOST_STEPS: usize = 500_000;

/// The furthest that a letter is gathered. With [`MOST_GATHERED_MASS`], totals stay below 2^61 in
/// base 64.
pub(super) const LONGEST_REACH: u32 = 5;
/// A form whose coefficients add up to more is left as it is.
const MOST_GATHERED_MASS: u64 = 1 << 24;

/// A position in a state. It holds zero while it is not in use, so that equal states merge.
pub(super) type Slot = usize;

/// The slot with a bit for each digit that a distinct letter has taken.
pub(super) const TAKEN: Slot = 0;

/// A letter's part in a column.
#[derive(Clone, Copy)]
pub(super) struct Addend {
    /// The slot with the carry and the column's sum so far.
    pub total: Slot,
    pub coefficient: i64,
}

/// The end of one column of one constraint.
#[derive(Clone, Copy)]
pub(super) struct Carry {
    pub total: Slot,
    /// The column's literal digits, added up.
    pub constant: i64,
    /// The slot that says whether any column has left a digit other than zero, if that matters.
    pub nonzero: Option<Slot>,
    pub relation: Relation,
    pub is_last: bool,
}

/// Letters come one at a time, so that equal partial sums merge even within a tall column.
#[derive(Clone, Copy)]
pub(super) enum Step {
    /// Gives a letter each of its digits, which is kept if the letter comes again.
    Choose { letter: Letter, addend: Option<Addend>, keep: Option<Slot> },
    /// Adds a digit that was kept.
    Recall { kept: Slot, addend: Addend, is_last: bool },
    /// Turns a column's total into the carry.
    Carry(Carry),
    /// Clears [`TAKEN`], once every distinct letter has a digit.
    ForgetTaken,
}

/// The whole count, as steps from one set of states to the next.
pub(super) struct Steps {
    pub list: Vec<Step>,
    /// The slots in a state.
    pub slots: usize,
    /// For each letter, the number of steps for which its digit is kept.
    pub spans: Vec<usize>,
}

/// One column of one constraint.
struct Column {
    constraint: usize,
    place: usize,
    terms: Vec<Term>,
    is_last: bool,
}

impl Steps {
    /// The steps for a linear model, unless they are too many. See [`gathered`] for `reach`.
    pub fn new(model: &Model, reach: u32) -> Option<Steps> {
        let size: usize = model.forms().map(|form| form.terms.len() + form.width()).sum();
        if size > MOST_STEPS {
            return None;
        }

        let columns = columns(model, reach);
        let mut layout = Layout::new(model, &columns);
        columns.iter().for_each(|column| layout.add_column(column));

        // Letters that cancel out, or are in no constraint, still take a digit.
        for letter in model.letters() {
            if layout.chosen_at[letter.index()].is_none() {
                layout.choose(letter, None);
            }
        }
        Some(layout.steps)
    }
}

/// Every column, from the units up. Constraints that no letters link come one after another, or
/// their carries would multiply.
fn columns(model: &Model, reach: u32) -> Vec<Column> {
    let mut columns = Vec::new();
    for (constraint, form) in model.forms().enumerate() {
        let mut own = gathered(form, model.base, reach).columns();
        own.resize(own.len().max(1), Vec::new());

        let last = own.len() - 1;
        let column = |(place, terms)| Column { constraint, place, terms, is_last: place == last };
        columns.extend(own.into_iter().enumerate().map(column));
    }

    let groups = groups(model);
    columns.sort_by_key(|column| (groups[column.constraint], column.place));
    columns
}

/// The same value, with each letter's terms moved down to one of its own at most `reach` columns
/// lower. In `123 * ABCD`, one wide carry then does the work of several kept digits.
fn gathered(form: &Form, base: u32, reach: u32) -> Form {
    assert!(reach <= LONGEST_REACH);
    let mut form = form.clone();
    if reach == 0 || form.mass() > MOST_GATHERED_MASS {
        return form;
    }

    form.terms.sort_unstable_by_key(|term| (term.letter, term.place));
    form.terms.dedup_by(|next, kept| {
        let is_near =
            next.letter.is_some() && next.letter == kept.letter && next.place - kept.place <= reach;
        if is_near {
            kept.coefficient += next.coefficient * i64::from(base).pow(next.place - kept.place);
        }
        is_near
    });
    form
}

/// For each constraint, a number that it shares with those that letters link it to.
fn groups(model: &Model) -> Vec<Option<usize>> {
    let letters = || model.forms().map(|form| form.terms.iter().filter_map(|term| term.letter));
    let mut group_of = (0..model.unknowns.len()).collect_vec();

    for (a, b) in letters().flat_map(Itertools::tuple_windows) {
        let kept = group_of[a.index()];
        let joined = group_of[b.index()];
        if kept != joined {
            group_of.iter_mut().filter(|group| **group == joined).for_each(|group| *group = kept);
        }
    }
    letters().map(|mut letters| letters.next().map(|first| group_of[first.index()])).collect()
}

/// The steps so far, and the slots that they leave in use.
struct Layout<'a> {
    model: &'a Model,
    steps: Steps,
    spare: Vec<Slot>,
    /// For each constraint that has begun, its [`Carry::total`] and [`Carry::nonzero`].
    begun: Vec<Option<(Slot, Option<Slot>)>>,
    /// For each letter, the columns that have yet to add it.
    uses_left: Vec<usize>,
    chosen_at: Vec<Option<usize>>,
    kept: Vec<Option<Slot>>,
    exclusive_left: usize,
}

impl<'a> Layout<'a> {
    fn new(model: &'a Model, columns: &[Column]) -> Layout<'a> {
        let letters = model.unknowns.len();
        let mut uses_left = vec![0; letters];
        for letter in columns.iter().flat_map(|it| &it.terms).filter_map(|term| term.letter) {
            uses_left[letter.index()] += 1;
        }

        Layout {
            model,
            steps: Steps { list: Vec::new(), slots: TAKEN + 1, spans: vec![0; letters] },
            spare: Vec::new(),
            begun: vec![None; model.constraints.len()],
            uses_left,
            chosen_at: vec![None; letters],
            kept: vec![None; letters],
            exclusive_left: model.exclusive_letters(),
        }
    }

    fn new_slot(&mut self) -> Slot {
        self.spare.pop().unwrap_or_else(|| {
            self.steps.slots += 1;
            self.steps.slots - 1
        })
    }

    fn add_column(&mut self, column: &Column) {
        let relation = self.model.constraints[column.constraint].relation;
        let (total, nonzero) =
            self.begun[column.constraint].unwrap_or_else(|| self.begin(relation));
        self.begun[column.constraint] = Some((total, nonzero));

        // Kept letters go first, as some are then forgotten before new ones multiply the states.
        let is_new = |term: &&Term| term.letter.is_some_and(|it| self.kept[it.index()].is_none());
        let mut constant = 0;
        for &Term { letter, coefficient, .. } in column.terms.iter().sorted_by_key(is_new) {
            match letter {
                Some(letter) => self.add_letter(letter, Addend { total, coefficient }),
                None => constant += coefficient,
            }
        }

        let is_last = column.is_last;
        self.steps.list.push(Step::Carry(Carry { total, constant, nonzero, relation, is_last }));
        if is_last {
            self.spare.extend(nonzero.into_iter().chain([total]));
        }
    }

    fn begin(&mut self, relation: Relation) -> (Slot, Option<Slot>) {
        // An equation leaves only zeros, and `<` and `>=` are settled by the last carry alone.
        let needs_nonzero = relation != Relation::Equal
            && relation.accepts(Ordering::Equal) != relation.accepts(Ordering::Greater);
        (self.new_slot(), needs_nonzero.then(|| self.new_slot()))
    }

    fn add_letter(&mut self, letter: Letter, addend: Addend) {
        let at = letter.index();
        self.uses_left[at] -= 1;
        let Some((kept, chosen_at)) = self.kept[at].zip(self.chosen_at[at]) else {
            return self.choose(letter, Some(addend));
        };

        let is_last = self.uses_left[at] == 0;
        self.steps.spans[at] = self.steps.list.len() - chosen_at;
        self.steps.list.push(Step::Recall { kept, addend, is_last });
        if is_last {
            self.spare.push(kept);
        }
    }

    fn choose(&mut self, letter: Letter, addend: Option<Addend>) {
        let at = letter.index();
        let keep = (self.uses_left[at] > 0).then(|| self.new_slot());
        self.kept[at] = keep;
        self.chosen_at[at] = Some(self.steps.list.len());
        self.steps.list.push(Step::Choose { letter, addend, keep });

        if self.model.unknowns[at].exclusive {
            self.exclusive_left -= 1;
            if self.exclusive_left == 0 {
                self.steps.list.push(Step::ForgetTaken);
            }
        }
    }
}
