//! The vocabulary in which rules are stated. A term or truth that is the same however the grid is
//! filled folds to a constant.

use itertools::Itertools;

use super::{Formula, LayerId, Number, Operation, Term, Test, Truth, Values};
use crate::grid::{Cell, Layer, Place, Step};

/// A term, or an integer to stand for one.
pub trait IntoTerm: Copy {
    fn into_term(self, formula: &mut Formula) -> Term;
}

impl IntoTerm for Term {
    fn into_term(self, _: &mut Formula) -> Term {
        self
    }
}

impl IntoTerm for i64 {
    fn into_term(self, formula: &mut Formula) -> Term {
        formula.constant(self)
    }
}

/// The unknowns.
impl Formula {
    pub fn digit(&mut self, cell: Cell) -> Term {
        let range = |f: &Self| Values::of_digits(f.grid().digits).expect("a grid has digits");
        self.add_number(Number::Digit(cell), range)
    }

    pub fn digits(&mut self, cells: &[Cell]) -> Vec<Term> {
        cells.iter().map(|&cell| self.digit(cell)).collect()
    }

    /// Whether two cells share a region.
    pub fn same(&mut self, a: Cell, b: Cell) -> Truth {
        match self.grid().same_region(a, b) {
            Some(answer) => answer.into(),
            None => self.add_test(Test::Same(a.min(b), a.max(b))),
        }
    }

    /// Adds a layer, or finds the one of that name.
    pub fn declare(&mut self, layer: Layer) -> LayerId {
        self.add_layer(layer, None)
    }

    /// A layer's number at one of its places.
    pub fn layer_at(&mut self, id: LayerId, place: impl Into<Place>) -> Term {
        self.add_number(Number::Layer(id, place.into()), |f| f.layer_range(id))
    }
}

/// Arithmetic.
impl Formula {
    pub fn constant(&mut self, value: i64) -> Term {
        self.add_number(Number::Constant(value), |_| Values::only(value))
    }

    pub fn weighted_sum(&mut self, parts: impl IntoIterator<Item = (i64, Term)>) -> Term {
        let mut offset: i64 = 0;
        let mut open: Vec<(i64, Term)> = Vec::new();
        for (weight, term) in parts {
            match self.range(term).single() {
                Some(value) => offset = offset.saturating_add(weight.saturating_mul(value)),
                None => open.push((weight, term)),
            }
        }
        open.sort_by_key(|&(_, term)| term);
        let merge = |a: (i64, Term), b: (i64, Term)| {
            if a.1 == b.1 { Ok((a.0.saturating_add(b.0), a.1)) } else { Err((a, b)) }
        };
        let mut parts: Vec<(i64, Term)> =
            open.into_iter().coalesce(merge).filter(|&(weight, _)| weight != 0).collect();
        if offset != 0 {
            parts.push((1, self.constant(offset)));
        }
        if let [(1, term)] = parts[..] {
            return term;
        }
        let scaled = parts.iter().map(|&(weight, term)| self.range(term).times(weight));
        let range = scaled.fold(Values::only(0), Values::plus);
        self.add_number(Number::Sum(parts), |_| range)
    }

    pub fn sum(&mut self, terms: impl IntoIterator<Item = Term>) -> Term {
        self.weighted_sum(terms.into_iter().map(|term| (1, term)))
    }

    pub fn plus(&mut self, a: impl IntoTerm, b: impl IntoTerm) -> Term {
        let (a, b) = self.pair(a, b);
        self.sum([a, b])
    }

    pub fn minus(&mut self, a: impl IntoTerm, b: impl IntoTerm) -> Term {
        let (a, b) = self.pair(a, b);
        self.weighted_sum([(1, a), (-1, b)])
    }

    pub fn times(&mut self, a: impl IntoTerm, b: impl IntoTerm) -> Term {
        self.apply(Operation::Product, a, b)
    }

    pub fn apply(&mut self, operation: Operation, a: impl IntoTerm, b: impl IntoTerm) -> Term {
        let (a, b) = self.pair(a, b);
        match (operation, self.range(a).single(), self.range(b).single()) {
            (Operation::Product, Some(weight), _) => self.weighted_sum([(weight, b)]),
            (Operation::Product, _, Some(weight)) => self.weighted_sum([(weight, a)]),
            _ => self.add_number(Number::Binary(operation, a, b), |f| {
                f.range(a).apply(operation, f.range(b))
            }),
        }
    }

    /// `then` if the test holds, else `otherwise`.
    pub fn either(&mut self, test: Truth, then: impl IntoTerm, otherwise: impl IntoTerm) -> Term {
        let (then, otherwise) = self.pair(then, otherwise);
        if test.is_negated() {
            self.either(!test, otherwise, then)
        } else if test == Truth::TRUE || then == otherwise {
            then
        } else {
            let range = |f: &Self| f.range(then).union(f.range(otherwise));
            self.add_number(Number::If(test, then, otherwise), range)
        }
    }

    /// How many of the tests hold.
    pub fn count(&mut self, tests: impl IntoIterator<Item = Truth>) -> Term {
        let ones: Vec<Term> = tests.into_iter().map(|test| self.either(test, 1, 0)).collect();
        self.sum(ones)
    }

    fn pair(&mut self, a: impl IntoTerm, b: impl IntoTerm) -> (Term, Term) {
        (a.into_term(self), b.into_term(self))
    }
}

/// Comparisons and logic. Negate with `!`.
impl Formula {
    pub fn at_most(&mut self, a: impl IntoTerm, b: impl IntoTerm) -> Truth {
        let (a, b) = self.pair(a, b);
        match self.range(a).at_most(self.range(b)).or((a == b).then_some(true)) {
            Some(answer) => answer.into(),
            None => self.add_test(Test::AtMost(a, b)),
        }
    }

    pub fn at_least(&mut self, a: impl IntoTerm, b: impl IntoTerm) -> Truth {
        self.at_most(b, a)
    }

    pub fn less(&mut self, a: impl IntoTerm, b: impl IntoTerm) -> Truth {
        !self.at_most(b, a)
    }

    pub fn equal(&mut self, a: impl IntoTerm, b: impl IntoTerm) -> Truth {
        let (a, b) = self.pair(a, b);
        match self.range(a).equals(self.range(b)).or((a == b).then_some(true)) {
            Some(answer) => answer.into(),
            None => self.add_test(Test::Equal(a.min(b), a.max(b))),
        }
    }

    /// Whether `cell` holds the digit `number`.
    pub fn holds(&mut self, cell: Cell, number: i64) -> Truth {
        let digit = self.digit(cell);
        self.equal(digit, number)
    }

    pub fn distinct(&mut self, terms: impl IntoIterator<Item = Term>) -> Truth {
        let terms: Vec<Term> = terms.into_iter().sorted().collect();
        let constant = |&term: &Term| self.range(term).single().is_some();
        if terms.windows(2).any(|pair| pair[0] == pair[1]) {
            Truth::FALSE
        } else if terms.len() < 2 || terms.iter().all(constant) {
            Truth::TRUE
        } else {
            self.add_test(Test::Distinct(terms))
        }
    }

    pub fn all(&mut self, tests: impl IntoIterator<Item = Truth>) -> Truth {
        let open = tests.into_iter().filter(|&test| test != Truth::TRUE);
        let tests: Vec<Truth> = open.sorted().dedup().collect();
        match tests[..] {
            [] => Truth::TRUE,
            [only] => only,
            [Truth::FALSE, ..] => Truth::FALSE,
            _ if tests.windows(2).any(|pair| pair[0] == !pair[1]) => Truth::FALSE,
            _ => self.add_test(Test::All(tests)),
        }
    }

    pub fn any(&mut self, tests: impl IntoIterator<Item = Truth>) -> Truth {
        !self.all(tests.into_iter().map(|test| !test))
    }

    pub fn implies(&mut self, premise: Truth, conclusion: Truth) -> Truth {
        self.any([!premise, conclusion])
    }
}

/// Phrases about regions that many rules share.
impl Formula {
    /// Adds up `worth` over the run that starts at `from`: that cell, and those after it in a
    /// straight line for as long as they are in its region.
    pub fn run_total(
        &mut self,
        from: Cell,
        step: Step,
        mut worth: impl FnMut(&mut Self, Cell) -> Term,
    ) -> Term {
        let line: Vec<Cell> = [from].into_iter().chain(self.grid().shape.ray(from, step)).collect();
        let mut total = worth(self, line[line.len() - 1]);
        for pair in line.windows(2).rev() {
            let goes_on = self.same(pair[0], pair[1]);
            let rest = self.either(goes_on, total, 0);
            let own = worth(self, pair[0]);
            total = self.plus(own, rest);
        }
        total
    }

    /// The length of the run that starts at `from`, `from` included.
    pub fn run_length(&mut self, from: Cell, step: Step) -> Term {
        self.run_total(from, step, |f, _| f.constant(1))
    }

    /// How many of `cells` lie in `cell`'s region.
    pub fn count_same(&mut self, cell: Cell, cells: &[Cell]) -> Term {
        let mates: Vec<Truth> = cells.iter().map(|&other| self.same(cell, other)).collect();
        self.count(mates)
    }

    /// How many regions `cells` lie in.
    pub fn count_regions(&mut self, cells: &[Cell]) -> Term {
        let mut first_of_its_region = |(index, &cell): (usize, &Cell)| {
            let apart: Vec<Truth> = cells[..index].iter().map(|&c| !self.same(c, cell)).collect();
            self.all(apart)
        };
        let firsts: Vec<Truth> = cells.iter().enumerate().map(&mut first_of_its_region).collect();
        self.count(firsts)
    }
}
