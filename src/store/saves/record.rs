//! A move as a save spells it. These types are the file format: released variants never change.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::saved_change::{SavedCell, SavedChange, SavedPlace, millis, optional};
use crate::coach::Level;
use crate::game::{Change, Move, Played, Selection};
use crate::grid::{Cell, CellMap, Digit, RegionId, Shape, Solution};
use crate::rules::ClueId;

/// Saved with a proved solution. Other releases ignore the proof, as they may understand the rules
/// differently.
const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// The clock in milliseconds, how the game stands, and the move.
#[derive(Serialize, Deserialize)]
pub(super) struct Record(u64, pub SaveSummary, SavedMove);

/// How the game stands. Every record has one, so that a listing reads only the last line of a save.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(u64, usize, u64, Option<u64>)", into = "(u64, usize, u64, Option<u64>)")]
pub(in crate::store) struct SaveSummary {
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
    Proved {
        release: String,
        digits: Vec<Option<u8>>,
        regions: Option<Vec<Option<u16>>>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        layers: Vec<(String, SavedPlace, i64)>,
    },
    Hinted,
    Solved,
    Tick,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum SavedLevel {
    Off,
    Basic,
    Rules,
    Deep,
}

impl Record {
    pub fn new(Played { time, made }: Played, summary: SaveSummary) -> Self {
        Self(millis(time), summary, made.into())
    }

    /// `None` if it names something that cannot exist.
    pub fn into_played(self, shape: Shape) -> Option<Played> {
        Some(Played { time: Duration::from_millis(self.0), made: self.2.into_move(shape)? })
    }
}

impl SaveSummary {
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
                layers: (solution.layers.iter())
                    .map(|(name, place, value)| (name.to_owned(), place.into(), value))
                    .collect(),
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
            Self::Proved { release, digits, regions, layers } if release == RELEASE => {
                let digits = shaped(&digits, shape, Digit::new)?;
                let regions =
                    optional(regions, |ids| shaped(&ids, shape, |id| Some(RegionId(id))))?;
                let layers =
                    layers.iter().map(|(name, at, value)| Some((&name[..], at.read()?, *value)));
                let layers = layers.collect::<Option<_>>()?;
                Move::Proved(Box::new(Solution { digits, regions, layers }))
            }
            Self::Hinted => Move::Hinted,
            Self::Solved => Move::Solved,
            Self::Proved { .. } | Self::Tick => Move::Tick,
        })
    }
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

impl From<(u64, usize, u64, Option<u64>)> for SaveSummary {
    fn from((edited, filled, time, solved_in): (u64, usize, u64, Option<u64>)) -> Self {
        let read = Duration::from_millis;
        Self { edited: read(edited), filled, time: read(time), solved_in: solved_in.map(read) }
    }
}

impl From<SaveSummary> for (u64, usize, u64, Option<u64>) {
    fn from(SaveSummary { edited, filled, time, solved_in }: SaveSummary) -> Self {
        (millis(edited), filled, millis(time), solved_in.map(millis))
    }
}
