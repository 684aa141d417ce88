//! What a link holds, in the link's own coordinates and before anything is made of it.

use super::LinkError;
use crate::colour::Colour;
use crate::grid::{Cell, CellMap, Digit, DigitSet, Shape};
use crate::picture::geometry::{centre_of, turned};
use crate::puzzle::{Arrowhead, Drawing, Fog, Form, Point, Rectangle, Text};
use crate::rules::{Clue, Field, Registry};

#[derive(Clone, Debug)]
pub struct Scene {
    /// The playing area and any margin around it.
    pub canvas: Shape,
    pub title: Option<String>,
    pub author: Option<String>,
    pub text: Option<String>,
    /// Only where the format states them.
    pub digits: Option<DigitSet>,
    /// Whether the link has rows and columns checked.
    pub latin: bool,
    pub givens: CellMap<Option<Digit>>,
    pub regions: Vec<Vec<Cell>>,
    /// The constraints that the link names.
    pub clues: Vec<Clue>,
    /// Whether the format names its constraints, so that it needs no rule text.
    pub is_all_named: bool,
    pub drawings: Vec<Drawing>,
    pub unchecked: Vec<String>,
    pub fog: Option<Fog>,
    pub solution: Option<CellMap<Answer>>,
    /// The puzzle file inside a link that we exported.
    pub own_file: Option<String>,
}

/// What a setter's solution says of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Digit(Digit),
    Blank,
    Anything,
}

impl Answer {
    pub fn digit(self) -> Option<Digit> {
        if let Self::Digit(digit) = self { Some(digit) } else { None }
    }
}

/// A rectangle, circle or pill, as [`Scene::shape`] takes it.
#[derive(Clone, Copy)]
pub struct Outline {
    pub width: f32,
    pub height: f32,
    pub round: bool,
    pub angle: f32,
}

impl Outline {
    pub const CELL: Self = Self { width: 1.0, height: 1.0, round: false, angle: 0.0 };
}

impl Scene {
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
            regions: Vec::new(),
            clues: Vec::new(),
            is_all_named: true,
            drawings: Vec::new(),
            unchecked: Vec::new(),
            fog: None,
            solution: None,
            own_file: None,
        })
    }

    /// Refuses what would be slow to recognise or to play, or too large for a puzzle file.
    pub fn check_limits(&self) -> Result<(), LinkError> {
        let triggers = self.fog.iter().flat_map(|fog| &fog.triggers);
        let counts = [
            ("drawings", self.drawings.len(), 8_000),
            ("points in its drawings", self.drawings.iter().map(Drawing::detail).sum(), 60_000),
            ("constraints", self.clues.len(), 2_000),
            ("cells in its constraints", self.clues.iter().map(|it| it.cells.len()).sum(), 10_000),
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

    /// Notes an element that could not be read, which costs nothing else.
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
        self.clues
            .push(fields.into_iter().fold(clue, |clue, (name, field)| clue.with(name, field)));
        Some(())
    }

    /// A given that is no digit is drawn instead.
    pub fn give(&mut self, cell: Cell, text: String) {
        match text.parse::<u8>().ok().and_then(Digit::new) {
            Some(digit) => self.givens[cell] = Some(digit),
            None => self.write(centre_of(cell), text, 0.7, 0.0),
        }
    }

    /// Takes one symbol for each cell of the canvas.
    pub fn solve(&mut self, symbols: &[String]) {
        self.solution = answers(self.canvas, symbols).or(self.solution.take());
    }

    pub fn light(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.fog.get_or_insert_default().lit.extend(cells);
    }

    /// Adds a drawing on top of those in its plane.
    pub fn draw(&mut self, drawing: Drawing) {
        self.drawings.push(Drawing { order: self.drawings.len() as u32, ..drawing });
    }

    pub fn line(&mut self, points: Vec<Point>, colour: Colour, thickness: f32, arrowhead: bool) {
        if points.len() > 1 {
            let mut line = Drawing::line(Vec::new(), colour, thickness);
            line.form = Form::Line { points, head: arrowhead.then_some(Arrowhead::USUAL) };
            self.draw(line);
        }
    }

    pub fn shape(
        &mut self,
        centre: Point,
        it: Outline,
        fill: Option<Colour>,
        outline: Option<Colour>,
    ) {
        let Outline { width, height, round, angle } = it;
        let shape = Rectangle { centre, width, height, radius: 0.0, angle };
        if fill.or(outline).is_some() && width > 0.0 && height > 0.0 {
            self.draw(Drawing::shape(if round { shape.rounded() } else { shape }, fill, outline));
        }
    }

    pub fn write(&mut self, centre: Point, text: String, size: f32, angle: f32) {
        const LONGEST: usize = 200;
        let text: String = turned(text, angle).chars().take(LONGEST).collect();
        self.draw(Drawing::text(Text::new(centre, text, size)));
    }

    pub fn cage(&mut self, mut cells: Vec<Cell>, label: Option<String>, colour: Option<Colour>) {
        cells.sort();
        cells.dedup();
        if !cells.is_empty() {
            let mut cage = Drawing::cage(cells, label);
            cage.line.iter_mut().for_each(|line| line.colour = colour.unwrap_or(line.colour));
            self.draw(cage);
        }
    }
}

/// A solution's symbols: split at commas if it has any, else one to a character.
pub fn symbols(solution: &str) -> Vec<String> {
    if solution.contains(',') {
        return solution.split(',').map(|symbol| symbol.trim().to_owned()).collect();
    }
    solution.chars().filter(|symbol| !symbol.is_whitespace()).map(String::from).collect()
}

/// `None` for a solution of the wrong length, and for a placeholder of one symbol throughout.
pub fn answers(canvas: Shape, symbols: &[String]) -> Option<CellMap<Answer>> {
    let is_varied = symbols.iter().any(|symbol| *symbol != symbols[0]);
    (symbols.len() == canvas.area() && is_varied).then_some(())?;
    // Letters go on from 9 only where they are as many as a large grid needs.
    let letter = |symbol: &str| symbol.parse::<char>().ok()?.to_digit(36);
    let side = u32::from(canvas.width.min(canvas.height));
    let letters_count = symbols.iter().any(|symbol| symbol == "9")
        && symbols.iter().filter_map(|symbol| letter(symbol)).all(|number| number <= side);
    let answers = CellMap::from_fn(canvas, |cell| {
        let symbol = &symbols[canvas.index(cell)];
        let number = symbol.parse().ok().or_else(|| letter(symbol).filter(|_| letters_count));
        match number.and_then(Digit::new) {
            Some(digit) => Answer::Digit(digit),
            None if symbol == "." => Answer::Blank,
            None => Answer::Anything,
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
