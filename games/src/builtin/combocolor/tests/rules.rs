//! Scoring, legal moves, random tilings and the computer player.

use super::*;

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
        assert_eq!(run.game_mut().press(0, Action::B), Reply::Say(caption(total)));
    }
    assert_eq!(
        run.game_mut().press(0, Action::Click(Pos::new(0, 0))),
        Reply::Refused("That zone is taken")
    );
}

#[test]
fn under_adjacent_a_zone_must_touch_the_centre_or_a_coloured_zone() {
    let steps = |letters| coloured(settings(&ENTRY, "rule=adjacent"), letters).board().steps();
    assert_eq!([steps("S"), steps("AS"), steps("AC"), steps("ACS")], [0, 1, 2, 3]);
}

fn written(tiling: &ZoneTiling) -> String {
    let letter = |(at, zone): (Pos, Option<Zone>)| {
        [zone.map_or('Z', Zone::letter), if at.col == BOARD.cols - 1 { '\n' } else { ' ' }]
    };
    tiling.0.iter().flat_map(letter).collect()
}

#[test]
fn every_random_tiling_is_valid_and_they_use_every_shape() {
    let (mut shapes, mut texts) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..300 {
        let tiling = ZoneTiling::random(&mut rng(seed));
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
fn a_alone_plays_a_game_to_its_end_under_both_rules() {
    for changes in ["b=easy", "b=easy rule=adjacent board=random"] {
        let run = played(&ENTRY, changes, 1, &"a ".repeat(12));
        assert_eq!((run.board().steps(), run.board().ending().is_some()), (24, true));
    }
}

#[test]
fn every_skill_varies_with_the_seed() {
    for skill in ["random", "easy", "medium", "hard"] {
        let settings = settings(&ENTRY, &format!("a={skill} b={skill}"));
        let opening = |seed| stepped(&ENTRY, &settings, seed, 4).board().symbols();
        assert!((1..6).any(|seed| opening(seed) != opening(0)), "{skill}");
    }
}

#[test]
fn hard_moving_first_beats_taking_the_largest_zone_every_time() {
    // Clicks on zones that are taken are refused, so each turn takes the best that is left.
    let greedy = clicks(&ENTRY.settings(), "WXUV LMIJK EFGH ABCD NOPQRST");
    assert_eq!(played(&ENTRY, "a=hard b=human", 1, &greedy).board().winners(), [0]);
}
