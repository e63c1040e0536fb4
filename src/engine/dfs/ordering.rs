//! The order in which a textbook search takes letters and digits.

/// Which letter comes next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LetterOrder {
    /// The search's own: by weight for `range`, by column for `carry`, by smallest domain for
    /// `forward`, and by first appearance for `none`.
    #[default]
    Auto,
    /// By falling |weight|, ties by first appearance.
    Weight,
    /// By the lowest column that the letter is in, ties as they are written there.
    Column,
    /// By falling number of occurrences, ties by first appearance.
    Frequency,
    /// At each node, the letter that would keep the fewest digits, ties by the search's own order
    /// or, for `forward`, by column.
    Domain,
}

/// In which order a letter tries its digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DigitOrder {
    /// From the smallest.
    #[default]
    Up,
    /// From the largest.
    Down,
    /// Drawn afresh at each node, by the task's seed.
    Random,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Orders {
    pub letters: LetterOrder,
    pub digits: DigitOrder,
    pub seed: u64,
}
