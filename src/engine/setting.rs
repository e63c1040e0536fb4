//! An engine's options, and how a strategy spells them.

use itertools::Itertools;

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

/// The engine's name and every option.
pub(super) fn spell<E: Configurable>(engine: &E) -> String {
    let options =
        E::SETTINGS.iter().map(|setting| format!("{}={}", setting.key, (setting.get)(engine)));
    format!("{}:{}", E::NAME, options.format(","))
}

/// The engine's name and the options that are not at their default.
pub(super) fn label<E: Configurable>(engine: &E) -> String {
    let default = E::default();
    let changed = E::SETTINGS.iter().filter(|setting| {
        E::ALWAYS_SHOWN.contains(&setting.key) || (setting.get)(engine) != (setting.get)(&default)
    });
    let options =
        changed.map(|setting| format!("{}={}", setting.key, (setting.get)(engine))).join(",");
    if options.is_empty() { E::NAME.to_owned() } else { format!("{}:{options}", E::NAME) }
}
