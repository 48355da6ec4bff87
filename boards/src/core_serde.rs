//! Serde for the two types of `dot64-core` that a board holds. That crate has no serde of its own,
//! since every game's first build would have to compile it.

/// Stores a size as its width and height.
pub(crate) mod size {
    use dot64_core::PanelSpec;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(crate) fn serialize<S: Serializer>(size: &PanelSpec, to: S) -> Result<S::Ok, S::Error> {
        (size.width(), size.height()).serialize(to)
    }

    pub(crate) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<PanelSpec, D::Error> {
        let (width, height) = Deserialize::deserialize(from)?;
        PanelSpec::new(width, height, false).ok_or_else(|| Error::custom("impossible size"))
    }
}

/// Stores each button by its name, so that the order of `Button` can change.
pub(crate) mod buttons {
    use alloc::vec::Vec;

    use dot64_core::Button;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    type Buttons = Vec<(Button, u8)>;

    pub(crate) fn serialize<S: Serializer>(all: &[(Button, u8)], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(all.iter().map(|(button, pin)| (button.name(), pin)))
    }

    pub(crate) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Buttons, D::Error> {
        let named = Vec::<(&str, u8)>::deserialize(from)?.into_iter();
        let buttons = named.map(|(name, pin)| Some((Button::named(name)?, pin)));
        buttons.collect::<Option<_>>().ok_or_else(|| Error::custom("unknown button"))
    }
}
