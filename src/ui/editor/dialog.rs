//! The editor's menus and prompts.

use std::path::PathBuf;
use std::sync::Arc;

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;

use super::Said;
use crate::coach::generate::RuleSet;
use crate::english::capitalised;
use crate::game::amendment::{Amendment, Heading};
use crate::grid::{CellMap, Regions};
use crate::puzzle::Puzzle;
use crate::rules::{Clue, ClueId, FieldSpec, Kind, Reads};
use crate::ui::input::Input;
use crate::ui::theme::Theme;
use crate::ui::widgets::{
    ExternalEditor, KindPicker, Menu, MenuItem, Notice, Popup, Reply, TextBox,
};

const LONGEST_LINE: usize = 400;
const LONGEST_PAGE: usize = 20_000;
const PAGE_ROWS: usize = 12;

pub enum EditorDialog {
    Kinds(KindPicker),
    Menu(String, Menu<EditorChoice>),
    Prompt { title: String, question: Prompted, text: TextBox },
    External(ExternalEditor),
}

/// What a prompt asks for.
#[derive(Clone)]
pub enum Prompted {
    /// The size of a new puzzle with this rule set, or of a jigsaw if there is none.
    Size(Option<&'static RuleSet>),
    Field(FieldQuestion),
    Words(Heading),
    LayerName(&'static str),
    File,
}

#[derive(Clone)]
pub struct FieldQuestion {
    pub clue: Clue,
    pub replaces: Option<ClueId>,
    /// The clue's fields that are still to be asked for.
    pub fields: Vec<FieldSpec>,
}

impl FieldQuestion {
    /// Whether the puzzle gives cells values that differ from their digits. Any clue can then be
    /// set to read one or the other.
    pub fn may_read_values(puzzle: &Puzzle) -> bool {
        puzzle.rulebook.values.is_some()
    }
}

#[derive(Clone)]
pub enum EditorChoice {
    Kind(Arc<Kind>),
    Ask(Prompted),
    Typed(Prompted, String),
    Amend(Amendment),
    Link,
    Png,
    Overwrite(PathBuf),
}

impl EditorDialog {
    fn menu(title: &str, items: impl IntoIterator<Item = MenuItem<EditorChoice>>) -> Self {
        Self::Menu(title.to_owned(), Menu::new(items))
    }

    pub fn rule_sets() -> Self {
        let item = |set: Option<&'static RuleSet>| {
            MenuItem::new(
                EditorChoice::Ask(Prompted::Size(set)),
                set.map_or("Jigsaw", |it| it.title),
                "",
            )
        };
        Self::menu(
            "Start from which rules?",
            RuleSet::all().iter().map(Some).chain([None]).map(item),
        )
    }

    pub fn kinds(kinds: impl IntoIterator<Item = Arc<Kind>>) -> Self {
        Self::Kinds(KindPicker::new(kinds))
    }

    pub fn details(puzzle: &Puzzle) -> Self {
        let words = [Heading::Title, Heading::Author, Heading::Text].map(|heading| {
            let now = crate::ui::widgets::clipped(heading.of(puzzle).unwrap_or_default(), 24);
            MenuItem::new(EditorChoice::Ask(Prompted::Words(heading)), heading_name(heading), now)
        });
        let (shape, boxes) = (puzzle.grid.shape, Regions::boxes(puzzle.grid.shape.width));
        let regions = [
            ("boxes", boxes.filter(|_| shape.width == shape.height)),
            ("a jigsaw, drawn by you", Some(Regions::Fixed(CellMap::new(shape)))),
            ("chaos, found by the player", Some(Regions::Chaos)),
            ("none", Some(Regions::None)),
        ];
        let regions = regions.into_iter().filter_map(|(name, regions)| {
            let now = if regions.as_ref()? == &puzzle.grid.regions { "now" } else { "" };
            Some(MenuItem::new(
                EditorChoice::Amend(Amendment::Regions(regions?)),
                format!("Regions: {name}"),
                now,
            ))
        });
        let layers = ["cells", "sides", "steps", "grid"].map(|on| {
            MenuItem::new(
                EditorChoice::Ask(Prompted::LayerName(on)),
                format!("Add a layer on {on}"),
                "",
            )
        });
        Self::menu("Details", words.into_iter().chain(regions).chain(layers))
    }

    pub fn exports() -> Self {
        Self::menu(
            "Export",
            [
                MenuItem::new(EditorChoice::Link, "SudokuPad link", ""),
                MenuItem::new(EditorChoice::Png, "PNG picture", ""),
            ],
        )
    }

    pub fn overwrite(path: PathBuf) -> Self {
        let title = format!(
            "{} holds something else by now",
            path.file_name().unwrap_or_default().display()
        );
        let items = [
            MenuItem::new(EditorChoice::Ask(Prompted::File), "Save under another name", ""),
            MenuItem::new(EditorChoice::Overwrite(path), "Overwrite it", ""),
        ];
        Self::menu(&title, items)
    }

    /// Which of a clue's fields to change.
    pub fn fields(id: ClueId, puzzle: &Puzzle) -> Self {
        let clue = puzzle.clue(id);
        let reads = FieldSpec {
            name: Reads::FIELD.to_owned(),
            of: Reads::TYPE,
            required: false,
            meaning: None,
        };
        let reads = Some(reads).filter(|_| {
            FieldQuestion::may_read_values(puzzle) || clue.kind.usage().fields.is_empty()
        });
        let item = |field: FieldSpec| {
            let (name, now) =
                (capitalised(&field.name), clue.fields.get(&field.name).map(ToString::to_string));
            let question =
                FieldQuestion { clue: clue.clone(), replaces: Some(id), fields: vec![field] };
            MenuItem::new(
                EditorChoice::Ask(Prompted::Field(question)),
                name,
                now.unwrap_or_default(),
            )
        };
        Self::menu(
            &format!("Change {clue}"),
            clue.kind.usage().fields.into_iter().chain(reads).map(item),
        )
    }

    /// A field that is being changed starts empty, with its old value in the title.
    pub fn field(question: FieldQuestion, typed: &str) -> Self {
        let (field, clue) = (&question.fields[0], &question.clue);
        let meaning = field.meaning.clone().unwrap_or_else(|| field.name.clone());
        let now =
            clue.fields.get(&field.name).map(|now| format!(", now {now}")).unwrap_or_default();
        let title = format!("{}{now}: {meaning}", capitalised(&clue.kind.noun));
        Self::prompt(&title, Prompted::Field(question), typed)
    }

    pub fn prompt(title: &str, question: Prompted, text: &str) -> Self {
        let text = match question {
            Prompted::Words(Heading::Text) => TextBox::page(text, LONGEST_PAGE),
            _ => TextBox::line(text, LONGEST_LINE),
        };
        Self::Prompt { title: title.to_owned(), question, text }
    }

    pub fn handle(&mut self, input: &Input) -> Reply<EditorChoice> {
        match self {
            Self::Kinds(picker) => picker.handle(input).map(EditorChoice::Kind),
            Self::Menu(_, menu) => menu.handle(input),
            Self::External(editor) => match editor.handle(input) {
                Reply::Close => Reply::Close,
                Reply::Stay | Reply::Done(()) => Reply::Stay,
            },
            Self::Prompt { question, text, .. } => {
                // In the rule text, Enter starts a new line, and Esc keeps what was typed, as that
                // may be too much work to lose.
                let is_page = matches!(question, Prompted::Words(Heading::Text));
                match (text.handle(input), input.is(KeyCode::Enter), input.is(KeyCode::Esc)) {
                    (false, is_enter, is_esc) if is_enter || is_esc && is_page => {
                        Reply::Done(EditorChoice::Typed(question.clone(), text.text()))
                    }
                    (.., true) => Reply::Close,
                    _ => Reply::Stay,
                }
            }
        }
    }

    /// Closes the dialog. Text written in an external editor is kept, and the notice says where.
    pub fn give_up(self) -> Said {
        let Self::External(editor) = self else { return None };
        editor.keep().map(|path| Notice::plain(format!("What you wrote is in {}", path.display())))
    }

    pub fn draw(&mut self, theme: &Theme, buffer: &mut Buffer) {
        match self {
            Self::Kinds(picker) => picker.draw("Kind of clue or rule", theme, buffer),
            Self::External(editor) => editor.draw(theme, buffer),
            Self::Menu(title, menu) => {
                menu.draw(
                    &Popup { title, keys: &[("Enter", "choose"), ("Esc", "close")], width: 50 },
                    theme,
                    buffer,
                );
            }
            Self::Prompt { title, question, text } => {
                let inside = match question {
                    Prompted::Words(Heading::Text) => {
                        Popup { title, keys: &[("Esc", "done")], width: 72 }
                            .frame(PAGE_ROWS, theme, buffer)
                    }
                    _ => Popup { title, keys: &[("Enter", "done"), ("Esc", "cancel")], width: 72 }
                        .footer(theme, buffer),
                };
                text.draw(inside, theme.text, buffer);
            }
        }
    }
}

pub fn heading_name(heading: Heading) -> &'static str {
    match heading {
        Heading::Title => "Title",
        Heading::Author => "Author",
        Heading::Text => "Rule text",
    }
}
