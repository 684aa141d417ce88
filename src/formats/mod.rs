//! Our own files, and other programs' links. The types of files stay apart from the model's.

pub mod links;
pub mod native;
pub mod text;
