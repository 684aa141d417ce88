//! The puzzles that are built into the program.

use include_dir::{Dir, include_dir};
use itertools::Itertools;

use crate::coach::hint::Grade;
use crate::formats::native::{FileError, read_puzzle};
use crate::puzzle::Puzzle;

static PUZZLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/puzzles");

/// One row a puzzle, so that listing them parses and grades none. Tests prove each row true.
const INDEX: &str = include_str!("../../puzzles/index.tsv");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bundled {
    /// Its file's stem.
    pub name: &'static str,
    pub title: &'static str,
    /// The name of its rule set, such as "duels".
    pub rules: &'static str,
    pub size: u8,
    pub grade: Grade,
    /// A line on what makes it worth solving.
    pub idea: Option<&'static str>,
    /// The puzzle file.
    pub text: &'static str,
}

impl Bundled {
    fn from_row(row: &'static str) -> Option<Self> {
        let mut fields = row.split('\t');
        let [name, title, rules, size, grade] = fields.next_array()?;
        let text = PUZZLES.get_file(format!("{name}.toml"))?.contents_utf8()?;
        Some(Self {
            name,
            title,
            rules,
            size: size.parse().ok()?,
            grade: grade.parse().ok()?,
            idea: fields.next(),
            text,
        })
    }

    pub fn load(self) -> Result<Puzzle, FileError> {
        read_puzzle(self.text, self.name)
    }
}

/// Every bundled puzzle, by rule set, and within one from the gentlest.
pub fn all() -> impl Iterator<Item = Bundled> {
    rows().filter_map(Bundled::from_row)
}

pub fn named(name: &str) -> Option<Bundled> {
    // Only the row that matches looks for its file, since every start of a game comes here.
    let is_named =
        |row: &&str| row.split('\t').next().is_some_and(|it| it.eq_ignore_ascii_case(name));
    rows().find(is_named).and_then(Bundled::from_row)
}

fn rows() -> impl Iterator<Item = &'static str> {
    INDEX.lines().skip(1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::DeepCheck;
    use crate::coach::hint::{Hint, NoHint, rate, walk};
    use crate::grid::Position;
    use crate::solver::{Stop, solve};

    fn loaded() -> impl Iterator<Item = (Bundled, Puzzle)> {
        all().map(|bundled| (bundled, bundled.load().unwrap_or_else(|error| panic!("{error}"))))
    }

    #[test]
    fn the_index_lists_every_file_once_and_truly() {
        let files = PUZZLES.files().filter_map(|file| file.path().to_str()?.strip_suffix(".toml"));
        assert_eq!(
            all().map(|puzzle| puzzle.name).sorted().collect_vec(),
            files.sorted().collect_vec()
        );
        assert_eq!(all().count(), INDEX.lines().count() - 1);
        for (bundled, puzzle) in loaded() {
            assert_eq!(puzzle.title.as_deref(), Some(bundled.title));
            assert_eq!(puzzle.grid.size(), usize::from(bundled.size), "{}", bundled.name);
        }
    }

    #[test]
    fn each_has_its_own_solution_and_no_other() {
        for (Bundled { name, .. }, puzzle) in loaded() {
            let search = solve(&puzzle, &Position::empty(puzzle.grid.shape), 2, &Stop::default());
            assert!(search.complete && puzzle.unchecked.is_empty(), "{name}");
            assert_eq!(search.solutions, [puzzle.solution.clone().unwrap()], "{name}");
        }
    }

    fn finish_by_hints(Bundled { name, grade, .. }: Bundled, puzzle: &Puzzle) {
        let solution = puzzle.solution.clone().unwrap();
        // The test above proves that this is the only solution.
        let mut deep = DeepCheck::knowing(solution.clone());
        let mut position = Position::empty(puzzle.grid.shape);
        let follow = |hint: &Hint| {
            hint.findings.iter().for_each(|finding| finding.mark(&mut position));
            let is_true =
                solution.extends(&position) && solution.left_out_by(&position).count() == 0;
            let is_short = grade > Grade::Medium || hint.word_count() <= 120;
            assert!(is_true && is_short, "{name}: {}", hint.because());
        };
        let mut steps = Vec::new();
        let end = walk(puzzle, &mut deep, &Stop::default(), |more| steps.extend(more));
        steps.iter().for_each(follow);
        assert_eq!(end, NoHint::Finished, "{name}");
    }

    #[test]
    fn true_hints_alone_finish_each() {
        // On one core, this would outlast all other tests together.
        std::thread::scope(|scope| {
            for (bundled, puzzle) in loaded() {
                scope.spawn(move || finish_by_hints(bundled, &puzzle));
            }
        });
    }

    #[test]
    fn each_has_the_grade_that_is_listed() {
        for (bundled, puzzle) in loaded() {
            let grade = rate(&puzzle, &Stop::default()).map(|rating| rating.grade);
            assert_eq!(grade, Some(bundled.grade), "{}", bundled.name);
        }
    }
}
