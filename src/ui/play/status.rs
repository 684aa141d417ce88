//! The two rows under the board: what is going on, and the mode with its keys.

use itertools::Itertools;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::hand::{Awaited, Purpose};
use super::{Play, panel, replay, total};
use crate::game::{EdgeMark, Layer};
use crate::grid::{Digit, Paint};
use crate::store::Flag;
use crate::ui::commands::Command;
use crate::ui::preferences::Preferences;
use crate::ui::widgets::{Notice, clipped, clock};

pub const ROWS: u16 = 2;

/// The paints that have keys: 1 to 9, and 0 with 0 to 8.
const PAINTS: u8 = 18;

fn mode_name(mode: Layer) -> &'static str {
    match mode {
        Layer::Digit => "digit",
        Layer::Corner => "corner",
        Layer::Centre => "centre",
        Layer::Colour => "colour",
        Layer::Paint => "paint",
        Layer::Edge => "edges",
    }
}

impl Play {
    pub(super) fn draw_status(
        &mut self,
        has_panel: bool,
        preferences: &Preferences,
        buffer: &mut Buffer,
    ) {
        let Some((bar, message)) = buffer.area.rows().rev().next_tuple() else { return };
        let theme = &preferences.theme;
        let trouble = self.saver.trouble();
        match self.message(trouble.as_deref(), has_panel, preferences) {
            Some(notice) => {
                let text = clipped(&format!(" {}", notice.text), message.width.into());
                Line::styled(text, notice.style(theme)).render(message, buffer);
            }
            None => self.draw_swatches(message, preferences, buffer),
        }

        buffer.set_style(bar, theme.bar);
        let (name, keys) = self.mode_and_keys();
        let badge = Line::styled(format!(" {:6} ", name.to_uppercase()), theme.selected);
        let shows_clock = !has_panel && preferences.is_on(Flag::Clock);
        let is_live = self.projector.is_none() && !self.game.is_paused();
        let total = is_live.then(|| total::of_selection(&self.game)).flatten();
        let flags = [
            total.map(|total| Span::styled(format!(" {total} "), theme.selected)),
            trouble.map(|_| Span::styled(" NOT SAVED ", theme.error)),
            self.checker.is_slow().then(|| Span::styled(" solving… ", theme.warning)),
            shows_clock.then(|| Span::raw(format!(" {} ", clock(self.game.time())))),
        ];
        let flags = Line::from_iter(flags.into_iter().flatten()).right_aligned();
        let mut row = Rect { width: bar.width.saturating_sub(flags.width() as u16), ..bar };
        flags.render(bar, buffer);
        self.buttons.add(badge, Command::NextMode, &mut row, buffer);
        self.buttons.add_keys(&keys, row, preferences, buffer);
    }

    /// The most pressing thing that there is to say.
    fn message(
        &self,
        trouble: Option<&str>,
        has_panel: bool,
        preferences: &Preferences,
    ) -> Option<Notice> {
        let replay = self.projector.as_ref().map(|projector| Notice::plain(projector.caption()));
        let prompt = || self.prompt().map(Notice::prompt);
        let standing = || {
            let is_needed = !has_panel && !self.game.is_paused();
            is_needed.then(|| panel::headline(&self.game, &self.checker, &preferences.keymap))?
        };
        let cancel = preferences.keymap.label(Command::Cancel);
        let seeking = format!("Looking for a hint… Play on, or press {cancel} to stop.");
        let edges = "Drag along the lines for walls, or from cell to cell for joins.";
        (replay.or_else(prompt).or_else(|| self.notice.clone()))
            .or_else(|| trouble.map(Notice::error))
            .or_else(|| self.checker.is_hinting().then(|| Notice::quiet(seeking)))
            .or_else(standing)
            .or_else(|| (self.hand.mode == Layer::Edge).then(|| Notice::quiet(edges)))
    }

    fn prompt(&self) -> Option<String> {
        if let (Some(paint), None) = (self.hand.brush, self.hand.awaited) {
            return Some(format!("Moving paints {paint}. A number changes the paint."));
        }
        Some(match self.hand.awaited? {
            Awaited::Side(EdgeMark::Wall) => "Wall on which side? Press a direction.".to_owned(),
            Awaited::Side(EdgeMark::Join) => "Join on which side? Press a direction.".to_owned(),
            Awaited::Paint => "Fill with which paint? Press 1 to 9 for A to I.".to_owned(),
            Awaited::Units(tens, purpose) => {
                let digits = self.game.puzzle().grid.digits;
                let has = |number| {
                    !matches!(purpose, Purpose::Fill | Purpose::Enter(Layer::Paint))
                        && Digit::new(number).is_some_and(|digit| digits.contains(digit))
                };
                let zero = if tens == 1 && has(0) { "; Enter for 0" } else { "" };
                let more = if has(tens * 10 + 10) { "; . for ten more" } else { "" };
                format!("{tens}_  Press the second figure{zero}{more}.")
            }
        })
    }

    fn mode_and_keys(&self) -> (&'static str, Vec<(Command, &'static str)>) {
        use Command::*;
        let mode = |mode: Layer| (Mode(mode), mode_name(mode));
        let marking = [Layer::Digit, Layer::Corner, Layer::Centre, Layer::Colour].map(mode);
        let drawing = [Layer::Paint, Layer::Edge].map(mode);
        let regions = [(Fill, "fill"), (Wall, "wall"), (Join, "join"), (Outline, "outline")];
        let general = [
            (Undo, "undo"),
            (Panel, "panel"),
            (Hint, "hint"),
            (Palette, "commands"),
            (Leave, "leave"),
        ];
        let keys = match self.hand.mode {
            _ if self.projector.is_some() => return ("replay", replay::KEYS.into()),
            _ if self.game.is_paused() => {
                return ("paused", vec![(Leave, "leave"), (Pause, "resume")]);
            }
            _ if self.hand.awaited.is_some() => {
                return (mode_name(self.hand.mode), vec![(Cancel, "cancel")]);
            }
            _ if self.hand.brush.is_some() => return ("brush", vec![(Brush, "put it down")]),
            Layer::Paint => {
                [&[(Brush, "brush")], &regions[..], &marking[..1], &drawing[1..]].concat()
            }
            Layer::Edge => [&regions[1..], &marking[..1], &drawing[..1]].concat(),
            _ if self.game.puzzle().grid.is_chaos() => [&marking[..], &drawing].concat(),
            _ => [&marking[..], &general[..2], &drawing[1..]].concat(),
        };
        let keys = keys.into_iter().chain(general).chain([(Help, "help")]);
        (mode_name(self.hand.mode), keys.unique_by(|&(_, action)| action).collect())
    }

    /// What the number keys stand for, in the modes where that is not plain.
    fn draw_swatches(&mut self, mut row: Rect, preferences: &Preferences, buffer: &mut Buffer) {
        let theme = &preferences.theme;
        let next_paint = self.hand.next_paint(&self.game);
        let used = self.game.position().paints.filled().map(|(_, paint)| paint).chain(next_paint);
        let last = used.map(|paint| paint.index() as u8 + 1).max().unwrap_or_default();
        for number in 1..=last.clamp(9, PAINTS) {
            let key = if number < 10 { format!(" {number}") } else { format!(" 0{}", number - 10) };
            let swatch =
                match (self.hand.mode, Digit::new(number), Paint::nth(usize::from(number) - 1)) {
                    _ if self.game.is_paused() => return,
                    (Layer::Colour, Some(colour), _) if number < 10 => {
                        Span::styled("██ ", theme.colour(colour))
                    }
                    (Layer::Paint, _, Some(paint)) => {
                        let (open, close) =
                            if next_paint == Some(paint) { ('[', ']') } else { (' ', ' ') };
                        Span::styled(format!("{open}{paint}{close}"), theme.paint(paint).reversed())
                    }
                    _ => return,
                };
            let label = Line::from(vec![Span::styled(key, theme.key), swatch]);
            self.buttons.add(label, Command::Number(number, None), &mut row, buffer);
        }
    }
}
