//! Placing a clue. The gesture follows from the kind's footprint, and from nothing else about it.

use std::sync::Arc;

use itertools::Itertools;

use super::dialog::{EditorDialog, FieldQuestion};
use super::{Editor, Said};
use crate::game::Selection;
use crate::game::amendment::Amendment;
use crate::grid::{Cell, Step};
use crate::rules::{Clue, ClueId, FieldSpec, Footprint, Kind, Registry};
use crate::ui::widgets::Notice;

/// An entry that is under way, which the next keys continue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// Directions draw a line.
    Tracing,
    /// A direction says which way the clue lies from the cursor.
    Pointing,
    /// A number key gives the second figure of a given from 10 up.
    Units,
}

pub fn is_placed(kind: &Kind) -> bool {
    kind.usage().footprint != Footprint::WholeGrid
}

/// How to place a clue of this shape. `enter` is the key that places.
pub fn instructions(footprint: Footprint, enter: &str) -> String {
    match footprint {
        Footprint::WholeGrid => String::new(),
        Footprint::OneCell => format!("{enter} puts one on the cursor's cell."),
        Footprint::Area => format!("Select its cells, then type its number or press {enter}."),
        Footprint::Edge => format!("Press {enter} and the way that it points, or drag that way."),
        Footprint::Square => format!("Press {enter} and a diagonal, or click a corner."),
        Footprint::RowOrColumn => {
            format!("Press {enter} on the rim beside it, or click the margin.")
        }
        Footprint::Diagonal => {
            format!("Press {enter} on its first cell, or drag along it from there.")
        }
        Footprint::Ends => format!("Press {enter} at one end and then at the other, or drag."),
        _ => format!("Press {enter} at its start, move along it, and press {enter}. Or drag."),
    }
}

impl Editor {
    pub(super) fn kind(&self) -> Option<&Arc<Kind>> {
        self.kinds.first()
    }

    pub(super) fn footprint(&self) -> Option<Footprint> {
        self.kind().map(|kind| kind.usage().footprint)
    }

    pub(super) fn offer_kinds(&mut self) -> Said {
        let registry = Registry::built_in().with(self.puzzle().definitions.kinds());
        // Look each kind up again, since one that the file defines may have been rewritten.
        let likeliest = self.kinds.iter().filter_map(|kind| registry.get(&kind.name).ok());
        let rest =
            registry.iter().sorted_by_key(|kind| (!kind.open_fields, kind.noun.to_lowercase()));
        self.dialog = Some(EditorDialog::kinds(likeliest.chain(rest).cloned()));
        None
    }

    /// A whole-grid rule is added at once, and so is a clue whose cells are selected already.
    pub(super) fn choose_kind(&mut self, kind: Arc<Kind>) -> Said {
        if !is_placed(&kind) {
            return self.ask_for_fields(Clue::new(&kind, []), "");
        }
        self.kinds.insert(0, kind);
        (self.trail.len() > 1).then(|| self.place(""))?
    }

    /// Begins or ends the gesture of the current kind. `typed` is the start of the clue's number.
    pub(super) fn place(&mut self, typed: &str) -> Said {
        let Some(footprint) = self.footprint() else { return self.offer_kinds() };
        let (cursor, trail) = (self.selection.cursor, self.trail.clone());
        let is_begun = self.gesture.take().is_some() || trail.len() > 1;
        let cells = match (footprint, &trail[..]) {
            (Footprint::Area | Footprint::OneCell, _) => {
                self.selection.cells().into_iter().collect()
            }
            (Footprint::Ends, &[first, .., last]) => vec![first, last],
            _ if is_begun => trail,
            _ if footprint.is_traced() => {
                self.gesture = Some(Gesture::Tracing);
                return None;
            }
            _ => {
                let grid = &self.puzzle().grid;
                let mut ways =
                    Step::RING.iter().filter_map(|&it| footprint.pointed(cursor, it, grid));
                let (first, second) = (ways.next(), ways.next());
                if second.is_some() {
                    self.gesture = Some(Gesture::Pointing);
                    return None;
                }
                first.unwrap_or(trail)
            }
        };
        self.place_on(cells, typed)
    }

    /// Goes on with a gesture.
    pub(super) fn steer(&mut self, step: Step) -> Said {
        let (from, footprint) = (self.selection.cursor, self.footprint()?);
        if self.gesture == Some(Gesture::Tracing) {
            self.trace_to(self.puzzle().grid.shape.step(from, step)?);
            return None;
        }
        self.gesture = None;
        // For an outside clue, accept the direction towards the clue as well as away from it.
        let ways = [step, step.back()].into_iter().take(1 + usize::from(footprint.is_outside()));
        let cells = ways.filter_map(|way| footprint.pointed(from, way, &self.puzzle().grid)).next();
        self.place_on(cells.unwrap_or(vec![from]), "")
    }

    /// Extends the line to `cell`. Stepping back removes the last step, unless the line may fork:
    /// then the cursor moves over the line and leaves it as it is.
    pub(super) fn trace_to(&mut self, cell: Cell) {
        let may_fork = self.footprint() == Some(Footprint::Tree);
        match self.trail[..] {
            _ if may_fork && self.trail.contains(&cell) => {}
            [.., before, _] if before == cell => _ = self.trail.pop(),
            _ => self.trail.push(cell),
        }
        self.selection = Selection { cursor: cell, others: self.trail.iter().copied().collect() };
    }

    pub(super) fn place_on(&mut self, cells: Vec<Cell>, typed: &str) -> Said {
        let clue = Clue::new(self.kind()?, cells);
        let footprint = clue.kind.usage().footprint;
        match footprint.check(&clue.cells, &self.puzzle().grid) {
            Ok(()) => self.ask_for_fields(clue, typed),
            Err(flaw) => {
                Some(Notice::refusal(format!("the {} takes {footprint}{flaw}", clue.kind.noun)))
            }
        }
    }

    /// Asks for a clue's required fields, and for an area's number even if that is optional.
    fn ask_for_fields(&mut self, clue: Clue, typed: &str) -> Said {
        let usage = clue.kind.usage();
        let is_asked = |it: &FieldSpec| {
            it.required || it.name == "value" && usage.footprint == Footprint::Area
        };
        let fields = usage.fields.iter().filter(|it| is_asked(it)).cloned().collect();
        self.go_on_with(FieldQuestion { clue, replaces: None, fields }, typed)
    }

    /// Asks for the next field or, with none left, puts the clue into the puzzle.
    pub(super) fn go_on_with(&mut self, question: FieldQuestion, typed: &str) -> Said {
        if !question.fields.is_empty() {
            self.dialog = Some(EditorDialog::field(question, typed));
            return None;
        }
        let FieldQuestion { clue, replaces, .. } = question;
        let added =
            clue.cells.is_empty().then(|| Notice::good(format!("This puzzle now has {clue}.")));
        self.select(Selection::only(self.selection.cursor));
        self.picked = replaces;
        match replaces {
            Some(id) => self.amend(Amendment::Replace(id, clue)),
            None => self.amend(Amendment::Place(clue)).or(added),
        }
    }

    /// The clues at the cursor, the latest first, and then the rules of the whole grid.
    pub(super) fn clues_at_hand(&self) -> Vec<ClueId> {
        let (clues, cursor) = (&self.puzzle().clues, self.selection.cursor);
        let here = clues.iter().positions(|clue| clue.cells.contains(&cursor)).rev();
        // An outside clue covers its whole row, so it comes after the others unless the cursor is
        // on the cell beside it.
        let is_far =
            |&it: &usize| clues[it].kind.footprint.is_outside() && clues[it].cells[0] != cursor;
        let everywhere = clues.iter().positions(|clue| clue.cells.is_empty());
        here.sorted_by_key(is_far).chain(everywhere).map(ClueId).collect()
    }

    pub(super) fn picked_clue(&self) -> Option<ClueId> {
        let is_here = |id: &ClueId| !self.puzzle().clue(*id).cells.is_empty();
        self.picked.or_else(|| self.clues_at_hand().first().copied().filter(is_here))
    }
}
