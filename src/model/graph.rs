//! The nonlinear values of a model, as a graph of operations over linear forms.

use std::ops::{Index, IndexMut};

use super::form::Form;
use super::operation::Operation;

/// The place of a [`Node`] in [`Model::nodes`](crate::Model::nodes). It indexes that list, and any
/// other list with an entry for each node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(super) usize);

/// The place of a linear form among all of a model's. Those of the constraints come first, and
/// then those of the nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FormId(pub(super) usize);

impl FormId {
    /// The linear part of the constraint at this place.
    pub fn of_constraint(at: usize) -> FormId {
        FormId(at)
    }
}

macro_rules! index_by {
    ($Id:ident) => {
        impl $Id {
            /// The place, from 0.
            pub fn index(self) -> usize {
                self.0
            }
        }

        index_by!($Id, [T]);
        index_by!($Id, Vec<T>);
    };
    ($Id:ident, $List:ty) => {
        impl<T> Index<$Id> for $List {
            type Output = T;

            #[inline(always)]
            fn index(&self, id: $Id) -> &T {
                &self[id.0]
            }
        }

        impl<T> IndexMut<$Id> for $List {
            #[inline(always)]
            fn index_mut(&mut self, id: $Id) -> &mut T {
                &mut self[id.0]
            }
        }
    };
}

index_by!(NodeId);
index_by!(FormId);

/// An integer that depends on the letters.
#[derive(Clone, Debug)]
pub enum Node {
    /// Words, added and scaled.
    Linear(Form),
    /// An operation on two earlier nodes.
    Binary(Operation, NodeId, NodeId),
}

impl Node {
    /// The form, if this is [`Node::Linear`].
    pub fn as_linear(&self) -> Option<&Form> {
        if let Node::Linear(form) = self { Some(form) } else { None }
    }
}

/// A node, as a fold meets it.
pub enum Visit<'a, V> {
    /// A linear form.
    Leaf(FormId, &'a Form),
    /// An operation, and the values that the fold has given its operands.
    Apply(Operation, &'a V, &'a V),
}
