//! Which blanks of a pattern can change places without making another puzzle.
//!
//! Parts of one sum, product, equation or system are interchangeable if they have the same shape.
//! Of all their arrangements, exactly one has the words of such parts in rising order.

use itertools::Itertools;

use crate::function::Function;
use crate::puzzle::{Item, Operator, Puzzle, Relation, Span};

/// The words in the first blanks may not come after those in the second, as in a dictionary.
pub(super) type Order = [Vec<usize>; 2];

#[derive(Default)]
struct Part {
    /// Whether it is subtracted, or divided by.
    inverse: bool,
    shape: String,
    blanks: Vec<usize>,
}

/// The terms or factors so far, to which more may come. A lone part has no operator.
struct Run {
    operator: Option<Operator>,
    parts: Vec<Part>,
}

#[derive(Default)]
struct Reader {
    stack: Vec<Run>,
    orders: Vec<Order>,
}

/// The orders for `puzzle`, in which `blank` gives the number of each word that is a blank.
pub(super) fn orders(puzzle: &Puzzle, blank: impl Fn(Span) -> Option<usize>) -> Vec<Order> {
    let mut reader = Reader::default();
    let mut claims = Vec::new();
    let mut relations = Vec::new();

    for &item in &puzzle.program {
        match item {
            Item::Word(span) | Item::Constant(span) | Item::Fraction(span) => {
                let kind = std::mem::discriminant(&item);
                let shape = format!("{kind:?}{:?}", puzzle.slice(span));
                reader.push(Part { inverse: false, shape, blanks: Vec::from_iter(blank(span)) });
            }
            Item::Apply(Operator::Add) => reader.extend(Operator::Add, false),
            Item::Apply(Operator::Subtract) => reader.extend(Operator::Add, true),
            Item::Apply(Operator::Multiply) => reader.extend(Operator::Multiply, false),
            Item::Apply(Operator::Divide) => reader.extend(Operator::Multiply, true),
            Item::Negate | Item::Root { .. } => reader.gather(item, 1, false),
            Item::Apply(_) => reader.gather(item, 2, false),
            Item::Relate(relation) => reader.gather(item, 2, is_symmetric(&[relation])),
            Item::Call { function, arguments } => {
                use Function::{Count, Gcd, Lcm, Max, Min};
                let commutes = matches!(function, Min | Max | Gcd | Lcm | Count);
                reader.gather(item, arguments as usize, commutes);
            }
            Item::Assert => claims.extend(reader.pop(1)),
            Item::Compare { relation, chained } => {
                relations.push(relation);
                if !chained {
                    reader.gather(&relations, relations.len() + 1, is_symmetric(&relations));
                    claims.extend(reader.pop(1));
                    relations.clear();
                }
            }
        }
    }

    reader.join("system", claims, true);
    reader.orders
}

fn is_symmetric(chain: &[Relation]) -> bool {
    chain == [Relation::Unequal] || chain.iter().all(|&relation| relation == Relation::Equal)
}

impl Reader {
    fn push(&mut self, part: Part) {
        self.stack.push(Run { operator: None, parts: vec![part] });
    }

    fn pop(&mut self, count: usize) -> Vec<Part> {
        let runs = self.stack.split_off(self.stack.len() - count);
        runs.into_iter().map(|run| self.close(run)).collect()
    }

    fn close(&mut self, mut run: Run) -> Part {
        match run.operator {
            Some(operator) => self.join(operator, run.parts, true),
            None => run.parts.pop().unwrap_or_default(),
        }
    }

    /// Makes one run of the last two.
    fn extend(&mut self, operator: Operator, inverse: bool) {
        let runs = self.stack.split_off(self.stack.len() - 2);

        let mut parts = Vec::new();
        for (run, inverse) in runs.into_iter().zip([false, inverse]) {
            let own =
                if run.operator == Some(operator) { run.parts } else { vec![self.close(run)] };
            parts.extend(own.into_iter().map(|it| Part { inverse: it.inverse != inverse, ..it }));
        }
        self.stack.push(Run { operator: Some(operator), parts });
    }

    /// Makes one part of the last `count`.
    fn gather(&mut self, name: impl std::fmt::Debug, count: usize, commutes: bool) {
        let parts = self.pop(count);
        let whole = self.join(name, parts, commutes);
        self.push(whole);
    }

    fn join(&mut self, name: impl std::fmt::Debug, mut parts: Vec<Part>, commutes: bool) -> Part {
        if commutes {
            parts.sort_by(|a, b| (a.inverse, &a.shape).cmp(&(b.inverse, &b.shape)));
            let alike = parts.iter().tuple_windows().filter(|(a, b)| {
                a.inverse == b.inverse && a.shape == b.shape && !a.blanks.is_empty()
            });
            self.orders.extend(alike.map(|(a, b)| [a.blanks.clone(), b.blanks.clone()]));
        }

        let shapes = parts.iter().map(|part| format!("{}{}", part.inverse, part.shape)).join(",");
        let blanks = parts.into_iter().flat_map(|part| part.blanks).collect();
        Part { inverse: false, shape: format!("{name:?}({shapes})"), blanks }
    }
}
