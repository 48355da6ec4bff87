//! The slowest tick and the longest move of every game, played by the computer on the console.
//!
//! `cargo bench -p dot64-games --bench ticks [-- WORD]`. With a word, it runs only the cases that contain it.
//!
//! Each game is played on the bare matrix and on the largest colour panel, and a tick includes its drawing.
//! Time is the thread's CPU time. Each game is played three times, and each tick counts at its fastest.

use std::error::Error;
use std::time::Duration;

use cpu_time::ThreadTime;
use dot64_games::platform::{
    Button, CATALOGUE, Config, Console, Entry, Input, PanelSpec, TICKS_PER_SECOND,
};

const PI_SLOWDOWN: u32 = 15;
const TICKS: usize = 6000;
const REPLAYS: usize = 3;
const PANELS: [&str; 2] = ["8x8", "32x32-rgb"];

/// Each game with the settings that the console offers, and with its heaviest settings.
const CASES: &[(&str, &str)] = &[
    ("snake", "player=auto edges=walls"),
    ("connect4", "a=hard b=hard size=8x7"),
    ("connect4", "a=perfect b=perfect"),
    ("pente", "a=hard b=hard"),
    ("pente", "a=hard b=hard size=16"),
    ("drop", "player=auto"),
    ("drop", "player=auto rows=12 cols=12"),
    ("combocolor", "a=hard b=hard"),
    ("maze", "player=auto"),
    ("maze", "player=auto size=64 chasers=4 chase=astar"),
    ("lines", "player=auto"),
    ("lines", "player=auto size=12"),
    ("pacman", "player=auto"),
    ("pacman", "player=auto map=classic"),
    ("pacman", "player=classic map=classic maps=on"),
    ("robots", ""),
    ("robots", "terrain=fort robot-5=ghost robot-6=hunter energy=3000"),
    ("oscar", "world=life"),
    ("oscar", "world=sheep"),
    ("oscar", "file=walkers.txt"),
    ("balls", ""),
    ("balls", "rows=1024 cols=1024 count=300000"),
    ("schelling", ""),
    ("schelling", "rows=1024 cols=1024 count-a=300000 count-b=300000"),
    ("wator", ""),
    ("wator", "rows=1024 cols=1024 fish=116000 sharks=93000"),
    ("blocks", "player=auto speed=9"),
    ("bricks", "player=auto speed=9"),
    ("cycles", "a=hard b=hard speed=9"),
];

/// A world of the largest size for OSCAR. A quarter of its cells hold walkers, which repel each other.
const WALKERS: &str = "world 1024 1024 000
    animal walker F00
    var noise 20
    field noise -1
    var heard
    sensor heard noise -1
    agent (walker,void,void,void) (0:1024,0:1024)";

/// Plays a game, and returns the time of each tick and the most ticks from one step to the next.
fn play(
    game: &str,
    changes: &str,
    panel: PanelSpec,
) -> Result<(Vec<Duration>, u32), Box<dyn Error>> {
    let (mut console, entry) = (Console::new(Config::built_in(1)), Entry::find(game)?);
    console.set_panel(panel);
    for (name, value) in changes.split(' ').filter_map(|change| change.split_once('=')) {
        match name {
            "file" => console.settings_mut(entry).load(&[(value.into(), WALKERS.into())])?,
            _ => console.settings_mut(entry).set(name, value)?,
        }
    }
    console.play(entry)?;
    let (mut times, mut longest, mut since_step, mut steps) = (Vec::new(), 0, 0, 0);
    for _ in 0..TICKS {
        let start = ThreadTime::now();
        console.tick();
        times.push(start.elapsed());
        let board = console.board().ok_or("the game has gone")?;
        let is_over = board.ending().is_some();
        since_step = if is_over || board.steps() != steps { 0 } else { since_step + 1 };
        (steps, longest) = (board.steps(), longest.max(since_step + 1));
        if is_over {
            console.handle(Input::Press(Button::A));
        }
    }
    Ok((times, longest))
}

/// The slowest tick, and the most ticks from one step to the next.
fn measure(game: &str, changes: &str, panel: PanelSpec) -> Result<(Duration, u32), Box<dyn Error>> {
    let (mut fastest, longest) = play(game, changes, panel)?;
    for _ in 1..REPLAYS {
        for (fastest, again) in fastest.iter_mut().zip(play(game, changes, panel)?.0) {
            *fastest = again.min(*fastest);
        }
    }
    Ok((fastest.into_iter().max().unwrap_or_default(), longest))
}

fn main() -> Result<(), Box<dyn Error>> {
    let has_case = |name| CASES.iter().any(|&(game, _)| game == name);
    if let Some(entry) = CATALOGUE.iter().find(|entry| !has_case(entry.name)) {
        return Err(format!("{} needs a line in CASES", entry.name).into());
    }
    let headings = format!(" {:>12} {:>9} {:>12}", "slowest tick", "on a Pi 3", "longest step");
    let names = PANELS.map(|panel| format!("{panel:>width$}", width = headings.len()));
    println!("{:66}{}", "", names.concat());
    println!("{:66}{}", "", headings.repeat(PANELS.len()));
    let word = std::env::args().skip(1).find(|word| word != "--bench").unwrap_or_default();
    for (game, changes) in CASES.iter().filter(|case| format!("{case:?}").contains(&word)) {
        print!("{game:11}{changes:55}");
        for panel in PANELS {
            let (slowest, longest) = measure(game, changes, panel.parse()?)?;
            let [here, on_a_pi] =
                [slowest, slowest * PI_SLOWDOWN].map(|time| time.as_secs_f64() * 1000.0);
            let seconds = f64::from(longest) / f64::from(TICKS_PER_SECOND);
            print!(" {here:9.2} ms {on_a_pi:6.1} ms {seconds:10.1} s");
        }
        println!();
    }
    Ok(())
}
