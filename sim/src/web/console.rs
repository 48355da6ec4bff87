//! The console, as the page's loop sees it.

use std::time::Duration;

use dot64_games::platform::{
    Button, Config, Console, Event, Input, Key, PanelSource, PanelSpec, SaveWriter, TickTimer,
};
use embedded_graphics::prelude::Point;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::drafts::Draft;
use super::fights::FightPlan;
use super::pads::Pads;
use super::page::PageData;
use super::pictures::Pictures;
use super::setup::Setup;
use super::storage::Local;
use super::{games, json, levels};

/// The console of a page. Times are in milliseconds, by `performance.now()`.
#[wasm_bindgen]
struct Dot64 {
    console: Console,
    timer: TickTimer,
    has_input: bool,
    pads: Pads,
    pictures: Pictures,
    /// As it was last given to the page.
    page: Option<PageData>,
    storage: Local,
    writer: SaveWriter,
    has_failed_to_save: bool,
}

fn time(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}

#[wasm_bindgen]
impl Dot64 {
    /// `drafts` is a list of `Draft`s, which saved settings may name.
    #[wasm_bindgen(constructor)]
    pub fn new(
        seed: u64,
        storage: Option<web_sys::Storage>,
        drafts: &str,
        matrix: HtmlCanvasElement,
        board: HtmlCanvasElement,
        chart: HtmlCanvasElement,
    ) -> Result<Self, JsError> {
        let mut config =
            Config { panel: PanelSource::Simulated(None), ..Config::new(games()?, seed) };
        for draft in serde_json::from_str::<Vec<Draft>>(drafts)? {
            // The editor shows what is wrong with one.
            draft.add_to(&mut config).ok();
        }
        let storage = Local(storage);
        // Tab must go on moving the focus.
        config.keymap.bind("view", &["v"]).map_err(|why| JsError::new(&why))?;
        let stored = storage.load();
        Ok(Self {
            console: Console::new(Config { saved: stored.clone(), ..config }),
            timer: TickTimer::default(),
            has_input: false,
            pads: Pads::default(),
            pictures: Pictures::new(matrix, board, chart),
            page: None,
            storage,
            writer: SaveWriter::new(stored),
            has_failed_to_save: false,
        })
    }

    /// Makes the ticks that are due, and stores what they change. True if there were any.
    pub fn advance(&mut self, now: f64) -> bool {
        let due = self.timer.ticks_for_frame(time(now), std::mem::take(&mut self.has_input));
        for _ in 0..due {
            self.console.tick();
            self.pictures.observe(&self.console.scene());
        }
        self.save();
        due > 0
    }

    fn save(&mut self) {
        if let Some(saved) = self.console.take_changed_saves() {
            self.has_failed_to_save = self.writer.save(saved, &mut self.storage).is_err();
        }
    }

    /// The page is out of sight. A game goes on after its countdown.
    #[wasm_bindgen(js_name = standBy)]
    pub fn stand_by(&mut self) {
        self.console.stand_by();
        self.save();
    }

    /// Paints what has changed on the panel's canvas.
    #[wasm_bindgen(js_name = drawMatrix)]
    pub fn draw_matrix(&mut self) {
        self.pictures.draw_matrix(&self.console.scene());
    }

    /// The same for the board. `unit` is the height of a line of text, in the canvas's pixels.
    #[wasm_bindgen(js_name = drawBoard)]
    pub fn draw_board(&mut self, unit: i32) {
        self.pictures.draw_board(&self.console.scene(), unit);
    }

    /// The same for the chart.
    #[wasm_bindgen(js_name = drawChart)]
    pub fn draw_chart(&mut self, unit: i32) {
        self.pictures.draw_chart(unit);
    }

    /// A `Page`, if it has changed since the last call.
    #[wasm_bindgen(js_name = takePage)]
    pub fn take_page(&mut self) -> Option<String> {
        let page = Some(PageData::new(&self.console, &self.pictures, self.has_failed_to_save));
        (page != self.page).then(|| {
            self.page = page;
            json(&self.page)
        })
    }

    /// Paints one of the pictures of a line of the last page.
    #[wasm_bindgen(js_name = drawLinePicture)]
    pub fn draw_line_picture(&mut self, line: usize, index: usize, canvas: HtmlCanvasElement) {
        if let Some(picture) = self.page.as_ref().and_then(|page| page.picture(line, index)) {
            picture.draw(canvas);
        }
    }

    /// The board in symbols, unless it has more rows or columns than `most`.
    #[wasm_bindgen(js_name = boardText)]
    pub fn board_text(&self, most: usize) -> Option<String> {
        let board = self.console.board()?;
        (board.size().rows.max(board.size().cols) <= most).then(|| board.symbols().join("\n"))
    }

    /// The pitch to sound, in hertz.
    pub fn tone(&self) -> Option<u16> {
        self.console.tone()
    }

    fn handle(&mut self, event: Event) {
        self.has_input = true;
        self.console.handle(event);
    }

    /// Whether the letter at a key's place on an English keyboard should stand in for what the key
    /// types. It does where only that letter is a button, so that WASD play under any layout.
    #[wasm_bindgen(js_name = goesByPlace)]
    pub fn goes_by_place(&self, name: &str, letter: &str) -> bool {
        let is_typing = self.console.is_typing();
        let button = |name| self.console.keymap().button(typed(name)?, is_typing);
        button(name).is_none() && button(letter).is_some()
    }

    /// A key went down, or is held. False if it means nothing here, and is the browser's.
    #[wasm_bindgen(js_name = keyDown)]
    pub fn key_down(&mut self, name: &str, is_repeat: bool) -> bool {
        let Some(key) = typed(name) else { return false };
        let is_typing = self.console.is_typing();
        let is_ours = matches!(key, Key::Char(_))
            || self.console.keymap().button(key, is_typing).is_some()
            || self.console.scene().panel_key() == Some(key);
        if is_ours {
            self.handle(if is_repeat { Event::KeyRepeat(key) } else { Event::Key(key) });
        }
        is_ours
    }

    /// A key came up.
    #[wasm_bindgen(js_name = keyUp)]
    pub fn key_up(&mut self, name: &str) {
        typed(name).into_iter().for_each(|key| self.handle(Event::KeyRelease(key)));
    }

    /// Text for a name or a number that is being typed.
    pub fn paste(&mut self, text: String) {
        self.handle(Event::Paste(text));
    }

    /// A click on the line with this `choice`.
    pub fn pick(&mut self, choice: usize) {
        self.handle(Event::from(Input::Pick(choice)));
    }

    /// The names of the buttons that are down on a pad. Call it at every frame, and at every change.
    pub fn pad(&mut self, pad: i32, side: Option<usize>, down: &str, now: f64) {
        let events = self.pads.update(pad, side, down, time(now));
        events.into_iter().for_each(|event| self.handle(event));
    }

    /// The mouse is on this pixel of the board's canvas, or outside it.
    pub fn hover(&mut self, x: i32, y: i32) {
        self.pictures.point_at(Point::new(x, y));
    }

    /// The second button of the mouse, on the board.
    #[wasm_bindgen(js_name = rightClick)]
    pub fn right_click(&mut self) {
        for input in [Input::Press, Input::Release] {
            self.handle(Event::from(input(Button::B)));
        }
    }

    /// A click on this pixel of the board's canvas.
    pub fn click(&mut self, x: i32, y: i32) {
        if let Some(cell) = self.pictures.board.cell_at(Point::new(x, y)) {
            self.handle(Event::from(Input::Click(cell)));
        }
    }

    /// Moves a zoomed board by this many pixels.
    pub fn drag(&mut self, x: i32, y: i32) {
        self.pictures.board.drag(Point::new(x, y));
    }

    /// Zooms the board about the mouse, or else about its middle. False if it is then whole.
    pub fn zoom(&mut self, steps: i8) -> bool {
        self.pictures.zoom(steps);
        self.pictures.board.is_zoomed()
    }

    /// Turns the sound off or on.
    #[wasm_bindgen(js_name = setMuted)]
    pub fn set_muted(&mut self, is_muted: bool) {
        self.console.set_muted(is_muted);
    }

    /// Changes to a panel such as `16x16-rgb`.
    #[wasm_bindgen(js_name = setPanel)]
    pub fn set_panel(&mut self, panel: &str) -> Result<(), JsError> {
        self.console.set_panel(panel.parse::<PanelSpec>()?);
        Ok(())
    }

    /// The `Setup` of the game in play.
    pub fn setup(&self) -> Option<String> {
        Setup::in_play(&self.console).map(|setup| json(&setup))
    }

    /// Starts the game of a `Setup`. Its settings replace the game's, and last until a reload.
    pub fn open(&mut self, setup: &str) -> Result<(), JsError> {
        serde_json::from_str::<Setup>(setup)?.play(&mut self.console)
    }

    /// The `FightPlan` for a game, from its settings as they are.
    #[wasm_bindgen(js_name = planFights)]
    pub fn plan_fights(&mut self, game: &str) -> Result<String, JsError> {
        Ok(json(&FightPlan::new(&mut self.console, game)?))
    }

    /// Makes a `Draft` one of its game's choices, in place of its earlier text.
    pub fn offer(&mut self, draft: &str) -> Result<(), JsError> {
        serde_json::from_str::<Draft>(draft)?.offer(&mut self.console)
    }

    /// Starts a game with a `Draft`. The console asks first if that would cost an unfinished game.
    #[wasm_bindgen(js_name = playDraft)]
    pub fn play_draft(&mut self, draft: &str) -> Result<(), JsError> {
        serde_json::from_str::<Draft>(draft)?.play(&mut self.console)
    }

    /// Takes a `Draft` out of its game. If it has been renamed, `new_path` takes its places.
    #[wasm_bindgen(js_name = removeDraft)]
    pub fn remove_draft(&mut self, draft: &str, new_path: Option<String>) -> Result<(), JsError> {
        let (draft, console) = (serde_json::from_str::<Draft>(draft)?, &mut self.console);
        let handed_over = new_path.map_or(Ok(()), |path| draft.hand_over(&path, console));
        draft.remove(console).and(handed_over)
    }

    /// A sentence for each parameter of a `Draft` that is set to another value than its text has.
    #[wasm_bindgen(js_name = parameterNotes)]
    pub fn parameter_notes(&mut self, draft: &str) -> Result<Vec<String>, JsError> {
        serde_json::from_str::<Draft>(draft)?.parameter_notes(&mut self.console)
    }

    /// The paths of the drafts that the game in play was read from.
    #[wasm_bindgen(js_name = draftsInPlay)]
    pub fn drafts_in_play(&self) -> Vec<String> {
        self.console.files_in_play().map(String::from).collect()
    }

    /// A game's settings that name levels, as a list of `LevelSetting`s.
    #[wasm_bindgen(js_name = levelSettings)]
    pub fn level_settings(&mut self, game: &str) -> Result<String, JsError> {
        Ok(json(&levels::settings(&mut self.console, game)?))
    }

    /// Changes a setting for good, as the settings screen does, and starts the game.
    #[wasm_bindgen(js_name = playWith)]
    pub fn play_with(&mut self, game: &str, name: &str, value: &str) -> Result<(), JsError> {
        let console = &mut self.console;
        let entry = console.games().find(game)?;
        console.change_setting(entry, name, value)?;
        Ok(console.play_or_ask(entry)?)
    }
}

/// A capital stays one, as it may be part of a name.
fn typed(name: &str) -> Option<Key> {
    Key::named(name).map(|key| name.parse().map_or(key, Key::Char))
}
