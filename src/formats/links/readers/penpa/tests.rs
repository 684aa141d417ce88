//! Links made as Penpa+ makes them.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::formats::links::contents::LinkContents;
use crate::formats::links::{LinkError, Pasted, classify, read};
use crate::grid::{Cell, Grid, Regions, names};
use crate::puzzle::{Form, cell_under};
use crate::recognition::import;

const ANSWER: &str = "1234341221434321";
/// The numbered cells in a row of a 4x4 canvas, and in all.
const STRIDE: i64 = 8;
const AREA: i64 = 64;

fn centre(name: &str) -> i64 {
    let cell: Cell = name.parse().unwrap();
    (i64::from(cell.row) + 2) * STRIDE + i64::from(cell.col) + 2
}

/// The key of the edge on the right of a cell, or below it.
fn edge(name: &str, is_below: bool) -> String {
    let corner = AREA + centre(name);
    format!("{},{corner}", corner - if is_below { 1 } else { STRIDE })
}

fn quarter(name: &str, corner: i64) -> i64 {
    4 * AREA + 4 * centre(name) + corner
}

fn boxes() -> Vec<String> {
    (1..=4)
        .flat_map(|it| [edge(&format!("r{it}c2"), false), edge(&format!("r2c{it}"), true)])
        .collect()
}

fn packed(text: &str) -> String {
    BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 6))
}

fn cells() -> impl Iterator<Item = String> {
    Grid::square(4, Regions::None).shape.cells().map(|cell| cell.to_string())
}

#[derive(Clone)]
struct Penpa {
    grid: &'static str,
    view: &'static str,
    rules: &'static str,
    question: Value,
    answer_layer: Value,
    board: Vec<String>,
}

impl Penpa {
    fn blank(rules: &'static str) -> Self {
        let (question, answer_layer, board) = (json!({}), Value::Null, cells().collect());
        Self { grid: "square", view: "0,1,1", rules, question, answer_layer, board }
    }

    fn new(rules: &'static str) -> Self {
        boxes().into_iter().fold(Self::blank(rules), |it, key| it.with("lineE", key, json!(2)))
    }

    fn with(mut self, table: &str, key: impl ToString, value: Value) -> Self {
        self.question[table][key.to_string()] = value;
        self
    }

    fn paths(mut self, list: &str, paths: &[&str]) -> Self {
        let path = |path: &&str| path.split_whitespace().map(centre).collect::<Value>();
        self.question[list] = paths.iter().map(path).collect();
        self
    }

    fn link(&self) -> String {
        let Self { grid, view, rules, question, answer_layer, .. } = self;
        let numbers = [0].into_iter().chain(self.board.iter().map(|it| centre(it)));
        let board: Value = numbers.tuple_windows().map(|(a, b)| b - a).collect();
        let text = format!(
            "{grid},4,4,38,{view},190,190,27,27,0,0,0,0,Title: Lazy%2C dozy,Author: Zed,,{rules},OFF,\
             false\n[0,0,0,0]\n[\"1\",\"2\",\"1\"]~\"sudoku\"\n{question}\n{answer_layer}\n{board}"
        );
        let text = text.replace('z', "zZ").replace("\"lineE\"", "zE").replace("null", "zO");
        format!("https://example.org/penpa-edit/#m=solve&p={}", packed(&text))
    }

    fn answered(&self, edges: &[String]) -> String {
        let digits =
            cells().zip(ANSWER.chars()).map(|(cell, it)| format!("{},{it}", centre(&cell)));
        let edges = edges.iter().map(|key| format!("{key},1")).collect_vec();
        let answer = json!([[], [], edges, [], digits.collect_vec(), []]);
        format!("{}&a={}", self.link(), packed(&answer.to_string()))
    }

    fn contents(&self) -> LinkContents {
        read(&self.link()).unwrap()
    }
}

fn solution(contents: &LinkContents) -> Option<String> {
    Some(contents.solution.as_ref()?.iter().filter_map(|(_, it)| it.digit()).join(""))
}

/// The cells that each line and each cage lies on, with any label.
fn drawn(contents: &LinkContents) -> Vec<String> {
    let described = contents.drawings.iter().filter_map(|drawing| match &drawing.form {
        Form::Line { points, .. } => {
            Some(points.iter().filter_map(|&at| cell_under(contents.canvas, at)).join(" "))
        }
        Form::Cage { cells, label, .. } => Some(format!("{} {label:?}", names(cells))),
        _ => None,
    });
    described.sorted().collect()
}

#[test]
fn reads_words_givens_and_regions() {
    let penpa = Penpa::new("a<b%2C and <b>c</b> %2F d%2DSo on.<br>Amazing");
    let contents = penpa.with("number", centre("r2c3"), json!(["1", 1, "1"])).contents();
    assert_eq!(
        (contents.title.as_deref(), contents.author.as_deref()),
        (Some("Lazy, dozy"), Some("Zed"))
    );
    assert_eq!(contents.text.as_deref(), Some("a<b, and c = d\nSo on.\nAmazing"));
    assert_eq!(
        contents.givens.filled().map(|(cell, it)| format!("{cell}={it}")).join(" "),
        "r2c3=1"
    );
    assert_eq!(contents.regions, Grid::square(4, Regions::boxes(4).unwrap()).fixed_regions());
    assert_eq!(contents.drawings, []);
}

#[test]
fn joins_steps_into_lines_and_goes_straight_over_a_crossing() {
    let steps = ["r2c2 r2c3", "r1c2 r2c2", "r2c1 r2c2", "r2c3 r3c4", "r2c2 r3c2"];
    let key = |step: &str| step.split(' ').map(centre).join(",");
    let penpa = steps.iter().fold(Penpa::new(""), |it, step| it.with("line", key(step), json!(3)));
    assert_eq!(drawn(&penpa.contents()), ["r1c2 r2c2 r3c2", "r2c1 r2c2 r2c3 r3c4"]);
}

#[test]
fn finds_a_cage_in_its_dashes_and_skips_deleted_ones() {
    let ring = [
        ("r3c1", 0),
        ("r3c1", 1),
        ("r3c2", 0),
        ("r3c2", 1),
        ("r3c2", 3),
        ("r3c2", 2),
        ("r3c1", 3),
        ("r3c1", 2),
    ];
    let dashes =
        ring.map(|(cell, corner)| quarter(cell, corner)).into_iter().circular_tuple_windows();
    let penpa =
        dashes.fold(Penpa::new(""), |it, (a, b)| it.with("cage", format!("{a},{b}"), json!(10)));
    let penpa = penpa.with("numberS", quarter("r3c1", 0), json!([" 3", 1]));
    let contents = penpa.paths("killercages", &["", "r1c2 r1c1"]).contents();
    assert_eq!(drawn(&contents), ["r1c1 r1c2 None", "r3c1 r3c2 Some(\"3\")"]);
}

#[test]
fn a_turned_or_mirrored_view_is_the_puzzle() {
    for (view, expected) in [("90,1,1", "r2c4"), ("0,-1,1", "r1c3"), ("180,1,-1", "r1c3")] {
        let penpa =
            Penpa { view, ..Penpa::new("") }.with("number", centre("r1c2"), json!(["2", 1, "1"]));
        assert_eq!(penpa.contents().givens.filled().map(|it| it.0).join(" "), expected, "{view}");
    }
}

#[test]
fn the_answer_layer_is_a_solution_if_whole_and_is_never_shown() {
    let entries = cells()
        .zip(ANSWER.chars())
        .map(|(cell, it)| (centre(&cell).to_string(), json!([it, 2, "1"])));
    let entries = entries.collect_vec();
    for (count, expected) in [(16, Some(ANSWER)), (15, None)] {
        let numbers = Value::Object(entries[..count].iter().cloned().collect());
        let answer_layer = json!({"number": numbers, "surface": {centre("r1c1").to_string(): 1}});
        let penpa = Penpa { answer_layer, ..Penpa::new("") };
        let contents = penpa.contents();
        assert_eq!(solution(&contents).as_deref(), expected);
        assert_eq!((contents.drawings.len(), contents.givens.filled().count()), (0, 0));
        assert_eq!(solution(&read(&format!("{}&l=solvedup", penpa.link())).unwrap()), None);
    }
}

#[test]
fn an_answer_has_digits_and_regions() {
    let contents = read(&Penpa::blank("").answered(&boxes())).unwrap();
    assert_eq!(solution(&contents).as_deref(), Some(ANSWER));
    assert_eq!(contents.solution_regions, Penpa::new("").contents().regions);
    assert_eq!(contents.regions.len(), 0);
}

#[test]
fn the_borders_of_a_chaos_answer_reach_the_solution() {
    let penpa = Penpa::blank("Chaos Construction: divide the grid into regions.");
    let regions = |edges: &[String]| import(&penpa.answered(edges)).unwrap().solution?.regions;
    assert_eq!(regions(&boxes()).map(Regions::Fixed), Regions::boxes(4));
    assert_eq!(regions(&boxes()[..3]), None);
}

#[test]
fn cells_that_the_board_lacks_are_holes() {
    let board = cells().filter(|cell| cell != "r4c4").collect();
    let holes = import(&Penpa { board, ..Penpa::blank("") }.link()).unwrap().grid.holes;
    assert_eq!(names(&Vec::from_iter(holes)), "r4c4");
}

#[test]
fn opens_as_people_paste_it() {
    let link = Penpa::new("Some rules.").answered(&[]);
    let wrapped = link.as_bytes().chunks(70).map(|it| str::from_utf8(it).unwrap()).join("\r\n");
    let escaped = link.replace('+', "%2B").replace('&', "&amp;");
    for text in [link.replace('#', "?"), format!("Try [this]({link}). Good luck"), wrapped, escaped]
    {
        assert_eq!(classify(&text), Pasted::Inline);
        let contents = read(&text).unwrap();
        assert_eq!(solution(&contents).as_deref(), Some(ANSWER), "{text}");
        assert_eq!(contents.published, read(&link).unwrap().published);
    }
}

#[test]
fn says_why_a_link_does_not_open() {
    let holding = |text: &str| format!("https://example.org/penpa-edit/?p={}", packed(text));
    let link = Penpa::new("").link();
    let cases = [
        (link[..link.len() - 30].to_owned(), LinkError::CutOff),
        (Penpa { grid: "hex", ..Penpa::new("") }.link(), LinkError::PenpaGrid("hex".to_owned())),
        (holding("10,10,38"), LinkError::OldPenpa),
        (holding("square,4,4"), LinkError::NoGrid),
        (holding(&" ".repeat(2_000_000)), LinkError::TooLarge),
        (holding(&"z8".repeat(400_000)), LinkError::TooLarge),
    ];
    for (text, expected) in cases {
        assert_eq!(read(&text).err(), Some(expected));
    }
}
