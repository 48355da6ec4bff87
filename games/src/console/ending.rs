//! After a game: the last position, a picture of how it went, and a score that flashes and scrolls.

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use super::card::picture_and_words;
use super::celebration::{self, RING_TICKS};
use super::playfield::Playfield;
use super::score_display::ScoreDisplay;
use super::verdict::{Score, Verdict};
use crate::render::area::Area;
use crate::render::canvas::Canvas;
use crate::render::cell::colours;
use crate::render::text::Marquee;

/// A key that comes this soon after an ignored one is taken to be part of the same burst.
const QUIET_TICKS: u32 = 20;
/// No key counts sooner. By then a score has flashed, or a winning line has been held.
const MIN_TICKS: u32 = 105;
/// Keys do not wait for the rest of a longer pass, such as one across a wide panel.
const MAX_AWAITED_SCROLL_TICKS: u32 = 150;
const GLIMPSE: Part = Part::Board(12);

/// One stage of an ending. The numbers are ticks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Board(u32),
    /// The last position, with all that would flash held lit.
    WinningLine(u32),
    Picture(u32),
    Rings(u32),
    Flash,
    Scroll,
    /// No text, so that the flashes do not follow hard upon the last digit that scrolls by.
    Gap(u32),
}

/// What is shown once, and what then goes round until the player leaves.
type Script = [&'static [Part]; 2];

/// Unless a winning line comes first, the score is on show within a second.
fn script(verdict: &Verdict) -> Script {
    use Part::{Board, Flash, Gap, Picture, Rings, Scroll, WinningLine};
    let opening: &[Part] = match (verdict.has_winning_line, verdict.is_record) {
        (false, false) => &[GLIMPSE, Picture(27), Flash],
        (false, true) => &[GLIMPSE, Rings(RING_TICKS), Flash, Rings(2 * RING_TICKS), Picture(45)],
        (true, false) => &[WinningLine(90), Picture(36), Flash],
        (true, true) => &[WinningLine(90), Rings(3 * RING_TICKS), Picture(45), Flash],
    };
    match verdict.score {
        // A world's last position is its result.
        None => [&[], &[Board(180), Picture(48), Scroll]],
        Some(Score::One(_)) if verdict.is_record => {
            [opening, &[Scroll, Gap(12), Flash, Picture(45)]]
        }
        Some(Score::One(_)) => [opening, &[Scroll, Gap(12), Flash]],
        // Between two sides, the winning move is worth seeing again.
        Some(Score::Two(_)) => [opening, &[Scroll, Board(120), Picture(60), Flash]],
    }
}

enum Text {
    Score(ScoreDisplay),
    /// Why a world has stopped.
    Words(Marquee),
}

pub(super) struct Ending {
    pub(super) verdict: Verdict,
    text: Text,
    script: Script,
    /// How many parts are over.
    part: usize,
    part_ticks: u32,
    ticks: u32,
    /// The part that must be over before the game's own keys count, unless it is.
    awaited: Option<Part>,
    /// No key counts before this tick.
    quiet_at: u32,
}

impl Ending {
    pub(super) fn new(verdict: Verdict) -> Self {
        let colour = if verdict.is_record { colours::YELLOW } else { Rgb888::WHITE };
        let text = match verdict.score {
            Some(score) => Text::Score(ScoreDisplay::new(score, colour)),
            None => Text::Words(Marquee::new(&verdict.words)),
        };
        let awaited = verdict.score.map(|score| match score {
            Score::One(_) => Part::Scroll,
            Score::Two(_) => Part::Flash,
        });
        let script = script(&verdict);
        Self {
            verdict,
            text,
            script,
            part: 0,
            part_ticks: 0,
            ticks: 0,
            awaited,
            quiet_at: MIN_TICKS,
        }
    }

    /// Whether a key that comes now was probably meant for the game, and must not wipe the score.
    pub(super) fn ignores_key(&mut self, is_play_key: bool) -> bool {
        if self.part() == Part::Scroll && self.part_ticks > MAX_AWAITED_SCROLL_TICKS {
            self.awaited = None;
        }
        let is_ignored = self.ticks < self.quiet_at || is_play_key && self.awaited.is_some();
        if is_ignored {
            self.quiet_at = self.quiet_at.max(self.ticks.saturating_add(QUIET_TICKS));
        }
        is_ignored
    }

    fn part(&self) -> Part {
        let [opening, round] = self.script;
        match self.part.checked_sub(opening.len()) {
            None => opening[self.part],
            Some(later) => round[later % round.len()],
        }
    }

    fn next_part(&mut self) {
        let part = self.part();
        self.awaited.take_if(|awaited| *awaited == part);
        (self.part, self.part_ticks) = (self.part + 1, 0);
    }

    pub(super) fn tick(&mut self, canvas: &mut Canvas, playfield: &mut Playfield) {
        // A wide panel shows the picture beside the text.
        let halves = picture_and_words(canvas.area()).filter(|_| self.verdict.picture.is_some());
        let (picture_area, text_area) = halves.unwrap_or((canvas.area(), canvas.area()));
        // A score that is flashed a digit at a time needs the rest of the first second.
        let is_long = matches!(&self.text, Text::Score(score) if !score.fits(text_area));
        if self.part == 1 && is_long && !self.verdict.has_winning_line {
            self.next_part();
        }
        let (part, ticks) = (self.part(), self.part_ticks);
        let lasts = |length| ticks + 1 < length;
        let goes_on = match part {
            Part::Board(length) | Part::WinningLine(length) => {
                if ticks == 0 || matches!(part, Part::WinningLine(_)) {
                    playfield.restart_rhythms();
                }
                playfield.render(canvas);
                lasts(length)
            }
            Part::Rings(length) => {
                celebration::draw_ring(canvas, ticks);
                lasts(length)
            }
            Part::Picture(length) => {
                match self.verdict.picture {
                    Some(icon) => icon.draw(canvas, picture_area, ticks),
                    None => playfield.render(canvas),
                }
                lasts(length)
            }
            Part::Flash | Part::Scroll | Part::Gap(_) => {
                if let Some(icon) = self.verdict.picture.filter(|_| halves.is_some()) {
                    icon.draw(canvas, picture_area, self.ticks);
                }
                self.draw_text(canvas, text_area, part)
            }
        };
        if self.verdict.is_record
            && matches!(part, Part::Flash | Part::Scroll | Part::Gap(_))
            && halves.is_none()
        {
            celebration::draw_running_lights(canvas, self.ticks);
        }
        (self.ticks, self.part_ticks) = (self.ticks.saturating_add(1), ticks + 1);
        if !goes_on {
            self.next_part();
        }
    }

    /// False at the part's last tick.
    fn draw_text(&mut self, canvas: &mut Canvas, area: Area, part: Part) -> bool {
        if let Part::Gap(length) = part {
            return self.part_ticks + 1 < length;
        }
        match &mut self.text {
            Text::Score(score) if part == Part::Flash => score.flash(canvas, area, self.part_ticks),
            Text::Score(score) => score.scroll(canvas, area),
            Text::Words(words) => {
                words.tick_in(canvas, area);
                !words.is_between_passes()
            }
        }
    }
}
