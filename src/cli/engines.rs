//! `engines`: the table of options.

use alphametic::render::{TableFormat, engines};

use super::failure::{CliResult, Exit};
use super::terminal;

const ADVICE: &str = "
The default engine is dfs. Options combine: --engine sat:sum=binary,distinct=product
`compare` also takes lists: --engine 'sat:sum=*' --engine 'dfs:prune=range|none'
Any strategy takes name=NAME, and one that runs another program takes args=FLAGS.
An engine in any language is program:command=PATH.
";

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  alphametic engines\n  alphametic engines --format json")]
pub struct Args {
    /// The form of the output
    #[arg(long, default_value = "text")]
    format: TableFormat,
}

impl Args {
    pub fn run(&self) -> CliResult<Exit> {
        terminal::print(|out| engines::write(out, self.format))?;
        if self.format == TableFormat::Text {
            terminal::show(ADVICE)?;
        }
        Ok(Exit::Success)
    }
}
