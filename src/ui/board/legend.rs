//! The key to the board.

use itertools::Itertools;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::canvas::shortened;
use super::likeness::tag_of;
use super::painter::{SHADE, line_sample};
use super::pieces::{Piece, Pieces, cap_shape};
use super::{Scene, glyphs, margins};
use crate::formats::text::printable;
use crate::grid::Step;
use crate::rules::{Cap, Corner, Figure, Hue};
use crate::ui::theme::Theme;

/// The most columns that a sample takes.
const SAMPLE: i32 = 5;

/// A line for each kind of thing that can be seen on the board: a sample, then its name.
pub fn legend(scene: &Scene, theme: &Theme) -> Vec<Line<'static>> {
    let pieces = Pieces::of(scene.puzzle).seen_in(scene);
    // A clue's first figure stands for all of it.
    let firsts = pieces
        .figures
        .iter()
        .dedup_by(|a, b| a.clue.zip(b.clue).is_some_and(|((a, _), (b, _))| a == b));
    let entries = firsts.filter_map(|piece| Some((name(piece)?, piece)));
    let entries = entries.unique_by(|(name, piece)| match piece.figure {
        Figure::Line { tag, .. } => (name.clone(), tag),
        _ => (name.clone(), None),
    });
    let entries = entries
        .map(|(name, piece)| (Line::from(sample(piece, &pieces, theme)), name))
        .collect_vec();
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

/// Of the setter's own drawings, only those whose colour has become a letter need a key.
fn name(piece: &Piece) -> Option<String> {
    let Some((_, clue)) = piece.clue else {
        return match piece.figure {
            Figure::Line { hue, .. } => Some(format!("{hue} line, not checked")),
            Figure::Shade { hue, .. } => Some(format!("{hue} cell, not checked")),
            Figure::Token { .. } => piece
                .hue
                .filter(|&hue| hue != Hue::Grey)
                .map(|hue| format!("{hue} shape, not checked")),
            _ => None,
        };
    };
    let noun = printable(&clue.kind.noun).replace('\n', " ");
    Some(match piece.figure {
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

fn sample(piece: &Piece, pieces: &Pieces, theme: &Theme) -> Vec<Span<'static>> {
    let (clue, grey) = (theme.board.clue, theme.hue(Hue::Grey));
    let (text, style) = match &piece.figure {
        &Figure::Line { hue, tag, start, end, .. } => {
            let cap = |cap: Cap, head: char| {
                let shape = cap_shape(cap).map(|(shape, filled)| glyphs::symbol(shape, filled));
                let glyph = shape.or((cap == Cap::Arrowhead).then_some(head));
                Span::styled(String::from_iter(glyph), theme.hue(hue))
            };
            let tag = tag.filter(|_| pieces.line_tags_differ());
            return vec![cap(start, '←'), line_sample(theme, hue, tag, piece.thin), cap(end, '→')];
        }
        Figure::Cage { .. } => ("╌╌╌".to_owned(), theme.board.cage),
        Figure::Arrow { .. } => ("( )─→".to_owned(), grey),
        Figure::EdgeMark { symbol, .. } => (glyphs::edge_mark(symbol, Step::E), clue),
        Figure::CornerText { text, .. } => (text.clone(), clue),
        Figure::Vertex { text, .. } => {
            (format!("({})", shortened(&text.replace(' ', ""), SAMPLE - 2)), clue)
        }
        &Figure::Token { shape, filled, .. } => {
            let [left, right] = glyphs::brackets(shape, filled);
            let tag = piece.hue.and_then(tag_of).unwrap_or(' ');
            (String::from_iter([left, tag, right]), theme.hue(piece.hue.unwrap_or(Hue::Grey)))
        }
        Figure::Shade { hue, tag, .. } => return vec![shade_sample(theme, *hue, *tag)],
        Figure::Rays { steps, .. } => (glyphs::arrows(steps), clue),
        Figure::Outside { inward, text, tag, .. } => {
            (margins::label(text, tag.filter(|_| pieces.outside_tags_differ()), *inward), clue)
        }
    };
    vec![Span::styled(shortened(&text, SAMPLE), style)]
}

fn shade_sample(theme: &Theme, hue: Hue, tag: char) -> Span<'static> {
    let style = theme.hue(hue);
    let bg = theme.paper().map(|paper| theme.tint(paper, style, SHADE));
    Span::styled(format!(" {tag} "), Style { bg, ..style })
}
