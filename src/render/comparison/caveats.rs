//! What a reader must know to trust a summary's figures.

use itertools::Itertools;

use crate::compare::{Bound, Measure, Standing, Summary};
use crate::render::standings::lack;
use crate::render::text::shortened;
use crate::render::units::short_time;
use crate::rules::Rules;
use crate::solve::Goal;

/// A list in a note names this many, and counts the rest.
const MOST_NAMED: usize = 3;
/// Characters of a solver's message in a note.
const MESSAGE_LENGTH: usize = 200;

/// The sentences to print under `standings`, which are those of `summary`.
pub fn notes(summary: &Summary, standings: &[Standing]) -> Vec<String> {
    let measure = summary.measure();
    let is_time = measure == Measure::Time;
    let penalty = if is_time { "; PAR-2 counts an unsolved run as twice that" } else { "" };
    let mut notes = vec![format!("{}{penalty}.", conditions(summary)), rules(summary)];

    if !is_time {
        let zero = if measure.is_seconds() { "1 µs" } else { "1" };
        notes.push(format!(
            "Measure: {}. Gain is the baseline's over this one's, with 0 taken as {zero}.",
            measure.noun()
        ));
    }
    notes.extend(unsolved(measure, standings));
    if standings.iter().any(|standing| standing.bound != Bound::Exact) {
        let counted = match is_time {
            true => "Speed counts an unsolved puzzle as the limit",
            false => "Gain counts an unsolved puzzle as far as it got",
        };
        notes.push(format!("{counted}: < and > mark bounds, and ~ that each left some."));
    }
    if !summary.is_complete() {
        let ratio = if is_time { "speed" } else { "gain" };
        notes.push(format!(
            "The strategies did not all run on the same puzzles, so compare them by {ratio} alone."
        ));
    }

    notes.extend(sources(summary, standings));
    notes
}

/// How quantiles count unsolved puzzles, if there are any.
pub fn unsolved(measure: Measure, standings: &[Standing]) -> Option<String> {
    let note = match measure {
        Measure::Time => "Unsolved puzzles count as the slowest in the median and the quartiles.",
        _ => "An unsolved puzzle counts as far as it got, and ≥ marks a lower bound.",
    };
    standings.iter().any(|standing| standing.unsolved() > 0).then(|| note.into())
}

/// What is missing from the runs, and where they differ in origin.
pub fn sources(summary: &Summary, standings: &[Standing]) -> Vec<String> {
    let lacking = standings.iter().filter_map(|it| Some((lack(it, summary.measure())?, &it.label)));
    let mut notes = lacking.map(|(lack, label)| format!("{label} {lack}.")).collect_vec();

    if summary.measure().is_seconds() {
        notes.extend(overheads(summary));
    }
    notes.extend(versions(summary));
    notes.extend(hosts(summary));
    notes.extend((0..summary.labels.len()).filter_map(|engine| failures(summary, engine)));
    notes
}

fn goal_name(goal: Goal) -> &'static str {
    match goal {
        Goal::First => "first",
        Goal::Unique => "unique",
        Goal::Count => "count",
        Goal::All => "all",
    }
}

pub fn goals(summary: &Summary) -> String {
    summary.rows.iter().map(|row| goal_name(row.first.goal)).unique().join(" and ")
}

pub fn conditions(summary: &Summary) -> String {
    format!("Goal: {}. Time limit: {}", goals(summary), short_time(summary.firsts[0].timeout))
}

pub fn distinct_rules<'a>(summary: &Summary<'a>) -> Vec<&'a Rules> {
    summary.rows.iter().map(|row| &row.first.rules).unique().collect()
}

pub fn rules(summary: &Summary) -> String {
    let rules = distinct_rules(summary);
    let first = rules[0];
    if rules.iter().any(|&other| Rules { base: first.base, ..other.clone() } != *first) {
        return format!("Rules vary: {}.", some(&rules, "; "));
    }

    // A sweep of bases would else repeat all the other rules for each.
    let bases = rules.iter().map(|rules| rules.base).sorted().join("/");
    let text =
        first.to_string().replacen(&format!("base {}", first.base), &format!("base {bases}"), 1);
    format!("Rules: {text}.")
}

/// What the times of outside engines cover besides solving.
fn overheads(summary: &Summary) -> Vec<String> {
    let mut started = Vec::new();
    let mut notes = Vec::new();

    for (engine, label) in summary.labels.iter().enumerate() {
        let runs = summary.cells(engine).flat_map(|cell| &cell.runs);
        match runs.clone().map(|run| run.starts).max() {
            None | Some(0) => {}
            Some(1) => started.push(format!("{label} once a run")),
            Some(most) => started.push(format!("{label} up to {most} times a run")),
        }

        let shares = runs.filter_map(|run| Some(run.own_seconds? / run.seconds));
        let shares = shares.sorted_by(f64::total_cmp).collect_vec();
        if let Some(median) = shares.get(shares.len() / 2) {
            notes.push(format!(
                "Times of {label} leave out its start; it tells {:.0}% of the median run as its own.",
                100.0 * median
            ));
        }
    }

    if !started.is_empty() {
        let list = started.join(", ");
        notes.insert(0, format!("Times include starting another program: {list}."));
    }
    notes
}

fn versions(summary: &Summary) -> Option<String> {
    let versions = summary.firsts.iter().map(|run| &run.program).unique().collect_vec();
    (versions.len() > 1).then(|| {
        format!(
            "Runs are from versions {}, which have separate rows or columns.",
            some(&versions, ", ")
        )
    })
}

fn hosts(summary: &Summary) -> Option<String> {
    let hosts = summary.runs().map(|run| &run.host).unique().collect_vec();
    if hosts.len() < 2 {
        return None;
    }

    let consequence = match summary.rows.iter().filter(|row| row.mixes_hosts()).count() {
        0 => "on each puzzle, all strategies had the same".to_owned(),
        mixed => format!("on {mixed} of the puzzles, speeds compare different machines"),
    };
    Some(format!("Times are from {} hosts ({}); {consequence}.", hosts.len(), some(&hosts, ", ")))
}

fn failures(summary: &Summary, engine: usize) -> Option<String> {
    let runs = summary.cells(engine).flat_map(|cell| &cell.runs);
    let messages = runs.clone().filter_map(|run| run.failure()).collect_vec();

    let first = shortened(messages.first()?, MESSAGE_LENGTH);
    let label = &summary.labels[engine];
    Some(format!(
        "{label} failed in {} of {} runs, first with: {first}.",
        messages.len(),
        runs.count()
    ))
}

/// The first few of `items`, and how many more there are.
fn some(items: &[impl std::fmt::Display], separator: &str) -> String {
    let named = items.iter().take(MOST_NAMED).join(separator);
    match items.len().saturating_sub(MOST_NAMED) {
        0 => named,
        more => format!("{named}{separator}and {more} more"),
    }
}
