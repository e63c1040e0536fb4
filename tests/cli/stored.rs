//! What released versions saved must keep opening. The fixtures are their output, but for the host.

use itertools::Itertools;

use crate::Shell;

fn with_fixtures() -> Shell {
    let shell = Shell::new();
    shell.run(&format!("cp '{}'/tests/fixtures/0.1.0/* .", env!("CARGO_MANIFEST_DIR")));
    shell
}

#[test]
fn old_runs_open_whole() {
    let rows = with_fixtures().run("alphametic report runs.jsonl --details --format json").json();

    let verdicts = rows.iter().map(|row| row["verdict"].as_str().unwrap()).collect_vec();
    assert_eq!(verdicts, ["several", "several", "too large", "unique", "timeout"]);
}

#[test]
fn old_runs_are_resumed_and_kept_apart_from_new_ones() {
    let shell = with_fixtures();
    let before = shell.read("runs.jsonl");

    // Those runs had no lattice and another product, so they are not runs of today's default.
    let compare = "alphametic compare 'TWO + TWO = FOUR' --repeat 3 --seed 3 --save runs.jsonl";
    let without = shell.run(&format!("{compare} --engine sat:product=table,lattice=off"));
    without.fails(0, "2 of 3 runs were already saved");
    assert!(without.out.contains("sat:product=table,lattice=off (0.1.0)"), "{}", without.out);

    let ran = shell.run(compare);
    ran.fails(0, "2 of 6 runs were already saved");
    assert!(ran.out.contains("dfs (0.1.0)") && ran.out.contains("separate rows"), "{}", ran.out);
    assert!(shell.read("runs.jsonl").starts_with(&before));
}

#[test]
fn an_old_variable_map_decodes() {
    let ran = with_fixtures().run("alphametic decode formula.cnf formula.out");
    assert!(ran.code == 0 && ran.out.contains("A=1 B=2") && ran.out.contains("base 4"));
}

#[test]
fn old_answers_read_back_as_the_same_puzzles() {
    let shell = with_fixtures();
    let question = |line: &serde_json::Value| ["puzzle", "rules", "count"].map(|k| line[k].clone());
    let saved = shell.run("cat answers.jsonl").json().iter().map(question).collect_vec();

    for file in ["answers.jsonl", "answers.csv"] {
        let ran = shell.run(&format!("alphametic solve --file {file} --count --format json"));
        assert_eq!(ran.json().iter().map(question).collect_vec(), saved, "{file}");
    }
}
