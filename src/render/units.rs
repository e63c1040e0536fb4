//! Times and ratios, to about three figures.

/// From these times, three figures round up to one of the next unit.
const LEAST_IN_MILLISECONDS: f64 = 0.9995e-3;
const LEAST_IN_SECONDS: f64 = 0.9995;
/// Lifts a number that will round up to a power of ten past that power.
const LIFT: f64 = 1.0005;
const MOST_DECIMALS: f64 = 9.0;

/// A unit of time.
#[derive(Clone, Copy)]
pub struct Unit {
    pub name: &'static str,
    in_a_second: f64,
}

impl Unit {
    /// The unit in which this time has one to three whole figures, if any has.
    pub fn suiting(seconds: f64) -> Unit {
        match seconds {
            ..LEAST_IN_MILLISECONDS => Unit { name: "µs", in_a_second: 1e6 },
            ..LEAST_IN_SECONDS => Unit { name: "ms", in_a_second: 1e3 },
            _ => Unit { name: "s", in_a_second: 1.0 },
        }
    }

    /// The number of these units, without their name.
    pub fn number(self, seconds: f64) -> String {
        figures(seconds * self.in_a_second)
    }
}

/// `12.0 µs`, `1.25 ms`.
pub fn time(seconds: f64) -> String {
    let unit = Unit::suiting(seconds);
    format!("{} {}", unit.number(seconds), unit.name)
}

/// `0.912–1.25×`.
pub fn ratio_range([low, high]: [f64; 2]) -> String {
    format!("{}–{}×", figures(low), figures(high))
}

/// `10 ms`, not `10.0 ms`.
pub fn short_time(seconds: f64) -> String {
    let unit = Unit::suiting(seconds);
    format!("{} {}", trimmed(&unit.number(seconds)), unit.name)
}

/// A number without the zeros at the end of its decimals.
pub fn trimmed(number: &str) -> &str {
    if number.contains('.') { number.trim_end_matches('0').trim_end_matches('.') } else { number }
}

/// A positive number to about three figures.
pub fn figures(value: f64) -> String {
    let magnitude = (value * LIFT).log10().floor();
    let decimals = if value > 0.0 { (2.0 - magnitude).clamp(0.0, MOST_DECIMALS) } else { 0.0 };
    format!("{value:.*}", decimals as usize)
}
