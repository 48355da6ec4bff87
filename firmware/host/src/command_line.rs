//! Parses the command line of `dot64` and `dot64-sim`, on which a word may be a game or a command.

use std::ffi::OsString;

use clap::{ArgMatches, Command};
use dot64_games::platform::Catalogue;

use crate::message;

/// Parses the arguments. On `--help` or a mistake, it prints a message and exits.
///
/// A later release may add a command that has the name of a user's game. The word then still means
/// the game, and the command is called `dot64-NAME`.
pub fn parse_arguments(
    mut command: Command,
    games: &Catalogue,
    given: impl IntoIterator<Item = OsString>,
) -> ArgMatches {
    let mut arguments = message::arguments(&command, given);
    for game in games.entries().iter().map(|entry| entry.name) {
        if command.find_subcommand(game).is_none() {
            continue;
        }
        let alias: &'static str = format!("dot64-{game}").leak();
        command = command.mut_subcommand(game, |hidden| hidden.visible_alias(alias));
        // A game's name may be typed in any case, but a command's may not.
        if let Some(word) = first_word(&command, &mut arguments).filter(|word| *word == game) {
            word.make_ascii_uppercase();
        }
    }
    command.get_matches_from(arguments)
}

/// The first argument that is neither an option nor the value of one.
fn first_word<'a>(command: &Command, arguments: &'a mut [OsString]) -> Option<&'a mut OsString> {
    let mut rest = arguments.iter_mut().skip(1);
    loop {
        let argument = rest.next()?;
        let Some(long) = argument.to_str().and_then(|word| word.strip_prefix("--")) else {
            return Some(argument);
        };
        let option = command.get_arguments().find(|option| option.get_long() == Some(long));
        if option.is_some_and(|option| option.get_action().takes_values()) {
            rest.next();
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::Args;
    use dot64_games::prelude::*;

    use super::*;
    use crate::{PlayOptions, ScoresOptions};

    #[derive(Default)]
    struct Blank;

    impl Sketch for Blank {
        fn update(&mut self, _: &mut Play) {}

        fn draw(&self, _: &mut Canvas) {}
    }

    /// What a line asks for, on a console that has a user's game of this name.
    fn meaning(own: &'static str, line: &str) -> String {
        let mut games = Catalogue::built_in();
        games.add::<Blank>(own).unwrap();
        let scores = ScoresOptions::augment_args(Command::new("scores"));
        let command = PlayOptions::augment_args(Command::new("dot64")).subcommand(scores);
        let matches = parse_arguments(command, &games, line.split(' ').map(OsString::from));
        let (verb, matches) = matches.subcommand().unwrap_or(("play", &matches));
        let game = matches.get_one::<String>("game").map(|word| games.find(word).unwrap().name);
        format!("{verb} {}", game.unwrap_or("all"))
    }

    #[test]
    fn a_users_game_keeps_its_name_when_a_command_takes_it() {
        assert_eq!(meaning("mine", "dot64 scores"), "scores all");
        assert_eq!(meaning("scores", "dot64 scores"), "play scores");
        assert_eq!(meaning("scores", "dot64 --state scores --seed=1 scores"), "play scores");
        assert_eq!(meaning("scores", "dot64 dot64-scores scores"), "scores scores");
    }
}
