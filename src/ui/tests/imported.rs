//! Puzzles that are only partly understood, or partly hidden.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::KILLER;
use super::session::{Session, puzzle, start};
use crate::grid::Cell;
use crate::puzzle::{Draft, Fog, Puzzle};
use crate::rules::Origin;

fn playing(text: &str, change: impl FnOnce(&mut Draft)) -> Session {
    let mut draft = puzzle(text).draft().clone();
    change(&mut draft);
    Session::with_settings("clock = false", start(Puzzle::new(draft).unwrap()))
}

#[test]
fn the_setters_text_comes_with_what_is_and_is_not_checked() {
    let mut session = playing(KILLER, |draft| {
        draft.text = Some("Snakes may not touch.".into());
        draft.unchecked = vec!["the rule about snakes".into()];
    });
    session
        .resize(120, 40)
        .shows("Snakes may not touch.")
        .shows("Not checked · The rule about snakes");
    session.shows("Checked Fill the grid");
}

#[test]
fn an_unchecked_sentence_is_marked_where_it_stands() {
    let mut session = playing(KILLER, |draft| {
        draft.text = Some("No snakes bite.\n1. snakes bite, e.g. adders. Fine.".into());
        draft.unchecked = vec!["\"snakes bite, eg add...\"".into(), "\"Not in the text\"".into()];
    });
    assert_eq!(session.resize(160, 40).screen().matches("snakes bite").count(), 2);
    session.shows("What is marked like this above · \"Not in the text\"");
    let styles = ["marked like", "snakes bite,", "adders", "snakes bite.", "Fine"].map(|words| {
        let at = session.place_of(words);
        session.frame()[at].style()
    });
    assert_eq!(styles.map(|style| style == styles[0]), [true, true, true, false, false]);
}

#[test]
fn an_inferred_rule_can_be_switched_off_and_on() {
    let mut session = playing(KILLER, |draft| draft.clues[0].origin = Origin::Inferred);
    session.keys("1 l 2").shows("1 conflict");
    session.keys("i").shows("Every cage checked").keys("Enter").shows("Every cage off");
    session.keys("Esc").shows("No conflicts").keys("i Down Enter Esc").shows("1 conflict");
    Session::playing(KILLER).keys("i").shows("none to switch off");
}

/// Two puzzles that differ only under the fog must look alike whatever the player does, as long as
/// no digit is right.
#[test]
fn nothing_under_the_fog_shows_anywhere() {
    let solution = "[solution]\ndigits = \"1234\\n3412\\n2143\\n4321\"";
    let hidden = r#"
        givens = "....\n....\n...3\n...."
        rule = [
            { kind = "cage", cells = "r4c1 r4c2", value = 7 },
            { kind = "arrow", cells = "r3c3 r4c4 r3c4" },
        ]"#;
    let foggy = |clues: &str| {
        playing(&format!("format = 1\nsize = 4\n{clues}\n{solution}"), |draft| {
            draft.fog = Some(Fog { lit: [Cell::new(0, 0)].into(), triggers: Vec::new() });
            // Neither has clues enough to be unique, so the solution is to say what is a mistake.
            draft.unchecked = vec!["the rest".into()];
            draft.clues.iter_mut().for_each(|clue| clue.origin = Origin::Inferred);
        })
    };
    let (mut full, mut bare) = (foggy(hidden), foggy(""));
    let keys: Vec<&str> =
        "I I,h,j,k,l,k,h,L,a,F,X,= Tab Esc,Tab,i Esc,=,c 3 z,Delete,g,u,wrong,wrong"
            .split(',')
            .collect();
    let mut dice = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..200 {
        let mut keys = keys[dice.random_range(0..keys.len())].to_owned();
        if keys == "wrong" {
            let answers = &full.game().puzzle().solution.as_ref().unwrap().digits;
            keys =
                format!("Esc {}", answers[full.game().selection().cursor].unwrap().get() % 4 + 1);
        }
        assert_eq!(full.keys(&keys).screen(), bare.keys(&keys).screen(), "after {keys}");
        assert!(full.frame() == bare.frame(), "the colours differ after {keys}");
    }
}
