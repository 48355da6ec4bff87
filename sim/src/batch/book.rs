//! `book`: prints the opening book that `games/src/builtin/connect4/perfect/book.txt` holds.

use dot64_games::platform::connect4::make_book;
use dot64_host::Failure;

use crate::batch::output;

pub(crate) fn run() -> Result<(), Failure> {
    let stopped = make_book(|line| match output::print(line) {
        Ok(true) => Ok(()),
        last => Err(last),
    });
    stopped.or_else(|last| last.map(drop))
}
