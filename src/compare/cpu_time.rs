//! The processor time that a piece of work takes.

/// Does `work`, and returns the seconds of user and system time that it took, where the system
/// tells them. They are those of the whole process, and of the children that ended meanwhile.
pub(super) fn measure<T>(work: impl FnOnce() -> T) -> (T, Option<f64>) {
    let before = microseconds();
    let result = work();
    let spent = microseconds().zip(before).map(|(after, before)| (after - before) as f64 / 1e6);
    (result, spent)
}

#[cfg(unix)]
fn microseconds() -> Option<i64> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    let spent = |who| getrusage(who).ok().map(|usage| usage.user_time() + usage.system_time());
    Some((spent(UsageWho::RUSAGE_SELF)? + spent(UsageWho::RUSAGE_CHILDREN)?).num_microseconds())
}

#[cfg(not(unix))]
fn microseconds() -> Option<i64> {
    None
}
