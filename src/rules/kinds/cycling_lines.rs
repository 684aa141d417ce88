//! Lines that go through classes of digits in turn: entropic, modular and parity lines.

use itertools::Itertools;

use super::checks::Checks;
use super::look::Look;
use super::phrases::{REACH, digit_span, pairs_within};
use super::wording::{caption, held, packed};
use crate::english::{counted, listed};
use crate::formula::{Formula, Operation, Term};
use crate::grid::{Cell, Digit, Grid};
use crate::rules::{
    Clue, ClueError, CluePart, FieldType, Figure, Footprint, Hue, Kind, Rule, Statement,
};

pub fn kinds() -> Vec<Kind> {
    vec![
        Kind::new("entropic", "entropic line", Footprint::Line, Cycle::Thirds)
            .optional("bands", FieldType::Integers)
            .meaning("the highest low digit and the highest middle one, such as [3, 5]"),
        Kind::new("modular", "modular line", Footprint::Line, Cycle::Remainders)
            .optional("value", FieldType::Integer)
            .meaning("the modulus, 3 by default"),
        Kind::new("parity", "parity line", Footprint::Walk, Cycle::Parities),
    ]
}

/// The highest low digit and the highest middle one.
fn bands(clue: &Clue, grid: &Grid) -> [i64; 2] {
    let (lowest, highest) = digit_span(grid).into_inner();
    let thirds = [1, 2].map(|third| lowest + ((highest - lowest + 1) * third - 1) / 3);
    clue.integers("bands").try_into().unwrap_or(thirds)
}

/// What sorts digits into classes.
#[derive(Clone, Copy, PartialEq)]
enum Cycle {
    Thirds,
    Remainders,
    Parities,
}

impl Cycle {
    /// The number of classes, and of cells in a row that must all differ in class.
    fn period(self, clue: &Clue) -> i64 {
        match self {
            Self::Thirds => 3,
            Self::Remainders => clue.integer("value").unwrap_or(3),
            Self::Parities => 2,
        }
    }

    fn class(self, clue: &Clue, f: &mut Formula, digit: Term) -> Term {
        if self != Self::Thirds {
            return f.apply(Operation::Remainder, digit, self.period(clue));
        }
        let passed = bands(clue, f.grid()).map(|highest| f.less(highest, digit));
        f.count(passed)
    }

    /// The classes spelt out: "123, 456 and 789".
    fn classes(self, clue: &Clue, grid: &Grid) -> String {
        let mut f = Formula::new(grid);
        let by_class = grid.digits.iter().map(Digit::number).into_group_map_by(|&digit| {
            let digit = f.constant(digit);
            self.class(clue, &mut f, digit)
        });
        listed(by_class.into_values().sorted().map(|digits| packed(&digits)), "and")
    }

    fn look(self, clue: &Clue) -> Look {
        match self {
            Self::Thirds => Look(Hue::Peach, 'e'),
            Self::Remainders if self.period(clue) == 3 => Look(Hue::Teal, 'm'),
            Self::Remainders => Look(Hue::Teal, 'm').numbered(self.period(clue)),
            Self::Parities => Look(Hue::Red, 'o'),
        }
    }

    /// What two digits of one class have in common, as a noun for messages.
    fn likeness(self, clue: &Clue) -> String {
        match self {
            Self::Thirds => "third".into(),
            Self::Remainders => format!("remainder modulo {}", self.period(clue)),
            Self::Parities => "parity".into(),
        }
    }
}

impl Rule for Cycle {
    fn text(&self, clue: &Clue, grid: &Grid) -> Vec<String> {
        let (noun, look, period) = (&clue.kind.noun, self.look(clue), self.period(clue));
        vec![match self {
            Self::Parities => format!("Odd and even digits alternate on a {noun} ({look})."),
            _ => format!(
                "Any {period} digits in a row on {noun}s ({look}) come from different ones of the \
                 sets {}.",
                self.classes(clue, grid)
            ),
        }]
    }

    fn vet(&self, clue: &Clue, _: &Grid) -> Result<(), ClueError> {
        let bands = clue.integers("bands");
        if !bands.is_empty() && !matches!(bands[..], [low, middle] if low < middle) {
            return Err(CluePart::Field("bands".into()).error("`bands` takes two rising digits"));
        }
        if (1..=i64::from(Digit::MAX)).contains(&self.period(clue)) {
            return Ok(());
        }
        Err(CluePart::Field("value".into()).error(format!("`value` must be 1 to {}", Digit::MAX)))
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let (cells, period) = (&clue.cells, self.period(clue) as usize);
        let class_of = |&cell: &Cell| {
            let digit = s.read(cell);
            self.class(clue, s, digit)
        };
        let classes: Vec<Term> = cells.iter().map(class_of).collect();
        // The classes repeat in a fixed order: cells agree only if a whole number of periods apart.
        let mut checks = Checks::default();
        for (i, j) in pairs_within(cells.len(), REACH.max(period)) {
            let (a, b, alike) = (cells[i], cells[j], s.equal(classes[i], classes[j]));
            let (noun, likeness) = (clue.kind.noun.clone(), self.likeness(clue));
            let (apart, must_agree) = (j - i, (j - i) % period == 0);
            let holds = if must_agree { alike } else { !alike };
            checks.add(holds, &[a, b], move |e| {
                let (a, b) = (held(e, a), held(e, b));
                let (verb, steps) =
                    (if must_agree { "differ" } else { "agree" }, counted(apart, "step"));
                format!(
                    "{a} and {b} {verb} in their {likeness}, though {steps} apart on the {noun}"
                )
            });
        }
        checks.require(clue, s);
        let line = format!("Goes through {} in turn", self.classes(clue, s.grid()));
        caption(s, cells, line);
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        self.look(clue).line(clue)
    }
}
