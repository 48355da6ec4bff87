//! The Pico's clock and its pins.

use rp2040_hal::gpio::{self, DynBankId, DynPinId, Function, Pin, PullType};

/// The system clock that the HAL makes from a Pico's crystal.
pub(super) const CLOCK_HZ: u32 = 125_000_000;

/// Takes a pin by its number. It must be one that the board file names, or that its panel needs.
pub(super) fn pin<F: Function, P: PullType>(num: u8) -> Pin<DynPinId, F, P> {
    #[expect(unsafe_code, reason = "the HAL hands out pins by type, not by number")]
    // SAFETY: the board file's reader has checked that no pin has two users.
    let pin = unsafe { gpio::new_pin(DynPinId { bank: DynBankId::Bank0, num }) };
    pin.into_pull_type().try_into_function().ok().expect("the board file has been checked")
}
