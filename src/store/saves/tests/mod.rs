//! The promises that saving makes.

mod damage;
mod disk;
mod finding;
mod links;
mod moves;
mod versions;

use std::fmt::Debug;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use tempfile::{TempDir, tempdir};

use super::Opened;
use crate::formats::native::read_puzzle;
use crate::game::{Edit, Game, Marks, Selection};
use crate::grid::{Cell, CellMap, Digit, RegionId, Solution};
use crate::puzzle::Puzzle;
use crate::rules::{ClueId, Origin};
use crate::store::Home;

const PUZZLE: &str = r#"
format = 1
title = "Little Bishop"
size = 4
regions = "chaos"
givens = """
....
....
....
...1
"""
[[rule]]
kind = "cage"
cells = "r1c1 r1c2"
value = 7
[[rule]]
kind = "roles"
special = "bishop"
"#;

fn puzzle(text: &str) -> Arc<Puzzle> {
    let mut draft = read_puzzle(text, "test").unwrap().draft().clone();
    draft.clues[0].origin = Origin::Inferred;
    Arc::new(Puzzle::new(draft).unwrap())
}

struct Desk {
    folder: TempDir,
    home: Home,
}

impl Desk {
    fn new() -> Self {
        let folder = tempdir().unwrap();
        Self { home: Home::at(folder.path()), folder }
    }

    fn open(&self) -> Opened {
        self.home.open(puzzle(PUZZLE), None)
    }

    /// Plays `count` digits, each in a new cell, and leaves.
    fn played(count: u8) -> Self {
        let desk = Self::new();
        let mut opened = desk.open();
        (0..count).for_each(|index| place(&mut opened, index));
        close(opened);
        desk
    }

    fn files(&self, extension: &str) -> Vec<PathBuf> {
        let paths = fs::read_dir(self.home.games_folder()).unwrap().map(|e| e.unwrap().path());
        paths.filter(|path| path.extension().is_some_and(|end| end == extension)).sorted().collect()
    }

    fn save(&self) -> PathBuf {
        self.files("game").into_iter().exactly_one().unwrap()
    }
}

/// Puts a 2 in the cell at this place in reading order.
fn place(opened: &mut Opened, index: u8) {
    let edit = Edit::Place(Cell::new(index / 4, index % 4), Digit::new(2).unwrap());
    assert_eq!(opened.game.edit(edit), Ok(true));
    opened.saver.save(&mut opened.game);
}

fn placed(game: &Game) -> Vec<u8> {
    game.position().digits.filled().map(|(cell, _)| cell.row * 4 + cell.col).collect()
}

fn close(mut opened: Opened) -> Game {
    opened.saver.close(&mut opened.game).unwrap();
    opened.game
}

fn prove(game: &mut Game) {
    let shape = game.puzzle().grid.shape;
    let digits = CellMap::from_fn(shape, |cell| Digit::new(cell.col + 1));
    let regions = Some(CellMap::from_fn(shape, |cell| Some(RegionId(cell.row.into()))));
    game.remember_solution(
        &Arc::clone(game.puzzle()),
        Solution { digits, regions, layers: Default::default() },
    );
}

/// What the board, the notes and the selection are at each stop of `travel`.
fn journey(game: &mut Game, travel: fn(&mut Game) -> bool) -> Vec<(Marks, String, Selection)> {
    let view =
        |game: &Game| (game.marks().clone(), game.notepad().into(), game.selection().clone());
    let start = view(game);
    [start].into_iter().chain(std::iter::from_fn(|| travel(game).then(|| view(game)))).collect()
}

/// All that a player could find out about a game, but for a running clock.
fn everything(game: &Game) -> impl PartialEq + Debug + use<> {
    (
        journey(&mut game.clone(), Game::undo),
        journey(&mut game.clone(), Game::redo),
        game.checkpoints().to_vec(),
        (game.level(), game.hints(), game.is_rule_on(ClueId(0)), game.only_solution().cloned()),
        (game.solved_in(), game.first_solved_in()),
    )
}
