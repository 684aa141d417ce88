//! Which drawings a sentence is about. The text alone decides that: choosing by the solution would
//! tell the player which clue is which.

use itertools::Itertools;

use crate::colour::Tint;
use crate::puzzle::Draft;
use crate::recognition::groups::{DrawnGroup, drawn_groups};
use crate::recognition::prose::{DrawnAs, Prose};

pub struct Subjects<'a> {
    pub draft: &'a Draft,
    pub prose: &'a Prose,
    pub groups: Vec<DrawnGroup>,
}

impl<'a> Subjects<'a> {
    pub fn new(draft: &'a Draft, prose: &'a Prose) -> Self {
        Self { draft, prose, groups: drawn_groups(draft) }
    }

    pub fn is_open(&self, group: usize) -> bool {
        !self.groups[group].group.is_explained_in(self.draft)
    }

    /// The sets of groups that a sentence about these `sorts` and `tints` may mean, the likeliest
    /// first.
    pub fn meant(&self, sorts: &[DrawnAs], tints: &[Tint]) -> Vec<Vec<usize>> {
        let all = self.groups.iter().positions(|it| sorts.contains(&it.sort)).collect_vec();
        let open = all.iter().copied().filter(|&it| self.is_open(it)).collect_vec();
        let sets = if tints.is_empty() {
            let named = self.tinted(&open, &self.prose.tints());
            let nameless = open.iter().copied().filter(|it| !named.contains(it)).collect();
            vec![nameless, open, all]
        } else {
            // Setters name colours loosely, so a sole unexplained group is tried whatever its
            // colour.
            let only = if open.len() == 1 { open.clone() } else { Vec::new() };
            vec![self.tinted(&all, tints), self.tinted(&open, tints), only]
        };
        sets.into_iter().filter(|set| !set.is_empty()).unique().collect()
    }

    pub fn open_of_tints(&self, sorts: &[DrawnAs], tints: &[Tint]) -> Vec<usize> {
        let all = self.groups.iter().positions(|it| sorts.contains(&it.sort));
        self.tinted(&all.filter(|&it| self.is_open(it)).collect_vec(), tints)
    }

    fn tinted(&self, groups: &[usize], tints: &[Tint]) -> Vec<usize> {
        let coloured = groups.iter().filter_map(|&it| Some((it, self.groups[it].clues[0].colour?)));
        tints.iter().flat_map(|tint| tint.best_suited(coloured.clone())).sorted().dedup().collect()
    }
}
