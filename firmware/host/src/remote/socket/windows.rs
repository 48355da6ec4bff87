//! Local sockets on Windows, as named pipes. By default, only a pipe's owner and administrators can
//! write to it, and other computers cannot reach it.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use interprocess::os::windows::named_pipe::{DuplexPipeStream, PipeListenerOptions, pipe_mode};

use super::Listener;
use crate::remote::connection::Connection;
use crate::remote::threads::ThreadedStream;

/// The path of the empty file whose name the pipe has.
pub(in crate::remote) type Address = PathBuf;

type Pipe = DuplexPipeStream<pipe_mode::Bytes>;

pub(super) fn listen(path: &Path) -> io::Result<Listener> {
    let pipe = PipeListenerOptions::new().path(pipe_name(path)).create_duplex()?;
    fs::write(path, "")?;
    Listener::spawn(path.into(), move || connection(pipe.accept()?).map(Some))
}

pub(super) fn address(path: &Path) -> io::Result<Address> {
    Ok(path.into())
}

pub(super) fn file(address: &Address) -> Option<&Path> {
    Some(address)
}

/// Connects, and closes the connection at once.
pub(super) fn probe(address: &Address) -> io::Result<()> {
    Pipe::connect_by_path(pipe_name(address)).map(drop)
}

pub(in crate::remote) fn connect(address: &Address) -> io::Result<Connection> {
    connection(Pipe::connect_by_path(pipe_name(address))?)
}

pub(super) fn simulators_folder() -> io::Result<PathBuf> {
    // Each user has a temporary folder of their own.
    let folder = env::temp_dir().join("dot64-simulators");
    fs::create_dir_all(&folder).map(|()| folder)
}

fn pipe_name(path: &Path) -> String {
    format!(r"\\.\pipe\dot64-{}", path.file_stem().unwrap_or_default().display())
}

fn connection(pipe: Pipe) -> io::Result<Connection> {
    let (reader, writer) = pipe.split();
    ThreadedStream::spawn(reader, writer).map(Connection::new)
}
