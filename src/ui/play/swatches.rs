//! The strip under the board that says what the number keys stand for. The mouse can press them.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::numbers::SWATCHES;
use super::tools::Awaited;
use super::{Play, layer_mode};
use crate::game::{Mode, Pen};
use crate::grid::{Digit, Paint};
use crate::ui::board::layer_looks::pen_hue;
use crate::ui::commands::Command;
use crate::ui::preferences::Preferences;
use crate::ui::theme::Theme;
use crate::ui::widgets::clipped;

type Swatch = (Line<'static>, Command);

impl Play {
    pub(super) fn draw_swatches(
        &mut self,
        mut row: Rect,
        Preferences { theme, keymap, .. }: &Preferences,
        buffer: &mut Buffer,
    ) {
        let (swatches, remark) = match self.tools.mode {
            _ if self.game.is_paused() => return,
            _ if self.tools.awaited == Some(Awaited::Letter) => {
                (letters(theme), "Type one.".into())
            }
            Mode::Colour => (colours(theme), String::new()),
            Mode::Paint => (self.paints(theme), String::new()),
            Mode::Pen => {
                let layer = self.tools.pen.layer(self.game.puzzle());
                let what = layer.map_or("a free line".into(), |it| format!("the {}", it.words()));
                (self.pens(theme), format!("Shift+arrow or drag: {what}"))
            }
            Mode::Layer if layer_mode::layers(&self.game).len() > 1 => {
                let key = keymap.label(Command::Mode(Mode::Layer));
                (self.values(theme), format!("{key} goes to the next layer."))
            }
            Mode::Layer => (self.values(theme), "Or click, or drag with either button.".into()),
            Mode::Digit | Mode::Corner | Mode::Centre | Mode::Edge => return,
        };
        for (label, command) in swatches {
            self.buttons.add(label, command, &mut row, buffer);
        }
        Line::styled(clipped(&format!("  {remark}"), row.width.into()), theme.dim)
            .render(row, buffer);
    }

    fn paints(&self, theme: &Theme) -> Vec<Swatch> {
        let next = self.tools.next_paint(&self.game);
        let used = self.game.position().paints.filled().map(|(_, paint)| paint).chain(next);
        let last = used.map(|paint| paint.index() as u8 + 1).max().unwrap_or_default();
        let paints = (1..=last.clamp(9, SWATCHES)).zip((0..).map_while(Paint::nth));
        let swatch = |(number, paint): (u8, Paint)| {
            let text = bracketed(&paint.to_string(), next == Some(paint));
            numbered(number, Span::styled(text, theme.paint(paint).reversed()), theme)
        };
        paints.map(swatch).collect()
    }

    fn pens(&self, theme: &Theme) -> Vec<Swatch> {
        let swatch = |pen: Pen| {
            let text = if pen == self.tools.pen { "[━]" } else { "━━" };
            numbered(pen.number(), Span::styled(text, theme.hue(pen_hue(pen))), theme)
        };
        Pen::all().map(swatch).collect()
    }

    fn values(&self, theme: &Theme) -> Vec<Swatch> {
        let Some(layer) = self.tools.layer(&self.game) else { return Vec::new() };
        let swatch = |(number, value): (u8, i64)| {
            let words = layer_mode::value_words(layer, value);
            let words = if words == number.to_string() { " ".into() } else { format!(" {words} ") };
            numbered(number, Span::raw(words), theme)
        };
        layer_mode::keys(layer).into_iter().map(swatch).collect()
    }
}

fn colours(theme: &Theme) -> Vec<Swatch> {
    let swatch = |colour: Digit| {
        let block = if colour.get() < 10 { "██" } else { "█" };
        numbered(colour.get(), Span::styled(block, theme.colour(colour)), theme)
    };
    (1..=SWATCHES).filter_map(Digit::new).map(swatch).collect()
}

fn letters(theme: &Theme) -> Vec<Swatch> {
    let swatch = |it: char| (Line::styled(format!(" {it}"), theme.key), Command::Write(it));
    ('A'..='Z').map(swatch).collect()
}

/// A sample after the keys that type its number.
fn numbered(number: u8, sample: Span<'static>, theme: &Theme) -> Swatch {
    let keys = if number < 10 { format!(" {number}") } else { format!(" 0{}", number - 10) };
    (Line::from(vec![Span::styled(keys, theme.key), sample]), Command::Number(number, None))
}

fn bracketed(text: &str, is_chosen: bool) -> String {
    if is_chosen { format!("[{text}]") } else { format!(" {text} ") }
}
