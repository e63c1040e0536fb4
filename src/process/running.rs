//! A program that is running, as lines that go in and lines that come out.

use std::ffi::OsStr;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::time::{Duration, Instant};

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process_group};

use super::advice::how_to_install;
use super::guard;
use super::launch::Launch;
use super::scratch::{Scratch, unusable};
use crate::abort::Abort;
use crate::budget::Budget;
use crate::error::Result;
use crate::limits;

/// How long a wait goes without a look at the cancel flag.
const PATIENCE: Duration = Duration::from_millis(20);
/// The shortest sleep while a program that has closed its output is ending.
const LEAST_SLEEP: Duration = Duration::from_micros(20);
/// Lines that a program may print ahead of their reader.
const LINES_AHEAD: usize = 1024;
/// A model with a word for each variable fits a line of this many bytes.
const LINE_BYTES: u64 = limits::SOLVER_LINE_BYTES as u64;
/// Such a model, and as much again of comments.
const OUTPUT_BYTES: usize = 2 * LINE_BYTES as usize;
/// Characters of a program's own complaint in a message.
const COMPLAINT_LENGTH: usize = 200;

/// Kills the program, and whatever it started, when dropped.
pub(crate) struct Process {
    launch: Launch,
    child: Child,
    input: Sender<Vec<u8>>,
    output: Receiver<String>,
    scratch: Scratch,
    was_interrupted: bool,
}

impl Process {
    /// Starts the program with its user's flags, and then with `arguments`.
    pub fn start(
        launch: &Launch,
        arguments: &[impl AsRef<OsStr>],
        scratch: Scratch,
    ) -> Result<Process> {
        let name = &launch.program;
        let mut command = Command::new(name);
        command.args(launch.flags()?).args(arguments);
        command.env("TMPDIR", scratch.folder()).env(guard::MARK, scratch.mark());
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(File::create(scratch.path("errors"))?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        let mut child = command.spawn().map_err(|error| {
            let missing = error.kind() == io::ErrorKind::NotFound;
            let advice =
                if missing { format!("; {}", how_to_install(name)) } else { String::new() };
            let error = io::Error::new(error.kind(), format!("{error}{advice}"));
            unusable(format_args!("solver `{name}`: cannot start it"), &error)
        })?;
        let stdin = child.stdin.take().expect("it is piped");
        let stdout = child.stdout.take().expect("it is piped");

        // Either pipe can block for ever, so each has a thread, which ends when the pipe closes.
        let (input, to_send) = channel::<Vec<u8>>();
        let (received, output) = sync_channel(LINES_AHEAD);
        let process = Process {
            launch: launch.clone(),
            child,
            input,
            output,
            scratch,
            was_interrupted: false,
        };
        std::thread::Builder::new().spawn(move || {
            let _ = to_send.into_iter().try_for_each(|bytes| (&stdin).write_all(&bytes));
        })?;
        std::thread::Builder::new().spawn(move || {
            let _ = lines(stdout).try_for_each(|line| received.send(line));
        })?;
        Ok(process)
    }

    /// What it was started from.
    pub fn launch(&self) -> &Launch {
        &self.launch
    }

    /// Queues input. A program that has stopped reading shows that in its output.
    pub fn send(&self, bytes: impl Into<Vec<u8>>) {
        let _ = self.input.send(bytes.into());
    }

    /// The next line of output, without its spaces at either end. `None` once there is no more.
    pub fn next_line(&self, budget: Budget) -> Result<Option<String>, Abort> {
        loop {
            budget.check()?;
            let left = budget.time_left();
            match self.output.recv_timeout(left.unwrap_or(PATIENCE).min(PATIENCE)) {
                Ok(line) => return Ok(Some(line)),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// Adds the rest of the output to `text`. Output without end is a fault.
    pub fn read_to_end(&self, text: &mut String, budget: Budget) -> Result<(), Abort> {
        while let Some(line) = self.next_line(budget)? {
            if text.len() > OUTPUT_BYTES {
                return Err(self.fault(format_args!("it printed more than {OUTPUT_BYTES} bytes")));
            }
            text.extend([&line, "\n"]);
        }
        Ok(())
    }

    /// Says that there will be no more input.
    pub fn close_input(&mut self) {
        self.input = channel().0;
    }

    /// Asks the program to stop, as Ctrl-C would.
    pub fn interrupt(&mut self) {
        self.was_interrupted = true;
        #[cfg(unix)]
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::INT);
    }

    /// How the program ended. It has closed its output.
    pub fn status(&mut self, budget: Budget) -> Result<ExitStatus, Abort> {
        let started = Instant::now();
        loop {
            if let Some(status) = self.child.try_wait()? {
                return Ok(status);
            }
            budget.check()?;
            std::thread::sleep(started.elapsed().clamp(LEAST_SLEEP, PATIENCE));
        }
    }

    /// A fault of the program on this puzzle.
    pub fn fault(&self, what: impl Display) -> Abort {
        self.launch.fault(what)
    }

    /// The fault of a program that closed its output before it gave a verdict.
    pub fn ended_early(&mut self, budget: Budget) -> Abort {
        let status = match self.status(budget) {
            Ok(status) => status,
            Err(abort) => return abort,
        };

        let errors = fs::File::open(self.scratch.path("errors")).into_iter().flat_map(lines);
        // A traceback ends with its cause, and a complaint about a flag with a hint at `--help`.
        let complaint = errors.filter(|line| !line.is_empty() && !line.contains("--help")).last();
        let complaint = complaint.map(|line| format!(": {line:.COMPLAINT_LENGTH$}"));
        self.fault(format_args!("failed with {status}{}", complaint.unwrap_or_default()))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // A program that has ended by itself has waited for its own, or the last sweep finds them.
        let is_cut_short = !matches!(self.child.try_wait(), Ok(Some(_))) || self.was_interrupted;

        #[cfg(unix)]
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = self.child.kill();
        let _ = self.child.wait();

        if is_cut_short {
            guard::sweep(self.scratch.mark());
        }
    }
}

/// Lines in any encoding, of which only ASCII matters. They end at the first that is too long.
fn lines(source: impl Read) -> impl Iterator<Item = String> {
    let mut source = BufReader::new(source);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let length = source.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line).ok()?;
        (1..LINE_BYTES as usize)
            .contains(&length)
            .then(|| String::from_utf8_lossy(&line).trim().into())
    })
}
