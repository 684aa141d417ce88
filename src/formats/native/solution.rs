//! The `[solution]` table, in the open or sealed against a glance.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

use super::document::{Item, Table};
use super::error::Flaw;
use super::maps;
use super::writer::Writer;
use crate::grid::{CellMap, Digit, Grid, LayerValues, Regions, Solution};

/// A sealed solution is Base64 of a byte for each cell's digit and then, if they are known, for
/// each cell's region. This byte stands for none.
const NONE: u8 = u8::MAX;

pub(super) fn read(table: Table, grid: &Grid) -> Result<Solution, Flaw> {
    let table = table.called("`[solution]`").allow(&["digits", "regions", "sealed"])?;
    if let Some(sealed) = table.get("sealed") {
        return match table.get("digits").or(table.get("regions")) {
            Some(open) => Err(open.key_flaw("a solution is either `sealed` or written out")),
            None => unseal(sealed, grid),
        };
    }
    let regions = table.optional("regions", |item| maps::read_regions(item, grid.shape))?;
    Ok(Solution {
        digits: maps::read_digits(table.require("digits")?, grid)?,
        regions: regions.filter(|_| grid.is_chaos()),
        layers: LayerValues::default(),
    })
}

fn unseal(item: Item, grid: &Grid) -> Result<Solution, Flaw> {
    let (shape, area) = (grid.shape, grid.shape.area());
    let bytes = BASE64.decode(item.text()?.split_whitespace().collect::<String>());
    let is_digit = |&byte: &u8| Digit::new(byte).map_or(byte == NONE, |d| grid.digits.contains(d));
    let fits = |bytes: &Vec<u8>| {
        [area, 2 * area].contains(&bytes.len()) && bytes[..area].iter().all(is_digit)
    };
    let Some(bytes) = bytes.ok().filter(fits) else {
        return Err(item.flaw("the sealed solution is damaged, or belongs to another grid"));
    };
    let map = |layer: &[u8]| {
        CellMap::from_fn(shape, |cell| Some(layer[shape.index(cell)]).filter(|&byte| byte != NONE))
    };
    let (digits, regions) = bytes.split_at(area);
    Ok(Solution {
        digits: map(digits).map(|&byte| Digit::new(byte?)),
        regions: (!regions.is_empty()).then(|| Regions::numbered(&map(regions))),
        layers: LayerValues::default(),
    })
}

pub(super) fn write(solution: &Solution, grid: &Grid, out: &mut Writer) {
    let byte = |digit: Digit| grid.digits.contains(digit).then_some(digit.get());
    let digits = solution.digits.iter().map(|(_, digit)| digit.and_then(byte));
    let regions = solution.regions.iter().flat_map(CellMap::iter);
    let regions = regions.map(|(_, &region)| u8::try_from(region?.0).ok());
    let bytes: Vec<u8> = digits.chain(regions).map(|byte| byte.unwrap_or(NONE)).collect();
    out.table("[solution]");
    out.text("sealed", &BASE64.encode(bytes));
}
