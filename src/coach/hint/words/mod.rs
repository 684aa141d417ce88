//! Putting an argument into remarks that a newcomer can check against the board.

mod flaws;
mod named;
mod phrases;

use itertools::Itertools;

pub use phrases::list;

use super::board::{Board, Check, Fact, Question, Survey, Var, View, without};
use super::deduce::{Flaw, Step, straighten};
use super::{Light, Remark, Technique};
use crate::formula::Values;
use crate::grid::{Cell, Edge, Position};
use crate::minimal;
use crate::rules::ClueId;

/// The most steps of an argument that are traced to their marks; each costs many boards.
const MOST_TRACED: usize = 40;

pub struct Writer<'s> {
    marks: Vec<(Fact, Option<ClueId>)>,
    blank: Board<'s>,
    start: Board<'s>,
}

/// An argument as far as it is written.
#[derive(Clone)]
struct Page<'s> {
    /// The marks, and what has been said.
    board: Board<'s>,
    /// Only what has been said.
    said: Board<'s>,
    /// The board before the last fact, and that fact.
    last: Option<(Board<'s>, Fact)>,
    /// Whether the last remark concluded that fact alone, and so said what it leaves.
    is_fresh: bool,
    depth: usize,
}

impl Page<'_> {
    fn add(&mut self, fact: Fact) {
        if self.board.clash().is_none() {
            self.last = Some((self.board.clone(), fact));
            self.board.add(fact);
            self.said.add(fact);
            self.is_fresh = true;
        }
    }
}

impl<'s> Writer<'s> {
    pub fn new(survey: &'s Survey<'s>, position: &Position) -> Self {
        let (marks, blank) = (survey.marks(position), Board::blank(survey));
        Self { start: blank.with(marks.iter().map(|&(fact, _)| fact)), marks, blank }
    }

    /// The board that the player sees.
    pub fn start(&self) -> &Board<'s> {
        &self.start
    }

    /// How many marks and clues the last of `steps` rests on.
    pub fn marks_used(&self, steps: &[Step]) -> usize {
        let Some((last, earlier)) = steps.split_last() else { return 0 };
        self.premises(&self.blank.with(earlier.iter().map(|step| step.fact)), |b| last.holds(b))
            .len()
    }

    pub fn look(&self, steps: &[Step]) -> Remark {
        let ends = [steps.first(), steps.last()].into_iter().flatten();
        let (places, lights): (Vec<String>, Vec<Light>) = ends.map(|step| self.place(step)).unzip();
        let words = format!("Look at {}.", places.iter().dedup().join(", and then at "));
        Remark { words, depth: 0, light: lights.iter().fold(Light::default(), Light::and) }
    }

    pub fn argue(&self, steps: &[Step]) -> Vec<Remark> {
        let mut remarks = Vec::new();
        self.write(steps, &mut self.page(0), &mut remarks);
        remarks
    }

    /// The steps from the marks to a flaw, and the flaw.
    pub fn contradiction(&self, steps: &[Step], flaw: &Flaw) -> Vec<Remark> {
        let (mut page, mut remarks) = (self.page(1), Vec::new());
        self.write(steps, &mut page, &mut remarks);
        remarks.push(self.dead_end(flaw, &page));
        remarks
    }

    fn page(&self, depth: usize) -> Page<'s> {
        Page {
            board: self.start.clone(),
            said: self.blank.clone(),
            last: None,
            is_fresh: false,
            depth,
        }
    }

    fn place(&self, step: &Step) -> (String, Light) {
        let survey = self.start.survey;
        let (words, cells) = match step.flaw {
            Flaw::NoPlace(home, _) if step.chain.is_empty() => {
                (phrases::home(home, &self.start), home.cells(&self.start))
            }
            Flaw::Breaks(check @ Check::Rule(index, _))
            | Flaw::Unfillable(check @ Check::Rule(index, _))
                if step.technique <= Technique::Cases =>
            {
                let requirement = &survey.puzzle.rulebook.requirements[index];
                let (name, cells) = (name_of(check, &self.start), requirement.cells.clone());
                match survey.puzzle.clue(requirement.clue).cells[..] {
                    [] => (format!("{name} around {}", step.fact.cells()[0]), cells),
                    _ => (name, cells),
                }
            }
            _ => match step.fact {
                Fact::Pair(a, b, _) => {
                    let cells = self.start.mates(a) | self.start.mates(b);
                    (format!("the regions around {a}"), cells.iter().collect())
                }
                fact => (list(fact.cells(), "and"), fact.cells()),
            },
        };
        (words, Light::of_cells(cells))
    }

    fn write(&self, steps: &[Step], page: &mut Page<'s>, remarks: &mut Vec<Remark>) {
        let mut steps = steps.to_vec();
        if steps.len() <= MOST_TRACED {
            straighten(&page.board, &mut steps);
        }
        let is_one_thought = |a: &Step, b: &Step| {
            (a.technique, &a.flaw) == (b.technique, &b.flaw)
                && a.chain.is_empty()
                && !matches!(a.flaw, Flaw::Clash | Flaw::Breaks(_))
                && a.technique != Technique::OnlyWayOut
        };
        for thought in steps.chunk_by(is_one_thought) {
            if page.board.clash().is_some() {
                return;
            }
            let facts = thought.iter().map(|step| step.fact).collect_vec();
            match named::describe(&thought[0], &facts, &page.board) {
                Some(_) if facts.len() == 1 && is_said(&thought[0], page) => page.add(facts[0]),
                Some((words, light)) => {
                    let holds = |board: &Board| thought.iter().all(|step| step.holds(board));
                    let light = self.light(light, &facts, page, remarks, holds);
                    remarks.push(Remark { words, depth: page.depth, light });
                    facts.iter().for_each(|&fact| page.add(fact));
                    page.is_fresh = facts.len() == 1;
                }
                None => thought.iter().for_each(|step| self.suppose(step, page, remarks)),
            }
        }
    }

    /// Writes a step as "if it were otherwise, this would be wrong".
    fn suppose(&self, step: &Step, page: &mut Page<'s>, remarks: &mut Vec<Remark>) {
        let (board, depth) = (&page.board, page.depth);
        if board.clash().is_some() || board.knows(step.fact) {
            return;
        }
        let conclusion = format!("So {}.", phrases::conclusion(step.fact, board));
        if let Some((fact, words, light)) = outright(step, board) {
            let light = self.light(light, &[fact], page, remarks, |board| step.holds(board));
            remarks.push(Remark { words, depth, light });
            return page.add(fact);
        }
        if step.chain.is_empty() {
            for case in cases(step, board) {
                let (words, light) = self.refutation(step, &case, page);
                let holds = |board: &Board| step.flaw.shows(&board.with([case.fact]));
                let light = self.light(light, &[step.fact], page, remarks, holds);
                remarks.push(Remark { words, depth, light });
            }
            if let Some(last) = remarks.last_mut() {
                last.words = format!("{} {conclusion}", last.words);
            }
        } else {
            let (supposed, light) = (step.fact.opposite(), light_of(step.fact));
            let words = format!("Suppose {}.", phrases::fact(supposed, board));
            remarks.push(Remark { words, depth, light: light.clone() });
            let mut inner = Page { depth: depth + 1, ..page.clone() };
            inner.add(supposed);
            inner.is_fresh = false;
            self.write(&step.chain, &mut inner, remarks);
            remarks.push(self.dead_end(&step.flaw, &inner));
            remarks.push(Remark { words: conclusion, depth, light });
        }
        page.add(step.fact);
    }

    fn refutation(&self, step: &Step, case: &Case, page: &Page) -> (String, Light) {
        let (trouble, light) = flaws::describe(&step.flaw, &page.board, &[case.fact]);
        let words = match (step.technique, &step.flaw, step.fact) {
            (_, Flaw::Breaks(Check::Worth(..)), Fact::Not(Var::Worth(_), _)) => {
                format!("{trouble}.")
            }
            (_, Flaw::Breaks(Check::Worth(own, _)), Fact::Not(Var::Digit(cell), _))
                if *own == cell
                    && page.board.values(Var::Worth(cell)).count() <= flaws::MOST_NAMED =>
            {
                format!("{trouble}.")
            }
            (_, Flaw::Breaks(Check::Worth(..)), _) => format!("If {}, then {trouble}.", case.words),
            (Technique::Clue, &Flaw::Breaks(check), _) => {
                format!("If {}, then {trouble}{}.", case.words, self.bounds(check, case, page))
            }
            (technique, flaw, _) => {
                let is_cramped =
                    matches!(flaw, Flaw::Cramped(_)) && technique != Technique::OutOfReach;
                let technique = if is_cramped { Technique::Room } else { technique };
                format!(
                    "{}: if {}, then {trouble}.",
                    phrases::capital(technique.name()),
                    case.words
                )
            }
        };
        (words, light)
    }

    /// The candidates that a complaint's bounds come from, where the marks have narrowed them.
    fn bounds(&self, check: Check, case: &Case, page: &Page) -> String {
        let board = &page.board;
        let is_digit = |fact: &Fact| matches!(fact, Fact::Is(Var::Digit(_), _));
        let rest = self.marks.iter().map(|mark| mark.0).filter(|fact| !is_digit(fact));
        let bare = page.said.with(rest.chain([case.fact]));
        let all = board.survey.puzzle.grid.digits;
        let lacks = |&cell: &Cell| Fact::lacks(cell, all - board.candidates(cell));
        let needed =
            minimal::subset(board.survey.cells.iter().filter_map(lacks).collect(), |facts| {
                Flaw::Breaks(check).shows(&bare.with(facts.iter().copied()))
            });
        let cells = needed.into_iter().flat_map(Fact::cells);
        let open =
            cells.filter(|&cell| board.placed(cell).is_none() && case.fact.cells() != [cell]);
        match &open.map(Var::Digit).collect_vec()[..] {
            [] => String::new(),
            vars => format!(" ({})", phrases::options(vars, board)),
        }
    }

    fn dead_end(&self, flaw: &Flaw, page: &Page) -> Remark {
        let (words, light) = match &page.last {
            Some((before, fact)) => flaws::describe(flaw, before, &[*fact]),
            None => flaws::describe(flaw, &page.board, &[]),
        };
        let light = self.light(light, &[], page, &[], |board| flaw.shows(board));
        Remark { words: format!("But then {words}."), depth: page.depth, light }
    }

    /// Adds to `light` the facts concluded, and the marks and clues that `holds` rests on.
    fn light(
        &self,
        light: Light,
        facts: &[Fact],
        page: &Page,
        written: &[Remark],
        holds: impl Fn(&Board) -> bool,
    ) -> Light {
        let survey = self.start.survey;
        let mut light = facts.iter().fold(light, |all, &fact| all.and(&light_of(fact)));
        let subjects = light.cells.clone();
        let premises =
            if written.len() < MOST_TRACED { self.premises(&page.said, holds) } else { Vec::new() };
        for (fact, clue) in premises {
            light = light.and(&light_of(fact)).and(&Light::of_clues(clue));
            // A digit may bear on a cell only through a clue that bans repeats.
            let Fact::Is(Var::Digit(cell), _) = fact else { continue };
            let shared = |other: Cell| {
                survey
                    .groups
                    .iter()
                    .filter(move |g| g.cells.contains(&cell) && g.cells.contains(&other))
            };
            // Houses come before clues, so a clue is named only where no house would do.
            let links = subjects
                .iter()
                .filter(|&&other| other != cell)
                .filter_map(|&other| shared(other).next());
            light = light.and(&Light::of_clues(links.filter_map(|group| group.origin.err())));
        }
        light
    }

    /// The fewest marks that make `holds` true of `said`.
    fn premises(
        &self,
        said: &Board,
        holds: impl Fn(&Board) -> bool,
    ) -> Vec<(Fact, Option<ClueId>)> {
        minimal::subset(self.marks.clone(), |marks| holds(&said.with(marks.iter().map(|m| m.0))))
    }
}

/// One way for a step's fact to be false.
struct Case {
    fact: Fact,
    words: String,
}

/// The cases of a step without a chain, with values taken together where they fail together.
fn cases(step: &Step, board: &Board) -> Vec<Case> {
    let Fact::Not(var, values) = step.fact else {
        let fact = step.fact.opposite();
        return vec![Case { fact, words: phrases::fact(fact, board) }];
    };
    let fact_of = |values: Values| match without(board.values(var), values) {
        Some(others) if values.count() > 1 => Fact::Not(var, others),
        None if values.count() > 1 => Fact::Not(var, Values::only(values.low() - 1)),
        _ => Fact::Is(var, values.low()),
    };
    let merge = |a: Values, b: Values| match step.flaw.shows(&board.with([fact_of(a.union(b))])) {
        true => Ok(a.union(b)),
        false => Err((a, b)),
    };
    let open = values.intersection(board.values(var)).unwrap_or(values);
    let groups = open.iter().map(Values::only).coalesce(merge);
    groups
        .map(|values| Case { fact: fact_of(values), words: phrases::among(var, values, board) })
        .collect()
}

/// A clue that all but names a cell's value: what it leaves, said without going through the rest.
fn outright(step: &Step, board: &Board) -> Option<(Fact, String, Light)> {
    let (Fact::Not(var @ Var::Worth(_), _), &Flaw::Breaks(check @ Check::Rule(index, _))) =
        (step.fact, &step.flaw)
    else {
        return None;
    };
    let view = View::new(board);
    let allowed = board.answers(Question::Var(var)).filter(|&fact| !view.refutes(fact, check));
    let fact = allowed.exactly_one().ok().filter(|_| view.questions(check).len() == 1)?;
    let requirement = &board.survey.puzzle.rulebook.requirements[index];
    let others = requirement.cells.iter().filter(|&&cell| cell != var.cell());
    let known = list(
        others.map(|&c| phrases::among(Var::Worth(c), board.values(Var::Worth(c)), board)),
        "and",
    );
    let given = if known.is_empty() { known } else { format!(", and since {known}") };
    let words = format!("By {}{given}, {}.", name_of(check, board), phrases::fact(fact, board));
    let light =
        Light::of_cells(requirement.cells.clone()).and(&Light::of_clues([requirement.clue]));
    step.chain.is_empty().then_some((fact, words, light))
}

/// Whether a step is a naked single that the remark before has just stated.
fn is_said(step: &Step, page: &Page) -> bool {
    let is_narrowing = |&(_, last): &(Board, Fact)| matches!((last, step.fact), (Fact::Not(a, _), Fact::Is(b, _)) if a == b);
    page.board.candidates(step.fact.cells()[0]).len() == 1
        && page.is_fresh
        && page.last.as_ref().is_some_and(is_narrowing)
}

fn name_of(check: Check, board: &Board) -> String {
    match (check, board.survey.clue(check)) {
        (Check::Rule(..), Some(clue)) => board.survey.puzzle.clue(clue).to_string(),
        _ => "the rule for values".to_owned(),
    }
}

fn light_of(fact: Fact) -> Light {
    match fact {
        Fact::Pair(a, b, _) if a.distance(b) == 1 => {
            Light { edges: Edge::between(a, b).into_iter().collect(), ..Light::default() }
        }
        _ => Light::of_cells(fact.cells()),
    }
}
