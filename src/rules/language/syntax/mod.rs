//! From text to trees.

mod lexer;
mod parser;
mod template;
mod tree;

pub use lexer::is_name;
pub use parser::parse;
pub use template::{Template, TemplatePart};
pub use tree::{
    Argument, Arithmetic, Clause, Comparison, Comprehension, Connective, Expr, ExprForm, Lambda,
    LoopTarget, Name, Sequence,
};
