//! An icon with its label. They alternate on a small panel, and stand side by side on a wide one.

use dot64_core::SIDE;

use crate::render::area::Area;
use crate::render::canvas::Canvas;
use crate::render::icon::Icon;
use crate::render::text::Marquee;

const ICON_TICKS: u32 = 150;
/// A score replaces the icon sooner than a label does, because the player is waiting to read it.
const ICON_TICKS_BEFORE_SCORE: u32 = 36;
/// A score that stands still is shown for this many passes of its marquee.
const SCORE_PASSES: u32 = 2;

pub(crate) struct IconLabel {
    icon: Option<Icon>,
    /// The text, for a panel where it alternates with the icon.
    words: Marquee,
    /// The text, for when it stands beside the icon or there is no icon.
    label: Marquee,
    icon_ticks: u32,
    ticks: u32,
    /// Whether the text has been shown in full.
    has_shown_text: bool,
}

impl IconLabel {
    pub(crate) fn new(icon: Option<Icon>, words: &str) -> Self {
        let colour = icon.unwrap_or(Icon::DARK).colour();
        let [words, label] = [Marquee::new, Marquee::label].map(|new| new(words).tinted(colour));
        Self { icon, words, label, icon_ticks: ICON_TICKS, ticks: 0, has_shown_text: false }
    }

    /// An icon with a score as its text. The score does not scroll if it fits.
    pub(crate) fn with_score(icon: Option<Icon>, score: &str) -> Self {
        let icon_label = Self::new(icon, score);
        Self {
            words: icon_label.words.still_if_it_fits(),
            icon_ticks: ICON_TICKS_BEFORE_SCORE,
            ..icon_label
        }
    }

    /// Draws one tick, and returns the icon's area if the icon is showing. Text needs every row, so
    /// the caller may draw a mark only in that area.
    pub(crate) fn tick(&mut self, canvas: &mut Canvas) -> Option<Area> {
        let whole = canvas.area();
        let Some(icon) = self.icon else {
            self.label.tick_in(canvas, whole);
            return None;
        };
        let parts = split_icon_and_text(whole);
        if parts.is_none() && self.ticks >= self.icon_ticks {
            self.words.tick_in(canvas, whole);
            let has_stood = self.words.passes().is_multiple_of(SCORE_PASSES);
            if self.words.is_between_passes() && (has_stood || !self.words.is_still()) {
                (self.ticks, self.has_shown_text) = (0, true);
            }
            return None;
        }
        if let Some((_, words)) = parts {
            self.label.tick_in(canvas, words);
            self.has_shown_text |= self.label.is_still() || self.label.passes() > 0;
        }
        let picture = parts.map_or(whole, |(picture, _)| picture);
        icon.draw(canvas, picture, self.ticks);
        self.ticks = self.ticks.wrapping_add(1);
        Some(picture)
    }

    /// Like [`Self::tick`] until the text has been shown once. After that, nothing moves.
    pub(crate) fn tick_until_shown(&mut self, canvas: &mut Canvas) -> Option<Area> {
        let Some(icon) = self.icon.filter(|_| self.has_shown_text) else {
            return self.tick(canvas);
        };
        let parts = split_icon_and_text(canvas.area());
        if let Some((_, words)) = parts.filter(|_| self.label.is_still()) {
            self.label.tick_in(canvas, words);
        }
        let picture = parts.map_or(canvas.area(), |(picture, _)| picture);
        icon.draw(canvas, picture, 0);
        Some(picture)
    }
}

/// Splits a wide area into a square for an icon and the rest for text. Returns `None` unless the
/// text would have room for three letters.
pub(crate) fn split_icon_and_text(whole: Area) -> Option<(Area, Area)> {
    (whole.size.cols >= whole.size.rows + 2 * SIDE).then(|| {
        let (picture, rest) = whole.split_cols(whole.size.rows);
        (picture, rest.split_cols(1).1)
    })
}
