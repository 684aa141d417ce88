//! The names that every expression may use.

use std::ops::RangeInclusive;

use crate::grid::Step;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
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

const WORDS: [(&str, Word); 51] = [
    ("digit", Word::Function(Builtin::Digit)),
    ("value", Word::Function(Builtin::Value)),
    ("row", Word::Function(Builtin::Row)),
    ("col", Word::Function(Builtin::Col)),
    ("box", Word::Function(Builtin::Box)),
    ("place", Word::Function(Builtin::Place)),
    ("back", Word::Function(Builtin::Back)),
    ("near", Word::Function(Builtin::Near)),
    ("ray", Word::Function(Builtin::Ray)),
    ("same", Word::Function(Builtin::Same)),
    ("run", Word::Function(Builtin::Run)),
    ("regions", Word::Function(Builtin::Regions)),
    ("connected", Word::Function(Builtin::Connected)),
    ("groups", Word::Function(Builtin::Groups)),
    ("group", Word::Function(Builtin::Group)),
    ("reaches_rim", Word::Function(Builtin::ReachesRim)),
    ("linked", Word::Function(Builtin::Linked)),
    ("is_loop", Word::Function(Builtin::IsLoop)),
    ("is_path", Word::Function(Builtin::IsPath)),
    ("along", Word::Function(Builtin::Along)),
    ("all", Word::Function(Builtin::All)),
    ("any", Word::Function(Builtin::Any)),
    ("sum", Word::Function(Builtin::Sum)),
    ("prod", Word::Function(Builtin::Prod)),
    ("len", Word::Function(Builtin::Len)),
    ("min", Word::Function(Builtin::Min)),
    ("max", Word::Function(Builtin::Max)),
    ("abs", Word::Function(Builtin::Abs)),
    ("range", Word::Function(Builtin::Range)),
    ("zip", Word::Function(Builtin::Zip)),
    ("distinct", Word::Function(Builtin::Distinct)),
    ("takewhile", Word::Function(Builtin::Takewhile)),
    ("clue", Word::Clue),
    ("size", Word::Size),
    ("digits", Word::Digits),
    ("grid", Word::Grid),
    ("rows", Word::Rows),
    ("cols", Word::Cols),
    ("boxes", Word::Boxes),
    ("blocks", Word::Blocks),
    ("N", Word::Direction(Step::N)),
    ("E", Word::Direction(Step::E)),
    ("S", Word::Direction(Step::S)),
    ("W", Word::Direction(Step::W)),
    ("NE", Word::Direction(Step::NE)),
    ("SE", Word::Direction(Step::SE)),
    ("SW", Word::Direction(Step::SW)),
    ("NW", Word::Direction(Step::NW)),
    ("ORTH", Word::Directions(&Step::ORTHOGONAL)),
    ("DIAG", Word::Directions(&Step::DIAGONAL)),
    ("KNIGHT", Word::Directions(&Step::KNIGHT)),
];

impl Word {
    pub fn named(name: &str) -> Option<Self> {
        WORDS.iter().find(|(known, _)| *known == name).map(|&(_, word)| word)
    }

    pub fn names<'a>() -> impl Iterator<Item = &'a str> {
        WORDS.iter().map(|&(name, _)| name)
    }
}

impl Builtin {
    pub fn name(self) -> &'static str {
        WORDS.iter().find(|(_, word)| *word == Word::Function(self)).map_or("", |(name, _)| name)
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
    /// How many may be given by place.
    counts: RangeInclusive<usize>,
    keywords: Vec<&'a str>,
}

impl Signature<'_> {
    pub fn exactly(count: usize) -> Self {
        Self { counts: count..=count, keywords: Vec::new() }
    }

    /// Refuses a call of `name` with `count` arguments by place and these by keyword.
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
