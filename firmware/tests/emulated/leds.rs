//! Reconstructs the matrix and the SPI bus from QEMU's trace of every write to the GPIO registers.
//!
//! The emulator's clock says nothing of brightness. The order of the writes does, on a board with
//! `spread = 3`: a bright LED then pulses in every refresh, and a dim one in one of three.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Instant;
use std::{array, fmt, thread};

use dot64_games::Frame;

use crate::guest::TIMEOUT;

/// These BCM numbers come from the wiring guide, and not from the board file under test.
pub(crate) const ROWS: [u32; 8] = [6, 5, 4, 17, 16, 13, 26, 27];
pub(crate) const COLUMNS: [u32; 8] = [25, 24, 23, 22, 21, 20, 19, 18];

const SPI_SELECT: u32 = 8;
const SPI_DATA: u32 = 10;
const SPI_CLOCK: u32 = 11;

pub(crate) const SET_REGISTER: u32 = 0x1c;
pub(crate) const CLEAR_REGISTER: u32 = 0x28;

const SPREAD: usize = 3;
/// The lowest level that is not spread.
const BRIGHT: u8 = 10;

/// A bit for each LED, row by row.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct LitLeds {
    pub(crate) lit: u64,
    /// The LEDs that pulse in every refresh.
    pub(crate) bright: u64,
}

impl From<Frame> for LitLeds {
    fn from(frame: Frame) -> Self {
        frame.levels().into()
    }
}

/// Reads eight rows of eight hex digits.
pub(crate) fn levels(rows: &str) -> [[u8; 8]; 8] {
    let mut digits = rows.chars().filter_map(|c| c.to_digit(16));
    [[(); 8]; 8].map(|row| row.map(|()| digits.next().unwrap() as u8))
}

impl From<[[u8; 8]; 8]> for LitLeds {
    fn from(levels: [[u8; 8]; 8]) -> Self {
        let from = |least| {
            levels
                .as_flattened()
                .iter()
                .rfold(0, |bits, &level| bits << 1 | u64::from(level >= least))
        };
        Self { lit: from(1), bright: from(BRIGHT) }
    }
}

impl fmt::Debug for LitLeds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let led =
            |at: usize| ['.', '+', '#'][((self.lit >> at & 1) + (self.bright >> at & 1)) as usize];
        let rows: [String; 8] = array::from_fn(|row| (row * 8..row * 8 + 8).map(led).collect());
        f.write_str(&rows.join("/"))
    }
}

pub(crate) struct LedTrace {
    /// The matrix's pins, a bit for each.
    pub(crate) pins: u32,
    /// Whether the board has `spread = 3`. If not, every LED of an awaited picture must pulse in
    /// every refresh.
    pub(crate) is_spread: bool,
    /// For each refresh, the LEDs that pulsed, or the state of the pins if two columns were on.
    seen: Receiver<Result<u64, u32>>,
    /// The bytes of each SPI transfer.
    transfers: Receiver<Vec<u8>>,
}

impl LedTrace {
    pub(crate) fn follow(trace: impl Read + Send + 'static, gpio: u32) -> Self {
        let ((sender, seen), (bus, transfers)) = (channel(), channel());
        thread::spawn(move || replay(trace, gpio, &sender, &bus));
        Self { pins: mask(ROWS) | mask(COLUMNS), is_spread: false, seen, transfers }
    }

    /// Forgets the pictures so far, and fails if two columns have been on together.
    pub(crate) fn catch_up(&self) {
        self.seen.try_iter().for_each(|seen| _ = checked(seen));
        self.transfers.try_iter().for_each(drop);
    }

    #[track_caller]
    pub(crate) fn next_transfer(&self) -> Vec<u8> {
        self.transfers.recv_timeout(TIMEOUT).expect("the SPI bus has gone quiet")
    }

    /// Waits until a picture has shown for longer than a mix of two other pictures could.
    #[track_caller]
    pub(crate) fn await_picture(&self, wanted: LitLeds) {
        let wanted = if self.is_spread { wanted } else { LitLeds { bright: wanted.lit, ..wanted } };
        let mut times = 0;
        self.watch(&wanted, |seen| {
            times = if seen == wanted { times + 1 } else { 0 };
            times == SPREAD
        });
    }

    /// Counts, for each LED, in how many of the next `refreshes` it pulses.
    pub(crate) fn count_pulses(&self, refreshes: usize) -> [usize; 64] {
        let mut pulses = [0; 64];
        for _ in 0..refreshes {
            let lit = checked(self.seen.recv_timeout(TIMEOUT).unwrap());
            (0..64).for_each(|at| pulses[at] += usize::from(lit >> at & 1 == 1));
        }
        pulses
    }

    /// Waits until the LEDs that are lit go through one of these sequences, with none of its pictures
    /// skipped or out of turn.
    #[track_caller]
    pub(crate) fn await_any(&self, sequences: &[Vec<LitLeds>]) {
        let mut progress = vec![0; sequences.len()];
        self.watch(&sequences, |seen| {
            sequences.iter().zip(&mut progress).any(|(sequence, shown)| {
                match sequence.iter().position(|picture| picture.lit == seen.lit) {
                    Some(at) if at <= *shown => *shown = at + 1,
                    Some(_) => *shown = 0,
                    None => {}
                }
                *shown == sequence.len()
            })
        });
    }

    /// Waits until the LEDs of `mask` have shown `count` pictures in a row of `sequence`, in which a
    /// picture may come again. A mix of two pictures is none of them, and is passed over.
    #[track_caller]
    pub(crate) fn await_part(&self, sequence: &[u64], count: usize, mask: u64) {
        let mut shown = Vec::new();
        self.watch(&sequence, |seen| {
            let lit = seen.lit & mask;
            let is_new = sequence.contains(&lit) && shown.last() != Some(&lit);
            shown.extend(is_new.then_some(lit));
            is_new && sequence.windows(count).any(|part| shown.ends_with(part))
        });
    }

    /// Waits until `is_done` accepts what the matrix shows. `wanted` describes that in a failure.
    #[track_caller]
    pub(crate) fn watch(&self, wanted: &dyn fmt::Debug, mut is_done: impl FnMut(LitLeds) -> bool) {
        let (deadline, mut last) = (Instant::now() + TIMEOUT, None);
        let mut refreshes = VecDeque::from([0; SPREAD]);
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(seen) = self.seen.recv_timeout(left)
        {
            refreshes.pop_front();
            refreshes.push_back(checked(seen));
            let lit = refreshes.iter().fold(0, |all, one| all | one);
            let bright = refreshes.iter().fold(!0, |all, one| all & one);
            if is_done(*last.insert(LitLeds { lit, bright })) {
                return;
            }
        }
        panic!("the matrix never showed {wanted:#?}\nit last showed {last:?}");
    }
}

fn checked(seen: Result<u64, u32>) -> u64 {
    seen.unwrap_or_else(|pins| panic!("two columns were on together: the pins were {pins:#x}"))
}

fn mask(pins: [u32; 8]) -> u32 {
    pins.iter().map(|pin| 1 << pin).sum()
}

fn replay(
    trace: impl Read,
    gpio: u32,
    seen: &Sender<Result<u64, u32>>,
    bus: &Sender<Vec<u8>>,
) -> Option<()> {
    let (mut pins, mut lit, mut bits) = (0_u32, 0_u64, Vec::new());
    for line in BufReader::new(trace).lines().map_while(Result::ok) {
        let Some((_, write)) = line.split_once(" addr ") else {
            // QEMU's network adapter reports the kernel's harmless question about a higher speed.
            if !line.starts_with("usbnet: failed control transaction: request 0x8006 value 0x600") {
                eprintln!("{line}");
            }
            continue;
        };
        let mut words = write.split(' ');
        let (register, value) = (words.next()?, words.nth(1)?);
        let number = |hex: &str| u32::from_str_radix(hex.trim_start_matches("0x"), 16).ok();
        let before = pins;
        match number(register).map(|address| address.wrapping_sub(gpio)) {
            Some(SET_REGISTER) => pins |= number(value)?,
            Some(CLEAR_REGISTER) => pins &= !number(value)?,
            _ => continue,
        }
        if (pins & mask(COLUMNS)).count_ones() > 1 {
            seen.send(Err(pins)).ok()?;
        }
        let is_high = |pin: u32| pins >> pin & 1 == 1;
        let has_risen = |pin: u32| is_high(pin) && before >> pin & 1 == 0;
        if has_risen(SPI_CLOCK) && !is_high(SPI_SELECT) {
            bits.push(u8::from(is_high(SPI_DATA)));
        } else if has_risen(SPI_SELECT) && !bits.is_empty() {
            let byte = |bits: &[u8]| bits.iter().fold(0, |byte, bit| byte << 1 | bit);
            bus.send(std::mem::take(&mut bits).chunks(8).map(byte).collect()).ok()?;
        }
        lit |= (0..64)
            .filter(|at| is_high(ROWS[at / 8]) && is_high(COLUMNS[at % 8]))
            .fold(0, |lit, at| lit | 1 << at);
        let last_column = COLUMNS[7];
        if before >> last_column & 1 == 1 && !is_high(last_column) {
            seen.send(Ok(std::mem::take(&mut lit))).ok()?;
        }
    }
    None
}
