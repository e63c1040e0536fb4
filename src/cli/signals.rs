//! Listens for the signals that ask a program to end.

/// Calls `handler` on a thread of its own at the first such signal. One that the parent has set to
/// be ignored, as `nohup` does with a hang-up, stays ignored.
#[cfg(unix)]
pub fn listen(handler: fn()) -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    let bit = |signal: i32| 1 << (signal - 1);
    // Where the system does not tell, a hang-up is left as it is, so `nohup` works there too.
    let ignored = ignored_signals().unwrap_or(bit(SIGHUP));
    let mut heeded =
        [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| ignored & bit(signal) == 0);

    // The thread comes first: a signal that is caught with nobody waiting would be lost.
    let mut signals = Signals::new::<_, i32>([])?;
    let caught = signals.handle();
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| handler()))?;
    heeded.try_for_each(|signal| caught.add_signal(signal))
}

/// Calls `handler` on a thread of its own at Ctrl-C.
#[cfg(not(unix))]
pub fn listen(handler: fn()) -> std::io::Result<()> {
    ctrlc::set_handler(handler).map_err(std::io::Error::other)
}

/// One bit for each ignored signal, from signal 1 up. Asking `sigaction` would take `unsafe`.
#[cfg(unix)]
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}
