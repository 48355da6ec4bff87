//! Checks that the manual agrees with the board files, since people wire from it. The manual lies
//! outside this crate, so this test is left out of the package.

use dot64_boards::{Board, Platform};

const WIRING: &str = include_str!("../../wiring.md");
const REFERENCE: &str = include_str!("../../docs/boards.md");
const PICO: &str = include_str!("../../docs/pico.md");
const HEADER: &str = include_str!("../../docs/images/header.svg");
const SCHEMATIC: &str = include_str!("../../docs/images/schematic.svg");

/// The legs of rows 1 to 8, then of columns 1 to 8, on a 1088BS or a 1088AS.
const LEGS: [u8; 16] = [9, 14, 8, 12, 1, 7, 2, 5, 13, 3, 4, 10, 6, 11, 15, 16];

#[test]
fn the_pin_table_and_the_pictures_are_the_default_board() {
    let table = WIRING.lines().skip_while(|line| !line.starts_with("| BCM")).skip(2);
    let table: Vec<_> = table.take_while(|line| line.starts_with('|')).collect();
    let pins = Board::built_in("pi3").unwrap().pins();
    assert_eq!(pins, Board::built_in("pi3-opposite").unwrap().pins());
    assert_eq!(table.len(), pins.len());

    let mut schematic = SCHEMATIC;
    for (index, (line, pin)) in table.into_iter().zip(pins).enumerate() {
        let (part, kind) = [("330 Ω", "row"), ("1 kΩ, transistor", "column")][index / 8];
        let (header, number) = (Platform::Pi.header_pin(pin).unwrap(), index % 8 + 1);
        let (leg, opposite) = (LEGS[index], LEGS[(index + 8) % 16]);
        assert_eq!(
            line,
            format!("| {pin} | {header} | {part} | {kind} {number} | {leg} | {opposite} |")
        );

        let label = format!(">GPIO {pin}: {kind} {number},");
        let drawn = HEADER.lines().find(|line| line.contains(&label)).expect(&label);
        assert!(drawn.contains(&format!(">{header}<")), "{label}");
        schematic =
            schematic.split_once(&format!(">GPIO {pin}<")).expect("pins are drawn in order").1;
    }
}

#[test]
fn every_gpio_in_the_manual_has_its_own_header_pin() {
    let mentions = WIRING.split("GPIO ").skip(1).filter_map(|after| {
        let (pin, rest) = after.split_once(' ')?;
        let rest = rest.strip_prefix("(header pin ").or(rest.strip_prefix("| "))?;
        Some((pin.parse().ok()?, rest.split([')', ' ']).next()?.parse().ok()?))
    });
    let mentions: Vec<(u8, u8)> = mentions.collect();
    assert!(mentions.len() >= 10);
    for (pin, header) in mentions {
        assert_eq!(Platform::Pi.header_pin(pin), Some(header), "GPIO {pin}");
    }
}

#[test]
fn the_reference_has_valid_examples_and_names_every_board_and_key() {
    for example in REFERENCE.split("```").skip(1).step_by(2) {
        Board::parse(example.trim_start_matches("toml")).unwrap();
    }
    for (name, text) in Platform::Pi.built_in_boards() {
        let spelt_out = Board::parse(text).unwrap().to_text(Platform::Pi);
        let keys = spelt_out.lines().filter_map(|line| Some(line.split_once(" = ")?.0));
        for word in keys.chain([name]) {
            assert!(REFERENCE.contains(&format!("`{word}`")), "{word}");
        }
    }
}

#[test]
fn the_picos_manual_names_every_board_and_the_opposite_one_differs_only_by_its_transpose() {
    for (name, _) in Platform::Pico.built_in_boards().filter(|(name, _)| name.starts_with("pico")) {
        assert!(PICO.contains(&format!("| `{name}` |")), "{name}");
    }
    let [mut usual, opposite] = ["pico", "pico-opposite"].map(|wanted| {
        Board::parse_for(Platform::Pico, Platform::Pico.built_in_text(wanted).unwrap()).unwrap()
    });
    usual.tiling.orientation.transpose = true;
    assert_eq!(usual, opposite);
}
