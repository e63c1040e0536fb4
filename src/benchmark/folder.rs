//! The files of a set. Nothing is replaced, and a formula gets its name only once it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use super::row::Row;
use crate::error::{Error, Result};

/// The name of the manifest in a set's folder. It has a [`Row`] on each line, as JSON.
pub const MANIFEST: &str = "manifest.jsonl";

pub(super) struct Folder {
    path: PathBuf,
    manifest: File,
}

impl Folder {
    /// Formulas from an earlier set would pass for part of this one, so the folder must be empty.
    pub fn create(path: &Path) -> Result<Folder> {
        fs::create_dir_all(path)?;
        if path.read_dir()?.next().is_some() {
            return Err(Error::Invalid(
                "the folder is not empty; a benchmark set needs a new or empty one".into(),
            ));
        }

        let manifest = File::options().write(true).create_new(true).open(path.join(MANIFEST))?;
        Ok(Folder { path: path.to_owned(), manifest })
    }

    pub fn write(
        &self,
        name: &str,
        content: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
    ) -> io::Result<()> {
        // A file of our own making has the usual permissions, which a temporary one has not.
        let temporary = tempfile::Builder::new()
            .prefix(".partial-")
            .make_in(&self.path, |path| File::create_new(path))?;

        let mut out = BufWriter::new(temporary.as_file());
        content(&mut out)?;
        out.into_inner()?.sync_all()?;

        temporary.persist_noclobber(self.path.join(name))?;
        Ok(())
    }

    /// Appends a row to the manifest, whole or not at all.
    pub fn list(&mut self, row: &Row) -> io::Result<()> {
        let mut line = serde_json::to_vec(row)?;
        line.push(b'\n');

        let length = self.manifest.metadata()?.len();
        self.manifest.seek(io::SeekFrom::Start(length))?;
        self.manifest.write_all(&line).inspect_err(|_| _ = self.manifest.set_len(length))
    }
}
