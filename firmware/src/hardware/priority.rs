//! Asks the scheduler to wake a thread on time. The thread gets real-time priority if the user may
//! have it. Any user can get minimal timer slack and a short time slice.

use std::thread;

use nix::sys::prctl;
use nix::sys::resource::{Resource, getrlimit};

/// The real-time priority, just below that of the kernel's interrupt threads, which is 50.
const PRIORITY: u32 = 49;

/// The shortest time slice that Linux allows. From Linux 6.12, a thread that asks for it runs ahead
/// of others when it wakes, though it gets no larger share of the processor.
const SHORT_SLICE_NS: u64 = 100_000;

/// Gives the calling thread the promptest wake-ups that it may have. Returns whether it got
/// real-time priority.
pub(crate) fn make_punctual() -> bool {
    // If this fails, wake-ups are merely later.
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
