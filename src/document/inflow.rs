//! Tells a writer that has paused from one whose output was cut at the end of a buffer.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Pipes, and the buffers on both sides of them, hold multiples of this many bytes.
const BLOCK_BYTES: usize = 4096;

/// Whether the last read stopped for want of room. Shared, since the decoder owns the input.
#[derive(Clone, Default)]
pub(super) struct Cut(Arc<AtomicBool>);

impl Cut {
    pub fn happened(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// `input`, with its reads noted here.
    pub fn watch<R: Read>(&self, input: R) -> impl Read + use<R> {
        Watched { input, cut: self.clone(), burst: 0 }
    }
}

struct Watched<R> {
    input: R,
    cut: Cut,
    /// The bytes since the last read that left room. A block may be read in several parts.
    burst: usize,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.input.read(buffer)?;
        let filled = read == buffer.len();
        let past_block = (self.burst + read) % BLOCK_BYTES;

        self.cut.0.store(filled || past_block == 0, Ordering::Relaxed);
        self.burst = if filled { past_block } else { 0 };
        Ok(read)
    }
}
