//! Times and ratios, to about three figures.

/// From these times, three figures round up to one of the next unit.
const LEAST_IN_MILLISECONDS: f64 = 0.9995e-3;
const LEAST_IN_SECONDS: f64 = 0.9995;
/// Lifts a number that will round up to a power of ten past that power.
const LIFT: f64 = 1.0005;
const MOST_DECIMALS: f64 = 9.0;

/// `12.0 µs`, `1.25 ms`.
pub fn time(seconds: f64) -> String {
    let (value, unit) = match seconds {
        ..LEAST_IN_MILLISECONDS => (seconds * 1e6, "µs"),
        ..LEAST_IN_SECONDS => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    format!("{} {unit}", figures(value))
}

/// `10 ms`, not `10.0 ms`.
pub fn short_time(seconds: f64) -> String {
    time(seconds).replace(".00 ", " ").replace(".0 ", " ")
}

/// A positive number to about three figures.
pub fn figures(value: f64) -> String {
    let magnitude = (value * LIFT).log10().floor();
    let decimals = if value > 0.0 { (2.0 - magnitude).clamp(0.0, MOST_DECIMALS) } else { 0.0 };
    format!("{value:.*}", decimals as usize)
}
