//! A folder for one program's files, which goes with it.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::guard;
use crate::error::{Error, Result};

pub(crate) struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Result<Scratch> {
        guard::post();
        Ok(Scratch(TempDir::with_prefix(&*guard::PREFIX)?))
    }

    pub(super) fn folder(&self) -> &Path {
        self.0.path()
    }

    /// What tells this folder's program from every other.
    pub(super) fn mark(&self) -> &str {
        self.folder().file_name().and_then(|name| name.to_str()).expect("its name is ASCII")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder().join(name)
    }

    /// Writes a file, and returns its path.
    pub fn write(
        &self,
        name: &str,
        content: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<PathBuf> {
        let path = self.path(name);
        let written = File::create(&path).map(BufWriter::new).and_then(|mut file| {
            content(&mut file)?;
            file.flush()
        });

        match written {
            Ok(()) => Ok(path),
            Err(error) => Err(unusable(format_args!("cannot write {}", path.display()), &error)),
        }
    }
}

/// A fault of the set-up, which every puzzle would meet.
pub(super) fn unusable(what: impl Display, error: &io::Error) -> Error {
    io::Error::new(error.kind(), format!("{what}: {error}")).into()
}
