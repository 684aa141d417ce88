//! The questions that lead from a group of drawings to its rule. None shows what fog hides.

use std::sync::Arc;

use crossterm::event::KeyCode;
use itertools::Itertools;
use ratatui::buffer::Buffer;

use crate::english::capitalised;
use crate::game::Game;
use crate::puzzle::{ClueGroup, Member, Merge};
use crate::recognition::groups;
use crate::recognition::teaching::unchecked_sentences;
use crate::rules::{Clue, Footprint, Kind, Origin, Registry};
use crate::ui::input::Input;
use crate::ui::theme::Theme;
use crate::ui::widgets::{KindPicker, Menu, MenuItem, Popup, Reply, TextBox};

/// Starts each line of advice in the player's editor. Those are not kept with the answer.
const ADVICE: &str = "#| ";
const LONGEST_NUMBER: usize = 9;

/// What a rule is to be about: a group of drawings, or else the whole grid.
type Subject = Option<Arc<ClueGroup>>;

#[derive(Clone)]
pub enum Choice {
    Subject(Subject),
    KindFor(Subject),
    NumberFor(Subject, Arc<Kind>),
    /// A `[[rule]]` to add to the answer.
    Rule(String),
    /// Opens the player's editor, with this text as the start of a new rule.
    Write(String),
    Assistant,
    Forget,
}

pub enum TeachingPrompt {
    List(String, Menu<Choice>),
    Kind(Subject, KindPicker),
    Number(Subject, Arc<Kind>, TextBox),
}

impl TeachingPrompt {
    pub fn what(game: &Game) -> Self {
        let (puzzle, lit, cursor) = (game.original(), game.lit(), game.selection().cursor);
        let is_seen = |it: &Member| lit.as_ref().is_none_or(|lit| it.cells.iter().all(|&c| lit[c]));
        let is_here = |it: &ClueGroup| {
            it.members.iter().any(|member| is_seen(member) && member.cells.contains(&cursor))
        };
        let open = groups(puzzle).into_iter().filter(|group| !group.is_explained_in(puzzle));
        let open = open.filter(|group| group.members.iter().any(is_seen));
        let groups = open.sorted_by_key(|group| !is_here(group)).map(|group| {
            let (label, here) = (capitalised(&title(Some(&group))), is_here(&group));
            MenuItem::new(
                Choice::Subject(Some(Arc::new(group))),
                label,
                if here { "here" } else { "" },
            )
        });
        let is_taught = puzzle.clues.iter().any(|clue| clue.origin == Origin::Taught);
        let others = [
            Some(MenuItem::new(Choice::Subject(None), "The whole grid", "")),
            Some(MenuItem::new(Choice::Write(String::new()), "Write the rules", "$EDITOR")),
            Some(MenuItem::new(Choice::Assistant, "Ask your assistant", "")),
            is_taught.then(|| MenuItem::new(Choice::Forget, "Forget what was taught", "")),
        ];
        Self::List(
            "Teach a rule for".to_owned(),
            Menu::new(groups.chain(others.into_iter().flatten())),
        )
    }

    /// The question that follows a choice, if one does.
    pub fn after(choice: Choice, game: &Game) -> Option<Self> {
        Some(match choice {
            Choice::Subject(subject) => {
                let items = [
                    MenuItem::new(Choice::KindFor(subject.clone()), "Choose its kind", ""),
                    MenuItem::new(Choice::Write(own_kind(&subject)), "Write its rule", "$EDITOR"),
                ];
                Self::List(capitalised(&title(subject.as_deref())), Menu::new(items))
            }
            Choice::KindFor(subject) => {
                let kinds = Registry::built_in().iter().filter(|it| fits(it, &subject, game));
                let picker = KindPicker::new(kinds.cloned());
                Self::Kind(subject, picker)
            }
            Choice::NumberFor(subject, kind) => {
                Self::Number(subject, kind, TextBox::line("", LONGEST_NUMBER))
            }
            _ => return None,
        })
    }

    pub fn handle(&mut self, input: &Input) -> Reply<Choice> {
        match self {
            Self::List(_, menu) => menu.handle(input),
            Self::Kind(subject, picker) => picker.handle(input).map(|kind| {
                let is_labelled = |it: &Member| it.fields.contains_key("value");
                let has_numbers = subject.iter().flat_map(|it| &it.members).any(is_labelled);
                match !has_numbers && kind.fields.iter().any(|field| field.name == "value") {
                    true => Choice::NumberFor(subject.clone(), kind),
                    false => Choice::Rule(rule(&kind.name, subject, None)),
                }
            }),
            Self::Number(..) if input.is(KeyCode::Esc) => Reply::Close,
            Self::Number(subject, kind, typed) if input.is(KeyCode::Enter) => {
                match typed.text().trim().parse() {
                    Err(_) if !typed.is_empty() => Reply::Stay,
                    number => Reply::Done(Choice::Rule(rule(&kind.name, subject, number.ok()))),
                }
            }
            Self::Number(_, _, typed) => {
                typed.handle(input);
                Reply::Stay
            }
        }
    }

    pub fn draw(&mut self, theme: &Theme, buffer: &mut Buffer) {
        match self {
            Self::List(title, menu) => {
                let keys = &[("Enter", "choose"), ("Esc", "close")];
                menu.draw(&Popup { title, keys, width: 46 }, theme, buffer);
            }
            Self::Kind(subject, picker) => {
                picker.draw(&format!("The rule for {}", title(subject.as_deref())), theme, buffer);
            }
            Self::Number(_, kind, typed) => {
                let field = kind.fields.iter().find(|field| field.name == "value");
                let meaning = field.and_then(|field| field.meaning.as_deref());
                let title = &capitalised(meaning.unwrap_or("its number"));
                let popup =
                    Popup { title, keys: &[("Enter", "done"), ("Esc", "cancel")], width: 76 };
                let inside = popup.footer(theme, buffer);
                typed.draw(inside, theme.text, buffer);
            }
        }
    }
}

fn title(subject: Option<&ClueGroup>) -> String {
    subject.map_or("the whole grid".to_owned(), |it| format!("the {}", it.name.replace('-', " ")))
}

/// Whether a kind takes the cells of every member that can be seen.
fn fits(kind: &Arc<Kind>, subject: &Subject, game: &Game) -> bool {
    let Some(group) = subject else { return kind.footprint == Footprint::WholeGrid };
    let (lit, clues) = (game.lit(), group.clues(&Clue::new(kind, []), Merge::Never));
    let is_seen = |it: &&Clue| lit.as_ref().is_none_or(|lit| it.cells.iter().all(|&c| lit[c]));
    clues
        .iter()
        .filter(is_seen)
        .all(|it| kind.footprint.check(&it.cells, &game.puzzle().grid).is_ok())
}

fn rule(kind: &str, subject: &Subject, value: Option<i64>) -> String {
    let group = subject.iter().map(|group| format!("group = \"{}\"\n", group.name));
    let value = value.map(|value| format!("value = {value}\n"));
    format!("[[rule]]\nkind = \"{kind}\"\n{}", group.chain(value).join(""))
}

/// The start of a kind of the player's own.
fn own_kind(subject: &Subject) -> String {
    let name = subject.as_ref().map_or("whole-grid", |group| &group.name);
    let cells = if subject.is_some() { "clue.cells" } else { "grid" };
    let kind =
        format!("[kind.{name}]\ntext = \"\"\nrequire = \"all(digit(c) > 0 for c in {cells})\"");
    format!("{}\n{kind}\n", rule(name, subject, None))
}

/// What the player's editor opens on: advice, the answer so far, and the `start` of a new rule.
pub fn page(game: &Game, answer: &str, start: &str) -> String {
    let puzzle = game.original();
    let taught = puzzle.taught.iter().map(|it| it.sentence.as_str());
    let sentences = unchecked_sentences(puzzle).into_iter().chain(taught).unique();
    let help = "Write rules as in a puzzle file. `nonomino teach LINK` describes the language.";
    let advice = [help, ""].into_iter().chain(sentences).flat_map(|it| textwrap::wrap(it, 96));
    let advice = advice.map(|line| format!("{ADVICE}{line}\n")).join("");
    format!("{advice}\n{}\n\n{start}", answer.trim())
}

/// Blanks the lines of advice. They are not removed, so that errors have the right line numbers.
pub fn without_advice(page: &str) -> String {
    page.lines().map(|line| if line.starts_with(ADVICE.trim()) { "" } else { line }).join("\n")
}
