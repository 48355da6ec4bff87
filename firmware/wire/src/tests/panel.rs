//! Tests the interview with simulated panels, and a builder who knows only what they show. The
//! panels are laid out LED by LED, without using `Tiling`.

use dot64_boards::{Board, ColourOrder, PanelDriver, Rotation};
use dot64_core::{Image, Rgb888, RgbColor};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::question::WireQuestion;
use crate::*;

/// An x and a y, or a width and a height.
type Xy = (usize, usize);

/// The places of a grid in the order of a wire. The bits of `way` say whether it starts at the
/// right, starts at the bottom, runs in columns, and comes back along every other line.
fn path((width, height): Xy, way: u8) -> Vec<Xy> {
    let [from_right, from_bottom, in_columns, winds] = [1, 2, 4, 8].map(|bit| way & bit != 0);
    let length = if in_columns { height } else { width };
    let place = |number: usize| {
        let (line, along) = (number / length, number % length);
        let along = if winds && line % 2 == 1 { length - 1 - along } else { along };
        let (x, y) = if in_columns { (line, along) } else { (along, line) };
        (if from_right { width - 1 - x } else { x }, if from_bottom { height - 1 - y } else { y })
    };
    (0..width * height).map(place).collect()
}

struct Builder {
    size: Xy,
    block: Xy,
    /// Where each LED of the chain is.
    leds: Vec<Xy>,
    /// What each of an LED's three bytes lights.
    colours: &'static str,
    connected: Option<Board>,
    /// An answer that replaces the true one, by the number of the question.
    slip: Option<(usize, &'static str)>,
    questions: usize,
    told: String,
}

impl Builder {
    /// Each block is wired in the same way, and then given `turns` quarter turns.
    fn new(size: Xy, block: Xy, ways: [u8; 2], mut turns: impl FnMut() -> u8) -> Self {
        let mut leds = Vec::new();
        for (column, row) in path((size.0 / block.0, size.1 / block.1), ways[0]) {
            let (turns, (right, bottom)) = (turns(), (block.0 - 1, block.1 - 1));
            leds.extend(path(block, ways[1]).into_iter().map(|(x, y)| {
                let (x, y) = if turns & 2 != 0 { (right - x, bottom - y) } else { (x, y) };
                let (x, y) =
                    if turns & 1 != 0 && right == bottom { (right - y, x) } else { (x, y) };
                (column * block.0 + x, row * block.1 + y)
            }));
        }
        let told = String::new();
        Self { size, block, leds, colours: "grb", connected: None, slip: None, questions: 0, told }
    }

    /// The place and the colour of each LED that lights when the connected board shows this.
    fn see(&self, picture: &Image) -> Vec<(Xy, [u8; 3])> {
        let board = self.connected.as_ref().unwrap();
        let width = picture.panel().width();
        let sent = match board.driver {
            PanelDriver::Ws2812(options) => options.colour_order.name(),
            _ => self.colours,
        };
        let lit =
            picture.pixels().iter().enumerate().filter(|(_, colour)| **colour != Rgb888::BLACK);
        let seen = lit.filter_map(|(number, colour)| {
            let byte = |light| sent.as_bytes()[self.colours.find(light).unwrap()];
            let channel = |light| {
                [colour.r(), colour.g(), colour.b()]["rgb".find(char::from(byte(light))).unwrap()]
            };
            let place = self.leds.get(board.tiling.index(number % width, number / width))?;
            Some((*place, ['r', 'g', 'b'].map(channel)))
        });
        seen.collect()
    }

    fn interview(&mut self, board: &str) -> Result<Board, String> {
        let board = Board::built_in(board).unwrap_or_else(|| Board::parse(board).unwrap());
        let found = interview(self, &board).map_err(|error| format!("{}{error}", self.told))?;
        Ok(Board::parse(&found.to_text(Platform::Pi)).unwrap())
    }

    /// Checks that the file which would be written puts every LED and colour in its place.
    #[track_caller]
    fn assert_recovered(&mut self, board: &str) -> Board {
        let found = self.interview(board).unwrap();
        assert_eq!((found.tiling.size().width(), found.tiling.size().height()), self.size);
        for (index, &(x, y)) in self.leds.iter().enumerate() {
            assert_eq!(found.tiling.index(x, y), index, "{found:?}");
        }
        if let PanelDriver::Ws2812(options) = found.driver {
            assert_eq!(options.colour_order.name(), self.colours);
        }
        found
    }
}

impl Dialog for Builder {
    fn platform(&self) -> Platform {
        Platform::Pi
    }

    fn connect(&mut self, board: &Board) -> Result<(), Failure> {
        self.connected = Some(board.clone());
        Ok(())
    }

    fn say(&mut self, text: &str) {
        self.told += text;
    }

    fn ask(&mut self, question: WireQuestion, pictures: &[Image]) -> Result<String, Failure> {
        self.questions += 1;
        if let Some((_, slip)) = self.slip.filter(|&(number, _)| number == self.questions) {
            return Ok(slip.into());
        }
        let yes_if = |yes| if yes { "y" } else { "n" }.into();
        Ok(match question {
            WireQuestion::IsSize(size) => yes_if((size.width(), size.height()) == self.size),
            WireQuestion::WhatSize => format!("{}x{}", self.size.0, self.size.1),
            WireQuestion::OnePiece => yes_if(self.block == self.size),
            WireQuestion::BlockSize => format!("{:?}", self.block),
            WireQuestion::Where => match self.see(&pictures[0])[..] {
                [((x, y), _)] => format!("{} {}", y + 1, x + 1),
                _ => "none".into(),
            },
            WireQuestion::Colour => {
                let [(_, colour)] = self.see(&pictures[0])[..] else { panic!("one LED") };
                ["Red", "green", "b"][colour.iter().position(|&light| light > 0).unwrap()].into()
            }
            WireQuestion::Sweep => yes_if(pictures.iter().enumerate().all(|(step, picture)| {
                let is_in_line = |(x, y)| step == x || step == self.size.0 + y;
                self.see(picture).into_iter().all(|(place, _)| is_in_line(place))
            })),
            WireQuestion::Again => yes_if(self.slip.is_some() && self.questions < 50),
            _ => panic!("not for a panel: {question}"),
        })
    }
}

const SQUARE: Xy = (8, 8);

#[test]
fn one_module_or_a_sense_hat_is_found_however_it_lies_and_no_block_is_turned_for_it() {
    for board in ["max7219", "ht16k33", "sense-hat"] {
        for way in 0..8 {
            let found = Builder::new(SQUARE, SQUARE, [0, way], || 0).assert_recovered(board);
            assert_eq!(found.tiling.block_rotations(), [Rotation::None]);
        }
    }
}

#[test]
fn every_four_in_one_is_found_in_eight_questions_from_the_board_of_one_module() {
    for ways in (0..16).map(|number| [number / 8, number % 8]) {
        let mut builder = Builder::new((32, 8), SQUARE, ways, || 0);
        let found = builder.assert_recovered("max7219");
        assert_eq!((builder.questions, found.tiling.wired_size()), (8, found.tiling.size()));
    }
}

#[test]
fn one_piece_of_ws2812s_is_found_in_every_winding_and_colour_order() {
    for size in [SQUARE, (16, 16), (32, 8)] {
        for (way, colours) in (0..16).zip(ColourOrder::ALL.into_iter().cycle()) {
            Builder { colours: colours.name(), ..Builder::new(size, size, [0, way], || 0) }
                .assert_recovered("ws2812");
        }
    }
}

#[test]
fn chains_in_every_order_are_found_with_their_blocks_turned_at_random() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for (board, size, block, led_ways) in [
        ("max7219-4", (24, 16), SQUARE, 8),
        ("ws2812-16x16", (16, 16), SQUARE, 16),
        ("ws2812", (16, 24), (16, 8), 16),
    ] {
        for block_way in 0..16 {
            let ways = [block_way, random.random_range(0..led_ways)];
            Builder::new(size, block, ways, || random.random()).assert_recovered(board);
        }
    }
}

#[test]
fn a_slip_at_any_point_still_ends_in_the_right_board() {
    for question in 1..=8 {
        for slip in ["1 1", "8 9", "99 1", "", "several", "n", "red"] {
            let builder = Builder::new((16, 16), (16, 16), [0, 13], || 0);
            Builder { slip: Some((question, slip)), ..builder }.assert_recovered("ws2812-16x16");
        }
    }
}

#[test]
fn a_broken_chain_is_told_where_it_ends() {
    for (working, verdict) in [(0, "input, not its output"), (128, "ends before LED 129")] {
        let mut builder = Builder::new((32, 8), SQUARE, [0, 0], || 0);
        builder.leds.truncate(working);
        let said = builder.interview("max7219-4").unwrap_err();
        assert!(said.contains(verdict) && said.ends_with("nothing was written"), "{said}");
    }
}

#[test]
fn the_cap_the_piezo_and_the_buttons_are_kept() {
    let board = "version = 1\n[panel]\ndriver = 'ws2812'\nmax_milliamps = 900\n\
                 [piezo]\npin = 12\n[buttons]\na = 5";
    let found = Builder::new((16, 16), (16, 16), [0, 8], || 0).assert_recovered(board);
    assert!(matches!(found.driver, PanelDriver::Ws2812(options) if options.max_milliamps == 900));
    assert_eq!((found.piezo, found.pins()), (Some(12), vec![5]));
}
