//! The language of light that all games share.
//!
//! A panel shows dark and four lights. A game gives each thing that a player must tell apart a
//! [`Level`] of its own, and says what it means; only this file says how bright that is at a tick.
//! A pulse and a shimmer stay within their level, so they never look like something else.
//! For a panel without levels, see [`super::on_off`].

use dot64_core::MAX_LEVEL;
use embedded_graphics::pixelcolor::{Gray4, GrayColor, Rgb888, RgbColor};

/// The lights that a player can tell apart on a panel that has levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Off,
    /// For walls and borders.
    Faint,
    Dim,
    Medium,
    Full,
}

impl Level {
    /// Its lowest, usual and highest grey. A grey is left unused between two levels,
    /// since the eye cannot tell neighbouring ones apart.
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

    /// As icons, sprites and tests write it.
    pub(crate) fn sign(self) -> char {
        ['.', ',', '-', '+', '#'][self as usize]
    }

    /// `colour` at this level's usual brightness.
    pub(super) fn dimmed(self, colour: Rgb888) -> Rgb888 {
        scaled(colour, self.gray().luma(), MAX_LEVEL)
    }

    /// From the level's highest grey, at 0 of `steps`, to its lowest.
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

/// When a light goes dark. The pattern says as much as the level does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blink {
    /// Waiting for a key. Every key lights it.
    Slow,
    /// Picked up. Every key lights it.
    Quick,
    /// Once a second, all together.
    Once,
    /// Twice a second, all together.
    Twice,
}

/// What a light's rhythm says, in every game. See [`Canvas::with`](crate::Canvas::with).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rhythm {
    /// No rhythm.
    Steady,
    /// A slow pulse, for what to go for. It stays within its level.
    Goal,
    /// A fast shimmer, for what to keep away from. It stays within its level.
    Threat,
    /// Goes dark now and then, for what waits for a key.
    Blink,
    /// On and off, for what has won or is about to vanish. It is slow enough for a large area.
    Flash,
    /// Steady, but left out where LEDs are only on or off. It is for a trail or a shadow, which would
    /// be taken for a real thing there.
    Optional,
}

/// How a cell shows on the matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    Steady(Level),
    /// What the player steers. It is steady, so it is never lost, and the overview keeps it.
    Player(Level),
    /// A piece in hand. It blinks to dark, so its place must say what it is.
    InHand(Level, Blink),
    /// A piece that blinks to dark, where four levels are not enough.
    Blinking(Level, Blink),
    /// Singled out, as the last move is. It turns medium for a moment, so it is for dim and full.
    Glint(Level),
    /// A cursor that blinks twice at its own level, and then shows the level of the piece under it.
    Hovering(Level, Level),
    /// The cursor, in turn with the level of what is under it. The overview keeps it.
    Cursor(Level, Level),
    /// A piece of this level in turn with a cursor that is full and white. It is for colour panels.
    Pointed(Level),
    /// Helps to find the pieces that match the one pointed at. It changes from the first level to the
    /// second a few times after each key, so the board is calm for a player who hurries or ponders.
    Matching(Level, Level),
    /// Shimmers fast. The overview keeps it, and the close-up points to it.
    Threat(Level),
    /// Pulses slowly. The overview keeps it, and the close-up points to it.
    Goal(Level),
    /// A goal in a maze of one colour, where a pulse is lost among the walls. It blinks to dark,
    /// which a wall never does. It is lit a little below its level, so that a full one is not the
    /// player's light and a dim one is far from a threat's.
    Beacon(Level),
    /// What has just won or is about to vanish.
    Flash(Level),
    /// What a sketch has drawn, at any grey.
    Drawn(Gray4, Rhythm),
}

impl Look {
    pub(crate) const OFF: Self = Self::Steady(Level::Off);
    pub(crate) const FAINT: Self = Self::Steady(Level::Faint);
    pub(crate) const DIM: Self = Self::Steady(Level::Dim);
    pub(crate) const MEDIUM: Self = Self::Steady(Level::Medium);
    pub(crate) const FULL: Self = Self::Steady(Level::Full);

    /// The look of kind `index`, from 0, which never changes. The first kinds have one of `levels`
    /// each. Later ones go through them again, blinking once a second, and then twice.
    pub(crate) fn of_kind(index: usize, levels: &[Level]) -> Self {
        let level = levels[index % levels.len()];
        match index / levels.len() {
            0 => Self::Steady(level),
            1 => Self::Blinking(level, Blink::Once),
            _ => Self::Blinking(level, Blink::Twice),
        }
    }

    /// Whether the player is moving what has this look.
    pub(crate) fn is_controlled(self) -> bool {
        matches!(self, Self::Player(_) | Self::InHand(..))
    }

    /// The level in the first part of the rhythm.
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

    /// The same cell under the cursor. Half of the time it shows as it is, so it stays readable.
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

/// Where the rhythms stand. At the default, everything is lit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Phase {
    ticks: u32,
    since_input: u32,
}

impl Phase {
    /// After so many ticks, all rhythms are where they began.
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

    /// Lights what the player controls, so that every key is seen to act.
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

    /// Ticks from the top of the pulse.
    fn pulse(self) -> u32 {
        Self::HALF_PULSE - (self.ticks % (2 * Self::HALF_PULSE)).abs_diff(Self::HALF_PULSE)
    }

    /// 2.5 times a second: a large area must not flash more than three.
    pub(crate) fn flash(self) -> bool {
        self.ticks % 24 < 14
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::collections::BTreeSet;
    use alloc::vec::Vec;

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
