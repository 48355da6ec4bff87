use std::time::Duration;

use gif::DisposalMethod;
use png::{BitDepth, ColorType};

use super::*;

const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
const CLEAR: [u8; 4] = [0; 4];
const WHITE_IS_DARK: &str = "p: its white background is left dark; --background keep lights it";

fn encoded(size: (usize, usize), kind: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.0 as u32, size.1 as u32);
    encoder.set_color(kind);
    encoder.set_depth(depth);
    if kind == ColorType::Indexed {
        encoder.set_palette(&[0, 0, 255, 255, 255, 255][..]);
        encoder.set_trns(&[0][..]);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

fn png(size: (usize, usize), pixel: impl Fn(usize, usize) -> [u8; 4]) -> Vec<u8> {
    let data: Vec<_> = (0..size.0 * size.1).flat_map(|n| pixel(n % size.0, n / size.0)).collect();
    encoded(size, ColorType::Rgba, BitDepth::Eight, &data)
}

fn arrow_png(side: usize, off: [u8; 4], on: [u8; 4]) -> Vec<u8> {
    png((side, side), |x, y| if arrow_is_lit(x * 8 / side, y * 8 / side) { on } else { off })
}

fn webp(rgb: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    image_webp::WebPEncoder::new(&mut bytes)
        .encode(rgb, 8, 8, image_webp::ColorType::Rgb8)
        .unwrap();
    bytes
}

fn bmp(rgb: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    ::image::codecs::bmp::BmpEncoder::new(&mut bytes)
        .encode(rgb, 8, 8, ::image::ColorType::Rgb8)
        .unwrap();
    bytes
}

/// Encodes a GIF whose palette is black, white, a grey of level 5, and transparent.
fn gif(side: u16, frames: impl IntoIterator<Item = gif::Frame<'static>>) -> Vec<u8> {
    let palette = [[0; 3], [255; 3], [85; 3], [255, 0, 0]].concat();
    let mut encoder = gif::Encoder::new(Vec::new(), side, side, &palette).unwrap();
    frames.into_iter().for_each(|frame| encoder.write_frame(&frame).unwrap());
    encoder.into_inner().unwrap()
}

/// Returns a frame that covers part of the top row.
fn strip(left: u16, colours: &[u8], dispose: DisposalMethod, delay: u16) -> gif::Frame<'static> {
    let frame = gif::Frame::from_indexed_pixels(colours.len() as u16, 1, colours, Some(3));
    gif::Frame { left, dispose, delay, ..frame }
}

pub(super) fn arrows() -> Vec<(&'static str, Vec<u8>)> {
    let data = |off: &[u8], on: &[u8]| -> Vec<u8> {
        (0..64).flat_map(|n| if arrow_is_lit(n % 8, n / 8) { on } else { off }).copied().collect()
    };
    let of = |kind, depth, off, on| encoded((8, 8), kind, depth, &data(off, on));
    let bits = [0x10, 0x30, 0x7f, 0xff, 0x7f, 0x30, 0x10, 0x00];
    vec![
        ("1-bit grey", encoded((8, 8), ColorType::Grayscale, BitDepth::One, &bits)),
        ("1-bit palette", encoded((8, 8), ColorType::Indexed, BitDepth::One, &bits)),
        ("16-bit grey", of(ColorType::Grayscale, BitDepth::Sixteen, &[0; 2], &[255; 2])),
        ("grey and alpha", of(ColorType::GrayscaleAlpha, BitDepth::Eight, &[255, 0], &[255; 2])),
        ("RGB", of(ColorType::Rgb, BitDepth::Eight, &[0; 3], &[255; 3])),
        ("16-bit RGBA", of(ColorType::Rgba, BitDepth::Sixteen, &[0; 8], &[255; 8])),
        ("enlarged", arrow_png(24, BLACK, WHITE)),
        ("enlarged by a fraction", arrow_png(75, BLACK, WHITE)),
        ("BMP", bmp(&data(&[0; 3], &[255; 3]))),
        ("WebP", webp(&data(&[0; 3], &[255; 3]))),
        ("PNM", [&b"P6 8 8 255\n"[..], &data(&[0; 3], &[255; 3])].concat()),
        ("10-bit PGM", [&b"P5 8 8 1023\n"[..], &data(&[0; 2], &[3, 255])].concat()),
        ("plain PGM", [&b"P2 8 8 9\n"[..], &data(b"0 ", b"9 ")].concat()),
        ("PBM", [&b"P4\n8 8\n"[..], &bits.map(|byte| !byte)].concat()),
        ("black on white", arrow_png(16, WHITE, BLACK)),
        ("black on nothing", arrow_png(8, CLEAR, BLACK)),
        ("GIF", gif(8, [gif::Frame::from_indexed_pixels(8, 8, data(&[0], &[1]), None)])),
    ]
}

#[test]
fn enlarged_art_comes_back_at_its_own_size() {
    for (own, size) in [((5, 5), (50, 50)), ((12, 8), (100, 67)), ((32, 8), (160, 40))] {
        let shade = |x, y| [BLACK, WHITE, [0, 0, 200, 255]][(x + y) % 3];
        let large = png(size, |x, y| shade(x * own.0 / size.0, y * own.1 / size.1));
        let [large, own] = [large, png(own, shade)].map(|bytes| opened("--panel 32x8", &bytes));
        assert_eq!(large, own, "{size:?}");
    }
}

#[test]
fn a_margin_is_left_out_if_it_would_blur_the_art() {
    let squares = |x, y| if (x + y) % 2 == 0 { [255, 0, 0, 255] } else { [0, 0, 85, 255] };
    let framed = |side: usize, margin: usize, off| {
        let square = |at: usize| at.checked_sub(margin).map(|at| at / 10).filter(|&n| n < 8);
        file(png((side, side), |x, y| square(x).zip(square(y)).map_or(off, |(x, y)| squares(x, y))))
    };
    for off in [CLEAR, WHITE, BLACK] {
        assert_eq!(framed(94, 7, off).pictures, file(png((8, 8), squares)).pictures);
        assert_eq!(framed(160, 10, off).pictures[0].width, 16);
    }
}

#[test]
fn an_image_of_a_panels_size_is_not_moved_onto_a_grid() {
    let bar = png((64, 16), |x, _| if x < 21 { [255, 0, 0, 255] } else { BLACK });
    let bar = opened("--panel 64x16", &bar).unwrap();
    assert_eq!(shown(&bar.pictures[0], "64x16"), vec![format!("{:0<64}", "f".repeat(21)); 16]);
}

#[test]
fn a_photo_is_averaged_and_its_shadows_are_dark() {
    let grain = |x, y, light: u8| if (x + y) % 2 == 0 { [light, light, light, 255] } else { BLACK };
    let photo = file(png((128, 64), |x, y| grain(x, y, if x < 64 { 204 } else { 6 })));
    assert_eq!(photo.pictures[0].pixels.len(), 64 * 32);
    assert_eq!(
        frames(&photo)[0][1..7],
        [&["00000000"][..], &["66660000"; 4], &["00000000"]].concat()
    );
}

#[test]
fn colours_stay_on_white_or_on_nothing_and_so_do_dark_details() {
    for (off, hint) in [(WHITE, vec![WHITE_IS_DARK]), (CLEAR, vec![])] {
        let face = file(png((80, 80), |x, y| match (x / 10, y / 10) {
            (3, 3) => BLACK,
            (2..7, 1..8) => [255, 200, 0, 255],
            _ => off,
        }));
        let (dark, yellow) = (Rgb888::BLACK, Rgb888::new(255, 200, 0));
        assert_eq!(
            drawn(&face.pictures[0], "8x8-rgb").pixels()[25..29],
            [dark, yellow, dark, yellow]
        );
        assert_eq!(face.hints(), hint);
    }
}

#[test]
fn a_lit_border_or_panel_is_not_taken_for_paper() {
    let is_border = |x, y| [x, y].iter().any(|at| [0, 7].contains(at));
    let border = file(png((8, 8), |x, y| if is_border(x, y) { WHITE } else { BLACK }));
    assert_eq!(frames(&border)[0][..2], ["ffffffff", "f000000f"]);
    assert_eq!(frames(&file(png((8, 8), |_, _| WHITE))), [["ffffffff"; 8]]);
    assert_eq!(frames(&file(png((8, 8), |_, _| [255, 255, 255, 85]))), [["55555555"; 8]]);
}

pub(super) fn layered_gif() -> Vec<u8> {
    gif(
        8,
        [
            strip(0, &[1, 1, 1, 1], DisposalMethod::Keep, 5),
            strip(1, &[2, 3, 0], DisposalMethod::Previous, 0),
            strip(2, &[2], DisposalMethod::Background, 200),
            strip(7, &[1], DisposalMethod::Any, 2),
        ],
    )
}

#[test]
fn a_gifs_frames_are_laid_over_each_other_and_keep_their_delays() {
    let animation = file(layered_gif());
    let top_rows: Vec<_> = frames(&animation).into_iter().map(|mut rows| rows.remove(0)).collect();
    assert_eq!(top_rows, ["ffff0000", "f5f00000", "ff5f0000", "ff0f000f"]);
    let delays: Vec<_> = animation.pictures.iter().filter_map(SourcePicture::delay).collect();
    assert_eq!(delays, [50, 100, 2000, 20].map(Duration::from_millis));
}

#[test]
fn an_image_past_a_limit_is_refused_before_it_is_decoded() {
    let no_pixels = |side: u32, frames| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, side, 2048);
        encoder.set_animated(frames, 0).unwrap();
        encoder.write_header().unwrap().write_chunk(png::chunk::IDAT, &[0; 8]).unwrap();
        refusal(bytes)
    };
    assert!(no_pixels(2049, 1).starts_with("p: the image is 2049x2048, and may have at most"));
    assert!(no_pixels(2048, 16).starts_with("p: its 16 pictures of 2048x2048 may have"));
    assert!(no_pixels(1, 1001).ends_with("at most 1000 pictures"));
    assert!(refusal("P6 2049 2048 255 ").starts_with("p: the image is 2049x2048"));
    let mut photo = jpeg(8, 8, |_, _| [0; 3], 1);
    let frame_header = photo.windows(2).position(|pair| pair == [0xff, 0xc0]).unwrap();
    photo[frame_header + 5..][..4].copy_from_slice(&[0x13, 0x88, 0x13, 0x89]);
    assert!(
        refusal(photo).starts_with("p: the image is 5001x5000, and a JPEG may have at most 25")
    );

    let dots = |side, count| gif(side, vec![strip(0, &[1], DisposalMethod::Keep, 5); count]);
    assert!(refusal(dots(u16::MAX, 1)).starts_with("p: the image is 65535x65535"));
    assert!(refusal(dots(2000, 17)).starts_with("p: its 17 pictures of 2000x2000 may have"));
    assert!(refusal(dots(1, MAX_PICTURES + 1)).ends_with("at most 1000 pictures"));
    let mut padded = dots(1, 1);
    padded.resize(MAX_IMAGE_BYTES + 1, 0);
    assert_eq!(refusal(padded), "p: an image may have at most 16 MB");
}

#[test]
fn an_image_that_is_cut_short_is_refused() {
    for (name, bytes) in [("PNG", arrow_png(8, BLACK, WHITE)), ("GIF", layered_gif())] {
        let error = refusal(&bytes[..bytes.len() * 2 / 3]);
        assert!(error.starts_with(&format!("p: this {name} is damaged or cut short")), "{error}");
    }
}

/// Encodes a JPEG with an EXIF orientation tag.
fn jpeg(width: u16, height: u16, pixel: fn(u16, u16) -> [u8; 3], orientation: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, 95);
    let exif = [&b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"[..], &[orientation], &[0; 7]];
    encoder.add_exif_metadata(&exif.concat()).unwrap();
    let rgb: Vec<_> = (0..height).flat_map(|y| (0..width).flat_map(move |x| pixel(x, y))).collect();
    encoder.encode(&rgb, width, height, jpeg_encoder::ColorType::Rgb).unwrap();
    bytes
}

#[test]
fn each_exif_orientation_puts_the_stored_corner_where_the_standard_says() {
    // Two squares are lit, from the top left corner along the top row.
    let lit = |orientation| {
        let shade = |x, y| [if x < 16 && y < 8 { 255 } else { 0 }; 3];
        let leds = frames(&file(jpeg(64, 64, shade, orientation)))[0].concat();
        leds.match_indices('f').map(|(at, _)| at).collect::<Vec<_>>()
    };
    let expected = [[0, 1], [6, 7], [62, 63], [56, 57], [0, 8], [7, 15], [55, 63], [48, 56]];
    assert_eq!([1, 2, 3, 4, 5, 6, 7, 8].map(lit), expected);
}

#[test]
fn an_animated_png_skips_its_still_image_and_blends_its_frames() {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 8, 8);
    encoder.set_color(ColorType::GrayscaleAlpha);
    encoder.set_animated(2, 0).unwrap();
    encoder.set_sep_def_img(true).unwrap();
    encoder.set_blend_op(png::BlendOp::Over).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for pixel in [[17, 255], [255, 255], [0, 170]] {
        writer.write_image_data(&pixel.repeat(64)).unwrap();
    }
    writer.finish().unwrap();
    assert_eq!(frames(&file(bytes)), [["ffffffff"; 8], ["55555555"; 8]]);
}

#[test]
fn a_photo_may_be_larger_than_other_images_and_is_turned_upright() {
    // The stored image is lit at its top left, and must be turned a quarter clockwise.
    let shade = |x, y| [if x < 1216 && y < 912 { 200 } else { 0 }, 0, 0];
    let photo = file(jpeg(2432, 1824, shade, 6));
    assert_eq!(frames(&photo), [[["0000ccc0"; 4], ["00000000"; 4]].concat()]);
}

#[test]
fn an_animated_png_keeps_its_frames_and_delays() {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 8, 8);
    encoder.set_animated(2, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for (grey, tenths) in [(255, 3), (85, 5)] {
        writer.set_frame_delay(tenths, 10).unwrap();
        writer.write_image_data(&[grey; 64]).unwrap();
    }
    writer.finish().unwrap();
    let animation = file(bytes);
    assert_eq!(frames(&animation), [["ffffffff"; 8], ["55555555"; 8]]);
    let delays: Vec<_> = animation.pictures.iter().filter_map(SourcePicture::delay).collect();
    assert_eq!(delays, [300, 500].map(Duration::from_millis));
}

#[test]
fn an_animated_webp_keeps_its_frames_and_delays() {
    // A white dot moves along the top row of a transparent image. libwebp stored it as partial
    // frames.
    let animation = file(include_bytes!("dot.webp"));
    let top_rows: Vec<_> = frames(&animation).into_iter().map(|mut rows| rows.remove(0)).collect();
    assert_eq!(top_rows, ["f0000000", "000f0000", "000000f0"]);
    let delays: Vec<_> = animation.pictures.iter().filter_map(SourcePicture::delay).collect();
    assert_eq!(delays, [100, 200, 300].map(Duration::from_millis));
}

#[test]
fn any_icon_that_fits_the_panel_is_shown_as_it_was_drawn() {
    use rand::{RngExt, SeedableRng};

    let colours = [WHITE, CLEAR, BLACK, [60, 60, 60, 255], [0, 60, 255, 255], [240, 240, 200, 255]];
    let mut rng = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(5);
    for _ in 0..500 {
        let [ground, ink] = [(); 2].map(|()| colours[rng.random_range(0..colours.len())]);
        let share = rng.random_range(0.0..1.0);
        let mut icon = [ground; 64];
        for led in (8..56).filter(|led| (1..7).contains(&(led % 8)) && rng.random_bool(share)) {
            icon[led] = ink;
        }
        let expected = icon.map(|[r, g, b, _]| Rgb888::new(r, g, b));
        if expected != [Rgb888::BLACK; 64] {
            let shown = file(png((8, 8), |x, y| icon[8 * y + x]));
            assert_eq!(shown.pictures[0].pixels, expected, "{ink:?} on {ground:?}");
        }
    }
}

#[test]
fn the_background_can_be_chosen() {
    let (icon, large) = (arrow_png(8, WHITE, BLACK), arrow_png(80, WHITE, BLACK));
    let as_drawn = [arrow_in("f", "0", "")];
    assert_eq!(frames(&file(&icon)), as_drawn);
    assert_eq!(frames(&opened("--background dark", &icon).unwrap()), [ARROW]);
    assert_eq!(frames(&opened("--background keep", &large).unwrap()), as_drawn);
}

#[test]
fn a_strip_of_sprites_is_an_animation_whichever_way_it_runs_and_however_large() {
    let sprite = |number: usize, x: usize, y: usize| {
        if arrow_is_lit((x + number) % 8, y) { WHITE } else { BLACK }
    };
    let expected = |count| -> Vec<_> {
        (0..count).map(|n| frames(&file(png((8, 8), |x, y| sprite(n, x, y)))).remove(0)).collect()
    };
    for (count, scale) in [(2, 1), (8, 1), (20, 1), (2, 10), (12, 10)] {
        let (long, short) = (8 * count * scale, 8 * scale);
        let row = png((long, short), |x, y| sprite(x / short, x / scale % 8, y / scale));
        let column = png((short, long), |x, y| sprite(y / short, x / scale, y / scale % 8));
        for strip in [file(row), file(column)] {
            assert_eq!(frames(&strip), expected(count), "{count} at {scale}");
            assert!(strip.hints()[0].contains(&format!("strip of {count} sprites")));
        }
    }

    let sheet = png((16, 16), |x, y| sprite(y / 8 * 2 + x / 8, x % 8, y % 8));
    assert_eq!(file(&sheet).pictures.len(), 1);
    assert_eq!(frames(&opened("--size 8x8", &sheet).unwrap()), expected(4));
    let why = input_error(opened("--size 5x8", &sheet));
    assert_eq!(why, "p: the image is 16x16, which --size 5x8 does not divide");

    let banner = png((32, 8), |x, y| sprite(x / 8, x % 8, y));
    for whole in ["--panel 32x8", "--panel 32x32", "--size 32x8"] {
        let shown = opened(whole, &banner).unwrap();
        assert_eq!((shown.pictures.len(), shown.hints().len()), (1, 0), "{whole}");
    }
}

#[test]
fn an_animation_too_large_to_hold_is_read_frame_by_frame() {
    let corner = |colour| gif::Frame::from_indexed_pixels(230, 230, vec![colour; 230 * 230], None);
    let animation = file(gif(1840, [1, 2, 0, 2, 1].map(corner)));
    let corners: String = frames(&animation).iter().map(|rows| &rows[0][..1]).collect();
    assert_eq!(corners, "f505f");
}
