//! What the keys do to the board: the mode, the cursor, and keys that wait for a second one.

use std::collections::BTreeSet;

use crossterm::event::KeyCode;

use super::Said;
use super::margin::MarginCursor;
use super::numbers::NumberUse;
use crate::game::{BoardCell, EdgeMark, Edit, Game, Mode, Pen, Selection, Symbol};
use crate::grid::{Cell, Paint, Step};
use crate::ui::commands::Command;
use crate::ui::input::Input;
use crate::ui::selector::Selector;
use crate::ui::widgets::Notice;

/// What the next key is to supply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Awaited {
    Side(EdgeMark),
    PenSide,
    Cross,
    Letter,
    Paint,
    /// The last figure of a number, after so many tens.
    Units(u8, NumberUse),
}

/// What the cursor marks as it moves, while the brush is down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    Paint(Paint),
    /// A value of the layer that is being marked. `None` erases.
    Value(Option<i64>),
    Pen,
}

#[derive(Clone, Debug)]
pub struct Tools {
    pub mode: Mode,
    pub awaited: Option<Awaited>,
    pub brush: Option<Brush>,
    /// The paint that was chosen for the next drag.
    pub loaded: Option<Paint>,
    pub pen: Pen,
    /// Which of the puzzle's layers the layer mode marks.
    pub(super) layer_index: usize,
    pub margin: MarginCursor,
    selector: Selector,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            mode: Mode::Digit,
            awaited: None,
            brush: None,
            loaded: None,
            pen: Pen::FIRST,
            layer_index: 0,
            margin: MarginCursor::default(),
            selector: Selector::default(),
        }
    }
}

impl Tools {
    pub fn run(&mut self, command: Command, game: &mut Game) -> Said {
        let (cursor, shape) = (game.selection().cursor, game.puzzle().grid.shape);
        match command {
            Command::Move(step) | Command::Extend(step) if self.brush.is_some() => {
                return self.move_brush(step, game);
            }
            Command::Extend(step) if self.mode == Mode::Pen => return self.draw_step(step, game),
            Command::Move(step) | Command::Extend(step) if self.crosses_margin(step, game) => {
                self.step_in_margin(step, matches!(command, Command::Extend(_)), game);
            }
            Command::SelectAlike => self.select(game.alike(cursor, self.mode), game),
            Command::Mode(Mode::Layer) => return self.next_layer(game),
            Command::Mode(mode) => self.mode = mode,
            Command::NextMode => self.mode = next_mode(self.mode),
            Command::Number(number, chord) => {
                return self.number(number, NumberUse::Enter(chord.unwrap_or(self.mode)), game);
            }
            Command::Wall => self.awaited = Some(Awaited::Side(EdgeMark::Wall)),
            Command::Join => self.awaited = Some(Awaited::Side(EdgeMark::Join)),
            Command::Fill => self.awaited = Some(Awaited::Paint),
            Command::PenSide => self.awaited = Some(Awaited::PenSide),
            Command::Cross => self.awaited = Some(Awaited::Cross),
            Command::Letter => self.awaited = Some(Awaited::Letter),
            Command::Ring => return self.cycle_ring(game),
            Command::Margin => self.toggle_margin(game),
            Command::Brush => return self.toggle_brush(game),
            Command::Clear => return self.edit(Edit::Delete(self.cells(game), self.mode), game),
            Command::Outline if self.mode == Mode::Pen => return self.outline_with_pen(game),
            Command::Outline => return self.edit(Edit::Outline, game),
            _ => {
                game.select(self.selector.run(command, game.selection(), shape)?);
                return (command == Command::Pin).then(|| self.selector.pin_notice(cursor));
            }
        }
        None
    }

    /// Takes the key that was awaited. An unsuitable key cancels the wait, and does nothing else.
    pub fn complete(
        &mut self,
        awaited: Awaited,
        input: &Input,
        command: Option<Command>,
        game: &mut Game,
    ) -> Said {
        match (awaited, command) {
            (Awaited::Letter, _) => self.write_letter(letter(input, command)?, game),
            (Awaited::Side(mark), Some(Command::Move(side) | Command::Extend(side))) => {
                self.edit(Edit::ToggleSide(side, mark), game)
            }
            (Awaited::PenSide, Some(Command::Move(side) | Command::Extend(side))) => {
                self.draw_side(side, game)
            }
            (Awaited::Cross, Some(command)) => self.cross(command.direction()?, game),
            (Awaited::Paint, Some(Command::Number(number, _))) => {
                self.number(number, NumberUse::Fill, game)
            }
            (Awaited::Units(tens, purpose), Some(Command::Number(units, _))) => {
                self.apply(tens * 10 + units, purpose, game)
            }
            (Awaited::Units(1, purpose), _) if input.is(KeyCode::Enter) => {
                self.apply(0, purpose, game)
            }
            (Awaited::Units(tens @ 1..=2, purpose), _) if input.is(KeyCode::Char('.')) => {
                self.awaited = Some(Awaited::Units(tens + 1, purpose));
                None
            }
            _ => None,
        }
    }

    /// Makes an edit and clears the pins, or the next digit would go into the pinned cells too.
    pub fn edit(&mut self, edit: Edit, game: &mut Game) -> Said {
        self.selector.unpin();
        game.edit(edit).err().map(Notice::refusal)
    }

    pub fn select(&mut self, selection: Selection, game: &mut Game) {
        self.selector.unpin();
        self.margin.leave();
        game.select(selection);
    }

    /// Where the cursor is, in the grid or in the margin.
    pub fn cursor(&self, game: &Game) -> BoardCell {
        self.margin.cursor.unwrap_or(game.selection().cursor.into())
    }

    /// What is selected, in the grid or in the margin.
    pub fn cells(&self, game: &Game) -> BTreeSet<BoardCell> {
        match self.margin.cursor {
            Some(_) => self.margin.selection.clone(),
            None => game.selection().cells().into_iter().map(Into::into).collect(),
        }
    }

    pub fn lift_brush(&mut self, game: &mut Game) {
        self.brush = None;
        game.end_stroke();
    }

    /// Whether a command leaves the brush down.
    pub fn keeps_brush(command: Command) -> bool {
        use Command::{Brush, Extend, Move, NextShownFirst, Number, PageDown, PageUp, Panel, Zoom};
        matches!(
            command,
            Move(_)
                | Extend(_)
                | Number(_, None)
                | Brush
                | Panel
                | PageUp
                | PageDown
                | NextShownFirst
                | Zoom
        )
    }

    /// The paint that a stroke from `cell` spreads.
    pub fn paint_from(&self, cell: Cell, game: &Game) -> Option<Paint> {
        game.position().paints[cell].or(self.next_paint(game))
    }

    /// The paint for a stroke from a bare cell: the one just chosen, or else one not in use.
    pub fn next_paint(&self, game: &Game) -> Option<Paint> {
        let is_unused = |paint: &Paint| game.position().paints.filled().all(|(_, p)| p != *paint);
        self.loaded.or_else(|| (0..).map_while(Paint::nth).find(is_unused))
    }

    fn write_letter(&mut self, letter: char, game: &mut Game) -> Said {
        let is_pencil = matches!(self.mode, Mode::Corner | Mode::Centre);
        let mode = if is_pencil { self.mode } else { Mode::Digit };
        self.edit(Edit::Jot(self.cells(game), mode, Symbol::Letter(letter)), game)
    }

    fn toggle_brush(&mut self, game: &mut Game) -> Said {
        let cursor = game.selection().cursor;
        let brush = match self.mode {
            _ if self.brush.is_some() => None,
            Mode::Pen => Some(Brush::Pen),
            Mode::Layer => Some(Brush::Value(self.value_from(cursor, game))),
            Mode::Paint => {
                self.loaded = None;
                self.paint_from(cursor, game).map(Brush::Paint)
            }
            _ => None,
        };
        self.lift_brush(game);
        self.brush = Some(brush?);
        game.begin_stroke();
        self.spread(cursor, game)
    }

    fn move_brush(&mut self, step: Step, game: &mut Game) -> Said {
        match self.brush {
            Some(Brush::Pen) => self.draw_step(step, game),
            _ => self.spread(game.puzzle().grid.shape.step(game.selection().cursor, step)?, game),
        }
    }

    /// Moves the cursor to a cell, and marks that with the brush.
    pub(super) fn spread(&mut self, to: Cell, game: &mut Game) -> Said {
        let edit = match self.brush? {
            Brush::Paint(paint) => Edit::Brush(vec![to], Some(paint)),
            Brush::Value(value) => Edit::Layer(self.layer(game)?.name.clone(), value),
            Brush::Pen => return None,
        };
        self.select(Selection::only(to), game);
        self.edit(edit, game)
    }
}

/// The letter that was typed or clicked. The numbers stand for A to I, as they do in SudokuPad.
fn letter(input: &Input, command: Option<Command>) -> Option<char> {
    match (command, input) {
        (Some(Command::Write(letter)), _) => Some(letter),
        (Some(Command::Number(number @ 1.., _)), _) => Some(char::from(b'A' + number - 1)),
        (_, Input::Key(key, _)) => {
            key.character().filter(char::is_ascii_alphabetic).map(|it| it.to_ascii_uppercase())
        }
        _ => None,
    }
}

fn next_mode(mode: Mode) -> Mode {
    match mode {
        Mode::Digit => Mode::Corner,
        Mode::Corner => Mode::Centre,
        Mode::Centre => Mode::Colour,
        Mode::Colour | Mode::Paint | Mode::Edge | Mode::Pen | Mode::Layer => Mode::Digit,
    }
}
