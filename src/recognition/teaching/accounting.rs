//! What is still unchecked once rules are taught.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::formats::native::Taught;
use crate::grid::Cell;
use crate::puzzle::{ClueGroup, Draft, Drawing};
use crate::recognition::unchecked::described;
use crate::rules::{Clue, Origin};

const STILL_MISSING: &str = "some rule that has not been taught yet";

/// The taught puzzle as it is kept. A complete answer leaves nothing unchecked, and any other
/// leaves something, so that the setter's solution goes on judging the finished grid.
pub fn settle(taught: &Taught, groups: &[ClueGroup], is_complete: bool) -> Draft {
    let mut draft = taught.puzzle.draft().clone();
    let covered = groups.iter().filter(|group| is_covered(group, taught)).collect_vec();
    let is_in =
        |groups: &[&ClueGroup], it: &Drawing| groups.iter().any(|g| g.drawings.contains(it));

    let left = draft.drawings.iter().filter(|it| !is_in(&covered, it)).map(described).collect_vec();
    let done = draft.drawings.iter().map(described).filter(|it| !left.contains(it)).collect_vec();
    let sentences = draft.taught.iter().map(|it| format!("\"{}\"", it.sentence)).collect_vec();
    draft.unchecked.retain(|part| {
        let sort = part.strip_prefix("some of ").unwrap_or(part);
        !sentences.contains(part) && done.iter().all(|it| it != sort)
    });
    let is_replaced = |old: &&Clue| draft.clues.iter().any(|it| it.cells == old.cells);
    let lost = taught.withdrawn.iter().filter(|old| !is_replaced(old));
    let lost = lost.map(|old| format!("the {}, which was withdrawn", old.kind.noun));
    draft.unchecked.extend(lost.unique().collect_vec());
    if is_complete {
        draft.unchecked.clear();
    } else if draft.unchecked.is_empty() {
        draft.unchecked.push(STILL_MISSING.to_owned());
    }

    // The character board draws a clue's figures in place of artwork, so some clue must have any.
    let has_figures = |group: &&ClueGroup| {
        let drawn = draft.clues.iter().filter(|clue| !clue.figures().is_empty());
        is_member_by_member(group, drawn)
    };
    let redrawn = covered.iter().copied().filter(has_figures).collect_vec();
    draft.artwork.extend(draft.drawings.extract_if(.., |it| is_in(&redrawn, it)));
    draft
}

/// Whether a rule names the group, or rules list the cells of each of its members.
pub fn is_covered(group: &ClueGroup, taught: &Taught) -> bool {
    taught.groups.contains(&group.name) || is_member_by_member(group, &taught.puzzle.clues)
}

fn is_member_by_member<'a>(group: &ClueGroup, clues: impl IntoIterator<Item = &'a Clue>) -> bool {
    let set = |cells: &[Cell]| cells.iter().copied().collect::<BTreeSet<Cell>>();
    let taught = clues.into_iter().filter(|clue| clue.origin == Origin::Taught);
    let places: BTreeSet<_> = taught.map(|clue| set(&clue.cells)).collect();
    let whole = group.members.iter().flat_map(|member| set(&member.cells)).collect();
    places.contains(&whole) || group.members.iter().all(|it| places.contains(&set(&it.cells)))
}
