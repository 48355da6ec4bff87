use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use rand::RngExt;

use super::reader::{MAX_BOARDS, read};
use super::table;
use super::tiling::{BOARD, Tiling};
use super::zone::Zone;
use super::{ENTRY, FORMAT, cursor};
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
use dot64_core::{Dir, Pos};

const PINWHEEL: &str = FORMAT.built_in[0].1;

fn rows(settings: &Settings) -> Vec<String> {
    stepped(&ENTRY, settings, 1, 0).board().symbols()
}

/// A script that clicks on the zones of these letters.
fn clicks(settings: &Settings, letters: &str) -> String {
    let cells = rows(settings).concat();
    let click = |letter| {
        let Pos { row, col } = BOARD.position(cells.find(letter).unwrap());
        format!("{row},{col} ")
    };
    letters.chars().filter(char::is_ascii_uppercase).map(click).collect()
}

/// Two people colour the zones of these letters in turn.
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

#[test]
fn scores_are_products_and_ties_go_to_the_higher_sum() {
    assert_scores(&ENTRY.settings());
}

#[test]
#[ignore = "needs DOT64_CORPUS"]
fn the_corpus_boards_load_and_score() {
    for name in ["boardA", "boardB", "boardC"] {
        let bytes = corpus(&format!("combocolor/{name}.txt"));
        let settings = loaded(&ENTRY, name, &bytes).unwrap();
        let text = String::from_utf8(bytes).unwrap();
        let written: Vec<_> = text.lines().filter(|line| !line.starts_with('#')).collect();
        assert_eq!(rows(&settings).concat(), written.concat());
        assert_scores(&settings);
    }
}

#[test]
fn turns_go_red_green_blue_yellow_and_b_says_the_totals() {
    let mut run = coloured(ENTRY.settings(), "SQUK W");
    assert_eq!(run.board().symbols()[0], "rrgggbbyyyy");
    for total in ["0:0", "G-4x0", "B0x2", "Y3x0", "R-6x3", "0:0"] {
        assert_eq!(run.game_mut().press(Action::B), Reply::Say(caption(total)));
    }
    assert_eq!(
        run.game_mut().press(Action::Click(Pos::new(0, 0))),
        Reply::Refused("That zone is taken")
    );
}

#[test]
fn under_adjacent_a_zone_must_touch_the_centre_or_a_coloured_zone() {
    let steps = |letters| coloured(settings(&ENTRY, "rule=adjacent"), letters).board().steps();
    assert_eq!([steps("S"), steps("AS"), steps("AC"), steps("ACS")], [0, 1, 2, 3]);
}

#[test]
fn on_the_board_the_sides_are_bright_and_dim_and_the_colour_to_play_glints() {
    let run = coloured(ENTRY.settings(), "SQUK");
    let look = |row, col| run.board().cell(Pos::new(row, col)).look;
    let looks = [look(0, 0), look(0, 2), look(0, 5), look(5, 5)];
    assert_eq!(looks, [Look::Glint(Level::Full), Look::DIM, Look::FULL, Look::OFF]);
    let selected = run.board().cell(run.board().focus().unwrap());
    assert_eq!(selected.look, Look::InHand(Level::Full, Blink::Slow));
    assert_eq!(run.tip().unwrap().as_str(), selected.label());
}

#[test]
fn the_table_has_the_zones_and_the_worth_of_one_in_the_light_of_the_side_to_move() {
    // Red has x3 and +4, green -6, blue x2 and yellow +1. Green points at the other x3.
    let mut run = coloured(ENTRY.offered(PanelSpec::BARE), "WSUA L");
    let picture = [
        "#-#,.-.-", //
        "#,....-.", //
        ",,,..-.-", //
        ",,,,....", //
        "-,,,.---", //
        ",,,...--", //
        ",,.....-", //
        "-,...---",
    ];
    assert_eq!(sketch(&run.frame()), picture);
    // The cursor blinks, and green's zone glints.
    let later = sketch(&run.frame_at(40));
    assert_eq!([&later[0], &later[4], &later[7]], ["#.#,.-.-", "-,,,.---", "+,...---"]);
}

#[test]
fn directions_move_over_the_table_and_each_row_has_its_worth_written() {
    let mut run = played(&ENTRY, "layout=values", 1, "");
    let mut written = [const { String::new() }; 8];
    for dir in [Dir::LEFT, Dir::RIGHT, Dir::RIGHT, Dir::LEFT].into_iter().chain([Dir::DOWN; 8]) {
        run.game_mut().press(Action::Move(dir));
        written.iter_mut().zip(sketch(&run.frame())).for_each(|(all, row)| *all += &row[4..]);
    }
    #[rustfmt::skip]
    assert_eq!(written.map(|row| row.replace('.', " ")), [
        " # # # # # # # #  #   #   #   #                 ",
        "  #   #   #   #  ### ### ### ### ### ### ### ###",
        " # # # # # # # #  #   #   #   #                 ",
        "                                                ",
        " ### ### ##  ### # # ### ##   #  ##  # # #   #  ",
        "  ##  ##   #  ## # #  ##   # ##    # # # ### ###",
        "   #   #  #    # ###   #  #   #   #  ### # # # #",
        " ### ### ### ###   # ### ### ### ###   # ### ###",
    ]);
    assert_eq!(run.tip(), None);
}

/// What the matrix says as a person colours each of these zones, and as any computer answers.
fn announced(changes: &str, letters: &str) -> Vec<String> {
    let (mut run, mut said) = (played(&ENTRY, changes, 3, ""), Vec::new());
    let cells = run.board().symbols().concat();
    for letter in letters.chars().filter(char::is_ascii_uppercase) {
        let click = Action::Click(BOARD.position(cells.find(letter).unwrap()));
        assert_eq!(run.game_mut().press(click), Reply::Done);
        loop {
            match run.game_mut().advance(&mut Work::slice()) {
                Progress::Announcing(words) => said.push(words.to_string()),
                Progress::NeedsInput | Progress::Over => break,
                _ => {}
            }
        }
    }
    said
}

#[test]
fn the_score_is_worked_out_after_a_persons_move_and_after_the_computers_first_two() {
    assert_eq!(
        announced("b=easy", "WXBE"),
        [
            "Red 0×3=0",
            "Green 4×0=0",
            "Blue 0×3=0",
            "Yellow 1×0=0",
            "Red 1×3=3",
            "Blue 2×3=6 ×Red=18"
        ]
    );
    assert_eq!(
        announced("b=human", "WXUV SLTM")[6..],
        ["Blue -6×2=-12 ×Red=216", "Yellow 4×2=8 ×Green=96"]
    );
    assert_eq!(announced("b=human", "WABC LDEF U")[8], "Red 4×(3+2)=20");
}

#[test]
fn a_person_who_has_not_begun_their_turn_is_told_the_scores_and_the_colour_to_play() {
    let tip = |panel: &str, script| {
        let run = played(&ENTRY, "b=easy layout=values", 3, script);
        run.on_panel(panel.parse().unwrap()).tip().map(|words| words.to_string())
    };
    // Red takes x3 and +1, and blue x3 and +2.
    assert_eq!(tip("8x8", "4,8 4,0 6,5").unwrap(), "You play Blue");
    assert_eq!(tip("8x8", "4,8 4,0 6,5 3,6").unwrap(), "18:0 You play Red");
    assert_eq!(tip("16x16", "4,8 4,0 6,5 3,6").unwrap(), "You play Red");
    assert_eq!(tip("8x8", "4,8 4,0 6,5 3,6 down"), None);
    assert_eq!(tip("8x8", "4,8 4,0 6,5 3,6 a a").unwrap(), "120:0");
}

fn notes(run: &Run) -> Vec<String> {
    run.game().notes().iter().map(|line| format!("{}: {}", line.text, line.value)).collect()
}

#[test]
fn a_tie_shows_the_sums_that_broke_it() {
    let ([(won, ..), _, (tied, ..), _], offered) = (GAMES, ENTRY.offered(PanelSpec::BARE));
    assert_eq!(announced("b=human", tied).last().unwrap(), "0:0 sums 10:-5");
    assert_eq!(
        notes(&coloured(offered.clone(), tied))[4..],
        ["Red + Blue: 10 + 0 = 10", "Green + Yellow: -5 + 0 = -5"]
    );
    assert_eq!(
        notes(&coloured(offered, won))[4..],
        ["Red x Blue: 42 x 18 = 756", "Green x Yellow: -30 x -20 = 600"]
    );
}

#[test]
fn a_board_too_large_for_the_matrix_gives_way_to_the_worth_of_the_computers_zone() {
    let (mut run, mut shown) = (played(&ENTRY, "b=easy", 3, ""), Vec::new());
    run.play(Some(&"4,8".parse().unwrap()), None, &mut |run, _| shown.push(sketch(&run.frame())));
    let plus_four = [
        "......-.", ".....---", "......-.", "........", ".....-.-", ".....-.-", ".....---",
        ".......-",
    ];
    assert!(shown.contains(&plus_four.map(String::from)), "{shown:?}");
}

#[test]
fn under_adjacent_the_table_shows_what_is_legal_and_flickers_what_the_cursor_would_open() {
    let lit = |run: &mut Run, tick| {
        let frame = sketch(&run.frame_at(tick));
        let is_lit = |zone: &Zone| {
            let Pos { row, col } = table::places()[zone.index()];
            frame[row].as_bytes()[col] != b'.'
        };
        Zone::all().filter(is_lit).map(Zone::letter).collect::<String>()
    };
    let changes = "b=human rule=adjacent layout=values";
    let mut run = played(&ENTRY, changes, 1, "");
    let (legal, promised) = (lit(&mut run, 8), lit(&mut run, 0));
    for zone in Zone::all() {
        let steps = coloured(settings(&ENTRY, changes), &zone.letter().to_string()).board().steps();
        assert_eq!(legal.contains(zone.letter()), steps == 1);
    }
    assert!(promised.len() > legal.len());
    assert_eq!(lit(&mut played(&ENTRY, changes, 1, "a"), 8), promised);
}

/// In the table and on the board, whichever the panel is offered.
#[test]
fn sides_or_colours_free_zones_and_the_background_are_told_apart() {
    let middles = read(Source { path: "", text: PINWHEEL }).unwrap()[0].middles();
    let seats = [("b", "human"), ("b", "easy"), ("a", "easy"), ("rule", "adjacent")];
    for panel in every_panel().into_iter().chain(on_off_panels()) {
        for (name, value) in &seats[..if panel.is_small() { 4 } else { 1 }] {
            let mut settings = ENTRY.offered(panel);
            settings.set("b", "human").and(settings.set(name, value)).unwrap();
            let has_table = settings.word(&super::LAYOUT) == "values";
            let run = Run::new(&ENTRY, &settings, 1).unwrap().on_panel(panel);
            let owned: &[_] = if panel.is_colour() { &["r", "g", "b", "y"] } else { &["rb", "gy"] };
            let kinds = [&["a free zone", "nothing"], owned].concat();
            let script = "down+a ".repeat(if panel.is_small() { 10 } else { 4 });
            assert_told_apart(run, &script, 0, &kinds, |run, led| {
                let (dot, scale) = (run.dot_at(led)?, run.view().scale);
                let at = match table::zone(Pos::new(dot.row.min(7), dot.col)) {
                    _ if !has_table && dot.col == BOARD.cols => return Some(1),
                    // The gaps between zones are in the last row and column of a cell.
                    _ if !has_table
                        && run.dot_at(Pos::new(led.row + scale - 1, led.col + scale - 1))
                            != Some(dot) =>
                    {
                        return None;
                    }
                    _ if !has_table => {
                        Some(dot).filter(|at| panel.is_colour() || middles.contains(at))?
                    }
                    Some(zone) => middles[zone.index()],
                    // The worth is known by its place, right of a dark column.
                    None => return (dot.col <= 4).then_some(1),
                };
                let (board, ink) = (run.board(), run.board().cell(at));
                match owned.iter().position(|symbols| symbols.contains(ink.symbol)) {
                    // The cursor and the zone just coloured are known by their blinking.
                    _ if ink.is_controlled() || ink.is_flashing() => None,
                    Some(owner) => Some(2 + owner),
                    None => board.preview(at).map(|_| 0),
                }
            });
        }
    }
}

#[test]
fn a_large_panel_shows_the_board_with_the_worth_of_a_zone_beside_it() {
    let on = |panel: &str| {
        let panel = panel.parse().unwrap();
        coloured(ENTRY.offered(panel), "SQUK").on_panel(panel)
    };
    assert_eq!(
        hues(&on("16x16-rgb").canvas_at(0))[2..13],
        [
            "RRGGGBBYYYY.....", //
            "RwGGBBpRRRY..R..",
            "RwwwBppRRcc.RRR.",
            "Rwwwppwwwcc..R..",
            "vccwwwwcvvc.....",
            "vvccw.wccvv.RRR.",
            "cvvcwwwwccv...R.",
            "ccwwwppwwwp.RRR.",
            "ccwwppvwwwp.R...",
            "pwwwpvvppwp.RRR.",
            "ppppvvppppp....."
        ]
    );
    // With four LEDs to a cell, there is a gap between two zones.
    let corner = hues(&on("32x32-rgb").canvas_at(0)).into_iter().skip(9).take(5);
    assert_eq!(
        corner.map(|row| row[1..15].into()).collect::<Vec<String>>(),
        ["RRR.GGGGG.BBB.", "R...GGG...B...", "R.w.GGG.BBB.p.", "R.w.....B...p.", "R.www.w.B.ppp."]
    );
}

#[test]
fn each_zone_is_heard_once() {
    assert_eq!(played(&ENTRY, "b=easy", 1, "").cues("right a"), [Cue::Place; 2]);
}

#[test]
fn the_preview_is_the_colour_to_play_on_a_legal_zone() {
    let run = coloured(ENTRY.offered(PanelSpec::BARE), "S");
    let preview = |row, col| run.board().preview(Pos::new(row, col)).map(|(_, ink)| ink.symbol);
    assert_eq!([preview(0, 0), preview(5, 5), preview(0, 2)], [None, None, Some('g')]);
}

fn written(tiling: &Tiling) -> String {
    let letter = |(at, zone): (Pos, Option<Zone>)| {
        [zone.map_or('Z', Zone::letter), if at.col == BOARD.cols - 1 { '\n' } else { ' ' }]
    };
    tiling.0.iter().flat_map(letter).collect()
}

#[test]
fn every_random_tiling_is_valid_and_they_use_every_shape() {
    let (mut shapes, mut texts) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..300 {
        let tiling = Tiling::random(&mut rng(seed));
        let text = written(&tiling);
        assert_eq!(read(Source { path: "", text: &text }), Ok(Vec::from([tiling.clone()])));
        assert!(texts.insert(text));
        for zone in Zone::all() {
            let cells: Vec<_> = tiling.cells(Some(zone)).collect();
            let offset = |at: &Pos| (at.row - cells[0].row, at.col.wrapping_sub(cells[0].col));
            shapes.insert(cells.iter().map(offset).collect::<Vec<_>>());
        }
    }
    assert_eq!(shapes.len(), 63, "there are 63 pentominoes, counting turns and flips");
}

#[test]
fn the_cursor_reaches_every_free_zone_from_every_other() {
    let mut rng = rng(7);
    for _ in 0..60 {
        let middles = Tiling::random(&mut rng).middles();
        for share in (1..=10).cycle().take(40) {
            let free: Vec<_> = Zone::all().filter(|_| rng.random_ratio(share, 10)).collect();
            for &start in &free {
                let (mut reached, mut next) = (Vec::from([start]), 0);
                while let Some(&from) = reached.get(next) {
                    let step = |dir| cursor::next(&middles, from, dir, free.iter().copied());
                    for to in Dir::FOUR.into_iter().filter_map(step) {
                        reached.extend(Some(to).filter(|to| !reached.contains(to)));
                    }
                    next += 1;
                }
                assert_eq!(reached.len(), free.len());
            }
        }
    }
}

#[test]
fn a_alone_plays_a_game_to_its_end_under_both_rules() {
    for changes in ["b=easy", "b=easy rule=adjacent board=random"] {
        let run = played(&ENTRY, changes, 1, &"a ".repeat(12));
        assert_eq!((run.board().steps(), run.board().ending().is_some()), (24, true));
    }
}

#[test]
fn every_saved_form_reads_as_the_clean_file() {
    let expected = rows(&ENTRY.settings());
    let spaced =
        |by: &str| PINWHEEL.split_inclusive(char::is_uppercase).collect::<Vec<_>>().join(by);
    for clean in [PINWHEEL.into(), PINWHEEL.to_lowercase(), spaced(" "), spaced(";")] {
        for (form, bytes) in saved_forms(&format!("# Un modèle\n{clean}")) {
            assert_eq!(rows(&loaded(&ENTRY, "my.txt", &bytes).unwrap()), expected, "{form}");
        }
    }
}

#[test]
fn a_file_may_hold_several_boards() {
    let both = format!("{}{PINWHEEL}", FORMAT.built_in[1].1);
    let mut settings = loaded(&ENTRY, "two.txt", both.as_bytes()).unwrap();
    assert_eq!(rows(&settings)[0], "UKKKILLLWWW");
    settings.set("board", "2").unwrap();
    assert_eq!(rows(&settings)[0], "SSQQQUUKKKK");
}

#[test]
fn errors_name_the_file_the_line_and_the_cause() {
    let changed = |from, to| PINWHEEL.replacen(from, to, 1);
    let cases = [
        ("# nothing\n".into(), "1: no board"),
        (changed("SCCAU", "SCYAU"), "4: 'Y' is not a zone"),
        (changed("SCCAU", "SCAU"), "4: a row has 11 letters, not 10"),
        (changed("SCCAUNNGGLL\n", ""), "11: a board has 11 rows; the one from line 2 has 10"),
        (changed("SCCAU", "SCZAU"), "4: Z is the sixth letter"),
        (changed("FZE", "FAE"), "7: Z is the sixth letter"),
        (changed("PPPPV", "PPPAV"), "12: every zone has 5 cells, but A has 6 and P has 4"),
        (changed("SSQQQUUKKKK", "KSQQQUUKKKS"), "2: zone K is in pieces"),
        (PINWHEEL.repeat(MAX_BOARDS + 1), "1202: a file holds at most 100 boards"),
        ("#".repeat(70_000), " too large"),
    ];
    for (text, expected) in cases {
        let error = loaded(&ENTRY, "my.txt", text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(&format!("my.txt:{expected}")), "{error}");
    }
}

#[test]
fn a_mutated_file_is_played_or_refused_by_line() {
    let mut rng = rng(5);
    for _ in 0..3000 {
        match loaded(&ENTRY, "my.txt", &mutated(PINWHEEL, &mut rng)) {
            Ok(settings) => assert_eq!(rows(&settings).len(), 11),
            Err(error) => {
                assert!(error.to_string().split(':').nth(1).unwrap().parse::<u8>().is_ok());
            }
        }
    }
}

#[test]
fn every_level_varies_with_the_seed() {
    for level in ["random", "easy", "medium", "hard"] {
        let settings = settings(&ENTRY, &format!("a={level} b={level}"));
        let opening = |seed| stepped(&ENTRY, &settings, seed, 4).board().symbols();
        assert!((1..6).any(|seed| opening(seed) != opening(0)), "{level}");
    }
}

#[test]
fn hard_moving_first_beats_taking_the_largest_zone_every_time() {
    // Clicks on zones that are taken are refused, so each turn takes the best that is left.
    let greedy = clicks(&ENTRY.settings(), "WXUV LMIJK EFGH ABCD NOPQRST");
    assert_eq!(played(&ENTRY, "a=hard b=human", 1, &greedy).board().winners(), [0]);
}
