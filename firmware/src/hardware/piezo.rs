//! Plays tones on a piezo.
//!
//! Changing the pitch goes through the kernel and can sleep, so it is done on a thread of its own,
//! at ordinary priority. Neither the tick nor the scan ever waits for it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU16, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::error::FaultTracker;
use super::off_switch::{Guarded, OutputState, TurnOff};
use super::{Fault, HardwareError, OffSwitch, Pwm};

/// The pitch that stands for silence.
const SILENCE: u16 = 0;

/// The channel is retried at this interval. At boot its driver may load after dot64 starts, and
/// udev takes a moment to set the permissions of a new channel.
const BETWEEN_TRIES: Duration = Duration::from_millis(if cfg!(test) { 1 } else { 100 });
const TRIES_BEFORE_WARNING: u32 = 20;

/// A piezo on a PWM pin. It starts silent, and is silenced when dropped.
pub(crate) struct Piezo {
    requests: Arc<PiezoRequests>,
    off_switch: OffSwitch,
    faults: Receiver<Fault>,
    thread: Option<JoinHandle<()>>,
}

/// The requests to the piezo's thread. Whoever changes them must unpark the thread afterwards.
#[derive(Default)]
struct PiezoRequests {
    hertz: AtomicU16,
    quit: AtomicBool,
}

impl Piezo {
    /// Starts the thread and returns at once. If the PWM channel is not available, the thread
    /// reports a [`Fault`] and keeps trying.
    pub(crate) fn open(root: &Path, pin: u8) -> Result<Self, HardwareError> {
        let (output, requests) = (Guarded::new(Channel(None)), Arc::<PiezoRequests>::default());
        let (report, faults) = mpsc::channel();
        let player =
            PiezoThread { output: output.clone(), requests: requests.clone(), faults: report };
        let root = PathBuf::from(root);
        let thread = thread::Builder::new().name("piezo".into()).spawn(move || {
            if player.claim(&root, pin) {
                player.play();
            }
        });
        let thread =
            thread.map_err(|error| HardwareError::Other(format!("no piezo thread: {error}")))?;
        let off_switch = OffSwitch::new(output, thread.thread().clone());
        Ok(Self { requests, off_switch, faults, thread: Some(thread) })
    }

    /// Sounds this pitch, in hertz, until the next call.
    pub(crate) fn sound(&self, tone: Option<u16>) {
        let hertz = tone.unwrap_or(SILENCE);
        if self.requests.hertz.swap(hertz, Ordering::Release) != hertz {
            self.off_switch.wake();
        }
    }

    /// The faults since the last call. None of them stops the piezo's thread.
    pub(crate) fn faults(&self) -> impl Iterator<Item = Fault> {
        self.faults.try_iter()
    }

    pub(crate) fn off_switch(&self) -> OffSwitch {
        self.off_switch.clone()
    }

    /// Silences a piezo that no process is driving. If it has no PWM channel, it is already silent.
    pub(crate) fn off(root: &Path, pin: u8) -> Result<(), HardwareError> {
        let outcome = Channel(Pwm::find(root, pin).ok()).turn_off();
        outcome.map_err(|cause| HardwareError::Other(format!("cannot silence the piezo: {cause}")))
    }
}

impl Drop for Piezo {
    fn drop(&mut self) {
        self.off_switch.turn_off();
        self.requests.quit.store(true, Ordering::Release);
        self.off_switch.wake();
        // If the thread panicked, that has already been reported.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// The piezo's PWM channel, or `None` until it has been claimed.
struct Channel(Option<Pwm>);

impl TurnOff for Channel {
    fn turn_off(&mut self) -> Result<(), String> {
        self.0.as_ref().map_or(Ok(()), Pwm::silence).map_err(|error| error.to_string())
    }
}

/// The state of the piezo's thread.
struct PiezoThread {
    output: Arc<Guarded<Channel>>,
    requests: Arc<PiezoRequests>,
    faults: Sender<Fault>,
}

impl PiezoThread {
    /// Retries until it has claimed the PWM channel. Returns false if it is told to quit first.
    fn claim(&self, root: &Path, pin: u8) -> bool {
        let mut tries = 0_u32;
        while !self.must_quit() {
            tries = tries.saturating_add(1);
            match Pwm::find(root, pin).and_then(|pwm| pwm.claim().map(|()| pwm)) {
                Ok(pwm) => {
                    self.output.configure(|channel| channel.0 = Some(pwm));
                    return true;
                }
                Err(error) if tries == TRIES_BEFORE_WARNING => {
                    self.report(Fault::Silent { cause: error.to_string() });
                }
                Err(_) => {}
            }
            // Sleep rather than park, because every note would unpark the thread and cause another
            // try.
            thread::sleep(BETWEEN_TRIES);
        }
        false
    }

    fn play(&self) {
        let mut health = FaultTracker::new("piezo", 1);
        while !self.must_quit() {
            if self.output.try_enable() != OutputState::Disabled {
                let hertz = self.requests.hertz.load(Ordering::Acquire);
                let outcome = self.output.write(|channel| match &channel.0 {
                    Some(pwm) if hertz != SILENCE => {
                        pwm.sound(hertz).map_err(|error| error.to_string())
                    }
                    _ => channel.turn_off(),
                });
                health.record(&outcome).into_iter().for_each(|fault| self.report(fault));
            }
            thread::park();
        }
    }

    fn must_quit(&self) -> bool {
        self.requests.quit.load(Ordering::Acquire)
    }

    fn report(&self, fault: Fault) {
        // Sending fails only while the piezo is being dropped.
        let _ = self.faults.send(fault);
    }
}

impl Drop for PiezoThread {
    fn drop(&mut self) {
        self.output.disable();
    }
}

#[cfg(test)]
pub(super) mod tests {
    use std::fs;
    use std::os::unix::fs::symlink;

    use tempfile::TempDir;

    use super::*;
    use crate::hardware::tests::eventually;

    /// The sysfs files of a Pi 3 whose first PWM channel has already been exported.
    pub(crate) struct FakePwm(TempDir);

    impl FakePwm {
        pub(crate) fn new() -> Self {
            let pwm = Self(TempDir::new().unwrap());
            pwm.add_chip(0, "3f20c000.pwm");
            pwm
        }

        fn add_chip(&self, number: u8, device: &str) {
            let chip = self.root().join(format!("sys/class/pwm/pwmchip{number}"));
            fs::create_dir_all(chip.join("pwm0")).unwrap();
            for file in ["export", "pwm0/period", "pwm0/duty_cycle", "pwm0/enable"] {
                fs::write(chip.join(file), "0").unwrap();
            }
            symlink(format!("../../../{device}"), chip.join("device")).unwrap();
        }

        pub(crate) fn root(&self) -> &Path {
            self.0.path()
        }

        fn read(&self, file: &str) -> String {
            fs::read_to_string(self.root().join("sys/class/pwm").join(file)).unwrap()
        }

        /// The pitch of the square wave on the channel, if there is one.
        pub(crate) fn hertz(&self) -> Option<u32> {
            let [enable, period, pulse] = ["enable", "period", "duty_cycle"]
                .map(|file| self.read(&format!("pwmchip0/pwm0/{file}")).parse::<u32>().ok());
            let period = period.filter(|&period| enable == Some(1) && pulse == Some(period / 2))?;
            Some(1_000_000_000 / period)
        }
    }

    #[test]
    fn it_follows_the_notes_and_is_silent_while_suspended_and_once_dropped() {
        let pwm = FakePwm::new();
        let piezo = Piezo::open(pwm.root(), 12).unwrap();
        for tone in [Some(440), Some(2000), None, Some(523)] {
            piezo.sound(tone);
            eventually(|| pwm.hertz() == tone.map(u32::from));
        }
        let suspension = piezo.off_switch().suspend();
        piezo.sound(Some(880));
        thread::sleep(Duration::from_millis(10));
        assert_eq!(pwm.hertz(), None);
        drop(suspension);
        eventually(|| pwm.hertz() == Some(880));
        assert_eq!(piezo.faults().count(), 0);
        drop(piezo);
        assert_eq!(pwm.hertz(), None);
    }

    #[test]
    fn a_missing_overlay_is_a_warning_and_a_late_driver_is_taken_up() {
        let pwm = FakePwm(TempDir::new().unwrap());
        Piezo::off(pwm.root(), 12).unwrap();
        let piezo = Piezo::open(pwm.root(), 12).unwrap();
        piezo.sound(Some(440));
        let warning = piezo.faults.recv().unwrap().to_string();
        assert!(warning.contains("`dtoverlay=pwm,pin=12,func=4`"), "{warning}");
        pwm.add_chip(0, "3f20c000.pwm");
        eventually(|| pwm.hertz() == Some(440));
    }

    #[test]
    fn a_pi_5_has_a_channel_for_each_pin_and_its_fan_is_left_alone() {
        let pwm = FakePwm(TempDir::new().unwrap());
        pwm.add_chip(0, "1f0009c000.pwm");
        assert!(Pwm::find(pwm.root(), 12).is_err());
        pwm.add_chip(2, "1f00098000.pwm");
        // The claim fails, because no kernel is here to create the channel's files.
        Pwm::find(pwm.root(), 19).unwrap().claim().unwrap_err();
        assert_eq!([pwm.read("pwmchip0/export"), pwm.read("pwmchip2/export")], ["0", "3"]);
    }
}
