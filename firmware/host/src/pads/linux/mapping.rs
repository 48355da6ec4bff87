//! Maps a pad's key codes to buttons. The same code means different things on different pads.

use dot64_core::Button::{self, *};
use evdev::{AbsoluteAxisCode, KeyCode};

/// The properties by which the family of a pad is recognised.
#[derive(Default)]
pub(super) struct PadIdentity {
    pub(super) vendor: u16,
    pub(super) product: u16,
    pub(super) driver: String,
    pub(super) keys: Vec<KeyCode>,
    pub(super) axes: Vec<AbsoluteAxisCode>,
}

impl PadIdentity {
    pub(super) fn has_pause(&self) -> bool {
        let mapping = Mapping::of(self);
        self.keys.iter().any(|&key| mapping.button(key) == Some(Pause))
    }
}

const MICROSOFT: u16 = 0x045e;
const XBOX_ONE_S_FIRST_FIRMWARE: u16 = 0x02e0;

#[derive(Clone, Copy, Debug)]
pub(super) enum Mapping {
    /// The kernel has a driver for the pad, which names each button by its position.
    ByPlace,
    /// The buttons are named by their letters, as on Xbox pads and pads made for Android. Their X,
    /// on the left, has the code of `BTN_NORTH`.
    ByLetter,
    /// The kernel only numbers the buttons: from `BTN_TRIGGER` if the pad calls itself a joystick,
    /// and from `BTN_GAMEPAD` if it calls itself a game pad.
    Numbered(&'static [Option<Button>]),
    /// A Sense HAT's stick, which sends Enter and the arrow keys. The array gives the buttons for
    /// its up, right, down and left.
    Arrows([Button; 4]),
}

/// The buttons of the common copies of the Super Nintendo's pad. Some have Select and Start at 11
/// and 12.
const GENERIC: &[Option<Button>] = &[
    Some(A),
    Some(A),
    Some(B),
    Some(View),
    Some(Slower),
    Some(Faster),
    None,
    None,
    Some(Back),
    Some(Pause),
    Some(Back),
    Some(Pause),
];

/// The buttons of an Xbox One S pad with its first firmware, over Bluetooth. Other makers' pads
/// imitate it.
const EARLY_XBOX: &[Option<Button>] = &[
    Some(A),
    Some(B),
    Some(View),
    Some(Help),
    Some(Slower),
    Some(Faster),
    Some(Back),
    Some(Pause),
];

impl Mapping {
    pub(super) fn of(pad: &PadIdentity) -> Self {
        let has = |key| pad.keys.contains(&key);
        // Numbered buttons have consecutive codes, which include C. A pad named by position has no
        // C.
        let is_numbered = has(KeyCode::BTN_C) || has(KeyCode::BTN_TRIGGER);
        // Pads for Android report their triggers as a brake and an accelerator.
        let is_android = has(KeyCode::BTN_START) && pad.axes.contains(&AbsoluteAxisCode::ABS_GAS);
        if pad.driver == "xpad" || is_android {
            Self::ByLetter
        } else if is_numbered && (pad.vendor, pad.product) == (MICROSOFT, XBOX_ONE_S_FIRST_FIRMWARE)
        {
            Self::Numbered(EARLY_XBOX)
        } else if pad.vendor == MICROSOFT && has(KeyCode::BTN_START) {
            Self::ByLetter
        } else if is_numbered {
            Self::Numbered(GENERIC)
        } else {
            Self::ByPlace
        }
    }

    pub(super) fn button(self, code: KeyCode) -> Option<Button> {
        const JOYSTICK: u16 = KeyCode::BTN_TRIGGER.0;
        const BUTTONS: u16 = 16;
        Some(match (self, code) {
            (Self::Arrows([up, ..]), KeyCode::KEY_UP) => up,
            (Self::Arrows([_, right, ..]), KeyCode::KEY_RIGHT) => right,
            (Self::Arrows([.., down, _]), KeyCode::KEY_DOWN) => down,
            (Self::Arrows([.., left]), KeyCode::KEY_LEFT) => left,
            (Self::Arrows(_), KeyCode::KEY_ENTER) => A,
            (_, KeyCode::BTN_DPAD_UP) => Up,
            (_, KeyCode::BTN_DPAD_DOWN) => Down,
            (_, KeyCode::BTN_DPAD_LEFT) => Left,
            (_, KeyCode::BTN_DPAD_RIGHT) => Right,
            (_, KeyCode::KEY_BACK) => Back,
            (Self::Numbered(buttons), _) => {
                // The game pad's sixteen codes follow the joystick's.
                let offset = code.0.checked_sub(JOYSTICK).filter(|&at| at < 2 * BUTTONS)?;
                (*buttons.get(usize::from(offset % BUTTONS))?)?
            }
            (_, KeyCode::BTN_SOUTH) => A,
            (_, KeyCode::BTN_EAST) => B,
            (Self::ByPlace, KeyCode::BTN_WEST) | (Self::ByLetter, KeyCode::BTN_NORTH) => View,
            (Self::ByPlace, KeyCode::BTN_NORTH) | (Self::ByLetter, KeyCode::BTN_WEST) => Help,
            (_, KeyCode::BTN_TL) => Slower,
            (_, KeyCode::BTN_TR) => Faster,
            (_, KeyCode::BTN_SELECT) => Back,
            (_, KeyCode::BTN_START) => Pause,
            _ => return None,
        })
    }
}
