//! Every encoder by truth table: for each input, the clauses can hold exactly when they should.

use alphametic::cnf::{Cnf, Lit};
use alphametic::encode::{Formula, Int, distinct, product, sum};
use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use varisat::ExtendFormula;

fn convert(lit: Lit) -> varisat::Lit {
    varisat::Lit::from_dimacs(lit.dimacs())
}

fn loaded(cnf: &Cnf) -> varisat::Solver<'static> {
    let mut solver = varisat::Solver::new();
    for clause in cnf.clauses() {
        solver.add_clause(&clause.iter().copied().map(convert).collect_vec());
    }
    solver
}

fn satisfiable(cnf: &Cnf, assumed: impl IntoIterator<Item = Lit>) -> bool {
    let mut solver = loaded(cnf);
    for lit in assumed.into_iter().filter(|&lit| lit != Lit::TRUE) {
        solver.add_clause(&[convert(lit)]);
    }
    solver.solve().unwrap()
}

/// Each combination of the integers' values, with the literals that select it.
fn rows(formula: &mut Formula, ints: &[Int]) -> Vec<(Vec<i64>, Vec<Lit>)> {
    ints.iter()
        .map(|&int| formula.one_hot(int).unwrap())
        .multi_cartesian_product()
        .map(|row| row.into_iter().unzip())
        .collect()
}

#[test]
fn at_most_one_allows_none_or_one() {
    for (method, size) in distinct::ALL.iter().cartesian_product(0..=10) {
        let mut formula = Formula::default();
        let inputs = formula.fresh_many(size);
        (method.encode)(&mut formula, &inputs).unwrap();
        let cnf = formula.into_cnf();
        for row in 0..1u32 << size {
            let assumed = inputs.iter().enumerate().map(|(at, lit)| lit.signed(row >> at & 1 == 1));
            assert_eq!(
                satisfiable(&cnf, assumed),
                row.count_ones() <= 1,
                "{} on {row:b}",
                method.name
            );
        }
    }
}

#[test]
fn a_sum_holds_exactly_when_it_is_zero() {
    let domains: [&[i64]; 4] =
        [&[0, 1], &[0, 1, 2, 3, 4], &[-2, 1, 5], &[3, 4, 5, 6, 7, 8, 9, 10, 11, 12]];
    // Each term is a variable and a coefficient. A variable may repeat.
    let equations: [&[(usize, i64)]; 6] = [
        &[],
        &[(1, 2)],
        &[(1, 1), (3, -1)],
        &[(0, 1), (1, 1), (2, 1), (3, -1)],
        &[(0, -7), (1, 3), (2, -2), (3, 1), (1, -1)],
        &[(1, 1), (1, 1), (1, 1), (2, 5), (0, -10), (3, -1)],
    ];
    for ((method, terms), (constant, viewed_first)) in sum::ALL
        .iter()
        .cartesian_product(equations)
        .cartesian_product([(0, false), (-4, true), (3, false)])
    {
        let mut formula = Formula::default();
        let ints = domains.map(|values| formula.int(values.iter().copied()).unwrap());
        // The order in which an integer's views are made must not matter.
        ints.iter().filter(|_| viewed_first).for_each(|&int| drop(formula.one_hot(int).unwrap()));
        method
            .equation(
                &mut formula,
                &terms.iter().map(|&(at, times)| ints[at].times(times)).collect_vec(),
                constant,
            )
            .unwrap();
        let (rows, cnf) = (rows(&mut formula, &ints), formula.into_cnf());
        for (values, assumed) in rows {
            let total = terms.iter().map(|&(at, times)| values[at] * times).sum::<i64>() + constant;
            assert_eq!(
                satisfiable(&cnf, assumed),
                total == 0,
                "{} on {terms:?} + {constant} at {values:?}",
                method.name
            );
        }
    }
}

#[test]
fn a_product_has_exactly_its_value() {
    for (method, (base, square)) in
        product::ALL.iter().cartesian_product([(2, false), (5, false), (5, true)])
    {
        let mut formula = Formula::default();
        let x = formula.int(-2..base).unwrap();
        let y = if square { x } else { formula.int(-1..base).unwrap() };
        let (parts, total) =
            ((method.encode)(&mut formula, x, y, base).unwrap(), formula.int(-10..20).unwrap());
        let terms = parts
            .iter()
            .map(|&(shift, part)| part.times(base.pow(shift as u32)))
            .chain([total.times(-1)])
            .collect_vec();
        sum::DIRECT.equation(&mut formula, &terms, 0).unwrap();
        let (rows, cnf) = (rows(&mut formula, &[x, y, total]), formula.into_cnf());
        for (values, assumed) in rows.into_iter().filter(|row| !square || row.0[0] == row.0[1]) {
            assert_eq!(
                satisfiable(&cnf, assumed),
                values[0] * values[1] == values[2],
                "{} at {values:?}",
                method.name
            );
        }
    }
}

/// Columns whose partial sums pass 256 and 1,024, at totals of zero and of nearly every other size.
#[test]
fn a_tall_column_in_a_large_base_holds_exactly_when_it_is_zero() {
    for (method, (base, scales)) in sum::ALL.iter().cartesian_product([
        (64, vec![1, 1, 1, 1, 1, 1, -1]),
        (10, vec![37, 29, 23, 19, 11, 7, -3]),
        (4, [vec![1; 100], vec![-1]].concat()),
    ]) {
        let mut formula = Formula::in_base(base as u32);
        let digits = scales.iter().map(|_| formula.int(0..base).unwrap()).collect_vec();
        let carry = formula.int(0..scales.iter().sum::<i64>()).unwrap();
        let mut terms = digits.iter().zip(&scales).map(|(int, &by)| int.times(by)).collect_vec();
        terms.push(carry.times(-base));
        method.equation(&mut formula, &terms, 0).unwrap();

        let view = |&int: &Int| formula.one_hot(int).unwrap();
        let views = digits.iter().chain([&carry]).map(view).collect_vec();
        let mut solver = loaded(&formula.into_cnf());
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut holding = 0;

        // Rows from all zeros up to all of the largest digit, with a random tilt.
        for top in (0..base).cycle().take(64) {
            let mut values = scales.iter().map(|_| rng.random_range(top / 2..=top)).collect_vec();
            let total =
                |values: &[i64]| values.iter().zip(&scales).map(|(v, by)| v * by).sum::<i64>();

            // The last digit makes the total a multiple of the base, so that some carry fits.
            let last = values.len() - 1;
            while total(&values) % base != 0 {
                values[last] = (values[last] + 1) % base;
            }

            for &(carry, _) in &views[last + 1] {
                let row = views.iter().zip(values.iter().chain([&carry]));
                solver.assume(&row.map(|(view, &v)| convert(view[v as usize].1)).collect_vec());

                let holds = total(&values) == carry * base;
                assert_eq!(
                    solver.solve().unwrap(),
                    holds,
                    "{} at {values:?}, {carry}",
                    method.name
                );
                holding += usize::from(holds);
            }
        }
        assert!(holding > 32);
    }
}
