//! The values of `prune=`: one for each search, and one for the choice among them.

/// How the depth-first search cuts branches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Prune {
    /// The next six in turns, with most time for the one that looks fastest.
    #[default]
    Auto,
    /// Heaviest letter first; the remaining letters are paired with different free digits.
    Weights,
    /// Along a reduced basis of the linear equations' integer solutions, inside a sphere.
    Lattice,
    /// By low digits, whole columns and ranges. Puzzles that no other cut suits get this one.
    Columns,
    /// From both ends of a nonlinear equation whose addends have one letter each.
    Tables,
    /// Propagation over columns and carries, with the tightest letter first, and restarts.
    Domains,
    /// A skeleton multiplication: the multiplicand first, with a set of digits for each row.
    Rows,
    /// The baseline, for one linear equation: every remaining letter gets the smallest or the
    /// largest free digit.
    Range,
    /// No cut: every assignment is tested.
    None,
    /// Backtracking by columns from the right, with carries, for linear equations.
    Carry,
    /// Propagation of domains over columns, carries and all-different, for linear equations.
    Forward,
}

impl Prune {
    pub(crate) const ALL: [Prune; 11] = [
        Prune::Auto,
        Prune::Weights,
        Prune::Lattice,
        Prune::Columns,
        Prune::Tables,
        Prune::Domains,
        Prune::Rows,
        Prune::Range,
        Prune::Carry,
        Prune::Forward,
        Prune::None,
    ];

    /// The strategy that selects it, and what it does. The strategy is whole, so that a result can
    /// name it without allocating.
    const fn row(self) -> (&'static str, &'static str) {
        match self {
            Prune::Auto => (
                "dfs:prune=auto",
                "a portfolio: the next six take turns, and the likeliest gets most",
            ),
            Prune::Weights => (
                "dfs:prune=weights",
                "heaviest letter first; the rest are paired with distinct free digits",
            ),
            Prune::Lattice => {
                ("dfs:prune=lattice", "along a reduced basis of the linear equations' solutions")
            }
            Prune::Columns => {
                ("dfs:prune=columns", "by low digits, whole columns and ranges; takes any puzzle")
            }
            Prune::Tables => (
                "dfs:prune=tables",
                "meets in the middle of addends such as A^9 that have one letter each",
            ),
            Prune::Domains => (
                "dfs:prune=domains",
                "propagates over columns and carries, learns where it fails, and restarts",
            ),
            Prune::Rows => (
                "dfs:prune=rows",
                "a skeleton multiplication: the multiplicand first, against all its rows",
            ),
            Prune::Range => (
                "dfs:prune=range",
                "the baseline: each remaining letter gets the smallest or largest free digit",
            ),
            Prune::Carry => ("dfs:prune=carry", "textbook backtracking by columns from the right"),
            Prune::Forward => (
                "dfs:prune=forward",
                "textbook propagation over columns, carries and all-different",
            ),
            Prune::None => ("dfs:prune=none", "no cut: every assignment is tested"),
        }
    }

    pub(crate) fn spec(self) -> &'static str {
        self.row().0
    }

    pub(crate) fn name(self) -> &'static str {
        self.spec().split_once('=').map_or("", |(_, name)| name)
    }

    pub(crate) fn about(self) -> &'static str {
        self.row().1
    }

    /// Whether threads can share its count. They must all see the same tree, so it cannot learn.
    pub(crate) fn is_divisible(self) -> bool {
        !self.is_textbook() && self != Prune::Domains
    }

    /// Whether it is a reference algorithm, which gets no narrowing, formula or threads.
    pub(crate) fn is_textbook(self) -> bool {
        matches!(self, Prune::Range | Prune::Carry | Prune::Forward | Prune::None)
    }
}
