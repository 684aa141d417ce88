//! `nonomino show`

use std::io::{self, IsTerminal};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use clap::{Args, ValueHint};
use itertools::Itertools;
use serde_json::json;

use super::check::conflicts_section;
use super::input::PuzzleArgument;
use super::output::{Output, paragraphs, print, remark, section, unchecked_section};
use super::position::saved_game;
use super::search::Patience;
use super::showing::{PAGE_WIDTH, Showing};
use super::{Exit, Failure, Outcome};
use crate::formats::text::printable;
use crate::puzzle::Puzzle;
use crate::store::Home;
use crate::ui::theme::Theme;
use crate::ui::{Preferences, board, picture};

/// Print the board and the rules
#[derive(Args)]
#[command(after_help = "Examples:
  nonomino show mine.toml
  nonomino show mine.toml position.toml --svg > mine.svg
  nonomino show mine.toml --saved --png > mine.png")]
pub struct Show {
    #[command(flatten)]
    puzzle: PuzzleArgument,
    /// A position file to draw on it, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    position: Option<String>,
    /// Draw your saved game on it, with all its marks, colours and notes
    #[arg(long, conflicts_with = "position")]
    saved: bool,
    /// Print a picture for paper, as SVG
    #[arg(long)]
    svg: bool,
    /// Print the same picture as PNG
    #[arg(long, conflicts_with = "svg")]
    png: bool,
    #[command(flatten)]
    patience: Patience,
}

impl Show {
    pub fn run(self, out: Output) -> Outcome {
        if self.png && !out.json && io::stdout().is_terminal() {
            return Err(Failure::bad_input("a PNG is not text; add `> FILE.png` to keep it"));
        }
        let (puzzle, position) = self.puzzle.load_with(self.position.as_deref())?;
        let puzzle = Arc::new(puzzle);
        let game = if self.saved { saved_game(&puzzle)? } else { None };
        let (puzzle, marks, notepad) = match &game {
            Some(game) => (game.puzzle(), game.marks().clone(), game.notepad()),
            None => (&puzzle, position.into(), ""),
        };
        let showing = self.patience.search("Checking", |stop| Showing::new(puzzle, marks, stop));
        if self.svg || self.png {
            self.print_page(&showing, notepad, out)?;
        } else {
            describe(&showing, notepad, out)?;
        }
        Ok(Exit::Fine)
    }

    fn print_page(&self, showing: &Showing, notepad: &str, out: Output) -> io::Result<()> {
        let page = picture::page(&showing.scene(), notepad);
        if page.left_out > 0 {
            remark(&format!(
                "warning: {} drawings are too large or too detailed to show",
                page.left_out
            ));
        }
        if self.svg {
            let svg = page.svg(showing.puzzle.title.as_deref().unwrap_or("Sudoku"))?;
            return out.answer(&json!({ "svg": svg }), &svg);
        }
        let png = page
            .png(picture::PNG_CELL)
            .ok_or_else(|| io::Error::other("the picture is too large"))?;
        if out.json { out.answer(&json!({ "png": STANDARD.encode(png) }), "") } else { print(&png) }
    }
}

fn describe(showing: &Showing, notepad: &str, out: Output) -> io::Result<()> {
    let Showing { puzzle, rules, verdict, .. } = showing;
    let (scene, (theme, width)) = (showing.scene(), style(out));
    let board = board::text(&scene, &theme, width);
    let json = json!({
        "title": puzzle.title, "author": puzzle.author, "source": puzzle.source,
        "text": puzzle.text, "rules": rules, "unchecked": puzzle.unchecked, "board": board,
    });
    let legend = board::legend(&scene, &theme).iter().map(|line| format!("{line}\n")).join("");
    let below = [
        legend.chars().map(|glyph| theme.glyph(glyph)).collect(),
        puzzle.text.as_deref().map(paragraphs).unwrap_or_default(),
        section("Rules that are checked:", rules),
        unchecked_section(&puzzle.unchecked),
        conflicts_section(verdict.conflicts()),
        section("Notes:", picture::notes(&scene, notepad)),
    ];
    if !out.json {
        // The board's colours are control codes of our own, which an answer would lose.
        print(format!("{}\n\n{board}\n", printable(heading(puzzle).trim_end())).as_bytes())?;
    }
    out.answer(&json, &below.iter().filter(|part| !part.is_empty()).join("\n"))
}

/// The player's own theme and glyphs, without the colours unless they go to a terminal.
fn style(out: Output) -> (Theme, u16) {
    let home = Home::locate();
    let Preferences { theme, settings, .. } = Preferences::new(home.settings(), &home);
    settings.problems.iter().for_each(|problem| remark(&format!("warning: {problem}")));
    if out.json || !io::stdout().is_terminal() {
        return (Theme::plain().with_ascii(theme.is_ascii()), PAGE_WIDTH);
    }
    (theme, crossterm::terminal::size().map_or(PAGE_WIDTH, |(width, _)| width))
}

fn heading(puzzle: &Puzzle) -> String {
    let title = puzzle.title.as_deref().unwrap_or("Untitled");
    let author = puzzle.author.iter().map(|author| format!(", by {author}")).join("");
    format!("{title}{author}\n{}", puzzle.source.as_deref().unwrap_or_default())
}
