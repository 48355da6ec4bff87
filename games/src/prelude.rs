//! Everything that a [`Sketch`] needs: `use dot64_games::prelude::*;`

pub use embedded_graphics;
#[doc(no_inline)]
pub use embedded_graphics::{
    pixelcolor::{Gray4, Rgb888},
    prelude::*,
    primitives::{Circle, Line, PrimitiveStyle, Rectangle, Triangle},
};

#[doc(no_inline)]
pub use crate::{
    Button, Canvas, Computer, Cue, Hint, LevelError, LevelMap, Levels, OnOff, Pad, Play, Rhythm,
    Setting, Signal, Sketch, Sprite, Tester, Tune,
};
