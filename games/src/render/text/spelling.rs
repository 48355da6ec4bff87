//! Suggests the known word that a misspelt one was meant to be. The crate strsim does this too, but
//! it needs `std`, which a Pico lacks.

use alloc::vec;
use alloc::vec::Vec;

/// Only this many characters are compared. No known word is longer, and the cost grows with the
/// length.
const MAX_CHARS: usize = 64;

/// The word of `known` that is closest to `word`, if at least about two letters in three match.
pub fn nearest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let letters = |word: &str| word.to_lowercase().chars().take(MAX_CHARS).collect::<Vec<_>>();
    let typed = letters(word);
    let scored = known.map(|name| (edits(&typed, &letters(name)), name));
    let close = scored.filter(|&(edits, _)| edits <= (typed.len() + 1) / 3);
    close.min_by_key(|&(edits, _)| edits).map(|(_, name)| name)
}

/// The edit distance: the fewest insertions, deletions, replacements and swaps that turn `a` into
/// `b`.
fn edits(a: &[char], b: &[char]) -> usize {
    let mut table = vec![vec![0; b.len() + 1]; a.len() + 1];
    for i in 0..=a.len() {
        for j in 0..=b.len() {
            table[i][j] = if i == 0 || j == 0 {
                i + j
            } else {
                let changed = table[i - 1][j - 1] + usize::from(a[i - 1] != b[j - 1]);
                let best = changed.min(table[i - 1][j] + 1).min(table[i][j - 1] + 1);
                let is_swap = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
                if is_swap { best.min(table[i - 2][j - 2] + 1) } else { best }
            };
        }
    }
    table[a.len()][b.len()]
}
