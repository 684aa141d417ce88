//! What the mouse does to the board.

use std::mem::replace;

use crossterm::event::{MouseButton, MouseEventKind};

use super::hand::Hand;
use super::pen::{Pen, Tracer};
use crate::game::{EdgeMark, Edit, Game, Layer, Selection};
use crate::grid::{Cell, Edge, Paint};
use crate::ui::aim::Aim;
use crate::ui::drag::{CellDrag, Clicks, by_corners, by_sides};
use crate::ui::event::Pointer;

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
    Through(CellDrag, Tool),
    Along(Tracer),
}

#[derive(Debug, Default)]
pub struct Mouse {
    drag: Option<Drag>,
    clicks: Clicks,
}

impl Mouse {
    pub fn handle(&mut self, event: &Pointer, aim: Aim, hand: &mut Hand, game: &mut Game) {
        match (event.kind, &mut self.drag) {
            (MouseEventKind::Drag(_), Some(drag)) => {
                self.clicks.drag_to(aim);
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
            game.select(game.selection().including(cell, adds));
            let tool = if adds { Tool::Select } else { Tool::Deselect };
            return Some(Drag::Through(CellDrag(cell), tool));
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
        let is_double = !is_right && self.clicks.is_double(cell);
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
        Some(Drag::Through(CellDrag(cell), tool))
    }
}

impl Drag {
    fn go_to(&mut self, aim: Aim, game: &mut Game) {
        match self {
            Self::Along(tracer) => tracer.go_to(aim, game),
            Self::Through(drag, tool) => {
                drag.go_to(aim).into_iter().for_each(|(from, to)| tool.pass(from, to, game));
            }
        }
    }

    fn end_at(&mut self, aim: Aim, game: &mut Game) {
        match self {
            Self::Along(tracer) => {
                tracer.go_to(aim, game);
                tracer.lift(game);
            }
            Self::Through(drag, tool) => {
                drag.end_at(aim).into_iter().for_each(|(from, to)| tool.pass(from, to, game));
            }
        }
    }
}

impl Tool {
    fn pass(&mut self, mut from: Cell, to: Cell, game: &mut Game) {
        match self {
            Self::Select | Self::Deselect => {
                for cell in by_corners(from, to) {
                    game.select(game.selection().including(cell, *self == Self::Select));
                }
                return;
            }
            Self::Paint(paint) => {
                // Passing over a hole in the grid is no mistake.
                let _ = game.edit(Edit::Brush([vec![from], by_sides(from, to)].concat(), *paint));
            }
            Self::Join(pen) => {
                for next in by_sides(from, to) {
                    pen.draw(Edge::between(replace(&mut from, next), next), game);
                }
            }
        }
        game.select(Selection::only(to));
    }
}
