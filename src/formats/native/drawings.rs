//! `[[drawing]]` tables: what a setter drew and no rule stands for.

use super::document::{Item, Table};
use super::error::Flaw;
use super::writer::{Writer, list};
use crate::grid::Shape;
use crate::puzzle::{Colour, Drawing, Point};

pub(super) const MOST_DRAWINGS: usize = 20_000;

/// How far from the grid's corner, in cells, a drawing may lie or reach.
const FARTHEST: f32 = 1000.0;

const GREY: Colour = Colour { red: 128, green: 128, blue: 128 };

pub(super) fn read(table: Table, shape: Shape) -> Result<Drawing, Flaw> {
    let table = table.called("this drawing");
    let length = |key, usual| Ok(table.optional(key, read_length)?.unwrap_or(usual));
    let flag = |key| Ok(table.optional(key, Item::flag)?.unwrap_or(false));
    let colour = |key| table.optional(key, read_colour);
    let centre = || read_point(table.require("centre")?);
    match table.require("kind")?.word(&["line", "shape", "text", "cage"])? {
        "line" => {
            table.allow(&["kind", "points", "colour", "thickness", "arrowhead"])?;
            Ok(Drawing::Line {
                points: table.require("points")?.each(read_point)?,
                colour: colour("colour")?.unwrap_or(GREY),
                thickness: length("thickness", 0.1)?,
                arrowhead: flag("arrowhead")?,
            })
        }
        "shape" => {
            table.allow(&[
                "kind", "centre", "width", "height", "round", "angle", "fill", "outline",
            ])?;
            Ok(Drawing::Shape {
                centre: centre()?,
                width: length("width", 1.0)?,
                height: length("height", 1.0)?,
                round: flag("round")?,
                angle: table.optional("angle", Item::number)?.unwrap_or(0.0),
                fill: colour("fill")?,
                outline: colour("outline")?,
            })
        }
        "text" => {
            table.allow(&["kind", "centre", "text", "size"])?;
            let text = table.require("text")?.prose()?;
            Ok(Drawing::Text { centre: centre()?, text, size: length("size", 0.5)? })
        }
        _ => {
            table.allow(&["kind", "cells", "label"])?;
            let cells = table.require("cells")?.cells(shape)?;
            Ok(Drawing::Cage { cells, label: table.optional("label", Item::prose)? })
        }
    }
}

fn read_length(item: Item) -> Result<f32, Flaw> {
    let length = Some(item.number()?).filter(|length| length.abs() <= FARTHEST);
    length.ok_or_else(|| item.must_be(&format!("within {FARTHEST} cells")))
}

fn read_point(item: Item) -> Result<Point, Flaw> {
    match item.list().unwrap_or_default()[..] {
        [row, col] => Ok(Point { row: read_length(row)?, col: read_length(col)? }),
        _ => Err(item.flaw("a point is [row, column], and [0.5, 0.5] is the centre of r1c1")),
    }
}

fn read_colour(item: Item) -> Result<Colour, Flaw> {
    let parsed = csscolorparser::parse(item.text()?);
    let [red, green, blue, _] =
        parsed.map_err(|_| item.must_be("a colour, as \"#33aa55\" or \"teal\""))?.to_rgba8();
    Ok(Colour { red, green, blue })
}

pub(super) fn write(drawing: &Drawing, out: &mut Writer) {
    out.table("[[drawing]]");
    match drawing {
        Drawing::Line { points, colour, thickness, arrowhead } => {
            out.text("kind", "line");
            out.value("points", list(points.iter().map(write_point)));
            write_colour("colour", Some(*colour), out);
            out.value("thickness", write_length(*thickness));
            if *arrowhead {
                out.value("arrowhead", true);
            }
        }
        Drawing::Shape { centre, width, height, round, angle, fill, outline } => {
            out.text("kind", "shape");
            out.value("centre", write_point(centre));
            out.value("width", write_length(*width));
            out.value("height", write_length(*height));
            if *round {
                out.value("round", true);
            }
            if angle.is_normal() {
                out.value("angle", format!("{angle:?}"));
            }
            write_colour("fill", *fill, out);
            write_colour("outline", *outline, out);
        }
        Drawing::Text { centre, text, size } => {
            out.text("kind", "text");
            out.value("centre", write_point(centre));
            out.text("text", text);
            out.value("size", write_length(*size));
        }
        Drawing::Cage { cells, label } => {
            out.text("kind", "cage");
            out.cells("cells", cells);
            if let Some(label) = label {
                out.text("label", label);
            }
        }
    }
}

/// Whatever a link held, the file must read back: a saved game depends on it.
fn write_length(length: f32) -> f32 {
    if length.is_nan() || length == 0.0 { 0.0 } else { length.clamp(-FARTHEST, FARTHEST) }
}

fn write_point(point: &Point) -> String {
    list([point.row, point.col].map(write_length))
}

fn write_colour(key: &str, colour: Option<Colour>, out: &mut Writer) {
    if let Some(Colour { red, green, blue }) = colour {
        out.text(key, &format!("#{red:02x}{green:02x}{blue:02x}"));
    }
}
