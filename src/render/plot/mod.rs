//! Plots, one a file. Each fills in a `Figure`, which knows nothing of how it will be drawn.

mod cactus;
mod figure;
mod legend;
mod scatter;
mod span;
mod svg;

pub use figure::Figure;
