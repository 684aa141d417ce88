//! Teaching a rule in the middle of a game.

use std::fs;
use std::sync::Arc;

use tempfile::TempDir;

use super::KILLER;
use super::session::Session;
use crate::store::Home;
use crate::store::short_link::Fetch;
use crate::ui::Start;

const GLOOMY: &str = include_str!("../../../tests/gloomy.json");

fn opening(folder: &TempDir) -> Start {
    let origin = folder.path().join("link.json").to_string_lossy().into_owned();
    let puzzle = Home::at(folder).load(&origin, Fetch::Never).unwrap();
    Start::Puzzle { puzzle: Arc::new(puzzle), origin: Some(origin) }
}

fn playing(link: &str, settings: &str) -> Session {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("link.json"), link).unwrap();
    fs::write(Home::at(&folder).settings_file(), settings).unwrap();
    let start = opening(&folder);
    let mut session = Session::in_folder(folder, start);
    session.resize(140, 50);
    session
}

#[test]
fn a_group_is_given_a_kind_which_is_checked_kept_switched_off_and_forgotten() {
    let mut session = playing(GLOOMY, "");
    session.keys("2").shows("No conflicts").keys("E").shows("The blue lines here");
    session.keys("Enter Enter").types("cage").keys("Enter 5 Enter").shows("Wrong:");
    session.keys("E Enter Enter").types("cage").keys("Enter 4 Enter").shows("Complete:");
    session.shows("1 conflict").shows("Taught").hides("Not checked");

    let start = opening(&session.folder);
    let mut session = session.restarted(start);
    session.resize(140, 50).shows("1 conflict").keys("u").shows("No conflicts");
    session.keys("U i Enter Esc").shows("No conflicts").keys("i Enter Esc").shows("1 conflict");
    session.keys("E").shows("Forget what was taught").keys("4").shows("forgotten");
    session.shows("No conflicts").shows("Not checked");
}

#[test]
#[cfg(unix)]
fn the_assistant_runs_only_when_asked_and_can_be_stopped() {
    playing(GLOOMY, "").keys("Y").shows("Name a command");
    let reply = r#"assistant = '''printf '[[rule]]\nkind="cage"\ngroup="blue-lines"\nvalue=4' '''"#;
    playing(GLOOMY, reply).hides("Complete").keys("Y").shows("Complete:");
    playing(GLOOMY, "assistant = 'sleep 600'").keys("Y 1 E").shows("Teaching is stopped.");
    playing(GLOOMY, "assistant = 'echo no key >&2; false'").keys("Y").shows("no key");
}

#[test]
fn a_group_under_fog_is_not_offered_and_a_file_is_not_taught() {
    let foggy = GLOOMY.replacen('{', r#"{"foglight": [[3, 3]],"#, 1);
    playing(&foggy, "").keys("E").shows("The whole grid").hides("blue lines");
    Session::playing(KILLER).keys("E").shows("opened from a link");
}
