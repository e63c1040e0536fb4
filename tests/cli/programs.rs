//! Engines that are other programs: the protocol, what is left behind, and the real solvers.

use std::time::{Duration, Instant};

use crate::{Ran, Shell};

/// A folder with the executable `./solver`.
fn with_script(script: &str) -> Shell {
    let shell = Shell::new();
    shell.write("script", format!("#!/bin/sh\n{script}\n"));
    // Copied by another process, the file is never open for writing in a thread that forks.
    shell.run("cp script solver; chmod +x solver");
    shell
}

/// A program that notes its start, and answers every request with these lines.
fn answering(lines: &[&str]) -> Shell {
    let lines = lines.join("' '");
    with_script(&format!(
        r#"echo >> starts; echo '{{"protocol":1}}'; while read -r _; do printf '%s\n' '{lines}'; done"#
    ))
}

fn solve(shell: &Shell) -> Ran {
    shell.run("alphametic solve A+A=B --base 3 --engine program:command=./solver --format json")
}

const SOLUTION: &str = r#"{"solution":[1,2]}"#;
const EXHAUSTED: &str = r#"{"verdict":"exhausted","seconds":0.25,"conflicts":7,"more":1}"#;

#[test]
fn a_program_is_started_once_and_its_figures_are_kept() {
    let shell = answering(&[SOLUTION, EXHAUSTED]);
    shell.write("p.txt", "A + A = B\nX + X = Y\n");

    let ran = shell.run("alphametic compare --file p.txt --base 3 --repeat 2 --engine program:command=./solver,name=mine --format json");
    assert_eq!((ran.json().len(), shell.read("starts").len()), (4, 1), "{}", ran.err);
    for run in ran.json() {
        assert!(run["status"] == "unique" && run["label"] == "mine", "{run}");
        assert!(run["own_seconds"] == 0.25 && run["conflicts"] == 7, "{run}");
    }
}

#[test]
fn a_program_that_lies_or_breaks_the_protocol_gives_no_verdict() {
    for (lines, code, message) in [
        (&[r#"{"solution":[2,1]}"#, EXHAUSTED][..], 4, "is false"),
        (&[r#"{"solution":[1]}"#, EXHAUSTED], 4, "error"),
        (&[r#"{"solution":[1,200]}"#, EXHAUSTED], 4, "error"),
        (&[SOLUTION, SOLUTION, EXHAUSTED], 2, "twice"),
        (&["hello"], 2, "`hello`"),
        (&[r#"{"verdict":"refused","message":"too plain"}"#], 2, "too plain"),
    ] {
        solve(&answering(lines)).fails(code, message);
    }

    solve(&with_script(r#"echo '{"protocol":2}'"#)).fails(2, r#"expected {"protocol":1}"#);
    solve(&with_script("echo no module >&2; exit 1")).fails(2, "no module");
    assert_eq!(solve(&answering(&[SOLUTION, r#"{"verdict":"stopped"}"#])).code, 3);
}

#[test]
fn a_missing_solver_is_named_with_its_package() {
    for (engine, package) in [("smt", "z3"), ("pb", "clasp"), ("cp", "minizinc")] {
        let command = format!(
            "ours=$(command -v alphametic); PATH=/none $ours solve A+A=B --engine {engine}"
        );
        Shell::new().run(&command).fails(2, &format!("apt install {package}"));
    }
}

#[cfg(target_os = "linux")]
fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !holds() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(10));
    }
    holds()
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_is_left_however_the_command_ends() {
    for signal in ["TERM", "QUIT", "KILL"] {
        // `timeout` leaves the script's process group.
        let shell = with_script("timeout 600 sh -c 'echo $$ > pid; exec sleep 600'; exit");
        let command =
            "ulimit -c 0; exec alphametic solve A+A=B --engine sat:solver=./solver > out 2>&1";
        let mut ours = shell.command(command).spawn().unwrap();

        assert!(eventually(|| shell.run("test -s pid").code == 0));
        shell.run(&format!("kill -{signal} {}", ours.id()));
        ours.wait().unwrap();

        let is_gone = || shell.run("grep -q sleep /proc/$(cat pid)/cmdline").code != 0;
        assert!(eventually(is_gone), "{signal}");
        assert!(eventually(|| shell.path("tmp").read_dir().unwrap().count() == 0), "{signal}");
    }
}

#[test]
fn a_dimacs_solver_is_asked_for_its_model_in_its_own_way() {
    // This is the one model of `A = 1` in base 2.
    for script in [
        r#"echo SATISFIABLE; [ -z "$2" ] || printf 'SAT\n-1 2 0\n' > "$2""#,
        r#"echo s SATISFIABLE; [ -z "$2" ] || echo '-1 2 0' > "$2""#,
        r#"echo s SATISFIABLE; [ "$1" != -model ] || echo 'v -1 2 0'"#,
        r#"printf 'c caf\351\ns SATISFIABLE\nv -1 2 0\n'; exit 30"#,
    ] {
        let shell = with_script(script);
        let ran = shell.run("alphametic solve A=1 --base 2 --first --engine sat:solver=./solver");
        assert!(ran.code == 0 && ran.out.contains("A=1"), "{script}: {}", ran.err);
    }
}

#[test]
fn flags_reach_a_solver_whose_path_has_a_comma() {
    let shell = with_script(r#"printf '%s\n' "$1" "$2" > flags; echo s UNSATISFIABLE"#);
    shell.run(r#"mv solver a,b; alphametic solve A=1 --engine "sat:solver='./a,b',args=--x=1 '\$HOME y'""#);
    assert_eq!(shell.read("flags"), "--x=1\n$HOME y\n");
}

#[test]
#[ignore = "needs z3, cvc5, clasp and minizinc"]
fn exported_files_are_solved_as_they_are() {
    let shell = Shell::new();
    for (format, file, solver, expected) in [
        ("smtlib", "m.smt2", "z3", "(T 2)"),
        ("smtlib", "m.smt2", "cvc5", "(T 2)"),
        ("minizinc", "m.mzn", "minizinc --solver gecode", "T = 2;"),
        ("opb", "m.opb", "clasp 0", "Models         : 1\n"),
    ] {
        for model in ["columns", "weights"] {
            let encode = format!("alphametic encode 'TO + GO = OUT' --to {format} --model {model}");
            let ran = shell.run(&format!("{encode} > {file}; {solver} {file}"));
            assert!(ran.out.contains(expected), "{solver}: {}{}", ran.out, ran.err);
        }
    }
}

#[test]
fn a_name_stands_for_its_strategy_and_for_no_other() {
    let shell = Shell::new();
    let compare =
        |options: &str| shell.run(&format!("alphametic compare A+A=B --engine dfs {options}"));

    compare("--engine sat:name=X --save r");
    for baseline in ["Y", "sat"] {
        let resumed = compare(&format!("--engine sat:name=Y --save r --baseline {baseline}"));
        assert!(resumed.out.contains("speed vs Y"), "{}{}", resumed.out, resumed.err);
    }

    compare("--engine sat:name=dfs").fails(2, "two strategies would be named `dfs`");
    compare("--engine 'sat:name=virtual best'").fails(2, "would be named");
    compare("--engine dfs:name=B").fails(2, "under another name");
}
