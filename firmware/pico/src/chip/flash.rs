//! The end of the flash, where the saves are.
//!
//! While it is written, no code can run from it. The scan goes on, as it needs only RAM.

use rp2040_flash::flash::{flash_range_erase, flash_range_program};
use rp2040_hal::Watchdog;

use crate::store::{BYTES, Flash, PAGE, SECTOR};

const MAPPED_AT: usize = 0x1000_0000;
/// `memory.x` ends the firmware here.
const START: usize = 2 * 1024 * 1024 - BYTES;

pub(crate) struct SaveArea {
    /// A save may erase nine sectors, and each may take 0.4 s.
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
        // SAFETY: no firmware is there. Interrupts are off, the other core sleeps, and DMA reads
        // only RAM.
        critical_section::with(|_| unsafe {
            flash_range_erase((START + sector_at) as u32, SECTOR as u32, true);
        });
    }

    fn program(&mut self, at: usize, page: &[u8; PAGE]) {
        assert!(at < BYTES);
        // SAFETY: as above, and the store makes each page on the stack.
        critical_section::with(|_| unsafe { flash_range_program((START + at) as u32, page, true) });
    }
}
