//! Puts the steps of a sum into words.

use itertools::Itertools;

use super::board::{Board, State};
use super::clause::Clause;
use super::grounds::Grounds;
use super::premise::Premise;
use super::reason::Reason;
use super::revise::Term;
use super::speech::{series, take_cases};
use super::step::{Kind, Step};
use super::subject::Subject;
use super::tree::{Ending, Tree};
use crate::digit::DigitSet;

pub(super) fn steps(board: &Board, tree: &Tree) -> Vec<Step> {
    let mut writer = Writer { board, steps: Vec::new(), premises: Vec::new() };
    writer.tree(tree, board.start.clone(), 0);
    writer.steps
}

struct Writer<'a> {
    board: &'a Board<'a>,
    steps: Vec<Step>,
    /// What the step that is being written has named so far.
    premises: Vec<Premise>,
}

impl Writer<'_> {
    fn push(&mut self, depth: usize, kind: Kind, text: String, facts: &[(usize, DigitSet)]) {
        let board = self.board;
        let facts =
            facts.iter().map(|&(it, values)| (board.subject(it), board.numbers(it, values)));
        let premises = std::mem::take(&mut self.premises);
        self.steps.push(Step { depth, kind, text, facts: facts.collect(), premises });
    }

    /// The words of the clauses. A premise gets into a step only here, so it is always named.
    fn cite(&mut self, clauses: impl IntoIterator<Item = Clause>) -> String {
        series(clauses.into_iter().map(|clause| {
            for premise in clause.premises {
                if !self.premises.contains(&premise) {
                    self.premises.push(premise);
                }
            }
            clause.text
        }))
    }

    fn tree(&mut self, tree: &Tree, mut state: State, depth: usize) {
        let board = self.board;
        for deduction in &tree.chain {
            let mut changes = deduction.changes(board, &state).expect("trimming keeps each step");
            changes.sort_by_key(|change| change.variable);
            let argument = self.argument(deduction.reason, &state, &mut changes);

            let facts = changes.iter().map(|it| (it.variable, it.values)).collect_vec();
            let claims = series(facts.iter().map(|&(it, values)| board.claim(it, values)));
            self.push(depth, Kind::Deduction, format!("{argument} So {claims}."), &facts);
            for (variable, values) in facts {
                board.learn(&mut state, variable, values);
            }
        }

        match &tree.ending {
            Ending::Contradiction(last) => {
                let argument = self.argument(last.reason, &state, &mut []);
                let verdict = match last.reason {
                    Reason::Left(letter) => format!("No digit is left for {}", board.name(letter)),
                    _ => "No digits fit".into(),
                };
                let upshot = if depth == 0 { "there is no solution" } else { "this case fails" };
                let text = format!("{argument} {verdict}, so {upshot}.");
                self.push(depth, Kind::Contradiction, text, &[]);
            }
            Ending::Solution => self.solution(&state, depth),
            Ending::Cases { variable, cases, .. } => {
                self.split(*variable, &state, depth);
                for (value, tree) in cases {
                    let values = DigitSet::only(*value);
                    let text = format!("Suppose {}.", board.claim(*variable, values));
                    self.push(depth, Kind::Case, text, &[(*variable, values)]);
                    self.tree(tree, board.assume(&state, *variable, *value), depth + 1);
                }
            }
            Ending::Stalled => {}
        }
    }

    fn solution(&mut self, state: &State, depth: usize) {
        let board = self.board;
        let facts = state.values.iter().copied().enumerate().take(board.letters()).collect_vec();
        let known = self.cite(facts.iter().filter_map(|&(it, values)| board.recall(it, values)));

        // The text still has the hints that the program has lost, and they only read `5 = 5`.
        let statements = board.puzzle.fill(&board.digits(state));
        let filled = statements.split("; ").max_by_key(|it| it.len()).unwrap_or_default();
        let text = match facts.is_empty() {
            true => format!("{filled} is right."),
            false => format!("Now {known}. That gives {filled}, which is right."),
        };
        self.push(depth, Kind::Solution, text, &facts);
    }

    fn split(&mut self, variable: usize, state: &State, depth: usize) {
        let values = self.board.open(state, variable);
        let claim = self.board.claim(variable, values);
        let known = match self.what_is_left(variable, state) {
            known if known.is_empty() => claim,
            known => known,
        };

        let subject = match self.board.subject(variable) {
            Subject::Letter(_) => self.board.name(variable),
            Subject::Carry(_) => "that carry".into(),
        };
        let choices = self.board.numbers(variable, values);
        let text = format!("We know that {known}. {}", take_cases(&subject, choices));
        self.push(depth, Kind::Split, text, &[(variable, values)]);
    }

    fn what_is_left(&mut self, variable: usize, state: &State) -> String {
        let board = self.board;
        let grounds = Grounds::for_what_is_left(board, state, variable);
        let facts = grounds.facts.iter().filter_map(|&(it, values)| board.recall(it, values));
        self.cite(facts.chain(board.exclusions(state, &grounds, &[variable])))
    }

    /// The sentences that lead up to the `changes`, or with none to a contradiction.
    fn argument(&mut self, reason: Reason, state: &State, changes: &mut [Term]) -> String {
        let board = self.board;
        let column = match reason {
            Reason::Left(letter) => {
                return format!("We know that {}.", self.what_is_left(letter, state));
            }
            Reason::Column(column) | Reason::Linked { column, .. } => column,
        };

        let grounds = Grounds::for_equation(board, state, reason, changes);
        let mut unsaid = grounds.facts.clone();
        let mut sentences = Vec::new();
        let mut swap = None;
        if let Reason::Linked { link, replaced, .. } = reason {
            let (other, gap) = self.gap(link, replaced, state);
            let than = match gap {
                0 => "the same as".into(),
                1.. => format!("{gap} more than"),
                _ => format!("{} less than", -gap),
            };
            sentences.push(self.column(link, &grounds, None, &mut unsaid));
            sentences.push(format!("So {} is {than} {}.", board.name(replaced), board.name(other)));
            swap = Some((replaced, other, gap));
        }
        sentences.push(self.column(column, &grounds, swap, &mut unsaid));

        let equation = board.equation(reason).expect("a column has an equation");
        let variables = equation.terms.iter().map(|term| term.0);
        let unknown = variables.filter(|&it| state.values[it].single().is_none()).collect_vec();
        let facts = unsaid.iter().filter_map(|&(it, values)| board.recall(it, values));
        let rest = self.cite(facts.chain(board.exclusions(state, &grounds, &unknown)));
        if !rest.is_empty() {
            let lead = if changes.is_empty() { "But" } else { "We know that" };
            sentences.push(format!("{lead} {rest}."));
        }
        sentences.join(" ")
    }

    /// The other letter of a link, and how much more `replaced` is.
    fn gap(&self, link: usize, replaced: usize, state: &State) -> (usize, i64) {
        let equation = &self.board.columns[link];
        let mut other = replaced;
        let mut total = equation.constant;
        for &(variable, coefficient) in equation.terms.iter().filter(|term| term.0 != replaced) {
            match state.values[variable].single() {
                Some(value) => total += coefficient * value.value(),
                None => other = variable,
            }
        }
        (other, -total * equation.coefficient(replaced))
    }

    /// A column, and what it comes to with the values that it takes out of `unsaid`.
    fn column(
        &mut self,
        place: usize,
        grounds: &Grounds,
        swap: Option<(usize, usize, i64)>,
        unsaid: &mut Vec<(usize, DigitSet)>,
    ) -> String {
        let board = self.board;
        let written = board.column_as_written(place, grounds);
        let text = format!("In column {}, {written}.", place + 1);
        let opening = self.cite([Clause { text, premises: vec![Premise::Column(place + 1)] }]);

        let is_put_in = |fact: &mut (usize, DigitSet)| {
            fact.1.single().is_some() && board.columns_of[fact.0] >> place & 1 == 1
        };
        let put_in = unsaid.extract_if(.., is_put_in).filter_map(|it| board.recall(it.0, it.1));
        let known = self.cite(put_in);
        let now = board.column_as_known(place, grounds, swap);
        match (known.is_empty(), now == written) {
            (true, _) if swap.is_some() => format!("{opening} Together, these mean {now}."),
            (false, _) if swap.is_some() => {
                format!("{opening} As {known}, these together mean {now}.")
            }
            (true, true) => opening,
            (true, false) => format!("{opening} That means {now}."),
            (false, true) => format!("{opening} Here {known}."),
            (false, false) => format!("{opening} As {known}, that means {now}."),
        }
    }
}
