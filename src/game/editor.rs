//! What each edit makes of the marks.

use std::collections::BTreeSet;

use super::aids::{seen_digits, strike};
use super::edit::plain_line;
use super::{EdgeMark, Edit, Game, Layer, MAX_NOTE, Marks, Refusal};
use crate::formula::Values;
use crate::grid::{Cell, CellMap, Digit, DigitSet, Edge, Paint, Regions, Step};

/// The marks as they would be after `edit`.
pub(super) fn edited(game: &Game, edit: Edit) -> Result<Marks, Refusal> {
    let (marks, selected) = (game.marks().clone(), game.selection().cells());
    let mut editor = Editor { game, marks, selected };
    editor.make(edit)?;
    Ok(editor.marks)
}

struct Editor<'a> {
    game: &'a Game,
    marks: Marks,
    selected: BTreeSet<Cell>,
}

impl Editor<'_> {
    fn make(&mut self, edit: Edit) -> Result<(), Refusal> {
        match edit {
            Edit::Digit(digit) => self.toggle_digit(digit)?,
            Edit::Corner(digit) => self.toggle_pencil(digit, |marks| &mut marks.corner)?,
            Edit::Centre(digit) => self.toggle_pencil(digit, |marks| &mut marks.centre)?,
            Edit::Colour(colour) => toggle(&mut self.marks.colours, &self.selected, colour),
            Edit::Paint(paint) => self.toggle_paint(paint),
            Edit::Delete(layer) => self.delete(layer),
            Edit::ToggleSide(side, mark) => self.toggle_edges(&self.edges(&[side]), mark)?,
            Edit::Repaint(paint) => self.paint(&self.cursors_fragment(), Some(paint)),
            Edit::Outline => self.outline()?,
            Edit::Note(text) => self.note(&plain_line(&text, MAX_NOTE)?),
            Edit::Choice(name, value) => self.choose(name, value)?,
            Edit::CycleChoice(name) => self.cycle_choice(name)?,
            Edit::FillCandidates => self.fill_candidates(),
            Edit::ClearRuledOut => self.clear_ruled_out(),
            Edit::Brush(cells, paint) => self.paint(&self.playable(cells)?, paint),
            Edit::SetEdge(edge, mark) => self.marks.set_edge(edge, mark),
            Edit::Place(cell, digit) => self.place(&self.open(self.playable([cell])?)?, digit)?,
        }
        Ok(())
    }

    /// Those of `cells` that take a digit, unless none does.
    fn playable(&self, cells: impl IntoIterator<Item = Cell>) -> Result<BTreeSet<Cell>, Refusal> {
        some_of(cells, |cell| self.game.puzzle().grid.is_playable(cell), Refusal::OffGrid)
    }

    fn open(&self, cells: BTreeSet<Cell>) -> Result<BTreeSet<Cell>, Refusal> {
        some_of(cells, |cell| self.game.given(cell).is_none(), Refusal::Given)
    }

    fn playable_selection(&self) -> Result<BTreeSet<Cell>, Refusal> {
        self.playable(self.selected.iter().copied())
    }

    fn vet(&self, digit: Digit) -> Result<(), Refusal> {
        let digits = self.game.puzzle().grid.digits;
        if digits.contains(digit) { Ok(()) } else { Err(Refusal::NoSuchDigit(digit)) }
    }

    fn toggle_digit(&mut self, digit: Digit) -> Result<(), Refusal> {
        let cells = self.open(self.playable_selection()?)?;
        let digits = &mut self.marks.position.digits;
        if cells.iter().any(|&cell| digits[cell] != Some(digit)) {
            return self.place(&cells, digit);
        }
        cells.iter().for_each(|&cell| digits[cell] = None);
        Ok(())
    }

    fn place(&mut self, cells: &BTreeSet<Cell>, digit: Digit) -> Result<(), Refusal> {
        self.vet(digit)?;
        cells.iter().for_each(|&cell| self.marks.position.digits[cell] = Some(digit));
        if self.game.habits.clear_marks {
            let puzzle = &self.game.seen();
            let before = seen_digits(puzzle, self.game.position());
            for (cell, &seen) in seen_digits(puzzle, &self.marks.position).iter() {
                strike(&mut self.marks, cell, (seen - before[cell]) & DigitSet::only(digit));
            }
        }
        Ok(())
    }

    fn toggle_pencil(
        &mut self,
        digit: Digit,
        layer: fn(&mut Marks) -> &mut CellMap<DigitSet>,
    ) -> Result<(), Refusal> {
        self.vet(digit)?;
        let is_empty = |cell| self.game.digit(cell).is_none();
        let cells = some_of(self.playable_selection()?, is_empty, Refusal::Filled)?;
        toggle(layer(&mut self.marks), &cells, digit);
        Ok(())
    }

    fn toggle_paint(&mut self, paint: Paint) {
        let all_have_it =
            self.selected.iter().all(|&c| self.marks.position.paints[c] == Some(paint));
        self.paint(&self.selected.clone(), (!all_have_it).then_some(paint));
    }

    fn paint(&mut self, cells: &BTreeSet<Cell>, paint: Option<Paint>) {
        let before = &self.game.position().paints;
        cells.iter().for_each(|&cell| self.marks.position.paints[cell] = paint);
        if !self.game.habits.paint_walls {
            return;
        }
        let meet = |paints: &CellMap<Option<Paint>>, edge: Edge| {
            let (a, b) = edge.cells();
            paints[a].zip(paints[b]).is_some_and(|(a, b)| a != b)
        };
        let shape = before.shape();
        let sides = cells.iter().flat_map(|&cell| Step::ORTHOGONAL.map(|s| shape.edge(cell, s)));
        for edge in sides.flatten() {
            match (self.marks.edge(edge), meet(&self.marks.position.paints, edge)) {
                (None, true) => self.marks.set_edge(edge, Some(EdgeMark::Wall)),
                (Some(EdgeMark::Wall), false) if meet(before, edge) => {
                    self.marks.set_edge(edge, None);
                }
                _ => {}
            }
        }
    }

    fn cursors_fragment(&self) -> BTreeSet<Cell> {
        let (puzzle, cursor) = (self.game.seen(), self.game.selection().cursor);
        let paints = &self.marks.position.paints;
        // Where the regions are not the player's to find, paint is only a colour.
        match (&puzzle.grid.regions, paints[cursor]) {
            (Regions::Chaos, _) | (Regions::Fixed(_), None) => puzzle
                .knowledge(&self.marks.position)
                .fragments
                .of(cursor)
                .iter()
                .copied()
                .collect(),
            (Regions::None, None) => BTreeSet::from([cursor]),
            (_, Some(paint)) => {
                paints.filled().filter(|&(_, other)| other == paint).map(|(cell, _)| cell).collect()
            }
        }
    }

    fn delete(&mut self, own: Layer) {
        use Layer::{Centre, Colour, Corner, Digit, Edge, Paint};
        let cleared = |editor: &Self| editor.marks != *editor.game.marks();
        match own {
            Paint => self.paint(&self.selected.clone(), None),
            Edge => {
                for edge in self.edges(&Step::ORTHOGONAL) {
                    self.marks.set_edge(edge, None);
                }
            }
            _ => self.clear(own),
        }
        for layer in [Digit, Centre, Corner, Colour] {
            if !cleared(self) {
                self.clear(layer);
            }
        }
        if !cleared(self) {
            self.clear_annotations();
        }
        if !cleared(self) {
            self.clear(Paint);
        }
    }

    /// Clears what the selected cells show of a layer. A digit hides pencil marks.
    fn clear(&mut self, layer: Layer) {
        for &cell in &self.selected {
            let is_empty = self.game.digit(cell).is_none();
            match layer {
                Layer::Digit => self.marks.position.digits[cell] = None,
                Layer::Corner if is_empty => self.marks.corner[cell] = DigitSet::EMPTY,
                Layer::Centre if is_empty => self.marks.centre[cell] = DigitSet::EMPTY,
                Layer::Colour => self.marks.colours[cell] = DigitSet::EMPTY,
                Layer::Paint => self.marks.position.paints[cell] = None,
                Layer::Corner | Layer::Centre | Layer::Edge => {}
            }
        }
    }

    fn clear_annotations(&mut self) {
        self.note("");
        for (name, place, _) in self.game.position().layers.iter() {
            if place.cell().is_some_and(|cell| self.selected.contains(&cell)) {
                self.marks.position.layers.set(name, place, None);
            }
        }
    }

    /// The edges on some sides of the selected cells.
    fn edges(&self, sides: &[Step]) -> Vec<Edge> {
        let shape = self.game.puzzle().grid.shape;
        let around = |&cell: &Cell| sides.iter().filter_map(move |&side| shape.edge(cell, side));
        self.selected.iter().flat_map(around).collect()
    }

    fn toggle_edges(&mut self, edges: &[Edge], mark: EdgeMark) -> Result<(), Refusal> {
        let all_have_it = edges.iter().all(|&edge| self.marks.edge(edge) == Some(mark));
        edges.iter().for_each(|&edge| self.marks.set_edge(edge, (!all_have_it).then_some(mark)));
        if edges.is_empty() { Err(Refusal::Rim) } else { Ok(()) }
    }

    fn outline(&mut self) -> Result<(), Refusal> {
        let mut edges = self.edges(&Step::ORTHOGONAL);
        edges.retain(|edge| {
            let (a, b) = edge.cells();
            self.selected.contains(&a) != self.selected.contains(&b)
        });
        self.toggle_edges(&edges, EdgeMark::Wall)
    }

    fn note(&mut self, text: &str) {
        for &cell in &self.selected {
            self.marks.set_note(cell, text.to_owned());
        }
    }

    fn choose(&mut self, name: String, value: Option<i64>) -> Result<(), Refusal> {
        let range = self.choice_range(&name)?;
        if let Some(value) = value.filter(|&value| !range.contains(value)) {
            return Err(Refusal::NoSuchValue(name, value));
        }
        for cell in self.playable_selection()? {
            self.marks.position.layers.set(&name, cell, value);
        }
        Ok(())
    }

    fn cycle_choice(&mut self, name: String) -> Result<(), Refusal> {
        let range = self.choice_range(&name)?;
        let next = match self.marks.position.layers.get(&name, self.game.selection().cursor) {
            None => Some(range.high()),
            Some(value) => (range.low()..value).rfind(|&lower| range.contains(lower)),
        };
        self.choose(name, next)
    }

    fn choice_range(&self, name: &str) -> Result<Values, Refusal> {
        let formula = &self.game.puzzle().rulebook.formula;
        let id = formula.layer_named(name).ok_or_else(|| Refusal::NoSuchChoice(name.to_owned()))?;
        Ok(formula.layer_range(id))
    }

    fn fill_candidates(&mut self) {
        let puzzle = &self.game.seen();
        let seen = seen_digits(puzzle, &self.marks.position);
        for cell in puzzle.grid.cells() {
            let is_wanted = self.selected.len() == 1 || self.selected.contains(&cell);
            if is_wanted && self.game.digit(cell).is_none() && self.marks.centre[cell].is_empty() {
                self.marks.centre[cell] = puzzle.grid.digits - seen[cell];
            }
        }
    }

    fn clear_ruled_out(&mut self) {
        for (cell, &digits) in self.game.ruled_out().iter() {
            strike(&mut self.marks, cell, digits);
        }
    }
}

/// The cells that pass `test`, or `refusal` if none does.
fn some_of(
    cells: impl IntoIterator<Item = Cell>,
    test: impl Fn(Cell) -> bool,
    refusal: Refusal,
) -> Result<BTreeSet<Cell>, Refusal> {
    let passed: BTreeSet<Cell> = cells.into_iter().filter(|&cell| test(cell)).collect();
    if passed.is_empty() { Err(refusal) } else { Ok(passed) }
}

fn toggle(layer: &mut CellMap<DigitSet>, cells: &BTreeSet<Cell>, digit: Digit) {
    let all_have_it = cells.iter().all(|&cell| layer[cell].contains(digit));
    for &cell in cells {
        if all_have_it { layer[cell].remove(digit) } else { layer[cell].insert(digit) }
    }
}
