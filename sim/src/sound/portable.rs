//! Plays through cpal, on Windows and macOS.

use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{Device, Error, ErrorKind, OutputCallbackInfo, StreamConfig};

use super::voice::Voice;
use super::{KEEP_OPEN, lock};

/// How often the thread checks whether the sound is over.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);

/// The default output device. Windows and macOS both mix in floats, so that format always works.
pub(super) struct Output {
    device: Device,
    config: StreamConfig,
}

impl Output {
    pub(super) fn open() -> Result<Self, Error> {
        let device =
            cpal::default_host().default_output_device().ok_or(ErrorKind::DeviceNotAvailable)?;
        Ok(Self { config: device.default_output_config()?.into(), device })
    }

    /// Plays until there has been no sound for [`KEEP_OPEN`].
    pub(super) fn play(self, voice: &Arc<Mutex<Voice>>) -> Result<(), Error> {
        let StreamConfig { channels, sample_rate, .. } = self.config;
        let (shared, (sender, errors)) = (Arc::clone(voice), sync_channel(1));
        let fill = move |buffer: &mut [f32], _: &OutputCallbackInfo| {
            let mut voice = lock(&shared);
            let frames = buffer.chunks_mut(channels.into());
            frames.zip(voice.samples(sample_rate)).for_each(|(frame, sample)| frame.fill(sample));
        };
        let report = move |error: Error| match error.kind() {
            // The stream goes on after these.
            ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied | ErrorKind::Xrun => {}
            _ => drop(sender.try_send(error)),
        };
        let stream = self.device.build_output_stream(self.config, fill, report, None)?;
        stream.play()?;
        loop {
            match errors.recv_timeout(CHECK_INTERVAL) {
                Ok(error) => return Err(error),
                Err(RecvTimeoutError::Timeout) if lock(voice).idle_time() < KEEP_OPEN => {}
                Err(_) => return Ok(()),
            }
        }
    }
}
