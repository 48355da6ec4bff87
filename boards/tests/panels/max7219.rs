use dot64_boards::{Max7219, ModulePanel, Panel, PanelDriver, SECOND};
use dot64_core::{Image, PanelSpec};

use crate::support::{Bus, Time, WIDE, board, drawn, filled};

pub(crate) fn panel(name_or_keys: &str, bus: &Bus) -> ModulePanel<Max7219<Bus>> {
    let file = board(name_or_keys);
    let PanelDriver::Max7219 { layout, .. } = file.driver else { panic!("no MAX7219") };
    ModulePanel::new(Max7219(bus.clone()), layout, file.tiling)
}

/// A chain of chips that behave as their datasheet says, the nearest first.
pub(crate) struct Chain {
    shifted: Vec<[u8; 2]>,
    registers: Vec<[u8; 16]>,
}

impl Chain {
    /// Makes chips that are lit, running and in test mode, as noise or another program may leave
    /// them.
    pub(crate) fn lit(chips: usize) -> Self {
        Self { shifted: vec![[0x0C, 1]; chips], registers: vec![[0xFF; 16]; chips] }
    }

    pub(crate) fn receive(&mut self, transfers: Vec<Vec<u8>>) {
        for transfer in transfers {
            for &word in transfer.as_chunks().0 {
                self.shifted.rotate_right(1);
                self.shifted[0] = word;
            }
            for (registers, &[address, data]) in self.registers.iter_mut().zip(&self.shifted) {
                registers[usize::from(address & 15)] = data;
            }
        }
    }

    /// Whether an LED is lit. Digit 1 is the top row, and bit 7 the left column.
    pub(crate) fn is_lit(&self, chip: usize, x: usize, y: usize) -> bool {
        let [_, rows @ .., decode, _, scan_limit, runs, _, _, tests] = self.registers[chip];
        let shows = runs & 1 == 1 && y <= usize::from(scan_limit & 7);
        tests & 1 == 1 || shows && (decode != 0 || rows[y] << x & 0x80 != 0)
    }

    pub(crate) fn intensity(&self, chip: usize) -> u8 {
        self.registers[chip][0x0A] & 15
    }

    fn lit_chips(&self) -> Vec<usize> {
        let is_lit = |&chip: &usize| (0..64).any(|led| self.is_lit(chip, led % 8, led / 8));
        (0..self.registers.len()).filter(is_lit).collect()
    }

    /// Draws the chips side by side, with the nearest at the right.
    pub(crate) fn rows(&self) -> Vec<String> {
        let sign = |chip, x, y| if self.is_lit(chip, x, y) { '#' } else { '.' };
        let chips = || (0..self.registers.len()).rev();
        let row = |y| chips().flat_map(|chip| (0..8).map(move |x| sign(chip, x, y))).collect();
        (0..8).map(row).collect()
    }
}

#[test]
fn a_four_in_one_shows_one_wide_picture_and_is_sent_only_the_rows_that_change() {
    let (bus, mut chain, mut rows) = (Bus::recording(), Chain::lit(4), WIDE);
    let mut panel = panel("max7219-4", &bus);
    for writes in [14, 1, 0] {
        panel.load(&drawn(&rows), 100);
        panel.refresh(&mut Time(0)).unwrap();
        let sent = bus.take();
        assert_eq!(sent.len(), writes);
        chain.receive(sent);
        assert_eq!(chain.rows(), rows);
        rows[5] = "............#...................";
    }
}

#[test]
fn chips_beyond_the_board_file_never_light() {
    for (name, chips, known) in [("max7219", 4, 1), ("max7219", 64, 1), ("max7219-4", 9, 4)] {
        let (bus, mut chain) = (Bus::recording(), Chain::lit(chips));
        let mut panel = panel(name, &bus);
        panel.off().unwrap();
        chain.receive(bus.take());
        assert_eq!(chain.lit_chips(), [], "{name}");

        panel.load(&filled(board(name).panel(), [85; 3]), 100);
        for now in [0, 1, 2, SECOND, SECOND + 1] {
            panel.refresh(&mut Time(now)).unwrap();
            for transfer in bus.take() {
                chain.receive(vec![transfer]);
                assert!(chain.lit_chips().iter().all(|&chip| chip < known), "{name}");
            }
            assert_eq!(chain.lit_chips().len(), known, "{name}");
        }
        panel.off().unwrap();
        chain.receive(bus.take());
        assert_eq!(chain.lit_chips(), [], "{name}");
    }
}

#[test]
fn one_module_s_file_darkens_the_rest_of_a_chain_that_was_left_lit() {
    let (bus, mut chain) = (Bus::recording(), Chain::lit(64));
    let mut panel = panel("max7219", &bus);
    panel.load(&filled(PanelSpec::BARE, [255; 3]), 100);
    panel.refresh(&mut Time(0)).unwrap();
    chain.receive(bus.take());
    assert_eq!(chain.lit_chips(), [0]);
}

const LARGEST: &str = "driver = 'max7219'\nwidth = 32\nheight = 32\nblock_rotate = 90";

#[test]
fn the_longest_chain_lights_every_level_but_0() {
    let (bus, mut chain) = (Bus::recording(), Chain::lit(16));
    let mut panel = panel(LARGEST, &bus);
    for (level, leds) in [(1, 1024), (0, 0), (6, 1024), (15, 1024)] {
        panel.load(&filled(board(LARGEST).panel(), [0, level * 17, 0]), 100);
        panel.refresh(&mut Time(0)).unwrap();
        chain.receive(bus.take());
        assert_eq!(chain.rows().concat().matches('#').count(), leds, "level {level}");
    }
}

#[test]
fn a_chain_allocates_nothing() {
    let image: Image = filled(board(LARGEST).panel(), [85; 3]);
    let mut panel = panel(LARGEST, &Bus::default());
    let used = allocation_counter::measure(|| {
        panel.load(&image, 100);
        let Ok(_) = panel.refresh(&mut Time(0)).and(panel.refresh(&mut Time(0))).and(panel.off());
    });
    assert_eq!(used.count_total, 0);
}
