//! Digits that count something about the regions.

use itertools::Itertools;

use super::look::Look;
use super::phrases::line_from;
use crate::english::counted;
use crate::formula::{Formula, Term, Truth};
use crate::grid::{Cell, Grid, Step};
use crate::rules::{
    Clue, ClueError, Corner, FieldType, Figure, Footprint, Hue, Kind, Needs, Rule, Sketcher,
    Statement, TokenShape,
};

const DIRECTIONS: &str = "some of n e s w ne se sw nw; \"n e s w\" by default";

pub fn kinds() -> Vec<Kind> {
    let kinds = [
        Kind::new("sight", "sight clue", Footprint::OneCell, Sight)
            .optional("directions", FieldType::Directions)
            .meaning(DIRECTIONS)
            .optional("itself", FieldType::Flag)
            .meaning("false if the cell does not count itself")
            .invented(with_rays),
        Kind::new("own-count", "own-region count", Footprint::Area, OwnCount).invented(on_ring),
        Kind::new("region-count", "region count", Footprint::Area, RegionCount).invented(on_ring),
        Kind::new("border-count", "border count", Footprint::OneCell, BorderCount)
            .optional("directions", FieldType::Directions)
            .meaning(DIRECTIONS)
            .invented(with_rays),
    ];
    kinds.map(|kind| kind.needs(Needs::Regions)).into()
}

fn with_rays(sketcher: &mut Sketcher) -> Vec<Clue> {
    vec![sketcher.bare().with("directions", sketcher.directions(&Step::ORTHOGONAL))]
}

fn on_ring(sketcher: &mut Sketcher) -> Vec<Clue> {
    vec![sketcher.on(sketcher.ring())]
}

/// Demands that the first cell's digit be `count`, a number of `things`.
fn require_count(clue: &Clue, s: &mut Statement, count: Term, things: &'static str) {
    let (cell, name) = (clue.cells[0], clue.to_string());
    let digit = s.read(cell);
    let holds = s.equal(digit, count);
    s.require(holds, &clue.cells, move |e| {
        let (digit, count) = (e.values(digit), e.values(count));
        let found = counted(count.against(digit), things);
        format!("{name} counts {found}, but its digit is {}", digit.against(count))
    });
    s.inspect(&[cell], move |e| vec![format!("Counts {}", counted(e.values(count), things))]);
}

fn token(clue: &Clue, shape: TokenShape) -> Figure {
    Figure::Token { cell: clue.cells[0], shape, filled: false }
}

fn rays(clue: &Clue) -> Figure {
    Figure::Rays { cell: clue.cells[0], steps: clue.directions() }
}

struct Sight;

fn counts_itself(clue: &Clue) -> bool {
    clue.flag("itself") != Some(false)
}

impl Rule for Sight {
    fn text(&self, clue: &Clue, _: &Grid) -> Vec<String> {
        let (marked, itself) = if counts_itself(clue) {
            ("", "counts once")
        } else {
            (" and a ' mark", "does not count")
        };
        vec![format!(
            "A digit with small arrows{marked} counts the cells of its own region that it sees in \
             those directions; another region blocks the view. Its own cell {itself}."
        )]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let steps = clue.directions();
        let mut parts: Vec<Term> =
            steps.iter().map(|&to| s.run_length(clue.cells[0], to)).collect();
        // Every run includes the cell itself, so take those away and count it at most once.
        parts.push(s.constant(i64::from(counts_itself(clue)) - steps.len() as i64));
        let seen = s.sum(parts);
        require_count(clue, s, seen, "cell");
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        let (cell, corner) = (clue.cells[0], Corner::BottomLeft);
        let mark =
            (!counts_itself(clue)).then(|| Figure::CornerText { cell, corner, text: "'".into() });
        [rays(clue)].into_iter().chain(mark).collect()
    }
}

/// What a counting cell looks at.
enum Scope {
    /// The cells around it, as far as the grid has them.
    Ring,
    Line,
    Area,
}

impl Scope {
    fn of(clue: &Clue) -> Self {
        let (first, rest) = (clue.cells[0], &clue.cells[1..]);
        let spread = |key: fn(&Cell) -> u8| clue.cells.iter().map(key).unique().count();
        let (rows, columns) = (spread(|cell| cell.row), spread(|cell| cell.col));
        // A ring may lack a side only at the rim. The grid's size is not known here, so only a
        // missing top or left side can be checked.
        let is_ring = rest.iter().all(|&cell| Step::RING.contains(&first.step_to(cell)))
            && rows.min(columns) > 1
            && clue.cells.len() == rows * columns
            && (first.row == 0 || rest.iter().any(|cell| cell.row < first.row))
            && (first.col == 0 || rest.iter().any(|cell| cell.col < first.col));
        match () {
            () if is_ring => Self::Ring,
            () if Footprint::is_line(&clue.cells) => Self::Line,
            () => Self::Area,
        }
    }

    /// Where the counted cells are, to follow "the cells".
    fn words(clue: &Clue, look: Look) -> String {
        match Self::of(clue) {
            Self::Ring => "among itself and the up to eight cells around it".into(),
            Self::Line => format!("along its line ({look}), itself included"),
            Self::Area => format!("in its shaded area ({look}), itself included"),
        }
    }

    fn figures(clue: &Clue, shape: TokenShape, look: Look) -> Vec<Figure> {
        let scope = match Self::of(clue) {
            Self::Ring => Vec::new(),
            Self::Line => look.line(clue),
            Self::Area => look.shade(clue),
        };
        scope.into_iter().chain([token(clue, shape)]).collect()
    }
}

struct OwnCount;

const OWN_COUNT: Look = Look(Hue::Pink, 'c');

impl Rule for OwnCount {
    fn text(&self, clue: &Clue, _: &Grid) -> Vec<String> {
        let scope = Scope::words(clue, OWN_COUNT);
        vec![format!("A digit in a circle counts the cells of its own region {scope}.")]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let own = s.count_same(clue.cells[0], &clue.cells);
        require_count(clue, s, own, "own cell");
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        Scope::figures(clue, TokenShape::Circle, OWN_COUNT)
    }
}

struct RegionCount;

const REGION_COUNT: Look = Look(Hue::Teal, 'g');

impl Rule for RegionCount {
    fn text(&self, clue: &Clue, _: &Grid) -> Vec<String> {
        let scope = Scope::words(clue, REGION_COUNT);
        vec![format!("A digit in a square counts the different regions {scope}.")]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let regions = s.count_regions(&clue.cells);
        require_count(clue, s, regions, "region");
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        Scope::figures(clue, TokenShape::Square, REGION_COUNT)
    }
}

struct BorderCount;

fn borders_towards(f: &mut Formula, cell: Cell, step: Step) -> Vec<Truth> {
    let line = line_from(f.grid(), cell, step);
    line.into_iter().array_windows().map(|[a, b]| !f.same(a, b)).collect()
}

impl Rule for BorderCount {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        let text = "A digit in a diamond counts the region borders between it and the rim, in all \
            the directions of its small arrows together. The rim does not count.";
        vec![text.into()]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let towards = |step: Step| borders_towards(s, clue.cells[0], step);
        let borders: Vec<Truth> = clue.directions().into_iter().flat_map(towards).collect();
        let count = s.count(borders);
        require_count(clue, s, count, "border");
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        vec![token(clue, TokenShape::Diamond), rays(clue)]
    }
}
