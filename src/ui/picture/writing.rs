//! What is written in the cells: digits, pencil marks, notes and letters.

use std::collections::BTreeSet;

use itertools::Itertools;
use ratatui::style::{Modifier, Style};

use super::Artist;
use crate::colour::Colour;
use crate::game::{BoardCell, Mode, Symbol};
use crate::grid::{Cell, CellMap, Digit};
use crate::picture::geometry::Bounds;
use crate::picture::{font, outline};
use crate::puzzle::{Drawing, Form, Plane, Point, Rectangle, Text, cell_under, centre_of, point};

const DIGIT: f32 = 0.74;
const CENTRE_MARK: f32 = 0.28;
const CORNER_MARK: f32 = 0.235;
const SMALL: f32 = 0.19;
/// The width within a cell that its middle row may fill.
const ROOM: f32 = 0.78;

/// The places around a cell's rim, from its centre, in the order that corner marks take them.
const RIM: [Point; 10] = [
    point(-0.28, -0.3),
    point(-0.28, 0.3),
    point(0.29, -0.3),
    point(0.29, 0.3),
    point(-0.28, 0.0),
    point(0.29, 0.0),
    point(-0.28, -0.15),
    point(-0.28, 0.15),
    point(0.29, -0.15),
    point(0.29, 0.15),
];
/// Indices into [`RIM`], in the order that letters and signs take them. They start at the bottom,
/// as corner marks start at the top.
const LETTER_PLACES: [usize; 6] = [2, 3, 5, 1, 0, 4];

/// How a figure is written.
#[derive(Clone, Copy, PartialEq)]
struct Look {
    colour: Colour,
    /// The colour of a patch behind it.
    patch: Option<Colour>,
    is_bold: bool,
    is_ruled_out: bool,
}

impl Artist<'_> {
    /// For each cell, the boxes of the clues' small texts that reach into it.
    pub(super) fn places_of_clues(&self) -> CellMap<Vec<Bounds>> {
        let shape = self.scene.puzzle.grid.shape;
        let mut places: CellMap<Vec<Bounds>> = CellMap::new(shape);
        for drawing in self.picture.drawings() {
            let bounds = match &drawing.form {
                Form::Text(text) if text.size < 0.45 => outline::bounds(drawing),
                _ => outline::cage_label(drawing).map(|label| outline::text_bounds(&label)),
            };
            let Some(bounds) = bounds else { continue };
            for cell in bounds.corners().into_iter().filter_map(|at| cell_under(shape, at)).unique()
            {
                places[cell].push(bounds.grown(0.07));
            }
        }
        places
    }

    pub(super) fn writing(&mut self, clues: &CellMap<Vec<Bounds>>) {
        let scene = self.scene;
        let mut lettered = BTreeSet::new();
        for cell in scene.puzzle.grid.cells() {
            let is_free = |&place: &usize| {
                !clues[cell].iter().any(|it| it.contains(centre_of(cell) + RIM[place]))
            };
            let mut free = (0..RIM.len()).filter(is_free).collect_vec();
            self.signs(cell, &mut free, &mut lettered);
            self.cell_writing(cell.into(), free);
        }
        for cell in scene.jotted_outside() {
            self.cell_writing(cell, (0..RIM.len()).collect());
        }
    }

    fn cell_writing(&mut self, cell: BoardCell, free: Vec<usize>) {
        match self.scene.entry(cell) {
            Some(entry) => self.entry(cell, entry),
            None => {
                self.corner_marks(cell, free);
                self.centre_marks(cell);
            }
        }
    }

    fn entry(&mut self, cell: BoardCell, entry: Symbol) {
        let (scene, styles) = (self.scene, &self.colours.theme().board);
        let in_grid = cell.in_grid(scene.puzzle.grid.shape);
        let is_given = in_grid.is_some_and(|cell| scene.given(cell).is_some());
        let style =
            if is_given { styles.given } else { scene.style_in(cell, styles.entry, styles) };
        let mut look = self.look(entry, style);
        if in_grid.is_some_and(|cell| scene.conflicts.contains(&cell)) {
            look.colour = self.colours.of(styles.conflict);
            look.patch = None;
        }
        look.is_bold = is_given && !self.colours.has_colour();
        let size = if is_wide(entry) { 0.8 * DIGIT } else { DIGIT };
        self.write(cell.centre(), &entry.to_string(), size, look);
    }

    fn centre_marks(&mut self, cell: BoardCell) {
        let marks = self.scene.marks.pencilled(cell, Mode::Centre);
        let (styles, digits) = (&self.colours.theme().board, self.scene.puzzle.grid.digits);
        let style = self.scene.style_in(cell, styles.centre_mark, styles);
        let has_slot = |mark: &Symbol| mark.digit().is_some_and(|digit| digits.contains(digit));
        if self.scene.mark_slots && digits.len() <= 9 && marks.iter().all(has_slot) {
            let slots = digits.iter().map(Symbol::from).zip(0_u8..);
            for (mark, slot) in slots.filter(|it| marks.contains(&it.0)) {
                let off = point(f32::from(slot / 3) - 1.0, f32::from(slot % 3) - 1.0) * 0.21;
                self.marks(cell, off, &[mark], 0.22, style);
            }
            return;
        }
        let length = self.spelt(&marks).len();
        let rows = [5, 14].into_iter().filter(|&most| length > most).count() + 1;
        let parts = marks.chunks(marks.len().div_ceil(rows).max(1)).collect_vec();
        let widest = parts.iter().map(|row| font::width(&self.spelt(row), 1.0)).fold(0.0, f32::max);
        let size = (ROOM / widest).min([CENTRE_MARK, 0.22, 0.17][rows - 1]);
        for (index, row) in parts.iter().enumerate() {
            let down = (index as f32 - (parts.len() - 1) as f32 / 2.0) * 0.88 * size;
            self.marks(cell, point(down, 0.0), row, size, style);
        }
    }

    /// Corner marks go in reading order in the `free` places, which are clear of clues' numbers.
    fn corner_marks(&mut self, cell: BoardCell, free: Vec<usize>) {
        let marks = self.scene.marks.pencilled(cell, Mode::Corner);
        let style = self.colours.theme().board.corner_mark;
        if marks.len() > free.len() || marks.len() > 6 && marks.iter().copied().any(is_wide) {
            // Too many for a place each, so they are written out along the top and the bottom.
            for (half, row) in marks.chunks(marks.len().div_ceil(2)).zip([-0.2, 0.22]) {
                let size = (ROOM / font::width(&self.spelt(half), 1.0)).min(0.16);
                self.marks(cell, point(row, 0.0), half, size, style);
            }
            return;
        }
        let places = free.into_iter().take(marks.len()).map(|place| RIM[place]);
        let places =
            places.sorted_by(|a, b| (a.row + a.col / 9.0).total_cmp(&(b.row + b.col / 9.0)));
        for (mark, off) in marks.into_iter().zip(places) {
            self.marks(cell, off, &[mark], CORNER_MARK, style);
        }
    }

    /// The marks on layers, the letters of paints and colours, the sign of a conflict, and
    /// a note. Each takes one of the `free` places.
    fn signs(&mut self, cell: Cell, free: &mut Vec<usize>, lettered: &mut BTreeSet<Cell>) {
        let (marks, colours) = (self.scene.marks, self.colours);
        let styles = &colours.theme().board;
        let on_layers = self.scene.layer_signs(cell).into_iter();
        let mut signs = on_layers.map(|sign| (sign, styles.drawn_wall)).collect_vec();
        if let Some(paint) = marks.position.paints[cell].filter(|_| !lettered.contains(&cell)) {
            signs.push((paint.to_string(), colours.theme().paint(paint)));
            if colours.has_colour() {
                lettered.extend(self.patch_of(cell));
            }
        }
        if !colours.has_colour() {
            let letter = |number: Digit| char::from(b'a' + number.get().saturating_sub(1));
            signs.push((marks.colours[cell].iter().map(letter).collect(), Style::new()));
        }
        let is_empty = marks.position.digits[cell].or(self.scene.given(cell)).is_none();
        if self.scene.conflicts.contains(&cell) && (is_empty || !colours.has_colour()) {
            signs.push(("!".to_owned(), styles.conflict));
        }
        for (sign, style) in signs.into_iter().filter(|sign| !sign.0.is_empty()) {
            let place = LETTER_PLACES.into_iter().find(|place| free.contains(place)).unwrap_or(2);
            free.retain(|&other| {
                (RIM[other] - RIM[place]).col.abs() > 0.2 || RIM[other].row != RIM[place].row
            });
            let look = Look { is_bold: true, ..self.plain(style) };
            // A long sign grows inwards.
            let overhang = (font::width(&sign, SMALL) / 2.0 - 0.11).max(0.0);
            let inwards = point(0.0, -overhang * RIM[place].col / 0.3);
            self.write(centre_of(cell) + RIM[place] * 1.08 + inwards, &sign, SMALL, look);
        }
        if let Some(note) = marks.notes.get(&cell) {
            self.note(cell, note, free);
        }
    }

    /// As much of a note as fits along the bottom, beside any letter there.
    fn note(&mut self, cell: Cell, note: &str, free: &mut Vec<usize>) {
        let [left, right] = [2, 3].map(|corner| if free.contains(&corner) { 0.44 } else { 0.2 });
        let fits = |text: &String| font::width(text, SMALL) <= left + right;
        let shortened =
            (0..12).rev().map(|length| note.chars().take(length).chain(['…']).collect());
        let text = [note.to_owned()].into_iter().chain(shortened).find(fits).unwrap_or_default();
        let look = self.plain(self.colours.theme().board.note);
        self.write(centre_of(cell) + point(0.35, (right - left) / 2.0), &text, SMALL, look);
        free.retain(|&place| RIM[place].row < 0.0);
    }

    /// The connected cells that have the same paint as `cell`. One letter serves for them all.
    fn patch_of(&self, cell: Cell) -> BTreeSet<Cell> {
        let paints = &self.scene.marks.position.paints;
        let (mut patch, mut open) = (BTreeSet::from([cell]), vec![cell]);
        while let Some(next) = open.pop() {
            let alike = paints.shape().neighbours(next).filter(|&it| paints[it] == paints[cell]);
            open.extend(alike.filter(|&it| patch.insert(it)));
        }
        patch
    }

    fn spelt(&self, marks: &[Symbol]) -> String {
        marks.iter().join(self.gap())
    }

    fn gap(&self) -> &'static str {
        if self.scene.puzzle.grid.digits.highest().is_some_and(|it| it.get() > 9) {
            " "
        } else {
            ""
        }
    }

    /// A row of pencil marks, centred `off` from the cell's centre.
    fn marks(&mut self, cell: BoardCell, off: Point, marks: &[Symbol], size: f32, style: Style) {
        let look = |mark: Symbol| Look {
            is_ruled_out: self.scene.is_flagged(cell, mark),
            ..self.look(mark, style)
        };
        let looks = marks.iter().map(|&mark| (look(mark), mark)).collect_vec();
        let mut at = cell.centre() + off - point(0.0, font::width(&self.spelt(marks), size) / 2.0);
        for run in looks.chunk_by(|a, b| a.0 == b.0) {
            let text = self.spelt(&run.iter().map(|&(_, mark)| mark).collect_vec());
            let width = font::width(&text, size);
            self.write(at + point(0.0, width / 2.0), &text, size, run[0].0);
            at.col += width + font::width(self.gap(), size);
        }
    }

    fn plain(&self, style: Style) -> Look {
        Look { colour: self.colours.of(style), patch: None, is_bold: false, is_ruled_out: false }
    }

    fn look(&self, symbol: Symbol, style: Style) -> Look {
        let highlight = self.colours.theme().board.highlight;
        if self.scene.highlight.map(Symbol::from) != Some(symbol) {
            return self.plain(style);
        }
        let is_reversed = highlight.add_modifier.contains(Modifier::REVERSED);
        let patch =
            if is_reversed { self.colours.of(highlight) } else { self.colours.behind(highlight) };
        Look { patch: Some(patch.faded(0.3)), ..self.plain(style) }
    }

    fn write(&mut self, at: Point, text: &str, size: f32, look: Look) {
        let width = font::width(text, size);
        if let Some(colour) = look.patch {
            let patch = Rectangle {
                width: width + 0.25 * size,
                radius: 0.2 * size,
                ..Rectangle::square(at, size)
            };
            self.picture.add(Drawing::shape(patch, Some(colour), None).on(Plane::Marks));
        }
        let text = Text { is_bold: look.is_bold, ..Text::new(at, text, size) };
        let colour = if look.is_ruled_out {
            self.colours.of(self.colours.theme().board.conflict)
        } else {
            look.colour
        };
        let text = Drawing::new(Form::Text(text), Plane::Marks).filled(colour);
        // The halo keeps it legible over lines and shading.
        self.picture.add(text.stroked(self.picture.paper.faded(0.6), 0.045));
        if look.is_ruled_out {
            let ends = [-0.5, 0.5].map(|side| at + point(0.5 * size, side * width));
            self.picture.add(Drawing::line(ends.into(), colour, 0.016).on(Plane::Marks));
        }
    }
}

fn is_wide(symbol: Symbol) -> bool {
    matches!(symbol, Symbol::Number(10..))
}
