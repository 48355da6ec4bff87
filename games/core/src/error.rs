//! An error message for the person who typed the input.

use alloc::string::{String, ToString};
use core::fmt;

use crate::text::printable;

/// Why a setting, a file, a script or a picture was refused.
///
/// The message names the cause and holds no control codes, whatever the input held.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    /// An error with this message. Control characters in it are replaced.
    pub fn new(message: impl fmt::Display) -> Self {
        Self(printable(&message.to_string()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for Error {}
