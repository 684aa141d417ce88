//! Playing a game again from its start, to move it to another puzzle or to shorten its save.
//!
//! Each function gives a game whose unsaved moves are all that it takes to rebuild it.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::Game;
use crate::game::history::{History, UndoStep};
use crate::game::{Change, Marks, Move, Played};
use crate::puzzle::Puzzle;
use crate::rules::{Clue, ClueId};

impl Game {
    /// The game on a new copy of the same puzzle, whose clues may be read or ordered differently.
    pub fn on_reread(&self, puzzle: Arc<Puzzle>) -> Self {
        self.retold(puzzle, usize::MAX)
    }

    /// The game on a corrected puzzle of the same shape. Earlier solves are forgotten.
    pub fn on_corrected(&self, puzzle: Arc<Puzzle>) -> Self {
        Self { solves: Default::default(), ..self.clone() }.retold(puzzle, usize::MAX)
    }

    /// The game with at most `most` checkpoints, and `most` steps either side of the present.
    /// Earlier steps are merged into one.
    pub fn shortened(&self, most: usize) -> Self {
        self.retold(Arc::clone(&self.original), most)
    }

    fn retold(&self, puzzle: Arc<Puzzle>, most: usize) -> Self {
        let mut game = Self { habits: self.habits, ..Self::new(puzzle) };
        let (old, new) = (Arc::clone(&self.original), Arc::clone(&game.original));
        let fits = |change: &Change| match change {
            Change::Digit(cell, _)
                if new.givens[*cell].is_some() && old.givens[*cell].is_none() =>
            {
                false
            }
            _ => change.fits(&new),
        };
        let fitting = |changes: Vec<Change>| {
            changes.into_iter().map(|it| it.carried_over(&old, &new)).filter(fits).collect_vec()
        };

        // Each checkpoint and solve is recorded on a temporary step 1, which the real one replaces.
        let blank = History::new(Marks::empty(old.grid.shape)).state().clone();
        for checkpoint in self.checkpoints.iter().tail(most.min(self.checkpoints.len())) {
            let mut state = blank.clone();
            state.marks.clone_from(&checkpoint.marks);
            game.pose(fitting(blank.changes_to(&state)));
            let (number, name) = (checkpoint.number, checkpoint.name.clone());
            game.record(checkpoint.time, Move::SetCheckpoint { number, name });
        }
        for (&started, &took) in &self.solves {
            game.pose(
                (!started.is_zero()).then_some(Change::Started(started)).into_iter().collect(),
            );
            game.record(started.saturating_add(took), Move::Solved);
        }
        game.pose(Vec::new());

        let (steps, done) = self.history.clone().into_steps(most);
        let (mut number, mut in_force) = (0, 0);
        for (index, UndoStep { time, selection, changes, .. }) in steps.into_iter().enumerate() {
            let changes = fitting(changes);
            if !changes.is_empty() {
                number += 1;
                in_force += u32::from(index < done);
                game.record(time, Move::Select(selection));
                game.record(time, Move::Step { number, changes });
            }
        }

        // One rule may be needed by another until that is off too, so each is tried twice.
        let off = (0..new.clues.len()).map(ClueId).filter(|&id| self.would_have_off(new.clue(id)));
        let (now, off) = (self.clock.read(), off.collect_vec());
        for &clue in off.iter().chain(&off) {
            if game.is_rule_on(clue) {
                game.record(now, Move::SwitchRule { clue, on: false });
            }
        }
        (0..self.hints).for_each(|_| game.record(now, Move::Hinted));
        game.record(now, Move::Seek(in_force));
        game.record(now, Move::Select(self.selection.clone()));
        game.record(now, Move::Level(self.level));
        game.switches += self.revision() + 1;
        game.paused = self.paused;
        game.wind_clock();
        game
    }

    /// Sets the state to the empty one with `changes` made, as a temporary step 1.
    fn pose(&mut self, changes: Vec<Change>) {
        let made =
            if changes.is_empty() { Move::Seek(0) } else { Move::Step { number: 1, changes } };
        self.record(Duration::ZERO, made);
    }

    fn record(&mut self, time: Duration, made: Move) {
        let played = Played { time, made };
        if self.apply(played.clone()) {
            self.unsaved.push(played);
        }
    }

    /// Whether a clue of another version of the puzzle should be off, because all its counterparts
    /// here are. Among the clues of its kind, those are the first of these that exist: identical
    /// ones, ones on the same cells, ones that overlap it, or all of them.
    fn would_have_off(&self, clue: &Clue) -> bool {
        if self.switched_off.is_empty() {
            return false;
        }
        let same_cells = |own: &Clue| own.cells.iter().sorted().eq(clue.cells.iter().sorted());
        let nearest_first: [&dyn Fn(&Clue) -> bool; 4] = [
            &|own| same_cells(own) && own.fields == clue.fields,
            &same_cells,
            &|own| own.cells.iter().any(|cell| clue.cells.contains(cell)),
            &|_| true,
        ];
        let own = || (0..).map(ClueId).zip(&self.original.clues);
        let of_kind = own().filter(|(_, own)| own.kind.name == clue.kind.name).collect_vec();
        let are_off = |is_like: &dyn Fn(&Clue) -> bool| {
            let like = of_kind.iter().filter(|(_, own)| is_like(own));
            like.map(|&(id, _)| !self.is_rule_on(id)).reduce(|a, b| a && b)
        };
        nearest_first.into_iter().find_map(are_off).unwrap_or(false)
    }
}
