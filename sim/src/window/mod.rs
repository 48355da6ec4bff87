//! The window as a front end. It shows a glowing LED panel, the board in colour, the page and the
//! keys.
//!
//! On each tick, [`view`] arranges the scene as a drawing, a [`Painter`] turns the changes in that
//! drawing into pixels, and [`native`] shows them.

mod backend;
#[cfg(all(unix, not(target_os = "macos")))]
mod blitter;
mod keyboard;
mod mouse;
mod native;
mod recorder;
mod view;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

pub(crate) use backend::WindowBackend;
use dot64_games::platform::{Button, Event, Input, Key, Page, Scene};
use dot64_host::{Failure, FrontEnd, debug_hints};
pub(crate) use keyboard::Keystroke;
pub(crate) use mouse::Gesture;
pub(crate) use native::NativeWindow;
use recorder::Recorder;
use view::{Contents, KeyHint, WindowView};

use crate::graphics::paint::Painter;

const NAME: &str = "dot64";
const SIZE: (usize, usize) = (1200, 620);
const RECORD_KEY: Key = Key::Function(12);

pub(crate) struct Window {
    native: Box<dyn WindowBackend>,
    view: WindowView,
    painter: Painter,
    recorder: Recorder,
}

impl Window {
    pub(crate) fn new(native: Box<dyn WindowBackend>) -> Self {
        Self {
            native,
            view: WindowView::default(),
            painter: Painter::default(),
            recorder: Recorder::default(),
        }
    }

    /// Sends the event of a click. A key or button that the click presses is released at once.
    fn click(&mut self, event: Event, events: &mut Vec<Event>) {
        match event {
            Event::Key(RECORD_KEY) => self.recorder.save(),
            Event::Key(key) => events.extend([event, Event::KeyRelease(key)]),
            Event::Input { input: Input::Press(button), .. } => {
                events.extend([event, Event::from(Input::Release(button))]);
            }
            _ => events.push(event),
        }
    }
}

impl FrontEnd for Window {
    fn poll(&mut self, events: &mut Vec<Event>) {
        let (strokes, gestures) = self.native.poll();
        for stroke in strokes {
            match stroke {
                Keystroke::Press(RECORD_KEY) => self.recorder.save(),
                Keystroke::Repeat(RECORD_KEY) | Keystroke::Release(RECORD_KEY) => {}
                Keystroke::Press(key) => {
                    // Clear the hover highlight, so that an idle pointer does not look like a
                    // second selection.
                    self.view.point_at(None);
                    events.push(Event::Key(key));
                }
                Keystroke::Repeat(key) => events.push(Event::KeyRepeat(key)),
                Keystroke::Release(key) => events.push(Event::KeyRelease(key)),
                Keystroke::Zoom(steps) => self.view.zoom(steps, None),
                Keystroke::Quit => events.push(Event::Quit),
            }
        }
        for gesture in gestures {
            match gesture {
                Gesture::Hover(at) => self.view.point_at(Some(at)),
                Gesture::Leave => self.view.point_at(None),
                Gesture::Click(at) => {
                    self.view.click(at).into_iter().for_each(|event| self.click(event, events))
                }
                Gesture::RightClick => self.click(Event::from(Input::Press(Button::B)), events),
                Gesture::Drag { start, to, by } => events.extend(self.view.drag(start, to, by)),
                Gesture::Zoom(steps, at) => self.view.zoom(steps, Some(at)),
            }
        }
    }

    fn has_focus(&self) -> bool {
        self.native.has_focus()
    }

    fn show(&mut self, scene: &Scene<'_>) -> Result<(), Failure> {
        self.recorder.add(scene.canvas());
        let mut page = scene.page();
        if let Some(page) = &mut page {
            page.notices.extend(self.recorder.message());
            let title =
                if page.title == NAME { NAME.into() } else { format!("{NAME} - {}", page.title) };
            self.native.set_title(&title);
        }
        let (keys, window_keys) =
            page.as_ref().map(|page| key_hints(scene, page)).unwrap_or_default();
        let contents = Contents {
            canvas: scene.canvas(),
            page: page.as_ref(),
            board: scene.board(),
            file: scene.file_in_play().unwrap_or_default(),
            timeline: scene.timeline(),
            is_timed: scene.is_timed(),
            keys,
            window_keys,
        };

        let area = self.native.area();
        let changed = self.painter.paint(area, self.view.draw(area, contents));
        self.native.present(self.painter.surface(), &changed)
    }
}

/// Returns the hints for the keys of this page, and those for the keys that work on every page.
fn key_hints(scene: &Scene<'_>, page: &Page) -> (Vec<KeyHint>, Vec<KeyHint>) {
    let (mut own, mut always) = (Vec::new(), Vec::new());
    if let Some(key) = scene.panel_key() {
        // The panel's name comes first. The row is right-aligned, so the hint then stays under the
        // pointer when the name changes.
        always.push(KeyHint::text(scene.canvas().panel().to_string()));
        always.push(KeyHint::for_key(key, "next panel"));
    }
    always.push(KeyHint::for_key(RECORD_KEY, "save a GIF"));
    let mut unmatched = page.keys.clone();
    for (label, meaning) in scene.keys(page) {
        let hint = KeyHint::new(&label, meaning);
        match unmatched.iter().position(|known| known.meaning == meaning) {
            Some(index) => own.push(hint.for_buttons(unmatched.remove(index).buttons)),
            // These are the second player's keys for an action that already has a hint.
            None if page.keys.iter().any(|known| known.meaning == meaning) => own.push(hint),
            None => always.push(hint),
        }
    }
    own.extend(debug_hints(scene).into_iter().map(|(key, it)| KeyHint::for_key(key, it)));
    (own, always)
}
