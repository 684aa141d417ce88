//! The built-in kinds. A new one is a table in `assets/kinds`, or a file here and an entry in
//! [`all`]; either way, it needs an example in `../tests/examples.toml`.

mod arrow;
mod cage;
mod checks;
mod cycling_lines;
mod duels;
mod edges;
mod groups;
mod kings;
mod look;
mod marked_cells;
mod membership;
mod one_of;
mod ordered_lines;
mod outside;
mod phrases;
mod pointer;
mod region_counts;
mod roles;
mod run_sums;
mod spaced_lines;
mod sum_lines;
mod value;
mod whole_grid;
mod wording;
mod written;

pub use self::kings::rooks_of;
pub use self::one_of::one_of;
use super::Kind;

pub fn all() -> Vec<Kind> {
    let families = [
        duels::kinds(),
        roles::kinds(),
        vec![cage::kind(), arrow::kind(), value::kind(), kings::kind()],
        whole_grid::kinds(),
        groups::kinds(),
        marked_cells::kinds(),
        edges::kinds(),
        ordered_lines::kinds(),
        spaced_lines::kinds(),
        cycling_lines::kinds(),
        sum_lines::kinds(),
        outside::kinds(),
        membership::kinds(),
        region_counts::kinds(),
        vec![run_sums::kind(), pointer::kind(), one_of::kind()],
    ];
    written::added_to(families.into_iter().flatten().collect())
}
