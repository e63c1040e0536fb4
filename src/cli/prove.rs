//! `prove`: all solutions, and a proof that there is no other.

use std::path::PathBuf;
use std::time::Duration;

use alphametic::engine::Sat;
use alphametic::render::{AnswerFormat, AnswerWriter, printable};
use alphametic::{Goal, Proof, Puzzle, Solution, prove};

use super::args::{self, RuleArgs};
use super::failure::{CliResult, Exit};
use super::files::{self, Staged};
use super::input::InputArgs;
use super::{interrupt, terminal};

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  alphametic prove \"SEND + MORE = MONEY\" --cnf money.cnf --drat money.drat
  rate money.cnf money.drat")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Where to write the formula: the puzzle, and a clause against each solution
    #[arg(long, value_name = "PATH")]
    cnf: PathBuf,
    /// Where to write the proof that the formula is unsatisfiable
    #[arg(long, value_name = "PATH")]
    drat: PathBuf,
    /// The encoding. Narrowing and the lattice are always off, as the proof would not cover them
    #[arg(long, value_name = "SPEC", default_value = "sat", value_parser = args::sat)]
    engine: Sat,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    timeout: Option<Duration>,
    /// The form of the output
    #[arg(long, default_value = "text")]
    format: AnswerFormat,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub fn run(&self) -> CliResult<Exit> {
        files::keep_apart(self.input.path().as_slice(), &[&self.cnf, &self.drat])?;
        let puzzle = self.input.puzzle(&self.rules)?;
        let budget = interrupt::budget().within(self.timeout);

        let mut cnf = Staged::create(&self.cnf)?;
        let mut drat = Staged::create(&self.drat)?;
        terminal::start_progress(None);
        let proof = prove(&puzzle, &self.engine, budget, &mut cnf, &mut drat)?;

        // Part of a proof proves nothing, and must not replace a whole one.
        let whole = !proof.outcome.end.is_undecided();
        Staged::commit(if whole { vec![cnf, drat] } else { Vec::new() })?;

        let mut answer = self.answer(&puzzle, &proof)?;
        if !whole {
            terminal::mention("no files were written");
        } else if self.format == AnswerFormat::Text {
            answer += &self.about_files();
        }
        terminal::show(&answer)?;
        Ok(Exit::of(&proof.outcome))
    }

    /// The solutions, as `solve --all` lists them.
    fn answer(&self, puzzle: &Puzzle, proof: &Proof) -> CliResult<String> {
        let mut writer = AnswerWriter::new(self.format, Goal::All);
        writer.open();

        writer.begin(puzzle);
        for digits in &proof.solutions {
            writer.solution(puzzle, Solution::new(puzzle, digits)?);
        }
        writer.finish(puzzle, &proof.outcome);
        Ok(writer.take())
    }

    fn about_files(&self) -> String {
        let name = |path: &PathBuf| printable(&path.to_string_lossy()).into_owned();
        let cnf = name(&self.cnf);
        let drat = name(&self.drat);

        format!(
            "\n{cnf} is the puzzle as clauses, with one more clause against each solution above.\n\
             {drat} refutes it. If a DRAT checker accepts the pair, the clauses have no other solution.\n\
             That the clauses mean the puzzle is tested, not proved.\n"
        )
    }
}
