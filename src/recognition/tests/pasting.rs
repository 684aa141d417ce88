//! Grids and links as people paste them.

use itertools::Itertools;

use super::{Pad, clues, imported};
use crate::formats::links::{LinkError, Pasted, classify};
use crate::grid::{Cell, DigitSet, Regions};
use crate::puzzle::Draft;
use crate::recognition::import;

/// Its last column and its fifth row are empty.
const GRID: &str =
    "3...6..1.....9......135..7..1...7.3...........345.2...15....8..48.........781....";
const SOLVED: &str =
    "379264518865791342241358976618947235592136487734582169156479823483625791927813654";

fn figures(draft: &Draft) -> String {
    let figure = |digit: u8| char::from_digit(digit.into(), 36).unwrap().to_ascii_uppercase();
    draft.givens.iter().map(|(_, given)| given.map_or('.', |it| figure(it.get()))).collect()
}

/// Each row of a grid, written by `row` from its cells.
fn laid_out(grid: &str, blank: &str, row: impl Fn(usize, Vec<String>) -> String) -> String {
    let cells = grid.chars().map(|it| it.to_string().replace('.', blank)).collect_vec();
    let rows = cells.chunks(cells.len().isqrt()).enumerate();
    rows.map(|(index, cells)| row(index, cells.to_vec()) + "\n").collect()
}

fn joined(blank: &str, gap: &str) -> String {
    laid_out(GRID, blank, |_, cells| cells.join(gap))
}

fn ruled(blank: &str, gap: &str, [left, bar, right]: [&str; 3], ruling: &str) -> String {
    laid_out(GRID, blank, |index, cells| {
        let above = if index % 3 == 0 { format!("{ruling}\n") } else { String::new() };
        format!("{above}{left}{}{right}", cells.chunks(3).map(|it| it.join(gap)).join(bar))
    })
}

#[test]
fn every_way_to_write_a_grid_reads_alike() {
    let (zeros, trimmed) =
        (GRID.replace('.', "0"), |text: String| text.lines().map(str::trim_end).join("\n"));
    let texts = [
        joined("", ","),
        joined("", ";"),
        joined("", "\t"),
        joined(" ", ", "),
        joined("", "\t").trim().to_owned(),
        joined("", ",").replace('\n', ",\n"),
        format!("Monday,,,,,,,,\na,b,c,d,e,f,g,h,i\n{},,,,,,,,\n", joined("", ",")),
        laid_out(GRID, "", |_, cells| cells.iter().map(|it| format!("\"{it}\"")).join(",")),
        laid_out(GRID, " ", |_, cells| format!("| {} |", cells.join(" | "))),
        joined("-", ""),
        joined("-", " "),
        joined("?", ""),
        joined("·", " "),
        ruled("-", " ", ["| ", " | ", " |"], "+-------+-------+-------+"),
        ruled(".", "", ["", "-", ""], ""),
        ruled(" ", " ", ["| ", " | ", " |"], "+-------+-------+-------+"),
        trimmed(ruled(" ", " ", ["  ", " | ", ""], "  ------+-------+------")),
        ruled(" ", " ", ["║ ", " │ ", " ║"], "╟───────┼───────┼───────╢"),
        format!("Puzzle 001\n2024-01-15\n{}Version 4.2\n12\n", joined("0", "")),
        format!("```\n{}```\nSolution:\n{SOLVED}", joined(".", " ")),
        format!("{}\n{}", joined(".", ""), laid_out(SOLVED, "", |_, cells| cells.concat())),
        format!("{}{GRID}", joined(".", " ")),
        format!(
            "  1 2 3 4 5 6 7 8 9\n{}",
            laid_out(GRID, ".", |n, it| format!("{} {}", n + 1, it.join(" ")))
        ),
        laid_out(GRID, ".", |n, it| format!("{} | {}", &"ABCDEFGHJ"[n..=n], it.join(" "))),
        format!("grid = [{}]", laid_out(GRID, "0", |_, cells| format!("[{}],", cells.join(", ")))),
        format!("{{{}}}", laid_out(GRID, "0", |_, cells| format!("{{{}}},", cells.join(",")))),
        joined("", ",").trim_end().replace('\n', ","),
        format!("{}\n{}\n{}", &GRID[..30], &GRID[30..60], &GRID[60..]),
        format!("00a1b2c3d4e5 {zeros}  2.3\n00f6a7b8c9d0 {}  2.6", "0".repeat(81)),
        format!("solution,puzzle\n{SOLVED},{zeros}"),
        format!("Try {zeros}."),
        format!(":0000:x:3+7+9{}:::", &GRID[3..]),
        format!("<opensudoku>\n<name>Set 1</name>\n<game data=\"{zeros}\"/>\n</opensudoku>"),
        format!("#Uhttps://sudokupad.app/abcdefghij\n{}", joined(".", "")),
        format!("https://www.sudokuwiki.org/sudoku.htm?bd={GRID}"),
        format!("https://example.org/play/{zeros}?level=2"),
        format!("sudokuexchange.com/play/?s={}\n{}", &zeros[..40], &zeros[40..]),
        format!("S9B{}", GRID.chars().map(|it| format!("0{it}").replace("0.", "ep")).join("")),
        "3x3:3c6b1e9f1_3_5b7b1c7a3k3_4_5a2c1_5d8b4_8i7_8_1d".to_owned(),
    ];
    for text in texts {
        let draft = import(&text).unwrap_or_else(|error| panic!("{error}:\n{text}"));
        assert_eq!(figures(&draft), GRID, "{text}");
        assert_eq!((Some(draft.grid.regions), draft.unchecked), (Regions::boxes(9), vec![]));
    }
}

#[test]
fn large_grids_have_letters_or_numbers() {
    for (size, high) in [(12_u32, 3), (16, 4)] {
        let digit = |at: u32| (at / size * (size / high) + at / size / high + at % size) % size;
        let grid = |spell: &dyn Fn(u32) -> String| {
            let cell = |at| if at % 5 < 2 { ".".to_owned() } else { spell(digit(at)) };
            (0..size * size).map(cell).collect_vec()
        };
        let figure = |number| char::from_digit(number, 36).unwrap().to_uppercase().to_string();
        let line = grid(&|digit| figure(digit + 1)).concat();
        let numbers = grid(&|digit| (digit + 1).to_string());
        let rows = |gap: &str| numbers.chunks(size as usize).map(|row| row.join(gap)).join("\n");
        let texts = [
            line.clone(),
            format!("A large one\n{}", laid_out(&line.to_lowercase(), "0", |_, it| it.concat())),
            laid_out(&grid(&|digit| figure(digit + 10)).concat(), ".", |_, it| it.join(" ")),
            rows(" "),
            rows(",").replace('.', ""),
            numbers.join(" "),
        ];
        for text in texts {
            assert_eq!(figures(&imported(&text)), line, "{text}");
        }
        let from_zero = grid(&figure).concat();
        let draft = imported(&from_zero);
        assert_eq!(figures(&draft), from_zero);
        assert_eq!(draft.grid.digits, DigitSet::span(0, size as u8 - 1));
    }
}

#[test]
fn pencil_marks_limit_their_cells() {
    let marks = |(index, given): (usize, char)| match (index, given) {
        (1, _) => "279".to_owned(),
        (_, '.') => "123456789".to_owned(),
        _ => given.to_string(),
    };
    let cells = GRID.chars().enumerate().map(marks).collect_vec();
    let in_place =
        |marks: &String| ('1'..='9').map(|it| if marks.contains(it) { it } else { '.' }).join("");
    let texts = [
        cells
            .chunks(9)
            .map(|row| format!(": {} |", row.join("  ").replace("279", "*279")))
            .join("\n"),
        cells.iter().map(in_place).join(""),
        cells.chunks(9).map(|row| row.iter().map(in_place).join("")).join("\n"),
        cells.chunks(9).map(|row| row.iter().map(in_place).join(" ")).join("\n"),
    ];
    for text in texts {
        let draft = imported(&text);
        assert_eq!(figures(&draft), GRID, "{text}");
        assert_eq!(clues(&draft), ["digits r1c2 digits=2,7,9"], "{text}");
    }
    assert_eq!(figures(&imported(&format!("{GRID}\n").repeat(9))), GRID);
}

#[test]
fn bars_or_givens_show_that_boxes_stand_upright() {
    let texts =
        ["1.|..|..\n".to_owned() + &"..|..|..\n".repeat(5), format!("6.......6{}", ".".repeat(27))];
    for text in texts {
        let grid = imported(&text).grid;
        assert_eq!(grid.same_region(Cell::new(0, 0), Cell::new(2, 1)), Some(true), "{text}");
    }
}

#[test]
fn solo_has_diagonals_jigsaws_and_cages() {
    assert_eq!(
        clues(&imported("2x2x:1o")),
        ["diagonal r1c1 r2c2 r3c3 r4c4", "diagonal r4c1 r3c2 r2c3 r1c4"]
    );
    let rows = "l____________";
    let draft = imported(&format!("4jk:p,{rows},{rows},10c10c10c10c"));
    assert_eq!(draft.grid.same_region(Cell::new(0, 0), Cell::new(0, 3)), Some(true));
    assert_eq!(clues(&draft)[3], "cage r4c1 r4c2 r4c3 r4c4 value=10");
}

#[test]
fn a_doubtful_grid_is_refused_with_the_cause() {
    let short_row = joined(".", "").replacen("135..7.", "135.7.", 1);
    let cases = [
        (short_row.clone(), "line 3 has 8 cells"),
        (short_row.replacen(".781", "..781", 1), "line 3 has 8 cells"),
        (format!("{short_row}Solution\n{SOLVED}"), "line 3 has 8 cells"),
        (format!("{}\n{SOLVED}", &GRID[1..]), "80 cells"),
        (joined("", ",").replacen(",,9", ",9", 1), "line 2 has 8 cells"),
        (joined(".", " ").lines().skip(1).join("\n"), "8 rows of 9 cells"),
        (joined(".", " ").replace('9', "q"), "r2c5 holds `q`"),
        (
            joined(" ", " ").replace("\n  ", "\n ").replace(&" ".repeat(16), "5"),
            "spaces do not show",
        ),
        ("1......\n".repeat(7), "7 by 7"),
        ("3x3db#529619113385357".to_owned(), "random seed"),
        ("3x3:3c6b1e".to_owned(), "do not fill"),
        (format!("https://www.sudokuwiki.org/jigsaw.aspx?shape=1&bd={GRID}"), "holds no puzzle"),
        ("Dear Ann,\nsee you on 12.3.2024.".to_owned(), "nonomino expects"),
    ];
    for (text, cause) in cases {
        let refusal = import(&text).map(|draft| figures(&draft)).expect_err(&text).to_string();
        assert!(refusal.contains(cause), "{refusal}:\n{text}");
    }
}

#[test]
fn a_link_opens_from_inside_a_text() {
    let pad = Pad::new("Killer cages apply.").cage("3", "r1c1 r1c2");
    let link = pad.link();
    let wrapped = |gap: &str| link.as_bytes().chunks(72).map(String::from_utf8_lossy).join(gap);
    let payload = link.rsplit_once("/scl").unwrap().1;
    let texts = [
        format!("Title\n{link}\nEnjoy! Video: https://example.org/watch?v=1"),
        format!("Play it ({link}), and tell me."),
        format!("[{}…]({link})", &link[..40]),
        format!("<a href=\"{link}?a=1&amp;b=2\">{link}</a>"),
        format!("[InternetShortcut]\r\nURL={link}\r\n"),
        format!("Ann wrote:\n> {}\nThanks.", wrapped("\r\n> ")),
        wrapped(" "),
        format!("The reply was\nscl{payload}"),
        format!("https://example.org/player/ctc{payload}"),
        format!("https://example.org/?puzzleid=scl{payload}"),
        format!("https://sudokupad.svencodes.com/puzzle/ctc{payload}"),
        format!(
            "https://example.org/out?q={}",
            link.replace('%', "%25").replace('/', "%2F").replace(':', "%3A")
        ),
    ];
    for text in texts {
        let draft = import(&text).unwrap_or_else(|error| panic!("{error}:\n{text}"));
        assert_eq!(clues(&draft), ["cage r1c1 r1c2 value=3"], "{text}");
    }
    let two = format!("{link} or https://sudokupad.app/abcdefghij");
    assert_eq!(import(&two).unwrap_err(), LinkError::SeveralLinks(2));
}

#[test]
fn a_short_link_ends_where_its_sentence_goes_on() {
    let texts = [
        "Try https://sudokupad.app/abcde12345.",
        "**sudokupad.app/abcde12345**\nEnjoy",
        "[https://sudokupad.app/abcde12345](https://sudokupad.app/abcde12345)",
        "https://sudokupad.app/abcde1\n2345",
        "https://cracking-the-cryptic.web.app/sudoku/abcde12345",
    ];
    for text in texts {
        assert_eq!(classify(text), Pasted::ShortId("abcde12345".into()), "{text}");
    }
}

#[test]
fn a_puzzle_file_is_not_searched_for_links_or_grids() {
    let file = format!("source = \"https://sudokupad.app/abcde12345\ngivens = '{GRID}'");
    assert_eq!(classify(&file), Pasted::NotALink);
}
