//! The socket on which a Pi's console takes messages, and the check of who may send them.
//!
//! Like the lock on the matrix, the socket is in the abstract namespace. It needs no folder, so it
//! is the same for the service and for a console started by hand. Such a socket has no permissions,
//! so the console asks the kernel who is calling.

use std::io;
use std::os::fd::AsRawFd;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixStream};

use dot64_host::{Endpoint, Listener, Remote};
use nix::sys::socket::{getsockopt, sockopt};
use nix::unistd::{Group, Uid};

use crate::hardware;

const NAME: &str = "dot64-messages";
/// Members of this group may send messages. They may drive the pins, so they could take the matrix
/// anyway.
const GROUP: &str = "gpio";
/// If a caller is in more groups than this, only its primary group is checked.
const MAX_GROUPS: usize = 1024;

/// Opens the socket. Only the process that holds the matrix's lock should call this.
pub(crate) fn listen() -> io::Result<Listener> {
    Listener::bind(SocketAddr::from_abstract_name(NAME)?, admit)
}

/// Connects to the console that is running on this Pi, if there is one.
pub(crate) fn console() -> Option<Remote> {
    hardware::model().ok()?;
    Remote::connect(Endpoint::Local(SocketAddr::from_abstract_name(NAME).ok()?)).ok()
}

/// Connects to the socket, for passing on another sender's frames.
pub(crate) fn connect() -> io::Result<UnixStream> {
    hardware::model().map_err(io::Error::other)?;
    UnixStream::connect_addr(&SocketAddr::from_abstract_name(NAME)?)
}

fn admit(stream: &UnixStream) -> Result<(), String> {
    let caller = getsockopt(stream, sockopt::PeerCredentials).map_err(|error| error.to_string())?;
    let is_member = |group: Group| {
        let id = group.gid.as_raw();
        caller.gid() == id || further_groups(stream).contains(&id)
    };
    if [0, Uid::effective().as_raw()].contains(&caller.uid())
        || Group::from_name(GROUP).ok().flatten().is_some_and(is_member)
    {
        return Ok(());
    }
    Err(format!(
        "the console takes messages only from the group {GROUP}; \
         run `sudo usermod -aG {GROUP} $USER` and log in again"
    ))
}

/// The caller's supplementary groups, as they were when it connected.
#[allow(unsafe_code, reason = "neither std nor nix can ask for SO_PEERGROUPS")]
fn further_groups(stream: &UnixStream) -> Vec<libc::gid_t> {
    let mut groups: Vec<libc::gid_t> = vec![0; MAX_GROUPS];
    let mut bytes = size_of_val(&groups[..]) as libc::socklen_t;
    let (socket, buffer) = (stream.as_raw_fd(), groups.as_mut_ptr().cast());
    // SAFETY: the socket is open, and the kernel writes at most `bytes` bytes, which `groups` has.
    let status = unsafe {
        libc::getsockopt(socket, libc::SOL_SOCKET, libc::SO_PEERGROUPS, buffer, &raw mut bytes)
    };
    groups.truncate(if status == 0 { bytes as usize / size_of::<libc::gid_t>() } else { 0 });
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_consoles_own_user_is_admitted_and_its_groups_are_read() {
        let (stream, _other) = UnixStream::pair().unwrap();
        assert_eq!(admit(&stream), Ok(()));
        let own = nix::unistd::getgroups().unwrap();
        assert!(further_groups(&stream).into_iter().eq(own.iter().map(|group| group.as_raw())));
    }
}
