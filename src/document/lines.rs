//! Numbered lines of bounded length, from any file that we read.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::error::{Error, Result};
use crate::limits;

/// Lines that end in LF, CRLF or CR, from UTF-8 or from UTF-16 with a byte-order mark.
pub struct Lines<R> {
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    line: Vec<u8>,
    number: usize,
    limit: usize,
    after_return: bool,
    /// The rest of a line that was too long is still to be passed over.
    skipping: bool,
    failed: bool,
    /// The byte besides CR and LF that ends a line: NUL, or LF again where NUL is no fault.
    stop: u8,
}

impl<R: Read> Lines<R> {
    /// Lines of up to [`limits::PUZZLE_BYTES`].
    pub fn new(input: R) -> Lines<R> {
        Lines::with_limit(input, limits::PUZZLE_BYTES)
    }

    pub(crate) fn with_limit(input: R, limit: usize) -> Lines<R> {
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        let input = BufReader::with_capacity(1 << 16, decoded);
        Lines {
            input,
            line: Vec::new(),
            number: 0,
            limit,
            after_return: false,
            skipping: false,
            failed: false,
            stop: 0,
        }
    }

    /// Leaves NUL bytes in the lines, for a caller that can tell damage from another encoding.
    pub(crate) fn keeping_nul(self) -> Lines<R> {
        Lines { stop: b'\n', ..self }
    }

    pub(crate) fn has_more_ready(&self) -> bool {
        // The LF of a CRLF belongs to the line before.
        !matches!((self.input.buffer(), self.after_return), ([], _) | (b"\n", true))
    }

    /// The next line and its number. After an error in one line, the next can still be read.
    pub fn next_line(&mut self) -> Result<Option<(usize, &str)>> {
        let Some((number, bytes)) = self.next_bytes()? else { return Ok(None) };
        str::from_utf8(bytes).map(|line| Some((number, line))).map_err(|_| not_text(number))
    }

    pub(crate) fn next_bytes(&mut self) -> Result<Option<(usize, &[u8])>> {
        self.line.clear();
        while !self.failed {
            let mut buffer = self.input.fill_buf().inspect_err(|_| self.failed = true)?;
            if buffer.is_empty() {
                self.failed = true;
                if self.line.is_empty() {
                    break;
                }
                self.number += 1;
                return Ok(Some((self.number, &self.line)));
            }
            let feed = usize::from(std::mem::take(&mut self.after_return) && buffer[0] == b'\n');
            buffer = &buffer[feed..];
            let end = memchr::memchr3(b'\n', b'\r', self.stop, buffer);
            let (length, ending) = (end.unwrap_or(buffer.len()), end.map(|end| buffer[end]));
            self.line.extend_from_slice(&buffer[..if self.skipping { 0 } else { length }]);
            self.input.consume(feed + length + usize::from(end.is_some()));
            self.after_return = ending == Some(b'\r');
            if ending == Some(0) {
                // No text has this byte, so nothing after it is worth reading.
                self.failed = true;
                return Err(not_text(self.number + 1));
            }
            let too_long = self.line.len() > self.limit;
            let skipped = std::mem::replace(&mut self.skipping, false);
            self.skipping = ending.is_none() && (skipped || too_long);
            if too_long || (ending.is_some() && !skipped) {
                self.number += 1;
                let longer = || {
                    Error::Limit(format!(
                        "line {} is longer than the limit of {} bytes",
                        self.number, self.limit
                    ))
                };
                return if too_long { Err(longer()) } else { Ok(Some((self.number, &self.line))) };
            }
        }
        Ok(None)
    }
}

fn not_text(line: usize) -> Error {
    Error::Invalid(format!(
        "line {line} is not UTF-8 text: the file has another encoding; save it as UTF-8, or as UTF-16 with a byte-order mark"
    ))
}
