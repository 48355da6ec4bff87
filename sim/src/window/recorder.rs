//! Keeps the last ten seconds of the LED panel, and saves them as a GIF on request.

use std::collections::VecDeque;
use std::error::Error;
use std::fs::File;
use std::io::{BufWriter, ErrorKind, Write};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use dot64_games::{Canvas, TICKS_PER_SECOND};

use crate::graphics::panel_gif::{PanelGif, TICKS_PER_FRAME};

const KEPT: Duration = Duration::from_secs(10);
const MESSAGE_TIME: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct Recorder {
    /// Each frame has its time, because a slow window does not show every tick.
    frames: VecDeque<(Instant, Canvas)>,
    saving: Option<JoinHandle<String>>,
    message: Option<(Instant, String)>,
}

impl Recorder {
    pub(super) fn add(&mut self, canvas: &Canvas) {
        // A GIF cannot change its size, so a change of panel restarts the recording.
        if self.frames.back().is_some_and(|(_, last)| last.panel() != canvas.panel()) {
            self.frames.clear();
        }
        self.frames.push_back((Instant::now(), canvas.clone()));
        while self.frames.pop_front_if(|(time, _)| time.elapsed() > KEPT).is_some() {}
    }

    pub(super) fn save(&mut self) {
        let frames = self.frames.clone();
        self.saving.get_or_insert_with(|| {
            thread::spawn(move || {
                write(&frames)
                    .unwrap_or_else(|error| format!("Cannot save a GIF in this folder: {error}"))
            })
        });
    }

    /// Returns the result of the last save, for a few seconds after it has finished.
    pub(super) fn message(&mut self) -> Option<String> {
        if let Some(saving) = self.saving.take_if(|saving| saving.is_finished()) {
            self.message = saving.join().ok().map(|message| (Instant::now(), message));
        }
        self.message
            .as_ref()
            .filter(|(time, _)| time.elapsed() < MESSAGE_TIME)
            .map(|(_, message)| message.clone())
    }
}

/// Waits for a save that is in progress, so that quitting does not truncate the GIF.
impl Drop for Recorder {
    fn drop(&mut self) {
        self.saving.take().map(JoinHandle::join);
    }
}

fn write(frames: &VecDeque<(Instant, Canvas)>) -> Result<String, Box<dyn Error>> {
    let mut number = 1;
    let (name, file) = loop {
        let name = format!("dot64-{number}.gif");
        match File::create_new(&name) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            file => break (name, file?),
        }
    };
    let panel = frames.front().map(|(_, canvas)| canvas.panel()).unwrap_or_default();
    let mut recording = PanelGif::new(BufWriter::new(file), panel)?;
    let mut next = None;
    for &(time, ref canvas) in frames {
        let next = next.get_or_insert(time);
        while *next <= time {
            recording.add(canvas)?;
            *next += Duration::from_secs(TICKS_PER_FRAME.into()) / TICKS_PER_SECOND;
        }
    }
    recording.finish()?.flush()?;
    Ok(format!("Saved {name}"))
}
