//! SudokuPad's lines, arrows, shapes, texts and cages, as its renderer paints them. An item may
//! carry SVG attributes, which take the place of its own keys.

use serde_json::Value;

use super::CELL_PIXELS;
use crate::colour::Colour;
use crate::formats::links::contents::LinkContents;
use crate::formats::links::readers::json::Lenient;
use crate::grid::Cell;
use crate::picture::geometry::{distance, rotated};
use crate::picture::{outline, svg_path};
use crate::puzzle::{
    Align, Arrowhead, Drawing, Form, LineStyle, Plane, Point, Rectangle, Segment, Text, point,
};

/// In pixels: the size of a font where none is given, and what SudokuPad adds to a given size.
const USUAL_FONT: f32 = 16.0;
const FONT_BONUS: f32 = 4.0;

fn place(pair: &Value) -> Option<Point> {
    Some(point(pair[0].number()?, pair[1].number()?))
}

/// A length in cells, from one in pixels.
fn pixels(value: &Value) -> Option<f32> {
    let spelt = || value.as_str()?.strip_suffix("px").map(Value::from)?.number();
    Some(value.number().or_else(spelt)?.max(0.0) / CELL_PIXELS)
}

/// The value of the first of `keys` that the item has.
fn either<'a>(item: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    keys.iter().map(|&key| &item[key]).find(|value| !value.is_null() && **value != "")
}

fn opacity(item: &Value, key: &str) -> f32 {
    item[key].number().map_or(1.0, |share| share.clamp(0.0, 1.0))
}

fn plane(item: &Value, usual: Plane) -> Plane {
    match item["target"].as_str() {
        None => usual,
        Some("background" | "underlay" | "cell-colors") => Plane::Under,
        Some("arrows") => Plane::Lines,
        Some("cages" | "cell-highlights") => Plane::Cages,
        Some("cell-grids") => Plane::Grid,
        Some(_) => Plane::Over,
    }
}

fn line_style(item: &Value, colour: Option<Colour>, thickness: f32) -> Option<LineStyle> {
    let pattern = item["stroke-dasharray"].text().unwrap_or_default();
    let mut lengths = pattern.split([' ', ',']).filter_map(|it| pixels(&it.into()));
    let dashes = lengths.next().map(|dash| [dash, lengths.next().unwrap_or(dash)]);
    (thickness > 0.0).then_some(LineStyle {
        colour: colour?.faded(opacity(item, "stroke-opacity")),
        thickness,
        dashes: dashes.filter(|[_, gap]| *gap > 0.0),
        is_round: item["stroke-linecap"].as_str().is_none_or(|cap| cap == "round"),
    })
}

pub fn line(contents: &mut LinkContents, item: &Value) -> Option<()> {
    // SudokuPad doubles a hairline.
    let own =
        pixels(&item["thickness"]).map(|it| if it == 1.0 / CELL_PIXELS { 2.0 * it } else { it });
    let thickness = own.or_else(|| pixels(&item["stroke-width"])).unwrap_or(1.0 / CELL_PIXELS);
    let colour = either(item, &["stroke", "color"]).and_then(Value::colour);
    let line = line_style(item, colour, thickness);
    let fill = item["fill"].colour().map(|colour| colour.faded(opacity(item, "fill-opacity")));
    let points = item["wayPoints"].each(place)?;
    let forms = match item["d"].as_str().filter(|_| points.is_empty()) {
        Some(path) => path_forms(svg_path::read(path, CELL_PIXELS).0, fill.is_some()),
        None => vec![Form::Line { points, head: None }],
    };
    for form in forms {
        let drawing = Drawing::new(form, plane(item, Plane::Lines));
        contents.draw(Drawing { fill, line, opacity: opacity(item, "opacity"), ..drawing });
    }
    Some(())
}

/// Straight strokes become lines, which can be recognised as clues.
fn path_forms(segments: Vec<Segment>, is_filled: bool) -> Vec<Form> {
    let is_curved = segments.iter().any(|segment| matches!(segment, Segment::Curve(_)));
    let pieces = segments.iter().filter(|segment| matches!(segment, Segment::Move(_))).count();
    // One piece of a filled path may be a hole in another.
    if is_curved || is_filled && pieces > 1 {
        return vec![Form::Path(segments)];
    }
    outline::flattened(&segments)
        .into_iter()
        .map(|points| Form::Line { points, head: None })
        .collect()
}

pub fn arrow(contents: &mut LinkContents, item: &Value) -> Option<()> {
    let thickness = pixels(&item["thickness"]).unwrap_or(1.0 / CELL_PIXELS);
    let head = Arrowhead {
        length: item["headLength"].number().filter(|&it| it > 0.0).unwrap_or(5.0 * thickness),
        angle: item["headAngle"].number().unwrap_or(90.0),
        is_filled: item["headStyle"] == "fill",
    };
    let mut points = item["wayPoints"].each(place)?;
    if let [.., before, tip] = &mut points[..] {
        // An open head is moved back a little, so that its mitred point ends where the arrow does.
        // The tip must stay in its cell, since a clue's cells are read from these points.
        let short = *tip + (*before - *tip) * (thickness / distance(*before, *tip)).min(0.5);
        let cell = |at: Point| (at.row.floor(), at.col.floor());
        if !head.is_filled && cell(short) == cell(*tip) {
            *tip = short;
        }
    }
    let line = item["color"]
        .colour()
        .map(|it| LineStyle { is_round: false, ..LineStyle::new(it, thickness) });
    let drawing = Drawing::new(Form::Line { points, head: Some(head) }, plane(item, Plane::Lines));
    contents.draw(Drawing { line, opacity: opacity(item, "opacity"), ..drawing });
    Some(())
}

/// SudokuPad paints a shape at half opacity, unless its fill is spelt with an alpha part or is one
/// of those listed here. `heeds_alpha` is false for links from SudokuMaker's first releases, which
/// are halved even with an alpha part.
pub fn fill_opacity(fill: Option<&str>, heeds_alpha: bool) -> f32 {
    let is_whole = |fill: &str| {
        let has_alpha =
            fill.starts_with('#') && matches!(fill.len(), 5 | 9) || fill == "transparent";
        ["#000000", "#CFCFCF", "#FFFFFF", "none", ""].contains(&fill) || has_alpha && heeds_alpha
    };
    if fill.is_none_or(is_whole) { 1.0 } else { 0.5 }
}

/// An underlay or an overlay: a rectangle, with any text on top.
pub fn shape(
    contents: &mut LinkContents,
    item: &Value,
    usual: Plane,
    heeds_alpha: bool,
) -> Option<()> {
    let (centre, plane) = (place(&item["center"])?, plane(item, usual));
    let [width, height, angle] =
        ["width", "height", "angle"].map(|key| item[key].number().unwrap_or(0.0));
    let (ground, border) = (&item["backgroundColor"], &item["borderColor"]);
    let border = border.colour().filter(|_| border != ground);
    let given = ["borderSize", "thickness"]
        .iter()
        .filter_map(|&key| pixels(&item[key]))
        .find(|&it| it > 0.0);
    let line = line_style(item, border, given.unwrap_or(2.0 / CELL_PIXELS));
    // The fill ends in the middle of the border, even of one that is not painted.
    let lost = given.filter(|_| line.is_none()).unwrap_or(0.0);
    let mut shape =
        Rectangle { centre, width: width - lost, height: height - lost, radius: 0.0, angle };
    if item["rounded"].is_true() {
        let radius =
            pixels(&item["roundedRadius"]).map(|it| it + line.map_or(0.0, |it| it.thickness / 2.0));
        shape.radius = radius.unwrap_or(f32::MAX).min(shape.rounded().radius);
    }
    let strength = fill_opacity(ground.as_str(), heeds_alpha);
    let own_strength = if strength == 1.0 { opacity(item, "fill-opacity") } else { 1.0 };
    contents.draw(Drawing {
        fill: ground.colour().map(|colour| colour.faded(own_strength)),
        line: line.map(|line| LineStyle { is_round: false, ..line }),
        opacity: strength * opacity(item, "opacity"),
        ..Drawing::new(Form::Shape(shape), plane)
    });
    if let Some(drawing) = text(item, centre, height, angle) {
        contents.draw(drawing.on(plane));
    }
    Some(())
}

fn text(item: &Value, centre: Point, height: f32, angle: f32) -> Option<Drawing> {
    let size = item["fontSize"].number().map_or(USUAL_FONT, |it| it + FONT_BONUS) / CELL_PIXELS;
    let align = match either(item, &["textAnchor", "text-anchor"]).and_then(Value::as_str) {
        Some("start") => Align::Start,
        Some("end") => Align::End,
        _ => Align::Middle,
    };
    let text = item["text"].text()?;
    // How far the middle of the characters lies below the text's anchor point.
    let drop = match item["dominant-baseline"].as_str() {
        _ if text.contains('\n') => 0.96 * size - 0.5 * height,
        Some("alphabetic" | "auto") => -0.36 * size,
        Some("hanging" | "text-before-edge") => 0.38 * size,
        Some("central") => 0.0,
        _ => -0.09 * size,
    };
    let shift = padding(item["text"].as_str().unwrap_or_default(), align, |it| it == '\u{a0}');
    let at = centre + point(0.06 * height, 0.0) + rotated(point(drop, shift * size), angle);
    let is_bold = item["font-weight"] == "bold" || item["font-weight"].integer() > Some(500);
    let colour = either(item, &["textColor", "color", "fill"]);
    let fill = colour.map_or(Some(Colour::BLACK), Value::colour);
    let halo = either(item, &["textStroke", "stroke"]).filter(|_| item["textColor"].is_null());
    // Text with no fill gets an outline only if the item gives its width. SudokuPad would otherwise
    // show one only under a player's setting.
    let usual_width = if fill.is_some() { 2.0 / CELL_PIXELS } else { 0.0 };
    let halo = halo.and_then(Value::colour).filter(|&halo| Some(halo) != fill);
    let line = line_style(item, halo, pixels(&item["stroke-width"]).unwrap_or(usual_width));
    let form = Form::Text(Text { at, text, size, angle, align, is_bold });
    Some(Drawing {
        fill,
        line,
        opacity: opacity(item, "opacity"),
        ..Drawing::new(form, Plane::Over)
    })
}

/// How far the spaces around a text push it to the right, as a share of its size. Setters move a
/// number into a corner that way.
pub fn padding(text: &str, align: Align, is_space: fn(char) -> bool) -> f32 {
    const SPACE: f32 = 0.25;
    let [before, after] =
        [&text[..text.len() - text.trim_start().len()], &text[text.trim_end().len()..]]
            .map(|blank| SPACE * blank.matches(is_space).count() as f32);
    match align {
        Align::Start => before,
        Align::Middle => (before - after) / 2.0,
        Align::End => -after,
    }
}

/// A cage in one of SudokuPad's styles. With no outline or fill, only its label is left.
pub fn cage(item: &Value, style: &str, cells: Vec<Cell>, label: Option<String>) -> Option<Drawing> {
    let solid = |code, width: f32| Some(LineStyle::new(Colour::rgb(code), width / CELL_PIXELS));
    let indexer = |code| (0.04, Some(Colour::rgb(code).faded(0.2)), solid(code, 4.0), 0.7);
    let (inset, fill, line, strength) = match style {
        "killer" => (Drawing::CAGE_INSET, None, Drawing::cage(Vec::new(), None).line, 1.0),
        "box" => (0.0, None, solid(0x000000, 3.0), 1.0),
        "windoku" => (0.08, Some(Colour::GREY.faded(0.2)), None, 1.0),
        "extraregion" => (0.094, Some(Colour::rgb(0xb2b2b2).faded(0.4)), None, 1.0),
        "fpRowIndexer" => indexer(0x7cc77c),
        "fpColumnIndexer" => indexer(0xc77c7c),
        "fpBoxIndexer" => indexer(0x7c7cc7),
        _ => (0.0, None, None, 1.0),
    };
    let line = line.and_then(|line| {
        let colour =
            either(item, &["outlineC", "borderColor"]).map_or(Some(line.colour), Value::colour);
        Some(LineStyle { colour: colour?.faded(strength), is_round: false, ..line })
    });
    let ink = either(item, &["fontC", "textColor"]).map_or(Some(Colour::BLACK), Value::colour);
    let (label, label_colour) = (label.filter(|_| ink.is_some()), ink.unwrap_or(Colour::BLACK));
    let plane = if style == "box" { Plane::Grid } else { Plane::Cages };
    let form = Form::Cage { cells, label, label_colour, inset };
    let cage = Drawing { fill, line, ..Drawing::new(form, plane) };
    if fill.is_some() || line.is_some() {
        return Some(cage);
    }
    Some(Drawing::new(Form::Text(outline::cage_label(&cage)?), plane).filled(label_colour))
}
