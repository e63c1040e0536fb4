//! The formats of plots.

use std::path::Path;

use super::figure::Figure;
use crate::error::{Error, Result};

/// The form of a plot's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlotFormat {
    /// See [`Figure::svg`].
    Svg,
    /// See [`Figure::pgfplots`].
    Pgfplots,
}

impl PlotFormat {
    /// By the extension, `.svg` or `.tex`. A path with none, such as that of a pipe, gets SVG.
    pub fn of(path: &Path) -> Result<PlotFormat> {
        match path.extension().map(|end| end.to_string_lossy().to_lowercase()).as_deref() {
            None | Some("svg") => Ok(PlotFormat::Svg),
            Some("tex") => Ok(PlotFormat::Pgfplots),
            Some(other) => Err(Error::Invalid(format!(
                "a plot cannot be written as .{other}; expected .svg, or .tex for LaTeX with pgfplots"
            ))),
        }
    }

    /// The text of the file.
    pub fn draw(self, figure: &Figure) -> Result<String> {
        match self {
            PlotFormat::Svg => figure.svg(),
            PlotFormat::Pgfplots => Ok(figure.pgfplots()),
        }
    }
}
