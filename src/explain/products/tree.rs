//! Finds the steps: deductions while any apply, and then cases.

use itertools::Itertools;

use super::rule::{Method, Rule};
use super::setting::Setting;
use super::size::End;
use super::trial::Window;
use super::view::{Findings, View};
use crate::budget::Budget;
use crate::check::Solution;
use crate::digit::{Digit, DigitSet};
use crate::explain::difficulty::MOST_CASES;
use crate::puzzle::Letter;

/// How often rules may be applied before the puzzle is left to search.
const MOST_WORK: usize = 400_000;
/// How many letters are tried out for each split.
const CANDIDATES: usize = 4;
/// A case that stalls is guessed to cost this power of the ways to fill in its factors.
const STALL_EXPONENT: f64 = 0.4;
/// A letter at neither end of what is open in a factor is so many times less promising.
const INNER_PENALTY: usize = 4;

/// Why a step holds.
#[derive(Clone, Copy)]
pub(super) enum Reason {
    /// The letter's other digits are taken.
    Left(Letter),
    /// The rule at this place.
    Rule(usize),
}

pub(super) struct Tree {
    pub chain: Vec<(Reason, Findings)>,
    pub ending: Ending,
}

pub(super) enum Ending {
    Contradiction(Reason),
    Solution(Vec<Digit>),
    DividesByZero(Vec<Digit>),
    /// The cases stop at the puzzle's second solution.
    Cases(Letter, DigitSet, Vec<(Digit, Tree)>),
    /// The rest is left to search.
    Stalled,
}

impl Tree {
    pub fn first_solution(&self) -> Option<&[Digit]> {
        match &self.ending {
            Ending::Solution(digits) => Some(digits),
            Ending::Cases(.., cases) => cases.iter().find_map(|case| case.1.first_solution()),
            Ending::Contradiction(_) | Ending::DividesByZero(_) | Ending::Stalled => None,
        }
    }
}

/// How far a step goes, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gain {
    NarrowsResult,
    SettlesResult,
    NarrowsFactor,
    Decisive,
}

/// One line of reasoning.
#[derive(Clone)]
struct Line {
    known: Vec<DigitSet>,
    view: View,
    /// False for each rule that found nothing, until one of its letters changes.
    promising: Vec<bool>,
    chain: Vec<(Reason, Findings)>,
    refuted: Option<Reason>,
}

struct Builder<'a> {
    setting: &'a Setting<'a>,
    budget: Budget<'a>,
    factors: Vec<Vec<Letter>>,
    /// The letters of the factors, each once.
    multiplied: Vec<Letter>,
    work: usize,
    cases: usize,
    solutions: usize,
}

/// The reasoning and its number of cases, unless it is too long.
pub(super) fn build(setting: &Setting, budget: Budget) -> Option<(Tree, usize)> {
    let mut builder = Builder::new(setting, budget);
    let line = builder.first_line()?;
    let tree = builder.finish(line)?;
    Some((tree, builder.cases))
}

/// The deductions that need no case.
pub(super) fn opening(setting: &Setting, budget: Budget) -> Option<Tree> {
    let line = Builder::new(setting, budget).first_line()?;
    Some(Tree { chain: line.chain, ending: Ending::Stalled })
}

impl<'a> Builder<'a> {
    fn new(setting: &'a Setting<'a>, budget: Budget<'a>) -> Builder<'a> {
        let factors = setting.factors().collect_vec();
        let multiplied = setting.multiplied();
        Builder { setting, budget, factors, multiplied, work: 0, cases: 0, solutions: 0 }
    }

    fn first_line(&mut self) -> Option<Line> {
        let setting = self.setting;
        let mut line = Line {
            known: setting.given.clone(),
            view: setting.view(&setting.given),
            promising: vec![true; setting.rules.len()],
            chain: Vec::new(),
            refuted: None,
        };
        self.deduce(&mut line)?;
        Some(line)
    }

    fn learn(&self, line: &mut Line, findings: &[(Letter, DigitSet)]) {
        for &(letter, digits) in findings {
            line.known[letter.index()] = digits;
        }

        let view = self.setting.view(&line.known);
        for letter in self.setting.letters().filter(|&it| view.of(it) != line.view.of(it)) {
            for &rule in &self.setting.watchers[letter.index()] {
                line.promising[rule] = true;
            }
        }
        line.view = view;
    }

    /// Deduces until the line stalls or is refuted. Fails when work or time runs out.
    fn deduce(&mut self, line: &mut Line) -> Option<()> {
        while let Some((reason, findings)) = self.next_step(line) {
            let Some(findings) = findings else {
                line.refuted = Some(reason);
                break;
            };
            self.learn(line, &findings);
            line.chain.push((reason, findings));

            if self.work > MOST_WORK {
                return None;
            }
        }
        self.budget.check().ok()
    }

    /// The easiest of the steps that go furthest. It has no findings if it is a contradiction.
    fn next_step(&mut self, line: &mut Line) -> Option<(Reason, Option<Findings>)> {
        let setting = self.setting;
        let view = &line.view;
        if let Some(letter) = setting.letters().find(|&it| view.of(it).is_empty()) {
            return Some((Reason::Left(letter), None));
        }
        let is_left = |&it: &Letter| view.of(it).len() == 1 && line.known[it.index()].len() > 1;
        if let Some(letter) = setting.letters().find(is_left) {
            return Some((Reason::Left(letter), Some(vec![(letter, view.of(letter))])));
        }

        let mut best: Option<(Gain, usize, Findings)> = None;
        for (at, rule) in setting.rules.iter().enumerate() {
            if !line.promising[at] {
                continue;
            }
            self.work += 1;
            let Some(findings) = rule.apply(&setting.statements, view) else {
                return Some((Reason::Rule(at), None));
            };

            let Some(gain) = findings.iter().map(|it| self.gain(rule, it)).max() else {
                line.promising[at] = false;
                continue;
            };
            if best.as_ref().is_none_or(|best| gain > best.0) {
                best = Some((gain, at, findings));
            }
            if gain == Gain::Decisive {
                break;
            }
        }
        let (_, at, mut findings) = best?;

        // "At most 5" need not go through the digits below 5 that are taken.
        if let (&Method::Size(_, end), [(letter, digits)]) =
            (&setting.rules[at].method, &mut findings[..])
            && digits.len() > 2
        {
            let kept = match end {
                End::High => DigitSet::between(0, digits.highest().value()),
                End::Low => DigitSet::between(digits.lowest().value(), i64::MAX),
            };
            *digits = line.known[letter.index()] & kept;
        }
        Some((Reason::Rule(at), Some(findings)))
    }

    /// Results are read off once their factors are known, so the factors matter most.
    fn gain(&self, rule: &Rule, &(letter, digits): &(Letter, DigitSet)) -> Gain {
        let works_out = matches!(&rule.method, Method::Try(it) if it.window == Window::Known);
        match (self.multiplied.contains(&letter), digits.len() == 1) {
            _ if works_out => Gain::Decisive,
            (true, true) => Gain::Decisive,
            (true, false) => Gain::NarrowsFactor,
            (false, true) => Gain::SettlesResult,
            (false, false) => Gain::NarrowsResult,
        }
    }

    /// Takes a line that has no more deductions to its end.
    fn finish(&mut self, mut line: Line) -> Option<Tree> {
        let chain = std::mem::take(&mut line.chain);
        if let Some(reason) = line.refuted {
            return Some(Tree { chain, ending: Ending::Contradiction(reason) });
        }

        if let Some(digits) = line.known.iter().map(|it| it.single()).collect::<Option<Vec<_>>>() {
            // Multiplying across hides a division by 0, and nothing else.
            if Solution::new(self.setting.puzzle, &digits).is_err() {
                return Some(Tree { chain, ending: Ending::DividesByZero(digits) });
            }
            self.solutions += 1;
            return Some(Tree { chain, ending: Ending::Solution(digits) });
        }

        let (letter, lines) = self.split(&line)?;
        let digits = line.view.of(letter);
        let mut cases = Vec::new();
        for (digit, case) in digits.iter().zip(lines) {
            self.cases += 1;
            if self.cases > MOST_CASES {
                return None;
            }
            cases.push((digit, self.finish(case)?));
            if self.solutions > 1 {
                break;
            }
        }
        Some(Tree { chain, ending: Ending::Cases(letter, digits, cases) })
    }

    /// The letter whose cases look the shortest, and the deductions in each.
    fn split(&mut self, line: &Line) -> Option<(Letter, Vec<Line>)> {
        let mut best = None;
        let mut least = f64::INFINITY;

        'letters: for letter in self.candidates(&line.view) {
            let digits = line.view.of(letter);
            let mut cost = digits.len() as f64;
            let mut cases = Vec::new();
            for digit in digits.iter() {
                if cost >= least {
                    continue 'letters;
                }
                let mut case = line.clone();
                self.learn(&mut case, &[(letter, DigitSet::only(digit))]);
                self.deduce(&mut case)?;
                cost += self.cases_to_come(&case);
                cases.push(case);
            }

            if cost < least {
                least = cost;
                best = Some((letter, cases));
            }
        }
        best
    }

    /// Sizes settle a factor from the left and last digits from the right, so its ends come first.
    fn candidates(&self, view: &View) -> Vec<Letter> {
        let is_open = |letter: &Letter| view.of(*letter).len() > 1;
        let ends = self.factors.iter().flat_map(|word| {
            [word.iter().copied().find(is_open), word.iter().copied().rfind(is_open)]
        });
        let ends = ends.flatten().counts();

        let rank = |letter: &Letter| {
            let uses = ends.get(letter).copied().unwrap_or(0);
            let penalty = if uses == 0 { INNER_PENALTY } else { 1 };
            (view.of(*letter).len() * penalty, std::cmp::Reverse(uses))
        };
        self.setting.letters().filter(is_open).sorted_by_key(rank).take(CANDIDATES).collect()
    }

    fn cases_to_come(&self, line: &Line) -> f64 {
        if line.refuted.is_some() || line.known.iter().all(|digits| digits.len() == 1) {
            return 0.0;
        }
        let ways: f64 =
            self.multiplied.iter().map(|&letter| line.view.of(letter).len() as f64).product();
        1.0 + ways.powf(STALL_EXPONENT)
    }
}
