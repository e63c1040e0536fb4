//! Sweeps of `instances`, and the benchmark sets of `encode --out`.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::Shell;

#[test]
fn a_setting_has_the_same_puzzles_alone_and_in_a_sweep() {
    let shell = Shell::new();
    let draw =
        |knobs: &str| shell.run(&format!("alphametic instances unique --count 2 {knobs}")).out;

    let alone = [8, 10].iter().cartesian_product([5, 7]);
    let alone =
        alone.map(|(base, width)| draw(&format!("--base {base} --width {width} --format json")));
    assert_eq!(draw("--base 8,10 --width 5-7:2"), alone.collect::<String>());
}

#[test]
fn a_sweep_as_text_is_solved_in_its_own_bases() {
    let shell = Shell::new();
    for (options, bases) in [
        ("planted --base 8,10,40 --width 3 --format text", &[8, 10, 40][..]),
        ("planted --base 16 --width 2,3 --format text", &[16, 16]),
        ("product --base 12 --width 2", &[12]),
    ] {
        let solve = "alphametic solve --file - --first --format json";
        let ran = shell.run(&format!("alphametic instances {options} --count 1 | {solve}"));

        assert_eq!((ran.code, &*ran.err), (0, ""));
        assert_eq!(ran.json().iter().map(|it| it["rules"]["base"].clone()).collect_vec(), bases);
    }
}

#[test]
fn a_bad_or_huge_sweep_is_refused_before_any_puzzle() {
    for (options, message) in [
        ("planted --base 10,65", "not 65"),
        ("noip --base 8,10 --width 8", "8 digits in base 10"),
        ("planted --addends 2-200 --width 1-200", "10000 settings"),
        ("planted --shown 10", "no knob `shown`"),
        ("product --addends 3", "no knob `addends`"),
        ("product --width 4,4000000000", "past the limits"),
        ("skeleton --width 4,30", "1000 letters"),
        ("skeleton --width 64 --multiplier 1", "64 digits"),
        ("skeleton --shown 50,101", "percentage"),
        ("skeleton --format text", "--format json"),
    ] {
        let ran = Shell::new().run(&format!("alphametic instances {options}"));
        ran.fails(2, message);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn a_setting_with_no_puzzles_does_not_end_the_sweep() {
    // Two binary numbers of two digits always add up to three digits.
    let ran = Shell::new().run("alphametic instances noip --base 2,6 --count 1");
    ran.fails(2, "in base 2 gave none");
    assert_eq!(ran.json()[0]["knobs"]["base"], 6);
}

#[test]
fn runs_and_answers_keep_the_origin_however_often_they_are_read_back() {
    let shell = Shell::new();
    let drawn = shell.run("alphametic instances skeleton --base 8,12 --width 2 --count 1 | tee p");
    let origin =
        |line: &Value| ["rules", "family", "knobs", "planted"].map(|key| line[key].clone());
    assert_eq!(drawn.json()[1]["knobs"], json!({"base":12,"width":2,"multiplier":2,"shown":20}));

    let runs = shell.run(
        "alphametic solve --file p --format json | alphametic compare --file - --save runs > table \
         && alphametic compare --file runs --engine dfs --format json",
    );
    assert_eq!(
        runs.json().iter().map(origin).collect_vec(),
        drawn.json().iter().map(origin).collect_vec()
    );
}

/// The rows of the manifest, which must list just the other files of the folder, with their sizes.
fn manifest(shell: &Shell, folder: &str) -> Vec<Value> {
    let rows = shell.run(&format!("cat {folder}/manifest.jsonl")).json();

    let mut listed = BTreeSet::from(["manifest.jsonl"]);
    for row in &rows {
        let Some(file) = row["file"].as_str() else { continue };
        let formula = shell.read(&format!("{folder}/{file}"));
        let clauses = formula.lines().filter(|line| !line.starts_with(['c', 'p'])).count();

        assert!(formula.contains(&format!("\nc t pmc\np cnf {} {clauses}\n", row["variables"])));
        assert_eq!(row["clauses"], clauses);
        assert!(listed.insert(file));
    }
    assert_eq!(shell.run(&format!("ls -A {folder}")).out.lines().collect::<BTreeSet<_>>(), listed);
    rows
}

#[test]
fn a_set_has_each_formula_once_with_its_status() {
    let shell = Shell::new();
    shell.write(
        "p",
        r#"{"puzzle":"A + A = B","family":"../É $x","planted":{"A":1,"B":2}}
{"puzzle":"AB + AB = AB","planted":{"A":1,"B":2}}
SEND + MORE = MONEY
SEND+MORE=MONEY
"#,
    );
    let encode =
        "alphametic encode --seed 7 --engine 'sat:sum=order|binary' --engine sat:sum=order";
    shell.run(&format!("{encode} --file p --out set")).fails(0, "written: 6");

    let rows = manifest(&shell, "set");
    let known = rows.iter().map(|row| json!([row["status"], row["evidence"]])).dedup();
    assert_eq!(
        json!(known.collect_vec()),
        json!([["sat", "planted"], ["unsat", "dfs"], ["sat", "dfs"]])
    );
    assert!(rows[0]["file"].as_str().unwrap().starts_with("x-"));

    // A formula and its name do not depend on what else is in the set.
    let name = rows[5]["file"].as_str().unwrap();
    let one = "alphametic encode SEND MORE MONEY --seed 7 --engine sat:sum=binary";
    shell.run(&format!("{one} --out other"));
    assert_eq!(shell.read(&format!("set/{name}")), shell.run(one).out);
    assert_eq!(shell.read(&format!("other/{name}")), shell.run(one).out);

    shell.run(&format!("{encode} --file p --out set")).fails(2, "not empty");
    assert_eq!(manifest(&shell, "set"), rows);
}

#[test]
fn a_set_goes_on_after_a_puzzle_that_is_too_large_or_unreadable() {
    let shell = Shell::new();
    let huge = (0..2100).map(|at| format!("A{at} * B{at}")).join(" + ");
    shell.write("p", format!("{huge} = C\nA + = B\nA ^ (C/2) = B\nA + A = B\n"));
    shell.run("alphametic encode --file p --out set").fails(2, "written: 1, too large: 1");

    let rows = manifest(&shell, "set");
    assert_eq!([&rows[0]["omitted"], &rows[0]["status"]], ["too_large", "unknown"]);
    assert_eq!(rows[1]["puzzle"], "A + A = B");
}

#[test]
fn an_interrupted_set_has_a_true_manifest() {
    let shell = Shell::new();
    let ran = shell.run(
        "alphametic instances planted --count 5000 > p
         alphametic encode --file p --engine 'sat:sum=order|binary' --out set &
         while [ ! -s set/manifest.jsonl ] && kill -0 $!; do sleep 0.01; done
         kill -TERM $!; wait $!",
    );
    ran.fails(3, "interrupted");
    assert!(manifest(&shell, "set").iter().all(|row| row["omitted"].is_null()));
}

#[test]
fn three_piped_commands_give_a_scaling_figure() {
    let shell = Shell::new();
    let ran = shell.run(
        "alphametic instances planted --base 6,8 --count 2 | alphametic compare --file - --save - \
         | alphametic report --by base --scaling figure.svg",
    );
    assert!(ran.code == 0 && shell.read("figure.svg").contains("base"), "{}", ran.err);
}
