use itertools::iproduct;
use ratatui::layout::Position;

use super::*;
use crate::grid::Edge;
use crate::picture::geometry::Bounds;
use crate::puzzle::{Point, centre_of, point};
use crate::ui::aim::{Aim, GridPoint, Hit};

const CHARACTER: CharacterSize = CharacterSize { width: 10, height: 19 };

fn fit(size: u8, room: Rect, character: CharacterSize, sizing: Sizing) -> Option<PixelGeometry> {
    let shape = Shape::square(size);
    PixelGeometry::fit(shape, Bounds::of_grid(shape).grown(0.5), room, character, sizing)
}

/// Points the mouse at where the picture has `place`.
fn aim(geometry: &PixelGeometry, place: Point, is_by_pixel: bool) -> Aim {
    let (viewport, area) = (geometry.viewport(), geometry.area());
    let x = (viewport.origin[0] + place.col * viewport.cell[0]) / geometry.across.character;
    let y = (viewport.origin[1] + place.row * viewport.cell[1]) / geometry.down.character;
    let at = Position::new(area.x + x as u16, area.y + y as u16);
    geometry.aim(at, is_by_pixel.then_some(point(y.fract(), x.fract())))
}

#[test]
fn the_board_fills_its_room_with_square_cells_at_any_size_of_character() {
    let characters = [(6, 13), (10, 19), (9, 22), (20, 38)];
    for ((width, height), room) in iproduct!(characters, [(57, 22), (97, 38), (60, 70)]) {
        let (character, room) = (CharacterSize { width, height }, Rect::new(3, 1, room.0, room.1));
        let geometry = fit(9, room, character, Sizing::Fitted).unwrap();
        let (area, viewport) = (geometry.area(), geometry.viewport());
        assert!(!geometry.scrolls() && room.union(area) == room);
        assert!(area.width + 1 >= room.width || area.height + 1 >= room.height, "{area} in {room}");
        assert_eq!(viewport.cell[0], viewport.cell[1]);
        assert_eq!(viewport.width, u32::from(area.width) * width);
        assert_eq!(viewport.height, u32::from(area.height) * height);
    }
}

#[test]
fn the_mouse_finds_cells_edges_corners_and_the_margin() {
    for (rows, is_by_pixel) in iproduct!(22..60, [true, false]) {
        let geometry = fit(9, Rect::new(3, 1, 200, rows), CHARACTER, Sizing::Fitted).unwrap();
        let hit = |row, col| aim(&geometry, point(row, col), is_by_pixel).hit();
        let (cell, right, below) = (Cell::new(4, 2), Cell::new(4, 3), Cell::new(5, 2));
        assert_eq!(hit(4.5, 2.5), Some(Hit::Cell(cell)), "{rows} rows");
        assert_eq!(hit(4.5, 3.0), Edge::between(cell, right).map(Hit::Edge), "{rows} rows");
        assert_eq!(hit(5.0, 2.5), Edge::between(cell, below).map(Hit::Edge), "{rows} rows");
        assert_eq!(hit(5.0, 3.0), Some(Hit::Corner(GridPoint { row: 5, col: 3 })), "{rows} rows");
        let margin = aim(&geometry, point(4.5, -0.4), is_by_pixel);
        assert!(margin.is_in_view && margin.hit().is_none());
        assert!(!geometry.aim(Position::new(u16::MAX, 5), None).is_in_view);
    }
}

#[test]
fn in_any_window_the_cursor_is_in_view_and_scrolling_is_sparing() {
    let rooms = iproduct!((0..70).step_by(7), (0..32).step_by(3), [Sizing::Fitted, Sizing::Zoomed]);
    let fitted = rooms.filter_map(|(w, h, it)| fit(16, Rect::new(3, 1, w, h), CHARACTER, it));
    let mut scrolling = 0;
    for geometry in fitted {
        scrolling += usize::from(geometry.scrolls());
        let mut previous = geometry;
        for cursor in Shape::square(16).cells() {
            previous = geometry.follow(cursor, Some(&previous));
            assert_eq!(geometry.follow(cursor, Some(&previous)), previous);
            for corner in [-0.45, 0.45].map(|by| centre_of(cursor) + point(by, by)) {
                assert_eq!(aim(&previous, corner, true).cell(), Some(cursor), "{previous:?}");
            }
        }
    }
    assert!(scrolling > 50);
}
