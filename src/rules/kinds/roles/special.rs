//! The special role, which one cell in each region takes: the one that gains most by it.

use std::sync::Arc;

use super::basic::{Basic, RING_ROLES};
use crate::formula::{Candidate, ChoiceId, Evaluation, Formula, Standing, Term, Truth, Values};
use crate::grid::{Cell, CellMap, Step};
use crate::rules::kinds::wording::counted;
use crate::rules::language::CellExpression;
use crate::rules::{Clue, ClueError, CluePart, Statement};
use crate::spelling::suggest;

pub const BUILT_IN: [&str; 2] = ["bishop", "politician"];

pub enum Special<'a> {
    Bishop,
    Politician,
    /// A file's own, with its condition and value in the rule language.
    Own {
        name: &'a str,
        condition: &'a str,
        value: &'a str,
        text: Option<&'a str>,
    },
}

/// What the role offers a cell.
#[derive(Clone, Copy)]
pub struct Offer {
    pub eligible: Truth,
    pub value: Term,
    /// The value over the digit, where the role is a multiple of it.
    pub factor: Option<Term>,
    pub grounds: Grounds,
}

/// What an offer rests on.
#[derive(Clone, Copy)]
pub enum Grounds {
    CellsSeen(Term),
    StrongRuns(Term),
    /// Expressions, and when they raise an error.
    Expressions(Truth),
}

/// A cell's part in the election of its region's special cell.
#[derive(Clone)]
pub struct Bid {
    pub cell: Cell,
    pub title: Arc<str>,
    pub election: ChoiceId,
    pub offer: Offer,
    pub is_chosen: Truth,
}

/// A role's name as sentences spell it.
pub fn title(name: &str) -> String {
    name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect()
}

impl<'a> Special<'a> {
    pub fn of(clue: &'a Clue) -> Result<Option<Self>, ClueError> {
        let refuse =
            |field: &str, message: String| Err(CluePart::Field(field.into()).error(message));
        let name = clue.text("special");
        let own_field =
            ["value", "condition", "text"].into_iter().find(|&f| clue.text(f).is_some());
        let is_taken = |name: &str| {
            name == "none" || RING_ROLES.iter().any(|role| role.title.eq_ignore_ascii_case(name))
        };
        match (name, own_field, clue.text("value")) {
            (None, None, _) => Ok(None),
            (None, Some(field), _) => {
                refuse(field, format!("`{field}` needs a role named in `special`"))
            }
            (Some("bishop"), None, _) => Ok(Some(Self::Bishop)),
            (Some("politician"), None, _) => Ok(Some(Self::Politician)),
            (Some(name), None, _) => {
                let choices = "\"bishop\", \"politician\", or a role with a `value` of its own";
                refuse("special", format!("`special` must be {choices}{}", suggest(name, BUILT_IN)))
            }
            (_, Some(field), None) => {
                refuse(field, "a role of the file's own needs `value`".into())
            }
            (Some(name), ..) if is_taken(name) || !is_plain_name(name) => {
                refuse("special", "a role needs a new name of up to 20 letters".into())
            }
            (Some(name), _, Some(value)) => {
                let (condition, text) =
                    (clue.text("condition").unwrap_or("True"), clue.text("text"));
                Ok(Some(Self::Own { name, condition, value, text }))
            }
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Bishop => "bishop",
            Self::Politician => "politician",
            Self::Own { name, .. } => name,
        }
    }

    pub fn text(self) -> String {
        let title = title(self.name());
        let role = match self {
            Self::Bishop => {
                "Bishop, 5X: itself and the cells of its region that it sees along the \
                four diagonals number at least X; another region blocks the view."
                    .to_owned()
            }
            Self::Politician => {
                "Politician, (1+k)X: any cell qualifies. From it, a run of its own \
                region may lead in each of the four directions; k counts those whose digits, its \
                own left out, total at least X."
                    .to_owned()
            }
            Self::Own { text: Some(text), .. } => format!("{title}: {}", text.trim()),
            Self::Own { condition, value, .. } => {
                format!("{title}: a cell c qualifies if {condition}, and is then worth {value}.")
            }
        };
        format!(
            "{role} Each region has exactly one {title}: of its cells that qualify, the one whose \
             value gains most by it. Among tied cells, any that suits the clues will do."
        )
    }

    /// Sets up the election.
    pub fn bids(
        self,
        basics: &CellMap<Basic>,
        s: &mut Statement,
    ) -> Result<CellMap<Bid>, ClueError> {
        let (name, shape) = (self.name(), basics.shape());
        if s.choice_named(name).is_some_and(|id| s.choice(id).candidates.is_none()) {
            let message = format!("`{name}` names both the special role and an unknown");
            return Err(CluePart::Field("special".into()).error(message));
        }
        let offers = match self {
            Self::Bishop => CellMap::from_fn(shape, |cell| bishop(s, cell)),
            Self::Politician => CellMap::from_fn(shape, |cell| politician(s, cell)),
            Self::Own { condition, value, .. } => own_offers(condition, value, basics, s)?,
        };
        let candidates =
            CellMap::from_fn(shape, |cell| offers[cell].candidate(s, cell, basics[cell]));
        let (election, title) = (s.elect(name, candidates), Arc::from(title(name)));
        Ok(CellMap::from_fn(shape, |cell| {
            let is_chosen = is_chosen(s, election, cell);
            Bid { cell, title: Arc::clone(&title), election, offer: offers[cell], is_chosen }
        }))
    }
}

fn is_plain_name(name: &str) -> bool {
    (1..=20).contains(&name.chars().count())
        && name.chars().all(|c| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_'))
}

pub fn is_chosen(f: &mut Formula, election: ChoiceId, cell: Cell) -> Truth {
    let chosen = f.chosen(election, cell);
    f.equal(chosen, 1)
}

fn bishop(f: &mut Formula, cell: Cell) -> Offer {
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
    let factor = f.constant(5);
    Offer::multiple(f, cell, eligible, factor, Grounds::CellsSeen(seen))
}

fn politician(f: &mut Formula, cell: Cell) -> Offer {
    let digit = f.digit(cell);
    let strong = Step::ORTHOGONAL.map(|step| {
        let Some(next) = f.grid().shape.step(cell, step) else { return Truth::FALSE };
        let (starts, total) = (f.same(cell, next), f.run_total(next, step, Formula::digit));
        let is_enough = f.at_least(total, digit);
        f.all([starts, is_enough])
    });
    let runs = f.count(strong);
    let factor = f.plus(runs, 1);
    Offer::multiple(f, cell, Truth::TRUE, factor, Grounds::StrongRuns(runs))
}

/// In the role's expressions, `value(c)` is a cell's value under its basic role.
fn own_offers(
    condition: &str,
    value: &str,
    basics: &CellMap<Basic>,
    s: &mut Statement,
) -> Result<CellMap<Offer>, ClueError> {
    let condition = CellExpression::parse(s.definitions(), "condition", condition)?;
    let worth = CellExpression::parse(s.definitions(), "value", value)?;
    let book = s.book();
    let in_force = book.values.replace(basics.map(|basic| basic.value));
    let mut offers = basics.map(|basic| Offer {
        eligible: Truth::FALSE,
        value: basic.value,
        factor: None,
        grounds: Grounds::Expressions(Truth::FALSE),
    });
    for cell in book.formula.grid().cells().collect::<Vec<_>>() {
        let (eligible, untestable) = condition.truth(book, cell)?;
        let (value, incalculable) = worth.number(book, cell)?;
        let is_wanting = book.formula.all([eligible, incalculable]);
        let grounds = Grounds::Expressions(book.formula.any([untestable, is_wanting]));
        offers[cell] = Offer { eligible, value, factor: None, grounds };
    }
    book.values = in_force;
    Ok(offers)
}

impl Offer {
    fn multiple(
        f: &mut Formula,
        cell: Cell,
        eligible: Truth,
        factor: Term,
        grounds: Grounds,
    ) -> Self {
        let digit = f.digit(cell);
        Self { eligible, value: f.times(digit, factor), factor: Some(factor), grounds }
    }

    fn candidate(self, f: &mut Formula, cell: Cell, basic: Basic) -> Candidate {
        // With the digit factored out, the gain is known as soon as the difference of factors is.
        let merit = match self.factor {
            Some(factor) => {
                let (digit, extra) = (f.digit(cell), f.minus(factor, basic.factor));
                f.times(digit, extra)
            }
            None => f.minus(self.value, basic.value),
        };
        Candidate { eligible: self.eligible, merit }
    }
}

impl Bid {
    /// What `cell`, this one or a rival, would gain by the role.
    pub fn gain(&self, cell: Cell, e: &Evaluation) -> Values {
        let candidates = e.formula().choice(self.election).candidates.as_ref();
        e.values(candidates.expect("the choice is an election")[cell].merit)
    }

    pub fn standing(&self, e: &Evaluation) -> Standing {
        e.standing(self.election, self.cell)
    }

    pub fn mark(&self, e: &Evaluation) -> Option<i64> {
        e.mark(self.election, self.cell)
    }

    /// Why the cell does not have the role, as a clause about "it".
    pub fn obstacle(&self, e: &Evaluation) -> String {
        match (self.standing(e), self.offer.grounds) {
            (Standing::Beaten(rival), _) => {
                let (own, other) = (self.gain(self.cell, e), self.gain(rival, e));
                format!("it would gain {} and {rival} {}", own.against(other), other.against(own))
            }
            (Standing::Taken(rival), _) => format!("{rival}, in the same region, is"),
            (Standing::Contending, _) => "it is marked as not".to_owned(),
            (Standing::Ineligible, Grounds::CellsSeen(seen)) => {
                let (seen, digit) = (e.values(seen), Values::of_digits(e.candidates(self.cell)));
                match digit.filter(|digit| digit.low() > seen.high()) {
                    Some(digit) => {
                        let cells = counted(seen.against(digit), "cell");
                        format!("it sees {cells}, itself included, and needs {}", digit.low())
                    }
                    None => "no region has room for it to see so many cells".to_owned(),
                }
            }
            (Standing::Ineligible, _) => "it does not meet the role's condition".to_owned(),
        }
    }

    pub fn require(&self, s: &mut Statement) {
        let (bid, cell) = (self.clone(), self.cell);
        let holds = s.elects(self.election, cell);
        s.require(holds, &[cell], move |e| bid.complaint(e));
        if let Grounds::Expressions(raises) = self.offer.grounds {
            let message = format!("the {} role cannot be worked out for {cell}", self.title);
            s.require(!raises, &[cell], move |_| message.clone());
        }
    }

    fn complaint(&self, e: &Evaluation) -> String {
        let Self { cell, title, election, .. } = self;
        if self.mark(e) == Some(1) {
            return format!("{cell} cannot be the {title}: {}", self.obstacle(e));
        }
        let region = e.fragments().of(*cell);
        let is_passed_over = |&&mate: &&Cell| e.standing(*election, mate) == Standing::Contending;
        let passed_over = region.iter().find(is_passed_over);
        let unless =
            passed_over.map_or(String::new(), |mate| format!(", as {mate} is marked as not"));
        format!("no cell of {}'s region can be its {title}{unless}", region[0])
    }
}
