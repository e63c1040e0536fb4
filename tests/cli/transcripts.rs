//! Every `console` block in the README, the docs and `snapshots.md` is run, and must print what it
//! shows. Times may differ, and a line of `...` stands for any lines.
//!
//! `BLESS=1 cargo test` rewrites the blocks that differ. Blocks that need other programs run only
//! with `cargo test -- --ignored`.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::Shell;

const OTHER_PROGRAMS: [&str; 6] = ["cadical", "minisat", "=z3", "=clasp", "rate ", "parallel "];

/// The words of a line, without what differs from run to run.
fn steady(line: &str) -> Vec<&str> {
    let words =
        line.split([' ', ',', ':', '(', ')', '}']).filter(|word| !word.is_empty()).collect_vec();
    let is_unit =
        |at: usize| words.get(at).is_some_and(|word| ["µs", r"$\mu$s", "ms", "s"].contains(word));
    let varies = |at: usize| {
        let timed = at > 0 && words[at - 1].ends_with("nanoseconds\"");
        timed
            || is_unit(at)
            || is_unit(at + 1)
            || words[at].ends_with('×')
            || words[at].contains('–')
            || words[at].ends_with(r"$\times$")
            || words[at].starts_with("---")
            || words[at].starts_with("0.0")
    };
    (0..words.len()).filter(|&at| !varies(at)).map(|at| words[at]).collect()
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skip| matches(rest, &printed[skip..])),
        [line, rest @ ..] => {
            printed.first().is_some_and(|first| steady(line) == steady(first))
                && matches(rest, &printed[1..])
        }
    }
}

/// Runs the blocks of one page in one folder. Returns how many commands ran.
fn check(page: &Path, with_others: bool) -> usize {
    let (text, shell, mut ran) = (std::fs::read_to_string(page).unwrap(), Shell::new(), 0);
    let mut parts = text.split("```").map(str::to_owned).collect_vec();
    for block in parts.iter_mut().filter(|block| block.starts_with("console\n")) {
        if !with_others
            && OTHER_PROGRAMS.iter().any(|program| block.replace("generate", "").contains(program))
        {
            continue;
        }
        let mut rewritten = "console\n".to_owned();
        for step in block.split("\n$ ").skip(1) {
            let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
            let printed = shell.run(&format!("exec 2>&1; {command}")).out;
            let same = matches(&shown.lines().collect_vec(), &printed.lines().collect_vec());
            assert!(
                same || std::env::var_os("BLESS").is_some(),
                "{}: `{command}` printed:\n{printed}",
                page.display()
            );
            let kept = if same { shown } else { &printed };
            rewritten +=
                &format!("$ {command}\n{}", kept.lines().map(|line| format!("{line}\n")).join(""));
            ran += 1;
        }
        *block = rewritten;
    }
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(page, parts.join("```")).unwrap();
    }
    ran
}

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|end| end == "md"))
        .chain([root.join("README.md"), root.join("tests/cli/snapshots.md")])
        .collect()
}

#[test]
fn the_commands_print_what_is_shown() {
    assert!(pages().iter().map(|page| check(page, false)).sum::<usize>() > 30);
}

#[test]
#[ignore = "needs the outside solvers, rate and GNU parallel"]
fn so_do_those_that_need_other_programs() {
    assert!(pages().iter().map(|page| check(page, true)).sum::<usize>() > 40);
}

#[test]
fn every_command_has_help_with_an_example() {
    let shell = Shell::new();
    for command in "solve verify explain generate worksheet engines compare inspect report instances encode decode prove completions".split(' ') {
        let help = shell.run(&format!("alphametic {command} --help")).out;
        assert!(help.split("Example").nth(1).is_some_and(|examples| examples.contains(&format!("alphametic {command}"))), "{help}");
    }
    assert!(shell.run("alphametic completions bash").out.contains("--cross-check"));
}
