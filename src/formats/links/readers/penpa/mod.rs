//! Penpa+ on a square grid: a drawing and a paragraph of rules. It stores no regions, so they are
//! found from its thick edges.

mod answer;
mod board;
mod cages;
mod envelope;
mod lattice;
mod numbers;
mod paths;
mod strokes;
mod styles;
mod symbols;
#[cfg(test)]
mod tests;

use serde_json::Value;

use self::envelope::Document;
pub use self::envelope::Envelope;
use self::lattice::Lattice;
use super::json::Lenient;
use crate::colour::Colour;
use crate::formats::links::LinkError;
use crate::formats::links::contents::LinkContents;
use crate::puzzle::Point;

pub fn read(envelope: &Envelope) -> Result<LinkContents, LinkError> {
    let document = Document::unpack(envelope)?;
    let lattice = Lattice::new(&document)?;
    let mut contents = LinkContents::new(lattice.width, lattice.height)?;
    contents.is_all_named = false;
    contents.published = Some(document.fingerprint);
    contents.holes = contents.canvas.cells().filter(|cell| !lattice.board.contains(cell)).collect();
    (contents.title, contents.author, contents.text) =
        (document.title(), document.author(), document.rules());
    if document.has_background() {
        contents.note("a picture behind the grid, which cannot be shown".to_owned());
    }

    let (items, colours) = (document.question()?, document.custom_colours());
    let question = Question { items: &items, colours: &colours, lattice: &lattice };
    contents.regions = board::regions(&contents, &question);
    // In the order that Penpa+ paints them.
    board::shade(&mut contents, &question);
    board::erase_grid_lines(&mut contents, &question, document.has_grid_lines());
    symbols::draw(&mut contents, &question, symbols::Stacking::UnderLines);
    paths::draw(&mut contents, &question);
    strokes::draw(&mut contents, &question);
    symbols::draw(&mut contents, &question, symbols::Stacking::OverLines);
    let totals = cages::draw(&mut contents, &question);
    numbers::draw(&mut contents, &question, &totals);

    answer::read(&mut contents, &question, &document, envelope)?;
    Ok(contents)
}

/// All that the player is shown, which Penpa+ calls the question layer.
struct Question<'a> {
    items: &'a Value,
    /// Custom colours, each under the same keys as its item in `items`.
    colours: &'a Value,
    lattice: &'a Lattice,
}

/// One entry of a table such as `symbol` or `line`.
struct Item<'a> {
    key: &'a str,
    /// The point, or the two, that its key names.
    points: Vec<Point>,
    value: &'a Value,
    colour: Option<Colour>,
}

impl<'a> Question<'a> {
    /// The entries of a table that lie on the canvas.
    fn table(&self, name: &'static str) -> impl Iterator<Item = Item<'a>> {
        let entries = self.items[name].as_object().into_iter().flatten();
        entries.filter_map(move |(key, value)| {
            let points = key.split(',').map(|number| self.lattice.named(number));
            let colour = self.colours[name][key].colour();
            Some(Item { key, points: points.collect::<Option<_>>()?, value, colour })
        })
    }

    /// The paths of a list such as `thermo`, each with any colour of its own.
    fn paths(&self, name: &'static str) -> impl Iterator<Item = (Vec<Point>, Option<Colour>)> {
        let path = move |(index, path): (usize, &Value)| {
            let points = path.each(|number| self.lattice.point(number.integer()?))?;
            // Deleting a path leaves an empty one in its place.
            (!points.is_empty()).then(|| (points, self.colours[name][index].colour()))
        };
        self.items[name].items().iter().enumerate().filter_map(path)
    }
}
