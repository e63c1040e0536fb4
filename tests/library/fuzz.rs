//! Damaged input to each parser. None may panic, and what is accepted must be usable.

use std::time::Duration;

use alphametic::compare::{Runs, Summary};
use alphametic::document::{Document, Entry};
use alphametic::encode::dimacs::VariableMap;
use alphametic::generate::WordList;
use alphametic::{Answer, Budget, Error, Puzzle, Rules, Solver, Strategy as Spec, verify};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::seeded;

fn soup(pieces: &'static str) -> impl Strategy<Value = String> {
    prop::collection::vec(select(pieces.split('¦').collect::<Vec<_>>()), 0..24)
        .prop_map(|pieces| pieces.concat())
}

/// `sample` with some bytes replaced, dropped or doubled.
fn damaged(sample: String) -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec((any::<Index>(), any::<u8>(), 0..3u8), 0..4).prop_map(move |edits| {
        let mut bytes = sample.clone().into_bytes();
        for (at, byte, kind) in edits {
            let at = at.index(bytes.len());
            match kind {
                0 => bytes[at] = byte,
                1 => drop(bytes.remove(at)),
                _ => bytes.insert(at, bytes[at]),
            }
        }
        bytes
    })
}

const TEXT: &str = "A¦BC¦x¦X¦é¦e\u{301}¦ß¦字¦0¦17¦?¦ ¦ ¦ ¦\n¦\n¦\r¦+¦ + ¦-¦*¦/¦%¦^¦=¦ = ¦<¦!¦(¦)¦'¦\"¦;¦&&¦,¦.¦:¦#¦[¦]¦{¦²¦⁻¦×¦≤¦＝¦\u{200B}¦----¦words¦result¦puzzle¦\t¦puzzle,base\n¦}¦О¦O¦//¦ab¦1. ¦|¦口¦\n---\n";

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn documents(text in soup(TEXT)) {
        for entry in Document::new(text.as_bytes()).chain(Document::argument(&text)) {
            let Entry::Puzzle(source) = entry else { continue };
            match source.parse(&Rules::default()) {
                Ok(puzzle) => {
                    prop_assert_eq!(&Puzzle::parse(puzzle.text(), puzzle.rules()).unwrap(), &puzzle);
                    let solved = Solver::default().timeout(Duration::from_millis(20)).solve(&puzzle);
                    prop_assert!(matches!(solved, Ok(_) | Err(Error::Limit(_))), "{solved:?}");
                }
                Err(Error::Syntax(error)) => prop_assert!(error.text.is_char_boundary(error.offset) && error.line >= 1),
                Err(error) => prop_assert!(false, "{error}"),
            }
        }
    }

    #[test]
    fn the_library_reads_an_argument_as_the_command_line_does(text in soup("A¦BC¦de¦x¦X¦7¦?¦ ¦+¦ + ¦ - ¦*¦//¦ = ¦=¦\n")) {
        let rules = Rules::default();
        let whole = match &Document::argument(&text).collect::<Vec<_>>()[..] {
            [Entry::Puzzle(source)] => source.parse(&rules).ok(),
            _ => None,
        };
        prop_assert_eq!(Puzzle::parse(&text, &rules).ok(), whole);
    }

    #[test]
    fn a_layout_keeps_every_row_or_is_refused(rows in prop::collection::vec(select(vec![" AB", "  C", "DEF", "+GH", "+ I", "-JK", "x L", "*M", "N*", "X 7", "O)PQ", "---", "---", "R S  T"]), 3..9)) {
        let text = rows.join("\n");
        let entries: Vec<Entry> = Document::new(text.as_bytes()).collect();
        if entries.iter().any(|entry| matches!(entry, Entry::Puzzle(source) if source.parse(&Rules::default()).is_ok())) {
            let [Entry::Puzzle(source)] = &entries[..] else { panic!("{text}\n{entries:?}") };
            let kept = |c: char| !c.is_alphanumeric() || "xX".contains(c) || source.text().contains(c);
            prop_assert!(text.chars().all(kept), "{text}\n{}", source.text());
        }
    }

    #[test]
    fn answers_and_word_lists(text in soup(TEXT)) {
        let verdict = verify(&crate::puzzle("A + BC = 1?"), &text, Budget::default());
        prop_assert!(matches!(verdict, Ok(_) | Err(Error::Invalid(_))));
        for read in [WordList::read, WordList::read_numbers] {
            prop_assert!(matches!(read(text.as_bytes(), &Rules::default()), Ok(_) | Err(Error::Invalid(_))));
        }
    }

    #[test]
    fn strategies(text in soup("sat:¦dfs:¦sat¦:¦sum=¦prune=¦solver=¦nines¦=¦*¦|¦,¦ ¦on¦order¦range¦é")) {
        for strategy in Spec::expand(&text).unwrap_or_default() {
            prop_assert!(strategy.engine().spec().starts_with(&strategy.label()[..3]));
        }
    }

    #[test]
    fn solver_output(text in soup("s ¦v ¦c ¦SAT¦SATISFIABLE¦UNSAT¦\n¦\n¦ ¦1¦-2¦0¦-¦99999999999999999999¦-9223372036854775808¦x")) {
        prop_assert!(matches!(Answer::read(text.as_bytes()), Ok(_) | Err(Error::Solver(_))));
    }

    #[test]
    fn variable_maps(bytes in damaged("c alphametic-map 1\nc puzzle {\"puzzle\":\"A = 1\",\"rules\":{\"base\":10},\"engine\":\"\",\"seed\":1}\nc digit A 1 2\np cnf 2 0".into())) {
        if let Ok((map, Ok(digits))) = VariableMap::read(&bytes[..]).map(|map| (map.clone(), map.digits(&[true; 3]))) {
            prop_assert_eq!(digits.len(), map.puzzle.names().len());
        }
    }

    #[test]
    fn runs_files(bytes in damaged(crate::compare::run("A = A", "dfs", "several", 0.5).repeat(2))) {
        if let Ok(runs) = Runs::read(&bytes[..]) {
            prop_assert!(Summary::new(&runs.records).standings().iter().all(|standing| standing.par2.is_finite()));
        }
    }
}
