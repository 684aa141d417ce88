//! The keys that describe the bare grid.

use std::ops::RangeInclusive;

use super::document::{TomlItem, TomlTable};
use super::error::Flaw;
use super::maps;
use super::writer::{TomlWriter, list};
use crate::grid::{Digit, DigitSet, Grid, Regions, Shape};
use crate::spelling::suggest;

pub(super) const KEYS: [&str; 8] =
    ["size", "regions", "width", "height", "digits", "latin", "holes", "uneven-regions"];

/// What `size` may be. Any other grid gives its `width` and `height`.
const SIZES: RangeInclusive<u8> = 4..=16;

pub(super) fn read(root: TomlTable) -> Result<Grid, Flaw> {
    let shape = read_shape(root)?;
    let holes = root.optional("holes", |item| item.cells(shape))?.unwrap_or_default();
    let mut grid = Grid {
        shape,
        digits: root.optional("digits", read_digit_set)?.unwrap_or(usual_digits(shape)),
        regions: Regions::None,
        latin: root.optional("latin", TomlItem::flag)?.unwrap_or(true),
        holes: holes.into_iter().collect(),
    };
    let Some(item) = root.get("regions") else {
        let side = root.get("size").map_or_else(|| root.require("width"), Ok)?;
        return Ok(Grid { regions: boxes(shape).map_err(|why| side.flaw(why))?, ..grid });
    };
    grid.regions = read_regions(item, &grid)?;
    if root.optional("uneven-regions", TomlItem::flag)? != Some(true) {
        vet_even(&grid).map_err(|why| item.key_flaw(why))?;
    }
    Ok(grid)
}

fn read_shape(root: TomlTable) -> Result<Shape, Flaw> {
    match (root.get("size"), root.get("width").or(root.get("height"))) {
        (Some(_), Some(side)) => Err(side.key_flaw("give either `size`, or `width` and `height`")),
        (None, Some(_)) => {
            let side = |key| root.require(key)?.integer_in(1..=Shape::MAX_SIDE);
            Ok(Shape { width: side("width")?, height: side("height")? })
        }
        (_, None) => Ok(Shape::square(root.require("size")?.integer_in(SIZES)?)),
    }
}

fn usual_digits(shape: Shape) -> DigitSet {
    DigitSet::span(1, shape.width.max(shape.height))
}

fn read_digit_set(item: TomlItem) -> Result<DigitSet, Flaw> {
    let expected = "a list of the digits in use, as [0, 1, 2, 3]; given digits go in `givens`";
    if item.list().unwrap_or_default().is_empty() {
        return Err(item.must_be(expected));
    }
    let numbers: Vec<u8> = item.each(|digit| digit.integer_in(0..=Digit::MAX))?;
    Ok(numbers.into_iter().filter_map(Digit::new).collect())
}

pub(super) fn read_regions(item: TomlItem, grid: &Grid) -> Result<Regions, Flaw> {
    const WORDS: [&str; 3] = ["boxes", "chaos", "none"];
    let text = item.text()?.trim();
    match item.word(&WORDS) {
        Ok("boxes") => boxes(grid.shape).map_err(|why| item.flaw(why)),
        Ok("chaos") => chaos(grid).map_err(|why| item.flaw(why)),
        Ok(_) => Ok(Regions::None),
        Err(_) if text.contains('\n') || grid.shape.height == 1 => {
            Ok(Regions::Fixed(maps::read_regions(item, grid.shape)?))
        }
        Err(_) => Err(item.must_be(&format!(
            "\"boxes\", \"chaos\", \"none\" or a map with one letter a cell{}",
            suggest(text, WORDS)
        ))),
    }
}

fn boxes(Shape { width, height }: Shape) -> Result<Regions, String> {
    Regions::boxes(width).filter(|_| width == height).ok_or_else(|| {
        format!(
            "a {width}x{height} grid has no boxes; set `regions` to \"chaos\", \"none\" or a map"
        )
    })
}

fn chaos(grid: &Grid) -> Result<Regions, String> {
    let (Shape { width, height }, most) = (grid.shape, Grid::MAX_CHAOS_SIDE);
    if width == height
        && width <= most
        && grid.size() == usize::from(width)
        && grid.holes.is_empty()
    {
        return Ok(Regions::Chaos);
    }
    Err(format!("chaos needs a square grid of N digits and no holes, with N at most {most}"))
}

/// Checks that every cell is in a region of the right size. One mistyped letter in a map would
/// otherwise silently make a different puzzle.
fn vet_even(grid: &Grid) -> Result<(), String> {
    let Regions::Fixed(regions) = &grid.regions else { return Ok(()) };
    let size = grid.size();
    let flaw = if let Some(cell) = grid.cells().find(|&cell| regions[cell].is_none()) {
        format!("{cell} is in no region")
    } else if let Some(cells) = grid.fixed_regions().iter().find(|cells| cells.len() != size) {
        format!("the region of {} has {} cells, not {size}", cells[0], cells.len())
    } else {
        return Ok(());
    };
    Err(format!("{flaw}; if that is meant, add `uneven-regions = true`"))
}

pub(super) fn write(grid: &Grid, out: &mut TomlWriter) {
    let Shape { width, height } = grid.shape;
    if width == height && SIZES.contains(&width) {
        out.value("size", width);
    } else {
        out.value("width", width);
        out.value("height", height);
    }
    if grid.digits != usual_digits(grid.shape) {
        out.value("digits", list(grid.digits.iter()));
    }
    if !grid.latin {
        out.value("latin", false);
    }
    if !grid.holes.is_empty() {
        out.cells("holes", &grid.holes);
    }
    if vet_even(grid).is_err() {
        out.value("uneven-regions", true);
    }
    match &grid.regions {
        Regions::None => out.text("regions", "none"),
        Regions::Chaos => out.text("regions", "chaos"),
        fixed if boxes(grid.shape).as_ref() == Ok(fixed) => out.text("regions", "boxes"),
        Regions::Fixed(regions) => out.text("regions", &maps::write_regions(regions)),
    }
}
