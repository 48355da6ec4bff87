//! The flash, as the code that keeps the saves and the board sees it.

/// The bytes that are programmed at once.
pub(crate) const PAGE: usize = 256;
/// The bytes that are erased at once.
pub(crate) const SECTOR: usize = 4096;
/// The value of an erased byte.
pub(crate) const BLANK: u8 = 0xff;

/// A part of a NOR flash. Offsets count from its start.
pub(crate) trait Flash {
    fn bytes(&self) -> &[u8];
    fn erase(&mut self, sector_at: usize);
    fn program(&mut self, at: usize, page: &[u8; PAGE]);
}

pub(crate) fn is_blank(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == BLANK)
}

/// Erases a sector, unless it is blank already.
pub(crate) fn make_blank(sector_at: usize, flash: &mut impl Flash) {
    if !is_blank(&flash.bytes()[sector_at..sector_at + SECTOR]) {
        flash.erase(sector_at);
    }
}
