//! Reads and writes the end of the flash, which holds the saves.
//!
//! No code can run from the flash while it is being written. The scan goes on, as it needs only
//! RAM.

use rp2040_flash::flash::{flash_range_erase, flash_range_program};
use rp2040_hal::Watchdog;

use crate::store::{BYTES, Flash, PAGE, SECTOR};

const MAPPED_AT: usize = 0x1000_0000;
/// The offset of the saves. `memory.x` ends the firmware here.
const START: usize = 2 * 1024 * 1024 - BYTES;

pub(crate) struct SaveArea {
    /// The watchdog is fed before each erase, since a save may erase nine sectors at up to 0.4 s
    /// each.
    pub(super) watchdog: Watchdog,
}

#[expect(unsafe_code, reason = "the flash is written from RAM, through the boot ROM")]
impl Flash for SaveArea {
    fn bytes(&self) -> &[u8] {
        // SAFETY: the flash is mapped there, and changes only through `&mut self`.
        unsafe { core::slice::from_raw_parts((MAPPED_AT + START) as *const u8, BYTES) }
    }

    fn erase(&mut self, sector_at: usize) {
        assert!(sector_at < BYTES);
        self.watchdog.feed();
        // SAFETY: no firmware is in this range. Interrupts are off, the other core sleeps, and DMA
        // reads only RAM.
        critical_section::with(|_| unsafe {
            flash_range_erase((START + sector_at) as u32, SECTOR as u32, true);
        });
    }

    fn program(&mut self, at: usize, page: &[u8; PAGE]) {
        assert!(at < BYTES);
        // SAFETY: the same holds as for `erase`, and `page` is in RAM, since the store builds it on
        // the stack.
        critical_section::with(|_| unsafe { flash_range_program((START + at) as u32, page, true) });
    }
}
