//! The computer's speakers as a front end.
//!
//! Each tick's tone goes into a queue, so the tick never waits. On another thread, a [`Voice`] turns
//! the tones into samples for the system's `Output`. That is open only while there is something to
//! hear and for a while after, so a silent game costs nothing and needs no sound server.

#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod output;
mod voice;

use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use dot64_games::platform::Scene;
use dot64_host::{Failure, FrontEnd};

use self::output::Output;
use self::voice::{Tone, Voice};

/// While the output is opening or stalled, this many ticks can wait. Later ones are dropped.
const MAX_QUEUED_TICKS: usize = 60;
/// How long the output stays open after a sound. Speakers on HDMI or Bluetooth miss the start of a
/// sound when they have to wake up for it.
const KEEP_OPEN: Duration = Duration::from_secs(15);
/// After a failure, tones are dropped for this long before the output is tried again.
const RETRY_DELAY: Duration = Duration::from_secs(1);

pub(crate) struct Speaker {
    tones: SyncSender<Tone>,
    last: Tone,
}

impl Speaker {
    pub(crate) fn open() -> Self {
        let (tones, queue) = sync_channel(MAX_QUEUED_TICKS);
        thread::spawn(move || play(&Arc::new(Mutex::new(Voice::new(queue)))));
        Self { tones, last: None }
    }

    /// Only the first tick of a silence is sent, so that the other thread can sleep through the rest.
    fn send(&mut self, tone: Tone) {
        if tone.or(self.last).is_some() && self.tones.try_send(tone).is_ok() {
            self.last = tone;
        }
    }
}

impl FrontEnd for Speaker {
    fn needs_polling(&self) -> bool {
        false
    }

    fn skip(&mut self, scene: &Scene<'_>) {
        self.send(scene.tone());
    }

    fn show(&mut self, scene: &Scene<'_>) -> Result<(), Failure> {
        self.send(scene.tone());
        Ok(())
    }
}

/// Opens the output whenever there is a sound, until the [`Speaker`] is dropped. No failure is
/// reported, because a computer without sound is nothing unusual.
fn play(voice: &Arc<Mutex<Voice>>) {
    while lock(voice).wait(Duration::MAX) {
        // An output that worked for a while is opened again at once, since the server may only have
        // been restarted during a silence.
        let has_worked = Output::open().is_ok_and(|output| {
            let start = Instant::now();
            output.play(voice).is_ok() || start.elapsed() > RETRY_DELAY
        });
        if !has_worked {
            thread::sleep(RETRY_DELAY);
            lock(voice).clear();
        }
    }
}

fn lock(voice: &Mutex<Voice>) -> MutexGuard<'_, Voice> {
    voice.lock().unwrap_or_else(PoisonError::into_inner)
}
