//! The page beside a game: names, scores, whose turn it is, and the keys that work now.

use alloc::string::String;
use alloc::vec::Vec;

use super::naming::Naming;
use super::saved::Saved;
use super::session::{Session, State};
use super::verdict::Verdict;
use super::{initials, list, records, tables};
use crate::engine::page::{Hint, Page, PageLine};
use crate::engine::players::Players;
use dot64_core::Button;

pub(super) fn page(session: &Session, saved: &Saved) -> Page {
    let (playfield, runner) = (&session.playfield, &session.playfield.runner);
    if let State::Naming(_, naming) = &session.state {
        return naming_page(session, naming, saved);
    }
    let mut lines = Vec::new();
    if let State::Over(ending, _) = &session.state {
        // The banner of a record leaves it to the lines to say how the game ended.
        let Verdict { words, is_record, .. } = &ending.verdict;
        let reason = runner.board().ending().filter(|reason| reason != words);
        lines.extend(
            is_record.then_some(words.as_str()).into_iter().chain(reason).map(PageLine::new),
        );
    }
    if let State::Paused(list) | State::Over(_, Some(list)) = &session.state {
        lines.extend(list.lines());
    }
    if !lines.is_empty() {
        lines.push(PageLine::default());
    }
    lines.extend(scores(session));
    let is_alone = runner.players().only_human().is_some();
    let high_scores = if is_alone { session.account.high_scores(saved) } else { &[] };
    let [first_place, heading] = records::headings(session.entry.players);
    let shows_table = matches!(session.state, State::Over(_, None));
    if is_alone {
        let best = high_scores.first().filter(|_| !shows_table);
        lines.extend(best.map(|best| PageLine::new(first_place).with_value(best.score)));
        lines
            .extend(session.account.has_undone().then(|| PageLine::new("No record after an undo")));
    }
    if playfield.is_watched() {
        lines.push(PageLine::new("Step").with_value(runner.steps()));
        lines.push(PageLine::new("Speed").with_value(format_args!("x{}", playfield.clock.speed())));
    }
    lines.extend(runner.game().notes());
    if shows_table && !high_scores.is_empty() {
        lines.extend([PageLine::default(), PageLine::new(heading)]);
        lines.extend(tables::lines(high_scores, session.account.place(saved)));
    }
    if lines.iter().any(|line| line.choice.is_some()) {
        // The side to move must not be taken for the current choice.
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

/// The table shows the initials as they are entered.
fn naming_page(session: &Session, naming: &Naming, saved: &Saved) -> Page {
    let mut entries = session.account.high_scores(saved).to_vec();
    entries[naming.place].name = naming.entry.initials();
    let [_, heading] = records::headings(session.entry.players);
    let above = [
        PageLine::new("Initials").with_value(naming.entry.text()),
        PageLine::default(),
        PageLine::new(heading),
    ];
    Page {
        title: session.entry.title.into(),
        banner: banner(session),
        lines: above.into_iter().chain(tables::lines(&entries, Some(naming.place))).collect(),
        keys: initials::KEYS.into(),
        ..Page::default()
    }
}

fn banner(session: &Session) -> Option<String> {
    match &session.state {
        State::Countdown(_) => Some("Get ready".into()),
        State::Playing => None,
        State::Frozen { .. } | State::Paused(_) => Some("Paused".into()),
        State::Over(ending, _) | State::Naming(ending, _) if ending.verdict.is_record => {
            Some("New record!".into())
        }
        State::Over(ending, _) => Some(ending.verdict.words.clone()),
        State::Naming(..) => Some("High score".into()),
    }
}

fn scores(session: &Session) -> Vec<PageLine> {
    let (game, players) = (session.playfield.runner.game(), session.playfield.runner.players());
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
                // In place of the name, since a longer line would move all the others.
                let line = thinking().filter(|_| turn == Some(side));
                let line = line.unwrap_or_else(|| PageLine::new(players.label(side)));
                let line = line.with_pieces(game.pieces(side));
                let line = if status.has_points { line.with_value(score) } else { line };
                PageLine { selected: turn == Some(side), ..line }
            };
            let [a, b] = session.next_standing().wins;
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
        State::Paused(_) | State::Over(_, Some(_)) => return list::KEYS.into(),
        State::Over(_, None) if session.place_to_name(saved).is_some() => {
            keys.push(Hint::new(&[Button::A], "enter initials"));
        }
        State::Over(_, None) => keys.push(Hint::new(&[Button::A], "play again")),
        State::Frozen { .. } => {
            keys.extend(pan.into_iter().chain([Hint::new(&[Button::A], "choices")]))
        }
        _ if runner.players().humans() == 0 && !runner.takes_keys() => {}
        _ => keys.extend(pan.iter().chain(runner.game().keys())),
    }
    if runner.moves().is_some() {
        keys.push(Hint::new(&[Button::Undo], "undo"));
    }
    if playfield.camera.has_overview(&status) {
        keys.push(Hint::new(&[Button::View], "other view"));
    }
    if playfield.is_watched() && status.outcome.is_none() {
        keys.push(Hint::new(&[Button::Faster, Button::Slower], "speed"));
        keys.push(Hint::new(&[Button::Step], "one step"));
    }
    let (help, leave) = (Hint::new(&[Button::Help], "help"), Hint::new(&[Button::Back], "menu"));
    match session.state {
        State::Frozen { .. } => keys.extend([Hint::new(&[Button::Pause], "resume"), help]),
        State::Over(..) => keys.extend([help, leave]),
        _ => keys.extend([Hint::new(&[Button::Pause], "pause"), help, leave]),
    }
    keys
}
