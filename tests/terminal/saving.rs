//! Kills, bad disks and second windows lose nothing.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustix::process::{Signal, geteuid};

use crate::desk::{Desk, EMPTY_9X9, EMPTY_CHAOS, TITLE, digit_at, enter, play, spot};
use crate::pty::{PROGRAM, Terminal, command};

fn kill(mut terminal: Terminal) {
    terminal.signal(Signal::KILL);
    terminal.wait_for_exit();
}

#[test]
fn a_killed_game_resumes_from_the_library_with_its_cursor_undo_and_redo() {
    let desk = Desk::new(EMPTY_CHAOS);
    let mut terminal = desk.play();
    terminal.press("1l2l3l4");
    desk.wait_for_saved(&mut terminal, "digits", "1234.. ");
    terminal.press("u");
    desk.wait_for_saved(&mut terminal, "digits", "123... ");
    kill(terminal);

    let text = fs::read(desk.puzzle()).unwrap();
    fs::remove_file(desk.puzzle()).unwrap();
    let mut terminal = Terminal::run(command(PROGRAM, desk.home()), (80, 24), true);
    terminal.wait_for(TITLE);
    terminal.press("\r");
    terminal.wait_for_frame_with("r1c4");
    fs::write(desk.puzzle(), text).unwrap();
    terminal.press("U");
    desk.wait_for_saved(&mut terminal, "digits", "1234.. ");
    terminal.press("uuu");
    desk.wait_for_saved(&mut terminal, "digits", "1..... ");
}

#[test]
fn two_hundred_kills_each_lose_at_most_the_move_in_flight() {
    let desk = Desk::new(EMPTY_9X9);
    let mut random = ChaCha8Rng::seed_from_u64(9);
    // Move n puts this digit in the first cell.
    let digit = |number: usize| number.checked_sub(1).map(|index| (index % 9 + 1) as u8);
    let (mut safe, mut sent) = (0, 0);
    for round in 0..200 {
        let mut terminal = desk.play();
        let first = spot(&terminal, 1, 1);
        let resumed = (safe..=sent).find(|&number| digit(number) == digit_at(&terminal, first));
        let resumed = resumed.unwrap_or_else(|| panic!("kill {round} lost more than one move"));

        let shown = resumed + random.random_range(0..4);
        (resumed + 1..=shown)
            .for_each(|number| enter(&mut terminal, first, digit(number).unwrap()));
        (safe, sent) = (shown.saturating_sub(1).max(resumed), shown + 1);
        terminal.press(&digit(sent).unwrap().to_string());
        std::thread::sleep(Duration::from_micros(random.random_range(0..1500)));
        kill(terminal);
    }
    assert!(safe > 200, "the game got nowhere");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_shown_and_saving_catches_up_once_there_is_room() {
    use rustix::process::{Resource, Rlimit, getrlimit, prlimit};

    let desk = Desk::new(EMPTY_9X9);
    let mut terminal = desk.play();
    terminal.press("1");
    desk.wait_for_saved(&mut terminal, "digits", "1........");
    let files = fs::read_dir(desk.home().join("games")).unwrap().flatten();
    let save = files.map(|file| file.path()).find(|path| path.is_file()).unwrap();

    // The room runs out in the middle of a line.
    let (usual, room) = (getrlimit(Resource::Fsize), save.metadata().unwrap().len() + 20);
    prlimit(Some(terminal.pid()), Resource::Fsize, Rlimit { current: Some(room), ..usual })
        .unwrap();
    terminal.press("l2l3l");
    terminal.wait_for("disk is full");
    let fourth = spot(&terminal, 1, 4);
    enter(&mut terminal, fourth, 4);
    assert!(desk.saved("digits").starts_with("1........"));

    prlimit(Some(terminal.pid()), Resource::Fsize, usual).unwrap();
    terminal.wait_until("all clear", |terminal| !terminal.shows("disk is full"));
    desk.wait_for_saved(&mut terminal, "digits", "1234.....");
    assert!(terminal.quit().success());
    assert!(!desk.play().shows("damaged"));
}

/// Permissions do not bind root, so there the program is run as nobody, from where nobody can.
fn unprivileged(desk: &mut Desk) -> impl Fn(&Desk) -> Terminal + use<> {
    const NOBODY: u32 = 65534;
    let is_root = geteuid().is_root();
    if is_root {
        desk.program = desk.home().join("nonomino");
        // Were it copied here, another test's fork could hold it open for writing.
        assert!(Command::new("cp").arg(PROGRAM).arg(&desk.program).status().unwrap().success());
        for path in [desk.home(), &desk.puzzle(), &desk.program] {
            chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
        }
    }
    move |desk| {
        let mut command = desk.command("play");
        if is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        play(command)
    }
}

fn set_writable(desk: &Desk, writable: bool) {
    let games = desk.home().join("games");
    let inside = fs::read_dir(&games).unwrap().map(|entry| entry.unwrap().path());
    for path in inside.chain([games.clone()]) {
        let mode = if writable { 0o755 } else { 0o555 };
        fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    }
}

#[test]
fn a_read_only_folder_is_shown_and_loses_nothing() {
    let mut desk = Desk::new(EMPTY_9X9);
    let play = unprivileged(&mut desk);
    let mut terminal = play(&desk);
    terminal.press("1l");
    terminal.quit();

    set_writable(&desk, false);
    let mut terminal = play(&desk);
    terminal.wait_for("read-only");
    let second = spot(&terminal, 1, 2);
    enter(&mut terminal, second, 2);
    assert!(desk.saved("digits").starts_with("1........"));
    set_writable(&desk, true);
    desk.wait_for_saved(&mut terminal, "digits", "12.......");

    set_writable(&desk, false);
    let third = spot(&terminal, 1, 3);
    terminal.press("l");
    enter(&mut terminal, third, 3);
    terminal.signal(Signal::TERM);
    terminal.wait_for_exit();
    set_writable(&desk, true);
    let mut files = fs::read_dir(desk.home()).unwrap().map(|entry| entry.unwrap().path());
    let rescued = files.find(|path| path.extension().is_some_and(|end| end == "game")).unwrap();
    let name = rescued.file_name().unwrap().to_str().unwrap();
    assert!(terminal.shows(name), "it says where the game is");
    fs::rename(&rescued, desk.home().join("games").join(name)).unwrap();
    assert!(desk.saved("digits").starts_with("123......"));
}

#[test]
fn two_windows_keep_both_games() {
    let desk = Desk::new(EMPTY_9X9);
    let mut first = desk.play();
    first.press("1l");
    desk.wait_for_saved(&mut first, "digits", "1........");
    let mut second = desk.play();
    second.wait_for("another window");
    second.press("j5");
    second.wait_until("copy", |_| desk.saved("digits").contains('5'));
    first.press("2");
    desk.wait_for_saved(&mut first, "digits", "12....... .........");
    kill(second);
    kill(first);

    let mut library = Terminal::run(command(PROGRAM, desk.home()), (80, 24), true);
    library.wait_until("two games", |t| t.screen().contents().matches(TITLE).count() >= 2);
    library.press("j\rz9");
    library.wait_until("second game", |_| desk.saved("digits").contains('9'));
    assert!(desk.saved("digits").starts_with("1........ "));
}
