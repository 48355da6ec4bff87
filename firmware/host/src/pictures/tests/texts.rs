use super::*;

const SKETCH: &str = r#"// An arrow, and don't mind {1, 2, 3, 4, 5, 6, 7, 8}
#include <LedControl.h>
#define DARK 0x00
const int rowPins[8] = {2, 7, 19, 5, 13, 18, 12, 16};
int melody[] = {262, 196, 196, 220, 196, 0, 247, 262};
LedControl lc = LedControl(12, 11, 10, 1);
/* byte old[] = {0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff}; */
static const uint8_t PROGMEM arrow[8] = {
  B00010000, // the tip }
  B00110000, B01111111, B11111111,
  B01111111, B00110000, B00010000, DARK,
};
void loop() {
  Serial.println("left {");
  for (int i = 0; i < 8; i++) { lc.setRow(0, i, arrow[i] & 0xFF); }
}
"#;

const EDITOR: &str = "const uint64_t IMAGES[] = {\n  0x00080cfefffe0c08ULL\n};
const int IMAGES_LEN = sizeof(IMAGES)/8;\n";

fn sense_hat() -> String {
    format!(
        "from sense_hat import SenseHat\nX = [255, 255, 255]  # it's white\nblack = (0, 0, 0)\n\
         O = black\narrow = [\n{},\n]\nSenseHat().set_pixels(arrow)\n",
        arrow_in("O", "X", ", ").join(",\n")
    )
}

pub(super) fn arrows() -> Vec<(&'static str, String)> {
    let bits = arrow_in("0", "1", "");
    let colours = |quote: &str, between| {
        arrow_in(&format!("{quote}000000{quote}"), &format!("{quote}ffffff{quote}"), between)
    };
    vec![
        ("hex rows", format!("# An arrow\n{}  // dark\n", ARROW.join("\n"))),
        ("bits", bits.join("\n")),
        ("bits in a spreadsheet", arrow_in("0", "1", ",").join("\n")),
        ("signs", arrow_in(".", "#", "").join("\n")),
        ("spaced signs", arrow_in(".", "#", " ").join("\n")),
        ("colours", colours("", " ").join("\n")),
        ("0b", format!("0b{},\n", bits.join(",\n0b"))),
        ("0b without commas", format!("0b{}\n", bits.join("\n0b"))),
        ("bytes", "{0x10, 0x30, 0x7F, 0xFF, 0x7F, 0x30, 0x10, 0x00}\n".into()),
        ("decimals", "16, 48, 127, 255, 127, 48, 16, 0\n".into()),
        ("semicolons", "0x10; 0x30; 127.0; 255; 127; 48; 16; 0\n".into()),
        ("word", "0x00080cfefffe0c08\n".into()),
        ("named word", "const uint64_t arrow = 0x00080cfefffe0c08;\nshow(arrow);".into()),
        ("editor", EDITOR.into()),
        ("sketch", SKETCH.into()),
        ("columns", "#include <MD_MAX72xx.h>\nbyte a[] = {8, 28, 62, 127, 28, 28, 28, 28};".into()),
        ("2-D bits", format!("byte a[8][8] = {{{{{}}}}};", arrow_in("0", "1", ",").join("},\n{"))),
        ("flat bits", format!("[{}]", arrow_in("0", "1", ", ").join(",\n"))),
        ("0xrrggbb", format!("{{{}}}", arrow_in("0x000000", "0xFFFFFF", ", ").join(",\n"))),
        ("Sense HAT", sense_hat()),
        ("JSON", format!("[{}]", arrow_in("[0, 0, 0]", "[255, 255, 255]", ", ").join(",\n"))),
        ("2-D JSON", format!("[[{}]]", arrow_in("[0,0,0]", "[255,255,255]", ",").join("],\n["))),
        ("pixels", format!("{{\"pixels\": [[{}]]}}", colours("\"", ", ").join("],\n["))),
        ("strings", format!("ARROW = ['{}']", arrow_in(".", "#", "").join("',\n'"))),
        ("micro:bit", format!("a = Image(\"{}\")", arrow_in("0", "9", "").join(":\"\n  \""))),
        ("bare micro:bit", arrow_in("0", "9", "").join(":")),
        ("MakeCode", format!("basic.showLeds(`\n{}\n`)", arrow_in(".", "#", " ").join("\n"))),
    ]
}

#[test]
fn a_file_opens_as_people_save_it() {
    for (name, text) in arrows() {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let forms = [
            text.replace('\n', "\r\n"),
            text.replace('\n', " \n\n"),
            text.replace(' ', "\u{a0}"),
            text.replace(' ', "\t"),
            format!("```c\n{text}\n```\n"),
            format!("\u{feff}\n{text}\n\n"),
        ];
        for (form, bytes) in forms.map(String::into_bytes).into_iter().chain([utf16]).enumerate() {
            let animation = opened("", &bytes).expect(name);
            assert_eq!(frames(&animation), [ARROW], "{name} in form {form}");
            assert_eq!(animation.hints(), [""; 0], "{name} in form {form}");
        }
    }
}

#[test]
fn ones_are_full_in_a_file_and_faint_with_a_hint_in_an_argument() {
    let bits = arrow_in("0", "1", "");
    let typed = argument(&bits.join(" ")).unwrap();
    assert_eq!(frames(&typed), [&bits[..]]);
    assert!(typed.hints()[0].starts_with("1 is the faintest level"));
    assert_eq!(argument(&ARROW.join("/")).unwrap().hints(), [""; 0]);

    // The first picture of a fade is not full.
    let fade = file(format!("{}\n\n{}", bits.join("\n"), ARROW.join("\n")));
    assert_eq!(frames(&fade), [bits, ARROW.map(String::from).into()]);
    assert_eq!(fade.hints(), [""; 0]);
}

#[test]
fn the_consoles_signs_and_the_microbits_digits_have_levels() {
    assert_eq!(frames(&file(".,-+#...\n".repeat(8)))[0][0], "026af000");
    let heart = frames(&file("Image('09090:99999:12345:06780:00900:')")).remove(0);
    assert_eq!(
        heart[..6],
        ["00000000", "00f0f000", "0fffff00", "02357800", "00acd000", "000f0000"]
    );
}

#[test]
fn a_sense_hat_picture_keeps_its_colours_as_its_names_change() {
    let picture = |name| format!("[{}]\n", format!("{name}, ").repeat(64));
    let text =
        format!("c = (9, 8, 7)\n{}self.c = [0, 0, 255]\n{}", picture("c"), picture("self.c"));
    let corner = |picture| drawn(picture, "8x8-rgb").pixels()[0];
    let corners: Vec<_> = file(text).pictures.iter().map(corner).collect();
    assert_eq!(corners, [Rgb888::new(9, 8, 7), Rgb888::BLUE]);
}

#[test]
fn several_pictures_are_an_animation() {
    let (arrow, lit) = ("0x10,0x30,0x7F,0xFF,0x7F,0x30,0x10,0", ["255"; 8].join(","));
    for text in [
        format!("byte a[] = {{{arrow}}};\nbyte b[] = {{{lit}}};"),
        format!("byte a[2][8] = {{ {{{arrow}}}, {{{lit}}} }};"),
        format!("byte a[] = {{{arrow},\n{lit}}};"),
        "{0x80cfefffe0c08, 0xffffffffffffffff}".into(),
        format!("{}\n{}", ARROW.join("\n"), "ffffffff\n".repeat(8)),
        format!("{}\n// next\n{}", arrow_in(".", "#", "").join("\n"), "########\n".repeat(8)),
    ] {
        assert_eq!(frames(&file(&text)), [ARROW, ["ffffffff"; 8]], "{text}");
    }
}

#[test]
fn text_may_be_larger_than_the_bare_matrix() {
    let row = "f0000000000000ff";
    for text in [
        format!("{row}\n").repeat(16),
        format!("{}\n", format!("{row}\n").repeat(16)).repeat(2),
        format!("16x16\n{}", format!("{row}\n").repeat(32)),
        format!("{{{}}}", "B10000000, B00000011,\n".repeat(16)),
        format!("{{{}}}", "0x8003, ".repeat(16)),
        format!("// 'bars', 16x16px\nchar bars[] = {{{}}};", "0x80, 0x03, ".repeat(16)),
    ] {
        for picture in file(&text).pictures() {
            assert_eq!(shown(picture, "16x16"), [row; 16], "{text}");
        }
    }
}

#[test]
fn a_mistake_is_refused_by_line() {
    let (arrow, sheet) = (ARROW.join("\n"), arrow_in("0", "1", ",").join("\n"));
    for (text, why) in [
        (arrow.replacen("000f", "00f", 1), "p:1: row 1 is 7 long; a picture is 8 rows of 8"),
        (arrow.replace("00ff", "00fg"), "p:2: '00fg0000' is not a row of a picture"),
        (ARROW[..7].join("\n"), "p:7: found 7 rows"),
        ("#..#\n.##\n#..#".into(), "p:2: row 2 is 3 long"),
        (SKETCH.replace("B11111111", "B11121111"), "p:10: 'B11121111' is not a number"),
        (SKETCH.replace("B11111111", "0x1ff"), "p:10: a number does not fit in a byte"),
        (SKETCH.replace(" DARK,", ""), "p:9: 'arrow' has 7 bytes, and is declared with 8"),
        (sense_hat().replace("O = black", ""), "p:6: 'O' is not a colour"),
        (sense_hat().replacen("O, ", "", 1), "p:6: 'arrow' has 63 colours"),
        (sense_hat().replacen("O, ", "[0, 0, 256], ", 1), "p:6: an item is not a colour"),
        ("\nImage('09090:9999:99999:09990:00900')".into(), "p:2: '09090:9999:99999:09990:00900'"),
        (sheet.replacen("0,0,1,1", "#REF!,0,1,1", 1), "p:2: '#REF!' is not a row"),
        (format!("[{}]", &sheet[2..]), "p:1: a list has 63 ones and zeros"),
        (format!("[[{}]]", sheet[2..].replace('\n', "],\n[")), "p:1: a row is not 8 ones"),
        ("void loop() {}".into(), "p: there is no picture in it"),
        ("[".repeat(1000), "p:1: too many brackets"),
    ] {
        let error = refusal(text);
        assert!(error.starts_with(why), "{error}, not {why}");
    }
}

#[test]
fn a_bad_list_among_good_ones_is_left_out_aloud() {
    let animation = file(format!("{EDITOR}byte short[] = {{{}}};", "0x01, ".repeat(7)));
    assert_eq!(frames(&animation), [ARROW]);
    assert!(animation.hints()[0].starts_with("p:5: a list is left out: 'short' has 7 bytes"));
}

#[test]
fn text_past_a_limit_is_refused() {
    let words = |count| "0x00080cfefffe0c08,".repeat(count);
    assert_eq!(file(words(MAX_PICTURES)).pictures.len(), MAX_PICTURES);
    assert_eq!(refusal(words(MAX_PICTURES + 1)), "p: an animation may have at most 1000 pictures");
    assert_eq!(refusal(vec![b'0'; MEGABYTE + 1]), "p: a file of text may have at most 1 MB");
}

#[test]
fn a_table_whose_cells_are_all_quoted_is_read_as_it_would_be_without() {
    for plain in ["0,1,1,0,0,0,0,1\n".repeat(8), "0b00010110,\n".repeat(8)] {
        let cells = plain.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\"")));
        assert_eq!(file(cells.collect::<String>()), file(plain));
    }
}
