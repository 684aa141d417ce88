//! The techniques in order of difficulty, and the grades that they earn.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Grade {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a grade; use easy, medium, hard or expert")]
pub struct NotAGrade(String);

impl FromStr for Grade {
    type Err = NotAGrade;

    fn from_str(text: &str) -> Result<Self, NotAGrade> {
        let named = |grade: &Self| grade.name().eq_ignore_ascii_case(text);
        Self::ALL.into_iter().find(named).ok_or_else(|| NotAGrade(text.to_owned()))
    }
}

/// A way to make a deduction. Easier ones sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Technique {
    /// What the board shows once earlier steps are marked on it.
    Closure,
    HiddenSingle,
    NakedSingle,
    Enclosed,
    SharedDigit,
    TooLarge,
    OnlyWayOut,
    OutOfReach,
    Clue,
    Pointing,
    Pair,
    MustReach,
    Room,
    AreaSize,
    Combinations,
    Cases,
    Leftovers,
    Triple,
    Fish,
    ShortChain,
    LongChain,
    NestedChain,
}

impl Technique {
    const LADDER: [(Self, Grade, &str); 22] = [
        (Self::Closure, Grade::Easy, "plain sight"),
        (Self::HiddenSingle, Grade::Easy, "hidden single"),
        (Self::NakedSingle, Grade::Easy, "naked single"),
        (Self::Enclosed, Grade::Easy, "enclosed region"),
        (Self::SharedDigit, Grade::Easy, "shared digit"),
        (Self::TooLarge, Grade::Easy, "too large to merge"),
        (Self::OnlyWayOut, Grade::Easy, "only way out"),
        (Self::OutOfReach, Grade::Easy, "out of reach"),
        (Self::Clue, Grade::Easy, "one clue"),
        (Self::Pointing, Grade::Medium, "pointing"),
        (Self::Pair, Grade::Medium, "pair"),
        (Self::MustReach, Grade::Medium, "must reach a digit"),
        (Self::Room, Grade::Medium, "room to grow"),
        (Self::AreaSize, Grade::Medium, "area size"),
        (Self::Combinations, Grade::Medium, "combinations"),
        (Self::Cases, Grade::Medium, "cases of one clue"),
        (Self::Leftovers, Grade::Hard, "leftover total"),
        (Self::Triple, Grade::Hard, "triple"),
        (Self::Fish, Grade::Hard, "fish"),
        (Self::ShortChain, Grade::Hard, "short chain"),
        (Self::LongChain, Grade::Expert, "long chain"),
        (Self::NestedChain, Grade::Expert, "nested chain"),
    ];

    /// Every technique, easiest first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::LADDER.into_iter().map(|(technique, ..)| technique)
    }

    pub fn grade(self) -> Grade {
        Self::LADDER[self as usize].1
    }

    pub fn name(self) -> &'static str {
        Self::LADDER[self as usize].2
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rating {
    pub grade: Grade,
    pub hardest: Technique,
    pub typical: Technique,
}

impl Rating {
    /// Rates a path by the hardest technique that each of its advances took. The hardest of all
    /// sets the grade, which rises by one if the median advance is of that grade and not easy.
    pub(super) fn of(advances: &[Technique]) -> Self {
        let mut sorted = advances.to_vec();
        sorted.sort_unstable();
        let at = |index: usize| sorted.get(index).copied().unwrap_or(Technique::HiddenSingle);
        let last = sorted.len().saturating_sub(1);
        let (hardest, typical) = (at(last), at(last / 2));
        let grade = match (hardest.grade(), typical.grade()) {
            (Grade::Medium, Grade::Medium) => Grade::Hard,
            (Grade::Hard, Grade::Hard) => Grade::Expert,
            (grade, _) => grade,
        };
        Self { grade, hardest, typical }
    }
}

#[cfg(test)]
mod tests {
    use super::Technique::{Fish, HiddenSingle, Pair};
    use super::*;

    #[test]
    fn the_ladder_is_in_order() {
        assert!(Technique::all().enumerate().all(|(rung, technique)| technique as usize == rung));
        assert!(Technique::all().map(Technique::grade).is_sorted());
    }

    #[test]
    fn a_path_that_never_lets_up_is_a_grade_harder() {
        assert_eq!(Rating::of(&[HiddenSingle, Pair, HiddenSingle]).grade, Grade::Medium);
        assert_eq!(Rating::of(&[Pair, Pair, HiddenSingle]).grade, Grade::Hard);
        assert_eq!(Rating::of(&[Pair, Fish, Pair]).grade, Grade::Hard);
        assert_eq!(Rating::of(&[]).grade, Grade::Easy);
    }
}
