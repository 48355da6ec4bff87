use dot64_boards::{Orientation, Panel, Rotation, SenseHat};
use dot64_core::{Image, PanelSpec, Rgb888, RgbColor};

use crate::support::{Time, assert_looks_like, palette};

fn framebuffer(image: &Image, orientation: Orientation, brightness: u8) -> Vec<u16> {
    let mut pixels = Vec::new();
    let write = |frame: &[u8; 128]| {
        pixels = frame.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
        Ok::<(), ()>(())
    };
    let mut panel = SenseHat::new(write, orientation);
    panel.load(image, brightness);
    panel.refresh(&mut Time(0)).unwrap();
    pixels
}

/// The steps of light that the kernel sends to the HAT for a pixel.
fn steps(pixel: u16) -> [u8; 3] {
    const GAMMA: [u8; 32] = [
        0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x01, 0x01, 0x02, 0x02, 0x03, 0x03, 0x04, 0x05, 0x06,
        0x07, 0x08, 0x09, 0x0A, 0x0B, 0x0C, 0x0E, 0x0F, 0x11, 0x12, 0x14, 0x15, 0x17, 0x19, 0x1B,
        0x1D, 0x1F,
    ];
    [11, 6, 0].map(|shift| GAMMA[usize::from(pixel >> shift & 31)])
}

#[test]
fn the_framebuffer_is_rgb565_in_reading_order_and_can_be_turned() {
    let mut image = Image::new(PanelSpec::BARE);
    image.pixels_mut()[..3].copy_from_slice(&[Rgb888::RED, Rgb888::GREEN, Rgb888::BLUE]);
    let upright = framebuffer(&image, Orientation::default(), 100);
    assert_eq!(upright[..4], [0xF800, 0x07C0, 0x001F, 0]);
    let half = Orientation { rotate: Rotation::Half, ..Orientation::default() };
    assert!(framebuffer(&image, half, 100).iter().rev().eq(&upright));
    assert_eq!(framebuffer(&image, half, 0), [0; 64]);
}

#[test]
fn nothing_lit_is_black_to_the_kernel_at_any_brightness() {
    for colours in palette().chunks(60) {
        let mut image = Image::new(PanelSpec::BARE);
        image.pixels_mut()[..colours.len()].copy_from_slice(colours);
        for brightness in 1..=100 {
            let pixels = framebuffer(&image, Orientation::default(), brightness);
            let leds: Vec<_> = pixels.into_iter().map(steps).collect();
            leds.iter()
                .zip(image.pixels())
                .for_each(|(&led, &pixel)| assert_looks_like(led, pixel));
            for lights in leds[..colours.len()].chunks_exact(6) {
                assert!(lights[2..].is_sorted_by(|a, b| a.iter().max() < b.iter().max()));
            }
        }
    }
}
