//! After a panic the watchdog resets the whole chip, which lets go of every pin. The reason waits in
//! RAM for the next start to tell.

use alloc::format;
use alloc::string::String;
use core::fmt::{self, Write};
use core::mem::MaybeUninit;
use core::panic::PanicInfo;

use cortex_m_rt::{ExceptionFrame, exception};
use rp2040_hal::pac::WATCHDOG;

const NOTE_BYTES: usize = 200;

/// In the watchdog's first scratch register, which a power cut clears.
const RUNNING: u32 = 0xd064_0001;
const NOTED: u32 = 0xd064_0002;

/// Text, padded with zeros. It has been written if the scratch register says so.
#[expect(unsafe_code, reason = "the start-up code must not clear it")]
#[unsafe(link_section = ".uninit.dot64")]
static mut NOTE: MaybeUninit<[u8; NOTE_BYTES]> = MaybeUninit::uninit();

/// Why the chip has restarted, unless it was switched on.
pub(super) fn take_last(watchdog: &WATCHDOG) -> Option<String> {
    let last = watchdog.scratch0().read().bits();
    set_scratch(watchdog, RUNNING);
    let why = match last {
        NOTED => {
            #[expect(unsafe_code, reason = "it was written before the reset")]
            // SAFETY: `restart` wrote all of it before it set the register.
            let note = unsafe { (&raw const NOTE).read_volatile().assume_init() };
            String::from_utf8_lossy(&note).trim_end_matches('\0').replace(char::is_control, " ")
        }
        RUNNING if watchdog.reason().read().timer().bit() => "it had hung".into(),
        _ => return None,
    };
    Some(format!("Restarted: {why}"))
}

#[expect(unsafe_code, reason = "the register has no named values")]
fn set_scratch(watchdog: &WATCHDOG, value: u32) {
    // SAFETY: it takes any value, and the boot ROM reads only the last four of these registers.
    watchdog.scratch0().write(|w| unsafe { w.bits(value) });
}

#[expect(unsafe_code, reason = "a panic has no owner to ask for the watchdog")]
fn restart(why: fmt::Arguments<'_>) -> ! {
    cortex_m::interrupt::disable();
    let mut note = Note { bytes: [0; NOTE_BYTES], length: 0 };
    note.write_fmt(why).ok();
    // SAFETY: interrupts are off, and whatever was running never goes on.
    let watchdog = unsafe {
        (&raw mut NOTE).write_volatile(MaybeUninit::new(note.bytes));
        WATCHDOG::steal()
    };
    set_scratch(&watchdog, NOTED);
    loop {
        watchdog.ctrl().modify(|_, w| w.trigger().set_bit());
    }
}

/// Keeps as much as fits.
struct Note {
    bytes: [u8; NOTE_BYTES],
    length: usize,
}

impl Write for Note {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for (place, byte) in self.bytes.iter_mut().skip(self.length).zip(text.bytes()) {
            *place = byte;
            self.length += 1;
        }
        Ok(())
    }
}

#[panic_handler]
fn panic(info: &PanicInfo<'_>) -> ! {
    let (path, line) = info.location().map_or(("", 0), |at| (at.file(), at.line()));
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    restart(format_args!("{file}:{line}: {}", info.message()))
}

#[allow(unsafe_code, reason = "cortex-m-rt demands it of this handler")]
#[exception]
unsafe fn HardFault(frame: &ExceptionFrame) -> ! {
    restart(format_args!("a fault at {:#x}", frame.pc()))
}
