//! Chaconopia, invented by Mad-Tyas: a cell's role multiplies its digit.

use crate::formula::{Candidate, ChoiceId, Evaluation, Formula, Operation, Standing, Term, Truth};
use crate::grid::{Cell, CellMap, Grid, Step};
use crate::rules::{Clue, ClueError, FieldType, Figure, Footprint, Kind, Needs, Rule, Statement};

pub fn kind() -> Kind {
    Kind::new("roles", "roles rule", Footprint::WholeGrid, Roles)
        .needs(Needs::Regions)
        .optional("special", FieldType::OneOf(&["bishop"]))
}

/// The basic roles, from a factor of 1 upwards.
const BASIC_ROLES: [&str; 4] = ["no role", "Farmer", "Merchant", "Diplomat"];

/// What a cell's ring makes of it.
#[derive(Clone, Copy)]
struct Basic {
    own_cells: Term,
    largest_bloc: Term,
    foreign_regions: Term,
    factor: Term,
    value: Term,
}

impl Basic {
    fn new(f: &mut Formula, cell: Cell) -> Self {
        let patch: Vec<Cell> =
            [cell].into_iter().chain(f.grid().shape.near(cell, &Step::RING)).collect();
        let own_cells = f.count_same(cell, &patch);
        let mut largest_bloc = f.constant(0);
        for (index, &first) in patch.iter().enumerate().skip(1) {
            let (size, at_home) = (f.count_same(first, &patch[index..]), f.same(cell, first));
            let bloc = f.either(at_home, 0, size);
            largest_bloc = f.apply(Operation::Max, largest_bloc, bloc);
        }
        let regions = f.count_regions(&patch);
        let foreign_regions = f.minus(regions, 1);

        let digit = f.digit(cell);
        let mut factor = f.constant(1);
        for (better, count) in (2..).zip([own_cells, largest_bloc, foreign_regions]) {
            let qualifies = f.at_least(count, digit);
            factor = f.either(qualifies, better, factor);
        }
        Self { own_cells, largest_bloc, foreign_regions, factor, value: f.times(digit, factor) }
    }

    fn describe(self, e: &Evaluation) -> Vec<String> {
        let role =
            e.value(self.factor).map_or("undecided", |factor| BASIC_ROLES[factor as usize - 1]);
        vec![
            format!("Basic role: {role}, worth {}", e.values(self.value)),
            format!("  Farmer ×2: own cells {}", e.values(self.own_cells)),
            format!("  Merchant ×3: most of one other region {}", e.values(self.largest_bloc)),
            format!("  Diplomat ×4: other regions {}", e.values(self.foreign_regions)),
        ]
    }
}

/// A cell's bid to be its region's Bishop.
#[derive(Clone, Copy)]
struct Bishop {
    seen: Term,
    candidate: Candidate,
    value: Term,
}

impl Bishop {
    const FACTOR: i64 = 5;

    fn new(f: &mut Formula, cell: Cell) -> Self {
        let runs = Step::DIAGONAL.map(|step| f.run_length(cell, step));
        let with_itself_four_times = f.sum(runs);
        let seen = f.minus(with_itself_four_times, 3);
        let digit = f.digit(cell);
        let mut eligible = f.at_least(seen, digit);
        if f.grid().is_chaos() {
            // Each diagonal step needs a connecting cell, and only the first four can share theirs.
            let most_seen = (f.grid().size() as i64 + 3) / 2;
            let within_reach = f.at_most(digit, most_seen);
            eligible = f.all([eligible, within_reach]);
        }
        let basic_factor = Basic::new(f, cell).factor;
        let extra = f.minus(Self::FACTOR, basic_factor);
        let candidate = Candidate { eligible, merit: f.times(digit, extra) };
        Self { seen, candidate, value: f.times(digit, Self::FACTOR) }
    }

    fn election(f: &mut Formula) -> ChoiceId {
        f.choice_named("bishop").unwrap_or_else(|| {
            let candidates = CellMap::from_fn(f.grid().shape, |cell| Self::new(f, cell).candidate);
            f.elect("bishop", candidates)
        })
    }

    fn is_chosen(f: &mut Formula, cell: Cell) -> Truth {
        let election = Self::election(f);
        let chosen = f.chosen(election, cell);
        f.equal(chosen, 1)
    }

    fn state(s: &mut Statement, cell: Cell) {
        let (election, bids) = (Self::election(s), Self::new(s, cell));
        let (is_chosen, holds) = (Self::is_chosen(s, cell), s.elects(election, cell));
        let Self { seen, candidate: Candidate { merit, .. }, .. } = bids;
        s.require(holds, &[cell], move |e| {
            let why = match e.standing(election, cell) {
                _ if e.mark(election, cell) != Some(1) => {
                    return format!(
                        "no cell of {}'s region can be its Bishop",
                        e.fragments().of(cell)[0]
                    );
                }
                Standing::Beaten(rival) => format!("{rival} would gain more"),
                Standing::Taken(rival) => format!("so is {rival}, in the same region"),
                _ => "it sees fewer cells than its digit".to_owned(),
            };
            format!("{cell} is marked as the Bishop, but {why}")
        });
        s.inspect(&[cell], move |e| {
            let verdict = match (e.truth(is_chosen), e.standing(election, cell)) {
                (Some(true), _) => "yes".to_owned(),
                (_, Standing::Ineligible) => "no, it sees too few".to_owned(),
                (_, Standing::Beaten(rival)) => format!("no, {rival} gains more"),
                (_, Standing::Taken(rival)) => format!("no, {rival} is"),
                (Some(false), _) => "marked as not".to_owned(),
                (None, _) => "undecided".to_owned(),
            };
            let detail = format!("  sees {}, would gain {}", e.values(seen), e.values(merit));
            vec![format!("Bishop ×5: {verdict}"), detail]
        });
    }
}

struct Roles;

impl Rule for Roles {
    fn text(&self, clue: &Clue, _: &Grid) -> Vec<String> {
        let basic = [
            "Chaconopia (rules by Mad-Tyas): a cell's value is its digit X times the factor of its \
             role. Its ring is the up to eight cells around it. It takes the most valuable role \
             that it qualifies for, and with none it is worth X.",
            "Farmer, 2X: itself and its own region's cells in the ring number at least X.",
            "Merchant, 3X: one other region holds at least X cells of the ring.",
            "Diplomat, 4X: at least X other regions appear in the ring.",
        ];
        let bishop = "Bishop, 5X: itself and the cells of its region that it sees along the four \
            diagonals number at least X; another region blocks the view. Each region has exactly \
            one Bishop: of its cells that qualify, the one whose value gains most by it. Among \
            tied cells, any that suits the clues will do.";
        basic.into_iter().chain(clue.text("special").map(|_| bishop)).map(String::from).collect()
    }

    fn values(&self, clue: &Clue, f: &mut Statement) -> Result<Option<CellMap<Term>>, ClueError> {
        Ok(Some(CellMap::from_fn(f.grid().shape, |cell| {
            let basic = Basic::new(f, cell).value;
            if clue.text("special").is_none() {
                return basic;
            }
            let (is_chosen, special) = (Bishop::is_chosen(f, cell), Bishop::new(f, cell).value);
            f.either(is_chosen, special, basic)
        })))
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        for cell in s.grid().shape.cells() {
            let (value, basic) = (s.value(cell), Basic::new(s, cell));
            s.inspect(&[cell], move |e| {
                [vec![format!("Value: {}", e.values(value))], basic.describe(e)].concat()
            });
            if clue.text("special").is_some() {
                Bishop::state(s, cell);
            }
        }
        Ok(())
    }

    fn figures(&self, _: &Clue) -> Vec<Figure> {
        Vec::new()
    }
}
