//! Each part of the solver, held against brute force.

mod audit;
mod brute_force;
mod clauses;
mod connectivity;
mod formulas;
mod puzzles;
mod regions;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}
