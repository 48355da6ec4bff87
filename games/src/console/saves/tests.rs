use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use rand::{RngExt, SeedableRng};

use crate::engine::Rng;
use crate::platform::{Config, Console, Event, Key, SaveWriter, Saved, ScoreTable, Slot, Storage};

#[derive(Default)]
struct Memory {
    slots: BTreeMap<String, String>,
    /// How many more writes will succeed. `None` means that all will.
    writes_left: Option<u32>,
}

impl Storage for Memory {
    fn read(&mut self, slot: Slot<'_>) -> Result<Option<String>, String> {
        Ok(self.slots.get(&format!("{slot:?}")).cloned())
    }

    fn write(&mut self, slot: Slot<'_>, value: Option<&str>) -> Result<(), String> {
        match value {
            _ if self.writes_left == Some(0) => return Err("full".into()),
            Some(value) => self.slots.insert(format!("{slot:?}"), value.into()),
            None => self.slots.remove(&format!("{slot:?}")),
        };
        self.writes_left = self.writes_left.map(|left| left - 1);
        Ok(())
    }
}

const TABLES: [Slot<'_>; 2] = [Slot::Record("snake", "standard"), Slot::Record("snake", "speed=9")];

#[test]
fn saves_are_handed_over_once_for_each_change() {
    let mut console = Console::new(Config::built_in(1));
    let mut after = |key| {
        console.handle(Event::Key(key));
        console.tick();
        console.take_changed_saves().map(|saved| saved.settings["snake"].len())
    };
    let keys = [Key::Char('x'), Key::Right, Key::Down, Key::Right];
    assert_eq!(keys.map(&mut after), [None, Some(1), None, Some(2)]);
}

/// One of several consoles on one storage, and all the games that it has played for each table.
struct Player {
    name: &'static str,
    writer: SaveWriter,
    saved: Saved,
    games: [Vec<(&'static str, i64)>; 2],
}

impl Player {
    /// Starts a game, raises the last game's score, or gives the last game initials.
    fn play(&mut self, rng: &mut Rng) {
        let table = rng.random_range(0..2);
        let games = &mut self.games[table];
        match (games.last_mut(), rng.random_range(0..4)) {
            (Some((name @ "", _)), 0) => *name = self.name,
            (Some(("", score)), 1 | 2) => *score += rng.random_range(1..4),
            _ => games.push(("", rng.random_range(1..9))),
        }
        let places: Vec<_> = games.iter().map(|(name, score)| format!("{name} {score}")).collect();
        self.saved.insert(TABLES[table], &places.join(";"));
        self.saved.insert(Slot::Setting("snake", self.name), &format!("{}", self.games[0].len()));
    }
}

#[test]
fn consoles_that_save_in_any_order_keep_the_best_five_scores_and_each_others_settings() {
    for seed in 0..500 {
        let (mut rng, mut memory) = (Rng::seed_from_u64(seed), Memory::default());
        let mut players = ["A", "B", "C"].map(|name| {
            let (writer, saved) = (SaveWriter::new(Saved::default()), Saved::default());
            Player { name, writer, saved, games: Default::default() }
        });
        for _ in 0..25 {
            let player = &mut players[rng.random_range(0..3)];
            (0..2).for_each(|_| player.play(&mut rng));
            memory.writes_left = rng.random_ratio(1, 4).then(|| rng.random_range(0..2));
            let result = player.writer.save(&player.saved, &mut memory);
            assert_eq!(result.is_ok(), player.writer.has_saved(&player.saved));
        }
        memory.writes_left = None;
        for Player { name, writer, saved, games } in &mut players {
            writer.save(saved, &mut memory).unwrap();
            let setting = memory.read(Slot::Setting("snake", name)).unwrap();
            assert_eq!(setting.map_or(0, |text| text.parse().unwrap()), games[0].len());
        }
        for (index, slot) in TABLES.into_iter().enumerate() {
            let mut all: Vec<_> = players.iter().flat_map(|it| &it.games[index]).collect();
            all.sort_by_key(|(_, score)| -score);
            let stored = memory.read(slot).unwrap().unwrap();
            let places: Vec<_> = stored.split("; ").collect();
            let scores =
                places.iter().map(|place| ScoreTable::read("standard", place).0.best().unwrap());
            assert!(scores.eq(all.iter().take(5).map(|it| it.1)), "{seed}: {stored} of {all:?}");
            // Where equal scores share the last place, any of them may have it.
            for (name, score) in all.iter().filter(|it| all.get(5).is_none_or(|out| it.1 > out.1)) {
                assert!(places.contains(&format!("{name} {score}").trim()), "{seed}: {stored}");
            }
        }
    }
}

#[test]
fn finishing_a_game_leaves_the_one_that_another_console_has_saved_since() {
    let (mut memory, slot) = (Memory::default(), Slot::Unfinished("pente"));
    let mut writers = [(); 2].map(|()| SaveWriter::new(Saved::default()));
    let mut save = |console: usize, journal: Option<&str>| {
        let mut saved = Saved::default();
        journal.inspect(|journal| saved.insert(slot, journal));
        writers[console].save(&saved, &mut memory).unwrap();
        memory.read(slot).unwrap()
    };
    save(0, Some("first"));
    save(1, Some("second"));
    assert_eq!(save(0, None).as_deref(), Some("second"));
    assert_eq!(save(1, None), None);
}
