//! Grids of digits alone: one line, .sdk, .ss and .sdm files, and SudokuPad's `scf`.

use itertools::Itertools;

use crate::formats::links::LinkError;
use crate::formats::links::scene::Scene;
use crate::formats::text::printable;
use crate::grid::{Cell, Digit, DigitSet, Grid, Regions};
use crate::picture::geometry::diagonal;

/// The sizes that have boxes, and digits of one character.
const SIZES: [u8; 4] = [4, 6, 8, 9];

/// Whether a text is meant as a grid, though it may have the wrong number of cells.
pub fn is_grid(text: &str) -> bool {
    entries(text).is_some_and(|entries| entries.len() >= 16)
}

/// The cells of the first grid in a text, with 0 for a blank.
fn entries(text: &str) -> Option<Vec<u8>> {
    let is_ruling =
        |line: &str| line.contains("--") && !line.contains(|it: char| it.is_ascii_digit());
    let lines = text.split(['\n', '\r']).map(str::trim).take_while(|&line| line != "[State]");
    let lines = lines.filter(|line| !line.starts_with(['#', '[']) && !is_ruling(line));
    let entry = |letter: char| match letter {
        '.' | 'x' | 'X' | '*' | '_' => Some(0),
        _ => letter.to_digit(10).map(|digit| digit as u8),
    };
    let mut entries = Vec::new();
    for line in lines {
        // Collections have a puzzle to a line, often with a remark after it.
        let first_word = line.split([' ', '\t', ',', ';']).next().unwrap_or_default();
        let line = if first_word.len() == 81 { first_word } else { line };
        let letters = line.chars().filter(|&it| !it.is_whitespace() && !"|!+-,".contains(it));
        entries.extend(letters.map(entry).collect::<Option<Vec<u8>>>()?);
        if line.len() == 81 && entries.len() == 81 {
            break;
        }
    }
    Some(entries)
}

pub fn read(text: &str) -> Result<Scene, LinkError> {
    let mut scene = classic(&entries(text).ok_or(LinkError::NotALink)?)?;
    let header = |mark: &str| {
        let line = text.split(['\n', '\r']).find_map(|line| line.trim().strip_prefix(mark))?;
        Some(printable(line).trim().to_owned()).filter(|line| !line.is_empty())
    };
    (scene.author, scene.title) = (header("#A"), header("#D"));
    Ok(scene)
}

fn classic(entries: &[u8]) -> Result<Scene, LinkError> {
    let fits = |&size: &u8| {
        usize::from(size * size) == entries.len() && entries.iter().all(|&entry| entry <= size)
    };
    let size = SIZES.into_iter().find(fits).ok_or(LinkError::CellCount(entries.len()))?;
    let mut scene = Scene::new(size.into(), size.into())?;
    scene.digits = Some(DigitSet::span(1, size));
    scene.regions =
        Grid::square(size, Regions::boxes(size).unwrap_or(Regions::None)).fixed_regions();
    for (cell, &entry) in scene.canvas.cells().zip(entries) {
        scene.givens[cell] = Digit::new(entry).filter(|_| entry != 0);
    }
    Ok(scene)
}

/// Reads what follows `scf`: each character is a digit and some blanks, and then come flags.
pub fn compact(text: &str) -> Result<Scene, LinkError> {
    let mut letters = text.chars().peekable();
    let mut entries: Vec<u8> = Vec::new();
    while let Some(letter) = letters.next_if(|&letter| letter != '*' && entries.len() < 81) {
        let alphabet = ('0'..='9').chain('A'..='Z').chain('a'..='x');
        let number = alphabet.zip(0..).find_map(|(it, number)| (it == letter).then_some(number));
        let number: u8 = number.ok_or(LinkError::StrayCharacter(letter))?;
        entries.push(number % 10);
        entries.extend((0..number / 10).map(|_| 0));
    }
    entries.resize(81, 0);
    let mut scene = classic(&entries)?;
    let mut flags = Vec::new();
    while let Some(flag) = letters.next() {
        let mut words = String::new();
        while let Some(letter) = letters.next_if(|_| matches!(flag, 't' | 'a')) {
            if letter == '*' && letters.next_if_eq(&'*').is_none() {
                break;
            }
            words.push(letter);
        }
        flags.push((flag, printable(&words)));
    }
    for (flag, words) in flags.into_iter().unique_by(|flag| flag.0) {
        match flag {
            '*' => {}
            't' => scene.title = Some(words),
            'a' => scene.author = Some(words),
            _ => scene.attempt("a flag", |scene| extra_houses(scene, flag)),
        }
    }
    Ok(scene)
}

fn extra_houses(scene: &mut Scene, flag: char) -> Option<()> {
    let window = |(top, left): (u8, u8)| {
        let cells = (top..top + 3).cartesian_product(left..left + 3);
        cells.map(|(row, col)| Cell::new(row, col)).collect()
    };
    let (kind, houses) = match flag {
        'x' => ("diagonal", [false, true].map(|rising| diagonal(scene.canvas, rising)).to_vec()),
        'w' => ("extra-region", [(1, 1), (1, 5), (5, 1), (5, 5)].map(window).to_vec()),
        _ => return None,
    };
    houses.into_iter().try_for_each(|cells| scene.name(kind, cells, []))
}
