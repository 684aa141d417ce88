//! The built-in kinds. A new one is a file here and an entry in [`all`].

mod arrow;
mod cage;
mod duels;
mod kings;
mod roles;
mod value;
mod wording;

use super::Kind;

pub fn all() -> Vec<Kind> {
    let mut kinds = duels::kinds();
    kinds.extend([roles::kind(), cage::kind(), arrow::kind(), value::kind(), kings::kind()]);
    kinds
}
