//! SudokuMaker: numbered types of constraint. Its scripts are named as unchecked, and never run.

mod drawings;
mod fog;

use itertools::Itertools;
use serde_json::Value;

use super::json::Lenient;
use super::looks::{self, Style};
use super::shared;
use crate::formats::links::LinkError;
use crate::formats::links::contents::{LinkContents, Named, digits_field, symbols, valued};
use crate::grid::{Cell, Digit, DigitSet, Step};
use crate::picture::geometry::{self, cells_around, edge_at};
use crate::puzzle::{Point, cell_under, point};
use crate::rules::Field;

const MOST_CONSTRAINTS: usize = 300;

pub fn read(json: &Value) -> Result<LinkContents, LinkError> {
    let is_custom = json["type"] == "custom";
    let setting = |key: &str, usual: i64| json[key].integer().unwrap_or(usual);
    let size = setting("size", 9);
    let side = |key: &str| usize::try_from(setting(key, size)).unwrap_or(0);
    let mut contents = LinkContents::new(side("width"), side("height"))?;
    let digits = setting("minDigit", 1).max(0)..=setting("maxDigit", size).min(Digit::MAX.into());
    contents.digits =
        Some(digits.filter_map(Digit::new).collect()).filter(|&it| it != DigitSet::EMPTY);
    contents.latin = !is_custom;
    (contents.title, contents.author) = (json["name"].text(), json["author"].text());
    contents.text = json["comment"].text();
    read_cells(&mut contents, &json["cells"], &json["export"]["sudokuPad"]);
    let constraints = json["constraints"].items();
    if constraints.len() > MOST_CONSTRAINTS {
        return Err(LinkError::TooMany { what: "groups of constraints", limit: MOST_CONSTRAINTS });
    }
    let constraints = constraints.iter().filter(|item| !item["disabled"].is_true()).collect_vec();
    for item in &constraints {
        let (first, style) = (contents.clues.len(), drawings::style(item));
        let is_read = constraint(&mut contents, item, &style, &constraints).is_some();
        looks::dress(&mut contents, first, &style);
        if item["solverIgnored"].is_true() {
            only_draw(&mut contents, first);
        }
        if !is_read {
            let name = item["name"].text().or_else(|| item["definition"]["name"].text());
            let name = name.or_else(|| item["type"].text().map(|it| format!("of type {it}")));
            let name: String = name.unwrap_or_default().chars().take(60).collect();
            contents.note(format!("the SudokuMaker constraint {name}"));
        }
    }
    contents.attempt("the fog", |contents| fog::read(contents, &constraints));
    Ok(contents)
}

/// Reduces the clues from index `first` on to their drawings. Setters have SudokuMaker's solver
/// ignore a constraint when they want its look for another rule.
fn only_draw(contents: &mut LinkContents, first: usize) {
    for Named { clue, look } in contents.clues.split_off(first) {
        if !clue.is_drawn_by_setter {
            contents.note(clue.to_string());
        }
        contents.drawings.extend(look);
    }
}

/// Reads the givens, the solution and the setter's marks. Values that are not givens were entered
/// by the setter, and are the solution if they fill the grid.
fn read_cells(contents: &mut LinkContents, items: &Value, export: &Value) {
    let (canvas, digits) = (contents.canvas, contents.digits.unwrap_or_default());
    let value = |cell: Cell| {
        let digit = items[canvas.index(cell)]["value"].integer().and_then(Digit::new);
        digit.filter(|&digit| digits.contains(digit))
    };
    for cell in canvas.cells().filter(|&cell| items[canvas.index(cell)]["given"].is_true()) {
        contents.givens[cell] = value(cell);
    }
    let values: Option<Vec<_>> = canvas.cells().map(|it| Some(value(it)?.to_string())).collect();
    contents.set_solution(&values.unwrap_or_default());
    if export["solution"]["type"] == "string" {
        contents.set_solution(&symbols(&export["solution"]["value"].text().unwrap_or_default()));
    }
    for cell in canvas.cells() {
        drawings::marks(contents, cell, &items[canvas.index(cell)], export);
    }
}

/// The row and column of a place that is numbered along rows of `width`.
fn numbered(number: &Value, width: u8) -> Option<Point> {
    let number = u16::try_from(number.integer()?).ok()?;
    Some(point((number / u16::from(width)).into(), (number % u16::from(width)).into()))
}

fn cells(contents: &LinkContents, list: &Value) -> Option<Vec<Cell>> {
    list.each(|number| cell_under(contents.canvas, numbered(number, contents.canvas.width)?))
}

fn edge(contents: &LinkContents, number: &Value) -> Option<Vec<Cell>> {
    let (at, width) =
        (numbered(number, 2 * contents.canvas.width)?, f32::from(contents.canvas.width));
    let middle = at + if at.col < width { point(0.5, 0.0) } else { point(1.0, 0.5 - width) };
    edge_at(contents.canvas, middle).map(Vec::from)
}

fn outer(contents: &LinkContents, clue: &Value) -> Option<Point> {
    Some(numbered(&clue["outerCell"], contents.canvas.width + 2)? - point(0.5, 0.5))
}

/// Reads every item of a list that can be read, and fails if any cannot.
fn each(
    contents: &mut LinkContents,
    list: &Value,
    mut read: impl FnMut(&mut LinkContents, &Value) -> Option<()>,
) -> Option<()> {
    let failures = list.items().iter().filter(|item| read(contents, item).is_none()).count();
    (failures == 0).then_some(())
}

fn constraint(
    contents: &mut LinkContents,
    item: &Value,
    style: &Style,
    all: &[&Value],
) -> Option<()> {
    let whole = |contents: &mut LinkContents, kind: &str| contents.name(kind, Vec::new(), []);
    let area = |contents: &mut LinkContents, kind: &str, axis: Option<&str>| {
        let cells = cells(contents, &item["cells"])?;
        let axis = axis.map(|axis| ("axis", Field::Text(axis.to_owned())));
        if cells.is_empty() { Some(()) } else { contents.name(kind, cells, axis) }
    };
    let beside = |contents: &mut LinkContents, kind: &str| {
        each(contents, &item["clues"], |contents, it| {
            outer(contents, it).map(|at| shared::outside(contents, kind, at, &it["value"], style))
        })
    };
    // A negative rule is strict if it holds even on edges with the other sort of dot. The link says
    // so on that other sort's constraint, under the key `excuse`.
    let is_strict = |excuse: &str| {
        all.iter().any(|other| other[excuse] == false && !other["clues"].items().is_empty())
    };
    match item["type"].integer()? {
        0 | fog::LIGHTS | fog::TRIGGERS => Some(()),
        1 => regions(contents, &item["regions"]),
        number @ (10 | 11) => {
            contents.name("diagonal", geometry::diagonal(contents.canvas, number == 11), [])
        }
        12 => whole(contents, "anti-king"),
        13 => whole(contents, "anti-knight"),
        14 => whole(contents, "disjoint"),
        15 => whole(contents, "nonconsecutive"),
        100 => area(contents, "even", None),
        101 => area(contents, "odd", None),
        102 => area(contents, "maximum", None),
        103 => area(contents, "minimum", None),
        200 => edge_marks(contents, item, "difference").and(negative(
            contents,
            item,
            "nonconsecutive",
            &[1],
            is_strict("overrideNegativeDifferences"),
        )),
        201 => edge_marks(contents, item, "ratio").and(negative(
            contents,
            item,
            "no-ratio",
            &[2],
            is_strict("overrideNegativeRatios"),
        )),
        202 => {
            edge_marks(contents, item, "xv").and(negative(contents, item, "no-xv", &[5, 10], false))
        }
        300 => lines(
            contents,
            item,
            "thermo",
            item["slow"].is_true().then_some(("slow", Field::Flag(true))),
        ),
        301 => each(contents, &item["cages"], |contents, cage| {
            let total = cage["value"].integer().filter(|&total| total != 0);
            contents.name("cage", cells(contents, &cage["cells"])?, valued(total))
        }),
        302 => each(contents, &item["groups"], |contents, group| {
            cells(contents, group)?.into_iter().tuple_windows().try_for_each(
                |(a, b): (Cell, Cell)| {
                    contents.name("clone", vec![a], [("twin", Field::cells(&[b]))])
                },
            )
        }),
        303 => each(contents, &item["clues"], |contents, clue| {
            let corner = numbered(&clue["corner"], contents.canvas.width + 1)?;
            let digits = digits_field(clue["digits"].each(Value::integer)?);
            contents.name("quad", cells_around(contents.canvas, corner)?, [digits])
        }),
        304 => drawings::cages(contents, item, style).and(None),
        305 => area(contents, "extra-region", None),
        400 => lines(contents, item, "renban", None),
        401 => lines(contents, item, "whisper", valued(item["minDifference"].integer())),
        402 => lines(contents, item, "palindrome", None),
        403 => lines(contents, item, "between", None),
        404 if !item["singleRegionTotals"].is_true() => lines(contents, item, "region-sum", None),
        404 | 405 => drawings::cell_lines(contents, item, style).and(None),
        406 => match group_kind(contents, &item["groups"]) {
            Some((kind, field)) => lines(contents, item, kind, field),
            None => drawings::cell_lines(contents, item, style).and(None),
        },
        407 => lines(contents, item, "lockout", None),
        408 => each(contents, &item["bulbsWithArrows"], |contents, arrow| {
            let paths = arrow["arrows"].each(|path| cells(contents, path))?;
            shared::arrows(contents, &cells(contents, &arrow["bulbCells"])?, &paths, style)
        }),
        409 => lines(contents, item, "double-arrow", None),
        500 => {
            each(contents, &item["clues"], |contents, clue| little_killer(contents, clue, style))
        }
        501 => beside(contents, "sandwich"),
        502 => beside(contents, "x-sum"),
        503 => beside(contents, "skyscraper"),
        504 => beside(contents, "numbered-room"),
        600 => area(contents, "index", Some("row")),
        601 => area(contents, "index", Some("column")),
        2000 => drawings::free_lines(contents, item, style),
        2001 => drawings::cages(contents, item, style),
        2002 => each(contents, &item["symbols"], |contents, it| {
            drawings::symbol(contents, it, &item["params"])
        }),
        2003 => item["areas"].items().is_empty().then(|| contents.latin = true),
        _ => None,
    }
}

fn regions(contents: &mut LinkContents, labels: &Value) -> Option<()> {
    let members = labels.each(Value::integer)?.into_iter().zip(contents.canvas.cells());
    let regions = members.filter(|&(label, _)| label >= 0).into_group_map();
    contents.regions.extend(regions.into_values().sorted());
    Some(())
}

fn edge_marks(contents: &mut LinkContents, item: &Value, kind: &str) -> Option<()> {
    each(contents, &item["clues"], |contents, clue| {
        contents.name(kind, edge(contents, &clue["edge"])?, valued(clue["value"].integer()))
    })
}

/// Adds clues of `kind` for the values that are forbidden on unmarked edges. `usual` is what `kind`
/// forbids when its clue has no value.
fn negative(
    contents: &mut LinkContents,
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
        contents.name(kind, Vec::new(), valued(value).into_iter().chain(strict.clone()))
    })
}

fn lines(
    contents: &mut LinkContents,
    item: &Value,
    kind: &str,
    field: Option<(&'static str, Field)>,
) -> Option<()> {
    each(contents, item.get("thermometers").unwrap_or(&item["lines"]), |contents, line| {
        let path = cells(contents, line)?;
        if path.len() < 2 { Some(()) } else { contents.name(kind, path, field.clone()) }
    })
}

/// The kind of line (entropic, parity or modular) whose classes of digits are the bit masks in
/// `groups`, with any field that it needs.
fn group_kind(
    contents: &LinkContents,
    groups: &Value,
) -> Option<(&'static str, Option<(&'static str, Field)>)> {
    let groups = groups.each(Value::integer)?.into_iter().sorted().collect_vec();
    let (digits, count) = (contents.digits?, groups.len() as i64);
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

fn little_killer(contents: &mut LinkContents, clue: &Value, style: &Style) -> Option<()> {
    let (at, rises) = (outer(contents, clue)?, clue["diagonal"].integer() == Some(1));
    let ways = if rises { [Step::NE, Step::SW] } else { [Step::SE, Step::NW] };
    let step =
        ways.into_iter().find(|&step| cell_under(contents.canvas, at + step.into()).is_some())?;
    shared::little_killer(contents, at, step, &clue["value"], style)
}
