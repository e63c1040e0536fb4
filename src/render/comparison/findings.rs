//! What the intervals show, in words.

use itertools::Itertools;

use crate::compare::{FEWEST_FOR_INTERVAL, Finding, Judgement, Measure, Standing, Summary};
use crate::render::units::ratio_range;

const ALIKE: &str = "cannot be told apart";
const OPEN: &str = "the one that leads left puzzles unsolved that the other solved";

/// The sentences on `standings`, given the judgement of each against the baseline.
pub fn notes(
    summary: &Summary,
    standings: &[Standing],
    judgements: &[Option<Judgement>],
) -> Vec<String> {
    let judged = || standings.iter().zip(judgements).filter_map(|(it, that)| Some((it, (*that)?)));
    let named = |finding| {
        let found = judged().filter(|(_, judgement)| judgement.finding == finding);
        let labels = found.map(|(standing, _)| &standing.label).collect_vec();
        (!labels.is_empty()).then(|| labels.iter().join(", "))
    };
    let baseline = &summary.labels[summary.baseline];

    let mut notes = Vec::new();
    if judged().any(|(_, judgement)| judgement.interval.is_some()) {
        notes.push("Intervals are from a paired bootstrap over the puzzles.".into());
    }
    if named(Finding::TooFew).is_some() {
        notes.push(format!(
            "A ratio of fewer than {FEWEST_FOR_INTERVAL} puzzles has no interval, and may be chance."
        ));
    }
    notes.extend(named(Finding::Alike).map(|names| format!("{names} {ALIKE} from {baseline}.")));
    notes.extend(
        named(Finding::Open)
            .map(|names| format!("Against {baseline}, the order is open for {names}: {OPEN}.")),
    );
    notes.extend(best_two(summary));
    notes
}

/// The best engine against its runner-up.
fn best_two(summary: &Summary) -> Option<String> {
    let [best, second, ..] = summary.ranking()[..] else { return None };
    let contrast = summary.contrast(best, second)?;
    let judgement = contrast.judge();
    let range = ratio_range(judgement.interval?);

    let [best, second] = [best, second].map(|engine| &summary.labels[engine]);
    let claim = match (judgement.finding, summary.measure()) {
        // With two engines, the sentences on the baseline have said so.
        (Finding::Alike | Finding::Open, _) if summary.labels.len() == 2 => return None,
        (Finding::Better, Measure::Time) => format!("{best} is faster than {second}"),
        (Finding::Better, measure) => format!("{best} beats {second} in {}", measure.noun()),
        (Finding::Alike, _) => format!("{best} {ALIKE} from {second}"),
        _ => format!("the order of {best} and {second} is open, as {OPEN}"),
    };
    let score = format!("{}–{}", contrast.wins, contrast.losses);
    let by = if summary.measure() == Measure::Time { "speed" } else { "puzzles solved and gain" };
    Some(format!("Of the best two by {by}, {claim} (interval {range}, wins–losses {score})."))
}
