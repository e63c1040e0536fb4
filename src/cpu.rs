//! The instruction set for hot loops, chosen at run time.

use fearless_simd::Level;

/// The best instruction set that this processor has.
#[inline(always)]
pub(crate) fn level() -> Level {
    #[cfg(test)]
    if testing::BASELINE_ONLY.get() {
        return Level::baseline();
    }
    Level::new()
}

/// Runs `work` compiled for AVX2 where the processor has it, which also brings single instructions
/// for rounding and for counting bits. Only what is inlined into `work` gains.
#[inline(always)]
pub(crate) fn tuned<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = level().as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    work()
}

#[cfg(test)]
pub(crate) mod testing {
    use std::cell::Cell;

    thread_local!(pub(super) static BASELINE_ONLY: Cell<bool> = const { Cell::new(false) });

    /// Runs `work` on this thread as the oldest processor of this architecture would.
    pub fn on_baseline<T>(work: impl FnOnce() -> T) -> T {
        BASELINE_ONLY.set(true);
        let result = work();
        BASELINE_ONLY.set(false);
        result
    }
}
