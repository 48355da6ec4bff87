//! Handles hot-plugging, with a thread that opens each wanted device once as it appears.

use std::io::{self, ErrorKind};
use std::os::unix::fs::DirEntryExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use std::{fs, thread};

use evdev::Device;

use super::device_list::{DeviceEntry, DeviceKind, describe, device_number};

const INTERVAL: Duration = Duration::from_millis(500);
/// A device is retried this often before a warning, since udev takes a moment to set its
/// permissions.
pub(super) const TRIES_BEFORE_WARNING: u32 = 4;

/// News of a device that has been plugged in.
pub enum HotplugEvent {
    /// It is open, and reading it does not block.
    Open(DeviceEntry, Box<Device>),
    /// It cannot be opened. The text tells the user why.
    Warning(String),
}

/// Starts a thread that opens the devices of these kinds, now and when they are plugged in. It
/// opens no others.
pub fn watch_devices(kinds: &'static [DeviceKind]) -> Receiver<HotplugEvent> {
    let (sender, found) = channel();
    thread::spawn(move || {
        let mut finder = Finder::new("/".into(), kinds);
        while finder.scan().into_iter().all(|news| sender.send(news).is_ok()) {
            thread::sleep(INTERVAL);
        }
    });
    found
}

#[derive(Clone, Copy)]
enum State {
    /// The device is open, or is not wanted.
    Settled,
    Unopened {
        tries: u32,
    },
}

pub(super) struct Finder {
    root: PathBuf,
    kinds: &'static [DeviceKind],
    /// Devices are known by inode, because one that is plugged in again gets its old path back.
    known: Vec<(u64, State)>,
}

impl Finder {
    pub(super) fn new(root: PathBuf, kinds: &'static [DeviceKind]) -> Self {
        Self { root, kinds, known: Vec::new() }
    }

    /// Tries the devices that are not yet open, in the order of their numbers. A PC has dozens of
    /// devices, so one that is not wanted is examined only once.
    pub(super) fn scan(&mut self) -> Vec<HotplugEvent> {
        let nodes = fs::read_dir(self.root.join("dev/input")).into_iter().flatten().flatten();
        let mut nodes: Vec<_> =
            nodes.filter_map(|node| Some((device_number(&node)?, node.ino()))).collect();
        nodes.sort_unstable();
        let before = std::mem::take(&mut self.known);
        let visit = |(number, inode)| {
            let known = before.iter().find(|&&(known, _)| known == inode);
            let (state, news) = match known.map(|&(_, state)| state) {
                Some(State::Settled) => (State::Settled, None),
                Some(State::Unopened { tries }) => self.try_to_open(number, tries),
                None => self.try_to_open(number, 0),
            };
            self.known.push((inode, state));
            news
        };
        nodes.into_iter().filter_map(visit).collect()
    }

    fn try_to_open(&self, number: u32, earlier_tries: u32) -> (State, Option<HotplugEvent>) {
        let wanted = describe(&self.root, number).filter(|entry| self.kinds.contains(&entry.kind));
        let Some(entry) = wanted else { return (State::Settled, None) };
        match open(&entry.path) {
            Ok(device) => (State::Settled, Some(HotplugEvent::Open(entry, Box::new(device)))),
            Err(error) => {
                let tries = earlier_tries.saturating_add(1);
                let warning = (tries == TRIES_BEFORE_WARNING).then(|| match error.kind() {
                    ErrorKind::PermissionDenied => {
                        format!("no permission to read {entry}; {}", DeviceEntry::FIX)
                    }
                    _ => format!("cannot read {entry}: {error}"),
                });
                (State::Unopened { tries }, warning.map(HotplugEvent::Warning))
            }
        }
    }
}

fn open(path: &Path) -> io::Result<Device> {
    let device = Device::open(path)?;
    device.set_nonblocking(true)?;
    Ok(device)
}
