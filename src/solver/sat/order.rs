//! Which variable to decide next: the one busiest in recent conflicts, with its last value.

use super::{Lit, Trail};

/// What is left of a conflict's weight after the next one.
const DECAY: f32 = 0.88;
/// The decay for the second of two engines, which is to search differently from the first.
const HASTY_DECAY: f32 = 0.8;

const ABSENT: u32 = u32::MAX;
/// The `place` of a variable that is never decided, because others determine it.
const BARRED: u32 = u32::MAX - 1;

#[derive(Clone)]
pub struct Order {
    activity: Vec<f32>,
    phase: Vec<bool>,
    /// Whether the phase stays as it is, whatever value the variable last had.
    is_insisted: Vec<bool>,
    /// A binary max-heap of variables by activity.
    heap: Vec<u32>,
    place: Vec<u32>,
    increment: f32,
    decay: f32,
}

impl Order {
    pub fn new() -> Self {
        let (activity, phase, is_insisted, heap, place) = Default::default();
        Self { activity, phase, is_insisted, heap, place, increment: 1.0, decay: DECAY }
    }

    pub fn add_var(&mut self, decidable: bool) {
        self.activity.push(0.0);
        self.phase.push(false);
        self.is_insisted.push(false);
        self.place.push(if decidable { ABSENT } else { BARRED });
        self.insert(self.place.len() - 1);
    }

    /// Has `lit` tried before variables that no conflict has touched, and made true at first.
    pub fn favour(&mut self, lit: Lit, weight: f32) {
        self.phase[lit.var()] = lit.is_positive();
        self.raise(lit.var(), weight * self.increment);
    }

    /// Has `lit` made true whenever its variable is decided.
    pub fn insist(&mut self, lit: Lit) {
        (self.phase[lit.var()], self.is_insisted[lit.var()]) = (lit.is_positive(), true);
    }

    #[inline]
    pub fn release(&mut self, lit: Lit) {
        if !self.is_insisted[lit.var()] {
            self.phase[lit.var()] = lit.is_positive();
        }
        self.insert(lit.var());
    }

    pub fn change_tack(&mut self) {
        self.decay = HASTY_DECAY;
        self.phase.iter_mut().zip(&self.is_insisted).for_each(|(phase, stays)| *phase ^= !stays);
    }

    pub fn bump(&mut self, var: usize) {
        self.raise(var, self.increment);
    }

    pub fn age(&mut self) {
        self.increment /= self.decay;
        if self.increment > 1e30 {
            self.activity.iter_mut().for_each(|activity| *activity *= 1e-30);
            self.increment *= 1e-30;
        }
    }

    pub fn pick(&mut self, trail: &Trail) -> Option<Lit> {
        loop {
            let var = *self.heap.first()? as usize;
            let lit = Lit::new(var, self.phase[var]);
            if trail.value(lit).is_none() {
                return Some(lit);
            }
            self.remove_top();
        }
    }

    /// Whether `a`'s variable would be picked before `b`'s.
    pub fn prefers(&self, a: Lit, b: Lit) -> bool {
        self.activity[a.var()] > self.activity[b.var()]
    }

    fn raise(&mut self, var: usize, amount: f32) {
        self.activity[var] += amount;
        if self.place[var] < BARRED {
            self.sift_up(var, self.place[var] as usize);
        }
    }

    #[inline]
    fn insert(&mut self, var: usize) {
        if self.place[var] == ABSENT {
            self.heap.push(var as u32);
            self.sift_up(var, self.heap.len() - 1);
        }
    }

    fn sift_up(&mut self, var: usize, mut place: usize) {
        while place > 0 {
            let parent = self.heap[(place - 1) / 2] as usize;
            if self.activity[parent] >= self.activity[var] {
                break;
            }
            self.put(parent, place);
            place = (place - 1) / 2;
        }
        self.put(var, place);
    }

    fn remove_top(&mut self) {
        let top = self.heap.swap_remove(0);
        self.place[top as usize] = ABSENT;
        let Some(&var) = self.heap.first() else { return };
        let mut place = 0;
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let right = self.heap.get(2 * place + 2).copied().unwrap_or(left);
            let goes_right = self.activity[right as usize] > self.activity[left as usize];
            let child = if goes_right { right } else { left } as usize;
            if self.activity[child] <= self.activity[var as usize] {
                break;
            }
            self.put(child, place);
            place = 2 * place + 1 + usize::from(goes_right);
        }
        self.put(var as usize, place);
    }

    fn put(&mut self, var: usize, place: usize) {
        self.heap[place] = var as u32;
        self.place[var] = place as u32;
    }
}
