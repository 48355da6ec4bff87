//! What the keyboard asks of an X server. It is a trait because not every system has one.

/// An X server's number for a key.
pub(super) type Keycode = u8;

/// The state of the keyboard that an X server knows and minifb does not report.
pub(super) trait XServer {
    /// Returns the key that types this character, and the letter at that position on a QWERTY
    /// keyboard. Returns `None` if QWERTY has no letter there.
    fn letter_key(&self, typed: char) -> Option<(Keycode, char)>;

    fn is_down(&self, keycode: Keycode) -> bool;
}
