//! The scan thread's loop, which refreshes the panel and checks for a new picture in turn. It never
//! waits for a lock that the game's thread holds, and it sleeps whenever the panel is idle.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use dot64_boards::{Activity, Panel};
use dot64_core::{Image, PanelSpec};

use super::Fault;
use super::clock::SystemClock;
use super::error::FaultTracker;
use super::off_switch::{Guarded, OutputState, TurnOff};

/// How often an idle or failing panel is refreshed.
const IDLE_REFRESH_PERIOD: Duration = Duration::from_millis(500);

/// Refreshes in a row that must succeed before a panel counts as working again.
const SUCCESSES_TO_RECOVER: u32 = 3;

/// What the panel is to show.
pub(super) struct WantedPicture {
    pub(super) image: Image,
    pub(super) brightness: u8,
    /// Whether this has changed since the scan thread last took it.
    pub(super) is_new: bool,
}

/// The requests to the scan thread. Whoever changes them must unpark the thread afterwards.
pub(super) struct PanelRequests {
    pub(super) wanted: Mutex<WantedPicture>,
    pub(super) quit: AtomicBool,
}

impl PanelRequests {
    pub(super) fn new(size: PanelSpec) -> Self {
        let wanted = WantedPicture { image: Image::new(size), brightness: 100, is_new: true };
        Self { wanted: Mutex::new(wanted), quit: AtomicBool::new(false) }
    }

    /// If the request has changed, copies its picture into `image` and returns its brightness. If
    /// the game's thread holds the lock, it returns `None` rather than wait.
    fn take(&self, image: &mut Image) -> Option<u8> {
        let mut wanted = self.wanted.try_lock().ok().filter(|wanted| wanted.is_new)?;
        wanted.is_new = false;
        image.clone_from(&wanted.image);
        Some(wanted.brightness)
    }
}

pub(super) struct Refresher {
    pub(super) output: Arc<Guarded<dyn TurnOff>>,
    pub(super) requests: Arc<PanelRequests>,
    pub(super) faults: Sender<Fault>,
}

impl Refresher {
    pub(super) fn run<P: Panel<Error: Display>>(
        self,
        mut panel: P,
        size: PanelSpec,
        mut clock: SystemClock,
        mut adapt: impl FnMut(&mut P) -> Option<Fault>,
    ) {
        let mut health = FaultTracker::new("matrix", SUCCESSES_TO_RECOVER);
        let mut image = Image::new(size);
        while !self.requests.quit.load(Ordering::Acquire) {
            if let Some(brightness) = self.requests.take(&mut image) {
                panel.load(&image, brightness);
            }
            let outcome = match self.output.try_enable() {
                OutputState::Disabled => {
                    thread::park();
                    continue;
                }
                OutputState::Reenabled => panel.off().map(|()| Activity::Busy),
                OutputState::Enabled => panel.refresh(&mut clock),
            };
            if let Some(fault) = health.record(&outcome).or_else(|| adapt(&mut panel)) {
                self.report(fault);
            }
            if !matches!(outcome, Ok(Activity::Busy)) {
                thread::park_timeout(IDLE_REFRESH_PERIOD);
            }
        }
    }

    fn report(&self, fault: Fault) {
        // Sending fails only while the panel is being dropped.
        let _ = self.faults.send(fault);
    }
}

impl Drop for Refresher {
    fn drop(&mut self) {
        if thread::panicking() {
            self.output.disable();
            self.report(Fault::Stopped);
        }
    }
}
