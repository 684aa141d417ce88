//! The ways in which setters draw a clue.

use serde::Deserialize;

/// What a rule is drawn as. These claim drawings in this order, the most distinctive first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DrawnAs {
    /// A small arrow and a number in one cell.
    Signpost,
    LittleKiller,
    Arrow,
    Thermo,
    CircledLine,
    DiamondLine,
    Diagonal,
    Quad,
    Line,
    Dot,
    Letter,
    /// A diamond on an edge.
    Diamond,
    /// An arrow or a chevron on an edge.
    Pointer,
    /// Any other shape or writing on an edge.
    EdgeMark,
    /// Any other shape or writing where four cells meet.
    VertexMark,
    /// Small arrows within a cell.
    CellArrow,
    /// A line along the edges of cells.
    Wall,
    /// Several numbers beside one row or column.
    List,
    Outside,
    Cage,
    /// A number in the corner of a cell.
    Corner,
    /// A letter in the corner of a cell.
    Initial,
    /// Any other writing in a cell.
    Writing,
    /// A diamond in the middle of a cell.
    CellDiamond,
    Circle,
    Square,
    Shade,
    /// Nothing: the rule is about the whole grid.
    #[default]
    Grid,
}
