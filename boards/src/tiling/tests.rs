use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;

fn tiling(wired: [usize; 2], block: [usize; 2]) -> Tiling {
    let [wired, block] =
        [wired, block].map(|[width, height]| PanelSpec::new(width, height, false).unwrap());
    Tiling::new(wired, block).unwrap()
}

/// Draws the picture's blocks as digits, each being that block's position in the chain.
fn blocks(tiling: Tiling) -> String {
    let size = tiling.size();
    let block = |x, y| format!("{}", tiling.index(x, y) / 64);
    let row = |y| (0..size.width()).step_by(SIDE).map(|x| block(x, y)).collect::<String>();
    (0..size.height()).step_by(SIDE).map(row).collect::<Vec<_>>().join("/")
}

#[test]
fn a_chain_starts_in_any_corner_and_runs_in_any_order() {
    let mut six = tiling([24, 16], [8, 8]);
    let mut from = |corner| {
        WireOrder::ALL.map(|order| {
            (six.first_block, six.block_order) = (corner, order);
            blocks(six)
        })
    };
    assert_eq!(from(Corner::TopLeft), ["012/345", "024/135", "012/543", "034/125"]);
    assert_eq!(from(Corner::TopRight), ["210/543", "420/531", "210/345", "430/521"]);
    assert_eq!(from(Corner::BottomLeft), ["345/012", "135/024", "543/012", "125/034"]);
    assert_eq!(from(Corner::BottomRight), ["543/210", "531/420", "345/210", "521/430"]);
}

#[test]
fn a_turned_panel_shows_a_turned_picture() {
    let mut six = tiling([24, 16], [8, 8]);
    let turned = Rotation::ALL.map(|rotate| {
        six.orientation.rotate = rotate;
        blocks(six)
    });
    assert_eq!(turned, ["012/345", "25/14/03", "543/210", "30/41/52"]);
}

#[test]
fn each_block_has_its_own_rotation() {
    let mut four = tiling([32, 8], [8, 8]);
    four.block_rotations_mut().copy_from_slice(&Rotation::ALL);
    assert_eq!([0, 8, 16, 24].map(|x| four.index(x, 0)), [0, 64 + 7, 128 + 63, 192 + 56]);
}

#[test]
fn the_common_32x8_strip_runs_down_and_up_its_columns() {
    let strip = Tiling { led_order: WireOrder::SerpentineColumns, ..tiling([32, 8], [32, 8]) };
    let dots = [(0, 0), (0, 7), (1, 7), (1, 0), (2, 0), (31, 0)];
    assert_eq!(dots.map(|(x, y)| strip.index(x, y)), [0, 7, 8, 15, 16, 255]);
}

#[test]
fn any_tiling_gives_each_dot_an_led_of_its_own() {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let shapes = [([32, 8], [8, 8]), ([16, 24], [16, 8]), ([32, 16], [16, 16]), ([8, 24], [8, 24])];
    for (wired, block) in shapes.repeat(30) {
        let mut tiling = tiling(wired, block);
        let rotate = *Rotation::ALL.choose(random).unwrap();
        tiling.orientation =
            Orientation { mirror: random.random(), rotate, transpose: random.random() };
        tiling.first_block = *Corner::ALL.choose(random).unwrap();
        tiling.block_order = *WireOrder::ALL.choose(random).unwrap();
        tiling.led_order = *WireOrder::ALL.choose(random).unwrap();
        tiling.block_rotations_mut().fill_with(|| *Rotation::ALL.choose(random).unwrap());
        let image = Image::new(tiling.size());
        let mut leds: Vec<_> = tiling.leds_of(&image).map(|(index, _)| index).collect();
        leds.sort_unstable();
        assert!(leds.into_iter().eq(0..wired[0] * wired[1]), "{tiling:?}");
    }
}
