//! Tests a sketch on a level that the test itself provides.

use super::literal;
use crate::sketch::tester::{entry, expect};
use crate::sketch::{Sketch, Tester};

impl Tester {
    /// Like [`Tester::new`], but plays these levels in place of the game's own. They are written as
    /// [`Sketch::LEVELS`] is, and `"level=2"` chooses the second of them.
    ///
    /// If the game refuses a level, this panics with the game's message and the line.
    #[track_caller]
    pub fn with_level<S: Sketch>(seed: u64, changes: &str, text: &str) -> Self {
        assert!(!S::LEVELS.is_empty(), "add `const LEVELS` to `impl Sketch`");
        let entry = entry::<S>();
        let mut settings = entry.settings();
        expect(settings.load(&[("test".into(), literal(text).to_file())]));
        Self::start(&entry, settings, seed, changes)
    }
}
