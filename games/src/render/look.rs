//! The brightness and the rhythms that all games share.
//!
//! A player can tell four lit levels apart. A game gives each kind of thing a [`Level`] of its own,
//! and a [`Look`] that says what it means. This file turns that into one of the 16 greys at each
//! tick. A pulse and a shimmer stay within the greys of their level, so they never look like
//! another thing. For panels without levels, see [`super::on_off`].

use dot64_core::MAX_LEVEL;
use embedded_graphics::pixelcolor::{Gray4, GrayColor, Rgb888, RgbColor};

/// The steps of brightness that a player can tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Off,
    /// The level of walls and borders.
    Faint,
    Dim,
    Medium,
    Full,
}

impl Level {
    /// The level's lowest, usual and highest grey. At least one grey is unused between two levels,
    /// since the eye cannot tell neighbouring greys apart.
    const fn greys(self) -> [u8; 3] {
        match self {
            Self::Off => [0, 0, 0],
            Self::Faint => [1, 2, 2],
            Self::Dim => [4, 6, 6],
            Self::Medium => [9, 10, 11],
            Self::Full => [13, 15, 15],
        }
    }

    pub(crate) const fn gray(self) -> Gray4 {
        Gray4::new(self.greys()[1])
    }

    /// The level whose greys are nearest.
    pub(crate) fn of(grey: Gray4) -> Self {
        match grey.luma() {
            0 => Self::Off,
            1..4 => Self::Faint,
            4..7 => Self::Dim,
            7..12 => Self::Medium,
            _ => Self::Full,
        }
    }

    /// The character for this level in icons, sprites and tests.
    pub(crate) fn sign(self) -> char {
        ['.', ',', '-', '+', '#'][self as usize]
    }

    /// `colour` at this level's usual brightness.
    pub(super) fn dimmed(self, colour: Rgb888) -> Rgb888 {
        scaled(colour, self.gray().luma(), MAX_LEVEL)
    }

    /// A grey between the level's highest, at `step` 0, and its lowest, at `steps`.
    fn lowered(self, step: u32, steps: u32) -> Gray4 {
        let [lowest, _, highest] = self.greys();
        Gray4::new(highest - ((u32::from(highest - lowest) * step + steps / 2) / steps) as u8)
    }
}

/// Multiplies each channel of a colour by `times / over`.
pub(super) fn scaled(colour: Rgb888, times: u8, over: u8) -> Rgb888 {
    let scale = |channel| (u16::from(channel) * u16::from(times) / u16::from(over)).min(255) as u8;
    Rgb888::new(scale(colour.r()), scale(colour.g()), scale(colour.b()))
}

/// The pattern in which a light blinks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blink {
    /// A slow blink, for something that waits for a key. Every key restarts it, lit.
    Slow,
    /// A quick blink, for a piece that has been picked up. Every key restarts it, lit.
    Quick,
    /// Dark once a second, in step with all other such lights.
    Once,
    /// Dark twice a second, in step with all other such lights.
    Twice,
}

/// A rhythm for LEDs, which has the same meaning in every game. See
/// [`Canvas::with`](crate::Canvas::with).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rhythm {
    /// No rhythm.
    Steady,
    /// A slow pulse, for things that the player should reach. It stays within its level.
    Goal,
    /// A fast shimmer, for things that the player should avoid. It stays within its level.
    Threat,
    /// A slow blink, for things that wait for a key.
    Blink,
    /// A flash, for things that have won or are about to vanish. It is slow enough to be safe on a
    /// large area.
    Flash,
    /// Steady, but left out where LEDs are only on or off. It is for a trail or a shadow, which would
    /// be taken for a real thing there.
    Optional,
}

/// What a cell means, and at which level it is lit. The meaning decides its rhythm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    Steady(Level),
    /// The thing that the player steers. It is steady, so that it is always visible, and the
    /// overview shows it.
    Player(Level),
    /// A piece that the player is about to place. It blinks to dark, so its position must make
    /// clear what it is.
    InHand(Level, Blink),
    /// A piece that blinks to dark, in a game with more kinds of piece than there are levels.
    Blinking(Level, Blink),
    /// A piece that is singled out, such as the last move. It turns medium for a moment, so it
    /// suits only dim and full pieces.
    Glint(Level),
    /// A cursor that blinks twice at the first level, and then shows the second: that of the piece
    /// under it.
    Hovering(Level, Level),
    /// A cursor at the first level, which alternates with the second: that of the cell under it.
    /// The overview shows it.
    Cursor(Level, Level),
    /// A piece of this level, which alternates with a full, white cursor. It is for colour panels.
    Pointed(Level),
    /// A piece that matches the one under the cursor. It changes from the first level to the second
    /// a few times, starting a moment after each key. So the board stays calm both for a quick
    /// player and for one who thinks for long.
    Matching(Level, Level),
    /// A threat, which shimmers fast. The overview shows it, and the close-up points to it.
    Threat(Level),
    /// A goal, which pulses slowly. The overview shows it, and the close-up points to it.
    Goal(Level),
    /// A goal in a maze on a red panel, where a pulse would be lost among the walls. It blinks to
    /// dark, which a wall never does. It is lit a little below its level, so that a full beacon
    /// differs from the player and a dim one differs clearly from a threat.
    Beacon(Level),
    /// A piece that has just won or is about to vanish.
    Flash(Level),
    /// A dot that a sketch has drawn. It may have any of the 16 greys.
    Drawn(Gray4, Rhythm),
}

impl Look {
    pub(crate) const OFF: Self = Self::Steady(Level::Off);
    pub(crate) const FAINT: Self = Self::Steady(Level::Faint);
    pub(crate) const DIM: Self = Self::Steady(Level::Dim);
    pub(crate) const MEDIUM: Self = Self::Steady(Level::Medium);
    pub(crate) const FULL: Self = Self::Steady(Level::Full);

    /// A fixed look for kind number `index`, from 0. The first kinds get one of `levels` each.
    /// Later kinds use the levels again, blinking once a second, and then twice a second.
    pub(crate) fn of_kind(index: usize, levels: &[Level]) -> Self {
        let level = levels[index % levels.len()];
        match index / levels.len() {
            0 => Self::Steady(level),
            1 => Self::Blinking(level, Blink::Once),
            _ => Self::Blinking(level, Blink::Twice),
        }
    }

    /// Whether this is the look of something that the player is moving.
    pub(crate) fn is_controlled(self) -> bool {
        matches!(self, Self::Player(_) | Self::InHand(..))
    }

    /// The level at the start of the look's rhythm.
    pub(crate) fn level(self) -> Level {
        use Look::*;
        match self {
            Steady(level)
            | Player(level)
            | InHand(level, _)
            | Blinking(level, _)
            | Glint(level)
            | Hovering(level, _)
            | Cursor(level, _)
            | Pointed(level)
            | Matching(level, _)
            | Threat(level)
            | Goal(level)
            | Beacon(level)
            | Flash(level) => level,
            Drawn(grey, _) => Level::of(grey),
        }
    }

    /// This look with the cursor on it. The cell still shows half of the time, so it stays
    /// readable.
    pub(crate) fn under_cursor(self) -> Self {
        let under = self.level();
        Self::Cursor(if under < Level::Medium { Level::Medium } else { Level::Faint }, under)
    }

    pub(crate) fn at(self, phase: Phase) -> Gray4 {
        match self {
            Self::InHand(_, blink) | Self::Blinking(_, blink) if !phase.is_lit(blink) => {
                Level::Off.gray()
            }
            Self::Glint(_) if phase.glint() => Level::Medium.gray(),
            Self::Hovering(level, under) => match phase.since_input % 80 / 10 {
                0 | 2 => level.gray(),
                1 | 3 | 7 => Level::Off.gray(),
                _ => under.gray(),
            },
            Self::Flash(_) if !phase.flash() => Level::Off.gray(),
            Self::Cursor(_, under) if !phase.cursor() => under.gray(),
            Self::Pointed(_) if phase.cursor() => Level::Full.gray(),
            Self::Beacon(_) if !phase.beacon() => Level::Off.gray(),
            Self::Beacon(Level::Full) => Level::Full.lowered(1, 1),
            Self::Beacon(level) => level.lowered(1, 2),
            Self::Matching(_, shown) if phase.shows_matches() => shown.gray(),
            Self::Threat(level) => level.lowered(u32::from(!phase.shimmer()), 1),
            Self::Goal(level) => level.lowered(phase.pulse(), Phase::HALF_PULSE),
            Self::Drawn(grey, rhythm) => match rhythm {
                Rhythm::Steady | Rhythm::Optional => grey,
                Rhythm::Goal => Self::Goal(self.level()).at(phase),
                Rhythm::Threat => Self::Threat(self.level()).at(phase),
                Rhythm::Blink => Self::InHand(self.level(), Blink::Slow).at(phase),
                Rhythm::Flash => Self::Flash(self.level()).at(phase),
            },
            _ => self.level().gray(),
        }
    }
}

/// The time within all the rhythms. At the default, everything is lit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Phase {
    ticks: u32,
    since_input: u32,
}

impl Phase {
    /// After this many ticks, every rhythm is back at its start.
    #[cfg(test)]
    pub(crate) const PERIOD: u32 = 240;
    const HALF_PULSE: u32 = 24;

    pub(crate) fn after(ticks: u32) -> Self {
        Self { ticks, since_input: ticks }
    }

    pub(crate) fn tick(&mut self) {
        self.ticks = self.ticks.wrapping_add(1);
        self.since_input = self.since_input.saturating_add(1);
    }

    /// Restarts the rhythms of the cursor and the piece in hand, so that the effect of a key is
    /// visible at once.
    pub(crate) fn input(&mut self) {
        self.since_input = 0;
    }

    pub(super) fn ticks(self) -> u32 {
        self.ticks
    }

    pub(crate) fn since_input(self) -> u32 {
        self.since_input
    }

    fn is_lit(self, blink: Blink) -> bool {
        match blink {
            Blink::Slow => self.since_input % 48 < 32,
            Blink::Quick => self.since_input % 12 < 7,
            Blink::Once => self.ticks % 60 < 48,
            Blink::Twice => !matches!(self.ticks % 60, 32..40 | 52..),
        }
    }

    fn glint(self) -> bool {
        self.ticks % 48 >= 32
    }

    pub(super) fn cursor(self) -> bool {
        self.since_input % 40 < 20
    }

    fn shows_matches(self) -> bool {
        self.since_input < 120 && !self.cursor()
    }

    fn shimmer(self) -> bool {
        self.ticks % 8 < 4
    }

    fn beacon(self) -> bool {
        self.ticks % 40 < 24
    }

    /// The distance in ticks from the brightest moment of the pulse.
    fn pulse(self) -> u32 {
        Self::HALF_PULSE - (self.ticks % (2 * Self::HALF_PULSE)).abs_diff(Self::HALF_PULSE)
    }

    /// Whether a flash is lit. It comes 2.5 times a second, since a large area must not flash more
    /// than three times.
    pub(crate) fn flash(self) -> bool {
        self.ticks % 24 < 14
    }
}

#[cfg(test)]
mod tests {
    use alloc::collections::BTreeSet;
    use alloc::vec::Vec;

    use super::*;

    const LIT: [Level; 4] = [Level::Faint, Level::Dim, Level::Medium, Level::Full];

    fn rhythm(look: Look) -> Vec<Gray4> {
        (0..Phase::PERIOD).map(|ticks| look.at(Phase::after(ticks))).collect()
    }

    #[test]
    fn every_meaning_has_a_rhythm_of_its_own() {
        let in_hand = |level| Look::InHand(level, Blink::Slow);
        let looks: [fn(Level) -> Look; 6] =
            [Look::Steady, in_hand, Look::Threat, Look::Goal, Look::Beacon, Look::Flash];
        for level in LIT {
            let rhythms = looks.map(|look| rhythm(look(level)));
            for (index, rhythm) in rhythms.iter().enumerate() {
                assert!(!rhythms[..index].contains(rhythm), "look {index} has a twin");
            }
        }
    }

    #[test]
    fn a_pulse_or_a_shimmer_never_reaches_another_level() {
        for (level, other) in LIT.into_iter().zip([Level::Off].into_iter().chain(LIT)) {
            let lights = |level| {
                let looks = [Look::Steady(level), Look::Threat(level), Look::Goal(level)];
                looks.into_iter().flat_map(rhythm).map(|grey| grey.luma())
            };
            assert!(lights(level).min() > lights(other).max(), "{level:?}");
        }
    }

    #[test]
    fn two_levels_are_always_two_greys_apart() {
        for pair in LIT.windows(2) {
            assert!(pair[0].greys()[2] + 2 <= pair[1].greys()[0], "{pair:?}");
        }
    }

    #[test]
    fn a_beacon_is_always_two_greys_from_the_walls_the_threats_and_the_player_of_a_maze() {
        let others = [Look::FAINT, Look::Threat(Level::Medium), Look::Player(Level::Full)];
        let greys: Vec<_> = others.into_iter().flat_map(rhythm).collect();
        for grey in [Level::Dim, Level::Full].map(Look::Beacon).into_iter().flat_map(rhythm) {
            assert!(greys.iter().all(|other| other.luma().abs_diff(grey.luma()) >= 2), "{grey:?}");
        }
    }

    #[test]
    fn twelve_kinds_have_twelve_rhythms() {
        let lights = |kind| rhythm(Look::of_kind(kind, &LIT)).into_iter().map(|grey| grey.luma());
        let rhythms: BTreeSet<Vec<_>> = (0..12).map(|kind| lights(kind).collect()).collect();
        assert_eq!(rhythms.len(), 12);
    }

    #[test]
    fn a_flash_comes_at_most_three_times_a_second() {
        let second = &rhythm(Look::Flash(Level::Full))[..60];
        assert!((2..=6).contains(&second.windows(2).filter(|pair| pair[0] != pair[1]).count()));
    }
}
