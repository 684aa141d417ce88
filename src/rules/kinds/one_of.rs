//! Lines that obey one of several rules, where the solver has to find which.

use std::sync::Arc;

use itertools::Itertools;

use super::look::Look;
use crate::english::listed;
use crate::grid::{Cell, Grid};
use crate::rules::{
    Clue, ClueError, CluePart, Field, FieldType, Figure, Footprint, Hue, Kind, Registry, Rule,
    Statement,
};

const NAME: &str = "one-of";
const LOOK: Look = Look(Hue::Grey, '?');

pub fn kind() -> Kind {
    Kind::new(NAME, "mystery line", Footprint::Walk, OneOf)
        .optional("kinds", FieldType::Name)
        .meaning(
            "the kinds of line that it may be, with spaces between; \"renban whisper\" by default",
        )
}

/// A clue that the line through `cells` is of at least one of `kinds`.
pub fn one_of(kinds: &[&Arc<Kind>], cells: Vec<Cell>) -> Clue {
    let kind = Registry::built_in().get(NAME).expect("it is built in");
    Clue::new(kind, cells).with("kinds", Field::Text(kinds.iter().map(|it| &it.name).join(" ")))
}

struct OneOf;

/// A copy of the clue for each kind that it may be.
fn choices(clue: &Clue) -> Result<Vec<Clue>, ClueError> {
    let refusal = |message: String| CluePart::Field("kinds".to_owned()).error(message);
    let choice = |name: &str| {
        let kind = Registry::built_in().get(name).map_err(|error| refusal(error.message))?;
        let is_line = matches!(kind.footprint, Footprint::Line | Footprint::Walk | Footprint::Tree);
        if !is_line || name == NAME {
            return Err(refusal(format!("`{name}` is no plain kind of line")));
        }
        Ok(clue.reads().into_iter().fold(Clue::new(kind, clue.cells.clone()), Clue::reading))
    };
    let names = clue.text("kinds").unwrap_or("renban whisper").split([' ', ',']);
    let choices: Vec<Clue> =
        names.filter(|it| !it.is_empty()).unique().map(choice).try_collect()?;
    if choices.is_empty() { Err(refusal("`kinds` names no kind".to_owned())) } else { Ok(choices) }
}

fn nouns(choices: &[Clue]) -> String {
    listed(choices.iter().map(|it| &it.kind.noun), "or")
}

impl Rule for OneOf {
    fn text(&self, clue: &Clue, grid: &Grid) -> Vec<String> {
        let choices = choices(clue).unwrap_or_default();
        let own = format!("A mystery line ({LOOK}) is one of these: {}.", nouns(&choices));
        [own].into_iter().chain(choices.iter().flat_map(|it| it.rule_text(grid))).collect()
    }

    fn vet(&self, clue: &Clue, grid: &Grid) -> Result<(), ClueError> {
        choices(clue)?.iter().try_for_each(|choice| choice.vet(grid))
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let choices = choices(clue)?;
        let each: Vec<_> = choices.iter().map(|choice| s.truth_of(choice)).try_collect()?;
        let holds = s.any(each);
        let message = format!("{clue} can be no {}", nouns(&choices));
        s.require(holds, &clue.cells, move |_| message.clone());
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        LOOK.line(clue)
    }
}
