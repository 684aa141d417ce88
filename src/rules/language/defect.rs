//! Words for a broken rule about groups or lines, where its kind has none of its own.

use itertools::Itertools;

use crate::formula::{
    Defect, Evaluation, Formula, Graph, Measure, Number, Term, Test, Truth, Values,
};
use crate::grid::Cell;
use crate::rules::Complaint;

/// What is wrong, if `claim` is false because of how some cells or links are connected.
pub fn complaint(claim: Truth, e: &Evaluation) -> Option<Complaint> {
    let mut broken =
        e.formula().conjuncts(claim).into_iter().filter(|&t| e.truth(t) == Some(false));
    broken.find_map(|truth| match *e.formula().test(truth) {
        Test::AtMost(a, b) | Test::Equal(a, b) => {
            of_comparison(truth, a, b, e).or_else(|| of_comparison(truth, b, a, e))
        }
        _ => None,
    })
}

fn of_comparison(truth: Truth, term: Term, other: Term, e: &Evaluation) -> Option<Complaint> {
    let Number::Measure(graph, measure) = e.formula().number(term) else { return None };
    let (state, wanted) = (e.graph_state(graph), e.values(other));
    let noun = cell_noun(graph, e.formula());
    let wants_one_group = wanted == Values::only(1) && e.values(term).low() > 1;
    if *measure == Measure::Groups && !wants_one_group {
        if e.value(term) == Some(0) {
            return Some(format!("no {noun} is left to form a group").into());
        }
        let count = e.values(term).against(wanted);
        let groups = if count.ends_with(" 1") || count == "1" { "group" } else { "groups" };
        return Some(Complaint::at(
            state.present_cells(graph),
            format!("the {noun}s form {count} {groups}"),
        ));
    }
    let defect =
        state.defect(graph, *measure).filter(|_| wants_one_group || !truth.is_negated())?;
    Some(worded(defect, &noun))
}

fn worded(defect: Defect, noun: &str) -> Complaint {
    let subject = |cells: &[Cell]| match cells {
        [only] => format!("the {noun} at {only} is"),
        _ => format!("the {noun}s at {} are", cells[0]),
    };
    let (message, cells) = match defect {
        Defect::CutOff(cells) => (format!("{} cut off from the rest", subject(&cells)), cells),
        Defect::Enclosed(cells) => (format!("{} cut off from the rim", subject(&cells)), cells),
        Defect::Branch(cell) => (format!("the line branches at {cell}"), vec![cell]),
        Defect::Overshoot(cell) => (format!("the line goes on past its end at {cell}"), vec![cell]),
        Defect::DeadEnd(cell) => (format!("the line has no way on from {cell}"), vec![cell]),
        Defect::ShortCircuit(cells) => {
            (format!("the line closes a loop at {}, apart from the rest of it", cells[0]), cells)
        }
        Defect::Stray(cells) => {
            (format!("the line at {} is cut off from the rest", cells[0]), cells)
        }
        Defect::NoLoop => ("no room is left for a loop".to_owned(), Vec::new()),
    };
    Complaint::at(cells, message)
}

/// What to call the graph's cells: "shaded cell", "unshaded cell" or "colour 2 cell" if one layer's
/// value selects them all, and otherwise "cell".
fn cell_noun(graph: &Graph, formula: &Formula) -> String {
    let adjective = |truth: Truth| {
        let &Test::Equal(a, b) = formula.test(truth) else { return None };
        let ((&Number::Layer(id, _), &Number::Constant(value))
        | (&Number::Constant(value), &Number::Layer(id, _))) =
            (formula.number(a), formula.number(b))
        else {
            return None;
        };
        let layer = formula.layer(id);
        if !layer.is_flag() {
            return (!truth.is_negated()).then(|| format!("{} {value} ", layer.name));
        }
        let prefix = match (value == 1) != truth.is_negated() {
            true => "",
            false if layer.name.ends_with("ed") => "un",
            false => "non-",
        };
        Some(format!("{prefix}{} ", layer.name))
    };
    let mut adjectives = graph.vertices.iter().map(|vertex| adjective(vertex.present));
    let shared = adjectives.all_equal_value().ok().flatten();
    format!("{}cell", shared.unwrap_or_default())
}
