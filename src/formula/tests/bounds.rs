//! The evaluator against brute force, on random formulas whose value is also worked out directly.

use itertools::Itertools;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::formula::{Evaluation, Formula, Knowledge, LayerId, Operation, Term, Truth, Values};
use crate::grid::{
    Cell, CellMap, Digit, DigitSet, Fragments, Grid, Layer, LayerValues, On, Paint, Place,
    Position, Purpose, Regions, Step,
};

const SIZE: u8 = 6;
const LAYERS: [(&str, On); 4] =
    [("cells", On::Cells), ("sides", On::Sides), ("steps", On::Steps), ("grid", On::Grid)];

/// A finished Chaos Construction, with values on a layer of each sort.
struct World {
    digits: CellMap<i64>,
    regions: CellMap<u8>,
    layers: LayerValues,
}

impl World {
    fn random(grid: &Grid, rng: &mut ChaCha8Rng) -> Self {
        let mut names = (1..=i64::from(SIZE)).collect_vec();
        names.shuffle(rng);
        let digit = |c: Cell| names[usize::from((c.row % 2 * 3 + c.row / 2 + c.col) % SIZE)];
        let places = LAYERS
            .iter()
            .flat_map(|&(name, on)| on.places(grid).into_iter().map(move |place| (name, place)));
        Self {
            digits: CellMap::from_fn(grid.shape, digit),
            regions: CellMap::from_fn(grid.shape, |cell| cell.row / 2 * 2 + cell.col / 3),
            layers: places.map(|(name, at)| (name, at, rng.random_range(-1..=2))).collect(),
        }
    }

    /// Each thing about it is known with the chance `share`.
    fn part(&self, grid: &Grid, share: f64, rng: &mut ChaCha8Rng) -> Knowledge {
        let candidates = self.digits.map(|&own| {
            let is_known = rng.random_bool(share);
            let stays = |d: &Digit| d.number() == own || !is_known && rng.random_bool(0.7);
            grid.digits.iter().filter(stays).collect()
        });
        let mut position = Position::empty(grid.shape);
        position.paints =
            self.regions.map(|&id| Paint::nth(id.into()).filter(|_| rng.random_bool(share)));
        let layers = self.layers.iter().filter(|_| rng.random_bool(share)).collect();
        Knowledge { candidates, fragments: Fragments::new(grid, &position, []), layers }
    }
}

/// Builds random nodes, and notes what each comes to in the world.
struct Inventor<'a> {
    f: Formula,
    world: &'a World,
    rng: &'a mut ChaCha8Rng,
    terms: Vec<(Term, i64)>,
    truths: Vec<(Truth, bool)>,
}

impl Inventor<'_> {
    fn cell(&mut self) -> Cell {
        self.f.grid().cells().choose(self.rng).unwrap()
    }

    fn layer(&mut self) -> (LayerId, Place, i64) {
        let &(name, on) = LAYERS.choose(self.rng).unwrap();
        let place = *on.places(self.f.grid()).choose(self.rng).unwrap();
        let id = self.f.declare(Layer::new(name, on, -1..=2, Purpose::Answer));
        (id, place, self.world.layers.get(name, place).unwrap())
    }

    fn term(&mut self, depth: u32) -> (Term, i64) {
        use Operation::*;
        let (cell, World { digits, regions, .. }) = (self.cell(), self.world);
        let made = match self.rng.random_range(0..if depth == 0 { 5 } else { 8 }) {
            0 => {
                let value = self.rng.random_range(-3..20);
                (self.f.constant(value), value)
            }
            1 => (self.f.digit(cell), digits[cell]),
            2 => {
                let (id, place, value) = self.layer();
                (self.f.layer_at(id, place), value)
            }
            3 => {
                let step = *Step::RING.choose(self.rng).unwrap();
                let run =
                    digits.shape().ray(cell, step).take_while(|&c| regions[c] == regions[cell]);
                let total = digits[cell] + run.map(|c| digits[c]).sum::<i64>();
                (self.f.run_total(cell, step, Formula::digit), total)
            }
            4 => {
                let lines = digits.shape().row(cell.row).chain(digits.shape().column(cell.col));
                let cells = lines.sample(self.rng, 6);
                let weights = cells.iter().map(|_| *[1, 1, -1, 2].choose(self.rng).unwrap());
                let weights = weights.collect_vec();
                let total = weights.iter().zip(&cells).map(|(w, &c)| w * digits[c]).sum();
                let terms = self.f.digits(&cells);
                (self.f.weighted_sum(weights.into_iter().zip(terms)), total)
            }
            5 => {
                let (test, a, b) = (self.truth(depth - 1), self.term(depth - 1), self.term(0));
                (self.f.either(test.0, a.0, b.0), if test.1 { a.1 } else { b.1 })
            }
            6 => {
                let parts = [(); 3].map(|()| (self.rng.random_range(-1..3), self.term(depth - 1)));
                let total = parts.iter().map(|(weight, part)| weight * part.1).sum();
                (self.f.weighted_sum(parts.map(|(weight, part)| (weight, part.0))), total)
            }
            _ => {
                let &op =
                    [Product, Quotient, Remainder, Max, Min, Distance].choose(self.rng).unwrap();
                let (a, b) = (self.term(depth - 1), self.term(depth - 1));
                (self.f.apply(op, a.0, b.0), op.apply(a.1, b.1))
            }
        };
        self.terms.push(made);
        made
    }

    fn truth(&mut self, depth: u32) -> (Truth, bool) {
        let [a, b, c] = [(); 3].map(|()| self.term(depth));
        let made = match self.rng.random_range(0..if depth == 0 { 4 } else { 5 }) {
            0 => {
                let (x, y) = (self.cell(), self.cell());
                (self.f.same(x, y), self.world.regions[x] == self.world.regions[y])
            }
            1 => (self.f.less(a.0, b.0), a.1 < b.1),
            2 => (self.f.equal(a.0, b.0), a.1 == b.1),
            3 => (self.f.distinct([a.0, b.0, c.0]), [a.1, b.1, c.1].iter().all_unique()),
            _ => {
                let (p, q) = (self.truth(depth - 1), self.truth(depth - 1));
                (self.f.any([p.0, q.0]), p.1 || q.1)
            }
        };
        self.truths.push(made);
        made
    }
}

#[test]
fn bounds_hold_the_true_value_and_are_exact_once_all_is_known() {
    let (grid, rng) = (Grid::square(SIZE, Regions::Chaos), &mut ChaCha8Rng::seed_from_u64(1));
    for round in 0..150 {
        let world = World::random(&grid, rng);
        let (f, terms, truths) = (Formula::new(&grid), Vec::new(), Vec::new());
        let mut inventor = Inventor { f, world: &world, rng, terms, truths };
        inventor.truth(2);
        let Inventor { f, terms, truths, .. } = inventor;
        for share in [0.0, 0.4, 0.8, 1.0] {
            let knowledge = world.part(&grid, share, rng);
            assert_eq!(knowledge.fragments.faults(), [], "round {round}");
            let e = Evaluation::new(&f, &knowledge);
            for &(term, value) in &terms {
                assert!(e.values(term).contains(value), "round {round}: {:?}", f.number(term));
                assert!(share < 1.0 || e.value(term) == Some(value), "round {round}");
            }
            for &(truth, holds) in &truths {
                assert_ne!(e.truth(truth), Some(!holds), "round {round}: {:?}", f.test(truth));
                assert!(share < 1.0 || e.truth(truth).is_some(), "round {round}");
            }
        }
    }
}

#[test]
fn digits_of_one_house_total_just_what_some_filling_makes() {
    let (grid, rng) = (Grid::square(7, Regions::None), &mut ChaCha8Rng::seed_from_u64(2));
    for _ in 0..200 {
        let (count, placed) = (rng.random_range(1..=5), rng.random_range(0..=3));
        let placed = grid.digits.iter().sample(rng, count.min(placed));
        let cells = grid.shape.row(0).take(count).collect_vec();
        let mut candidates = CellMap::from_fn(grid.shape, |_| grid.digits);
        cells.iter().zip(&placed).for_each(|(&cell, &d)| candidates[cell] = DigitSet::only(d));
        let fillings = grid.digits.iter().permutations(count).filter(|it| it.starts_with(&placed));
        let totals = Values::of(fillings.map(|it| it.into_iter().map(Digit::number).sum()));

        let mut f = Formula::new(&grid);
        let digits = f.digits(&cells);
        let sum = f.sum(digits);
        let fragments = Fragments::new(&grid, &Position::empty(grid.shape), []);
        let knowledge = Knowledge { candidates, fragments, layers: LayerValues::default() };
        assert_eq!(Some(Evaluation::new(&f, &knowledge).values(sum)), totals, "{placed:?}");
    }
}
