//! Prints the last moves and the ending of a game of Snake, 20 pictures a second, for `show -`.
//!
//! Its argument is the record to beat. The README's animation of a record is made with it.

use dot64_games::platform::{
    Button, Config, Console, Entry, Error, Input, Saved, Slot, TICKS_PER_SECOND,
};

const SEED: u64 = 4;

/// The key of a player who goes straight for the apple, and so bites the snake sooner or later.
fn towards_the_apple(rows: &[String]) -> Option<Button> {
    let find = |sign| rows.iter().enumerate().find_map(|(y, row)| Some((y, row.find(sign)?)));
    let (head, apple) = (find('H')?, find('*')?);
    let ways = [
        (apple.0 < head.0, Button::Up),
        (apple.0 > head.0, Button::Down),
        (apple.1 < head.1, Button::Left),
        (apple.1 > head.1, Button::Right),
    ];
    ways.into_iter().find(|&(is_nearer, _)| is_nearer).map(|(_, button)| button)
}

fn main() -> Result<(), Error> {
    let mut saved = Saved::default();
    saved.insert(Slot::Record("snake", "standard"), &std::env::args().nth(1).unwrap_or_default());
    let mut console = Console::new(Config { saved, ..Config::built_in(SEED) });
    console.play(Entry::find("snake")?)?;
    let (mut frames, mut last_step) = (Vec::new(), 0);
    while let Some(board) = console.board().filter(|board| board.ending().is_none()) {
        let is_new_step = std::mem::replace(&mut last_step, board.steps()) != board.steps();
        if let Some(button) = towards_the_apple(&board.symbols()).filter(|_| is_new_step) {
            console.handle(Input::Press(button));
        }
        console.tick();
        frames.push(console.canvas().frame());
    }
    frames.drain(..frames.len().saturating_sub(3 * TICKS_PER_SECOND as usize));
    frames.extend((0..7 * TICKS_PER_SECOND).map(|_| (console.tick(), console.canvas().frame()).1));
    frames.iter().step_by(3).for_each(|frame| println!("{}", frame.rows().join("/")));
    Ok(())
}
