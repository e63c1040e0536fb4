//! An engine's options, and how a strategy spells them.

use itertools::Itertools;

use super::spec::quoted;

/// A value's name, and what it does.
pub(super) type Value = (&'static str, &'static str);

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
    /// The options that a label shows even at their defaults.
    const ALWAYS_SHOWN: &'static [&'static str] = &[];
    const SETTINGS: &'static [Setting<Self>];
}

/// A choice among the rows of a table.
macro_rules! tabled {
    ($field:ident, $table:ident) => {
        tabled!(stringify!($field), $field, $table)
    };
    ($key:expr, $($field:ident).+, $table:ident) => {
        Setting {
            key: $key,
            values: || $table.map(|(_, value)| value).into(),
            get: |it| $table.iter().find(|row| row.0 == it.$($field).+).map_or("", |row| row.1.0),
            set: |it, name| $table.iter().find(|row| row.1.0 == name).map(|row| it.$($field).+ = row.0),
        }
    };
}
pub(super) use tabled;

/// Any text, with the values that are well known.
macro_rules! text {
    ($key:literal, $($field:ident).+, $known:expr) => {
        Setting {
            key: $key,
            values: || $known.into(),
            get: |it| &it.$($field).+,
            set: |it, text| (!text.is_empty()).then(|| it.$($field).+ = text.to_owned()),
        }
    };
}
pub(super) use text;

/// The engine's name and every option that has a value.
pub(super) fn spell<E: Configurable>(engine: &E) -> String {
    written(engine, |setting| !(setting.get)(engine).is_empty())
}

/// The engine's name and the options that are not at their default.
pub(super) fn label<E: Configurable>(engine: &E) -> String {
    let default = E::default();
    written(engine, |setting| {
        E::ALWAYS_SHOWN.contains(&setting.key) || (setting.get)(engine) != (setting.get)(&default)
    })
}

fn written<E: Configurable>(engine: &E, is_shown: impl Fn(&&Setting<E>) -> bool) -> String {
    let option =
        |setting: &Setting<E>| format!("{}={}", setting.key, quoted((setting.get)(engine)));
    let options = E::SETTINGS.iter().filter(is_shown).map(option).join(",");
    if options.is_empty() { E::NAME.to_owned() } else { format!("{}:{options}", E::NAME) }
}
