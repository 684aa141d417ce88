//! Writing a SudokuPad link.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::{Value, json};

use super::readers::metadata::OWN_FILE;
use super::readers::sudokupad::CELL_PIXELS;
use crate::colour::Colour;
use crate::formats::native::write_puzzle;
use crate::grid::{Cell, Digit};
use crate::picture::svg_path::{self, scaled};
use crate::picture::{Palette, Picture, outline};
use crate::puzzle::{Align, Drawing, Fog, Form, Plane, Point, Puzzle, Rectangle, centre_of};

/// A SudokuPad link with the puzzle's drawings and rule text. It carries the puzzle file as well,
/// since no drawing says exactly what a rule means.
pub fn export(puzzle: &Puzzle) -> String {
    let mut json = picture(puzzle);
    let file = write_puzzle(puzzle);
    json["id"] = format!("nonomino-{:08x}", crc32fast::hash(file.as_bytes())).into();
    json["metadata"][OWN_FILE] = file.into();
    link(&json)
}

pub fn link(json: &Value) -> String {
    let payload = lz_str::compress_to_base64(&json.to_string());
    let payload = payload.trim_end_matches('=').replace('+', "%2B").replace('/', "%2F");
    format!("https://sudokupad.app/scl{payload}")
}

/// The JSON that SudokuPad itself reads, without our puzzle file.
pub fn picture(puzzle: &Puzzle) -> Value {
    let grid = &puzzle.grid;
    let given =
        |given: &Option<Digit>| given.map_or(json!({}), |it| json!({"value": it.to_string()}));
    let cells = puzzle.givens.rows().map(|row| row.iter().map(given).collect_vec()).collect_vec();
    let regions = grid.fixed_regions().iter().map(|region| pairs(region)).collect_vec();
    let mut json = json!({
        "cells": cells, "regions": regions, "metadata": metadata(puzzle),
        "cages": [], "lines": [], "arrows": [], "underlays": [], "overlays": [],
    });
    let mut picture = Picture::new(puzzle, &BTreeSet::new(), &Palette::of_setters());
    for &cell in &grid.holes {
        picture.add(Drawing::shape(
            Rectangle::square(centre_of(cell), 1.0),
            Some(Colour::BLACK),
            None,
        ));
    }
    for (list, item) in picture.drawings().into_iter().flat_map(elements).dedup() {
        json[list].as_array_mut().into_iter().for_each(|items| items.push(item.clone()));
    }
    if let Some(fog) = &puzzle.fog {
        add_fog(&mut json, fog);
    }
    json
}

fn metadata(puzzle: &Puzzle) -> Value {
    // Rule texts name colours, so the setter's text goes with the setter's drawings and ours with
    // our figures. Theirs is also kept if some rule is unchecked.
    let has_setters_look = puzzle.clues.iter().any(|clue| clue.is_drawn_by_setter);
    let theirs = puzzle.text.clone().filter(|_| has_setters_look || !puzzle.unchecked.is_empty());
    let is_all_theirs = has_setters_look && theirs.is_some();
    let fog = puzzle.fog.as_ref().map(|_| "Correct digits clear the fog.".to_owned());
    let ours = puzzle.rule_texts().into_iter().chain(fog).filter(|_| !is_all_theirs);
    let mut metadata = json!({"rules": ours.chain(theirs).join("\n\n"), "source": "nonomino"});
    // SudokuPad guesses missing keys from the rule text, where any "King" would set `antiking`.
    for (key, kind) in [("antiking", "anti-king"), ("antiknight", "anti-knight")] {
        metadata[key] = puzzle.clues.iter().any(|clue| clue.kind.name == kind).into();
    }
    for (key, text) in [("title", &puzzle.title), ("author", &puzzle.author)] {
        if let Some(text) = text {
            metadata[key] = text.as_str().into();
        }
    }
    if !puzzle.grid.latin {
        metadata["norowcol"] = true.into();
    }
    if let Some(solution) = &puzzle.solution {
        // SudokuPad takes one character to a cell, and checks nothing where it finds `?`.
        let symbol = |(cell, digit): (Cell, &Option<Digit>)| match digit {
            Some(digit) => char::from_digit(digit.get().into(), 10).unwrap_or('?'),
            None if puzzle.grid.is_playable(cell) => '?',
            None => '.',
        };
        metadata["solution"] = solution.digits.iter().map(symbol).collect::<String>().into();
    }
    metadata
}

fn add_fog(json: &mut Value, fog: &Fog) {
    json["foglight"] = pairs(&fog.lit.iter().copied().collect_vec());
    let triggers = fog.triggers.iter().map(|trigger| {
        json!({
            "trigger": {"type": "cellvalue", "cell": trigger.cells.iter().join("")},
            "effect": {"type": "foglight", "cells": trigger.lights.iter().join("")},
        })
    });
    if !fog.triggers.is_empty() {
        json["triggereffect"] = triggers.collect();
    }
}

fn pairs(cells: &[Cell]) -> Value {
    cells.iter().map(|cell| json!([cell.row, cell.col])).collect()
}

fn place(at: Point) -> Value {
    json!([scaled(at.row, 1.0), scaled(at.col, 1.0)])
}

/// SudokuPad's dark mode swaps black and white only if they are spelt exactly as here. Other fills
/// need an alpha part, or it would halve their opacity.
fn css(colour: Option<Colour>) -> String {
    match colour {
        None => "#ffffff00".to_owned(),
        Some(Colour::BLACK) => "#000000".to_owned(),
        Some(Colour::WHITE) => "#FFFFFF".to_owned(),
        Some(colour) if colour.alpha == u8::MAX => format!("{colour}ff"),
        Some(colour) => colour.to_string(),
    }
}

/// The JSON items for a drawing, each with the key of the list that it goes in.
fn elements(drawing: &Drawing) -> Vec<(&'static str, Value)> {
    let [fill, line] = [drawing.fill, drawing.line_colour()]
        .map(|colour| colour.map(|colour| colour.faded(drawing.opacity)));
    let thickness = scaled(drawing.thickness(), CELL_PIXELS);
    let shapes = if drawing.plane == Plane::Under { "underlays" } else { "overlays" };
    let stroke = |key: &str, course: Value| {
        let mut item = json!({key: course, "color": css(line), "thickness": thickness});
        if fill.is_some() {
            item["fill"] = css(fill).into();
        }
        if let Some(dashes) = drawing.line.and_then(|line| line.dashes) {
            item["stroke-dasharray"] =
                dashes.map(|it| scaled(it, CELL_PIXELS)).iter().join(" ").into();
        }
        if drawing.line.is_some_and(|line| !line.is_round) {
            (item["stroke-linecap"], item["stroke-linejoin"]) = ("butt".into(), "miter".into());
        }
        match drawing.plane {
            Plane::Lines => {}
            Plane::Under | Plane::Tints => item["target"] = "underlay".into(),
            Plane::Cages => item["target"] = "cages".into(),
            Plane::Grid => item["target"] = "cell-grids".into(),
            Plane::Over | Plane::Fog | Plane::Marks => item["target"] = "overlay".into(),
        }
        item
    };
    match &drawing.form {
        Form::Line { points, head } => {
            let mut item = stroke("wayPoints", points.iter().copied().map(place).collect());
            let Some(head) = head else { return vec![("lines", item)] };
            item["headLength"] = scaled(head.length, 1.0).into();
            item["headAngle"] = scaled(head.angle, 1.0).into();
            item["headStyle"] = if head.is_filled { "fill" } else { "stroke" }.into();
            vec![("arrows", item)]
        }
        Form::Path(segments) => {
            vec![("lines", stroke("d", svg_path::write(segments, CELL_PIXELS).into()))]
        }
        Form::Shape(shape) => {
            let mut item = json!({
                "center": place(shape.centre), "angle": scaled(shape.angle, 1.0),
                "width": scaled(shape.width, 1.0), "height": scaled(shape.height, 1.0),
                "rounded": shape.radius > 0.0, "borderSize": thickness,
                "backgroundColor": css(fill), "borderColor": css(line),
            });
            if shape.radius > 0.0 && !shape.is_round() {
                item["roundedRadius"] = scaled(shape.radius, CELL_PIXELS).into();
            }
            vec![(shapes, item)]
        }
        Form::Text(text) => {
            let mut item = json!({
                "center": place(text.at), "width": 0, "height": scaled(text.size, 1.0),
                "text": text.text, "angle": scaled(text.angle, 1.0),
                // SudokuPad adds four pixels to every font's size.
                "fontSize": scaled(text.size, CELL_PIXELS) - 4.0,
                "color": css(fill), "textStroke": css(line),
            });
            match text.align {
                Align::Start => item["textAnchor"] = "start".into(),
                Align::Middle => {}
                Align::End => item["textAnchor"] = "end".into(),
            }
            vec![(shapes, item)]
        }
        Form::Cage { cells, label, label_colour, inset } => {
            let mut item = json!({
                "cells": pairs(cells), "value": label.as_deref().unwrap_or_default(),
                "outlineC": css(line), "fontC": css(Some(*label_colour)),
            });
            if fill.is_none() && drawing.line.is_some_and(|line| line.dashes.is_some()) {
                return vec![("cages", item)];
            }
            // SudokuPad's cages are dashed, so any other outline is drawn apart from its label.
            item["outlineC"] = css(None).into();
            let border = svg_path::write(&outline::border(cells, *inset), CELL_PIXELS);
            let label = label.as_ref().map(|_| ("cages", item));
            [("lines", stroke("d", border.into()))].into_iter().chain(label).collect()
        }
    }
}
