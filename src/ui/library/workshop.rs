//! The dialog that generates a puzzle: its options, and the generator's progress.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{SystemTime, UNIX_EPOCH};

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::text::{Line, Span};

use crate::coach::generate::{GRADES, Progress, Request, RuleSet, generate};
use crate::coach::worker::{Lane, Wake};
use crate::english::sentence;
use crate::grid::Step;
use crate::puzzle::Puzzle;
use crate::ui::commands::Command;
use crate::ui::input::Input;
use crate::ui::theme::Theme;
use crate::ui::widgets::{Popup, Reply, Scroll, WrappedText};

/// A seed is part of the puzzle's title, so it is kept short.
const SEEDS: u128 = 1_000_000;
const FIELDS: [Field; 3] = [Field::Rules, Field::Size, Field::Grade];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Field {
    Rules,
    Size,
    Grade,
}

/// A run of the generator, which stops when this is dropped.
struct Job {
    lane: Lane<Result<Puzzle, String>>,
    reports: Receiver<Progress>,
    latest: Option<Progress>,
}

pub struct Workshop {
    request: Request,
    field: Field,
    job: Option<Job>,
    failure: Option<String>,
    scroll: Scroll,
}

impl Workshop {
    pub fn new() -> Self {
        let rules = &RuleSet::all()[0];
        let request = Request { rules, size: rules.usual_size, grade: GRADES[0], seed: 0 };
        Self { request, field: Field::Rules, job: None, failure: None, scroll: Scroll::default() }
    }

    #[cfg(any(test, feature = "internals"))]
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn handle(&mut self, input: &Input, wake: &Wake) -> Reply<()> {
        let clicked = input.click().and_then(|at| FIELDS.get(self.scroll.line_at(at)?));
        let is_leaving = input.is(KeyCode::Esc) || input.command() == Some(Command::Leave);
        match (input.command(), clicked) {
            _ if is_leaving && self.job.take().is_none() => return Reply::Close,
            _ if is_leaving || self.job.is_some() => {}
            _ if input.is(KeyCode::Enter) => self.begin(wake),
            (Some(Command::Move(step @ (Step::N | Step::S))), _) => {
                self.field = *beside(&FIELDS, &self.field, step == Step::S);
            }
            (Some(Command::Move(step)), _) => self.change(step == Step::E),
            (_, Some(&field)) => {
                self.field = field;
                self.change(true);
            }
            _ => {}
        }
        Reply::Stay
    }

    /// The puzzle, once it is made.
    pub fn collect(&mut self) -> Option<Puzzle> {
        let job = self.job.as_mut()?;
        job.latest = job.reports.try_iter().last().or(job.latest);
        let outcome = job.lane.answer()?;
        self.job = None;
        outcome.map_err(|failure| self.failure = Some(failure)).ok()
    }

    pub fn draw(&mut self, theme: &Theme, buffer: &mut Buffer) {
        let keys: &[_] = match self.job {
            Some(_) => &[("Esc", "cancel")],
            None => &[("←→", "change"), ("Enter", "make it"), ("Esc", "close")],
        };
        let popup = Popup { title: "New puzzle", keys, width: 54 };
        let mut wrapped = popup.wrapped(theme, buffer.area);
        let Request { rules, size, grade, .. } = self.request;
        let values = [rules.title.to_owned(), format!("{size}x{size}"), grade.to_string()];
        for (field, value) in FIELDS.into_iter().zip(values) {
            let is_chosen = field == self.field && self.job.is_none();
            let value = match is_chosen {
                true => Span::styled(format!("◂ {value} ▸"), theme.selected),
                false => Span::raw(format!("  {value}")),
            };
            let label = Span::styled(format!("{:7}", format!("{field:?}")), theme.dim);
            wrapped.lines.push(Line::from(vec![label, value]));
        }
        wrapped.gap();
        match (&self.job, &self.failure) {
            (Some(job), _) => write_progress(&mut wrapped, job.latest),
            (None, Some(failure)) => wrapped.text(&sentence(failure), theme.warning),
            (None, None) => wrapped.text(&sentence(rules.summary), theme.text),
        }
        // The box keeps its size, so the fields stay under the pointer.
        wrapped.lines.resize(wrapped.lines.len().max(FIELDS.len() + 4), Line::default());
        popup.show(&wrapped, &mut self.scroll, buffer);
    }

    fn change(&mut self, forwards: bool) {
        let request = &mut self.request;
        match self.field {
            Field::Rules => {
                request.rules = beside(RuleSet::all(), request.rules, forwards);
                request.size = request.rules.usual_size;
            }
            Field::Size => request.size = *beside(request.rules.sizes, &request.size, forwards),
            Field::Grade => request.grade = *beside(&GRADES, &request.grade, forwards),
        }
        self.failure = None;
    }

    fn begin(&mut self, wake: &Wake) {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let request = Request { seed: (now.as_micros() % SEEDS) as u64, ..self.request };
        let (mut lane, (reporter, reports)) = (Lane::new(wake), mpsc::channel());
        let wake = Arc::clone(wake);
        lane.ask(move |stop| {
            let mut report = |progress| reporter.send(progress).map_or((), |()| wake());
            let draft = generate(&request, stop, &mut report).map_err(|error| error.to_string())?;
            Puzzle::new(draft).map_err(|error| error.to_string())
        });
        (self.job, self.failure) = (Some(Job { lane, reports, latest: None }), None);
    }
}

fn write_progress(wrapped: &mut WrappedText, progress: Option<Progress>) {
    let theme = wrapped.theme;
    let done = (progress.map_or(0.0, Progress::fraction) * wrapped.width as f64) as usize;
    let done = done.min(wrapped.width);
    wrapped.lines.push(Line::from(vec![
        Span::styled("━".repeat(done), theme.accent),
        Span::styled("─".repeat(wrapped.width - done), theme.border),
    ]));
    wrapped.text(&progress.map_or("Starting".into(), |it| sentence(&it.to_string())), theme.text);
}

/// The item after or before `item`, going round.
fn beside<'a, T: PartialEq>(items: &'a [T], item: &T, forwards: bool) -> &'a T {
    let at = items.iter().position(|other| other == item).unwrap_or_default();
    &items[(at + if forwards { 1 } else { items.len() - 1 }) % items.len()]
}
