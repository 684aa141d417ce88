//! How far each region of a Chaos Construction has grown.

use std::cmp::Ordering;

use itertools::Itertools;
use ratatui::text::{Line, Span};

use super::Facts;
use crate::grid::{Cell, Paint};
use crate::ui::widgets::WrappedText;

pub fn write(wrapped: &mut WrappedText, facts: &Facts) {
    let sizes = sizes(facts, wrapped.width >= 2 * (facts.seen.grid.size() + 7));
    if !sizes.is_empty() {
        wrapped.heading("Regions", wrapped.theme.accent);
        wrapped.flow(sizes);
    }
}

/// Each fragment that has a paint or more than one cell, with its size.
pub fn sizes(facts: &Facts, has_bars: bool) -> Vec<Line<'static>> {
    let (theme, size) = (&facts.preferences.theme, facts.seen.grid.size());
    let fragments = facts.knowledge.fragments.iter().filter(|_| facts.seen.grid.is_chaos());
    let named = fragments.map(|cells| (paint_of(cells, facts), cells));
    let begun = named.filter(|(paint, cells)| paint.is_some() || cells.len() > 1);
    let described =
        begun.sorted_by_key(|&(paint, _)| (paint.is_none(), paint)).map(|(paint, cells)| {
            let (count, colour) =
                (cells.len(), paint.map_or(theme.dim, |paint| theme.paint(paint)));
            let name = paint.map_or_else(|| cells[0].to_string(), |paint| paint.to_string());
            let mut line = Line::from(Span::styled(format!("{name} "), colour.bold()));
            if has_bars && paint.is_some() {
                line.push_span(Span::styled("■".repeat(count.min(size)), colour));
                line.push_span(Span::styled(
                    "·".repeat(size.saturating_sub(count)) + " ",
                    theme.dim,
                ));
            }
            line.push_span(match count.cmp(&size) {
                Ordering::Less => Span::raw(format!("{count} ")),
                Ordering::Equal => Span::styled(format!("{count}✓"), theme.success),
                Ordering::Greater => Span::styled(format!("{count}!"), theme.error),
            });
            line
        });
    described.collect()
}

/// What is known of a cell's region, where that is the player's to find.
pub fn describe(cell: Cell, facts: &Facts) -> Option<String> {
    let (grid, fragments) = (&facts.seen.grid, &facts.knowledge.fragments);
    let (cells, area, size) = (fragments.of(cell), fragments.area_of(cell).len(), grid.size());
    let name = paint_of(cells, facts).map_or_else(String::new, |paint| format!(" {paint}"));
    let extent = match cells.len() {
        count if count == size => "complete".to_owned(),
        1 if name.is_empty() && area > 2 * size => return None,
        count if area <= 2 * size => format!("{count} of {size}, in an area of {area}"),
        count => format!("{count} of {size}"),
    };
    grid.is_chaos().then(|| format!("Region{name}: {extent}"))
}

fn paint_of(cells: &[Cell], facts: &Facts) -> Option<Paint> {
    cells.iter().filter_map(|&cell| facts.scene.marks.position.paints[cell]).min()
}
