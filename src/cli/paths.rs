//! `nonomino paths`

use clap::Args;
use serde_json::json;

use super::output::Output;
use super::{Exit, Outcome};
use crate::store::Home;

/// Print where settings, saved games, your puzzles, taught rules and fetched links are kept
#[derive(Args)]
#[command(after_help = "Example:
  NONOMINO_HOME=~/sudoku nonomino paths")]
pub struct Paths;

impl Paths {
    pub fn run(self, out: Output) -> Outcome {
        let home = Home::locate();
        let paths = [
            home.settings_file(),
            home.games_folder(),
            home.puzzles_folder(),
            home.taught_folder(),
            home.cache_folder(),
        ];
        let [settings, games, puzzles, taught, cache] =
            paths.map(|path| path.display().to_string());
        let words = format!(
            "settings  {settings}\ngames     {games}\npuzzles   {puzzles}\ntaught    {taught}\ncache     {cache}"
        );
        out.answer(
            &json!({ "settings": settings, "games": games, "puzzles": puzzles, "taught": taught, "cache": cache }),
            &words,
        )?;
        Ok(Exit::Fine)
    }
}
