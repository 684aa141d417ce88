//! Grids whose blanks are spaces.

use std::ops::Range;

use itertools::Itertools;

use super::rows::Row;
use super::symbols::is_blank;
use crate::formats::links::PLAIN_SIZES;

/// A digit, and the column of the text in which it ends.
type Figure<'a> = (usize, &'a str);

/// The rows with each digit put in its cell. If the digits do not line up, every row is returned
/// with no cells, which `square` reports as an error.
pub fn placed<'a>(mut rows: Vec<Row<'a>>, lines: &[&'a str]) -> Option<Vec<Row<'a>>> {
    let has_bars = |row: &Row| lines[row.line - 1].contains('|');
    if rows.iter().any(has_bars) {
        rows.retain(has_bars);
    }
    let size = PLAIN_SIZES.into_iter().map(usize::from).find(|&size| size == rows.len())?;
    let texts = rows.iter().map(|row| lines[row.line - 1].trim_end()).collect_vec();
    let figures = texts.iter().map(|text| figures(text, size)).collect_vec();
    let has_other_blanks = figures.iter().flatten().any(|figure| is_blank(figure.1));
    if has_other_blanks || figures.iter().any(|row| row.len() > size) {
        return None;
    }
    let used = figures.iter().flatten().map(|figure| figure.0).sorted().dedup().collect_vec();
    let places = if used.len() == size { Some((0..size).collect()) } else { spread(&used, &texts) };
    for (row, figures) in rows.iter_mut().zip(figures) {
        row.cells.clear();
        let Some(places) = &places else { continue };
        row.cells.resize(size, "");
        for (column, figure) in figures {
            row.cells[places[used.binary_search(&column).ok()?]] = figure;
        }
    }
    Some(rows)
}

fn figures(text: &str, size: usize) -> Vec<Figure<'_>> {
    let mut figures: Vec<Figure> = Vec::new();
    for (at, letter) in text.char_indices().filter(|it| !it.1.is_whitespace() && it.1 != '|') {
        let goes_on = |last: &mut Figure| {
            size > 9 && last.0 + 1 == at && last.1.len() == 1 && text.matches(' ').count() >= size
        };
        let start = figures.pop_if(goes_on).map_or(at, |last| last.0);
        figures.push((at, &text[start..at + letter.len_utf8()]));
    }
    figures
}

/// The grid column for each text column in `used`. Needed when some grid column has no digit, so
/// that counting them is not enough.
fn spread(used: &[usize], texts: &[&str]) -> Option<Vec<usize>> {
    let (size, boxes) = (texts.len(), boxes(texts)?);
    let cells = size.is_multiple_of(boxes.len()).then(|| size / boxes.len())?;
    let place = |column: &usize| {
        let (number, span) = boxes.iter().find_position(|span| span.contains(column))?;
        Some(number * cells + (column - span.start) * cells / span.len())
    };
    let places: Vec<usize> = used.iter().map(place).collect::<Option<_>>()?;
    places.iter().all_unique().then_some(places)
}

/// The columns of the text that each box takes up. With no bars the whole line is one box.
fn boxes(texts: &[&str]) -> Option<Vec<Range<usize>>> {
    let bars = |text: &&str| text.match_indices('|').map(|bar| bar.0).collect_vec();
    let bars = texts.iter().map(bars).all_equal_value().ok()?;
    let width = texts.iter().map(|text| text.len()).max()?;
    let (Some(&first), Some(&last)) = (bars.first(), bars.last()) else {
        let is_tight = [texts.len(), 2 * texts.len() - 1].contains(&width);
        return is_tight.then(|| std::iter::once(0..width).collect());
    };
    let mut boxes = bars.iter().tuple_windows().map(|(left, right)| left + 1..*right).collect_vec();
    let is_framed = width == last + 1 && texts.iter().all(|text| text[..first].trim().is_empty());
    if !is_framed {
        let span = boxes.first().map_or(first, Range::len);
        boxes.insert(0, first.saturating_sub(span)..first);
        boxes.push(last + 1..last + 1 + span);
    }
    Some(boxes).filter(|boxes| !boxes.is_empty())
}
