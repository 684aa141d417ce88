//! Whole files: what reads alike, what reads back, and what each mistake is told.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::formats::text::with_plain_lines;
use crate::grid::{Cell, CellMap, Digit, Position, Regions};
use crate::puzzle::{Draft, Puzzle};

const TIDY: &str = r#"format = 1
title = "Tidy"
size = 4
regions = "chaos"
givens = """
1...
..2.
....
...4
"""

[[rule]]
kind = "roles"
special = "bishop"

[[rule]]
kind = "cage"
cells = "r1c1 r1c2"
value = 7
"#;

/// Everything that only an imported puzzle has.
const IMPORTED: &str = r##"format = 1
title = "Say \"hi\" \\ é"
author = "Somebody"
source = "A book"
text = """
Two
lines"""
unchecked = [
    "the blue line",
]
width = 3
height = 2
digits = [0, 1, 12]
latin = false
holes = "r2c3"
uneven-regions = true
regions = """
AA.
B..
"""
givens = """
 0  . 12
 .  .  .
"""

[[rule]]
kind = "cage"
cells = "r1c1 r2c1"
repeats = true
inferred = true

[[drawing]]
kind = "line"
points = [[0.5, -0.5], [1, 2.25]]
colour = "#0a0bff"
thickness = 0.125
arrowhead = true

[[drawing]]
kind = "shape"
centre = [1, 1]
width = 0.3
height = 2
round = true
angle = 45.0
outline = "#000000"

[[drawing]]
kind = "text"
centre = [-0.5, 0.5]
text = "17"
size = 0.4

[[drawing]]
kind = "cage"
cells = "r1c2 r1c3"
label = "?"

[fog]
lit = "r1c1"

[[fog.trigger]]
cells = "r1c2"
lights = "r2c1 r2c2"

[solution]
sealed = "AAEMAf//"
"##;

const POSITION: &str = r#"digits = """
.3..
....
....
....
"""
regions = """
AA..
..b.
....
....
"""
walls = [
    "r3c3 r3c4",
]
joins = [
    "r3c1 r4c1",
]

[choices.bishop]
r2c2 = 1
r4c1 = 0
"#;

fn puzzle(text: &str) -> Puzzle {
    read_puzzle(text, "p.toml").unwrap_or_else(|error| panic!("{error}"))
}

fn position(text: &str) -> Result<Position, FileError> {
    read_position(text, "q.toml", &puzzle(TIDY))
}

#[test]
fn files_are_written_as_they_were_read() {
    for text in [TIDY, IMPORTED] {
        assert_eq!(write_puzzle(&puzzle(text)), text);
    }
    assert_eq!(write_position(&position(POSITION).unwrap(), &puzzle(TIDY)), POSITION);
}

#[test]
fn zero_is_a_digit_only_where_the_puzzle_has_one() {
    let corner = Cell::new(0, 0);
    assert_eq!(puzzle(IMPORTED).givens[corner], Digit::new(0));
    assert_eq!(puzzle(&TIDY.replace("1...", "0...")).givens[corner], None);
}

#[test]
fn a_file_as_people_type_it_reads_like_a_tidy_one() {
    let typed = "\u{feff}Title = 'Tidy'  \nSIZE = 4\nRegions = \" Chaos \"\ngivens = '''\n\
        \t+-----+-----+\n  | 1 0 | 0 0 |\n  │ . . │ 2 . │\n  |-----+-----|\n\n_,_,_,_\n  ..  .4 '''\n\
        [[Rule]]\nKind = 'Roles '\nSpecial = ' Bishop'\n\
        [[Rule]]\nVALUE = 7\nkind = 'CAGE'\ncells = ' R1C1,r1C2, '";
    for ending in ["\n", "\r\n", "\r"] {
        assert_eq!(write_puzzle(&puzzle(&typed.replace('\n', ending))), TIDY);
    }
    let pasted = format!("```toml\n{}```", TIDY.replace(" = ", "\u{a0}=\u{200b} "));
    assert_eq!(write_puzzle(&puzzle(&pasted)), TIDY);
    let listed = TIDY.replace("\"r1c1 r1c2\"", "[\"r1c1\", \"r1c2\"]");
    assert_eq!(write_puzzle(&puzzle(&listed)), TIDY);
}

#[test]
fn large_grids_read_back() {
    let rows = format!("12 . 1 .........\n{}", "............\n".repeat(11));
    let twelve = puzzle(&format!("size = 12\ngivens = '''{rows}'''"));
    assert_eq!(twelve.givens.filled().map(|(_, digit)| digit.get()).collect::<Vec<_>>(), [12, 1]);
    assert_eq!(puzzle(&write_puzzle(&twelve)).givens, twelve.givens);

    let mut many = Draft::new(twelve.grid.clone());
    let domino = |cell: Cell| Some((cell.row, cell.col / 2));
    let dominoes = CellMap::from_fn(many.grid.shape, domino);
    many.grid.regions = Regions::fixed(&dominoes);
    assert_eq!(puzzle(&write_puzzle(&many)).grid, many.grid);
}

#[test]
fn a_written_solution_is_sealed_and_keeps_its_regions() {
    let (digits, regions) = ("1234\n3421\n4312\n2143", "AABB\nAABB\nCCDD\nCCDD");
    let open = puzzle(&format!("{TIDY}[solution]\ndigits='''{digits}'''\nregions='''{regions}'''"));
    let written = write_puzzle(&open);
    assert!(!written.contains("3421") && !written.contains("AABB"), "{written}");
    assert!(open.solution.as_ref().is_some_and(|solution| solution.regions.is_some()));
    assert_eq!(puzzle(&written).solution, open.solution);
}

#[test]
fn control_codes_neither_come_in_nor_go_out() {
    let mut draft = puzzle(&TIDY.replace("Tidy", "a\\u001b[2J\\u009b")).draft().clone();
    assert_eq!(draft.title.as_deref(), Some("a[2J"));
    draft.title = Some("\x1b\u{9b}\"\"\"\n\\".to_owned());
    let written = write_puzzle(&draft);
    assert!(!written.contains(['\x1b', '\u{9b}']));
    assert_eq!(puzzle(&written).title.as_deref(), Some("\"\"\"\n\\"));

    let error = read_puzzle("\"\\u001b\u{9b}\" = 1", "\x1b").unwrap_err();
    assert!(!error.to_string().contains(['\x1b', '\u{9b}']), "{error:?}");
}

#[test]
fn an_error_shows_its_file_line_and_place() {
    let error = read_puzzle(&TIDY.replace("r1c2", "r1c5"), "p.toml").unwrap_err();
    let expected = r#"r1c5 is off the grid of 4 rows and 4 columns
  --> p.toml:18:15
   |
18 | cells = "r1c1 r1c5"
   |               ^^^^"#;
    assert_eq!(error.to_string(), expected);
}

/// Each case changes one thing in a sound file, and gives the line and the words to be told.
fn assert_told(
    sound: &str,
    read: impl Fn(&str) -> Option<FileError>,
    cases: &[(&str, &str, usize, &str)],
) {
    for &(from, to, line, words) in cases {
        let error = read(&sound.replacen(from, to, 1)).unwrap_or_else(|| panic!("{to} loads"));
        let report = error.to_string();
        assert!(
            report.contains(words) && report.contains(&format!(".toml:{line}:")),
            "{to}: {report}"
        );
    }
}

fn puzzle_error(text: &str) -> Option<FileError> {
    read_puzzle(text, "p.toml").err()
}

#[test]
fn mistakes_in_a_puzzle_are_named() {
    let map = |rows: &str| format!("'''\n{}'''", rows.replace(' ', "\n"));
    let (uneven, partial) = (map("AABB AABB CCDD CCDA"), map("AABB AABB CCDD CCD."));
    #[rustfmt::skip]
    assert_told(TIDY, puzzle_error, &[
        (TIDY, "# nothing", 1, "the file is empty"),
        ("format = 1", "format = 2\nnovelty = 1", 1, "format 2, which is newer"),
        (TIDY, "PK\x03\x04\0", 1, "not a text file"),
        ("format = 1", "format = 0", 1, "no such format"),
        ("\"Tidy\"", "\"Tidy", 2, "not valid TOML"),
        ("\"Tidy\"", "“Tidy”", 2, "curly quotes"),
        ("= 7", "= −7", 19, "typeset dash"),
        ("\"Tidy\"", "3", 2, "`title` must be text in quotes"),
        ("title", "titel", 2, "no key `titel`; did you mean `title`?"),
        ("title", "qqq", 2, "it takes format, title"),
        ("size = 4", "size = 4\nSize = 4", 4, "`Size` is given twice"),
        ("size = 4", "", 1, "a puzzle needs `size`"),
        ("size = 4", "size = 17", 3, "from 4 to 16"),
        ("size = 4", "size = '4'", 3, "without quotes"),
        ("size = 4", "size = 3", 3, "from 4 to 16"),
        ("size = 4", "size = 4\nwidth = 4", 4, "either `size`, or `width` and `height`"),
        ("size = 4", "width = 4\nheight = 33", 4, "from 1 to 32"),
        ("size = 4", "width = 4\nheight = 5", 5, "chaos needs a square grid"),
        ("size = 4\nregions = \"chaos\"", "size = 5", 3, "a 5x5 grid has no boxes"),
        ("\"chaos\"", "\"choas\"", 4, "did you mean `chaos`?"),
        ("\"chaos\"", &uneven, 4, "the region of r1c1 has 5 cells, not 4"),
        ("\"chaos\"", &partial, 4, "r4c4 is in no region"),
        ("givens", "digits", 5, "given digits go in `givens`"),
        ("..2.", "..2", 7, "row 2 of `givens` has 3 cells, not 4"),
        ("..2.\n", "", 5, "`givens` has 3 rows, not 4"),
        ("..2.", "..5.", 7, "`5` at r2c3 is not one of the digits 1 2 3 4"),
        ("\"cage\"", "\"cgae\"", 17, "no kind `cgae`; did you mean `cage`?"),
        ("kind = \"cage\"", "knd = \"cage\"", 17, "did you mean `kind`?"),
        ("kind = \"cage\"", "", 16, "a rule needs `kind`"),
        ("cells", "cels", 18, "did you mean `cells`?"),
        ("value", "valeu", 19, "did you mean `value`?"),
        ("r1c2", "b2", 18, "`b2` is not a cell"),
        ("\"r1c1 r1c2\"", "11", 18, "`cells` must be cells in quotes"),
        ("\"cage\"\ncells = \"r1c1 r1c2\"\nvalue = 7", "'duel-tie'\ncells = 'r1c1 r2c2'", 18, "share a side"),
        ("= 7", "= 7.5", 19, "`value` must be a whole number"),
        ("= 7", "= 99999999999999999999", 19, "too large"),
        ("\"bishop\"", "\"bishup\"", 14, "bishop"),
        (TIDY, "size = 4\n[rule]\nkind = 'kings'", 2, "with double brackets"),
        (TIDY, "size = 4\nrule = [1]", 2, "must be a table"),
    ]);
}

#[test]
fn mistakes_in_the_imported_parts_are_named() {
    #[rustfmt::skip]
    assert_told(IMPORTED, puzzle_error, &[
        ("[0, 1, 12]", "[0, 32]", 13, "from 0 to 31"),
        ("latin = false", "latin = 0", 14, "true or false"),
        (" .  .  .", " .  .  1", 23, "r2c3 is a hole"),
        (" 0  . 12", "0.12", 22, "put spaces between cells"),
        ("\"line\"", "\"lien\"", 33, "did you mean `line`?"),
        ("[1, 2.25]", "[1]", 34, "a point is [row, column]"),
        ("2.25", "nan", 34, "must be a number"),
        ("2.25", "1e9", 34, "within 1000 cells"),
        ("#0a0bff", "bleu", 35, "must be a colour"),
        ("text = \"17\"", "", 48, "this drawing needs `text`"),
        ("lights", "light", 64, "did you mean `lights`?"),
        ("AAEMAf//", "AAEM", 67, "sealed solution is damaged"),
        ("AAEMAf//", "AAEMAf8F", 67, "sealed solution is damaged"),
        ("sealed", "digits = ''\nsealed", 67, "either `sealed` or written out"),
    ]);
}

#[test]
fn mistakes_in_a_position_are_named() {
    #[rustfmt::skip]
    assert_told(POSITION, |text| position(text).err(), &[
        ("walls", "wall", 13, "did you mean `walls`?"),
        ("..b.", "..?.", 9, "`?` at r2c3 is not a letter"),
        ("r3c4", "r4c4", 14, "r3c3 and r4c4 share no side"),
        (" r3c4", "", 14, "each of `walls` is two cells"),
        ("[\n    \"r3c1 r4c1\",\n]", "\"r3c1 r4c1\"", 16, "`joins` must be a list"),
        ("bishop", "bishp", 20, "did you mean `bishop`?"),
        ("r2c2", "r2c9", 21, "off the grid"),
        ("r2c2 = 1", "r2c2 = 2", 21, "`bishop` is from 0 to 1"),
    ]);
}

#[test]
fn limits_are_refused_by_name() {
    let cases = [
        ("#".repeat(MAX_FILE_BYTES + 1), "limit of 4 MiB"),
        (format!("size = 4\n{}", "[[rule]]\n".repeat(10_001)), "limit is 10000"),
        (format!("size = {}", "[".repeat(100_000)), "nested"),
        (format!("{}b = 1", "a.".repeat(100_000)), "nested"),
    ];
    for (text, words) in cases {
        let report = puzzle_error(&text).unwrap().to_string();
        assert!(report.contains(words) && report.len() < 1000, "{report}");
    }
}

/// A sound file with some stretches cut out and scraps of TOML put in their place.
fn mangled(sound: &'static str) -> impl Strategy<Value = String> {
    let scrap = r#"(["'\[\]=.,\\\n -]|[0-9]{1,3}|r[0-9]c[0-9]|é|\x1b|true){0,3}"#;
    prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, scrap), 1..3).prop_map(
        |edits| {
            let mut letters: Vec<char> = sound.chars().collect();
            for (at, length, scrap) in edits {
                let start = at.index(letters.len());
                letters.splice(start..letters.len().min(start + length), scrap.chars());
            }
            letters.into_iter().collect()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn a_mangled_puzzle_is_refused_or_reads_back(text in mangled(TIDY).boxed().prop_union(mangled(IMPORTED).boxed())) {
        if let Ok(read) = read_puzzle(&text, "p.toml") {
            let written = write_puzzle(&read);
            prop_assert_eq!(write_puzzle(&puzzle(&written)), written);
        }
    }

    #[test]
    fn a_mangled_position_is_refused_or_reads_back(text in mangled(POSITION)) {
        if let Ok(read) = position(&text) {
            prop_assert_eq!(position(&write_position(&read, &puzzle(TIDY))), Ok(read));
        }
    }
}

#[test]
fn the_documented_examples_load() {
    let page = with_plain_lines(include_str!("../../../docs/files.md"));
    let blocks = page.split("```toml").skip(1).filter_map(|rest| rest.split("```").next());
    let [duel, played, imported] = blocks.collect::<Vec<_>>()[..] else { panic!("three blocks") };
    assert_eq!(read_position(played, "q.toml", &puzzle(duel)).unwrap().walls.len(), 1);
    assert_eq!(puzzle(imported).drawings.len(), 1);
}
