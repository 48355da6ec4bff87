//! The console's screens, one in each file.
//!
//! To add a screen, write its file here and give it a variant of [`ActiveScreen`]. The compiler
//! then points to the three matches in `dispatch.rs`, for its input, its tick and its page. Open
//! the screen from `navigation.rs`.

mod attract;
mod dispatch;
pub(super) mod help;
mod high_scores;
pub(super) mod menu;
mod navigation;
pub(super) mod notices;
mod question;
mod settings;
pub(super) mod slides;

use alloc::boxed::Box;

use attract::Demo;
use high_scores::TableScreen;
use question::QuestionScreen;
use settings::SettingsScreen;

use super::game::session::Session;

/// The screen that the console is showing. The help is not one of these, since it can cover any of
/// them.
pub(super) enum ActiveScreen {
    Menu,
    Question(QuestionScreen),
    Settings(SettingsScreen),
    Game(Box<Session>),
    Table(Box<TableScreen>),
    Demo(Box<Demo>),
    /// A high score table between two demos in attract mode.
    DemoTable(Box<TableScreen>),
}
