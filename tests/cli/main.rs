//! Tests of the binary, run as a user would from a shell.
#![cfg(unix)]

mod batches;
mod files;
mod generate;
mod inspect;
mod programs;
mod reports;
mod solvers;
mod stored;
mod sweeps;
mod transcripts;
mod worksheet;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// An empty folder, and a shell in it that has `alphametic` on its path.
struct Shell(TempDir);

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Shell {
    fn new() -> Shell {
        let shell = Shell(tempfile::tempdir().unwrap());
        std::fs::create_dir(shell.path("tmp")).unwrap();
        shell
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, script: &str) -> Command {
        let folder = Path::new(env!("CARGO_BIN_EXE_alphametic")).parent().unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(self.0.path()).env("TMPDIR", self.path("tmp"));
        command.env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()));
        command
    }

    fn run(&self, script: &str) -> Ran {
        self.command(script).output().unwrap().into()
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Ran {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code().unwrap(), out, err }
    }
}

impl Ran {
    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn fails(&self, code: i32, message: &str) {
        assert!(
            self.code == code && self.err.contains(message),
            "exit {}: {}",
            self.code,
            self.err
        );
    }
}
