//! Puts one step into words.

use itertools::Itertools;

use super::grounds::Grounds;
use super::rows::ordinal;
use super::rule::Method;
use super::setting::Setting;
use super::size::{End, ruled_out, too_large};
use super::statement::Statement;
use super::tree::Reason;
use super::trial::{Trial, Window};
use super::view::View;
use crate::digit::{Digit, DigitSet};
use crate::explain::speech::{differ, list, series, take_cases, taken};
use crate::puzzle::{Letter, Relation};

/// No more calculations than this are written out in one step.
const MOST_SHOWN: usize = 5;

/// A deduction of `claims`, or a contradiction if there are none.
pub(super) fn step(
    setting: &Setting,
    reason: Reason,
    grounds: &Grounds,
    claims: &[(Letter, DigitSet)],
) -> String {
    let claimed = series(setting.clauses(claims));
    let rule = match reason {
        Reason::Rule(at) => &setting.rules[at],
        Reason::Left(letter) => {
            let known = recall(setting, grounds);
            return match claims {
                [] => format!(
                    "{known}No digit is left for {}: a contradiction.",
                    setting.name(letter)
                ),
                _ => format!("{known}That leaves one digit, so {claimed}."),
            };
        }
    };

    let statement = &setting.statements[rule.statement];
    let view = grounds.view(setting);
    let mut opening = format!("Look at the sizes in {}.", setting.statement(rule.statement));
    let working = match &rule.method {
        Method::Unchanged(_) => {
            opening = format!("Look at {}.", setting.statement(rule.statement));
            "A number that is not 0 stays the same only when it is multiplied by 1. ".into()
        }
        Method::Sizes => format!("Here {}. ", sizes(setting, statement, &view, None)),
        &Method::Size(letter, end) => {
            let out = ruled_out(statement, &view, letter, end);
            let supposed = match end {
                _ if out.len() == 1 => out.lowest().to_string(),
                End::High => format!("{} or more", out.lowest()),
                End::Low => format!("{} or less", out.highest()),
            };
            let clash = sizes(setting, statement, &view, Some((letter, out)));
            format!("If {} is {supposed}, then {clash}. ", setting.name(letter))
        }
        Method::Try(trial) => {
            opening = window(setting, rule.statement, trial);
            tries(setting, trial, &view)
        }
    };

    let ending = match claims {
        [] => "That is a contradiction.".into(),
        _ => format!("So {claimed}."),
    };
    format!("{opening} {}{working}{ending}", recall(setting, grounds))
}

pub(super) fn split(setting: &Setting, grounds: &Grounds, cases: (Letter, DigitSet)) -> String {
    let (letter, digits) = cases;
    recall(setting, grounds) + &take_cases(&setting.name(letter), digits.iter())
}

pub(super) fn division_by_zero(
    setting: &Setting,
    facts: &[(Letter, DigitSet)],
    digits: &[Digit],
) -> String {
    let known = series(setting.clauses(facts));
    let filled = setting.filled(digits);
    format!("Look at {filled}. We know that {known}. That divides by 0, which cannot be done.")
}

/// The sentences that name the grounds, each with a space after it.
fn recall(setting: &Setting, grounds: &Grounds) -> String {
    let mut known = setting.clauses(&grounds.facts);
    if !grounds.takers.is_empty() {
        known.push(taken(grounds.takers.iter().map(|it| (it.1.lowest(), setting.name(it.0)))));
    }
    if grounds.differ.len() > 1 {
        known.push(differ(grounds.differ.iter().map(|&it| setting.name(it))));
    }

    let mut text = String::new();
    if !known.is_empty() {
        text = format!("We know that {}. ", series(known));
    }
    if !grounds.leading.is_empty() {
        let verb = if grounds.leading.len() == 1 { "is" } else { "are" };
        let who = list(grounds.leading.iter().map(|&it| setting.name(it)), "and");
        text += &format!("A word does not start with 0, so {who} {verb} not 0. ");
    }
    text
}

/// The numbers that show one side to be too large.
fn sizes(
    setting: &Setting,
    statement: &Statement,
    view: &View,
    supposed: Option<(Letter, DigitSet)>,
) -> String {
    let large = too_large(statement, view, supposed).expect("the grounds keep the step true");
    let mut view = view.clone();
    if let Some((letter, digits)) = supposed {
        view.digits[letter.index()] = digits;
    }

    let bound = |at: usize| {
        let side = &statement.sides[at];
        let least = setting.worked(side, &|letter| view.of(letter).lowest());
        let most = setting.worked(side, &|letter| view.of(letter).highest());
        let written = setting.side(side, &[]);
        let is_ambiguous = written == setting.side(&statement.sides[1 - at], &[]);
        let place = format!("the {} side", ["left", "right"][at]);
        let name = if is_ambiguous || written == least { place } else { written };
        let name = statement.lone(at).and_then(|word| setting.role(word)).unwrap_or(&name);
        match at == large {
            _ if least == most => format!("{name} is {least}"),
            true => format!("{name} is at least {least}"),
            false => format!("{name} is at most {most}"),
        }
    };

    // The side that is worked out comes first, as it does when a person checks.
    let first = if statement.lone(large).is_some() { 1 - large } else { large };
    match statement.relation {
        Relation::Equal => format!("{}, but {}", bound(first), bound(1 - first)),
        _ => format!("{} and {}, so that cannot hold", bound(large), bound(1 - large)),
    }
}

/// Says which part of a statement is looked at, and what it means.
fn window(setting: &Setting, at: usize, trial: &Trial) -> String {
    let statement = setting.statement(at);
    let [left, right] = trial.part.sides.each_ref().map(|side| setting.side(side, &[]));
    let (part, ending) = match trial.window {
        Window::Known | Window::Whole => return format!("Look at {statement}."),
        Window::Last(1) => ("last digits".into(), "digit".into()),
        Window::Last(count) => (format!("last {count} digits"), format!("{count} digits")),
        Window::Column(place) => {
            let most = trial.most_carried;
            let carry = if most == 0 {
                String::new()
            } else {
                format!(", plus a carry of at most {most},")
            };
            let nth = ordinal(place);
            return format!(
                "Look at the {nth} column from the right in {statement}: {left}{carry} ends in {right}."
            );
        }
    };

    // `? × ? ends in ?` would tell the reader nothing.
    if trial.letters.iter().any(|&letter| setting.is_blank(letter)) {
        return format!("Look at the {part} of {statement}.");
    }

    let is_full = |side| trial.part.lone(side).map(Vec::len) == trial.width();
    let meaning = match (is_full(0), is_full(1)) {
        (_, true) => format!("{left} ends in {right}"),
        (true, _) => format!("{right} ends in {left}"),
        _ => format!("{left} and {right} end in the same {ending}"),
    };
    format!("Look at the {part} of {statement}: {meaning}.")
}

/// The calculations that fit, or those that fail, if they are few.
fn tries(setting: &Setting, trial: &Trial, view: &View) -> String {
    let plan = trial.plan(view).expect("the grounds keep the step true");
    let part = &trial.part;
    let shown = (0..2).filter(|&side| part.lone(side).is_none()).collect_vec();

    let mut fitting = Vec::new();
    let mut failing = Vec::new();
    trial.run(&plan, view, |digits, fits| {
        let worked = |&side: &usize| setting.worked(&part.sides[side], &|it| digits[it.index()]);
        let tries = if fits { &mut fitting } else { &mut failing };
        let working = shown.iter().map(worked).join(" with ");
        if tries.len() <= MOST_SHOWN && !working.is_empty() && !tries.contains(&working) {
            tries.push(working);
        }
    });

    let is_refuted = trial.fitting(&plan, view).iter().all(|digits| digits.is_empty());
    let tried = list(plan.tried.iter().map(|&letter| setting.name(letter)), "and");
    let trying = match &plan.tried[..] {
        [] => String::new(),
        all if all.iter().all(|&it| view.of(it) == DigitSet::below(view.base)) => {
            format!("Try each digit for {tried}. ")
        }
        _ => format!("Try what is left for {tried}. "),
    };

    // A word that could not be read off has no digits worth showing.
    let multiplies_out = plan.read.is_none_or(|(side, ..)| part.lone(side).is_some());
    let result = part.lone(0).or(part.lone(1));
    let pattern = result.map_or(String::new(), |word| format!(" {}", setting.spell(word, &[])));
    let is_plain = trial.most_carried == 0 && part.relation == Relation::Equal;
    let outcome = match (&fitting[..], &failing[..]) {
        (_, [only]) if is_refuted && multiplies_out && is_plain => {
            format!("But {only} does not fit{pattern}. ")
        }
        (_, [_, ..]) if is_refuted && multiplies_out && is_plain && failing.len() <= MOST_SHOWN => {
            format!("None of {} fits{pattern}. ", list(&failing, "and"))
        }
        _ if is_refuted => "No digits fit. ".into(),
        ([only], _) if tried.is_empty() && is_plain => format!("Work it out: {only}. "),
        ([only], _) => format!("Only {only} fits. "),
        ([_, ..], _) if fitting.len() <= MOST_SHOWN => {
            format!("Only {} fit. ", list(&fitting, "and"))
        }
        _ => String::new(),
    };
    trying + &outcome
}
