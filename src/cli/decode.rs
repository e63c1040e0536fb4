//! `decode`: another solver's model as digits.

use std::path::PathBuf;

use alphametic::encode::dimacs::VariableMap;
use alphametic::render::decoded;
use alphametic::{Answer, Error, Solution};

use super::args::TextOrJson;
use super::failure::{CliResult, Exit, Failure};
use super::{files, terminal};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cadical money.cnf | alphametic decode money.cnf -
  minisat money.cnf money.out; alphametic decode money.cnf money.out")]
pub struct Args {
    /// A formula from `alphametic encode`
    #[arg(value_name = "FORMULA.cnf")]
    formula: PathBuf,
    /// The solver's output, in competition or MiniSat format; - is standard input
    model: PathBuf,
    /// The form of the output
    #[arg(long, default_value = "text")]
    format: TextOrJson,
}

impl Args {
    pub fn run(&self) -> CliResult<Exit> {
        let in_formula = Failure::in_file(&self.formula);
        let in_model = Failure::in_file(&self.model);
        let map = VariableMap::read(files::open(&self.formula)?).map_err(in_formula)?;
        let answer = Answer::read(files::open(&self.model)?).map_err(&in_model)?;

        let digits = match &answer {
            Answer::Satisfiable(values) => Some(map.digits(values).map_err(&in_model)?),
            Answer::Unsatisfiable | Answer::Unknown => None,
        };

        // A model that is wrong is bad input: no engine of ours made it.
        let checked = digits.as_ref().map(|digits| Solution::new(&map.puzzle, digits)).transpose();
        let solution = checked.map_err(|error| in_model(Error::Solver(error.to_string())))?;

        terminal::show(&match self.format {
            TextOrJson::Text => decoded::text(&map, &answer, solution),
            TextOrJson::Json => decoded::json(&map, &answer, solution),
        })?;
        Ok(exit(&answer))
    }
}

fn exit(answer: &Answer) -> Exit {
    match answer {
        Answer::Satisfiable(_) => Exit::Success,
        Answer::Unsatisfiable => Exit::NoSolution,
        Answer::Unknown => Exit::Undecided,
    }
}
