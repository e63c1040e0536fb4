//! Random puzzles that are small enough for the brute force.

use alphametic::{Digit, DigitSet, DigitUse, Given, LeadingZero, Name, Rules};
use num_bigint::BigUint;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{Case, Expr};

/// The most assignments that the brute force is asked to try.
const ASSIGNMENTS: u64 = 20_000;

fn letters_for(base: u32) -> usize {
    (ASSIGNMENTS.ilog(base.into()) as usize).min(base as usize + 1).min(7)
}

fn word(symbols: Vec<char>, longest: usize) -> impl Strategy<Value = Expr> + Clone {
    vec(select(symbols), 1..=longest).prop_map(|word| Expr::Word(word.into_iter().collect()))
}

fn join(terms: impl IntoIterator<Item = (&'static str, Expr)>) -> Expr {
    let mut terms = terms.into_iter();
    let first = terms.next().unwrap().1;
    terms.fold(first, |sum, (operator, term)| Expr::Binary(sum.into(), operator, term.into()))
}

/// The cases, about half of them under house rules.
fn with_rules(cases: impl Strategy<Value = Case>) -> impl Strategy<Value = Case> {
    use {DigitUse::*, LeadingZero::*};
    let options = (
        select(vec![Single, Single, Never, Always]),
        select(vec![Distinct, Distinct, Distinct, Any, Balanced]),
    );
    let extras = (
        prop::option::weighted(0.15, any::<[u64; 2]>()),
        prop::option::weighted(0.15, any::<[Index; 2]>()),
    );
    let ruled = (cases, options, extras).prop_map(
        |(mut case, (leading_zero, digit_use), (digits, given))| {
            let digits = digits
                .map(|[a, b]| DigitSet(a | b) & DigitSet::below(case.rules.base))
                .filter(|set| !set.is_empty());
            case.rules = Rules { leading_zero, digit_use, digits, ..case.rules };
            let letters: Vec<char> = case.unknowns().0.into_iter().filter(|&c| c != '?').collect();
            if let Some([letter, digit]) = given.filter(|_| !letters.is_empty()) {
                let digits: Vec<Digit> = case.rules.letter_digits().iter().collect();
                case.rules.assign.push(Given {
                    name: Name::Letter(*letter.get(&letters)),
                    digit: *digit.get(&digits),
                });
            }
            case
        },
    );
    ruled.prop_filter("too many unknowns", |case| {
        (case.unknowns().0.len() as u32) <= ASSIGNMENTS.ilog(case.rules.base.into())
    })
}

fn base() -> impl Strategy<Value = u32> {
    prop_oneof![4 => 2..=7u32, 2 => Just(10), 1 => 8..=64u32]
}

/// Random words added and subtracted on both sides, so mostly with no solution or with few.
fn arbitrary_sum() -> impl Strategy<Value = Case> {
    base().prop_flat_map(|base| {
        let side = vec(
            (select(vec!["+", "+", "-"]), word(('A'..='Z').take(letters_for(base)).collect(), 3)),
            1..4,
        )
        .prop_map(join);
        (side.clone(), side).prop_map(move |(left, right)| Case {
            chains: vec![(left, vec![("=", right)])],
            rules: Rules::in_base(base),
        })
    })
}

/// True sums, some far wider than a machine integer, and systems of them. Digits that have no
/// letter are written as literals.
fn planted(systems: usize) -> impl Strategy<Value = Case> {
    (2..=10u32, prop_oneof![3 => 1..5usize, 1 => 20..45usize]).prop_flat_map(
        move |(base, width)| {
            let sum = vec(vec(0..base as u8, 1..=width), 1..5);
            (vec(sum, 1..=systems), Just(Vec::from_iter(0..base as u8)).prop_shuffle()).prop_map(
                move |(sums, order)| {
                    let spell = |digits: &[u8]| {
                        let symbol = |digit: &u8| {
                            order
                                .iter()
                                .take(letters_for(base))
                                .position(|d| d == digit)
                                .map_or(b'0' + digit, |at| b'A' + at as u8)
                        };
                        Expr::Word(digits.iter().map(symbol).map(char::from).collect())
                    };
                    let chain = |addends: &Vec<Vec<u8>>| {
                        let total: BigUint = addends
                            .iter()
                            .map(|digits| BigUint::from_radix_be(digits, base).unwrap())
                            .sum();
                        (
                            join(addends.iter().map(|digits| ("+", spell(digits)))),
                            vec![("=", spell(&total.to_radix_be(base)))],
                        )
                    };
                    Case { chains: sums.iter().map(chain).collect(), rules: Rules::in_base(base) }
                },
            )
        },
    )
}

/// One equation of words that are added and subtracted.
pub fn sum() -> impl Strategy<Value = Case> {
    with_rules(prop_oneof![arbitrary_sum(), planted(1)])
}

pub fn linear() -> impl Strategy<Value = Case> {
    with_rules(prop_oneof![arbitrary_sum(), planted(1), planted(3)])
}

/// Anything in the language.
pub fn expression() -> impl Strategy<Value = Case> {
    with_rules((2..=10u32).prop_flat_map(|base| {
        let letters = ('A'..='Z').take(letters_for(base).min(4) - 1);
        let symbols: Vec<char> = letters.cycle().take(12).chain(['0', '1', '?', char::from_digit(base - 1, 10).unwrap()]).collect();
        let leaf = prop_oneof![4 => word(symbols.clone(), 1), 3 => word(symbols, 3), 1 => (0..30u32).prop_map(Expr::Constant)];
        let expr = leaf.prop_recursive(3, 6, 2, |inner| {
            let operator = select(vec!["+", "-", "-", "*", "*", "/", "//", "%", "^", "^"]);
            let binary = (inner.clone(), operator, inner.clone()).prop_map(|(a, operator, b)| Expr::Binary(a.into(), operator, b.into()));
            prop_oneof![8 => binary, 1 => inner.prop_map(|inner| Expr::Minus(inner.into()))]
        });
        let relation = select(vec!["=", "=", "=", "=", "!=", "<", "<=", ">", ">="]);
        let few = |most| prop_oneof![4 => Just(1), 1 => 1..=most];
        let chain = few(2usize).prop_flat_map(move |links| (expr.clone(), vec((relation.clone(), expr.clone()), links)));
        few(2).prop_flat_map(move |count| vec(chain.clone(), count)).prop_map(move |chains| Case { chains, rules: Rules::in_base(base) })
    }))
}

/// Tests of a number, values of one number, values of several, and functions of conditions.
pub const FUNCTIONS: [&[&str]; 4] = [
    &["prime", "square", "cube", "triangular", "even", "odd", "palindrome"],
    &["sqrt", "√", "^(1/3)", "^(3/2)", "factorial", "!", "abs", "abs", "digitsum", "digitsum"],
    &["gcd", "lcm", "min", "max"],
    &["not", "count"],
];

/// Conditions, functions, roots, factorials and decimals, among the plain operators.
pub fn with_functions() -> impl Strategy<Value = Case> {
    with_rules((3..=10u32).prop_flat_map(|base| {
        let symbols = vec!['A', 'B', 'C', 'A', 'B', '1', '2'];
        let call = move |(name, arguments)| Expr::Call(name, base, arguments);
        let binary = |(a, sign, b): (Expr, _, Expr)| Expr::Binary(a.into(), sign, b.into());
        let relation = || select(vec!["=", "=", "=", "!=", "<", "<=", ">", ">="]);

        let digit = select(symbols.clone());
        let decimal = (digit.clone(), digit)
            .prop_map(move |(whole, part)| Expr::Decimal(whole.into(), format!("0{part}"), base));
        let leaf = prop_oneof![6 => word(symbols, 2), 1 => decimal];
        let number = leaf.prop_recursive(2, 5, 2, move |inner| {
            let operator = select(vec!["+", "-", "-", "*", "/"]);
            prop_oneof![
                (inner.clone(), operator, inner.clone()).prop_map(binary),
                (select(FUNCTIONS[1]), vec(inner.clone(), 1)).prop_map(call),
                (select(FUNCTIONS[2]), vec(inner, 2..=3)).prop_map(call),
            ]
        });

        let test = (select(FUNCTIONS[0]), vec(number.clone(), 1)).prop_map(call);
        let comparison = (number.clone(), relation(), number.clone()).prop_map(binary);
        let condition = prop_oneof![test.clone(), comparison];
        let denial = (Just("not"), vec(condition.clone(), 1)).prop_map(call);
        let count =
            (Just("count"), vec(prop_oneof![condition, denial.clone()], 1..=2)).prop_map(call);

        let side = prop_oneof![3 => number.clone(), 1 => count];
        let chain = prop_oneof![
            (side, vec((relation(), number), 1)),
            prop_oneof![test, denial].prop_map(|claim| (claim, Vec::new())),
        ];
        chain.prop_map(move |chain| Case { chains: vec![chain], rules: Rules::in_base(base) })
    }))
}
