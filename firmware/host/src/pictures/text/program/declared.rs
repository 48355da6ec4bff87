//! The sizes that a program declares, in constants such as `LOGO_WIDTH` and in comments.

use std::collections::{BTreeMap, BTreeSet};

use crate::pictures::options::PictureSize;

const WIDTHS: [&str; 5] = ["width", "w", "cols", "columns", "col"];
const HEIGHTS: [&str; 4] = ["height", "h", "rows", "row"];
/// Only this many different sizes are tried.
const MAX_SIZES: usize = 32;

pub(super) struct DeclaredSizes {
    /// Sizes from pairs of constants, keyed by the words that the two names share.
    named: BTreeMap<Vec<String>, PictureSize>,
    /// Sizes from comments such as `16x16px`, which converters write above an array, keyed by line.
    converted: BTreeMap<usize, PictureSize>,
    /// All sizes that constants declare.
    pub(super) in_constants: Vec<PictureSize>,
    /// All sizes that comments mention, such as `32x8`.
    pub(super) in_comments: Vec<PictureSize>,
}

impl DeclaredSizes {
    pub(super) fn new(constants: &[(&str, u64)], comments: &[(usize, &str)]) -> Self {
        let side = |kinds: &[&str]| -> BTreeMap<_, _> {
            let stem = |&(name, value): &(&str, u64)| {
                let mut words = words(name);
                words.remove(words.iter().rposition(|word| kinds.contains(&word.as_str()))?);
                Some((words, value))
            };
            constants.iter().filter_map(stem).collect()
        };
        let heights = side(&HEIGHTS);
        let size = |(stem, width)| Some((PictureSize::checked(width, *heights.get(&stem)?)?, stem));
        let named: BTreeMap<_, _> =
            side(&WIDTHS).into_iter().filter_map(size).map(|(size, stem)| (stem, size)).collect();

        let words = comments.iter().flat_map(|&(line, comment)| {
            comment.split(|c: char| !c.is_alphanumeric()).map(move |word| (line, word))
        });
        let in_pixels =
            |(line, word): (_, &str)| Some((line, word.strip_suffix("px")?.parse().ok()?));
        Self {
            converted: words.clone().filter_map(in_pixels).collect(),
            in_comments: distinct(words.filter_map(|(_, word)| word.parse().ok())),
            in_constants: distinct(named.values().copied()),
            named,
        }
    }

    /// Finds the size whose constants are named after an array, as `logo_width` is named after
    /// `logo_bits`.
    pub(super) fn named_after(&self, array: &str) -> Option<PictureSize> {
        let words = words(array);
        (1..=words.len().min(8)).rev().find_map(|length| self.named.get(&words[..length]).copied())
    }

    /// The size in the last converter's comment on or before this line.
    pub(super) fn converted_before(&self, line: usize) -> Option<PictureSize> {
        self.converted.range(..=line).next_back().map(|(_, size)| *size)
    }
}

fn distinct(sizes: impl Iterator<Item = PictureSize>) -> Vec<PictureSize> {
    sizes.collect::<BTreeSet<_>>().into_iter().take(MAX_SIZES).collect()
}

/// Splits a name such as `rowPins` or `ROW_PINS` into lower-case words.
pub(super) fn words(name: &str) -> Vec<String> {
    let letters: Vec<_> = name.chars().collect();
    let goes_on =
        |a: &char, b: &char| *a != '_' && *b != '_' && !(a.is_lowercase() && b.is_uppercase());
    let word = |letters: &[char]| letters.iter().collect::<String>().to_lowercase();
    letters.chunk_by(goes_on).map(word).filter(|word| word != "_").collect()
}
