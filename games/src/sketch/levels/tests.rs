use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use dot64_core::text::decode;
use rand::RngExt;

use super::reader::MAX_LEVELS;
use super::*;
use crate::engine::entry::Entry;
use crate::platform::{CATALOGUE, Catalogue};
use crate::prelude::*;
use crate::sketch::world::MAX_SIDE;
use crate::testing::{mutated, rng, saved_forms};

/// Draws its level, and goes on to the next one at A. It accepts any level without an `x`.
#[derive(Default)]
struct Viewer(LevelMap);

impl Sketch for Viewer {
    const LEVELS: &str = "
        ; $ is a box.
          ##
        #@ $.

        @
    ";

    fn check_level(level: &LevelMap) -> Result<(), LevelError> {
        level.find('x').next().map_or(Ok(()), |at| Err(LevelError::at(at, "no x, please")))
    }

    fn start(&mut self, play: &mut Play) {
        self.0 = play.level();
    }

    fn update(&mut self, play: &mut Play) {
        if play.pressed(Button::A) {
            let next = play.next_level();
            play.score(next.map_or(100, |level| level.number()));
            self.0 = play.level();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        for (at, _) in self.0.cells().filter(|&(_, character)| character != ' ') {
            canvas.dot(at, Rgb888::WHITE);
        }
    }
}

fn viewer() -> Entry {
    Entry::of_checked_sketch::<Viewer>("viewer").unwrap()
}

/// Each level of a file as its padded rows with `/` between them, or the file's error.
fn levels_of(file: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    let mut settings = viewer().settings();
    settings.load(&[("a.txt".into(), decode(file.as_ref()))]).map_err(|it| it.to_string())?;
    let (_, first) = settings.numbered_level().unwrap();
    let rows = |map: LevelMap| format!("{map:?}").lines().skip(1).collect::<Vec<_>>().join("/");
    Ok(text_of(first).levels().map(|level| rows(level.to_map())).collect())
}

#[test]
fn leading_spaces_count_short_rows_are_padded_and_comments_are_skipped() {
    let levels = levels_of("; first\n  #\n; not a row\n @ é\n\n\n\n  ; second\n $\n");
    assert_eq!(levels.unwrap(), ["  # / @ é", " $"]);
}

#[test]
fn a_file_gives_the_same_levels_however_it_was_saved_unless_that_is_ambiguous() {
    let clean = ";é\n  ###\n##@ #\n\n# é\n";
    for (form, bytes) in saved_forms(clean) {
        match form {
            "tabs" => assert_eq!(
                levels_of(bytes).unwrap_err(),
                "a.txt:2: a tab could stand for any number of cells; use spaces (level 1, column 1)"
            ),
            // Blank lines separate levels, so this is another file.
            "blank lines inside" => assert_eq!(levels_of(bytes).unwrap().len(), 3),
            _ => assert_eq!(levels_of(bytes).unwrap(), ["  ###/##@ #", "# é"], "{form}"),
        }
    }
    assert_eq!(levels_of("#\t\n\t\n@\t \n").unwrap(), ["#", "@"]);
}

#[test]
fn the_headings_of_sokoban_collections_are_not_rows() {
    for file in [
        "; 1\n\n #\n#@\n\n; 2\n'The cellar'\n\n$.\n",
        ";1\n #\n#@\n;2\n$.\n",
        "; Level 1\n #\n#@\n; Level 2\n$.\n",
        "Level 1\n'A start'\n #\n#@\n\nLEVEL 2: The cellar\n$.\n",
        "Description: Two rooms.\n\n             Both are easy.\n\n #\n#@\n\nLevel 2\n'OH!'\n$.\n",
        "Title: Set\nDescription: Two rooms,\n   and a box\nEmail:\n\n #\n#@\nTitle: 1\n$.\nTitle: 2\n",
        " #\n#@\nAuthor: Ada\nComment:\nHard.\n\n#1 of 2\nComment-End:\nComment: easy\n$.\n",
    ] {
        assert_eq!(levels_of(file).unwrap(), [" #/#@", "$."], "{file}");
    }
    // Rows of letters and colons stay rows, and a comment that only begins with a digit is no heading.
    assert_eq!(levels_of("Title: a\nooo:o\n; 2 keys\nlevel\n").unwrap(), ["ooo:o/level"]);
    assert_eq!(literal("\n        Comment: a\n\n        ooo").levels().count(), 1);
}

#[test]
fn an_error_names_its_line_its_level_and_its_column() {
    let error = |file: &str| levels_of(file).unwrap_err();
    assert_eq!(error("#\n\n##\n; note\n#x\n"), "a.txt:5: no x, please (level 2, column 2)");
    assert_eq!(error("; nothing\n\n"), "a.txt:1: there is no level; write rows of characters");
    assert!(error("#\n#\x1b[2J").starts_with("a.txt:2: there is an invisible character"));
    let map = LevelMap::new(0, ["# ", "#?"].into_iter());
    assert_eq!(map.allow_only("#?"), Ok(()));
    let message = "unknown character '?'; a level has only spaces and #@";
    assert_eq!(map.allow_only("# @"), Err(LevelError::at((1, 1), message)));
}

#[test]
fn an_error_outside_the_level_is_reported_at_its_nearest_row() {
    let text = LevelText::of_file(Source { path: "a", text: "\n#\n#\n" });
    let error = |check| text.check(check).unwrap_err().to_string();
    assert_eq!(error(|_| Err(LevelError::new("empty"))), "a:2: empty (level 1)");
    assert_eq!(error(|_| Err(LevelError::at((-3, -1), "up"))), "a:2: up (level 1, column 1)");
    assert_eq!(error(|_| Err(LevelError::at((0, 9), "down"))), "a:3: down (level 1, column 1)");
}

#[test]
fn each_limit_is_reached_and_one_more_is_refused_at_its_line() {
    let block = |width: usize, height| ("#".repeat(width) + "\n").repeat(height);
    for (fits, more, start) in [
        (block(128, 128), "#", "a.txt:129: the level is too large, at 128x129"),
        (block(1, MAX_SIDE), "#", "a.txt:1025: the level is too large, at 1x1025"),
        ("#".repeat(MAX_SIDE), "#", "a.txt:1: the level is too large, at 1025x1"),
        ("#\n\n".repeat(MAX_LEVELS), "#", "a.txt:2001: too many levels; the limit is 1000"),
        (format!("#\n{}", ";".repeat(MAX_BYTES - 2)), ";", "a.txt: too large"),
    ] {
        assert!(levels_of(&fits).is_ok(), "{start}");
        let error = levels_of(fits + more).unwrap_err();
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn random_levels_are_read_back_from_a_file_and_from_an_indented_literal() {
    let mut rng = rng(1);
    for _ in 0..300 {
        let (mut lines, mut expected) = (Vec::new(), Vec::new());
        for _ in 0..rng.random_range(1..5) {
            let mut rows = Vec::from([String::from("#")]);
            for _ in 0..rng.random_range(0..5) {
                let cell = |_| [' ', ' ', '#', '.', 'é', '箱', ':'][rng.random_range(0..7)];
                let cells: String = (0..7).map(cell).collect();
                rows.push(cells.trim_end().to_string() + "@");
            }
            let width = rows.iter().map(|row| row.chars().count()).max().unwrap();
            let padded: Vec<_> = rows.iter().map(|row| format!("{row:width$}")).collect();
            expected.push(padded.join("/"));
            lines.extend(rows);
            lines.push(["", "  ", "; 7", "Title: x"][rng.random_range(0..4)].into());
            lines.insert(rng.random_range(0..lines.len()), "; a note".into());
        }
        let file = lines.join(["\n", "\r\n", " \n"][rng.random_range(0..3)]);
        assert_eq!(levels_of(&file).as_ref(), Ok(&expected), "{file}");
        let indent = ["\n", "\n    ", "\n\t\t"][rng.random_range(0..3)];
        let indented = [indent, &lines.join(indent), indent].concat();
        assert_eq!(levels_of(literal(&indented).to_file()).as_ref(), Ok(&expected), "{indented}");
        if let Err(error) = levels_of(mutated(&file, &mut rng)) {
            assert!(error.starts_with("a.txt:"), "{error}");
        }
    }
}

#[test]
fn a_map_is_a_grid_whose_clones_change_separately() {
    let original = LevelMap::new(2, ["$ $", "#"].into_iter());
    let mut map = original.clone();
    for at in map.find('$') {
        map.set(at + Point::new(0, 1), '*');
    }
    for outside in [(-1, 0), (3, 0), (0, 2), (i32::MIN, i32::MAX)] {
        map.set(outside, '!');
        assert_eq!(map.get(outside), ' ');
    }
    assert_eq!(format!("{map:?} {original:?}"), "level 3\n$ $\n* * level 3\n$ $\n#  ");
    assert_eq!((map.size(), map.get((2, 1))), (Size::new(3, 2), '*'));
    assert_eq!((LevelMap::default().cells().count(), LevelMap::default().get((0, 0))), (0, ' '));
}

#[test]
fn a_game_starts_in_the_chosen_level_and_moves_on_to_the_end_of_its_file() {
    let mut game = Tester::new::<Viewer>(1, "");
    assert_eq!(game.picture()[..2], ["..##....", "##.##..."]);
    assert_eq!((game.play("a").score(), game.picture()[0].as_str()), (2, "#......."));
    assert_eq!((game.play(". a . a").score(), game.picture()[0].as_str()), (202, "#......."));
    assert_eq!(Tester::new::<Viewer>(1, "level=2").play("a").score(), 100);

    let mut game = Tester::with_level::<Viewer>(1, "level=2", "#\n\n ##\n\n  ###");
    assert_eq!(game.picture()[0], ".##.....");
    assert_eq!((game.play("a").score(), game.picture()[0].as_str()), (3, "..###..."));
}

#[test]
fn a_number_means_a_level_of_a_given_file_but_never_of_the_levels_folder() {
    let mut settings = viewer().settings();
    let mut set = |change: fn(&mut Settings), level| {
        change(&mut settings);
        let result = settings.set(LEVEL, level).map(|()| settings.get(LEVEL).unwrap().to_string());
        result.unwrap_or_else(|error| error.to_string())
    };
    assert_eq!(set(|it| it.offer("2.txt", "#\n\n#\n\n#").unwrap(), "2"), "2");
    assert_eq!(set(|_| {}, "3"), "level cannot be '3'; it takes 1-2|file-2 to file-2:3");
    assert_eq!(set(|it| it.load(&[("b.xsb".into(), "#\n\n#".into())]).unwrap(), "2"), "b:2");
    assert_eq!(set(|_| {}, "3"), "b.xsb has no level 3; it has 2");
    settings.pick(SketchLevels::<Viewer>::CHOICE, "2").unwrap();
    assert!(settings.numbered_level().unwrap().1.is_built_in);
}

#[test]
fn an_editor_follows_the_level_that_has_changed() {
    let mut settings = viewer().settings();
    settings.load(&[("a".into(), "#\n\n##".into())]).unwrap();
    for (text, level) in [("#\n\n#@", "a:2"), ("; hi\n#\n\n#@", "a:2"), ("#\n\n#@\n\n#", "a:3")] {
        let before = settings.clone();
        settings.offer("a", text).unwrap();
        settings.choose_edited_level(&before);
        assert_eq!(settings.get(LEVEL).unwrap().to_string(), level);
    }
}

/// A game whose declarations `FAULT` chooses. Those from 5 on are sound.
#[derive(Default)]
struct Faulty<const FAULT: u8>;

impl<const FAULT: u8> Sketch for Faulty<FAULT> {
    const LEVELS: &str = match FAULT {
        0 => "\n    #\n\n    ##\n    #?\n",
        1 => "\u{feff}#\r\n#\u{a0}#\r\n",
        2 | 3 => "",
        _ => "\u{feff}; Three\r\n\r\n#\r\n\r\n#\r\n\r\n#",
    };
    const SETTINGS: &[&Setting] =
        if FAULT == 3 || FAULT == 4 { &[&Setting::number("level", 1..=9, 7, "")] } else { &[] };

    fn check_level(level: &LevelMap) -> Result<(), LevelError> {
        level.allow_only("#")
    }

    fn update(&mut self, play: &mut Play) {
        match FAULT {
            3 => play.score(play.number(Self::SETTINGS[0])),
            _ => play.score(play.level().number()),
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.dot((0, 0), Rgb888::WHITE);
    }
}

fn refusal<S: Sketch>() -> String {
    Catalogue::empty().add::<S>("it").unwrap_err().to_string()
}

#[test]
fn a_mistake_in_the_built_in_levels_stops_the_game_from_being_added() {
    assert_eq!(
        refusal::<Faulty<0>>(),
        "it cannot be played: LEVELS:5: unknown character '?'; a level has only spaces and # \
         (level 2, column 6)"
    );
    assert!(refusal::<Faulty<1>>().contains("LEVELS:2: there is an invisible character"));
    // `include_str!` keeps the byte-order mark and the line ends of a file from Windows.
    assert_eq!(Tester::new::<Faulty<5>>(1, "level=3").play(".").score(), 3);
    assert_eq!(
        SketchLevels::<Faulty<5>>::FORMAT.numbered.map(|it| (it.count)(Faulty::<5>::LEVELS)),
        Some(3)
    );
}

#[test]
fn only_a_game_with_levels_gives_up_the_setting_called_level() {
    assert_eq!(Tester::new::<Faulty<3>>(1, "level=4").play(".").score(), 4);
    assert!(refusal::<Faulty<4>>().ends_with("is the console's own in a game that has LEVELS"));
}

#[test]
#[should_panic(expected = "add `const LEVELS`")]
fn asking_for_a_level_without_any_says_what_to_add() {
    Tester::new::<Faulty<2>>(1, "").play(".");
}

#[test]
fn a_files_kind_is_guessed_among_two_games_and_the_built_in_ones() {
    let own = [SketchLevels::<Viewer>::FORMAT, SketchLevels::<Faulty<5>>::FORMAT];
    let built_in = CATALOGUE.iter().flat_map(|entry| entry.settings).filter_map(|it| it.format);
    let formats: Vec<_> = own.into_iter().chain(built_in).collect();
    let guess = |text: &str| LevelFormat::guess(&formats, "a.txt", text).unwrap();
    for format in &formats[2..] {
        for (name, text) in format.built_in {
            assert_eq!(formats[guess(text)].noun, format.noun, "{name}");
        }
    }
    for text in ["#####\n#@$.#\n#####", "Title: Plain\n#####\n#@$.#\n#P $#\n#x $#\n# $.#\n#####"] {
        assert_eq!(guess(text), 0, "{text}");
    }
    let reversed = [own[1], own[0]];
    assert_eq!(LevelFormat::guess(&reversed, "a.txt", "#@$.#"), Some(1));
}

macro_rules! ten {
    () => {
        "#\n\n#\n\n#\n\n#\n\n#\n\n#\n\n#\n\n#\n\n#\n\n#\n\n"
    };
}

/// Has so many levels that random choices would miss most, and panics in one of them.
#[derive(Default)]
struct Long;

impl Sketch for Long {
    const LEVELS: &str = concat!(ten!(), ten!(), ten!(), ten!(), ten!(), ten!(), "!\n\n", ten!());

    fn update(&mut self, play: &mut Play) {
        assert_eq!(play.level().get((0, 0)), '#', "the odd one");
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.dot((0, 0), Rgb888::WHITE);
    }
}

#[test]
#[should_panic(expected = "the odd one")]
fn the_checks_play_every_built_in_level() {
    Tester::check::<Long>();
}
