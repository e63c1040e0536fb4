//! The functions of the language, as one table.

/// A function that a puzzle can call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Test(Property),
    Not,
    Count,
    Sqrt,
    Factorial,
    Abs,
    Gcd,
    Lcm,
    Min,
    Max,
    DigitSum,
}

/// What a whole number may be. A fraction is none of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Property {
    Prime,
    Square,
    Cube,
    Triangular,
    Even,
    Odd,
    Palindrome,
}

/// What an argument or a result is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Number,
    Condition,
}

/// How many arguments a function takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arity {
    One,
    AtLeast(u32),
}

/// One row of [`FUNCTIONS`].
pub(crate) struct Signature {
    pub name: &'static str,
    pub function: Function,
    pub arity: Arity,
    pub takes: Sort,
    pub gives: Sort,
}

const fn test(name: &'static str, property: Property) -> Signature {
    Signature { gives: Sort::Condition, ..value(name, Function::Test(property), Arity::One) }
}

const fn value(name: &'static str, function: Function, arity: Arity) -> Signature {
    Signature { name, function, arity, takes: Sort::Number, gives: Sort::Number }
}

pub(crate) const FUNCTIONS: [Signature; 17] = [
    test("prime", Property::Prime),
    test("square", Property::Square),
    test("cube", Property::Cube),
    test("triangular", Property::Triangular),
    test("even", Property::Even),
    test("odd", Property::Odd),
    test("palindrome", Property::Palindrome),
    Signature {
        takes: Sort::Condition,
        gives: Sort::Condition,
        ..value("not", Function::Not, Arity::One)
    },
    Signature { takes: Sort::Condition, ..value("count", Function::Count, Arity::AtLeast(1)) },
    value("sqrt", Function::Sqrt, Arity::One),
    value("factorial", Function::Factorial, Arity::One),
    value("abs", Function::Abs, Arity::One),
    value("gcd", Function::Gcd, Arity::AtLeast(2)),
    value("lcm", Function::Lcm, Arity::AtLeast(2)),
    value("min", Function::Min, Arity::AtLeast(2)),
    value("max", Function::Max, Arity::AtLeast(2)),
    value("digitsum", Function::DigitSum, Arity::One),
];

/// The names of the functions and conditions that a puzzle can call.
pub fn function_names() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.iter().map(|signature| signature.name)
}

impl Signature {
    /// The function of this name, in any case. A test may have `is_` before its name.
    pub fn named(name: &str) -> Option<&'static Signature> {
        let name = name.to_ascii_lowercase();
        FUNCTIONS.iter().find(|row| {
            let is_test = matches!(row.function, Function::Test(_));
            name == row.name || (is_test && name.strip_prefix("is_") == Some(row.name))
        })
    }

    /// The name that is most like `name`, and how alike they are, from 0 to 1.
    pub fn nearest(name: &str) -> (&'static str, f64) {
        let name = name.to_ascii_lowercase();
        let name = name.strip_prefix("is_").or(name.strip_prefix("is")).unwrap_or(&name);
        let scores = function_names().map(|known| (known, strsim::jaro_winkler(name, known)));
        scores.max_by(|a, b| a.1.total_cmp(&b.1)).expect("the table has rows")
    }
}

/// The name that `text` starts with, if `(` follows it directly.
pub(crate) fn called_name(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(is_in_name);
    let name = &text[..text.len() - rest.len()];
    (!name.is_empty() && rest.starts_with('(')).then_some(name)
}

/// Whether `text` calls a function that gives a condition.
pub(crate) fn has_condition(text: &str) -> bool {
    let heads = text.split_inclusive('(').filter_map(|part| part.strip_suffix('('));
    let names = heads.filter_map(|head| head.rsplit(|c| !is_in_name(c)).next());
    names.filter_map(Signature::named).any(|signature| signature.gives == Sort::Condition)
}

/// `text` with a space for each character of a function's name, so that only words have letters.
pub(crate) fn without_names(text: &str) -> String {
    let blanked = |part: &str| {
        let head = part.strip_suffix('(').unwrap_or_default();
        let before = head.trim_end_matches(is_in_name);
        match Signature::named(&head[before.len()..]) {
            Some(_) => format!("{before}{}(", " ".repeat(head.len() - before.len())),
            None => part.to_owned(),
        }
    };
    text.split_inclusive('(').map(blanked).collect()
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphabetic() || c == '_'
}
