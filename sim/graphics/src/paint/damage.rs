//! Collects the areas of a picture that have changed, as a few rectangles.

use crate::rect::Rect;

/// Each area costs a pass over all the elements of the drawing, so there must be few.
const MAX_AREAS: usize = 12;
/// Two areas are merged if that adds no more than this many unchanged pixels.
const MAX_WASTED_PIXELS: i64 = 4000;

#[derive(Default)]
pub(super) struct Damage(Vec<Rect>);

impl Damage {
    pub(super) fn add(&mut self, area: Rect) {
        if area.is_empty() {
            return;
        }
        let waste = |known: &Rect| pixels(known.union(area)) - pixels(*known) - pixels(area);
        let is_full = self.0.len() == MAX_AREAS;
        match self.0.iter_mut().min_by_key(|known| waste(known)) {
            Some(nearest) if is_full || waste(nearest) <= MAX_WASTED_PIXELS => {
                *nearest = nearest.union(area);
            }
            _ => self.0.push(area),
        }
    }

    /// Returns rectangles that cover all that was added. They may overlap, but together they never
    /// have more pixels than the one rectangle around them.
    pub(super) fn into_areas(self) -> Vec<Rect> {
        let whole = self.0.iter().copied().fold(Rect::default(), Rect::union);
        if self.0.iter().copied().map(pixels).sum::<i64>() > pixels(whole) {
            vec![whole]
        } else {
            self.0
        }
    }
}

fn pixels(area: Rect) -> i64 {
    i64::from(area.width) * i64::from(area.height)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn areas(added: &[Rect]) -> Vec<Rect> {
        let mut damage = Damage::default();
        added.iter().for_each(|&area| damage.add(area));
        damage.into_areas()
    }

    #[test]
    fn neighbours_merge_and_distant_changes_stay_apart() {
        let [first, next, far] = [0, 20, 900].map(|x| Rect::new(x, 0, 20, 20));
        assert_eq!(areas(&[first, Rect::default(), far, next]), [Rect::new(0, 0, 40, 20), far]);
    }

    #[test]
    fn any_number_of_changes_is_covered_by_a_few_areas() {
        let scattered: Vec<_> = (0..300)
            .map(|at| Rect::new(at * 397 % 2000, at * 211 % 1100, 1 + at % 40, 1 + at % 23))
            .collect();
        for count in 1..=scattered.len() {
            let (added, areas) = (&scattered[..count], areas(&scattered[..count]));
            assert!(areas.len() <= MAX_AREAS);
            let is_covered =
                |&change: &Rect| areas.iter().any(|area| area.intersection(change) == change);
            assert!(added.iter().all(is_covered), "{count}");
        }
    }
}
