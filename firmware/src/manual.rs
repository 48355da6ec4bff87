//! Generates the package's man pages and shell completions from the command line's definition.

use std::path::Path;
use std::{fs, io};

use clap::CommandFactory;
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;
use dot64_games::platform::Catalogue;
use dot64_host::Failure;

use crate::cli::{Cli, game_names};

/// The sections of dot64(1) that cannot be generated from the options.
const MORE_SECTIONS: &str = include_str!("../package/dot64.roff");

pub(crate) fn write(folder: &Path) -> Result<(), Failure> {
    write_files(folder)
        .map_err(|error| Failure::System(format!("cannot write in {}: {error}", folder.display())))
}

fn write_files(folder: &Path) -> io::Result<()> {
    let mut command = Cli::command().mut_arg("game", |game| {
        game.value_parser(PossibleValuesParser::new(game_names(&Catalogue::built_in())))
    });
    clap_mangen::generate_to(command.clone(), folder)?;
    let page = folder.join("dot64.1");
    fs::write(&page, fs::read_to_string(&page)? + MORE_SECTIONS)?;
    for shell in [Shell::Bash, Shell::Fish, Shell::Zsh] {
        clap_complete::generate_to(shell, &mut command, "dot64", folder)?;
    }
    Ok(())
}
