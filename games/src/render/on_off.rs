//! How each [`Look`] shows on a panel whose LEDs are only on or off.
//!
//! On such a panel only rhythm can tell two things apart, but a lot of blinking is tiring. So goals
//! and threats have their own rhythms in every game, and each game chooses which of its levels need
//! one too. No rhythm is faster than three flashes a second, so any area may use it.

use embedded_graphics::pixelcolor::Gray4;

use super::look::{Blink, Level, Look, Phase, Rhythm};

/// What an LED does in place of a level, on a panel whose LEDs are only on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Signal {
    /// Never lit. It suits a hint that a player can do without.
    Dark,
    /// Steadily lit.
    Lit,
    /// Lit, but dark for a moment in each second. It marks the second side.
    Wink,
    /// On and off three times in two seconds. It marks a goal.
    Blink,
    /// On and off three times a second. It marks a threat.
    Rapid,
    /// Dark, but lit for a moment every two seconds. It suits things that would otherwise fill the
    /// panel.
    Blip,
}

impl Signal {
    /// Every rhythm begins lit.
    fn is_lit(self, ticks: u32) -> bool {
        match self {
            Self::Dark => false,
            Self::Lit => true,
            Self::Wink => ticks % 60 < 40,
            Self::Blink => ticks % 40 < 20,
            Self::Rapid => ticks % 20 < 10,
            Self::Blip => ticks % 120 < 20,
        }
    }
}

/// What a game's four levels become on a panel whose LEDs are only on or off, as those of a MAX7219
/// or an HT16K33 are. See [`Sketch::ON_OFF`](crate::Sketch::ON_OFF).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OnOff {
    /// The signals of the four lit levels, from faint to full.
    levels: [Signal; 4],
    /// Whether what the player steers goes dark for a moment in each second without a key.
    marks_player: bool,
}

impl OnOff {
    /// All four levels are steadily lit. It suits a game whose things are recognised by their shape
    /// and their motion.
    pub const STEADY: Self = Self::new([Signal::Lit; 4]);

    /// Faint things are dark, and the rest are steadily lit. The console's own screens use this.
    pub const WITHOUT_FAINT: Self =
        Self::new([Signal::Dark, Signal::Lit, Signal::Lit, Signal::Lit]);

    /// Only full things are lit. It suits a crowded picture, in which any rhythm would cover a
    /// large area.
    pub(crate) const ONLY_FULL: Self =
        Self::new([Signal::Dark, Signal::Dark, Signal::Dark, Signal::Lit]);

    /// For games with two sides: the bright side is steady and the dim one winks. Faint things are
    /// dark, since they would look like more pieces.
    pub(crate) const SIDES: Self =
        Self::new([Signal::Dark, Signal::Wink, Signal::Blink, Signal::Lit]);

    /// For mazes. The walls are steady, so the player winks. Dots in the corridors only blip, so
    /// that the corridors are mostly dark.
    pub(crate) const MAZE: Self =
        Self::new([Signal::Lit, Signal::Blip, Signal::Lit, Signal::Lit]).marking_player();

    /// For games in which each level is a kind of piece. Faint is steady, since walls are faint
    /// too.
    pub(crate) const KINDS: Self =
        Self::new([Signal::Lit, Signal::Wink, Signal::Blink, Signal::Rapid]);

    /// The signals for faint, dim, medium and full, in that order.
    pub const fn new(levels: [Signal; 4]) -> Self {
        Self { levels, marks_player: false }
    }

    pub(crate) const fn with_faint(mut self, signal: Signal) -> Self {
        self.levels[0] = signal;
        self
    }

    pub(crate) const fn marking_player(self) -> Self {
        Self { marks_player: true, ..self }
    }

    fn signal(self, level: Level) -> Signal {
        (level as usize).checked_sub(1).map_or(Signal::Dark, |index| self.levels[index])
    }

    /// A look that is steadily lit in this game, for the frame and the score that the console adds.
    pub(crate) fn steady_look(self) -> Look {
        let lit = [Level::Faint, Level::Dim, Level::Medium, Level::Full];
        let steady = lit.into_iter().find(|&level| self.signal(level) == Signal::Lit);
        Look::Steady(steady.unwrap_or(Level::Full))
    }

    pub(crate) fn is_lit(self, look: Look, phase: Phase) -> bool {
        let (ticks, since_input) = (phase.ticks(), phase.since_input());
        let shows = |level| self.signal(level).is_lit(ticks);
        // A cursor's rhythm restarts at each key, so that the effect of the key is visible at once.
        let is_cursor_lit = Signal::Rapid.is_lit(since_input);
        match look {
            // The gap is shorter than a wink's, so that a player on the move is not lost in it.
            Look::Player(_) if self.marks_player => since_input % 60 < 48,
            Look::Player(level) => shows(level),
            // A mark on the last move would make that piece look like one of the other side.
            Look::Steady(level) | Look::Glint(level) | Look::Matching(level, _) => shows(level),
            Look::InHand(level, _) => is_cursor_lit && self.signal(level).is_lit(since_input),
            Look::Blinking(level, blink) => shows(level) && !is_resting(blink, ticks),
            Look::Cursor(_, under) | Look::Hovering(_, under) | Look::Pointed(under) => {
                let is_turn_of_piece = since_input % 120 >= 60;
                let has_piece = self.signal(under) != Signal::Dark;
                if has_piece && is_turn_of_piece { shows(under) } else { is_cursor_lit }
            }
            Look::Threat(_) => Signal::Rapid.is_lit(ticks),
            Look::Goal(_) | Look::Beacon(_) => Signal::Blink.is_lit(ticks),
            Look::Flash(level) => level != Level::Off && phase.flash(),
            Look::Drawn(grey, rhythm) => self.is_lit(drawn(grey, rhythm), phase),
        }
    }
}

/// Whether a blinking piece is in its dark pause. Kinds beyond the fourth reuse the signals of the
/// first four, with a pause of one second in every four or in every two.
fn is_resting(blink: Blink, ticks: u32) -> bool {
    match blink {
        Blink::Slow | Blink::Once => ticks % 240 >= 180,
        Blink::Quick | Blink::Twice => ticks % 120 >= 60,
    }
}

/// The look that has the same meaning as a sketch's dot.
fn drawn(grey: Gray4, rhythm: Rhythm) -> Look {
    let level = Level::of(grey);
    match rhythm {
        Rhythm::Steady => Look::Steady(level),
        Rhythm::Optional => Look::OFF,
        Rhythm::Goal => Look::Goal(level),
        Rhythm::Threat => Look::Threat(level),
        Rhythm::Blink => Look::Cursor(level, Level::Off),
        Rhythm::Flash => Look::Flash(level),
    }
}

/// The threshold for showing a picture with these `levels` on an on/off panel: the lowest level
/// that is lit.
///
/// A drawing has a dark background, and everything brighter than faint is lit. In a picture without
/// such a background, such as a photograph, that would light every LED, so its mean level is the
/// threshold.
pub(crate) fn lowest_lit_level(levels: impl Iterator<Item = u8>) -> u8 {
    let (mut count, mut sum, mut ground, mut brightest) = (0_u32, 0_u32, 0_u32, 0);
    for level in levels {
        count += 1;
        sum += u32::from(level);
        ground += u32::from(level < LOWEST_DIM);
        brightest = level.max(brightest);
    }
    if brightest >= LOWEST_DIM && 4 * ground >= count {
        LOWEST_DIM
    } else {
        (sum.div_ceil(count.max(1)) as u8).max(1)
    }
}

/// The lowest grey that is more than faint.
pub(super) const LOWEST_DIM: u8 = 4;

#[cfg(test)]
mod tests {
    use alloc::string::String;
    use alloc::vec::Vec;

    use super::*;

    const LIT: [Level; 4] = [Level::Faint, Level::Dim, Level::Medium, Level::Full];

    /// Two seconds, with a sign for each sixth of a second.
    fn rhythm(on_off: OnOff, look: Look) -> String {
        let sign = |ticks| if on_off.is_lit(look, Phase::after(ticks)) { '#' } else { '.' };
        (0..120).step_by(10).map(sign).collect()
    }

    #[test]
    fn in_a_maze_the_walls_the_dots_the_player_a_goal_and_a_threat_all_differ() {
        let looks = [
            Look::FAINT,
            Look::DIM,
            Look::Player(Level::Full),
            Look::Goal(Level::Dim),
            Look::Threat(Level::Medium),
        ];
        assert_eq!(
            looks.map(|look| rhythm(OnOff::MAZE, look)),
            ["############", "##..........", "#####.#####.", "##..##..##..", "#.#.#.#.#.#."]
        );
    }

    #[test]
    fn the_piece_in_hand_says_whose_turn_it_is() {
        let hands = [Level::Full, Level::Dim].map(|level| Look::InHand(level, Blink::Slow));
        assert_eq!(hands.map(|look| rhythm(OnOff::SIDES, look)), ["#.#.#.#.#.#.", "#.#...#.#..."]);
    }

    #[test]
    fn nothing_flashes_more_than_three_times_a_second() {
        use Signal::*;
        for signal in [Dark, Lit, Wink, Blink, Rapid, Blip] {
            let (on_off, level) = (OnOff::new([signal; 4]), Level::Dim);
            let blinks = [super::Blink::Slow, super::Blink::Quick];
            let looks = [Look::Steady, Look::Player, Look::Threat, Look::Goal, Look::Flash]
                .map(|look| look(level))
                .into_iter()
                .chain(blinks.map(|blink| Look::InHand(level, blink)))
                .chain(blinks.map(|blink| Look::Blinking(level, blink)))
                .chain([Look::Cursor(Level::Full, level)]);
            for look in looks {
                let is_lit = |ticks| on_off.is_lit(look, Phase::after(ticks));
                for start in 0..Phase::PERIOD {
                    let changes = (start..start + 60).filter(|&at| is_lit(at) != is_lit(at + 1));
                    assert!(changes.count() <= 6, "{look:?} as {signal:?}, from tick {start}");
                }
            }
        }
    }

    #[test]
    fn twelve_kinds_have_twelve_rhythms() {
        let rhythm = |kind| {
            let is_lit =
                |ticks| OnOff::KINDS.is_lit(Look::of_kind(kind, &LIT), Phase::after(ticks));
            (0..Phase::PERIOD).map(is_lit).collect::<Vec<_>>()
        };
        for kind in 0..12 {
            assert!((0..kind).all(|other| rhythm(other) != rhythm(kind)), "kind {kind}");
        }
    }

    #[test]
    fn a_drawing_loses_only_what_is_faint_and_any_other_picture_is_cut_at_its_mean() {
        let lowest = |levels: &[u8]| lowest_lit_level(levels.iter().copied());
        assert_eq!(lowest(&[0, 0, 2, 6, 15]), 4);
        assert_eq!(lowest(&[0, 0, 0, 1]), 1, "a faint drawing");
        assert_eq!(lowest(&[5, 7, 9, 13, 15]), 10, "a photograph");
        assert_eq!([lowest(&[6; 4]), lowest(&[0; 4])], [6, 1], "one level all over");
    }
}
