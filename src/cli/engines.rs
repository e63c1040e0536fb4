//! `engines`: the table of options.

use std::io::Write;

use alphametic::engine::listings;

use super::answer::json;
use super::failure::{Exit, Result};
use super::table::{Cell, Table, TableFormat};
use super::terminal;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  alphametic engines\n  alphametic engines --format json")]
pub struct Args {
    /// The form of the output
    #[arg(long, default_value = "text")]
    format: TableFormat,
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let row = |listing: alphametic::engine::Listing| {
            vec![
                Cell::Text(listing.spec),
                if listing.default { Cell::Text("yes".into()) } else { Cell::Empty },
                Cell::Text(listing.about.into()),
            ]
        };
        let columns = vec![
            ("strategy".into(), "spec"),
            ("default".into(), "default"),
            ("what it does".into(), "about"),
        ];
        terminal::print(|out| match self.format {
            TableFormat::Json => {
                listings().iter().try_for_each(|listing| writeln!(out, "{}", json(listing)))
            }
            format => {
                Table {
                    columns,
                    rows: listings().into_iter().map(row).collect(),
                    notes: Vec::new(),
                }
                .write(out, format)?;
                let advice = "\nThe default engine is dfs. Options combine: --engine sat:sum=binary,distinct=product\n\
                              `compare` also takes lists: --engine 'sat:sum=*' --engine 'dfs:prune=range|none'\n";
                out.write_all(if format == TableFormat::Text { advice.as_bytes() } else { b"" })
            }
        })?;
        Ok(Exit::Success)
    }
}
