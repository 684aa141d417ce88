//! `nonomino show`

use std::io::{self, IsTerminal};

use clap::{Args, ValueHint};
use itertools::Itertools;
use serde_json::json;

use super::check::conflicts_section;
use super::input::PuzzleArgument;
use super::output::{Output, paragraphs, print, remark, section, unchecked_section};
use super::picture::{PAGE_WIDTH, Picture};
use super::search::Patience;
use super::{Exit, Outcome};
use crate::formats::text::printable;
use crate::puzzle::Puzzle;
use crate::store::Home;
use crate::ui::theme::Theme;
use crate::ui::{Preferences, board, svg};

/// Print the board and the rules
#[derive(Args)]
#[command(after_help = "Examples:
  nonomino show mine.toml
  nonomino show mine.toml position.toml --svg > mine.svg")]
pub struct Show {
    #[command(flatten)]
    puzzle: PuzzleArgument,
    /// A position file to draw on it, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    position: Option<String>,
    /// Print a picture for paper, as SVG
    #[arg(long)]
    svg: bool,
    #[command(flatten)]
    patience: Patience,
}

impl Show {
    pub fn run(self, out: Output) -> Outcome {
        let (puzzle, position) = self.puzzle.load_with(self.position.as_deref())?;
        let picture =
            self.patience.search("Checking", |stop| Picture::new(&puzzle, position, stop));
        if self.svg {
            let svg = svg::picture(&picture.scene());
            out.answer(&json!({ "svg": svg }), &svg)?;
        } else {
            describe(&picture, out)?;
        }
        Ok(Exit::Fine)
    }
}

fn describe(picture: &Picture, out: Output) -> io::Result<()> {
    let Picture { puzzle, rules, verdict, .. } = picture;
    let (scene, (theme, width)) = (picture.scene(), style(out));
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
