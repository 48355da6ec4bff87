//! Has the independent decoders of `sigrok-cli` read the drivers' signals. The tests then place the
//! LEDs according to how each panel is built, without using `Tiling`.

use std::fs;
use std::process::Command;

use dot64_boards::{Panel, Ws2812Options};

use crate::max7219::Chain;
use crate::support::{Bus, SIGNS, Time, WIDE, drawn};
use crate::{max7219, ws2812};

const DATA: u8 = 1;
const CLOCK: u8 = 2;
const DESELECTED: u8 = 4;

/// What a logic analyser records of SPI in mode 0, at two samples a bit.
fn signals(transfers: &[Vec<u8>]) -> Vec<u8> {
    let mut samples = vec![DESELECTED; 2];
    for transfer in transfers {
        for bit in transfer.iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1)) {
            samples.extend([bit * DATA, (bit * DATA) | CLOCK]);
        }
        samples.extend([0, DESELECTED, DESELECTED]);
    }
    samples
}

/// Runs the decoders, and returns the text of each annotation of one kind.
fn decode(name: &str, samples: &[u8], bus_hz: u32, decoders: &str, kind: &str) -> Vec<String> {
    let path = format!("{}/{name}.bin", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, samples).unwrap();
    let format = format!("binary:numchannels=3:samplerate={}", 2 * bus_hz);
    let arguments = ["-i", &path, "-I", &format, "-P", decoders, "-A", kind];
    let output = Command::new("sigrok-cli").args(arguments).output().expect("sigrok-cli runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout).unwrap();
    text.lines().map(|line| line.split_once(": ").unwrap().1.into()).collect()
}

const SPI: &str = "spi:mosi=0:clk=1:cs=2";

fn recorded<P: Panel<Error: std::fmt::Debug>>(
    panel: fn(&str, &Bus) -> P,
    board: &str,
    rows: &[&str],
) -> Vec<u8> {
    let bus = Bus::recording();
    let mut panel = panel(board, &bus);
    panel.load(&drawn(rows), 100);
    panel.refresh(&mut Time(0)).unwrap();
    signals(&bus.take())
}

fn chain_after(name: &str, samples: &[u8], chips: usize) -> Chain {
    let bytes =
        |text: &String| text.split(' ').map(|hex| u8::from_str_radix(hex, 16).unwrap()).collect();
    let mut chain = Chain::lit(chips);
    chain.receive(
        decode(name, samples, 1_000_000, SPI, "spi=mosi-transfer").iter().map(bytes).collect(),
    );
    chain
}

#[test]
#[ignore = "needs sigrok-cli"]
fn a_four_in_one_max7219_is_decoded_into_its_picture() {
    let samples = recorded(max7219::panel, "max7219-4", &WIDE);
    assert_eq!(chain_after("four", &samples, 4).rows(), WIDE);

    // The MAX7219 decoder does not know chains. It reads the first word, which is the farthest
    // chip's.
    let said =
        decode("four", &samples, 1_000_000, &format!("{SPI},max7219"), "max7219=register:digit");
    let setup = ["Display test: off", "Decode: 0b00000000", "Scan limit: 8", "Intensity: max"];
    let digits = (1..).zip(WIDE).map(|(digit, row)| {
        let bits = row[..8].chars().fold(0, |bits, sign| bits << 1 | u8::from(sign == '#'));
        format!("Digit {digit}: {bits:02X}")
    });
    let expected: Vec<_> = setup.map(String::from).into_iter().chain(digits).collect();
    assert!(said.windows(expected.len()).any(|words| words == expected), "{said:?}");
}

#[test]
#[ignore = "needs sigrok-cli"]
fn two_rows_of_max7219s_are_decoded_into_their_picture() {
    let rows = [WIDE.map(|row| &row[..16]), WIDE.map(|row| &row[16..])].concat();
    let board = "driver = 'max7219'\nwidth = 16\nheight = 16\nfirst_block = 'top-right'
        block_order = 'serpentine-rows'\nblock_rotate = [0, 0, 180, 180]";
    let chain = chain_after("square", &recorded(max7219::panel, board, &rows), 4);
    // The panel is a row of four folded in the middle, so its far half is below and upside down.
    let unfolded = chain.rows();
    let top = unfolded.iter().map(|row| row[16..].to_owned());
    let bottom = unfolded.iter().rev().map(|row| row[..16].chars().rev().collect());
    assert_eq!(top.chain(bottom).collect::<Vec<_>>(), rows);
}

/// Decodes a strip into a character for each LED, and lays it out in serpentine lines.
fn serpentine(name: &str, samples: &[u8], length: usize) -> Vec<Vec<char>> {
    let colours =
        decode(name, samples, Ws2812Options::SPI_HZ, "rgb_led_ws281x:din=0", "rgb_led_ws281x=rgb");
    let sign = |colour: &String| {
        let channels = [1, 3, 5].map(|at| &colour[at..at + 2]);
        // 0x56 is full under a cap of 2 A on 256 LEDs.
        assert!(channels.iter().all(|steps| ["00", "56"].contains(steps)), "{colour}");
        char::from(
            SIGNS[channels.iter().fold(0, |bits, &steps| bits << 1 | usize::from(steps != "00"))],
        )
    };
    let mut lines: Vec<Vec<_>> =
        colours.chunks(length).map(|line| line.iter().map(sign).collect()).collect();
    lines.iter_mut().skip(1).step_by(2).for_each(|line| line.reverse());
    lines
}

const COLOURED: [&str; 8] = [
    "RR.......GGGG...BBBBB...Y..Y...#",
    ".R..........G.......B...Y..Y....",
    ".R.......GGGG....BBBB...YYYYY...",
    ".R.......G..........B......Y....",
    "RRR......GGGG...BBBBB......Y....",
    "................................",
    "......C.......MM.....###....RGBY",
    "B..............................M",
];

#[test]
#[ignore = "needs sigrok-cli"]
fn a_16x16_ws2812_is_decoded_into_its_picture() {
    let rows = [COLOURED.map(|row| &row[..16]), COLOURED.map(|row| &row[16..])].concat();
    let lines = serpentine("16x16", &recorded(ws2812::panel, "ws2812-16x16", &rows), 16);
    assert_eq!(lines.iter().map(String::from_iter).collect::<Vec<_>>(), rows);
}

#[test]
#[ignore = "needs sigrok-cli"]
fn a_32x8_ws2812_is_decoded_into_its_picture() {
    let board = "driver = 'ws2812'\nwidth = 32\nled_order = 'serpentine-columns'";
    let columns = serpentine("32x8", &recorded(ws2812::panel, board, &COLOURED), 8);
    let row = |y: usize| columns.iter().map(|column| column[y]).collect::<String>();
    assert_eq!((0..8).map(row).collect::<Vec<_>>(), COLOURED);
}
