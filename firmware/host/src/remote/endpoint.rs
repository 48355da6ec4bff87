//! Where a console is, and what to tell the user when it cannot be reached.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;
use std::{fmt, io};

use dot64_link::{ReadError, Reply};

use super::connection::Connection;
use super::{serial, socket, ssh};
use crate::failure::Failure;

/// How long a sender waits for a console, which says something at least once a second.
const TIMEOUT: Duration = Duration::from_secs(5);

/// A console in another process or on another machine. `--on` names any but a local one.
#[derive(Clone, Debug)]
pub enum Endpoint {
    /// The console that listens on this local socket.
    Local(socket::Address),
    /// The one Pico that is plugged in.
    Usb,
    /// The Pico on this serial port.
    Port(PathBuf),
    /// The Pi that `ssh` reaches by this name.
    Ssh(String),
}

/// Whether `ssh` may ask for a password.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Prompts {
    Allowed,
    Forbidden,
}

impl Endpoint {
    /// Reads the value of `--on`, for a program that can use only a Pico.
    ///
    /// # Errors
    /// If it is neither `usb` nor a serial port.
    pub fn pico(word: &str) -> Result<Self, String> {
        let pico = word.parse().ok().filter(|it| matches!(it, Self::Usb | Self::Port(_)));
        pico.ok_or_else(|| "it takes usb, or a serial port such as /dev/ttyACM0".into())
    }

    pub(super) fn connect(&self, prompts: Prompts) -> Result<Connection, Failure> {
        let connection = match self {
            Self::Local(address) => socket::connect(address)
                .map_err(|error| format!("cannot reach the console: {error}")),
            Self::Usb => serial::find_pico().and_then(|port| serial::connect(&port)),
            Self::Port(port) => serial::connect(port),
            Self::Ssh(host) => ssh::connect(host, prompts),
        };
        connection.map_err(Failure::System)
    }

    /// Returns the next reply, if one has arrived. `silence` is how long one has been awaited.
    pub(super) fn receive(
        &self,
        connection: &mut Connection,
        silence: Duration,
    ) -> Result<Option<Reply>, Failure> {
        // Logging in takes as long as the user does to type a password, and has its own timeouts.
        let is_logging_in = matches!(self, Self::Ssh(_)) && !connection.has_heard;
        let why = loop {
            break match connection.receive().map(|frame| frame.as_ref().map(Reply::read)) {
                Ok(Some(Ok(reply))) => return Ok(Some(reply)),
                Ok(Some(Err(ReadError::Unknown))) => continue,
                Ok(Some(Err(ReadError::Older))) => {
                    format!("{self} has an older dot64; {}", self.how_to_upgrade())
                }
                Ok(Some(Err(ReadError::Newer))) => {
                    format!("{self} has a newer dot64; upgrade this one")
                }
                Ok(None) if silence < TIMEOUT || is_logging_in => return Ok(None),
                Err(error) if error.kind() == io::ErrorKind::Other => error.to_string(),
                Ok(None) | Err(_) if !connection.has_heard => format!(
                    "{self} does not answer; {}if it has an older dot64, {}",
                    self.if_suspended().map(|advice| format!("{advice}, and ")).unwrap_or_default(),
                    self.how_to_upgrade()
                ),
                Ok(None) => format!(
                    "{self} has stopped answering; {}",
                    self.if_suspended().unwrap_or("unplug it and plug it in again")
                ),
                Err(_) if matches!(self, Self::Usb | Self::Port(_)) => {
                    format!("{self} was unplugged")
                }
                Err(_) => format!("{self} has quit"),
            };
        };
        Err(Failure::System(why))
    }

    fn if_suspended(&self) -> Option<&'static str> {
        matches!(self, Self::Local(_) | Self::Ssh(_))
            .then_some("if it is suspended, continue it with `fg`")
    }

    fn how_to_upgrade(&self) -> String {
        match self {
            Self::Local(_) => "restart it from this release".into(),
            Self::Usb | Self::Port(_) => {
                "hold BOOTSEL while you plug it in, and drag this release's UF2 file onto it".into()
            }
            Self::Ssh(host) => ssh::how_to_install(host),
        }
    }
}

impl FromStr for Endpoint {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let number = word.get(..3).filter(|it| it.eq_ignore_ascii_case("com")).map(|_| &word[3..]);
        if word.eq_ignore_ascii_case("usb") {
            Ok(Self::Usb)
        } else if word.starts_with(['/', '.', '\\'])
            || number.is_some_and(|it| it.parse::<u16>().is_ok())
        {
            Ok(Self::Port(word.into()))
        } else if word.is_empty() || word.starts_with('-') || word.contains(char::is_whitespace) {
            Err("it takes usb, a serial port such as /dev/ttyACM0 or COM3, or USER@HOST".into())
        } else {
            Ok(Self::Ssh(word.into()))
        }
    }
}

/// Names the console in a sentence.
impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Local(_) => f.write_str("the console"),
            Self::Usb => f.write_str("the Pico"),
            Self::Port(port) => write!(f, "the Pico on {}", port.display()),
            Self::Ssh(host) => write!(f, "the console on {host}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_usb_a_port_or_a_host() {
        let read = |word: &str| word.parse::<Endpoint>().map(|endpoint| endpoint.to_string()).ok();
        assert_eq!(read("USB").unwrap(), "the Pico");
        for port in ["/dev/ttyACM0", "./port", "com12", r"\\.\COM3"] {
            assert_eq!(read(port), Some(format!("the Pico on {port}")));
        }
        for host in ["me@raspberrypi.local", "compi", "cöm", "ssh://me@pi:2222"] {
            assert_eq!(read(host), Some(format!("the console on {host}")));
            assert!(Endpoint::pico(host).is_err());
        }
        assert_eq!(["", "-oProxyCommand=x", "me@pi ls"].map(read), [None, None, None]);
    }
}
