//! The widths of vector that a basis is compiled for. Each on its own, so that its loops unroll.

/// The lanes of the widest.
pub(crate) const MOST_LANES: usize = 68;

/// `$build::<N>(…)` for the least width `N` that holds a model's letters. `None` if none does.
macro_rules! with_lanes {
    ($model:expr, $build:ident($($argument:expr),*)) => {{
        use $crate::model::lattice::{EXTRA_LANES, MOST_LANES};

        match $model.unknowns.len() + EXTRA_LANES {
            ..=12 => $build::<12>($($argument),*),
            13..=20 => $build::<20>($($argument),*),
            21..=40 => $build::<40>($($argument),*),
            41..=MOST_LANES => $build::<MOST_LANES>($($argument),*),
            _ => None,
        }
    }};
}
pub(crate) use with_lanes;
