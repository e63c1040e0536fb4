//! Files that are missing, in the way or full, and users' text in what we write.

use crate::Shell;

fn with_runs() -> Shell {
    let shell = Shell::new();
    assert_eq!(
        shell.run("alphametic compare 'A * B < C ^ 2 % D' --base 5 --save runs.jsonl").code,
        0
    );
    shell
}

#[test]
fn a_path_that_cannot_be_used_is_named() {
    let shell = with_runs();
    shell.run("mkdir folder");
    for path in ["gone/file", "folder"] {
        for command in [
            "solve --file",
            "generate --words",
            "report",
            "compare --save",
            "report runs.jsonl --cactus",
            "prove A=B --cnf c --drat",
        ] {
            shell.run(&format!("alphametic {command} {path}")).fails(2, path);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_named_and_loses_nothing() {
    let shell = with_runs();
    shell.write("old", "precious");
    shell
        .run("alphametic prove 'SEND + MORE = MONEY' --cnf old --drat /dev/full")
        .fails(2, "/dev/full");
    shell
        .run("alphametic report runs.jsonl --cactus old --scatter /dev/full")
        .fails(2, "/dev/full");
    shell.run("alphametic compare A=B --save /dev/full").fails(2, "/dev/full");
    shell.run("alphametic solve A=B > /dev/full").fails(2, "standard output");
    assert_eq!(
        (shell.read("old").as_str(), shell.run("ls -A").out.as_str()),
        ("precious", "old\nruns.jsonl\ntmp\n")
    );
}

#[test]
fn no_output_overwrites_an_input() {
    let shell = with_runs();
    shell.run("echo 'A + A = B' > p.txt; ln -s p.txt link; ln runs.jsonl hard");
    let before = shell.read("runs.jsonl");
    for command in [
        "prove --file p.txt --cnf link --drat d",
        "prove A=B --cnf x --drat ./x",
        "compare --file - --save p.txt < p.txt",
        "report runs.jsonl --cactus hard",
    ] {
        shell.run(&format!("alphametic {command}")).fails(2, "would overwrite");
    }
    assert_eq!((shell.read("p.txt").as_str(), shell.read("runs.jsonl")), ("A + A = B\n", before));
}

#[test]
fn users_text_stays_text() {
    let shell = with_runs();
    assert!(
        shell
            .run("alphametic solve '-A + B = C' --format csv")
            .out
            .contains("\n'-A + B = C,several")
    );
    let table = |format| {
        shell.run(&format!("alphametic report runs.jsonl --details --format {format}")).out
    };
    assert!(table("markdown").contains(r"A \* B \< C \^ 2 % D"));
    assert!(table("latex").contains(r"A {*} B $<$ C \textasciicircum{} 2 \% D"));
    shell.write(
        "odd.jsonl",
        shell.read("runs.jsonl").replace(r#""label":"sat""#, r#""label":"<b>&\u001b[2J""#),
    );
    let ran =
        shell.run("alphametic report odd.jsonl --cactus c.svg --scatter s.svg; cat c.svg s.svg");
    assert!(ran.out.matches("&lt;b&gt;&amp;").count() >= 2 && !ran.out.contains('\u{1B}'));
    shell.write("p.txt", "Title \u{1B}[31m here\nA + \u{9B}2J = B\n");
    for format in ["text", "json", "csv"] {
        let ran = shell.run(&format!("alphametic solve --file p.txt --format {format}"));
        assert!(ran.code == 2 && !(ran.out + &ran.err).contains(['\u{1B}', '\u{9B}']));
    }
}

#[test]
fn a_killed_shard_resumes_to_the_same_runs() {
    let shell = Shell::new();
    let compare = "alphametic compare --repeat 2 --seed 5 --summary --save";
    shell.run(&format!(
        "{compare} whole; {compare} a --shard 1/2; {compare} b --shard 2/2; head -c 3000 b > torn"
    ));
    shell.run(&format!("{compare} torn --shard 2/2")).fails(0, "already saved");
    let runs = |files| {
        let lines = shell.run(&format!("cat {files}")).json();
        let mut keys: Vec<_> = lines
            .iter()
            .map(|run| {
                ["puzzle", "engine", "seed", "status", "clauses"].map(|key| run[key].to_string())
            })
            .collect();
        keys.sort();
        keys
    };
    assert_eq!((runs("whole").len(), runs("whole")), (48, runs("a torn")));
}

#[test]
fn a_formula_depends_only_on_its_input_and_seed() {
    let shell = Shell::new();
    let formula =
        |seed| shell.run(&format!("alphametic encode 'AB * C = DE + F' --seed {seed}")).out;
    assert!(
        formula(1) == formula(1) && formula(1) != formula(2) && formula(1).contains("\nc p show ")
    );
}

#[test]
fn no_stream_goes_to_a_file_in_use() {
    let shell = with_runs();
    shell.write("p", "A + A = B\n");
    shell.write("log", "precious\n");
    let contents = || ["p", "log", "runs.jsonl"].map(|name| shell.read(name));
    let before = contents();

    // The cap on file sizes ends a command that feeds on its own output.
    let run = |command: &str| shell.run(&format!("ulimit -f 100; alphametic {command}"));
    for (command, file) in [
        ("solve --file p", "p"),
        ("solve --file - < p", "p"),
        ("solve --file /dev/stdin < p", "p"),
        ("explain --file - < p", "p"),
        ("encode --file - < p", "p"),
        ("verify --file - A=1 < p", "p"),
        ("generate --words - < p", "p"),
        ("compare A=B --save runs.jsonl", "runs.jsonl"),
        ("report - < runs.jsonl", "runs.jsonl"),
        ("report runs.jsonl --cactus log", "log"),
        ("prove A=B --cnf c --drat log", "log"),
    ] {
        run(&format!("{command} >> {file}")).fails(2, "standard output goes to this");

        let ran = run(&format!("{command} 2>> {file}"));
        assert!(ran.code == 2 && ran.out.contains("standard error goes to this"), "{command}");

        assert_eq!(run(&format!("{command} >> {file} 2>&1")).code, 2, "{command}");
        assert_eq!(contents(), before, "{command}");
    }

    run("prove A=B --cnf /dev/stdout --drat d >> log").fails(2, "standard output goes to this");
    run("compare A=B --save new > new").fails(2, "standard output goes to this");
    run("report runs.jsonl --cactus new > new").fails(2, "standard output goes to this");
    assert_eq!(contents(), before);
}

#[test]
fn an_output_may_be_a_pipe_or_an_open_descriptor() {
    let shell = Shell::new();
    let piped = shell.run("alphametic prove A+A=B --cnf /dev/stdout --drat /dev/null | cat");
    assert!(piped.out.contains("\np cnf "), "{}", piped.err);

    shell.write("log", "precious\n");
    let ran = shell.run("alphametic prove A+A=B --cnf /dev/fd/3 --drat /dev/null 3>> log");
    assert_eq!(ran.code, 0);
    assert!(shell.read("log").starts_with("precious\n") && shell.read("log").contains("\np cnf "));
}

#[test]
fn a_read_only_output_is_kept() {
    let shell = with_runs();
    shell.run("cp runs.jsonl kept; chmod a-w kept; ln -s kept link");
    for command in [
        "prove A=B --cnf kept --drat d",
        "prove A=B --cnf c --drat link",
        "report runs.jsonl --scatter kept",
        "compare A=B --save kept",
    ] {
        shell.run(&format!("alphametic {command}")).fails(2, "read-only");
        assert_eq!(shell.read("kept"), shell.read("runs.jsonl"));
    }
}
