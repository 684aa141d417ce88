//! What a game keeps for the coach: how much to check, by which rules, and what is proved.

use std::sync::Arc;

use super::Game;
use crate::coach::Level;
use crate::game::Move;
use crate::grid::{Position, Solution};
use crate::puzzle::Puzzle;
use crate::rules::ClueId;

impl Game {
    pub fn level(&self) -> Level {
        self.level
    }

    pub fn set_level(&mut self, level: Level) {
        if level != self.level {
            self.play(Move::Level(level));
        }
    }

    /// The position as the coach is to read it.
    pub fn claims(&self) -> Position {
        self.habits.claims(self.position().clone())
    }

    pub fn is_rule_on(&self, clue: ClueId) -> bool {
        !self.switched_off.contains(&clue)
    }

    /// Switches an inferred or taught clue on or off. Returns whether anything changed: a switch is
    /// refused if the puzzle would not build after it.
    pub fn switch_rule(&mut self, clue: ClueId, on: bool) -> bool {
        on != self.is_rule_on(clue) && self.play(Move::SwitchRule { clue, on })
    }

    /// The solution that was proved to be the only one under the rules in force.
    pub fn only_solution(&self) -> Option<&Solution> {
        self.only_solution.as_ref()
    }

    /// Keeps the only solution of `puzzle`, unless the rules have been switched since.
    pub fn remember_solution(&mut self, puzzle: &Arc<Puzzle>, solution: Solution) {
        if Arc::ptr_eq(puzzle, &self.in_force) && self.only_solution.is_none() {
            self.play(Move::Proved(Box::new(solution)));
        }
    }

    /// How many hints the player has taken.
    pub fn hints(&self) -> u32 {
        self.hints
    }

    pub fn count_hint(&mut self) {
        self.play(Move::Hinted);
    }
}
