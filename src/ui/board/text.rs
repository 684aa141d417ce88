//! The board as printed text.

use std::fmt::Write;

use itertools::Itertools;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::{CharacterBoard, Scene};
use crate::ui::theme::Theme;

/// The board as lines of text, at most `width` wide if it can be, with escape codes for the
/// theme's styles unless that is [`Theme::plain`].
pub fn text(scene: &Scene, theme: &Theme, width: u16) -> String {
    let board = CharacterBoard { extent: scene.extent(), ..CharacterBoard::new(scene.puzzle) };
    let geometry = board.fit_page(width);
    // Printed digits stay characters, for whatever reads or searches the text.
    let mut theme = theme.clone();
    theme.large_digits = false;
    let mut buffer = Buffer::empty(Rect { x: 0, y: 0, ..geometry.area() });
    buffer.set_style(buffer.area, theme.text);
    board.draw(scene, &geometry, &theme, &mut buffer);
    theme.adapt(&mut buffer);
    let rows = buffer.content.chunks(buffer.area.width.into());
    rows.map(|row| line(row, theme.is_plain()) + "\n").collect()
}

/// The key to the printed board.
pub fn legend(scene: &Scene, theme: &Theme) -> Vec<Line<'static>> {
    CharacterBoard::new(scene.puzzle).legend(scene, theme)
}

fn line(row: &[Cell], is_plain: bool) -> String {
    // The cell after a wide character is covered by it.
    let is_covered = |index: usize| index > 0 && row[index - 1].symbol().width() > 1;
    let cells =
        row.iter().enumerate().filter(|&(index, _)| !is_covered(index)).map(|(_, cell)| cell);
    if is_plain {
        return cells.map(Cell::symbol).collect::<String>().trim_end().to_owned();
    }
    let mut line = String::new();
    for (codes, alike) in &cells.chunk_by(|cell| codes(cell)) {
        let _ = write!(line, "\x1b[{codes}m{}", alike.map(Cell::symbol).format(""));
    }
    line + "\x1b[0m"
}

fn codes(cell: &Cell) -> String {
    const MODIFIERS: [(Modifier, u8); 5] = [
        (Modifier::BOLD, 1),
        (Modifier::DIM, 2),
        (Modifier::ITALIC, 3),
        (Modifier::UNDERLINED, 4),
        (Modifier::REVERSED, 7),
    ];
    let colour = |colour: Color, base: u8| match colour {
        Color::Rgb(red, green, blue) => format!(";{};2;{red};{green};{blue}", base + 8),
        Color::Indexed(index @ 0..8) => format!(";{}", base + index),
        Color::Indexed(index @ 8..16) => format!(";{}", base + 52 + index),
        Color::Indexed(index) => format!(";{};5;{index}", base + 8),
        _ => String::new(),
    };
    let present = MODIFIERS.iter().filter(|(modifier, _)| cell.modifier.contains(*modifier));
    let modifiers = present.map(|(_, code)| format!(";{code}")).format("");
    format!("0{modifiers}{}{}", colour(cell.fg, 30), colour(cell.bg, 40))
}
