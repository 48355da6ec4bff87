//! A build's end of the link to `watch`.

use std::fs::File;
use std::io::BufReader;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::{process, thread};

use dot64_games::platform::Event;

use crate::watch::link;
use crate::watch::process::CLOSE_TIMEOUT;
use crate::watch::protocol::{Report, Request, Start, VERSION, WindowState};
use crate::window::{Gesture, Keystroke};

/// A process has one parent, and its panic hook must reach that, so the link is global.
static PARENT: OnceLock<Option<Parent>> = OnceLock::new();

pub(super) struct Parent {
    writer: Mutex<File>,
    /// This is taken by [`Parent::wait_for_start`].
    reader: Mutex<Option<BufReader<File>>>,
    inbox: Mutex<Inbox>,
}

/// What `watch` has sent.
#[derive(Default)]
pub(super) struct Inbox {
    pub(super) strokes: Vec<Keystroke>,
    pub(super) gestures: Vec<Gesture>,
    pub(super) events: Vec<Event>,
    pub(super) window: WindowState,
    pub(super) notices: Vec<String>,
    pub(super) must_stop: bool,
}

impl Parent {
    /// Returns `None` unless `watch` has started this process.
    pub(super) fn get() -> Option<&'static Self> {
        let connect = || {
            let (reader, writer) = link::is_child().then(link::connect_to_parent)?.ok()?;
            Some(Self {
                writer: writer.into(),
                reader: Some(reader).into(),
                inbox: Mutex::default(),
            })
        };
        PARENT.get_or_init(connect).as_ref()
    }

    /// Returns false if `watch` has gone.
    pub(super) fn send(&self, report: Report) -> bool {
        let (body, pixels) = report.encode();
        link::write(&mut *lock(&self.writer), body, &pixels).is_ok()
    }

    pub(super) fn inbox(&self) -> MutexGuard<'_, Inbox> {
        lock(&self.inbox)
    }

    /// Waits until the last build has ended. Later requests go to the inbox, and wake the calling
    /// thread.
    pub(super) fn wait_for_start(&'static self) -> Option<Start> {
        let mut reader = lock(&self.reader).take()?;
        let mut next = move || Request::decode(&link::read(&mut reader)?.0);
        self.send(Report::Hello(VERSION));
        let Request::Start(start) = next()? else { return None };
        self.inbox().window = start.window.unwrap_or_default();
        let run_loop = thread::current();
        thread::spawn(move || {
            while let Some(request) = next() {
                self.inbox().add(request);
                run_loop.unpark();
            }
            // `watch` has been killed. The game closes as usual, unless it is in an endless loop.
            self.inbox().must_stop = true;
            thread::sleep(CLOSE_TIMEOUT);
            process::exit(1);
        });
        Some(start)
    }
}

impl Inbox {
    fn add(&mut self, request: Request) {
        match request {
            Request::Keystroke(stroke) => self.strokes.push(stroke),
            Request::Gesture(gesture) => self.gestures.push(gesture),
            Request::Event(event) => self.events.push(event),
            Request::Window(state) => self.window = state,
            Request::Notices(notices) => self.notices = notices,
            Request::Stop => self.must_stop = true,
            Request::Start(_) => {}
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
