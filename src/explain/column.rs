//! A column in words: `S + M + carry ends in O`, or with what is known put in, `S + 1 = 10 + O`.

use itertools::Itertools;

use super::board::Board;
use super::grounds::Grounds;
use crate::digit::DigitSet;
use crate::puzzle::Symbol;

/// Something that is added more often than this is written as a product.
const MOST_REPEATS: usize = 3;

impl Board<'_> {
    /// The column as it stands in the sum.
    pub fn column_as_written(&self, place: usize, grounds: &Grounds) -> String {
        let mut sides = [0, 1].map(|side| self.entries(side, place, |_| None));
        if self.known(grounds, self.carry_into(place)) != Some(0) {
            sides[0].push("carry".into());
        }
        self.relate(sides, (place + 1 == self.columns.len()).then_some(0))
    }

    /// The column with the known values put in, less the letters that are on both sides. With a
    /// `swap` of `(letter, other, gap)`, the letter is written as the other plus the gap.
    pub fn column_as_known(
        &self,
        place: usize,
        grounds: &Grounds,
        swap: Option<(usize, usize, i64)>,
    ) -> String {
        let mut sides = [0, 1].map(|side| self.entries(side, place, |it| self.known(grounds, it)));
        if let Some((letter, other, gap)) = swap {
            let name = self.name(letter);
            let counts = sides.each_ref().map(|side| side.iter().filter(|it| **it == name).count());
            for entry in sides.iter_mut().flatten().filter(|entry| **entry == name) {
                *entry = self.name(other);
            }
            add_number(&mut sides, gap * (counts[0] as i64 - counts[1] as i64));
        }

        let names = (0..self.letters()).map(|letter| self.name(letter));
        for name in names.filter(|name| !name.starts_with(|c: char| c.is_ascii_digit())) {
            let find = |side: &Vec<String>| side.iter().position(|entry| *entry == name);
            while let [Some(left), Some(right)] = sides.each_ref().map(find) {
                sides[0].remove(left);
                sides[1].remove(right);
            }
        }

        // A 0 that is added says nothing, but one that stands alone is what the column ends in.
        sides[0].retain(|entry| entry != "0");

        match self.known(grounds, self.carry_into(place)) {
            Some(carry) => add_number(&mut sides, carry),
            None => sides[0].push("carry".into()),
        }
        self.relate(sides, self.known(grounds, self.carry_into(place + 1)))
    }

    /// A variable's value, if the grounds give it. Nothing is carried at the ends of the sum.
    fn known(&self, grounds: &Grounds, variable: usize) -> Option<i64> {
        let is_end = [0, self.columns.len()].map(|it| self.carry_into(it)).contains(&variable);
        let values = if is_end { DigitSet::ZERO } else { grounds.of(variable)? };
        self.numbers(variable, values).into_iter().exactly_one().ok()
    }

    fn entries(
        &self,
        side: usize,
        place: usize,
        known: impl Fn(usize) -> Option<i64>,
    ) -> Vec<String> {
        let write = |symbol| match symbol {
            Symbol::Digit(digit) => digit.to_string(),
            Symbol::Letter(letter) => known(letter.index())
                .map_or_else(|| self.name(letter.index()), |value| value.to_string()),
        };
        self.symbols(side, place).map(write).collect()
    }

    /// An equation if the carry out is known, and otherwise what the left side ends in.
    fn relate(&self, mut sides: [Vec<String>; 2], carry_out: Option<i64>) -> String {
        if let Some(carry) = carry_out {
            let tens = carry * self.base();
            match sides[1].iter().exactly_one().ok().and_then(|it| it.parse::<i64>().ok()) {
                Some(digit) if tens > 0 => sides[1] = vec![(tens + digit).to_string()],
                _ if tens > 0 => sides[1].insert(0, tens.to_string()),
                _ => add_number(&mut sides, -tens),
            }
        }

        let is_digit = |entry: &String| !entry.parse::<i64>().is_ok_and(|it| it >= self.base());
        let has_one_digit = sides[1].len() <= 1 && sides[1].iter().all(is_digit);
        let [left, right] = sides.map(|entries| added(&entries));
        match carry_out {
            Some(_) if left == "carry" => format!("the carry alone makes {right}"),
            Some(_) => format!("{left} = {right}"),
            None if has_one_digit => format!("{left} ends in {right}"),
            None => format!("{left} ends in the same digit as {right}"),
        }
    }
}

/// Adds a number to the left side, or if it is negative its opposite to the right.
fn add_number(sides: &mut [Vec<String>; 2], number: i64) {
    if number != 0 {
        sides[usize::from(number < 0)].push(number.abs().to_string());
    }
}

fn added(entries: &[String]) -> String {
    let counts = entries.iter().counts();
    let mut seen = Vec::new();
    let mut terms = entries.iter().filter_map(|entry| match counts[entry] {
        ..=MOST_REPEATS => Some(entry.clone()),
        _ if seen.contains(&entry) => None,
        times => {
            seen.push(entry);
            Some(format!("{times} × {entry}"))
        }
    });
    if entries.is_empty() { "0".into() } else { terms.join(" + ") }
}
