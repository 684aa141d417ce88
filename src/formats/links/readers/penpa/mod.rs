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
use crate::formats::links::scene::Scene;
use crate::puzzle::Point;

pub fn read(envelope: &Envelope) -> Result<Scene, LinkError> {
    let document = Document::unpack(envelope)?;
    let lattice = Lattice::new(&document)?;
    let mut scene = Scene::new(lattice.width, lattice.height)?;
    scene.is_all_named = false;
    scene.published = Some(document.fingerprint);
    scene.holes = scene.canvas.cells().filter(|cell| !lattice.board.contains(cell)).collect();
    (scene.title, scene.author, scene.text) =
        (document.title(), document.author(), document.rules());
    if document.has_background() {
        scene.note("a picture behind the grid, which cannot be shown".to_owned());
    }

    let (items, colours) = (document.question()?, document.custom_colours());
    let question = Question { items: &items, colours: &colours, lattice: &lattice };
    scene.regions = board::regions(&scene, &question);
    // In the order that Penpa+ paints them.
    board::shade(&mut scene, &question);
    board::erase_grid_lines(&mut scene, &question, document.has_grid_lines());
    symbols::draw(&mut scene, &question, symbols::Depth::UnderLines);
    paths::draw(&mut scene, &question);
    strokes::draw(&mut scene, &question);
    symbols::draw(&mut scene, &question, symbols::Depth::OverLines);
    let totals = cages::draw(&mut scene, &question);
    numbers::draw(&mut scene, &question, &totals);

    answer::read(&mut scene, &question, &document, envelope)?;
    Ok(scene)
}

/// All that the solver is shown, which Penpa+ calls the question layer.
struct Question<'a> {
    items: &'a Value,
    /// Shaped like `items`, with a colour in place of any item that has its own.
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
