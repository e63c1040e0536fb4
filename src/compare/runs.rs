//! Runs files: one versioned JSON line for each run.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::Deserialize;

use super::record::{Record, VERSION};
use crate::document::Lines;
use crate::error::{Error, Result};
use crate::limits;

/// No time is this many seconds, and sums of smaller ones stay finite.
const NEVER: f64 = 1e12;

/// The content of a runs file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Runs {
    /// The runs, in order.
    pub records: Vec<Record>,
    /// The lines that hold part of a run whose writing was cut off.
    pub torn: Vec<usize>,
}

impl Runs {
    /// Reads a runs file. Blank lines and `#` comments are passed over.
    pub fn read(input: impl Read) -> Result<Runs> {
        let mut lines = Lines::with_limit(input, 2 * limits::PUZZLE_BYTES).keeping_nul();
        let mut runs = Runs::default();

        while let Some((number, line)) = lines.next_bytes()? {
            let read = runs.read_line(line).map_err(|what| format!("line {number}: {what}"));
            if read.map_err(Error::Invalid)? == Line::Torn {
                runs.torn.push(number);
            }
        }
        Ok(runs)
    }

    fn read_line(&mut self, line: &[u8]) -> Result<Line, String> {
        // After a power cut, the blocks that never reached the disk read as one stretch of NULs.
        let Some(start) = memchr::memchr(0, line) else { return self.read_text(line) };
        let end = start + line[start..].iter().take_while(|&&byte| byte == 0).count();
        let after = &line[end..];
        if after.contains(&0) {
            return Err(OTHER_ENCODING.into());
        }

        self.read_text(&line[..start])?;

        // What follows is a later run, or the end of one whose start is lost.
        if after.starts_with(RECORD_START) {
            self.read_text(after)?;
        }
        Ok(Line::Torn)
    }

    fn read_text(&mut self, line: &[u8]) -> Result<Line, String> {
        let line = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line).trim_ascii();
        let line = line.strip_suffix(b"\x1A").unwrap_or(line);
        if line.is_empty() || line.starts_with(b"#") {
            return Ok(Line::Whole);
        }

        let starts_as_record = line.iter().zip(RECORD_START).all(|(a, b)| a == b);
        match serde_json::from_slice::<Record>(line) {
            Ok(record) if record.version == VERSION && has_sound_times(&record) => {
                self.records.push(record.spelled_out());
                Ok(Line::Whole)
            }
            Err(error) if error.is_eof() && starts_as_record => Ok(Line::Torn),
            read => Err(diagnosis(line, read.err())),
        }
    }
}

#[derive(PartialEq)]
enum Line {
    Whole,
    Torn,
}

const RECORD_START: &[u8] = br#"{"version":"#;
const OTHER_ENCODING: &str = "not UTF-8 text: the file has another encoding";

fn has_sound_times(record: &Record) -> bool {
    let times = [record.seconds, record.encoding_seconds, record.timeout];
    times.iter().all(|time| (0.0..NEVER).contains(time))
}

/// Why a line is not a run, given the error in reading it as one.
fn diagnosis(line: &[u8], error: Option<serde_json::Error>) -> String {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }

    match (serde_json::from_slice(line), error) {
        (Ok(Versioned { version }), _) if version != VERSION => {
            format!("the run has format version {version}; this program reads version {VERSION}")
        }
        _ if str::from_utf8(line).is_err() => OTHER_ENCODING.into(),
        (_, None) => "a time is negative or out of range".into(),
        (_, Some(error)) => format!(
            "expected a run saved by `compare --save`, one on each line: {}",
            error.to_string().replace(" at line 1 ", " at ")
        ),
    }
}

/// A runs file that is open for appending. Several processes may share one.
#[derive(Debug)]
pub struct RunsFile(File);

impl RunsFile {
    /// Opens or creates the file, and returns the runs in it. A torn end is cut off; a file that
    /// holds anything but runs is left as it is.
    pub fn open(path: &Path) -> Result<(RunsFile, Runs)> {
        // Windows will not shorten a file through a handle that appends, so mending has its own.
        let mut mending =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        let runs = locked(&mut mending, mend)?;

        let appending = File::options().read(true).append(true).open(path)?;
        Ok((RunsFile(appending), runs))
    }

    /// Appends one run, whole.
    pub fn append(&mut self, record: &Record) -> Result<()> {
        let mut line = serde_json::to_vec(record).map_err(std::io::Error::from)?;
        line.push(b'\n');

        locked(&mut self.0, |file| {
            let mut last = [b'\n'];
            if file.metadata()?.len() > 0 {
                file.seek(SeekFrom::End(-1))?;
                file.read_exact(&mut last)?;
            }
            if last != [b'\n'] {
                line.insert(0, b'\n');
            }
            Ok(file.write_all(&line)?)
        })
    }
}

/// Reads the runs, and cuts off what follows the last whole one if that is torn.
fn mend(file: &mut File) -> Result<Runs> {
    // A device such as /dev/full reads for ever, and has a length of zero.
    let length = file.metadata()?.len();
    let mut bytes = Vec::new();
    Read::by_ref(file).take(length).read_to_end(&mut bytes)?;

    let runs = Runs::read(&bytes[..])?;
    if matches!(bytes[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
        let message =
            "runs are appended as UTF-8, and this file has another encoding; save it as UTF-8";
        return Err(Error::Invalid(message.into()));
    }

    let written = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |at| at + 1);
    let last_line = memchr::memrchr2(b'\r', b'\n', &bytes[..written]).map_or(0, |at| at + 1);
    let ending = Runs::read(&bytes[last_line..written])?;
    let only_torn = ending.records.is_empty() && !ending.torn.is_empty();
    let whole = if only_torn { last_line } else { written };
    if whole < bytes.len() {
        file.set_len(whole as u64)?;
    }
    Ok(runs)
}

/// Some cluster file systems have no locks. There each shard needs a file of its own.
fn locked<T>(file: &mut File, work: impl FnOnce(&mut File) -> Result<T>) -> Result<T> {
    let _ = file.lock();
    let result = work(file);
    let _ = file.unlock();
    result
}
