use ratatui::layout::Position;

use super::*;
use crate::ui::aim::{GridPoint, Hit};

fn fit(puzzle: &Puzzle, width: u16, height: u16) -> Geometry {
    CharacterBoard::new(puzzle).fit(Rect::new(3, 1, width, height)).unwrap()
}

#[test]
fn cells_grow_with_the_window() {
    let puzzle = puzzle("format = 1\nsize = 9");
    let scales = [(40, 22), (58, 22), (90, 38), (160, 53)].map(|(w, h)| fit(&puzzle, w, h).scale);
    assert_eq!(scales.map(|scale| (scale.across, scale.down)), [(4, 2), (6, 2), (8, 4), (10, 5)]);
    assert!(CharacterBoard::new(&puzzle).fit(Rect::new(0, 0, 14, 8)).is_err());
}

#[test]
fn zooming_gives_roomy_cells_that_scroll() {
    let mut board = CharacterBoard::new(&puzzle("format = 1\nsize = 9"));
    board.is_zoomed = true;
    let geometry = board.fit(Rect::new(0, 0, 57, 22)).unwrap().follow(cell("r9c9"), None);
    assert_eq!((geometry.scale, geometry.area()), (ROOMY, Rect::new(0, 0, 57, 22)));
    assert!(
        geometry.centre_of(cell("r9c9")).is_some() && geometry.centre_of(cell("r1c1")).is_none()
    );
}

#[test]
fn the_mouse_finds_cells_edges_and_corners() {
    let puzzle = puzzle("format = 1\nsize = 9");
    let geometry = fit(&puzzle, 58, 22);
    let Position { x, y } = geometry.centre_of(cell("r2c3")).unwrap();
    let hit = |x, y| geometry.aim(Position { x, y }).hit();
    assert_eq!(hit(x + 2, y), Some(Hit::Cell(cell("r2c3"))));
    assert_eq!(hit(x + 3, y), Some(Hit::Edge(edge("r2c3", "r2c4"))));
    assert_eq!(hit(x, y - 1), Some(Hit::Edge(edge("r1c3", "r2c3"))));
    assert_eq!(hit(x - 3, y + 1), Some(Hit::Corner(GridPoint { row: 2, col: 2 })));
    assert_eq!(hit(x, y - 3), Some(Hit::Cell(cell("r1c3"))));
    assert_eq!(hit(x, y - 4), None);
    assert_eq!(hit(u16::MAX, u16::MAX), None);

    let along =
        |row, col| GridPoint { row: 2, col: 0 }.edge_to(GridPoint { row, col }, puzzle.grid.shape);
    assert_eq!(along(2, 1), Some(edge("r2c1", "r3c1")));
    assert_eq!((along(3, 0), along(3, 1)), (None, None));
}

#[test]
fn a_large_grid_scrolls_no_more_than_it_must() {
    let puzzle = puzzle("format = 1\nsize = 16");
    let start = fit(&puzzle, 50, 16).follow(cell("r1c1"), None);
    let follow = |name, previous| fit(&puzzle, 50, 16).follow(cell(name), Some(previous));
    assert_eq!(follow("r3c3", &start), start);
    let far = follow("r16c16", &start);
    assert_eq!(follow("r15c14", &far), far);
    insta::assert_snapshot!(unmarked(&puzzle, |scene| {
        glyphs(&render(&scene, &far, &Theme::plain(), far.area()))
    }));
}

#[test]
fn in_any_window_the_cursor_is_in_view_and_under_the_mouse() {
    let puzzle = sample("outside");
    let theme = Theme::default();
    let mut board = CharacterBoard::new(&puzzle);
    for (width, height) in itertools::iproduct!((0..70).step_by(3), 0..32) {
        board.is_zoomed = (width + height) % 2 == 0;
        let area = Rect::new(3, 1, width, height);
        let geometry = match board.fit(area) {
            Ok(geometry) => geometry,
            Err(error) => {
                assert!(width < error.needs.width || height < error.needs.height);
                continue;
            }
        };
        assert_eq!(geometry.area().intersection(area), geometry.area());
        let mut previous = geometry;
        for cursor in puzzle.grid.cells() {
            previous = geometry.follow(cursor, Some(&previous));
            let centre = previous.centre_of(cursor);
            assert_eq!(centre.and_then(|at| previous.aim(at).cell()), Some(cursor), "in {area}");
        }
        unmarked(&puzzle, |scene| render(&scene, &previous, &theme, area));
    }
}
