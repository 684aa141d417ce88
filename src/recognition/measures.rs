//! The numbers that a clue works with: digits or values, which bands, and which ratios.

use itertools::Itertools;

use super::prose::{CageFact, Confidence, DrawnAs, NumbersMentioned, Prose, Reading};
use crate::puzzle::Draft;
use crate::rules::{Clue, Field, Reads};

/// Whether a reading's clues read digits or values. `None` inside means their kind's default.
#[derive(Clone, Copy)]
pub struct NumbersRead(Option<Reads>);

impl NumbersRead {
    /// `None` if the text does not settle whether digits or values are meant.
    pub fn of(reading: &Reading, draft: &Draft, prose: &Prose) -> Option<Self> {
        let usual =
            if reading.phrase.handling().reads_values { Reads::Values } else { Reads::Digits };
        if !prose.has_known_values() {
            return Some(Self(None));
        }
        let is_drawn = reading.phrase.on != DrawnAs::Grid;
        let NumbersMentioned { digits, values } = reading.mentions;
        let wanted = match (digits, values || is_drawn && prose.states("all-on-values")) {
            // `for_cages` decides this for a cage's ban on repeats.
            _ if reading.phrase.about_cages == Some(CageFact::Distinct) => usual,
            (true, true) => return None,
            (true, false) => Reads::Digits,
            (false, true) => Reads::Values,
            _ if usual == Reads::Values || !is_drawn || draft.solution.is_some() => usual,
            _ => return None,
        };
        Some(Self((wanted != usual).then_some(wanted)))
    }

    /// By default a cage totals values and bans repeated digits. This adjusts for a text that bans
    /// repeated values, and is `None` if the total is to read digits at the same time.
    pub fn for_cages(self, prose: &Prose) -> Option<Self> {
        let on_values = NumbersMentioned { digits: false, values: true };
        let bans_values = |it: &Reading| {
            it.phrase.about_cages == Some(CageFact::Distinct)
                && it.confidence == Confidence::Spelt
                && it.mentions == on_values
        };
        if !prose.has_known_values() || !prose.readings.iter().any(bans_values) {
            return Some(self);
        }
        self.0.is_none().then_some(Self(Some(Reads::Values)))
    }

    pub fn apply(self, clue: Clue) -> Clue {
        self.0.into_iter().fold(clue, Clue::reading)
    }
}

/// The highest low digit and the highest middle one, with the low and high bands the same size, as
/// in the common setting tools.
pub fn even_bands(draft: &Draft) -> [i64; 2] {
    let lowest = draft.grid.digits.lowest().map_or(1, |digit| digit.number());
    let size = draft.grid.size() as i64;
    let outer = (size + 1) / 3;
    [lowest + outer - 1, lowest + size - outer - 1]
}

/// The clue with these bands, if its kind has bands and they are not plain thirds.
pub fn banded(mut clue: Clue, bands: [i64; 2], draft: &Draft) -> Clue {
    clue.fields.remove("bands");
    let are_thirds = draft.grid.size().is_multiple_of(3) && bands == even_bands(draft);
    if are_thirds || clue.kind.fields.iter().all(|field| field.name != "bands") {
        return clue;
    }
    clue.with("bands", Field::integers(bands))
}

/// The value of each clue that a whole-grid reading makes. "All dots are given" bans each ratio
/// that a dot stands for.
pub fn banned_values(reading: &Reading, draft: &Draft, prose: &Prose) -> Vec<Option<i64>> {
    let Some(kind) = &reading.phrase.follows else { return vec![reading.value] };
    let named = draft.clues.iter().filter(|it| it.kind.name == *kind).map(|it| it.integer("value"));
    let stated = prose.readings.iter().filter(|it| it.means(kind)).map(|it| it.value);
    let found = [named.unique().collect_vec(), stated.unique().collect_vec()];
    found.into_iter().find(|values| !values.is_empty()).unwrap_or(vec![None])
}
