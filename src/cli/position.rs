//! `nonomino position`

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use clap::Args;
use serde::Serialize;

use super::input::PuzzleArgument;
use super::output::{Layers, Output, Rows, layers, remark, rows};
use super::{Exit, Failure, Outcome};
use crate::formats::native::write_position;
use crate::game::Game;
use crate::grid::{self, Digit, Edge, Paint, Purpose};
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
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    centre: BTreeMap<String, Vec<u8>>,
    regions: Rows<char>,
    walls: Vec<String>,
    joins: Vec<String>,
    choices: Layers<'a>,
    #[serde(skip_serializing_if = "Layers::is_empty")]
    layers: Layers<'a>,
}

impl<'a> Answer<'a> {
    fn new(position: &'a grid::Position, puzzle: &Puzzle) -> Self {
        let names = |edges: &BTreeSet<Edge>| edges.iter().map(Edge::to_string).collect();
        let hidden = puzzle.rulebook.formula.layers_for(Purpose::Hidden);
        let (choices, layers) = (layers(position.layers.iter()).into_iter())
            .partition(|&(name, _)| hidden.clone().any(|(_, layer)| layer.name == name));
        Self {
            digits: rows(&position.digits, Digit::get),
            centre: (position.candidates())
                .map(|(cell, digits)| (cell.to_string(), digits.iter().map(Digit::get).collect()))
                .collect(),
            regions: rows(&position.paints, Paint::letter),
            walls: names(&position.walls),
            joins: names(&position.joins),
            choices,
            layers,
        }
    }
}

impl Position {
    pub fn run(self, out: Output) -> Outcome {
        let puzzle = Arc::new(self.puzzle.load()?);
        let mut game = saved_game(&puzzle)?.unwrap_or_else(|| Game::new(puzzle));
        game.habits = Home::locate().settings().habits();
        let (position, puzzle) = (&game.claims(), game.puzzle());
        out.answer(&Answer::new(position, puzzle), &write_position(position, puzzle))?;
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
