//! The names of numbers, as puzzles write them: one word in capitals, with no accents.

mod english;
mod french;
mod german;
mod italian;
mod spanish;

/// The first number that has no name here.
const UNNAMED: u64 = 1_000_000;

/// A language whose number names are built in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Language {
    /// TWENTYONE
    #[default]
    #[cfg_attr(feature = "cli", value(alias = "en"))]
    English,
    /// VINGTETUN
    #[cfg_attr(feature = "cli", value(alias = "fr"))]
    French,
    /// EINUNDZWANZIG
    #[cfg_attr(feature = "cli", value(alias = "de"))]
    German,
    /// VEINTIUNO
    #[cfg_attr(feature = "cli", value(alias = "es"))]
    Spanish,
    /// VENTUNO
    #[cfg_attr(feature = "cli", value(alias = "it"))]
    Italian,
}

impl Language {
    /// The name of a number below a million.
    pub fn name(self, value: u64) -> Option<String> {
        let name = match self {
            Language::English => english::name,
            Language::French => french::name,
            Language::German => german::name,
            Language::Spanish => spanish::name,
            Language::Italian => italian::name,
        };
        (value < UNNAMED).then(|| name(value))
    }
}
