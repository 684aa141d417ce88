//! The names that every expression may use.

use std::ops::RangeInclusive;

use crate::grid::Step;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Predefined {
    Clue,
    Size,
    Digits,
    Grid,
    Rows,
    Cols,
    Boxes,
    Blocks,
    Direction(Step),
    Directions(&'static [Step]),
    Function(Builtin),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    Digit,
    Value,
    Row,
    Col,
    Box,
    Place,
    Back,
    Near,
    Ray,
    Same,
    Run,
    Regions,
    Connected,
    Groups,
    Group,
    ReachesRim,
    Linked,
    IsLoop,
    IsPath,
    Along,
    All,
    Any,
    Sum,
    Prod,
    Len,
    Min,
    Max,
    Abs,
    Range,
    Zip,
    Distinct,
    Takewhile,
}

const WORDS: [(&str, Predefined); 51] = [
    ("digit", Predefined::Function(Builtin::Digit)),
    ("value", Predefined::Function(Builtin::Value)),
    ("row", Predefined::Function(Builtin::Row)),
    ("col", Predefined::Function(Builtin::Col)),
    ("box", Predefined::Function(Builtin::Box)),
    ("place", Predefined::Function(Builtin::Place)),
    ("back", Predefined::Function(Builtin::Back)),
    ("near", Predefined::Function(Builtin::Near)),
    ("ray", Predefined::Function(Builtin::Ray)),
    ("same", Predefined::Function(Builtin::Same)),
    ("run", Predefined::Function(Builtin::Run)),
    ("regions", Predefined::Function(Builtin::Regions)),
    ("connected", Predefined::Function(Builtin::Connected)),
    ("groups", Predefined::Function(Builtin::Groups)),
    ("group", Predefined::Function(Builtin::Group)),
    ("reaches_rim", Predefined::Function(Builtin::ReachesRim)),
    ("linked", Predefined::Function(Builtin::Linked)),
    ("is_loop", Predefined::Function(Builtin::IsLoop)),
    ("is_path", Predefined::Function(Builtin::IsPath)),
    ("along", Predefined::Function(Builtin::Along)),
    ("all", Predefined::Function(Builtin::All)),
    ("any", Predefined::Function(Builtin::Any)),
    ("sum", Predefined::Function(Builtin::Sum)),
    ("prod", Predefined::Function(Builtin::Prod)),
    ("len", Predefined::Function(Builtin::Len)),
    ("min", Predefined::Function(Builtin::Min)),
    ("max", Predefined::Function(Builtin::Max)),
    ("abs", Predefined::Function(Builtin::Abs)),
    ("range", Predefined::Function(Builtin::Range)),
    ("zip", Predefined::Function(Builtin::Zip)),
    ("distinct", Predefined::Function(Builtin::Distinct)),
    ("takewhile", Predefined::Function(Builtin::Takewhile)),
    ("clue", Predefined::Clue),
    ("size", Predefined::Size),
    ("digits", Predefined::Digits),
    ("grid", Predefined::Grid),
    ("rows", Predefined::Rows),
    ("cols", Predefined::Cols),
    ("boxes", Predefined::Boxes),
    ("blocks", Predefined::Blocks),
    ("N", Predefined::Direction(Step::N)),
    ("E", Predefined::Direction(Step::E)),
    ("S", Predefined::Direction(Step::S)),
    ("W", Predefined::Direction(Step::W)),
    ("NE", Predefined::Direction(Step::NE)),
    ("SE", Predefined::Direction(Step::SE)),
    ("SW", Predefined::Direction(Step::SW)),
    ("NW", Predefined::Direction(Step::NW)),
    ("ORTH", Predefined::Directions(&Step::ORTHOGONAL)),
    ("DIAG", Predefined::Directions(&Step::DIAGONAL)),
    ("KNIGHT", Predefined::Directions(&Step::KNIGHT)),
];

impl Predefined {
    pub fn named(name: &str) -> Option<Self> {
        WORDS.iter().find(|(known, _)| *known == name).map(|&(_, word)| word)
    }

    pub fn names<'a>() -> impl Iterator<Item = &'a str> {
        WORDS.iter().map(|&(name, _)| name)
    }
}

impl Builtin {
    pub fn name(self) -> &'static str {
        WORDS
            .iter()
            .find(|(_, word)| *word == Predefined::Function(self))
            .map_or("", |(name, _)| name)
    }

    pub fn signature(self) -> Signature<'static> {
        let (counts, keywords): (_, &[_]) = match self {
            Self::Near | Self::Ray | Self::Same | Self::Run | Self::Takewhile => (2..=2, &[]),
            Self::Group | Self::Linked | Self::Along => (2..=2, &[]),
            Self::IsPath => (3..=3, &[]),
            Self::Sum | Self::Prod => (1..=2, &["start"]),
            Self::Min | Self::Max => (1..=usize::MAX, &["key", "default"]),
            Self::Range => (1..=3, &[]),
            Self::Zip => (0..=usize::MAX, &[]),
            _ => (1..=1, &[]),
        };
        Signature { counts, keywords: keywords.to_vec() }
    }
}

/// The arguments that a function takes.
pub struct Signature<'a> {
    /// How many positional arguments it takes.
    counts: RangeInclusive<usize>,
    keywords: Vec<&'a str>,
}

impl Signature<'_> {
    pub fn exactly(count: usize) -> Self {
        Self { counts: count..=count, keywords: Vec::new() }
    }

    /// Refuses a call of `name` unless it takes `count` positional arguments and these keywords.
    pub fn admit<'k>(
        &self,
        name: &str,
        count: usize,
        mut keywords: impl Iterator<Item = &'k str>,
    ) -> Result<(), String> {
        if let Some(keyword) = keywords.find(|keyword| !self.keywords.contains(keyword)) {
            return Err(format!("`{name}` takes no `{keyword}=`"));
        }
        let expected = match (*self.counts.start(), *self.counts.end()) {
            _ if self.counts.contains(&count) => return Ok(()),
            (1, 1) => "1 argument".to_owned(),
            (_, usize::MAX) => "at least 1 argument".to_owned(),
            (least, most) if least == most => format!("{least} arguments"),
            (least, most) => format!("{least} to {most} arguments"),
        };
        Err(format!("`{name}` takes {expected}, not {count}"))
    }
}
