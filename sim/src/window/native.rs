//! The operating system's window, with workarounds for minifb's faults.

use std::fmt::Debug;
use std::time::{Duration, Instant};

use dot64_host::Failure;
use embedded_graphics::prelude::Point;
use minifb::WindowOptions;

use super::backend::WindowBackend;
#[cfg(all(unix, not(target_os = "macos")))]
use super::blitter::Blitter;
use super::keyboard::{Keystroke, WindowKeyboard};
use super::mouse::{Gesture, Mouse};
use super::{NAME, SIZE};
use crate::graphics::paint::Surface;
use crate::graphics::rect::Rect;

/// The pixels of a 4K screen. A larger window is drawn at a fraction of its size, and stretched.
const MAX_PIXELS_DRAWN: usize = 4096 * 2304;
/// More pixels than a 5K screen has. On X11, minifb never frees the buffer of a window's largest
/// size, so a window that has been this large and has shrunk is opened again.
const REOPEN_PIXELS: usize = 16_000_000;
/// The window is opened again only after its size has been steady for this long, because the user
/// may still be dragging its edge.
const SETTLING_TIME: Duration = Duration::from_secs(1);
/// minifb does not report when a window is uncovered, so an unchanged picture is sent again after
/// this many ticks.
const RESEND_TICKS: u32 = 10;

pub(crate) struct NativeWindow {
    window: minifb::Window,
    keyboard: WindowKeyboard,
    mouse: Mouse,
    #[cfg(all(unix, not(target_os = "macos")))]
    blitter: Option<Blitter>,
    has_focus: bool,
    ticks_unsent: u32,
    title: String,
    size: (usize, usize),
    resized: Instant,
    max_pixels: usize,
}

impl NativeWindow {
    /// Opens the window, or returns the reason why that is not possible.
    pub(crate) fn open() -> Result<Self, String> {
        Self::open_with(NAME, SIZE).map_err(|error| format!("{error:?}"))
    }

    fn open_with(title: &str, (width, height): (usize, usize)) -> Result<Self, minifb::Error> {
        let options = WindowOptions { resize: true, ..WindowOptions::default() };
        let mut window = minifb::Window::new(title, width, height, options)?;
        // The run loop sets the pace, so minifb must not sleep.
        window.set_target_fps(0);
        Ok(Self {
            keyboard: WindowKeyboard::attach(&mut window),
            mouse: Mouse::attach(&window),
            #[cfg(all(unix, not(target_os = "macos")))]
            blitter: Blitter::attach(&window),
            has_focus: false,
            ticks_unsent: 0,
            window,
            title: title.into(),
            size: (width, height),
            resized: Instant::now(),
            max_pixels: 0,
        })
    }

    fn reopened(&mut self) -> Option<Self> {
        let has_shrunk = self.max_pixels > REOPEN_PIXELS.max(4 * self.size.0 * self.size.1);
        let is_x11 = cfg!(all(unix, not(target_os = "macos")));
        if !is_x11 || !has_shrunk || self.resized.elapsed() < SETTLING_TIME {
            return None;
        }
        // If opening fails, the present window stays, and there is no second attempt.
        self.max_pixels = 0;
        Self::open_with(&self.title, self.size).ok()
    }

    fn divisor(&self) -> usize {
        ((self.size.0 * self.size.1) as f32 / MAX_PIXELS_DRAWN as f32).sqrt().ceil().max(1.0)
            as usize
    }
}

impl WindowBackend for NativeWindow {
    fn poll(&mut self) -> (Vec<Keystroke>, Vec<Gesture>) {
        self.window.update();
        self.mouse.sample(&self.window);
        let size = self.window.get_size();
        if size != self.size {
            (self.size, self.resized) = (size, Instant::now());
            self.max_pixels = self.max_pixels.max(size.0 * size.1);
        }
        // On macOS, minifb's `is_active` returns the opposite of the truth.
        self.has_focus = self.window.is_active() != cfg!(target_os = "macos");
        self.keyboard.set_focus(self.has_focus);
        let reopened = self.reopened();
        if reopened.is_some() {
            self.keyboard.release_all();
        }
        let mut strokes = self.keyboard.strokes();
        strokes.extend((!self.window.is_open()).then_some(Keystroke::Quit));
        let divisor = self.divisor() as i32;
        let gestures =
            self.mouse.gestures().into_iter().map(|gesture| gesture.map(|at: Point| at / divisor));
        let gestures = gestures.collect();
        if let Some(reopened) = reopened {
            *self = reopened;
        }
        (strokes, gestures)
    }

    fn area(&self) -> Rect {
        let [width, height] =
            [self.size.0, self.size.1].map(|side| (side / self.divisor()).max(1) as i32);
        Rect::new(0, 0, width, height)
    }

    fn has_focus(&self) -> bool {
        self.has_focus
    }

    fn set_title(&mut self, title: &str) {
        if title != self.title {
            self.title = title.into();
            self.window.set_title(title);
        }
    }

    fn present(&mut self, surface: &Surface, changed: &[Rect]) -> Result<(), Failure> {
        // Only minifb can stretch the picture of a very large window.
        #[cfg(all(unix, not(target_os = "macos")))]
        if self.divisor() == 1
            && let Some(blitter) = &mut self.blitter
        {
            let sent = blitter.send(surface, changed);
            return sent.map_err(cannot_draw);
        }
        self.ticks_unsent += 1;
        if changed.is_empty() && self.ticks_unsent < RESEND_TICKS {
            return Ok(());
        }
        self.ticks_unsent = 0;
        let Rect { width, height, .. } = surface.area();
        self.window
            .update_with_buffer(surface.pixels(), width as usize, height as usize)
            .map_err(cannot_draw)?;
        self.mouse.sample(&self.window);
        Ok(())
    }
}

fn cannot_draw(error: impl Debug) -> Failure {
    Failure::System(format!("cannot draw the window: {error:?}. Try --terminal."))
}
