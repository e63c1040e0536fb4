//! Standard output and error, and the progress bar that shares the screen with them.

use std::borrow::Cow;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::OnceLock;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);

static BAR: OnceLock<ProgressBar> = OnceLock::new();

/// Shows a bar if the work lasts and standard error is a terminal. Without a `length` it spins.
pub fn start_progress(length: Option<u64>) {
    if !io::stderr().is_terminal() || std::env::var_os("TERM").is_some_and(|term| term == "dumb") {
        return;
    }
    let bar =
        BAR.get_or_init(|| ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden()));
    let show = move || {
        std::thread::sleep(PATIENCE);
        let template = if length.is_some() {
            "{bar:30} {percent}% {elapsed} {wide_msg}"
        } else {
            "{spinner} {elapsed} {wide_msg}"
        };
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        if !bar.is_finished() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(Duration::from_millis(100));
        }
    };
    // Without the thread there is no bar, which is no reason to stop.
    let _ = std::thread::Builder::new().spawn(show);
}

pub fn progress(position: u64, message: impl FnOnce() -> String) {
    if let Some(bar) = BAR.get() {
        bar.set_position(position);
        bar.set_message(printable(&message()).into_owned());
    }
}

pub fn end_progress() {
    BAR.get().inspect(|bar| bar.finish_and_clear());
}

fn aside<T>(print: impl FnOnce() -> T) -> T {
    match BAR.get() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

/// Standard output, with nothing held back.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut out = io::stdout().lock();
        aside(|| out.write_all(bytes).and_then(|()| out.flush())).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Prints what `write` writes, in large pieces.
pub fn print(write: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, Stdout);
    write(&mut out).and_then(|()| out.flush())
}

/// Writes to standard error. If that fails, there is nobody left to tell.
pub fn say(text: &str) {
    if !text.is_empty() {
        let _ = aside(|| io::stderr().write_all(text.as_bytes()));
    }
}

pub fn note(text: &str) -> String {
    format!("note: {}\n", printable(text))
}

/// Whether a character would steer a terminal, end a line or reorder text.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

/// Users' text, safe to show.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    text.replace('\t', " ").replace(is_unprintable, "\u{FFFD}").into()
}

/// At most `most` characters of `text`.
pub fn shortened(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most - 1) {
        Some((at, _)) if text.chars().nth(most).is_some() => format!("{}…", &text[..at]).into(),
        _ => text.into(),
    }
}

/// A time to about three figures: `12 µs`, `1.25 ms`.
pub fn time(seconds: f64) -> String {
    let (value, unit) = match seconds {
        ..0.9995e-3 => (seconds * 1e6, "µs"),
        ..0.9995 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    format!("{} {unit}", figures(value))
}

/// `100 ms`, not `100.0 ms`.
pub fn short_time(seconds: f64) -> String {
    time(seconds).replace(".00 ", " ").replace(".0 ", " ")
}

/// A positive number to about three figures.
pub fn figures(value: f64) -> String {
    let decimals =
        if value > 0.0 { (2.0 - (value * 1.0005).log10().floor()).clamp(0.0, 9.0) } else { 0.0 };
    format!("{value:.*}", decimals as usize)
}
