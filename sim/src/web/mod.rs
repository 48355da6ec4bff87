//! The console in a browser. The scripts in `sim/web/page` call the items that are marked
//! `wasm_bindgen` here. Structured values pass between the two as JSON, and
//! `sim/web/page/types.d.ts` declares their types.
#![expect(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`")]

mod archive;
mod canvases;
mod console;
mod drafts;
mod fights;
mod levels;
mod pads;
mod page;
mod pico;
mod setup;
mod storage;

use std::cell::RefCell;
use std::process::ExitCode;

use dot64_games::platform::{Catalogue, Error};
use serde::Serialize;
use wasm_bindgen::JsError;

thread_local! {
    static GAMES: RefCell<Option<Result<Catalogue, Error>>> = const { RefCell::new(None) };
}

/// Stores the games for the page to fetch. `main` runs while the page loads, and must return at
/// once.
pub(crate) fn run(games: Result<Catalogue, Error>) -> ExitCode {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
    GAMES.set(Some(games));
    ExitCode::SUCCESS
}

fn games() -> Result<Catalogue, JsError> {
    let games = GAMES.with_borrow(Clone::clone);
    Ok(games.ok_or_else(|| JsError::new("main has not called App::run"))??)
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the page's data has only text for keys")
}
