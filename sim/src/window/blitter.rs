//! Sends only the changed pixels of the window to the X server.
//!
//! minifb copies and sends the whole window for any change, which takes most of a tick on a large
//! screen. It also does not report when the window is uncovered, so it cannot leave a still
//! picture alone.

use bytemuck::cast_slice;
use x11rb::connection::Connection;
use x11rb::errors::ConnectionError;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConnectionExt, CreateGCAux, EventMask, Gcontext, ImageFormat,
    ImageOrder, Window,
};
use x11rb::rust_connection::RustConnection;

use super::x11;
use crate::graphics::paint::Surface;
use crate::graphics::rect::Rect;

const DEPTH: u8 = 24;
const BYTE_ORDER: ImageOrder =
    if cfg!(target_endian = "little") { ImageOrder::LSB_FIRST } else { ImageOrder::MSB_FIRST };
/// Every X server accepts a request with this many pixels. Larger areas are sent in strips.
const MAX_PIXELS_PER_REQUEST: usize = 60_000;

pub(super) struct Blitter {
    connection: RustConnection,
    window: Window,
    context: Gcontext,
    /// The area that the server has lost, or has never been sent.
    exposed: Rect,
    bytes: Vec<u8>,
}

impl Blitter {
    /// Returns `None` unless the server takes pixels in the format of a [`Surface`].
    pub(super) fn attach(window: &minifb::Window) -> Option<Self> {
        let (connection, window) = x11::connect(window)?;
        let setup = connection.setup();
        let depth = connection.get_geometry(window).ok()?.reply().ok()?.depth;
        let format = setup.pixmap_formats.iter().find(|format| format.depth == depth)?;
        if (depth, format.bits_per_pixel, setup.image_byte_order) != (DEPTH, 32, BYTE_ORDER) {
            return None;
        }
        let attributes = ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE);
        connection.change_window_attributes(window, &attributes).ok()?.check().ok()?;
        let context = connection.generate_id().ok()?;
        connection.create_gc(context, window, &CreateGCAux::new()).ok()?.check().ok()?;
        let exposed = Rect::new(0, 0, u16::MAX.into(), u16::MAX.into());
        Some(Self { connection, window, context, exposed, bytes: Vec::new() })
    }

    /// Sends the `changed` areas of the surface, and any that have been uncovered.
    pub(super) fn send(
        &mut self,
        surface: &Surface,
        changed: &[Rect],
    ) -> Result<(), ConnectionError> {
        while let Some(event) = self.connection.poll_for_event()? {
            if let Event::Expose(lost) = event {
                let lost =
                    Rect::new(lost.x.into(), lost.y.into(), lost.width.into(), lost.height.into());
                self.exposed = self.exposed.union(lost);
            }
        }
        let exposed = std::mem::take(&mut self.exposed);
        for area in changed.iter().chain([&exposed]) {
            let mut rest = area.intersection(surface.area());
            while !rest.is_empty() {
                let rows = (MAX_PIXELS_PER_REQUEST / rest.width as usize).max(1);
                self.send_strip(surface, rest.cut_top(rows as i32, 0))?;
            }
        }
        self.connection.flush()
    }

    fn send_strip(&mut self, surface: &Surface, strip: Rect) -> Result<(), ConnectionError> {
        let rows = surface.pixels().chunks(surface.area().width as usize).skip(strip.y as usize);
        self.bytes.clear();
        for row in rows.take(strip.height as usize) {
            self.bytes
                .extend_from_slice(cast_slice(&row[strip.x as usize..strip.right() as usize]));
        }
        self.connection.put_image(
            ImageFormat::Z_PIXMAP,
            self.window,
            self.context,
            strip.width as u16,
            strip.height as u16,
            strip.x as i16,
            strip.y as i16,
            0,
            DEPTH,
            &self.bytes,
        )?;
        Ok(())
    }
}
