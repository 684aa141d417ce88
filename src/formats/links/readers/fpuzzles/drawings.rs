//! How an f-puzzles link looks in SudokuPad, where most people solve it.

use itertools::Itertools;
use serde_json::Value;

use super::{cells_on_grid, place};
use crate::colour::Colour;
use crate::formats::links::contents::LinkContents;
use crate::formats::links::readers::json::Lenient;
use crate::formats::links::readers::looks::{Style, TokenLook};
use crate::formats::links::readers::metadata;
use crate::formats::links::readers::sudokupad::CELL_PIXELS;
use crate::formats::links::readers::sudokupad::drawings::{self as sudokupad, fill_opacity};
use crate::grid::Cell;
use crate::picture::geometry::{line_seen_from, mean, rotated};
use crate::puzzle::{
    Align, Drawing, Form, LineStyle, Plane, Point, Rectangle, Text, cell_under, centre_of, point,
};

/// The keys whose items are only drawings, not constraints.
pub const KEYS: [&str; 5] = ["rectangle", "circle", "text", "line", "cage"];

const PIXEL: f32 = 1.0 / CELL_PIXELS;

/// The colours that a cell may give by number.
const PALETTE: [&str; 11] = [
    "#a8a8a8a8",
    "#000",
    "#ffa0a0",
    "#ffdf61",
    "#feffaf",
    "#b0ffb0",
    "#61d060",
    "#d0d0ff",
    "#8180f0",
    "#ff08ff",
    "#ffd0d0",
];

/// The style of one of f-puzzles' built-in constraints. Those that a browser extension adds have
/// none, since the link holds drawings for them: see [`StandIn`].
pub fn style(key: &str) -> Option<Style> {
    let (black, grey, white) = (Colour::BLACK, Colour::GREY, Colour::WHITE);
    let shading = |size| TokenLook::new(size, grey, Plane::Under);
    let ring =
        |size, rim, width| TokenLook::new(size, white, Plane::Over).rimmed(rim, width * PIXEL);
    let lettered = |token, size| Style { text_size: size * PIXEL, ..Style::of_token(token) };
    let line = |colour, width: f32, token| Style { token, ..Style::of_line(colour, width * PIXEL) };
    Some(match key {
        "thermometer" => line(grey, 21.0, shading(0.85)),
        "palindrome" => Style::of_line(grey, 16.0 * PIXEL),
        "betweenline" => line(grey, 2.0, ring(0.8, grey, 2.0)),
        "arrow" => {
            let grey = Colour::rgb(0xa1a1a1);
            line(
                grey,
                5.0,
                TokenLook { opacity: 0.5, plane: Plane::Lines, ..ring(0.83, grey, 5.0) },
            )
        }
        "diagonal+" | "diagonal-" => Style::of_line(Colour::rgb(0x34bbe6), 2.0 * PIXEL),
        "killercage" | "clone" => Style::PLAIN,
        "extraregion" => {
            Style::of_token(TokenLook::new(0.81, Colour::rgb(0xb2b2b2).faded(0.4), Plane::Cages))
        }
        "odd" | "even" => Style::of_token(shading(0.7)),
        "minimum" | "maximum" => line(black, 2.0, TokenLook { opacity: 0.5, ..shading(1.0) }),
        "difference" => lettered(ring(0.3, black, 2.0), 16.0),
        "ratio" => {
            Style { text_colour: white, ..lettered(TokenLook::new(0.3, black, Plane::Over), 16.0) }
        }
        "xv" => lettered(TokenLook::new(0.3, white, Plane::Over), 25.0),
        "quadruple" => lettered(ring(0.7, black, 2.0), 18.0),
        "littlekillersum" => Style { head: 10.0 * PIXEL, text_size: 32.0 * PIXEL, ..Style::PLAIN },
        "sandwichsum" | "xsum" | "skyscraper" => Style { text_size: 36.0 * PIXEL, ..Style::PLAIN },
        _ => return None,
    })
}

pub fn cell_colour(contents: &mut LinkContents, cell: Cell, item: &Value) {
    let own = Some(&item["c"]).filter(|it| it.text().is_some_and(|it| it != "0"));
    let colour = own.unwrap_or(&item["cArray"][0]);
    let numbered = colour.integer().and_then(|it| PALETTE.get(usize::try_from(it).ok()?));
    let colour = numbered.map_or_else(|| colour.clone(), |&code| code.into());
    if let Some(fill) = colour.colour() {
        let opacity = fill_opacity(colour.as_str(), true);
        contents.draw(
            TokenLook { opacity, ..TokenLook::new(1.0, fill, Plane::Under) }
                .square(centre_of(cell)),
        );
    }
}

/// Drawings that the link flags as depicting a constraint, for programs that do not know it.
pub struct StandIn {
    places: Vec<Point>,
    drawings: Vec<Drawing>,
}

pub fn read(
    contents: &mut LinkContents,
    key: &str,
    item: &Value,
    stand_ins: &mut Vec<StandIn>,
) -> Option<()> {
    let flags = ["fromConstraint", "isNewConstraint", "isLLConstraint"];
    let is_flagged = flags.iter().any(|&flag| item[flag].is_true() || item[flag].is_string());
    let groups =
        if key == "line" { item["lines"].items() } else { std::slice::from_ref(&item["cells"]) };
    for group in groups {
        let (places, first) = (group.each(place)?, contents.drawings.len());
        match key {
            "line" => {
                let colour = item["outlineC"]
                    .as_str()
                    .map_or(Some(Colour::GREY), |_| item["outlineC"].colour());
                let thickness = item["width"].number().unwrap_or(0.0) / 2.0;
                if let Some(colour) = colour {
                    contents.draw(Drawing::line(places.clone(), colour, thickness.max(PIXEL)));
                }
            }
            "cage" => cage(contents, item),
            "text" => text(contents, item, mean(places.clone())?),
            _ => shape(contents, item, mean(places.clone())?, key == "circle"),
        }
        if is_flagged {
            stand_ins.push(StandIn { places, drawings: contents.drawings.split_off(first) });
        }
    }
    Some(())
}

/// Makes each stand-in the look of a constraint that covers its cells. If there is none, it becomes
/// an ordinary drawing.
pub fn settle(contents: &mut LinkContents, stand_ins: Vec<StandIn>) {
    const MOST_COMPARED: usize = 500;
    let is_styled = contents.clues.iter().map(|it| it.clue.is_drawn_by_setter).collect_vec();
    for (number, StandIn { places, drawings }) in stand_ins.into_iter().enumerate() {
        let seen = |at| line_seen_from(contents.canvas, at).map(|line| line[0]);
        let cells = places.iter().map(|&at| cell_under(contents.canvas, at).or_else(|| seen(at)));
        let cells: Option<Vec<Cell>> = cells.collect();
        let owner = cells.filter(|it| !it.is_empty() && number < MOST_COMPARED).and_then(|cells| {
            let clues =
                contents.clues.iter().map(|it| &it.clue.cells).enumerate().take(MOST_COMPARED);
            let holders = clues.filter(|(_, own)| cells.iter().all(|cell| own.contains(cell)));
            holders.min_by_key(|&(index, own)| (is_styled[index], *own != cells)).map(|it| it.0)
        });
        match owner {
            // A clue outside the grid already has its number drawn, so its stand-in is dropped.
            Some(index) if is_styled[index] && places.len() == 1 => {}
            Some(index) if !drawings.is_empty() => {
                contents.clues[index].clue.is_drawn_by_setter = true;
                contents.clues[index].look.extend(drawings);
            }
            _ => contents.drawings.extend(drawings),
        }
    }
}

pub fn cage(contents: &mut LinkContents, item: &Value) {
    let cells = cells_on_grid(contents, &item["cells"]).into_iter().sorted().dedup().collect_vec();
    let label = item["value"].text();
    if label.as_ref().is_some_and(|it| metadata::take_cage(contents, &cells, it))
        || cells.is_empty()
    {
        return;
    }
    let style = match item["fromConstraint"].as_str() {
        Some("Row Indexer") => "fpRowIndexer",
        Some("Column Indexer") => "fpColumnIndexer",
        Some("Box Indexer") => "fpBoxIndexer",
        _ => item["style"].as_str().unwrap_or("killer"),
    };
    if let Some(cage) = sudokupad::cage(item, style, cells, label) {
        contents.draw(cage);
    }
}

fn shape(contents: &mut LinkContents, item: &Value, centre: Point, is_round: bool) {
    let [width, height, angle] =
        ["width", "height", "angle"].map(|key| item[key].number().unwrap_or(0.0));
    let (fill, border) = (&item["baseC"], &item["outlineC"]);
    let rim = border.colour().filter(|_| border != fill).map(|it| LineStyle::new(it, PIXEL));
    let opacity = fill_opacity(fill.as_str(), true);
    let token = TokenLook { size: 0.0, fill: fill.colour(), rim, opacity, plane: Plane::Over };
    let shape = Rectangle { centre, width, height, radius: 0.0, angle };
    contents.draw(token.shaped(if is_round { shape.rounded() } else { shape }));
    if let Some(text) = item["value"].text() {
        let text = Text { angle, ..Text::new(centre, text, 16.0 * PIXEL) };
        contents.draw(Drawing { fill: ink(item), ..Drawing::new(Form::Text(text), Plane::Over) });
    }
}

fn text(contents: &mut LinkContents, item: &Value, centre: Point) {
    let (Some(text), Some(fill)) = (item["value"].text(), ink(item)) else { return };
    let scale = item["size"].number().filter(|&size| size > 0.0).unwrap_or(1.0);
    let (size, angle) = ((32.0 * scale + 4.0) * PIXEL, item["angle"].number().unwrap_or(0.0));
    let padded = item["value"].as_str().unwrap_or_default();
    let shift = sudokupad::padding(padded, Align::Middle, char::is_whitespace) * size;
    let text = Text { angle, ..Text::new(centre + rotated(point(0.0, shift), angle), text, size) };
    let halo = if fill.is_white() { Colour::BLACK } else { Colour::WHITE };
    contents.draw(Drawing::text(text).filled(fill).stroked(halo, 2.0 * PIXEL));
}

fn ink(item: &Value) -> Option<Colour> {
    item["fontC"].as_str().map_or(Some(Colour::BLACK), |_| item["fontC"].colour())
}
