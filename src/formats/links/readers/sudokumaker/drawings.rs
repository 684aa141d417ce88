//! SudokuMaker's styles, and the constraints that only draw.

use serde_json::Value;

use super::{cells, each};
use crate::colour::Colour;
use crate::formats::links::contents::LinkContents;
use crate::formats::links::readers::json::Lenient;
use crate::formats::links::readers::looks::{Style, TokenLook, centres};
use crate::grid::{Cell, Digit, DigitSet};
use crate::picture::geometry::rotated;
use crate::puzzle::{Drawing, Form, LineStyle, Plane, Point, Rectangle, Text, centre_of, point};

/// The colours that a cell may have, from bit 1 of its `colors` up.
const PALETTE: [u32; 15] = [
    0xec6688, 0xf6ab76, 0xfde967, 0xd3f284, 0x7dcb88, 0x81e1f7, 0x8197e4, 0xb569cc, 0xf376ed,
    0xd1d1d1, 0xa0a0a0, 0x606060, 0xe900a7, 0xff9207, 0xa1e301,
];

fn colour(value: &Value, usual: Colour) -> Colour {
    value.as_str().and_then(|text| text.parse().ok()).unwrap_or(usual)
}

fn line(style: &Value, usual: u32, thickness: f32) -> LineStyle {
    let colour = colour(&style["color"], Colour::rgb(usual));
    LineStyle::new(colour, style["thickness"].number().unwrap_or(thickness))
}

/// A bulb or the end of a line, whose size is measured to the middle of its rim.
fn ring(style: &Value) -> TokenLook {
    let rim = line(&style["stroke"], 0xaaaaaa, 0.02);
    let size = style["size"].number().unwrap_or(0.8) + rim.thickness;
    TokenLook {
        rim: Some(rim),
        ..TokenLook::new(size, colour(&style["fill"], Colour::WHITE), Plane::Lines)
    }
}

/// A constraint's style, with SudokuMaker's defaults for what the link leaves out.
pub fn style(item: &Value) -> Style {
    let (own, black, white) = (&item["style"], Colour::BLACK, Colour::WHITE);
    let measure = |key: &str, usual: f32| own[key].number().unwrap_or(usual);
    let text_colour = colour(&own["text"]["color"], black);
    let of_line = |line| Style { line, ..Style::PLAIN };
    let shading = |size, usual| {
        Style::of_token(TokenLook::new(size, colour(&own["color"], usual), Plane::Under))
    };
    let dot = |size, fill| TokenLook::new(size, fill, Plane::Over);
    let (grey, outside_size) = (black.faded(0.2), 0.56);
    match item["type"].integer().unwrap_or_default() {
        10 | 11 => of_line(line(own, 0x34bbe6, 0.02)),
        100 | 101 => shading(measure("size", 0.8), grey),
        102 | 103 | 302 => shading(1.0, grey),
        200 => Style::of_token(dot(0.34, white).rimmed(black, 0.02)),
        201 => Style { text_colour: white, ..Style::of_token(dot(0.33, black)) },
        202 => Style { text_size: 0.28, ..Style::of_token(dot(0.35, white)) },
        300 => {
            let line = line(own, 0xcccccc, 0.3);
            let token = TokenLook::new(2.0 * measure("bulbRadius", 0.4), line.colour, Plane::Under);
            Style { token, ..of_line(line) }
        }
        301 | 304 | 2001 => Style { text_colour, ..of_line(line(&own["cage"], 0x000000, 0.0)) },
        303 => Style::of_token(dot(0.62, white).rimmed(black, 0.02)),
        305 => shading(1.0 - 2.0 * measure("offset", 0.1), grey),
        400 => of_line(line(own, 0xf067f0, 0.15)),
        401 => of_line(line(own, 0x67f067, 0.15)),
        404 => of_line(line(own, 0x2ecbff, 0.15)),
        406 => of_line(line(own, 0xffccaa, 0.15)),
        403 | 407 | 409 => {
            Style { token: ring(&own["endPoints"]), ..of_line(line(&own["lines"], 0xaaaaaa, 0.1)) }
        }
        408 => {
            let head = own["arrow"]["headSize"].number().unwrap_or(0.35);
            Style {
                head,
                token: ring(&own["bulb"]),
                ..of_line(line(&own["arrow"], 0xaaaaaa, 0.05))
            }
        }
        500 => {
            let arrow = of_line(line(&own["arrow"], 0x000000, 0.05));
            Style { head: 0.18, text_colour, text_size: outside_size, ..arrow }
        }
        501..=504 => Style {
            text_colour: colour(&own["color"], black),
            text_size: outside_size,
            ..Style::PLAIN
        },
        600 => shading(1.0, Colour::rgb(0x0080f9).faded(0.33)),
        601 => shading(1.0, Colour::rgb(0xf90000).faded(0.33)),
        _ => of_line(line(own, 0xbbbbbb, 0.15)),
    }
}

/// Draws the setter's colours and pencil marks, if the link's export settings publish them.
/// Otherwise they are private notes.
pub fn marks(contents: &mut LinkContents, cell: Cell, item: &Value, export: &Value) {
    let bits = |key: &str| {
        let mask = item[key].integer().unwrap_or(0);
        (0..=Digit::MAX).filter(move |bit| mask >> bit & 1 == 1)
    };
    let first = bits("colors").find_map(|bit| PALETTE.get(usize::from(bit.checked_sub(1)?)));
    if let Some(&code) = first.filter(|_| export["showColorMarks"].is_true()) {
        let token =
            TokenLook { opacity: 0.5, ..TokenLook::new(1.0, Colour::rgb(code), Plane::Under) };
        contents.draw(token.square(centre_of(cell)));
    }
    let digits = |key: &str| -> Vec<String> {
        let set: DigitSet = bits(key).filter_map(Digit::new).collect();
        set.iter().map(|digit| digit.to_string()).collect()
    };
    if export["showDigits"].is_true() && contents.givens[cell].is_none() {
        contents.pencil(cell, &digits("cornerPencilMarks"), &digits("candidates"));
    }
}

/// Draws lines from cell to cell, for a rule that we have no kind for.
pub fn cell_lines(contents: &mut LinkContents, item: &Value, style: &Style) -> Option<()> {
    each(contents, &item["lines"], |contents, line| {
        cells(contents, line).map(|cells| contents.draw(style.path(centres(&cells))))
    })
}

/// Draws lines from point to point. If any runs along a grid line they all lie over the grid,
/// unless their style names a layer.
pub fn free_lines(contents: &mut LinkContents, item: &Value, style: &Style) -> Option<()> {
    let place = |at: &Value| Some(point(at["y"].number()?, at["x"].number()?));
    let follows_grid = |step: &[Point]| {
        let is_on_grid = |at: &Point| at.row.fract() == 0.0 || at.col.fract() == 0.0;
        step.iter().all(is_on_grid) && (step[0].row == step[1].row || step[0].col == step[1].col)
    };
    let lines = item["lines"].items().iter().filter_map(|line| line.each(place));
    let is_over = lines.clone().any(|points| points.windows(2).any(follows_grid));
    let plane =
        if is_foreground(&item["style"]["layer"], is_over) { Plane::Over } else { Plane::Lines };
    each(contents, &item["lines"], |contents, line| {
        line.each(place).map(|points| contents.draw(style.path(points).on(plane)))
    })
}

fn is_foreground(layer: &Value, usually: bool) -> bool {
    layer.as_str().map_or(usually, |layer| layer == "foreground")
}

pub fn cages(contents: &mut LinkContents, item: &Value, style: &Style) -> Option<()> {
    each(contents, &item["cages"], |contents, cage| {
        cells(contents, &cage["cells"])
            .map(|cells| contents.draw(style.cage(&cells, cage["value"].text())))
    })
}

pub fn symbol(contents: &mut LinkContents, symbol: &Value, styles: &Value) -> Option<()> {
    let centre = point(symbol[1].number()?, symbol[0].number()?);
    let style = &styles[usize::try_from(symbol[2].integer().unwrap_or(0)).ok()?];
    let measure = |key: &str| style[key].number().unwrap_or(0.0);
    let (angle, thickness) = (measure("angle"), measure("strokeWidth"));
    let line = style["stroke"]
        .colour()
        .filter(|_| thickness > 0.0)
        .map(|it| LineStyle::new(it, thickness));
    let rectangle = |width: f32, height: f32| Rectangle {
        centre,
        width: width + thickness,
        height: height + thickness,
        radius: 0.0,
        angle,
    };
    let form = match style["type"].as_str()? {
        "ellipse" => Form::Shape(rectangle(2.0 * measure("rx"), 2.0 * measure("ry")).rounded()),
        "rectangle" => Form::Shape(rectangle(measure("width"), measure("height"))),
        "text" => {
            // Many symbols share one style, so a long text would be copied many times.
            style["text"].as_str().is_none_or(|text| text.len() < 1000).then_some(())?;
            let text = style["text"].text().unwrap_or_default();
            Form::Text(Text { angle, ..Text::new(centre, text, measure("size")) })
        }
        "arrow" => {
            let half = rotated(point(0.0, measure("length") / 2.0), angle);
            let head = style["headSize"].number().unwrap_or(0.3);
            let style = line.map(|line| Style { line, head, ..Style::PLAIN });
            style
                .into_iter()
                .for_each(|it| contents.draw(it.arrow(vec![centre - half, centre + half])));
            return Some(());
        }
        _ => return None,
    };
    let is_off_centre =
        [centre.row, centre.col].iter().any(|it| (it.rem_euclid(1.0) - 0.5).abs() > 0.25);
    let plane = if is_foreground(&symbol[3], is_off_centre) { Plane::Over } else { Plane::Under };
    contents.draw(Drawing { fill: style["fill"].colour(), line, ..Drawing::new(form, plane) });
    Some(())
}
