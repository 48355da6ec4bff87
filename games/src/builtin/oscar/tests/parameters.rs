use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::super::reader::{read, read_with};
use super::{ENTRY, count, refusal};
use crate::engine::settings::source::Source;
use crate::platform::{Run, Settings};
use crate::testing::{loaded, settings, stepped};

/// `N` and `SHARE` stand in every place that takes a number.
const EVERYWHERE: &str = "world N 9 000\nanimal a F00\nvar f N -SHARE\nfield f -N\nvar g -N N\n\
    sensor g f SHARE\nstatus g >= N a chance SHARE\nbirth g = -N a\ntrace g < SHARE a\n\
    agent a (0:N,N) (1,N:9:N) chance SHARE\n";

fn declaring(lines: &str) -> Settings {
    loaded(&ENTRY, "w.txt", format!("{EVERYWHERE}{lines}").as_bytes()).unwrap()
}

fn values(settings: &Settings) -> Vec<String> {
    settings.parameters().iter().map(|each| format!("{}={}", each.name(), each.value())).collect()
}

#[test]
fn a_parameter_stands_wherever_a_number_does() {
    let mut settings = declaring("param n 2 1 8\nPARAM Share 1/2 0 1");
    for (n, share) in [("2", "0.5"), ("5", "0,125")] {
        if n != "2" {
            settings.set("N", n).unwrap();
            settings.set("share", share).unwrap();
        }
        let written_out = EVERYWHERE.replace('N', n).replace("SHARE", share);
        assert_eq!(
            read_with(Source { path: "", text: EVERYWHERE }, &settings.parameters()).unwrap(),
            read(Source { path: "", text: &written_out }).unwrap()
        );
        assert_eq!(stepped(&ENTRY, &settings, 1, 0).board().size().rows.to_string(), n);
    }
}

#[test]
fn a_refused_value_changes_nothing_and_is_told_what_is_allowed() {
    let mut settings = settings(&ENTRY, "world=wildfire density=0.30000000000000004");
    let mut refusal = |name, value| settings.set(name, value).unwrap_err().to_string();
    for value in ["1.1", "-1", "much", "", "1/0", "1e300"] {
        let expected = format!("density cannot be '{value}'; it takes 0 to 1");
        assert_eq!(refusal("density", value), expected);
    }
    assert_eq!(
        refusal("wind", "1"),
        "oscar has no setting 'wind'; it has world, and 'wildfire', which is chosen so far, has \
         density (0 to 1), catching (0 to 1), size (8 to 256)"
    );
    assert_eq!(values(&settings), ["density=0.3", "catching=1", "size=48"]);
    let too_early = ENTRY.settings().set("density", "1").unwrap_err().to_string();
    assert!(too_early.ends_with("'comets', which is chosen so far, has no parameters"));
}

#[test]
fn a_value_that_does_not_fit_its_place_is_refused_there() {
    for (name, value, expected) in [
        ("n", "2.5", "w.txt:1: 'N', which is 2.5, cannot stand here, as it is not a whole number"),
        ("n", "0", "w.txt:1: 'N', which is 0, cannot be the number of rows; it takes 1-1024"),
        ("n", "9", "w.txt:10: 'N', which is 9, is outside the world"),
        ("share", "2", "w.txt:7: 'SHARE', which is 2, cannot be a chance"),
    ] {
        let mut settings = declaring("param n 2 0 9\nparam share 0 0 2");
        settings.set(name, value).unwrap();
        let error = Run::new(&ENTRY, &settings, 1).err().unwrap().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn a_mistake_with_a_parameter_is_named_with_its_line() {
    let many: String = (0..16).map(|number| format!("param p{number} 0 0 0\n")).collect();
    for (lines, expected) in [
        ("param Speed 1 1 1", "4: 'Speed' is already a parameter"),
        ("var speed", "4: 'speed' is already a parameter; give the variable another name"),
        ("var t 0 sped", "4: 'sped' is not a number or a parameter; did you mean 'speed'?"),
        ("var t sped", "4: 'sped' is not a number or a variable; did you mean 'speed'?"),
        (&many, "19: 'p15' is one too many; the limit is 16 parameters"),
    ] {
        let file = format!("param speed 1 0 2\nworld 1 1 000\nmineral a F00\n{lines}");
        assert_eq!(refusal(&file), format!("w.txt:{expected}"));
    }
}

#[test]
fn a_value_belongs_to_its_world_and_outlasts_an_edit_that_allows_it() {
    let file = |line| format!("{line}\nworld 1 1 000");
    let mut settings = loaded(&ENTRY, "w.txt", file("param size 9 9 99").as_bytes()).unwrap();
    settings.set("size", "20").unwrap();
    settings.set("world", "wildfire").unwrap();
    assert_eq!(values(&settings)[2], "size=48");
    settings.set("world", "w").unwrap();
    for (line, expected) in [("param size 1 1 30", "size=20"), ("param size 1 1 9", "size=1")] {
        settings.offer("w.txt", &file(line)).unwrap();
        assert_eq!(values(&settings.snapshot()), [expected]);
    }
}

/// Sites with eight neighbours percolate from a density of 0.407.
#[test]
fn the_wildfire_crosses_a_dense_forest_and_not_a_thin_one() {
    let percent_left = |density| {
        let settings = settings(&ENTRY, &format!("world=wildfire size=32 density={density}"));
        let [before, after] = [0, 70].map(|steps| stepped(&ENTRY, &settings, 1, steps));
        assert_eq!(count(&after, "fire"), 0);
        100 * count(&after, "tree") / count(&before, "tree")
    };
    assert!(percent_left(0.25) > 75 && percent_left(0.55) < 10);
}
