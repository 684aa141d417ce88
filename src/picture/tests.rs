use std::collections::BTreeSet;

use itertools::Itertools;

use super::geometry::Bounds;
use super::*;
use crate::colour::Hue;
use crate::grid::{Grid, Regions};
use crate::puzzle::{Form, Point, Segment, Text, point};

const NIGHT: Colour = Colour::rgb(0x14161b);

fn dark() -> Palette {
    Palette { paper: NIGHT, ink: Colour::rgb(0xd5d9e0), ..Palette::of_setters() }
}

fn draft(drawings: Vec<Drawing>) -> Draft {
    Draft { drawings, ..Draft::new(Grid::square(4, Regions::None)) }
}

fn picture(drawings: Vec<Drawing>, palette: &Palette) -> Picture {
    Picture::new(&draft(drawings), &BTreeSet::new(), palette)
}

fn raster(picture: &Picture) -> Raster {
    let grid = Bounds { low: point(0.0, 0.0), high: point(4.0, 4.0) };
    let mut raster = Raster::new(Viewport::around(grid, 50.0)).unwrap();
    raster.update(picture);
    raster
}

fn seen(picture: &Picture, at: Point) -> Colour {
    let pixel = raster(picture).pixmap().pixel((at.col * 50.0) as u32, (at.row * 50.0) as u32);
    let pixel = pixel.unwrap();
    Colour { red: pixel.red(), green: pixel.green(), blue: pixel.blue(), alpha: pixel.alpha() }
}

const MIDDLE: Point = point(1.5, 1.5);

fn square(side: f32, colour: Colour) -> Drawing {
    Drawing::shape(Rectangle::square(MIDDLE, side), Some(colour), None)
}

#[test]
fn planes_then_order_decide_what_is_on_top() {
    let [red, blue] = [0xff0000, 0x0000ff].map(|code| square(1.0, Colour::rgb(code)));
    let top = |drawings| seen(&picture(drawings, &Palette::of_setters()), MIDDLE).to_string();
    assert_eq!(top(vec![red.clone(), blue.clone()]), "#0000ff");
    assert_eq!(top(vec![Drawing { order: 1, ..red.clone() }, blue.clone()]), "#ff0000");
    assert_eq!(top(vec![red.clone().on(Plane::Over), Drawing { order: 9, ..blue }]), "#ff0000");
    assert_eq!(top(vec![Drawing { opacity: 0.2, ..red }]), "#ffcccc");
}

#[test]
fn on_dark_paper_each_colour_keeps_its_name() {
    for hue in Hue::ALL {
        let line = Drawing::line(vec![point(1.5, 0.5), point(1.5, 2.5)], hue.usual_colour(), 0.15);
        assert_eq!(Hue::of(seen(&picture(vec![line], &dark()), MIDDLE)), hue);
    }
    for hue in [Hue::Grey, Hue::Red, Hue::Orange, Hue::Yellow, Hue::Green, Hue::Blue, Hue::Purple] {
        for opacity in [0.5, 1.0] {
            let shading = Drawing { opacity, ..square(1.0, hue.usual_colour()) };
            assert_eq!(Hue::of(seen(&picture(vec![shading], &dark()), MIDDLE)), hue);
        }
    }
    let shade = |code| seen(&picture(vec![square(1.0, Colour::rgb(code))], &dark()), MIDDLE);
    assert!(shade(0xdddddd).brightness() > shade(0x777777).brightness());
}

#[test]
fn on_dark_paper_dots_stay_black_and_white_and_masks_vanish() {
    let dot =
        |fill| Drawing::shape(Rectangle::circle(MIDDLE, 0.3), Some(fill), Some(Colour::BLACK));
    for fill in [Colour::BLACK, Colour::WHITE] {
        assert_eq!(seen(&picture(vec![dot(fill)], &dark()), MIDDLE), fill);
    }
    let masked = vec![square(1.0, Colour::GREY), square(0.3, Colour::WHITE)];
    assert_eq!(seen(&picture(masked, &dark()), MIDDLE), NIGHT);

    let number = Drawing::text(Text::new(MIDDLE, "3", 0.2));
    let ink = |drawings| picture(drawings, &dark()).drawings().last().unwrap().fill.unwrap();
    assert_eq!(ink(vec![number.clone()]), dark().ink);
    assert_eq!(ink(vec![dot(Colour::WHITE), number]), Colour::BLACK);
}

#[test]
fn rules_about_black_or_white_things_need_white_paper() {
    let needs = |text: &str, side: f32| {
        let drawings = vec![square(side, Colour::BLACK)];
        needs_white_paper(&Draft { text: Some(text.to_owned()), ..draft(drawings) })
    };
    assert!(needs("Digits on BLACK lines are odd.", 0.3));
    assert!(needs("White circles count.", 0.8));
    assert!(!needs("White circles join consecutive digits.", 0.3));
    assert!(!needs("Black dots and white dots are all given.", 0.8));
}

#[test]
fn a_change_repaints_only_its_own_place() {
    let with = |digit: &str| {
        let mut picture = picture(vec![square(3.0, Colour::GREY)], &dark());
        picture.add(Drawing::text(Text::new(point(2.5, 2.5), digit, 0.7)));
        picture
    };
    let mut kept = raster(&with("1"));
    assert_eq!(kept.update(&with("1")), []);
    let patch = kept.update(&with("8")).into_iter().exactly_one().unwrap();
    assert!(patch.left() >= 100 && patch.right() <= 150, "{patch:?}");
    let fresh = raster(&with("8"));
    let gaps = kept.pixmap().data().iter().zip(fresh.pixmap().data()).map(|(a, b)| a.abs_diff(*b));
    assert!(gaps.max().unwrap() < 20);
    assert_ne!(kept.pixmap(), raster(&with("1")).pixmap());
}

#[test]
fn fog_cuts_lines_and_shapes_where_it_begins() {
    let fogged = (0..4).cartesian_product(2..4).map(|(row, col)| Cell::new(row, col)).collect();
    let furthest = |drawing: Drawing| {
        let picture = Picture::new(&draft(vec![drawing]), &fogged, &Palette::of_setters());
        let kept = picture.drawings().into_iter().filter(|it| it.plane != Plane::Fog);
        kept.filter_map(outline::bounds).map(|it| it.high.col).reduce(f32::max)
    };
    let pill = Rectangle { width: 3.8, ..Rectangle::circle(point(1.5, 2.0), 0.8) };
    let line = vec![point(0.5, 0.5), point(0.5, 3.5), point(3.5, 3.5)];
    let curve = Form::Path(svg_path::read("M0.5 0.5 C5 1 5 3 0.5 3.5", 1.0).0);
    for drawing in [
        Drawing::shape(pill, Some(Colour::GREY), Some(Colour::BLACK)),
        Drawing::line(line, Colour::GREY, 0.1),
        Drawing::new(curve, Plane::Lines).stroked(Colour::GREY, 0.1),
    ] {
        assert!((2.0..2.4).contains(&furthest(drawing).unwrap()));
    }
    assert_eq!(furthest(Drawing::text(Text::new(point(0.5, 2.5), "a long secret", 0.5))), None);
}

#[test]
fn paths_are_read_as_browsers_read_them() {
    let ends = |text: &str| {
        let segments = svg_path::read(text, 32.0).0;
        segments.iter().filter_map(|it| it.points().last()).map(|at| (at.col, at.row)).collect_vec()
    };
    assert_eq!(ends("M0 0l64.0.0.0 64"), [(0.0, 0.0), (2.0, 0.0), (2.0, 2.0)]);
    assert_eq!(ends("M32e-0 0V32 oops"), [(1.0, 0.0), (1.0, 1.0)]);
    let circle = svg_path::read("M0 1a1 1 0 0 0 2 0a1 1 0 0 0 -2 0", 1.0).0;
    assert!(circle.iter().any(|it| matches!(it, Segment::Curve(_))));
    let radii = outline::flattened(&circle).concat().into_iter();
    assert!(
        radii.map(|at| geometry::distance(at, point(1.0, 1.0))).all(|it| (it - 1.0).abs() < 0.02)
    );
}

#[test]
fn a_border_goes_round_holes_too() {
    let ring = (0..3).cartesian_product(0..3).filter(|&it| it != (1, 1));
    let ring = ring.map(|(row, col)| Cell::new(row, col)).collect_vec();
    let loops = outline::flattened(&outline::border(&ring, 0.25));
    let corners = loops.into_iter().map(|it| Bounds::around(it).unwrap().low.row).collect_vec();
    assert_eq!(corners, [0.25, 0.75]);
}

#[test]
fn drawings_past_the_limits_are_left_out_and_counted() {
    let veils = vec![square(30.0, Colour::GREY.faded(0.1)); 500];
    let picture = picture(veils, &Palette::of_setters());
    assert!(picture.drawings().len() < 50 && picture.drawings().len() + picture.left_out == 500);
    assert!(picture.bounds.size().col <= 4.0 + 2.0 * WIDEST_MARGIN);
}

#[test]
fn a_character_that_the_font_lacks_gets_a_stand_in_of_its_own() {
    let look = |text: &str| font::outlines(&Text::new(MIDDLE, text, 0.5));
    assert!(!look("🍌").is_empty() && look("🍌") != look("🍎") && look("和") != look("差"));
    assert_eq!(look("→\u{fe0f}"), look("→"));
}

#[test]
fn a_styled_letter_is_set_as_a_plain_one() {
    let set = |text: &str| font::outlines(&Text::new(MIDDLE, text, 0.3));
    assert_eq!(set("𝐒𝐮𝐦 𝟏𝟐"), set("Sum 12"));
}

#[test]
fn a_cage_leaves_a_gap_for_its_total_and_the_ground_beneath() {
    let cage = Drawing::cage(vec![Cell::new(1, 1), Cell::new(1, 2)], Some("11".to_owned()));
    let label = outline::text_bounds(&outline::cage_label(&cage).unwrap());
    let parts = outline::parts(&cage, Colour::WHITE);
    let [outline::Content::Path(rim), outline::Content::Text(_)] =
        parts.iter().map(|part| &part.content).collect_vec()[..]
    else {
        panic!("a cage is an outline and a text");
    };
    let points = outline::flattened(rim).concat();
    assert_eq!(points.len(), 5);
    assert!(points[0].col > label.high.col && points[4].row > label.high.row);
}
