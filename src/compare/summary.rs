//! Runs, arranged by puzzle and engine. Runs under other conditions are never pooled.

use std::collections::HashMap;
use std::hash::Hash;

use itertools::Itertools;

use super::contrast::Contrast;
use super::measure::{Measure, Reading};
use super::record::Record;
use super::row::{Cell, Row};
use super::standing::Standing;
use super::verdicts::disagreement;
use crate::engine::{Prune, Strategy};
use crate::error::{Error, Result};

/// The label of the best engine for each puzzle.
const VIRTUAL_BEST: &str = "virtual best";

/// Refuses labels that would not tell the rows of a table apart.
pub fn check_labels(labels: &[String]) -> Result<()> {
    if labels.iter().any(|label| label.trim().is_empty()) {
        return Err(Error::Invalid("a strategy's name cannot be empty".into()));
    }
    match labels.iter().map(String::as_str).chain([VIRTUAL_BEST]).duplicates().next() {
        Some(label) => Err(Error::Invalid(format!("two strategies would be named `{label}`"))),
        None => Ok(()),
    }
}

/// Runs, arranged by puzzle and engine.
///
/// One strategy under two time limits, or in two versions of the program, counts as two engines.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary<'a> {
    /// The engines, in order of first appearance.
    pub labels: Vec<String>,
    /// The first run of each engine, which holds its strategy, time limit and program version.
    pub firsts: Vec<&'a Record>,
    /// The engine that speeds are relative to: the default DFS, else the first DFS, else the first.
    pub baseline: usize,
    /// The puzzles, in order of first appearance.
    pub rows: Vec<Row<'a>>,
    /// A line for each puzzle on which verdicts conflict.
    pub disagreements: Vec<String>,
    measure: Measure,
    /// Whether any run of each engine tells the measure.
    reporting: Vec<bool>,
}

impl<'a> Summary<'a> {
    /// Arranges `records`. One that is there twice counts once.
    pub fn new(records: &'a [Record]) -> Summary<'a> {
        Summary::of(records.iter().collect())
    }

    /// A summary for each time limit, from the longest. PAR-2, the number solved and the virtual
    /// best can be compared only within one.
    pub fn by_limit(records: &'a [Record]) -> Vec<Summary<'a>> {
        let mut groups = grouped(records, Record::limit);
        groups.sort_by_key(|runs| std::cmp::Reverse(runs[0].limit()));
        groups.into_iter().map(Summary::of).collect()
    }

    fn of(records: Vec<&'a Record>) -> Summary<'a> {
        let conditions = |run: &'a Record| (&run.engine, &run.program, run.limit());
        let firsts = records.iter().copied().unique_by(|run| conditions(run)).collect_vec();
        let places: HashMap<_, _> = firsts.iter().map(|run| conditions(run)).zip(0..).collect();

        let distinct = records.into_iter().unique_by(|run| (run.key(), run.seconds.to_bits()));
        let puzzles = grouped(distinct, |run| (&run.puzzle, &run.rules, run.goal));
        let row = |runs: &Vec<&'a Record>| {
            let mut cells = vec![None; firsts.len()];
            for runs in grouped(runs.iter().copied(), conditions) {
                let place: usize = places[&conditions(runs[0])];
                cells[place] = Some(Cell::new(runs));
            }
            Row { first: runs[0], cells }
        };

        Summary {
            labels: labels(&firsts),
            baseline: default_baseline(&firsts, |_| true),
            rows: puzzles.iter().map(row).collect(),
            disagreements: puzzles.iter().filter_map(|runs| disagreement(runs)).collect(),
            measure: Measure::Time,
            reporting: vec![true; firsts.len()],
            firsts,
        }
    }

    /// Judges by `measure`, and picks the default baseline among the engines that tell it.
    pub fn measured(mut self, measure: Measure) -> Summary<'a> {
        let tells = |engine| {
            let mut runs = self.cells(engine).flat_map(|cell| &cell.runs);
            runs.any(|run| measure.of(run).is_some())
        };

        self.reporting = (0..self.labels.len()).map(tells).collect();
        self.baseline = default_baseline(&self.firsts, |engine| self.reporting[engine]);
        Summary { measure, ..self }
    }

    /// What standings and plots are of.
    pub fn measure(&self) -> Measure {
        self.measure
    }

    /// Only these engines, in this order, with the default baseline among them.
    pub fn only(&self, engines: &[usize]) -> Summary<'a> {
        let narrowed = |row: &Row<'a>| {
            let cells = engines.iter().map(|&engine| row.cells[engine].clone()).collect_vec();
            let first = cells.iter().flatten().next()?.median;
            Some(Row { first, cells })
        };

        let narrow = Summary {
            labels: engines.iter().map(|&engine| self.labels[engine].clone()).collect(),
            firsts: engines.iter().map(|&engine| self.firsts[engine]).collect(),
            ..self.with_rows(self.rows.iter().filter_map(narrowed).collect())
        };
        narrow.measured(self.measure)
    }

    /// The same engines, measure and baseline on other puzzles.
    pub(super) fn with_rows(&self, rows: Vec<Row<'a>>) -> Summary<'a> {
        Summary {
            labels: self.labels.clone(),
            firsts: self.firsts.clone(),
            disagreements: self.disagreements.clone(),
            reporting: self.reporting.clone(),
            rows,
            ..*self
        }
    }

    /// The first of [`find_all`](Self::find_all).
    pub fn find(&self, name: &str) -> Option<usize> {
        self.find_all(name).first().copied()
    }

    /// The engine that has this label in the tables, or else those that have it in their runs or
    /// that it spells in any way. There are several if versions or time limits differ.
    pub fn find_all(&self, name: &str) -> Vec<usize> {
        if let Some(shown) = self.labels.iter().position(|label| label == name) {
            return vec![shown];
        }

        let shortest = |spec: &str| spec.parse().ok().map(|strategy: Strategy| strategy.label());
        let wanted = shortest(name);
        let is_named = |run: &&Record| {
            let is_spelled = wanted.is_some() && shortest(&run.engine) == wanted;
            run.label == name || run.engine == name || is_spelled
        };
        self.firsts.iter().positions(is_named).collect()
    }

    /// Labels an engine `name`, with whichever conditions set it apart from the others.
    pub fn rename(&mut self, engine: usize, name: &str) {
        self.labels[engine] = labelled(name, self.firsts[engine], &self.firsts);
    }

    /// Every run that is counted.
    pub fn runs(&self) -> impl Iterator<Item = &'a Record> + Clone {
        self.rows.iter().flat_map(Row::runs)
    }

    /// One engine's cells, on the puzzles that it ran on.
    pub fn cells(&self, engine: usize) -> impl Iterator<Item = &Cell<'a>> + Clone {
        self.rows.iter().filter_map(move |row| row.cells[engine].as_ref())
    }

    /// An engine's median run on a puzzle and its reading, both in the summary's measure. `None`
    /// if it did not run there, or does not tell the measure.
    pub fn median(&self, row: &Row<'a>, engine: usize) -> Option<(&'a Record, Reading)> {
        row.cells[engine].as_ref().filter(|_| self.reporting[engine])?.median_in(self.measure)
    }

    /// The reading of [`median`](Self::median).
    pub fn reading(&self, row: &Row<'a>, engine: usize) -> Option<Reading> {
        self.median(row, engine).map(|(_, reading)| reading)
    }

    /// Whether every engine ran on every puzzle, so that their means are of the same puzzles.
    pub fn is_complete(&self) -> bool {
        self.rows.iter().all(|row| row.cells.iter().all(Option::is_some))
    }

    /// Each engine's standing.
    pub fn standings(&self) -> Vec<Standing> {
        let of = |(engine, label): (usize, &String)| {
            self.standing(label, &self.cells(engine).collect_vec(), |row| self.reading(row, engine))
        };
        self.labels.iter().enumerate().map(of).collect()
    }

    /// The standing of an oracle that picks the best engine for each puzzle. If the summary
    /// [is complete](Self::is_complete), no engine has a better figure.
    pub fn virtual_best(&self) -> Standing {
        let cells = self.rows.iter().filter_map(Row::best).collect_vec();
        let least = |row: &Row<'a>| {
            let readings = (0..self.labels.len()).filter_map(|engine| self.reading(row, engine));
            readings.min_by(Reading::order)
        };

        let standing = self.standing(VIRTUAL_BEST, &cells.iter().collect_vec(), least);
        Standing { substitutes: Default::default(), ..standing }
    }

    fn standing(
        &self,
        label: &str,
        cells: &[&Cell],
        read: impl Fn(&Row<'a>) -> Option<Reading>,
    ) -> Standing {
        let readings = self.rows.iter().filter_map(&read).collect();
        Standing::new(label, cells, readings, self.against(self.baseline, read))
    }

    /// `engine` against any `other` as its baseline.
    pub fn contrast(&self, engine: usize, other: usize) -> Option<Contrast> {
        self.against(other, |row| self.reading(row, engine))
    }

    fn against(
        &self,
        baseline: usize,
        read: impl Fn(&Row<'a>) -> Option<Reading>,
    ) -> Option<Contrast> {
        let pairs = self.rows.iter().filter_map(|row| self.reading(row, baseline).zip(read(row)));
        Contrast::new(self.measure, pairs)
    }

    /// The engines that tell the measure, from the least geometric mean on the puzzles that they
    /// all ran. It is empty if there are no such puzzles.
    pub fn ranking(&self) -> Vec<usize> {
        let engines = self.reporting.iter().positions(|&tells| tells).collect_vec();
        let read = |row| engines.iter().map(|&engine| self.reading(row, engine)).collect();
        let shared: Vec<Vec<Reading>> = self.rows.iter().filter_map(read).collect();
        if shared.is_empty() {
            return Vec::new();
        }

        let score = |(at, &engine): (usize, &usize)| {
            let readings = shared.iter().map(|row| row[at]);
            let total: f64 = readings.clone().map(|it| self.measure.positive(it.value).ln()).sum();

            // Only in time does an unsolved run cost more than every solved one.
            let cut_short = readings.filter(|it| !it.exact && self.measure != Measure::Time);
            (cut_short.count(), total, engine)
        };
        let scores = engines.iter().enumerate().map(score);
        let ranked = scores.sorted_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        ranked.map(|(_, _, engine)| engine).collect()
    }
}

/// The place of the default DFS, else of the first DFS, else of the first engine. Those that are
/// not `fit` come last.
fn default_baseline(firsts: &[&Record], fit: impl Fn(usize) -> bool) -> usize {
    let rank = |run: &Record| match run.engine.parse() {
        Ok(Strategy::Dfs(dfs)) if dfs.prune == Prune::Auto => 0,
        Ok(Strategy::Dfs(_) | Strategy::Textbook(_)) => 1,
        _ => 2,
    };
    firsts.iter().enumerate().map(|(at, run)| (!fit(at), rank(run))).position_min().unwrap_or(0)
}

/// The runs with each key, with the keys in order of first appearance.
fn grouped<'a, K: Eq + Hash>(
    runs: impl IntoIterator<Item = &'a Record>,
    key: impl Fn(&'a Record) -> K,
) -> Vec<Vec<&'a Record>> {
    let mut places = HashMap::new();
    let mut groups = Vec::new();

    for run in runs {
        let place = *places.entry(key(run)).or_insert_with(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        groups[place].push(run);
    }
    groups
}

fn labels(firsts: &[&Record]) -> Vec<String> {
    let uses = firsts.iter().map(|run| (&run.label, &run.program, run.limit())).counts();

    let label = |run: &&Record| {
        // A caller can give two strategies one label.
        let shared = uses[&(&run.label, &run.program, run.limit())] > 1;
        labelled(if shared { &run.engine } else { &run.label }, run, firsts)
    };
    firsts.iter().map(label).collect()
}

/// `name`, with whichever conditions of `run` are not the same for all of `firsts`.
fn labelled(name: &str, run: &Record, firsts: &[&Record]) -> String {
    let one_program = firsts.iter().all(|other| other.program == run.program);
    let one_limit = firsts.iter().all(|other| other.limit() == run.limit());

    let program = (!one_program).then(|| run.program.clone());
    let limit = (!one_limit).then(|| format!("{} s", run.timeout));
    match program.into_iter().chain(limit).join(", ") {
        conditions if conditions.is_empty() => name.to_owned(),
        conditions => format!("{name} ({conditions})"),
    }
}
