//! Asking the scheduler to wake a thread on time: real-time priority where the user may have it,
//! and otherwise the two favours that anyone may ask.

use std::thread;

use nix::sys::{
    prctl,
    resource::{Resource, getrlimit},
};

/// Just below the kernel's interrupt threads, at 50.
const PRIORITY: u32 = 49;

/// The shortest time slice there is. From Linux 6.12, a thread that asks for it gets the
/// processor ahead of others when it wakes, though no more of it.
const SHORT_SLICE_NS: u64 = 100_000;

/// Makes the calling thread as punctual as it may be. Returns whether that is real-time.
pub(crate) fn make_punctual() -> bool {
    // Without it, wake-ups are merely later.
    let _ = prctl::set_timerslack(1);
    let limit = getrlimit(Resource::RLIMIT_RTPRIO).map_or(0, |(soft, _)| soft);
    let allowed = u32::try_from(limit).unwrap_or(PRIORITY).min(PRIORITY);
    let real_time =
        [PRIORITY, allowed].into_iter().any(|priority| schedule(libc::SCHED_FIFO, priority, 0));
    if !real_time {
        schedule(libc::SCHED_OTHER, 0, SHORT_SLICE_NS);
    }
    real_time
}

/// Whether a scan thread of this user would get real-time priority.
pub(crate) fn real_time_allowed() -> bool {
    thread::spawn(make_punctual).join().unwrap_or(false)
}

#[expect(unsafe_code, reason = "neither std nor nix wraps sched_setattr")]
fn schedule(policy: libc::c_int, priority: u32, slice_ns: u64) -> bool {
    const THIS_THREAD: libc::pid_t = 0;
    let attributes = libc::sched_attr {
        size: size_of::<libc::sched_attr>() as u32,
        sched_policy: policy as u32,
        sched_flags: 0,
        sched_nice: 0,
        sched_priority: priority,
        sched_runtime: slice_ns,
        sched_deadline: 0,
        sched_period: 0,
    };
    // SAFETY: the kernel reads `size` bytes of `attributes`, which outlives the call.
    unsafe { libc::syscall(libc::SYS_sched_setattr, THIS_THREAD, &raw const attributes, 0) == 0 }
}
