//! The three ways in which chasers can pursue the player.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Chase {
    Greedy,
    Lookahead,
    Astar,
}

impl Chase {
    pub(super) fn named(word: &str) -> Self {
        match word {
            "lookahead" => Self::Lookahead,
            "astar" => Self::Astar,
            _ => Self::Greedy,
        }
    }

    /// Returns the next stronger way to chase, if there is one.
    pub(super) fn smarter(self) -> Option<Self> {
        match self {
            Self::Greedy => Some(Self::Lookahead),
            Self::Lookahead => Some(Self::Astar),
            Self::Astar => None,
        }
    }

    pub(super) fn description(self) -> &'static str {
        match self {
            Self::Greedy => "head straight for you",
            Self::Lookahead => "look two steps ahead",
            Self::Astar => "take a shortest path",
        }
    }
}
