//! Reads micro:bit pictures such as `09090:99999:99999:09990:00900`, which are rows of levels from
//! 0 to 9.

use dot64_core::{MAX_LEVEL, MAX_SIDE};

use crate::pictures::picture::SourcePicture;

const BRIGHTEST: u8 = 9;
/// Text with fewer rows or columns than this is more likely to be a time of day.
const MIN_SIDE: usize = 3;

pub(super) fn read(text: &str) -> Option<SourcePicture> {
    let rows: Vec<_> = text.split([':', '\n']).map(str::trim).filter(|r| !r.is_empty()).collect();
    let width = rows.first()?.len();
    let is_row = |row: &&str| row.len() == width && row.bytes().all(|byte| byte.is_ascii_digit());
    let fits = [width, rows.len()].iter().all(|side| (MIN_SIDE..=MAX_SIDE).contains(side));
    (fits && rows.iter().all(is_row)).then(|| {
        let digits = rows.iter().flat_map(|row| row.bytes()).map(|digit| digit - b'0');
        SourcePicture::in_levels(
            width,
            digits.map(|digit| (digit * MAX_LEVEL + BRIGHTEST / 2) / BRIGHTEST),
        )
    })
}

/// Reads text that holds only such pictures: one in each word, or one over several lines.
pub(super) fn read_each(text: &str) -> Option<Vec<SourcePicture>> {
    let each = || text.split_whitespace().map(read).collect::<Option<_>>();
    text.contains(':').then(|| each().or_else(|| Some(vec![read(text)?])))?
}
