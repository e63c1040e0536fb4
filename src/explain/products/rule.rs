//! The kinds of step, and what each concludes from a view.

use super::size::{End, ruled_out, too_large};
use super::statement::{Statement, word_value};
use super::trial::{Trial, Window};
use super::view::{Findings, View};
use crate::digit::{Digit, DigitSet};
use crate::puzzle::{Letter, Relation, Symbol};

pub(super) enum Method {
    /// A number times this letter is the same number.
    Unchanged(Letter),
    /// One side is too large, whatever the digits.
    Sizes,
    /// One side is too large if the letter is at this end of its digits.
    Size(Letter, End),
    Try(Trial),
}

pub(super) struct Rule {
    /// The place of its statement.
    pub statement: usize,
    pub method: Method,
    /// The letters that it looks at.
    pub letters: Vec<Letter>,
}

impl Rule {
    /// The letters that it narrows, or `None` if it finds a contradiction.
    pub fn apply(&self, statements: &[Statement], view: &View) -> Option<Findings> {
        let statement = &statements[self.statement];
        let mut found = match &self.method {
            &Method::Unchanged(letter) => {
                let [.., number] = statement.as_product().expect("the rule is for products");
                let least = word_value(number, view.base, &|letter| view.of(letter).lowest());
                let one = view.of(letter) & DigitSet::only(Digit(1));
                Vec::from_iter((least > 0).then_some((letter, one)))
            }
            Method::Sizes => return too_large(statement, view, None).is_none().then(Vec::new),
            &Method::Size(letter, end) => {
                vec![(letter, view.of(letter) - ruled_out(statement, view, letter, end))]
            }
            Method::Try(trial) => match trial.plan(view) {
                Some(plan) => {
                    self.letters.iter().copied().zip(trial.fitting(&plan, view)).collect()
                }
                None => Vec::new(),
            },
        };

        found.retain(|&(letter, digits)| digits != view.of(letter));
        found.iter().all(|finding| !finding.1.is_empty()).then_some(found)
    }

    /// Easier steps are looked for first.
    fn effort(&self) -> usize {
        match &self.method {
            Method::Unchanged(_) => 0,
            Method::Sizes => 2,
            Method::Size(..) => 4,
            Method::Try(trial) => match trial.window {
                Window::Known => 1,
                Window::Last(1) => 3,
                Window::Last(_) => 5,
                Window::Column(_) => 6,
                Window::Whole => 7,
            },
        }
    }
}

/// Every rule for these statements, the easiest first.
pub(super) fn all(statements: &[Statement]) -> Vec<Rule> {
    let mut rules = Vec::new();
    for (at, statement) in statements.iter().enumerate() {
        rules.extend(methods(statement).into_iter().map(|method| {
            let letters = match &method {
                Method::Try(trial) => trial.letters.clone(),
                _ => statement.letters(),
            };
            Rule { statement: at, method, letters }
        }));
    }
    rules.sort_by_key(Rule::effort);
    rules
}

fn methods(statement: &Statement) -> Vec<Method> {
    let mut methods = vec![Method::Sizes];
    for letter in statement.letters() {
        methods.extend([End::High, End::Low].map(|end| Method::Size(letter, end)));
    }

    if let Some([left, right, result]) = statement.as_product() {
        for (number, factor) in [(left, right), (right, left)] {
            if let (true, &[Symbol::Letter(letter)]) = (number == result, &factor[..]) {
                methods.push(Method::Unchanged(letter));
            }
        }
    }

    let mut windows = vec![Window::Known, Window::Whole];
    if statement.relation == Relation::Equal {
        let width = statement.words().map(Vec::len).max().unwrap_or(0);
        windows.extend((1..width).map(Window::Last));

        let only_adds = statement.sides.iter().flatten().all(|term| term.len() == 1);
        if only_adds && statement.lone(0).or(statement.lone(1)).is_some() {
            windows.extend((1..width).map(Window::Column));
        }
    }
    methods.extend(windows.into_iter().map(|window| Method::Try(Trial::new(statement, window))));
    methods
}
