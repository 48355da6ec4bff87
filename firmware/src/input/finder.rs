//! Handles hot-plugging, with a thread that opens each keyboard and pad once as it appears.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

use evdev::Device;

use super::device_list::{DeviceEntry, list_devices};

const INTERVAL: Duration = Duration::from_millis(500);
/// A device is retried this often before a warning, since udev takes a moment to set its
/// permissions.
const TRIES_BEFORE_WARNING: u32 = 4;

pub(super) enum HotplugEvent {
    Open(DeviceEntry, Box<Device>),
    Warning(String),
}

#[derive(Clone, Copy)]
enum State {
    Open,
    Failed { tries: u32 },
}

pub(super) fn spawn() -> Receiver<HotplugEvent> {
    let (sender, found) = channel();
    thread::spawn(move || {
        // Devices are known by inode, because one that is plugged in again gets its old path back.
        let mut known = HashMap::new();
        loop {
            let before = std::mem::take(&mut known);
            for entry in list_devices(Path::new("/")) {
                let Ok(node) = entry.path.metadata() else { continue };
                let state = before.get(&node.ino()).copied().unwrap_or(State::Failed { tries: 0 });
                let (state, news) = visit(entry, state);
                known.insert(node.ino(), state);
                if news.is_some_and(|news| sender.send(news).is_err()) {
                    return;
                }
            }
            thread::sleep(INTERVAL);
        }
    });
    found
}

fn visit(entry: DeviceEntry, state: State) -> (State, Option<HotplugEvent>) {
    let State::Failed { tries } = state else { return (state, None) };
    match open(&entry.path) {
        Ok(device) => (State::Open, Some(HotplugEvent::Open(entry, Box::new(device)))),
        Err(error) => {
            let tries = tries.saturating_add(1);
            let warning = (tries == TRIES_BEFORE_WARNING).then(|| match error.kind() {
                ErrorKind::PermissionDenied => {
                    format!("no permission to read {entry}; {}", DeviceEntry::FIX)
                }
                _ => format!("cannot read {entry}: {error}"),
            });
            (State::Failed { tries }, warning.map(HotplugEvent::Warning))
        }
    }
}

fn open(path: &Path) -> io::Result<Device> {
    let device = Device::open(path)?;
    device.set_nonblocking(true)?;
    Ok(device)
}
