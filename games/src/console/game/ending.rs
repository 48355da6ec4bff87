//! The animation after a game: the last position, a picture of the result, and the score, which
//! flashes and then scrolls.

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use super::celebration;
use super::celebration::RING_TICKS;
use super::playfield::Playfield;
use super::result::{GameResult, Score};
use super::score_display::ScoreDisplay;
use crate::console::widgets::icon_label::split_icon_and_text;
use crate::render::area::Area;
use crate::render::canvas::Canvas;
use crate::render::cell::colours;
use crate::render::text::Marquee;

/// A key that follows an ignored key within this time is ignored too, since the player is still
/// hammering the keys.
const QUIET_TICKS: u32 = 20;
/// Every key is ignored for this long. By then the score has flashed, or the winning line has been
/// shown.
const MIN_TICKS: u32 = 105;
/// The game's own keys are ignored while the score first scrolls, but for no longer than this. A
/// pass across a wide panel takes longer.
const MAX_AWAITED_SCROLL_TICKS: u32 = 150;
/// A brief look at the last position.
const GLIMPSE: EndingStage = EndingStage::Board(12);

/// One stage of the animation. Each number is a duration in ticks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum EndingStage {
    Board(u32),
    /// The last position, with the cells that would flash kept lit.
    WinningLine(u32),
    Picture(u32),
    Rings(u32),
    Flash,
    Scroll,
    /// A pause without text, which separates the flashes from the last digit that scrolled by.
    Gap(u32),
}

/// The stages that are shown once, and the stages that then repeat until the player leaves.
type Timeline = [&'static [EndingStage]; 2];

/// Chooses the stages. The score appears within a second, unless a winning line is shown first.
fn timeline(result: &GameResult) -> Timeline {
    use EndingStage::{Board, Flash, Gap, Picture, Rings, Scroll, WinningLine};
    let opening: &[EndingStage] = match (result.has_winning_line, result.is_record) {
        (false, false) => &[GLIMPSE, Picture(27), Flash],
        (false, true) => &[GLIMPSE, Rings(RING_TICKS), Flash, Rings(2 * RING_TICKS), Picture(45)],
        (true, false) => &[WinningLine(90), Picture(36), Flash],
        (true, true) => &[WinningLine(90), Rings(3 * RING_TICKS), Picture(45), Flash],
    };
    match result.score {
        // A simulation has no score. Its last position is its result.
        None => [&[], &[Board(180), Picture(48), Scroll]],
        Some(Score::One(_)) if result.is_record => {
            [opening, &[Scroll, Gap(12), Flash, Picture(45)]]
        }
        Some(Score::One(_)) => [opening, &[Scroll, Gap(12), Flash]],
        // Between two sides, the winning move is worth seeing again.
        Some(Score::Two(_)) => [opening, &[Scroll, Board(120), Picture(60), Flash]],
    }
}

enum EndingText {
    Score(ScoreDisplay),
    /// The reason why a simulation has stopped.
    Words(Marquee),
}

pub(super) struct Ending {
    pub(super) result: GameResult,
    text: EndingText,
    /// What the game said as it ended, until that has scrolled by. It follows the first stage.
    last_words: Option<Marquee>,
    timeline: Timeline,
    /// The number of stages that are over.
    stage: usize,
    stage_ticks: u32,
    ticks: u32,
    /// The stage that must end before the game's own keys are accepted. It is `None` once it has
    /// ended.
    awaited: Option<EndingStage>,
    /// Every key is ignored before this tick.
    quiet_at: u32,
}

impl Ending {
    pub(super) fn new(result: GameResult) -> Self {
        let colour = if result.is_record { colours::YELLOW } else { Rgb888::WHITE };
        let text = match result.score {
            Some(score) => EndingText::Score(ScoreDisplay::new(score, colour)),
            None => EndingText::Words(Marquee::new(&result.words)),
        };
        let awaited = result.score.map(|score| match score {
            Score::One(_) => EndingStage::Scroll,
            Score::Two(_) => EndingStage::Flash,
        });
        let timeline = timeline(&result);
        Self {
            last_words: result.last_words.map(|words| Marquee::label(&words)),
            result,
            text,
            timeline,
            stage: 0,
            stage_ticks: 0,
            ticks: 0,
            awaited,
            quiet_at: MIN_TICKS,
        }
    }

    /// Whether to ignore a key because it was probably meant for the game, and would dismiss the
    /// score before the player has seen it.
    pub(super) fn ignores_key(&mut self, is_play_key: bool) -> bool {
        let scroll_ticks = match self.stage() {
            _ if self.last_words.is_some() => self.ticks,
            EndingStage::Scroll => self.stage_ticks,
            _ => 0,
        };
        if scroll_ticks > MAX_AWAITED_SCROLL_TICKS {
            self.awaited = None;
        }
        let is_ignored = self.ticks < self.quiet_at || is_play_key && self.awaited.is_some();
        if is_ignored {
            self.quiet_at = self.quiet_at.max(self.ticks.saturating_add(QUIET_TICKS));
        }
        is_ignored
    }

    fn stage(&self) -> EndingStage {
        let [opening, repeated] = self.timeline;
        match self.stage.checked_sub(opening.len()) {
            None => opening[self.stage],
            Some(later) => repeated[later % repeated.len()],
        }
    }

    fn next_stage(&mut self) {
        let stage = self.stage();
        self.awaited.take_if(|awaited| *awaited == stage);
        (self.stage, self.stage_ticks) = (self.stage + 1, 0);
    }

    pub(super) fn tick(&mut self, canvas: &mut Canvas, playfield: &mut Playfield) {
        if let Some(words) = self.last_words.as_mut().filter(|_| self.stage > 0) {
            words.tick_in(canvas, canvas.area());
            self.last_words.take_if(|words| words.has_passed());
            self.ticks += 1;
            return;
        }
        // A wide panel shows the picture beside the text.
        let halves = split_icon_and_text(canvas.area()).filter(|_| self.result.picture.is_some());
        let (picture_area, text_area) = halves.unwrap_or((canvas.area(), canvas.area()));
        // A score that is flashed a digit at a time takes longer, so skip the stage before it.
        let is_long = matches!(&self.text, EndingText::Score(score) if !score.fits(text_area));
        if self.stage == 1 && is_long && !self.result.has_winning_line {
            self.next_stage();
        }
        let (stage, ticks) = (self.stage(), self.stage_ticks);
        let lasts = |length| ticks + 1 < length;
        let goes_on = match stage {
            EndingStage::Board(length) | EndingStage::WinningLine(length) => {
                if ticks == 0 || matches!(stage, EndingStage::WinningLine(_)) {
                    playfield.restart_rhythms();
                }
                playfield.render(canvas);
                lasts(length)
            }
            EndingStage::Rings(length) => {
                celebration::draw_ring(canvas, ticks);
                lasts(length)
            }
            EndingStage::Picture(length) => {
                match self.result.picture {
                    Some(icon) => icon.draw(canvas, picture_area, ticks),
                    None => playfield.render(canvas),
                }
                lasts(length)
            }
            EndingStage::Flash | EndingStage::Scroll | EndingStage::Gap(_) => {
                if let Some(icon) = self.result.picture.filter(|_| halves.is_some()) {
                    icon.draw(canvas, picture_area, self.ticks);
                }
                self.draw_text(canvas, text_area, stage)
            }
        };
        if self.result.is_record
            && matches!(stage, EndingStage::Flash | EndingStage::Scroll | EndingStage::Gap(_))
            && halves.is_none()
        {
            celebration::draw_running_lights(canvas, self.ticks);
        }
        (self.ticks, self.stage_ticks) = (self.ticks.saturating_add(1), ticks + 1);
        if !goes_on {
            self.next_stage();
        }
    }

    /// Draws the score or the words. Returns false at the stage's last tick.
    fn draw_text(&mut self, canvas: &mut Canvas, area: Area, stage: EndingStage) -> bool {
        if let EndingStage::Gap(length) = stage {
            return self.stage_ticks + 1 < length;
        }
        match &mut self.text {
            EndingText::Score(score) if stage == EndingStage::Flash => {
                score.flash(canvas, area, self.stage_ticks)
            }
            EndingText::Score(score) => score.scroll(canvas, area),
            EndingText::Words(words) => {
                words.tick_in(canvas, area);
                !words.is_between_passes()
            }
        }
    }
}
