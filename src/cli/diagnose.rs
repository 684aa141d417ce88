//! `nonomino diagnose`

use clap::Args;
use itertools::Itertools;
use serde::Serialize;

use super::input::PuzzleArgument;
use super::output::{Output, cell_names, paragraphs, section, unchecked_section};
use super::search::Patience;
use super::{Exit, Failure, Outcome};
use crate::coach::diagnosis::{self, ClueOrGiven, Suspects};
use crate::coach::hint::{Grade, rate};
use crate::grid::{Digit, DigitSet, Position, names};
use crate::puzzle::Puzzle;
use crate::solver::{Search, Stop};

/// Say why a puzzle has no solution, or what its solutions leave open
#[derive(Args)]
#[command(after_help = "Examples:
  nonomino diagnose mine.toml            Spoils nothing
  nonomino diagnose mine.toml --reveal --spare")]
pub struct Diagnose {
    #[command(flatten)]
    puzzle: PuzzleArgument,
    /// Show the true candidates, the forced edges, and where two solutions differ
    #[arg(long)]
    reveal: bool,
    /// If it has one solution, list the clues and givens that are not needed
    #[arg(long)]
    spare: bool,
    #[command(flatten)]
    patience: Patience,
}

struct Findings {
    search: Search,
    suspects: Option<Suspects>,
    ground: Option<Position>,
    grade: Option<Grade>,
    spare: Option<Vec<ClueOrGiven>>,
}

#[derive(Serialize)]
struct Answer<'a> {
    count: u64,
    suspects: Vec<ItemAnswer>,
    candidates: Option<Vec<Vec<Vec<u8>>>>,
    walls: Vec<String>,
    joins: Vec<String>,
    spare: Option<Vec<ItemAnswer>>,
    unchecked: &'a [String],
}

#[derive(Serialize)]
struct ItemAnswer {
    rule: Option<usize>,
    cells: Vec<String>,
}

impl Diagnose {
    pub fn run(self, out: Output) -> Outcome {
        let puzzle = self.puzzle.load()?;
        let found = self.patience.search("Diagnosing", |stop| self.find(&puzzle, out, stop));
        let found = found.ok_or(Failure::Other(Exit::OutOfTime, "out of time".to_owned()))?;
        out.answer(&answer(&found, &puzzle), &words(&found, &puzzle))?;
        Ok(if found.search.count == 1 { Exit::Fine } else { Exit::Wrong })
    }

    fn find(&self, puzzle: &Puzzle, out: Output, stop: &Stop) -> Option<Findings> {
        let search = diagnosis::count(puzzle, stop)?;
        let wants_ground = search.count > 0 && (self.reveal || out.json);
        let found = Findings {
            suspects: (search.count == 0).then(|| diagnosis::suspects(puzzle, stop)).flatten(),
            ground: wants_ground.then(|| diagnosis::common_ground(puzzle, &search, stop)).flatten(),
            grade: (search.count == 1 && !out.json)
                .then(|| Some(rate(puzzle, stop)?.grade))
                .flatten(),
            spare: (search.count == 1 && self.spare)
                .then(|| diagnosis::spare(puzzle, stop))
                .flatten(),
            search,
        };
        (!stop.is_due()).then_some(found)
    }
}

fn answer<'a>(found: &Findings, puzzle: &'a Puzzle) -> Answer<'a> {
    let item = |&item: &ClueOrGiven| ItemAnswer {
        rule: if let ClueOrGiven::Clue(id) = item { Some(id.0 + 1) } else { None },
        cells: cell_names(&item.cells(puzzle)),
    };
    let row = |row: &[DigitSet]| row.iter().map(|it| it.iter().map(Digit::get).collect()).collect();
    Answer {
        count: found.search.count,
        suspects: found.suspects.iter().flat_map(Suspects::items).map(item).collect(),
        candidates: found.ground.as_ref().map(|ground| ground.centre.rows().map(row).collect()),
        walls: found.ground.iter().flat_map(|it| &it.walls).map(ToString::to_string).collect(),
        joins: found.ground.iter().flat_map(|it| &it.joins).map(ToString::to_string).collect(),
        spare: found.spare.as_ref().map(|items| items.iter().map(item).collect()),
        unchecked: &puzzle.unchecked,
    }
}

fn words(found: &Findings, puzzle: &Puzzle) -> String {
    let name = |&item: &ClueOrGiven| match item {
        ClueOrGiven::Clue(id) => format!("{} (rule {})", item.name(puzzle), id.0 + 1),
        ClueOrGiven::Given(_) => item.name(puzzle),
    };
    let mut parts = vec![match (found.search.count, found.grade) {
        (0, _) => "No solution.\n".to_owned(),
        (1, Some(grade)) => format!("Exactly 1 solution, graded {grade}.\n"),
        _ if found.ground.is_some() => "Several solutions.\n".to_owned(),
        _ => "Several solutions. With --reveal, what they leave open is shown.\n".to_owned(),
    }];
    parts.extend(found.suspects.as_ref().map(|suspects| match suspects.items() {
        [] => paragraphs(suspects.heading()),
        items => section(suspects.heading(), items.iter().map(name)),
    }));
    if let Some(ground) = &found.ground {
        parts.push(candidates(ground, puzzle));
        for (title, edges) in [("Forced walls", &ground.walls), ("Forced joins", &ground.joins)] {
            parts.extend(
                (!edges.is_empty())
                    .then(|| paragraphs(&format!("{title}: {}.", edges.iter().join(", ")))),
            );
        }
        if let [first, second] = &found.search.solutions[..] {
            let cells = names(&diagnosis::differences(first, second));
            parts.push(paragraphs(&format!("Two of them differ at {cells}.")));
        }
    }
    parts.extend(found.spare.as_ref().map(|items| match &items[..] {
        [] => "Every clue and given is needed.\n".to_owned(),
        _ => section("Any one of these can go:", items.iter().map(name)),
    }));
    parts.push(unchecked_section(&puzzle.unchecked));
    parts.iter().filter(|part| !part.is_empty()).join("\n")
}

fn candidates(ground: &Position, puzzle: &Puzzle) -> String {
    let gap = if puzzle.grid.digits.highest() > Digit::new(9) { "," } else { "" };
    let cells = ground.centre.map(|digits| digits.iter().join(gap));
    let width = cells.iter().map(|(_, text)| text.len()).max().unwrap_or_default();
    let row = |row: &[String]| row.iter().map(|text| format!("{text:width$}")).join(" ");
    cells.rows().map(|cells| row(cells).trim_end().to_owned() + "\n").collect()
}
