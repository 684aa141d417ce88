//! What a link holds, in the link's own coordinates and before any rule is recognised.

use super::LinkError;
use crate::grid::{Cell, CellMap, Digit, DigitSet, Shape};
use crate::picture::outline;
use crate::puzzle::{Drawing, Fingerprint, Fog, Form, Text, centre_of, point};
use crate::rules::{Clue, Field, Registry};

#[derive(Clone, Debug)]
pub struct LinkContents {
    /// The playing area and any margin around it.
    pub canvas: Shape,
    pub title: Option<String>,
    pub author: Option<String>,
    pub text: Option<String>,
    /// The digits in use, if the format states them.
    pub digits: Option<DigitSet>,
    /// Whether the link has rows and columns checked.
    pub latin: bool,
    pub givens: CellMap<Option<Digit>>,
    /// The cells that are no part of the board, where the format states them.
    pub holes: Vec<Cell>,
    pub regions: Vec<Vec<Cell>>,
    /// The constraints that the link names.
    pub clues: Vec<Named>,
    /// Whether the format names all its constraints, so that the rule text need not be read.
    pub is_all_named: bool,
    pub drawings: Vec<Drawing>,
    /// The number of drawings so far, including those in `Named::look`. It is the next one's
    /// `order`.
    pub drawn: u32,
    pub unchecked: Vec<String>,
    pub fog: Option<Fog>,
    pub solution: Option<CellMap<SolutionCell>>,
    /// The pieces into which the solution's borders cut the board, where the format has those.
    pub solution_regions: Vec<Vec<Cell>>,
    /// The puzzle file inside a link that we exported.
    pub own_file: Option<String>,
    /// The fingerprint of the unpacked document, by which saved games are found.
    pub published: Option<Fingerprint>,
}

/// A constraint that a link names, and how the link has it drawn.
#[derive(Clone, Debug)]
pub struct Named {
    pub clue: Clue,
    pub look: Vec<Drawing>,
}

/// What a setter's solution says of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolutionCell {
    Digit(Digit),
    Blank,
    Anything,
}

impl SolutionCell {
    pub fn digit(self) -> Option<Digit> {
        if let Self::Digit(digit) = self { Some(digit) } else { None }
    }
}

impl LinkContents {
    pub fn new(width: usize, height: usize) -> Result<Self, LinkError> {
        let side = |length: usize| match u8::try_from(length) {
            Ok(0) => Err(LinkError::NoGrid),
            Ok(length) if length <= Shape::MAX_SIDE => Ok(length),
            _ => Err(LinkError::GridTooLarge { width, height }),
        };
        let canvas = Shape { width: side(width)?, height: side(height)? };
        Ok(Self {
            canvas,
            title: None,
            author: None,
            text: None,
            digits: None,
            latin: true,
            givens: CellMap::new(canvas),
            holes: Vec::new(),
            regions: Vec::new(),
            clues: Vec::new(),
            is_all_named: true,
            drawings: Vec::new(),
            drawn: 0,
            unchecked: Vec::new(),
            fog: None,
            solution: None,
            solution_regions: Vec::new(),
            own_file: None,
            published: None,
        })
    }

    /// Refuses what would be slow to recognise or to play, or too large for a puzzle file.
    pub fn check_limits(&self) -> Result<(), LinkError> {
        let triggers = self.fog.iter().flat_map(|fog| &fog.triggers);
        let drawings = self.drawings.iter().chain(self.clues.iter().flat_map(|it| &it.look));
        let counts = [
            ("drawings", drawings.clone().count(), 8_000),
            ("points in its drawings", drawings.map(Drawing::detail).sum(), 60_000),
            ("constraints", self.clues.len(), 2_000),
            (
                "cells in its constraints",
                self.clues.iter().map(|it| it.clue.cells.len()).sum(),
                10_000,
            ),
            ("cells in its regions", self.regions.iter().map(Vec::len).sum(), 4_096),
            (
                "cells in its fog triggers",
                triggers.map(|it| 10 + it.cells.len() + it.lights.len()).sum(),
                80_000,
            ),
        ];
        let excess = counts.into_iter().find(|&(_, count, limit)| count > limit);
        excess.map_or(Ok(()), |(what, _, limit)| Err(LinkError::TooMany { what, limit }))
    }

    pub fn cell(&self, row: i64, col: i64) -> Option<Cell> {
        let cell = Cell::new(row.try_into().ok()?, col.try_into().ok()?);
        self.canvas.contains(cell).then_some(cell)
    }

    /// Runs `read`. If it fails, the element `what` is noted as unchecked and the import goes on.
    pub fn attempt(&mut self, what: &str, read: impl FnOnce(&mut Self) -> Option<()>) {
        if read(self).is_none() {
            self.note(format!("an element of the link that cannot be read ({what})"));
        }
    }

    pub fn note(&mut self, unchecked: String) {
        const MOST_NOTES: usize = 50;
        if self.unchecked.len() < MOST_NOTES && !self.unchecked.contains(&unchecked) {
            self.unchecked.push(unchecked);
        }
    }

    pub fn name(
        &mut self,
        kind: &str,
        cells: Vec<Cell>,
        fields: impl IntoIterator<Item = (&'static str, Field)>,
    ) -> Option<()> {
        let clue = Clue::new(Registry::built_in().get(kind).ok()?, cells);
        let clue = fields.into_iter().fold(clue, |clue, (name, field)| clue.with(name, field));
        self.clues.push(Named { clue, look: Vec::new() });
        Some(())
    }

    /// Sets a given digit. A text that is no digit is drawn in the cell instead.
    pub fn give(&mut self, cell: Cell, text: String) {
        match text.parse::<u8>().ok().and_then(Digit::new) {
            Some(digit) => self.givens[cell] = Some(digit),
            None => self.draw(Drawing::text(Text::new(centre_of(cell), text, 0.7))),
        }
    }

    /// Sets the solution from one symbol for each cell of the canvas, unless [`answers`] rejects
    /// them.
    pub fn set_solution(&mut self, symbols: &[String]) {
        self.solution = answers(self.canvas, symbols).or(self.solution.take());
    }

    pub fn light(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.fog.get_or_insert_default().lit.extend(cells);
    }

    /// Adds a drawing on top of those in its plane.
    pub fn draw(&mut self, drawing: Drawing) {
        let drawing = self.next_in_order(drawing);
        self.drawings.extend(drawing);
    }

    /// Adds drawings to the look of one of the named constraints.
    pub fn depict(&mut self, index: usize, look: impl IntoIterator<Item = Drawing>) {
        for drawing in look {
            let (drawing, named) = (self.next_in_order(drawing), &mut self.clues[index]);
            named.clue.is_drawn_by_setter = true;
            named.look.extend(drawing);
        }
    }

    /// `named` is the result of [`Self::name`]. If that added a constraint, `look` becomes its
    /// look. Otherwise `look` is added as ordinary drawings.
    pub fn depict_last_or_draw(
        &mut self,
        named: Option<()>,
        look: impl IntoIterator<Item = Drawing>,
    ) {
        match named {
            Some(()) => self.depict(self.clues.len() - 1, look),
            None => look.into_iter().for_each(|drawing| self.draw(drawing)),
        }
    }

    /// Gives a drawing the next place in the painting order. `None` if it would show nothing, or is
    /// too large or far away.
    fn next_in_order(&mut self, mut drawing: Drawing) -> Option<Drawing> {
        const LONGEST_TEXT: usize = 200;
        drawing.fill = drawing.fill.filter(|fill| fill.alpha > 0);
        drawing.line = drawing.line.filter(|line| line.colour.alpha > 0 && line.thickness > 0.0);
        let is_painted =
            drawing.opacity > 0.0 && (drawing.fill.is_some() || drawing.line.is_some());
        let shows = match &mut drawing.form {
            Form::Line { points, .. } => is_painted && points.len() > 1,
            Form::Path(segments) => is_painted && segments.len() > 1,
            Form::Shape(shape) => is_painted && shape.width.min(shape.height) > 0.0,
            Form::Text(Text { text, size, .. }) => {
                *text = text.chars().take(LONGEST_TEXT).collect();
                is_painted && !text.is_empty() && *size > 0.0
            }
            Form::Cage { cells, label, .. } => !cells.is_empty() && (is_painted || label.is_some()),
        };
        if shows && !outline::is_sane(&drawing) {
            self.note(
                "a drawing that is too large or too far from the grid to be shown".to_owned(),
            );
            return None;
        }
        self.drawn += u32::from(shows);
        shows.then(|| Drawing { order: self.drawn - 1, ..drawing })
    }

    /// Draws the setter's pencil marks, where SudokuPad puts them.
    pub fn pencil(&mut self, cell: Cell, corner: &[String], centre: &[String]) {
        const PLACES: [(i8, i8); 10] =
            [(-3, -3), (-3, 3), (3, -3), (3, 3), (-3, 0), (3, 0), (0, -3), (0, 3), (0, -1), (0, 1)];
        for (mark, (down, right)) in corner.iter().zip(PLACES) {
            let at = centre_of(cell) + point(down.into(), right.into()) * 0.085;
            self.draw(Drawing::text(Text::new(at, mark, 0.275)));
        }
        let marks = centre.concat();
        let size = (1.45 / marks.chars().count() as f32).clamp(0.16, 0.3);
        self.draw(Drawing::text(Text::new(centre_of(cell), marks, size)));
    }
}

/// A solution's symbols: split at commas if it has any, else one to a character.
pub fn symbols(solution: &str) -> Vec<String> {
    if solution.contains(',') {
        return solution.split(',').map(|symbol| symbol.trim().to_owned()).collect();
    }
    solution.chars().filter(|symbol| !symbol.is_whitespace()).map(String::from).collect()
}

/// The solution that `symbols` spell. `None` if their number is wrong, if none is a digit, or if
/// all are the same, which is a placeholder.
pub fn answers(canvas: Shape, symbols: &[String]) -> Option<CellMap<SolutionCell>> {
    let is_varied = symbols.iter().any(|symbol| *symbol != symbols[0]);
    (symbols.len() == canvas.area() && is_varied).then_some(())?;
    // Letters stand for 10 and up only if 9 is used too and none exceeds the grid's side.
    let letter = |symbol: &str| symbol.parse::<char>().ok()?.to_digit(36);
    let side = u32::from(canvas.width.min(canvas.height));
    let letters_count = symbols.iter().any(|symbol| symbol == "9")
        && symbols.iter().filter_map(|symbol| letter(symbol)).all(|number| number <= side);
    let answers = CellMap::from_fn(canvas, |cell| {
        let symbol = &symbols[canvas.index(cell)];
        let number = symbol.parse().ok().or_else(|| letter(symbol).filter(|_| letters_count));
        match number.and_then(Digit::new) {
            Some(digit) => SolutionCell::Digit(digit),
            None if symbol == "." => SolutionCell::Blank,
            None => SolutionCell::Anything,
        }
    });
    let has_digits = answers.iter().any(|(_, answer)| answer.digit().is_some());
    has_digits.then_some(answers)
}

/// A clue's `value`, if there is one.
pub fn valued(value: Option<i64>) -> Option<(&'static str, Field)> {
    value.map(|value| ("value", Field::Integer(value)))
}

pub fn digits_field(digits: impl IntoIterator<Item = i64>) -> (&'static str, Field) {
    ("digits", Field::integers(digits))
}
