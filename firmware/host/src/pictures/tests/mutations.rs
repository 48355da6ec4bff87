//! However a good file is damaged, it is either refused as bad input or can be drawn.

use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};

use super::*;

const ROUNDS: usize = 40;

/// Changes, adds, removes or repeats a few bytes.
fn mutated(clean: &[u8], rng: &mut Rng) -> Vec<u8> {
    const TELLING: &[u8] = b"01x#/*:,\"'`{[]}\\ \n\xe9";
    let mut bytes = clean.to_vec();
    for _ in 0..rng.random_range(1..4) {
        let [at, to] = [(); 2].map(|()| rng.random_range(0..bytes.len()));
        let some = at..(at + rng.random_range(1..20)).min(bytes.len());
        match rng.random_range(0..4) {
            0 => bytes[at] = rng.random(),
            1 => bytes.insert(at, TELLING[rng.random_range(0..TELLING.len())]),
            2 if some.len() < bytes.len() => drop(bytes.drain(some)),
            _ => drop(bytes.splice(to..to, bytes[some].to_vec())),
        }
    }
    bytes
}

fn assert_sound(result: Result<Vec<SourcePicture>, Failure>) {
    match result {
        Ok(pictures) => pictures.iter().for_each(|picture| {
            assert_eq!(picture.width * picture.height(), picture.pixels.len());
            drawn(picture, "16x8");
        }),
        Err(why) => assert!(matches!(why, Failure::Input(_)), "{why}"),
    }
}

fn assert_sound_file(bytes: &[u8]) {
    let pictures = opened("", bytes).map(|animation| animation.pictures);
    assert_ne!(pictures, Ok(Vec::new()));
    assert_sound(pictures);
}

#[test]
fn no_text_panics() {
    let mut rng = Rng::seed_from_u64(1);
    let arrows = texts::arrows().into_iter().map(|(_, text)| text);
    for text in arrows.chain(programs::flags().into_iter().map(|(_, text)| text)) {
        (0..ROUNDS).for_each(|_| assert_sound_file(&mutated(text.as_bytes(), &mut rng)));
    }
}

#[test]
fn no_option_panics_on_any_program() {
    use clap::ValueEnum;

    let mut rng = Rng::seed_from_u64(4);
    for (_, text) in programs::flags() {
        for format in options::Format::value_variants() {
            let [width, height] = [(); 2].map(|()| rng.random_range(1..17));
            for more in [String::new(), format!("--size {width}x{height} --zigzag")] {
                let read = opened(&format!("--format {format} {more}"), text.as_bytes());
                assert_sound(read.map(|animation| animation.pictures));
            }
        }
    }
}

#[test]
fn no_stream_panics() {
    let mut rng = Rng::seed_from_u64(2);
    let colours = arrow_in("000000", "#ff8000", " ").join("\n");
    let text = format!("{}\n{colours}\n16x8\n{}", ARROW.join("/"), "0123456789abcdef\n".repeat(8));
    for _ in 0..10 * ROUNDS {
        let bytes = mutated(text.as_bytes(), &mut rng);
        assert_sound(PictureStream::new(&bytes[..], "16x16".parse().unwrap()).collect());
    }
}

#[test]
fn no_image_panics() {
    let mut rng = Rng::seed_from_u64(3);
    let arrows = images::arrows().into_iter().map(|(_, bytes)| bytes);
    for bytes in arrows.chain([images::layered_gif()]) {
        (0..ROUNDS).for_each(|_| assert_sound_file(&mutated(&bytes, &mut rng)));
    }
}
