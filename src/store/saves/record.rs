//! A move as a save spells it. These types are the file format: released variants never change.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::coach::Level;
use crate::game::{Change, EdgeMark, Move, Played, Selection};
use crate::grid::{Cell, CellMap, Digit, DigitSet, Edge, Paint, RegionId, Shape, Solution};
use crate::rules::ClueId;

/// A proof holds for the rules as one release understood them.
const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// The clock in milliseconds, how the game stands, and the move.
#[derive(Serialize, Deserialize)]
pub(super) struct Record(u64, pub Standing, SavedMove);

/// Every record has one, so that a listing reads only the last line of a save.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(u64, usize, u64, Option<u64>)", into = "(u64, usize, u64, Option<u64>)")]
pub(in crate::store) struct Standing {
    /// When the player last changed something, since 1970. Zero until the game is begun.
    pub edited: Duration,
    /// How many digits the player has placed.
    pub filled: usize,
    pub time: Duration,
    pub solved_in: Option<Duration>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum SavedMove {
    Step(u32, Vec<SavedChange>),
    Extend(u32, Vec<SavedChange>),
    Seek(u32),
    Select(SavedCell, Vec<SavedCell>),
    SetCheckpoint(u32, String),
    DropCheckpoint(u32),
    Level(SavedLevel),
    SwitchRule(usize, bool),
    Proved { release: String, digits: Vec<Option<u8>>, regions: Option<Vec<Option<u16>>> },
    Hinted,
    Solved,
    Tick,
}

/// In a set of digits or colours, bit `d` stands for `d`.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum SavedChange {
    Digit(SavedCell, Option<u8>),
    Corner(SavedCell, u32),
    Centre(SavedCell, u32),
    Colours(SavedCell, u32),
    Paint(SavedCell, Option<char>),
    Wall(SavedCell, SavedCell),
    Join(SavedCell, SavedCell),
    Undecided(SavedCell, SavedCell),
    Choice(String, SavedCell, Option<i64>),
    Note(SavedCell, String),
    Notepad(String),
    Started(u64),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum SavedLevel {
    Off,
    Basic,
    Rules,
    Deep,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "&str", into = "String")]
struct SavedCell(Cell);

impl Record {
    pub fn new(Played { time, made }: Played, standing: Standing) -> Self {
        Self(millis(time), standing, made.into())
    }

    /// `None` if it names something that cannot exist.
    pub fn into_played(self, shape: Shape) -> Option<Played> {
        Some(Played { time: Duration::from_millis(self.0), made: self.2.into_move(shape)? })
    }
}

impl Standing {
    pub fn is_begun(self) -> bool {
        !self.edited.is_zero()
    }
}

impl From<Move> for SavedMove {
    fn from(made: Move) -> Self {
        let saved = |changes: Vec<Change>| changes.into_iter().map(SavedChange::from).collect();
        match made {
            Move::Step { number, changes } => Self::Step(number, saved(changes)),
            Move::Extend { number, changes } => Self::Extend(number, saved(changes)),
            Move::Seek(number) => Self::Seek(number),
            Move::Select(Selection { cursor, others }) => {
                Self::Select(SavedCell(cursor), others.into_iter().map(SavedCell).collect())
            }
            Move::SetCheckpoint { number, name } => Self::SetCheckpoint(number, name),
            Move::DropCheckpoint(number) => Self::DropCheckpoint(number),
            Move::Level(Level::Off) => Self::Level(SavedLevel::Off),
            Move::Level(Level::Basic) => Self::Level(SavedLevel::Basic),
            Move::Level(Level::Rules) => Self::Level(SavedLevel::Rules),
            Move::Level(Level::Deep) => Self::Level(SavedLevel::Deep),
            Move::SwitchRule { clue, on } => Self::SwitchRule(clue.0, on),
            Move::Proved(solution) => Self::Proved {
                release: RELEASE.to_owned(),
                digits: flat(&solution.digits, Digit::get),
                regions: solution.regions.map(|regions| flat(&regions, |region| region.0)),
            },
            Move::Hinted => Self::Hinted,
            Move::Solved => Self::Solved,
            Move::Tick => Self::Tick,
        }
    }
}

impl SavedMove {
    fn into_move(self, shape: Shape) -> Option<Move> {
        let read = |changes: Vec<SavedChange>| -> Option<Vec<Change>> {
            let mut read = Vec::with_capacity(changes.len());
            for change in changes {
                read.push(change.into_change()?);
            }
            Some(read)
        };
        Some(match self {
            Self::Step(number, changes) => Move::Step { number, changes: read(changes)? },
            Self::Extend(number, changes) => Move::Extend { number, changes: read(changes)? },
            Self::Seek(number) => Move::Seek(number),
            Self::Select(cursor, others) => {
                let others = others.into_iter().map(|cell| cell.0).collect();
                Move::Select(Selection { cursor: cursor.0, others })
            }
            Self::SetCheckpoint(number, name) => Move::SetCheckpoint { number, name },
            Self::DropCheckpoint(number) => Move::DropCheckpoint(number),
            Self::Level(SavedLevel::Off) => Move::Level(Level::Off),
            Self::Level(SavedLevel::Basic) => Move::Level(Level::Basic),
            Self::Level(SavedLevel::Rules) => Move::Level(Level::Rules),
            Self::Level(SavedLevel::Deep) => Move::Level(Level::Deep),
            Self::SwitchRule(clue, on) => Move::SwitchRule { clue: ClueId(clue), on },
            Self::Proved { release, digits, regions } if release == RELEASE => {
                let digits = shaped(&digits, shape, Digit::new)?;
                let regions =
                    optional(regions, |ids| shaped(&ids, shape, |id| Some(RegionId(id))))?;
                Move::Proved(Box::new(Solution { digits, regions, layers: Default::default() }))
            }
            Self::Hinted => Move::Hinted,
            Self::Solved => Move::Solved,
            Self::Proved { .. } | Self::Tick => Move::Tick,
        })
    }
}

impl From<Change> for SavedChange {
    fn from(change: Change) -> Self {
        match change {
            Change::Digit(cell, digit) => Self::Digit(SavedCell(cell), digit.map(Digit::get)),
            Change::Corner(cell, digits) => Self::Corner(SavedCell(cell), digits.bits()),
            Change::Centre(cell, digits) => Self::Centre(SavedCell(cell), digits.bits()),
            Change::Colours(cell, colours) => Self::Colours(SavedCell(cell), colours.bits()),
            Change::Paint(cell, paint) => Self::Paint(SavedCell(cell), paint.map(Paint::letter)),
            Change::Edge(edge, mark) => {
                let (a, b) = (SavedCell(edge.cells().0), SavedCell(edge.cells().1));
                match mark {
                    Some(EdgeMark::Wall) => Self::Wall(a, b),
                    Some(EdgeMark::Join) => Self::Join(a, b),
                    None => Self::Undecided(a, b),
                }
            }
            Change::Choice(name, cell, value) => Self::Choice(name, SavedCell(cell), value),
            Change::Note(cell, note) => Self::Note(SavedCell(cell), note),
            Change::Notepad(text) => Self::Notepad(text),
            Change::Started(time) => Self::Started(millis(time)),
        }
    }
}

impl SavedChange {
    fn into_change(self) -> Option<Change> {
        let set = |bits: u32| -> DigitSet {
            let present = (0..u32::BITS - bits.leading_zeros()).filter(|bit| bits >> bit & 1 == 1);
            present.filter_map(Digit::new).collect()
        };
        let edge = |a: SavedCell, b: SavedCell| Edge::between(a.0, b.0);
        Some(match self {
            Self::Digit(cell, digit) => Change::Digit(cell.0, optional(digit, Digit::new)?),
            Self::Corner(cell, bits) => Change::Corner(cell.0, set(bits)),
            Self::Centre(cell, bits) => Change::Centre(cell.0, set(bits)),
            Self::Colours(cell, bits) => Change::Colours(cell.0, set(bits)),
            Self::Paint(cell, paint) => Change::Paint(cell.0, optional(paint, Paint::from_letter)?),
            Self::Wall(a, b) => Change::Edge(edge(a, b)?, Some(EdgeMark::Wall)),
            Self::Join(a, b) => Change::Edge(edge(a, b)?, Some(EdgeMark::Join)),
            Self::Undecided(a, b) => Change::Edge(edge(a, b)?, None),
            Self::Choice(name, cell, value) => Change::Choice(name, cell.0, value),
            Self::Note(cell, note) => Change::Note(cell.0, note),
            Self::Notepad(text) => Change::Notepad(text),
            Self::Started(time) => Change::Started(Duration::from_millis(time)),
        })
    }
}

/// Reads a value that may be absent. The outer `None` means that it is there and unreadable.
fn optional<A, B>(saved: Option<A>, read: impl FnOnce(A) -> Option<B>) -> Option<Option<B>> {
    saved.map_or(Some(None), |saved| read(saved).map(Some))
}

fn flat<A: Copy, B>(map: &CellMap<Option<A>>, spell: fn(A) -> B) -> Vec<Option<B>> {
    map.iter().map(|(_, item)| item.map(spell)).collect()
}

fn shaped<A: Copy, B>(
    items: &[Option<A>],
    shape: Shape,
    read: fn(A) -> Option<B>,
) -> Option<CellMap<Option<B>>> {
    let item = |cell: Cell| items[shape.index(cell)].and_then(read);
    (items.len() == shape.area()).then(|| CellMap::from_fn(shape, item))
}

fn millis(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}

impl From<(u64, usize, u64, Option<u64>)> for Standing {
    fn from((edited, filled, time, solved_in): (u64, usize, u64, Option<u64>)) -> Self {
        let read = Duration::from_millis;
        Self { edited: read(edited), filled, time: read(time), solved_in: solved_in.map(read) }
    }
}

impl From<Standing> for (u64, usize, u64, Option<u64>) {
    fn from(Standing { edited, filled, time, solved_in }: Standing) -> Self {
        (millis(edited), filled, millis(time), solved_in.map(millis))
    }
}

impl TryFrom<&str> for SavedCell {
    type Error = <Cell as std::str::FromStr>::Err;
    fn try_from(name: &str) -> Result<Self, Self::Error> {
        name.parse().map(Self)
    }
}

impl From<SavedCell> for String {
    fn from(cell: SavedCell) -> Self {
        cell.0.to_string()
    }
}
