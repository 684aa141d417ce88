//! Duelling Regions, invented by Mad-Tyas.

use itertools::Itertools;

use super::edges::edge_mark;
use super::phrases::near;
use crate::formula::{Evaluation, Formula, Term, Truth, Values};
use crate::grid::{Cell, Grid, Step};
use crate::rules::{
    Clue, ClueError, Corner, EdgeSymbol, FieldType, Figure, Footprint, Kind, Needs, Rule, Statement,
};

pub fn kinds() -> Vec<Kind> {
    let kinds = [
        Kind::new("duel-win", "duel arrow", Footprint::Edge, Win),
        Kind::new("duel-tie", "duel diamond", Footprint::Edge, Tie),
        Kind::new("duel-score", "duel score", Footprint::OneCell, Score)
            .required("value", FieldType::Integer)
            .meaning("the points, which may be negative")
            .invented(|sketcher| sketcher.each_value(-9..=9)),
    ];
    kinds.map(|kind| kind.needs(Needs::Regions)).into()
}

const DUELS: &str = "Duelling Regions (rules by Mad-Tyas): every border between two regions is a \
    duel. Each side fights with its run: the cells of its region in a straight line away from that \
    border, up to the next border or the rim. The run with the greater total wins. The rim is no \
    duel, and an unmarked edge may be anything.";

/// The run with which a cell fights at one of its edges.
#[derive(Clone, Copy)]
struct Side {
    cell: Cell,
    away: Step,
    total: Term,
    length: Term,
}

impl Side {
    fn new(s: &mut Statement, cell: Cell, opponent: Cell) -> Self {
        let away = opponent.step_to(cell);
        let line: Vec<Cell> = [cell].into_iter().chain(s.grid().shape.ray(cell, away)).collect();
        let read = s.read_all(&line);
        let total = s.run_total(cell, away, |_, other| read[cell.distance(other)]);
        let length = s.run_length(cell, away);
        Self { cell, away, total, length }
    }

    /// The sum as far as the marks decide it: "4+5 = 9", or "4+?+…" for a run that may go on.
    fn sum(self, e: &Evaluation) -> String {
        let known = e.values(self.length).low().unsigned_abs() as usize;
        let run = [self.cell].into_iter().chain(e.formula().grid().shape.ray(self.cell, self.away));
        let digit = |cell: Cell| e.digit(cell).map_or_else(|| "?".to_owned(), |d| d.to_string());
        let mut parts: Vec<String> = run.take(known).map(digit).collect();
        parts.extend(e.value(self.length).is_none().then(|| "…".to_owned()));
        match e.value(self.total) {
            Some(total) if parts.len() > 1 => format!("{} = {total}", parts.join("+")),
            _ => parts.join("+"),
        }
    }
}

/// One edge, seen from `own`'s cell.
#[derive(Clone, Copy)]
struct Duel {
    own: Side,
    other: Side,
    border: Truth,
    stronger: Truth,
    weaker: Truth,
}

impl Duel {
    fn new(s: &mut Statement, cell: Cell, opponent: Cell) -> Self {
        let (own, other) = (Side::new(s, cell, opponent), Side::new(s, opponent, cell));
        let (stronger, weaker) = (s.less(other.total, own.total), s.less(own.total, other.total));
        Self { own, other, border: !s.same(cell, opponent), stronger, weaker }
    }

    fn points(self, f: &mut Formula) -> Term {
        let (won, lost) = (f.all([self.border, self.stronger]), f.all([self.border, self.weaker]));
        let loss = f.times(self.own.length, -1);
        let unless_won = f.either(lost, loss, 0);
        f.either(won, self.other.length, unless_won)
    }

    /// Both totals, worded to show which is ahead.
    fn totals(self, e: &Evaluation) -> String {
        let (own, other) = (e.values(self.own.total), e.values(self.other.total));
        let bound = |total: Values, behind: bool| match total.single() {
            Some(total) => total.to_string(),
            None if behind => format!("at most {}", total.high()),
            None => format!("at least {}", total.low()),
        };
        let behind = own.high() <= other.low();
        let (own, other) = if behind || own.low() >= other.high() {
            (bound(own, behind), bound(other, !behind))
        } else {
            (own.against(other), other.against(own))
        };
        format!("{}'s run totals {own} and {}'s {other}", self.own.cell, self.other.cell)
    }

    fn side(self) -> &'static str {
        match self.other.away {
            Step::N => "above",
            Step::S => "below",
            Step::W => "left",
            _ => "right",
        }
    }

    fn describe(self, points: Term, e: &Evaluation) -> Option<String> {
        let outcome = match (e.truth(self.stronger), e.truth(self.weaker)) {
            (Some(true), _) => "wins ",
            (_, Some(true)) => "loses ",
            (Some(false), Some(false)) => "ties ",
            _ => "",
        };
        let side = self.side();
        let points = e.value(points).map_or_else(String::new, |p| format!(": {}", signed(p)));
        let (own, other) = (self.own.sum(e), self.other.sum(e));
        let line = format!("Duel {side}: {outcome}{own} against {other}{points}");
        e.truth(self.border)?.then_some(line)
    }
}

fn signed(points: i64) -> String {
    if points == 0 { "0".to_owned() } else { format!("{points:+}") }
}

/// A cell's duels, each with the points that the cell takes from it.
fn duels_of(s: &mut Statement, cell: Cell) -> Vec<(Duel, Term)> {
    let neighbours = near(s.grid(), cell, &Step::ORTHOGONAL);
    let duels: Vec<Duel> = neighbours.into_iter().map(|other| Duel::new(s, cell, other)).collect();
    duels.into_iter().map(|duel| (duel, duel.points(s))).collect()
}

/// Puts every duel in the inspector, clued or not.
fn inspect_duels(s: &mut Statement) {
    if s.is_first_with("duels") {
        for cell in s.grid().shape.cells() {
            let duels = duels_of(s, cell);
            s.inspect(&[cell], move |e| {
                duels.iter().filter_map(|&(duel, points)| duel.describe(points, e)).collect()
            });
        }
    }
}

/// Demands a border at an edge clue, and returns the duel fought there.
fn marked_duel(clue: &Clue, s: &mut Statement) -> Duel {
    inspect_duels(s);
    let duel = Duel::new(s, clue.cells[0], clue.cells[1]);
    let name = clue.to_string();
    s.require(duel.border, &clue.cells, move |_| {
        format!("{name} marks a border, but its cells are in one region")
    });
    duel
}

struct Win;

impl Rule for Win {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        vec![
            DUELS.into(),
            "An arrowhead lies on a border and points at the loser of its duel.".into(),
        ]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let duel = marked_duel(clue, s);
        s.require(duel.stronger, &clue.cells, move |e| {
            format!("{}, but {} must win", duel.totals(e), duel.own.cell)
        });
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        edge_mark(clue, EdgeSymbol::Pointer)
    }
}

struct Tie;

impl Rule for Tie {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        vec![DUELS.into(), "A diamond lies on a border whose duel is a tie.".into()]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let duel = marked_duel(clue, s);
        let tied = s.equal(duel.own.total, duel.other.total);
        s.require(tied, &clue.cells, move |e| format!("{}, but they must tie", duel.totals(e)));
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        edge_mark(clue, EdgeSymbol::Diamond)
    }
}

struct Score;

impl Rule for Score {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        let scoring = "A number at the bottom right of a cell totals its points from the duels at \
            its own edges. Where the loser's run has L cells, the winner's cell at that border \
            scores +L and the loser's cell -L. A tie scores nothing.";
        vec![DUELS.into(), scoring.into()]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        inspect_duels(s);
        let (cell, wanted) = (clue.cells[0], clue.value());
        let duels = duels_of(s, cell);
        let score = s.sum(duels.iter().map(|&(_, points)| points));
        let holds = s.equal(score, wanted);
        let sides = duels.clone();
        s.require(holds, &clue.cells, move |e| {
            let score = e.values(score);
            // Use the same "at most" or "at least" for each side as for the score, so they add up.
            let worded = |points: Values| match points.single() {
                Some(points) => signed(points),
                None if score.high() < wanted => format!("at most {}", signed(points.high())),
                None if score.low() > wanted => format!("at least {}", signed(points.low())),
                None => points.to_string(),
            };
            let scoring = sides.iter().filter(|&&(_, points)| e.value(points) != Some(0));
            let parts = scoring
                .map(|&(duel, points)| format!("{} {}", duel.side(), worded(e.values(points))))
                .join("; ");
            let parts = if parts.is_empty() { parts } else { format!(" ({parts})") };
            format!("{cell} scores {}{parts}, but its clue says {}", worded(score), signed(wanted))
        });
        s.inspect(&clue.cells, move |e| {
            let so_far = signed(duels.iter().filter_map(|&(_, points)| e.value(points)).sum());
            let state = if e.value(score).is_some() { "in all" } else { "so far" };
            vec![format!("Score clue {}: {so_far} {state}", signed(wanted))]
        });
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        let (cell, text) = (clue.cells[0], signed(clue.value()));
        vec![Figure::CornerText { cell, corner: Corner::BottomRight, text }]
    }
}
