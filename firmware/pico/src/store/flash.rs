//! The flash that holds the saves, as the store sees it.

/// The bytes that are programmed at once.
pub(crate) const PAGE: usize = 256;
/// The bytes that are erased at once.
pub(crate) const SECTOR: usize = 4096;
/// The size of the whole ring.
pub(crate) const BYTES: usize = 64 * SECTOR;
/// The value of an erased byte.
pub(super) const BLANK: u8 = 0xff;

/// The part of a NOR flash that holds the ring. Offsets count from its start.
pub(crate) trait Flash {
    fn bytes(&self) -> &[u8];
    fn erase(&mut self, sector_at: usize);
    fn program(&mut self, at: usize, page: &[u8; PAGE]);
}
