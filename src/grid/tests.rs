use super::*;

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn cells(names: &str) -> Vec<Cell> {
    names.split(' ').map(cell).collect()
}

/// A 4x4 position from rows of paints, and walls such as "r1c1 r1c2".
fn marked(paints: &str, walls: &[&str]) -> Position {
    let mut position = Position::empty(Shape::square(4));
    for (cell, letter) in Shape::square(4).cells().zip(paints.replace(' ', "").chars()) {
        position.paints[cell] = Paint::from_letter(letter);
    }
    position.walls =
        walls.iter().map(|&pair| Edge::between(cells(pair)[0], cells(pair)[1]).unwrap()).collect();
    position
}

fn fragments(paints: &str, walls: &[&str]) -> Fragments {
    Fragments::new(&Grid::square(4, Regions::Chaos), &marked(paints, walls), [])
}

#[test]
fn cells_are_read_in_either_case_and_from_one() {
    assert_eq!(cell("R10C3"), Cell::new(9, 2));
    for bad in ["r0c1", "r1", "r+1c1", "r1c999", "c1r1", ""] {
        assert!(bad.parse::<Cell>().is_err(), "{bad}");
    }
}

#[test]
fn boxes_are_as_high_as_the_largest_divisor_below_the_root() {
    let first_box =
        |size| Grid::square(size, Regions::boxes(size).unwrap()).fixed_regions().remove(0);
    assert_eq!(first_box(6), cells("r1c1 r1c2 r1c3 r2c1 r2c2 r2c3"));
    assert_eq!(first_box(12).last(), Some(&cell("r3c4")));
    assert_eq!(Regions::boxes(7), None);
}

#[test]
fn different_paints_claim_nothing() {
    assert_eq!(fragments("AB..", &[]).same(cell("r1c1"), cell("r1c2")), None);
}

#[test]
fn a_wall_parts_whole_fragments() {
    let fragments = fragments("AB.. AB..", &["r1c1 r1c2"]);
    assert_eq!(fragments.same(cell("r2c1"), cell("r2c2")), Some(false));
    assert_eq!(fragments.faults(), []);
}

#[test]
fn finished_regions_enclose_the_last_one() {
    let fragments = fragments("AABB AABB CC.. CC..", &[]);
    assert_eq!(fragments.of(cell("r4c4")), cells("r3c3 r3c4 r4c3 r4c4"));
    assert_eq!(fragments.undecided_edges().count(), 0);
}

#[test]
fn each_fault_is_found_alone() {
    let cases = [
        ("AA..", &["r1c1 r1c2"][..], RegionFault::Split(cell("r1c1"), cell("r1c2"))),
        ("AAAA A...", &[], RegionFault::TooLarge(cells("r1c1 r1c2 r1c3 r1c4 r2c1"))),
        ("A... .... .... .A..", &[], RegionFault::Scattered(cells("r1c1 r4c2"))),
        ("A.A.", &["r1c1 r1c2"], RegionFault::Scattered(cells("r1c1 r1c3"))),
        ("ABA. .B.. .B..", &[], RegionFault::Scattered(cells("r1c1 r1c3"))),
        ("", &["r1c1 r1c2", "r1c1 r2c1"], RegionFault::Indivisible(cells("r1c1"))),
    ];
    for (paints, walls, fault) in cases {
        assert_eq!(fragments(paints, walls).faults(), [fault], "{paints} {walls:?}");
    }
}

#[test]
fn pieces_may_connect_through_another_paint() {
    assert_eq!(fragments("ABA. .B..", &[]).faults(), []);
}

#[test]
fn a_claim_that_the_marks_contradict_is_left_out() {
    let (a, b) = (cell("r1c1"), cell("r1c2"));
    let claims = [Claim { a, b, same: false }, Claim { a, b: cell("r2c1"), same: true }];
    let fragments = Fragments::new(&Grid::square(4, Regions::Chaos), &marked("AA..", &[]), claims);
    assert_eq!(fragments.of(a), cells("r1c1 r1c2 r2c1"));
    assert_eq!(fragments.faults(), []);
}
