//! What the keys do to the board: the mode, the cursor, and keys that wait for a second one.

use crossterm::event::KeyCode;

use super::Said;
use crate::game::{EdgeMark, Edit, Game, Layer, Selection};
use crate::grid::{Cell, Digit, Paint};
use crate::ui::commands::Command;
use crate::ui::event::Input;
use crate::ui::selector::Selector;
use crate::ui::widgets::Notice;

/// What a number is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Enter(Layer),
    Fill,
}

/// What the next key is to supply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Awaited {
    Side(EdgeMark),
    Paint,
    /// The last figure of a number, after so many tens.
    Units(u8, Purpose),
}

#[derive(Clone, Debug)]
pub struct Hand {
    pub mode: Layer,
    pub awaited: Option<Awaited>,
    /// The paint that moving spreads.
    pub brush: Option<Paint>,
    /// The paint that was chosen for the next drag.
    pub loaded: Option<Paint>,
    selector: Selector,
}

impl Default for Hand {
    fn default() -> Self {
        Self {
            mode: Layer::Digit,
            awaited: None,
            brush: None,
            loaded: None,
            selector: Selector::default(),
        }
    }
}

impl Hand {
    pub fn run(&mut self, command: Command, game: &mut Game) -> Said {
        let cursor = game.selection().cursor;
        let shape = game.puzzle().grid.shape;
        match command {
            Command::Move(step) | Command::Extend(step) if self.brush.is_some() => {
                return self.spread(shape.step(cursor, step)?, game);
            }
            Command::SelectAlike => self.select(game.alike(cursor, self.mode), game),
            Command::Mode(mode) => self.mode = mode,
            Command::NextMode => self.mode = next_mode(self.mode),
            Command::Number(number, chord) => {
                return self.number(number, Purpose::Enter(chord.unwrap_or(self.mode)), game);
            }
            Command::Wall => self.awaited = Some(Awaited::Side(EdgeMark::Wall)),
            Command::Join => self.awaited = Some(Awaited::Side(EdgeMark::Join)),
            Command::Fill => self.awaited = Some(Awaited::Paint),
            Command::Brush => return self.toggle_brush(game),
            Command::Clear => return self.edit(Edit::Delete(self.mode), game),
            Command::Outline => return self.edit(Edit::Outline, game),
            _ => {
                game.select(self.selector.run(command, game.selection(), shape)?);
                return (command == Command::Pin).then(|| self.selector.pin_notice(cursor));
            }
        }
        None
    }

    /// Gives a waiting key its second one. Any other cancels it, and does nothing itself.
    pub fn complete(
        &mut self,
        awaited: Awaited,
        input: &Input,
        command: Option<Command>,
        game: &mut Game,
    ) -> Said {
        match (awaited, command) {
            (Awaited::Side(mark), Some(Command::Move(side) | Command::Extend(side))) => {
                self.edit(Edit::ToggleSide(side, mark), game)
            }
            (Awaited::Paint, Some(Command::Number(number, _))) => {
                self.number(number, Purpose::Fill, game)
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

    /// Pins have done their work once an edit used them; left on, they would catch the next digit.
    pub fn edit(&mut self, edit: Edit, game: &mut Game) -> Said {
        self.selector.unpin();
        game.edit(edit).err().map(Notice::refusal)
    }

    pub fn select(&mut self, selection: Selection, game: &mut Game) {
        self.selector.unpin();
        game.select(selection);
    }

    pub fn put_down(&mut self, game: &mut Game) {
        self.brush = None;
        game.end_stroke();
    }

    /// Whether a command leaves the brush in hand.
    pub fn keeps_brush(command: Command) -> bool {
        use Command::{Brush, Extend, Move, NextLayer, Number, PageDown, PageUp, Panel, Zoom};
        matches!(
            command,
            Move(_)
                | Extend(_)
                | Number(_, None)
                | Brush
                | Panel
                | PageUp
                | PageDown
                | NextLayer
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

    fn number(&mut self, number: u8, purpose: Purpose, game: &mut Game) -> Said {
        let has_tens = match purpose {
            Purpose::Enter(Layer::Paint) | Purpose::Fill => true,
            Purpose::Enter(Layer::Colour | Layer::Edge) => false,
            Purpose::Enter(_) => game.puzzle().grid.digits.highest() >= Digit::new(10),
        };
        if number == 0 && has_tens {
            self.awaited = Some(Awaited::Units(1, purpose));
            return None;
        }
        self.apply(number, purpose, game)
    }

    fn apply(&mut self, number: u8, purpose: Purpose, game: &mut Game) -> Said {
        let (digit, paint) = (Digit::new(number), usize::from(number).checked_sub(1));
        let paint = paint.and_then(Paint::nth);
        let edit = match purpose {
            Purpose::Fill => paint.map(Edit::Repaint),
            Purpose::Enter(Layer::Paint) if self.brush.is_some() => {
                self.brush = paint.or(self.brush);
                return self.spread(game.selection().cursor, game);
            }
            Purpose::Enter(Layer::Paint) => {
                self.loaded = paint;
                paint.map(Edit::Paint)
            }
            // Edge mode is for the mouse, and leaves the keys free for digits.
            Purpose::Enter(Layer::Digit | Layer::Edge) => digit.map(Edit::Digit),
            Purpose::Enter(Layer::Corner) => digit.map(Edit::Corner),
            Purpose::Enter(Layer::Centre) => digit.map(Edit::Centre),
            Purpose::Enter(Layer::Colour) => digit.filter(|_| number > 0).map(Edit::Colour),
        };
        match edit {
            Some(edit) => self.edit(edit, game),
            None => Some(Notice::refusal(format!("there is no {number} to enter"))),
        }
    }

    fn toggle_brush(&mut self, game: &mut Game) -> Said {
        if self.mode != Layer::Paint || self.brush.is_some() {
            self.put_down(game);
            return None;
        }
        let cursor = game.selection().cursor;
        self.loaded = None;
        self.brush = Some(self.paint_from(cursor, game)?);
        game.begin_stroke();
        self.spread(cursor, game)
    }

    fn spread(&mut self, to: Cell, game: &mut Game) -> Said {
        game.select(Selection::only(to));
        self.edit(Edit::Brush(vec![to], self.brush), game)
    }
}

fn next_mode(mode: Layer) -> Layer {
    match mode {
        Layer::Digit => Layer::Corner,
        Layer::Corner => Layer::Centre,
        Layer::Centre => Layer::Colour,
        Layer::Colour | Layer::Paint | Layer::Edge => Layer::Digit,
    }
}
