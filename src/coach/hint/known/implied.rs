//! Totals that no clue states. A house has a known total, so houses and the clues that overlap them
//! cancel down to an equation between a few cells.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{End, Fact, Possibilities, Survey, Total};
use crate::formula::Equation;
use crate::grid::{Cell, CellMap, Digit, HouseKind};

/// An equation is always kept if it has at most this many cells that are not given.
const FEW_CELLS: i64 = 6;
/// One with up to this many is kept if its sum is within `TIGHT` of the least or the most that they
/// can make.
const MOST_CELLS: i64 = 18;
const TIGHT: i64 = 9;
/// The most houses and clues that a person would take together.
const MOST_HOUSES: usize = 4;
const MOST_SOURCES: usize = 16;
const MOST_KEPT: usize = 250;

/// A house's equation or a clue's.
struct Source {
    digits: Vec<(i64, Cell)>,
    sum: i64,
    /// The index of its group, if it is a house.
    house: Option<usize>,
    total: Option<usize>,
}

/// Some sources added up, each with its sign.
#[derive(Clone)]
struct Mix {
    weights: CellMap<i64>,
    sum: i64,
    /// The weights of the cells that are not given, added up without their signs.
    size: i64,
    sources: Vec<(i64, usize)>,
}

/// An equation's weighted cells and its total.
type Key = (Vec<(i64, Cell)>, i64);

struct Search<'a> {
    sources: Vec<Source>,
    givens: &'a CellMap<Option<Digit>>,
    found: FxHashMap<Key, Mix>,
}

/// The implied totals worth a look, simplest first.
pub fn implied_totals(survey: &Survey, stated: &[Total]) -> Vec<Total> {
    let (grid, givens) = (&survey.puzzle.grid, &survey.puzzle.givens);
    let is_plain = |total: &Total| total.terms().all(|(weight, _)| weight.abs() == 1);
    let clues =
        stated.iter().enumerate().filter(|(_, total)| is_plain(total)).take(grid.shape.area());
    let clues = clues.map(|(index, total)| Source {
        digits: total.terms().collect(),
        sum: total.sum,
        house: None,
        total: Some(index),
    });
    let clues = clues.collect_vec();
    if clues.is_empty() {
        return Vec::new();
    }
    let full = survey.groups.iter().enumerate().filter(|(_, it)| it.cells.len() == survey.size);
    let houses = full.map(|(index, group)| Source {
        digits: group.cells.iter().map(|&cell| (1, cell)).collect(),
        sum: grid.digits.iter().map(Digit::number).sum(),
        house: Some(index),
        total: None,
    });
    let mut search =
        Search { sources: houses.chain(clues).collect(), givens, found: <_>::default() };
    let nothing = Mix { weights: CellMap::new(grid.shape), sum: 0, size: 0, sources: Vec::new() };
    for start in starts(&search.sources, survey) {
        let mix = start.iter().fold(nothing.clone(), |mix, &index| search.add(mix, (1, index)));
        search.cancel_down(mix);
    }

    let board = Possibilities::blank(survey).with(givens.filled().map(|(c, d)| Fact::holds(c, d)));
    let effort = |mix: &Mix| 2 * mix.size + mix.sources.len() as i64;
    let mixes = search.found.iter().sorted_by_key(|&(key, mix)| (effort(mix), key));
    let useful = |((digits, sum), mix): (&Key, &Mix)| {
        let used = mix.sources.iter().map(|&(sign, index)| (sign, &search.sources[index]));
        let clues = used.clone().filter_map(|(_, source)| Some(stated[source.total?].clues[0]));
        let equation = Equation { digits: digits.clone(), total: *sum };
        let mut total = Total::new(&equation, clues.sorted().dedup().collect(), survey.formula);
        total.houses = used.filter_map(|(sign, source)| Some((sign, source.house?))).collect();
        let is_tight = |end: End| (total.bound(end, None, &board) - sum).abs() <= TIGHT;
        (mix.size <= FEW_CELLS || is_tight(End::Least) || is_tight(End::Greatest)).then_some(total)
    };
    mixes.filter_map(useful).take(MOST_KEPT).collect()
}

/// The sets of sources to begin from: each alone, neighbouring lines, and regions that touch.
fn starts(sources: &[Source], survey: &Survey) -> Vec<Vec<usize>> {
    let of_kind = |kind: HouseKind| {
        let is_of_kind = |group: usize| survey.groups[group].kind() == Some(kind);
        sources.iter().positions(|source| source.house.is_some_and(is_of_kind)).collect_vec()
    };
    let mut starts = (0..sources.len()).map(|index| vec![index]).collect_vec();
    for lines in [HouseKind::Row, HouseKind::Column].map(of_kind) {
        starts.extend((2..=MOST_HOUSES).flat_map(|count| lines.windows(count)).map(<[_]>::to_vec));
    }
    let regions = of_kind(HouseKind::Region);
    let touch = |a: usize, b: usize| {
        let mut pairs = sources[a].digits.iter().cartesian_product(&sources[b].digits);
        a != b && pairs.any(|(a, b)| a.1.distance(b.1) == 1)
    };
    for &middle in &regions {
        let around = regions.iter().copied().filter(|&other| touch(middle, other)).collect_vec();
        starts.extend(around.iter().filter(|&&other| other > middle).map(|&it| vec![middle, it]));
        starts.extend(around.iter().array_combinations().map(|[&a, &b]| vec![a, middle, b]));
    }
    starts
}

impl Search<'_> {
    /// How much smaller a mix becomes by adding a source.
    fn gain(&self, mix: &Mix, (sign, index): (i64, usize)) -> i64 {
        let open = self.sources[index].digits.iter().filter(|it| self.givens[it.1].is_none());
        open.map(|&(w, cell)| mix.weights[cell].abs() - (mix.weights[cell] + sign * w).abs()).sum()
    }

    fn add(&self, mut mix: Mix, (sign, index): (i64, usize)) -> Mix {
        mix.size -= self.gain(&mix, (sign, index));
        self.sources[index].digits.iter().for_each(|&(w, cell)| mix.weights[cell] += sign * w);
        mix.sum += sign * self.sources[index].sum;
        mix.sources.push((sign, index));
        mix
    }

    /// Repeatedly adds or subtracts the source that cancels most cells, and records each equation
    /// on the way. Sources that cancel entirely come first, so that an equation for the cells left
    /// inside a house is found before one for the cells that stick out of it.
    fn cancel_down(&mut self, mut mix: Mix) {
        while mix.sources.len() < MOST_SOURCES {
            let unused =
                (0..self.sources.len()).filter(|i| mix.sources.iter().all(|it| it.1 != *i));
            let moves = unused.flat_map(|index| [(-1, index), (1, index)]);
            let moves =
                moves.map(|it| (it, self.gain(&mix, it))).filter(|it| it.1 >= 0).collect_vec();
            let is_whole = |&&((_, index), gain): &&((i64, usize), i64)| {
                let digits = self.sources[index].digits.iter();
                gain > 0 && gain == digits.filter(|it| self.givens[it.1].is_none()).count() as i64
            };
            let whole = moves.iter().filter(is_whole).min_by_key(|&&(it, gain)| (-gain, it.1));
            let whole = whole.filter(|&&(_, gain)| gain < mix.size).copied();
            for &(next, gain) in moves.iter().filter(|_| whole.is_none()) {
                if (1..=MOST_CELLS).contains(&(mix.size - gain)) {
                    self.note(self.add(mix.clone(), next));
                }
            }
            let helpful = moves.iter().filter(|&&(_, gain)| (1..mix.size).contains(&gain));
            let best = whole.or(helpful.min_by_key(|&&(it, gain)| (-gain, it.1)).copied());
            let Some((next, _)) = best else { return };
            mix = self.add(mix, next);
            if mix.size <= MOST_CELLS {
                self.note(mix.clone());
            }
        }
    }

    fn note(&mut self, mix: Mix) {
        // Houses alone say only what singles and sets find.
        if mix.sources.iter().any(|&(_, index)| self.sources[index].total.is_some()) {
            let Equation { digits, total } = Equation::new(&mix.weights, mix.sum);
            let known = self.found.entry((digits, total)).or_insert_with(|| mix.clone());
            if mix.sources.len() < known.sources.len() {
                *known = mix;
            }
        }
    }
}
