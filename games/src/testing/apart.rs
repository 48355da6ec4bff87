//! Whether two things can be told apart, at every tick and through every driver.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use embedded_graphics::pixelcolor::Rgb888;

use super::colour::{VISIONS, colour_panels};
use crate::platform::{Canvas, PanelSpec, Pos, Run};
use crate::render::light::Light;
use crate::render::look::{Look, Phase};
use crate::render::on_off::OnOff;

/// Plays `script` and then up to `steps` steps, and checks every picture at every tick of the
/// rhythms. No two LEDs of different kinds may look alike, through any driver for the run's panel,
/// or to a colour-blind player. On an on/off panel they must differ in rhythm. Each of the `kinds`
/// must appear at least once.
pub(crate) fn assert_told_apart(
    mut run: Run,
    script: &str,
    steps: u64,
    kinds: &[&str],
    kind_of: impl Fn(&mut Run, Pos) -> Option<usize>,
) {
    let (panel, mut seen, mut checked) = (run.panel(), BTreeSet::new(), Vec::new());
    run.play(Some(&script.parse().unwrap()), Some(steps), &mut |run, _| {
        let (lights, mut present) = (run.lights().clone(), Vec::new());
        for led in panel.size().positions() {
            let thing = kind_of(run, led).map(|kind| (kind, lights[led]));
            present.extend(thing.filter(|thing| !present.contains(thing)));
        }
        for (&(kind, one), &(other_kind, other)) in
            present.iter().flat_map(|a| present.iter().map(move |b| (a, b)))
        {
            if kind < other_kind && !checked.contains(&(one, other)) {
                checked.push((one, other));
                let how = match panel.is_on_off() {
                    true => likeness_in_rhythm(one, other, lights.on_off),
                    false => likeness(one, other, panel),
                };
                if let Some(how) = how {
                    let (one, other, step) = (kinds[kind], kinds[other_kind], run.board().steps());
                    panic!("{one} is like {other} at step {step} on {panel}: {how}");
                }
            }
        }
        seen.extend(present.iter().map(|&(kind, _)| kind));
    });
    for (kind, name) in kinds.iter().enumerate() {
        assert!(seen.contains(&kind), "{name} was never seen on {panel}");
    }
}

/// Like [`assert_told_apart`] for the close-up, where each kind is given as the symbols of its
/// cells.
pub(crate) fn assert_symbols_told_apart(run: Run, script: &str, steps: u64, kinds: &[&str]) {
    assert_told_apart(run, script, steps, kinds, |run, led| {
        let symbol = run.game().cell(run.cell_at(led)?).symbol;
        kinds.iter().position(|symbols| symbols.contains(symbol))
    });
}

/// Lights that are only on or off must differ for at least a third of a second in any two seconds.
fn likeness_in_rhythm(one: Light, other: Light, on_off: OnOff) -> Option<String> {
    let differs = |&ticks: &u32| {
        let [a, b] = [one, other].map(|light| on_off.is_lit(light.look, Phase::after(ticks)));
        a != b
    };
    let min = (0..Phase::PERIOD).map(|start| (start..start + 120).filter(differs).count()).min()?;
    (min < 20).then(|| format!("{:?} and {:?} differ for {min} ticks", one.look, other.look))
}

/// Describes how two lights can be mistaken for each other, or returns `None` if they never can.
fn likeness(one: Light, other: Light, panel: PanelSpec) -> Option<String> {
    let mut pairs = Vec::new();
    for phase in (0..Phase::PERIOD).map(Phase::after) {
        let pair = [one, other].map(|light| (light.look.at(phase), pixel(light, phase, panel)));
        // A beacon stays in its place and does no harm, so it may be as dark as the floor between
        // two blinks. It must still differ from every other thing, and from the floor when it is lit.
        let is_pause = matches!(
            [one.look, other.look],
            [Look::Beacon(_), Look::OFF] | [Look::OFF, Look::Beacon(_)]
        ) && one.look.at(Phase::default()) != other.look.at(Phase::default())
            && pair[0].0 == pair[1].0;
        pairs.extend(Some(pair).filter(|pair| !is_pause && !pairs.contains(pair)));
    }
    pairs.into_iter().find_map(|[(a, first), (b, second)]| {
        if !panel.is_colour() {
            return (a == b).then(|| format!("both are {a:?}"));
        }
        let pixels = [first, second];
        colour_panels().iter().find_map(|driver| {
            let vision =
                VISIONS.iter().find(|vision| !vision.tells_apart(pixels.map(driver.light)))?;
            Some(format!("{pixels:?} on {}, to {} eyes", driver.name, vision.name))
        })
    })
}

fn pixel(light: Light, phase: Phase, panel: PanelSpec) -> Rgb888 {
    let mut canvas = Canvas::new(panel.small());
    canvas.light(Pos::default(), light, phase);
    canvas.pixels()[0]
}
