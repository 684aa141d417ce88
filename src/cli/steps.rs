//! Hints as the commands print them.

use itertools::Itertools;
use serde::Serialize;

use super::Exit;
use super::output::{cell_names, indented};
use crate::coach::hint::{Finding, Hint, NoHint, Remark};
use crate::grid::{Digit, DigitSet};

#[derive(Serialize)]
pub struct StepAnswer {
    technique: Option<&'static str>,
    because: String,
    facts: Vec<FactAnswer>,
}

#[derive(Serialize)]
pub struct FactAnswer {
    kind: &'static str,
    cells: Vec<String>,
    digit: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    digits: Option<Vec<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<Vec<i64>>,
}

impl From<&Finding> for FactAnswer {
    fn from(finding: &Finding) -> Self {
        let of = |kind| {
            let (digit, digits, layer, value, values) = Default::default();
            Self { kind, cells: cell_names(&finding.cells()), digit, digits, layer, value, values }
        };
        let numbers = |digits: DigitSet| Some(digits.iter().map(Digit::get).collect());
        match *finding {
            Finding::Digit(_, digit) => Self { digit: Some(digit.get()), ..of("digit") },
            Finding::Elimination { lost, .. } => Self { digits: numbers(lost), ..of("eliminate") },
            Finding::Wall(_) => of("wall"),
            Finding::Join(_) => of("join"),
            Finding::Layer(ref layer, _, value) => {
                Self { layer: Some(layer.name.clone()), value: Some(value), ..of("layer") }
            }
            Finding::Among(ref name, _, left) => {
                let (layer, values) = (Some(name.clone()), Some(left.iter().collect()));
                Self { layer, value: left.single(), values, ..of("layer") }
            }
            Finding::Region(.., same) => {
                Self { layer: Some("same".to_owned()), value: Some(same.into()), ..of("layer") }
            }
            Finding::Mistake(_) => of("mistake"),
        }
    }
}

impl StepAnswer {
    pub fn without_hint(because: String) -> Self {
        Self { technique: None, because, facts: Vec::new() }
    }
}

impl From<&Hint> for StepAnswer {
    fn from(hint: &Hint) -> Self {
        let mut facts: Vec<FactAnswer> = Vec::new();
        for fact in hint.findings.iter().map(FactAnswer::from) {
            match facts.iter_mut().find(|it| it.digits.is_some() && it.digits == fact.digits) {
                Some(same_elimination) => same_elimination.cells.extend(fact.cells),
                None => facts.push(fact),
            }
        }
        Self { technique: Some(hint.basis.name()), because: hint.because(), facts }
    }
}

pub fn remarks(remarks: &[Remark]) -> String {
    remarks.iter().map(|remark| indented(remark.depth + 1, &remark.words)).join("\n")
}

pub fn exit_without_hint(why: NoHint) -> Exit {
    match why {
        NoHint::Finished => Exit::Fine,
        NoHint::Stuck => Exit::Wrong,
        NoHint::Stopped => Exit::OutOfTime,
    }
}
