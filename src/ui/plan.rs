//! Where the board and the panel go in a window.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::{Paragraph, Widget, Wrap};

use crate::ui::board::TooSmall;
use crate::ui::boards::{Boards, Placement};
use crate::ui::theme::Theme;
use crate::ui::widgets::middle;

/// Widths of the panel, with its margin and scroll bar.
const NARROWEST: u16 = 23;
const READABLE: u16 = 40;
const WIDEST: u16 = 64;
/// A narrower window needs all of its width for the board.
const ROOM_FOR_PANEL: u16 = 62;
/// A panel under the board is no use with fewer rows.
const FEWEST_ROWS: u16 = 6;

/// How much room the panel asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    Nothing,
    /// What the largest board leaves.
    Remainder,
    /// Enough for long text, even if the board must shrink.
    Reading,
}

pub struct Plan {
    pub board: Placement,
    pub panel: Option<Rect>,
    /// What is left under a board that has the panel beside it.
    pub annex: Rect,
}

impl Plan {
    pub fn new(board: &Boards, area: Rect, want: Want) -> Result<Self, TooSmall> {
        match want {
            Want::Nothing => Ok(Self { panel: None, ..Self::stacked(board, area)? }),
            _ if area.width < ROOM_FOR_PANEL => Self::stacked(board, area),
            Want::Remainder => Self::side_by_side(board, area, NARROWEST),
            Want::Reading => Self::side_by_side(board, area, READABLE),
        }
    }

    fn side_by_side(board: &Boards, area: Rect, least: u16) -> Result<Self, TooSmall> {
        let room = Rect { width: area.width - least, ..area };
        let width = board.fit(room)?.area().width;
        let both = middle(area, width + WIDEST, area.height);
        let board = board.fit(Rect { x: both.x, ..room })?;

        let margin = if both.width - width > NARROWEST + 4 { 3 } else { 1 };
        let x = both.x + width + margin;
        let panel = Rect { x, width: both.right() - x - 1, ..area };
        let annex = under(&board, Rect { x: both.x + 1, width: width - 1, ..area });
        Ok(Self { board, panel: Some(panel), annex })
    }

    fn stacked(board: &Boards, area: Rect) -> Result<Self, TooSmall> {
        let x = middle(area, board.fit(area)?.area().width, area.height).x;
        let board = board.fit(Rect { x, ..area })?;
        let panel = Some(under(&board, area)).filter(|panel| panel.height >= FEWEST_ROWS);
        Ok(Self { board, panel, annex: Rect::ZERO })
    }
}

/// Says how large the window has to be, to hold the board and `rows` more rows.
pub fn say_too_small(TooSmall { needs }: TooSmall, rows: u16, theme: &Theme, buffer: &mut Buffer) {
    let text =
        format!("The window is too small. It needs {}x{}.", needs.width, needs.height + rows);
    Paragraph::new(text).style(theme.warning).wrap(Wrap { trim: true }).render(buffer.area, buffer);
}

/// The part of `column` below the board, less a margin at each side.
fn under(board: &Placement, column: Rect) -> Rect {
    let y = board.area().bottom();
    Rect::new(column.x + 1, y, column.width.saturating_sub(2), column.bottom().saturating_sub(y))
}
