//! Where a benchmark puzzle came from.

use std::collections::BTreeMap;

use serde::Serialize;

/// The knob that holds the number base.
pub(crate) const BASE_KNOB: &str = "base";

/// How a puzzle was drawn. It serializes as the fields that a record has beside its `puzzle`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Origin {
    /// The family of benchmark puzzles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub family: Option<String>,
    /// The settings, such as `base` and `width`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub knobs: BTreeMap<String, u64>,
    /// The digit that each letter was made from, if any. It is only a claim until it is checked.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub planted: BTreeMap<String, u8>,
}
