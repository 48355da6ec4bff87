//! Keeps two processes from driving the matrix at once, which the kernel does not prevent.
//!
//! The lock is a socket in Linux's abstract namespace. Unlike a lock file, it is the same for all
//! users, needs no permission, and is released however its process dies.

use std::os::fd::AsRawFd;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixListener};
use std::{fmt, fs, io};

use dot64_host::Failure;
use nix::sys::socket::{
    AddressFamily, SockFlag, SockType, UnixAddr, connect, getsockopt, socket, sockopt,
};

use crate::hardware;

const NAME: &str = "dot64-matrix";

/// The exclusive right to drive the matrix. Dropping it releases the lock.
#[derive(Debug)]
pub(crate) struct MatrixLock {
    _socket: UnixListener,
}

/// The reason why the lock could not be taken.
#[derive(Debug)]
pub(crate) enum LockError {
    Service,
    Process { pid: Option<i32> },
    System(io::Error),
}

impl MatrixLock {
    /// Takes the lock. It fails on a computer that is not a Pi, and while another process has the
    /// lock.
    pub(crate) fn acquire() -> Result<Self, Failure> {
        hardware::model()?;
        Ok(Self::try_acquire()?)
    }

    pub(crate) fn try_acquire() -> Result<Self, LockError> {
        Self::named(NAME)
    }

    fn named(name: &str) -> Result<Self, LockError> {
        match SocketAddr::from_abstract_name(name).and_then(|name| UnixListener::bind_addr(&name)) {
            Ok(socket) => Ok(Self { _socket: socket }),
            Err(error) if error.kind() == io::ErrorKind::AddrInUse => {
                Err(match holder(name).ok() {
                    Some(pid) if is_service(pid) => LockError::Service,
                    pid => LockError::Process { pid },
                })
            }
            Err(error) => Err(LockError::System(error)),
        }
    }
}

/// Finds the process that holds the lock. The kernel answers, so this works even if that process is
/// suspended.
fn holder(name: &str) -> nix::Result<i32> {
    let caller = socket(AddressFamily::Unix, SockType::Stream, SockFlag::SOCK_NONBLOCK, None)?;
    connect(caller.as_raw_fd(), &UnixAddr::new_abstract(name.as_bytes())?)?;
    Ok(getsockopt(&caller, sockopt::PeerCredentials)?.pid())
}

fn is_service(pid: i32) -> bool {
    fs::read_to_string(format!("/proc/{pid}/cgroup"))
        .is_ok_and(|groups| groups.lines().any(|group| group.ends_with("/dot64.service")))
}

impl From<LockError> for Failure {
    fn from(error: LockError) -> Self {
        Self::System(error.to_string())
    }
}

impl fmt::Display for LockError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Service => f.write_str(
                "the dot64 service has the matrix; stop it with `sudo systemctl stop dot64`",
            ),
            Self::Process { pid: Some(pid) } => write!(
                f,
                "another dot64 has the matrix; quit it (`fg` if it is suspended), or run `sudo kill {pid}`"
            ),
            Self::Process { pid: None } => f.write_str(
                "another dot64 has the matrix; quit it, or run `sudo systemctl stop dot64`",
            ),
            Self::System(error) => write!(f, "cannot lock the matrix: {error}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::process;

    use super::*;

    #[test]
    fn a_second_lock_names_the_first_until_that_ends() {
        let name = format!("{NAME}-test-{}", process::id());
        let first = MatrixLock::named(&name).unwrap();
        let refusal = MatrixLock::named(&name).unwrap_err().to_string();
        assert!(refusal.ends_with(&format!("`sudo kill {}`", process::id())), "{refusal}");
        drop(first);
        MatrixLock::named(&name).unwrap();
    }
}
