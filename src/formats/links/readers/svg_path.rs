//! SVG paths, roughly: a curve becomes the straight line between its ends.

use crate::puzzle::Point;

/// The strokes of a path, in the path's own units.
pub fn strokes(path: &str) -> Vec<Vec<Point>> {
    let mut strokes: Vec<Vec<Point>> = Vec::new();
    let mut pen = Point { row: 0.0, col: 0.0 };
    let is_command = |letter: char| letter.is_ascii_alphabetic() && letter != 'e';
    for (command, arguments) in path.matches(is_command).zip(path.split(is_command).skip(1)) {
        let spaced = arguments.replace('-', " -").replace(',', " ");
        let numbers = spaced.split_whitespace().filter_map(|number| number.parse::<f32>().ok());
        let numbers: Vec<f32> = numbers.filter(|number| number.abs() < 1e5).collect();
        let name = command.to_ascii_uppercase();
        let arity = match name.as_str() {
            "H" | "V" => 1,
            "S" | "Q" => 4,
            "C" => 6,
            "A" => 7,
            _ => 2,
        };
        if name == "M" || strokes.is_empty() {
            strokes.push(Vec::new());
        }
        let Some(stroke) = strokes.last_mut() else { continue };
        for step in numbers.chunks_exact(arity) {
            let base = if name == command { Point { row: 0.0, col: 0.0 } } else { pen };
            match *step {
                [x] if name == "H" => pen.col = base.col + x,
                [y] => pen.row = base.row + y,
                [.., x, y] => pen = Point { row: base.row + y, col: base.col + x },
                [] => {}
            }
            stroke.push(pen);
        }
        if name == "Z" {
            stroke.extend(stroke.first().copied());
        }
    }
    strokes
}

#[test]
fn follows_absolute_and_relative_commands() {
    let found = strokes("M1 2h3V5c0 0 0 0-1,1Z m1 1 L0 0");
    let pairs = |stroke: &Vec<Point>| stroke.iter().map(|p| (p.col as u8, p.row as u8)).collect();
    let found: Vec<Vec<(u8, u8)>> = found.iter().map(pairs).collect();
    assert_eq!(found, [vec![(1, 2), (4, 2), (4, 5), (3, 6), (1, 2)], vec![(4, 7), (0, 0)]]);
}
