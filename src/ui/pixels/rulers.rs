//! The numbers of the rows and columns, which stay put as the board scrolls.

use super::geometry::{Axis, PixelGeometry};
use crate::colour::Colour;
use crate::grid::Cell;
use crate::picture::Picture;
use crate::puzzle::{Drawing, Plane, Point, Rectangle, Text, point};
use crate::ui::picture::PictureTheme;

/// The size of the numbers' font, as a share of a row of text.
const SIZE: f32 = 0.72;

pub fn draw(
    geometry: &PixelGeometry,
    cursor: Option<Cell>,
    colours: &PictureTheme,
    picture: &mut Picture,
) {
    let PixelGeometry { across, down, .. } = *geometry;
    if across.ruler == 0.0 {
        return;
    }
    let size = SIZE * down.character / down.cell;
    let rulers = [
        Ruler {
            along: across,
            beside: down,
            place: |col, row| point(row, col),
            arrows: ["◂", "▸"],
            size,
        },
        Ruler { along: down, beside: across, place: point, arrows: ["▴", "▾"], size },
    ];
    for (ruler, current) in rulers.iter().zip([cursor.map(|at| at.col), cursor.map(|at| at.row)]) {
        picture.add(ruler.strip(picture.paper));
        ruler.labels(current, colours).for_each(|label| picture.add(label));
    }
}

struct Ruler {
    along: Axis,
    beside: Axis,
    /// Makes a point from a distance along the ruler and a distance across it.
    place: fn(f32, f32) -> Point,
    /// The signs that there is more of the board before the view, and after it.
    arrows: [&'static str; 2],
    size: f32,
}

impl Ruler {
    /// Hides what has scrolled under the ruler.
    fn strip(&self, paper: Colour) -> Drawing {
        let low = (self.place)(self.along.in_cells(0.0), self.beside.in_cells(0.0));
        let high = (self.place)(self.along.in_view().end, self.beside.in_view().start);
        let Point { row: height, col: width } = high - low;
        let strip = Rectangle { width, height, ..Rectangle::square((low + high) * 0.5, 0.0) };
        Drawing::shape(strip, Some(paper), None).on(Plane::Marks)
    }

    fn labels(&self, current: Option<u8>, colours: &PictureTheme) -> impl Iterator<Item = Drawing> {
        let (theme, view, is_cut) = (colours.theme(), self.along.in_view(), self.along.cut_off());
        let [before, after] = is_cut.map(|is_cut| self.size * if is_cut { 1.3 } else { 0.3 });
        let room = view.start + before..view.end - after;
        let numbers = (0..self.along.count).map(|index| (index, f32::from(index) + 0.5));
        let numbers = numbers.filter(move |(_, at)| room.contains(at)).map(move |(index, at)| {
            let text = self.text(at, (index + 1).to_string());
            match current == Some(index) {
                true => (text.bold(), theme.accent),
                false => (text, theme.dim),
            }
        });
        let ends = [view.start + self.size / 2.0, view.end - self.size / 2.0];
        let arrows = (0..2).filter(move |&end| is_cut[end]);
        let arrows = arrows.map(move |end| (self.text(ends[end], self.arrows[end]), theme.warning));
        numbers.chain(arrows).map(|(text, style)| Drawing {
            line: None,
            ..Drawing::text(text).filled(colours.of(style)).on(Plane::Marks)
        })
    }

    fn text(&self, along: f32, words: impl Into<String>) -> Text {
        let middle = self.beside.in_cells(self.beside.ruler * 0.55);
        Text::new((self.place)(along, middle), words, self.size)
    }
}
