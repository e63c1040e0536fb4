//! The options of the outside engines.

use super::{Cp, Pb, Program, Smt};
use crate::engine::setting::{Configurable, Setting, Value, tabled, text};
use crate::export::Formulation;

const MODELS: [(Formulation, Value); 2] = [
    (Formulation::Columns, ("columns", "an equation for each column, joined by carries")),
    (Formulation::Weights, ("weights", "one equation, with a weight for each letter")),
];

impl Configurable for Smt {
    const NAME: &'static str = "smt";
    const ALWAYS_SHOWN: &'static [&'static str] = &["solver"];
    const SETTINGS: &'static [Setting<Smt>] = &[
        text!(
            "solver",
            solver.program,
            [
                ("z3", "the program Z3; any other value is an SMT solver's name or path"),
                ("cvc5", "the program cvc5"),
            ]
        ),
        tabled!(model, MODELS),
        text!("args", solver.args, []),
    ];
}

impl Configurable for Pb {
    const NAME: &'static str = "pb";
    const ALWAYS_SHOWN: &'static [&'static str] = &["solver"];
    const SETTINGS: &'static [Setting<Pb>] = &[
        text!(
            "solver",
            solver.program,
            [("clasp", "the program clasp; any other value is an OPB solver's name or path"),]
        ),
        tabled!(model, MODELS),
        text!("args", solver.args, []),
    ];
}

impl Configurable for Cp {
    const NAME: &'static str = "cp";
    const ALWAYS_SHOWN: &'static [&'static str] = &["solver"];
    const SETTINGS: &'static [Setting<Cp>] = &[
        text!(
            "solver",
            solver,
            [("gecode", "Gecode; any other value is one of `minizinc --solvers`"),]
        ),
        tabled!(model, MODELS),
        text!(
            "minizinc",
            minizinc.program,
            [("minizinc", "the program MiniZinc; any other value is its path"),]
        ),
        text!("args", minizinc.args, []),
    ];
}

impl Configurable for Program {
    const NAME: &'static str = "program";
    const SETTINGS: &'static [Setting<Program>] = &[
        text!("command", command.program, []),
        tabled!(model, MODELS),
        text!("args", command.args, []),
    ];
}
