//! Asks the X server where a key is on the keyboard, and whether it is still down.
//!
//! On X11, minifb identifies a key by the Latin letter that the first layout gives it. It therefore
//! cannot say where a key is, and it reports neither the press nor the release of a key that has a
//! letter of another alphabet.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::ConnectionExt;
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

use super::server::{Keycode, XServer};

/// The first key code of each row of letters, and the letters that QWERTY has there.
const ROWS: [(Keycode, &str); 3] = [(24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm")];

pub(super) fn connect() -> Option<Box<dyn XServer>> {
    Some(Box::new(x11rb::connect(None).ok()?.0))
}

impl XServer for RustConnection {
    fn letter_key(&self, typed: char) -> Option<(Keycode, char)> {
        let (first, last) = (self.setup().min_keycode, self.setup().max_keycode);
        // The layout is fetched each time, because the user may change it while the window is open.
        let layout = self.get_keyboard_mapping(first, last - first + 1).ok()?;
        let down = self.query_keymap().ok()?.reply().ok()?.keys;
        let layout = layout.reply().ok()?;
        let keys = layout.keysyms.chunks(usize::from(layout.keysyms_per_keycode).max(1));
        let matches = (first..=last).zip(keys).filter_map(|(keycode, symbols)| {
            let is_it = |&symbol: &u32| Keysym::new(symbol).key_char() == Some(typed);
            Some((!has_bit(&down, keycode), symbols.iter().position(is_it)?, keycode))
        });
        // Two layouts may have the character on different keys. Prefer the key that is down. After
        // a quick tap neither is, and the first layout's key is taken.
        let (.., keycode) = matches.min()?;
        let letter = |&(start, letters): &(Keycode, &str)| {
            letters.chars().nth(keycode.checked_sub(start)?.into())
        };
        Some((keycode, ROWS.iter().find_map(letter)?))
    }

    fn is_down(&self, keycode: Keycode) -> bool {
        let reply = self.query_keymap().ok().and_then(|request| request.reply().ok());
        reply.is_some_and(|reply| has_bit(&reply.keys, keycode))
    }
}

fn has_bit(keys: &[u8; 32], keycode: Keycode) -> bool {
    keys[usize::from(keycode / 8)] >> (keycode % 8) & 1 == 1
}
