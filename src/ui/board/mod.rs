//! Drawing the board in characters.
