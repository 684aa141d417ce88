//! What the mouse does to the board.

use std::time::{Duration, Instant};

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::hand::{Hand, selection_near};
use super::trail;
use crate::game::{EdgeMark, Edit, Game, Layer, Selection};
use crate::grid::{Cell, Edge, Paint};
use crate::ui::board::{Geometry, Hit, Vertex};
use crate::ui::event::pointer;

const DOUBLE_CLICK: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Drag {
    Select {
        adds: bool,
        at: Cell,
    },
    Paint {
        paint: Option<Paint>,
        at: Cell,
    },
    Join {
        pen: Pen,
        at: Cell,
    },
    /// `strayed` while the pointer is inside a cell, where the lines that it crosses are not meant.
    Wall {
        pen: Pen,
        at: Vertex,
        strayed: bool,
    },
}

/// The first edge of a stroke decides whether all of it draws or erases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pen {
    Undecided(EdgeMark),
    Sets(Option<EdgeMark>),
}

#[derive(Debug, Default)]
pub struct Mouse {
    drag: Option<Drag>,
    last_click: Option<(Cell, Instant)>,
}

impl Mouse {
    pub fn handle(
        &mut self,
        event: &MouseEvent,
        board: &Geometry,
        hand: &mut Hand,
        game: &mut Game,
    ) {
        let at = pointer(event);
        match event.kind {
            MouseEventKind::Down(button) => self.press(event, button, board, hand, game),
            MouseEventKind::Drag(button) => {
                self.last_click.take_if(|(cell, _)| board.cell_at(at) != Some(*cell));
                match &mut self.drag {
                    Some(drag) => drag.go_to(at, board, game),
                    // tmux can lose the press.
                    None if board.cell_at(at).is_some() => {
                        self.press(event, button, board, hand, game)
                    }
                    None => {}
                }
            }
            MouseEventKind::Up(_) => {
                if let Some(mut drag) = self.drag {
                    drag.end_at(at, board, game);
                }
                self.let_go(game);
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
        event: &MouseEvent,
        button: MouseButton,
        board: &Geometry,
        hand: &mut Hand,
        game: &mut Game,
    ) {
        self.drag = None;
        hand.put_down(game);
        let (at, is_right) = (pointer(event), button == MouseButton::Right);
        let Some(cell) = board.cell_at(at) else {
            return hand.select(Selection::only(game.selection().cursor), game);
        };
        let is_chord = !event.modifiers.is_empty();
        let is_double = !is_right && !is_chord && self.is_double_click(cell);
        let pen = |mark| if is_right { Pen::Sets(None) } else { Pen::Undecided(mark) };
        let mut drag = match (hand.mode, board.hit(at), board.nearest_corner(at)) {
            (Layer::Edge, Some(Hit::Edge(_) | Hit::Corner(_)), Some(at)) if !is_chord => {
                Drag::Wall { pen: pen(EdgeMark::Wall), at, strayed: false }
            }
            _ if is_double => return hand.select(game.alike(cell, hand.mode), game),
            (Layer::Edge, ..) if !is_chord => Drag::Join { pen: pen(EdgeMark::Join), at: cell },
            (Layer::Paint, ..) if !is_chord => {
                Drag::Paint { paint: hand.paint_from(cell, game).filter(|_| !is_right), at: cell }
            }
            _ if is_chord || is_right => {
                let adds = !game.selection().cells().contains(&cell);
                include(cell, adds, game);
                self.drag = Some(Drag::Select { adds, at: cell });
                return;
            }
            _ => Drag::Select { adds: true, at: cell },
        };
        if !matches!(drag, Drag::Wall { .. }) {
            hand.select(Selection::only(cell), game);
        }
        game.begin_stroke();
        // A plain click in paint mode only moves the cursor, so that a number can follow it.
        if matches!(drag, Drag::Wall { .. } | Drag::Paint { paint: None, .. }) {
            drag.go_to(at, board, game);
        }
        hand.loaded = None;
        self.drag = Some(drag);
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
    /// Grid lines are dead zones to a drag through cells, and cells to a drag along lines.
    fn go_to(&mut self, pointer: Position, board: &Geometry, game: &mut Game) {
        match (board.hit(pointer), self) {
            (Some(Hit::Cell(_)), Self::Wall { strayed, .. }) => *strayed = true,
            (Some(Hit::Edge(_)), Self::Wall { strayed: strayed @ true, .. }) => *strayed = false,
            (Some(hit), Self::Wall { pen, at, strayed }) => {
                *strayed = false;
                let to = board.nearest_corner(pointer).unwrap_or(*at);
                let beside = [pointer.x.saturating_sub(1), pointer.x.saturating_add(1)];
                let is_by_corner = beside
                    .into_iter()
                    .any(|x| matches!(board.hit(Position { x, ..pointer }), Some(Hit::Corner(_))));
                // Overshooting a corner by one column must not start the next edge.
                let has_begun = *at != to || matches!(pen, Pen::Sets(Some(_)));
                pen.draw_lines(std::mem::replace(at, to), to, game);
                if let (Hit::Edge(edge), false) = (hit, is_by_corner && has_begun) {
                    pen.draw(edge, game);
                }
            }
            (Some(Hit::Cell(cell)), drag) => drag.enter(cell, game),
            _ => {}
        }
    }

    /// The place of release counts even if it is a dead zone.
    fn end_at(&mut self, pointer: Position, board: &Geometry, game: &mut Game) {
        match (self, board.nearest_corner(pointer), board.cell_at(pointer)) {
            (Self::Wall { pen, at, strayed: true }, Some(to), _) => pen.draw_lines(*at, to, game),
            (
                drag @ (Self::Select { .. } | Self::Paint { .. } | Self::Join { .. }),
                _,
                Some(cell),
            ) if cell.distance(game.selection().cursor) > 1 => {
                drag.enter(cell, game);
            }
            _ => {}
        }
    }

    fn enter(&mut self, cell: Cell, game: &mut Game) {
        match self {
            Self::Select { adds, at } => {
                let passed = trail::by_corners(std::mem::replace(at, cell), cell);
                return passed.into_iter().for_each(|cell| include(cell, *adds, game));
            }
            Self::Paint { paint, at } => {
                let from = std::mem::replace(at, cell);
                let cells = [vec![from], trail::by_sides(from, cell)].concat();
                // Passing over a hole in the grid is no mistake.
                let _ = game.edit(Edit::Brush(cells, *paint));
            }
            Self::Join { pen, at } => {
                for next in trail::by_sides(*at, cell) {
                    let edge = Edge::between(std::mem::replace(at, next), next);
                    edge.into_iter().for_each(|edge| pen.draw(edge, game));
                }
            }
            Self::Wall { .. } => return,
        }
        game.select(Selection::only(cell));
    }
}

impl Pen {
    fn draw(&mut self, edge: Edge, game: &mut Game) {
        let mark = match *self {
            Self::Undecided(mark) => Some(mark).filter(|_| game.marks().edge(edge) != Some(mark)),
            Self::Sets(mark) => mark,
        };
        *self = Self::Sets(mark);
        let _ = game.edit(Edit::SetEdge(edge, mark));
    }

    fn draw_lines(&mut self, mut from: Vertex, to: Vertex, game: &mut Game) {
        let shape = game.puzzle().grid.shape;
        for next in trail::by_sides(Cell::new(from.row, from.col), Cell::new(to.row, to.col)) {
            let next = Vertex { row: next.row, col: next.col };
            let edge = std::mem::replace(&mut from, next).edge_to(next, shape);
            edge.into_iter().for_each(|edge| self.draw(edge, game));
        }
    }
}

/// Adds a cell to the selection, or takes it out.
fn include(cell: Cell, adds: bool, game: &mut Game) {
    let (mut cells, cursor) = (game.selection().cells(), game.selection().cursor);
    let _ = if adds { cells.insert(cell) } else { cells.remove(&cell) };
    game.select(selection_near(if adds { cell } else { cursor }, cells));
}
