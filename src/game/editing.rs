//! What each edit makes of the marks.

use std::collections::BTreeSet;

use super::aids::{seen_digits, strike};
use super::edit::plain_line;
use super::{BoardCell, EdgeMark, Edit, Game, MAX_NOTE, Marks, Mode, Refusal, Symbol};
use crate::coach::hint::Finding;
use crate::grid::{Cell, CellMap, Digit, DigitSet, Edge, Paint, Regions, Step};

/// The marks as they would be after `edit`.
pub(super) fn edited(game: &Game, edit: Edit) -> Result<Marks, Refusal> {
    let (marks, selected) = (game.marks().clone(), game.selection().cells());
    let mut editing = Editing { game, marks, selected };
    editing.make(edit)?;
    Ok(editing.marks)
}

/// An edit in progress: the unchanged game, and a working copy of its marks.
pub(super) struct Editing<'a> {
    pub game: &'a Game,
    pub marks: Marks,
    pub selected: BTreeSet<Cell>,
}

impl Editing<'_> {
    fn make(&mut self, edit: Edit) -> Result<(), Refusal> {
        match edit {
            Edit::Digit(digit) => self.toggle_digit(digit)?,
            Edit::Corner(digit) => self.toggle_pencil(digit, |marks| &mut marks.corner)?,
            Edit::Centre(digit) => self.toggle_pencil(digit, |marks| &mut marks.position.centre)?,
            Edit::Colour(colour) => toggle(&mut self.marks.colours, &self.selected, colour),
            Edit::Paint(paint) => self.toggle_paint(paint),
            Edit::Delete(cells, mode) => self.delete(mode, &cells),
            Edit::Jot(cells, mode, symbol) => self.jot(cells, mode, symbol)?,
            Edit::ToggleSide(side, mark) => self.toggle_edges(&self.edges(&[side]), mark)?,
            Edit::Repaint(paint) => self.paint(&self.cursors_fragment(), Some(paint)),
            Edit::Outline => self.outline()?,
            Edit::Note(text) => self.note(&plain_line(&text, MAX_NOTE)?),
            Edit::Layer(name, value) => self.set_selected(&name, value)?,
            Edit::ToggleLayer(name, value) => self.toggle_layer(&name, value)?,
            Edit::CycleLayer(name) => self.cycle_layer(&name)?,
            Edit::SetLayer(name, place, value) => self.set_layer(&name, place, value)?,
            Edit::Draw(places, pen, mark) => self.draw(&places, pen, mark)?,
            Edit::Erase(place) => self.erase_pen_marks(|at| at == place),
            Edit::FillCandidates => self.fill_candidates(),
            Edit::ClearRuledOut => self.clear_ruled_out(),
            Edit::Brush(cells, paint) => self.paint(&self.playable(cells)?, paint),
            Edit::SetEdge(edge, mark) => self.marks.set_edge(edge, mark),
            Edit::Place(cell, digit) => self.place(&self.open(self.playable([cell])?)?, digit)?,
            Edit::Follow(findings) => findings.iter().try_for_each(|it| self.follow(it))?,
        }
        Ok(())
    }

    fn follow(&mut self, finding: &Finding) -> Result<(), Refusal> {
        match *finding {
            Finding::Digit(cell, digit) => return self.make(Edit::Place(cell, digit)),
            Finding::Elimination { cell, lost, .. } => strike(&mut self.marks, cell, lost),
            _ => {}
        }
        finding.mark(&mut self.marks.position);
        Ok(())
    }

    /// Those of `cells` that take a digit. Refused if none does.
    fn playable(&self, cells: impl IntoIterator<Item = Cell>) -> Result<BTreeSet<Cell>, Refusal> {
        some_of(cells, |cell| self.game.puzzle().grid.is_playable(cell), Refusal::OffGrid)
    }

    fn open(&self, cells: BTreeSet<Cell>) -> Result<BTreeSet<Cell>, Refusal> {
        some_of(cells, |cell| self.game.given(cell).is_none(), Refusal::Given)
    }

    pub(super) fn playable_selection(&self) -> Result<BTreeSet<Cell>, Refusal> {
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
        let is_empty = |cell: Cell| self.game.entry(cell.into()).is_none();
        let cells = some_of(self.playable_selection()?, is_empty, Refusal::Filled)?;
        toggle(layer(&mut self.marks), &cells, digit);
        Ok(())
    }

    fn toggle_paint(&mut self, paint: Paint) {
        let all_have_it =
            self.selected.iter().all(|&c| self.marks.position.paints[c] == Some(paint));
        self.paint(&self.selected.clone(), (!all_have_it).then_some(paint));
    }

    pub(super) fn paint(&mut self, cells: &BTreeSet<Cell>, paint: Option<Paint>) {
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

    pub(super) fn in_grid(&self, cells: &BTreeSet<BoardCell>) -> BTreeSet<Cell> {
        cells.iter().filter_map(|cell| cell.in_grid(self.game.puzzle().grid.shape)).collect()
    }

    /// Toggles a jotted symbol in the cells. One that is written large replaces the player's digit.
    fn jot(
        &mut self,
        mut cells: BTreeSet<BoardCell>,
        mode: Mode,
        symbol: Symbol,
    ) -> Result<(), Refusal> {
        let (game, shape) = (self.game, self.game.puzzle().grid.shape);
        match mode {
            Mode::Colour => {}
            Mode::Corner | Mode::Centre => {
                cells = some_of(cells, |cell| game.entry(cell).is_none(), Refusal::Filled)?;
            }
            _ => {
                let given = |cell: BoardCell| game.given(cell.in_grid(shape)?);
                cells = some_of(cells, |cell| given(cell).is_none(), Refusal::Given)?;
                self.in_grid(&cells).iter().for_each(|&it| self.marks.position.digits[it] = None);
            }
        }
        let has_it = |cell| game.marks().jottings.get(cell).is_some_and(|it| it.has(mode, symbol));
        let is_wanted = !cells.iter().all(has_it) || self.marks.position != *game.position();
        for cell in cells {
            self.marks.jot(cell, |jotting| jotting.set(mode, symbol, is_wanted));
        }
        Ok(())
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

    fn fill_candidates(&mut self) {
        let puzzle = &self.game.seen();
        let seen = seen_digits(puzzle, &self.marks.position);
        for cell in puzzle.grid.cells() {
            let is_wanted = self.selected.len() == 1 || self.selected.contains(&cell);
            if is_wanted
                && self.game.digit(cell).is_none()
                && self.marks.position.centre[cell].is_empty()
            {
                self.marks.position.centre[cell] = puzzle.grid.digits - seen[cell];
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
fn some_of<C: Copy + Ord>(
    cells: impl IntoIterator<Item = C>,
    test: impl Fn(C) -> bool,
    refusal: Refusal,
) -> Result<BTreeSet<C>, Refusal> {
    let passed: BTreeSet<C> = cells.into_iter().filter(|&cell| test(cell)).collect();
    if passed.is_empty() { Err(refusal) } else { Ok(passed) }
}

fn toggle(layer: &mut CellMap<DigitSet>, cells: &BTreeSet<Cell>, digit: Digit) {
    let all_have_it = cells.iter().all(|&cell| layer[cell].contains(digit));
    for &cell in cells {
        if all_have_it { layer[cell].remove(digit) } else { layer[cell].insert(digit) }
    }
}
