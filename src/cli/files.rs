//! Opening inputs, and writing outputs so that a failure loses nothing.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use alphametic::Error;
use same_file::Handle;
use tempfile::TempPath;

use super::failure::{CliResult, Failure};
use super::interrupt::Waiting;
use super::terminal;

/// The most links that the system follows in a row.
const MOST_LINKS: usize = 40;

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> CliResult<Box<dyn Read + Send>> {
    keep_apart(&[path], &[])?;
    if path == "-" {
        return Ok(Box::new(Waiting(io::stdin())));
    }

    let file = File::open(path).map_err(Failure::in_file(path))?;
    if path.is_dir() {
        return Err(Failure::in_file(path)(io::Error::from(io::ErrorKind::IsADirectory)));
    }
    Ok(Box::new(Waiting(file)))
}

/// Refuses outputs that are read-only, or that are one of the inputs or each other under any name.
/// Standard output and standard error must not go to any of these files either.
pub fn keep_apart(inputs: &[&Path], outputs: &[&Path]) -> CliResult<()> {
    for &input in inputs {
        keep_from_streams(input, Role::Input)?;
    }

    for (at, &output) in outputs.iter().enumerate() {
        keep_from_streams(output, Role::Output)?;

        let file = file_at(output);
        let read = inputs.iter().map(|&path| (path, input_at(path)));
        let written = outputs[..at].iter().map(|&path| (path, file_at(path)));
        let clash = read.chain(written).find(|(path, other)| match &file {
            Some(_) => file == *other,
            None => !output.exists() && resolved(output) == resolved(path),
        });
        if let Some((other, _)) = clash {
            return Err(Failure::bad_input(format!(
                "{}: writing this would overwrite {}",
                output.display(),
                other.display()
            )));
        }

        check_writable(output).map_err(Failure::in_file(output))?;
    }
    Ok(())
}

#[derive(PartialEq, Eq)]
enum Role {
    Input,
    Output,
}

/// Refuses a file that standard output or standard error goes to.
fn keep_from_streams(path: &Path, role: Role) -> CliResult<()> {
    let (file, noun) = match role {
        Role::Input => (input_at(path), "input"),
        Role::Output => (file_at(path), "output file"),
    };
    let Some(file) = file else { return Ok(()) };
    let takes_output = Handle::stdout().is_ok_and(|stream| stream == file);
    let takes_errors = Handle::stderr().is_ok_and(|stream| stream == file);
    if !takes_output && !takes_errors {
        return Ok(());
    }

    let stream = if takes_output { "standard output" } else { "standard error" };
    let message = format!("{stream} goes to this {noun}; send it somewhere else");
    let failure = Failure::at(Error::Invalid(message), Some(path), None);
    let holds_data = file.as_file().metadata().is_ok_and(|data| data.len() > 0);
    let is_log = role == Role::Output && names_descriptor(path);
    if !takes_errors || !holds_data || is_log {
        return Err(failure);
    }

    // On standard error, the refusal itself would damage the file.
    if !takes_output {
        terminal::Stdout.write_all(failure.text().as_bytes())?;
    }
    Err(Failure::new(failure.exit, ""))
}

/// The regular file at `path`. Pipes and devices keep nothing, so they may be shared.
fn file_at(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

/// The regular file that [`open`] would read.
pub fn input_at(path: &Path) -> Option<Handle> {
    if path != "-" {
        return file_at(path);
    }
    let is_file = |input: &Handle| input.as_file().metadata().is_ok_and(|data| data.is_file());
    Handle::stdin().ok().filter(is_file)
}

/// Fails if `path` is a file that is not ours to change. A rename over it would not ask.
fn check_writable(path: &Path) -> io::Result<()> {
    let Some(data) = fs::metadata(path).ok().filter(fs::Metadata::is_file) else { return Ok(()) };

    // The system lets root write to anything, so the permission bits come first.
    if data.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    File::options().write(true).open(path).map(drop)
}

/// Whether `path` leads to a file that is already open, as `/dev/stdout` and `/dev/fd/3` do.
fn names_descriptor(path: &Path) -> bool {
    let Ok(descriptors) = Path::new("/dev/fd").canonicalize() else { return false };
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow)
        .take(MOST_LINKS)
        .filter_map(|link| link.parent()?.canonicalize().ok())
        .any(|folder| folder == descriptors)
}

/// The path with links followed, whether or not the file exists yet.
fn resolved(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let in_folder = || Some(absolute.parent()?.canonicalize().ok()?.join(absolute.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or(absolute)
}

/// A file that replaces its target only once it is whole. Its errors name the target.
pub struct Staged {
    path: PathBuf,
    file: BufWriter<File>,
    /// `None` for a device, a pipe or an open descriptor, which is written directly.
    temporary: Option<TempPath>,
}

impl Staged {
    pub fn create(path: &Path) -> CliResult<Staged> {
        keep_apart(&[], &[path])?;

        let create = || {
            let existing = fs::metadata(path).ok();
            if existing.as_ref().is_some_and(|data| !data.is_file()) {
                return Ok((File::create(path)?, None));
            }

            // Whoever opened it has emptied it if they wanted to, and still writes to this very file.
            if names_descriptor(path) {
                return Ok((File::options().append(true).open(path)?, None));
            }

            let folder = resolved(path).parent().map(Path::to_owned).unwrap_or_default();
            let (file, temporary) = tempfile::Builder::new()
                .make_in(folder, |path| File::create_new(path))?
                .into_parts();
            existing.map_or(Ok(()), |data| file.set_permissions(data.permissions()))?;
            io::Result::Ok((file, Some(temporary)))
        };
        let (file, temporary) = create().map_err(Failure::in_file(path))?;
        Ok(Staged { path: path.to_owned(), file: BufWriter::new(file), temporary })
    }

    /// Puts the files in place, once all of them are safely written.
    pub fn commit(mut files: Vec<Staged>) -> CliResult<()> {
        for staged in &mut files {
            let synced = staged.file.flush().and_then(|()| {
                staged.temporary.as_ref().map_or(Ok(()), |_| staged.file.get_ref().sync_all())
            });
            synced.map_err(Failure::in_file(&staged.path))?;
        }
        for Staged { path, temporary, .. } in files {
            temporary
                .map_or(Ok(()), |file| file.persist(resolved(&path)))
                .map_err(|error| Failure::in_file(&path)(error.error))?;
        }
        Ok(())
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::other(format!("{}: {error}", self.path.display()))
    }
}

impl Write for Staged {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|error| self.named(error))
    }
}
