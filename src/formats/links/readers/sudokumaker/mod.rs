//! SudokuMaker: numbered types of constraint. Its scripts are named as unchecked, and never run.

mod drawings;
mod fog;

use itertools::Itertools;
use serde_json::Value;

use super::json::Lenient;
use super::looks::{self, Style};
use super::shared;
use crate::formats::links::LinkError;
use crate::formats::links::scene::{Named, Scene, digits_field, symbols, valued};
use crate::grid::{Cell, Digit, DigitSet, Step};
use crate::picture::geometry::{self, cells_around, edge_at};
use crate::puzzle::{Point, cell_under, point};
use crate::rules::Field;

const MOST_CONSTRAINTS: usize = 300;

pub fn read(json: &Value) -> Result<Scene, LinkError> {
    let is_custom = json["type"] == "custom";
    let setting = |key: &str, usual: i64| json[key].integer().unwrap_or(usual);
    let size = setting("size", 9);
    let side = |key: &str| usize::try_from(setting(key, size)).unwrap_or(0);
    let mut scene = Scene::new(side("width"), side("height"))?;
    let digits = setting("minDigit", 1).max(0)..=setting("maxDigit", size).min(Digit::MAX.into());
    scene.digits =
        Some(digits.filter_map(Digit::new).collect()).filter(|&it| it != DigitSet::EMPTY);
    scene.latin = !is_custom;
    (scene.title, scene.author) = (json["name"].text(), json["author"].text());
    scene.text = json["comment"].text();
    contents(&mut scene, &json["cells"], &json["export"]["sudokuPad"]);
    let constraints = json["constraints"].items();
    if constraints.len() > MOST_CONSTRAINTS {
        return Err(LinkError::TooMany { what: "groups of constraints", limit: MOST_CONSTRAINTS });
    }
    let constraints = constraints.iter().filter(|item| !item["disabled"].is_true()).collect_vec();
    for item in &constraints {
        let (first, style) = (scene.clues.len(), drawings::style(item));
        let is_read = constraint(&mut scene, item, &style, &constraints).is_some();
        looks::dress(&mut scene, first, &style);
        if item["solverIgnored"].is_true() {
            only_draw(&mut scene, first);
        }
        if !is_read {
            let name = item["name"].text().or_else(|| item["definition"]["name"].text());
            let name = name.or_else(|| item["type"].text().map(|it| format!("of type {it}")));
            let name: String = name.unwrap_or_default().chars().take(60).collect();
            scene.note(format!("the SudokuMaker constraint {name}"));
        }
    }
    scene.attempt("the fog", |scene| fog::read(scene, &constraints));
    Ok(scene)
}

/// Setters hide a constraint from the solver when they want its look for another rule.
fn only_draw(scene: &mut Scene, first: usize) {
    for Named { clue, look } in scene.clues.split_off(first) {
        if !clue.is_drawn_by_setter {
            scene.note(clue.to_string());
        }
        scene.drawings.extend(look);
    }
}

/// A value that is not given is the setter's working; a grid full of them is the solution.
fn contents(scene: &mut Scene, items: &Value, export: &Value) {
    let (canvas, digits) = (scene.canvas, scene.digits.unwrap_or_default());
    let value = |cell: Cell| {
        let digit = items[canvas.index(cell)]["value"].integer().and_then(Digit::new);
        digit.filter(|&digit| digits.contains(digit))
    };
    for cell in canvas.cells().filter(|&cell| items[canvas.index(cell)]["given"].is_true()) {
        scene.givens[cell] = value(cell);
    }
    let values: Option<Vec<_>> = canvas.cells().map(|it| Some(value(it)?.to_string())).collect();
    scene.solve(&values.unwrap_or_default());
    if export["solution"]["type"] == "string" {
        scene.solve(&symbols(&export["solution"]["value"].text().unwrap_or_default()));
    }
    for cell in canvas.cells() {
        drawings::marks(scene, cell, &items[canvas.index(cell)], export);
    }
}

/// The row and column of a place that is numbered along rows of `width`.
fn numbered(number: &Value, width: u8) -> Option<Point> {
    let number = u16::try_from(number.integer()?).ok()?;
    Some(point((number / u16::from(width)).into(), (number % u16::from(width)).into()))
}

fn cells(scene: &Scene, list: &Value) -> Option<Vec<Cell>> {
    list.each(|number| cell_under(scene.canvas, numbered(number, scene.canvas.width)?))
}

fn edge(scene: &Scene, number: &Value) -> Option<Vec<Cell>> {
    let (at, width) = (numbered(number, 2 * scene.canvas.width)?, f32::from(scene.canvas.width));
    let middle = at + if at.col < width { point(0.5, 0.0) } else { point(1.0, 0.5 - width) };
    edge_at(scene.canvas, middle).map(Vec::from)
}

fn outer(scene: &Scene, clue: &Value) -> Option<Point> {
    Some(numbered(&clue["outerCell"], scene.canvas.width + 2)? - point(0.5, 0.5))
}

/// Reads every item of a list that can be read, and fails if any cannot.
fn each(
    scene: &mut Scene,
    list: &Value,
    mut read: impl FnMut(&mut Scene, &Value) -> Option<()>,
) -> Option<()> {
    let failures = list.items().iter().filter(|item| read(scene, item).is_none()).count();
    (failures == 0).then_some(())
}

fn constraint(scene: &mut Scene, item: &Value, style: &Style, all: &[&Value]) -> Option<()> {
    let whole = |scene: &mut Scene, kind: &str| scene.name(kind, Vec::new(), []);
    let area = |scene: &mut Scene, kind: &str, axis: Option<&str>| {
        let cells = cells(scene, &item["cells"])?;
        let axis = axis.map(|axis| ("axis", Field::Text(axis.to_owned())));
        if cells.is_empty() { Some(()) } else { scene.name(kind, cells, axis) }
    };
    let beside = |scene: &mut Scene, kind: &str| {
        each(scene, &item["clues"], |scene, it| {
            outer(scene, it).map(|at| shared::outside(scene, kind, at, &it["value"], style))
        })
    };
    // One sort of dot says whether it excuses its edge from the other's negative rule.
    let is_strict = |excuse: &str| {
        all.iter().any(|other| other[excuse] == false && !other["clues"].items().is_empty())
    };
    match item["type"].integer()? {
        0 | fog::LIGHTS | fog::TRIGGERS => Some(()),
        1 => regions(scene, &item["regions"]),
        number @ (10 | 11) => {
            scene.name("diagonal", geometry::diagonal(scene.canvas, number == 11), [])
        }
        12 => whole(scene, "anti-king"),
        13 => whole(scene, "anti-knight"),
        14 => whole(scene, "disjoint"),
        15 => whole(scene, "nonconsecutive"),
        100 => area(scene, "even", None),
        101 => area(scene, "odd", None),
        102 => area(scene, "maximum", None),
        103 => area(scene, "minimum", None),
        200 => edge_marks(scene, item, "difference").and(negative(
            scene,
            item,
            "nonconsecutive",
            &[1],
            is_strict("overrideNegativeDifferences"),
        )),
        201 => edge_marks(scene, item, "ratio").and(negative(
            scene,
            item,
            "no-ratio",
            &[2],
            is_strict("overrideNegativeRatios"),
        )),
        202 => edge_marks(scene, item, "xv").and(negative(scene, item, "no-xv", &[5, 10], false)),
        300 => lines(
            scene,
            item,
            "thermo",
            item["slow"].is_true().then_some(("slow", Field::Flag(true))),
        ),
        301 => each(scene, &item["cages"], |scene, cage| {
            let total = cage["value"].integer().filter(|&total| total != 0);
            scene.name("cage", cells(scene, &cage["cells"])?, valued(total))
        }),
        302 => each(scene, &item["groups"], |scene, group| {
            cells(scene, group)?.into_iter().tuple_windows().try_for_each(|(a, b): (Cell, Cell)| {
                scene.name("clone", vec![a], [("twin", Field::cells(&[b]))])
            })
        }),
        303 => each(scene, &item["clues"], |scene, clue| {
            let corner = numbered(&clue["corner"], scene.canvas.width + 1)?;
            let digits = digits_field(clue["digits"].each(Value::integer)?);
            scene.name("quad", cells_around(scene.canvas, corner)?, [digits])
        }),
        304 => drawings::cages(scene, item, style).and(None),
        305 => area(scene, "extra-region", None),
        400 => lines(scene, item, "renban", None),
        401 => lines(scene, item, "whisper", valued(item["minDifference"].integer())),
        402 => lines(scene, item, "palindrome", None),
        403 => lines(scene, item, "between", None),
        404 if !item["singleRegionTotals"].is_true() => lines(scene, item, "region-sum", None),
        404 | 405 => drawings::cell_lines(scene, item, style).and(None),
        406 => match group_kind(scene, &item["groups"]) {
            Some((kind, field)) => lines(scene, item, kind, field),
            None => drawings::cell_lines(scene, item, style).and(None),
        },
        407 => lines(scene, item, "lockout", None),
        408 => each(scene, &item["bulbsWithArrows"], |scene, arrow| {
            let paths = arrow["arrows"].each(|path| cells(scene, path))?;
            shared::arrows(scene, &cells(scene, &arrow["bulbCells"])?, &paths, style)
        }),
        409 => lines(scene, item, "double-arrow", None),
        500 => each(scene, &item["clues"], |scene, clue| little_killer(scene, clue, style)),
        501 => beside(scene, "sandwich"),
        502 => beside(scene, "x-sum"),
        503 => beside(scene, "skyscraper"),
        504 => beside(scene, "numbered-room"),
        600 => area(scene, "index", Some("row")),
        601 => area(scene, "index", Some("column")),
        2000 => drawings::free_lines(scene, item, style),
        2001 => drawings::cages(scene, item, style),
        2002 => {
            each(scene, &item["symbols"], |scene, it| drawings::symbol(scene, it, &item["params"]))
        }
        2003 => item["areas"].items().is_empty().then(|| scene.latin = true),
        _ => None,
    }
}

fn regions(scene: &mut Scene, labels: &Value) -> Option<()> {
    let members = labels.each(Value::integer)?.into_iter().zip(scene.canvas.cells());
    let regions = members.filter(|&(label, _)| label >= 0).into_group_map();
    scene.regions.extend(regions.into_values().sorted());
    Some(())
}

fn edge_marks(scene: &mut Scene, item: &Value, kind: &str) -> Option<()> {
    each(scene, &item["clues"], |scene, clue| {
        scene.name(kind, edge(scene, &clue["edge"])?, valued(clue["value"].integer()))
    })
}

/// The values that are forbidden on unmarked edges. With no value, `kind` forbids the `usual` ones.
fn negative(
    scene: &mut Scene,
    item: &Value,
    kind: &str,
    usual: &[i64],
    is_strict: bool,
) -> Option<()> {
    let forbidden =
        item["negative"].each(Value::integer)?.into_iter().sorted().dedup().collect_vec();
    let values =
        if forbidden == usual { vec![None] } else { forbidden.into_iter().map(Some).collect() };
    let strict = is_strict.then_some(("strict", Field::Flag(true)));
    values.into_iter().try_for_each(|value| {
        scene.name(kind, Vec::new(), valued(value).into_iter().chain(strict.clone()))
    })
}

fn lines(
    scene: &mut Scene,
    item: &Value,
    kind: &str,
    field: Option<(&'static str, Field)>,
) -> Option<()> {
    each(scene, item.get("thermometers").unwrap_or(&item["lines"]), |scene, line| {
        let path = cells(scene, line)?;
        if path.len() < 2 { Some(()) } else { scene.name(kind, path, field.clone()) }
    })
}

/// The kind whose classes of digits are these sets.
fn group_kind(
    scene: &Scene,
    groups: &Value,
) -> Option<(&'static str, Option<(&'static str, Field)>)> {
    let groups = groups.each(Value::integer)?.into_iter().sorted().collect_vec();
    let (digits, count) = (scene.digits?, groups.len() as i64);
    let are_classes = |class: &dyn Fn(i64) -> i64| {
        let classes = digits.iter().map(Digit::number).into_group_map_by(|&digit| class(digit));
        let masks = classes.into_values().map(|class| class.iter().map(|it| 1 << it).sum::<i64>());
        masks.sorted().eq(groups.iter().copied())
    };
    let highest = |mask: &i64| mask.checked_ilog2().map_or(0, i64::from);
    let tops = groups.iter().take(2).map(highest).collect_vec();
    match count {
        0 | 1 => None,
        3 if are_classes(&|digit| 3 * (digit - 1) / digits.len() as i64) => {
            Some(("entropic", None))
        }
        3 if are_classes(&|digit| tops.iter().filter(|&&top| digit > top).count() as i64) => {
            Some(("entropic", Some(("bands", Field::integers(tops)))))
        }
        _ if !are_classes(&|digit| digit % count) => None,
        2 => Some(("parity", None)),
        _ => Some(("modular", valued(Some(count)))),
    }
}

fn little_killer(scene: &mut Scene, clue: &Value, style: &Style) -> Option<()> {
    let (at, rises) = (outer(scene, clue)?, clue["diagonal"].integer() == Some(1));
    let ways = if rises { [Step::NE, Step::SW] } else { [Step::SE, Step::NW] };
    let step =
        ways.into_iter().find(|&step| cell_under(scene.canvas, at + step.into()).is_some())?;
    shared::little_killer(scene, at, step, &clue["value"], style)
}
