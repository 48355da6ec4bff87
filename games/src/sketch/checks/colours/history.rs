//! What has been seen of one kind of thing: its size, its places and its motion.

use alloc::vec::Vec;

use dot64_core::Pos;

use super::picture::{Blob, Bounds};

/// The furthest that a moving thing goes between two pictures. Further than that, it is a new one.
const MAX_MOVE: usize = 2;
/// This many fast things of one kind at a time are particles, such as the sparks of an explosion.
const MIN_PARTICLES: usize = 4;

/// Counts over all the pictures that have shown a kind.
#[derive(Default)]
pub(super) struct KindHistory {
    pub(super) pictures: usize,
    /// The pictures in which any of its blobs had appeared, moved or gone.
    changed_pictures: usize,
    /// The most blobs that one picture has had.
    most_blobs: usize,
    dots: usize,
    small_dots: usize,
    surrounded_dots: usize,
    has_been_scenery: bool,
    has_moved: bool,
    territory: Option<Bounds>,
    /// Where its blobs were last seen in the current game.
    places: Vec<Pos>,
}

impl KindHistory {
    pub(super) fn begin_game(&mut self) {
        self.places.clear();
    }

    /// Adds the kind's blobs in one picture.
    pub(super) fn add(&mut self, blobs: &[Blob], scenery_length: usize) {
        self.pictures += 1;
        self.most_blobs = self.most_blobs.max(blobs.len());
        for blob in blobs {
            let (dots, at) = (blob.shape.len(), blob.first.at);
            self.dots += dots;
            self.small_dots += if blob.is_small() { dots } else { 0 };
            self.surrounded_dots += if blob.is_surrounded { dots } else { 0 };
            self.has_been_scenery |= blob.length >= scenery_length;
            self.territory = Some(self.territory.map_or(Bounds::of(at), |it| it.with(at)));
        }
        let places: Vec<_> = blobs.iter().map(|blob| blob.first.at).collect();
        self.changed_pictures += usize::from(places != self.places);
        if let ([before], [now]) = (&self.places[..], &places[..]) {
            let distance = before.row.abs_diff(now.row).max(before.col.abs_diff(now.col));
            self.has_moved |= (1..=MAX_MOVE).contains(&distance);
        }
        self.places = places;
    }

    /// Whether it is mostly small, and is not what is left of a wall or a row of bricks.
    pub(super) fn is_small_thing(&self) -> bool {
        2 * self.small_dots >= self.dots && !self.has_been_scenery
    }

    /// Whether it is a lone thing that moves, such as a player or a ball, and is not mostly hidden
    /// between walls.
    pub(super) fn is_known_by_motion(&self) -> bool {
        self.has_moved && self.most_blobs == 1 && 3 * self.surrounded_dots < self.dots
    }

    /// Whether the two share so many places that the place does not tell which is which, as it does
    /// for two paddles.
    pub(super) fn shares_territory(&self, other: &Self) -> bool {
        let both = self.territory.zip(other.territory);
        both.is_some_and(|(a, b)| 4 * a.overlap(b) >= a.size().area().max(b.size().area()))
    }

    /// Whether motion fails to tell the two apart, as it does tell a bullet from its target.
    /// Particles need not be told from anything.
    pub(super) fn moves_like(&self, other: &Self) -> bool {
        let differs = |fast: &Self, slow: &Self| {
            let is_particles = fast.most_blobs >= MIN_PARTICLES;
            fast.percent_changed() >= 33 && (is_particles || slow.percent_changed() <= 10)
        };
        !differs(self, other) && !differs(other, self)
    }

    fn percent_changed(&self) -> usize {
        100 * self.changed_pictures / self.pictures
    }
}
