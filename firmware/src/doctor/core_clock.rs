//! Checks that the core clock is steady, as WS2812s need.
//!
//! SPI derives its rate from the core clock, which most Pis raise and lower with their load. A
//! WS2812 decodes the length of each pulse, so a changing rate makes it flash. Only root may read
//! the live clock, so this reads `config.txt` instead.

use std::path::Path;

use super::finding::Finding::{self, Fault, Fine, Note};
use super::machine::{DEVICE_TREE, Machine};

/// The path of `config.txt` from Debian 12 on, and its path before that.
const CONFIGS: [&str; 2] = ["boot/firmware/config.txt", "boot/config.txt"];

struct PiModel {
    /// A part of the model's name.
    name: &'static str,
    /// The sections of `config.txt` that apply to the model, besides `[all]`.
    sections: &'static [&'static str],
    /// The core's rate in MHz when idle, and when busy.
    rates: [u32; 2],
}

/// The models whose core clock changes. The first one whose name matches is used.
const MODELS: [PiModel; 6] = [
    PiModel { name: "Zero 2", sections: &["pi0", "pi0w", "pi02"], rates: [250, 400] },
    PiModel { name: "Zero", sections: &["pi0", "pi0w"], rates: [250, 400] },
    PiModel { name: "Pi 3", sections: &["pi3", "pi3+"], rates: [250, 400] },
    PiModel { name: "Module 3", sections: &["pi3", "pi3+"], rates: [250, 400] },
    PiModel { name: "Pi 4", sections: &["pi4", "pi400"], rates: [200, 500] },
    PiModel { name: "Module 4", sections: &["pi4", "cm4"], rates: [200, 500] },
];

pub(super) fn check(machine: &Machine) -> Finding {
    let steady = Fine("the core clock is steady, as WS2812s need".into());
    let name = machine.read(Path::new(DEVICE_TREE).join("model")).unwrap_or_default();
    let Some(model) = MODELS.iter().find(|model| name.contains(model.name)) else { return steady };
    let [idle, busy] = model.rates;
    let fix =
        if idle == 250 { format!("core_freq={idle}") } else { format!("core_freq_min={busy}") };
    let Some((path, config)) = CONFIGS.iter().find_map(|path| Some((path, machine.read(path)?)))
    else {
        return Note(format!("there is no config.txt to read, in which WS2812s need `{fix}`"));
    };
    let value = |key| model.value(&config, key);
    let is_steady = value("force_turbo") == Some(1)
        || value("core_freq_min").unwrap_or(idle) >= value("core_freq").unwrap_or(busy);
    if is_steady {
        return steady;
    }
    Fault(format!(
        "the core clock changes with the load, which makes WS2812s flash; end /{path} with the \
         lines `[all]` and `{fix}`, then reboot"
    ))
}

impl PiModel {
    /// The last value that `config` gives to `key` in a section that applies to this model.
    fn value(&self, config: &str, key: &str) -> Option<u32> {
        let (mut applies, mut value) = (true, None);
        for line in config.lines().map(str::trim) {
            if let Some((section, _)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']'))
            {
                applies = section == "all" || self.sections.contains(&section);
            } else if let Some((name, number)) = line.split_once('=')
                && applies
                && name == key
            {
                value = number.split_whitespace().next().and_then(|number| number.parse().ok());
            }
        }
        value
    }
}
