//! Rows of keys that the mouse can press too.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::ui::commands::Command;
use crate::ui::preferences::Preferences;

/// Where the last frame's buttons are.
#[derive(Debug, Default)]
pub struct Buttons(Vec<(Rect, Command)>);

impl Buttons {
    pub fn at(&self, at: Position) -> Option<Command> {
        self.0.iter().find(|(area, _)| area.contains(at)).map(|&(_, command)| command)
    }

    /// Draws `label` at the left of `row` if it fits, and takes that part off the row.
    pub fn add(&mut self, label: Line, command: Command, row: &mut Rect, buffer: &mut Buffer) {
        let width = u16::try_from(label.width()).unwrap_or(u16::MAX);
        if width <= row.width {
            let area = Rect { width, ..*row };
            label.render(area, buffer);
            self.0.push((area, command));
            (row.x, row.width) = (row.x + width, row.width - width);
        }
    }

    /// Draws as many commands as fit, each with its key. The last one is never left out for others.
    pub fn add_keys(
        &mut self,
        keys: &[(Command, &str)],
        mut row: Rect,
        preferences: &Preferences,
        buffer: &mut Buffer,
    ) {
        let Preferences { theme, keymap, .. } = preferences;
        let label = |&(command, action): &(Command, &str), gap: &str| {
            let key = Span::styled(format!(" {}", keymap.label(command)), theme.key);
            Line::from(vec![key, Span::raw(format!(" {action}{gap}"))])
        };
        let Some((last, rest)) = keys.split_last() else { return };
        for key in rest {
            if label(key, " ").width() + label(last, "").width() <= row.width.into() {
                self.add(label(key, " "), key.0, &mut row, buffer);
            }
        }
        self.add(label(last, ""), last.0, &mut row, buffer);
    }
}
