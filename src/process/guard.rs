//! Clears away what outside programs leave, however this process ends.
//!
//! Killing a process group misses a solver under `timeout`, which makes a group of its own, and a
//! process that is killed itself can clear nothing. So every program gets a mark in its
//! environment, which whatever it starts inherits, and one small shell waits on a pipe from here.
//! It kills the bearers of each mark that it is sent. When the pipe closes, it kills the bearers
//! of all our marks and removes our folders. Marks are found through `/proc`, so only on Linux.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::LazyLock;

/// The environment variable that holds a program's mark.
pub(super) const MARK: &str = "ALPHAMETIC_JOB";

/// Takes the variable, the start of every mark, and the temporary folder.
const SCRIPT: &str = r#"
sweep() {
    for file in $(grep -lsF -e "$1=$2" /proc/[0-9]*/environ); do
        process=${file#/proc/}
        kill -KILL "${process%/environ}"
    done
}
trap '' HUP INT QUIT TERM
while read -r mark; do sweep "$1" "$mark"; done
sweep "$1" "$2"
rm -rf -- "$3/$2"*
"#;

/// The start of the names of this process's folders, which are its programs' marks.
pub(super) static PREFIX: LazyLock<String> =
    LazyLock::new(|| format!("alphametic-{:016x}-", RandomState::new().hash_one(())));

/// `None` where there is no shell. Programs are then killed by their groups alone.
static GUARD: LazyLock<Option<ChildStdin>> = LazyLock::new(|| {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", SCRIPT, "guard", MARK, &PREFIX]).arg(std::env::temp_dir());
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    // It has to outlive our own group, and the guard of any process that started this one.
    command.env_remove(MARK);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);

    command.spawn().ok()?.stdin
});

/// Starts the guard, unless it is running.
pub(super) fn post() {
    LazyLock::force(&GUARD);
}

/// Has every process with this mark killed.
pub(super) fn sweep(mark: &str) {
    if let Some(mut guard) = GUARD.as_ref() {
        // One write, so that the lines of two threads cannot mix.
        let _ = guard.write_all(format!("{mark}\n").as_bytes());
    }
}
