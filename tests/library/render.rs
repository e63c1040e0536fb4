//! Tables, plots and answers, as a user of the library gets them.

use std::ops::ControlFlow;

use alphametic::compare::{Record, Runs};
use alphametic::render::{AnswerFormat, AnswerWriter, Comparison, TableFormat, shortened};
use alphametic::{Goal, Puzzle, Solver};

use crate::compare::run;
use crate::puzzle;

/// Three puzzles. Every time is a power of ten, and so stands at a tick of its axis.
fn records() -> Vec<Record> {
    let runs = [
        run("A = 1", "sat", "unique", 1.0),
        run("A = 1", "dfs", "unique", 0.001),
        run("A = 2", "sat", "unique", 0.01),
        run("A = 2", "dfs", "unique", 0.1),
        run("A = 3", "sat", "unique", 0.1),
        run("A = 3", "dfs", "unique", 0.001),
    ];
    Runs::read(runs.concat().as_bytes()).unwrap().records
}

fn table(records: &[Record], format: TableFormat) -> String {
    let mut out = Vec::new();
    Comparison::new(records).write(&mut out, format).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn tables_for_people_have_their_notes() {
    for format in [TableFormat::Text, TableFormat::Markdown, TableFormat::Latex] {
        let table = table(&records(), format);
        assert!(table.contains("speed vs") && table.contains("Time limit: 10 s"), "{table}");
    }
}

#[test]
fn json_keys_come_in_the_order_of_the_columns() {
    let csv = table(&records(), TableFormat::Csv);
    let json = table(&records(), TableFormat::Json);

    let keys = csv.lines().next().unwrap().split(',');
    let places: Vec<_> = keys.map(|key| json.find(&format!("\"{key}\":")).unwrap()).collect();
    assert!(json.starts_with(r#"{"engine":"sat","solved":3,"#) && places.is_sorted(), "{json}");
}

#[test]
fn no_runs_make_no_table_and_no_room_holds_no_text() {
    assert_eq!(table(&[], TableFormat::Text), "");
    assert_eq!(table(&[], TableFormat::Csv), "");
    assert_eq!(shortened("SEND", 0), "");
}

#[test]
fn written_answers_read_back_as_their_puzzles() {
    let puzzle = puzzle("TWO + TWO = FOUR");
    for format in [AnswerFormat::Json, AnswerFormat::Csv] {
        let mut writer = AnswerWriter::new(format, Goal::Unique);
        writer.open();
        writer.begin(&puzzle);
        let outcome = Solver::default().stream(&puzzle, |solution| {
            writer.solution(&puzzle, solution);
            ControlFlow::Continue(())
        });
        writer.finish(&puzzle, &outcome.unwrap());

        let read = Puzzle::parse(&writer.take(), puzzle.rules()).unwrap();
        assert_eq!(read.text(), puzzle.text());
    }
}

#[test]
fn a_failed_answer_is_whole_json_whether_or_not_it_was_begun() {
    let mut writer = AnswerWriter::new(AnswerFormat::Json, Goal::All);
    writer.begin(&puzzle("A = B"));
    writer.fail("A = B", "late");
    writer.fail("A =", "early");

    let rules = serde_json::to_string(puzzle("A = B").rules()).unwrap();
    let lines = [
        &format!(
            r#"{{"puzzle":"A = B","solutions":[],"rules":{rules},"status":"error","error":"late"}}"#
        ),
        r#"{"puzzle":"A =","status":"error","error":"early"}"#,
    ];
    assert_eq!(writer.take(), lines.join("\n") + "\n");
}

/// These read the picture as a person does, so they guard the drawing as well as the content.
#[cfg(feature = "plots")]
mod plots {
    use alphametic::compare::Summary;
    use alphametic::render::Figure;

    use super::records;

    /// The attributes and the text of each element with this name.
    fn elements<'a>(svg: &'a str, name: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let tags = svg.split('<').filter_map(move |tag| tag.strip_prefix(name)?.split_once('>'));
        tags.map(|(attributes, text)| (attributes, text.trim()))
    }

    fn pixels(attributes: &str, name: &str) -> i32 {
        let (_, rest) = attributes.split_once(&format!(" {name}=\"")).unwrap();
        rest.split('"').next().unwrap().parse().unwrap()
    }

    /// The label below and the label beside each circle of the chart. The first engine has circles.
    fn circles(svg: &str) -> Vec<(&str, &str)> {
        let label = |anchor: &str, coordinate: &str, at: i32| {
            let anchor = format!("text-anchor=\"{anchor}\"");
            let mut labels = elements(svg, "text").filter(|(attributes, text)| {
                attributes.contains(&anchor) && text.starts_with(|c: char| c.is_ascii_digit())
            });
            Some(labels.find(|(attributes, _)| pixels(attributes, coordinate) == at)?.1)
        };

        let read = |(circle, _)| {
            let below = label("middle", "x", pixels(circle, "cx"))?;
            let beside = label("end", "y", pixels(circle, "cy"))?;
            Some((below, beside))
        };
        elements(svg, "circle").filter_map(read).collect()
    }

    /// Whether this title is turned to run up the vertical axis.
    fn runs_upward(svg: &str, title: &str) -> bool {
        elements(svg, "text").find(|(_, text)| *text == title).unwrap().0.contains("rotate")
    }

    #[test]
    fn scatter_points_have_the_baseline_across_and_the_other_up() {
        let svg = Figure::scatter(&Summary::new(&records())).unwrap().svg().unwrap();
        assert_eq!(circles(&svg), [("1 ms", "1 s"), ("100 ms", "10 ms"), ("1 ms", "100 ms")]);
    }

    #[test]
    fn scatter_titles_have_the_baseline_across_and_the_other_up() {
        let svg = Figure::scatter(&Summary::new(&records())).unwrap().svg().unwrap();
        assert!(!runs_upward(&svg, "time of dfs (log scale)"));
        assert!(runs_upward(&svg, "time of sat (log scale)"));
        assert!(svg.contains("above the line, dfs is faster"));
    }

    #[test]
    fn cactus_points_are_the_sorted_times_over_their_ranks() {
        let svg = Figure::cactus(&Summary::new(&records())).unwrap().svg().unwrap();
        assert_eq!(circles(&svg), [("3", "1 s"), ("2", "100 ms"), ("1", "10 ms")]);
        assert!(!runs_upward(&svg, "puzzles solved"));
        assert!(runs_upward(&svg, "time for each puzzle (log scale)"));
    }

    #[test]
    fn a_plot_of_no_runs_is_refused() {
        assert!(Figure::cactus(&Summary::new(&[])).is_err());
        assert!(Figure::scatter(&Summary::new(&[])).is_err());
    }
}
