//! Collects, over many pictures of a game, the evidence that a red panel confuses two things.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use dot64_core::PanelSpec;

use super::history::KindHistory;
use super::picture::{Blob, Dot, Kind, Picture};
use crate::engine::Pace;
use crate::engine::sort::sort_by_key;
use crate::render::look::Level;

/// This many colours at one level and rhythm are decoration, such as a rainbow.
const MIN_DECORATIVE_COLOURS: usize = 5;
/// A colour that lasts for fewer pictures than this is a flicker, as of a flame.
const MIN_LASTING_PICTURES: usize = 4;
/// A confusion that is seen fewer times than this is a coincidence.
const MIN_SIGHTINGS: usize = 3;

/// A way in which a player could confuse two kinds of thing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Confusion {
    /// A small thing looks like a piece of the ground or of a wall.
    LikeScenery,
    /// Two things have the same shape, and appear in the same places.
    SameShape,
    /// The picture changes in nothing but colour.
    UnseenChange,
}

/// The first sighting of a confusion, and the number of pictures that have shown it.
pub(super) struct Sighting {
    pub(super) dots: [Dot; 2],
    pub(super) picture: Picture,
    count: usize,
}

pub(super) struct Survey {
    /// A blob that is this long is scenery, such as the ground or a wall.
    scenery_length: usize,
    takes_turns: bool,
    kinds: BTreeMap<Kind, KindHistory>,
    sightings: BTreeMap<(Confusion, [Kind; 2]), Sighting>,
    /// The latest picture of the current game, with its blobs in the order of their kinds.
    latest: Option<(Picture, Vec<Blob>)>,
    /// How many pictures in a row have been the same as the latest.
    unchanged: usize,
}

impl Survey {
    pub(super) fn new(panel: PanelSpec, pace: Pace) -> Self {
        let scenery_length = panel.width().min(panel.height()) * 3 / 4;
        let (kinds, sightings) = Default::default();
        Self {
            scenery_length,
            takes_turns: pace == Pace::Turns,
            kinds,
            sightings,
            latest: None,
            unchanged: 0,
        }
    }

    /// Notes that the next picture is of a new game, and does not follow from the last.
    pub(super) fn begin_game(&mut self) {
        self.latest = None;
        self.kinds.values_mut().for_each(KindHistory::begin_game);
    }

    pub(super) fn add(&mut self, picture: Picture) {
        let mut found = Vec::new();
        let mut note = |confusion, dots: [Dot; 2]| {
            let key = (confusion, dots.map(|dot| dot.kind));
            if dots[0].is_confused_with(dots[1]) && !found.iter().any(|(seen, _)| *seen == key) {
                found.push((key, dots));
            }
        };
        let blobs = match self.latest.take() {
            Some((before, blobs)) if before == picture => {
                self.unchanged += 1;
                blobs
            }
            before => {
                let has_lasted = self.takes_turns || self.unchanged >= MIN_LASTING_PICTURES;
                if let Some((before, _)) = before.filter(|_| has_lasted) {
                    unseen_changes(&before, &picture)
                        .for_each(|it| note(Confusion::UnseenChange, it));
                }
                self.unchanged = 1;
                let mut blobs = picture.blobs();
                sort_by_key(&mut blobs, |blob| (blob.first.kind, blob.first.at));
                blobs
            }
        };
        let (mut small, mut scenery, mut by_shape) = (Vec::new(), Vec::new(), BTreeMap::new());
        for of_kind in blobs.chunk_by(|a, b| a.first.kind == b.first.kind) {
            let kind = of_kind[0].first.kind;
            self.kinds.entry(kind).or_default().add(of_kind, self.scenery_length);
            small.extend(of_kind.iter().find(|blob| blob.is_small()));
            scenery.extend(of_kind.iter().find(|blob| blob.length >= self.scenery_length));
            // Faint things are a background, such as stars. Pieces on a board may touch each other.
            let is_thing =
                |blob: &&Blob| kind.level > Level::Faint && (blob.stands_alone || self.takes_turns);
            for blob in of_kind.iter().filter(is_thing) {
                let twins: &mut Vec<Dot> = by_shape.entry(&blob.shape).or_default();
                if twins.last().is_none_or(|twin| twin.kind != kind) {
                    twins.iter().for_each(|&twin| note(Confusion::SameShape, [twin, blob.first]));
                    twins.push(blob.first);
                }
            }
        }
        for thing in small {
            scenery.iter().for_each(|it| note(Confusion::LikeScenery, [thing.first, it.first]));
        }
        for (key, dots) in found {
            let first = || Sighting { dots, picture: picture.clone(), count: 0 };
            self.sightings.entry(key).or_insert_with(first).count += 1;
        }
        self.latest = Some((picture, blobs));
    }

    /// The confusions for which there is enough evidence.
    pub(super) fn confusions(&self) -> impl Iterator<Item = (Confusion, &Sighting)> {
        self.sightings.iter().filter_map(|(&(confusion, [a, b]), sighting)| {
            let (first, second) = (&self.kinds[&a], &self.kinds[&b]);
            let is_usual = |pictures| 2 * sighting.count >= pictures;
            let holds = match confusion {
                Confusion::SameShape if self.takes_turns => first.shares_territory(second),
                _ if self.is_decoration(a) => false,
                Confusion::SameShape => {
                    is_usual(first.pictures.min(second.pictures))
                        && first.shares_territory(second)
                        && first.moves_like(second)
                }
                Confusion::LikeScenery => {
                    is_usual(first.pictures)
                        && first.is_small_thing()
                        && (self.takes_turns || !first.is_known_by_motion())
                }
                Confusion::UnseenChange => true,
            };
            let is_sure = holds && sighting.count >= MIN_SIGHTINGS;
            is_sure.then_some((confusion, sighting))
        })
    }

    fn is_decoration(&self, kind: Kind) -> bool {
        let alike = self.kinds.keys().filter(|other| other.on_red() == kind.on_red());
        // Kinds that are alike on a red panel differ only in colour, so each is another colour.
        alike.count() >= MIN_DECORATIVE_COLOURS
    }
}

/// Each dot after and before, if a red panel shows the two pictures alike.
fn unseen_changes(before: &Picture, after: &Picture) -> impl Iterator<Item = [Dot; 2]> {
    let on_red = |dot: &Option<Dot>| dot.map(|dot| (dot.at, dot.kind.on_red()));
    let is_unseen = before.dots.iter().map(on_red).eq(after.dots.iter().map(on_red));
    let pairs = after.dots.iter().flatten().zip(before.dots.iter().flatten());
    pairs.take_while(move |_| is_unseen).map(|(&after, &before)| [after, before])
}
