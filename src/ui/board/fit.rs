//! Choosing the size of the cells for the room that there is.

use ratatui::layout::{Rect, Size};

use super::numbers::Numbers;
use super::scale::Scale;
use super::{Board, Geometry};

/// The fewest cells each way that are worth scrolling through.
const FEWEST_VISIBLE: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board needs at least {} columns and {} rows", needs.width, needs.height)]
pub struct TooSmall {
    pub needs: Size,
}

impl Board {
    /// The largest board that fits at the top left of `area`, or else one that scrolls.
    pub fn fit(&self, area: Rect) -> Result<Geometry, TooSmall> {
        let smallest = self.whole(Scale::SMALLEST, Numbers::Both);
        let needs = smallest.size_showing(FEWEST_VISIBLE);
        if !holds(area, needs) {
            return Err(TooSmall { needs });
        }
        let mut fitting = Scale::ALL.into_iter().flat_map(|scale| self.ways_to_show(scale));
        let scrolling = || {
            let small = Scale::ALL.into_iter().filter(|scale| scale.is_small());
            let mut boards = small.map(|scale| self.whole(scale, Numbers::Both));
            boards.find(|board| board.area().width <= area.width)
        };
        let board = fitting.find(|board| holds(area, board.area().as_size()));
        let board = board.or_else(scrolling).unwrap_or(smallest);
        let zoomed = self.is_zoomed.then(|| self.whole(board.scale.zoomed(), Numbers::Both));
        Ok(zoomed.filter(|it| holds(area, it.size_showing(1))).unwrap_or(board).within(area))
    }

    /// The largest board without numbers that fits in the top middle of `area`, or else as much
    /// of the smallest as does.
    pub fn fit_preview(&self, area: Rect) -> Geometry {
        let bare = |scale| self.whole(scale, Numbers::Neither);
        let fitting = Scale::ALL.into_iter().map(bare).find(|it| holds(area, it.area().as_size()));
        let board = fitting.unwrap_or_else(|| bare(Scale::SMALLEST));
        let spare = area.width.saturating_sub(board.area().width) / 2;
        board.within(Rect { x: area.x + spare, width: area.width - spare, ..area })
    }

    /// All of the board with roomy cells, or with smaller ones if it would exceed `width`.
    pub(super) fn fit_page(&self, width: u16) -> Geometry {
        let sized = |across, down| self.whole(Scale { across, down }, Numbers::Both);
        let mut boards = [sized(8, 4), sized(6, 2)].into_iter();
        boards.find(|board| board.area().width <= width).unwrap_or_else(|| sized(4, 2))
    }

    /// All of the board, at the screen's top left.
    pub(super) fn whole(&self, scale: Scale, numbers: Numbers) -> Geometry {
        Geometry::whole(self.shape, scale, self.margins(scale), numbers)
    }

    /// From the most comfortable down. Cells of three rows are so much better than those of two
    /// that the columns' numbers give way to them.
    fn ways_to_show(&self, scale: Scale) -> impl Iterator<Item = Geometry> {
        let tight = (scale.down == 4).then(|| self.whole(scale, Numbers::Rows));
        [self.whole(scale, Numbers::Both)].into_iter().chain(tight)
    }
}

fn holds(area: Rect, size: Size) -> bool {
    size.width <= area.width && size.height <= area.height
}
