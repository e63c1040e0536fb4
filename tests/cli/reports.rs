//! What the tables say about runs under different conditions, and about unsolved ones.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::Shell;

/// A solved run, with some of its fields replaced.
fn run(puzzle: &str, engine: &str, seconds: f64, changes: Value) -> String {
    let mut run = json!({
        "version": 1, "puzzle": puzzle, "rules": {}, "engine": engine, "label": engine,
        "chosen": engine, "goal": "unique", "seed": null, "repeat": 0, "timeout": 10.0,
        "status": "unique", "timed_out": false, "count": "1", "error": null, "seconds": seconds,
        "encoding_seconds": 0.0, "nodes": 0, "variables": 0, "clauses": 0, "program": "0.2.0",
        "host": "one",
    });
    for (key, value) in changes.as_object().unwrap() {
        run[key] = value.clone();
    }
    format!("{run}\n")
}

fn solved(puzzle: &str, engine: &str, seconds: f64) -> String {
    run(puzzle, engine, seconds, json!({}))
}

fn timed_out(puzzle: &str, engine: &str, limit: f64) -> String {
    let changes = json!({"status": "unknown", "timed_out": true, "count": null, "timeout": limit});
    run(puzzle, engine, limit, changes)
}

fn with(runs: &[String]) -> Shell {
    let shell = Shell::new();
    shell.write("runs", runs.concat());
    shell
}

#[test]
fn a_pilot_and_its_rerun_get_a_table_each() {
    let shell = with(&[timed_out("A = 1", "sat", 0.005), solved("A = 1", "sat", 0.5)]);

    let rows = shell.run("alphametic report runs --format json").json();
    let rows = rows.iter().map(|row| json!([row["timeout"], row["solved"], row["par2_seconds"]]));
    assert_eq!(rows.collect_vec(), [json!([10.0, 1, 0.5]), json!([0.005, 0, 0.01])]);

    let ran = shell.run("alphametic report runs --cactus c.svg");
    ran.fails(0, "the plots show the runs with a limit of 10 s");
    assert!(ran.out.contains("Time limit: 10 s") && ran.out.contains("Time limit: 5 ms"));
    assert!(shell.read("c.svg").contains("sat (1 of 1)"));

    assert!(!shell.run("alphametic report runs --timeout 0.005").out.contains("10 s"));
    shell.run("alphametic report runs --timeout 3").fails(2, "expected one of 10 s, 5 ms");
}

#[test]
fn verdicts_under_different_limits_must_still_agree() {
    let other = json!({"timeout": 1.0, "status": "none", "count": "0"});
    let shell = with(&[solved("A = 1", "dfs", 0.1), run("A = 1", "sat", 0.1, other)]);
    shell.run("alphametic report runs").fails(4, "the verdicts disagree");
}

#[test]
fn versions_get_rows_of_their_own() {
    let old = run("A = 1", "dfs", 4.0, json!({"program": "0.1.0"}));
    let shell = with(&[old, solved("A = 1", "dfs", 1.0)]);

    let rows = shell.run("alphametic report runs --baseline dfs --format json").json();
    let rows = rows.iter().map(|row| json!([row["engine"], row["speed"]])).collect_vec();
    assert_eq!(rows[..2], [json!(["dfs (0.1.0)", 1.0]), json!(["dfs (0.2.0)", 4.0])]);
}

#[test]
fn hosts_are_named_and_so_are_speeds_across_them() {
    let elsewhere = |puzzle, engine| run(puzzle, engine, 1.0, json!({"host": "two"}));
    let mut runs = vec![solved("A = 1", "dfs", 1.0), solved("A = 1", "sat", 1.0)];
    runs.extend([elsewhere("A = 2", "dfs"), elsewhere("A = 2", "sat")]);
    let text = with(&runs).run("alphametic report runs").out;
    assert!(text.contains("2 hosts (one, two); on each puzzle, all strategies had the same"));

    runs.extend([solved("A = 3", "dfs", 1.0), elsewhere("A = 3", "sat")]);
    let text = with(&runs).run("alphametic report runs").out;
    assert!(text.contains("on 1 of the puzzles, speeds compare different machines"));
}

#[test]
fn timeouts_count_against_a_strategy_in_every_format() {
    // Twice as fast on one puzzle, and at least eight times as slow on the other.
    let shell = with(&[
        solved("A = 1", "dfs", 2.0),
        solved("A = 1", "sat", 1.0),
        solved("A = 2", "dfs", 1.25),
        timed_out("A = 2", "sat", 10.0),
    ]);
    let table = |format| shell.run(&format!("alphametic report runs --format {format}"));

    let sat = &table("json").json()[1];
    assert!((sat["speed"].as_f64().unwrap() - 0.5).abs() < 1e-12);
    assert!(sat["speed_bound"] == "at_most" && sat["median_seconds"].is_null());

    for (format, speed) in [("text", "<0.500×"), ("markdown", r"\<0.500×"), ("latex", "$<$0.500")]
    {
        let text = table(format).out;
        for part in [speed, "unsolved puzzle as the limit", "Time limit: 10 s", "Rules: base 10"] {
            assert!(text.contains(part), "{part} is not in\n{text}");
        }
    }
}

#[test]
fn there_is_no_virtual_best_of_different_puzzles() {
    let runs =
        [solved("A = 1", "dfs", 1.0), solved("A = 1", "sat", 1.0), solved("A = 2", "dfs", 9.0)];
    let text = with(&runs).run("alphametic report runs").out;
    assert!(!text.contains("virtual best") && text.contains("not all run on the same puzzles"));
}

#[test]
fn a_search_that_gave_way_is_named_in_tables_and_plots() {
    let shell = Shell::new();
    shell.run("alphametic compare 'AB * C = DE' --engine 'dfs:prune=*' --save runs");

    for options in ["", "--details"] {
        let rows = shell.run(&format!("alphametic report runs --format json {options}")).json();
        let gave_way = rows.iter().filter(|row| row["ran_instead"] == "prune=columns");
        assert_eq!(
            gave_way.map(|row| row["engine"].as_str().unwrap()).collect_vec(),
            [
                "dfs:prune=weights",
                "dfs:prune=lattice",
                "dfs:prune=range",
                "dfs:prune=carry",
                "dfs:prune=forward"
            ]
        );
    }

    shell.run("alphametic report runs --cactus c.svg --scatter s.svg");
    for plot in ["c.svg", "s.svg"] {
        assert!(shell.read(plot).contains("dfs:prune=lattice, ran prune=columns"));
    }
}
