//! Board files that users have stored with a release must keep their meaning. Add to these tests,
//! but never change the values that they expect.

#![expect(clippy::unwrap_used, reason = "all of this is a test")]

use dot64_boards::{
    ActiveLevel, Board, ChipLayout, Joystick, Orientation, PanelDriver, Platform, Rotation, Wiring,
};
use dot64_core::Button;

fn pi3_wiring() -> Wiring {
    let (rows, columns) = ([6, 5, 4, 17, 16, 13, 26, 27], [25, 24, 23, 22, 21, 20, 19, 18]);
    Wiring {
        rows,
        columns,
        rows_active: ActiveLevel::High,
        columns_active: ActiveLevel::High,
        row_trim: [1.0; 8],
        column_trim: [1.0; 8],
        refresh: "404".parse().unwrap(),
        blanking: 5_000,
        // A file that does not name it leaves it to the scanner.
        spread: Wiring::new(rows, columns).spread,
    }
}

const STICK: Joystick = Joystick {
    chip_select: 0,
    x_channel: 0,
    y_channel: 1,
    invert_x: false,
    invert_y: false,
    dead_zone: 0.5,
};

#[test]
fn the_released_boards_keep_their_names_and_their_values() {
    let orientation = Orientation { mirror: false, rotate: Rotation::None, transpose: false };
    let plain = |driver| Board {
        driver,
        tiling: orientation.into(),
        joystick: None,
        buttons: Vec::new(),
        piezo: None,
    };
    let pi3 = || plain(PanelDriver::Gpio(pi3_wiring()));
    let layout = |columns| ChipLayout { rows: [0, 1, 2, 3, 4, 5, 6, 7], columns };
    for (name, text, board) in [
        ("pi3", include_str!("released/pi3.toml"), pi3()),
        (
            "pi3-opposite",
            include_str!("released/pi3-opposite.toml"),
            Board { tiling: Orientation { transpose: true, ..orientation }.into(), ..pi3() },
        ),
        (
            "pi3-joystick",
            include_str!("released/pi3-joystick.toml"),
            Board { joystick: Some(STICK), buttons: vec![(Button::A, 12)], ..pi3() },
        ),
        (
            "max7219",
            include_str!("released/max7219.toml"),
            plain(PanelDriver::Max7219 {
                chip_select: 0,
                layout: layout([7, 6, 5, 4, 3, 2, 1, 0]),
            }),
        ),
        (
            "ht16k33",
            include_str!("released/ht16k33.toml"),
            plain(PanelDriver::Ht16k33 { address: 0x70, layout: layout([7, 0, 1, 2, 3, 4, 5, 6]) }),
        ),
    ] {
        assert_eq!(Board::parse(text).as_ref(), Ok(&board), "{name}");
        assert_eq!(Board::built_in(name), Some(board), "{name}");
    }
    assert_eq!(Platform::Pi.default_board().0, "pi3");
}

#[test]
fn a_file_with_every_key_is_read_and_written_as_it_was() {
    let wiring = Wiring {
        rows: [27, 26, 13, 16, 17, 4, 5, 6],
        columns_active: ActiveLevel::Low,
        row_trim: [0.5, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0],
        column_trim: [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.8],
        refresh: "1250".parse().unwrap(),
        blanking: 7_000,
        spread: 3,
        ..pi3_wiring()
    };
    let stick = Joystick { chip_select: 1, x_channel: 2, y_channel: 7, ..STICK };
    let board = Board {
        driver: PanelDriver::Gpio(wiring),
        tiling: Orientation { mirror: true, rotate: Rotation::ThreeQuarters, transpose: true }
            .into(),
        piezo: None,
        joystick: Some(Joystick { invert_x: true, dead_zone: 0.4, ..stick }),
        buttons: vec![(Button::A, 12), (Button::Pause, 2)],
    };
    let text = include_str!("released/every-key.toml");
    assert!(text.lines().skip(1).eq(board.to_text(dot64_boards::Platform::Pi).lines()));
    assert_eq!(Board::parse(text), Ok(board));
}
