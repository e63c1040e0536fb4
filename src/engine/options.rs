//! The one table of engine options. Parsing, spelling, lists and `engines` all read it.

use std::sync::LazyLock;

use super::dfs::{Dfs, DigitOrder, LetterOrder, Prune, Textbook};
use super::outside::{Cp, Pb, Smt};
use super::sat::Sat;
use super::setting::{Configurable, Setting, Value, tabled, text};
use crate::backend::choice::Backend;
use crate::encode::{Lattice, Method, auto, distinct, product, sum};

impl Configurable for Dfs {
    const NAME: &'static str = "dfs";
    const SETTINGS: &'static [Setting<Dfs>] = &[Setting {
        key: "prune",
        values: || Prune::ALL.map(|prune| (prune.name(), prune.about())).into(),
        get: |dfs| dfs.prune.name(),
        set: |dfs, name| {
            Prune::ALL.into_iter().find(|prune| prune.name() == name).map(|it| dfs.prune = it)
        },
    }];
}

const LETTER_ORDERS: [(LetterOrder, Value); 5] = [
    (LetterOrder::Auto, ("auto", "the textbook search's own order of letters")),
    (LetterOrder::Weight, ("weight", "the heaviest letter first")),
    (LetterOrder::Column, ("column", "the letters of the units column first")),
    (LetterOrder::Frequency, ("frequency", "the letter that is written most often first")),
    (LetterOrder::Domain, ("domain", "at each node, the letter with the smallest domain")),
];

const DIGIT_ORDERS: [(DigitOrder, Value); 3] = [
    (DigitOrder::Up, ("up", "a textbook search tries the smallest digit first")),
    (DigitOrder::Down, ("down", "the largest digit first")),
    (DigitOrder::Random, ("random", "digits in an order drawn by --seed")),
];

fn textbook_cuts() -> impl Iterator<Item = Prune> {
    Prune::ALL.into_iter().filter(|prune| prune.is_textbook())
}

impl Configurable for Textbook {
    const NAME: &'static str = Dfs::NAME;
    const ALWAYS_SHOWN: &'static [&'static str] = &["prune"];
    const SETTINGS: &'static [Setting<Textbook>] = &[
        Setting {
            key: "prune",
            values: || textbook_cuts().map(|prune| (prune.name(), prune.about())).collect(),
            get: |it| it.prune.name(),
            set: |it, name| {
                textbook_cuts().find(|cut| cut.name() == name).map(|cut| it.prune = cut)
            },
        },
        tabled!(order, LETTER_ORDERS),
        tabled!(values, DIGIT_ORDERS),
    ];
}

const LATTICES: [(Lattice, Value); 5] = [
    (Lattice::Auto, ("auto", "on where the lattice is small beside the columns, or else bounds")),
    (Lattice::On, ("on", "the reduced lattice's equations, beside the columns")),
    (Lattice::Bounds, ("bounds", "columns only, over the digits that the lattice leaves")),
    (Lattice::Off, ("off", "no lattice")),
    (Lattice::Only, ("only", "the lattice in place of the linear equations' columns")),
];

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
    ($field:ident, $auto:expr) => {
        Setting {
            key: stringify!($field),
            values: || {
                static ABOUT: LazyLock<String> = LazyLock::new(|| $auto.to_string());
                [vec![("auto", ABOUT.as_str())], names($field::ALL)].concat()
            },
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
        automatic!(sum, auto::SUM),
        automatic!(distinct, auto::DISTINCT),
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
        tabled!("lattice", encoding.lattice, LATTICES),
        Setting {
            key: "solver",
            values: Backend::listed,
            get: |sat| sat.backend.name(),
            set: |sat, name| (!name.is_empty()).then(|| sat.backend = Backend::named(name)),
        },
        text!("args", args, []),
    ];
}

fn names<F>(methods: &[Method<F>]) -> Vec<Value> {
    methods.iter().map(|method| (method.name, method.about)).collect()
}

fn find<F: Copy>(methods: &[Method<F>], name: &str) -> Option<Method<F>> {
    methods.iter().find(|method| method.name == name).copied()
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

fn of<E: Configurable>() -> impl Iterator<Item = Listing> {
    E::SETTINGS.iter().flat_map(|setting| {
        (setting.values)().into_iter().map(|(name, about)| Listing {
            spec: format!("{}:{}={name}", E::NAME, setting.key),
            about,
            default: (setting.get)(&E::default()) == name,
        })
    })
}

/// The well-known values of the options of the engines that need another program.
pub fn outside_listings() -> Vec<Listing> {
    of::<Smt>().chain(of::<Pb>()).chain(of::<Cp>()).collect()
}

/// Every built-in value of every option of the engines that run in this process.
pub fn listings() -> Vec<Listing> {
    // A textbook search's cuts are among those of the DFS.
    let orders = of::<Textbook>().skip(textbook_cuts().count());
    of::<Dfs>().chain(orders).chain(of::<Sat>()).collect()
}
