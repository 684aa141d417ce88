//! Cells, directions and regions.

use itertools::Itertools;

use super::value::ListItem;
use super::{Fault, Unrolled, Unroller, Value, wrong_type};
use crate::formula::Truth;
use crate::grid::{Cell, Shape, Step};
use crate::rules::Reads;
use crate::rules::language::syntax::Sequence;
use crate::rules::language::vocabulary::Builtin;

/// Cells.
impl Unroller<'_> {
    pub(super) fn cells(&mut self, cells: impl IntoIterator<Item = Cell>) -> Unrolled {
        self.list_of(cells, |_, cell| Ok(Value::Cell(cell)))
    }

    /// The grid's cells, grouped in the order of `key`.
    pub(super) fn lines<Key: Ord>(&mut self, key: impl Fn(Cell) -> Key) -> Unrolled {
        let cells = self.f.grid().cells().sorted_by_key(|&cell| key(cell)).collect_vec();
        let lines = cells.chunk_by(|&a, &b| key(a) == key(b));
        self.list_of(lines, |u, line| u.cells(line.iter().copied()))
    }

    pub(super) fn boxes(&mut self) -> Unrolled {
        self.need_fixed_regions("boxes")?;
        let grid = self.f.grid();
        let members = grid.cells().filter_map(|cell| Some((grid.region_of(cell)?, cell)));
        let members = members.sorted().collect_vec();
        let boxes = members.chunk_by(|a, b| a.0 == b.0);
        self.list_of(boxes, |u, members| u.cells(members.iter().map(|&(_, cell)| cell)))
    }

    pub(super) fn at_cell(
        &mut self,
        cell: &Value,
        mut work: impl FnMut(&mut Self, Cell) -> Unrolled,
    ) -> Unrolled {
        self.for_each_case(cell, |u, value| match *value {
            Value::Cell(cell) => work(u, cell),
            _ => Err(wrong_type("a cell", value)),
        })
    }

    pub(super) fn about_cell(&mut self, what: Builtin, cell: Cell) -> Value {
        let what = match (what, self.clue.and_then(|subject| subject.clue.reads())) {
            (Builtin::Digit, Some(Reads::Values)) => Builtin::Value,
            (Builtin::Value, Some(Reads::Digits)) => Builtin::Digit,
            _ => what,
        };
        match (what, self.values) {
            (Builtin::Row, _) => self.integer(i64::from(cell.row) + 1),
            (Builtin::Col, _) => self.integer(i64::from(cell.col) + 1),
            (Builtin::Value, Some(values)) => {
                let is_valueless = self.valueless.get(&cell).copied().unwrap_or(Truth::FALSE);
                self.raise(is_valueless, Fault::Valueless);
                Value::Number(values[cell])
            }
            _ => Value::Number(self.f.digit(cell)),
        }
    }

    pub(super) fn in_box(&mut self, what: Builtin, cell: Cell) -> Unrolled {
        self.need_fixed_regions(what.name())?;
        self.spend(self.f.grid().shape.area() / 16)?;
        let grid = self.f.grid();
        let region = grid.region_of(cell).ok_or_else(|| format!("{cell} is in no box"))?;
        let is_before = |&other: &Cell| other < cell && grid.region_of(other) == Some(region);
        let number = match what {
            Builtin::Box => region.0.into(),
            _ => grid.cells().filter(is_before).count(),
        };
        Ok(self.integer(number as i64 + 1))
    }

    fn need_fixed_regions(&self, word: &str) -> Unrolled<()> {
        if self.f.grid().is_chaos() {
            let advice = "use `same`, `run` or `regions`";
            return Err(format!("`{word}` needs fixed regions; under chaos, {advice}").into());
        }
        Ok(())
    }
}

/// Directions.
impl Unroller<'_> {
    pub(super) fn direction(&mut self, step: Step) -> Unrolled {
        let pair = [step.down, step.right].map(|part| ListItem::always(self.integer(part.into())));
        self.list(Sequence::Tuple, pair.into())
    }

    /// Applies `work` to each step that a direction may be.
    pub(super) fn along(
        &mut self,
        direction: &Value,
        mut work: impl FnMut(&mut Self, Step) -> Unrolled,
    ) -> Unrolled {
        // Clamping changes nothing, since a step this long already leaves any grid.
        let reach = i64::from(Shape::MAX_SIDE);
        let part = |length: i64| length.clamp(-reach, reach) as i8;
        self.for_each_case(direction, |u, direction| {
            let pair = super::list::stored(direction).ok().filter(|list| list.is_fixed);
            let Some([down, right]) = pair.map(|list| &list.items[..]) else {
                return Err(wrong_type("a direction", direction));
            };
            let (down, right) = (u.number(&down.value)?, u.number(&right.value)?);
            u.for_each_integer(down, |u, down| {
                u.for_each_integer(right, |u, right| work(u, Step::new(part(down), part(right))))
            })
        })
    }

    pub(super) fn near(&mut self, cell: &Value, directions: &Value) -> Unrolled {
        if directions.describe() == "a direction" {
            return Err(wrong_type("a list of directions, such as `[N]`", directions));
        }
        let directions = self.items(directions)?;
        self.at_cell(cell, |u, cell| {
            let mut found = Vec::new();
            for direction in &directions {
                let one_or_none = u.along(&direction.value, |u, step| {
                    let grid = u.f.grid();
                    u.cells(grid.shape.step(cell, step).filter(|&there| grid.is_playable(there)))
                })?;
                for item in u.items(&one_or_none)? {
                    found.push(ListItem::when(u.both(direction.present, item.present), item.value));
                }
            }
            u.list(Sequence::List, found)
        })
    }

    pub(super) fn ray(&mut self, cell: &Value, direction: &Value) -> Unrolled {
        self.at_cell(cell, |u, cell| {
            u.along(direction, |u, step| u.cells(u.beyond_cell(cell, step)))
        })
    }

    fn beyond_cell(&self, cell: Cell, step: Step) -> Vec<Cell> {
        let grid = self.f.grid();
        grid.shape.ray(cell, step).take_while(|&cell| grid.is_playable(cell)).collect()
    }
}

/// Regions.
impl Unroller<'_> {
    pub(super) fn same(&mut self, a: &Value, b: &Value) -> Unrolled<Truth> {
        self.relate(a, b, |u, a, b| match (a, b) {
            (&Value::Cell(a), &Value::Cell(b)) => Ok(u.f.same(a, b)),
            (Value::Cell(_), other) | (other, _) => Err(wrong_type("a cell", other)),
        })
    }

    /// The cells after `cell` in a direction, while they stay in its region. Each is present only
    /// if the one before is, so that a sum over them has the form of `Formula::run_total`.
    pub(super) fn run(&mut self, cell: &Value, direction: &Value) -> Unrolled {
        self.at_cell(cell, |u, cell| {
            u.along(direction, |u, step| {
                let (mut items, mut last, mut present) = (Vec::new(), cell, Truth::TRUE);
                for next in u.beyond_cell(cell, step) {
                    let goes_on = u.f.same(last, next);
                    (last, present) = (next, u.both(present, goes_on));
                    items.push(ListItem::when(present, Value::Cell(next)));
                }
                u.list(Sequence::List, items)
            })
        })
    }

    pub(super) fn count_regions(&mut self, cells: &Value) -> Unrolled {
        let items = self.items(cells)?;
        if let Some(only) = items.first() {
            self.same(&only.value, &only.value)?;
        }
        self.count_classes(&items, Self::same).map(Value::Number)
    }
}
