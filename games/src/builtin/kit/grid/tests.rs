use alloc::vec::Vec;

use dot64_core::{Dir, Pos, Size};
use rand::RngExt;

use super::*;
use crate::testing::rng;

fn grid(rows: &[&str]) -> Grid<Option<char>> {
    let mut grid = Grid::new(Size::new(rows.len(), rows[0].len()), None);
    for at in grid.size().positions() {
        grid[at] = rows[at.row].chars().nth(at.col).filter(|&c| c != '.');
    }
    grid
}

#[test]
fn a_star_is_as_short_as_breadth_first_search() {
    let mut rng = rng(1);
    let mut found = 0;
    for round in 0..2000 {
        let size = Size::new(rng.random_range(1..14), rng.random_range(1..14));
        let plain = if round % 2 == 0 { Topology::bounded(size) } else { Topology::torus(size) };
        let topology = if round % 4 < 2 { plain } else { plain.with_diagonals() };
        let mut open = Grid::new(size, true);
        size.positions().for_each(|at| open[at] = rng.random_bool(0.65));
        let [from, to] = [(); 2].map(|()| choose_cell(size, &mut rng, |_| true).unwrap());

        let mut distances = DistanceMap::new(topology);
        distances.fill([from], |at| open[at]);
        let mut finder = PathFinder::new(topology);
        let path = finder.find(from, to, |at| open[at]);
        assert_eq!(path.map(<[Pos]>::len), distances.get(to));

        let mut at = from;
        for &next in path.unwrap_or_default() {
            assert!(open[next] && distances.downhill(next).any(|before| before == at));
            at = next;
        }
        found += usize::from(path.is_some());
    }
    assert!((500..1900).contains(&found), "{found} paths: both cases must be common");
}

#[test]
fn a_torus_has_no_edges() {
    let torus = Topology::torus(Size::new(3, 5));
    assert_eq!(torus.step(Pos::new(0, 4), Dir::new(-1, 1)), Some(Pos::new(2, 0)));
    assert_eq!(torus.distance(Pos::new(0, 0), Pos::new(2, 4)), 2);
    assert_eq!(
        Topology::bounded(torus.size).with_diagonals().neighbours(Pos::new(0, 0)).count(),
        3
    );
}

#[test]
fn a_run_goes_both_ways_from_a_cell() {
    let board = grid(&["...x", "..x.", ".x..", "o..."]);
    let run = board.size().run(Pos::new(1, 2), Dir::new(1, -1), |at| board[at] == Some('x'));
    assert_eq!(run.collect::<Vec<_>>(), [Pos::new(0, 3), Pos::new(1, 2), Pos::new(2, 1)]);
}

#[test]
fn a_group_is_joined_by_sides_not_corners() {
    let board = grid(&["xx.", ".x.", "..x"]);
    let mut groups = GroupFinder::new(Topology::bounded(board.size()));
    assert_eq!(groups.find(Pos::new(0, 0), |at| board[at].is_some()).len(), 3);
    assert_eq!(groups.find(Pos::new(2, 2), |at| board[at].is_some()), [Pos::new(2, 2)]);
}

#[test]
fn gravity_lowers_by_one_row_at_a_time() {
    let mut board = grid(&["ab", "c.", "..", ".d"]);
    assert!(board.fall());
    assert_eq!(board, grid(&["..", "ab", "c.", ".d"]));
    assert!(board.fall() && !board.fall());
    assert_eq!(board, grid(&["..", "..", "ab", "cd"]));
}
