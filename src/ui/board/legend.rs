//! The key to the board.

use itertools::Itertools;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::canvas::shortened;
use super::elements::{Element, Elements, cap_shape};
use super::layer_looks::{UNSHADED, initial, pen_hue, shadings};
use super::letters::Letters;
use super::painter::{SHADED, UNSHADED_SHARE, hatching, line_sample, pen_glyphs, shade_share};
use super::{Scene, glyphs, margins};
use crate::formats::text::printable;
use crate::game::Pen;
use crate::grid::{On, Place, Purpose, Step};
use crate::puzzle::Puzzle;
use crate::rules::{Cap, Corner, Figure, Hue};
use crate::ui::theme::Theme;

/// The most columns that a sample takes.
const SAMPLE: i32 = 5;

/// A line for each kind of thing among `elements`: a sample, then its name.
pub fn lines(elements: &Elements, scene: &Scene, theme: &Theme) -> Vec<Line<'static>> {
    let puzzle = scene.puzzle;
    let letters = Letters::of(&elements.figures, theme);
    // A clue's first figure stands for all of it.
    let firsts = elements.figures.iter().dedup_by(|a, b| a.clue.is_some() && a.clue == b.clue);
    let entries = firsts.filter_map(|element| Some((name(element, puzzle, &letters)?, element)));
    let entries = entries
        .unique_by(|(name, element)| {
            (name.clone(), element.ink.map(|ink| ink.hue), letters.on(element))
        })
        .map(|(name, element)| {
            (Line::from(sample(element, letters.on(element), elements, theme)), name)
        });
    let warning =
        (Line::from(Span::styled("…", theme.warning)), "drawings too detailed to show".to_owned());
    let entries =
        layers(scene, theme).into_iter().map(|(it, name)| (it.into(), name)).chain(entries);
    let entries = entries.chain(elements.is_simplified.then_some(warning)).collect_vec();
    let widest = entries.iter().map(|(sample, _)| sample.width()).max().unwrap_or(0);
    let line = |(mut line, name): (Line<'static>, String)| {
        line.push_span(format!("{} {name}", " ".repeat(widest - line.width())));
        for span in &mut line.spans {
            span.content = span.content.chars().map(|glyph| theme.glyph(glyph)).collect();
        }
        line
    };
    entries.into_iter().map(line).collect()
}

/// A sample and a name for each layer, showing how the player's marks on it look.
fn layers(scene: &Scene, theme: &Theme) -> Vec<(Span<'static>, String)> {
    let tinted = |hue: Hue, share: f32, plain: String| match theme.paper() {
        Some(paper) => {
            Span::styled("   ", Style::new().bg(theme.tint(paper, theme.hue(hue), share)))
        }
        None => Span::styled(plain, theme.hue(hue)),
    };
    let mut entries = Vec::new();
    for (layer, hue) in shadings(scene.puzzle) {
        entries.push((tinted(hue, SHADED, hatching(theme).to_string().repeat(3)), layer.words()));
    }
    if let Some(names) = entries.iter().map(|it| it.1.clone()).reduce(|a, b| format!("{a} or {b}"))
    {
        entries.push((tinted(UNSHADED, UNSHADED_SHARE, "•".into()), format!("not {names}")));
    }
    for (pen, layer) in Pen::owned(scene.puzzle) {
        let (hue, glyph) = (pen_hue(pen), pen_glyphs(theme, true).glyph(0b1010));
        let colour = theme.hue(hue).fg.map(|_| format!(", {}", hue.word())).unwrap_or_default();
        let name = format!("{}: pen {}{colour}", layer.words(), pen.number());
        entries.push((Span::styled(glyph.to_string().repeat(3), theme.hue(hue)), name));
    }
    for (_, layer) in scene.puzzle.rulebook.formula.layers_for(Purpose::Answer) {
        let sample = match (layer.on, scene.marks.position.layers.get(&layer.name, Place::Grid)) {
            (On::Cells, _) if !layer.is_flag() => {
                format!("{}{}", initial(layer), layer.values.end())
            }
            (On::Grid, value) => value.map_or("?".to_owned(), |value| value.to_string()),
            _ => continue,
        };
        entries.push((Span::styled(sample, theme.board.drawn_wall), layer.words()));
    }
    entries
}

/// An element's name in the legend. A drawing that is no clue is listed only if it may carry a
/// letter for its colour.
fn name(element: &Element, puzzle: &Puzzle, letters: &Letters) -> Option<String> {
    let Some(clue) = element.clue.map(|id| puzzle.clue(id)) else {
        let (colour, is_grey) = (letters.colour_name(element)?, element.ink?.hue == Hue::Grey);
        return match element.figure {
            Figure::Line { .. } => Some(format!("{colour} line, not checked")),
            Figure::Shade { .. } => Some(format!("{colour} cell, not checked")),
            Figure::Token { filled: false, .. } if is_grey && letters.on(element).is_none() => None,
            _ => Some(format!("{colour} shape, not checked")),
        };
    };
    let noun = printable(&clue.kind.noun).replace('\n', " ");
    Some(match element.figure {
        Figure::CornerText { corner, .. } => format!("{noun}, {}", place(corner)),
        _ => noun,
    })
}

fn place(corner: Corner) -> &'static str {
    match corner {
        Corner::TopLeft => "top left",
        Corner::TopRight => "top right",
        Corner::BottomLeft => "bottom left",
        Corner::BottomRight => "bottom right",
    }
}

fn sample(
    element: &Element,
    letter: Option<char>,
    elements: &Elements,
    theme: &Theme,
) -> Vec<Span<'static>> {
    let inked = |usual: Style| element.ink.map_or(usual, |ink| ink.style(theme, usual));
    let (clue, grey) = (inked(theme.board.clue), inked(theme.hue(Hue::Grey)));
    let (text, style) = match &element.figure {
        &Figure::Line { hue, start, end, .. } => {
            let cap = |cap: Cap, head: char| {
                let shape = cap_shape(cap).map(|(shape, filled)| glyphs::symbol(shape, filled));
                let glyph = shape.or((cap == Cap::Arrowhead).then_some(head));
                Span::styled(String::from_iter(glyph), theme.hue(hue))
            };
            return vec![
                cap(start, '←'),
                line_sample(theme, hue, letter, element.thin),
                cap(end, '→'),
            ];
        }
        Figure::Cage { .. } => ("╌╌╌".to_owned(), inked(theme.board.cage)),
        Figure::Arrow { .. } => ("( )─→".to_owned(), grey),
        Figure::EdgeMark { symbol, .. } => {
            (glyphs::edge_mark(symbol, Step::E), inked(theme.edge_mark(symbol)))
        }
        Figure::CornerText { text, .. } => (text.clone(), clue),
        Figure::Vertex { text, .. } => {
            (format!("({})", shortened(&text.replace(' ', ""), SAMPLE - 2)), clue)
        }
        &Figure::Token { shape, filled, .. } => {
            let [left, right] = glyphs::brackets(shape, filled);
            (String::from_iter([left, letter.unwrap_or(' '), right]), grey)
        }
        &Figure::Shade { hue, .. } => {
            let style = theme.hue(hue);
            let bg = theme
                .paper()
                .map(|paper| theme.tint(paper, style, shade_share(element, hue, theme)));
            (format!(" {} ", letter.unwrap_or(' ')), Style { bg, ..style })
        }
        Figure::Rays { steps, .. } => (glyphs::arrows(steps), clue),
        Figure::Outside { inward, text, tag, .. } => {
            (margins::label(text, tag.filter(|_| elements.outside_tags_differ()), *inward), clue)
        }
    };
    vec![Span::styled(shortened(&text, SAMPLE), style)]
}
