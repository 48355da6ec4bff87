use alloc::string::{String, ToString};

use dot64_core::Button;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::{
    ActiveLevel, Board, ColourOrder, Corner, Joystick, MAX_FILE_BYTES, Orientation, PanelDriver,
    Platform, Rotation, WireOrder, Wiring, Ws2812Options,
};

const CLEAN: &str = r#"version = 1
[panel]
driver = "gpio"
rows = [6, 5, 4, 17, 16, 13, 26, 27]
columns = [25, 24, 23, 22, 21, 20, 19, 18]
columns_active = "low"
column_trim = [1, 1.0, 0.9, 1, 1, 1, 1, 0.75]
rotate = 270
mirror = true
[joystick]
dead_zone = 0.4
[buttons]
a = 12
"#;

#[test]
fn a_file_is_read_key_by_key() {
    let wiring = Wiring {
        columns_active: ActiveLevel::Low,
        column_trim: [1.0, 1.0, 0.9, 1.0, 1.0, 1.0, 1.0, 0.75],
        ..Wiring::new([6, 5, 4, 17, 16, 13, 26, 27], [25, 24, 23, 22, 21, 20, 19, 18])
    };
    let board = Board {
        driver: PanelDriver::Gpio(wiring),
        tiling: Orientation { mirror: true, rotate: Rotation::ThreeQuarters, transpose: false }
            .into(),
        piezo: None,
        joystick: Some(Joystick { dead_zone: 0.4, ..Joystick::default() }),
        buttons: [(Button::A, 12)].into(),
    };
    assert_eq!(Board::parse(CLEAN), Ok(board));
}

#[test]
fn the_opposite_board_is_the_usual_one_transposed() {
    let (usual, opposite) =
        (Board::built_in("PI3").unwrap(), Board::built_in("pi3-opposite").unwrap());
    assert_eq!(usual.driver, opposite.driver);
    assert!(opposite.tiling.orientation.transpose && !usual.tiling.orientation.transpose);
}

#[test]
fn files_as_people_type_them_read_like_the_clean_one() {
    for typed in [
        CLEAN.to_uppercase(),
        CLEAN.replace('\n', " \t\r\n\r\n"),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.replace(' ', ""),
        CLEAN.replace('[', "[ ").replace(']', " ]"),
        CLEAN.replace("= \"", "= “").replace('"', "”"),
        CLEAN.replace("= \"", "= «\u{202f}").replace('"', "\u{202f}»"),
        CLEAN.replace('"', "’"),
        CLEAN.replace('.', ","),
        CLEAN.replace(", ", ";").replace('.', ","),
        CLEAN.replace(", ", ",\n").replace('.', ","),
        CLEAN.replace('\n', " # l'été, “0,5” \u{1b}\n"),
        format!("\u{feff}{}", CLEAN.trim_end()),
    ] {
        assert_eq!(Board::parse(&typed), Board::parse(CLEAN), "{typed}");
    }
}

#[test]
fn faults_are_refused_by_line() {
    for (old, new, line, cause) in [
        ("19, 18", "19,\n17", 6, "GPIO 17 is already used by `rows` on line 4"),
        ("a = 12", "a = 6", 13, "GPIO 6 is already used"),
        ("27]", "28]", 4, "`rows` has 28, which must be a BCM pin number from 0 to 27"),
        ("27]", "-1]", 4, "from 0 to 27"),
        ("27]", "99999999999999999999]", 4, "from 0 to 27"),
        ("27]", "8]", 4, "GPIO 8 is not free: the joystick needs SPI"),
        (", 27]", "]", 4, "`rows` has 7 entries, and needs 8"),
        ("rotate", "rotation", 8, "unknown key `rotation`; allowed here: driver, rows"),
        ("rotate = 270", "address = 0x70", 8, "unknown key `address`"),
        ("rotate = 270", "ROWS = 1", 8, "duplicate key"),
        ("a = 12", "undo = 12", 13, "unknown key `undo`; allowed here: up, down"),
        ("[buttons]", "[button]", 12, "unknown key `button`"),
        ("a = 12", "\"\\u001b[2j\" = 12", 13, "unknown key `\u{fffd}[2j`"),
        ("270", "45", 8, "0, 90, 180 or 270"),
        ("\"low\"", "\"lo\"", 6, "\"high\" or \"low\""),
        ("\"low\"", "low", 6, "not valid TOML"),
        ("true", "1", 9, "true or false"),
        ("0.75", "nan", 7, "from 0.1 to 1"),
        ("0.75", "1,5", 7, "from 0.1 to 1"),
        ("dead_zone = 0.4", "y_channel = 0", 11, "both 0"),
        ("columns =", "# columns =", 2, "`columns = [eight pin numbers]` is missing"),
        ("version = 1", "", 1, "`version = 1` is missing"),
        ("version = 1", "colour = 3\nversion = 2", 2, "version 2 board file"),
    ] {
        let error = Board::parse(&CLEAN.replacen(old, new, 1)).unwrap_err();
        assert!(error.line == line && error.message.contains(cause), "{new}: {error}");
    }
}

#[test]
fn a_module_keeps_its_bus_to_itself() {
    for (rest, line, cause) in [
        ("driver = 'max7219'\n[buttons]\na = 10", 5, "the MAX7219 needs SPI"),
        ("driver = 'ht16k33'\n[buttons]\na = 3", 5, "the HT16K33 needs I2C"),
        ("driver = 'sense-hat'\n[buttons]\na = 23", 5, "the Sense HAT needs its controller"),
        ("driver = 'max7219'\n[joystick]", 4, "the MAX7219 already has chip_select 0"),
        ("driver = 'ht16k33'\naddress = 70", 4, "from 0x70 to 0x77"),
        ("driver = 'max7219'\nrows = [0, 1, 2, 3, 4, 5, 6, 6]", 4, "once each"),
    ] {
        let error = Board::parse(&format!("version = 1\n[panel]\n{rest}")).unwrap_err();
        assert!(error.line == line && error.message.contains(cause), "{rest}: {error}");
    }
    assert!(
        Board::parse("version=1\n[panel]\ndriver='max7219'\n[joystick]\nchip_select=1").is_ok()
    );
}

#[test]
fn a_module_is_on_or_off_whatever_its_file_says_of_steady() {
    for driver in ["ht16k33", "max7219"] {
        let text = format!("version = 1\n[panel]\ndriver = '{driver}'\n");
        let file = Board::parse(&text).unwrap();
        assert!(file.panel().is_on_off());
        for line in ["steady = true", "steady = false"] {
            assert_eq!(Board::parse(&(text.clone() + line)).as_ref(), Ok(&file));
        }
    }
    assert!(!Board::parse(CLEAN).unwrap().panel().is_on_off());
    let error = Board::parse(&CLEAN.replace("mirror", "steady")).unwrap_err();
    assert!(error.line == 9 && error.message.contains("unknown key `steady`"), "{error}");
}

const STRIPS: &str = r#"version = 1
[panel]
driver = "ws2812"
width = 32
height = 16
block_width = 32
block_height = 8
first_block = "bottom-right"
block_order = "serpentine-columns"
block_rotate = [0, 180]
led_order = "columns"
colour_order = "brg"
max_milliamps = 2500
rotate = 90
[buttons]
a = 5
[piezo]
pin = 13
"#;

#[test]
fn a_panel_of_blocks_is_read_key_by_key() {
    let file = Board::parse(STRIPS).unwrap();
    let (tiling, options) =
        (file.tiling, Ws2812Options { colour_order: ColourOrder::Brg, max_milliamps: 2500 });
    let sizes = [tiling.wired_size(), tiling.block_size(), tiling.size()];
    assert_eq!(sizes.map(|size| size.to_string()), ["32x16", "32x8", "16x32"]);
    assert_eq!(
        (tiling.first_block, tiling.block_order, tiling.led_order),
        (Corner::BottomRight, WireOrder::SerpentineColumns, WireOrder::Columns)
    );
    assert_eq!(tiling.block_rotations(), [Rotation::None, Rotation::Half]);
    assert_eq!(
        (file.pins(), file.piezo, file.driver),
        ([5].into(), Some(13), PanelDriver::Ws2812(options))
    );
}

#[test]
fn every_kind_of_file_survives_being_written() {
    let steady = "version = 1\n[panel]\ndriver = 'max7219'\nsteady = true\nblock_rotate = 90";
    for text in Platform::Pi.built_in_boards().map(|(_, text)| text).chain([CLEAN, STRIPS, steady])
    {
        let file = Board::parse(text).unwrap();
        assert_eq!(Board::parse(&file.to_text(Platform::Pi)), Ok(file));
    }
}

#[test]
fn impossible_panels_are_refused_by_line() {
    for (old, new, line, cause) in [
        ("height = 16", "height = 40", 5, "32x40 is 1280 LEDs, and a panel has at most 1024"),
        ("width = 32", "width = 30", 4, "a multiple of 8, up to 64"),
        ("width = 32", "width = 0", 4, "a multiple of 8"),
        ("width = 32", "width = -8", 4, "a multiple of 8"),
        ("block_width = 32", "block_width = 24", 6, "blocks of 24x8 do not fill a panel of 32x16"),
        ("block_height = 8", "block_height = 32", 7, "do not fill"),
        ("[0, 180]", "[0, 180, 0]", 10, "`block_rotate` has 3 entries, and needs 2"),
        ("[0, 180]", "[0,\n45]", 11, "0, 90, 180 or 270"),
        ("\"columns\"", "\"snake\"", 11, "\"serpentine-rows\""),
        ("\"brg\"", "\"grbw\"", 12, "\"grb\" or"),
        ("2500", "500", 13, "from 1115 to 65000: 512 LEDs draw 512 mA even when dark"),
        ("2500", "2.5", 13, "a whole number"),
        ("[buttons]", "[joystick]\n[buttons]", 15, "the joystick cannot share SPI with the WS2812"),
        ("a = 5", "a = 10", 16, "the WS2812 panel needs SPI"),
        ("rotate = 90", "steady = true", 14, "unknown key `steady`"),
        ("ws2812", "max7219", 6, "unknown key `block_width`"),
        ("ws2812", "sense-hat", 4, "unknown key `width`"),
        ("pin = 13", "pin = 6", 18, "hardware PWM: GPIO 12, 13, 18 or 19"),
        ("pin = 13", "", 17, "`pin = 12` is missing"),
        ("a = 5", "a = 13", 18, "GPIO 13 is already used by `a` on line 16"),
    ] {
        let error = Board::parse(&STRIPS.replacen(old, new, 1)).unwrap_err();
        assert!(error.line == line && error.message.contains(cause), "{new}: {error}");
    }
}

#[test]
fn the_default_matrix_leaves_one_pin_for_a_piezo() {
    let piezo =
        |pin| Board::parse(&format!("{}[piezo]\npin = {pin}", Platform::Pi.default_board().1));
    assert!((0..=27).filter(|&pin| piezo(pin).is_ok()).eq([12]));
}

#[test]
fn huge_and_deep_files_are_refused() {
    assert!(Board::parse(&" ".repeat(MAX_FILE_BYTES + 1)).unwrap_err().message.contains("at most"));
    assert!(Board::parse(&format!("version = {}", "[".repeat(30_000))).is_err());
    assert!(Board::parse(&format!("{}a = 1", "a.".repeat(30_000))).is_err());
}

#[test]
fn a_mutated_file_is_refused_by_line_or_is_safe_to_drive() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let alphabet: Vec<char> = "0123456789,.;=[]{}\"\\#-\n\r\0\u{1b} aé“".chars().collect();
    let mut accepted = 0;
    for clean in [[CLEAN].repeat(5_000), [STRIPS].repeat(1_000)].concat() {
        let mut text: Vec<char> = clean.chars().collect();
        for _ in 0..random.random_range(1..4) {
            let at = random.random_range(0..text.len());
            let new =
                random.random_bool(0.8).then(|| alphabet[random.random_range(0..alphabet.len())]);
            text.splice(at..at + random.random_range(0..2), new);
        }
        let text: String = text.into_iter().collect();
        match Board::parse(&text) {
            Ok(file) => {
                assert_eq!(Board::parse(&file.to_text(Platform::Pi)).as_ref(), Ok(&file));
                let mut pins = file.pins();
                pins.extend(file.piezo);
                pins.sort_unstable();
                assert!(pins.is_sorted_by(|one, next| one < next) && pins.last() <= Some(&27));
                accepted += 1;
            }
            Err(error) => {
                assert!((1..=text.lines().count()).contains(&error.line), "{text}: {error}");
                assert!(!error.message.contains(char::is_control));
            }
        }
    }
    assert!(accepted > 100);
}
