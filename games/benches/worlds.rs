//! How the cost of a world grows with its size, and that of a field with its reach.
//!
//! `cargo bench -p dot64-games --bench worlds`
//!
//! Time is the thread's CPU time. Each run is repeated with the same seed, and each step counts at
//! its fastest. Starting a world counts towards memory, not time.

use std::error::Error;
use std::time::Duration;

use cpu_time::ThreadTime;
use dot64_games::platform::{Entry, Run, Settings};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// About 10,000, 100,000 and 1,000,000 cells.
const SIDES: [usize; 3] = [100, 316, 1024];
const REACHES: [usize; 3] = [2, 20, 200];
const FIELD_SIDE: usize = 512;
const REPEATS: usize = 7;

struct World {
    entry: &'static Entry,
    settings: Settings,
    steps: u64,
}

struct Cost {
    seconds_a_step: f64,
    peak_bytes: f64,
}

impl World {
    /// `usual` is each count at the game's default size, which has `usual_cells`.
    fn classic(
        game: &str,
        side: usize,
        steps: u64,
        usual_cells: usize,
        usual: &[(&str, usize)],
    ) -> Result<Self> {
        let (entry, cells) = (Entry::find(game)?, side * side);
        let mut settings = entry.settings();
        let counts = usual.iter().map(|&(name, count)| (name, count * cells / usual_cells));
        for (name, value) in [("rows", side), ("cols", side)].into_iter().chain(counts) {
            settings.set(name, &value.to_string())?;
        }
        Ok(Self { entry, settings, steps })
    }

    /// A square world of these states, with each cell drawn from `soup`.
    fn oscar(side: usize, steps: u64, states: &str, soup: &str) -> Result<Self> {
        let entry = Entry::find("oscar")?;
        let mut settings = entry.settings();
        let text =
            format!("world {side} {side} FFF\n{states}\nagent ({soup}) (0:{side},0:{side})\n");
        settings.load(&[("bench.txt".into(), text)])?;
        Ok(Self { entry, settings, steps })
    }

    fn step_times(&self) -> Result<Vec<Duration>> {
        let mut run = Run::new(self.entry, &self.settings, 1)?;
        let mut instants = Vec::new();
        run.play(None, Some(self.steps), &mut |_, _| instants.push(ThreadTime::now()));
        if run.board().steps() < self.steps {
            return Err(format!("{} ended early", self.entry.title).into());
        }
        Ok(instants.windows(2).map(|pair| pair[1].duration_since(pair[0])).collect())
    }
}

/// The worlds are timed in turn, so that a busy moment on the machine slows all of them alike.
fn costs(worlds: &[World]) -> Result<Vec<Cost>> {
    let mut best = Vec::new();
    for world in worlds {
        let mut times = Ok(Vec::new());
        let peak_bytes = allocation_counter::measure(|| times = world.step_times()).bytes_max;
        best.push((times?, peak_bytes as f64));
    }
    for _ in 1..REPEATS {
        for (world, (times, _)) in worlds.iter().zip(&mut best) {
            times.iter_mut().zip(world.step_times()?).for_each(|(old, new)| *old = new.min(*old));
        }
    }
    let cost = |(times, peak_bytes): (Vec<Duration>, f64)| {
        let seconds_a_step = times.iter().sum::<Duration>().as_secs_f64() / times.len() as f64;
        Cost { seconds_a_step, peak_bytes }
    };
    Ok(best.into_iter().map(cost).collect())
}

fn balls(side: usize) -> Result<World> {
    World::classic("balls", side, 20, 8 * 8, &[("count", 4)])
}

fn crowded_balls(side: usize) -> Result<World> {
    World::classic("balls", side, 20, 8 * 8, &[("count", 32)])
}

fn wator(side: usize) -> Result<World> {
    World::classic("wator", side, 60, 30 * 30, &[("fish", 100), ("sharks", 80)])
}

/// A small town is soon content, so only the first steps can be compared.
fn schelling(side: usize) -> Result<World> {
    World::classic("schelling", side, 5, 40 * 40, &[("count-a", 200), ("count-b", 250)])
}

fn life(side: usize) -> Result<World> {
    let states = "mineral off FFF
        var near
        sensor near glow 1
        status near < 3 off
        status near < 4 on
        status near > 3 off
        mineral on 000
        var glow 2
        var near
        field glow -1
        sensor near glow 1
        status near < 2 off
        status near < 4 on
        status near > 3 off";
    World::oscar(side, 20, states, "off,on")
}

/// A quarter of the cells hold a walker, which emits a field and moves away from the others'
/// fields.
fn field(reach: usize) -> Result<World> {
    let strength = reach + 1;
    let states = format!(
        "animal walker F00\nvar noise {strength}\nfield noise -1\nvar heard\nsensor heard noise -1"
    );
    World::oscar(FIELD_SIDE, 5, &states, "walker,void,void,void")
}

fn sizes(name: &str, world: fn(usize) -> Result<World>) -> Result<()> {
    let mut smaller: Option<(f64, Cost)> = None;
    let worlds = SIDES.into_iter().map(world).collect::<Result<Vec<_>>>()?;
    for (side, cost) in SIDES.into_iter().zip(costs(&worlds)?) {
        let cells = (side * side) as f64;
        let growth = smaller.map_or(String::new(), |(fewer, less)| {
            let tenfold = |more: f64, less: f64| 10.0 * (more / cells) / (less / fewer);
            let time = tenfold(cost.seconds_a_step, less.seconds_a_step);
            format!("{time:9.1} {:9.1}", tenfold(cost.peak_bytes, less.peak_bytes))
        });
        let (ms, speed) = (cost.seconds_a_step * 1e3, cells / cost.seconds_a_step / 1e6);
        println!("{name:10} {side:5} {ms:9.3} {speed:10.1} {:8.2} {growth}", cost.peak_bytes / 1e6);
        smaller = Some((cells, cost));
    }
    Ok(())
}

fn main() -> Result<()> {
    println!("The last two columns: the cost of ten times the cells, against the row above.");
    println!("world       side   ms/step  Mcells/s  peak MB      time    memory");
    sizes("Balls 1/16", balls)?;
    sizes("Balls 1/2", crowded_balls)?;
    sizes("Wa-Tor", wator)?;
    sizes("Schelling", schelling)?;
    sizes("Life", life)?;

    println!(
        "\nA field on {FIELD_SIDE}x{FIELD_SIDE}, against the first row and the cells in reach."
    );
    println!("reach   ms/step      time     cells");
    let in_reach = |reach: usize| (2 * reach + 1).pow(2) as f64;
    let mut first = None;
    let worlds = REACHES.into_iter().map(field).collect::<Result<Vec<_>>>()?;
    for (reach, cost) in REACHES.into_iter().zip(costs(&worlds)?) {
        let seconds = cost.seconds_a_step;
        let (time, cells) =
            (seconds / *first.get_or_insert(seconds), in_reach(reach) / in_reach(REACHES[0]));
        println!("{reach:5} {:9.3} {time:9.2} {cells:9.0}", seconds * 1e3);
    }
    Ok(())
}
