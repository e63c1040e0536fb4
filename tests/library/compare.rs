//! Experiments, runs files and summaries.

use std::ops::ControlFlow;

use alphametic::compare::{Bound, CLASSICS, Entrant, Experiment, Record, Runs, RunsFile, Summary};
use alphametic::{Budget, Strategy};
use itertools::Itertools;

use crate::puzzle;

/// A run in format version 1.
pub fn run(puzzle: &str, engine: &str, status: &str, seconds: f64) -> String {
    let timed_out = status == "unknown";
    format!(
        r#"{{"version":1,"puzzle":"{puzzle}","rules":{{"base":10,"leading_zero":"single","digit_use":"distinct","digits":null,"assign":[],"case_sensitive":false,"digit_symbols":false}},"engine":"{engine}","label":"{engine}","chosen":"{engine}","goal":"unique","seed":null,"repeat":0,"timeout":10.0,"status":"{status}","timed_out":{timed_out},"count":null,"error":null,"seconds":{seconds},"encoding_seconds":0.0,"nodes":0,"variables":0,"clauses":0,"program":"0.1.0","host":"höst"}}"#
    ) + "\n"
}

fn records(lines: &[String]) -> Vec<Record> {
    Runs::read(lines.concat().as_bytes()).unwrap().records
}

#[test]
fn an_unsolved_puzzle_is_never_left_out() {
    let records = records(&[
        run("A = A", "dfs", "several", 1.0),
        run("A = A", "sat", "several", 4.0),
        run("A = B", "dfs", "unknown", 10.0),
        run("A = B", "sat", "none", 2.0),
        run("A = 1", "dfs", "unique", 3.0),
        run("A = 1", "sat", "too_large", 0.0),
    ]);
    let summary = Summary::new(&records);
    let [dfs, sat] = &summary.standings()[..] else { panic!() };
    assert_eq!((&dfs.times[..], dfs.quantile(0.5), dfs.par2), (&[1.0, 3.0][..], Some(3.0), 8.0));
    assert_eq!((dfs.quantile(0.75), sat.bound, sat.tried), (None, Bound::Neither, 3));
    assert!((sat.speed.unwrap().powi(3) - 1.0 / 4.0 * 10.0 / 2.0 * 3.0 / 10.0).abs() < 1e-12);
    assert_eq!(
        (summary.virtual_best().times, summary.disagreements.len()),
        (vec![1.0, 2.0, 3.0], 0)
    );
}

#[test]
fn conflicting_verdicts_are_reported() {
    for (a, b, conflicts) in [
        ("unique", "none", 1),
        ("solvable", "none", 1),
        ("solvable", "several", 0),
        ("unknown", "none", 0),
    ] {
        assert_eq!(
            Summary::new(&records(&[run("A = A", "dfs", a, 1.0), run("A = A", "sat", b, 1.0)]))
                .disagreements
                .len(),
            conflicts,
            "{a} {b}"
        );
    }
}

#[test]
fn a_file_torn_at_any_byte_resumes() {
    let (whole, folder) = (run("A = A", "dfs", "several", 1.0), tempfile::tempdir().unwrap());
    let (path, record) =
        (folder.path().join("runs.jsonl"), &records(std::slice::from_ref(&whole))[0]);
    for cut in 0..whole.len() {
        std::fs::write(&path, [whole.as_bytes(), &whole.as_bytes()[..cut]].concat()).unwrap();
        let (mut file, before) = RunsFile::open(&path).unwrap();
        file.append(record).unwrap();
        let after = Runs::read(std::fs::File::open(&path).unwrap()).unwrap();
        assert_eq!(
            (after.records.len(), after.torn.len()),
            (before.records.len() + 1, 0),
            "cut at {cut}"
        );
    }
}

#[test]
fn a_file_that_is_not_runs_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes.txt");
    for text in [
        "SEND + MORE = MONEY",
        "{\"notes\": [1, 2",
        &run("A = A", "dfs", "none", 1.0).replace("\"version\":1", "\"version\":2"),
    ] {
        std::fs::write(&path, text).unwrap();
        assert!(
            RunsFile::open(&path).is_err() && std::fs::read_to_string(&path).unwrap() == text,
            "{text}"
        );
    }
}

#[test]
fn shards_that_are_stopped_and_resumed_make_up_the_whole() {
    let (strategies, puzzles) = (
        Strategy::expand("sat:sum=order|binary").unwrap(),
        CLASSICS[..3].iter().map(|text| puzzle(text)).collect_vec(),
    );
    let mut experiment = Experiment::new(
        strategies.iter().map(|s| Entrant { label: s.label(), engine: s.engine() }).collect(),
    );
    (experiment.repeat, experiment.seed) = (3, Some(7));
    let run = |experiment: &Experiment, saved: &[Record], mut fresh_runs: usize| {
        let keep = |_: &Record, fresh: bool| {
            fresh_runs.checked_sub(fresh.into()).map_or(ControlFlow::Break(()), |left| {
                fresh_runs = left;
                ControlFlow::Continue(())
            })
        };
        experiment.run(&puzzles, saved, Budget::default(), keep).unwrap()
    };
    let whole = run(&experiment, &[], 18);
    experiment.shard = Some("1/2".parse().unwrap());
    let first = run(&experiment, &run(&experiment, &[], 3), 7);
    experiment.shard = Some("2/2".parse().unwrap());
    let keys = |records: &[Record]| {
        records
            .iter()
            .map(|r| format!("{:?}", (&r.puzzle, &r.engine, r.seed, r.status, r.clauses)))
            .sorted()
            .collect_vec()
    };
    assert_eq!(
        (whole.len(), keys(&whole)),
        (18, keys(&[first, run(&experiment, &[], 8)].concat()))
    );
}

#[test]
fn every_engine_runs_in_every_place_and_after_every_other() {
    let strategies = Strategy::expand("dfs:prune=auto|weights|columns|range").unwrap();
    let entrants = strategies.iter().map(|s| Entrant { label: s.label(), engine: s.engine() });
    let mut experiment = Experiment::new(entrants.collect());
    let puzzles = (0..800).map(|total| puzzle(&format!("A = {total}"))).collect_vec();

    for shard in ["1/1", "2/2", "3/4"] {
        experiment.shard = Some(shard.parse().unwrap());
        let keep = |_: &Record, _| ControlFlow::Continue(());
        let records = experiment.run(&puzzles, &[], Budget::default(), keep).unwrap();
        let rounds = records.iter().map(|record| &record.label).collect_vec();

        let places = rounds.iter().zip((0..4).cycle()).counts();
        assert!(places.len() == 16 && places.values().all_equal(), "{places:?}");

        let pairs = rounds.chunks(4).flat_map(|round| round.windows(2)).counts();
        let fair = records.len() / 16;
        assert!(pairs.len() == 12 && pairs.values().all(|&times| times > fair / 2), "{pairs:?}");
    }
}

#[test]
fn one_strategy_under_two_limits_is_two_engines() {
    let pilot = run("A = A", "sat", "unknown", 0.005).replace(":10.0", ":0.005");
    let records = records(&[pilot, run("A = A", "sat", "several", 1.0)]);

    let standings = Summary::new(&records).standings();
    let solved = standings.iter().map(|each| (each.label.as_str(), each.times.len()));
    assert_eq!(solved.collect_vec(), [("sat (0.005 s)", 0), ("sat (10 s)", 1)]);
}

#[test]
fn no_engine_has_a_better_par2_than_the_virtual_best() {
    // SAT has the better median, and one repeat that timed out.
    let records = records(&[
        run("A = A", "dfs", "several", 2.0),
        run("A = A", "sat", "several", 1.0),
        run("A = A", "sat", "several", 1.5),
        run("A = A", "sat", "unknown", 10.0),
    ]);

    let best = Summary::new(&records).virtual_best();
    assert_eq!((best.par2, best.times), (2.0, vec![1.5]));
}

#[test]
fn a_file_that_ends_in_nul_bytes_resumes() {
    let whole = run("A = A", "dfs", "several", 1.0);
    let record = &records(std::slice::from_ref(&whole))[0];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("runs.jsonl");

    for (written, kept) in [(0, 0), (40, 0), (whole.len() - 1, 1), (whole.len(), 1)] {
        for earlier in 0..2 {
            let damaged = whole.repeat(earlier) + &whole[..written] + &"\0".repeat(4096);
            std::fs::write(&path, damaged).unwrap();

            let (mut file, before) = RunsFile::open(&path).unwrap();
            file.append(record).unwrap();

            let after = std::fs::read_to_string(&path).unwrap();
            assert_eq!((before.records.len(), before.torn.len()), (earlier + kept, 1));
            assert_eq!(records(&[after]).len(), earlier + kept + 1);
            assert!(!std::fs::read(&path).unwrap().contains(&0));
        }
    }
}

#[test]
fn runs_after_lost_blocks_are_kept() {
    let whole = run("A = A", "dfs", "several", 1.0);
    let hole = "\0".repeat(512);

    for (after, expected) in [(&whole[..], 3), (&whole[90..], 2)] {
        let runs = Runs::read([&whole, &whole[..30], &hole, after, &whole].concat().as_bytes());
        assert_eq!(runs.map(|runs| (runs.records.len(), runs.torn)).unwrap(), (expected, vec![2]));
    }
}

#[test]
fn utf16_is_not_taken_for_damage() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("runs.jsonl");

    for mark in ["", "\u{FEFF}"] {
        let text = mark.to_owned() + &run("A = A", "dfs", "several", 1.0);
        let bytes = text.encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
        std::fs::write(&path, &bytes).unwrap();

        assert!(RunsFile::open(&path).unwrap_err().to_string().contains("another encoding"));
        assert_eq!(std::fs::read(&path).unwrap(), bytes);
    }
}
