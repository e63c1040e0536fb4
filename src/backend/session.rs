//! What the SAT engine asks of a solver.

use crate::abort::Abort;
use crate::cnf::Lit;

/// What a solver found out.
pub(crate) enum Reply {
    /// The variables' values by DIMACS number.
    Model(Vec<bool>),
    Unsatisfiable,
}

/// A solver with a formula loaded.
pub(crate) trait Session {
    /// Aborts if the budget runs out, or if the solver gives up or fails.
    fn solve(&mut self) -> Result<Reply, Abort>;

    fn add(&mut self, clause: &[Lit]);
}
