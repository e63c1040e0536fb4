//! Puts the steps into words.

use itertools::Itertools;

use super::board::{Board, Equation, State, Values};
use super::reason::Reason;
use super::revise::{Open, revise};
use super::step::{Kind, Step};
use super::subject::Subject;
use super::tree::{Ending, Tree, assume};
use crate::budget::Budget;
use crate::digit::{Digit, DigitSet};
use crate::model::Model;
use crate::puzzle::Puzzle;

pub(super) fn steps(board: &Board, tree: &Tree) -> Vec<Step> {
    let mut writer = Writer { board, steps: Vec::new() };
    writer.tree(tree, board.start.clone(), 0);
    writer.steps
}

pub(super) fn first_solution(steps: &[Step]) -> Option<Vec<Digit>> {
    let step = steps.iter().find(|step| step.kind == Kind::Solution)?;
    Some(step.facts.iter().map(|fact| Digit(fact.1[0] as u8)).collect())
}

/// What bounds alone say about the letters of a puzzle that is left to search.
pub(super) fn bounds(puzzle: &Puzzle, model: &Model, budget: Budget) -> Vec<Step> {
    let narrowed = model.narrowed(budget);
    let changed = model.letters().filter(|&letter| {
        !narrowed.lacks_digits() && narrowed.domain(letter) != model.domain(letter)
    });
    let changed =
        changed.map(|letter| (letter, Values::Digits(narrowed.domain(letter)))).collect_vec();
    let claims = list(
        changed
            .iter()
            .map(|(letter, values)| claim(&puzzle.names()[letter.index()].to_string(), *values)),
        "and",
    );
    let facts = changed
        .iter()
        .map(|(letter, values)| (Subject::Letter(*letter), values.iter().collect()))
        .collect_vec();
    let text = format!("By the sizes of the numbers, {claims}.");
    Vec::from_iter((!facts.is_empty()).then_some(Step {
        premises: Vec::new(),
        depth: 0,
        kind: Kind::Deduction,
        text,
        facts,
    }))
}

pub(super) fn sentence(clause: &str) -> String {
    let capital =
        if clause.starts_with("the") { clause.replacen('t', "T", 1) } else { clause.to_owned() };
    capital + "."
}

/// "a", "a and b", "a, b and c".
fn list(items: impl IntoIterator<Item = impl ToString>, word: &str) -> String {
    let items = items.into_iter().map(|item| item.to_string()).collect_vec();
    match &items[..] {
        [before @ .., _, _] => format!(
            "{}{} {word} {}",
            before.iter().map(|item| format!("{item}, ")).join(""),
            items[before.len()],
            items[before.len() + 1]
        ),
        _ => items.concat(),
    }
}

fn claim(name: &str, values: Values) -> String {
    let (low, high) = values.bounds();
    let gaps = (low..=high).filter(|&value| !values.contains(value)).collect_vec();
    match (values.len(), gaps.len()) {
        (1, _) => format!("{name} = {low}"),
        (4.., 0) => format!("{name} is {low} to {high}"),
        (6.., 1..=2) => format!("{name} is {low} to {high} but not {}", list(gaps, "or")),
        _ => format!("{name} is {}", list(values.iter(), "or")),
    }
}

struct Writer<'a> {
    board: &'a Board<'a>,
    steps: Vec<Step>,
}

impl Writer<'_> {
    fn name(&self, variable: usize) -> String {
        match self.board.subject(variable) {
            Subject::Letter(letter) => self.board.puzzle.names()[letter.index()].to_string(),
            Subject::Carry(column) => format!("c{column}"),
        }
    }

    fn push(
        &mut self,
        depth: usize,
        kind: Kind,
        text: String,
        facts: impl IntoIterator<Item = (usize, Values)>,
    ) {
        let facts = facts
            .into_iter()
            .map(|(variable, values)| (self.board.subject(variable), values.iter().collect()))
            .collect();
        self.steps.push(Step { depth, kind, text, facts, premises: Vec::new() });
    }

    fn tree(&mut self, tree: &Tree, mut state: State, depth: usize) {
        for deduction in &tree.chain {
            let before = state.clone();
            let changed = deduction.replay(self.board, &mut state).unwrap_or_default();
            let changes = changed
                .into_iter()
                .sorted()
                .map(|variable| (variable, state[variable]))
                .collect_vec();
            if !changes.is_empty() {
                self.push(
                    depth,
                    Kind::Deduction,
                    self.deduction(deduction.reason, &before, Some(&changes)),
                    changes,
                );
            }
        }
        match &tree.ending {
            Ending::Contradiction(last) => {
                self.push(depth, Kind::Contradiction, self.deduction(last.reason, &state, None), [])
            }
            Ending::Solution => {
                let digits = self.board.solution(&state).expect("trimming keeps the ending");
                let text = format!(
                    "Every letter is known, and {} is right.",
                    self.board.puzzle.fill(&digits)
                );
                self.push(
                    depth,
                    Kind::Solution,
                    text,
                    state.iter().copied().enumerate().take(self.board.letters()),
                );
            }
            Ending::Cases { variable, cases, .. } => {
                let name = self.name(*variable);
                let values = self.board.open(&state, *variable);
                self.push(
                    depth,
                    Kind::Split,
                    format!("Deduction stalls, so split into cases: {}.", claim(&name, values)),
                    [(*variable, values)],
                );
                for (value, tree) in cases {
                    let state = assume(&state, *variable, *value);
                    self.push(
                        depth,
                        Kind::Case,
                        format!("Suppose {name} = {value}."),
                        [(*variable, state[*variable])],
                    );
                    self.tree(tree, state, depth + 1);
                }
            }
            Ending::Stalled => {}
        }
    }

    /// `changes` is `None` for a contradiction.
    fn deduction(
        &self,
        reason: Reason,
        state: &State,
        changes: Option<&[(usize, Values)]>,
    ) -> String {
        let board = self.board;
        let claims = changes.map(|changes| {
            list(
                changes.iter().map(|(variable, values)| claim(&self.name(*variable), *values)),
                "and",
            )
        });
        let opening = match (reason, &claims) {
            (Reason::Left(letter), Some(claims)) => {
                return format!("Only one digit is left for {}, so {claims}.", self.name(letter));
            }
            (Reason::Left(letter), None) => {
                return format!(
                    "{}, but that is taken: a contradiction.",
                    claim(&self.name(letter), state[letter])
                );
            }
            (Reason::Needed(digit), Some(claims)) => {
                return format!(
                    "Every digit is used, and no other letter can be {digit}, so {claims}."
                );
            }
            (Reason::Needed(digit), None) => {
                return format!(
                    "Every digit is used, but no letter can be {digit}: a contradiction."
                );
            }
            (Reason::Column(at), Some(claims))
                if board.addend_width == Some(at)
                    && at + 1 == board.columns.len()
                    && state[..] == board.start[..] =>
            {
                return format!("The result is one digit longer than the addends, so {claims}.");
            }
            (Reason::Column(at), _) => {
                let written = self.equation(&board.written[at]);
                let now = self.equation(&board.columns[at].given(state));
                if written == now {
                    format!("Column {}: {written}", at + 1)
                } else {
                    format!("Column {}: {written}, that is {now}", at + 1)
                }
            }
            (Reason::Columns(a, sign, b), _) => {
                let [first, second] = [a, b].map(|at| board.columns[at].given(state));
                let shown = [&first, &second].map(|column| self.equation(column));
                let both = self.equation(&first.clone().plus(sign, &second));
                format!(
                    "Columns {} and {} are {} and {}, which together give {both}",
                    a + 1,
                    b + 1,
                    shown[0],
                    shown[1]
                )
            }
        };
        let grounds = board
            .equation(reason, state)
            .map(|equation| self.grounds(&equation, state, changes))
            .unwrap_or_default();
        match (claims, grounds.is_empty()) {
            (Some(claims), true) if opening.ends_with(&format!("is {claims}")) => opening + ".",
            (Some(claims), true) => format!("{opening}. So {claims}."),
            (Some(claims), false) => format!("{opening}. As {}, {claims}.", grounds.join(" and ")),
            (None, true) => format!("{opening}. No digits do that: a contradiction."),
            (None, false) => format!("{opening}. But {}: a contradiction.", grounds.join(" and ")),
        }
    }

    /// What a conclusion needs besides the equation: earlier findings, taken digits, and that
    /// letters differ. Each is left out if the conclusion follows without it.
    fn grounds(
        &self,
        equation: &Equation,
        state: &State,
        changes: Option<&[(usize, Values)]>,
    ) -> Vec<String> {
        let board = self.board;
        let variables = equation.terms.iter().map(|term| term.0).collect_vec();
        let mut known = variables.iter().map(|&variable| state[variable]).collect_vec();
        let mut taken = variables
            .iter()
            .fold(DigitSet::EMPTY, |all, &variable| all | board.taken(state, variable));
        let follows = |known: &[Values], taken: DigitSet, differ: bool| {
            let open = variables.iter().zip(known).map(|(&variable, &values)| match values {
                Values::Digits(digits) if board.is_exclusive(variable) => {
                    Open { values: Values::Digits(digits - taken), differs: differ }
                }
                values => Open { values, differs: false },
            });
            revise(equation, &open.collect_vec()).is_none_or(|revised| {
                let reached = |change: &(usize, Values)| {
                    variables.iter().zip(&revised).any(|(variable, left)| {
                        *variable == change.0 && left.iter().all(|value| change.1.contains(value))
                    })
                };
                changes.is_some_and(|changes| changes.iter().all(reached))
            })
        };
        let mut grounds = Vec::new();
        for (at, &variable) in variables.iter().enumerate() {
            let found = std::mem::replace(&mut known[at], board.start[variable]);
            if !follows(&known, taken, true) {
                known[at] = found;
                grounds.push(claim(&self.name(variable), found));
            }
        }
        for digit in taken.iter() {
            if follows(&known, taken - DigitSet::only(digit), true) {
                taken = taken - DigitSet::only(digit);
            }
        }
        grounds.extend((!taken.is_empty()).then(|| {
            format!(
                "{} {} taken",
                list(taken.iter(), "and"),
                if taken.len() == 1 { "is" } else { "are" }
            )
        }));
        if !follows(&known, taken, false) {
            let letters = variables
                .iter()
                .filter(|&&variable| board.is_exclusive(variable))
                .map(|&variable| self.name(variable));
            grounds.push(format!("{} differ", list(letters, "and")));
        }
        grounds
    }

    fn equation(&self, equation: &Equation) -> String {
        let side = |sign: i64| {
            let terms = equation.terms.iter().filter(|term| term.1 * sign > 0).map(
                |&(variable, coefficient)| match coefficient.abs() {
                    1 => self.name(variable),
                    times => format!("{times}×{}", self.name(variable)),
                },
            );
            let side = terms
                .chain((equation.constant * sign > 0).then(|| equation.constant.abs().to_string()))
                .join(" + ");
            if side.is_empty() { "0".to_owned() } else { side }
        };
        let flip = equation.terms.iter().all(|term| term.1 < 0);
        if flip {
            format!("{} = {}", side(-1), side(1))
        } else {
            format!("{} = {}", side(1), side(-1))
        }
    }
}
