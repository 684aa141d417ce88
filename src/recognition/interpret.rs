//! From what a link holds to a puzzle, step by step.

use super::frame::Frame;
use super::inference::Boldness;
use super::prose::{PHRASEBOOK, Prose};
use super::{conjectures, counting, houses, inference, named, trial, unchecked};
use crate::formats::links::contents::LinkContents;
use crate::formats::native::read_puzzle;
use crate::grid::Regions;
use crate::puzzle::{Draft, Drawing, Form};
use crate::solver::Stop;

/// The puzzle, and where it lies on the link's canvas. A link that we exported is read from the
/// puzzle file inside it or, if this release cannot read that, from its drawings like any other.
pub fn interpret(contents: LinkContents) -> (Draft, Frame) {
    match contents.own_file.as_ref().and_then(|file| read_puzzle(file, "the link").ok()) {
        Some(puzzle) if puzzle.grid.shape == contents.canvas => {
            (puzzle.draft().clone(), Frame::whole(contents.canvas))
        }
        _ => {
            let published = contents.published;
            let (draft, frame) = recognise(contents);
            (Draft { published, ..draft }, frame)
        }
    }
}

fn recognise(mut contents: LinkContents) -> (Draft, Frame) {
    let prose = Prose::read(contents.text.as_deref().unwrap_or_default());
    let frame = Frame::find(&contents, &prose);
    frame.crop(&mut contents);
    // White drawings are no clues: they only hide grid lines or hollow out another line. White
    // lines are an exception if the text speaks of them.
    let has_white_lines = prose.says(&PHRASEBOOK.alarms.white_lines);
    let is_clue = |it: &Drawing| has_white_lines && matches!(it.form, Form::Line { .. });
    let masks = contents.drawings.extract_if(.., |it| it.is_mask() && !is_clue(it)).collect();
    let mut draft = Draft { artwork: masks, ..houses::lay_out(&contents, &prose) };
    let stop = Stop::after_work(trial::MOST_WORK);

    if draft.grid.is_chaos() && trial::admits_no_regions(&draft, &stop) {
        draft.grid.regions = Regions::None;
    }
    let named = contents.clues.iter().map(|named| named.clue.clone()).collect();
    let negatives = named::adopt(&mut draft, named, &prose, &stop);
    named::keep_looks(&mut draft, contents.clues);
    if prose.sentences.is_empty() && !contents.is_all_named {
        draft
            .unchecked
            .push("any rule beyond the grid's own: the link has no rule text".to_owned());
    }
    let infer = |boldness| {
        let mut draft = draft.clone();
        inference::infer(&mut draft, negatives.clone(), &prose, boldness, &stop);
        unchecked::list_unchecked(&mut draft, &prose);
        draft
    };
    let mut draft = infer(Boldness::Firm);
    if draft.solution.is_none() && !draft.unchecked.is_empty() {
        draft = counting::settle(draft, infer);
    }
    (conjectures::add(draft, &prose), frame)
}
