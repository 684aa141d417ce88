//! The wording that suits any deduction: if it were otherwise, this would go wrong.

use itertools::Itertools;

use super::lighting::light_of;
use super::{Narrator, Passage, Said, contradictions, phrases, premises, usual_words};
use crate::coach::hint::deduce::{Contradiction, Deduction, tightened};
use crate::coach::hint::known::{Condition, Fact, Possibilities, Var, without};
use crate::coach::hint::{Light, Remark};
use crate::english::sentence;
use crate::formula::Values;

impl<'s> Narrator<'s> {
    /// Writes the first deduction of `thought`, and those after it that the same words serve.
    /// Returns the rest.
    pub(super) fn suppose<'t>(
        &self,
        thought: &'t [Deduction],
        passage: &mut Passage<'s>,
        remarks: &mut Vec<Remark>,
    ) -> &'t [Deduction] {
        let (board, (first, rest)) = (&passage.board, thought.split_at(1));
        let deduction = &first[0];
        if board.clash().is_some() || board.knows(deduction.fact) {
            return rest;
        }
        if let Some(said) = usual_words(first, passage) {
            self.say(said, first, passage, remarks);
            return rest;
        }
        if !deduction.chain.is_empty() {
            self.follow(deduction, passage, remarks);
            return rest;
        }
        let (cases, light) = refutations(deduction, board);
        let is_alike = |other: &&Deduction| {
            let is_open = cases.len() == 1 && !board.knows(other.fact) && other.holds(board);
            is_open
                && other.contradiction == deduction.contradiction
                && matches!(&refutations(other, board).0[..], [it] if it.trouble == cases[0].trouble)
        };
        let (alike, rest) = thought.split_at(1 + rest.iter().take_while(is_alike).count());
        let so = phrases::conclusions(&alike.iter().map(|it| it.fact).collect_vec(), board);
        let grounds = grounds(alike, passage);
        let words = match &cases[..] {
            [case] if passage.depth > 0 || alike.len() > 1 => {
                format!("{}, or else {}{grounds}.", sentence(&so), case.trouble)
            }
            _ => {
                let cases = cases.iter().map(|it| format!("{}, {}", it.words(board), it.trouble));
                format!("{}{grounds}. So {so}.", cases.format(". "))
            }
        };
        self.say((words, light), alike, passage, remarks);
        rest
    }

    /// Writes a deduction with a chain, a remark to each move.
    fn follow(&self, deduction: &Deduction, passage: &mut Passage<'s>, remarks: &mut Vec<Remark>) {
        let (board, light) = (&passage.board, light_of(deduction.fact));
        let so = format!("So {}.", phrases::fact(deduction.fact, board));
        let mut inner = Passage { depth: passage.depth + 1, ..passage.clone() };
        let words = match deduction.fact {
            Fact::Not(var, values) => {
                phrases::among(var, values.intersection(board.values(var)).unwrap_or(values), board)
            }
            fact => phrases::fact(fact.opposite(), board),
        };
        inner.add(board.denial(deduction.fact).as_slice());
        let opening = inner.remark((format!("Suppose {words}."), light.clone()));
        remarks.push(Remark { depth: passage.depth, ..opening });
        let (chain, end) = tightened(&inner.board, &deduction.chain, &deduction.contradiction);
        self.write(&chain, &mut inner, remarks);
        remarks.extend(self.dead_end(&end, &inner));
        passage.add(&[deduction.fact]);
        remarks.push(passage.remark((so, light)));
    }
}

/// What a clue's complaint takes for granted about other cells, in brackets.
fn grounds(thought: &[Deduction], passage: &Passage) -> String {
    let board = &passage.board;
    let Contradiction::Breaks(Condition::Rule(index, _)) = thought[0].contradiction else {
        return String::new();
    };
    let cells = board.survey.puzzle.rulebook.requirements[index].cells.iter().copied();
    let vars = match thought[0].fact.var() {
        Some(Var::Worth(_)) => cells.map(Var::Worth).collect_vec(),
        _ => board.survey.cells.iter().copied().map(Var::Digit).collect(),
    };
    let is_own = |var: &Var| thought.iter().any(|it| it.fact.var() == Some(*var));
    let unsaid = vars.into_iter().filter(|var| !is_own(var) && !passage.fresh.contains(var));
    let words = premises::describe(unsaid, passage, thought);
    if words.is_empty() { words } else { format!(" ({words})") }
}

/// One way for a deduction's fact to be false, and what is then wrong.
struct Case {
    /// The fact that this case's failure proves.
    fact: Fact,
    trouble: String,
}

impl Case {
    /// "If r1c1 is 4", or "Unless r1c1 is 5".
    fn words(&self, board: &Possibilities) -> String {
        let Fact::Not(var, values) = self.fact else {
            return format!("If {}", phrases::fact(self.fact.opposite(), board));
        };
        match without(board.values(var), values) {
            Some(left) if values.count() > 2 && left.count() <= 2 => {
                format!("Unless {}", phrases::among(var, left, board))
            }
            _ => format!("If {}", phrases::among(var, values, board)),
        }
    }
}

/// The cases of a deduction without a chain, with values taken together where they fail alike.
fn refutations(deduction: &Deduction, board: &Possibilities) -> (Vec<Case>, Light) {
    let mut light = Light::default();
    let mut case = |fact: Fact| {
        let supposed = board.denial(fact);
        let (trouble, lit): Said =
            contradictions::describe(&deduction.contradiction, board, supposed.as_slice());
        light = lit.and(&light);
        Case { fact, trouble }
    };
    let Fact::Not(var, values) = deduction.fact else {
        return (vec![case(deduction.fact)], light);
    };
    let fails = |values: Values| {
        deduction.contradiction.shows(&board.with(board.denial(Fact::Not(var, values))))
    };
    let together = |a: Values, b: Values| Some(a.union(b)).filter(|&it| fails(it)).ok_or((a, b));
    let open = values.intersection(board.values(var)).unwrap_or(values);
    let cases = open.iter().map(Values::only).coalesce(together).map(|it| case(Fact::Not(var, it)));
    let mut merged: Vec<Case> = Vec::new();
    for case in cases {
        let last = merged.last().map(|last| (last.fact, either(&last.trouble, &case.trouble)));
        match (last, case.fact) {
            (Some((Fact::Not(_, earlier), Some(trouble))), Fact::Not(_, values)) => {
                merged.pop();
                merged.push(Case { fact: Fact::Not(var, earlier.union(values)), trouble });
            }
            _ => merged.push(case),
        }
    }
    (merged, light)
}

/// Merges two clauses that differ in at most one number, joining those numbers with "or".
fn either(a: &str, b: &str) -> Option<String> {
    let pairs = a.split(' ').zip_longest(b.split(' ')).map(|pair| pair.both());
    let pairs = pairs.collect::<Option<Vec<_>>>()?;
    let is_number = |word: &str| word.parse::<u8>().is_ok();
    let differing = pairs.iter().filter(|(a, b)| a != b).at_most_one().ok()?;
    let word = |&(a, b): &(&str, &str)| if a == b { a.to_owned() } else { format!("{a} or {b}") };
    differing
        .is_none_or(|(a, b)| is_number(a) && is_number(b))
        .then(|| pairs.iter().map(word).join(" "))
}
