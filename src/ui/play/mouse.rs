//! What the mouse does to the board.

use std::mem::replace;
use std::time::{Duration, Instant};

use crossterm::event::{MouseButton, MouseEventKind};

use super::hand::{Hand, selection_near};
use super::pen::{Pen, Tracer};
use super::trail;
use crate::game::{EdgeMark, Edit, Game, Layer, Selection};
use crate::grid::{Cell, Edge, Paint};
use crate::ui::aim::{Aim, Hit};
use crate::ui::event::Pointer;

const DOUBLE_CLICK: Duration = Duration::from_millis(500);

/// What a drag does to the cells that it passes through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tool {
    Select,
    Deselect,
    Paint(Option<Paint>),
    Join(Pen),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Drag {
    Through(Cell, Tool),
    Along(Tracer),
}

#[derive(Debug, Default)]
pub struct Mouse {
    drag: Option<Drag>,
    last_click: Option<(Cell, Instant)>,
}

impl Mouse {
    pub fn handle(&mut self, event: &Pointer, aim: Aim, hand: &mut Hand, game: &mut Game) {
        match (event.kind, &mut self.drag) {
            (MouseEventKind::Drag(_), Some(drag)) => {
                self.last_click.take_if(|(cell, _)| aim.cell() != Some(*cell));
                drag.go_to(aim, game);
            }
            (MouseEventKind::Up(_), Some(drag)) => {
                drag.end_at(aim, game);
                self.let_go(game);
            }
            (MouseEventKind::Drag(_), None) if aim.cell().is_none() => {}
            // tmux can lose the press that began a drag.
            (MouseEventKind::Down(button) | MouseEventKind::Drag(button), _) => {
                hand.put_down(game);
                let is_chord = !event.modifiers.is_empty();
                self.drag = self.press(aim, button == MouseButton::Right, is_chord, hand, game);
            }
            _ => {}
        }
    }

    pub fn let_go(&mut self, game: &mut Game) {
        if self.drag.take().is_some() {
            game.end_stroke();
        }
    }

    fn press(
        &mut self,
        aim: Aim,
        is_right: bool,
        is_chord: bool,
        hand: &mut Hand,
        game: &mut Game,
    ) -> Option<Drag> {
        let Some(cell) = aim.cell() else {
            hand.select(Selection::only(game.selection().cursor), game);
            return None;
        };
        if is_chord || is_right && !matches!(hand.mode, Layer::Paint | Layer::Edge) {
            let adds = !game.selection().cells().contains(&cell);
            include(cell, adds, game);
            return Some(Drag::Through(cell, if adds { Tool::Select } else { Tool::Deselect }));
        }
        let pen = |mark| if is_right { Pen::Sets(None) } else { Pen::Undecided(mark) };
        let tracer = Tracer::new(pen(EdgeMark::Wall), aim);
        if let Some(tracer) = tracer.filter(|_| hand.mode == Layer::Edge) {
            game.begin_stroke();
            return Some(Drag::Along(tracer));
        }
        let mut tool = match hand.mode {
            Layer::Edge => Tool::Join(pen(EdgeMark::Join)),
            Layer::Paint => Tool::Paint(hand.paint_from(cell, game).filter(|_| !is_right)),
            _ => Tool::Select,
        };
        let is_double = !is_right && self.is_double_click(cell);
        hand.select(
            if is_double { game.alike(cell, hand.mode) } else { Selection::only(cell) },
            game,
        );
        hand.loaded = None;
        game.begin_stroke();
        // A left click only moves the cursor, even in paint mode, so that a number can follow it.
        if is_right {
            tool.pass(cell, cell, game);
        }
        Some(Drag::Through(cell, tool))
    }

    fn is_double_click(&mut self, cell: Cell) -> bool {
        let earlier = self.last_click.replace((cell, Instant::now()));
        let is_double =
            earlier.is_some_and(|(at, when)| at == cell && when.elapsed() < DOUBLE_CLICK);
        self.last_click.take_if(|_| is_double);
        is_double
    }
}

impl Drag {
    /// Grid lines are dead zones to a drag through cells, so that a diagonal takes no neighbours.
    fn go_to(&mut self, aim: Aim, game: &mut Game) {
        match (self, aim.hit()) {
            (Self::Along(tracer), _) => tracer.go_to(aim, game),
            (Self::Through(at, tool), Some(Hit::Cell(to))) => tool.pass(replace(at, to), to, game),
            (Self::Through(..), _) => {}
        }
    }

    /// A fast drag counts even if it ends in a dead zone.
    fn end_at(&mut self, aim: Aim, game: &mut Game) {
        match (self, aim.cell()) {
            (Self::Along(tracer), _) => {
                tracer.go_to(aim, game);
                tracer.lift(game);
            }
            (Self::Through(at, tool), Some(to))
                if to.distance(*at) > usize::from(aim.hit() != Some(Hit::Cell(to))) =>
            {
                tool.pass(*at, to, game);
            }
            (Self::Through(..), _) => {}
        }
    }
}

impl Tool {
    fn pass(&mut self, mut from: Cell, to: Cell, game: &mut Game) {
        match self {
            Self::Select | Self::Deselect => {
                let passed = trail::by_corners(from, to).into_iter();
                return passed.for_each(|cell| include(cell, *self == Self::Select, game));
            }
            Self::Paint(paint) => {
                // Passing over a hole in the grid is no mistake.
                let _ = game
                    .edit(Edit::Brush([vec![from], trail::by_sides(from, to)].concat(), *paint));
            }
            Self::Join(pen) => {
                for next in trail::by_sides(from, to) {
                    pen.draw(Edge::between(replace(&mut from, next), next), game);
                }
            }
        }
        game.select(Selection::only(to));
    }
}

/// Adds a cell to the selection, or takes it out.
fn include(cell: Cell, adds: bool, game: &mut Game) {
    let (mut cells, cursor) = (game.selection().cells(), game.selection().cursor);
    cells.remove(&cell);
    cells.extend(adds.then_some(cell));
    game.select(selection_near(if adds { cell } else { cursor }, cells));
}
