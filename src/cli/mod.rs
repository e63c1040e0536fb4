//! The command line: one file for each command, and what they share.

mod args;
mod compare;
mod decode;
mod encode;
mod engines;
mod explain;
mod failure;
mod files;
mod generate;
mod input;
mod inspect;
mod instances;
mod interrupt;
mod prove;
mod report;
mod signals;
mod solve;
mod terminal;
mod verify;
mod worksheet;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use failure::{CliResult, Exit};

/// Solve, explain and generate puzzles such as SEND + MORE = MONEY, and compare ways to solve them.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  alphametic solve \"SEND + MORE = MONEY\"
  alphametic explain \"SEND + MORE = MONEY\"
  alphametic compare

Exit status: 0 solvable, 1 no solution, 2 bad input, 3 undecided, 4 engines disagree."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Building every command's options would be a fifth of the time of an easy solve.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Solve a puzzle, or a file of them
    #[command(long_about = about_solve())]
    Solve(solve::Args),
    /// Judge an answer, and name the rules that it breaks
    Verify(verify::Args),
    /// Show a chain of deductions that a person can follow
    Explain(explain::Args),
    /// Find puzzles with exactly one solution in a word list
    Generate(generate::Args),
    /// Write puzzles, hints and a key as an HTML page to print
    Worksheet(worksheet::Args),
    /// List the engines and their options
    Engines(engines::Args),
    /// Run strategies on the same puzzles, and compare their times and sizes
    Compare(compare::Args),
    /// Make tables and plots from saved runs
    Report(report::Args),
    /// Show where a formula's clauses come from, and how much they propagate
    Inspect(inspect::Args),
    /// Print reproducible benchmark puzzles
    Instances(instances::Args),
    /// Write a puzzle as DIMACS, OPB, SMT-LIB, MiniZinc or JSON
    Encode(encode::Args),
    /// Turn a SAT solver's output back into digits, and check them
    Decode(decode::Args),
    /// Print all solutions, with a DRAT proof that there is no other
    Prove(prove::Args),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  alphametic completions bash > ~/.local/share/bash-completion/completions/alphametic"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn about_solve() -> String {
    let names: Vec<_> = alphametic::function_names().collect();
    format!(
        "Solve a puzzle, or a file of them\n\nConditions and functions, as in \"AB + C = DE; prime(AB)\":\n  {}",
        names.join(", ")
    )
}

pub fn main() -> ExitCode {
    let ended = match Cli::parse_from(std::env::args_os().map(shield_minus)).command {
        Command::Solve(args) => args.run(),
        Command::Verify(args) => args.run(),
        Command::Explain(args) => args.run(),
        Command::Generate(args) => args.run(),
        Command::Worksheet(args) => args.run(),
        Command::Engines(args) => args.run(),
        Command::Compare(args) => args.run(),
        Command::Report(args) => args.run(),
        Command::Inspect(args) => args.run(),
        Command::Instances(args) => args.run(),
        Command::Encode(args) => args.run(),
        Command::Decode(args) => args.run(),
        Command::Prove(args) => args.run(),
        Command::Completions { shell } => completions(shell),
    };
    terminal::end_progress();
    ExitCode::from(ended.unwrap_or_else(failure::Failure::report) as u8)
}

/// Keeps a puzzle that starts with a minus sign from being taken for short options.
fn shield_minus(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text)
            if text.starts_with('-')
                && !text.starts_with("--")
                && text.contains(['=', '<', '>']) =>
        {
            format!(" {text}").into()
        }
        _ => argument,
    }
}

fn completions(shell: clap_complete::Shell) -> CliResult<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "alphametic", &mut script);
    terminal::Stdout.write_all(&script)?;
    Ok(Exit::Success)
}
