//! The imports and helpers that the tests share.

mod captions;
mod display;
mod files;
mod rules;

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use dot64_core::{Dir, Pos};
use rand::RngExt;

use super::reader::{MAX_BOARDS, read};
use super::settings::{FORMAT, LAYOUT};
use super::tiling::{BOARD, ZoneTiling};
use super::zone::Zone;
use super::{ENTRY, cursor, table_layout};
use crate::PanelSpec;
use crate::engine::action::Action;
use crate::engine::cue::Cue;
use crate::engine::settings::source::Source;
use crate::engine::{Progress, Reply, Work};
use crate::platform::{Run, Settings};
use crate::render::look::{Blink, Level, Look};
use crate::render::text::caption;
use crate::testing::{
    assert_told_apart, corpus, every_panel, hues, loaded, mutated, on_off_panels, played, rng,
    saved_forms, settings, sketch, stepped,
};

const PINWHEEL: &str = FORMAT.built_in[0].1;

fn rows(settings: &Settings) -> Vec<String> {
    stepped(&ENTRY, settings, 1, 0).board().symbols()
}

/// Returns a script that clicks on the zones with these letters.
fn clicks(settings: &Settings, letters: &str) -> String {
    let cells = rows(settings).concat();
    let click = |letter| {
        let Pos { row, col } = BOARD.position(cells.find(letter).unwrap());
        format!("{row},{col} ")
    };
    letters.chars().filter(char::is_ascii_uppercase).map(click).collect()
}

/// Plays a game in which two people colour the zones with these letters, in turn.
fn coloured(mut settings: Settings, letters: &str) -> Run {
    settings.set("b", "human").unwrap();
    let script = clicks(&settings, letters);
    let mut run = Run::new(&ENTRY, &settings, 1).unwrap();
    run.play(Some(&script.parse().unwrap()), None, &mut |_, _| {});
    run
}

/// Whole games as rounds of red, green, blue and yellow, with their scores and winners.
const GAMES: [(&str, [i64; 2], &[usize]); 4] = [
    // Red 14x3, blue 9x2; green -10x3, yellow -10x2.
    ("WXUV LSMT IQJR KNEA FBGC HDOP", [756, 600], &[0]),
    // Red -13x3, blue -10x2; green 14x3, yellow 12x2.
    ("WXUV SLTM QIRJ NKOE PFAG BHCD", [780, 1008], &[1]),
    // Red 2x5, blue 2x0; green -1x5, yellow 0x0.
    ("WXAB UVLM IJKE FGHC DNOP QRST", [0, 0], &[0]),
    // Red 5x5, blue -6x0; green 5x5, yellow -1x0.
    ("WXAB UVCD EFGH IJNO LMPK QRST", [0, 0], &[]),
];

fn assert_scores(settings: &Settings) {
    for (letters, scores, winners) in GAMES {
        let run = coloured(settings.clone(), letters);
        assert!(run.board().ending().is_some(), "{letters}");
        assert_eq!((run.board().scores(), run.board().winners()), (&scores[..], winners));
    }
}
