//! Models the light that colour panels give out, and how people with and without red-green
//! blindness see it.

use core::convert::Infallible;
use std::sync::LazyLock;

use dot64_boards::{Board, Orientation, Panel, PanelDriver, SenseHat, Ws2812};
use dot64_core::{Image, PanelSpec};
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use super::mocks::{Bus, Time};

/// The red, green and blue light of an LED, each from 0 to 1.
type Emitted = [f32; 3];
type Matrix = [[f32; 3]; 3];

/// The least distance in Oklab between two colours. 0.02 is just noticeable side by side, but LEDs
/// are small and far apart.
const MIN_DIFFERENCE: f32 = 0.08;

pub(super) struct ColourPanel {
    pub(super) name: &'static str,
    pub(super) light: fn(Rgb888) -> Emitted,
}

pub(super) fn colour_panels() -> &'static [ColourPanel] {
    &[
        ColourPanel { name: "a screen", light: screen },
        ColourPanel { name: "ws2812", light: ws2812 },
        ColourPanel { name: "sense-hat", light: sense_hat },
    ]
}

fn screen(colour: Rgb888) -> Emitted {
    [colour.r(), colour.g(), colour.b()].map(|channel| (f32::from(channel) / 255.0).powf(2.2))
}

/// Shows a colour on the first LED and white on the second, to which the eye adapts.
fn show(mut panel: impl Panel<Error = Infallible>, colour: Rgb888) {
    let mut image = Image::new(PanelSpec::BARE);
    image.pixels_mut()[..2].copy_from_slice(&[colour, Rgb888::WHITE]);
    panel.load(&image, 100);
    let Ok(_) = panel.refresh(&mut Time(0));
}

fn ws2812(colour: Rgb888) -> Emitted {
    static FILE: LazyLock<Board> = LazyLock::new(|| Board::built_in("ws2812").unwrap());
    let PanelDriver::Ws2812(options) = FILE.driver else { panic!("not a WS2812 panel") };
    let bus = Bus::recording();
    show(Ws2812::new(bus.clone(), FILE.tiling, options), colour);
    let sent = bus.take().concat();
    let start = sent.iter().position(|&byte| byte != 0).unwrap();
    // Each half of a byte on the bus is a pulse, and a long pulse is a 1.
    let [green, red, blue, white] = core::array::from_fn(|index| {
        let pulses = sent[start + 4 * index..][..4].iter();
        pulses.fold(0, |bits: u8, two| bits << 2 | two >> 5 & 2 | two >> 2 & 1)
    });
    [red, green, blue].map(|steps| f32::from(steps) / f32::from(white))
}

fn sense_hat(colour: Rgb888) -> Emitted {
    /// The kernel's gamma table, from a five-bit value to the LED's on-time.
    const STEPS: [u8; 32] = [
        0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 17, 18, 20, 21,
        23, 25, 27, 29, 31,
    ];
    let mut pixel = 0;
    let write = |frame: &[u8; 128]| {
        pixel = u16::from_le_bytes([frame[0], frame[1]]);
        Ok(())
    };
    show(SenseHat::new(write, Orientation::default()), colour);
    [11, 6, 0].map(|shift| f32::from(STEPS[usize::from(pixel >> shift & 31)]) / 31.0)
}

pub(super) struct Vision {
    pub(super) name: &'static str,
    sees: Matrix,
}

/// The matrices are those of Machado, Oliveira and Fernandes (2009), at full severity.
pub(super) const VISIONS: [Vision; 3] = [
    Vision { name: "usual", sees: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]] },
    Vision {
        name: "protanope",
        sees: [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.0520]],
    },
    Vision {
        name: "deuteranope",
        sees: [[0.3673, 0.8606, -0.2280], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]],
    },
];

impl Vision {
    pub(super) fn tells_apart(&self, pair: [Emitted; 2]) -> bool {
        let [a, b] = pair.map(|light| oklab(times(&self.sees, light).map(|part| part.max(0.0))));
        a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt() >= MIN_DIFFERENCE
    }
}

/// Björn Ottosson's space, in which distance is what the eye sees.
fn oklab(light: Emitted) -> [f32; 3] {
    const CONES: Matrix =
        [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]];
    const LAB: Matrix =
        [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]];
    times(&LAB, times(&CONES, light).map(f32::cbrt))
}

fn times(matrix: &Matrix, vector: [f32; 3]) -> [f32; 3] {
    matrix.map(|row| row.iter().zip(vector).map(|(a, b)| a * b).sum())
}

#[test]
fn red_and_a_green_as_bright_differ_only_to_usual_eyes() {
    let pair = [Rgb888::RED, Rgb888::new(0, 170, 0)].map(screen);
    assert!(VISIONS[0].tells_apart(pair) && !VISIONS[2].tells_apart(pair));
}

#[test]
fn every_colour_panel_is_within_a_sense_hat_step_of_a_screen() {
    for colour in [Rgb888::RED, Rgb888::new(255, 118, 0), Rgb888::new(0, 85, 153)] {
        for panel in colour_panels() {
            let mut parts = (panel.light)(colour).into_iter().zip(screen(colour));
            assert!(parts.all(|(got, meant)| (got - meant).abs() < 1.0 / 31.0), "{}", panel.name);
        }
    }
}
