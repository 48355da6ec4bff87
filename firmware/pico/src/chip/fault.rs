//! Handles panics and hard faults.
//!
//! The watchdog resets the whole chip, which releases every pin. The reason is left in RAM, and is
//! reported after the restart.

use alloc::format;
use alloc::string::String;
use core::arch::naked_asm;
use core::fmt::{self, Write};
use core::mem::MaybeUninit;
use core::panic::PanicInfo;

use cortex_m_rt::ExceptionFrame;
use rp2040_hal::pac::WATCHDOG;

const MESSAGE_BYTES: usize = 200;
/// A fault with less stack left than this counts as an overflow. A push that does not fit leaves
/// the stack pointer just short of the end, and reporting any other fault needs some stack too.
const STACK_MARGIN: usize = 1024;

/// `RUNNING` and `HAS_MESSAGE` are values of the watchdog's first scratch register, which survives
/// a reset but not a power cut.
const RUNNING: u32 = 0xd064_0001;
const HAS_MESSAGE: u32 = 0xd064_0002;

/// The reason for the restart, as text padded with zeros. It is valid only if the scratch register
/// holds `HAS_MESSAGE`.
#[expect(unsafe_code, reason = "the start-up code must not clear it")]
#[unsafe(link_section = ".uninit.dot64")]
static mut MESSAGE: MaybeUninit<[u8; MESSAGE_BYTES]> = MaybeUninit::uninit();

/// Returns the reason why the chip restarted, or `None` if it was just switched on.
pub(super) fn take_last(watchdog: &WATCHDOG) -> Option<String> {
    let last = watchdog.scratch0().read().bits();
    set_scratch(watchdog, RUNNING);
    let why = match last {
        HAS_MESSAGE => {
            #[expect(unsafe_code, reason = "it was written before the reset")]
            // SAFETY: `restart` wrote all of it before it set the register.
            let message = unsafe { (&raw const MESSAGE).read_volatile().assume_init() };
            String::from_utf8_lossy(&message).trim_end_matches('\0').replace(char::is_control, " ")
        }
        RUNNING if watchdog.reason().read().timer().bit() => "it had hung".into(),
        _ => return None,
    };
    Some(format!("Restarted: {why}"))
}

#[expect(unsafe_code, reason = "the register has no named values")]
fn set_scratch(watchdog: &WATCHDOG, value: u32) {
    // SAFETY: the register takes any value, and the boot ROM reads only the last four scratch
    // registers.
    watchdog.scratch0().write(|w| unsafe { w.bits(value) });
}

#[expect(unsafe_code, reason = "a panic has no owner to ask for the watchdog")]
fn restart(why: fmt::Arguments<'_>) -> ! {
    cortex_m::interrupt::disable();
    let mut message = MessageBuffer { bytes: [0; MESSAGE_BYTES], length: 0 };
    message.write_fmt(why).ok();
    // SAFETY: interrupts are off, and the code that was running never continues.
    let watchdog = unsafe {
        (&raw mut MESSAGE).write_volatile(MaybeUninit::new(message.bytes));
        WATCHDOG::steal()
    };
    set_scratch(&watchdog, HAS_MESSAGE);
    loop {
        watchdog.ctrl().modify(|_, w| w.trigger().set_bit());
    }
}

/// A fixed buffer for a message, which drops whatever does not fit.
struct MessageBuffer {
    bytes: [u8; MESSAGE_BYTES],
    length: usize,
}

impl Write for MessageBuffer {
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

/// The stack is at the bottom of the RAM, so an overflow faults. A handler in Rust would then push
/// onto that same stack and fault again, which locks the core up until the watchdog reports a hang.
// SAFETY: cortex-m-rt puts the symbol of this name into the vector table. Both branches go to a
// function that never returns, with a valid stack, so the old stack's contents are not needed.
#[allow(unsafe_code, reason = "only assembly can run without a stack")]
#[unsafe(naked)]
#[unsafe(export_name = "HardFault")]
extern "C" fn hard_fault() -> ! {
    naked_asm!(
        "mov r0, sp",
        "ldr r1, =_stack_end + {margin}",
        "cmp r0, r1",
        "blo 2f",
        "bl {report_fault}",
        "2:",
        "ldr r0, =_stack_start",
        "mov sp, r0",
        "bl {report_overflow}",
        ".ltorg",
        margin = const STACK_MARGIN,
        report_fault = sym report_fault,
        report_overflow = sym report_overflow,
    )
}

extern "C" fn report_fault(frame: &ExceptionFrame) -> ! {
    restart(format_args!("a fault at {:#x}", frame.pc()))
}

extern "C" fn report_overflow() -> ! {
    restart(format_args!("the stack overflowed: look for deep recursion or a large array"))
}
