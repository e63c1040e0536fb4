//! An outside solver's process, from its start to its certain end.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process_group};

use crate::abort::Abort;
use crate::budget::Budget;

/// How long an interrupted solver has to print its statistics.
#[cfg(unix)]
const LAST_WORDS: Duration = Duration::from_millis(100);

/// Kills the solver, and whatever it started, when dropped.
pub(super) struct Running(Child);

impl Running {
    pub fn start(mut command: Command) -> io::Result<Running> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.spawn().map(Running)
    }

    /// Waits for the solver to end, or for the budget to.
    pub fn wait(&mut self, budget: Budget) -> Result<ExitStatus, Abort> {
        let started = Instant::now();
        loop {
            if let Some(status) = self.0.try_wait()? {
                return Ok(status);
            }
            budget.check()?;

            // Waking this often adds about one part in a hundred to a measured time.
            std::thread::sleep(
                (started.elapsed() / 50)
                    .clamp(Duration::from_micros(20), Duration::from_millis(20)),
            );
        }
    }

    /// Asks the solver to stop as Ctrl-C would, on which the usual ones print their statistics.
    pub fn interrupt(&mut self) {
        #[cfg(unix)]
        if kill_process_group(Pid::from_child(&self.0), Signal::INT).is_ok() {
            let _ = self.wait(Budget::default().within(LAST_WORDS));
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
