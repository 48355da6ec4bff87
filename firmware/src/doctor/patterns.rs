//! Test patterns and notes that show the builder what no program can detect: dead wires, and wrong
//! orientation, levels or colours.

use std::thread;
use std::time::Duration;

use dot64_boards::Board;
use dot64_core::{Image, MATRIX, Pos, Rgb888, RgbColor, SIDE, grey};
use dot64_host::Failure;
use dot64_wire::pictures::{self, STEP};

use super::finding::{Finding, say};
use super::machine::Machine;
use super::power;
use crate::hardware::{Fault, PanelHandle, Piezo};
use crate::shutdown::SignalWatcher;

/// How long each pattern is shown. It is more than twice the undervoltage alarm's response time.
const EACH: Duration = Duration::from_secs(5);

/// The pitches of the test notes in hertz. Each is played for a second.
const NOTES: [u16; 3] = [1047, 1319, 1568];

// Each pattern is eight rows of levels, as hexadecimal digits.
const LETTER_F: [&str; SIDE] = [
    "fffff000", "f0000000", "f0000000", "ffff0000", "f0000000", "f0000000", "f0000000", "f000000f",
];
const FOUR_LEVELS: [&str; SIDE] = ["0266aaff"; SIDE];
const ALL_LEVELS: [&str; SIDE] = [
    "01234567", "01234567", "01234567", "01234567", "89abcdef", "89abcdef", "89abcdef", "89abcdef",
];

pub(super) struct TestPattern {
    /// The frames of the pattern, which are shown in a loop.
    pub(super) pictures: Vec<Image>,
    pub(super) meaning: String,
}

/// The patterns that apply to this board's panel. The first one lights every LED.
pub(super) fn for_board(board: &Board) -> Vec<TestPattern> {
    let panel = board.panel();
    let is_large = panel.size() != MATRIX;
    let still =
        |picture, meaning: &str| TestPattern { pictures: vec![picture], meaning: meaning.into() };
    let in_each_square = |rows: [&str; SIDE], meaning: &str| {
        let level_at =
            |at: Pos| char::from(rows[at.row % SIDE].as_bytes()[at.col % SIDE]).to_digit(16);
        let picture = Image::from_fn(panel, |at| grey(level_at(at).unwrap_or(0) as u8));
        let heading = if is_large { "In each square of 8x8:\n" } else { "" };
        still(picture, &format!("{heading}{meaning}"))
    };
    let if_dark = match (panel.is_colour(), is_large) {
        (true, _) => "White that turns yellow or red at the far end lacks power.",
        (false, true) => "Blocks that stay dark at the far end lack power or a wire.",
        (false, false) => "A dark row or column is a loose wire.",
    };
    let all = format!("All {} LEDs, evenly. {if_dark}", panel.led_count());
    let upright = "An upright F on the left, and a dot at the bottom right. If it is turned, backwards or\n\
                   scrambled, run `dot64 wire`.";
    let mut patterns =
        vec![still(pictures::lit(panel, |_, _| true), &all), in_each_square(LETTER_F, upright)];
    if is_large {
        let meaning = "A straight line that goes from left to right, then one from top to bottom. If it\n\
                       jumps or breaks, run `dot64 wire`.";
        patterns.push(TestPattern { pictures: pictures::sweep(panel), meaning: meaning.into() });
    }
    if panel.is_colour() {
        let colours = [Rgb888::RED, Rgb888::GREEN, Rgb888::BLUE, Rgb888::WHITE];
        let bars = Image::from_fn(panel, |at| colours[4 * at.col / panel.width()]);
        let meaning = "Red, green, blue and white, from left to right. If not, run `dot64 wire`.";
        patterns.push(still(bars, meaning));
    }
    if panel.is_on_off() {
        return patterns;
    }
    patterns.push(in_each_square(
        FOUR_LEVELS,
        "Stripes from left to right: off, faint, dim, medium and full. The games use these.",
    ));
    patterns.push(in_each_square(
        ALL_LEVELS,
        "All 16 levels, rising from left to right in the top half, then on in the bottom half.",
    ));
    patterns
}

/// Shows each pattern for a while, and returns what was found about the supply and the panel
/// meanwhile.
pub(super) fn show(
    board: &Board,
    matrix: &PanelHandle,
    machine: &Machine,
) -> Result<Vec<Finding>, Failure> {
    let watcher = SignalWatcher::start()?;
    let piezo = board.piezo.map(|pin| Piezo::open(machine.root, pin)).transpose()?;
    watcher.protect(matrix.off_switch().and(piezo.as_ref().map(Piezo::off_switch)));
    say(format_args!("\nTest patterns, {} seconds each. You should see:", EACH.as_secs()));
    let mut findings = Vec::new();
    for (number, TestPattern { pictures, meaning }) in (1..).zip(for_board(board)) {
        say(format_args!("{number}. {}", meaning.replace('\n', "\n   ")));
        let steps = pictures.len().max(EACH.div_duration_f32(STEP) as usize);
        let waits = pictures.iter().cycle().take(steps).map(|picture| {
            matrix.show(picture);
            thread::sleep(STEP);
        });
        if number == 1 {
            findings.push(power::supply(machine, "with every LED lit", waits));
        } else {
            waits.for_each(drop);
        }
    }
    if let Some(piezo) = &piezo {
        say("And you should hear three rising notes.");
        for note in NOTES {
            piezo.sound(Some(note));
            thread::sleep(Duration::from_secs(1));
        }
    }
    let faults = matrix.faults().chain(piezo.iter().flat_map(Piezo::faults));
    findings.extend(faults.filter_map(|fault| match fault {
        // The earlier checks have already reported why there is no sound.
        Fault::Ended { .. } | Fault::Silent { .. } => None,
        Fault::Slowed { .. } => Some(Finding::Note(fault.to_string())),
        _ => Some(Finding::Fault(fault.to_string())),
    }));
    Ok(findings)
}
