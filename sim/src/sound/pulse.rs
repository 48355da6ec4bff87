//! Plays through a PulseAudio server, or through PipeWire, which speaks the same protocol.

use std::error::Error;
use std::io::{self, BufReader, Read, Write};
use std::os::unix::net::UnixStream;
use std::sync::Mutex;
use std::time::Duration;
use std::{fs, iter};

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    self, AuthParams, AuthReply, ChannelMap, Command, CommandReply, CreatePlaybackStreamReply,
    PlaybackStreamParams, Prop, Props, SampleFormat, SampleSpec, SetClientNameReply,
};

use super::voice::Voice;
use super::{KEEP_OPEN, lock};

const RATE: u32 = 48_000;
const SAMPLE_BYTES: u32 = size_of::<f32>() as u32;
const BYTES_PER_MILLISECOND: u32 = RATE / 1000 * SAMPLE_BYTES;
/// The sound that the server and its device hold between them. With less, a busy computer would
/// leave gaps in the notes.
const LATENCY_BYTES: u32 = 40 * BYTES_PER_MILLISECOND;
const MIN_REQUEST_BYTES: u32 = 5 * BYTES_PER_MILLISECOND;
/// A server that does not answer for this long is given up. Bluetooth speakers can take seconds to
/// wake up.
const TIMEOUT: Duration = Duration::from_secs(5);

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A connection with one playback stream.
pub(super) struct Output {
    server: Server,
    stream: CreatePlaybackStreamReply,
    /// The bytes that the server has asked for and has not been sent. It is negative after a
    /// silence, until the requests that came during the silence have been read.
    bytes_owed: i64,
}

impl Output {
    pub(super) fn open() -> Result<Self> {
        let mut server = Server::connect()?;
        let mut props = Props::new();
        props.set(Prop::MediaName, c"Game sounds");
        props.set(Prop::MediaRole, c"game");
        let stream: CreatePlaybackStreamReply =
            server.ask(Command::CreatePlaybackStream(PlaybackStreamParams {
                sample_spec: SampleSpec {
                    format: SampleFormat::Float32Le,
                    channels: 1,
                    sample_rate: RATE,
                },
                channel_map: ChannelMap::mono(),
                buffer_attr: BufferAttr {
                    target_length: LATENCY_BYTES,
                    minimum_request_length: MIN_REQUEST_BYTES,
                    ..BufferAttr::default()
                },
                flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
                props,
                ..PlaybackStreamParams::default()
            }))?;
        Ok(Self { server, bytes_owed: stream.requested_bytes.into(), stream })
    }

    /// Plays until there has been no sound for [`KEEP_OPEN`]. Between two sounds it sends nothing,
    /// and the server lets the stream run dry.
    pub(super) fn play(mut self, voice: &Mutex<Voice>) -> Result<()> {
        let mut voice = lock(voice);
        while voice.wait(KEEP_OPEN) {
            // Only the first tick of the sound is known yet, so the server's buffer is filled with
            // silence. Otherwise the first note would be stretched to fill it.
            self.send(iter::repeat(0.0), self.stream.buffer_attr.target_length)?;
            while voice.idle_time().is_zero() {
                self.bytes_owed += i64::from(self.server.next_request()?);
                if let Ok(bytes @ SAMPLE_BYTES..) = u32::try_from(self.bytes_owed) {
                    self.send(voice.samples(RATE), bytes)?;
                }
            }
        }
        Ok(())
    }

    fn send(&mut self, samples: impl Iterator<Item = f32>, bytes: u32) -> Result<()> {
        let samples = samples.take((bytes / SAMPLE_BYTES) as usize);
        let block: Vec<u8> = samples.flat_map(f32::to_le_bytes).collect();
        self.bytes_owed -= block.len() as i64;
        self.server
            .send(|message| protocol::write_memblock(message, self.stream.channel, &block, 0))
    }
}

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Server {
    fn connect() -> Result<Self> {
        let path = pulseaudio::socket_path_from_env().ok_or("there is no sound server")?;
        let socket = UnixStream::connect(path)?;
        socket.set_read_timeout(Some(TIMEOUT))?;
        socket.set_write_timeout(Some(TIMEOUT))?;
        let mut server = Self { socket: BufReader::new(socket), version: protocol::MAX_VERSION };

        // PipeWire needs no cookie, but it refuses one that is not 256 bytes long.
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| fs::read(path).ok());
        let reply: AuthReply = server.ask(Command::Auth(AuthParams {
            version: server.version,
            supports_shm: false,
            supports_memfd: false,
            cookie: cookie.unwrap_or(vec![0; 256]),
        }))?;
        server.version = server.version.min(reply.version);

        let mut props = Props::new();
        props.set(Prop::ApplicationName, c"dot64");
        let _: SetClientNameReply = server.ask(Command::SetClientName(props))?;
        Ok(server)
    }

    /// Sends a command and waits for its reply. Only one is ever outstanding, so all have the same
    /// sequence number.
    fn ask<Reply: CommandReply>(&mut self, command: Command) -> Result<Reply> {
        let version = self.version;
        self.send(|message| protocol::write_command_message(message, 0, command, version))?;
        Ok(protocol::read_reply_message(&mut self.socket, version)?.1)
    }

    /// Sends a message in one write. The library would make a system call for each of its fields.
    fn send(
        &mut self,
        encode: impl FnOnce(&mut Vec<u8>) -> std::result::Result<(), protocol::ProtocolError>,
    ) -> Result<()> {
        let mut message = Vec::new();
        encode(&mut message)?;
        Ok(self.socket.get_mut().write_all(&message)?)
    }

    /// Waits until the server asks for more sound, and returns how many bytes it wants.
    fn next_request(&mut self) -> Result<u32> {
        loop {
            let length = protocol::read_descriptor(&mut self.socket)?.length;
            let mut message = self.socket.by_ref().take(length.into());
            let command = Command::read_tag_prefixed(&mut message, self.version);
            // Other messages, such as the news that the stream has moved to headphones, are skipped
            // even if the library cannot read all of them.
            io::copy(&mut message, &mut io::sink())?;
            match command {
                Ok((_, Command::Request(request))) => return Ok(request.length),
                Ok((_, Command::PlaybackStreamKilled(_))) => {
                    return Err("the stream is gone".into());
                }
                _ => {}
            }
        }
    }
}
