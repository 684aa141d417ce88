//! From text to trees.

mod lexer;
mod parser;
mod template;
mod tree;

pub use lexer::is_name;
pub use parser::parse;
pub use template::{Piece, Template};
pub use tree::{
    Argument, Arithmetic, Clause, Comparison, Comprehension, Connective, Expr, Form, Lambda, Name,
    Pattern, Sequence,
};
