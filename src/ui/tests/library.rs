//! Choosing, opening and coming back.

use super::session::{Session, puzzle, start};
use super::{CHAOS, CLASSIC, CLASSIC_SOLVED};
use crate::coach::generate::RuleSet;
use crate::ui::{Flow, Start};

fn library() -> Session {
    Session::with_settings("", Start::Library)
}

#[test]
fn a_game_in_progress_comes_first_and_resumes() {
    let mut session = Session::playing(CLASSIC);
    session.keys("1 l x 2");
    let mut session = session.restarted(Start::Library);
    assert_eq!(session.place_of("In progress").y + 1, session.place_of("Tiny").y);
    session.shows("1/10").keys("Enter").has_marks("r1c1=1 r1c2^2").has_selected("r1c2");
    assert_eq!(session.keys("q").shows("In progress").flow, Flow::Draw);
    assert_eq!(session.keys("q").flow, Flow::Quit);
}

#[test]
fn a_game_is_discarded_only_on_a_yes() {
    let mut session = Session::playing(CLASSIC);
    session.keys("1");
    let mut session = session.restarted(Start::Library);
    session.keys("Delete").shows("Discard this game?").keys("Enter").hides("Discard this");
    session.shows("In progress").keys("Delete y").shows("Discarded").hides("In progress");
    session.keys("Delete").shows("no saved game");
}

#[test]
fn the_filter_finds_by_title_and_by_progress() {
    let mut session = Session::playing(CLASSIC);
    session.keys(CLASSIC_SOLVED);
    let mut session = session.restarted(start(puzzle(CHAOS)));
    session.keys("1");
    let mut session = session.restarted(Start::Library);
    session.keys("/").types("solved 4x4").shows("Tiny").shows("✓ 00:").hides("Blank");
    session.types("qq").shows("Nothing matches").keys("Esc").shows("Blank");
    session.click_on("Blank").has_marks("r1c1=1");
}

#[test]
fn a_pasted_grid_or_a_typed_path_opens() {
    let mut session = library();
    session.paste(&format!("12{}\r", ".".repeat(79))).shows("DIGIT");
    assert_eq!(session.game().puzzle().givens.filled().count(), 2);

    let path = session.folder.path().join("quiet one.toml");
    std::fs::write(&path, CLASSIC).unwrap();
    session
        .keys("q o")
        .types(&format!("'{}'", path.display()))
        .keys("Enter")
        .shows("Tiny")
        .shows("DIGIT");
}

#[test]
fn what_cannot_be_opened_is_explained_and_left_to_mend() {
    let mut session = library();
    session.keys("o").types("nowhere.toml").keys("Enter").shows("`nowhere.toml` is not a file");
    session.paste("format = 1\rsize = 4\rtitel = 'x'").shows("did you mean `title`?");
    session.keys("Esc").hides("Open a puzzle");
}

#[test]
fn a_corrected_file_offers_the_earlier_marks() {
    let mut session = library();
    let path = session.folder.path().join("mine.toml");
    std::fs::write(&path, CLASSIC).unwrap();
    session.paste(path.to_str().unwrap()).settle().keys("1 q");
    std::fs::write(&path, CLASSIC.replace("..2.", "..21")).unwrap();
    session.paste(path.to_str().unwrap()).shows("earlier version").keys("l y").has_marks("r1c1=1");
}

#[test]
fn trouble_with_the_disk_is_shown_and_play_goes_on() {
    let mut session = library();
    std::fs::write(crate::store::Home::at(&session.folder).games_folder(), "in the way").unwrap();
    session.paste(CLASSIC).settle().keys("1");
    while !session.screen().contains("NOT SAVED") {
        std::thread::yield_now();
    }
    session.keys("l 2").has_marks("r1c1=1 r1c2=2");
}

#[test]
fn a_tutorial_follows_the_marks_forwards_and_back() {
    let mut session = library();
    session
        .shows("Tutorials")
        .keys("Enter")
        .shows("Lesson 1 of")
        .keys("Enter")
        .shows("Lesson 2 of");
    session.keys("Enter").shows("e, arrow: join").keys("j e j").shows("Lesson 3 of");
    session.keys("u").shows("Lesson 2 of").keys("q").shows("Tutorials").hides("In progress");
}

#[test]
fn a_tutorial_resumes_teaches_the_brush_and_is_ticked() {
    let mut session = library();
    session.keys("Enter Enter j e j w l").shows("Lesson 4 of");
    let mut session = session.restarted(Start::Library);
    session.shows("begun").hides("In progress").keys("Enter").shows("Lesson 4 of");
    session.keys("e k k e l").shows("Enter brush up or down");
    session.keys("j l b Enter j j h").shows("Put the brush down");
    session.keys("Enter z h 1 j 4").shows("That is all");
    session.keys("q").shows("✓ done").hides("Solved");
    session.keys("Enter R").shows("Lesson 2 of");
}

#[test]
fn the_chosen_puzzle_is_shown_as_it_was_left_and_told_in_plain_words() {
    let mut session = library();
    session.keys("/").types("synod").shows("Chaconopia: a cell's place").hides("roles");
    session.keys("Enter t").types("zq").keys("Enter q");
    while !session.screen().contains("zq") {
        std::thread::yield_now();
    }
    session.keys("Esc /").types("roles 9x9").shows("Synod");
}

#[test]
fn a_new_puzzle_is_made_to_order_and_kept() {
    let mut session = library();
    session.keys("n");
    for _ in RuleSet::all().iter().take_while(|rules| rules.name != "classic") {
        session.keys("Right");
    }
    session.keys("Down Right").shows("4x4").keys("Enter").shows("DIGIT");
    let title = session.game().puzzle().title.clone().unwrap();
    assert!(title.contains("4x4, easy"), "{title}");
    session.keys("q").shows(&title[..20]);
}

#[test]
fn making_a_puzzle_can_be_cancelled() {
    let mut session = library();
    session.keys("n Up Left Up Left Enter");
    assert!(session.app.is_searching());
    session.keys("Esc");
    assert!(!session.app.is_searching());
    session.shows("Enter make it").keys("Esc").hides("New puzzle");
}

#[test]
fn a_better_reading_is_offered_without_holding_up_play() {
    let mut session = library();
    let sample = "tests/saves/0.1.0/killer-as-drawings";
    let games = session.folder.path().join("games");
    std::fs::create_dir_all(&games).unwrap();
    std::fs::copy(format!("{sample}/2fc3e295fd055154-1.game"), games.join("old.game")).unwrap();
    session.paste(&format!("{sample}/source.txt")).settle().shows("better reading checks more");
    session
        .keys("k h h h 5")
        .hides("1 conflict")
        .keys("G")
        .shows("1 conflict")
        .hides("better reading");
    session.keys("u").shows("No conflicts");
}
