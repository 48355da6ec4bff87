use alloc::vec;
use alloc::vec::Vec;

use dot64_core::{Image, PanelSpec, Pos, Rgb888, RgbColor, SIDE};
use embedded_hal::i2c::ErrorKind;
use embedded_hal_mock::eh1::{i2c, spi};

use crate::{
    Activity, Board, Clock, Ht16k33, MILLISECOND, Max7219, Module, ModulePanel, Nanos, Panel,
    PanelDriver, SECOND,
};

struct Time(Nanos);

impl Clock for Time {
    fn now(&mut self) -> Nanos {
        self.0
    }

    fn wait_until(&mut self, deadline: Nanos) {
        self.0 = deadline;
    }
}

fn panel<M: Module>(board: &str, module: M) -> ModulePanel<M> {
    let board = Board::built_in(board).unwrap();
    let (PanelDriver::Max7219 { layout, .. } | PanelDriver::Ht16k33 { layout, .. }) = board.driver
    else {
        panic!("not a module")
    };
    ModulePanel::new(module, layout, board.tiling)
}

/// Lights the top left LED and the last two of the bottom row.
fn corners() -> Image {
    let is_lit = |Pos { row, col }| matches!((row, col), (0, 0) | (7, 6..));
    Image::from_fn(PanelSpec::BARE, |at| if is_lit(at) { Rgb888::RED } else { Rgb888::BLACK })
}

#[test]
fn the_max7219_gets_the_registers_of_its_datasheet() {
    let setup = [0x0900, 0x0B07, 0x0A07];
    let digits = [0x0180, 0x0200, 0x0300, 0x0400, 0x0500, 0x0600, 0x0700, 0x0803];
    let alone = |word| vec![word];
    let run = [vec![0x0C00; 63], vec![0x0C01]].concat();
    let rest = [run, vec![0; 64], alone(0x0310), vec![0x0F00; 64], vec![0x0C00; 64]];
    let setup = setup.into_iter().chain(digits).map(alone);
    let words = [vec![0x0F00; 64]].into_iter().chain(setup).chain(rest);
    let latched = |words: Vec<u16>| {
        let bytes =
            spi::Transaction::write_vec(words.into_iter().flat_map(u16::to_be_bytes).collect());
        [spi::Transaction::transaction_start(), bytes, spi::Transaction::transaction_end()]
    };
    let mut bus = spi::Mock::new(&words.flat_map(latched).collect::<Vec<_>>());
    let mut panel = panel("max7219", Max7219(bus.clone()));
    let mut picture = corners();
    for _ in 0..3 {
        panel.load(&picture, 50);
        assert_eq!(panel.refresh(&mut Time(0)), Ok(Activity::Idle));
        picture.pixels_mut()[2 * SIDE + 3] = Rgb888::RED;
    }
    panel.off().unwrap();
    bus.done();
}

fn ht16k33_start() -> Vec<i2c::Transaction> {
    let memory = [0x00, 0x80, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x60, 0];
    let messages: [&[u8]; 5] = [&[0x21], &[0xA0], &[0xEF], &memory, &[0x81]];
    messages.map(|bytes| i2c::Transaction::write(0x70, bytes.into())).into()
}

#[test]
fn the_ht16k33_gets_its_commands_and_is_set_up_again_after_an_error_and_every_second() {
    let unplugged = vec![i2c::Transaction::write(0x70, vec![0x21]).with_error(ErrorKind::Bus)];
    let stop = [0x80, 0x20].map(|command| i2c::Transaction::write(0x70, vec![command])).into();
    let mut bus = i2c::Mock::new(&[unplugged, ht16k33_start(), ht16k33_start(), stop].concat());
    let mut panel = panel("ht16k33", Ht16k33::new(bus.clone(), 0x70));
    panel.load(&corners(), 100);
    assert_eq!(panel.refresh(&mut Time(0)), Err(ErrorKind::Bus));
    for now in [0, 500 * MILLISECOND, SECOND] {
        assert_eq!(panel.refresh(&mut Time(now)), Ok(Activity::Idle));
    }
    panel.off().unwrap();
    bus.done();
}
