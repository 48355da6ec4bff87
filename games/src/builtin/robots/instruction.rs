//! The instruction set: how each instruction is written, and how much energy it costs.

use core::fmt;

use dot64_core::Dir;

/// What a robot does in one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Instruction {
    Go(Dir, Language),
    Wander,
    Pursue,
    Flee,
    Mine,
    Hide,
    ShootAcross,
    ShootUpOrDown,
}

/// The language in which a direction was written, so that it can be displayed the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    French,
    English,
}

/// One line of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ProgramStep {
    Do(Instruction),
    Test { near: Instruction, far: Instruction },
}

pub(super) const GO: &str = "DD";
pub(super) const TEST: &str = "TT";
pub(super) const TEST_COST: u32 = 4;

/// The instructions that take no argument. Only these may be the branches of a test.
pub(super) const WORDS: [(&str, Instruction); 7] = [
    ("AL", Instruction::Wander),
    ("MI", Instruction::Mine),
    ("IN", Instruction::Hide),
    ("PS", Instruction::Pursue),
    ("FT", Instruction::Flee),
    ("TH", Instruction::ShootAcross),
    ("TV", Instruction::ShootUpOrDown),
];

/// The arguments of `DD`. English directions have no one-letter form, because `D` already means
/// "droite" and so cannot mean "down".
pub(super) const DIRECTIONS: [(&str, Instruction); 8] = [
    ("UP", Instruction::Go(Dir::UP, Language::English)),
    ("DOWN", Instruction::Go(Dir::DOWN, Language::English)),
    ("LEFT", Instruction::Go(Dir::LEFT, Language::English)),
    ("RIGHT", Instruction::Go(Dir::RIGHT, Language::English)),
    ("H", Instruction::Go(Dir::UP, Language::French)),
    ("B", Instruction::Go(Dir::DOWN, Language::French)),
    ("G", Instruction::Go(Dir::LEFT, Language::French)),
    ("D", Instruction::Go(Dir::RIGHT, Language::French)),
];

impl Instruction {
    pub(super) fn cost(self) -> u32 {
        match self {
            Self::Wander => 1,
            Self::ShootAcross | Self::ShootUpOrDown => 3,
            Self::Pursue | Self::Flee => 4,
            Self::Go(..) => 5,
            Self::Mine => 10,
            Self::Hide => 20,
        }
    }

    /// Returns the two directions in which this instruction may shoot, or `None` if it does not
    /// shoot.
    pub(super) fn line_of_fire(self) -> Option<[Dir; 2]> {
        match self {
            Self::ShootAcross => Some([Dir::LEFT, Dir::RIGHT]),
            Self::ShootUpOrDown => Some([Dir::UP, Dir::DOWN]),
            _ => None,
        }
    }
}

fn spelling(table: &[(&'static str, Instruction)], meaning: &Instruction) -> &'static str {
    table.iter().find(|(_, known)| known == meaning).map_or("", |&(word, _)| word)
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Go(..) => write!(f, "{GO} {}", spelling(&DIRECTIONS, self)),
            _ => f.write_str(spelling(&WORDS, self)),
        }
    }
}

impl fmt::Display for ProgramStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Do(instruction) => instruction.fmt(f),
            Self::Test { near, far } => write!(f, "{TEST} {near} {far}"),
        }
    }
}
