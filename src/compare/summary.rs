//! Runs, arranged by puzzle and engine. Runs under other conditions are never pooled.

use std::collections::HashMap;
use std::hash::Hash;

use itertools::Itertools;

use super::record::Record;
use super::row::{Cell, Row};
use super::standing::Standing;
use super::verdicts::disagreement;
use crate::engine::{Prune, Strategy};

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
            baseline: default_baseline(&firsts),
            rows: puzzles.iter().map(row).collect(),
            disagreements: puzzles.iter().filter_map(|runs| disagreement(runs)).collect(),
            firsts,
        }
    }

    /// The engine that has this label in the tables, or else in its runs.
    pub fn find(&self, label: &str) -> Option<usize> {
        let shown = self.labels.iter().position(|known| known == label);
        shown.or_else(|| self.firsts.iter().position(|run| run.label == label))
    }

    /// Every run that is counted.
    pub fn runs(&self) -> impl Iterator<Item = &'a Record> + Clone {
        let cells = self.rows.iter().flat_map(|row| row.cells.iter().flatten());
        cells.flat_map(|cell| cell.runs.iter().copied())
    }

    /// Whether every engine ran on every puzzle, so that their means are of the same puzzles.
    pub fn is_complete(&self) -> bool {
        self.rows.iter().all(|row| row.cells.iter().all(Option::is_some))
    }

    /// Each engine's standing.
    pub fn standings(&self) -> Vec<Standing> {
        let of = |(engine, label): (usize, &String)| {
            self.standing(label, |row| row.cells[engine].clone())
        };
        self.labels.iter().enumerate().map(of).collect()
    }

    /// The standing of an oracle that picks the best engine for each puzzle. If the summary
    /// [is complete](Self::is_complete), no engine has a better figure.
    pub fn virtual_best(&self) -> Standing {
        Standing { substitutes: Default::default(), ..self.standing("virtual best", Row::best) }
    }

    fn standing(&self, label: &str, pick: impl Fn(&Row<'a>) -> Option<Cell<'a>>) -> Standing {
        let pairs = self
            .rows
            .iter()
            .filter_map(|row| Some((pick(row)?, row.cells[self.baseline].as_ref())));
        Standing::new(label, &pairs.collect_vec())
    }
}

/// The place of the default DFS, else of the first DFS, else of the first engine.
fn default_baseline(firsts: &[&Record]) -> usize {
    let rank = |run: &&Record| match run.engine.parse() {
        Ok(Strategy::Dfs(dfs)) if dfs.prune == Prune::Auto => 0,
        Ok(Strategy::Dfs(_) | Strategy::Textbook(_)) => 1,
        _ => 2,
    };
    firsts.iter().map(rank).position_min().unwrap_or(0)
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

/// Each engine's label, with whichever conditions are not the same for all.
fn labels(firsts: &[&Record]) -> Vec<String> {
    let one_program = firsts.iter().map(|run| &run.program).all_equal();
    let one_limit = firsts.iter().map(|run| run.limit()).all_equal();
    let uses = firsts.iter().map(|run| (&run.label, &run.program, run.limit())).counts();

    let label = |run: &&Record| {
        // A caller can give two strategies one label.
        let shared = uses[&(&run.label, &run.program, run.limit())] > 1;
        let name = if shared { &run.engine } else { &run.label };

        let program = (!one_program).then(|| run.program.clone());
        let limit = (!one_limit).then(|| format!("{} s", run.timeout));
        match program.into_iter().chain(limit).join(", ") {
            conditions if conditions.is_empty() => name.clone(),
            conditions => format!("{name} ({conditions})"),
        }
    };
    firsts.iter().map(label).collect()
}
