//! `explain`: the reasoning, step by step.

use std::io::{self, Write};
use std::time::Duration;

use alphametic::explain::{Explanation, Kind, Step, explain};
use alphametic::{Puzzle, Solution, Status};
use serde_json::json;

use super::answer::{json, json_value, verdict};
use super::args::{self, RuleArgs, TextOrJson};
use super::failure::{Exit, Result};
use super::input::InputArgs;
use super::{interrupt, layout, terminal};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  alphametic explain \"SEND + MORE = MONEY\"
  alphametic explain \"DONALD + GERALD = ROBERT\" --assign D=5 --hint 2")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Show at most the first N steps, and never the answer
    #[arg(long, value_name = "N")]
    hint: Option<usize>,
    /// Give up on each puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    timeout: Option<Duration>,
    /// The form of the output
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let (puzzles, budget, mut exit) =
            (self.input.puzzles(&self.rules)?, interrupt::budget(), None);
        self.input.start_progress();
        for puzzle in puzzles {
            let ended = match puzzle
                .and_then(|puzzle| Ok((explain(&puzzle, budget.within(self.timeout))?, puzzle)))
            {
                Ok((explanation, puzzle)) => {
                    terminal::print(|out| match self.format {
                        TextOrJson::Text => self.text(out, &puzzle, &explanation, exit.is_none()),
                        TextOrJson::Json => self.json(out, &puzzle, &explanation),
                    })?;
                    Exit::of(&explanation.outcome)
                }
                Err(failure) => failure.report(),
            };
            exit = exit.max(Some(ended));
            if interrupt::is_cancelled() {
                return Ok(Exit::Undecided);
            }
        }
        exit.ok_or_else(|| self.input.no_puzzle())
    }

    fn shown<'a>(&self, explanation: &'a Explanation) -> &'a [Step] {
        self.hint.map_or(&explanation.steps, |steps| explanation.hint(steps))
    }

    fn text(
        &self,
        out: &mut impl Write,
        puzzle: &Puzzle,
        explanation: &Explanation,
        first: bool,
    ) -> io::Result<()> {
        write!(out, "{}{}", if first { "" } else { "\n" }, layout::alone(puzzle.text()))?;
        let grade =
            explanation.difficulty.map_or("not graded".into(), |grade| format!("{grade} of 5"));
        writeln!(out, "Rules: {}. Difficulty: {grade}.", puzzle.rules())?;
        if let Some(sides) = puzzle
            .as_sum()
            .filter(|_| explanation.steps.iter().any(|step| step.kind != Kind::Search))
        {
            if puzzle.text().contains('-') {
                let [left, right] = sides.map(|words| {
                    words.iter().map(|word| puzzle.write(word)).collect::<Vec<_>>().join(" + ")
                });
                writeln!(
                    out,
                    "As an addition, that is {left} = {}.",
                    if right.is_empty() { "0" } else { &right }
                )?;
            }
            writeln!(out, "Columns count from the right, and c1 is the carry out of column 1.")?;
        }

        let steps = self.shown(explanation);
        let width = explanation.steps.len().to_string().len();
        if !steps.is_empty() {
            writeln!(out)?;
        }
        for (step, number) in steps.iter().zip(1..) {
            writeln!(out, "{number:width$}. {}{}", "  ".repeat(step.depth), step.text)?;
        }

        if let Some(asked) = self.hint {
            let shown = steps.len();
            let all = explanation.steps.len();
            let held_back = shown < asked.min(all);
            let why = if held_back { "; the next would give too much away" } else { "" };
            return writeln!(
                out,
                "\nThat is {shown} of {all} steps{why}. Leave out --hint to see the answer."
            );
        }

        writeln!(out)?;
        if let Some(digits) = &explanation.solution {
            let searched = explanation.steps.iter().all(|step| step.kind != Kind::Solution);
            writeln!(
                out,
                "{}{}",
                if searched { puzzle.fill(digits) + "\n" } else { String::new() },
                puzzle.spell(digits)
            )?;
        }
        writeln!(out, "{}.", verdict(&explanation.outcome))
    }

    fn json(
        &self,
        out: &mut impl Write,
        puzzle: &Puzzle,
        explanation: &Explanation,
    ) -> io::Result<()> {
        let mut line = json!({"puzzle": puzzle.text(), "difficulty": explanation.difficulty, "steps": self.shown(explanation), "rules": puzzle.rules()});
        if self.hint.is_none() {
            let solution =
                explanation.solution.iter().filter_map(|digits| Solution::new(puzzle, digits).ok());
            (line["status"], line["solutions"]) = (
                Status::name(explanation.outcome.status()).into(),
                solution.map(json_value).collect(),
            );
        }
        writeln!(out, "{}", json(&line))
    }
}
