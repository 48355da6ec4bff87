//! On Windows, the link is two pipes. One is the child's standard input. The child inherits the
//! other, and finds its handle in the environment.
#![expect(
    unsafe_code,
    reason = "the standard library passes only the three standard streams to a child"
)]

use std::ffi::c_int;
use std::fs::File;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::process::{Child, Command};
use std::{env, io};

const HANDLE_VARIABLE: &str = "DOT64_WATCH_PIPE";
const HANDLE_FLAG_INHERIT: u32 = 1;

// SAFETY: this is the signature in handleapi.h, and the function fails on a handle that is not open.
#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn SetHandleInformation(handle: RawHandle, mask: u32, flags: u32) -> c_int;
}

fn set_inherited(handle: RawHandle, is_inherited: bool) -> io::Result<()> {
    match SetHandleInformation(handle, HANDLE_FLAG_INHERIT, is_inherited.into()) {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Starts the child, and returns it with the parent's ends for reading and for writing.
pub(super) fn spawn(mut command: Command) -> io::Result<(Child, File, File)> {
    let ((their_reader, writer), (reader, their_writer)) = (io::pipe()?, io::pipe()?);
    let handle = their_writer.as_raw_handle();
    set_inherited(handle, true)?;
    command.stdin(their_reader).env(HANDLE_VARIABLE, (handle as usize).to_string());
    Ok((command.spawn()?, OwnedHandle::from(reader).into(), OwnedHandle::from(writer).into()))
}

/// Returns the child's end for writing. It must be called only once.
pub(super) fn writer_to_parent(_input: &File) -> io::Result<File> {
    let number = env::var(HANDLE_VARIABLE).ok().and_then(|text| text.parse::<usize>().ok());
    let handle = number.ok_or(io::ErrorKind::NotFound)? as RawHandle;
    set_inherited(handle, false)?;
    // SAFETY: the handle is open, since the last call succeeded. The parent made it for this
    // process, and nothing else here knows its number.
    Ok(unsafe { File::from_raw_handle(handle) })
}
