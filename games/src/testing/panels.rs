//! How much light each panel with levels gives.

use std::sync::LazyLock;

use dot64_boards::{Clock, Nanos};
use embedded_graphics::pixelcolor::{Gray4, GrayColor};

/// How much light a panel gives at each of the 16 levels, in units of its own.
pub(crate) struct GreyPanel {
    pub(crate) name: &'static str,
    by_level: [u32; 16],
}

impl GreyPanel {
    pub(crate) fn light(&self, grey: Gray4) -> u32 {
        self.by_level[usize::from(grey.luma())]
    }
}

pub(crate) fn panels() -> &'static [GreyPanel] {
    static PANELS: LazyLock<[GreyPanel; 1]> = LazyLock::new(|| {
        [GreyPanel { name: "scanner", by_level: core::array::from_fn(|level| level as u32) }]
    });
    &*PANELS
}

pub(super) struct NoTime;

impl Clock for NoTime {
    fn now(&mut self) -> Nanos {
        0
    }

    fn wait_until(&mut self, _: Nanos) {}
}
