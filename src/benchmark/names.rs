//! File names that depend only on what a formula is, and that are safe in any shell and file system.

use std::hash::Hasher;

use fnv::FnvHasher;
use itertools::Itertools;

use crate::puzzle::Puzzle;

/// The most bytes for a puzzle's origin and for a strategy. With two hashes and a seed, a name
/// stays below the usual limit of 255.
const ORIGIN_BYTES: usize = 64;
const STRATEGY_BYTES: usize = 110;

/// Such as `planted-addends2-base10-width6-0123456789abcdef-sat-sum-binary-seed7.cnf`.
pub(super) fn file_name(puzzle: &Puzzle, label: &str, seed: Option<u64>) -> String {
    let identity = hash(&format!("{puzzle}\n{}", puzzle.rules()));
    let seed = seed.map(|seed| format!("-seed{seed}")).unwrap_or_default();
    format!("{}-{identity}-{}{seed}.cnf", origin(puzzle), strategy(label))
}

fn origin(puzzle: &Puzzle) -> String {
    let words = puzzle.origin().map(|origin| {
        let knobs = origin.knobs.iter().map(|(name, value)| format!("{name}{value}"));
        slug(&origin.family.iter().cloned().chain(knobs).join(" "), ORIGIN_BYTES)
    });
    words.filter(|words| !words.is_empty()).unwrap_or_else(|| "puzzle".into())
}

/// A label that loses something as a slug, as a solver's path does, is told apart by its hash.
fn strategy(label: &str) -> String {
    let slug = slug(label, STRATEGY_BYTES);
    let is_whole = slug == label.replace([':', '=', ','], "-");
    if is_whole { slug } else { format!("{slug}-{}", hash(label)) }
}

/// The ASCII letters and digits of `text` in small letters, with hyphens between its words.
fn slug(text: &str, most_bytes: usize) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric());

    let mut slug = words.filter(|word| !word.is_empty()).join("-").to_ascii_lowercase();
    slug.truncate(most_bytes);
    slug
}

/// FNV-1a is fixed by its definition, unlike the standard library's hash.
fn hash(text: &str) -> String {
    let mut hasher = FnvHasher::default();
    hasher.write(text.as_bytes());
    format!("{:016x}", hasher.finish())
}
