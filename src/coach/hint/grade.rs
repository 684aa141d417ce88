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
    /// The hardest technique of this grade.
    pub fn hardest(self) -> Technique {
        Technique::all().filter(|it| it.grade() == self).max().expect("each grade has techniques")
    }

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
    /// What is evident on the board once the earlier steps are marked.
    Closure,
    HiddenSingle,
    NakedSingle,
    Enclosed,
    SharedDigit,
    TooLarge,
    OnlyWayOut,
    OutOfReach,
    Clue,
    Bounds,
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
    Wing,
    EqualCells,
    SameDigits,
    CountingRegions,
    ShortChain,
    LongChain,
    NestedChain,
}

impl Technique {
    /// Each with its grade, its name, and about how many words it takes within a supposition.
    const LADDER: [(Self, Grade, &str, usize); Self::COUNT] = [
        (Self::Closure, Grade::Easy, "plain sight", 8),
        (Self::HiddenSingle, Grade::Easy, "hidden single", 7),
        (Self::NakedSingle, Grade::Easy, "naked single", 4),
        (Self::Enclosed, Grade::Easy, "enclosed region", 9),
        (Self::SharedDigit, Grade::Easy, "shared digit", 9),
        (Self::TooLarge, Grade::Easy, "too large to merge", 9),
        (Self::OnlyWayOut, Grade::Easy, "only way out", 9),
        (Self::OutOfReach, Grade::Easy, "out of reach", 9),
        (Self::Clue, Grade::Easy, "one clue", 9),
        (Self::Bounds, Grade::Easy, "least and greatest", 16),
        (Self::Pointing, Grade::Medium, "pointing", 14),
        (Self::Pair, Grade::Medium, "pair", 14),
        (Self::MustReach, Grade::Medium, "must reach a digit", 22),
        (Self::Room, Grade::Medium, "room to grow", 22),
        (Self::AreaSize, Grade::Medium, "area size", 22),
        (Self::Combinations, Grade::Medium, "combinations", 20),
        (Self::Cases, Grade::Medium, "cases of one clue", 18),
        (Self::Leftovers, Grade::Hard, "leftover total", 36),
        (Self::Triple, Grade::Hard, "triple", 18),
        (Self::Fish, Grade::Hard, "fish", 28),
        (Self::Wing, Grade::Hard, "wing", 28),
        (Self::EqualCells, Grade::Hard, "equal cells", 28),
        (Self::SameDigits, Grade::Hard, "same digits", 40),
        (Self::CountingRegions, Grade::Hard, "counting regions", 32),
        (Self::ShortChain, Grade::Hard, "short chain", 18),
        (Self::LongChain, Grade::Expert, "long chain", 18),
        (Self::NestedChain, Grade::Expert, "nested chain", 18),
    ];
    pub(super) const COUNT: usize = Self::NestedChain as usize + 1;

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

    /// About how many words it takes to explain. Arguments are compared by this.
    pub(super) fn cost(self) -> usize {
        Self::LADDER[self as usize].3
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
