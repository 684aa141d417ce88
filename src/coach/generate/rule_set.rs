//! The families of puzzle that can be generated.

use std::sync::Arc;

use itertools::Itertools;

use super::GenerateError;
use crate::grid::{Grid, Regions};
use crate::puzzle::Draft;
use crate::rules::{Clue, Field, Kind, Registry};
use crate::spelling::suggest;

#[derive(Debug, PartialEq, Eq)]
pub struct RuleSet {
    /// As the command line spells it.
    pub name: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub sizes: &'static [u8],
    pub usual_size: u8,
    /// Who invented the rules, where that is one person.
    pub inventor: Option<&'static str>,
    pub is_chaos: bool,
    /// A whole-grid kind, with its fields.
    pub(super) rule: Option<(&'static str, &'static [(&'static str, &'static str)])>,
    /// The kinds of clue to place.
    pub(super) kinds: &'static [&'static str],
    /// Kinds that give much away, and stay only where the others will not do.
    pub(super) fillers: &'static [&'static str],
    /// Further kinds for a grid above [`LARGEST_SMALL`], whose digits the others leave too open.
    pub(super) large_kinds: &'static [&'static str],
    /// Whether clues cover the grid, instead of being as few as will do.
    pub(super) is_packed: bool,
}

/// The kind that gives a border away. Values alone seldom settle a Chaconopia's last borders by easy
/// steps.
pub(super) const BORDER: &str = "different-regions";

pub(super) const LARGEST_SMALL: usize = 6;

const DOTS: &[&str] = &["difference", "ratio"];

const CHAOS_SIZES: &[u8] = &[5, 6, 7, 8, 9];

const CLASSIC: RuleSet = RuleSet {
    name: "classic",
    title: "Classic",
    summary: "rows, columns and boxes, and nothing else",
    sizes: &[4, 6, 8, 9],
    usual_size: 9,
    inventor: None,
    is_chaos: false,
    rule: None,
    kinds: &[],
    fillers: &[],
    large_kinds: &[],
    is_packed: false,
};

const CHAOS: RuleSet = RuleSet {
    name: "chaos",
    title: "Chaos Construction",
    summary: "find the regions from digits that count them",
    sizes: CHAOS_SIZES,
    usual_size: 6,
    is_chaos: true,
    kinds: &["sight", "own-count", "region-count"],
    ..CLASSIC
};

const LAYERED: RuleSet = RuleSet { sizes: &[6, 8, 9], usual_size: 6, ..CLASSIC };

static ALL: [RuleSet; 13] = [
    RuleSet {
        name: "duels",
        title: "Duelling Regions",
        summary: "find the regions from the duels at their borders",
        inventor: Some("Mad-Tyas"),
        kinds: &["duel-win", "duel-tie", "duel-score"],
        ..CHAOS
    },
    RuleSet {
        name: "roles",
        title: "Chaconopia",
        summary: "a cell's place in its region multiplies its digit",
        inventor: Some("Mad-Tyas"),
        rule: Some(("roles", &[("special", "bishop")])),
        kinds: &["cage", "arrow"],
        fillers: &["role", BORDER],
        ..CHAOS
    },
    RuleSet {
        name: "kings",
        title: "9 Kings",
        summary: "each box has a King, to be kept from its rooks",
        sizes: &[9],
        inventor: Some("Killer Joe"),
        rule: Some(("kings", &[])),
        ..CLASSIC
    },
    CHAOS,
    CLASSIC,
    RuleSet {
        name: "killer",
        title: "Killer",
        summary: "cages with totals",
        kinds: &["cage"],
        is_packed: true,
        ..CLASSIC
    },
    RuleSet {
        name: "lines",
        title: "Lines",
        summary: "thermometers, arrows, whispers and renbans",
        sizes: &[6, 8, 9],
        kinds: &["thermo", "arrow", "whisper", "renban"],
        ..CLASSIC
    },
    RuleSet {
        name: "dots",
        title: "Dots",
        summary: "white and black dots, X and V",
        kinds: &["difference", "ratio", "xv"],
        ..CLASSIC
    },
    RuleSet {
        name: "outside",
        title: "Outside clues",
        summary: "sandwiches, X-sums, skyscrapers and little killers",
        sizes: &[6, 8, 9],
        kinds: &["sandwich", "x-sum", "skyscraper", "little-killer"],
        ..CLASSIC
    },
    RuleSet {
        name: "yin-yang",
        title: "Yin-yang",
        summary: "shade the grid in two connected colours, from digits that count them",
        rule: Some(("yin-yang", &[])),
        kinds: &["shade-sight"],
        fillers: &["shaded", "unshaded"],
        large_kinds: DOTS,
        ..LAYERED
    },
    RuleSet {
        name: "cave",
        title: "Cave",
        summary: "shade the walls of a cave, from digits that count what they see of it",
        rule: Some(("cave", &[])),
        kinds: &["cave-count"],
        fillers: &["shaded", "unshaded"],
        large_kinds: DOTS,
        ..LAYERED
    },
    RuleSet {
        name: "loop",
        title: "Loop",
        summary: "draw a loop, from digits that count the cells that it visits",
        rule: Some(("loop", &[])),
        kinds: &["track-count"],
        fillers: &["wall"],
        large_kinds: &["cage"],
        ..LAYERED
    },
    RuleSet {
        name: "doublers",
        title: "Doublers",
        summary: "cages and arrows, where one cell of each row, column and box counts double",
        rule: Some(("doublers", &[])),
        kinds: &["cage", "arrow"],
        ..LAYERED
    },
];

impl RuleSet {
    pub fn all() -> &'static [Self] {
        &ALL
    }

    pub fn named(name: &str) -> Result<&'static Self, GenerateError> {
        ALL.iter().find(|set| set.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let mut names = ALL.iter().map(|set| set.name);
            let (nearest, known) = (suggest(name, names.clone()), names.join(", "));
            GenerateError::Impossible(format!("{name:?} is none of the rule sets {known}{nearest}"))
        })
    }

    /// Whether a kind of rule belongs to this set and no other, and so tells a puzzle of it.
    pub fn is_told_by(&self, kind: &str) -> bool {
        match self.rule {
            Some((rule, _)) => rule == kind,
            None => self.inventor.is_some() && self.kinds.contains(&kind),
        }
    }

    /// The kinds of clue that its puzzles are made of.
    pub fn kinds(&self) -> impl Iterator<Item = &'static Arc<Kind>> {
        self.kinds.iter().chain(self.fillers).map(|kind| built_in(kind))
    }

    /// The grid and its whole-grid rule. A size without boxes makes it a Chaos Construction.
    pub fn blank(&self, size: u8) -> Draft {
        let regions = Regions::boxes(size).filter(|_| !self.is_chaos).unwrap_or(Regions::Chaos);
        let rule = self.rule.map(|(kind, fields)| {
            let with = |clue: Clue, &(name, text): &(&str, &str)| {
                clue.with(name, Field::Text(text.into()))
            };
            fields.iter().fold(Clue::new(built_in(kind), []), with)
        });
        Draft { clues: Vec::from_iter(rule), ..Draft::new(Grid::square(size, regions)) }
    }
}

pub(super) fn built_in(kind: &str) -> &'static Arc<Kind> {
    Registry::built_in().get(kind).expect("rule sets name only built-in kinds")
}
