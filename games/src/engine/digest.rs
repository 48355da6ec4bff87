//! A short hash of text. Journals and the keys of records store it, so it must never change.

/// The FNV-1a hash of these lines. Blank lines and trailing white space are ignored.
pub(crate) fn digest<'a>(lines: impl IntoIterator<Item = &'a str>) -> u32 {
    let lines = lines.into_iter().map(str::trim_end).filter(|line| !line.is_empty());
    let bytes = lines.flat_map(|line| line.bytes().chain([b'\n']));
    bytes.fold(0x811c_9dc5, |digest, byte| (digest ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
