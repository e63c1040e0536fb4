//! The table with a row for each engine.

use itertools::Itertools;
use serde_json::Value;

use super::fields::fields;
use super::{caveats, findings};
use crate::compare::{Contrast, Judgement, Measure, Reading, Standing, Summary};
use crate::render::standings::{FIRST_QUARTILE, MEDIAN, THIRD_QUARTILE, substitutes, virtual_best};
use crate::render::table::{Datum, Sheet};
use crate::render::units::ratio_range;

/// Titles and keys. Only programs get a column with no title, and only people one with no key.
const FIELDS: [(&str, &str); 35] = [
    ("engine", "engine"),
    ("solved", "solved"),
    ("of", "puzzles"),
    ("median", ""),
    ("1st quartile", ""),
    ("3rd quartile", ""),
    ("", "median_seconds"),
    ("", "first_quartile_seconds"),
    ("", "third_quartile_seconds"),
    ("PAR-2", "par2_seconds"),
    ("speed", "speed"),
    ("95% interval", ""),
    ("wins–losses", ""),
    ("", "speed_bound"),
    ("ran instead", "ran_instead"),
    ("", "timeout"),
    ("", "program"),
    ("", "hosts"),
    ("", "goal"),
    ("", "rules"),
    ("", "baseline"),
    ("", "speed_low"),
    ("", "speed_high"),
    ("", "paired"),
    ("", "wins"),
    ("", "losses"),
    ("", "finding"),
    ("", "measure"),
    ("", "measured"),
    ("", "median"),
    ("", "median_bound"),
    ("", "first_quartile"),
    ("", "first_quartile_bound"),
    ("", "third_quartile"),
    ("", "third_quartile_bound"),
];

const SHARES: [f64; 3] = [MEDIAN, FIRST_QUARTILE, THIRD_QUARTILE];

pub fn sheet(summary: &Summary) -> Sheet {
    let standings = summary.standings();
    let best = virtual_best(summary);
    let all = standings.iter().chain(&best).collect_vec();

    let judge = |(engine, standing): (usize, &&Standing)| {
        standing.contrast.as_ref().filter(|_| engine != summary.baseline).map(Contrast::judge)
    };
    let judgements = all.iter().enumerate().map(judge).collect_vec();

    let setting = setting(summary);
    let row = |(engine, standing): (usize, &&Standing)| {
        row(summary, engine, standing, judgements[engine], &setting)
    };

    let mut notes = caveats::notes(summary, &standings);
    notes.extend(findings::notes(summary, &standings, &judgements));
    Sheet {
        fields: fields(summary, &FIELDS),
        rows: all.iter().enumerate().map(row).collect(),
        notes,
    }
}

/// The columns from `hosts` to `baseline`, which are the same in every row.
fn setting(summary: &Summary) -> [Value; 4] {
    [
        summary.runs().map(|run| &run.host).unique().count().into(),
        caveats::goals(summary).into(),
        caveats::distinct_rules(summary).iter().join("; ").into(),
        summary.labels[summary.baseline].as_str().into(),
    ]
}

fn row(
    summary: &Summary,
    engine: usize,
    standing: &Standing,
    judgement: Option<Judgement>,
    setting: &[Value],
) -> Vec<Datum> {
    let measure = summary.measure();
    let quantiles = SHARES.map(|share| standing.reading_at(share));
    let contrast = standing.contrast.as_ref().filter(|_| judgement.is_some());
    let interval = judgement.and_then(|judgement| judgement.interval);

    let mut row = vec![
        Datum::Text(standing.label.clone()),
        Datum::Count(standing.times.len() as u64),
        Datum::Count(standing.tried as u64),
    ];
    row.extend(quantiles.map(|reading| amount(measure, reading)));
    row.extend(SHARES.map(|share| Datum::Hidden(standing.quantile(share).into())));
    row.extend([
        match measure {
            _ if standing.tried == 0 => Datum::Empty,
            Measure::Time => Datum::Seconds(standing.par2),
            _ => Datum::Hidden(standing.par2.into()),
        },
        standing.speed.map_or(Datum::Empty, |speed| Datum::Ratio(speed, standing.bound)),
        interval.map_or(Datum::Empty, |ends| Datum::Remark(ratio_range(ends))),
        contrast.map_or(Datum::Empty, |it| Datum::Remark(format!("{}–{}", it.wins, it.losses))),
        Datum::Hidden(standing.speed.map(|_| standing.bound.name()).into()),
        substitutes(standing).map_or(Datum::Empty, Datum::Text),
    ]);

    let mut hidden: Vec<Value> = vec![
        summary.firsts[0].timeout.into(),
        summary.firsts.get(engine).map(|run| run.program.as_str()).into(),
    ];
    hidden.extend_from_slice(setting);
    hidden.extend([
        interval.map(|[low, _]| low).into(),
        interval.map(|[_, high]| high).into(),
        contrast.map(Contrast::puzzles).into(),
        contrast.map(|contrast| contrast.wins).into(),
        contrast.map(|contrast| contrast.losses).into(),
        judgement.map(|judgement| judgement.finding.name()).into(),
        measure.name().into(),
        standing.readings.len().into(),
    ]);
    for reading in quantiles.map(|reading| reading.filter(|it| !it.is_blank())) {
        hidden.push(reading.map(|it| it.value).into());
        hidden.push(reading.map(|it| if it.exact { "exact" } else { "at_least" }).into());
    }

    row.extend(hidden.into_iter().map(Datum::Hidden));
    row
}

/// A quantile as people see it, where `None` is that of an engine that lacks the measure.
pub fn amount(measure: Measure, reading: Option<Reading>) -> Datum {
    let Some(reading) = reading else { return Datum::Remark("n/a".into()) };
    let number = if measure.is_seconds() { Datum::Seconds } else { Datum::Number };

    if reading.exact {
        number(reading.value)
    } else if measure == Measure::Time || reading.is_blank() {
        Datum::Unsolved
    } else {
        Datum::AtLeast(number(reading.value).into())
    }
}
