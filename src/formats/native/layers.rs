//! Values on layers, as a position and a solution give them.

use std::collections::BTreeSet;

use itertools::Itertools;
use toml::de::DeValue;

use super::document::{TomlItem, TomlTable, cell_on};
use super::error::Flaw;
use super::maps;
use super::writer::{TomlWriter, key, quoted};
use crate::grid::{Cell, CellMap, Grid, Layer, LayerValues, On, Place, names};
use crate::spelling::suggest;

/// Reads a table of layers into `values`, and returns the layers that it names. Each must be among
/// `known`, and `noun` is what error messages call one.
pub(super) fn read<'l>(
    table: TomlTable,
    (known, noun): (&[&'l Layer], &str),
    grid: &Grid,
    values: &mut LayerValues,
) -> Result<Vec<&'l Layer>, Flaw> {
    let read_one = |item: TomlItem| {
        let exact = known.iter().find(|layer| layer.name == item.key);
        let folded = || known.iter().find(|layer| layer.name.eq_ignore_ascii_case(item.key));
        let &layer = exact.or_else(folded).ok_or_else(|| {
            let nearest = suggest(item.key, known.iter().map(|layer| layer.name.as_str()));
            item.key_flaw(format!("this puzzle has no {noun} `{}`{nearest}", item.key))
        })?;
        Reader { layer, grid, values }.read(item)?;
        Ok(layer)
    };
    table.items().map(read_one).collect()
}

struct Reader<'a> {
    layer: &'a Layer,
    grid: &'a Grid,
    values: &'a mut LayerValues,
}

impl Reader<'_> {
    fn read(&mut self, item: TomlItem) -> Result<(), Flaw> {
        match (item.value(), self.layer.on) {
            (DeValue::Table(_), _) => item.table()?.items().try_for_each(|entry| {
                let places = self.places(entry.key).map_err(|why| entry.key_flaw(why))?;
                self.set(&places, self.value(entry)?, entry)
            }),
            (_, On::Grid) => self.set(&[Place::Grid], self.value(item)?, item),
            (DeValue::Array(_), _) => item.list()?.into_iter().try_for_each(|member| {
                let places = self.places(member.text()?).map_err(|why| member.flaw(why))?;
                self.set(&places, self.vetted(1).map_err(|why| member.flaw(why))?, member)
            }),
            (DeValue::String(_), On::Cells) if has_map(self.layer) => {
                let read = |cell: Cell, word: &str| {
                    let number = word.parse().map_err(|_| {
                        format!("`{word}` at {cell} is not a number, or . for no mark")
                    })?;
                    self.vetted(number).map(|it| Some(it).filter(|_| self.grid.is_playable(cell)))
                };
                let map = maps::read_numbers(item, self.grid.shape, is_long(self.layer), read)?;
                map.filled().try_for_each(|(cell, value)| self.set(&[cell.into()], value, item))
            }
            (_, On::Cells) => Err(item.must_be("a table of cells, as { r1c1 = 1 }")),
            _ => Err(item.must_be("a list of lines, as [\"r1c1 r1c2 r2c2\"], or a table of them")),
        }
    }

    /// The places that a list of cells names: each cell or, for a layer on pairs, each two in a
    /// row.
    fn places(&self, text: &str) -> Result<Vec<Place>, String> {
        let Layer { name, on, .. } = self.layer;
        if *on == On::Grid {
            let problem = format!("`{name}` is one number for the whole grid; write `{name} = 1`");
            return text.eq_ignore_ascii_case("grid").then(|| vec![Place::Grid]).ok_or(problem);
        }
        let words = text.split(|letter: char| letter.is_whitespace() || letter == ',');
        let words = words.filter(|word| !word.is_empty());
        let cells: Vec<Cell> = words.map(|word| cell_on(self.grid.shape, word)).try_collect()?;
        if let Some(hole) = cells.iter().find(|&&cell| !self.grid.is_playable(cell)) {
            return Err(format!("{hole} is a hole and takes no mark"));
        }
        let step = |(a, b): (Cell, Cell)| match Place::pair(a, b) {
            pair if on.has(pair, self.grid) => Ok(pair),
            _ if *on == On::Sides => Err(format!("{a} and {b} share no side")),
            _ => Err(format!("{a} and {b} are not a king's move apart")),
        };
        match on.arity() {
            1 if cells.is_empty() => Err(format!("`{name}` is on cells; name one, as r1c1")),
            1 => Ok(cells.into_iter().map(Place::Cell).collect()),
            _ if cells.len() < 2 => Err(format!("`{name}` is on pairs of cells, as \"r1c1 r1c2\"")),
            _ => cells.into_iter().tuple_windows().map(step).collect(),
        }
    }

    fn value(&self, item: TomlItem) -> Result<i64, Flaw> {
        let names = self.layer.value_names.iter().map(String::as_str).collect_vec();
        let number = match item.value() {
            DeValue::String(_) if !names.is_empty() => {
                let word = item.word(&names)?;
                let index = names.iter().take_while(|&&name| name != word).count();
                self.layer.values.start() + index as i64
            }
            DeValue::Boolean(flag) if self.layer.is_flag() => i64::from(*flag),
            _ => item.integer()?,
        };
        self.vetted(number).map_err(|why| item.flaw(why))
    }

    fn vetted(&self, value: i64) -> Result<i64, String> {
        let Layer { name, values, .. } = self.layer;
        (values.contains(&value).then_some(value))
            .ok_or_else(|| format!("`{name}` is from {} to {}", values.start(), values.end()))
    }

    fn set(&mut self, places: &[Place], value: i64, item: TomlItem) -> Result<(), Flaw> {
        let name = &self.layer.name;
        for &place in places {
            if let Some(other) = self.values.get(name, place).filter(|&other| other != value) {
                let message = format!("`{name}` at {place} is given as both {other} and {value}");
                return Err(item.key_flaw(message));
            }
            self.values.set(name, place, Some(value));
        }
        Ok(())
    }
}

/// Whether a layer can be typed as a grid of numbers. Negative ones cannot, since `-` in such a
/// grid is taken for a ruled line.
fn has_map(layer: &Layer) -> bool {
    layer.on == On::Cells && *layer.values.start() >= 0
}

/// Writes the layers that have values under `[layers]`, each in the form that is easiest to read.
pub(super) fn write(layers: &[&Layer], values: &LayerValues, grid: &Grid, out: &mut TomlWriter) {
    let marked = layers.iter().filter(|layer| values.of(&layer.name).next().is_some());
    let is_one_entry =
        |layer: &&Layer| layer.on == On::Grid || has_map(layer) && layer.value_names.is_empty();
    let (entries, tables): (Vec<&Layer>, Vec<&Layer>) = marked.copied().partition(is_one_entry);
    if !entries.is_empty() {
        out.table("[layers]");
    }
    for layer @ Layer { name, .. } in entries {
        let map = || CellMap::from_fn(grid.shape, |cell| values.get(name, cell));
        match values.get(name, Place::Grid) {
            Some(value) => out.value(name, value),
            None => out.text(name, &maps::write_numbers(&map(), is_long(layer))),
        }
    }
    tables.into_iter().for_each(|layer| write_table("layers", layer, values, out));
}

fn is_long(layer: &Layer) -> bool {
    *layer.values.end() > 9
}

/// Writes a layer place by place. Pairs of cells with the value 1 are joined into lines.
pub(super) fn write_table(parent: &str, layer: &Layer, values: &LayerValues, out: &mut TomlWriter) {
    let mut drawn = BTreeSet::new();
    let mut rest = Vec::new();
    for (place, value) in values.of(&layer.name) {
        match place {
            Place::Pair(a, b) if value == 1 => drawn.extend([(a, b)]),
            _ => rest.push((place, value)),
        }
    }
    if !drawn.is_empty() || !rest.is_empty() {
        out.table(&format!("[{parent}.{}]", key(&layer.name)));
    }
    while let Some(line) = take_line(&mut drawn) {
        out.value(&names(&line), 1);
    }
    for (place, value) in rest {
        out.value(&place.to_string(), layer.value_name(value).map_or(value.to_string(), quoted));
    }
}

/// Removes the first pair from `links`, with those that continue it at either end, and returns the
/// cells of that line.
fn take_line(links: &mut BTreeSet<(Cell, Cell)>) -> Option<Vec<Cell>> {
    let (first, second) = links.pop_first()?;
    let mut line = vec![first, second];
    for _ in 0..2 {
        let mut end = line[line.len() - 1];
        while let Some(&(a, b)) = links.iter().find(|&&(a, b)| a == end || b == end) {
            links.remove(&(a, b));
            end = if a == end { b } else { a };
            line.push(end);
        }
        line.reverse();
    }
    Some(line)
}

#[cfg(test)]
mod tests {
    use super::super::{read_position, read_puzzle, write_position, write_puzzle};

    const PUZZLE: &str = "size = 4\n[layer.shaded]\n[layer.track]\non = 'Sides'\n\
        [layer.total]\non = 'grid'\nvalues = [0, 20]\n[layer.tilt]\nvalues = [-1, 1]\n\
        [layer.secret]\non = 'steps'\nhidden = true\n[[rule]]\nkind = 'roles'\n";

    const TIDY: &str = r#"digits = """
....
....
....
....
"""

[layers]
shaded = """
10..
....
....
...1
"""
total = 12

[layers.role]
r2c2 = "farmer"

[layers.tilt]
r1c1 = -1

[layers.track]
"r2c1 r1c1 r1c2 r2c2" = 1
"r3c3 r3c4" = 0

[choices.secret]
"r1c1 r2c2" = 1
"#;

    fn rewritten(position: &str) -> String {
        let puzzle = read_puzzle(PUZZLE, "p").unwrap();
        match read_position(position, "q", &puzzle) {
            Ok(position) => write_position(&position, &puzzle),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn each_way_to_type_marks_reads_alike() {
        let typed = "[Layer]\nShaded = { 'r1c1, R4C4' = true, r1c2 = false }\ntotal.grid = 12\n\
            role.r2c2 = 2\ntilt.r1c1 = -1\nsecret = ['r2c2 r1c1']\n\
            track = { 'r1c2 r1c1 r2c1' = 1, 'r2c2 r1c2' = 1, 'r3c4 r3c3' = 0 }";
        assert_eq!(rewritten(TIDY), TIDY);
        assert_eq!(rewritten(typed), TIDY);
    }

    #[test]
    fn a_mark_that_is_wrongly_typed_is_pointed_at() {
        for (marks, cause) in [
            ("shade.r1c1 = 1", "no layer `shade`; did you mean `shaded`?"),
            ("shaded.r1c1 = 2", "`shaded` is from 0 to 1"),
            ("shaded.r5c1 = 1", "off the grid"),
            ("shaded = \"x...\\n....\\n....\\n....\"", "`x` at r1c1 is not a number"),
            ("track.r1c1 = 1", "on pairs of cells"),
            ("track = ['r1c1 r2c2']", "r1c1 and r2c2 share no side"),
            ("secret = ['r1c1 r1c3']", "not a king's move apart"),
            ("track = { 'r1c1 r1c2' = 1, 'r1c2 r1c1' = 0 }", "given as both 1 and 0"),
            ("total.r1c1 = 1", "one number for the whole grid"),
            ("role.r1c1 = 'farmr'", "did you mean `farmer`?"),
        ] {
            let error = rewritten(&format!("[layers]\n{marks}"));
            assert!(error.contains(cause) && error.contains('^'), "{error}");
        }
    }

    #[test]
    fn a_layer_that_is_wrongly_declared_or_used_is_pointed_at() {
        let using = |require: &str| {
            format!(
                "[layer.t]\non = 'sides'\n[kind.k]\nrequire = '{require}'\n[[rule]]\nkind = 'k'"
            )
        };
        for (tables, cause) in [
            ("[layer.t]\non = 'side'".to_owned(), "did you mean `sides`?"),
            ("[layer.t]\nvalue = [0, 1]".to_owned(), "did you mean `values`?"),
            ("[layer.t]\nvalues = [1, 0]".to_owned(), "least value first"),
            ("[layer]\non = 'cells'".to_owned(), "such as [layer.shaded]"),
            ("[layer.t]\n[unknown]\nt = [0, 1]".to_owned(), "`t` is defined twice"),
            (using("t(grid[0])"), "takes 2"),
            (using("t(grid[0], grid[5])"), "r1c1 and r2c2 do not"),
        ] {
            let error = read_puzzle(&format!("size = 4\n{tables}"), "p").unwrap_err().to_string();
            assert!(error.contains(cause) && error.contains('^'), "{error}");
        }
    }

    #[test]
    fn a_solution_holds_whole_layers_and_keeps_them_when_sealed() {
        let text = format!(
            "{PUZZLE}[solution]\ndigits = \"\"\"\n1234\n3412\n2143\n4321\"\"\"\n\
             layers = {{ shaded = [], track = ['r1c1 r1c2'], total = 3 }}"
        );
        let puzzle = read_puzzle(&text, "p").unwrap();
        let layers = &puzzle.solution.as_ref().unwrap().layers;
        assert_eq!(
            ["shaded", "track", "total", "tilt"].map(|it| layers.of(it).count()),
            [16, 24, 1, 0]
        );
        let sealed = write_puzzle(&puzzle);
        assert!(!sealed.contains("r1c2"), "{sealed}");
        assert_eq!(read_puzzle(&sealed, "p").unwrap().solution, puzzle.solution);
    }
}
