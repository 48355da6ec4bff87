//! Frames, which share a stream of bytes with typed keys, greetings and noise.
//!
//! A frame is the byte `FE`, its contents and their CRC-32, and the byte `FF`. Between those two
//! marks, each byte is from `80` to `BF` and carries six bits. No run of such bytes is a character
//! in UTF-8, so a frame presses no key even if it is cut short, is echoed, or reaches firmware that
//! has no link. That is why neither SLIP nor COBS is used.

use alloc::vec::Vec;

use crc::{CRC_32_ISO_HDLC, Crc};
use dot64_core::MAX_LEDS;

const START: u8 = 0xfe;
const END: u8 = 0xff;
const DATA: u8 = 0x80;
const DATA_BITS: u32 = 6;
const DATA_MASK: u8 = (1 << DATA_BITS) - 1;
const CHECK_BYTES: usize = 4;
/// This leaves room for a picture of the largest panel in colour. Anything longer is noise.
const MAX_BYTES: usize = 3 * MAX_LEDS + 64;
static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// The contents of a frame that has arrived intact.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame(pub(crate) Vec<u8>);

/// Returns the bytes to send for a frame with these contents.
pub(crate) fn encode(contents: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity((contents.len() + CHECK_BYTES) * 4 / 3 + 3);
    let (mut bits, mut count) = (0_u32, 0);
    bytes.push(START);
    for &byte in contents.iter().chain(&CRC.checksum(contents).to_le_bytes()) {
        (bits, count) = (bits << u8::BITS | u32::from(byte), count + u8::BITS);
        while count >= DATA_BITS {
            count -= DATA_BITS;
            bytes.push(DATA | (bits >> count) as u8 & DATA_MASK);
        }
    }
    if count > 0 {
        bytes.push(DATA | (bits << (DATA_BITS - count)) as u8 & DATA_MASK);
    }
    bytes.push(END);
    bytes
}

/// What a [`FrameDecoder`] has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decoded {
    /// A byte that belongs to no frame, such as part of a typed key.
    Text(u8),
    /// A whole frame.
    Frame(Frame),
}

/// Separates the frames in a stream from the rest. It drops any frame that is damaged.
#[derive(Debug, Default)]
pub struct FrameDecoder {
    is_in_frame: bool,
    bytes: Vec<u8>,
    /// The lowest `count` of these bits are not yet part of a byte.
    bits: u32,
    count: u32,
}

impl FrameDecoder {
    /// Takes the next byte of the stream.
    #[inline]
    pub fn feed(&mut self, byte: u8) -> Option<Decoded> {
        if self.is_in_frame && byte & !DATA_MASK == DATA {
            self.bits = self.bits << DATA_BITS | u32::from(byte & DATA_MASK);
            self.count += DATA_BITS;
            if self.count >= u8::BITS {
                self.count -= u8::BITS;
                self.bytes.push((self.bits >> self.count) as u8);
                self.is_in_frame = self.bytes.len() <= MAX_BYTES;
            }
            return None;
        }
        let before =
            core::mem::replace(self, Self { is_in_frame: byte == START, ..Self::default() });
        match byte {
            START => None,
            END => before.finish().map(Decoded::Frame),
            _ => Some(Decoded::Text(byte)),
        }
    }

    /// Takes more of the stream, and returns the frames that end in it. All else is dropped.
    pub fn frames<'a>(&'a mut self, bytes: &'a [u8]) -> impl Iterator<Item = Frame> + 'a {
        bytes.iter().filter_map(|&byte| match self.feed(byte)? {
            Decoded::Frame(frame) => Some(frame),
            Decoded::Text(_) => None,
        })
    }

    fn finish(mut self) -> Option<Frame> {
        let (contents, check) = self.bytes.split_last_chunk::<CHECK_BYTES>()?;
        if !self.is_in_frame || CRC.checksum(contents).to_le_bytes() != *check {
            return None;
        }
        self.bytes.truncate(contents.len());
        Some(Frame(self.bytes))
    }
}
