use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use rand::seq::IndexedRandom;

use super::super::memory::{MAX_BYTES, MEGABYTE};
use super::{FORMAT, built_in, count, go_to, refusal, rules_of, run};
use crate::engine::{Progress, Work};
use crate::testing::rng;

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|n| line(n) + "\n").collect()
}

fn peak_bytes(job: impl FnOnce()) -> u64 {
    allocation_counter::measure(job).bytes_max
}

fn life(size: &str, cells: &str) -> String {
    rules_of("life", size, &format!("agent (dead,live) {cells}"))
}

#[test]
fn what_is_too_large_is_refused_before_memory_is_taken() {
    let world = |rest: String| format!("world 1024 1024 000\nanimal a F00\nvar f\n{rest}");
    let cases = [
        ("world 1025 1 000".into(), "1: '1025' cannot be the number of rows; it takes 1-1024"),
        ("world 1 0 000".into(), "1: '0' cannot be the number of columns"),
        ("world 99999999999999999999 1 000".into(), "1: '99999999999999999999' cannot be"),
        (world("agent a (0:99999999999,0)".into()), "4: '99999999999' is outside the world"),
        (world("agent a (0:1024,0:1024)\n".repeat(9000)), "20: the 'agent' lines so far cover"),
        (world(lines(8, |n| format!("var v{n}"))), "1: a 'world' of 1024x1024 with 9 variables"),
        (world(lines(32, |n| format!("var v{n}"))), "35: 'v31' is one too many; the limit is 32"),
        (world(lines(200, |n| format!("animal s{n} F00"))), "203: 's199' is one too many"),
        (world("birth a\n".repeat(17)), "20: 'birth' is one too many; the limit is 16"),
        (world("status a\n".repeat(257)), "260: 'status' is one too many; the limit is 256"),
        (world("sensor f f 1\n".repeat(33) + "field f 0"), "36: 'sensor' is one too many"),
        (world("var x 1e10".into()), "4: '1e10' is too large"),
        (world("var x 0.0000001".into()), "4: '0.0000001' is too small"),
        (world("var x 2000000\nfield x -1".into()), "4: '2000000' is too large; a field goes"),
        (world("field f 1001".into()), "4: '1001' is too large; PER_CELL goes up to 1000"),
        (world(format!("var {}", "x".repeat(41))), "is longer than 40 letters"),
        ("#".repeat(FORMAT.max_bytes + 1), "too large; the limit for world files"),
    ];
    for (file, message) in cases {
        let bytes = peak_bytes(|| assert!(refusal(&file).contains(message), "{}", refusal(&file)));
        assert!(bytes < 8 * MEGABYTE, "{message}");
    }
}

#[test]
fn the_heaviest_world_that_is_accepted_keeps_to_the_limit() {
    let fields = lines(3, |n| format!("var f{n} 9\nfield f{n} -1\nsensor s f{n} 1"));
    let file =
        format!("world 1024 1024 000\nanimal a F00\nvar s\nvar t\n{fields}agent a (0:99,0:99)");
    assert!((MAX_BYTES * 9 / 10..MAX_BYTES).contains(&peak_bytes(|| drop(run(&file, 1, 1)))));
    assert!(refusal(&(file + "\nvar more")).contains("needs 99 MB, and the limit is 96 MB"));
}

#[test]
fn the_memory_of_life_grows_with_its_cells() {
    let small = peak_bytes(|| drop(run(life("324 324", "(0:324,0:324)"), 1, 1)));
    let large = peak_bytes(|| drop(run(life("1024 1024", "(0:1024,0:1024)"), 1, 1)));
    assert!(large < 64 * MEGABYTE && large < 11 * small, "{small} {large}");
}

#[test]
fn a_large_world_takes_many_ticks_and_shows_only_whole_steps() {
    let mut run = run(life("400 400", "(0:400,0:400)"), 1, 0);
    let look = |run: &crate::platform::Run| (run.board().symbols(), run.board().stats());
    let (before, mut ticks) = (look(&run), 1);
    while run.game_mut().advance(&mut Work::slice()) == Progress::Working {
        assert!(look(&run) == before);
        ticks += 1;
    }
    assert!(ticks > 5 && look(&run) != before, "{ticks}");
}

#[test]
fn no_world_depends_on_slicing_or_allocates_as_it_runs() {
    for (name, _) in FORMAT.built_in {
        let mut runs = [1, u32::MAX].map(|work| built_in(name, 2).sliced(work));
        assert_eq!(peak_bytes(|| runs.iter_mut().for_each(|run| _ = go_to(run, 40))), 0);
        assert_eq!(runs[0].board().symbols(), runs[1].board().symbols(), "{name}");
    }
}

#[test]
fn extreme_numbers_never_overflow_and_counts_stay_true() {
    let mut rng = rng(5);
    for seed in 0..300 {
        let mut any =
            |words: &'static str| *words.split(' ').collect::<Vec<_>>().choose(&mut rng).unwrap();
        let mut file = String::from("world 5 6 000\nagent (void,void,a,b,c) (0:5,0:6)\n");
        for name in ["a", "b", "c"] {
            const NUMBERS: &str = "0 1 -1 0.000001 1e9 -1e9";
            const STATES: &str = "a b c void";
            let [step, weight, limit] = [NUMBERS; 3].map(&mut any);
            let [born, left, next] = [STATES; 3].map(&mut any);
            let [initial, slope] = ["0 1e6 -1e6 f g", "0 1000 -1e9 -0.000001"].map(&mut any);
            let [emitted, sensed, fed] = ["f g"; 3].map(&mut any);
            file += &format!(
                "animal {name} F00\nvar f {initial} {step}\nvar g f {step}\n\
                 field {emitted} {slope}\nsensor {fed} {sensed} {weight}\n\
                 birth f > {limit} {born}\ntrace g < {limit} {left}\nstatus g > {limit} {next}\n"
            );
        }
        let run = run(file + "mineral d FFF\nvar f\nvar g\nfield f 0\nfield g 0", seed, 40);
        for (name, symbol) in [("a", 'a'), ("b", 'b'), ("c", 'c')] {
            assert_eq!(count(&run, name), super::cells(&run, symbol).len() as u64);
        }
    }
}
