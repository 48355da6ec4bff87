use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use dot64_core::{MATRIX, Pos, Size};
use embedded_graphics::pixelcolor::GrayColor;
use rand::RngExt;

use super::ENTRY;
use super::play::time_limit;
use super::rules::{DropWell, SettleStep};
use crate::builtin::kit::grid::{GroupFinder, Topology};
use crate::engine::cue::Cue;
use crate::platform::Run;
use crate::render::look::Phase;
use crate::testing::{
    assert_told_apart, cues_heard, every_panel, hues, offered_on, played, rng, settings, sketch,
    stepped,
};

const SIZE: Size = Size::new(7, 6);

/// Drops pairs into an empty well. Each pair is written as three hex digits: its column and its two
/// ranks.
fn after(drops: &str) -> DropWell {
    let mut well = DropWell::new(SIZE, 1, 12);
    for drop in drops.split_whitespace() {
        let digits: Vec<_> = drop.chars().map(|c| c.to_digit(16).unwrap() as u8).collect();
        well.release([digits[1], digits[2]], digits[0].into());
        while well.settle().is_some() {}
    }
    well
}

/// Returns the rows that are not empty.
fn picture(well: &DropWell) -> Vec<String> {
    let symbol = |at| well.block(at).and_then(|rank| char::from_digit(rank.into(), 16));
    let row = |row| (0..SIZE.cols).map(|col| symbol(Pos::new(row, col)).unwrap_or('.')).collect();
    (0..SIZE.rows).map(row).filter(|row: &String| row != "......").collect()
}

#[test]
fn the_halves_fall_independently() {
    assert_eq!(picture(&after("012 134")), [".3....", "124..."]);
}

#[test]
fn a_group_merges_on_its_lowest_then_leftmost_cell() {
    let well = after("053 133 ");
    assert_eq!(picture(&well), ["54...."]);
    assert_eq!((well.score(), well.highest()), (9, 4));
    assert_eq!(picture(&after("051 011")), ["52...."]);
}

#[test]
fn merges_chain_and_each_scores_size_times_level() {
    let well = after("022 211 311");
    assert_eq!(picture(&well), ["3....."]);
    assert_eq!(well.score(), 4 + 3 * 2);
}

#[test]
fn a_group_of_level_twelve_vanishes() {
    let well = after("0cc 2c1");
    assert_eq!((picture(&well), well.score()), (Vec::from(["...1..".into()]), 36));
}

#[test]
fn a_block_above_the_well_may_still_merge_its_way_in() {
    let full = "012 034 012 034 056 056";
    assert!(!after(full).overflows());
    assert!(after(&[full, "157"].join(" ")).overflows());
    assert!(!after(&[full, "167"].join(" ")).overflows());
}

#[test]
fn the_well_always_settles_with_no_gap_and_no_group_of_three() {
    let mut rng = rng(1);
    for _ in 0..300 {
        let size = Size::new(rng.random_range(7..=13), rng.random_range(6..=12));
        let mut well = DropWell::new(size, rng.random_range(1..=12), 12);
        while !well.overflows() {
            let pair = well.deal(&mut rng);
            assert!(pair.iter().all(|rank| (1..=well.highest()).contains(rank)));
            well.release(pair, rng.random_range(0..size.cols - 1));
            let changes = core::iter::from_fn(|| well.settle()).take(1000);
            assert!(!matches!(changes.last(), Some(SettleStep::Grouped(_))));
            assert_eq!(well.settle(), None);
            // Any group of three or more would have a block with two neighbours of the same rank.
            for at in size.positions().filter(|&at| well.block(at).is_some()) {
                let around = Topology::bounded(size).neighbours(at);
                assert!(around.filter(|&cell| well.block(cell) == well.block(at)).count() < 2);
                assert!(
                    at.row == size.rows - 1 || well.block(Pos::new(at.row + 1, at.col)).is_some()
                );
            }
        }
    }
}

#[test]
fn blocks_are_seen_to_fall_flash_and_merge() {
    let (mut run, mut frames) = (played(&ENTRY, "colours=1", 1, "down"), Vec::new());
    run.play(Some(&"down".parse().unwrap()), None, &mut |run, _| {
        let board = run.board();
        let column: String = board.symbols().iter().map(|row| &row[3..4]).collect();
        frames.push((column, board.cell(Pos::new(7, 3)).is_flashing()));
    });
    frames.dedup();
    let columns: Vec<_> = frames.iter().map(|(column, _)| column).collect();
    assert_eq!(columns[..3], ["......1", "1.....1", ".1....1"]);
    assert_eq!(frames[7..], [(".....11".into(), true), ("......2".into(), false)]);
    assert_eq!(run.board().scores(), [4]);
}

#[test]
fn keys_and_clicks_move_swap_and_drop() {
    let floor = |script| played(&ENTRY, "colours=9", 1, script).board().symbols().remove(6);
    let pair: String = floor("a").replace('.', "");
    let swapped: String = pair.chars().rev().collect();
    assert_ne!(pair, swapped);
    assert_eq!(floor("left left left left down"), pair.clone() + "......");
    assert_eq!(floor("up 3,7"), String::from("......") + &swapped);
}

#[test]
fn each_level_has_a_light_of_its_own_that_a_swap_leaves_alone() {
    for swap in ["", "up"] {
        let mut run =
            played(&ENTRY, "colours=4 top=4", 4, &["0,0 0,2 0,4 0,6 0,0 0,2 ", swap].concat());
        let light = |symbol| ".1234".find(symbol).map(|rank| char::from(b".,-+#"[rank])).unwrap();
        let expected: String =
            MATRIX.positions().map(|at| light(run.board().cell(at).symbol)).collect();
        assert!(",-+#".chars().all(|level| expected.contains(level)));
        assert_eq!(sketch(&run.frame()).concat(), expected);
    }
}

#[test]
fn a_half_blinks_with_the_blocks_that_it_would_join() {
    // The bottom row is 33212121, with a 1 on top of its first 1 and a 2 on top of its last 2. The
    // pair is 2, 1.
    let blinking = |keys: &str| {
        let mut run = played(&ENTRY, "top=4", 3, &format!("a 1,0 1,6 1,5 1,2 {keys}"));
        let [lit, dark] = [0, 40].map(|tick| run.frame_at(tick));
        let cells = MATRIX.positions().filter(|&at| lit.get(at) != dark.get(at));
        cells.map(|at| (at.row, at.col)).collect::<Vec<_>>()
    };
    assert_eq!(blinking(""), [(0, 2), (0, 3), (6, 3), (7, 2), (7, 3)]);
    assert_eq!(blinking("left"), [(0, 2), (6, 3), (7, 3)]);
    assert_eq!(blinking("left left"), []);
}

#[test]
fn the_blocks_joined_are_the_group_that_a_block_falls_into() {
    let (mut rng, mut largest) = (rng(2), 0);
    for _ in 0..100 {
        let mut well = DropWell::new(SIZE, 3, 4);
        while !well.overflows() {
            let (pair, col) = (well.deal(&mut rng), rng.random_range(0..SIZE.cols - 1));
            let landing = Pos::new(well.landing(col), col);
            let mut groups = GroupFinder::new(Topology::bounded(SIZE));
            let group = groups.find(landing, |at| at == landing || well.block(at) == Some(pair[0]));
            let group: BTreeSet<_> = group[1..].iter().map(|&at| SIZE.index(at)).collect();
            assert_eq!(group, well.joined_by(pair[0], col).map(|at| SIZE.index(at)).collect());
            largest = largest.max(group.len());
            well.release(pair, col);
            while well.settle().is_some() {}
        }
    }
    assert!(largest >= 4);
}

#[test]
fn a_group_flashes_at_its_own_level() {
    let (mut run, mut seen) = (played(&ENTRY, "colours=1", 1, "down"), Vec::new());
    run.play(Some(&"down".parse().unwrap()), None, &mut |run, _| {
        if run.board().cell(Pos::new(7, 3)).is_flashing() {
            seen.push([0, 20].map(|tick| sketch(&run.frame_at(tick))[7].clone()));
        }
    });
    assert_eq!(seen, [["...,,...", "........"]]);
}

#[test]
fn the_offered_levels_are_told_apart_in_the_well_and_in_hand() {
    const KINDS: [&str; 13] = [".", "1", "2", "3", "4", "5", "6", "7", "8", "9", "a", "b", "c"];
    for panel in every_panel() {
        let top = if panel.is_colour() { 12 } else { 4 };
        let mut run = offered_on(&ENTRY, panel, &format!("player=auto colours={top}"), 1);
        // Larger panels light their cells in the same way as small ones, so only their last step is
        // checked.
        run.play(None, Some(if panel.is_small() { 0 } else { 21 }), &mut |_, _| {});
        assert_told_apart(
            run,
            "",
            if panel.is_small() { 40 } else { 22 },
            &KINDS[..=top],
            |run, led| {
                let cell = run.game().cell(run.cell_at(led)?);
                KINDS
                    .iter()
                    .position(|kind| kind.contains(cell.symbol))
                    .filter(|_| !cell.is_flashing())
            },
        );
    }
}

#[test]
fn on_16x16_the_well_is_open_below_its_score_and_in_colour_nothing_blinks() {
    let mut run = offered_on(&ENTRY, "16x16-rgb".parse().unwrap(), "colours=12 player=auto", 1);
    run.play(None, Some(16), &mut |_, _| {});
    let picture = run.canvas_at(0);
    #[rustfmt::skip]
    let expected = [
        "...W..W.W.WWW...",
        "..WW..W.W...W...",
        "...W..WWW...W...",
        "...W....W...W...",
        "..WWW...W...W...",
        "................",
        "...OP...........",
        "..w..........w..",
        "..w..........w..",
        "..w..........w..",
        "..w..........w..",
        "..w..........w..",
        "..wv.........w..",
        "..wOC..BW..Y.w..",
        "..wPP.YBvCOrPw..",
        "..wwwwwwwwwwww..",
    ];
    assert_eq!(hues(&picture), expected);
    assert!((1..60).all(|ticks| run.canvas_at(ticks) == picture));
}

#[test]
fn a_landing_and_a_merge_are_heard() {
    let cues = cues_heard(&ENTRY, &settings(&ENTRY, "player=auto colours=1"), 60);
    assert_eq!(cues[..4], [(Cue::Place, 0), (Cue::Clear, 0), (Cue::Point, 4), (Cue::Place, 4)]);
}

#[test]
fn twelve_levels_keep_one_rhythm_each_in_the_well_and_in_hand() {
    let (mut run, mut rhythms) = (played(&ENTRY, "colours=12", 1, ""), BTreeSet::new());
    let script = "0,0 0,2 0,4 0,6 up ".repeat(6).parse().unwrap();
    run.play(Some(&script), None, &mut |run, moment| {
        for at in MATRIX.positions().filter(|_| moment.is_step) {
            let cell = run.board().cell(at);
            let rhythm = (0..60).map(|tick| cell.look.at(Phase::after(tick)).luma());
            rhythms
                .extend((!cell.is_flashing()).then(|| (rhythm.collect::<Vec<_>>(), cell.symbol)));
        }
    });
    let symbols: BTreeSet<_> = rhythms.iter().map(|(_, symbol)| symbol).collect();
    let distinct: BTreeSet<_> = rhythms.iter().map(|(rhythm, _)| rhythm).collect();
    assert_eq!([symbols.len(), distinct.len(), rhythms.len()], [13; 3], "with the empty cell");
}

#[test]
fn the_levels_at_the_start_cannot_pass_the_top_one() {
    let error = Run::new(&ENTRY, &settings(&ENTRY, "colours=6 top=5"), 1).err().unwrap();
    assert_eq!(error.to_string(), "colours is 6, but top is only 5");
}

#[test]
fn a_click_puts_the_previewed_block_where_it_was_shown() {
    for col in 0..8 {
        let run = played(&ENTRY, "colours=9", 1, "a");
        let (at, cell) = run.board().preview(Pos::new(3, col)).unwrap();
        let after = played(&ENTRY, "colours=9", 1, &format!("a 2,{col}"));
        assert_eq!((at.col, after.board().cell(at).symbol), (col, cell.symbol));
    }
}

#[test]
fn in_the_largest_well_the_hand_and_where_it_lands_stay_in_view() {
    let mut run = played(&ENTRY, "rows=12 cols=12 colours=12", 1, "0,10");
    let view = sketch(&run.frame());
    assert!(!view[0][6..].contains('.') && !view[7][6..].contains('.'), "{view:?}");
}

#[test]
fn the_timed_mode_drops_by_itself_and_sooner_as_the_score_grows() {
    let ends = |changes| stepped(&ENTRY, &settings(&ENTRY, changes), 1, 999).board().ending();
    assert_eq!([ends("mode=calm"), ends("mode=timed")], [None, Some("The well overflows")]);
    assert_eq!([0, 1000, 1_000_000].map(time_limit), [300, 150, 60]);
}

#[test]
fn the_computer_lasts_twice_as_long_as_spreading_the_pairs_evenly() {
    let evenly = |seed| played(&ENTRY, "", seed, &"0,0 0,2 0,4 0,6 ".repeat(99)).board().steps();
    let computer =
        |seed| stepped(&ENTRY, &settings(&ENTRY, "player=auto"), seed, 999).board().steps();
    let [evenly, computer] = [(0..20).map(evenly).sum::<u64>(), (0..20).map(computer).sum()];
    assert!(computer > 2 * evenly, "{computer} pairs against {evenly}");
}
