//! Many puzzles, threads, signals and pipes.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

use itertools::Itertools;

use crate::{Ran, Shell};

const ENDLESS: &str = "alphametic solve 'ABCDEF + GHIJKL = MNOPQR' --base 30 --all";

#[test]
fn a_bad_line_does_not_stop_the_others() {
    let shell = Shell::new();
    shell.write("p.txt", "SEND + MORE = MONEY\nTWO + + = FOUR\nA = B\n");
    let ran = shell.run("alphametic solve --file p.txt --format json");
    ran.fails(2, "p.txt:2:7: expected a word");
    assert_eq!(
        ran.json().iter().map(|line| line["status"].as_str().unwrap()).collect_vec(),
        ["unique", "error", "none"]
    );
}

#[test]
fn threads_keep_the_order() {
    let shell = Shell::new();
    shell.run("alphametic instances planted --count 1500 --width 4 > p.txt");
    let answers = |jobs| {
        let lines = shell
            .run(&format!("alphametic solve --file p.txt --all --format json --jobs {jobs}"))
            .json();
        lines
            .iter()
            .map(|line| (line["puzzle"].as_str().unwrap().to_owned(), line["solutions"].clone()))
            .collect_vec()
    };
    let alone = answers(1);
    assert!(alone.iter().map(|answer| &answer.0).eq(shell.read("p.txt").lines()));
    assert!(alone == answers(4));
}

#[test]
fn our_own_output_is_read_back_with_its_rules() {
    let shell = Shell::new();
    for format in ["json", "csv"] {
        let ran = shell.run(&format!("alphametic solve '-A + B = C' --base 4 --all --format {format} | alphametic solve --file - --count --format json"));
        let [line] = &ran.json()[..] else { panic!("{}", ran.out) };
        assert_eq!(
            (&line["puzzle"], &line["count"], &line["rules"]["base"]),
            (&"-A + B = C".into(), &2.into(), &4.into())
        );
    }
}

#[test]
fn a_timeout_is_undecided() {
    let ran = Shell::new().run(&format!("{ENDLESS} --engine sat --timeout 0.2 --format json"));
    let line = &ran.json()[0];
    assert_eq!((ran.code, line.get("count"), &line["stopped"]), (3, None, &"timeout".into()));
}

#[test]
fn an_interrupt_keeps_what_was_found() {
    for engine in ["dfs", "sat"] {
        let shell = Shell::new();
        let mut child = shell
            .command(&format!("exec {ENDLESS} --engine {engine} --format json"))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut first = [0];
        child.stdout.as_mut().unwrap().read_exact(&mut first).unwrap();
        shell.run(&format!("kill -INT {}", child.id()));
        let mut ran = Ran::from(child.wait_with_output().unwrap());
        ran.out.insert(0, first[0].into());
        let line = &ran.json()[0];
        assert_eq!((ran.code, &line["stopped"]), (3, &"interrupt".into()));
        assert_eq!(line["found"], line["solutions"].as_array().unwrap().len());
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let ran = Shell::new().run(&format!("{{ {ENDLESS}; echo $? >&2; }} | head -n 1"));
    assert_eq!((ran.out.as_str(), ran.err.as_str()), ("ABCDEF + GHIJKL = MNOPQR\n", "0\n"));
}

#[test]
fn each_line_is_answered_before_the_next_arrives() {
    let shell = Shell::new();
    let mut child = shell
        .command("alphametic solve --file - --count --format json")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (puzzle, count) in [("TWO + TWO = FOUR\n", "\"count\":7"), ("A + A = B\r\n", "\"count\":4")]
    {
        child.stdin.as_mut().unwrap().write_all(puzzle.as_bytes()).unwrap();
        assert!(answers.next().unwrap().unwrap().contains(count));
    }
    assert!(child.wait().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
fn an_ignored_signal_stays_ignored() {
    for (start, signal) in [("exec nohup", "HUP"), ("trap '' INT; exec", "INT")] {
        let shell = Shell::new();
        let mut child = shell
            .command(&format!("{start} alphametic solve --file - --count --format json"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..3 {
            child.stdin.as_mut().unwrap().write_all(b"TWO + TWO = FOUR\n").unwrap();
            assert!(answers.next().unwrap().unwrap().contains("\"count\":7"));
            shell.run(&format!("kill -{signal} {}", child.id()));
        }

        // The other signals are still heeded.
        shell.run(&format!("kill -TERM {}", child.id()));
        let _input = child.stdin.take();
        assert_eq!(child.wait().unwrap().code(), Some(3));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_hang_up_ends_cleanly_and_kills_the_solver() {
    let shell = Shell::new();
    shell.write("script", "#!/bin/sh\necho $$ > pid; kill -HUP $PPID; exec sleep 600\n");
    // The tests themselves may be running under `nohup`.
    let ran = shell.run(
        "cp script solver; chmod +x solver; \
         env --default-signal=HUP alphametic solve A+A=B --engine sat:solver=./solver --format json",
    );

    assert_eq!((ran.code, &ran.json()[0]["stopped"]), (3, &"interrupt".into()));
    assert_ne!(shell.run("kill -0 $(cat pid)").code, 0);
    assert_eq!(shell.path("tmp").read_dir().unwrap().count(), 0);
}

#[test]
fn a_count_that_a_double_would_round_is_a_string() {
    let answer = |wildcards: usize, options: &str| {
        let puzzle = format!("{} * 0 = 0", "?".repeat(wildcards));
        let options = format!("--base 2 --leading-zero always --count --format json {options}");
        Shell::new().run(&format!("alphametic solve '{puzzle}' {options}")).json().remove(0)
    };

    assert_eq!(answer(52, "")["count"], 1u64 << 52);
    assert_eq!(answer(53, "")["count"], "9007199254740992");
    assert_eq!(answer(70, "")["count"], (1u128 << 70).to_string());
    assert_eq!(answer(70, "--limit 9007199254740991")["found"], 9007199254740991u64);
    assert_eq!(answer(70, "--limit 9007199254740993")["found"], "9007199254740993");
}

#[test]
fn instances_stop_in_time_with_the_start_of_the_same_list() {
    let shell = Shell::new();
    let hard =
        shell.run("alphametic instances near-miss --base 64 --width 30 --addends 8 --timeout 0.2");
    hard.fails(3, "of 10 puzzles: the time ran out");

    let cut = shell.run("alphametic instances unique --count 1000000000 --timeout 0.2");
    cut.fails(3, "the time ran out");
    let whole =
        shell.run(&format!("alphametic instances unique --count {}", cut.out.lines().count()));
    assert_eq!((whole.code, whole.out), (0, cut.out));
}

#[test]
#[cfg(target_os = "linux")]
fn a_thousand_jobs_fit_in_two_gigabytes() {
    let shell = Shell::new();
    shell.run("alphametic instances planted --count 2000 > p.txt");
    shell.write("few.txt", "ABCDE % FGHIJ = 0\n".repeat(7));
    for command in [
        "solve --file p.txt --count --format csv",
        "solve --file few.txt --count --format csv",
        "solve --file - --count --format csv < few.txt",
        "generate --doubly-true 20 --addends 5",
    ] {
        let run = |jobs| {
            let ran = shell.run(&format!("ulimit -v 2000000; alphametic {command} --jobs {jobs}"));
            assert_eq!(ran.code, 0, "{command}: {}", ran.err);
            ran.out.lines().map(|line| line.split(',').take(3).join(",")).collect_vec()
        };
        assert_eq!(run(1000), run(1), "{command}");
    }
}

/// Whether too many threads abort a run is a matter of luck, so this counts them.
#[test]
#[cfg(target_os = "linux")]
fn threads_leave_room_for_the_work() {
    let shell = Shell::new();
    let mut child = shell
        .command("ulimit -v 1000000; exec alphametic solve --file - --jobs 1000 --format json")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.as_mut().unwrap().write_all(b"A + A = B\n").unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();

    // Three workers, the main thread, and the one that waits for signals.
    let threads = std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count();
    assert!(child.wait().unwrap().success());
    assert!(threads <= 5, "{threads}");
}

#[test]
fn tables_and_error_rows_are_read_back_with_their_rules() {
    let shell = Shell::new();
    for format in ["json", "csv"] {
        let puzzle = format!("'TWO + TWO = FOUR' --base 8 --format {format}");
        for saving in [
            format!("solve {puzzle} --engine sat:solver=./gone"),
            format!(
                "compare {puzzle} --engine dfs --save r > /dev/null; alphametic report r --details --format {format}"
            ),
        ] {
            let ran = shell.run(&format!(
                "alphametic {saving} | alphametic solve --file - --count --format json"
            ));
            assert_eq!(ran.json()[0]["count"], 5, "{saving}");
        }
    }
}
