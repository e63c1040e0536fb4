//! Standard output and error, and the progress bar that shares the screen with them.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::OnceLock;
use std::time::Duration;

use alphametic::render::printable;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);
/// How often the bar is drawn again.
const TICK: Duration = Duration::from_millis(100);
/// Bytes of output that are gathered for one write.
const BUFFER_BYTES: usize = 1 << 16;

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
            bar.enable_steady_tick(TICK);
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
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, Stdout);
    write(&mut out).and_then(|()| out.flush())
}

/// Prints text that is ready.
pub fn show(text: &str) -> io::Result<()> {
    Stdout.write_all(text.as_bytes())
}

/// Writes to standard error. If that fails, there is nobody left to tell.
pub fn say(text: &str) {
    if !text.is_empty() {
        let _ = aside(|| io::stderr().write_all(text.as_bytes()));
    }
}

/// Writes a note to standard error.
pub fn mention(text: &str) {
    say(&note(text));
}

pub fn note(text: &str) -> String {
    format!("note: {}\n", printable(text))
}
