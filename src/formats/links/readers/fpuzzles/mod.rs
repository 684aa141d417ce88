//! f-puzzles: named constraints, and drawings beside them.

mod drawings;

use itertools::Itertools;
use serde_json::Value;

use super::json::Lenient;
use super::looks::{self, Style};
use super::{metadata, shared};
use crate::formats::links::LinkError;
use crate::formats::links::contents::{LinkContents, digits_field, symbols, valued};
use crate::grid::{Cell, Step};
use crate::picture::geometry;
use crate::puzzle::{Point, cell_under, point};
use crate::rules::Field;

/// The keys that hold no constraint.
const HEADER: [&str; 12] = [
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
    "metadata",
];

/// SudokuPad paints these first, and in this order.
const PAINTED_FIRST: [&str; 14] = [
    "clone",
    "thermometer",
    "killercage",
    "arrow",
    "difference",
    "ratio",
    "betweenline",
    "quadruple",
    "rectangle",
    "circle",
    "text",
    "palindrome",
    "line",
    "minimum",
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

pub fn read(json: &Value) -> Result<LinkContents, LinkError> {
    let size = json["grid"].items().len();
    let mut contents = LinkContents::new(size, size)?;
    grid(&mut contents, &json["grid"]);
    (contents.title, contents.author) = (json["title"].text(), json["author"].text());
    if let Some(text) = json["ruleset"].text() {
        metadata::take(&mut contents, "rules", text);
    }
    let entries = json.as_object().into_iter().flatten();
    let entries = entries.filter(|(key, _)| !HEADER.contains(&key.as_str()));
    let turn = |key: &str| PAINTED_FIRST.iter().position(|&it| it == key).unwrap_or(usize::MAX);
    let mut stand_ins = Vec::new();
    for (key, value) in entries.sorted_by_key(|(key, _)| turn(key)) {
        let what: String = key.chars().filter(char::is_ascii_graphic).take(30).collect();
        let (first, style) = (contents.clues.len(), drawings::style(key));
        match key.as_str() {
            _ if value.is_true() => contents.attempt(&what, |contents| whole_grid(contents, key)),
            "foglight" => contents.light(cells_on_grid(&contents, value)),
            "fogofwar" => {
                let cells = cells_on_grid(&contents, value);
                metadata::light_around(&mut contents, &cells);
            }
            "negative" => {
                for name in value.items().iter().filter_map(Value::as_str).unique() {
                    contents.attempt(&what, |contents| negative(contents, name));
                }
            }
            "triggereffect" => metadata::triggers(&mut contents, value),
            "odd" | "even" | "maximum" | "minimum" if !value.items().is_empty() => {
                let cells = value.items().iter().filter_map(|item| cell(&contents, &item["cell"]));
                let cells = cells.unique().collect();
                contents.attempt(&what, |contents| contents.name(key, cells, []));
            }
            _ if drawings::KEYS.contains(&key.as_str()) => {
                for item in value.items() {
                    contents.attempt(&what, |contents| {
                        drawings::read(contents, key, item, &mut stand_ins)
                    });
                }
            }
            _ => {
                for item in value.items() {
                    let style = style.unwrap_or(Style::PLAIN);
                    contents.attempt(&what, |contents| element(contents, key, item, &style));
                }
            }
        }
        if let Some(style) = style {
            looks::dress(&mut contents, first, &style);
        }
    }
    drawings::settle(&mut contents, stand_ins);
    match &json["solution"] {
        Value::Array(items) => {
            contents.set_solution(
                &items.iter().map(|item| item.text().unwrap_or_default()).collect_vec(),
            );
        }
        other => contents.set_solution(&symbols(&other.text().unwrap_or_default())),
    }
    metadata::header(&mut contents, &json["metadata"]);
    Ok(contents)
}

fn grid(contents: &mut LinkContents, rows: &Value) {
    let (canvas, size) = (contents.canvas, contents.canvas.width);
    let item = |cell: Cell| &rows[usize::from(cell.row)][usize::from(cell.col)];
    let high = (1..=size.isqrt()).rev().find(|&high| size.is_multiple_of(high)).unwrap_or(1);
    let region = |cell: Cell| match item(cell).get("region") {
        Some(region) => region.integer(),
        None => Some(i64::from(cell.row / high * high + cell.col / (size / high))),
    };
    let members = canvas.cells().filter_map(|cell| Some((region(cell)?, cell)));
    contents.regions = members.into_group_map().into_values().sorted().collect();
    for cell in canvas.cells() {
        let item = item(cell);
        if let Some(text) = item["value"].text().filter(|_| item["given"].is_true()) {
            contents.give(cell, text);
        }
        drawings::cell_colour(contents, cell, item);
        let allowed = item["givenPencilMarks"].each(Value::integer).unwrap_or_default();
        let marks = |key: &str| item[key].items().iter().filter_map(Value::text).collect_vec();
        if !allowed.is_empty() {
            contents.name("digits", vec![cell], [digits_field(allowed)]);
        } else if item["value"].is_null() {
            contents.pencil(cell, &marks("cornerPencilMarks"), &marks("centerPencilMarks"));
        }
    }
    // Values that are not givens were entered by the setter. If they fill the grid, they are the
    // solution.
    let values: Option<Vec<String>> = canvas.cells().map(|it| item(it)["value"].text()).collect();
    contents.set_solution(&values.unwrap_or_default());
}

/// The centre of a cell such as `R0C3`, which may lie outside the grid.
fn place(name: &Value) -> Option<Point> {
    let (row, col) = name.as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
    let centre = |number: &str| number.parse::<i8>().ok().map(|number| f32::from(number) - 0.5);
    Some(point(centre(row)?, centre(col)?))
}

fn cell(contents: &LinkContents, name: &Value) -> Option<Cell> {
    cell_under(contents.canvas, place(name)?)
}

fn cells(contents: &LinkContents, list: &Value) -> Option<Vec<Cell>> {
    list.each(|name| cell(contents, name))
}

fn cells_on_grid(contents: &LinkContents, list: &Value) -> Vec<Cell> {
    list.items().iter().filter_map(|name| cell(contents, name)).collect()
}

fn whole_grid(contents: &mut LinkContents, key: &str) -> Option<()> {
    let (kind, cells) = match key {
        "diagonal+" | "diagonal-" => {
            ("diagonal", geometry::diagonal(contents.canvas, key == "diagonal+"))
        }
        "antiknight" => ("anti-knight", Vec::new()),
        "antiking" => ("anti-king", Vec::new()),
        "disjointgroups" => ("disjoint", Vec::new()),
        "nonconsecutive" => ("nonconsecutive", Vec::new()),
        _ => return None,
    };
    contents.name(kind, cells, [])
}

fn element(contents: &mut LinkContents, key: &str, item: &Value, style: &Style) -> Option<()> {
    if let Some(&(_, kind)) = LINES.iter().find(|line| line.0 == key) {
        let slow = (key == "slowthermometer").then_some(("slow", Field::Flag(true)));
        let value = match kind {
            "whisper" => valued(item["value"].integer()),
            "entropic" => bands(contents.canvas.width.into()),
            _ => None,
        };
        let paths = item["lines"].each(|path| cells(contents, path))?;
        let mut paths = paths.into_iter().filter(|path| path.len() > 1);
        return paths
            .try_for_each(|it| contents.name(kind, it, slow.iter().chain(&value).cloned()));
    }
    let (members, value) = (cells(contents, &item["cells"]), item["value"].integer());
    let axis = |axis: &str| [("axis", Field::Text(axis.to_owned()))];
    let beside = |contents: &mut LinkContents, kind: &str| {
        place(&item["cell"]).map(|at| shared::outside(contents, kind, at, &item["value"], style))
    };
    match key {
        "killercage" if value.is_some() || item["value"].text().is_none() => {
            contents.name("cage", members?, valued(value))
        }
        "killercage" => {
            drawings::cage(contents, item);
            Some(())
        }
        "extraregion" => contents.name("extra-region", members?, []),
        "difference" | "ratio" => contents.name(key, members?, valued(value)),
        "xv" => {
            let total = |letter: String| match letter.to_uppercase().as_str() {
                "X" => Some(10),
                "V" => Some(5),
                _ => None,
            };
            contents.name("xv", members?, valued(Some(total(item["value"].text()?)?)))
        }
        "quadruple" => {
            let members = members?.into_iter().sorted().collect();
            contents.name("quad", members, [digits_field(item["values"].each(Value::integer)?)])
        }
        "clone" => {
            let twin = Field::cells(&cells(contents, &item["cloneCells"])?);
            contents.name("clone", members?, [("twin", twin)])
        }
        "arrow" => {
            let paths = item["lines"].each(|path| cells(contents, path))?;
            shared::arrows(contents, &members?.into_iter().sorted().collect_vec(), &paths, style)
        }
        "columnindexer" => contents.name("index", members?, axis("column")),
        "rowindexer" => contents.name("index", members?, axis("row")),
        "littlekillersum" => {
            let step = match item["direction"].as_str()? {
                "UL" => Step::NW,
                "UR" => Step::NE,
                "DL" => Step::SW,
                _ => Step::SE,
            };
            shared::little_killer(contents, place(&item["cell"])?, step, &item["value"], style)
        }
        "sandwichsum" => beside(contents, "sandwich"),
        "xsum" => beside(contents, "x-sum"),
        "skyscraper" => beside(contents, "skyscraper"),
        _ => None,
    }
}

/// The `bands` field of an entropic line, if the digits do not split evenly in three. The low and
/// high bands are then the same size.
fn bands(size: i64) -> Option<(&'static str, Field)> {
    let outer = (size + 1) / 3;
    (size % 3 != 0).then(|| ("bands", Field::integers([outer, size - outer])))
}

fn negative(contents: &mut LinkContents, name: &str) -> Option<()> {
    match name {
        "foglight" => contents.light([]),
        "ratio" => negative_ratios(contents)?,
        _ => contents.name(&format!("no-{name}"), Vec::new(), [])?,
    }
    Some(())
}

/// Forbids on unmarked edges each ratio that some dot shows, or 1:2 if there is no dot.
fn negative_ratios(contents: &mut LinkContents) -> Option<()> {
    let dots = contents.clues.iter().map(|it| &it.clue).filter(|clue| clue.kind.name == "ratio");
    let ratios = dots.map(|dot| dot.integer("value").filter(|&ratio| ratio != 2));
    let ratios = ratios.unique().pad_using(1, |_| None).collect_vec();
    ratios.into_iter().try_for_each(|ratio| contents.name("no-ratio", Vec::new(), valued(ratio)))
}
