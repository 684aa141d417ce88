//! Choosing the next guess, from where the recent dead ends were.
//!
//! A guess is one of several alternatives of which just one is right: the digits of a cell, the two
//! places of a digit in a house, or the cells of a count of one. The best has few alternatives, in
//! cells that are much to blame.

use super::cells::{Candidates, Slot, Slots};
use super::compound::Compound;
use super::constraint::Constraint;
use super::network::Network;
use super::{HIGHEST_DIGIT, Mask};

/// Each dead end counts for this much more than the one before.
const GROWTH: f32 = 1.0007;
/// The blame that the cells of a broken constraint share, where the guessed cell gets 1.
const CONSTRAINT_SHARE: f32 = 3.0;
/// A count of one goes first by this factor, as its other cells lose digits that no house takes.
const COUNT_FAVOUR: f32 = 5.0;
/// Blame is scaled down when a dead end counts for this much.
const CEILING: f32 = 1e20;

/// By a cell's candidates: what guessing there is worth for its blame. It falls with the square of
/// their number.
static WORTH: [f32; 2 << HIGHEST_DIGIT] = {
    let (mut worth, mut mask) = ([0.0; 2 << HIGHEST_DIGIT], 0_usize);
    while mask < worth.len() {
        let count = mask.count_ones();
        worth[mask] = if count < 2 { 0.0 } else { 1.0 / (count * count) as f32 };
        mask += 1;
    }
    worth
};

/// That a cell holds one of these digits.
pub type Guess = (Slot, Mask);

#[derive(Clone)]
pub struct Branching {
    /// How much each cell has had to do with recent dead ends.
    blame: Slots<f32>,
    increment: f32,
}

impl Branching {
    pub fn new(network: &Network) -> Self {
        Self { blame: network.weights(), increment: 1.0 }
    }

    /// Notes a dead end after a guess in `cell`.
    pub fn blame(&mut self, cell: Slot, culprits: &[Slot]) {
        self.blame[cell] += self.increment;
        for &culprit in culprits {
            self.blame[culprit] += CONSTRAINT_SHARE * self.increment / culprits.len() as f32;
        }
        self.increment *= GROWTH;
        if self.increment > CEILING {
            self.blame.0 = self.blame.0.map(|blame| (blame / CEILING).max(1.0 / CEILING));
            self.increment /= CEILING;
        }
    }

    /// `None` once every cell is decided.
    pub fn guess(&self, candidates: &Candidates, network: &Network) -> Option<Guess> {
        let (mut best_cell, mut best_score) = (None, 0.0);
        for cell in 0..network.area() {
            let score = self.blame[cell] * WORTH[usize::from(candidates[cell])];
            if score > best_score {
                (best_cell, best_score) = (Some(cell), score);
            }
        }
        let cell = best_cell?;
        let mut best = (cell, most_extreme(candidates[cell]));
        if candidates[cell].count_ones() == 2 {
            return Some(best);
        }
        let mut consider = |rated: Option<(f32, Guess)>| {
            (best_score, best) = rated.filter(|it| it.0 > best_score).unwrap_or((best_score, best));
        };
        for constraint in network.constraints() {
            match constraint {
                Constraint::House(house) => {
                    for digit in house.digits_with_two_places(candidates) {
                        consider(self.rate(house.cells.iter().map(|&it| (it, digit)), candidates));
                    }
                }
                Constraint::Compound(Compound::Exactly(1, parts)) => {
                    let rated = self.rate(parts.iter().copied(), candidates);
                    consider(rated.map(|(score, guess)| (COUNT_FAVOUR * score, guess)));
                }
                _ => {}
            }
        }
        Some(best)
    }

    /// The score of some alternatives, and the one to try first. `None` if they are decided.
    #[inline]
    fn rate(
        &self,
        alternatives: impl Iterator<Item = Guess>,
        candidates: &Candidates,
    ) -> Option<(f32, Guess)> {
        let (mut count, mut total, mut most, mut first) = (0.0, 0.0, 0.0, None);
        for (cell, digits) in alternatives {
            if candidates[cell] & digits != 0 && candidates[cell] & !digits != 0 {
                (count, total) = (count + 1.0, total + self.blame[cell]);
                if self.blame[cell] > most {
                    (most, first) = (self.blame[cell], Some((cell, digits)));
                }
            }
        }
        Some((total / (count * count * count), first?))
    }
}

/// The candidate that is furthest from the middle digit, as it has most consequences in a sum.
fn most_extreme(mask: Mask) -> Mask {
    let (lowest, highest) = (mask.trailing_zeros(), mask.ilog2());
    1 << if lowest + highest > u32::from(HIGHEST_DIGIT) + 1 { highest } else { lowest }
}
