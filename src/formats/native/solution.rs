//! The `[solution]` table, written out or sealed: encoded so that a glance does not spoil it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use itertools::Itertools;

use super::document::{TomlItem, TomlTable};
use super::error::Flaw;
use super::writer::{TomlWriter, key};
use super::{layers, maps, syntax};
use crate::grid::{CellMap, Digit, Grid, Layer, LayerValues, Purpose, Regions, Solution};
use crate::puzzle::Puzzle;

/// A sealed solution is Base64 of a byte for each cell's digit and then, if they are known, for
/// each cell's region. This byte stands for none.
const NONE: u8 = u8::MAX;

/// Base64 of the text of `[layers.NAME]` tables.
const SEALED_LAYERS: &str = "sealed-layers";

/// All but the layers, which are known only once the rules are: see [`read_layers`].
pub(super) fn read(table: TomlTable, grid: &Grid) -> Result<Solution, Flaw> {
    let table = table.called("`[solution]`").allow(&[
        "digits",
        "regions",
        "layers",
        "layer",
        "sealed",
        SEALED_LAYERS,
    ])?;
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

/// Reads the solution's layers. In a layer that is named, the places that are not listed are off.
pub(super) fn read_layers(table: TomlTable, puzzle: &Puzzle) -> Result<LayerValues, Flaw> {
    let answers = puzzle.rulebook.formula.layers_for(Purpose::Answer);
    let (known, grid) = (answers.map(|(_, layer)| layer).collect_vec(), &puzzle.grid);
    let (mut values, mut named) = (LayerValues::default(), Vec::new());
    let mut read = |table: TomlTable| -> Result<(), Flaw> {
        named.extend(layers::read(table, (&known, "answer layer"), grid, &mut values)?);
        Ok(())
    };
    for item in ["layers", "layer"].into_iter().filter_map(|key| table.get(key)) {
        read(item.table()?)?;
    }
    if let Some(item) = table.get(SEALED_LAYERS) {
        let text = decoded(item)?.and_then(|bytes| String::from_utf8(bytes).ok());
        text.and_then(|text| {
            syntax::read(&text, "", super::MAX_FILE_BYTES, |root| {
                read(root.require("layers")?.table()?)
            })
            .ok()
        })
        .ok_or_else(|| item.flaw("the sealed layers are damaged, or belong to another puzzle"))?;
    }
    for Layer { name, on, .. } in named.into_iter().filter(|it| it.values.contains(&Layer::OFF)) {
        for place in on.places(grid) {
            values.set(name, place, values.get(name, place).or(Some(Layer::OFF)));
        }
    }
    Ok(values)
}

fn decoded(item: TomlItem) -> Result<Option<Vec<u8>>, Flaw> {
    Ok(BASE64.decode(item.text()?.split_whitespace().collect::<String>()).ok())
}

fn unseal(item: TomlItem, grid: &Grid) -> Result<Solution, Flaw> {
    let (shape, area) = (grid.shape, grid.shape.area());
    let is_digit = |&byte: &u8| Digit::new(byte).map_or(byte == NONE, |d| grid.digits.contains(d));
    let fits = |bytes: &Vec<u8>| {
        [area, 2 * area].contains(&bytes.len()) && bytes[..area].iter().all(is_digit)
    };
    let Some(bytes) = decoded(item)?.filter(fits) else {
        return Err(item.flaw("the sealed solution is damaged, or belongs to another grid"));
    };
    let map = |bytes: &[u8]| {
        CellMap::from_fn(shape, |cell| Some(bytes[shape.index(cell)]).filter(|&byte| byte != NONE))
    };
    let (digits, regions) = bytes.split_at(area);
    Ok(Solution {
        digits: map(digits).map(|&byte| Digit::new(byte?)),
        regions: (!regions.is_empty()).then(|| Regions::numbered(&map(regions))),
        layers: LayerValues::default(),
    })
}

pub(super) fn write(solution: &Solution, grid: &Grid, out: &mut TomlWriter) {
    let byte = |digit: Digit| grid.digits.contains(digit).then_some(digit.get());
    let digits = solution.digits.iter().map(|(_, digit)| digit.and_then(byte));
    let regions = solution.regions.iter().flat_map(CellMap::iter);
    let regions = regions.map(|(_, &region)| u8::try_from(region?.0).ok());
    let bytes: Vec<u8> = digits.chain(regions).map(|byte| byte.unwrap_or(NONE)).collect();
    out.table("[solution]");
    out.text("sealed", &BASE64.encode(bytes));
    if !solution.layers.is_empty() {
        out.text(SEALED_LAYERS, &BASE64.encode(layers_text(&solution.layers)));
    }
}

fn layers_text(values: &LayerValues) -> String {
    let mut out = TomlWriter::default();
    for (name, places) in &values.iter().chunk_by(|&(name, ..)| name) {
        out.table(&format!("[layers.{}]", key(name)));
        let on = places.filter(|&(.., value)| value != Layer::OFF);
        on.for_each(|(_, place, value)| out.value(&place.to_string(), value));
    }
    out.finish()
}
