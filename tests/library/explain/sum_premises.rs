//! A step of a sum names its premises, they hold, and its conclusion follows from them alone.

use alphametic::explain::{Kind, Premise, Step, Subject};
use alphametic::{DigitUse, Letter, Model, Puzzle, Symbol};
use itertools::Itertools;

type Fact = (Subject, Vec<i64>);

pub fn assert_each_step_stands_alone(puzzle: &Puzzle, steps: &[Step]) {
    // Counting letters and digits is all there is to such a puzzle.
    if Model::new(puzzle).unwrap().lacks_digits() {
        return;
    }

    // What is established, outside all cases and inside each one that is open.
    let mut known = vec![by_the_rules(puzzle)];
    for step in steps {
        known.truncate(step.depth + 1);
        for premise in &step.premises {
            let context = format!("{puzzle}: {premise:?} in {}", step.text);
            assert!(is_established(puzzle, premise, &known[step.depth]), "{context}");
            assert!(is_named(puzzle, premise, &step.text), "{context}");
        }

        match step.kind {
            Kind::Case => known.push(known[step.depth].clone()),
            _ => assert_follows(puzzle, step),
        }
        known.last_mut().unwrap().extend(step.facts.iter().cloned());
    }
}

/// The digits that the rules and hints allow, and the carries that so many words can make.
fn by_the_rules(puzzle: &Puzzle) -> Vec<Fact> {
    let rules = puzzle.rules();
    let base = i64::from(rules.base);
    let mut facts = Vec::new();

    let model = Model::new(puzzle).unwrap();
    for letter in model.letters() {
        let digits = model.domain(letter).iter().map(|digit| digit.value());
        facts.push((Subject::Letter(letter), digits.collect()));
    }

    let mut most = [0, 0];
    for column in 1..width(puzzle) {
        for (most, side) in most.iter_mut().zip(symbols(puzzle, column)) {
            *most = (*most + side.len() as i64 * (base - 1)) / base;
        }
        facts.push((Subject::Carry(column), (-most[1]..=most[0]).collect()));
    }
    facts
}

fn is_established(puzzle: &Puzzle, premise: &Premise, known: &[Fact]) -> bool {
    let rules = puzzle.rules();
    match premise {
        Premise::Fact(subject, values) => known
            .iter()
            .any(|fact| fact.0 == *subject && fact.1.iter().all(|it| values.contains(it))),
        Premise::Leading(letter) => puzzle.words().any(|word| {
            word[0] == Symbol::Letter(*letter) && !rules.leading_zero.allows(word.len())
        }),
        Premise::Differ(letters) => {
            rules.digit_use != DigitUse::Any
                && letters.iter().all_unique()
                && letters.iter().all(|letter| !puzzle.names()[letter.index()].is_wildcard())
        }
        Premise::Column(column) => (1..=width(puzzle)).contains(column),
        _ => false,
    }
}

fn is_named(puzzle: &Puzzle, premise: &Premise, text: &str) -> bool {
    let name = |letter: &Letter| puzzle.names()[letter.index()].to_string();
    let names = |letter: &Letter| text.split([' ', ',', '.', ':']).any(|word| word == name(letter));
    match premise {
        Premise::Fact(Subject::Letter(letter), _) => names(letter),
        Premise::Fact(Subject::Carry(column), _) => {
            text.contains(&format!("column {column} carries"))
        }
        Premise::Leading(letter) => {
            text.contains(&format!("{} is not 0 (it starts a word)", name(letter)))
        }
        Premise::Differ(letters) => {
            letters.iter().all(names) && (text.contains("differ") || text.contains("taken"))
        }
        Premise::Column(column) => text.contains(&format!("In column {column},")),
        _ => false,
    }
}

fn width(puzzle: &Puzzle) -> usize {
    puzzle.words().map(<[Symbol]>::len).max().unwrap()
}

fn symbols(puzzle: &Puzzle, column: usize) -> [Vec<Symbol>; 2] {
    let symbol = |word: &&[Symbol]| word.iter().rev().nth(column - 1).copied();
    puzzle.as_sum().unwrap().map(|words| words.iter().filter_map(symbol).collect())
}

/// What a column's subjects are multiplied by, and what they must then add up to.
fn equation(puzzle: &Puzzle, column: usize) -> (Vec<(Subject, i64)>, i64) {
    let mut terms = Vec::new();
    let mut total = 0;
    for (side, sign) in symbols(puzzle, column).into_iter().zip([1, -1]) {
        for symbol in side {
            match symbol {
                Symbol::Letter(letter) => terms.push((Subject::Letter(letter), sign)),
                Symbol::Digit(digit) => total -= sign * digit.value(),
            }
        }
    }

    terms.extend((column > 1).then(|| (Subject::Carry(column - 1), 1)));
    let base = i64::from(puzzle.rules().base);
    terms.extend((column < width(puzzle)).then_some((Subject::Carry(column), -base)));
    (terms, total)
}

/// A subject is multiplied by this in an equation.
fn weight(terms: &[(Subject, i64)], subject: Subject) -> i64 {
    terms.iter().filter(|term| term.0 == subject).map(|term| term.1).sum()
}

/// Looks at every way to meet the premises. A carry that they leave free may be far out of range.
fn assert_follows(puzzle: &Puzzle, step: &Step) {
    let mut equations = Vec::new();
    let mut groups = Vec::new();
    let mut limits: Vec<Fact> = Vec::new();
    let digits = (0..i64::from(puzzle.rules().base)).collect_vec();
    for premise in &step.premises {
        match premise {
            Premise::Column(column) => equations.push(equation(puzzle, *column)),
            Premise::Differ(letters) => {
                groups.push(letters.iter().map(|&it| Subject::Letter(it)).collect_vec())
            }
            Premise::Fact(subject, values) => limits.push((*subject, values.clone())),
            Premise::Leading(letter) => {
                limits.push((Subject::Letter(*letter), digits[1..].to_vec()))
            }
            _ => unreachable!("a sum has no other premise"),
        }
    }

    let weighed = equations.iter().flat_map(|(terms, _)| {
        terms.iter().map(|term| term.0).filter(|&subject| weight(terms, subject) != 0)
    });
    let spoken_of = limits.iter().chain(&step.facts).map(|fact| fact.0);
    let mut domains: Vec<Fact> = Vec::new();
    for subject in weighed.chain(spoken_of).chain(groups.concat()) {
        let far = puzzle.words().count() as i64 + 2;
        let mut values = match subject {
            Subject::Letter(_) => digits.clone(),
            Subject::Carry(_) => (-far..=far).collect(),
        };
        values.retain(|value| limits.iter().all(|it| it.0 != subject || it.1.contains(value)));
        if domains.iter().all(|domain| domain.0 != subject) {
            domains.push((subject, values));
        }
    }

    let at = |subject: Subject| domains.iter().position(|domain| domain.0 == subject).unwrap();
    let groups =
        groups.iter().map(|group| group.iter().map(|&it| at(it)).collect_vec()).collect_vec();
    let weights = |terms| domains.iter().map(|domain| weight(terms, domain.0)).collect_vec();
    let equations = equations.iter().map(|it| (weights(&it.0), it.1)).collect_vec();

    for values in domains.iter().map(|it| it.1.iter().copied()).multi_cartesian_product() {
        let total = |weights: &[i64]| weights.iter().zip(&values).map(|(a, b)| a * b).sum::<i64>();
        let meets = equations.iter().all(|it| total(&it.0) == it.1)
            && groups.iter().all(|group| group.iter().map(|&at| values[at]).all_unique());
        if meets {
            let concluded = step.facts.iter().all(|fact| fact.1.contains(&values[at(fact.0)]));
            let follows = step.kind != Kind::Contradiction && concluded;
            assert!(follows, "{puzzle}: {values:?} for {domains:?} in {}", step.text);
        }
    }
}
