//! Says how to reach a moment of a game again, as a command and as a test.

use std::fs;
use std::io::{self, Write};
use std::sync::Once;

use dot64_games::platform::{LevelFile, Moment};

use super::command::command_line;
use crate::printing::write_stderr;

/// A script that is longer than this goes into a file. It would push the panic's message off the
/// screen, and a Windows command line holds only 8191 characters.
const MAX_INLINE_SCRIPT: usize = 4000;

/// Prints how to reach the panic of a batch run. If runs panic on several threads, only the first
/// is reported.
pub fn report_panic(moment: &Moment) {
    static FIRST: Once = Once::new();
    FIRST.call_once(|| write_stderr(&report(moment, "this panic", Some("run"), &[])));
}

/// Makes the report. `goal` names the moment, and `options` go at the end of the command.
pub(super) fn report(
    moment: &Moment,
    goal: &str,
    subcommand: Option<&str>,
    options: &[String],
) -> String {
    let mut moment = moment.clone();
    moment.settings.locate_embedded_files(|file| store_level(file).ok());
    let (script, mut arguments) = (moment.script.to_string(), moment.arguments());
    let is_long = script.len() > MAX_INLINE_SCRIPT;
    // If the file cannot be written, the long text is printed after all.
    let store_if_long = |text: &str, suffix| is_long.then(|| store(text, suffix).ok()).flatten();
    if let Some(path) = store_if_long(&script, ".txt") {
        arguments
            .iter_mut()
            .filter(|word| **word == script)
            .for_each(|it| *it = format!("@{path}"));
    }
    let words = subcommand.map(String::from).into_iter().chain(arguments).chain(options.to_vec());
    let command = format!("\nTo reach {goal} again, run:\n\n{}\n\n", command_line(words));
    let test = moment.test().map(|test| match store_if_long(&test, ".rs") {
        Some(path) => format!("Or paste the test in {path:?} into your tests.\n\n"),
        None => format!("Or paste this into your tests:\n\n{test}\n"),
    });
    command + &test.unwrap_or_default()
}

/// Writes out a resumed game's copy of a level file whose original is gone, and returns its path.
/// It gets a folder of its own, because a setting names the level after the file.
fn store_level(file: &LevelFile) -> io::Result<String> {
    let folder = tempfile::Builder::new().prefix("dot64-report-").tempdir()?.keep();
    let name = file.name().replace(['/', '\\'], "_");
    let path = folder.join(format!("{name}.{}", file.format().extension()));
    fs::write(&path, file.text())?;
    Ok(path.display().to_string())
}

/// Writes a new file in the system's temporary folder, and returns its path.
fn store(text: &str, suffix: &str) -> io::Result<String> {
    let mut file = tempfile::Builder::new().prefix("dot64-report-").suffix(suffix).tempfile()?;
    file.write_all(text.as_bytes())?;
    Ok(file.keep()?.1.display().to_string())
}
