use dot64_boards::{
    Activity, ColourOrder, MILLISECOND, Panel, PanelDriver, SECOND, Ws2812, Ws2812Options,
};
use dot64_core::{Image, PanelSpec, Rgb888, RgbColor};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::support::{Bus, Time, assert_looks_like, board, filled, palette, pixel};

const PRIMARIES: [Rgb888; 3] = [Rgb888::RED, Rgb888::GREEN, Rgb888::BLUE];

pub(crate) fn panel(name_or_keys: &str, bus: &Bus) -> Ws2812<Bus> {
    let file = board(name_or_keys);
    let PanelDriver::Ws2812(options) = file.driver else { panic!("no WS2812") };
    Ws2812::new(bus.clone(), file.tiling, options)
}

/// Decodes the three bytes of each LED. Each half of a byte on the bus is a pulse, and a long pulse
/// is a 1.
fn leds(transfer: &[u8]) -> Vec<[u8; 3]> {
    let two_bits = |pulses| match pulses {
        0x88 => 0,
        0x8E => 1,
        0xE8 => 2,
        0xEE => 3,
        _ => panic!("{pulses:#x} is not two pulses"),
    };
    let (reset, rest) = transfer.split_at(140);
    let (pulses, latch) = rest.split_at(rest.len() - 140);
    assert!(reset == [0; 140] && latch == [0; 140]);
    let byte = |four: &[u8]| four.iter().fold(0, |bits, &pulses| bits << 2 | two_bits(pulses));
    pulses.chunks(4).map(byte).collect::<Vec<_>>().as_chunks().0.into()
}

fn milliamps(leds: &[[u8; 3]]) -> f64 {
    let steps: u32 = leds.as_flattened().iter().copied().map(u32::from).sum();
    leds.len() as f64 + f64::from(steps) * 20.0 / 255.0
}

/// A panel whose LEDs are in reading order, and take red, green and blue in that order.
struct Strip {
    panel: Ws2812<Bus>,
    bus: Bus,
    time: Time,
    leds: Vec<[u8; 3]>,
}

impl Strip {
    fn new(size: PanelSpec, cap: u32) -> Self {
        let (width, height, bus) = (size.width(), size.height(), Bus::recording());
        let keys = format!(
            "driver = 'ws2812'\nwidth = {width}\nheight = {height}\nmax_milliamps = {cap}
            led_order = 'rows'\ncolour_order = 'rgb'"
        );
        Self { panel: panel(&keys, &bus), bus, time: Time(0), leds: Vec::new() }
    }

    fn refresh(&mut self) -> Activity {
        let Ok(activity) = self.panel.refresh(&mut self.time);
        match &self.bus.take()[..] {
            [] => {}
            [transfer] => self.leds = leds(transfer),
            _ => panic!("a pause between two transfers would latch half a picture"),
        }
        activity
    }

    fn show(&mut self, image: &Image, brightness: u8) -> &[[u8; 3]] {
        self.panel.load(image, brightness);
        self.refresh();
        &self.leds
    }
}

#[test]
fn no_picture_passes_the_current_cap_and_nothing_lit_goes_dark() {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let sizes = [[(8, 8); 30].as_slice(), &[(16, 8), (16, 16), (32, 8), (32, 32)]].concat();
    let (palette, mut near_the_cap) = (palette(), 0);
    for (width, height) in sizes {
        let size = PanelSpec::new(width, height, false).unwrap();
        let least = Ws2812Options::min_milliamps(size);
        let cap =
            [least, least + random.random_range(0..20), random.random_range(least..least * 30)];
        let cap = *cap.choose(random).unwrap();
        let (mut strip, mut image) = (Strip::new(size, cap), Image::new(size));
        for _ in 0..8 {
            let colours: [Rgb888; 4] = [
                Rgb888::WHITE,
                pixel(random.random()),
                *palette.choose(random).unwrap(),
                Rgb888::BLACK,
            ];
            let colours = &colours[random.random_range(0..2)..random.random_range(2..=4)];
            let colours = &colours[..random.random_range(1..=colours.len())];
            image.pixels_mut().fill_with(|| *colours.choose(random).unwrap());
            strip.time.0 += random.random_range(0..3 * SECOND);
            let leds = strip.show(&image, random.random_range(1..=255));
            assert!(milliamps(leds) <= f64::from(cap), "{size} at {cap} mA: {colours:?}");
            near_the_cap += u32::from(milliamps(leds) > 0.95 * f64::from(cap));
            leds.iter()
                .zip(image.pixels())
                .for_each(|(&led, &pixel)| assert_looks_like(led, pixel));
        }
    }
    assert!(near_the_cap > 50, "only {near_the_cap} pictures put the cap to the test");
}

#[test]
fn the_usual_cap_holds_white_on_a_panel_of_any_size() {
    for (keys, cap) in [
        ("ws2812", 500.0),
        ("ws2812-16x16", 2000.0),
        ("driver = 'ws2812'", 500.0),
        ("driver = 'ws2812'\nwidth = 64\nheight = 16", 2500.0),
    ] {
        let bus = Bus::recording();
        let mut panel = panel(keys, &bus);
        panel.load(&filled(board(keys).panel(), [255; 3]), 100);
        panel.refresh(&mut Time(0)).unwrap();
        assert!((0.89 * cap..=cap).contains(&milliamps(&leds(&bus.take()[0]))), "{keys}");
    }
}

#[test]
fn a_cap_that_no_board_file_could_give_leaves_the_panel_dark() {
    for cap in [0, 64, 100] {
        let (bus, mut options) = (Bus::recording(), Ws2812Options::new(PanelSpec::BARE));
        options.max_milliamps = cap;
        let mut panel = Ws2812::new(bus.clone(), Default::default(), options);
        panel.load(&filled(PanelSpec::BARE, [255; 3]), 100);
        panel.refresh(&mut Time(0)).unwrap();
        assert_eq!(leds(&bus.take()[0]), [[0; 3]; 64]);
    }
}

#[test]
fn colours_keep_their_hue_and_the_four_lights_their_order_at_any_brightness() {
    let size = PanelSpec::new(16, 16, false).unwrap();
    let (mut strip, mut image, palette) = (Strip::new(size, 2000), Image::new(size), palette());
    image.pixels_mut()[..palette.len()].copy_from_slice(&palette);
    for brightness in [1, 2, 3, 5, 10, 20, 50, 100] {
        let leds = strip.show(&image, brightness);
        leds.iter().zip(&palette).for_each(|(&led, &colour)| assert_looks_like(led, colour));
        for lights in leds[..palette.len()].chunks_exact(6) {
            assert!(lights[2..].is_sorted_by(|a, b| a.iter().max() < b.iter().max()), "{lights:?}");
        }
    }
    assert_eq!(strip.show(&image, 0), [[0; 3]; 256]);
}

#[test]
fn light_follows_a_gamma_of_2_2_and_the_brightness() {
    let mut strip = Strip::new(PanelSpec::BARE, 4000);
    for (value, brightness, steps) in [(255, 100, 255), (128, 100, 57), (255, 40, 102), (1, 100, 1)]
    {
        assert_eq!(strip.show(&filled(PanelSpec::BARE, [value; 3]), brightness), [[steps; 3]; 64]);
    }
}

#[test]
fn an_led_keeps_its_light_however_many_others_are_lit_in_a_primary_colour() {
    let (mut strip, mut image) = (Strip::new(PanelSpec::BARE, 500), Image::new(PanelSpec::BARE));
    for led in 0..64 {
        image.pixels_mut()[led] = PRIMARIES[led % 3];
        assert_eq!(strip.show(&image, 100)[0], [86, 0, 0]);
    }
}

#[test]
fn a_large_blinking_area_dims_the_panel_once_and_the_light_creeps_back() {
    let mut strip = Strip::new(PanelSpec::BARE, 500);
    let (flash, mut dot) = (filled(PanelSpec::BARE, [255; 3]), Image::new(PanelSpec::BARE));
    dot.pixels_mut()[0] = Rgb888::WHITE;
    assert_eq!(strip.show(&dot, 100)[0], [86; 3]);
    for image in [&flash, &dot].repeat(5) {
        strip.time.0 += 900 * MILLISECOND;
        assert_eq!(strip.show(image, 100)[0], [28; 3]);
    }
    let (start, mut before) = (strip.time.0, 28);
    while strip.refresh() == Activity::Busy {
        assert!((before..=before + 1).contains(&strip.leds[0][0]));
        before = strip.leds[0][0];
    }
    assert_eq!((strip.leds[0], (strip.time.0 - start) / SECOND), ([86; 3], 6));
}

#[test]
fn each_colour_order_is_what_its_name_says() {
    for order in ColourOrder::ALL {
        let bus = Bus::recording();
        let mut panel =
            panel(&format!("driver = 'ws2812'\ncolour_order = '{}'", order.name()), &bus);
        let mut image = Image::new(PanelSpec::BARE);
        image.pixels_mut()[..3].copy_from_slice(&PRIMARIES);
        panel.load(&image, 100);
        panel.refresh(&mut Time(0)).unwrap();
        for (led, initial) in leds(&bus.take()[0]).into_iter().zip("rgb".chars()) {
            assert_eq!(led.iter().position(|&steps| steps > 0), order.name().find(initial));
        }
    }
}

#[test]
fn a_still_picture_is_sent_once_a_second_and_again_after_off() {
    let bus = Bus::recording();
    let mut panel = panel("ws2812-16x16", &bus);
    panel.load(&filled(PanelSpec::BARE, [255; 3]), 100);
    for now in [0, SECOND / 2, SECOND] {
        assert_eq!(panel.refresh(&mut Time(now)), Ok(Activity::Idle));
    }
    panel.off().unwrap();
    panel.refresh(&mut Time(SECOND)).unwrap();
    let sent = bus.take();
    let lit = |transfer: &Vec<u8>| leds(transfer).iter().filter(|&&led| led != [0; 3]).count();
    assert_eq!(sent.iter().map(lit).collect::<Vec<_>>(), [64, 64, 0, 64]);
    let size = board("ws2812-16x16").panel();
    assert_eq!([sent[0].len(), Ws2812Options::transfer_bytes(size)], [3352; 2]);
}

#[test]
fn a_panel_allocates_nothing_once_it_is_made() {
    let image = filled(board("ws2812-16x16").panel(), [255; 3]);
    let mut panel = panel("ws2812-16x16", &Bus::default());
    let used = allocation_counter::measure(|| {
        panel.load(&image, 100);
        let Ok(()) = panel.refresh(&mut Time(0)).and(panel.off());
    });
    assert_eq!(used.count_total, 0);
}
