//! How a kind that is written in the language is drawn. No clue is refused for its look: cells that
//! do not suit it, such as scattered cells for an arrow, are shaded instead.

use itertools::Itertools;

use super::Mistake;
use super::entry::{DefinitionEntries, DefinitionEntry};
use crate::grid::Cell;
use crate::rules::{Cap, Clue, Corner, EdgeSymbol, Field, Figure, Footprint, Hue, TokenShape};

pub const KEYS: [&str; 7] = ["draw", "colour", "color", "tag", "ends", "filled", "label"];

#[derive(Clone)]
pub struct WrittenLook {
    draw: Draw,
    hue: Hue,
    tag: Option<char>,
    ends: [Cap; 2],
    filled: bool,
    /// The field whose value is printed.
    label: String,
}

#[derive(Clone, PartialEq, Eq)]
enum Draw {
    Nothing,
    Line,
    Arrow,
    Cage,
    Token(TokenShape),
    /// A mark on an edge. With no symbol, it shows the label or the tag.
    Edge(Option<EdgeSymbol>),
    Outside,
    Shade,
    Corner,
}

const DRAWS: [(&str, Draw); 14] = [
    ("line", Draw::Line),
    ("arrow", Draw::Arrow),
    ("cage", Draw::Cage),
    ("circle", Draw::Token(TokenShape::Circle)),
    ("square", Draw::Token(TokenShape::Square)),
    ("diamond", Draw::Token(TokenShape::Diamond)),
    ("edge", Draw::Edge(None)),
    ("white-dot", Draw::Edge(Some(EdgeSymbol::WhiteDot))),
    ("black-dot", Draw::Edge(Some(EdgeSymbol::BlackDot))),
    ("wall", Draw::Edge(Some(EdgeSymbol::Wall))),
    ("outside", Draw::Outside),
    ("shade", Draw::Shade),
    ("corner", Draw::Corner),
    ("none", Draw::Nothing),
];

const CAPS: [(&str, Cap); 5] = [
    ("plain", Cap::Plain),
    ("bulb", Cap::Bulb),
    ("circle", Cap::Circle),
    ("diamond", Cap::Diamond),
    ("arrowhead", Cap::Arrowhead),
];

/// The order in which kinds with no colour take the hues.
const HUES: [Hue; 12] = {
    use Hue::*;
    [Teal, Orange, Pink, Blue, Yellow, Red, Green, Purple, Brown, Lilac, Peach, Grey]
};

/// Reading.
impl WrittenLook {
    /// A kind with no colour or tag takes one that the file's `earlier` kinds have left free.
    pub fn read(name: &str, table: &DefinitionEntries, earlier: &[Self]) -> Result<Self, Mistake> {
        let drawn = || earlier.iter().filter(|look| look.draw != Draw::Nothing);
        let free_hue = || HUES.into_iter().find(|&hue| drawn().all(|look| look.hue != hue));
        let letters =
            name.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_uppercase());
        let free_tag = || letters.chain('A'..='Z').find(|&c| drawn().all(|l| l.tag != Some(c)));
        let colour = table.get("colour").or(table.get("color")).map(read_hue).transpose()?;
        Ok(Self {
            draw: table.optional("draw", |entry| entry.one_of(&DRAWS))?.unwrap_or(Draw::Nothing),
            hue: colour.or_else(free_hue).unwrap_or(Hue::Grey),
            tag: table.optional("tag", read_tag)?.unwrap_or_else(free_tag),
            ends: table.optional("ends", read_ends)?.unwrap_or([Cap::Plain; 2]),
            filled: table.optional("filled", DefinitionEntry::flag)?.unwrap_or(false),
            label: table.optional("label", DefinitionEntry::text)?.unwrap_or("value").to_owned(),
        })
    }
}

/// A hue by its name, or the nearest hue to any CSS colour.
fn read_hue(entry: &DefinitionEntry) -> Result<Hue, Mistake> {
    let names = HUES.map(|hue| hue.to_string());
    let named = names.iter().map(String::as_str).zip(HUES).collect_vec();
    entry.one_of(&named).or_else(|mistake| entry.text()?.parse().map(Hue::of).map_err(|_| mistake))
}

fn read_tag(entry: &DefinitionEntry) -> Result<Option<char>, Mistake> {
    let tag = entry.text()?.chars().at_most_one().ok();
    (tag.filter(|tag| tag.is_none_or(|tag| tag.is_ascii_graphic())))
        .ok_or_else(|| entry.must_be("one letter, figure or sign, or \"\" for none"))
}

fn read_ends(entry: &DefinitionEntry) -> Result<[Cap; 2], Mistake> {
    match &entry.several()[..] {
        [start, end] => Ok([start.one_of(&CAPS)?, end.one_of(&CAPS)?]),
        _ => Err(entry.must_be("the line's two ends, such as [\"bulb\", \"plain\"]")),
    }
}

fn label_of(field: &Field) -> Option<String> {
    match field {
        Field::Integer(number) => Some(number.to_string()),
        Field::List(fields) => Some(fields.iter().filter_map(label_of).join(",")),
        Field::Text(text) => Some(text.clone()),
        Field::Flag(_) => None,
    }
}

/// Drawing.
impl WrittenLook {
    /// The shape of clue that suits this look, or `None` if it draws nothing.
    pub fn footprint(&self) -> Option<Footprint> {
        Some(match self.draw {
            Draw::Nothing => return None,
            Draw::Line | Draw::Arrow => Footprint::Walk,
            Draw::Edge(_) => Footprint::Edge,
            Draw::Outside => Footprint::RowOrColumn,
            Draw::Cage | Draw::Token(_) | Draw::Shade | Draw::Corner => Footprint::Area,
        })
    }

    pub fn figures(&self, clue: &Clue) -> Vec<Figure> {
        let cells = &clue.cells[..];
        let Some(&first) = cells.first() else { return Vec::new() };
        let label = clue.fields.get(&self.label).and_then(label_of);
        let mark = label.clone().unwrap_or_else(|| self.tag.unwrap_or('?').to_string());
        let each_once = || cells.iter().copied().unique();
        let corner = |cell, text| Figure::CornerText { cell, corner: Corner::TopLeft, text };
        let is_line = cells.len() > 1 && cells.chunk_by(Cell::touches).count() == 1;
        let shapes = match &self.draw {
            Draw::Nothing => return Vec::new(),
            Draw::Cage => return vec![Figure::Cage { cells: each_once().collect(), label }],
            Draw::Edge(symbol) if is_line && cells.windows(2).all(|p| p[0].distance(p[1]) == 1) => {
                let symbol = symbol.clone().unwrap_or(EdgeSymbol::Text(mark));
                let edge = |(&from, &to)| Figure::EdgeMark { from, to, symbol: symbol.clone() };
                return cells.iter().tuple_windows().map(edge).collect();
            }
            Draw::Outside
                if is_line && cells.windows(2).map(|p| p[0].step_to(p[1])).all_equal() =>
            {
                let (inward, tag) = (first.step_to(cells[1]), label.and(self.tag));
                return vec![Figure::Outside { first, inward, text: mark, tag }];
            }
            Draw::Corner => return each_once().map(|cell| corner(cell, mark.clone())).collect(),
            Draw::Arrow if is_line => {
                vec![Figure::Arrow { bulb: vec![first], shaft: cells[1..].to_vec() }]
            }
            Draw::Line => {
                cells.chunk_by(Cell::touches).map(|piece| self.line_or_shade(piece)).collect()
            }
            &Draw::Token(shape) => {
                each_once().map(|cell| Figure::Token { cell, shape, filled: self.filled }).collect()
            }
            _ => vec![self.shade(each_once().collect())],
        };
        shapes.into_iter().chain(label.map(|text| corner(first, text))).collect()
    }

    fn line_or_shade(&self, cells: &[Cell]) -> Figure {
        if cells.len() > 1 { self.line(cells) } else { self.shade(cells.to_vec()) }
    }

    fn line(&self, path: &[Cell]) -> Figure {
        let [start, end] = self.ends;
        Figure::Line { path: path.to_vec(), hue: self.hue, tag: self.tag, start, end }
    }

    fn shade(&self, cells: Vec<Cell>) -> Figure {
        Figure::Shade { cells, hue: self.hue, tag: self.tag.unwrap_or('*') }
    }
}
