//! `nonomino show`

use std::io::{self, IsTerminal};

use clap::{Args, ValueHint};
use itertools::Itertools;
use serde_json::json;

use super::check::conflicts_section;
use super::input::PuzzleArgument;
use super::output::{Output, paragraphs, print, section, unchecked_section};
use super::{Exit, Outcome};
use crate::api::Verdict;
use crate::game::Marks;
use crate::puzzle::Puzzle;
use crate::solver::Stop;
use crate::ui::board::{self, Scene};
use crate::ui::theme::{Depth, Theme};

/// The room that the board has when it is not printed to a terminal.
const PAGE_WIDTH: u16 = 100;

/// Print the board and the rules
#[derive(Args)]
#[command(after_help = "Examples:
  nonomino show mine.toml
  nonomino position mine.toml | nonomino show mine.toml - --svg > mine.svg")]
pub struct Show {
    #[command(flatten)]
    puzzle: PuzzleArgument,
    /// A position file to draw on it, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    position: Option<String>,
}

impl Show {
    pub fn run(self, out: Output) -> Outcome {
        let (puzzle, position) = self.puzzle.load_with(self.position.as_deref())?;
        let lit = puzzle.lit(&position);
        let seen = lit.as_ref().map(|lit| puzzle.as_seen(lit));
        let seen = seen.as_ref().unwrap_or(&puzzle);
        let verdict = Verdict::new(&puzzle, &position, &Stop::default());
        let (fragments, marks) = (seen.knowledge(&position).fragments, Marks::from(position));

        let mut scene = Scene::new(&puzzle, &marks, &fragments);
        scene.fogged.extend(lit.iter().flat_map(|lit| lit.shape().cells().filter(|&c| !lit[c])));
        scene.conflicts.extend(verdict.conflicts().iter().flat_map(|conflict| &conflict.0.cells));

        let rules = seen.rule_texts();
        let (theme, width) = style(out);
        let board = board::text(&scene, &theme, width);
        let legend = board::legend(&scene, &theme).iter().map(|line| format!("{line}\n")).join("");
        let json = json!({
            "title": puzzle.title, "author": puzzle.author, "source": puzzle.source,
            "text": puzzle.text, "rules": rules, "unchecked": puzzle.unchecked, "board": board,
        });
        let below = [
            legend,
            puzzle.text.as_deref().map(paragraphs).unwrap_or_default(),
            section("Rules that are checked:", &rules),
            unchecked_section(&puzzle.unchecked),
            conflicts_section(verdict.conflicts()),
        ];
        let below = below.iter().filter(|part| !part.is_empty()).join("\n");
        if !out.json {
            out.answer(&(), &heading(&puzzle))?;
            // The board's colours are our own control codes, which an answer would lose.
            print(format!("\n{board}\n").as_bytes())?;
        }
        out.answer(&json, &below)?;
        Ok(Exit::Fine)
    }
}

fn style(out: Output) -> (Theme, u16) {
    if out.json || !io::stdout().is_terminal() {
        return (Theme::plain(), PAGE_WIDTH);
    }
    let width = crossterm::terminal::size().map_or(PAGE_WIDTH, |(width, _)| width);
    (Theme::default().with_depth(Depth::detect()), width)
}

fn heading(puzzle: &Puzzle) -> String {
    let title = puzzle.title.as_deref().unwrap_or("Untitled");
    let author = puzzle.author.iter().map(|author| format!(", by {author}")).join("");
    format!("{title}{author}\n{}", puzzle.source.as_deref().unwrap_or_default())
}
