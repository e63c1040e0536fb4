//! The layout in which a puzzle came, kept so that its answer can be shown in it.

use crate::name::Name;

/// One character of a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    pub shown: char,
    /// What it stands for, if it is part of a word.
    pub name: Option<Name>,
}

/// The lines of a layout, without the indent that they share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Drawing {
    pub lines: Vec<Vec<Mark>>,
}
