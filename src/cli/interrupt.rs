//! What a command does on Ctrl-C, a hang-up, or a scheduler's request to end.

use std::ops::ControlFlow;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use alphametic::Budget;

use super::failure::Exit;
use super::{signals, terminal};

static CANCELLED: AtomicBool = AtomicBool::new(false);
static READING: AtomicBool = AtomicBool::new(false);

/// How long a command has to end by itself after a signal.
const GRACE: Duration = Duration::from_secs(5);
/// How long it has if it is waiting for input, which is enough to kill an outside solver.
const GRACE_WHILE_READING: Duration = Duration::from_millis(200);

/// A budget that a signal cancels, so that the command can still report what it has found.
pub fn budget() -> Budget<'static> {
    static LISTENING: Once = Once::new();

    // If no handler can be set, the signal keeps its usual effect.
    LISTENING.call_once(|| _ = signals::listen(wind_down));
    Budget { deadline: None, cancel: Some(&CANCELLED) }
}

fn wind_down() {
    cancel();

    // A read from a terminal or pipe cannot be cancelled, nor can a write that nobody takes.
    let signalled = Instant::now();
    while signalled.elapsed() < GRACE {
        std::thread::sleep(GRACE_WHILE_READING);
        if READING.load(Ordering::Relaxed) {
            break;
        }
    }

    terminal::end_progress();
    std::process::exit(Exit::Undecided as i32);
}

/// Breaks if the work is `over`, and then ends the searches that other threads are in the middle of.
pub fn stop_if(over: bool) -> ControlFlow<()> {
    if !over {
        return ControlFlow::Continue(());
    }

    cancel();
    ControlFlow::Break(())
}

fn cancel() {
    CANCELLED.store(true, Ordering::Relaxed);
}

pub fn is_cancelled() -> bool {
    CANCELLED.load(Ordering::Relaxed)
}

/// A reader that may wait for ever.
pub struct Waiting<R>(pub R);

impl<R: std::io::Read> std::io::Read for Waiting<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        READING.store(true, Ordering::Relaxed);
        let read = self.0.read(buffer);
        READING.store(false, Ordering::Relaxed);
        read
    }
}
