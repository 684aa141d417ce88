//! SudokuMaker: numbered types of constraint. Its scripts are named as unchecked, and never run.

use itertools::Itertools;
use serde_json::Value;

use super::fpuzzles::{arrows, diagonal_clue, outside};
use super::json::Lenient;
use crate::colour::Colour;
use crate::formats::links::LinkError;
use crate::formats::links::scene::{Outline, Scene, digits_field, valued};
use crate::grid::{Cell, Digit, DigitSet, Step};
use crate::picture::geometry::{self, cell_under, cells_around, centre_of, edge_at, point};
use crate::puzzle::{Point, Trigger};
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
    contents(&mut scene, &json["cells"]);
    let constraints = json["constraints"].items();
    if constraints.len() > MOST_CONSTRAINTS {
        return Err(LinkError::TooMany { what: "groups of constraints", limit: MOST_CONSTRAINTS });
    }
    for item in constraints.iter().filter(|item| !item["disabled"].is_true()) {
        if constraint(&mut scene, item).is_none() {
            let name = item["name"].text().or_else(|| item["definition"]["name"].text());
            let name = name.or_else(|| item["type"].text().map(|it| format!("of type {it}")));
            let name: String = name.unwrap_or_default().chars().take(60).collect();
            scene.note(format!("the SudokuMaker constraint {name}"));
        }
    }
    Ok(scene)
}

/// A value that is not given is the setter's working; a grid full of them is the solution.
fn contents(scene: &mut Scene, items: &Value) {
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

fn constraint(scene: &mut Scene, item: &Value) -> Option<()> {
    let whole = |scene: &mut Scene, kind: &str| scene.name(kind, Vec::new(), []);
    let area = |scene: &mut Scene, kind: &str, axis: Option<&str>| {
        let cells = cells(scene, &item["cells"])?;
        let axis = axis.map(|axis| ("axis", Field::Text(axis.to_owned())));
        if cells.is_empty() { Some(()) } else { scene.name(kind, cells, axis) }
    };
    let beside = |scene: &mut Scene, kind: &str| {
        each(scene, &item["clues"], |scene, it| {
            outside(scene, kind, outer(scene, it)?, &it["value"])
        })
    };
    match item["type"].integer()? {
        0 => Some(()),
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
        200 => edge_marks(scene, item, "difference", ("nonconsecutive", &[1])),
        201 => edge_marks(scene, item, "ratio", ("no-ratio", &[2])),
        202 => edge_marks(scene, item, "xv", ("no-xv", &[5, 10])),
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
        304 => cages(scene, item).and(None),
        305 => area(scene, "extra-region", None),
        400 => lines(scene, item, "renban", None),
        401 => lines(scene, item, "whisper", valued(item["minDifference"].integer())),
        402 => lines(scene, item, "palindrome", None),
        403 => lines(scene, item, "between", None),
        404 if !item["singleRegionTotals"].is_true() => lines(scene, item, "region-sum", None),
        404 | 405 => unknown_lines(scene, item),
        406 => match group_kind(scene, &item["groups"]) {
            Some((kind, value)) => lines(scene, item, kind, valued(value)),
            None => unknown_lines(scene, item),
        },
        407 => lines(scene, item, "lockout", None),
        408 => each(scene, &item["bulbsWithArrows"], |scene, arrow| {
            let paths = arrow["arrows"].each(|path| cells(scene, path))?;
            arrows(scene, &cells(scene, &arrow["bulbCells"])?, &paths)
        }),
        409 => lines(scene, item, "double-arrow", None),
        500 => each(scene, &item["clues"], little_killer),
        501 => beside(scene, "sandwich"),
        502 => beside(scene, "x-sum"),
        503 => beside(scene, "skyscraper"),
        504 => beside(scene, "numbered-room"),
        600 => area(scene, "index", Some("row")),
        601 => area(scene, "index", Some("column")),
        2000 => each(scene, &item["lines"], |scene, line| {
            let points = line.each(|at| Some(point(at["y"].number()?, at["x"].number()?)))?;
            stroke(scene, points, &item["style"]);
            Some(())
        }),
        2001 => cages(scene, item),
        2002 => each(scene, &item["symbols"], |scene, it| symbol(scene, it, &item["params"])),
        2003 => item["areas"].items().is_empty().then(|| scene.latin = true),
        4000 => cells(scene, &item["cells"]).map(|cells| scene.light(cells)),
        4001 => fog_triggers(scene, item),
        _ => None,
    }
}

fn regions(scene: &mut Scene, labels: &Value) -> Option<()> {
    let members = labels.each(Value::integer)?.into_iter().zip(scene.canvas.cells());
    let regions = members.filter(|&(label, _)| label >= 0).into_group_map();
    scene.regions.extend(regions.into_values().sorted());
    Some(())
}

/// `negative` names the kind that speaks of unmarked edges, and the values that it forbids there.
fn edge_marks(scene: &mut Scene, item: &Value, kind: &str, negative: (&str, &[i64])) -> Option<()> {
    let marks = each(scene, &item["clues"], |scene, clue| {
        scene.name(kind, edge(scene, &clue["edge"])?, valued(clue["value"].integer()))
    });
    let forbidden = item["negative"].each(Value::integer)?.into_iter().sorted().collect_vec();
    if !forbidden.is_empty() {
        (forbidden == negative.1).then_some(())?;
        scene.name(negative.0, Vec::new(), [])?;
    }
    marks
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

/// Draws the lines, and fails.
fn unknown_lines(scene: &mut Scene, item: &Value) -> Option<()> {
    each(scene, &item["lines"], |scene, line| {
        let points = cells(scene, line)?.into_iter().map(centre_of).collect();
        stroke(scene, points, &item["style"]);
        Some(())
    });
    None
}

fn stroke(scene: &mut Scene, points: Vec<Point>, style: &Value) {
    let thickness = style["thickness"].number().unwrap_or(0.15);
    scene.line(points, style["color"].colour().unwrap_or(Colour::GREY), thickness, false);
}

/// The kind whose classes of digits are these sets.
fn group_kind(scene: &Scene, groups: &Value) -> Option<(&'static str, Option<i64>)> {
    let groups = groups.each(Value::integer)?.into_iter().sorted().collect_vec();
    let (digits, count) = (scene.digits?, groups.len() as i64);
    let are_classes = |class: &dyn Fn(i64) -> i64| {
        let classes = digits.iter().map(Digit::number).into_group_map_by(|&digit| class(digit));
        let masks = classes.into_values().map(|class| class.iter().map(|it| 1 << it).sum::<i64>());
        masks.sorted().eq(groups.iter().copied())
    };
    match count {
        0 | 1 => None,
        3 if are_classes(&|digit| 3 * (digit - 1) / digits.len() as i64) => {
            Some(("entropic", None))
        }
        _ if !are_classes(&|digit| digit % count) => None,
        2 => Some(("parity", None)),
        _ => Some(("modular", Some(count))),
    }
}

fn little_killer(scene: &mut Scene, clue: &Value) -> Option<()> {
    let (at, rises) = (outer(scene, clue)?, clue["diagonal"].integer() == Some(1));
    let ways = if rises { [Step::NE, Step::SW] } else { [Step::SE, Step::NW] };
    let step =
        ways.into_iter().find(|&step| cell_under(scene.canvas, at + step.into()).is_some())?;
    diagonal_clue(scene, at, step, &clue["value"])
}

fn cages(scene: &mut Scene, item: &Value) -> Option<()> {
    let colour = item["style"]["cage"]["color"].colour();
    each(scene, &item["cages"], |scene, cage| {
        cells(scene, &cage["cells"]).map(|cells| scene.cage(cells, cage["value"].text(), colour))
    })
}

fn symbol(scene: &mut Scene, symbol: &Value, styles: &Value) -> Option<()> {
    let centre = point(symbol[1].number()?, symbol[0].number()?);
    let style = &styles[usize::try_from(symbol[2].integer().unwrap_or(0)).ok()?];
    let measure = |key: &str| style[key].number().unwrap_or(0.0);
    let (angle, fill, border) =
        (measure("angle"), style["fill"].colour(), style["stroke"].colour());
    let outline = |width, height, round| Outline { width, height, round, angle };
    match style["type"].as_str()? {
        "ellipse" => {
            scene.shape(
                centre,
                outline(2.0 * measure("rx"), 2.0 * measure("ry"), true),
                fill,
                border,
            );
        }
        "rectangle" => {
            scene.shape(centre, outline(measure("width"), measure("height"), false), fill, border);
        }
        "text" => {
            // Many symbols share one style, so a long text would be copied many times.
            let is_short = style["text"].as_str().is_none_or(|text| text.len() < 1000);
            if let Some(text) = is_short.then(|| style["text"].text())? {
                scene.write(centre, text, measure("size"), angle);
            }
        }
        "arrow" => {
            let (sine, cosine) = angle.to_radians().sin_cos();
            let half = point(sine, cosine) * (measure("length") / 2.0);
            let colour = border.or(fill).unwrap_or(Colour::BLACK);
            scene.line(vec![centre - half, centre + half], colour, measure("strokeWidth"), true);
        }
        _ => return None,
    }
    Some(())
}

fn fog_triggers(scene: &mut Scene, item: &Value) -> Option<()> {
    let canvas = scene.canvas;
    let patterns: Vec<i64> = item["patterns"].each(Value::integer)?.into_iter().unique().collect();
    let exempt = cells(scene, &item["overrides"])?;
    let pattern = |cell: Cell, number: i64| match number {
        0 => vec![cell],
        1 => canvas.neighbours(cell).collect(),
        2 => canvas.near(cell, &Step::DIAGONAL).collect(),
        3 => canvas.near(cell, &Step::KNIGHT).collect(),
        4 => canvas.row(cell.row).collect(),
        5 => canvas.column(cell.col).collect(),
        _ => Vec::new(),
    };
    let usual = canvas.cells().filter(|cell| !exempt.contains(cell)).map(|cell| {
        let lights = patterns.iter().take(6).flat_map(|&number| pattern(cell, number));
        Trigger { cells: vec![cell], lights: lights.unique().collect() }
    });
    let mut triggers: Vec<Trigger> = usual.filter(|it| !it.lights.is_empty()).collect();
    let effects = item["effects"].items().iter().into_group_map_by(|it| it["label"].text());
    for cause in item["triggers"].items().iter().take(canvas.area()) {
        let lights = effects.get(&cause["label"].text()).into_iter().flatten().take(16);
        let lights = lights.filter_map(|effect| cells(scene, &effect["cells"])).flatten();
        triggers.push(Trigger {
            lights: lights.unique().collect(),
            cells: cells(scene, &cause["cells"])?,
        });
    }
    scene.fog.get_or_insert_default().triggers = triggers;
    Some(())
}
