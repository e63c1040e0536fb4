//! Work on several threads, with the results in input order and in bounded memory.

use std::ops::ControlFlow;
use std::sync::mpsc::sync_channel;
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

/// Sends a result on. Breaks once nobody is listening.
pub type Emit<'a, M> = dyn FnMut(M) -> ControlFlow<()> + 'a;

/// Batches grow or shrink to take about this long, so that quick items share the cost of a handover.
const BATCH_TIME: Duration = Duration::from_millis(1);
const MOST_IN_BATCH: usize = 512;
/// Batches that each thread may finish ahead of the one being consumed.
const BATCHES_AHEAD: usize = 64;

/// More threads than this for each core only cost memory, even if they wait for other programs.
const THREADS_PER_CORE: usize = 4;
/// Address space to allow for each thread. Its stack is small, but glibc sets aside up to 128 MiB
/// for its heap, and as much again is left for the work.
const SPACE_PER_THREAD: u64 = 256 << 20;

/// As many of `wanted` threads as the cores and any limit on address space allow, and at least one.
pub fn affordable(wanted: usize) -> usize {
    static MOST: LazyLock<usize> = LazyLock::new(|| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let fitting =
            address_space().map_or(usize::MAX, |bytes| (bytes / SPACE_PER_THREAD) as usize);
        fitting.clamp(1, cores * THREADS_PER_CORE)
    });

    if wanted <= 1 { 1 } else { wanted.min(*MOST) }
}

/// The limit that `ulimit -v` sets, in bytes.
fn address_space() -> Option<u64> {
    cfg_select! {
        all(unix, not(target_os = "openbsd")) => {
            rustix::process::getrlimit(rustix::process::Resource::As).current
        }
        _ => None,
    }
}

/// Runs `work` on batches from `take`, and gives what it emits to `consume`, in batch order.
///
/// `take(n)` returns up to `n` items, and none at the end. A batch may emit `results_ahead` results
/// before it waits for the consumer. With one job, no thread is started, and never more than are
/// [`affordable`].
pub fn ordered<I, M: Send>(
    jobs: usize,
    results_ahead: usize,
    take: impl FnMut(usize) -> Vec<I> + Send,
    work: impl Fn(Vec<I>, &mut Emit<M>) -> ControlFlow<()> + Sync,
    mut consume: impl FnMut(M) -> ControlFlow<()>,
) {
    let jobs = affordable(jobs);
    let timed = |batch: Vec<I>, emit: &mut Emit<M>| {
        let started = Instant::now();
        let size = batch.len();
        work(batch, emit)?;
        ControlFlow::Continue(
            if started.elapsed() < BATCH_TIME { size * 2 } else { size / 2 }
                .clamp(1, MOST_IN_BATCH),
        )
    };
    let take = Mutex::new(take);
    let (queue, batches) = sync_channel(if jobs > 1 { jobs * BATCHES_AHEAD } else { 0 });
    let worker = |queue: std::sync::mpsc::SyncSender<_>| {
        let mut size = 1;
        loop {
            let (sender, receiver) = sync_channel(results_ahead);
            // The batch takes its place in the queue under the lock, which fixes the order.
            let Some(batch) = take.lock().ok().and_then(|mut take| {
                Some(take(size)).filter(|b| !b.is_empty() && queue.send(receiver).is_ok())
            }) else {
                return;
            };
            let mut emit =
                |result| sender.send(result).map_or(ControlFlow::Break(()), ControlFlow::Continue);
            let ControlFlow::Continue(next) = timed(batch, &mut emit) else { return };
            size = next;
        }
    };
    std::thread::scope(|scope| {
        let spawn = |_: &usize| {
            let queue = queue.clone();
            std::thread::Builder::new().spawn_scoped(scope, move || worker(queue)).is_ok()
        };
        let threads = (0..if jobs > 1 { jobs } else { 0 }).take_while(spawn).count();
        drop(queue);
        if threads > 0 {
            let _ = batches.into_iter().flatten().try_for_each(&mut consume);
        } else if let Ok(mut take) = take.lock() {
            let mut size = 1;
            while let Some(batch) = Some(take(size)).filter(|batch| !batch.is_empty())
                && let ControlFlow::Continue(next) = timed(batch, &mut consume)
            {
                size = next;
            }
        }
    });
}
