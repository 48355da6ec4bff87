use alloc::string::ToString;
use alloc::vec::Vec;
use alloc::{format, vec};

use dot64_games::platform::Slot;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::flash::BLANK;

/// A simulated NOR flash, in which programming only clears bits, and only erasing sets them.
#[derive(Clone)]
struct FakeFlash {
    bytes: Vec<u8>,
    erasures: [u32; BYTES / SECTOR],
    /// The number of operations so far.
    count: usize,
    /// The operation during which the power fails, and the damage that this leaves.
    cut: Option<(usize, Damage)>,
    worn: Vec<usize>,
    rng: Rng,
}

#[derive(Clone, Copy, Debug)]
enum Damage {
    NotBegun,
    FirstBytes,
    SomeBits,
    AllButABit,
    Finished,
}

const DAMAGES: [Damage; 5] =
    [Damage::NotBegun, Damage::FirstBytes, Damage::SomeBits, Damage::AllButABit, Damage::Finished];

impl FakeFlash {
    fn new() -> Self {
        let (bytes, rng) = (vec![BLANK; BYTES], Rng::seed_from_u64(1));
        Self { bytes, erasures: [0; BYTES / SECTOR], count: 0, cut: None, worn: Vec::new(), rng }
    }

    fn change(&mut self, at: usize, wanted: &[u8]) {
        let damage = match self.cut {
            Some((cut, _)) if self.count > cut => Damage::NotBegun,
            Some((cut, damage)) if self.count == cut => damage,
            _ if self.worn.contains(&(at / SECTOR)) => Damage::SomeBits,
            _ => Damage::Finished,
        };
        self.count += 1;
        let somewhere = self.rng.random_range(0..wanted.len());
        for (index, (byte, wanted)) in self.bytes[at..].iter_mut().zip(wanted).enumerate() {
            let changed_bits = match damage {
                Damage::NotBegun => 0,
                Damage::FirstBytes if index > somewhere => 0,
                Damage::SomeBits => self.rng.random(),
                Damage::AllButABit if index == somewhere => 0x7f,
                _ => 0xff,
            };
            *byte ^= (*byte ^ wanted) & changed_bits;
        }
    }

    fn after_restart(&self) -> Result<Saved, StoreError> {
        FlashStore::open(self).read(self)
    }
}

impl Flash for FakeFlash {
    fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn erase(&mut self, at: usize) {
        assert!(at.is_multiple_of(SECTOR));
        self.erasures[at / SECTOR] += 1;
        self.change(at, &[BLANK; SECTOR]);
    }

    fn program(&mut self, at: usize, page: &[u8; PAGE]) {
        assert!(at.is_multiple_of(PAGE));
        let wanted: Vec<_> =
            self.bytes[at..].iter().zip(page).map(|(old, new)| old & new).collect();
        self.change(at, &wanted);
    }
}

/// Makes saves in which all four kinds of data depend on `number`.
fn saves(number: usize, journal_bytes: usize) -> Saved {
    let mut saved = Saved::default();
    saved.insert(Slot::Record("snake", "edges=walls speed=7"), &number.to_string());
    saved.insert(Slot::Setting("connect4", "name-a"), &format!("Zoé {number}"));
    saved.insert(Slot::Unfinished("maze"), &format!("{number}\n{}", "a".repeat(journal_bytes)));
    saved.insert(Slot::Memory("sokoban"), &format!("dot64 memory 1\nsolved={number}\n"));
    saved
}

#[test]
fn a_power_cut_at_any_write_leaves_the_old_data_or_the_new() {
    let (mut chip, mut rng, mut old) = (FakeFlash::new(), Rng::seed_from_u64(2), Saved::default());
    let mut cuts = 0;
    // These saves go three times round the ring.
    for number in 0..150 {
        let new = saves(
            number,
            [0, 200, 3_000, 9_000, 30_000][rng.random_range(0..5)] / (1 + number % 2),
        );
        let save = |chip: &mut FakeFlash| {
            let mut store = FlashStore::open(chip);
            (0..number % 3).for_each(|_| store.erase_ahead(chip));
            store.save(&new, chip)
        };
        let mut whole = chip.clone();
        save(&mut whole).unwrap();
        assert_eq!(whole.after_restart().as_ref(), Ok(&new));
        let mut survivor = whole.clone();
        for cut in (chip.count..whole.count).flat_map(|cut| DAMAGES.map(|damage| (cut, damage))) {
            let mut torn = FakeFlash { cut: Some(cut), ..chip.clone() };
            save(&mut torn).ok();
            let found = torn.after_restart().unwrap();
            assert!(found == old || found == new, "save {number}, cut at {cut:?}");
            if rng.random_ratio(1, 20) {
                survivor = FakeFlash { cut: None, ..torn };
            }
            cuts += 1;
        }
        // Continue from what one of the cuts left.
        chip = survivor;
        save(&mut chip).unwrap();
        old = new;
        assert_eq!(chip.after_restart().as_ref(), Ok(&old));
    }
    assert!(cuts > 15_000 && chip.erasures.iter().sum::<u32>() > 128, "{cuts} {:?}", chip.erasures);
}

#[test]
fn wear_is_even_and_the_same_data_is_not_written_again() {
    let mut chip = FakeFlash::new();
    let mut store = FlashStore::open(&chip);
    store.save(&Saved::default(), &mut chip).unwrap();
    assert_eq!(chip.count, 0);
    for number in 0..4_096 {
        store.save(&saves(number, 800), &mut chip).unwrap();
        let count = chip.count;
        store.save(&saves(number, 800), &mut chip).unwrap();
        assert_eq!(chip.count, count);
    }
    assert_eq!(chip.erasures, [15; 64]);
}

#[test]
fn after_erasing_ahead_a_game_of_saves_needs_no_erasing() {
    let mut chip = FakeFlash::new();
    chip.bytes.fill(0);
    let mut store = FlashStore::open(&chip);
    (0..40).for_each(|_| store.erase_ahead(&mut chip));
    let erasures = chip.erasures;
    (0..512).for_each(|number| store.save(&saves(number, 0), &mut chip).unwrap());
    assert_eq!((chip.erasures, chip.after_restart()), (erasures, Ok(saves(511, 0))));
}

#[test]
fn worn_sectors_are_passed_over_and_failures_lose_nothing() {
    let mut chip = FakeFlash { worn: vec![1, 2, 40], ..FakeFlash::new() };
    let mut store = FlashStore::open(&chip);
    for number in 0..200 {
        store.save(&saves(number, 2_000), &mut chip).unwrap();
        assert_eq!(chip.after_restart(), Ok(saves(number, 2_000)));
    }
    assert_eq!(store.save(&saves(199, 70_000), &mut chip), Err(StoreError::TooLarge));
    chip.worn = (0..64).collect();
    for _ in 0..100 {
        assert_eq!(store.save(&saves(0, 30_000), &mut chip), Err(StoreError::WornOut));
    }
    assert_eq!(chip.after_restart(), Ok(saves(199, 2_000)));
}

#[test]
fn when_the_saves_are_full_a_memory_is_still_stored_and_nothing_stored_is_lost() {
    let (mut chip, mut expected) = (FakeFlash::new(), saves(0, 32_500));
    FlashStore::open(&chip).save(&expected, &mut chip).unwrap();
    // These saves go twice round the ring.
    for number in 1..16 {
        let (mut new, old) = (saves(number, 40_000), expected.clone());
        new.insert(Slot::Memory("other"), &"x".repeat(500 * number));
        expected.memory.clone_from(&new.memory);
        let save = |chip: &mut FakeFlash| FlashStore::open(chip).save(&new, chip);
        let mut torn = FakeFlash { cut: Some((chip.count + 60, Damage::SomeBits)), ..chip.clone() };
        assert_eq!((save(&mut torn), torn.after_restart()), (Err(StoreError::WornOut), Ok(old)));
        assert_eq!(save(&mut chip), Err(StoreError::TooLarge));
        assert_eq!(chip.after_restart().as_ref(), Ok(&expected));
        let count = chip.count;
        assert_eq!((save(&mut chip), chip.count), (Err(StoreError::TooLarge), count));
        let mut store = FlashStore::open(&chip);
        (0..100).for_each(|_| store.erase_ahead(&mut chip));
        assert_eq!(chip.after_restart().as_ref(), Ok(&expected));
    }
}

#[test]
fn a_memory_is_an_entry_that_older_firmware_keeps() {
    let mut saved = Saved::default();
    saved.insert(Slot::Memory("maze"), "x");
    let mut chip = holding(2, b"s\x07\0memory:\x04\0maze\x01\0x");
    assert_eq!(chip.after_restart().as_ref(), Ok(&saved));
    FlashStore::open(&chip).save(&saved, &mut chip).unwrap();
    assert_eq!(chip.count, 0);
}

fn holding(version: u8, contents: &[u8]) -> FakeFlash {
    let header =
        [b"d64s", &[version, 0, 0, 0], &[7, 0, 0, 0], &(contents.len() as u32).to_le_bytes()];
    let mut bytes = [header.map(|word| &word[..]).concat(), contents.into()].concat();
    bytes.extend(crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&bytes).to_le_bytes());
    let mut chip = FakeFlash::new();
    chip.bytes[SECTOR..][..bytes.len()].copy_from_slice(&bytes);
    chip
}

#[test]
fn version_1_is_read_as_it_is_described() {
    let contents = b"r\x05\0snake\x08\0standard\x02\x0012s\x05\0snake\x05\0speed\x01\x007u\x04\0maze\0\0\x01\0x";
    let mut expected = Saved::default();
    expected.insert(Slot::Record("snake", "standard"), "12");
    expected.insert(Slot::Setting("snake", "speed"), "7");
    expected.insert(Slot::Unfinished("maze"), "x");
    assert_eq!(holding(1, contents).after_restart(), Ok(expected));
}

#[test]
fn a_record_of_version_1_stays_in_first_place_of_a_table_of_version_2() {
    let mut chip = holding(1, b"r\x05\0snake\x08\0standard\x02\x0012");
    let mut saved = chip.after_restart().unwrap();
    assert_eq!(saved.records["snake"]["standard"].to_string(), "12");
    saved.insert(Slot::Record("snake", "standard"), "12; ZOÉ 9");
    FlashStore::open(&chip).save(&saved, &mut chip).unwrap();
    assert_eq!(chip.bytes[SECTOR + PAGE..][..8], *b"d64s\x02\0\0\0");
    assert_eq!(chip.after_restart(), Ok(saved));
}

#[test]
fn a_newer_version_is_left_untouched() {
    let mut chip = holding(3, b"anything");
    chip.bytes[2 * SECTOR] = 0;
    let mut store = FlashStore::open(&chip);
    assert_eq!(store.read(&chip), Err(StoreError::Newer));
    store.save(&saves(1, 0), &mut chip).unwrap();
    store.erase_ahead(&mut chip);
    assert_eq!(chip.count, 0);
}

#[test]
fn what_other_firmware_left_is_no_obstacle() {
    let mut rng = Rng::seed_from_u64(3);
    for _ in 0..20 {
        let mut chip = FakeFlash::new();
        rng.fill(&mut chip.bytes[..]);
        for page in chip.bytes.chunks_mut(PAGE).step_by(9) {
            page[..4].copy_from_slice(b"d64s");
            page[14..16].fill(if rng.random() { 0 } else { BLANK });
        }
        assert_eq!(chip.after_restart(), Ok(Saved::default()));
        FlashStore::open(&chip).save(&saves(1, 5_000), &mut chip).unwrap();
        assert_eq!(chip.after_restart(), Ok(saves(1, 5_000)));
    }
    for _ in 0..2_000 {
        let contents: Vec<u8> =
            (0..40).map(|_| b"rsu\0\0\0\x01\x02\xff1"[rng.random_range(0..10)]).collect();
        assert!(format::decode(&contents).unfinished.values().all(|text| text.len() < 40));
    }
}
