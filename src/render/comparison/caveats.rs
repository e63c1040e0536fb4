//! What a reader must know to trust a summary's figures.

use itertools::Itertools;

use crate::compare::{Bound, Standing, Summary};
use crate::render::text::shortened;
use crate::render::units::short_time;
use crate::solve::Goal;

/// A list in a note names this many, and counts the rest.
const MOST_NAMED: usize = 3;
/// Characters of a solver's message in a note.
const MESSAGE_LENGTH: usize = 200;

/// The sentences to print under `standings`, which are those of `summary`.
pub fn notes(summary: &Summary, standings: &[Standing]) -> Vec<String> {
    let mut notes = vec![conditions(summary), rules(summary)];

    if standings.iter().any(|standing| standing.times.len() < standing.tried) {
        notes.push("Unsolved puzzles count as the slowest in the median and the quartiles.".into());
    }
    if standings.iter().any(|standing| standing.bound != Bound::Exact) {
        notes.push(
            "Speed counts an unsolved puzzle as the limit: < and > mark bounds, and ~ that each left some."
                .into(),
        );
    }
    if !summary.is_complete() {
        notes.push(
            "The strategies did not all run on the same puzzles, so compare them by speed alone."
                .into(),
        );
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

fn conditions(summary: &Summary) -> String {
    let goals = summary.rows.iter().map(|row| goal_name(row.first.goal)).unique().join(" and ");
    let limit = short_time(summary.firsts[0].timeout);
    format!("Goal: {goals}. Time limit: {limit}; PAR-2 counts an unsolved run as twice that.")
}

fn rules(summary: &Summary) -> String {
    let rules = summary.rows.iter().map(|row| &row.first.rules).unique().collect_vec();
    match rules[..] {
        [only] => format!("Rules: {only}."),
        _ => format!("Rules vary: {}.", some(&rules, "; ")),
    }
}

fn versions(summary: &Summary) -> Option<String> {
    let versions = summary.firsts.iter().map(|run| &run.program).unique().collect_vec();
    (versions.len() > 1).then(|| {
        format!("Runs are from versions {}, which have separate rows.", some(&versions, ", "))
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
    let cells = summary.rows.iter().filter_map(|row| row.cells[engine].as_ref());
    let runs = cells.flat_map(|cell| &cell.runs);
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
