//! `wire --on usb`, which tries boards on a Pico through the link, and has it store the right one.
//!
//! A Pico sets up its pins only when it starts, so it restarts for each board that it tries. It
//! goes back to its stored board if this command ends without telling it to keep the new one.

use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use dot64_boards::{Board, Platform};
use dot64_core::{Image, PanelSpec};
use dot64_host::{Endpoint, Failure, Remote, print};
use dot64_link::{Picture, Reply, Request};

use crate::{BoardOutput, TestPanel, WireOptions};

/// The system may take this long to find the Pico again after a restart.
const RESTART_TIMEOUT: Duration = Duration::from_secs(20);
const RETRY_INTERVAL: Duration = Duration::from_millis(300);

/// Finds a Pico's wiring and stores it there. It starts from `board`, a name or a path, or else
/// from the Pico's own.
///
/// # Errors
/// If the board is refused, the Pico cannot be reached, or the wiring is not found.
pub fn wire_pico(
    endpoint: Endpoint,
    board: Option<&Path>,
    options: &WireOptions,
) -> Result<(), Failure> {
    let load = |path: &Path| Board::load(Platform::Pico, path).map_err(Failure::Input);
    let given = board.map(load).transpose()?;
    let output =
        options.output.as_deref().map(|path| BoardOutput::check(path, "choose another place"));
    let output = output.transpose()?;
    let mut remote = Remote::connect(endpoint.clone())?;
    let stored = Board::from_bytes(&ask_board(&mut remote, &Request::Board)?);
    let board = match given.or(stored) {
        Some(board) => board,
        None if options.as_is => {
            return Err(Failure::Input("the Pico has no board yet; name one with --board".into()));
        }
        None => {
            print("This is for a bare matrix. For another panel, start again with --board NAME.")?;
            load(Path::new(Platform::Pico.default_board().0))?
        }
    };

    let mut pico = Pico { endpoint, remote: Some(remote), panel: None };
    let found = options.find_board(&mut pico, &board)?;
    output.map(|output| output.save(Platform::Pico, &found)).transpose()?;
    ask_board(pico.restart_with(&found)?, &Request::KeepBoard)?;
    print(format_args!("The Pico has stored its board, with a panel of {}.", found.panel()))
        .map(drop)
}

struct Pico {
    endpoint: Endpoint,
    /// This is `None` while the Pico restarts. The port must be closed then, or it gets a new name.
    remote: Option<Remote>,
    /// The panel of the board that is being tried.
    panel: Option<PanelSpec>,
}

impl Pico {
    fn restart_with(&mut self, board: &Board) -> Result<&mut Remote, Failure> {
        let bytes = board.to_bytes();
        if let Some(mut remote) = self.remote.take() {
            ask_board(&mut remote, &Request::TryBoard(bytes.clone()))?;
        }
        let start = Instant::now();
        loop {
            thread::sleep(RETRY_INTERVAL);
            let answer = Remote::connect(self.endpoint.clone())
                .and_then(|mut remote| Ok((ask_board(&mut remote, &Request::Board)?, remote)));
            match answer {
                Ok((running, remote)) if running == bytes => return Ok(self.remote.insert(remote)),
                Ok(_) => {
                    return Err(Failure::System("the Pico could not start with that board".into()));
                }
                Err(failure) if start.elapsed() > RESTART_TIMEOUT => return Err(failure),
                Err(_) => {}
            }
        }
    }
}

impl TestPanel for Pico {
    const PLATFORM: Platform = Platform::Pico;

    fn open(&mut self, board: &Board) -> Result<(), Failure> {
        self.restart_with(board)?.ask_panel(&Request::Play)?;
        self.panel = Some(board.panel());
        Ok(())
    }

    fn show(&mut self, picture: Option<&Image>) -> Result<(), Failure> {
        let Some((remote, panel)) = self.remote.as_mut().zip(self.panel) else { return Ok(()) };
        let image = Image::from_fn(panel, |at| picture.map(|it| it.pixel(at)).unwrap_or_default());
        let mut picture = Picture::new(&image);
        picture.brightness = Some(100);
        remote.send(&Request::Picture(picture));
        // Waiting for an answer keeps pictures from piling up, and notices a pulled cable.
        remote.ask_panel(&Request::Panel).map(drop)
    }
}

fn ask_board(remote: &mut Remote, request: &Request) -> Result<Vec<u8>, Failure> {
    remote.ask(request, |reply| if let Reply::Board(bytes) = reply { Some(bytes) } else { None })
}
