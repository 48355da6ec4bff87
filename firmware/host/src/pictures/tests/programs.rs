//! Pictures as programs for the usual libraries declare them.

use super::*;

/// A picture with no symmetry, so that any rotation or mirroring shows.
const FLAG: [&str; 8] = [
    ".######.", ".#....#.", ".######.", ".#......", ".#......", ".#......", ".#......", "###.....",
];
const ROWS: &str = "0x7e, 0x42, 0x7e, 0x40, 0x40, 0x40, 0x40, 0xe0";
const DECIMAL_ROWS: &str = "126, 66, 126, 64, 64, 64, 64, 224";
const MIRRORED_ROWS: &str = "0x7e, 0x42, 0x7e, 0x02, 0x02, 0x02, 0x02, 0x07";
const COLUMNS_LOW_BIT_UP: &str = "0x80, 0xff, 0x85, 0x05, 0x05, 0x05, 0x07, 0x00";
const COLUMNS_HIGH_BIT_UP: &str = "0x01, 0xff, 0xa1, 0xa0, 0xa0, 0xa0, 0xe0, 0x00";

/// The flag with a word for each LED, and this text between its rows.
fn cells(off: &str, on: &str, between_rows: &str) -> String {
    let row = |row: &str| row.chars().map(|c| if c == '#' { on } else { off }).collect::<Vec<_>>();
    FLAG.map(|signs| row(signs).join(", ")).join(between_rows)
}

/// Each picture at its own size, with `#` for any LED that is lit.
fn signs(animation: &Animation) -> Vec<Vec<String>> {
    let sign = |led: &Rgb888| if *led == Rgb888::BLACK { '.' } else { '#' };
    let rows = |picture: &SourcePicture| {
        picture.pixels.chunks(picture.width).map(|row| row.iter().map(sign).collect()).collect()
    };
    animation.pictures.iter().map(rows).collect()
}

fn with(options: &str, text: &str) -> Animation {
    opened(options, text.as_bytes()).unwrap_or_else(|why| panic!("{why}\n{text}"))
}

/// Programs that hold the flag and no other picture.
pub(super) fn flags() -> Vec<(&'static str, String)> {
    let escaped = |bytes: &str| bytes.replace("0x", "\\x").replace(", ", "");
    let (table, flat) = (|off, on| cells(off, on, "},\n{"), |off, on| cells(off, on, ",\n"));
    vec![
        (
            "LedControl, through a function",
            format!(
                "int f[] = {{{DECIMAL_ROWS}}};\nint waits[] = {{200, 90, 90, 200, 90, 90, 200, 90}};
                 void put(const int *shape)\n{{ for (int i = 0; i < 8; i++) lc.setRow(0, i, shape[i]); }}
                 void loop() {{ put(f); delay(waits[n++ % 8]); }}"
            ),
        ),
        (
            "LedControl's columns, through a variable",
            format!(
                "const byte f[] PROGMEM = {{{COLUMNS_HIGH_BIT_UP}}};
                 void wipe() {{ lc.setRow(0, 3, 0); }}
                 void put(byte x) {{ byte bits = pgm_read_byte(&f[x]); lc.setColumn(0, x, bits); }}"
            ),
        ),
        (
            "columns that no call is seen to take",
            format!("byte f[] = {{{COLUMNS_HIGH_BIT_UP}}};\nvoid p() {{ lc.setColumn(0, x, screen[x]); }}"),
        ),
        (
            "MD_MAX72xx",
            format!("#include <MD_MAX72xx.h>\nuint8_t f[COL_SIZE] = {{{COLUMNS_LOW_BIT_UP}}};\nvoid p() {{ mx.setBuffer(7, 8, f); }}"),
        ),
        ("MD_Parola", format!("#include <MD_Parola.h>\nuint8_t f[] = {{8, {COLUMNS_LOW_BIT_UP}}};")),
        ("drawXBitmap", format!("char f[] = {{{MIRRORED_ROWS}}};\ntft.drawXBitmap(0, 0, f, 8, 8, ON);")),
        ("U8g2", format!("#define S 8\nchar f[] U8X8_PROGMEM = {{{MIRRORED_ROWS}}};\nu8g2.drawXBMP(0, 0, S, S, f);")),
        (
            "framebuf's rows",
            format!("import framebuf\nf = b'{}'\nfb = framebuf.FrameBuffer(bytearray(f), 16 // 2, 8, framebuf.MONO_HLSB)", escaped(ROWS)),
        ),
        ("framebuf, as Python prints bytes", r"fb = FrameBuffer(bytearray(b'~B~@@@@\xe0'), 8, 8, MONO_HLSB)".into()),
        (
            "framebuf's columns",
            format!("f = bytearray([{COLUMNS_LOW_BIT_UP}])\nfb = FrameBuffer(f, 8, 8, framebuf.MONO_VLSB)"),
        ),
        (
            "pins and a tune in Python",
            format!("LINES = [5, 14, 12, 15, 13, 4, 18, 190]\nfor n in LINES:\n  Pin(n)\nf = ({DECIMAL_ROWS})\nsong = [262, 294, 330, 349, 392]"),
        ),
        ("a network address", format!("byte mac[] = {{0xDE, 0xAD, 0xBE, 0xEF, 0xFE, 0xED}};\nbyte f[] = {{{ROWS}}};")),
        ("casts and sums", format!("byte f[] = {{{}}};", ROWS.replace("0x42", "(byte) 0x42").replace("0xe0", "7 << 5"))),
        ("a macro", format!("#define F {{ \\\n{{{}}} \\\n}}\nbyte p[][8][8] = {{F}};", cells("0", "1", "}, \\\n{"))),
        ("HIGH and LOW", format!("bool f[8][8] = {{{{{}}}}};", table("LOW", "HIGH"))),
        ("bits for setRow", format!("int f[8][8] = {{{{{}}}}};\nvoid p() {{ lc.setRow(0, y, pack(f[y])); }}", table("0", "1"))),
        ("names for colours", format!("#define _ CRGB::Black\n#define R 0xFF0000\nCRGB f[] = {{{}}};", flat("_", "R"))),
        ("NeoPixel", format!("uint32_t r = strip.Color(9, 0, 0), o = 0;\nuint32_t f[] = {{{}}};", flat("o", "r"))),
        ("a table of triples", format!("uint8_t f[64][3] = {{{}}};", flat("{0, 0, 0}", "{0x20, 0, 0}"))),
        ("RGB565 on one line", format!("unsigned short f[] = {{{}}};", cells("0", "63488", ", "))),
        ("greys", format!("uint8_t f[] = {{{}}};\ntft.drawGrayscaleBitmap(0, 0, f, 8, 8);", flat("0", "200"))),
        ("Piskel", format!("/* Piskel data */\nstatic const uint32_t f_data[1][64] = {{{{{}}}}};", flat("0x00000000", "0xff0000ff"))),
        ("two names at once", format!("R, O = (255, 0, 0), (0, 0, 0)\nf: list = [{}]", flat("O", "R"))),
        ("JavaScript", format!("export const icons = {{ f: new Uint8Array([{DECIMAL_ROWS}]) }};")),
        ("a method in Python", format!("class A:\n  def f(self):\n    R = (9, 0, 0)\n    O = (0, 0, 0)\n    return [{}]", flat("O", "R"))),
        ("a palette", format!("CRGB inks[] = {{CRGB::Red, 0x000000}};\nbyte f[] = {{{}}};\nvoid p() {{ leds[i] = inks[f[i]]; }}", flat("1", "0"))),
        ("blue in 32 bits", format!("uint32_t f[] = {{{}}};", flat("0", "0xff"))),
        ("blue in RGB565", format!("uint16_t f[8][8] = {{{{{}}}}};", table("0x0", "0x1f"))),
        ("a library's colours", format!("uint16_t r = m.Color(255, 0, 0);\nuint16_t f[] = {{{}}};\nm.drawRGBBitmap(0, 0, f, 8, 8);", flat("0", "r"))),
        ("Rust", format!("const F: [u8; 8] = [{ROWS}];")),
    ]
}

#[test]
fn each_library_gives_the_same_picture_without_a_warning() {
    for (name, text) in flags() {
        let animation = with("", &text);
        assert_eq!(signs(&animation), [FLAG], "{name}");
        assert_eq!(animation.hints(), [""; 0], "{name}");
    }
}

#[test]
fn a_size_comes_from_whatever_declares_it() {
    let wide = FLAG.map(|row| format!("{row}........{row}"));
    let rows: Vec<_> = ROWS.split(", ").map(|byte| format!("{byte}, 0x00, {byte}")).collect();
    let (flat, lines, table) = (rows.join(", "), rows.join(",\n"), rows.join("},\n{"));
    let colours = wide.concat().replace('.', "0x000000,").replace('#', "0x0000ff,");
    for text in [
        format!("byte f[] = {{{flat}}};\nm.drawBitmap(0, 0, f, 3 * 8, 8, 1);"),
        format!("byte f[] = {{{flat}}};\nu8g2.drawBitmap(0, 0, 3, 8, f);"),
        format!("byte f[8][3] = {{{{{table}}}}};\nm.drawBitmap(0, 0, f[0], 24, 8, 1);"),
        format!("const int logoWidth = 24, logoHeight = 8;\nbyte logo_bmp[] = {{{flat}}};"),
        format!("W = const(24)\nH = const(8)\nf = [{flat}]"),
        format!("// 'f', 24x8px\nbyte f[] = {{{flat}}};"),
        format!("// A sign of 24x8.\nbyte f[] = {{{flat}}};"),
        format!("byte f[] = {{{lines}}};"),
        format!("#define COLS 24\n#define ROWS 8\nlong f[ROWS * COLS] = {{{colours}}};"),
        format!(r#"{{"width": 24, "height": 8, "pixels": [{colours}]}}"#),
    ] {
        let animation = with("", &text);
        assert_eq!((signs(&animation), animation.hints()), (vec![wide.to_vec()], vec![]), "{text}");
    }
}

#[test]
fn a_row_need_not_fill_its_bytes() {
    let xbm = "#define a_width 10\n#define a_height 2\nchar a_bits[] = {0x01, 0x02, 0x03, 0x00, 0xff, 0x03, 0, 0};";
    assert_eq!(signs(&file(xbm)), [["#........#", "##........"], ["##########", ".........."]]);
}

#[test]
fn an_uno_r4_sequence_keeps_its_times() {
    let text = "const uint32_t a[][4] = {{0x80000000, 0x0, 0x1, 66}, {0x0, 0x80000000, 0x0, 500}};";
    let animation = file(text);
    let [first, second] = &signs(&animation)[..] else { panic!("not two pictures") };
    assert_eq!(
        [&first[0], &first[7], &second[2]],
        ["#...........", "...........#", "........#..."]
    );
    let times: Vec<_> = animation.pictures.iter().map(|it| it.delay.unwrap().as_millis()).collect();
    assert_eq!(times, [66, 500]);
}

#[test]
fn a_parola_sprite_has_the_width_that_its_call_gives() {
    let text = format!(
        "byte f[] = {{{COLUMNS_LOW_BIT_UP}, {COLUMNS_LOW_BIT_UP}}};\nP.setSpriteData(e, 5, 1, f, 8, 2);"
    );
    assert_eq!(signs(&file(text)), [FLAG, FLAG]);
}

#[test]
fn each_array_is_read_as_its_own_call_draws_it() {
    let text = format!(
        "byte a[] = {{{ROWS}}}, b[] = {{{COLUMNS_HIGH_BIT_UP}}};
         void across(byte shape[]) {{ lc.setRow(0, i, shape[i]); }}
         void down(byte shape[]) {{ lc.setColumn(0, i, shape[i]); }}
         void loop() {{ across(a); down(b); }}"
    );
    assert_eq!(signs(&file(text)), [FLAG, FLAG]);
}

#[test]
fn two_readings_are_refused_by_name_and_the_option_chooses() {
    let colours = |off, on, times| vec![cells(off, on, ", "); times].join(", ");
    for (text, why, option, pictures) in [
        (
            format!("byte f[] = {{{}}};", [ROWS; 4].join(", ")),
            "p:1: 'f' has 32 bytes, which may be 4 pictures of 8x8 or 32x8 or 16x16; choose with --size",
            "--size 8x8",
            4,
        ),
        (
            format!("CRGB f[] = {{{}}};", colours("0x000000", "0xff0000", 4)),
            "p:1: 'f' has 256 colours, which may be 4 pictures of 8x8 or 32x8 or 16x16; choose with --size",
            "--size 8x8",
            4,
        ),
        (
            format!("byte f[] = {{{ROWS}}};\nlc.setRow(0, i, f[i]);\nlc.setColumn(0, i, f[i]);"),
            "p:1: 'f' is drawn both as rows and as columns-msb; choose with --format rows or --format columns-msb",
            "--format rows",
            1,
        ),
        (
            format!("a = [200, 90, 90, 200, 90, 90, 200, 90]\nb = [{DECIMAL_ROWS}]"),
            "p:1: nothing says which of 'a' and 'b' are pictures; name them with --array",
            "--array b,b",
            2,
        ),
        (
            format!("byte f[] = {{{}}};", cells("0", "255", ",\n")),
            "p:1: 'f' is 8 pictures in bits or one in shades; choose with --format rows or --format levels",
            "--format levels",
            1,
        ),
        (
            format!("uint32_t f[] = {{{}}};", colours("0xff000000", "0xffff0000", 1)),
            "p:1: 'f' has colours of 32 bits, with red or with blue after the alpha; choose with --format argb",
            "--format argb",
            1,
        ),
        (
            format!("byte f[] = {{{}}};", colours("0, 0, 0", "0, 90, 0", 1)),
            "p:1: 'f' has 192 bytes, which may be 24 pictures of 8x8 or",
            "--format rgb",
            1,
        ),
    ] {
        let error = refusal(&text);
        assert!(error.starts_with(why), "{error}");
        let chosen = with(option, &text);
        assert_eq!(
            (signs(&chosen), chosen.hints()),
            (vec![FLAG.map(String::from).to_vec(); pictures], vec![])
        );
    }

    let letter = "byte a[] = {0x7e, 0x09, 0x09, 0x09, 0x7e};";
    assert!(refusal(letter).starts_with("p:1: 'a' has 5 bytes, which may be rows or columns"));
    assert_eq!(signs(&with("--format columns", letter))[0][..2], [".###.", "#...#"]);
    let why = input_error(opened("--array b", letter.as_bytes()));
    assert_eq!(why, "p: no picture is named 'b'; it has 'a'");
    let why = input_error(opened("--size 8x8", letter.as_bytes()));
    assert_eq!(why, "p:1: 'a' has 5 bytes, and a picture of 8x8 has 8");
}

#[test]
fn what_is_left_out_or_guessed_is_said() {
    for (text, hint) in [
        (
            format!("int x[] = {{200, 90, 90, 200, 90, 90, 200, 90}};\nbyte f[] = {{{ROWS}}};"),
            "p:1: plain numbers are left out: 'x'; --array chooses lists by name",
        ),
        (
            format!("byte f[] = {{{ROWS}}};\nbyte g[] = {{{DECIMAL_ROWS}}};"),
            "p:2: plain numbers are taken for pictures too: 'g'; --array chooses lists by name",
        ),
        (
            format!(
                "byte row[] = {{0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80}}, f[] = {{{ROWS}}};"
            ),
            "p:1: plain numbers are left out: 'row'; --array chooses lists by name",
        ),
        (
            format!("byte f[] = {{{ROWS},\n{ROWS}}};"),
            "p:1: 'f' is taken for 2 pictures of 8x8; --size makes it one of 16x8",
        ),
        (
            format!("byte f[8][8] = {{{{{}}}}};", cells("0", "3", "},\n{")),
            "p:1: 'f' goes up to 3, and is shown as levels from 0 to 15",
        ),
    ] {
        let animation = file(text);
        assert_eq!(signs(&animation)[0], FLAG);
        assert_eq!(animation.hints(), [hint]);
    }
    let pins = refusal("int rowPins[] = {2, 3, 4, 5, 6, 7, 8, 9};");
    assert!(pins.starts_with("p:1: there is no picture in it, only") && pins.contains("'rowPins'"));
}

#[test]
fn colours_in_the_order_of_a_strip_are_noticed_and_can_be_turned_back() {
    let mut leds: Vec<_> =
        FLAG.concat().chars().map(|c| if c == '#' { "0xff0000" } else { "0" }).collect();
    leds.chunks_mut(8).skip(1).step_by(2).for_each(<[_]>::reverse);
    let text = format!("#include <FastLED.h>\nconst long f[] = {{{}}};", leds.join(", "));
    assert_eq!(
        file(&text).hints(),
        ["p:2: 'f' seems to run back along every second row; try --zigzag"]
    );
    assert_eq!(signs(&with("--zigzag", &text)), [FLAG]);
}
