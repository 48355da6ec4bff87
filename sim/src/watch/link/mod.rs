//! The private connection between `watch` and a build that it runs.
//!
//! It uses neither standard output nor standard error, so a game prints as it always does. A
//! message is a line of JSON, `[LENGTH, BODY]`, followed by `LENGTH` bytes of pixels.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command};

use filedescriptor::{FileDescriptor, StdioDescriptor};
use serde_json::{Value, json};

/// This is set in the environment of a build that `watch` runs.
const CHILD_VARIABLE: &str = "DOT64_WATCH";

/// Starts a build, and returns it with the ends for reading from it and for writing to it.
pub(super) fn spawn(mut command: Command) -> io::Result<(Child, BufReader<File>, File)> {
    command.env(CHILD_VARIABLE, "1");
    let (child, reader, writer) = system::spawn(command)?;
    Ok((child, BufReader::new(reader), writer))
}

/// Whether `watch` has started this process.
pub(crate) fn is_child() -> bool {
    std::env::var_os(CHILD_VARIABLE).is_some()
}

/// Returns the child's ends for reading and for writing. It must be called only once.
pub(super) fn connect_to_parent() -> io::Result<(BufReader<File>, File)> {
    // Standard input becomes an empty pipe, so that the game cannot read from the link by mistake.
    let input = FileDescriptor::redirect_stdio(&io::pipe()?.0, StdioDescriptor::Stdin);
    let input = input.and_then(|input| input.as_file()).map_err(io::Error::other)?;
    let writer = system::writer_to_parent(&input)?;
    Ok((BufReader::new(input), writer))
}

pub(super) fn write(writer: &mut dyn Write, body: Value, bytes: &[u8]) -> io::Result<()> {
    writer.write_all(format!("{}\n", json!([bytes.len(), body])).as_bytes())?;
    writer.write_all(bytes)
}

/// Returns the next message, or `None` if the other process has ended.
pub(super) fn read(reader: &mut dyn BufRead) -> Option<(Value, Vec<u8>)> {
    let mut line = String::new();
    reader.read_line(&mut line).ok()?;
    let mut message: Value = line.parse().ok()?;
    let mut bytes = vec![0; message[0].as_u64()? as usize];
    reader.read_exact(&mut bytes).ok()?;
    Some((message.get_mut(1)?.take(), bytes))
}
