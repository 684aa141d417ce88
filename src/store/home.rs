//! Where the program keeps things.

use std::env;
use std::path::{Path, PathBuf};

use directories::ProjectDirs;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Home {
    config: PathBuf,
    data: PathBuf,
    cache: PathBuf,
}

impl Home {
    /// `NONOMINO_HOME` if it is set, or else the platform's folders. An account that has no home
    /// folder gets `.nonomino` in the current one.
    pub fn locate() -> Self {
        if let Some(folder) = env::var_os("NONOMINO_HOME").filter(|folder| !folder.is_empty()) {
            return Self::at(folder);
        }
        let Some(folders) = ProjectDirs::from("", "", "nonomino") else {
            return Self::at(".nonomino");
        };
        Self {
            config: folders.config_dir().to_owned(),
            data: folders.data_dir().to_owned(),
            cache: folders.cache_dir().to_owned(),
        }
    }

    /// Everything in one folder, which is made when something is first written.
    pub fn at(folder: impl AsRef<Path>) -> Self {
        let folder = folder.as_ref();
        Self { config: folder.to_owned(), data: folder.to_owned(), cache: folder.join("cache") }
    }

    pub fn settings_file(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    pub fn games_folder(&self) -> PathBuf {
        self.data.join("games")
    }

    /// For the puzzles that the user is setting.
    pub fn puzzles_folder(&self) -> PathBuf {
        self.data.join("puzzles")
    }

    /// For the rules that were taught for links.
    pub fn taught_folder(&self) -> PathBuf {
        self.data.join("taught")
    }

    /// For downloads, which can be fetched again if they are lost.
    pub fn cache_folder(&self) -> PathBuf {
        self.cache.clone()
    }
}
