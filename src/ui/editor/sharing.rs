//! The puzzle outside the editor: in play, in a file, as a link or a picture, and in `$EDITOR`.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::dialog::{EditorDialog, Prompted};
use super::{Editor, Said};
use crate::formats::links;
use crate::game::Marks;
use crate::game::amendment::Amendment;
use crate::grid::Solution;
use crate::puzzle::{Draft, Puzzle};
use crate::store::atomic;
use crate::ui::board::Scene;
use crate::ui::picture;
use crate::ui::play::Play;
use crate::ui::screen::Context;
use crate::ui::widgets::{ExternalEditor, Notice};

/// An example rule, appended to the puzzle's text for `$EDITOR` and removed again if unchanged.
const EXAMPLE: &str = include_str!("../../../assets/templates/own-rule.toml");

impl Editor {
    pub(super) fn play(&mut self, context: &Context) -> Said {
        let puzzle = match Puzzle::new(self.with_solution()) {
            Ok(puzzle) => Arc::new(puzzle),
            Err(error) => return Some(Notice::error(error)),
        };
        let origin = self.own.file().unwrap_or(self.own.place()).to_string_lossy();
        self.opened = Some(Box::new(Play::new(context.home.open(puzzle, Some(&origin)), context)));
        None
    }

    pub(super) fn save(&mut self) -> Said {
        match self.own.file() {
            Some(path) => self.save_to(path.to_owned()),
            None => self.ask(Prompted::File, ""),
        }
    }

    pub(super) fn save_to(&mut self, path: PathBuf) -> Said {
        if self.own.would_overwrite(&path) {
            self.open(EditorDialog::overwrite(path))
        } else {
            self.write_to(&path)
        }
    }

    pub(super) fn write_to(&mut self, path: &Path) -> Said {
        // Fog lifts only for correct digits, so a puzzle with fog needs its solution.
        let wants_solution = self.had_solution || self.puzzle().fog.is_some();
        let solution = self.missing_solution().filter(|_| wants_solution);
        let refusal = solution.and_then(|solution| self.amend(Amendment::Solution(solution)));
        let saved = self.own.save(path);
        refusal.filter(|_| saved.is_ok()).or_else(|| report(saved, "Saved to", path))
    }

    pub(super) fn export_link(&self) -> Said {
        let link = Puzzle::new(self.with_solution()).map(|puzzle| links::export(&puzzle));
        let path = self.export_path("txt");
        report(
            link.map_err(io::Error::other).and_then(|link| atomic::write(&path, link + "\n")),
            "The link is in",
            &path,
        )
    }

    pub(super) fn export_png(&self) -> Said {
        let (puzzle, path) = (self.puzzle(), self.export_path("png"));
        let marks = Marks::empty(puzzle.grid.shape);
        let fragments = puzzle.knowledge(&marks.position).fragments;
        let png = picture::page(&Scene::new(puzzle, &marks, &fragments), "").png(picture::PNG_CELL);
        let png = png.ok_or_else(|| io::Error::other("the picture is too large"));
        report(png.and_then(|png| atomic::write(&path, png)), "The picture is in", &path)
    }

    pub(super) fn write_own_rule(&mut self) -> Said {
        let line = self.own.text().lines().count() + 2;
        match ExternalEditor::new(&format!("{}\n{EXAMPLE}", self.own.text()), line) {
            Ok(editor) => self.open(EditorDialog::External(editor)),
            Err(error) => Some(Notice::error(format!("cannot make a file to write in: {error}"))),
        }
    }

    pub(super) fn collect_own_rule(&mut self) {
        let Some(EditorDialog::External(editor)) = &mut self.dialog else { return };
        let known =
            self.own.puzzle().definitions.kinds().map(|it| it.name.clone()).collect::<Vec<_>>();
        let own = &mut self.own;
        if editor
            .collect(|text| own.replace(text.strip_suffix(&format!("\n{EXAMPLE}")).unwrap_or(text)))
            .is_some()
        {
            self.dialog = None;
            let kinds =
                self.own.puzzle().definitions.kinds().filter(|it| super::placing::is_placed(it));
            self.kinds.splice(0..0, kinds.filter(|kind| !known.contains(&kind.name)));
        }
    }

    /// The only solution, if the puzzle does not hold it yet.
    fn missing_solution(&self) -> Option<Solution> {
        let is_missing = self.puzzle().solution.is_none() && self.puzzle().unchecked.is_empty();
        self.adviser.only_solution().filter(|_| is_missing).cloned()
    }

    fn with_solution(&self) -> Draft {
        let draft = self.puzzle().draft().clone();
        Draft { solution: self.missing_solution().or(draft.solution), ..draft }
    }

    /// A free name beside the puzzle's file, or else beside its place on the shelf.
    fn export_path(&self, extension: &str) -> PathBuf {
        let title = self.puzzle().title.as_deref().unwrap_or("puzzle").to_lowercase();
        let name: String =
            title.chars().take(60).map(|it| if it.is_alphanumeric() { it } else { '-' }).collect();
        let stem = self
            .own
            .file()
            .map_or_else(|| self.own.place().with_file_name(name), |file| file.with_extension(""));
        let numbered = (2..).map(|number| format!("-{number}"));
        let paths = [String::new()].into_iter().chain(numbered);
        let mut paths =
            paths.map(|end| PathBuf::from(format!("{}{end}.{extension}", stem.display())));
        paths.find(|path| !path.exists()).unwrap_or_default()
    }
}

fn report(outcome: io::Result<()>, success: &str, path: &Path) -> Said {
    Some(match outcome {
        Ok(()) => Notice::good(format!("{success} {}", path.display())),
        Err(cause) => Notice::error(format!("cannot write {}: {cause}", path.display())),
    })
}
