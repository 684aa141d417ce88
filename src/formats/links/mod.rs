//! SudokuPad, f-puzzles and SudokuMaker links, and plain grids.
