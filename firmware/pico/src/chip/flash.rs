//! Reads and writes the end of the flash, which holds the board and the saves.
//!
//! No code can run from the flash while it is being written. The scan goes on, as it needs only
//! RAM.

use dot64_boards::BoardRecord;
use rp2040_flash::flash::{flash_range_erase, flash_range_program};
use rp2040_hal::Watchdog;

use crate::flash::{Flash, PAGE, SECTOR};
use crate::{store, wiring};

const MAPPED_AT: usize = 0x1000_0000;
const SAVES_AT: usize = 2 * 1024 * 1024 - store::BYTES;
/// `memory.x` ends the firmware here.
const WIRING_AT: usize = SAVES_AT - wiring::BYTES;
const _: () = assert!(BoardRecord::STAMP_OFFSET == SAVES_AT - SECTOR);

pub(crate) struct FlashChip {
    /// The watchdog is fed before each erase, since a save may erase nine sectors at up to 0.4 s
    /// each.
    pub(super) watchdog: Watchdog,
}

impl FlashChip {
    pub(crate) fn saves(&mut self) -> impl Flash {
        Area { chip: self, start: SAVES_AT, length: store::BYTES }
    }

    pub(crate) fn wiring(&mut self) -> impl Flash {
        Area { chip: self, start: WIRING_AT, length: wiring::BYTES }
    }
}

struct Area<'a> {
    chip: &'a mut FlashChip,
    start: usize,
    length: usize,
}

#[expect(unsafe_code, reason = "the flash is written from RAM, through the boot ROM")]
impl Flash for Area<'_> {
    fn bytes(&self) -> &[u8] {
        // SAFETY: the flash is mapped there, and changes only through `&mut self`.
        unsafe { core::slice::from_raw_parts((MAPPED_AT + self.start) as *const u8, self.length) }
    }

    fn erase(&mut self, sector_at: usize) {
        assert!(sector_at < self.length);
        self.chip.watchdog.feed();
        // SAFETY: no firmware is in this range. Interrupts are off, the other core sleeps, and DMA
        // reads only RAM.
        critical_section::with(|_| unsafe {
            flash_range_erase((self.start + sector_at) as u32, SECTOR as u32, true);
        });
    }

    fn program(&mut self, at: usize, page: &[u8; PAGE]) {
        assert!(at < self.length);
        // A constant page would be in the flash itself, which cannot be read meanwhile.
        let page = core::hint::black_box(*page);
        // SAFETY: the same holds as for `erase`, and `page` is on the stack.
        critical_section::with(|_| unsafe {
            flash_range_program((self.start + at) as u32, &page, true)
        });
    }
}
