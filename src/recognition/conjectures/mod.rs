//! Rules for the sentences that the phrasebook leaves over. Each is only a *conjecture* until the
//! setter's solution, or a count of solutions, bears it out.
//!
//! `parsing` builds rules from a sentence's parts, `retrying` gives doubted readings another
//! chance, `subjects` finds the drawings for both, and `evidence` decides.

mod evidence;
mod grammar;
mod parsing;
mod predicates;
mod retrying;
mod subjects;
mod topics;

use self::subjects::Subjects;
use super::prose::Prose;
use crate::puzzle::Draft;
use crate::rules::Clue;
use crate::rules::language::Definitions;

/// Limits on conjectures, variants of each, and cells in a variant, which bound the time taken.
const MOST_CONJECTURES: usize = 24;
const MOST_VARIANTS: usize = 12;
const MOST_CELLS: usize = 2000;

/// The possible meanings of a sentence, the likeliest first. At most one variant is adopted.
struct Conjecture {
    sentences: Vec<usize>,
    /// It depends on another conjecture, so only a unique solution counts as evidence for it.
    needs_uniqueness: bool,
    variants: Vec<Variant>,
}

#[derive(Clone, Default)]
struct Variant {
    clues: Vec<Clue>,
    /// The `[kind.NAME]` table that its clues need, if they are of no built-in kind.
    definition: Option<(String, toml::Value)>,
    /// The groups of drawings that it accounts for, as indexes into [`Subjects::groups`].
    groups: Vec<usize>,
}

/// The draft with the conjectures that are borne out.
pub fn add(draft: Draft, prose: &Prose) -> Draft {
    if draft.unchecked.is_empty() {
        return draft;
    }
    let subjects = Subjects::new(&draft, prose);
    let mut conjectures = retrying::conjectures(&subjects);
    conjectures.extend(parsing::conjectures(&subjects));
    for Conjecture { variants, .. } in &mut conjectures {
        let cells = |it: &Variant| it.clues.iter().map(|clue| clue.cells.len()).sum::<usize>();
        variants.retain(|it| !it.clues.is_empty() && cells(it) <= MOST_CELLS);
        variants.truncate(MOST_VARIANTS);
    }
    conjectures.retain(|it| !it.variants.is_empty());
    conjectures.truncate(MOST_CONJECTURES);
    evidence::weigh(&conjectures, &subjects).unwrap_or(draft)
}

/// Definitions of these `[kind.NAME]` tables.
fn definitions(kinds: impl IntoIterator<Item = (String, toml::Value)>) -> Option<Definitions> {
    let kinds = Some(toml::Table::from_iter(kinds)).filter(|kinds| !kinds.is_empty());
    Definitions::new(kinds.map(|it| ("kind".to_owned(), it.into())).into_iter().collect()).ok()
}
