//! How to install the solvers that people commonly name.

/// Each program, and the Debian package that has it.
const PACKAGES: [(&str, &str); 8] = [
    ("cadical", "cadical"),
    ("clasp", "clasp"),
    ("cryptominisat5", "cryptominisat"),
    ("cvc5", "cvc5"),
    ("minisat", "minisat"),
    ("minizinc", "minizinc"),
    ("picosat", "picosat"),
    ("z3", "z3"),
];

/// What to do about a program that was not found.
pub(super) fn how_to_install(program: &str) -> String {
    match PACKAGES.iter().find(|(name, _)| *name == program) {
        Some((_, package)) => {
            format!(
                "install it, as with `apt install {package}` on Debian or Ubuntu, or give its path"
            )
        }
        None => "install it on the PATH, or give its path".to_owned(),
    }
}
