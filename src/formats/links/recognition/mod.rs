//! From a scene to a puzzle. A false conflict ruins an evening and an unchecked clue costs little,
//! so whatever is in doubt stays a drawing.

mod account;
mod areas;
mod choice;
mod clues;
mod extras;
mod frame;
mod houses;
mod inference;
mod marks;
mod measures;
mod named;
mod networks;
mod trial;
mod venture;

pub use self::frame::Frame;
use self::inference::Nerve;
use super::prose::{PHRASEBOOK, Prose};
use super::scene::Scene;

use crate::grid::Regions;
use crate::puzzle::{Draft, Drawing, Form};
use crate::solver::Stop;

/// The puzzle, and where it lies on the scene's canvas.
pub fn recognise(mut scene: Scene) -> (Draft, Frame) {
    let prose = Prose::read(scene.text.as_deref().unwrap_or_default());
    let frame = Frame::find(&scene, &prose);
    frame.crop(&mut scene);
    // White on white paper only masks the grid, or hollows out another line.
    let has_white_lines = prose.says(&PHRASEBOOK.alarms.white_lines);
    let is_clue = |it: &Drawing| has_white_lines && matches!(it.form, Form::Line { .. });
    let masks = scene.drawings.extract_if(.., |it| it.is_mask() && !is_clue(it)).collect();
    let mut draft = Draft { artwork: masks, ..houses::lay_out(&scene, &prose) };
    let stop = Stop::after_work(trial::PATIENCE);

    if draft.grid.is_chaos() && trial::admits_no_regions(&draft, &stop) {
        draft.grid.regions = Regions::None;
    }
    let named = scene.clues.iter().map(|named| named.clue.clone()).collect();
    let negatives = named::adopt(&mut draft, named, &prose, &stop);
    named::keep_looks(&mut draft, scene.clues);
    if prose.sentences.is_empty() && !scene.is_all_named {
        draft
            .unchecked
            .push("any rule beyond the grid's own: the link has no rule text".to_owned());
    }
    let infer = |nerve| {
        let mut draft = draft.clone();
        inference::infer(&mut draft, negatives.clone(), &prose, nerve, &stop);
        account::list_unchecked(&mut draft, &prose);
        draft
    };
    let mut draft = infer(Nerve::Firm);
    if draft.solution.is_none() && !draft.unchecked.is_empty() {
        draft = venture::settle(draft, infer);
    }
    (draft, frame)
}

/// Groups items that are related, directly or through others.
fn clusters<T>(items: Vec<T>, are_related: impl Fn(&T, &T) -> bool) -> Vec<Vec<T>> {
    let mut clusters: Vec<Vec<T>> = Vec::new();
    for item in items {
        let touched =
            clusters.extract_if(.., |it| it.iter().any(|other| are_related(other, &item)));
        let mut merged: Vec<T> = touched.flatten().collect();
        merged.push(item);
        clusters.push(merged);
    }
    clusters
}
