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
                "dfs:prune=tables",
                "dfs:prune=rows",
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

/// A run of each engine on each of so many puzzles, with the time that `seconds` gives it.
fn many(puzzles: u32, engines: &[&str], seconds: impl Fn(u32, usize) -> f64) -> Vec<String> {
    let pairs = (0..puzzles).cartesian_product(engines.iter().enumerate());
    pairs.map(|(n, (at, engine))| solved(&format!("A = {n}"), engine, seconds(n, at))).collect()
}

fn column(rows: &[Value], key: &str) -> Value {
    rows.iter().map(|row| row[key].clone()).collect()
}

#[test]
fn intervals_are_paired_and_do_not_depend_on_the_order_of_runs() {
    // Puzzles differ far more than engines do. `b` wins each narrowly, and `c` every other one.
    let mut runs = many(20, &["dfs", "b", "c"], |n, engine| {
        let factors = [1.0, 0.9 - f64::from(n) / 1000.0, [0.5, 2.0][n as usize % 2]];
        1e-6 * f64::from(1 << n) * factors[engine]
    });
    let rows = with(&runs).run("alphametic report runs --format json").json();
    assert_eq!(column(&rows[..3], "finding"), json!([null, "better", "alike"]));
    assert_eq!(column(&rows[..3], "wins"), json!([null, 20, 10]));
    assert_eq!(column(&rows[..3], "losses"), json!([null, 0, 10]));
    assert!(
        rows[1]["speed_low"].as_f64() > Some(1.11) && rows[1]["speed_high"].as_f64() < Some(1.14)
    );
    assert!(rows[0]["goal"] == "unique" && rows[0]["rules"].to_string().contains("base 10"));

    let text = with(&runs).run("alphametic report runs").out;
    assert!(text.contains("c cannot be told apart from dfs."), "{text}");
    let text = with(&runs).run("alphametic report runs --engine b --engine dfs").out;
    assert!(text.contains("b is faster than dfs"), "{text}");

    runs.reverse();
    let reversed = with(&runs).run("alphametic report runs --format json").json();
    assert_eq!(reversed[1]["speed_low"], rows[1]["speed_low"]);
}

#[test]
fn nothing_is_claimed_from_few_puzzles_or_over_a_leaders_timeouts() {
    let times = |_, engine| [1.0, 0.01][engine];
    let rows = with(&many(9, &["dfs", "sat"], times)).run("alphametic report runs --format json");
    assert!(rows.json()[1]["speed_low"].is_null() && rows.json()[1]["finding"] == "too_few");

    let mut runs = many(30, &["dfs", "sat"], times);
    runs.extend([solved("B = 1", "dfs", 1.0), timed_out("B = 1", "sat", 10.0)]);
    let text = with(&runs).run("alphametic report runs").out;
    assert!(text.contains("the order is open for sat") && !text.contains("faster"), "{text}");
}

#[test]
fn a_count_may_be_missing_or_zero_or_a_lower_bound() {
    let counted =
        |puzzle, engine, count: u64| run(puzzle, engine, 1.0, json!({"conflicts": count}));
    let cut_short = json!({"status": "unknown", "timed_out": true, "count": null, "conflicts": 2});
    let shell = with(&[
        solved("A = 1", "dfs", 1.0),
        timed_out("A = 2", "dfs", 10.0),
        counted("A = 1", "a", 0),
        counted("A = 2", "a", 8),
        counted("A = 1", "b", 4),
        run("A = 2", "b", 10.0, cut_short),
    ]);
    let report = |more| shell.run(&format!("alphametic report runs --measure conflicts {more}"));

    let rows = report("--format json").json();
    assert_eq!(column(&rows, "median"), json!([null, 4.0, 3.0]));
    assert_eq!(column(&rows, "median_bound"), json!([null, "exact", "at_least"]));
    assert_eq!(column(&rows, "speed_bound"), json!([null, "exact", "at_most"]));
    assert!((rows[2]["speed"].as_f64().unwrap() - 1.0).abs() < 1e-12);
    assert!(rows[2]["baseline"] == "a" && rows[2]["wins"] == 0 && rows[2]["losses"] == 1);
    // A median of at least 3 may or may not be below one of 4.
    assert_eq!(
        column(&report("--by base --format json").json(), "best"),
        json!([false, false, false])
    );

    let text = report("--details --cactus c.svg --scatter s.tex").out;
    for part in ["n/a", "≥2", "≥3", "dfs does not report conflicts"] {
        assert!(text.contains(part), "{part} is not in\n{text}");
    }
    assert!(shell.read("c.svg").contains("does not report conflicts"));
    assert!(shell.read("s.tex").contains("xticklabels={{0},{1},{10}}"));
    shell.run("alphametic report runs --measure cpu --cactus c.svg").fails(2, "no run reports CPU");
}

#[test]
fn a_table_by_knob_marks_the_best_and_keeps_every_puzzle() {
    let wide = |puzzle, engine, seconds, width: u64| {
        run(puzzle, engine, seconds, json!({"family": "planted", "knobs": {"width": width}}))
    };
    let shell = with(&[
        timed_out("A = 1", "dfs", 10.0),
        wide("A = 1", "sat", 2.0, 12),
        wide("A = 2", "dfs", 1.0, 4),
        wide("A = 2", "sat", 3.0, 4),
        solved("A = 3", "sat", 5.0),
    ]);
    let report = |more| shell.run(&format!("alphametic report runs --by {more}"));

    let rows = report("width --format json").json();
    assert_eq!(column(&rows, "value"), json!([4, 4, 12, 12, null, null]));
    assert_eq!(column(&rows, "best"), json!([true, false, false, true, false, false]));
    assert_eq!(column(&rows, "solved"), json!([1, 1, 0, 1, 0, 1]));

    let text = report("width --scaling s.svg").out;
    assert!(["*1.00 s", "unsolved (0/1)", "not run"].iter().all(|it| text.contains(it)), "{text}");
    for entry in ["timeout (10 s)", "median is a lower bound", "not shown: 1 with no width"] {
        assert!(shell.read("s.svg").contains(entry), "{entry}");
    }

    assert!(report("width --format markdown").out.contains("**2.00 s**"));
    let latex = report("width --format latex").out;
    assert!(latex.contains(r"\textbf{2.00}") && latex.contains(r"sat\\(s)"), "{latex}");
    assert!(report("family").out.contains("pool puzzles that differ in width"));
    report("height").fails(2, "expected one of base, family, width");
}

#[test]
fn strategies_are_picked_ordered_and_renamed_in_any_spelling() {
    let shell = with(&many(1, &["dfs", "sat:sum=order", "sat:sum=binary"], |_, _| 1.0));
    let report = |more| shell.run(&format!("alphametic report runs --format json {more}"));

    let options = "--engine 'sat:sum=binary|order' --rename 'SAT:nines=off, sum=order' k=2";
    assert_eq!(column(&report(options).json()[..2], "engine"), json!(["sat:sum=binary", "k=2"]));
    report("--engine sat:sum=direct").fails(2, "no runs of `sat:sum=direct`");
    report("--rename dfs sat:sum=order").fails(2, "two strategies would be named");
}

#[test]
fn plots_take_a_title_and_their_format_from_the_extension() {
    let shell = with(&[solved("A = 1", "dfs", 1.0)]);
    shell.run("alphametic report runs --cactus a.tex --title '50% done'");
    shell.run("alphametic report runs --cactus b.svg --no-title");
    assert!(shell.read("a.tex").contains(r"title={50\% done}"));
    assert!(!shell.read("b.svg").contains("Puzzles solved within"));

    shell.run("alphametic report runs --cactus c.pdf").fails(2, "expected .svg, or .tex");
    assert!(!shell.path("c.pdf").exists());
}

#[test]
fn a_baseline_is_checked_before_any_run() {
    let shell = Shell::new();
    let compare = "alphametic compare 'A + A = B' --save runs --summary --baseline";
    shell.run(&format!("{compare} sat:sum=order")).fails(2, "would not run");
    assert!(!shell.path("runs").exists());
    assert!(shell.run(&format!("{compare} sat:sum=auto")).out.contains("speed vs sat"));
}

#[test]
fn runs_can_be_piped_into_a_report_and_tables_cannot() {
    let shell = Shell::new();
    let pipe = |format| {
        shell.run(&format!(
            "echo 'A + A = B' | alphametic compare --file - --save runs --format {format} \
             | alphametic report - --by base --scaling f.svg"
        ))
    };
    pipe("text").fails(2, "give it `--save -`");
    assert!(pipe("json").code == 0 && shell.read("f.svg").contains("Median time by base"));
}

#[test]
#[ignore = "needs pdflatex and pgfplots"]
fn tables_and_plots_compile_whatever_their_letters() {
    let odd = "[*ДÞÉą一ßΩς😀 #$%&_{}~^\\\"<>|--,=]";
    let mut runs = many(12, &["dfs", odd], |n, engine| f64::from(n + 1) / [100.0, 30.0][engine]);
    runs.extend([solved(odd, "dfs", 1.0), timed_out(odd, odd, 10.0)]);
    runs.push(run("B = 1", "dfs", 1.0, json!({"family": odd, "rules": {"base": 12}})));
    let shell = with(&runs);
    shell.write("title", odd);

    let plots = "--cactus c.tex --scatter s.tex --scaling k.tex --title \"$(cat title)\"";
    for (options, preamble, body) in [
        ("--details", "", r"\input{t}"),
        ("--by family --measure nodes", "", r"\input{t}"),
        (&format!("--by base {plots}"), r"\usepackage{pgfplots}", r"\input{c}\input{s}\input{k}"),
        ("--by family --scaling k.tex", r"\usepackage{pgfplots}", r"\input{k}"),
    ] {
        let document = format!(r"\begin{{document}}{body}\end{{document}}");
        shell.write("paper.tex", format!(r"\documentclass{{article}}{preamble}{document}"));

        let report = format!("alphametic report runs --format latex {options} > t.tex");
        let ran = shell.run(&format!("{report} && pdflatex -interaction=nonstopmode paper"));
        assert_eq!(ran.code, 0, "{options}: {}{}", ran.err, ran.out);
        assert!(!shell.run("cat paper.log").out.contains("Missing character"), "{options}");
    }
}
