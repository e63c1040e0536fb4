//! The one table of engine options. Parsing, spelling, lists and `engines` all read it.

use itertools::Itertools;

use super::{Backend, Dfs, Prune, Sat};
use crate::encode::{Method, distinct, product, sum};

/// A value's name, and what it does.
type Value = (&'static str, &'static str);

/// One option of the engine `E`.
pub(super) struct Setting<E> {
    pub key: &'static str,
    pub values: fn() -> Vec<Value>,
    pub get: fn(&E) -> &str,
    /// `None` if the value is not one of this option's.
    pub set: fn(&mut E, &str) -> Option<()>,
}

pub(super) trait Configurable: Default + 'static {
    const NAME: &'static str;
    const SETTINGS: &'static [Setting<Self>];
}

const PRUNES: [(Prune, Value); 6] = [
    (Prune::Auto, ("auto", "the cheapest of weights, lattice and columns, by estimate")),
    (
        Prune::Weights,
        ("weights", "heaviest letter first; the rest are paired with distinct free digits"),
    ),
    (Prune::Lattice, ("lattice", "along a reduced basis of the linear equations' solutions")),
    (Prune::Columns, ("columns", "by low digits, whole columns and ranges; takes any puzzle")),
    (
        Prune::Range,
        ("range", "the baseline: each remaining letter gets the smallest or largest free digit"),
    ),
    (Prune::None, ("none", "no cut: every assignment is tested")),
];

impl Configurable for Dfs {
    const NAME: &'static str = "dfs";
    const SETTINGS: &'static [Setting<Dfs>] = &[Setting {
        key: "prune",
        values: || PRUNES.map(|row| row.1).into(),
        get: |dfs| PRUNES.iter().find(|row| row.0 == dfs.prune).map_or("", |row| row.1.0),
        set: |dfs, name| PRUNES.iter().find(|row| row.1.0 == name).map(|row| dfs.prune = row.0),
    }];
}

macro_rules! switch {
    ($field:ident, $on:literal, $off:literal) => {
        Setting {
            key: stringify!($field),
            values: || vec![("on", $on), ("off", $off)],
            get: |sat| if sat.encoding.$field { "on" } else { "off" },
            set: |sat, name| {
                matches!(name, "on" | "off").then(|| sat.encoding.$field = name == "on")
            },
        }
    };
}

/// A choice among a module's encodings, or `auto`.
macro_rules! automatic {
    ($field:ident, $auto:literal) => {
        Setting {
            key: stringify!($field),
            values: || [vec![("auto", $auto)], names($field::ALL)].concat(),
            get: |sat| sat.encoding.$field.map_or("auto", |method| method.name),
            set: |sat, name| {
                let chosen = find($field::ALL, name);
                (chosen.is_some() || name == "auto").then(|| sat.encoding.$field = chosen)
            },
        }
    };
}

impl Configurable for Sat {
    const NAME: &'static str = "sat";
    const SETTINGS: &'static [Setting<Sat>] = &[
        automatic!(sum, "totalizer, or radix from base 14 up"),
        automatic!(distinct, "pairwise, or product from base 20 up"),
        Setting {
            key: "product",
            values: || names(product::ALL),
            get: |sat| sat.encoding.product.name,
            set: |sat, name| find(product::ALL, name).map(|method| sat.encoding.product = method),
        },
        switch!(merge, "one term for each letter in a column", "one term for each occurrence"),
        switch!(
            narrow,
            "narrow digits and carries by bounds first",
            "encode the domains as the rules give them"
        ),
        switch!(
            cover,
            "say that every digit is used, when letters fill the base",
            "leave that implied"
        ),
        switch!(nines, "cast out nines: each equation also holds modulo base - 1", "columns only"),
        Setting {
            key: "solver",
            values: || {
                vec![(
                    "varisat",
                    "the built-in solver; any other value is a DIMACS solver's name or path",
                )]
            },
            get: |sat| match &sat.backend {
                Backend::Varisat => "varisat",
                Backend::Program(name) => name,
            },
            set: |sat, name| {
                let backend = if name == "varisat" {
                    Backend::Varisat
                } else {
                    Backend::Program(name.to_owned())
                };
                (!name.is_empty()).then(|| sat.backend = backend)
            },
        },
    ];
}

fn names<F>(methods: &[Method<F>]) -> Vec<Value> {
    methods.iter().map(|method| (method.name, method.about)).collect()
}

fn find<F: Copy>(methods: &[Method<F>], name: &str) -> Option<Method<F>> {
    methods.iter().find(|method| method.name == name).copied()
}

/// The engine's name and every option.
pub(super) fn spell<E: Configurable>(engine: &E) -> String {
    let options =
        E::SETTINGS.iter().map(|setting| format!("{}={}", setting.key, (setting.get)(engine)));
    format!("{}:{}", E::NAME, options.format(","))
}

/// The engine's name and the options that are not at their default.
pub(super) fn label<E: Configurable>(engine: &E) -> String {
    let default = E::default();
    let changed =
        E::SETTINGS.iter().filter(|setting| (setting.get)(engine) != (setting.get)(&default));
    let options =
        changed.map(|setting| format!("{}={}", setting.key, (setting.get)(engine))).join(",");
    if options.is_empty() { E::NAME.to_owned() } else { format!("{}:{options}", E::NAME) }
}

/// One built-in value of one option.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// A strategy that selects the value, such as `sat:sum=binary`.
    pub spec: String,
    /// What the value does.
    pub about: &'static str,
    /// Whether it is the option's default.
    pub default: bool,
}

/// Every built-in value of every option of every engine.
pub fn listings() -> Vec<Listing> {
    fn of<E: Configurable>() -> impl Iterator<Item = Listing> {
        E::SETTINGS.iter().flat_map(|setting| {
            (setting.values)().into_iter().map(|(name, about)| Listing {
                spec: format!("{}:{}={name}", E::NAME, setting.key),
                about,
                default: (setting.get)(&E::default()) == name,
            })
        })
    }
    of::<Dfs>().chain(of::<Sat>()).collect()
}
