//! Handles panics and hard faults, by a restart that reports them.

use core::arch::naked_asm;
use core::fmt::{self, Write};
use core::panic::PanicInfo;

use cortex_m_rt::ExceptionFrame;

use super::restart::{self, NOTE_BYTES, State};

/// A fault with less stack left than this counts as an overflow. A push that does not fit leaves
/// the stack pointer just short of the end, and reporting any other fault needs some stack too.
const STACK_MARGIN: usize = 1024;

fn restart(why: fmt::Arguments<'_>) -> ! {
    cortex_m::interrupt::disable();
    let mut message = MessageBuffer { bytes: [0; NOTE_BYTES], length: 0 };
    message.write_fmt(why).ok();
    restart::restart(State::Faulted, &message.bytes[..message.length])
}

/// A fixed buffer for a message, which drops whatever does not fit.
struct MessageBuffer {
    bytes: [u8; NOTE_BYTES],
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
