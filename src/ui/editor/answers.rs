//! What follows from the answer to a menu or a prompt.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::dialog::{EditorChoice, EditorDialog, FieldQuestion, Prompted, heading_name};
use super::{Editor, Said};
use crate::coach::generate::RuleSet;
use crate::game::amendment::Amendment;
use crate::grid::{CellMap, Digit, Grid, Regions, Shape};
use crate::puzzle::Draft;
use crate::ui::widgets::Notice;

const SIZES: RangeInclusive<u8> = 4..=16;

impl Editor {
    pub(super) fn answer(&mut self, answer: EditorChoice) -> Said {
        match answer {
            EditorChoice::Kind(kind) => self.choose_kind(kind),
            EditorChoice::Ask(question) => self.ask(question, ""),
            EditorChoice::Typed(question, typed) => self.take_typed(question, &typed),
            EditorChoice::Amend(amendment) => self.amend(amendment),
            EditorChoice::Link => self.export_link(),
            EditorChoice::Png => self.export_png(),
            EditorChoice::Overwrite(path) => self.write_to(&path),
        }
    }

    /// Opens the prompt for `question`. `refusal`, unless empty, is what was wrong with the last
    /// answer.
    pub(super) fn ask(&mut self, question: Prompted, refusal: &str) -> Said {
        let (title, text) = match &question {
            Prompted::Field(field) if refusal.is_empty() => {
                return self.go_on_with(field.clone(), "");
            }
            Prompted::Field(_) => (String::new(), ""),
            Prompted::Size(set) => (format!("Size; Enter alone makes it {}", usual_size(*set)), ""),
            Prompted::Words(heading) => (
                heading_name(*heading).to_owned(),
                heading.of(self.own.puzzle()).unwrap_or_default(),
            ),
            Prompted::LayerName(_) => ("The layer's name, by which rules read it".to_owned(), ""),
            Prompted::File => ("Save to which file?".to_owned(), ""),
        };
        let title = if refusal.is_empty() { title } else { crate::english::sentence(refusal) };
        self.dialog = Some(EditorDialog::prompt(&title, question, text));
        None
    }

    fn take_typed(&mut self, question: Prompted, typed: &str) -> Said {
        match question {
            Prompted::Size(set) => {
                self.begin(set, typed.trim()).err().and_then(|why| self.ask(question, &why))
            }
            Prompted::Field(question) => self.fill_in(question, typed),
            Prompted::Words(heading) => self.amend(Amendment::Words(heading, typed.to_owned())),
            _ if typed.trim().is_empty() => None,
            Prompted::LayerName(on) => self
                .amend(Amendment::Layer(typed.trim().to_owned(), on))
                .or(Some(Notice::good("The layer is added. A rule of your own can read it."))),
            Prompted::File => {
                let mut path = PathBuf::from(typed.trim());
                if path.extension().is_none() {
                    path.set_extension("toml");
                }
                self.save_to(path)
            }
        }
    }

    fn begin(&mut self, set: Option<&'static RuleSet>, typed: &str) -> Result<(), String> {
        let size = if typed.is_empty() { Some(usual_size(set)) } else { typed.parse().ok() };
        let size =
            size.filter(|size| SIZES.contains(size)).ok_or("the size is a number from 4 to 16")?;
        let jigsaw = Regions::Fixed(CellMap::new(Shape::square(size)));
        let draft = match set {
            Some(set) if set.is_chaos || Regions::boxes(size).is_some() => set.blank(size),
            Some(_) => return Err(format!("a {size}x{size} grid has no boxes; give another size")),
            None => Draft::new(Grid::square(size, jigsaw)),
        };
        self.own.begin(&draft).map_err(|error| error.message)?;
        self.kinds = set.into_iter().flat_map(RuleSet::kinds).cloned().collect();
        Ok(())
    }

    fn fill_in(&mut self, mut question: FieldQuestion, typed: &str) -> Said {
        let field = &question.fields[0];
        let value = field.of.read(typed, self.puzzle().grid.digits.highest() <= Digit::new(9));
        if typed.trim().is_empty() && !field.required {
            question.clue.fields.remove(&field.name);
        } else if !typed.trim().is_empty()
            && (field.of.admits(&value) || question.clue.kind.open_fields)
        {
            question.clue.fields.insert(field.name.clone(), value);
        } else {
            let refusal = format!("that has to be {}", field.of);
            return self.ask(Prompted::Field(question), &refusal);
        }
        question.fields.remove(0);
        self.go_on_with(question, "")
    }
}

fn usual_size(set: Option<&RuleSet>) -> u8 {
    set.map_or(9, |set| set.usual_size)
}
