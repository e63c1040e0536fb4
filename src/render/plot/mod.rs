//! Plots, one a file. Each fills in a `Figure`, which knows nothing of how it will be drawn.

mod axis;
mod cactus;
mod figure;
mod format;
mod legend;
mod palette;
mod pgfplots;
mod scaling;
mod scatter;
mod span;
mod svg;

pub use figure::Figure;
pub use format::PlotFormat;
