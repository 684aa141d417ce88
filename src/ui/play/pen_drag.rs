//! Drawing with the mouse.

use super::line_drag::{LineDrag, StrokeMark};
use super::margin::is_in_reach;
use super::pen_keys::draws_diagonals;
use super::tools::Tools;
use crate::game::{BoardCell, Edit, Game, PenMark, PenPlace};
use crate::grid::{Cell, Step};
use crate::ui::aim::{Aim, GridPoint, Hit};
use crate::ui::drag::{by_corners, by_sides};

/// A drag between centres or along the lines, whichever it began on. A click marks what it is on.
#[derive(Clone, Debug, PartialEq)]
pub struct PenDrag {
    pressed: Aim,
    /// `None` for the eraser, which takes away the marks of every pen.
    mark: Option<StrokeMark<PenMark>>,
    along: Option<LineDrag>,
    /// The cells that the drag has left, each with the mark that the link onwards from it had
    /// before, so that going back can restore it.
    left: Vec<(BoardCell, Option<PenMark>)>,
    at: BoardCell,
    has_drawn: bool,
}

impl PenDrag {
    /// A pen that marks a layer always draws between centres, even if pressed on a grid line, since
    /// only such links belong to the layer.
    pub fn new(aim: Aim, at: BoardCell, erases: bool, tools: &Tools, game: &Game) -> Self {
        let is_free = erases || tools.pen.layer(game.puzzle()).is_none();
        Self {
            pressed: aim,
            mark: (!erases).then_some(StrokeMark::Undecided(PenMark::Drawn)),
            along: LineDrag::new(aim).filter(|_| is_free),
            left: Vec::new(),
            at,
            has_drawn: false,
        }
    }

    pub fn go_to(&mut self, aim: Aim, tools: &mut Tools, game: &mut Game) {
        if let Some(along) = &mut self.along {
            for side in along.go_to(aim) {
                self.draw(side_between(side), tools, game);
            }
            return;
        }
        // The corners of a cell are ignored, so that a diagonal drag does not pick up the cells
        // beside its path.
        let off = aim.point - BoardCell::under(aim.point).centre();
        if off.row.abs() + off.col.abs() < 0.5 {
            self.pass_to(aim, tools, game);
        }
    }

    pub fn lift(&mut self, aim: Aim, tools: &mut Tools, game: &mut Game) {
        self.go_to(aim, tools, game);
        match self.along {
            Some(along) if along.clicked().is_some() => self.click(tools, game),
            Some(mut along) => {
                along.finish().into_iter().for_each(|it| self.draw(side_between(it), tools, game));
            }
            None if !self.has_drawn
                && BoardCell::under(aim.point) == BoardCell::under(self.pressed.point) =>
            {
                self.click(tools, game);
            }
            None if aim.side().is_none() => self.pass_to(aim, tools, game),
            None => {}
        }
    }

    /// A click toggles an X on a side, or cycles a cell through O, X and nothing. The eraser clears
    /// what is there.
    fn click(&self, tools: &mut Tools, game: &mut Game) {
        let side = self.pressed.side().map(side_between);
        let link = side.map(|side| PenPlace::link(side.cells()[0], side.cells()[1]));
        match (self.mark, link) {
            _ if matches!(self.pressed.hit(), Some(Hit::Corner(_))) => {}
            (Some(_), Some(link)) => _ = tools.toggle(vec![link], PenMark::Crossed, game),
            (Some(_), None) => _ = tools.cycle_ring(game),
            (None, _) => {
                for at in [side, link.or(Some(PenPlace::Cell(self.at)))].into_iter().flatten() {
                    tools.edit(Edit::Erase(at), game);
                }
            }
        }
    }

    /// Draws on to the cell under the pointer. Going back over the last step undoes it.
    fn pass_to(&mut self, aim: Aim, tools: &mut Tools, game: &mut Game) {
        let to = BoardCell::under(aim.point);
        let is_in_grid = to.in_grid(aim.shape).is_some();
        let is_in_margin = tools.margin.is_open || tools.margin.cursor.is_some();
        if !aim.is_in_view || !(is_in_grid || is_in_margin && is_in_reach(to, game)) {
            return;
        }
        for next in way(self.at, to, self.mark.is_none() || draws_diagonals(tools.pen, game)) {
            let (from, link) = (self.at, PenPlace::link(self.at, next));
            match self.left.pop_if(|(cell, _)| *cell == next && self.mark.is_some()) {
                Some((_, before)) => {
                    _ = tools.edit(Edit::Draw(vec![link], tools.pen, before), game)
                }
                None => {
                    self.left.push((from, tools.mark_at(link, game)));
                    self.draw(link, tools, game);
                }
            }
            self.at = next;
            tools.go_to(next, false, game);
        }
    }

    fn draw(&mut self, at: PenPlace, tools: &mut Tools, game: &mut Game) {
        self.has_drawn = true;
        let edit = match &mut self.mark {
            Some(mark) => Edit::Draw(vec![at], tools.pen, mark.over(tools.mark_at(at, game))),
            None => Edit::Erase(at),
        };
        tools.edit(edit, game);
    }
}

/// The side that runs between two neighbouring corners.
fn side_between([a, b]: [GridPoint; 2]) -> PenPlace {
    let after = BoardCell::from(Cell::new(a.row.min(b.row), a.col.min(b.col)));
    PenPlace::side(after.moved(if a.row == b.row { Step::N } else { Step::W }), after)
}

/// The cells after `from` on the way to `to`.
fn way(from: BoardCell, to: BoardCell, has_diagonals: bool) -> Vec<BoardCell> {
    // `by_corners` and `by_sides` take no negative coordinates, so shift by the margin's width.
    let shift = Step::new(BoardCell::MARGIN, BoardCell::MARGIN);
    let [from, to] = [from, to].map(|it| it.moved(shift));
    let [from, to] = [from, to].map(|it| Cell::new(it.row.cast_unsigned(), it.col.cast_unsigned()));
    let way = if has_diagonals { by_corners(from, to) } else { by_sides(from, to) };
    way.into_iter().map(|cell| BoardCell::from(cell).moved(shift.back())).collect()
}
