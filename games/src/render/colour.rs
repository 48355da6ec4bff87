//! Colours as people write them: by name or in hex digits.

use alloc::string::String;
use alloc::vec::Vec;

use dot64_core::Error;
use embedded_graphics::pixelcolor::{Rgb888, WebColors};

use super::text::quoted;
use crate::render::text::spelling::nearest;

macro_rules! with_names {
    ($($colour:ident)*) => { &[$((stringify!($colour), Rgb888::$colour)),*] };
}

const NAMED: &[(&str, Rgb888)] = with_names! {
    CSS_ALICE_BLUE CSS_ANTIQUE_WHITE CSS_AQUA CSS_AQUAMARINE CSS_AZURE CSS_BEIGE CSS_BISQUE
    CSS_BLACK CSS_BLANCHED_ALMOND CSS_BLUE CSS_BLUE_VIOLET CSS_BROWN CSS_BURLY_WOOD CSS_CADET_BLUE
    CSS_CHARTREUSE CSS_CHOCOLATE CSS_CORAL CSS_CORNFLOWER_BLUE CSS_CORNSILK CSS_CRIMSON CSS_CYAN
    CSS_DARK_BLUE CSS_DARK_CYAN CSS_DARK_GOLDENROD CSS_DARK_GRAY CSS_DARK_GREEN CSS_DARK_KHAKI
    CSS_DARK_MAGENTA CSS_DARK_OLIVE_GREEN CSS_DARK_ORANGE CSS_DARK_ORCHID CSS_DARK_RED
    CSS_DARK_SALMON CSS_DARK_SEA_GREEN CSS_DARK_SLATE_BLUE CSS_DARK_SLATE_GRAY CSS_DARK_TURQUOISE
    CSS_DARK_VIOLET CSS_DEEP_PINK CSS_DEEP_SKY_BLUE CSS_DIM_GRAY CSS_DODGER_BLUE CSS_FIRE_BRICK
    CSS_FLORAL_WHITE CSS_FOREST_GREEN CSS_FUCHSIA CSS_GAINSBORO CSS_GHOST_WHITE CSS_GOLD
    CSS_GOLDENROD CSS_GRAY CSS_GREEN CSS_GREEN_YELLOW CSS_HONEYDEW CSS_HOT_PINK CSS_INDIAN_RED
    CSS_INDIGO CSS_IVORY CSS_KHAKI CSS_LAVENDER CSS_LAVENDER_BLUSH CSS_LAWN_GREEN
    CSS_LEMON_CHIFFON CSS_LIGHT_BLUE CSS_LIGHT_CORAL CSS_LIGHT_CYAN CSS_LIGHT_GOLDENROD_YELLOW
    CSS_LIGHT_GRAY CSS_LIGHT_GREEN CSS_LIGHT_PINK CSS_LIGHT_SALMON CSS_LIGHT_SEA_GREEN
    CSS_LIGHT_SKY_BLUE CSS_LIGHT_SLATE_GRAY CSS_LIGHT_STEEL_BLUE CSS_LIGHT_YELLOW CSS_LIME
    CSS_LIME_GREEN CSS_LINEN CSS_MAGENTA CSS_MAROON CSS_MEDIUM_AQUAMARINE CSS_MEDIUM_BLUE
    CSS_MEDIUM_ORCHID CSS_MEDIUM_PURPLE CSS_MEDIUM_SEA_GREEN CSS_MEDIUM_SLATE_BLUE
    CSS_MEDIUM_SPRING_GREEN CSS_MEDIUM_TURQUOISE CSS_MEDIUM_VIOLET_RED CSS_MIDNIGHT_BLUE
    CSS_MINT_CREAM CSS_MISTY_ROSE CSS_MOCCASIN CSS_NAVAJO_WHITE CSS_NAVY CSS_OLD_LACE CSS_OLIVE
    CSS_OLIVE_DRAB CSS_ORANGE CSS_ORANGE_RED CSS_ORCHID CSS_PALE_GOLDENROD CSS_PALE_GREEN
    CSS_PALE_TURQUOISE CSS_PALE_VIOLET_RED CSS_PAPAYA_WHIP CSS_PEACH_PUFF CSS_PERU CSS_PINK
    CSS_PLUM CSS_POWDER_BLUE CSS_PURPLE CSS_REBECCAPURPLE CSS_RED CSS_ROSY_BROWN CSS_ROYAL_BLUE
    CSS_SADDLE_BROWN CSS_SALMON CSS_SANDY_BROWN CSS_SEASHELL CSS_SEA_GREEN CSS_SIENNA CSS_SILVER
    CSS_SKY_BLUE CSS_SLATE_BLUE CSS_SLATE_GRAY CSS_SNOW CSS_SPRING_GREEN CSS_STEEL_BLUE CSS_TAN
    CSS_TEAL CSS_THISTLE CSS_TOMATO CSS_TURQUOISE CSS_VIOLET CSS_WHEAT CSS_WHITE CSS_WHITE_SMOKE
    CSS_YELLOW CSS_YELLOW_GREEN
};

/// Reads a colour's CSS name, or three or six hex digits with or without `#`.
///
/// ```
/// use dot64_games::platform::read_colour;
///
/// assert_eq!(read_colour("Red"), read_colour("#ff0000"));
/// assert_eq!(read_colour("f80"), read_colour("ff8800"));
/// let refusal = read_colour("ornage").unwrap_err().to_string();
/// assert_eq!(refusal, "'ornage' is not a colour; did you mean 'orange'?");
/// ```
pub fn read_colour(word: &str) -> Result<Rgb888, Error> {
    hex(word.strip_prefix('#').unwrap_or(word)).or_else(|| named(word)).ok_or_else(|| {
        let usual = "write a name such as red, or 3 or 6 hex digits such as ff8800";
        let advice = suggestion(word).unwrap_or_else(|| usual.into());
        Error::new(format_args!("{} is not a colour; {advice}", quoted(word)))
    })
}

/// The question "did you mean ...?" for a misspelt colour name, if any name is close.
pub(crate) fn suggestion(word: &str) -> Option<String> {
    let names: Vec<_> = NAMED.iter().map(|(name, _)| plain(name)).collect();
    let meant = nearest(word, names.iter().map(String::as_str))?;
    Some(alloc::format!("did you mean {}?", quoted(meant)))
}

fn hex(word: &str) -> Option<Rgb888> {
    let digits = word.chars().map(|c| c.to_digit(16).map(|digit| digit as u8));
    match digits.collect::<Option<Vec<_>>>()?[..] {
        [r, g, b] => Some(Rgb888::new(r * 0x11, g * 0x11, b * 0x11)),
        [r, r2, g, g2, b, b2] => Some(Rgb888::new(r << 4 | r2, g << 4 | g2, b << 4 | b2)),
        _ => None,
    }
}

fn named(word: &str) -> Option<Rgb888> {
    let word = plain(word);
    NAMED.iter().find(|(name, _)| plain(name) == word).map(|&(_, colour)| colour)
}

/// Makes `CSS_DARK_GRAY`, `DarkGray` and `dark-grey` the same.
fn plain(name: &str) -> String {
    name.trim_start_matches("CSS_").to_lowercase().replace(['_', '-'], "").replace("grey", "gray")
}
