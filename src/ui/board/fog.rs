//! The parts of the elements that fog does not hide. They are cut just as drawings are in a
//! picture.

use itertools::Itertools;

use super::Scene;
use super::elements::{Border, Element, Elements, cells_of};
use crate::grid::Cell;
use crate::picture::{Clearing, arrow_path};
use crate::puzzle::{Drawing, Form, Point, cell_under, centre_of};
use crate::rules::{Cap, Figure, Hue};

pub fn visible(elements: &Elements, scene: &Scene) -> Elements {
    if scene.fogged.is_empty() {
        return elements.clone();
    }
    let clearing = Clearing::new(scene.puzzle.grid.shape, &scene.fogged);
    let figures = elements.figures.iter().flat_map(|element| {
        let is_cut = !cells_of(&element.figure).into_iter().all(|cell| scene.shows(cell));
        let thin = element.thin || matches!(element.figure, Figure::Arrow { .. });
        let whole = || vec![element.figure.clone()];
        let figures = if is_cut { parts(&element.figure, scene, &clearing) } else { whole() };
        figures.into_iter().map(move |figure| Element { figure, thin, is_cut, ..*element })
    });
    let borders = elements.borders.iter().flat_map(|border| {
        clearing.stretches(&border.points).into_iter().map(|points| Border { points, ..*border })
    });
    Elements {
        figures: figures.collect(),
        captions: elements.captions.iter().filter(|it| clearing.shows(it.at)).cloned().collect(),
        borders: borders.collect(),
        traced: elements.traced.iter().flat_map(|it| clearing.cut(it.clone())).collect(),
        is_simplified: elements.is_simplified,
    }
}

/// What shows of a figure that reaches into the fog.
fn parts(figure: &Figure, scene: &Scene, clearing: &Clearing) -> Vec<Figure> {
    let shown = |cells: &[Cell]| cells.iter().copied().filter(|&it| scene.shows(it)).collect_vec();
    let lines = |path: &[Cell], hue, tag, [start, end]: [Cap; 2]| {
        let centres = path.iter().copied().map(centre_of).collect_vec();
        let line = |points: Vec<Point>| {
            let under = points.iter().filter_map(|&at| cell_under(scene.puzzle.grid.shape, at));
            let start = if points.first() == centres.first() { start } else { Cap::Plain };
            let end = if points.last() == centres.last() { end } else { Cap::Plain };
            Figure::Line { path: under.dedup().collect(), hue, tag, start, end }
        };
        // Between two cells in the fog, a line that grazes a lit cell's corner stays hidden.
        let is_seen = |line: &Figure| !shown(&cells_of(line)).is_empty();
        clearing.stretches(&centres).into_iter().map(line).filter(is_seen).collect_vec()
    };
    match *figure {
        Figure::Line { ref path, hue, tag, start, end } => lines(path, hue, tag, [start, end]),
        Figure::Arrow { ref bulb, ref shaft } => {
            let caps = [Cap::Plain, Cap::Arrowhead];
            let mut parts = lines(&arrow_path(bulb, shaft), Hue::Grey, None, caps);
            let bulb = shown(bulb);
            parts.extend((!bulb.is_empty()).then(|| Figure::Arrow { bulb, shaft: Vec::new() }));
            parts
        }
        Figure::Cage { ref cells, ref label } => {
            let cut = clearing.cut(Drawing::cage(cells.clone(), label.clone())).into_iter();
            let cage = |drawing: Drawing| match drawing.form {
                Form::Cage { cells, label, .. } => Some(Figure::Cage { cells, label }),
                _ => None,
            };
            cut.filter_map(cage).collect()
        }
        _ if shown(&cells_of(figure)).is_empty() => Vec::new(),
        Figure::Shade { ref cells, hue, tag } => {
            vec![Figure::Shade { cells: shown(cells), hue, tag }]
        }
        _ => vec![figure.clone()],
    }
}
