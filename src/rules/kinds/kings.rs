//! 9 Kings, invented by Killer Joe.

use itertools::Itertools;

use crate::formula::Truth;
use crate::grid::{Cell, Grid, Regions, names};
use crate::rules::{
    Clue, ClueError, CluePart, Complaint, Figure, Footprint, Kind, Rule, Statement,
};

pub fn kind() -> Kind {
    Kind::new("kings", "Kings rule", Footprint::WholeGrid, Kings)
}

/// The King of a cell's box, which is the box's number.
fn king_at(cell: Cell) -> i64 {
    i64::from(cell.row / 3 * 3 + cell.col / 3 + 1)
}

fn place(cell: Cell) -> u8 {
    cell.row % 3 * 3 + cell.col % 3
}

/// The other digits of the King's third, and of its class modulo 3.
pub fn rooks_of(king: i64) -> impl Iterator<Item = i64> {
    (1..=9).filter(move |&d| d != king && ((d - 1) / 3 == (king - 1) / 3 || d % 3 == king % 3))
}

fn is_king(s: &mut Statement, cell: Cell) -> Truth {
    s.reads_as(cell, king_at(cell))
}

fn require_one_king(s: &mut Statement, group: String, cells: Vec<Cell>) {
    let crowned: Vec<Truth> = cells.iter().map(|&cell| is_king(s, cell)).collect();
    let count = s.count(crowned.clone());
    let holds = s.equal(count, 1);
    s.require(holds, &cells.clone(), move |e| {
        let placed = cells.iter().zip(&crowned).filter(|&(_, &king)| e.truth(king) == Some(true));
        let kings: Vec<Cell> = placed.map(|(&cell, _)| cell).collect();
        let message = match kings.len() {
            0 => format!("{group} has no room left for its King"),
            count => format!("{group} has {count} Kings: {}", names(&kings)),
        };
        Complaint::at(kings, message)
    });
}

fn require_no_check(s: &mut Statement, throne: Cell, other: Cell) {
    let king = king_at(throne);
    let rooks: Vec<Truth> = rooks_of(king).map(|rook| s.reads_as(other, rook)).collect();
    let (crowned, has_rook) = (is_king(s, throne), s.any(rooks));
    let safe = s.implies(crowned, !has_rook);
    s.require(safe, &[throne, other], move |e| {
        let rook = e.digit(other).map_or("a rook".to_owned(), |digit| format!("the rook {digit}"));
        format!("{rook} at {other} is in line with its King {king} at {throne}")
    });
}

struct Kings;

impl Rule for Kings {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        let paragraphs = [
            "9 Kings (rules by Killer Joe): number the boxes 1 to 9 in reading order. In box b, \
             the digit b is the King. Each row, each column and each of the nine places within a \
             box has exactly one King.",
            "A King's four rooks are the other digits of its third (123, 456, 789) and of its \
             class (147, 258, 369): in box 1 they are 2, 3, 4 and 7. Inside the box, no rook \
             shares a row or a column with its King, whatever stands between them.",
        ];
        paragraphs.map(String::from).into()
    }

    fn vet(&self, _: &Clue, grid: &Grid) -> Result<(), ClueError> {
        if Regions::boxes(9).is_some_and(|boxes| *grid == Grid::square(9, boxes)) {
            return Ok(());
        }
        Err(CluePart::Kind.error("`kings` needs size 9 with ordinary boxes"))
    }

    fn state(&self, _: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let shape = s.grid().shape;
        for index in 0..9 {
            let number = index + 1;
            require_one_king(s, format!("row {number}"), shape.row(index).collect());
            require_one_king(s, format!("column {number}"), shape.column(index).collect());
            let cells = shape.cells().filter(|&cell| place(cell) == index).collect();
            require_one_king(s, format!("place {number} of the boxes"), cells);
        }
        for cells in s.grid().fixed_regions() {
            for (&throne, &other) in cells.iter().cartesian_product(&cells) {
                if (throne.row == other.row) != (throne.col == other.col) {
                    require_no_check(s, throne, other);
                }
            }
            let king = king_at(cells[0]);
            let line = format!("Box {king}: King {king}, rooks {}", rooks_of(king).join(" "));
            s.inspect(&cells, move |_| vec![line.clone()]);
        }
        Ok(())
    }

    fn figures(&self, _: &Clue) -> Vec<Figure> {
        Vec::new()
    }
}
