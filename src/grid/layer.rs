//! Layers: every number that a solver finds besides digits and regions, such as shading or a loop.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use super::{Cell, Grid, Shape, Step};

/// Where a layer has one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    Cell(Cell),
    /// Two cells in reading order, as [`Self::pair`] puts them.
    Pair(Cell, Cell),
    Grid,
}

impl Place {
    pub fn pair(a: Cell, b: Cell) -> Self {
        Self::Pair(a.min(b), a.max(b))
    }

    /// The cell, if the place is one.
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Cell(cell) => Some(cell),
            Self::Pair(..) | Self::Grid => None,
        }
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let cells = match self {
            Self::Cell(cell) => [Some(cell), None],
            Self::Pair(a, b) => [Some(a), Some(b)],
            Self::Grid => [None, None],
        };
        cells.into_iter().flatten()
    }
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

/// As files name it: `r1c1`, `r1c1 r1c2` or `grid`.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(f),
            Self::Pair(a, b) => write!(f, "{a} {b}"),
            Self::Grid => f.write_str("grid"),
        }
    }
}

/// Which places a layer is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum On {
    Cells,
    /// Each two orthogonal neighbours.
    Sides,
    /// Each two cells a king's move apart.
    Steps,
    /// One number for the whole grid.
    Grid,
}

impl On {
    /// Each variant, with its name in a puzzle file.
    pub const NAMED: [(&str, Self); 4] = [
        ("cells", Self::Cells),
        ("sides", Self::Sides),
        ("steps", Self::Steps),
        ("grid", Self::Grid),
    ];

    /// How many cells name one place.
    pub fn arity(self) -> usize {
        match self {
            Self::Cells => 1,
            Self::Sides | Self::Steps => 2,
            Self::Grid => 0,
        }
    }

    /// The steps from a cell to the cells that it is paired with.
    pub fn steps(self) -> &'static [Step] {
        match self {
            Self::Sides => &Step::ORTHOGONAL,
            Self::Steps => &Step::RING,
            Self::Cells | Self::Grid => &[],
        }
    }

    /// Whether `place` is one of [`Self::places`].
    pub fn has(self, place: Place, grid: &Grid) -> bool {
        let is_of_sort = match place {
            Place::Cell(_) => self == Self::Cells,
            Place::Pair(a, b) => a < b && self.steps().contains(&a.step_to(b)),
            Place::Grid => self == Self::Grid,
        };
        is_of_sort && place.cells().all(|cell| grid.is_playable(cell))
    }

    /// Every place, in order. None touches a hole.
    pub fn places(self, grid: &Grid) -> Vec<Place> {
        let mut places = self.places_with_holes(grid.shape);
        places.retain(|&place| self.has(place, grid));
        places
    }

    pub fn places_with_holes(self, shape: Shape) -> Vec<Place> {
        let pairs_from = |a: Cell| {
            shape.near(a, self.steps()).filter(move |&b| a < b).map(move |b| Place::Pair(a, b))
        };
        let mut places: Vec<Place> = match self {
            Self::Cells => shape.cells().map(Place::Cell).collect(),
            Self::Sides | Self::Steps => shape.cells().flat_map(pairs_from).collect(),
            Self::Grid => vec![Place::Grid],
        };
        places.sort_unstable();
        places
    }
}

/// What a layer has to do with the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It is part of the answer, and solutions that differ in it are different.
    Answer,
    /// A grid is right if some values of it satisfy every rule.
    Hidden,
    /// It follows from the rest, as a cell's role does. It is there for the player to mark.
    Derived,
}

/// A named number on each of some places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    pub name: String,
    pub on: On,
    pub values: RangeInclusive<i64>,
    pub purpose: Purpose,
    /// A word for each value from the least up, or none if they are plain numbers.
    pub value_names: Vec<String>,
}

impl Layer {
    /// What an unmarked place is taken to be when a finished grid is judged.
    pub const OFF: i64 = 0;

    pub fn new(name: &str, on: On, values: RangeInclusive<i64>, purpose: Purpose) -> Self {
        Self { name: name.to_owned(), on, values, purpose, value_names: Vec::new() }
    }

    /// Whether each place is just on or off.
    pub fn is_flag(&self) -> bool {
        self.values == (0..=1)
    }

    /// Whether the layer can have this value at this place.
    pub fn admits(&self, place: Place, value: i64, grid: &Grid) -> bool {
        self.on.has(place, grid) && self.values.contains(&value)
    }

    pub fn value_name(&self, value: i64) -> Option<&str> {
        let index = usize::try_from(value.checked_sub(*self.values.start())?).ok()?;
        self.value_names.get(index).map(String::as_str)
    }

    /// The layer's name as written in a sentence, with spaces for underscores.
    pub fn words(&self) -> String {
        self.name.replace('_', " ")
    }

    /// "r1c1 is shaded", "the track does not link r1c1 and r1c2" or "r1c1's height is 3".
    pub fn statement(&self, place: Place, value: i64) -> String {
        let name = self.words();
        match (place, self.is_flag(), value != Self::OFF) {
            (Place::Cell(cell), true, true) => format!("{cell} is {name}"),
            (Place::Cell(cell), true, false) => format!("{cell} is not {name}"),
            (Place::Pair(a, b), true, true) => format!("the {name} links {a} and {b}"),
            (Place::Pair(a, b), true, false) => format!("the {name} does not link {a} and {b}"),
            _ => match self.value_name(value) {
                Some(word) => format!("{} is {word}", self.subject(place)),
                None => format!("{} is {value}", self.subject(place)),
            },
        }
    }

    /// Names the number at a place: "r1c1's height", "the total".
    pub fn subject(&self, place: Place) -> String {
        let name = self.words();
        match place {
            Place::Cell(cell) => format!("{cell}'s {name}"),
            Place::Pair(a, b) => format!("the {name} between {a} and {b}"),
            Place::Grid => format!("the {name}"),
        }
    }
}

/// The values that are settled, by layer and then by place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LayerValues(BTreeMap<String, BTreeMap<Place, i64>>);

impl LayerValues {
    pub fn get(&self, name: &str, place: impl Into<Place>) -> Option<i64> {
        self.0.get(name)?.get(&place.into()).copied()
    }

    pub fn set(&mut self, name: &str, place: impl Into<Place>, value: Option<i64>) {
        let place = place.into();
        match (self.0.get_mut(name), value) {
            (Some(places), Some(value)) => drop(places.insert(place, value)),
            (None, Some(value)) => drop(self.0.insert(name.to_owned(), [(place, value)].into())),
            (Some(places), None) => {
                places.remove(&place);
                self.0.retain(|_, places| !places.is_empty());
            }
            (None, None) => {}
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The settled places of one layer, in order.
    pub fn of(&self, name: &str) -> impl Iterator<Item = (Place, i64)> + Clone + use<'_> {
        self.0.get(name).into_iter().flatten().map(|(&place, &value)| (place, value))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, Place, i64)> + Clone {
        self.0.iter().flat_map(|(name, places)| {
            places.iter().map(move |(&place, &value)| (name.as_str(), place, value))
        })
    }
}

impl<'a> Extend<(&'a str, Place, i64)> for LayerValues {
    fn extend<I: IntoIterator<Item = (&'a str, Place, i64)>>(&mut self, values: I) {
        values.into_iter().for_each(|(name, place, value)| self.set(name, place, Some(value)));
    }
}

impl<'a> FromIterator<(&'a str, Place, i64)> for LayerValues {
    fn from_iter<I: IntoIterator<Item = (&'a str, Place, i64)>>(values: I) -> Self {
        let mut all = Self::default();
        all.extend(values);
        all
    }
}
