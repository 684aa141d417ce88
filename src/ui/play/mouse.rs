//! What the mouse does to the board.

use std::mem::replace;

use crossterm::event::{MouseButton, MouseEventKind};

use super::line_drag::{LineDrag, StrokeMark};
use super::margin::is_in_reach;
use super::pen_drag::PenDrag;
use super::tools::Tools;
use crate::game::{BoardCell, EdgeMark, Edit, Game, Mode, Selection};
use crate::grid::{Cell, Edge, Layer, Paint};
use crate::picture::geometry::Bounds;
use crate::ui::aim::{Aim, GridPoint, Hit};
use crate::ui::drag::{CellDrag, Clicks, by_corners, by_sides};
use crate::ui::input::Pointer;

/// How many cells past the rim a click has to be, to be meant for a margin that is not open.
const CLEAR_OF_RIM: f32 = 0.3;

/// What a drag does to the cells that it passes through.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Effect {
    Select,
    Deselect,
    Paint(Option<Paint>),
    Join(StrokeMark<EdgeMark>),
    /// Sets the named layer to a value. If the pointer never leaves its first cell, the `Edit` is
    /// made instead.
    Mark(String, Option<i64>, Option<Edit>),
}

#[derive(Clone, Debug, PartialEq)]
enum Drag {
    Through(CellDrag, Effect),
    Walls(LineDrag, StrokeMark<EdgeMark>),
    Pen(PenDrag),
    /// A drag that selects cells of the margin.
    Margin,
}

#[derive(Debug, Default)]
pub struct Mouse {
    drag: Option<Drag>,
    clicks: Clicks,
}

impl Mouse {
    pub fn handle(&mut self, event: &Pointer, aim: Aim, tools: &mut Tools, game: &mut Game) {
        match (event.kind, &mut self.drag) {
            (MouseEventKind::Drag(_), Some(drag)) => {
                self.clicks.drag_to(aim);
                drag.go_to(aim, tools, game);
            }
            (MouseEventKind::Up(_), Some(drag)) => {
                drag.end_at(aim, tools, game);
                self.let_go(game);
            }
            (MouseEventKind::Drag(_), None) if aim.cell().is_none() => {}
            // tmux can lose the press that began a drag.
            (MouseEventKind::Down(button) | MouseEventKind::Drag(button), _) => {
                tools.lift_brush(game);
                let is_chord = !event.modifiers.is_empty();
                self.drag = self.press(aim, button == MouseButton::Right, is_chord, tools, game);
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
        tools: &mut Tools,
        game: &mut Game,
    ) -> Option<Drag> {
        let Some(at) = aim.cell().map(Into::into).or_else(|| margin_cell(aim, tools, game)) else {
            tools.select(Selection::only(game.selection().cursor), game);
            return None;
        };
        if tools.mode == Mode::Pen && !is_chord {
            tools.go_to(at, false, game);
            game.begin_stroke();
            return Some(Drag::Pen(PenDrag::new(aim, at, is_right, tools, game)));
        }
        let Some(cell) = aim.cell() else {
            tools.go_to(at, is_chord || is_right, game);
            return Some(Drag::Margin);
        };
        tools.margin.leave();
        if is_chord || is_right && !matches!(tools.mode, Mode::Paint | Mode::Edge | Mode::Layer) {
            let adds = !game.selection().cells().contains(&cell);
            game.select(game.selection().including(cell, adds));
            let effect = if adds { Effect::Select } else { Effect::Deselect };
            return Some(Drag::Through(CellDrag(cell), effect));
        }
        let mark =
            |mark| if is_right { StrokeMark::Sets(None) } else { StrokeMark::Undecided(mark) };
        let is_on_wall = tools.mode == Mode::Edge && aim.hit() != Some(Hit::Cell(cell));
        if let Some(along) = LineDrag::new(aim).filter(|_| is_on_wall) {
            game.begin_stroke();
            return Some(Drag::Walls(along, mark(EdgeMark::Wall)));
        }
        let mut effect = match (tools.mode, tools.layer(game).map(|layer| layer.name.clone())) {
            (Mode::Edge, _) => Effect::Join(mark(EdgeMark::Join)),
            (Mode::Paint, _) => Effect::Paint(tools.paint_from(cell, game).filter(|_| !is_right)),
            (Mode::Layer, Some(name)) if is_right => {
                let is_off = game.position().layers.get(&name, cell) == Some(Layer::OFF);
                let has_off = tools.layer(game).is_some_and(Layer::is_flag);
                Effect::Mark(name, (has_off && !is_off).then_some(Layer::OFF), None)
            }
            (Mode::Layer, Some(name)) => Effect::Mark(
                name.clone(),
                tools.value_from(cell, game),
                Some(Edit::CycleLayer(name)),
            ),
            _ => Effect::Select,
        };
        let is_double = !is_right && tools.mode != Mode::Layer && self.clicks.is_double(cell);
        let selection =
            if is_double { game.alike(cell, tools.mode) } else { Selection::only(cell) };
        tools.select(selection, game);
        tools.loaded = None;
        game.begin_stroke();
        // A left click only moves the cursor, even in paint mode, so that a number can follow it.
        if is_right {
            effect.pass(cell, cell, game);
        }
        Some(Drag::Through(CellDrag(cell), effect))
    }
}

/// The cell of the margin under the pointer, where the board shows one.
fn margin_cell(aim: Aim, tools: &Tools, game: &Game) -> Option<BoardCell> {
    let rim =
        Bounds::of_grid(aim.shape).grown(if tools.margin.is_open { 0.0 } else { CLEAR_OF_RIM });
    let cell = BoardCell::under(aim.point);
    (aim.is_in_view && !rim.contains(aim.point) && is_in_reach(cell, game)).then_some(cell)
}

impl Drag {
    fn go_to(&mut self, aim: Aim, tools: &mut Tools, game: &mut Game) {
        match self {
            Self::Walls(along, mark) => draw_walls(along.go_to(aim), mark, game),
            Self::Pen(drag) => drag.go_to(aim, tools, game),
            Self::Margin => {
                _ = margin_cell(aim, tools, game).inspect(|&it| tools.go_to(it, true, game))
            }
            Self::Through(drag, effect) => {
                let moved = drag.go_to(aim).filter(|(from, to)| from != to);
                moved.into_iter().for_each(|(from, to)| effect.pass(from, to, game));
            }
        }
    }

    fn end_at(&mut self, aim: Aim, tools: &mut Tools, game: &mut Game) {
        match self {
            Self::Walls(along, mark) => {
                draw_walls(along.go_to(aim), mark, game);
                draw_walls(
                    along.clicked().map_or_else(|| along.finish(), |it| vec![it]),
                    mark,
                    game,
                );
            }
            Self::Pen(drag) => drag.lift(aim, tools, game),
            Self::Margin => {}
            Self::Through(drag, effect) => {
                drag.end_at(aim).into_iter().for_each(|(from, to)| effect.pass(from, to, game));
                if let Effect::Mark(_, _, Some(click)) = effect {
                    tools.edit(click.clone(), game);
                }
            }
        }
    }
}

fn draw_walls(sides: Vec<[GridPoint; 2]>, mark: &mut StrokeMark<EdgeMark>, game: &mut Game) {
    let shape = game.puzzle().grid.shape;
    sides.into_iter().for_each(|[a, b]| mark_edge(a.edge_to(b, shape), mark, game));
}

/// `edge` is `None` along the rim, where a drag draws nothing and gets no complaint.
fn mark_edge(edge: Option<Edge>, mark: &mut StrokeMark<EdgeMark>, game: &mut Game) {
    if let Some(edge) = edge {
        let _ = game.edit(Edit::SetEdge(edge, mark.over(game.marks().edge(edge))));
    }
}

impl Effect {
    /// Applies the effect to the cells from `from` to `to`. Refused edits are ignored, since a drag
    /// may well pass over a hole in the grid.
    fn pass(&mut self, mut from: Cell, to: Cell, game: &mut Game) {
        let passed = [vec![from], by_sides(from, to)].concat();
        match self {
            Self::Select | Self::Deselect => {
                for cell in by_corners(from, to) {
                    game.select(game.selection().including(cell, *self == Self::Select));
                }
                return;
            }
            Self::Paint(paint) => _ = game.edit(Edit::Brush(passed, *paint)),
            Self::Mark(name, value, click) => {
                *click = None;
                for cell in passed {
                    let _ = game.edit(Edit::SetLayer(name.clone(), cell.into(), *value));
                }
            }
            Self::Join(mark) => {
                for &next in &passed[1..] {
                    mark_edge(Edge::between(replace(&mut from, next), next), mark, game);
                }
            }
        }
        game.select(Selection::only(to));
    }
}
