//! The two layouts, their lights and sounds, and the cursor.

use super::*;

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
        run.game_mut().press(0, Action::Move(dir));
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
            let Pos { row, col } = table_layout::places()[zone.index()];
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

/// Each panel is tested in the layout that it is offered.
#[test]
fn sides_or_colours_free_zones_and_the_background_are_told_apart() {
    let middles = read(Source { path: "", text: PINWHEEL }).unwrap()[0].middles();
    let seats = [("b", "human"), ("b", "easy"), ("a", "easy"), ("rule", "adjacent")];
    for panel in every_panel().into_iter().chain(on_off_panels()) {
        for (name, value) in &seats[..if panel.is_small() { 4 } else { 1 }] {
            let mut settings = ENTRY.offered(panel);
            settings.set("b", "human").and(settings.set(name, value)).unwrap();
            let has_table = settings.word(&LAYOUT) == "values";
            let run = Run::new(&ENTRY, &settings, 1).unwrap().on_panel(panel);
            let owned: &[_] = if panel.is_colour() { &["r", "g", "b", "y"] } else { &["rb", "gy"] };
            let kinds = [&["a free zone", "nothing"], owned].concat();
            let script = "down+a ".repeat(if panel.is_small() { 10 } else { 4 });
            assert_told_apart(run, &script, 0, &kinds, |run, led| {
                let (dot, scale) = (run.dot_at(led)?, run.view().scale);
                let at = match table_layout::zone(Pos::new(dot.row.min(7), dot.col)) {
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
                    // The worth is recognised by its position, to the right of a dark column.
                    None => return (dot.col <= 4).then_some(1),
                };
                let (board, cell) = (run.board(), run.board().cell(at));
                match owned.iter().position(|symbols| symbols.contains(cell.symbol)) {
                    // The cursor and the zone that was just coloured are recognised by their
                    // blinking.
                    _ if cell.is_controlled() || cell.is_flashing() => None,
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
    let preview = |row, col| run.board().preview(Pos::new(row, col)).map(|(_, cell)| cell.symbol);
    assert_eq!([preview(0, 0), preview(5, 5), preview(0, 2)], [None, None, Some('g')]);
}

#[test]
fn the_cursor_reaches_every_free_zone_from_every_other() {
    let mut rng = rng(7);
    for _ in 0..60 {
        let middles = ZoneTiling::random(&mut rng).middles();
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
