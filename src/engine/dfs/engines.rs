//! The DFS as an [`Engine`].

use super::harvest::Harvest;
use super::ordering::{DigitOrder, LetterOrder, Orders};
use super::prune::Prune;
use super::run::run;
use crate::engine::interface::{Engine, Found, Run};
use crate::engine::setting::spell;
use crate::error::Result;
use crate::task::Task;

/// The default engine.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dfs {
    /// How branches are cut.
    pub prune: Prune,
}

impl Engine for Dfs {
    fn spec(&self) -> String {
        self.prune.spec().to_owned()
    }

    fn search(&self, task: Task, found: &mut Found) -> Result<Run> {
        let harvest = Harvest::new(task.budget, u64::MAX).listing(found);
        run(self.prune, Orders::default(), task, harvest).map(|(_, run)| run)
    }

    fn count(&self, task: Task, limit: u64) -> Result<(u64, Run)> {
        run(self.prune, Orders::default(), task, Harvest::new(task.budget, limit))
    }

    fn is_textbook(&self) -> bool {
        self.prune.is_textbook()
    }

    fn allows_count_by_columns(&self) -> bool {
        self.prune == Prune::Auto
    }

    fn lists_quickly(&self) -> bool {
        true
    }
}

/// A textbook search with a chosen order of letters and digits: `dfs:order=…,values=…`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Textbook {
    /// The cut: [`Prune::Range`], [`Prune::Carry`], [`Prune::Forward`] or [`Prune::None`]. The
    /// other searches choose their own orders.
    pub prune: Prune,
    /// Which letter comes next.
    pub order: LetterOrder,
    /// In which order a letter tries its digits.
    pub values: DigitOrder,
}

/// The baseline.
impl Default for Textbook {
    fn default() -> Textbook {
        Textbook { prune: Prune::Range, order: LetterOrder::Auto, values: DigitOrder::Up }
    }
}

impl Textbook {
    fn run(&self, task: Task, harvest: Harvest) -> Result<(u64, Run)> {
        let seed = task.seed.unwrap_or(0);
        let orders = Orders { letters: self.order, digits: self.values, seed };
        let (count, mut run) = run(self.prune, orders, task, harvest)?;

        // A search that took over has ignored the orders, so its name stands alone.
        if run.engine == self.prune.spec() {
            run.engine = self.spec().into();
        }
        Ok((count, run))
    }
}

impl Engine for Textbook {
    fn spec(&self) -> String {
        spell(self)
    }

    fn search(&self, task: Task, found: &mut Found) -> Result<Run> {
        self.run(task, Harvest::new(task.budget, u64::MAX).listing(found)).map(|(_, run)| run)
    }

    fn count(&self, task: Task, limit: u64) -> Result<(u64, Run)> {
        self.run(task, Harvest::new(task.budget, limit))
    }

    fn is_textbook(&self) -> bool {
        self.prune.is_textbook()
    }

    fn lists_quickly(&self) -> bool {
        true
    }
}
