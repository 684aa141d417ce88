//! `nonomino position`

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use clap::Args;
use serde::Serialize;

use super::input::PuzzleArgument;
use super::output::{Output, Rows, remark, rows};
use super::{Exit, Failure, Outcome};
use crate::formats::native::write_position;
use crate::game::Game;
use crate::grid::{self, Digit, Edge, Paint};
use crate::puzzle::Puzzle;
use crate::store::Home;

/// Print a saved game's position, also while it is being played
#[derive(Args)]
#[command(after_help = "Example:
  nonomino position mine.toml > position.toml")]
pub struct Position {
    #[command(flatten)]
    puzzle: PuzzleArgument,
}

#[derive(Serialize)]
struct Answer<'a> {
    digits: Rows<u8>,
    regions: Rows<char>,
    walls: Vec<String>,
    joins: Vec<String>,
    choices: BTreeMap<&'a str, BTreeMap<String, i64>>,
}

impl<'a> From<&'a grid::Position> for Answer<'a> {
    fn from(position: &'a grid::Position) -> Self {
        let names = |edges: &BTreeSet<Edge>| edges.iter().map(Edge::to_string).collect();
        let mut choices: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
        for (name, cell, value) in position.layers.iter() {
            choices.entry(name).or_default().insert(cell.to_string(), value);
        }
        Self {
            digits: rows(&position.digits, Digit::get),
            regions: rows(&position.paints, Paint::letter),
            walls: names(&position.walls),
            joins: names(&position.joins),
            choices,
        }
    }
}

impl Position {
    pub fn run(self, out: Output) -> Outcome {
        let puzzle = Arc::new(self.puzzle.load()?);
        let position = match saved_game(&puzzle)? {
            Some(game) => game.position().clone(),
            None => grid::Position::empty(puzzle.grid.shape),
        };
        out.answer(&Answer::from(&position), &write_position(&position, &puzzle.grid))?;
        Ok(Exit::Fine)
    }
}

/// The puzzle's game as it was last saved. It says so if there is none.
pub fn saved_game(puzzle: &Arc<Puzzle>) -> Result<Option<Game>, Failure> {
    let game = Home::locate().saved_game(puzzle).map_err(Failure::bad_input)?;
    if game.is_none() {
        remark("This puzzle has no saved game, so its position is empty.");
    }
    Ok(game)
}
