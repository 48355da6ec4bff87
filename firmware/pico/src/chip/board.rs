//! The board file, as `build.rs` has written it out.

use dot64_boards::*;
use rp2040_hal::gpio::{self, DynBankId, DynPinId, Function, Pin, PullType};

pub(super) struct Board {
    pub(super) leds: Leds,
    pub(super) tiling: Tiling,
    pub(super) joystick: Option<Joystick>,
    pub(super) buttons: &'static [(Button, u8)],
    pub(super) piezo: Option<u8>,
}

#[expect(dead_code, reason = "a build has only one of them")]
pub(super) enum Leds {
    Matrix(Wiring),
    Max7219(Layout),
    Ws2812 { colour_order: ColourOrder, max_milliamps: u32 },
}

impl Board {
    pub(super) fn chosen() -> Self {
        let written = || Some(include!(concat!(env!("OUT_DIR"), "/board.rs")));
        written().expect("the board file has been checked")
    }
}

/// Takes a pin by its number. It must be one that the board file names, or that its panel needs.
pub(super) fn pin<F: Function, P: PullType>(num: u8) -> Pin<DynPinId, F, P> {
    #[expect(unsafe_code, reason = "the HAL hands out pins by type, not by number")]
    // SAFETY: the board file's reader has checked that no pin has two users.
    let pin = unsafe { gpio::new_pin(DynPinId { bank: DynBankId::Bank0, num }) };
    pin.into_pull_type().try_into_function().ok().expect("the board file has been checked")
}
