//! Writes the steps out from the last to the first, keeping only those that a later one needs.

use std::collections::HashSet;

use itertools::Itertools;

use super::grounds::{Grounds, History};
use super::rule::Method;
use super::setting::Setting;
use super::tree::{Ending, Reason, Tree};
use super::trial::Window;
use super::wording;
use crate::digit::{Digit, DigitSet};
use crate::explain::premise::Premise;
use crate::explain::step::{Kind, Step};
use crate::explain::subject::Subject;
use crate::puzzle::Letter;

type Fact = (Letter, DigitSet);

struct Writer<'a> {
    setting: &'a Setting<'a>,
    history: History,
    /// The facts that written steps use, and that no written step has yet shown.
    needed: HashSet<Fact>,
    backwards: Vec<Step>,
}

pub(super) fn write(setting: &Setting, tree: &Tree) -> Vec<Step> {
    let history = setting.given.iter().map(|&digits| vec![digits]).collect();
    let mut writer = Writer { setting, history, needed: HashSet::new(), backwards: Vec::new() };
    writer.tree(tree, 0);
    writer.backwards.into_iter().rev().collect()
}

fn public(&(letter, digits): &Fact) -> (Subject, Vec<i64>) {
    (Subject::Letter(letter), digits.iter().map(|digit| digit.value()).collect())
}

impl Writer<'_> {
    fn push(
        &mut self,
        depth: usize,
        kind: Kind,
        text: String,
        facts: &[Fact],
        premises: Vec<Premise>,
    ) {
        let facts = facts.iter().map(public).collect();
        self.backwards.push(Step { depth, kind, text, facts, premises });
    }

    fn tree(&mut self, tree: &Tree, depth: usize) {
        for &(letter, digits) in tree.chain.iter().flat_map(|step| &step.1) {
            self.history[letter.index()].push(digits);
        }
        self.ending(&tree.ending, depth);

        for (reason, findings) in tree.chain.iter().rev() {
            for (letter, _) in findings {
                self.history[letter.index()].pop();
            }
            let claims = findings.iter().copied().filter(|it| self.needed.remove(it)).collect_vec();
            if !claims.is_empty() {
                self.reasoned(depth, Kind::Deduction, *reason, &claims);
            }
        }
    }

    fn ending(&mut self, ending: &Ending, depth: usize) {
        let setting = self.setting;
        match ending {
            Ending::Contradiction(reason) => {
                self.reasoned(depth, Kind::Contradiction, *reason, &[])
            }
            Ending::Solution(digits) => {
                let (facts, premises) = self.cite_all(digits);
                let text =
                    format!("Every digit is known, and it works: {}.", setting.filled(digits));
                self.push(depth, Kind::Solution, text, &facts, premises);
            }
            Ending::DividesByZero(digits) => {
                let (facts, mut premises) = self.cite_all(digits);
                let divisions = setting.statements.iter().filter(|it| it.divided);
                premises.extend(divisions.map(|it| Premise::Statement(it.sources[0])));

                let text = wording::division_by_zero(setting, &facts, digits);
                self.push(depth, Kind::Contradiction, text, &[], premises);
            }
            &Ending::Cases(letter, digits, ref cases) => {
                for (digit, tree) in cases.iter().rev() {
                    let fact = (letter, DigitSet::only(*digit));
                    self.case(fact, tree, depth);
                }

                let facts = [(letter, digits)];
                let grounds = Grounds::find(setting, &self.history, Reason::Left(letter), &facts);
                let premises = self.premises(&grounds);
                let text = wording::split(setting, &grounds, facts[0]);
                self.push(depth, Kind::Split, text, &facts, premises);
            }
            Ending::Stalled => {
                let latest = self.history.iter().filter_map(|said| said.last().copied());
                self.needed.extend(setting.letters().zip(latest));
            }
        }
    }

    fn case(&mut self, fact: Fact, tree: &Tree, depth: usize) {
        // What other cases need is not shown in this one.
        let elsewhere = std::mem::take(&mut self.needed);
        self.history[fact.0.index()].push(fact.1);
        self.tree(tree, depth + 1);
        self.history[fact.0.index()].pop();
        self.needed.remove(&fact);
        self.needed.extend(elsewhere);

        let text = format!("Suppose {}.", self.setting.clauses(&[fact]).concat());
        self.push(depth, Kind::Case, text, &[fact], Vec::new());
    }

    fn reasoned(&mut self, depth: usize, kind: Kind, reason: Reason, claims: &[Fact]) {
        let setting = self.setting;
        let grounds = Grounds::find(setting, &self.history, reason, claims);
        let mut premises = self.premises(&grounds);

        if let Reason::Rule(at) = reason {
            let rule = &setting.rules[at];
            let statement = &setting.statements[rule.statement];
            let window =
                if let Method::Try(trial) = &rule.method { trial.window } else { Window::Whole };
            match (window, &statement.sources[..]) {
                (Window::Last(digits), &[source]) if !statement.divided => {
                    premises.push(Premise::LastDigits { statement: source, digits });
                }
                (_, sources) => premises.extend(sources.iter().map(|&it| Premise::Statement(it))),
            }
        }
        self.push(depth, kind, wording::step(setting, reason, &grounds, claims), claims, premises);
    }

    fn cite(&mut self, fact: &Fact) -> Premise {
        self.needed.insert(*fact);
        let (subject, values) = public(fact);
        Premise::Fact(subject, values)
    }

    fn cite_all(&mut self, digits: &[Digit]) -> (Vec<Fact>, Vec<Premise>) {
        let known = digits.iter().map(|&digit| DigitSet::only(digit));
        let facts = self.setting.letters().zip(known).collect_vec();
        let premises = facts.iter().map(|fact| self.cite(fact)).collect();
        (facts, premises)
    }

    fn premises(&mut self, grounds: &Grounds) -> Vec<Premise> {
        let facts = grounds.facts.iter().chain(&grounds.takers).unique();
        let mut premises = facts.map(|fact| self.cite(fact)).collect_vec();
        premises.extend(grounds.leading.iter().map(|&letter| Premise::Leading(letter)));

        for &(taker, _) in &grounds.takers {
            let barred = grounds.barred(self.setting, taker);
            premises.extend(barred.map(|letter| Premise::Differ(vec![taker, letter])));
        }
        premises
            .extend((grounds.differ.len() > 1).then(|| Premise::Differ(grounds.differ.clone())));
        premises
    }
}
