//! f-puzzles: named constraints, and drawings beside them.

use itertools::Itertools;
use serde_json::Value;

use super::json::Lenient;
use super::metadata;
use crate::colour::Colour;
use crate::formats::links::LinkError;
use crate::formats::links::scene::{Outline, Scene, digits_field, symbols, valued};
use crate::grid::{Cell, Step};
use crate::picture::geometry::{self, cell_under, centre_of, line_seen_from, mean, point};
use crate::puzzle::Point;
use crate::rules::Field;

/// The keys that hold no constraint.
const HEADER: [&str; 11] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "successMessage",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "id",
];

/// The keys whose items are `lines`, each with its kind.
const LINES: [(&str, &str); 14] = [
    ("thermometer", "thermo"),
    ("slowthermometer", "thermo"),
    ("palindrome", "palindrome"),
    ("betweenline", "between"),
    ("renban", "renban"),
    ("whispers", "whisper"),
    ("regionsumline", "region-sum"),
    ("regionsum", "region-sum"),
    ("entropicline", "entropic"),
    ("modularline", "modular"),
    ("nabner", "nabner"),
    ("zipperline", "zipper"),
    ("doublearrow", "double-arrow"),
    ("lockout", "lockout"),
];

pub fn read(json: &Value) -> Result<Scene, LinkError> {
    let size = json["grid"].items().len();
    let mut scene = Scene::new(size, size)?;
    grid(&mut scene, &json["grid"]);
    (scene.title, scene.author) = (json["title"].text(), json["author"].text());
    if let Some(text) = json["ruleset"].text() {
        metadata::take(&mut scene, "rules", text);
    }
    let entries = json.as_object().into_iter().flatten();
    // Drawings come last, so that those which only repeat a constraint can be told.
    let entries = entries.sorted_by_key(|(key, _)| DRAWINGS.contains(&key.as_str()));
    for (key, value) in entries.filter(|(key, _)| !HEADER.contains(&key.as_str())) {
        let what: String = key.chars().filter(char::is_ascii_graphic).take(30).collect();
        match key.as_str() {
            _ if value.is_true() => scene.attempt(&what, |scene| whole_grid(scene, key)),
            "foglight" => scene.light(cells_on_grid(&scene, value)),
            "fogofwar" => {
                let cells = cells_on_grid(&scene, value);
                metadata::light_around(&mut scene, &cells);
            }
            "odd" | "even" | "maximum" | "minimum" if !value.items().is_empty() => {
                let cells = value.items().iter().filter_map(|item| cell(&scene, &item["cell"]));
                let cells = cells.unique().collect();
                scene.attempt(&what, |scene| scene.name(key, cells, []));
            }
            _ => {
                for item in value.items() {
                    scene.attempt(&what, |scene| element(scene, key, item));
                }
            }
        }
    }
    match &json["solution"] {
        Value::Array(items) => {
            scene.solve(&items.iter().map(|item| item.text().unwrap_or_default()).collect_vec());
        }
        other => scene.solve(&symbols(&other.text().unwrap_or_default())),
    }
    Ok(scene)
}

fn grid(scene: &mut Scene, rows: &Value) {
    let (canvas, size) = (scene.canvas, scene.canvas.width);
    let item = |cell: Cell| &rows[usize::from(cell.row)][usize::from(cell.col)];
    let high = (1..=size.isqrt()).rev().find(|&high| size.is_multiple_of(high)).unwrap_or(1);
    let region = |cell: Cell| match item(cell).get("region") {
        Some(region) => region.integer(),
        None => Some(i64::from(cell.row / high * high + cell.col / (size / high))),
    };
    let members = canvas.cells().filter_map(|cell| Some((region(cell)?, cell)));
    scene.regions = members.into_group_map().into_values().sorted().collect();
    for cell in canvas.cells() {
        let item = item(cell);
        if let Some(text) = item["value"].text().filter(|_| item["given"].is_true()) {
            scene.give(cell, text);
        }
        if let Some(colour) = item["c"].colour().or_else(|| item["cArray"][0].colour()) {
            scene.shape(centre_of(cell), Outline::CELL, Some(colour), None);
        }
        let allowed = item["givenPencilMarks"].each(Value::integer).unwrap_or_default();
        if !allowed.is_empty() {
            scene.name("digits", vec![cell], [digits_field(allowed)]);
        }
    }
    // A value that is not given is the setter's working; a grid full of them is the solution.
    let values: Option<Vec<String>> = canvas.cells().map(|it| item(it)["value"].text()).collect();
    scene.solve(&values.unwrap_or_default());
}

/// The centre of a cell such as `R0C3`, which may lie outside the grid.
fn place(name: &Value) -> Option<Point> {
    let (row, col) = name.as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
    let centre = |number: &str| number.parse::<i8>().ok().map(|number| f32::from(number) - 0.5);
    Some(point(centre(row)?, centre(col)?))
}

fn cell(scene: &Scene, name: &Value) -> Option<Cell> {
    cell_under(scene.canvas, place(name)?)
}

fn cells(scene: &Scene, list: &Value) -> Option<Vec<Cell>> {
    list.each(|name| cell(scene, name))
}

fn cells_on_grid(scene: &Scene, list: &Value) -> Vec<Cell> {
    list.items().iter().filter_map(|name| cell(scene, name)).collect()
}

fn whole_grid(scene: &mut Scene, key: &str) -> Option<()> {
    let (kind, cells) = match key {
        "diagonal+" | "diagonal-" => {
            ("diagonal", geometry::diagonal(scene.canvas, key == "diagonal+"))
        }
        "antiknight" => ("anti-knight", Vec::new()),
        "antiking" => ("anti-king", Vec::new()),
        "disjointgroups" => ("disjoint", Vec::new()),
        "nonconsecutive" => ("nonconsecutive", Vec::new()),
        _ => return None,
    };
    scene.name(kind, cells, [])
}

const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

fn element(scene: &mut Scene, key: &str, item: &Value) -> Option<()> {
    if let Some(&(_, kind)) = LINES.iter().find(|line| line.0 == key) {
        let slow = (key == "slowthermometer").then_some(("slow", Field::Flag(true)));
        let value = valued(item["value"].integer().filter(|_| kind == "whisper"));
        let paths = item["lines"].each(|path| cells(scene, path))?;
        let mut paths = paths.into_iter().filter(|path| path.len() > 1);
        return paths.try_for_each(|it| scene.name(kind, it, slow.iter().chain(&value).cloned()));
    }
    let (members, value) = (cells(scene, &item["cells"]), item["value"].integer());
    let axis = |axis: &str| [("axis", Field::Text(axis.to_owned()))];
    match key {
        _ if DRAWINGS.contains(&key) => drawing(scene, key, item),
        "negative" => match item.as_str()? {
            "foglight" => {
                scene.light([]);
                Some(())
            }
            name => scene.name(&format!("no-{name}"), Vec::new(), []),
        },
        "killercage" if value.is_some() || item["value"].text().is_none() => {
            scene.name("cage", members?, valued(value))
        }
        "killercage" => drawing(scene, "cage", item),
        "extraregion" => scene.name("extra-region", members?, []),
        "difference" | "ratio" => scene.name(key, members?, valued(value)),
        "xv" => {
            let total = |letter: String| match letter.to_uppercase().as_str() {
                "X" => Some(10),
                "V" => Some(5),
                _ => None,
            };
            scene.name("xv", members?, valued(Some(total(item["value"].text()?)?)))
        }
        "quadruple" => {
            let members = members?.into_iter().sorted().collect();
            scene.name("quad", members, [digits_field(item["values"].each(Value::integer)?)])
        }
        "clone" => {
            let twin = Field::cells(&cells(scene, &item["cloneCells"])?);
            scene.name("clone", members?, [("twin", twin)])
        }
        "arrow" => {
            let paths = item["lines"].each(|path| cells(scene, path))?;
            arrows(scene, &members?.into_iter().sorted().collect_vec(), &paths)
        }
        "columnindexer" => scene.name("index", members?, axis("column")),
        "rowindexer" => scene.name("index", members?, axis("row")),
        "littlekillersum" => little_killer(scene, item),
        "sandwichsum" => outside(scene, "sandwich", place(&item["cell"])?, &item["value"]),
        "xsum" => outside(scene, "x-sum", place(&item["cell"])?, &item["value"]),
        "skyscraper" => outside(scene, "skyscraper", place(&item["cell"])?, &item["value"]),
        _ => None,
    }
}

/// Each path starts on the bulb.
pub fn arrows(scene: &mut Scene, bulb: &[Cell], paths: &[Vec<Cell>]) -> Option<()> {
    let pill = (bulb.len() > 1).then_some(("bulb", Field::Integer(bulb.len() as i64)));
    (bulb.len() <= 9).then_some(())?;
    if paths.iter().all(|path| path.len() < 2) {
        for &cell in bulb {
            let ring = Outline { width: 0.8, height: 0.8, round: true, angle: 0.0 };
            scene.shape(centre_of(cell), ring, None, Some(Colour::GREY));
        }
    }
    let mut paths = paths.iter().filter(|path| path.len() > 1);
    paths.try_for_each(|path| scene.name("arrow", [bulb, &path[1..]].concat(), pill.clone()))
}

/// A clue beside a row or column. One that is no number is only drawn.
pub fn outside(scene: &mut Scene, kind: &str, at: Point, value: &Value) -> Option<()> {
    match (value.integer(), line_seen_from(scene.canvas, at)) {
        (Some(value), Some(line)) => return scene.name(kind, line, valued(Some(value))),
        _ => value.text().into_iter().for_each(|text| scene.write(at, text, 0.5, 0.0)),
    }
    Some(())
}

fn little_killer(scene: &mut Scene, item: &Value) -> Option<()> {
    let step = match item["direction"].as_str()? {
        "UL" => Step::NW,
        "UR" => Step::NE,
        "DL" => Step::SW,
        _ => Step::SE,
    };
    diagonal_clue(scene, place(&item["cell"])?, step, &item["value"])
}

/// A little killer. One with no number is only drawn.
pub fn diagonal_clue(scene: &mut Scene, at: Point, step: Step, value: &Value) -> Option<()> {
    let way = Point::from(step);
    let first = cell_under(scene.canvas, at + way)?;
    if let Some(total) = value.integer() {
        let cells = geometry::line_from(scene.canvas, first, step);
        return scene.name("little-killer", cells, valued(Some(total)));
    }
    scene.line(vec![at + way * 0.2, at + way * 0.45], Colour::BLACK, 0.04, true);
    outside(scene, "", at, value)
}

fn drawing(scene: &mut Scene, key: &str, item: &Value) -> Option<()> {
    let flags = ["fromConstraint", "isNewConstraint", "isLLConstraint"];
    let is_flagged = flags.iter().any(|&flag| item[flag].is_true() || item[flag].is_string());
    let places = item["cells"].each(place)?;
    // A flagged drawing stands in for a constraint in players that do not know it.
    let is_named = |scene: &Scene, places: &[Point]| {
        let seen = |at| line_seen_from(scene.canvas, at).map(|line| line[0]);
        let cell = |&at: &Point| cell_under(scene.canvas, at).or_else(|| seen(at));
        let cells: Option<Vec<Cell>> = places.iter().map(cell).collect();
        cells.is_some_and(|cells| {
            scene.clues.iter().take(500).any(|clue| {
                clue.cells == cells || is_flagged && cells.iter().all(|it| clue.cells.contains(it))
            })
        })
    };
    let [width, height, angle] =
        ["width", "height", "angle"].map(|key| item[key].number().unwrap_or(0.0));
    let text = item["value"].text();
    match key {
        "line" => {
            for points in item["lines"].each(|path| path.each(place))? {
                if !(is_flagged && is_named(scene, &points)) {
                    let colour = item["outlineC"].colour().unwrap_or(Colour::GREY);
                    scene.line(points, colour, width / 2.0, false);
                }
            }
        }
        "cage" => {
            let cells = cells_on_grid(scene, &item["cells"]);
            let is_metadata =
                text.as_ref().is_some_and(|it| metadata::take_cage(scene, &cells, it));
            if !is_metadata {
                scene.cage(cells, text, item["outlineC"].colour());
            }
        }
        _ if is_flagged && is_named(scene, &places) => {}
        _ => {
            let centre = mean(places)?;
            let outline = Outline { width, height, angle, round: key == "circle" };
            scene.shape(centre, outline, item["baseC"].colour(), item["outlineC"].colour());
            let size = item["size"].number().unwrap_or(width.min(height)) * 0.8;
            if let Some(text) = text {
                scene.write(centre, text, size, angle);
            }
        }
    }
    Some(())
}
