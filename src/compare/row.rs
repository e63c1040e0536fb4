//! The runs on one puzzle.

use itertools::Itertools;

use super::measure::{LEAST_SECONDS, Measure, Reading};
use super::record::Record;

/// The runs of one engine on one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cell<'a> {
    /// The median run, with unsolved runs counted as slowest.
    pub median: &'a Record,
    /// The mean over the runs of the time, or of twice the time limit if the run was not solved.
    pub par2: f64,
    /// Every run, from the fastest to the slowest.
    pub runs: Vec<&'a Record>,
}

impl<'a> Cell<'a> {
    /// There is at least one run.
    pub(super) fn new(mut runs: Vec<&'a Record>) -> Cell<'a> {
        runs.sort_by(|a, b| {
            b.is_solved().cmp(&a.is_solved()).then(a.seconds.total_cmp(&b.seconds))
        });

        let penalised =
            |run: &&Record| if run.is_solved() { run.seconds } else { 2.0 * run.timeout };
        let par2 = runs.iter().map(penalised).sum::<f64>() / runs.len() as f64;

        Cell { median: runs[runs.len() / 2], par2, runs }
    }

    /// The median time, if the median run was solved.
    pub fn seconds(&self) -> Option<f64> {
        self.median.is_solved().then_some(self.median.seconds.max(LEAST_SECONDS))
    }

    /// The median run in `measure` with its reading, where unsolved runs count as the greatest.
    /// Solved runs that do not tell the measure have no place in that order.
    pub(super) fn median_in(&self, measure: Measure) -> Option<(&'a Record, Reading)> {
        let read = |&run: &&'a Record| {
            let exact = measure.is_final(run);
            let value = measure.of(run).or((!exact).then_some(0.0))?;
            Some((run, Reading { value, exact }))
        };

        let read = self.runs.iter().filter_map(read).sorted_by(|a, b| a.1.order(&b.1));
        read.as_slice().get(read.len() / 2).copied()
    }
}

/// One puzzle, under one set of rules and one goal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row<'a> {
    /// Its first run.
    pub first: &'a Record,
    /// A cell for each of [`Summary::labels`](super::Summary::labels) that ran on it.
    pub cells: Vec<Option<Cell<'a>>>,
}

impl<'a> Row<'a> {
    /// The median time of one engine, if it solved the puzzle.
    pub fn seconds(&self, engine: usize) -> Option<f64> {
        self.cells[engine].as_ref()?.seconds()
    }

    /// Every run on the puzzle.
    pub fn runs(&self) -> impl Iterator<Item = &'a Record> + Clone {
        self.cells.iter().flatten().flat_map(|cell| cell.runs.iter().copied())
    }

    /// Whether the engines did not all run on the same hosts, so that their ratios compare machines.
    pub fn mixes_hosts(&self) -> bool {
        let hosts = |cell: &Cell<'a>| {
            cell.runs.iter().map(|run| &run.host).sorted_unstable().dedup().collect_vec()
        };
        !self.cells.iter().flatten().map(hosts).all_equal()
    }

    /// The best time and the best PAR-2 of any engine. With repeats, two engines can hold them.
    pub(super) fn best(&self) -> Option<Cell<'a>> {
        let cells = self.cells.iter().flatten();
        let time = |cell: &Cell| cell.seconds().unwrap_or(f64::INFINITY);

        let fastest = cells.clone().min_by(|a, b| time(a).total_cmp(&time(b)))?;
        let par2 = cells.map(|cell| cell.par2).min_by(f64::total_cmp)?;
        Some(Cell { par2, ..fastest.clone() })
    }
}
