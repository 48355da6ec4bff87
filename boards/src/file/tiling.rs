//! Reads the keys that give a panel's size and the places of its blocks and LEDs.

use alloc::format;

use dot64_core::{MAX_LEDS, MAX_SIDE, PanelSpec, SIDE};

use super::section::{FileSection, KeyValue, Result};
use crate::{Corner, Orientation, Rotation, Tiling, WireOrder};

pub(super) const ORIENTATION_KEYS: &[&str] = &["mirror", "rotate", "transpose"];
pub(super) const CHAIN_KEYS: &[&str] =
    &["width", "height", "first_block", "block_order", "block_rotate"];
pub(super) const BLOCK_KEYS: &[&str] = &["block_width", "block_height", "led_order"];

/// The default size and wiring of a block, which depend on the driver.
#[derive(Clone, Copy)]
pub(super) enum DefaultBlocks {
    /// Each block is 8x8, and is wired row by row.
    Matrices,
    /// The whole panel is one block, and is wired in serpentine rows.
    Strip,
}

pub(super) fn tiling(panel: &FileSection, blocks: DefaultBlocks) -> Result<Tiling> {
    let wired = size(panel, ["width", "height"], PanelSpec::BARE)?;
    let (block, led_order) = match blocks {
        DefaultBlocks::Matrices => (PanelSpec::BARE, WireOrder::Rows),
        DefaultBlocks::Strip => (wired, WireOrder::SerpentineRows),
    };
    let block = size(panel, ["block_width", "block_height"], block)?;
    let mut tiling = Tiling::new(wired, block).ok_or_else(|| {
        let fills_width = wired.width().is_multiple_of(block.width());
        let key = if fills_width { "block_height" } else { "block_width" };
        panel.error_near(key, &format!("blocks of {block} do not fill a panel of {wired}"))
    })?;

    let order = |value: KeyValue| value.named(WireOrder::ALL, WireOrder::name);
    let corner = |value: KeyValue| value.named(Corner::ALL, Corner::name);
    tiling.first_block = panel.read("first_block", corner)?.unwrap_or_default();
    tiling.block_order = panel.read("block_order", order)?.unwrap_or_default();
    tiling.led_order = panel.read("led_order", order)?.unwrap_or(led_order);
    panel.read("block_rotate", |value| block_rotations(value, tiling.block_rotations_mut()))?;
    tiling.orientation = Orientation {
        mirror: panel.flag("mirror")?,
        rotate: panel.read("rotate", rotation)?.unwrap_or_default(),
        transpose: panel.flag("transpose")?,
    };
    Ok(tiling)
}

fn size(panel: &FileSection, keys: [&'static str; 2], usual: PanelSpec) -> Result<PanelSpec> {
    let side = |value: KeyValue| {
        let leds = value.integer().and_then(|leds| leds.try_into().ok());
        leds.filter(|&leds| PanelSpec::new(leds, SIDE, false).is_some())
            .ok_or_else(|| value.expected(&format!("a multiple of 8, up to {MAX_SIDE}")))
    };
    let width = panel.read(keys[0], side)?.unwrap_or(usual.width());
    let height = panel.read(keys[1], side)?.unwrap_or(usual.height());
    PanelSpec::new(width, height, false).ok_or_else(|| {
        let leds = width * height;
        let message =
            format!("{width}x{height} is {leds} LEDs, and a panel has at most {MAX_LEDS}");
        panel.error_near(keys[usize::from(panel.get(keys[1]).is_some())], &message)
    })
}

/// Reads either one rotation for all blocks, or a list with a rotation for each.
fn block_rotations(value: KeyValue, rotations: &mut [Rotation]) -> Result<()> {
    if value.is_list() {
        rotations.copy_from_slice(&value.list(rotations.len(), rotation)?);
    } else {
        rotations.fill(rotation(value)?);
    }
    Ok(())
}

fn rotation(value: KeyValue) -> Result<Rotation> {
    let named = |turn: &Rotation| value.integer() == Some(turn.degrees().into());
    Rotation::ALL.into_iter().find(named).ok_or_else(|| value.expected("0, 90, 180 or 270"))
}
