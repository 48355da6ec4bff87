use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use rand::RngExt;

use super::*;
use crate::engine::Rng;
use crate::engine::journal::{self, Journal, SeriesState};
use crate::platform::{Entry, Limits, Settings};
use crate::testing::rng;

fn awkward_text(rng: &mut Rng, max_parts: usize) -> String {
    const PARTS: [&str; 24] = [
        "a",
        "b",
        "0",
        "4",
        "f",
        " ",
        "=",
        "%",
        "%41",
        "#",
        "\"",
        "'",
        "\\",
        "\n",
        "\r",
        "\t",
        "\0",
        "é",
        "Ж",
        "👩\u{200d}🚀",
        "\u{a0}",
        "\u{feff}",
        "\u{2028}",
        "\x1b",
    ];
    (0..rng.random_range(0..=max_parts)).map(|_| PARTS[rng.random_range(0..PARTS.len())]).collect()
}

fn settings_with_memory() -> Settings {
    let mut settings = Entry::find("lines").unwrap().settings();
    settings.has_memory = true;
    settings
}

fn memory_of(lines: &str) -> GameMemory {
    GameMemory::new(Memory::read(&format!("dot64 memory 1\n{lines}")).unwrap())
}

fn words(memory: &GameMemory) -> Vec<&str> {
    memory.values().words().collect()
}

#[test]
fn any_text_behaves_as_in_a_map_and_survives_the_store_a_journal_and_a_test_s_words() {
    let entry = Entry::find("lines").unwrap();
    let mut refusals = 0;
    for seed in 0..40 {
        let (mut rng, mut memory, mut model) = (rng(seed), GameMemory::default(), BTreeMap::new());
        for _ in 0..150 {
            let (name, value) = (awkward_text(&mut rng, 2), awkward_text(&mut rng, 16));
            let mut next: BTreeMap<String, String> = model.clone();
            next.insert(name.clone(), value.clone());
            next.retain(|_, value| !value.is_empty());
            let fits = next.iter().map(|(a, b)| a.len() + b.len()).sum::<usize>() <= 1024;
            assert_eq!(memory.remember(&name, &value), fits);
            if fits {
                model = next;
            }
            refusals += usize::from(!fits);
            assert_eq!(memory.recall::<String>(&name).as_ref(), model.get(&name));
        }
        let values = memory.values();
        assert_eq!(values.iter().collect::<BTreeMap<_, _>>(), model);
        assert_eq!(Memory::read(&values.stored().unwrap()).as_ref(), Ok(values));

        let (mut settings, mut typed, mut text) =
            (entry.settings(), settings_with_memory(), String::new());
        settings.memory = values.clone();
        for word in settings.memory_words().join(" ").split_whitespace() {
            let (name, value) = word.split_once('=').unwrap();
            typed.set(name, value).unwrap();
        }
        assert_eq!(typed.memory(), values);
        journal::write(&mut text, &settings, 1, SeriesState::default(), &[]).unwrap();
        assert!(text.starts_with("dot64 journal 2\n"));
        assert_eq!(
            Journal::read(entry, &text, Limits::default()).unwrap().settings.memory(),
            values
        );
    }
    assert!(refusals > 100, "{refusals}");
}

#[test]
fn a_journal_without_memory_is_still_version_1() {
    let (settings, mut text) = (Entry::find("lines").unwrap().settings(), String::new());
    journal::write(&mut text, &settings, 1, SeriesState::default(), &[]).unwrap();
    assert!(text.starts_with("dot64 journal 1\n"));
}

/// This is the format as it was first released, which every later release must read.
#[test]
fn version_1_is_stored_as_it_is_described() {
    let mut memory = GameMemory::default();
    assert!(memory.remember("solved", &3) && memory.remember("a = #1", &"Zoé L\n100%"));
    let text = "dot64 memory 1\na%20%3D%20%231=Zoé%20L%0A100%25\nsolved=3\n";
    assert_eq!(memory.values().stored().unwrap(), text);
    assert_eq!(Memory::read(text).as_ref(), Ok(memory.values()));
}

#[test]
fn a_file_that_a_person_has_edited_reads_like_a_clean_one() {
    let clean = Memory::read("dot64 memory 1\nname=Ada%20L\nshare=50%25\nsolved=3\n").unwrap();
    let edited = "\u{feff}\r\ndot64 memory 1 \r\n# Mine\r\n\tsolved = 3\r\n\r\nshare=50%\r\nname=Ada L\r\nsolved=3";
    assert_eq!(Memory::read(edited), Ok(clean));
}

#[test]
fn a_text_that_cannot_be_trusted_is_refused_with_its_cause() {
    let why = |text: &str| Memory::read(text).unwrap_err();
    assert_eq!(why("dot64 memory 2\nanything"), "is from a newer dot64");
    assert!(why("solved=3").starts_with("is damaged in line 1: the first line must be"));
    assert_eq!(why("dot64 memory 1\n\nsolved 3"), "is damaged in line 3: a line is NAME=VALUE");
    assert!(why("dot64 memory 1\na=1\na=2").starts_with("is damaged in line 3: this name"));
    assert!(why("dot64 memory 1\nsolved=3\0\0\0").starts_with("is damaged in line 2"));
    assert!(why("\0\0\0\0").starts_with("is damaged in line 1"));
    assert!(why(&"a".repeat(20_000)).starts_with("is larger than"));
}

#[test]
fn whatever_is_read_can_be_stored_and_read_again() {
    let mut rng = rng(1);
    let texts = (0..5_000).map(|_| format!("dot64 memory 1\n{}", awkward_text(&mut rng, 12)));
    let read: Vec<_> = texts.filter_map(|text| Memory::read(&text).ok()).collect();
    assert!(read.iter().filter(|memory| !memory.is_empty()).count() > 100);
    for memory in read {
        assert_eq!(Memory::read(&memory.stored().unwrap_or_default()), Ok(memory));
    }
}

#[test]
fn too_much_is_refused_and_the_old_value_stays() {
    let mut memory = memory_of("a=old");
    assert!(memory.remember("b", &"x".repeat(1019)));
    assert!(!memory.remember("a", &"older") && !memory.remember("c", &"x".repeat(1 << 20)));
    assert_eq!((memory.text("a").unwrap(), memory.text("c")), ("old".into(), None));
    assert_eq!(memory.problems().count(), 1);
    assert!(memory.refusal().unwrap().contains("no room to remember 'a'"));
    // A game that makes room and tries again has put the problem right.
    assert!(memory.remember("b", &"") && memory.remember("a", &"older"));
    assert_eq!((words(&memory), memory.problems().count()), (["a=older"].into(), 0));
}

#[test]
fn a_memory_that_is_already_too_full_is_whole_and_can_still_change() {
    let mut memory = memory_of(&format!("a=12\nb={0}\nc={0}", "x".repeat(900)));
    assert!(memory.remember("a", &13) && !memory.remember("a", &100));
    assert_eq!(memory.recall::<String>("c").unwrap().len(), 900);
}

#[test]
fn a_value_of_another_type_is_reported_and_copied_before_it_is_replaced() {
    let mut memory = memory_of("solved=many\nsolved.kept-1=earlier\nunused=1");
    assert_eq!(memory.recall::<u32>("solved"), None);
    assert!(memory.remember("solved", &1) && memory.remember("solved", &2));
    let expected = ["solved=2", "solved.kept-1=earlier", "solved.kept-2=many", "unused=1"];
    assert_eq!((words(&memory), memory.problems().count()), (expected.into(), 1));
    let problem = memory.problems().next().unwrap();
    assert!(["'many'", "valid u32", "'solved.kept-2'"].iter().all(|it| problem.contains(it)));

    // The copy reaches the saves even if a replay made it.
    let mut saved = Memory::default();
    memory.discard_changes();
    assert!(memory.take_changes(&mut saved));
    assert_eq!(saved.words().collect::<Vec<_>>(), ["solved.kept-2=many"]);
}

#[test]
fn a_game_that_reads_its_old_type_itself_gets_no_warning_and_no_copy() {
    let mut memory = memory_of("speed=1.5");
    assert_eq!((memory.recall::<u32>("speed"), memory.recall("speed")), (None, Some(1.5)));
    assert!(memory.remember("speed", &15));
    assert_eq!((words(&memory), memory.problems().count()), (["speed=15"].into(), 0));
}

#[test]
fn copies_take_no_room_from_the_game_and_a_value_that_cannot_be_copied_stays() {
    let mut memory = memory_of(&format!("a={}", "x".repeat(1000)));
    assert_eq!(memory.recall::<u32>("a"), None);
    assert!(memory.remember("a", &"y".repeat(1000)));
    assert_eq!(memory.recall::<u32>("a"), None);
    assert!(!memory.remember("a", &1));
    assert_eq!(memory.text("a").unwrap(), "y".repeat(1000));
}

#[test]
fn an_unchanged_value_is_no_change_and_allocates_nothing() {
    let mut memory = memory_of("best=12");
    memory.remember("best", &12);
    let used = allocation_counter::measure(|| {
        assert!(memory.remember("best", &12) && memory.recall("best") == Some(12));
    });
    assert_eq!((used.count_total, memory.has_changes()), (0, false));
}

#[test]
fn settings_refuse_too_much_and_can_give_an_empty_memory() {
    let mut settings = settings_with_memory();
    let error = settings.set("memory.a", &"x".repeat(1024)).unwrap_err().to_string();
    assert!(error.contains("'memory.a' does not fit") && !settings.is_memory_given(), "{error}");
    settings.set("memory.a", "1").unwrap();
    settings.set("memory", "none").unwrap();
    assert!(settings.is_memory_given() && settings.memory().is_empty());
    assert!(Entry::find("blocks").unwrap().settings().set("memory.a", "1").is_err());
}
