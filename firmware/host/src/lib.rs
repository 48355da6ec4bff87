//! What dot64 needs on any operating system, shared by the Raspberry Pi and the simulator: options,
//! save files, the run loop, the terminal, the link, and the commands `say` and `show`.
//!
//! A binary opens a [`Program`] and some [`FrontEnd`]s, and hands them to [`run`]. Anything that can
//! be slow, such as a disk or a terminal, has its own thread, so that a tick never waits for it.
//!
//! To write a game, start at [`dot64_sim`](../dot64_sim/index.html).

mod command_line;
mod debugging;
mod failure;
mod files;
mod front_end;
mod message;
mod options;
mod output;
pub mod pads;
mod pictures;
mod printing;
mod programs;
mod remote;
mod run_loop;
mod saves;
mod scores;
mod signals;
mod terminal;
mod timeout;
mod watcher;

pub use command_line::parse_arguments;
pub use debugging::{debug_hints, report_panic, step_time};
pub use dot64_core::text::decode;
pub use dot64_games::platform::PanelSource;
pub use failure::Failure;
pub use files::{AtomicWrite, PendingFile, level_text, read_limited};
pub use front_end::FrontEnd;
pub use message::{Message, SayOptions, ShowOptions};
pub use options::{GameOptions, PlayOptions, read_script};
pub use output::{has_log_file, print, warn};
pub use pictures::decode_icon;
pub use printing::Stdout;
pub use programs::{ConsoleProgram, DrawingProgram, Leds, LinkProgram, MessageProgram};
pub use remote::{Endpoint, Listener, Remote, RemotePanel, run_on_pi};
pub use run_loop::{Flow, Program, run};
pub use scores::ScoresOptions;
pub use signals::Signals;
pub use terminal::{SavedTerminal, Terminal};
