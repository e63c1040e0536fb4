//! Formulas in conjunctive normal form.

use std::io::{self, Write};
use std::ops::Not;

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

/// A variable or its negation, or one of the two constants, which no stored clause contains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lit(u32);

impl Lit {
    /// Always true.
    pub const TRUE: Lit = Lit(0);
    /// Always false.
    pub const FALSE: Lit = Lit(1);

    /// The variable with this DIMACS number, from 1.
    pub fn positive(variable: usize) -> Lit {
        Lit(2 * variable as u32)
    }

    /// The DIMACS number of the literal's variable.
    pub fn variable(self) -> usize {
        self.0 as usize / 2
    }

    /// The literal's position in a table that has both signs of each variable.
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    /// The literal as DIMACS writes it.
    pub fn dimacs(self) -> isize {
        if self.0.is_multiple_of(2) {
            self.variable() as isize
        } else {
            -(self.variable() as isize)
        }
    }

    /// The literal's value, given the variables' values by DIMACS number.
    pub fn holds(self, values: &[bool]) -> bool {
        (self.variable() == 0 || values.get(self.variable()) == Some(&true))
            == self.0.is_multiple_of(2)
    }

    /// The literal if `sign`, and otherwise its negation.
    pub fn signed(self, sign: bool) -> Lit {
        if sign { self } else { !self }
    }
}

impl Not for Lit {
    type Output = Lit;
    fn not(self) -> Lit {
        Lit(self.0 ^ 1)
    }
}

/// A list of clauses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cnf {
    /// The highest variable's number.
    pub variables: usize,
    literals: Vec<Lit>,
    ends: Vec<u32>,
}

impl Cnf {
    /// Adds a clause, leaving out [`Lit::FALSE`]. It must not hold [`Lit::TRUE`].
    #[inline]
    pub(crate) fn push(&mut self, clause: &[Lit]) {
        let start = self.literals.len();
        self.literals.extend(clause.iter().filter(|&&lit| lit != Lit::FALSE));
        if self.literals.len() == start {
            // Some proof checkers fail on an empty clause, so it is written as x and not x.
            self.variables += 1;
            self.literals.extend([Lit::positive(self.variables), !Lit::positive(self.variables)]);
            self.ends.push(start as u32 + 1);
        }
        self.ends.push(self.literals.len() as u32);
    }

    /// The clauses in order.
    pub fn clauses(&self) -> impl ExactSizeIterator<Item = &[Lit]> {
        (0..self.ends.len()).map(|at| self.clause(at))
    }

    fn clause(&self, at: usize) -> &[Lit] {
        let start = at.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.literals[start as usize..self.ends[at] as usize]
    }

    /// Whether the variables' `values`, by DIMACS number, satisfy every clause.
    pub fn holds(&self, values: &[bool]) -> bool {
        self.clauses().all(|clause| clause.iter().any(|lit| lit.holds(values)))
    }

    /// Shuffles variables and clauses, and returns what each literal has become.
    pub(crate) fn shuffle(&mut self, seed: u64) -> impl Fn(Lit) -> Lit + use<> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut names = (0..=self.variables as u32).collect_vec();
        names[1..].shuffle(&mut rng);
        let rename = move |lit: Lit| Lit(2 * names[lit.variable()] + lit.0 % 2);
        let mut order = (0..self.ends.len()).collect_vec();
        order.shuffle(&mut rng);
        let mut shuffled = Cnf { variables: self.variables, ..Cnf::default() };
        order.into_iter().for_each(|at| shuffled.push(self.clause(at)));
        shuffled.literals.iter_mut().for_each(|lit| *lit = rename(*lit));
        *self = shuffled;
        rename
    }

    /// Writes the `p cnf` line and the clauses.
    pub fn write_dimacs(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "p cnf {} {}", self.variables, self.ends.len())?;
        let mut number = itoa::Buffer::new();
        for clause in self.clauses() {
            for lit in clause {
                out.write_all(number.format(lit.dimacs()).as_bytes())?;
                out.write_all(b" ")?;
            }
            out.write_all(b"0\n")?;
        }
        Ok(())
    }
}
