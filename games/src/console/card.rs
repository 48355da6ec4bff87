//! What the panel shows for a choice: its icon and its words, in turn or side by side.

use crate::render::area::Area;
use crate::render::canvas::Canvas;
use crate::render::icon::Icon;
use crate::render::text::Marquee;
use dot64_core::SIDE;

const ICON_TICKS: u32 = 150;
/// A score is wanted sooner than a name, and stands for longer than one pass of a label.
const ICON_TICKS_BEFORE_SCORE: u32 = 36;
const SCORE_PASSES: u32 = 2;

pub(super) struct Card {
    icon: Option<Icon>,
    /// They follow the icon.
    words: Marquee,
    /// The same, for a panel with room beside the icon.
    label: Marquee,
    icon_ticks: u32,
    ticks: u32,
}

impl Card {
    pub(super) fn new(icon: Option<Icon>, words: &str) -> Self {
        let colour = icon.unwrap_or(Icon::DARK).colour();
        let [words, label] = [Marquee::new, Marquee::label].map(|new| new(words).tinted(colour));
        Self { icon, words, label, icon_ticks: ICON_TICKS, ticks: 0 }
    }

    /// With a score in place of words. It stands still if it fits.
    pub(super) fn with_score(icon: Option<Icon>, score: &str) -> Self {
        let card = Self::new(icon, score);
        Self { words: card.words.still_if_it_fits(), icon_ticks: ICON_TICKS_BEFORE_SCORE, ..card }
    }

    /// Gives the icon's area while that shows. The words need every row.
    pub(super) fn tick(&mut self, canvas: &mut Canvas) -> Option<Area> {
        let whole = canvas.area();
        let Some(icon) = self.icon else {
            self.label.tick_in(canvas, whole);
            return None;
        };
        let parts = picture_and_words(whole);
        if parts.is_none() && self.ticks >= self.icon_ticks {
            self.words.tick_in(canvas, whole);
            let has_stood = self.words.passes().is_multiple_of(SCORE_PASSES);
            if self.words.is_between_passes() && (has_stood || !self.words.is_still()) {
                self.ticks = 0;
            }
            return None;
        }
        if let Some((_, words)) = parts {
            self.label.tick_in(canvas, words);
        }
        let picture = parts.map_or(whole, |(picture, _)| picture);
        icon.draw(canvas, picture, self.ticks);
        self.ticks = self.ticks.wrapping_add(1);
        Some(picture)
    }
}

/// A square on the left and the rest, if that has room for three letters.
pub(super) fn picture_and_words(whole: Area) -> Option<(Area, Area)> {
    (whole.size.cols >= whole.size.rows + 2 * SIDE).then(|| {
        let (picture, rest) = whole.split_cols(whole.size.rows);
        (picture, rest.split_cols(1).1)
    })
}
