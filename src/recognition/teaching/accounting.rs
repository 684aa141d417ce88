//! What is still unchecked once rules are taught.

use itertools::Itertools;

use crate::formats::native::Taught;
use crate::puzzle::{ClueGroup, Draft};
use crate::recognition::unchecked::account_for;
use crate::rules::{Clue, Origin};

const STILL_MISSING: &str = "some rule that has not been taught yet";

/// The taught puzzle as it is saved. A complete answer leaves nothing unchecked. Any other leaves
/// at least one entry, so that a finished grid is still compared with the setter's solution.
pub fn settle(taught: &Taught, groups: &[ClueGroup], is_complete: bool) -> Draft {
    let mut draft = taught.puzzle.draft().clone();
    account_for(&groups.iter().filter(|it| is_covered(it, taught)).collect_vec(), &mut draft);
    let sentences = draft.taught.iter().map(|it| format!("\"{}\"", it.sentence)).collect_vec();
    draft.unchecked.retain(|part| !sentences.contains(part));
    let is_replaced = |old: &&Clue| draft.clues.iter().any(|it| it.cells == old.cells);
    let lost = taught.withdrawn.iter().filter(|old| !is_replaced(old));
    let lost = lost.map(|old| format!("the {}, which was withdrawn", old.kind.noun));
    draft.unchecked.extend(lost.unique().collect_vec());
    if is_complete {
        draft.unchecked.clear();
    } else if draft.unchecked.is_empty() {
        draft.unchecked.push(STILL_MISSING.to_owned());
    }
    draft
}

/// Whether a rule names the group, or rules list the cells of its members.
pub fn is_covered(group: &ClueGroup, taught: &Taught) -> bool {
    let clues = taught.puzzle.clues.iter().filter(|clue| clue.origin == Origin::Taught);
    taught.groups.contains(&group.name) || group.is_covered_by(clues)
}
