//! Drawing with the keys.

use itertools::{Itertools, iproduct};

use super::Said;
use super::margin::is_in_reach;
use super::tools::Tools;
use crate::game::{Edit, Game, Pen, PenMark, PenPlace};
use crate::grid::{On, Step};
use crate::ui::widgets::Notice;

/// Whether a pen may draw diagonally. The pen of a layer on sides may not, since the line would
/// look like a part of the layer without being one.
pub fn draws_diagonals(pen: Pen, game: &Game) -> bool {
    pen.layer(game.puzzle()).is_none_or(|layer| layer.on == On::Steps)
}

impl Tools {
    /// Moves the cursor and draws the way, or erases it if it is drawn already.
    pub(super) fn draw_step(&mut self, step: Step, game: &mut Game) -> Said {
        let (from, to) = (self.cursor(game), self.cursor(game).moved(step));
        let is_in_grid = to.in_grid(game.puzzle().grid.shape).is_some();
        (is_in_grid || self.crosses_margin(step, game) && is_in_reach(to, game)).then_some(())?;
        self.refuse_diagonal(step, game).or_else(|| {
            let said = self.toggle(vec![PenPlace::link(from, to)], PenMark::Drawn, game);
            self.go_to(to, false, game);
            said
        })
    }

    pub(super) fn draw_side(&mut self, side: Step, game: &mut Game) -> Said {
        let sides = self.cells(game).into_iter().map(|it| PenPlace::side(it, it.moved(side)));
        self.toggle(sides.collect(), PenMark::Drawn, game)
    }

    pub(super) fn outline_with_pen(&mut self, game: &mut Game) -> Said {
        let cells = self.cells(game);
        let pairs = iproduct!(&cells, Step::ORTHOGONAL).map(|(&it, side)| (it, it.moved(side)));
        let outer = pairs.filter(|(_, beyond)| !cells.contains(beyond));
        self.toggle(outer.map(|(a, b)| PenPlace::side(a, b)).collect(), PenMark::Drawn, game)
    }

    /// An X between each selected cell and its neighbour.
    pub(super) fn cross(&mut self, step: Step, game: &mut Game) -> Said {
        let links = self.cells(game).into_iter().map(|it| PenPlace::link(it, it.moved(step)));
        let links = links.collect_vec();
        self.refuse_diagonal(step, game).or_else(|| self.toggle(links, PenMark::Crossed, game))
    }

    /// An O, then an X, then nothing.
    pub(super) fn cycle_ring(&mut self, game: &mut Game) -> Said {
        let next = match self.mark_at(PenPlace::Cell(self.cursor(game)), game) {
            None => Some(PenMark::Drawn),
            Some(PenMark::Drawn) => Some(PenMark::Crossed),
            Some(PenMark::Crossed) => None,
        };
        let cells = self.cells(game).into_iter().map(PenPlace::Cell);
        self.edit(Edit::Draw(cells.collect(), self.pen, next), game)
    }

    /// Puts `mark` on all the places, or takes it off if they all have it already.
    pub(super) fn toggle(&mut self, places: Vec<PenPlace>, mark: PenMark, game: &mut Game) -> Said {
        let all_have_it = places.iter().all(|&at| self.mark_at(at, game) == Some(mark));
        self.edit(Edit::Draw(places, self.pen, (!all_have_it).then_some(mark)), game)
    }

    pub(super) fn mark_at(&self, at: PenPlace, game: &Game) -> Option<PenMark> {
        game.marks().pen_mark(at, self.pen, game.puzzle())
    }

    fn refuse_diagonal(&self, step: Step, game: &Game) -> Said {
        let is_refused = Step::DIAGONAL.contains(&step) && !draws_diagonals(self.pen, game);
        let name = self.pen.layer(game.puzzle()).filter(|_| is_refused)?.words();
        Some(Notice::refusal(format!("the {name} does not go diagonally; the other pens do")))
    }
}
