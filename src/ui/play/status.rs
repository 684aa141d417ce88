//! The two rows under the board: what is going on, and the mode with its keys.

use itertools::Itertools;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::layer_mode::value_words;
use super::modes::{mode_name, tool_for};
use super::numbers::NumberUse;
use super::pen_keys::draws_diagonals;
use super::tools::{Awaited, Brush};
use super::{Play, panel, replay, total};
use crate::game::{EdgeMark, Mode};
use crate::grid::{self, Digit};
use crate::store::Flag;
use crate::ui::commands::Command;
use crate::ui::preferences::Preferences;
use crate::ui::widgets::{Notice, clipped, clock};

pub const ROWS: u16 = 2;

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
        let is_live = self.replay_player.is_none() && !self.game.is_paused();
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
        if self.tools.awaited == Some(Awaited::Letter) {
            return None;
        }
        let replay =
            self.replay_player.as_ref().map(|replay_player| Notice::plain(replay_player.caption()));
        let prompt = || self.prompt().map(Notice::prompt);
        let outcome = || {
            let is_needed = !has_panel && !self.game.is_paused();
            is_needed.then(|| panel::headline(&self.game, &self.checker, &preferences.keymap))?
        };
        let cancel = preferences.keymap.label(Command::Cancel);
        let seeking = format!("Looking for a hint… Play on, or press {cancel} to stop.");
        let edges = "Drag along the lines for walls, or from cell to cell for joins.";
        (replay.or_else(|| self.notice.clone()).or_else(prompt))
            .or_else(|| trouble.map(Notice::error))
            .or_else(|| self.checker.is_hinting().then(|| Notice::quiet(seeking)))
            .or_else(|| self.teacher.progress(&preferences.keymap))
            .or_else(outcome)
            .or_else(|| (self.tools.mode == Mode::Edge).then(|| Notice::quiet(edges)))
    }

    fn prompt(&self) -> Option<String> {
        let has_diagonals = draws_diagonals(self.tools.pen, &self.game);
        let diagonals = if has_diagonals { " 7, 9, 1 and 3 are the diagonals." } else { "" };
        let Some(awaited) = self.tools.awaited else {
            return Some(match self.tools.brush? {
                Brush::Paint(paint) => {
                    format!("Moving paints {paint}. A number changes the paint.")
                }
                Brush::Pen => format!("Moving draws, and going back erases.{diagonals}"),
                Brush::Value(None) => "Moving erases. A number changes that.".to_owned(),
                Brush::Value(Some(value)) => {
                    let words = value_words(self.tools.layer(&self.game)?, value);
                    format!("Moving marks cells as {words}. A number changes the mark.")
                }
            });
        };
        Some(match awaited {
            Awaited::Letter => return None,
            Awaited::PenSide => "Line along which side? Press a direction.".to_owned(),
            Awaited::Cross => format!("X on which side? Press a direction.{diagonals}"),
            Awaited::Side(EdgeMark::Wall) => "Wall on which side? Press a direction.".to_owned(),
            Awaited::Side(EdgeMark::Join) => "Join on which side? Press a direction.".to_owned(),
            Awaited::Paint => "Fill with which paint? Press 1 to 9 for A to I.".to_owned(),
            Awaited::Units(tens, purpose) => {
                let digits = self.game.puzzle().grid.digits;
                let has = |number| {
                    !matches!(
                        purpose,
                        NumberUse::Fill | NumberUse::Enter(Mode::Paint | Mode::Colour)
                    ) && Digit::new(number).is_some_and(|digit| digits.contains(digit))
                };
                let zero = if tens == 1 && has(0) { "; Enter for 0" } else { "" };
                let more = if has(tens * 10 + 10) { "; . for ten more" } else { "" };
                format!("{tens}_  Press the second figure{zero}{more}.")
            }
        })
    }

    fn mode_and_keys(&self) -> (String, Vec<(Command, &'static str)>) {
        use Command::{Cancel, Help, Hint, Leave, Palette, Panel, Pause, Undo};
        let name = match (self.tools.mode, self.tools.layer(&self.game)) {
            (Mode::Layer, Some(layer)) if layer.name != "shaded" => clipped(&layer.words(), 12),
            (mode, _) => mode_name(mode).to_owned(),
        };
        match self.tools.brush {
            _ if self.replay_player.is_some() => return ("replay".into(), replay::KEYS.into()),
            _ if self.game.is_paused() => {
                return ("paused".into(), vec![(Leave, "leave"), (Pause, "resume")]);
            }
            _ if self.tools.awaited.is_some() => return (name, vec![(Cancel, "cancel")]),
            Some(Brush::Pen) => return (name, vec![(Command::Brush, "lift the pen")]),
            Some(_) => return ("brush".into(), vec![(Command::Brush, "lift it")]),
            None => {}
        }
        let general = [(Undo, "undo"), (Panel, "panel"), (Hint, "hint"), (Palette, "commands")];
        let rare = [(Leave, "leave"), (Command::Letter, "letter"), (Command::Margin, "margin")];
        let keys = self.mode_keys().into_iter().chain(general).chain(rare).chain([(Help, "help")]);
        (name, keys.unique_by(|&(_, action)| action).collect())
    }

    /// The keys for this mode and puzzle, the most useful first, since a narrow bar drops the rest.
    fn mode_keys(&self) -> Vec<(Command, &'static str)> {
        use Command::{Cross, Fill, Join, Outline, Panel, PenSide, Ring, Undo, Wall};
        let mode = |mode: Mode| (Command::Mode(mode), mode_name(mode));
        let marking = [Mode::Digit, Mode::Corner, Mode::Centre, Mode::Colour].map(mode);
        let [paint, edges, pen] = [Mode::Paint, Mode::Edge, Mode::Pen].map(mode);
        let regions = [(Fill, "fill"), (Wall, "wall"), (Join, "join"), (Outline, "outline")];
        let (brush, digit) = ((Command::Brush, "brush"), marking[0]);
        let formula = &self.game.puzzle().rulebook.formula;
        let tools = |purpose| formula.layers_for(purpose).map(|it| tool_for(it.1)).collect_vec();
        let needed = tools(grid::Purpose::Answer);
        let optional =
            [tools(grid::Purpose::Hidden), tools(grid::Purpose::Derived), vec![pen]].concat();
        let mut keys = match self.tools.mode {
            Mode::Paint => [&[brush], &regions[..], &[digit, edges]].concat(),
            Mode::Edge => [&regions[1..], &[digit, paint]].concat(),
            Mode::Layer => [&[brush, digit], &needed[..]].concat(),
            Mode::Pen => {
                let marks = [(Cross, "X"), (Ring, "ring"), (PenSide, "side")];
                [&[(Command::Brush, "pen down"), digit], &needed[..], &marks].concat()
            }
            _ if self.game.puzzle().grid.is_chaos() => {
                [&needed[..], &marking, &[paint, edges], &optional].concat()
            }
            _ => [&needed[..], &marking, &[(Undo, "undo"), (Panel, "panel")], &optional, &[edges]]
                .concat(),
        };
        keys.retain(|&key| key != mode(self.tools.mode) || marking.contains(&key));
        if self.tools.margin.is_open {
            keys.insert(0, (Command::Margin, "margin"));
        }
        keys
    }
}
