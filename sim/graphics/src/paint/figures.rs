//! The vector outlines of the plain shapes, and of figures such as the ghost.
//!
//! Each one faces right, in a square with sides of [`SIDE`] whose centre is at (0, 0).

use Contour::{Blob, Oval, Polygon, Polyline};
use Tint::{Body, Dark, Fixed, Hole, Light, Plain};
use dot64_games::platform::{Dir, Figure, Shape};
use embedded_graphics::pixelcolor::Rgb888;

pub(super) const SIDE: f32 = 100.0;

/// One filled or stroked part of a figure. Later parts are painted over earlier ones.
pub(super) struct FigurePart(pub(super) Tint, pub(super) Contour);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tint {
    /// The piece's colour, with a gradient as if it were lit from above.
    Body,
    Plain,
    Light,
    Dark,
    Fixed(Rgb888),
    Hole,
}

#[derive(Clone, Copy)]
pub(super) enum Contour {
    Oval {
        at: (f32, f32),
        radii: (f32, f32),
    },
    /// A filled polygon, whose edge is also stroked with a round pen of this width.
    Polygon(&'static [(f32, f32)], f32),
    Polyline(&'static [(f32, f32)], f32),
    /// A smooth closed curve with these control points. A point that is given twice is a sharp
    /// corner.
    Blob(&'static [(f32, f32)]),
}

/// The parts of a figure, and the direction in which it is turned.
type Pose = (&'static [FigurePart], Dir);

const RIGHT: Dir = Dir { down: 0, right: 1 };

pub(super) fn shape(shape: Shape) -> Pose {
    match shape {
        Shape::Empty => (&[], RIGHT),
        Shape::Dot => (DOT, RIGHT),
        Shape::Disc => (DISC, RIGHT),
        Shape::Ring => (RING, RIGHT),
        Shape::Square => (SQUARE, RIGHT),
        Shape::Diamond => (DIAMOND, RIGHT),
        Shape::Cross => (CROSS, RIGHT),
        Shape::Tile => (TILE, RIGHT),
        Shape::Arrow(dir) => (ARROW, dir),
        Shape::Beam(dir) => (BEAM, dir),
    }
}

pub(super) fn figure(figure: Figure) -> Option<Pose> {
    let upright = |dir| Dir { down: 0, ..dir };
    Some(match figure {
        Figure::Muncher(dir) => (MUNCHER, dir),
        Figure::Head(dir) => (HEAD, dir),
        Figure::Runner(dir) => (RUNNER, upright(dir)),
        Figure::Monster(dir) => (MONSTER, upright(dir)),
        Figure::Ghost => (GHOST, RIGHT),
        Figure::Apple => (APPLE, RIGHT),
        Figure::Fish => (FISH, RIGHT),
        Figure::Shark => (SHARK, RIGHT),
        Figure::Robot => (ROBOT, RIGHT),
        Figure::Mine => (MINE, RIGHT),
        Figure::Door => (DOOR, RIGHT),
        Figure::Heart => (HEART, RIGHT),
        _ => return None,
    })
}

const fn circle(x: f32, y: f32, radius: f32) -> Contour {
    Oval { at: (x, y), radii: (radius, radius) }
}

const WHITE: Tint = Fixed(Rgb888::new(250, 250, 252));
const BLACK: Tint = Fixed(Rgb888::new(20, 22, 34));
const TONGUE: Tint = Fixed(Rgb888::new(255, 96, 110));
const STALK: Tint = Fixed(Rgb888::new(160, 112, 72));
const LEAF: Tint = Fixed(Rgb888::new(104, 208, 96));

const DOT: &[FigurePart] = &[FigurePart(Plain, circle(0.0, 0.0, 11.0))];

const DISC: &[FigurePart] = &[FigurePart(Body, circle(0.0, 0.0, 41.0))];

const RING: &[FigurePart] =
    &[FigurePart(Body, circle(0.0, 0.0, 41.0)), FigurePart(Hole, circle(0.0, 0.0, 24.0))];

const SQUARE: &[FigurePart] = &[FigurePart(
    Body,
    Polygon(&[(-23.0, -23.0), (23.0, -23.0), (23.0, 23.0), (-23.0, 23.0)], 36.0),
)];

const DIAMOND: &[FigurePart] =
    &[FigurePart(Body, Polygon(&[(0.0, -37.0), (37.0, 0.0), (0.0, 37.0), (-37.0, 0.0)], 14.0))];

const CROSS: &[FigurePart] = &[
    FigurePart(Plain, Polyline(&[(-22.0, -22.0), (22.0, 22.0)], 13.0)),
    FigurePart(Plain, Polyline(&[(22.0, -22.0), (-22.0, 22.0)], 13.0)),
];

const TILE: &[FigurePart] = &[FigurePart(
    Plain,
    Polygon(&[(-38.0, -38.0), (38.0, -38.0), (38.0, 38.0), (-38.0, 38.0)], 16.0),
)];

const ARROW: &[FigurePart] =
    &[FigurePart(Body, Polygon(&[(35.0, 0.0), (-27.0, 33.0), (-27.0, -33.0)], 14.0))];

const BEAM: &[FigurePart] = &[
    FigurePart(Plain, Polyline(&[(-80.0, 0.0), (80.0, 0.0)], 18.0)),
    FigurePart(Light, Polyline(&[(-80.0, 0.0), (80.0, 0.0)], 6.0)),
];

const MUNCHER: &[FigurePart] = &[
    FigurePart(Body, circle(0.0, 0.0, 43.0)),
    FigurePart(Hole, Polygon(&[(-8.0, 0.0), (50.0, -36.0), (50.0, 36.0)], 0.0)),
    FigurePart(BLACK, circle(2.0, -24.0, 6.0)),
];

const GHOST: &[FigurePart] = &[
    FigurePart(
        Body,
        Blob(&[
            (-37.0, -42.0),
            (37.0, -42.0),
            (37.0, 30.0),
            (37.0, 42.0),
            (37.0, 42.0),
            (25.0, 29.0),
            (25.0, 29.0),
            (12.0, 42.0),
            (12.0, 42.0),
            (0.0, 29.0),
            (0.0, 29.0),
            (-12.0, 42.0),
            (-12.0, 42.0),
            (-25.0, 29.0),
            (-25.0, 29.0),
            (-37.0, 42.0),
            (-37.0, 42.0),
            (-37.0, 30.0),
        ]),
    ),
    FigurePart(WHITE, Oval { at: (-15.0, -9.0), radii: (11.0, 13.0) }),
    FigurePart(WHITE, Oval { at: (15.0, -9.0), radii: (11.0, 13.0) }),
    FigurePart(BLACK, circle(-12.0, -7.0, 6.0)),
    FigurePart(BLACK, circle(18.0, -7.0, 6.0)),
];

const HEAD: &[FigurePart] = &[
    FigurePart(TONGUE, Polyline(&[(30.0, 0.0), (41.0, 0.0), (47.0, -6.0)], 5.0)),
    FigurePart(TONGUE, Polyline(&[(41.0, 0.0), (47.0, 6.0)], 5.0)),
    FigurePart(
        Body,
        Blob(&[
            (-46.0, -44.0),
            (10.0, -44.0),
            (38.0, -20.0),
            (38.0, 20.0),
            (10.0, 44.0),
            (-46.0, 44.0),
        ]),
    ),
    FigurePart(WHITE, circle(4.0, -19.0, 12.0)),
    FigurePart(WHITE, circle(4.0, 19.0, 12.0)),
    FigurePart(BLACK, circle(8.0, -18.0, 6.0)),
    FigurePart(BLACK, circle(8.0, 18.0, 6.0)),
];

const APPLE: &[FigurePart] = &[
    FigurePart(STALK, Polyline(&[(0.0, -20.0), (-4.0, -40.0)], 6.0)),
    FigurePart(
        LEAF,
        Blob(&[
            (1.0, -30.0),
            (1.0, -30.0),
            (8.0, -46.0),
            (27.0, -42.0),
            (27.0, -42.0),
            (18.0, -26.0),
        ]),
    ),
    FigurePart(
        Body,
        Blob(&[
            (0.0, -20.0),
            (0.0, -20.0),
            (22.0, -34.0),
            (44.0, -12.0),
            (36.0, 30.0),
            (14.0, 45.0),
            (0.0, 39.0),
            (-14.0, 45.0),
            (-36.0, 30.0),
            (-44.0, -12.0),
            (-22.0, -34.0),
        ]),
    ),
    FigurePart(Light, Oval { at: (-20.0, -5.0), radii: (5.0, 9.0) }),
];

const FISH: &[FigurePart] = &[
    FigurePart(Dark, Polygon(&[(-16.0, 0.0), (-41.0, -19.0), (-35.0, 0.0), (-41.0, 19.0)], 6.0)),
    FigurePart(Dark, Polygon(&[(-6.0, -18.0), (0.0, -31.0), (18.0, -20.0)], 6.0)),
    FigurePart(
        Body,
        Blob(&[
            (-28.0, 0.0),
            (-28.0, 0.0),
            (-4.0, -26.0),
            (30.0, -26.0),
            (48.0, 0.0),
            (30.0, 26.0),
            (-4.0, 26.0),
        ]),
    ),
    FigurePart(BLACK, circle(25.0, -5.0, 5.0)),
];

const SHARK: &[FigurePart] = &[
    FigurePart(Body, Polygon(&[(-10.0, -10.0), (-6.0, -40.0), (18.0, -12.0)], 4.0)),
    FigurePart(Body, Polygon(&[(-26.0, 4.0), (-45.0, -22.0), (-39.0, 4.0), (-45.0, 22.0)], 4.0)),
    FigurePart(Dark, Polygon(&[(2.0, 16.0), (-6.0, 36.0), (18.0, 18.0)], 4.0)),
    FigurePart(
        Body,
        Blob(&[
            (-38.0, 4.0),
            (-38.0, 4.0),
            (-6.0, -18.0),
            (26.0, -18.0),
            (49.0, 2.0),
            (49.0, 2.0),
            (28.0, 26.0),
            (-6.0, 24.0),
        ]),
    ),
    FigurePart(WHITE, Polygon(&[(16.0, 9.0), (40.0, 8.0), (28.0, 17.0)], 2.0)),
    FigurePart(BLACK, circle(27.0, -3.0, 4.0)),
];

const ROBOT: &[FigurePart] = &[
    FigurePart(Light, Polyline(&[(0.0, -24.0), (0.0, -38.0)], 6.0)),
    FigurePart(Light, circle(0.0, -41.0, 7.0)),
    FigurePart(Dark, Polyline(&[(-41.0, 0.0), (-41.0, 18.0)], 14.0)),
    FigurePart(Dark, Polyline(&[(41.0, 0.0), (41.0, 18.0)], 14.0)),
    FigurePart(Body, Polygon(&[(-27.0, -17.0), (27.0, -17.0), (27.0, 35.0), (-27.0, 35.0)], 22.0)),
    FigurePart(BLACK, Polyline(&[(-18.0, -10.0), (18.0, -10.0)], 20.0)),
    FigurePart(WHITE, circle(-15.0, -10.0, 6.0)),
    FigurePart(WHITE, circle(15.0, -10.0, 6.0)),
];

const MINE: &[FigurePart] = &[
    FigurePart(Dark, Polyline(&[(-36.0, 0.0), (36.0, 0.0)], 9.0)),
    FigurePart(Dark, Polyline(&[(0.0, -36.0), (0.0, 36.0)], 9.0)),
    FigurePart(Dark, Polyline(&[(-25.0, -25.0), (25.0, 25.0)], 9.0)),
    FigurePart(Dark, Polyline(&[(25.0, -25.0), (-25.0, 25.0)], 9.0)),
    FigurePart(Body, circle(0.0, 0.0, 26.0)),
    FigurePart(WHITE, circle(-8.0, -8.0, 6.0)),
];

const RUNNER: &[FigurePart] = &[
    FigurePart(Dark, Polyline(&[(3.0, -12.0), (-15.0, -12.0), (-26.0, 1.0)], 10.0)),
    FigurePart(Dark, Polyline(&[(-5.0, 12.0), (-14.0, 28.0), (-33.0, 30.0)], 12.0)),
    FigurePart(Body, Polyline(&[(4.0, -11.0), (-5.0, 11.0)], 16.0)),
    FigurePart(Body, Polyline(&[(-5.0, 12.0), (14.0, 21.0), (11.0, 40.0)], 12.0)),
    FigurePart(Body, Polyline(&[(4.0, -11.0), (18.0, 2.0), (33.0, -6.0)], 10.0)),
    FigurePart(Body, circle(12.0, -32.0, 13.0)),
];

const MONSTER: &[FigurePart] = &[
    FigurePart(Light, Polygon(&[(-34.0, -14.0), (-37.0, -43.0), (-12.0, -28.0)], 4.0)),
    FigurePart(Light, Polygon(&[(34.0, -14.0), (37.0, -43.0), (12.0, -28.0)], 4.0)),
    FigurePart(Body, Blob(&[(-41.0, -34.0), (41.0, -34.0), (41.0, 43.0), (-41.0, 43.0)])),
    FigurePart(WHITE, Polygon(&[(-24.0, -14.0), (-4.0, -5.0), (-8.0, 3.0), (-22.0, 2.0)], 4.0)),
    FigurePart(WHITE, Polygon(&[(30.0, -14.0), (10.0, -5.0), (14.0, 3.0), (28.0, 2.0)], 4.0)),
    FigurePart(BLACK, circle(-11.0, -2.0, 4.0)),
    FigurePart(BLACK, circle(21.0, -2.0, 4.0)),
    FigurePart(BLACK, Polyline(&[(-13.0, 23.0), (19.0, 23.0)], 14.0)),
    FigurePart(WHITE, Polygon(&[(-14.0, 16.0), (-3.0, 16.0), (-8.0, 27.0)], 1.0)),
    FigurePart(WHITE, Polygon(&[(9.0, 16.0), (20.0, 16.0), (14.0, 27.0)], 1.0)),
];

const DOOR: &[FigurePart] = &[
    FigurePart(
        Body,
        Blob(&[
            (-34.0, -44.0),
            (34.0, -44.0),
            (34.0, 30.0),
            (34.0, 44.0),
            (34.0, 44.0),
            (-34.0, 44.0),
            (-34.0, 44.0),
            (-34.0, 30.0),
        ]),
    ),
    FigurePart(
        Dark,
        Blob(&[
            (-24.0, -34.0),
            (24.0, -34.0),
            (24.0, 24.0),
            (24.0, 44.0),
            (24.0, 44.0),
            (-24.0, 44.0),
            (-24.0, 44.0),
            (-24.0, 24.0),
        ]),
    ),
    FigurePart(WHITE, circle(12.0, 10.0, 5.0)),
];

const HEART: &[FigurePart] = &[
    FigurePart(
        Body,
        Blob(&[
            (0.0, -18.0),
            (0.0, -18.0),
            (10.0, -38.0),
            (42.0, -38.0),
            (46.0, 4.0),
            (0.0, 40.0),
            (0.0, 40.0),
            (-46.0, 4.0),
            (-42.0, -38.0),
            (-10.0, -38.0),
        ]),
    ),
    FigurePart(Light, circle(-23.0, -17.0, 6.0)),
];
