//! The interface through which the page's scripts run the console.

use std::time::Duration;

use dot64_games::platform::{
    Button, Config, Console, Event, Input, Key, PanelSource, PanelSpec, SaveWriter, TickTimer,
};
use embedded_graphics::prelude::Point;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::canvases::Canvases;
use super::drafts::Draft;
use super::fights::FightPlan;
use super::pads::Pads;
use super::page::PageData;
use super::pico::PicoLink;
use super::setup::Setup;
use super::storage::LocalStorage;
use super::{games, json, levels};

/// The console of a page. All times are in milliseconds, as `performance.now()` gives them.
#[wasm_bindgen]
struct Dot64 {
    console: Console,
    timer: TickTimer,
    has_input: bool,
    pads: Pads,
    pico: Option<PicoLink>,
    canvases: Canvases,
    /// The data that `take_page` last returned.
    page: Option<PageData>,
    storage: LocalStorage,
    writer: SaveWriter,
    has_failed_to_save: bool,
}

fn time(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}

#[wasm_bindgen]
impl Dot64 {
    /// Starts the console. `drafts` is a JSON list of `Draft`s, which saved settings may refer to.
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
            // A draft with a mistake is left out. The editor shows what is wrong with it.
            draft.add_to(&mut config).ok();
        }
        let storage = LocalStorage(storage);
        // The View button moves to V, because Tab must keep moving the browser's focus.
        config.keymap.bind("view", &["v"]).map_err(|why| JsError::new(&why))?;
        let stored = storage.load();
        Ok(Self {
            console: Console::new(Config { saved: stored.clone(), ..config }),
            timer: TickTimer::default(),
            has_input: false,
            pads: Pads::default(),
            pico: None,
            canvases: Canvases::new(matrix, board, chart),
            page: None,
            storage,
            writer: SaveWriter::new(stored),
            has_failed_to_save: false,
        })
    }

    /// Runs the ticks that are due, and stores what they changed. Returns whether any were due.
    pub fn advance(&mut self, now: f64) -> bool {
        let due = self.timer.ticks_for_frame(time(now), std::mem::take(&mut self.has_input));
        for _ in 0..due {
            // While a Pico is connected, its panel overrides any other that is chosen.
            let linked = self.pico.as_ref().and_then(PicoLink::panel);
            if let Some(panel) = linked.filter(|&it| it != self.console.canvas().panel()) {
                self.console.set_panel_without_saving(panel);
            }
            self.console.tick();
            self.canvases.observe(&self.console.scene());
        }
        self.save();
        due > 0
    }

    fn save(&mut self) {
        if let Some(saved) = self.console.take_changed_saves() {
            self.has_failed_to_save = self.writer.save(saved, &mut self.storage).is_err();
        }
    }

    /// Pauses and saves, because the page is hidden. A game later resumes with a countdown.
    #[wasm_bindgen(js_name = standBy)]
    pub fn stand_by(&mut self) {
        self.console.stand_by();
        self.save();
    }

    /// Paints what has changed on the panel's canvas.
    #[wasm_bindgen(js_name = drawMatrix)]
    pub fn draw_matrix(&mut self) {
        self.canvases.draw_matrix(&self.console.scene());
    }

    /// Paints what has changed on the board's canvas. `unit` is the height of a line of text, in
    /// canvas pixels.
    #[wasm_bindgen(js_name = drawBoard)]
    pub fn draw_board(&mut self, unit: i32) {
        self.canvases.draw_board(&self.console.scene(), unit);
    }

    /// Paints what has changed on the chart's canvas. `unit` is as for `draw_board`.
    #[wasm_bindgen(js_name = drawChart)]
    pub fn draw_chart(&mut self, unit: i32) {
        self.canvases.draw_chart(unit);
    }

    /// Returns the `Page` as JSON, if it has changed since the last call.
    #[wasm_bindgen(js_name = takePage)]
    pub fn take_page(&mut self) -> Option<String> {
        let page = Some(PageData::new(&self.console, &self.canvases, self.has_failed_to_save));
        (page != self.page).then(|| {
            self.page = page;
            json(&self.page)
        })
    }

    /// Paints picture number `index` of a line in the `Page` that `take_page` last returned.
    #[wasm_bindgen(js_name = drawLinePicture)]
    pub fn draw_line_picture(&mut self, line: usize, index: usize, canvas: HtmlCanvasElement) {
        if let Some(picture) = self.page.as_ref().and_then(|page| page.picture(line, index)) {
            picture.draw(canvas);
        }
    }

    /// Returns the board as rows of symbols, unless it has more than `max_side` rows or columns.
    #[wasm_bindgen(js_name = boardText)]
    pub fn board_text(&self, max_side: usize) -> Option<String> {
        let board = self.console.board()?;
        (board.size().rows.max(board.size().cols) <= max_side).then(|| board.symbols().join("\n"))
    }

    /// Returns the pitch that should be sounding, in hertz.
    pub fn tone(&self) -> Option<u16> {
        self.console.tone()
    }

    fn handle(&mut self, event: Event) {
        self.has_input = true;
        self.console.handle(event);
    }

    /// Reports that a key went down or is being held. `qwerty` is the letter that a QWERTY keyboard
    /// has in its position. Returns false if the console has no use for the key.
    #[wasm_bindgen(js_name = keyDown)]
    pub fn key_down(&mut self, name: &str, qwerty: Option<char>, is_repeat: bool) -> bool {
        let is_typing = self.console.is_typing();
        let Some(key) = key(name, qwerty, is_typing) else { return false };
        let is_used = key.typed().is_some()
            || self.console.keymap().button(key, is_typing).is_some()
            || self.console.scene().panel_key() == Some(key);
        if is_used {
            self.handle(if is_repeat { Event::KeyRepeat(key) } else { Event::Key(key) });
        }
        is_used
    }

    /// Reports that a key was released. The arguments are as for `key_down`.
    #[wasm_bindgen(js_name = keyUp)]
    pub fn key_up(&mut self, name: &str, qwerty: Option<char>) {
        if let Some(key) = key(name, qwerty, false) {
            self.handle(Event::KeyRelease(key));
        }
    }

    /// Enters pasted text into the name or number that is being typed.
    pub fn paste(&mut self, text: String) {
        self.handle(Event::Paste(text));
    }

    /// Reports a click on the line with this `choice`.
    pub fn pick(&mut self, choice: usize) {
        self.handle(Event::from(Input::Pick(choice)));
    }

    /// Reports which buttons of a pad are down, as names separated by spaces. Call it on every
    /// frame, and whenever a button changes.
    pub fn pad(&mut self, pad: i32, side: Option<usize>, down: &str, now: f64) {
        let events = self.pads.update(pad, side, down, time(now));
        events.into_iter().for_each(|event| self.handle(event));
    }

    /// Reports that the port of a Pico has been opened.
    #[wasm_bindgen(js_name = connectPico)]
    pub fn connect_pico(&mut self) {
        self.pico = Some(PicoLink::default());
    }

    /// Takes bytes from the Pico, and returns whether it has named its panel by now.
    #[wasm_bindgen(js_name = picoInput)]
    pub fn pico_input(&mut self, bytes: &[u8]) -> Result<bool, JsError> {
        let (Some(pico), mut events) = (&mut self.pico, Vec::new()) else { return Ok(false) };
        pico.receive(bytes, &mut events).map_err(|why| JsError::new(&why))?;
        let has_panel = pico.panel().is_some();
        events.into_iter().for_each(|event| self.handle(event));
        Ok(has_panel)
    }

    /// Returns the bytes to send to the Pico after a tick.
    #[wasm_bindgen(js_name = picoOutput)]
    pub fn pico_output(&mut self) -> Vec<u8> {
        self.pico.as_mut().map(|pico| pico.send(&self.console.scene())).unwrap_or_default()
    }

    /// Reports that the Pico's port has been closed.
    #[wasm_bindgen(js_name = disconnectPico)]
    pub fn disconnect_pico(&mut self) {
        self.pico.take().into_iter().flat_map(PicoLink::close).for_each(|event| self.handle(event));
    }

    /// Reports the mouse's position, in pixels of the board's canvas. It may be outside the canvas.
    pub fn hover(&mut self, x: i32, y: i32) {
        self.canvases.point_at(Point::new(x, y));
    }

    /// Reports a right click on the board, which presses B.
    #[wasm_bindgen(js_name = rightClick)]
    pub fn right_click(&mut self) {
        for input in [Input::Press, Input::Release] {
            self.handle(Event::from(input(Button::B)));
        }
    }

    /// Reports a click on this pixel of the board's canvas.
    pub fn click(&mut self, x: i32, y: i32) {
        if let Some(cell) = self.canvases.board.cell_at(Point::new(x, y)) {
            self.handle(Event::from(Input::Click(cell)));
        }
    }

    /// Moves a zoomed board by this many pixels.
    pub fn drag(&mut self, x: i32, y: i32) {
        self.canvases.board.drag(Point::new(x, y));
    }

    /// Zooms the board around the mouse, or else around its centre. Returns false if the whole
    /// board is then visible.
    pub fn zoom(&mut self, steps: i8) -> bool {
        self.canvases.zoom(steps);
        self.canvases.board.is_zoomed()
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

    /// Returns the `Setup` of the current game, as JSON.
    pub fn setup(&self) -> Option<String> {
        Setup::in_play(&self.console).map(|setup| json(&setup))
    }

    /// Starts the game that a `Setup` describes. Its settings replace the user's until the page is
    /// reloaded.
    pub fn open(&mut self, setup: &str) -> Result<(), JsError> {
        serde_json::from_str::<Setup>(setup)?.play(&mut self.console)
    }

    /// Returns the `FightPlan` for a game's current settings, as JSON.
    #[wasm_bindgen(js_name = planFights)]
    pub fn plan_fights(&mut self, game: &str) -> Result<String, JsError> {
        Ok(json(&FightPlan::new(&mut self.console, game)?))
    }

    /// Adds a `Draft` to its game's choices of level, or updates its text there.
    pub fn offer(&mut self, draft: &str) -> Result<(), JsError> {
        serde_json::from_str::<Draft>(draft)?.offer(&mut self.console)
    }

    /// Starts a game with a `Draft`. The console asks first if that would discard an unfinished
    /// game.
    #[wasm_bindgen(js_name = playDraft)]
    pub fn play_draft(&mut self, draft: &str) -> Result<(), JsError> {
        serde_json::from_str::<Draft>(draft)?.play(&mut self.console)
    }

    /// Removes a `Draft` from its game. If it was renamed, the settings that used it change to
    /// `new_path`.
    #[wasm_bindgen(js_name = removeDraft)]
    pub fn remove_draft(&mut self, draft: &str, new_path: Option<String>) -> Result<(), JsError> {
        let (draft, console) = (serde_json::from_str::<Draft>(draft)?, &mut self.console);
        let renamed = new_path.map_or(Ok(()), |path| draft.rename_in_settings(&path, console));
        draft.remove(console).and(renamed)
    }

    /// Returns a note for each parameter of a `Draft` whose current value differs from the default
    /// in its text.
    #[wasm_bindgen(js_name = parameterNotes)]
    pub fn parameter_notes(&mut self, draft: &str) -> Result<Vec<String>, JsError> {
        serde_json::from_str::<Draft>(draft)?.parameter_notes(&mut self.console)
    }

    /// Returns the paths of the drafts that the current game was loaded from.
    #[wasm_bindgen(js_name = draftsInPlay)]
    pub fn drafts_in_play(&self) -> Vec<String> {
        self.console.files_in_play().map(String::from).collect()
    }

    /// Returns the settings of a game that choose a level file, as a JSON list of `LevelSetting`s.
    #[wasm_bindgen(js_name = levelSettings)]
    pub fn level_settings(&mut self, game: &str) -> Result<String, JsError> {
        Ok(json(&levels::settings(&mut self.console, game)?))
    }

    /// Changes and saves a setting, as the settings screen does, and then starts the game.
    #[wasm_bindgen(js_name = playWith)]
    pub fn play_with(&mut self, game: &str, name: &str, value: &str) -> Result<(), JsError> {
        let console = &mut self.console;
        let entry = console.games().find(game)?;
        console.change_setting(entry, name, value)?;
        Ok(console.play_or_ask(entry)?)
    }
}

/// Converts the browser's name for a key. A capital letter is kept, because it may be part of a name.
fn key(name: &str, qwerty: Option<char>, is_typing: bool) -> Option<Key> {
    match (name.parse(), qwerty) {
        (Ok(typed), Some(qwerty)) => Some(Key::at(typed, qwerty)),
        (Ok(typed), None) => Some(Key::Char(typed)),
        // A dead key types nothing, so it can only act as the button in its position.
        (Err(_), _) => Key::named(name).or(qwerty.filter(|_| !is_typing).map(Key::Char)),
    }
}
