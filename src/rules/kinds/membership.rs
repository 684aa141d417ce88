//! Cells that share a region, or do not.

use itertools::Itertools;

use super::checks::Checks;
use super::edges::edge_mark;
use super::look::Look;
use super::wording::caption;
use crate::grid::{Grid, names};
use crate::rules::{
    Clue, ClueError, EdgeSymbol, Figure, Footprint, Hue, Kind, Needs, Rule, Statement,
};

pub fn kinds() -> Vec<Kind> {
    let kinds = [
        Kind::new("same-region", "same-region clue", Footprint::Area, Membership::Together),
        Kind::new(
            "different-regions",
            "different-regions clue",
            Footprint::Area,
            Membership::Apart,
        ),
    ];
    kinds.map(|kind| kind.needs(Needs::Regions)).into()
}

#[derive(Clone, Copy)]
enum Membership {
    Together,
    Apart,
}

impl Membership {
    fn look(self) -> Look {
        match self {
            Self::Together => Look(Hue::Orange, '='),
            Self::Apart => Look(Hue::Red, '#'),
        }
    }

    fn demand(self) -> &'static str {
        match self {
            Self::Together => "lie in one region",
            Self::Apart => "lie in different regions",
        }
    }
}

fn is_edge(clue: &Clue) -> bool {
    matches!(clue.cells[..], [a, b] if a.distance(b) == 1)
}

impl Rule for Membership {
    fn text(&self, clue: &Clue, _: &Grid) -> Vec<String> {
        let (look, demand) = (self.look(), self.demand());
        vec![if is_edge(clue) {
            format!("Two cells with {} between them {demand}.", look.1)
        } else if Footprint::is_line(&clue.cells) {
            format!("All cells of a marked line ({look}) {demand}.")
        } else {
            format!("All cells of a shaded group ({look}) {demand}.")
        }]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let (cells, demand, mut checks) = (clue.cells.iter(), self.demand(), Checks::default());
        let (pairs, together): (Vec<_>, _) = match self {
            Self::Together => (cells.array_windows().collect(), true),
            Self::Apart => (cells.array_combinations().collect(), false),
        };
        for [&a, &b] in pairs {
            let same = s.same(a, b);
            let holds = if together { same } else { !same };
            checks.add(holds, &[a, b], move |_| format!("{a} and {b} must {demand}, but do not"));
        }
        checks.require(clue, s);
        caption(s, &clue.cells, format!("Must {demand}: {}", names(&clue.cells)));
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        let look = self.look();
        if is_edge(clue) {
            edge_mark(clue, EdgeSymbol::Text(look.1.into()))
        } else if Footprint::is_line(&clue.cells) {
            look.line(clue)
        } else {
            look.shade(clue)
        }
    }
}
