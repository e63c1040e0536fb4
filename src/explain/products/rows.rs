//! Recognises the rows of a long multiplication or division among the statements.

use itertools::Itertools;

use super::statement::{Statement, Word};
use crate::digit::Digit;
use crate::puzzle::{Relation, Symbol};

const ZERO: Symbol = Symbol::Digit(Digit(0));

#[derive(Default)]
pub(super) struct Rows {
    /// What a person calls each word.
    pub roles: Vec<(Word, String)>,
    /// What a person calls the statement at each of these places.
    pub titles: Vec<(usize, String)>,
    /// That the rows of a multiplication add up to its total.
    pub addition: Option<Statement>,
}

/// `first`, `second`, and so on, from 0.
pub(super) fn ordinal(at: usize) -> String {
    const SPELLED: [&str; 9] =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
    let number = at + 1;
    let ending = match (number / 10 % 10, number % 10) {
        (1, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    };
    SPELLED.get(at).map_or_else(|| format!("{number}{ending}"), |&word| word.into())
}

pub(super) fn recognise(statements: &[Statement]) -> Rows {
    multiplication(statements).or_else(|| division(statements)).unwrap_or_default()
}

/// Each later statement that multiplies `number` by one digit of `by`: its place, digit and result.
fn products<'a>(
    statements: &'a [Statement],
    number: &Word,
    by: &Word,
) -> Option<Vec<(usize, Symbol, &'a Word)>> {
    let product = |(at, statement): (usize, &'a Statement)| {
        let [left, right, row] = statement.as_product()?;
        (left == number && right.len() == 1 && by.contains(&right[0])).then(|| (at, right[0], row))
    };
    let found = statements.iter().enumerate().skip(1).filter_map(product).collect_vec();
    (!found.is_empty()).then_some(found)
}

fn multiplication(statements: &[Statement]) -> Option<Rows> {
    let first = statements.first().filter(|first| first.lone(1).is_some())?;
    let [top, multiplier, total] = first.as_product()?;
    let products = products(statements, top, multiplier)?;

    let mut rows = Rows::default();
    let roles = [(top, "the top number"), (multiplier, "the multiplier"), (total, "the total")];
    rows.roles.extend(roles.map(|(word, role)| (word.clone(), role.into())));
    rows.titles.push((0, "the whole multiplication".into()));
    for (count, &(at, _, row)) in products.iter().enumerate() {
        let role = format!("the {} row", ordinal(count));
        rows.roles.push((row.clone(), role.clone()));
        rows.titles.push((at, role));
    }

    let shifted = |(place, digit): (usize, &Symbol)| {
        let &(at, _, row) = products.iter().find(|product| product.1 == *digit)?;
        Some((at, vec![[row.clone(), vec![ZERO; place]].concat()]))
    };
    let digits = multiplier.iter().rev().enumerate().filter(|digit| *digit.1 != ZERO);
    let addends: Option<Vec<_>> = digits.map(shifted).collect();

    // A row that is longer than the total is refuted without adding, and might overflow.
    let fit = |addends: &Vec<(usize, Vec<Word>)>| {
        addends.len() > 1 && addends.iter().all(|addend| addend.1[0].len() <= total.len())
    };
    rows.addition = addends.filter(fit).map(|addends| Statement {
        sources: [0].into_iter().chain(addends.iter().map(|it| it.0)).unique().collect(),
        sides: [addends.into_iter().map(|it| it.1).collect(), vec![vec![total.clone()]]],
        relation: Relation::Equal,
        divided: false,
    });
    if rows.addition.is_some() {
        rows.titles.push((statements.len(), "the sum of the rows".into()));
    }
    Some(rows)
}

fn division(statements: &[Statement]) -> Option<Rows> {
    let first = statements.first()?;
    let dividend = first.lone(0)?;
    let [divisor, quotient] = &first.sides[1][0][..] else { return None };
    let products = products(statements, divisor, quotient)?;

    let mut rows = Rows::default();
    let roles = [(divisor, "the divisor"), (quotient, "the quotient"), (dividend, "the dividend")];
    rows.roles.extend(roles.map(|(word, role)| (word.clone(), role.into())));
    rows.roles.extend(first.sides[1].get(1).map(|term| (term[0].clone(), "the remainder".into())));
    rows.titles.push((0, "the whole division".into()));

    for (count, &(at, _, product)) in products.iter().enumerate() {
        let nth = ordinal(count);
        rows.roles.push((product.clone(), format!("the {nth} product")));
        rows.titles.push((at, format!("the {nth} product")));

        let subtraction = statements.get(at + 1).filter(|it| it.sides[1][0] == [product.clone()]);
        if let Some(subtraction) = subtraction {
            let difference = subtraction.sides[1].get(1).map(|term| term[0].clone());
            rows.roles.extend(difference.map(|word| (word, format!("the {nth} difference"))));
            rows.titles.push((at + 1, format!("the {nth} subtraction")));
        }
    }
    Some(rows)
}
