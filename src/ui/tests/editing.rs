//! The editor.

use std::fs;
use std::path::PathBuf;

use itertools::Itertools;
use ratatui::layout::Position;
use tempfile::TempDir;

use super::session::Session;
use super::{CHAOS, CLASSIC, KILLER};
use crate::formats::native::write_puzzle;
use crate::grid::{Cell, Step, names};
use crate::puzzle::Puzzle;
use crate::rules::tests::example;
use crate::rules::{Clue, Footprint};
use crate::store::Home;
use crate::ui::Start;
use crate::ui::editor::Editor;

const EMPTY: &str = "size = 6";

impl Session {
    fn editing(text: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("mine.toml"), text).unwrap();
        let own = Home::at(&folder).edit_file(&folder.path().join("mine.toml")).unwrap();
        Self::in_folder(folder, Start::Editor(Box::new(own)))
    }

    fn file(&self) -> PathBuf {
        self.folder.path().join("mine.toml")
    }

    fn draft(&self) -> &Puzzle {
        self.app.top::<Editor>().unwrap().puzzle()
    }

    fn kind(&mut self, name: &str) -> &mut Self {
        self.keys("c").types(name).keys("Enter")
    }

    #[track_caller]
    fn has_clues(&mut self, expected: &str) -> &mut Self {
        assert_eq!(self.draft().clues.iter().map(described).join("; "), expected);
        self
    }

    fn walk(&mut self, from: Cell, to: Cell) -> &mut Self {
        let Step { down, right } = from.step_to(to);
        let keys = |count: i8, back: &str, on: &str| {
            if count < 0 { back } else { on }.repeat(count.unsigned_abs().into())
        };
        self.types(&keys(down, "k", "j")).types(&keys(right, "h", "l"))
    }

    fn towards(&mut self, from: Cell, to: Cell) -> &mut Self {
        let Step { down, right } = from.step_to(to);
        self.types(&(5 - 3 * down + right).to_string())
    }

    /// Makes the gesture that the footprint asks for, from r1c1.
    fn gesture(&mut self, cells: &[Cell], footprint: Footprint) {
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        self.walk(Cell::default(), first);
        if footprint.is_pointed() {
            let screen = self.keys("Enter").screen();
            if screen.contains("Press a direction") || screen.contains("Which way") {
                self.towards(first, if footprint == Footprint::Square { last } else { cells[1] });
            }
            return;
        }
        if footprint.is_traced() && footprint != Footprint::Ends {
            self.keys("Enter");
            cells.iter().tuple_windows().for_each(|(&a, &b)| _ = self.towards(a, b));
        } else {
            cells.iter().tuple_windows().for_each(|(&a, &b)| _ = self.keys(".").walk(a, b));
        }
        self.keys("Enter");
    }
}

fn described(clue: &Clue) -> String {
    let fields = clue.fields.iter().map(|(name, field)| format!(" {name}={field}")).join("");
    format!("{} {}", clue.kind.name, names(&clue.cells)).trim().to_owned() + &fields
}

#[test]
fn a_clue_of_every_kind_is_placed_changed_and_deleted() {
    for (kind, example) in example::all() {
        let (whole, bare) = (example.puzzle(kind), example.puzzle_with("").unwrap());
        let (wanted, count) = (whole.clues.last().unwrap(), bare.clues.len());
        let mut session = Session::editing(&write_puzzle(&bare));
        session.resize(120, 40).kind(&kind.name);
        if !wanted.cells.is_empty() {
            session.gesture(&wanted.cells, kind.footprint);
        }
        let is_asked =
            |name: &str, required| required || name == "value" && kind.footprint == Footprint::Area;
        let typed =
            |name: &str| wanted.fields.get(name).map(ToString::to_string).unwrap_or_default();
        for field in kind.fields.iter().filter(|it| is_asked(&it.name, it.required)) {
            session.types(&typed(&field.name)).keys("Enter");
        }
        assert_eq!(session.draft().clues.len(), count + 1, "{}", session.screen());
        if wanted.cells.is_empty() {
            let is_picked = |_| session.keys("n").screen().contains(&format!("▸ {}", kind.noun));
            assert!((0..=count).any(is_picked), "{kind:?}");
        }
        for (place, field) in kind.fields.iter().enumerate() {
            let has_menu = kind.fields.len() > 1 || session.draft().rulebook.values.is_some();
            session.keys("e").types(&if has_menu {
                (place + 1).to_string()
            } else {
                String::new()
            });
            session.types(&typed(&field.name)).keys("Enter");
        }
        let placed = described(&session.draft().clues[count]);
        assert_eq!(placed, described(wanted), "{}", session.screen());
        let cells =
            session.keys("r").draft().clues[count].cells.iter().rev().copied().collect_vec();
        assert!(cells == wanted.cells || kind.footprint == Footprint::Free, "{placed}");
        if kind.footprint.is_outside() {
            session.keys("u");
        }
        assert_eq!(write_puzzle(session.keys("Delete").draft()), write_puzzle(&bare), "{placed}");
    }
}

#[test]
fn a_kind_that_the_file_defines_is_placed_like_any_other() {
    let kind =
        "[kind.tally]\ndraw = 'line'\nrequire = 'sum(digit(c) for c in clue.cells) == clue.total'";
    let mut session = Session::editing(&format!("{EMPTY}\n{kind}"));
    session.kind("tally").keys("Enter l 3 Enter 7 Enter").has_clues("tally r1c1 r1c2 r2c3 total=7");
}

#[test]
fn a_clue_of_the_wrong_shape_is_refused_with_the_shape_expected() {
    let mut session = Session::editing(EMPTY);
    session.kind("sandwich").keys("j l Enter").shows("takes a whole row or column").has_clues("");
    session.keys(". l l").kind("thermo").shows("takes a line").has_clues("");
}

#[test]
fn the_mouse_places_clues_on_edges_corners_and_the_margin() {
    let mut session = Session::editing(EMPTY);
    let edge = session.kind("difference").between("r1c1", "r1c2");
    session.along(&[edge]).has_clues("difference r1c1 r1c2").keys("u");
    session.kind("less").left("r3c3 r2c3").has_clues("less r3c3 r2c3").keys("u");
    let corner = session.kind("quad").between("r1c1", "r2c2");
    session
        .along(&[corner])
        .keys("1 2 Enter")
        .has_clues("quad r1c1 r1c2 r2c1 r2c2 digits=1 2")
        .keys("u");
    let (first, second) = (session.kind("x-sum").centre_of("r2c6"), session.centre_of("r2c5"));
    session.along(&[Position::new(2 * first.x - second.x, first.y)]).keys("9 Enter");
    session.has_clues("x-sum r2c6 r2c5 r2c4 r2c3 r2c2 r2c1 value=9");
}

#[test]
fn the_solver_names_suspects_and_spoils_nothing_until_it_is_asked() {
    let mut session = Session::editing(CLASSIC);
    let before = session.settle().shows("One solution: easy").screen();
    assert_ne!(session.keys("v").settle().screen().lines().nth(3), before.lines().nth(3));
    session.keys("v N").settle().shows("Any one of these can go");
    session.keys("4").settle().shows("No solution").shows("the given at r1c1");
    let mut killer = Session::editing(KILLER);
    killer.settle().shows("Several solutions").hides("₁₂₃₄").keys("v").settle().shows("₁₂₃₄");
    killer.keys("=").settle().shows("could be 3 4 5");
}

#[test]
fn a_new_jigsaw_gets_regions_fog_a_layer_and_a_title_and_is_on_the_shelf() {
    let mut session = Session::with_settings("", Start::Library);
    session
        .keys("E End Enter 4 Enter L L L b j . h . h . h b f t Enter")
        .types("Mine")
        .keys("Enter");
    session.keys("t").click_on("layer on cells").types("wet").keys("Enter");
    let file = write_puzzle(session.draft());
    assert!(
        file.contains("AAAA\nBBBB\n....")
            && file.contains("lit = \"r2c1\"")
            && file.contains("wet"),
        "{file}"
    );
    session.keys("p").shows("DIGIT").keys("q q").shows("Your puzzles (1)").shows("Mine");
}

#[test]
fn saving_keeps_comments_and_asks_if_the_file_has_changed() {
    let text = format!("# From the picture\n{CHAOS} # not boxes\n");
    let mut session = Session::editing(&text);
    let file = session.keys("5 u U Ctrl+S").shows("Saved to").file();
    assert!(fs::read_to_string(&file).unwrap().starts_with(&format!("{text}givens")));
    fs::write(&file, "size = 4").unwrap();
    session.keys("l 6 Ctrl+S").shows("holds something else").keys("Esc");
    assert_eq!(fs::read_to_string(&file).unwrap(), "size = 4");
    session.keys("Ctrl+S Down Enter");
    assert!(fs::read_to_string(&file).unwrap().contains("56...."));
}

#[test]
fn a_link_and_a_picture_are_written_beside_the_file() {
    let mut session = Session::editing(KILLER);
    let file = session.keys("x Enter x Down Enter").file();
    let link = fs::read_to_string(file.with_extension("txt")).unwrap();
    assert_eq!(crate::store::source::load(link.trim()).unwrap().clues.len(), 1);
    assert!(fs::read(file.with_extension("png")).unwrap().starts_with(b"\x89PNG"));
}
