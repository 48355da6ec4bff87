mod files;
mod ladder;
mod play;
mod rules;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::ENTRY;
use crate::platform::Settings;

/// Returns a program with these comma-separated steps, repeated until it is long enough.
fn program(steps: &str) -> String {
    let lines = format!("{}\n", steps.replace(", ", "\n"));
    format!("; Test\nIN\n{}", lines.repeat(5_usize.div_ceil(lines.lines().count())))
}

/// Returns a terrain with these obstacles.
fn terrain(obstacles: &[(usize, usize)]) -> String {
    let row = |row| (0..30).map(move |col| if obstacles.contains(&(row, col)) { '#' } else { '_' });
    (0..20).flat_map(|number| row(number).chain(['\n'])).collect()
}

/// Returns settings with an open terrain, and with these programs loaded as `r1.rbt` and so on.
fn lineup(programs: &[&str], positions: &str) -> Settings {
    let file = |(number, steps): (usize, &&str)| (format!("r{number}.rbt"), program(steps));
    let mut settings = ENTRY.settings();
    settings.load(&(1..).zip(programs).map(file).collect::<Vec<_>>()).unwrap();
    settings.set("positions", positions).unwrap();
    settings
}
