//! The page of text beside a game: names, scores, whose turn it is, and the keys that work now.

use alloc::string::String;
use alloc::vec::Vec;

use dot64_core::Button;

use super::initials;
use super::result::GameResult;
use super::session::{InitialsPrompt, Session, SessionState};
use crate::console::saves::saved::Saved;
use crate::console::saves::table_list;
use crate::console::widgets::list;
use crate::console::widgets::score_lines::score_lines;
use crate::engine::page::{Hint, Page, PageLine};
use crate::engine::players::Players;
use crate::engine::settings::NextLevel;
use crate::render::text::printable;

/// A replay is announced only after this long. For a shorter one the banner would only flicker.
const REPLAYING_AFTER_TICKS: u32 = 4;

pub(crate) fn page(session: &Session, saved: &Saved) -> Page {
    let (playfield, runner) = (&session.playfield, &session.playfield.runner);
    if let SessionState::EnteringInitials(_, prompt) = &session.state {
        return initials_page(session, prompt, saved);
    }
    let mut lines = Vec::new();
    if let SessionState::Over(ending, _) = &session.state {
        // After a record the banner says "New record!", so the lines must say how the game ended.
        let GameResult { words, last_words, is_record, .. } = &ending.result;
        let reason = runner.board().ending().filter(|reason| reason != words);
        lines.extend(
            is_record.then_some(words.as_str()).into_iter().chain(reason).map(PageLine::new),
        );
        lines.extend(last_words.map(|words| PageLine::new(printable(&words))));
    }
    if let SessionState::Paused(list) | SessionState::Over(_, Some(list)) = &session.state {
        lines.extend(list.lines());
    }
    if !lines.is_empty() {
        lines.push(PageLine::default());
    }
    lines.extend(scores(session));
    let is_alone = runner.players().only_human().is_some();
    let high_scores = if is_alone { session.record.high_scores(saved) } else { &[] };
    let [first_place, heading] = table_list::headings(session.entry);
    let shows_table = matches!(session.state, SessionState::Over(_, None));
    if is_alone {
        let best = high_scores.first().filter(|_| !shows_table);
        lines.extend(best.map(|best| PageLine::new(first_place).with_value(best.score)));
        lines.extend(record_note(session).map(PageLine::new));
    }
    if playfield.is_watched() {
        lines.push(PageLine::new("Step").with_value(runner.steps()));
        lines.push(PageLine::new("Speed").with_value(format_args!("x{}", playfield.pacer.speed())));
    }
    lines.extend(runner.game().notes());
    if shows_table && !high_scores.is_empty() {
        lines.extend([PageLine::default(), PageLine::new(heading)]);
        lines.extend(score_lines(high_scores, session.record.place(saved)));
    }
    if lines.iter().any(|line| line.choice.is_some()) {
        // Unmark the side to move, which would look like a second selected choice.
        lines.iter_mut().for_each(|line| line.selected &= line.choice.is_some());
    }
    Page {
        title: session.entry.title.into(),
        banner: banner(session),
        lines,
        keys: keys(session, saved),
        notices: playfield.refusal().map(Into::into).into_iter().collect(),
    }
}

/// The page while initials are entered. The table shows them as they change.
fn initials_page(session: &Session, prompt: &InitialsPrompt, saved: &Saved) -> Page {
    let mut entries = session.record.high_scores(saved).to_vec();
    entries[prompt.place].name = prompt.entry.initials();
    let [_, heading] = table_list::headings(session.entry);
    let above = [
        PageLine::new("Initials").with_value(prompt.entry.text()),
        PageLine::default(),
        PageLine::new(heading),
    ];
    Page {
        title: session.entry.title.into(),
        banner: banner(session),
        lines: above.into_iter().chain(score_lines(&entries, Some(prompt.place))).collect(),
        keys: initials::KEYS.into(),
        ..Page::default()
    }
}

/// Says why the game can set no record, or what would keep it from setting one.
fn record_note(session: &Session) -> Option<&'static str> {
    match session.rewind.live() {
        _ if session.record.has_undone() => Some(session.no_record_reason),
        Some(_) => Some("No record if you play on"),
        None => None,
    }
}

fn banner(session: &Session) -> Option<String> {
    match &session.state {
        _ if session.rewind.busy_ticks() > REPLAYING_AFTER_TICKS => Some("Replaying".into()),
        _ if session.rewind.live().is_some() => Some("Looking back".into()),
        SessionState::Countdown(_) => Some("Get ready".into()),
        SessionState::Playing => None,
        SessionState::Frozen { .. } | SessionState::Paused(_) => Some("Paused".into()),
        SessionState::Over(ending, _) | SessionState::EnteringInitials(ending, _)
            if ending.result.is_record =>
        {
            Some("New record!".into())
        }
        SessionState::Over(ending, _) => Some(ending.result.words.clone()),
        SessionState::EnteringInitials(..) => Some("High score".into()),
    }
}

fn scores(session: &Session) -> Vec<PageLine> {
    let (game, players) = (session.runner().game(), session.runner().players());
    let status = game.status();
    let turn = status.turn.filter(|_| status.outcome.is_none());
    let thinking = || session.playfield.is_thinking().then(|| PageLine::new("Thinking..."));
    match players {
        Players::None => Vec::new(),
        Players::One(_) => {
            let scores = status.scores.iter().map(|score| PageLine::new("Score").with_value(score));
            scores.chain(thinking()).collect()
        }
        Players::Two(_) => {
            let side = |(side, score): (usize, _)| {
                // "Thinking..." replaces the name, since a longer line would shift all the others.
                let line = thinking().filter(|_| turn == Some(side));
                let line = line.unwrap_or_else(|| PageLine::new(players.label(side)));
                let line = line.with_pieces(game.pieces(side));
                let line = if status.has_points { line.with_value(score) } else { line };
                PageLine { selected: turn == Some(side), ..line }
            };
            let [a, b] = session.next_series_state().wins;
            let games = PageLine::new("Games won").with_value(format_args!("{a}-{b}"));
            status.scores.iter().take(2).enumerate().map(side).chain([games]).collect()
        }
    }
}

fn keys(session: &Session, saved: &Saved) -> Vec<Hint> {
    let (playfield, runner) = (&session.playfield, &session.playfield.runner);
    let status = playfield.status();
    let pan = playfield.camera.pans(&status).then_some(Hint::new(Button::DIRECTIONS, "pan"));
    let mut keys = Vec::new();
    match session.state {
        SessionState::Paused(_) | SessionState::Over(_, Some(_)) => return list::KEYS.into(),
        SessionState::Over(_, None) if session.place_to_name(saved).is_some() => {
            keys.push(Hint::new(&[Button::A], "enter initials"));
        }
        SessionState::Over(_, None) => {
            let meaning = session.next_level.as_ref().map_or("play again", NextLevel::hint);
            keys.push(Hint::new(&[Button::A], meaning));
        }
        SessionState::Frozen { .. } if playfield.is_watched() => {
            keys.extend(pan.into_iter().chain([Hint::new(&[Button::A], "choices")]))
        }
        _ if runner.players().humans() == 0 && !runner.takes_keys() => {}
        _ => keys.extend(pan.iter().chain(runner.game().keys())),
    }
    if runner.moves().is_some() && !playfield.is_listed(Button::Undo) {
        keys.push(Hint::new(&[Button::Undo], "undo"));
    }
    if playfield.camera.has_overview(&status) && !playfield.is_listed(Button::View) {
        keys.push(Hint::new(&[Button::View], "other view"));
    }
    if playfield.is_watched() && status.outcome.is_none() {
        keys.push(Hint::new(&[Button::Faster, Button::Slower], "speed"));
        keys.push(Hint::new(&[Button::Step], "one step"));
    }
    let (help, leave) = (Hint::new(&[Button::Help], "help"), Hint::new(&[Button::Back], "menu"));
    match session.state {
        SessionState::Frozen { .. } if session.rewind.live().is_some() => keys.extend([
            Hint::new(&[Button::Pause], "play on"),
            help,
            Hint::new(&[Button::Back], "newest step"),
        ]),
        SessionState::Frozen { .. } => keys.extend([Hint::new(&[Button::Pause], "resume"), help]),
        SessionState::Over(..) => keys.extend([help, leave]),
        _ => keys.extend([Hint::new(&[Button::Pause], "pause"), help, leave]),
    }
    keys
}
