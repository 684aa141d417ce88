//! `[[drawing]]` and `[[artwork]]` tables: what a setter drew.
//!
//! Each `kind` has a usual look, and only what differs from that is written.

use std::fmt::Display;

use super::document::{TomlItem, TomlTable};
use super::error::Flaw;
use super::writer::{TomlWriter, list, quoted};
use crate::colour::Colour;
use crate::grid::Shape;
use crate::picture::svg_path;
use crate::puzzle::{
    Align, Arrowhead, Drawing, Form, LineStyle, Plane, Point, Rectangle, Segment, Text,
};

pub(super) const MOST_DRAWINGS: usize = 20_000;

/// How far from the grid's corner, in cells, a drawing may lie or reach.
const FARTHEST: f32 = 1000.0;

const PLANES: [(&str, Plane); 5] = [
    ("under", Plane::Under),
    ("lines", Plane::Lines),
    ("cages", Plane::Cages),
    ("grid", Plane::Grid),
    ("over", Plane::Over),
];
const ALIGNS: [(&str, Align); 3] =
    [("start", Align::Start), ("middle", Align::Middle), ("end", Align::End)];
const LOOK_KEYS: [&str; 8] =
    ["kind", "thickness", "dashes", "sharp", "opacity", "plane", "order", "groups"];

/// The keys for the colours of a form's fill and of its line.
fn colour_keys(form: &Form) -> [&'static str; 2] {
    match form {
        Form::Line { .. } | Form::Path(_) | Form::Cage { .. } => ["fill", "colour"],
        Form::Shape(_) => ["fill", "outline"],
        Form::Text(_) => ["colour", "halo"],
    }
}

/// A form with its usual look. A shape's depends on whether it has an `outline`.
fn usual(form: Form, outline: Option<Colour>) -> Drawing {
    let look = match &form {
        Form::Line { .. } | Form::Path(_) => Drawing::line(Vec::new(), Colour::rgb(0x808080), 0.1),
        Form::Shape(shape) => Drawing::shape(*shape, None, outline),
        Form::Text(text) => Drawing::text(text.clone()),
        Form::Cage { .. } => Drawing::cage(Vec::new(), None),
    };
    Drawing { form, ..look }
}

pub(super) fn read(table: TomlTable, shape: Shape) -> Result<Drawing, Flaw> {
    let table = table.called("this drawing");
    let form = read_form(table, shape)?;
    let [fill, line] = colour_keys(&form).map(|key| table.optional(key, read_paint));
    let (fill, line) = (fill?, line?);
    let usual = usual(form, line.flatten());
    let style = |(usual, colour): (LineStyle, Colour)| -> Result<LineStyle, Flaw> {
        Ok(LineStyle {
            colour,
            thickness: table.optional("thickness", read_length)?.unwrap_or(usual.thickness),
            dashes: table.optional("dashes", read_dashes)?.unwrap_or(usual.dashes),
            is_round: table
                .optional("sharp", TomlItem::flag)?
                .map_or(usual.is_round, |sharp| !sharp),
        })
    };
    Ok(Drawing {
        fill: fill.unwrap_or(usual.fill),
        line: usual.line.zip(line.unwrap_or(usual.line_colour())).map(style).transpose()?,
        opacity: table.optional("opacity", TomlItem::number)?.map_or(1.0, |it| it.clamp(0.0, 1.0)),
        plane: table.optional("plane", |item| read_word(item, &PLANES))?.unwrap_or(usual.plane),
        order: table.optional("order", TomlItem::number)?.map_or(0, |order| order as u32),
        form: usual.form,
    })
}

fn read_form(table: TomlTable, shape: Shape) -> Result<Form, Flaw> {
    let allow = |keys: &[&str]| table.allow(&[keys, &LOOK_KEYS].concat());
    let length = |key, usual| Ok(table.optional(key, read_length)?.unwrap_or(usual));
    let angle = |key, usual| Ok(table.optional(key, TomlItem::number)?.unwrap_or(usual));
    let flag = |key| Ok(table.optional(key, TomlItem::flag)?.unwrap_or(false));
    let centre = || read_point(table.require("centre")?);
    Ok(match table.require("kind")?.word(&["line", "path", "shape", "text", "cage"])? {
        "line" => {
            allow(&[
                "points",
                "colour",
                "fill",
                "arrowhead",
                "head-length",
                "head-angle",
                "head-filled",
            ])?;
            let head = Arrowhead {
                length: length("head-length", Arrowhead::USUAL.length)?,
                angle: angle("head-angle", Arrowhead::USUAL.angle)?,
                is_filled: flag("head-filled")?,
            };
            let points = table.require("points")?.each(read_point)?;
            Form::Line { points, head: flag("arrowhead")?.then_some(head) }
        }
        "path" => {
            allow(&["path", "colour", "fill"])?;
            Form::Path(read_path(table.require("path")?)?)
        }
        "shape" => {
            allow(&["centre", "width", "height", "round", "radius", "angle", "fill", "outline"])?;
            let (width, height) = (length("width", 1.0)?, length("height", 1.0)?);
            let (radius, angle) = (length("radius", 0.0)?, angle("angle", 0.0)?);
            let shape = Rectangle { centre: centre()?, width, height, radius, angle };
            Form::Shape(if flag("round")? { shape.rounded() } else { shape })
        }
        "text" => {
            allow(&["centre", "text", "size", "colour", "halo", "angle", "align", "bold"])?;
            let align = table.optional("align", |item| read_word(item, &ALIGNS))?;
            Form::Text(Text {
                text: table.require("text")?.prose()?,
                at: centre()?,
                size: length("size", 0.5)?,
                angle: angle("angle", 0.0)?,
                align: align.unwrap_or(Align::Middle),
                is_bold: flag("bold")?,
            })
        }
        _ => {
            allow(&["cells", "label", "label-colour", "inset", "colour", "fill"])?;
            Form::Cage {
                cells: table.require("cells")?.cells(shape)?,
                label: table.optional("label", TomlItem::prose)?,
                label_colour: table.optional("label-colour", read_colour)?.unwrap_or(Colour::BLACK),
                inset: length("inset", Drawing::CAGE_INSET)?,
            }
        }
    })
}

fn read_length(item: TomlItem) -> Result<f32, Flaw> {
    let length = Some(item.number()?).filter(|length| length.abs() <= FARTHEST);
    length.ok_or_else(|| item.must_be(&format!("within {FARTHEST} cells")))
}

fn read_point(item: TomlItem) -> Result<Point, Flaw> {
    match item.list().unwrap_or_default()[..] {
        [row, col] => Ok(Point { row: read_length(row)?, col: read_length(col)? }),
        _ => Err(item.flaw("a point is [row, column], and [0.5, 0.5] is the centre of r1c1")),
    }
}

fn read_path(item: TomlItem) -> Result<Vec<Segment>, Flaw> {
    match svg_path::read(item.text()?, 1.0) {
        (segments, None) => Ok(segments),
        (_, Some(mistake)) => Err(item.flaw(format!("this is no SVG path: {mistake}"))),
    }
}

fn read_dashes(item: TomlItem) -> Result<Option<[f32; 2]>, Flaw> {
    match item.list().as_deref() {
        Ok([]) => Ok(None),
        Ok(&[dash, gap]) => Ok(Some([read_length(dash)?, read_length(gap)?])),
        _ => Err(item.must_be("the lengths of a dash and a gap, or [] for a solid line")),
    }
}

fn read_word<T: Copy>(item: TomlItem, meanings: &[(&str, T)]) -> Result<T, Flaw> {
    let words: Vec<&str> = meanings.iter().map(|&(word, _)| word).collect();
    let word = item.word(&words)?;
    Ok(meanings[words.iter().position(|&known| known == word).unwrap_or_default()].1)
}

fn read_colour(item: TomlItem) -> Result<Colour, Flaw> {
    item.text()?.parse().map_err(|_| item.must_be("a colour, as \"#33aa55\" or \"teal\""))
}

fn read_paint(item: TomlItem) -> Result<Option<Colour>, Flaw> {
    if item.text()?.eq_ignore_ascii_case("none") { Ok(None) } else { read_colour(item).map(Some) }
}

pub(super) fn write(header: &str, drawing: &Drawing, out: &mut TomlWriter) {
    out.table(header);
    write_form(&drawing.form, out);
    let usual = usual(drawing.form.clone(), drawing.line_colour());
    let [fill_key, line_key] = colour_keys(&drawing.form);
    unless(drawing.fill == usual.fill, fill_key, write_paint(drawing.fill), out);
    let is_shape = matches!(drawing.form, Form::Shape(_));
    let unwritten = usual.line_colour().filter(|_| !is_shape);
    unless(drawing.line_colour() == unwritten, line_key, write_paint(drawing.line_colour()), out);
    if let Some((line, usual)) = drawing.line.zip(usual.line) {
        unless(line.thickness == usual.thickness, "thickness", write_length(line.thickness), out);
        let dashes = list(line.dashes.into_iter().flatten().map(write_length));
        unless(line.dashes == usual.dashes, "dashes", dashes, out);
        unless(line.is_round == usual.is_round, "sharp", !line.is_round, out);
    }
    if let Form::Line { head: Some(Arrowhead { length, angle, is_filled }), .. } = drawing.form {
        out.value("arrowhead", true);
        unless(length == Arrowhead::USUAL.length, "head-length", write_length(length), out);
        unless(angle == Arrowhead::USUAL.angle, "head-angle", write_length(angle), out);
        unless(!is_filled, "head-filled", true, out);
    }
    unless(drawing.opacity >= 1.0, "opacity", write_length(drawing.opacity.max(0.0)), out);
    unless(drawing.plane == usual.plane, "plane", write_word(drawing.plane, &PLANES), out);
    unless(drawing.order == 0, "order", drawing.order, out);
}

fn write_form(form: &Form, out: &mut TomlWriter) {
    let angle = |angle: f32, out: &mut TomlWriter| {
        unless(!angle.is_normal(), "angle", format!("{angle:?}"), out);
    };
    match form {
        Form::Line { points, .. } => {
            out.text("kind", "line");
            out.value("points", list(points.iter().map(write_point)));
        }
        Form::Path(segments) => {
            let near = |at: Point| Point { row: write_length(at.row), col: write_length(at.col) };
            let segments: Vec<Segment> = segments.iter().map(|it| it.map(near)).collect();
            out.text("kind", "path");
            out.text("path", &svg_path::write(&segments, 1.0));
        }
        Form::Shape(shape) => {
            out.text("kind", "shape");
            out.value("centre", write_point(&shape.centre));
            out.value("width", write_length(shape.width));
            out.value("height", write_length(shape.height));
            match shape.radius {
                0.0 => {}
                radius if radius >= shape.rounded().radius => out.value("round", true),
                radius => out.value("radius", write_length(radius)),
            }
            angle(shape.angle, out);
        }
        Form::Text(text) => {
            out.text("kind", "text");
            out.value("centre", write_point(&text.at));
            out.text("text", &text.text);
            out.value("size", write_length(text.size));
            angle(text.angle, out);
            unless(text.align == Align::Middle, "align", write_word(text.align, &ALIGNS), out);
            unless(!text.is_bold, "bold", true, out);
        }
        Form::Cage { cells, label, label_colour, inset } => {
            out.text("kind", "cage");
            out.cells("cells", cells);
            label.iter().for_each(|label| out.text("label", label));
            let is_black = *label_colour == Colour::BLACK;
            unless(is_black, "label-colour", write_paint(Some(*label_colour)), out);
            unless(*inset == Drawing::CAGE_INSET, "inset", write_length(*inset), out);
        }
    }
}

fn unless(is_usual: bool, key: &str, value: impl Display, out: &mut TomlWriter) {
    if !is_usual {
        out.value(key, value);
    }
}

/// Clamps a length to what [`read_length`] accepts. Whatever a link held, the file must read back,
/// since a saved game depends on it.
fn write_length(length: f32) -> f32 {
    if length.is_nan() || length == 0.0 { 0.0 } else { length.clamp(-FARTHEST, FARTHEST) }
}

fn write_point(point: &Point) -> String {
    list([point.row, point.col].map(write_length))
}

fn write_paint(colour: Option<Colour>) -> String {
    quoted(&colour.map_or_else(|| "none".to_owned(), |colour| colour.to_string()))
}

/// The word for a meaning, or the last word if it has none.
fn write_word<T: PartialEq>(meaning: T, meanings: &[(&str, T)]) -> String {
    let found = meanings.iter().find(|known| known.1 == meaning).or(meanings.last());
    quoted(found.map_or("", |&(word, _)| word))
}
