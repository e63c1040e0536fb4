//! The tables of each engine at each value of a knob.

use itertools::Itertools;

use super::by_engine::{self, amount};
use super::caveats;
use crate::compare::{Finding, KnobValue, Standing, Step, Summary, Sweep};
use crate::render::standings::{MEDIAN, substitutes};
use crate::render::table::{Datum, Field, Sheet};

/// With more engines than this, and fewer values, the engines take the rows to fit a page.
const MOST_ENGINES_ACROSS: usize = 6;

/// The engines with the least median at one step.
struct Lead {
    engines: Vec<usize>,
    /// The first of them against the engine with the next median.
    finding: Option<Finding>,
}

impl Lead {
    /// Only medians of all the step's puzzles can be compared, and a lower bound leads nothing.
    fn new(step: &Step, standings: &[Standing]) -> Lead {
        let medians = standings.iter().enumerate().filter_map(|(engine, standing)| {
            let is_whole = standing.readings.len() == step.summary.rows.len();
            Some((engine, standing.reading_at(MEDIAN).filter(|_| is_whole)?))
        });
        let ranked = medians.sorted_by(|(_, a), (_, b)| a.order(b)).collect_vec();

        // A rival's lower bound that is less still leaves the lead open.
        let is_open = |least: f64| ranked.iter().any(|it| !it.1.is_blank() && it.1.value < least);

        match ranked[..] {
            [(best, least), (second, _), ..] if least.exact && !is_open(least.value) => Lead {
                engines: ranked.iter().filter(|it| it.1 == least).map(|it| it.0).collect(),
                finding: step.summary.contrast(best, second).map(|it| it.judge().finding),
            },
            _ => Lead { engines: Vec::new(), finding: None },
        }
    }
}

/// For programs: the summary of each step, with a row for each engine.
pub fn list(sweep: &Sweep) -> Sheet {
    let mut whole = Sheet { fields: Vec::new(), rows: Vec::new(), notes: Vec::new() };
    for step in &sweep.steps {
        let standings = step.summary.standings();
        let lead = Lead::new(step, &standings);
        let value = match &step.value {
            KnobValue::Number(number) => (*number).into(),
            KnobValue::Name(name) => name.as_str().into(),
            KnobValue::Unknown => serde_json::Value::Null,
        };

        let sheet = by_engine::sheet(&step.summary);
        whole.fields = sheet.fields;
        for (engine, mut row) in sheet.rows.into_iter().take(standings.len()).enumerate() {
            let is_best = lead.engines.contains(&engine);
            let finding = lead.finding.filter(|_| is_best).map(Finding::name);
            let more = [sweep.knob.as_str().into(), value.clone(), is_best.into(), finding.into()];
            row.extend(more.map(Datum::Hidden));
            whole.rows.push(row);
        }
    }

    whole.fields.extend(["knob", "value", "best", "best_finding"].map(|key| Field::new("", key)));
    whole
}

/// For people: the medians of `summary`, which `sweep` splits.
pub fn grid(summary: &Summary, sweep: &Sweep) -> Sheet {
    let mut leads = Vec::new();
    let mut lines = Vec::new();
    for step in &sweep.steps {
        let standings = step.summary.standings();
        let lead = Lead::new(step, &standings);

        let cell = |(engine, standing)| cell(step, standing, lead.engines.contains(&engine));
        lines.push(standings.iter().enumerate().map(cell).collect_vec());
        leads.push(lead);
    }

    let is_turned = summary.labels.len() > MOST_ENGINES_ACROSS.max(sweep.steps.len());
    let arrange = if is_turned { engines_down } else { values_down };
    let (titles, rows) = arrange(&summary.labels, sweep, lines);

    let fields = titles.into_iter().map(|title| Field::new(title, "")).collect();
    Sheet { fields, rows, notes: notes(summary, sweep, &leads) }
}

type Lines = Vec<Vec<Datum>>;

/// The titles and the rows, from a line of cells for each step.
fn values_down(labels: &[String], sweep: &Sweep, lines: Lines) -> (Vec<String>, Lines) {
    let row = |(step, line): (&Step, Vec<Datum>)| {
        let puzzles = Datum::Count(step.summary.rows.len() as u64);
        [Datum::Text(step.value.to_string()), puzzles].into_iter().chain(line).collect()
    };
    let titles = [&[sweep.knob.clone(), "puzzles".into()], labels].concat();
    (titles, sweep.steps.iter().zip(lines).map(row).collect())
}

/// Likewise, with a row for each engine.
fn engines_down(labels: &[String], sweep: &Sweep, lines: Lines) -> (Vec<String>, Lines) {
    let mut titles = vec!["engine".to_owned()];
    let mut rows = labels.iter().map(|label| vec![Datum::Text(label.clone())]).collect_vec();

    for (step, line) in sweep.steps.iter().zip(lines) {
        titles.push(format!("{} {} (n={})", sweep.knob, step.value, step.summary.rows.len()));
        rows.iter_mut().zip(line).for_each(|(row, datum)| row.push(datum));
    }
    (titles, rows)
}

fn cell(step: &Step, standing: &Standing, is_best: bool) -> Datum {
    if standing.tried == 0 {
        return Datum::Remark("not run".into());
    }

    let mut datum = amount(step.summary.measure(), standing.reading_at(MEDIAN));
    if standing.times.len() < step.summary.rows.len() {
        datum = Datum::Noted(datum.into(), format!("{}/{}", standing.times.len(), standing.tried));
    }
    if is_best { Datum::Best(datum.into()) } else { datum }
}

fn notes(summary: &Summary, sweep: &Sweep, leads: &[Lead]) -> Vec<String> {
    let knob = &sweep.knob;
    let standings = summary.standings();
    let mut notes = vec![
        format!(
            "Median {} by {knob}; the lowest is marked where it is known.",
            summary.measure().noun()
        ),
        format!("{}.", caveats::conditions(summary)),
        caveats::rules(summary),
    ];

    if standings.iter().any(|standing| standing.times.len() < summary.rows.len()) {
        notes.push("Brackets give the puzzles solved, of those run.".into());
    }
    notes.extend(caveats::unsolved(summary.measure(), &standings));
    if !summary.is_complete() {
        notes.push(
            "A strategy that did not run on all the puzzles of a value is not marked.".into(),
        );
    }
    let pooled = sweep.pooled();
    if !pooled.is_empty() {
        notes
            .push(format!("The medians pool puzzles that differ in {}.", pooled.iter().join(", ")));
    }

    for (finding, claim) in [
        (Finding::Alike, "the best cannot be told apart from the runner-up (paired 95% bootstrap)"),
        (Finding::Open, "unsolved puzzles leave it open whether the best beats the runner-up"),
        (Finding::Worse, "the runner-up has the better geometric mean"),
        (Finding::TooFew, "the lead rests on too few puzzles for an interval, and may be chance"),
    ] {
        let steps = sweep.steps.iter().zip(leads).filter(|(_, lead)| lead.finding == Some(finding));
        let values = steps.map(|(step, _)| &step.value).collect_vec();
        if !values.is_empty() {
            notes.push(format!("At {knob} {}, {claim}.", values.iter().join(", ")));
        }
    }

    let ran = |it: &Standing| Some(format!("{} ran {}.", it.label, substitutes(it)?));
    notes.extend(standings.iter().filter_map(ran));
    notes.extend(caveats::sources(summary, &standings));
    notes
}
