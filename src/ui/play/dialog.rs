//! The questions that a game puts to the player.

use crossterm::event::KeyCode;
use itertools::Itertools;
use ratatui::buffer::Buffer;

use crate::coach::Level;
use crate::english::{counted, sentence};
use crate::game::{Game, MAX_NOTE, MAX_NOTEPAD};
use crate::grid::{Layer, Place};
use crate::rules::{Clue, ClueId, Origin};
use crate::store::LEVELS;
use crate::ui::commands::Command;
use crate::ui::input::Input;
use crate::ui::theme::Theme;
use crate::ui::widgets::{Menu, MenuItem, Popup, Reply, Scroll, TextBox, clock};

/// Enough for any number that a puzzle can hold.
const LONGEST_NUMBER: usize = 12;

/// What the player asked for. Where text goes with it, [`PlayDialog::typed`] has that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlayChoice {
    Adopt,
    IsSolvable,
    BackToSolvable,
    Hint,
    Level(Level),
    Return(usize),
    DropCheckpoint(usize),
    Switch(Vec<ClueId>, bool),
    Layer(Layer, Place),
    Value(String, Place, Option<i64>),
    TypedValue(String, Place),
    Note,
    Notepad,
    Total,
}

enum Body {
    YesOrNo(String, PlayChoice),
    Line(TextBox, PlayChoice),
    Page(TextBox, PlayChoice),
    List(Menu<PlayChoice>),
}

pub struct PlayDialog {
    title: String,
    body: Body,
    /// The command that opened the dialog. Giving it again answers yes, returns to the chosen
    /// checkpoint, or moves down any other list.
    opener: Option<Command>,
}

impl PlayDialog {
    fn new(title: impl Into<String>, body: Body) -> Self {
        Self { title: title.into(), body, opener: None }
    }

    pub fn opened_by(self, command: Command) -> Self {
        Self { opener: Some(command), ..self }
    }

    pub fn offer() -> Self {
        let question = "You have a game on an earlier version of this puzzle. Carry it over, with its history and clock?";
        Self::new("The puzzle has changed", Body::YesOrNo(question.to_owned(), PlayChoice::Adopt))
    }

    pub fn spoiler(question: &str, answer: PlayChoice) -> Self {
        Self::new("This gives something away", Body::YesOrNo(question.to_owned(), answer))
    }

    pub fn note(game: &Game) -> Self {
        let cursor = game.selection().cursor;
        let note = game.marks().notes.get(&cursor).map_or("", String::as_str);
        Self::new(
            format!("Note on {cursor}"),
            Body::Line(TextBox::line(note, MAX_NOTE), PlayChoice::Note),
        )
    }

    pub fn notepad(game: &Game) -> Self {
        Self::new(
            "Notes",
            Body::Page(TextBox::page(game.notepad(), MAX_NOTEPAD), PlayChoice::Notepad),
        )
    }

    pub fn total() -> Self {
        Self::number("Total to make", PlayChoice::Total)
    }

    pub fn levels(game: &Game) -> Self {
        let items = (1..).zip(LEVELS).map(|(number, (name, level))| {
            let about = match level {
                Level::Off => "judge only the finished grid",
                Level::Basic => "repeats and the shape of regions",
                Level::Rules => "every rule, after every move",
                Level::Deep => "also say when no solution is left",
            };
            MenuItem::new(PlayChoice::Level(level), format!("{number} {name:6} {about}"), "")
        });
        let at = LEVELS.iter().position(|&(_, level)| level == game.level()).unwrap_or_default();
        Self::new("Checking", Body::List(Menu::new(items).starting_at(at)))
    }

    pub fn checkpoints(game: &Game) -> Self {
        let items = game.checkpoints().iter().enumerate().rev().map(|(index, checkpoint)| {
            let digits = counted(checkpoint.marks.position.digits.filled().count(), "digit");
            let detail = format!("{digits}  {}", clock(checkpoint.time));
            MenuItem::new(PlayChoice::Return(index), sentence(&checkpoint.name), detail)
        });
        Self::new("Return to", Body::List(Menu::new(items)))
    }

    pub fn list(title: String, items: Vec<MenuItem<PlayChoice>>) -> Self {
        Self::new(title, Body::List(Menu::new(items)))
    }

    pub fn number(title: impl Into<String>, answer: PlayChoice) -> Self {
        Self::new(title, Body::Line(TextBox::line("", LONGEST_NUMBER), answer))
    }

    /// A menu for switching inferred and taught rules on or off: each such clue under the cursor,
    /// then each kind as a whole. Clues that fog hides are not listed.
    pub fn inferred_rules(game: &Game, at: usize) -> Option<Self> {
        let (lit, cursor) = (game.lit(), game.selection().cursor);
        let is_seen =
            |clue: &Clue| lit.as_ref().is_none_or(|lit| clue.cells.iter().all(|&c| lit[c]));
        let clues = (0..).map(ClueId).zip(&game.original().clues);
        let inferred = clues.filter(|(_, clue)| clue.origin != Origin::Stated).collect_vec();
        let seen = || inferred.iter().filter(|(_, clue)| is_seen(clue));
        let item = |label: String, ids: Vec<ClueId>| {
            let on = ids.iter().filter(|&&id| game.is_rule_on(id)).count();
            let state = match on {
                0 => "off",
                _ if on < ids.len() => "some off",
                _ => "checked",
            };
            MenuItem::new(PlayChoice::Switch(ids, on == 0), sentence(&label), state)
        };
        let here = seen().filter(|(_, clue)| clue.cells.contains(&cursor));
        let here = here.map(|&(id, clue)| item(clue.to_string(), vec![id]));
        let kinds = seen().unique_by(|(_, clue)| &clue.kind.name).map(|(_, model)| {
            let alike = inferred.iter().filter(|(_, clue)| clue.kind.name == model.kind.name);
            let article = if model.cells.is_empty() { "the" } else { "every" };
            item(format!("{article} {}", model.kind.noun), alike.map(|&(id, _)| id).collect())
        });
        let menu = Menu::new(here.chain(kinds)).starting_at(at);
        (!menu.items.is_empty()).then(|| Self::new("Rules read or taught", Body::List(menu)))
    }

    pub fn typed(&self) -> String {
        match &self.body {
            Body::Line(editor, _) | Body::Page(editor, _) => editor.text(),
            Body::YesOrNo(..) | Body::List(_) => String::new(),
        }
    }

    /// The row that is chosen, in a list.
    pub fn place(&self) -> usize {
        if let Body::List(menu) = &self.body { menu.place() } else { 0 }
    }

    /// The notepad's text, if this dialog is editing it, so that it can be saved meanwhile.
    pub fn unkept_notes(&self) -> Option<String> {
        matches!(self.body, Body::Page(..)).then(|| self.typed())
    }

    pub fn handle(&mut self, input: &Input) -> Reply<PlayChoice> {
        let is_repeated = self.opener.is_some() && input.command() == self.opener;
        let is_yes = is_repeated || input.is(KeyCode::Enter) || input.is(KeyCode::Char('y'));
        let is_escape = input.is(KeyCode::Esc);
        match &mut self.body {
            Body::YesOrNo(_, answer) if is_yes => Reply::Done(answer.clone()),
            Body::YesOrNo(..) if is_escape || input.is(KeyCode::Char('n')) => Reply::Close,
            // Any other key closes a question that a command opened. An offer has no opener and is
            // made only once, so a stray key must not decline it.
            Body::YesOrNo(..) if self.opener.is_some() && matches!(input, Input::Key(..)) => {
                Reply::Close
            }
            Body::YesOrNo(..) => Reply::Stay,
            Body::Line(..) if is_escape => Reply::Close,
            Body::Line(_, answer) if input.is(KeyCode::Enter) => Reply::Done(answer.clone()),
            Body::Page(_, answer) if is_escape => Reply::Done(answer.clone()),
            Body::Line(editor, _) | Body::Page(editor, _) => {
                editor.handle(input);
                Reply::Stay
            }
            Body::List(menu) => match (input.command(), menu.chosen()) {
                (Some(Command::Clear), Some(PlayChoice::Return(index))) => {
                    Reply::Done(PlayChoice::DropCheckpoint(index))
                }
                (_, Some(answer @ PlayChoice::Return(_))) if is_repeated => Reply::Done(answer),
                _ if is_repeated => menu.step_round(),
                _ => menu.handle(input),
            },
        }
    }

    pub fn draw(&mut self, theme: &Theme, buffer: &mut Buffer) {
        let title = &self.title;
        match &mut self.body {
            Body::Line(editor, _) => {
                let popup =
                    Popup { title, keys: &[("Enter", "done"), ("Esc", "cancel")], width: 76 };
                editor.draw(popup.footer(theme, buffer), theme.text, buffer);
            }
            Body::Page(editor, _) => {
                let popup = Popup { title, keys: &[("Esc", "keep and close")], width: 62 };
                editor.draw(popup.frame(16, theme, buffer), theme.text, buffer);
            }
            Body::YesOrNo(question, _) => {
                let popup = Popup { title, keys: &[("y", "yes"), ("n", "no")], width: 46 };
                let mut wrapped = popup.wrapped(theme, buffer.area);
                wrapped.text(question, theme.text);
                popup.show(&wrapped, &mut Scroll::default(), buffer);
            }
            Body::List(menu) => {
                let keys: &[_] = match menu.chosen() {
                    Some(PlayChoice::Return(_)) => {
                        &[("Enter", "return"), ("Delete", "forget"), ("Esc", "close")]
                    }
                    Some(PlayChoice::Switch(..)) => &[("Enter", "switch"), ("Esc", "close")],
                    _ => &[("Enter", "choose"), ("Esc", "close")],
                };
                menu.draw(&Popup { title, keys, width: 46 }, theme, buffer);
            }
        }
    }
}
