//! The result of one check, and how it is printed.

use std::fmt;
use std::io::{self, Write};

use dot64_core::text::printable;

#[derive(Debug, PartialEq)]
pub(super) enum Finding {
    Fine(String),
    /// Something worth knowing, which does not keep dot64 from working.
    Note(String),
    /// The text says what is wrong and then, after a semicolon, how to fix it.
    Fault(String),
}

impl Finding {
    pub(super) fn is_fault(&self) -> bool {
        matches!(self, Self::Fault(_))
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fine(text) => write!(f, "ok     {}", printable(text)),
            Self::Note(text) => write!(f, "note   {}", printable(text)),
            Self::Fault(text) => {
                write!(f, "FAULT  {}", printable(text).replacen("; ", "\n       fix: ", 1))
            }
        }
    }
}

pub(super) fn say(line: impl fmt::Display) {
    // Ignore a closed pipe: `dot64 doctor | head` must not end the process with the matrix lit.
    writeln!(io::stdout(), "{line}").ok();
}
