//! A cell's role and value, and the words that say why.

use super::basic::{Basic, Trial};
use super::bid::Bid;
use super::offer::Grounds;
use crate::english::{counted, listed};
use crate::formula::{Candidacy, Evaluation, Formula, Term, Values};
use crate::grid::Cell;

#[derive(Clone)]
pub struct RoleDescription {
    digit: Term,
    pub basic: Basic,
    pub bid: Option<Bid>,
    pub value: Term,
}

/// "3" or "1-6", to fit a narrow panel.
fn span(values: Values) -> String {
    match (values.low(), values.high()) {
        (low, high) if low == high => low.to_string(),
        (low, high) if low < 0 => format!("{low} to {high}"),
        (low, high) => format!("{low}-{high}"),
    }
}

/// What follows a role's name: ": yes,", ": no," or "?".
fn answer(verdict: Option<bool>) -> &'static str {
    match verdict {
        Some(true) => ": yes,",
        Some(false) => ": no,",
        None => "?",
    }
}

impl Trial {
    fn line(self, e: &Evaluation) -> String {
        let (Self { role, .. }, count) = (self, e.values(self.count));
        let noun = role.counts[usize::from(count.single() != Some(1))];
        let answer = answer(e.truth(self.qualifies));
        format!("{} ×{}{answer} {} {noun}", role.title, role.factor, span(count))
    }

    /// The role with the count that settles it.
    fn with_reason(self, e: &Evaluation) -> String {
        format!("{} ({})", self.role.title, self.tally(e))
    }

    /// "at most 3 other regions in its ring".
    fn tally(self, e: &Evaluation) -> String {
        let count = e.values(self.count);
        let (bound, number) = match count.single() {
            Some(number) => ("", number),
            None if e.truth(self.qualifies) == Some(true) => ("at least ", count.low()),
            None => ("at most ", count.high()),
        };
        let [noun, rest] = self.role.counts_in_full;
        format!("{bound}{} {rest}", counted(number, noun))
    }
}

impl Basic {
    /// Why the cell's basic role cannot have this factor, as a clause about "it", if that is known.
    pub fn objection(self, factor: i64, e: &Evaluation) -> Option<String> {
        self.trials.iter().rev().find_map(|trial| match e.truth(trial.qualifies)? {
            true if trial.role.factor > factor => {
                Some(format!("it qualifies as a {}", trial.with_reason(e)))
            }
            false if trial.role.factor == factor => {
                Some(format!("it has {}, fewer than its digit", trial.tally(e)))
            }
            _ => None,
        })
    }
}

impl RoleDescription {
    pub fn new(f: &mut Formula, cell: Cell, basic: Basic, bid: Option<Bid>) -> Self {
        let special = |bid: &Bid| f.either(bid.is_chosen, bid.offer.value, basic.value);
        let value = bid.as_ref().map_or(basic.value, special);
        Self { digit: f.digit(cell), basic, bid, value }
    }

    /// The inspector's lines about the cell, each within 35 columns.
    pub fn lines(&self, e: &Evaluation) -> Vec<String> {
        let target = e.value(self.digit).map_or("its digit".to_owned(), |digit| digit.to_string());
        let mut lines = vec![self.headline(e), format!("A role needs a count of {target}:")];
        lines.extend(self.basic.trials.map(|trial| trial.line(e)));
        lines.extend(self.bid.iter().flat_map(|bid| self.special_lines(bid, e)));
        lines
    }

    fn headline(&self, e: &Evaluation) -> String {
        let (value, digit) = (e.values(self.value), e.value(self.digit));
        let (role, factor) = match &self.bid {
            Some(bid) if e.truth(bid.is_chosen) == Some(true) => {
                (Some(&*bid.title), bid.offer.factor)
            }
            Some(bid) if e.truth(bid.is_chosen).is_none() => (None, None),
            _ => (self.basic_title(e), Some(self.basic.factor)),
        };
        match (digit, role, factor.and_then(|factor| e.value(factor))) {
            (None, ..) if value.single().is_some() => format!("Value {value}: no digit yet"),
            (None, None, _) => "Value: no digit yet".to_owned(),
            (None, Some(role), _) => format!("Value: {role}, no digit yet"),
            (Some(digit), Some(role), Some(factor @ 2..)) => {
                format!("Value {value}: {role}, {digit} ×{factor}")
            }
            (_, Some(role), _) => format!("Value {value}: {role}"),
            (_, None, _) => format!("Value {value}"),
        }
    }

    fn basic_title(&self, e: &Evaluation) -> Option<&'static str> {
        let factor = e.value(self.basic.factor)?;
        let mut roles = self.basic.trials.iter().map(|trial| trial.role);
        Some(roles.find(|role| role.factor == factor).map_or("no role", |role| role.title))
    }

    fn special_lines(&self, bid: &Bid, e: &Evaluation) -> Vec<String> {
        let factor = bid.offer.factor.and_then(|factor| e.value(factor));
        let factor = factor.map_or(String::new(), |factor| format!(" ×{factor}"));
        let verdict = match (bid.candidacy(e), bid.mark(e), e.truth(bid.is_chosen)) {
            (Candidacy::Ineligible, ..) => ": does not qualify".to_owned(),
            (Candidacy::Beaten(rival), ..) => format!(": no, {rival} gains more"),
            (Candidacy::Taken(rival), ..) => format!(": no, {rival} is"),
            (_, Some(0), _) => ": marked as not".to_owned(),
            (_, Some(_), _) => ": marked as it".to_owned(),
            (.., Some(true)) => ": yes, it gains most".to_owned(),
            _ => tied_with(bid, e).map_or("?".to_owned(), |rival| format!("? tied with {rival}")),
        };
        let grounds = match bid.offer.grounds {
            Grounds::CellsSeen(seen) => {
                Some(format!("  sees {}, with itself", counted(span(e.values(seen)), "cell")))
            }
            Grounds::StrongRuns(runs) => {
                Some(format!("  {} at least its digit", counted(span(e.values(runs)), "run")))
            }
            Grounds::Expressions(_) => None,
        };
        let gain = self.gain_line(bid, e).filter(|_| bid.candidacy(e) != Candidacy::Ineligible);
        [format!("{}{factor}{verdict}", bid.title)].into_iter().chain(grounds).chain(gain).collect()
    }

    fn gain_line(&self, bid: &Bid, e: &Evaluation) -> Option<String> {
        e.value(self.digit)?;
        let gain = bid.gain(bid.cell, e);
        Some(match (e.value(self.basic.value), e.value(bid.offer.value)) {
            (Some(from), Some(to)) => format!("  gain {gain}, from {from} to {to}"),
            _ => format!("  gain {gain}"),
        })
    }

    /// Why the cell cannot have any of the `wanted` values, as a clause about "it". It is empty if
    /// no role would give its digit such a value.
    pub fn obstacles(&self, wanted: Values, e: &Evaluation) -> String {
        let Some(digit) = e.value(self.digit) else { return self.reasons(e) };
        let special = self.bid.as_ref().map(|bid| (bid, e.truth(bid.is_chosen)));
        if let Some((bid, Some(true))) = special {
            return format!("as the {} it is worth {}", bid.title, e.values(bid.offer.value));
        }
        let (trials, suits) = (&self.basic.trials, |factor: i64| wanted.contains(digit * factor));
        let floor = trials.iter().rposition(|trial| e.truth(trial.qualifies) == Some(true));
        let (below, above) = trials.split_at(floor.map_or(0, |floor| floor + 1));
        let sure = below
            .split_last()
            .filter(|(_, lesser)| suits(1) || lesser.iter().any(|trial| suits(trial.role.factor)));
        let shut = above.iter().filter(|it| suits(it.role.factor)).map(|it| it.with_reason(e));
        let special =
            special.filter(|it| e.values(it.0.offer.value).intersection(wanted).is_some());
        let is_only_way = sure.is_none() && shut.clone().next().is_none();
        if let Some((bid, _)) = special.filter(|(bid, _)| is_only_way && bid.mark(e) == Some(0)) {
            return format!("it would have to be the {}", bid.title);
        }
        let special = special.map(|(bid, _)| format!("{} ({})", bid.title, bid.brief_obstacle(e)));
        let shut = listed(shut.chain(special), "or");
        let clauses = [
            sure.map(|(trial, _)| format!("qualifies as a {}", trial.with_reason(e))),
            (!shut.is_empty()).then(|| format!("is no {shut}")),
        ];
        let clauses = listed(clauses.into_iter().flatten(), "and");
        if clauses.is_empty() { clauses } else { format!("it {clauses}") }
    }

    /// A clause about "it": the role that the cell surely qualifies for, the better roles that it
    /// may yet have, and why it cannot have the others.
    pub fn reasons(&self, e: &Evaluation) -> String {
        let special = self.bid.as_ref().map(|bid| (bid, e.truth(bid.is_chosen)));
        if let Some((bid, Some(true))) = special {
            return format!("it is its region's {}", bid.title);
        }
        let trials = &self.basic.trials;
        let floor = trials.iter().rposition(|trial| e.truth(trial.qualifies) == Some(true));
        let (mut open, mut shut) = (Vec::new(), Vec::new());
        for trial in &trials[floor.map_or(0, |floor| floor + 1)..] {
            match e.truth(trial.qualifies) {
                None => open.push(format!("a {}", trial.role.title)),
                _ => shut.push(trial.with_reason(e)),
            }
        }
        match special {
            Some((bid, None)) => open.push(format!("the {}", bid.title)),
            Some((bid, _)) => shut.push(format!("{} ({})", bid.title, bid.brief_obstacle(e))),
            None => {}
        }
        let sure = if open.is_empty() { "is" } else { "qualifies as" };
        let clauses = [
            floor.map(|floor| format!("{sure} a {}", trials[floor].with_reason(e))),
            (!open.is_empty()).then(|| format!("may be {}", listed(open, "or"))),
            (!shut.is_empty()).then(|| format!("is no {}", listed(shut, "or"))),
        ];
        format!("it {}", listed(clauses.into_iter().flatten(), "and"))
    }
}

/// Another cell of the region with the same gain, where both are known to qualify.
fn tied_with(bid: &Bid, e: &Evaluation) -> Option<Cell> {
    let gain = bid.gain(bid.cell, e).single()?;
    let candidates = e.formula().election(bid.election)?;
    let is_level = |cell: Cell| {
        e.truth(candidates[cell].eligible) == Some(true) && bid.gain(cell, e).single() == Some(gain)
    };
    let mut mates = e.fragments().of(bid.cell).iter().copied();
    mates.find(|&mate| mate != bid.cell && is_level(mate)).filter(|_| is_level(bid.cell))
}
