//! The extra rules for a Raspberry Pi Pico's board files, which have the same keys as a Pi's.

use alloc::format;
use core::ops::RangeInclusive;

use dot64_core::PanelSpec;

use super::driver::DriverName;
use super::section::{FileSection, Result};

/// The channels of the Pico's converter, on GP26, GP27 and GP28.
pub(super) const CHANNELS: RangeInclusive<u8> = 0..=2;

/// Drawing and sending more LEDs than this would leave the games too little of a tick.
const MAX_PICO_LEDS: usize = 256;

/// Refuses the drivers, sizes and keys that only a Pi supports.
pub(super) fn check(
    file: &FileSection,
    panel: &FileSection,
    driver: DriverName,
    size: PanelSpec,
) -> Result<()> {
    if matches!(driver, DriverName::Ht16k33 | DriverName::SenseHat) {
        let message = "on a Pico, `driver` must be \"gpio\" or \"max7219\" or \"ws2812\"";
        return Err(panel.error_near("driver", message));
    }
    if size.led_count() > MAX_PICO_LEDS {
        let message =
            format!("{size} is {} LEDs, and a Pico drives {MAX_PICO_LEDS}", size.led_count());
        return Err(panel.error_near("width", &message));
    }
    if let Some(key) = ["refresh", "spread"].into_iter().find_map(|key| panel.get(key)) {
        let message = format!("a Pico scans at a rate of its own: remove `{}`", key.key());
        return Err(key.error(&message));
    }
    if let Some(select) = panel.get("chip_select").filter(|select| select.integer() != Some(0)) {
        return Err(select.expected("0 on a Pico, which is GP5"));
    }
    let stick = file.read("joystick", |value| value.section())?;
    match stick.and_then(|stick| stick.get("chip_select")) {
        Some(select) => Err(select.error("a Pico reads the stick itself: remove `chip_select`")),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::{String, ToString};

    use super::*;
    use crate::{Board, Platform};

    fn refusal(lines: &str) -> String {
        Board::parse_for(Platform::Pico, &format!("version = 1\n[panel]\n{lines}"))
            .unwrap_err()
            .to_string()
    }

    #[test]
    fn every_shipped_board_is_read() {
        for (name, text) in
            Platform::Pico.built_in_boards().filter(|(name, _)| name.starts_with("pico"))
        {
            assert_eq!(
                Board::parse_for(Platform::Pico, text).map(|file| file.piezo),
                Ok(Some(28)),
                "{name}"
            );
        }
    }

    #[test]
    fn what_a_pico_lacks_is_refused_at_its_line() {
        let ws2812 = |lines| format!("driver = 'ws2812'\n{lines}");
        for (lines, expected) in [
            ("driver = 'ht16k33'".into(), "line 3: on a Pico, `driver` must be"),
            ("refresh = 500".into(), "line 3: a Pico scans at a rate of its own: remove `refresh`"),
            (
                "rows = [2, 3, 4, 5, 6, 7, 8, 25]".into(),
                "line 3: `rows` has 25, which must be a Pico's",
            ),
            ("driver = 'max7219'\nchip_select = 1".into(), "line 4: `chip_select` has 1"),
            ("driver = 'max7219'\n[buttons]\na = 5".into(), "line 5: GPIO 5 is not free"),
            (ws2812("width = 32\nheight = 16"), "line 4: 32x16 is 512 LEDs, and a Pico drives 256"),
            (ws2812("[buttons]\na = 1"), "line 5: `a` has 1"),
            (ws2812("[piezo]\npin = 3"), "line 5: GPIO 3 is not free: the WS2812 panel needs SPI"),
            (ws2812("[joystick]\nchip_select = 0"), "line 5: a Pico reads the stick itself"),
            (ws2812("[joystick]\nx_channel = 3"), "line 5: `x_channel` has 3"),
            (ws2812("[joystick]\n[buttons]\na = 27"), "line 6: GPIO 27 is not free: the joystick"),
        ] {
            let lines: String = lines;
            assert!(refusal(&lines).starts_with(expected), "{}", refusal(&lines));
        }
    }
}
