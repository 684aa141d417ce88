//! What earlier hints have proved, so that no later one proves it again.

use super::deduce::Deduction;
use super::known::{Fact, Possibilities};
use crate::grid::CellMap;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Proved {
    /// The cells that were clear of fog. Deductions refer to rules by their index among the visible
    /// ones, so they are valid only under the same fog.
    pub(super) lit: Option<CellMap<bool>>,
    pub(super) deductions: Vec<Deduction>,
}

impl Proved {
    pub fn add(&mut self, proof: &Self) {
        if self.lit != proof.lit {
            *self = Self { lit: proof.lit.clone(), deductions: Vec::new() };
        }
        self.deductions.extend_from_slice(&proof.deductions);
    }

    /// The proved facts that `board` does not already know. Each argument is checked again, so one
    /// that rests on marks that were undone is left out.
    pub(super) fn recall(
        &self,
        lit: Option<&CellMap<bool>>,
        mut board: Possibilities,
    ) -> Vec<Fact> {
        let mut facts = Vec::new();
        for deduction in self.deductions.iter().filter(|_| self.lit.as_ref() == lit) {
            if !board.knows(deduction.fact) && deduction.holds(&board) {
                board.add(deduction.fact);
                facts.push(deduction.fact);
            }
        }
        facts
    }
}
