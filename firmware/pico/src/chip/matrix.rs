//! Scans a bare matrix with PIO and DMA, without the processor.
//!
//! A PIO state machine plays a list of pin states and times. One DMA channel feeds it the list. A
//! second channel then restarts the first, at whichever of two lists is being shown. So a picture
//! changes only between two scans.

use alloc::boxed::Box;
use core::sync::atomic::{AtomicU32, Ordering};

use dot64_boards::{Orientation, Waveform, WaveformStep, Wiring};
use dot64_core::{Image, PanelSpec};
use pio::{Assembler, JmpCondition, OutDestination};
use rp2040_hal::dma::{CH0, CH1, Channel, DMAExt, SingleChannel};
use rp2040_hal::gpio::{FunctionPio0, OutputDriveStrength, PullNone};
use rp2040_hal::pac::{DMA, PIO0, RESETS};
use rp2040_hal::pio::{PIOBuilder, PIOExt, PinDir, PinState};

use super::board::{self, CLOCK_HZ};

/// The cycles that the PIO program takes for each step, in addition to those that its loop counts.
const CYCLES_PER_STEP: u32 = 3;
const _: () = assert!(CYCLES_PER_STEP <= Waveform::MIN_STEP);
const GPIO_PINS: u8 = 30;

/// The pin states and cycle counts of one scan. They are atomics because DMA reads them without the
/// compiler knowing.
type StepList = [[AtomicU32; 2]; Waveform::STEPS];

struct StepLists {
    both: [StepList; 2],
    /// The address of the list that is being shown.
    shown: AtomicU32,
}

pub(crate) struct PioMatrix {
    waveform: Waveform,
    lists: &'static StepLists,
    shown: usize,
    feeder: Channel<CH0>,
}

impl PioMatrix {
    pub(super) fn new(
        wiring: &Wiring,
        orientation: Orientation,
        pio: PIO0,
        dma: DMA,
        resets: &mut RESETS,
    ) -> Self {
        let waveform = Waveform::new(wiring, orientation, CLOCK_HZ);
        let (mut pio, machine, ..) = pio.split(resets);
        let program = pio.install(&program()).expect("the PIO is empty");
        let (mut machine, _, fifo) = PIOBuilder::from_installed_program(program)
            .out_pins(0, GPIO_PINS)
            .autopull(true)
            .build(machine);
        let pins = wiring.rows.into_iter().chain(wiring.columns);
        let dark = |pin| {
            (pin, if waveform.dark() >> pin & 1 == 1 { PinState::High } else { PinState::Low })
        };
        machine.set_pins(pins.clone().map(dark));
        machine.set_pindirs(pins.clone().map(|pin| (pin, PinDir::Output)));
        for pin in pins {
            // A row pin supplies one LED's current through 330 Ω, which the default drive strength
            // of 4 mA would reduce.
            board::pin::<FunctionPio0, PullNone>(pin)
                .set_drive_strength(OutputDriveStrength::EightMilliAmps);
        }

        let lists = Box::leak(Box::new(StepLists {
            both: [const { [const { [const { AtomicU32::new(0) }; 2] }; Waveform::STEPS] }; 2],
            shown: AtomicU32::new(0),
        }));
        let channels = dma.split(resets);
        let mut matrix = Self { waveform, lists, shown: 0, feeder: channels.ch0 };
        matrix.swap_in(&Image::new(PanelSpec::BARE), 0);
        matrix.start(&channels.ch1, fifo.fifo_address(), fifo.dreq_value());
        machine.start();
        matrix
    }

    #[expect(unsafe_code, reason = "the HAL has no DMA that restarts itself")]
    fn start(&self, restarter: &Channel<CH1>, fifo: *const u32, fifo_request: u8) {
        let (feed, restart) = (self.feeder.ch(), restarter.ch());
        // SAFETY: the channels read only the lists, which live for ever. They write only the FIFO
        // and the feeder's own address.
        unsafe {
            feed.ch_write_addr().write(|w| w.bits(fifo as u32));
            feed.ch_trans_count()
                .write(|w| w.bits((size_of::<StepList>() / size_of::<u32>()) as u32));
            feed.ch_al1_ctrl().write(|w| {
                w.data_size().size_word().incr_read().set_bit().treq_sel().bits(fifo_request);
                w.chain_to().bits(restarter.id()).en().set_bit()
            });
            restart.ch_read_addr().write(|w| w.bits(self.lists.shown.as_ptr() as u32));
            restart.ch_write_addr().write(|w| w.bits(feed.ch_al3_read_addr_trig().as_ptr() as u32));
            restart.ch_trans_count().write(|w| w.bits(1));
            // Chaining a channel to itself turns chaining off.
            restart.ch_ctrl_trig().write(|w| {
                w.data_size().size_word().incr_read().clear_bit().treq_sel().permanent();
                w.chain_to().bits(restarter.id()).en().set_bit()
            });
        }
    }

    /// Shows a picture from the next scan on. If the previous picture is still waiting for its
    /// first scan, which takes a third of a millisecond at most, this does nothing and returns
    /// false.
    pub(super) fn show(&mut self, picture: &Image, brightness: u8) -> bool {
        let read = self.feeder.ch().ch_read_addr().read().bits();
        let along = read.wrapping_sub(self.lists.shown.load(Ordering::Relaxed)) as usize;
        // One list ends where the other begins, so a list's first address does not tell which is
        // being read.
        let is_other_free = (1..size_of::<StepList>()).contains(&along);
        if is_other_free {
            self.swap_in(picture, brightness);
        }
        is_other_free
    }

    fn swap_in(&mut self, picture: &Image, brightness: u8) {
        self.shown ^= 1;
        let list = &self.lists.both[self.shown];
        let mut places = list.iter();
        self.waveform.scan(picture, brightness, |WaveformStep { pins, cycles }| {
            if let Some([levels, count]) = places.next() {
                levels.store(pins, Ordering::Relaxed);
                count.store(cycles - CYCLES_PER_STEP, Ordering::Relaxed);
            }
        });
        self.lists.shown.store(list.as_ptr() as u32, Ordering::Release);
    }
}

/// The PIO program. It sets the pins from one word, and waits for as many cycles as the next word
/// says.
fn program() -> pio::Program<{ pio::RP2040_MAX_PROGRAM_SIZE }> {
    /// The instruction has five bits for its bit count, so 32 is written as 0.
    const WHOLE_WORD: u8 = 0;
    let mut assembler = Assembler::new();
    let mut wait = assembler.label();
    assembler.out(OutDestination::PINS, WHOLE_WORD);
    assembler.out(OutDestination::X, WHOLE_WORD);
    assembler.bind(&mut wait);
    assembler.jmp(JmpCondition::XDecNonZero, &mut wait);
    assembler.assemble_program()
}
