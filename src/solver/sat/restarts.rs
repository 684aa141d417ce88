//! When to restart: once the clauses being learnt are worse than usual.

/// How many of the latest conflicts each average mostly reflects.
const RECENT: f64 = 32.0;
const USUAL: f64 = 4000.0;
/// How much worse the recent glue must be.
const MARGIN: f64 = 1.1;
const FEWEST_CONFLICTS: u32 = 10;

#[derive(Clone, Default)]
pub struct Restarts {
    recent_glue: f64,
    usual_glue: f64,
    learnt: f64,
    since_last: u32,
}

impl Restarts {
    pub fn note_learnt(&mut self, glue: u32) {
        self.learnt += 1.0;
        self.since_last = self.since_last.saturating_add(1);
        for (average, span) in [(&mut self.recent_glue, RECENT), (&mut self.usual_glue, USUAL)] {
            *average += (f64::from(glue) - *average) / self.learnt.min(span);
        }
    }

    /// Whether to restart now.
    pub fn take_due(&mut self) -> bool {
        let is_due =
            self.since_last >= FEWEST_CONFLICTS && self.recent_glue > MARGIN * self.usual_glue;
        if is_due {
            self.since_last = 0;
        }
        is_due
    }
}
