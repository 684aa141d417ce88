//! Our own files, and other programs' links. Types that describe a format are kept apart from the
//! puzzle's own.

pub mod links;
pub mod native;
pub mod text;
