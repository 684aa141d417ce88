//! Choosing the size of the cells for the room that there is.

use ratatui::layout::{Rect, Size};

use super::geometry::Numbers;
use super::margins::Margins;
use super::scale::Scale;
use super::{CharacterBoard, Geometry};

/// The fewest cells each way that are worth scrolling through.
const FEWEST_VISIBLE: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board needs at least {} columns and {} rows", needs.width, needs.height)]
pub struct TooSmall {
    pub needs: Size,
}

impl CharacterBoard {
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
        let bare = |scale| {
            self.margins(scale)
                .map(move |it| Geometry::whole(self.shape, scale, it, Numbers::Neither))
        };
        let fitting =
            Scale::ALL.into_iter().flat_map(bare).find(|it| holds(area, it.area().as_size()));
        let board = fitting.unwrap_or_else(|| self.whole(Scale::SMALLEST, Numbers::Neither));
        let spare = area.width.saturating_sub(board.area().width) / 2;
        board.within(Rect { x: area.x + spare, width: area.width - spare, ..area })
    }

    /// All of the board with roomy cells, or with smaller ones if it would exceed `width`.
    pub(super) fn fit_page(&self, width: u16) -> Geometry {
        let sized = |across, down| self.whole(Scale { across, down }, Numbers::Both);
        let mut boards = [sized(8, 4), sized(6, 2)].into_iter();
        boards.find(|board| board.area().width <= width).unwrap_or_else(|| sized(4, 2))
    }

    /// All of the board with its widest margins, at the screen's top left.
    pub(super) fn whole(&self, scale: Scale, numbers: Numbers) -> Geometry {
        Geometry::whole(self.shape, scale, self.margins(scale).next().unwrap_or_default(), numbers)
    }

    fn margins(&self, scale: Scale) -> impl Iterator<Item = Margins> + Clone {
        self.margins
            .iter()
            .filter(move |(known, _)| *known == scale)
            .flat_map(|(_, all)| all)
            .filter_map(move |margins| margins.holding(self.extent, self.shape, scale))
    }

    /// The layouts to try at one scale, the roomiest first. For cells of up to three rows, narrower
    /// margins are tried before a smaller scale. The columns' numbers are given up too, if that
    /// allows cells of three rows or makes room for a clue above or below the grid.
    fn ways_to_show(&self, scale: Scale) -> impl Iterator<Item = Geometry> {
        let margins = self.margins(scale).take(if scale.down > 4 { 1 } else { usize::MAX });
        let numbered = margins.clone().filter(|it| !it.is_on_rim()).map(|it| (it, Numbers::Both));
        let tight = margins.filter(move |it| scale.down == 4 || scale.down < 4 && it.has_rows());
        let ways = numbered.chain(tight.map(|it| (it, Numbers::Rows)));
        ways.map(move |(margins, numbers)| Geometry::whole(self.shape, scale, margins, numbers))
    }
}

fn holds(area: Rect, size: Size) -> bool {
    size.width <= area.width && size.height <= area.height
}
