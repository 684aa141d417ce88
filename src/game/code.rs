//! The solution codes that Logic Masters Germany asks for.

use super::Game;
use crate::grid::Cell;

impl Game {
    /// The digits of `cell`'s row and of its column, with `+` at each chaos border: `35+2+164`.
    pub fn solution_codes(&self, cell: Cell) -> (String, String) {
        let grid = &self.puzzle().grid;
        let fragments = self.seen().knowledge(self.position()).fragments;
        let code = |line: Vec<Cell>| {
            let mut code = String::new();
            let mut previous = None;
            for cell in line.into_iter().filter(|&cell| grid.is_playable(cell)) {
                let same = previous.replace(cell).and_then(|before| fragments.same(before, cell));
                if grid.is_chaos() && same == Some(false) {
                    code.push('+');
                }
                code += &self.digit(cell).map_or_else(|| ".".to_owned(), |digit| digit.to_string());
            }
            code
        };
        (code(grid.shape.row(cell.row).collect()), code(grid.shape.column(cell.col).collect()))
    }
}
