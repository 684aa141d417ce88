//! The picture of a board in play: the grid, the player's marks and whatever is lit, added to the
//! puzzle's own picture.

mod colours;
mod edges;
mod lights;
mod margin;
mod pen_marks;
#[cfg(test)]
pub mod tests;
mod tints;
mod writing;

use itertools::Itertools;

pub use self::colours::PictureTheme;
use super::board::Scene;
use super::board::layer_looks::pen_hue;
use crate::colour::Colour;
use crate::english::sentence;
use crate::game::Pen;
use crate::grid::{Cell, CellMap, Place};
use crate::picture::{Picture, outline};
use crate::puzzle::{Drawing, Form, Plane};
use crate::rules::Origin;

/// All that the scene shows.
pub fn picture(scene: &Scene, colours: &PictureTheme) -> Picture {
    picture_on(Picture::new(scene.puzzle, &scene.fogged, &colours.palette), scene, colours)
}

/// The same, given the puzzle's own picture, which is the slow part to make.
pub fn picture_on(picture: Picture, scene: &Scene, colours: &PictureTheme) -> Picture {
    let mut artist = Artist { scene, colours, picture };
    let crowded = artist.places_of_clues();
    artist.tints();
    artist.lights();
    artist.layer_tints();
    artist.edges();
    artist.pen_marks();
    artist.margin();
    artist.cursor();
    artist.writing(&crowded);
    artist.picture.bounds = artist.picture.bounds.union(scene.extent());
    artist.picture
}

/// The scene for paper, with the title, the rules and the player's notes.
pub fn page(scene: &Scene, notepad: &str) -> Picture {
    let puzzle = scene.puzzle;
    let credit = puzzle.author.iter().map(|author| format!("by {author}")).join("");
    let notes = notes(scene, notepad);
    let heading = (!notes.is_empty()).then(|| "Notes".to_owned());
    let paragraphs =
        rules(scene).into_iter().chain(key(scene)).chain(heading).chain(notes).collect_vec();
    let title = puzzle.title.as_deref().unwrap_or_default();
    picture(scene, &PictureTheme::for_print()).into_page(title, &credit, &paragraphs)
}

/// The notes in the cells, then those on the whole puzzle, a line each.
pub fn notes(scene: &Scene, notepad: &str) -> Vec<String> {
    let in_cells = scene.marks.notes.iter().map(|(cell, note)| format!("{cell}: {note}"));
    let lines = notepad.lines().filter(|line| !line.trim().is_empty());
    in_cells.chain(lines.map(String::from)).collect()
}

/// Which pen is which layer's, and the marks that have no place on the board.
fn key(scene: &Scene) -> Vec<String> {
    let marks = &scene.marks.position.layers;
    let drawn =
        Pen::owned(scene.puzzle).filter(|(_, layer)| marks.of(&layer.name).next().is_some());
    let pens =
        drawn.map(|(pen, it)| format!("The {} is drawn in {}.", it.words(), pen_hue(pen).word()));
    let numbers = scene.puzzle.rulebook.formula.layers().filter_map(|(_, layer)| {
        Some(sentence(&layer.statement(Place::Grid, marks.get(&layer.name, Place::Grid)?)))
    });
    pens.chain(numbers).collect()
}

/// The setter's rule text, and then our wording of the visible clues. Ours is left out if the
/// puzzle was imported and has a rule text.
fn rules(scene: &Scene) -> Vec<String> {
    let puzzle = scene.puzzle;
    let is_imported = !puzzle.unchecked.is_empty()
        || puzzle.clues.iter().any(|clue| clue.origin != Origin::Stated);
    let ours = if puzzle.text.is_some() && is_imported {
        Vec::new()
    } else if scene.fogged.is_empty() {
        puzzle.rule_texts()
    } else {
        puzzle.as_seen(&CellMap::from_fn(puzzle.grid.shape, |cell| scene.shows(cell))).rule_texts()
    };
    let theirs = puzzle.text.iter().flat_map(|text| text.lines());
    theirs.filter(|line| !line.trim().is_empty()).map(String::from).chain(ours).collect()
}

struct Artist<'a> {
    scene: &'a Scene<'a>,
    colours: &'a PictureTheme,
    picture: Picture,
}

impl Artist<'_> {
    /// Adds a drawing that belongs to some cells, above the fog if that covers any of them.
    fn add_for(&mut self, cells: &[Cell], drawing: Drawing) {
        let is_fogged = cells.iter().any(|cell| self.scene.fogged.contains(cell));
        self.picture.add(if is_fogged { drawing.on(Plane::Fog) } else { drawing });
    }

    /// Tints one cell. Each cell has a drawing of its own, so that a change repaints no other.
    fn wash(&mut self, cell: Cell, colour: Colour) {
        let square = Drawing::new(Form::Path(outline::border(&[cell], 0.0)), Plane::Tints);
        self.add_for(&[cell], square.filled(colour));
    }
}

/// The pixels to a cell in a PNG.
pub const PNG_CELL: f32 = 96.0;
