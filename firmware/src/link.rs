//! `dot64 link`, which `--on USER@HOST` runs through SSH. It copies frames between its standard
//! streams and the console's socket, and does not look inside them.

use std::io::{self, ErrorKind, Read, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use dot64_games::platform::Event;
use dot64_host::{Failure, FrontEnd};
use dot64_link::Reply;

use crate::messages;

/// How long the console may take to give its first answer.
const TIMEOUT: Duration = Duration::from_secs(5);

/// Copies until either side closes.
pub(crate) fn relay(console: UnixStream) -> io::Result<()> {
    let to_console = console.try_clone()?;
    thread::spawn(move || {
        copy(io::stdin(), &to_console).ok();
        to_console.shutdown(Shutdown::Write).ok();
    });
    let mut first = [0];
    console.set_read_timeout(Some(TIMEOUT))?;
    (&console).read_exact(&mut first)?;
    console.set_read_timeout(None)?;
    copy(first.chain(&console), io::stdout())
}

/// Unlike `io::copy`, this flushes after each read, and never holds a pipe locked while it waits.
fn copy(mut from: impl Read, mut to: impl Write) -> io::Result<()> {
    let mut bytes = [0; 8192];
    loop {
        match from.read(&mut bytes) {
            Ok(0) => return Ok(()),
            Ok(count) => to.write_all(&bytes[..count]).and_then(|()| to.flush())?,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}

/// Tells the sender of a failure. The result never has status 2, by which a sender knows a dot64
/// that is too old for this command.
pub(crate) fn report(failure: Failure) -> Failure {
    copy(&Reply::Refused(failure.to_string()).encode()[..], io::stdout()).ok();
    Failure::System(failure.to_string())
}

/// Relays to this process's own socket, when no console is running, and quits when that is over.
#[derive(Default)]
pub(crate) struct OwnRelay(Option<JoinHandle<io::Result<()>>>);

impl FrontEnd for OwnRelay {
    fn poll(&mut self, events: &mut Vec<Event>) {
        // The socket is open by the time of the first poll.
        let thread = self.0.get_or_insert_with(|| thread::spawn(|| relay(messages::connect()?)));
        events.extend(thread.is_finished().then_some(Event::Quit));
    }
}
