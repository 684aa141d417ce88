//! The founding rule sets in other words, and with one thing in them changed.

use serde_json::json;

use super::{Pad, assert_known, at, clues};
use crate::puzzle::Draft;

const CHAOS: &str = "Chaos Construction: split the grid into six regions of orthogonally connected \
    cells. Every row, column and region holds 1-6 once each.\n";

const DUELS: &str = "Two regions fight a duel wherever they meet. Compare the runs of cells that \
    extend straight away from the border, to the next border or the edge of the grid. The side \
    with the larger total wins. The winning cell gains N points and the losing cell gets -N \
    points, where N is the length of the loser's run. Equal totals are a tie, and nobody scores.\n\
    An arrow on a border points towards the loser. A diamond shows a tie. A number in the lower \
    right corner is the cell's net score.";

const ROLES: &str = "1.1 A cell with no role is worth its digit X. A cell takes the role with the \
    greatest value that it qualifies for.\n\
    1.2 A Farmer is worth 2X, and has at least X cells of its own region in the 3x3 square around \
    it, counting itself.\n\
    1.3 If X or more of a cell's 8 neighbours belong to a single foreign region, it is a Merchant, \
    worth 3 times its digit.\n\
    1.4 A Diplomat (4 * X) touches at least X other regions, orthogonally or diagonally.\n";

const BISHOP: &str = "A Bishop (5X) sees at least X cells of its own region diagonally, including \
    itself. Other regions block its view. There is exactly one Bishop per region: the qualifying \
    cell with the largest gain. Among tied cells, any may be the Bishop.\n";

const POLITICIAN: &str = "A Politician is worth (1+k)X, where k counts the orthogonal runs of its \
    own region whose digits, excluding itself, total at least X. Each region has one Politician, \
    the cell whose value increases most.\n";

const KINGS: &str = "In every box, the King is the digit equal to the box number. Its rooks are \
    the remaining digits of its entropic set (1-3, 4-6, 7-9) and its modular set (147, 258, 369). \
    So in box 5, the rooks are 2, 4, 6 and 8. Exactly one King lies in each row, in each column \
    and in each box position. Within a box, a rook never attacks the King.";

fn duels(rules: &str) -> Draft {
    let pad = Pad::blank(6, &format!("{CHAOS}{rules}")).text(at("r1c1 r1c2"), "→");
    pad.text(at("r3c3 r4c3"), "◆").text(json!([5.8, 5.8]), "-2").import()
}

fn with_roles(rules: &str) -> Pad {
    Pad::blank(6, &format!("{CHAOS}{ROLES}{rules}"))
}

fn caged(rules: &str) -> Draft {
    let rules = format!("{CHAOS}{rules} Values in a cage add up to its total.");
    Pad::blank(6, &rules).cage("10", "r1c1 r1c2").import()
}

const CAGE: &str = "cage r1c1 r1c2 repeats=true value=10";

/// Each change has to leave no clue, and the changed sentence listed.
#[track_caller]
fn assert_unchecked(text: &str, changes: &[(&str, &str)], import: impl Fn(&str) -> Draft) {
    for (old, new) in changes {
        assert!(text.contains(old), "{old}");
        let draft = import(&text.replacen(old, new, 1));
        assert_eq!(clues(&draft), [""; 0], "{new}");
        assert!(draft.unchecked.iter().any(|part| part.contains(new)), "{new}");
    }
}

#[test]
fn duels_are_checked_only_as_they_are_stated() {
    let expected = ["duel-win r1c1 r1c2", "duel-tie r3c3 r4c3", "duel-score r6c6 value=-2"];
    assert_known(&duels(DUELS), &expected);
    let changes = [
        ("larger total", "smaller total"),
        ("larger total", "larger digit"),
        ("larger total", "larger product"),
        ("total wins", "total loses"),
        ("gains N", "gains 2N"),
        ("gains N points", "gains 1 point"),
        ("gets -N", "gets N"),
        ("the loser's run", "the winner's run"),
        ("the length of", "the total of"),
        ("nobody scores", "both score 1"),
        ("next border or the edge", "edge"),
        ("straight away", "diagonally away"),
        ("shows a tie.", "shows a tie, and all diamonds are given."),
    ];
    assert_unchecked(DUELS, &changes, duels);
    let reversed = duels(&DUELS.replace("towards the loser", "away from the loser"));
    assert!(clues(&reversed).contains(&"duel-win r1c2 r1c1".to_owned()));
}

#[test]
fn roles_are_checked_only_as_they_are_stated() {
    assert_known(&caged(ROLES), &["roles", CAGE]);
    assert_known(&caged(&[ROLES, BISHOP].concat()), &["roles special=bishop", CAGE]);
    assert_known(&caged(&[ROLES, POLITICIAN].concat()), &["roles special=politician", CAGE]);
    let changes = [
        ("worth 2X", "worth 3X"),
        ("worth 2X", "worth 2+X"),
        ("3 times", "6 times"),
        ("(4 * X)", "(X * X)"),
        ("(5X)", "(6X)"),
        ("worth its digit", "worth 0"),
        ("greatest value", "least value"),
        ("has at least X", "has exactly X"),
        ("has at least X", "has more than X"),
        ("X or more", "X or fewer"),
        ("3x3", "5x5"),
        ("counting itself", "not counting itself"),
        ("a single foreign region", "foreign regions"),
        ("X other regions", "X cells of other regions"),
        ("orthogonally or diagonally", "by a side"),
        ("region diagonally", "region orthogonally"),
        ("regions block", "regions do not block"),
        ("exactly one Bishop", "at least one Bishop"),
        ("largest gain", "smallest gain"),
        ("largest gain", "largest value"),
        ("any may be the Bishop", "none is the Bishop"),
        ("it is a Merchant", "it is a Farmer"),
    ];
    assert_unchecked(&[ROLES, BISHOP].concat(), &changes, caged);
    let changes =
        [("(1+k)X", "(2+k)X"), ("excluding", "including"), ("total at least", "total at most")];
    assert_unchecked(&[ROLES, POLITICIAN].concat(), &changes, caged);
}

#[test]
fn kings_are_checked_only_as_they_are_stated() {
    let import = |rules: &str| Pad::new(rules).import();
    assert_known(&import(KINGS), &["kings"]);
    let changes = [
        ("box number", "row number"),
        ("the box number", "the box number plus 1"),
        (" and its modular set (147, 258, 369)", " alone"),
        ("1-3, 4-6, 7-9", "1-2, 3-7, 8-9"),
        ("2, 4, 6 and 8", "2, 4, 6 and 9"),
        ("Exactly one King lies", "Exactly two Kings lie"),
        (" and in each box position", " too"),
        ("Within a box", "Anywhere"),
        ("never attacks", "always attacks"),
    ];
    assert_unchecked(KINGS, &changes, import);
}

#[test]
fn regions_may_go_by_any_name_but_must_be_the_usual_ones() {
    for (one, several) in [("tribe", "tribes"), ("county", "counties"), ("clan", "clans")] {
        let text = format!("{CHAOS}{ROLES}").replace("regions", several).replace("region", one);
        let draft = Pad::blank(6, &text).import();
        assert!(draft.grid.is_chaos());
        assert_known(&draft, &["roles"]);
    }
    for (old, new) in [("six regions", "four regions"), ("orthogonally", "diagonally")] {
        let draft = Pad::blank(6, &CHAOS.replace(old, new)).import();
        assert!(!draft.grid.is_chaos() && !draft.unchecked.is_empty(), "{new}");
    }
}

#[test]
fn clues_beside_roles_read_what_the_text_says() {
    let cages = [
        ("In cages drawn with a dashed line, values add up to the clue.", CAGE),
        (
            "The digits in a cage add up to its clue.",
            "cage r1c1 r1c2 reads=digits repeats=true value=10",
        ),
        ("Values in a cage sum to its clue, and digits do not repeat.", "cage r1c1 r1c2 value=10"),
        (
            "Cages show their totals. No value repeats in a cage.",
            "cage r1c1 r1c2 reads=values value=10",
        ),
    ];
    for (rules, cage) in cages {
        assert_known(&with_roles(rules).cage("10", "r1c1 r1c2").import(), &["roles", cage]);
    }
    let one_total = with_roles("All cages have the same total of 10.").cage("", "r1c1 r1c2");
    assert_known(&one_total.import(), &["roles", CAGE]);

    let lines = [
        ("Values rise along a thermometer.", "thermo r1c1 r1c2 reads=values"),
        ("Digits rise along a thermometer.", "thermo r1c1 r1c2"),
        (
            "All clues refer to values. Thermometers rise from the bulb.",
            "thermo r1c1 r1c2 reads=values",
        ),
        (
            "Neighbouring values on a grey line differ by at least 9.",
            "whisper r1c1 r1c2 reads=values value=9",
        ),
        ("The values on each grey line add up to 20.", "total-line r1c1 r1c2 value=20"),
    ];
    let drawn = |rules: &str| {
        let pad = with_roles(rules).line("#ccc", "r1c1 r1c2");
        if rules.contains("hermo") { pad.circle("#ccc", 0.8, "r1c1") } else { pad }
    };
    for (rules, line) in lines {
        assert_known(&drawn(rules).import(), &["roles", line]);
    }
    assert_eq!(clues(&drawn("Thermometers rise from the bulb.").import()), ["roles"]);
    let unknown = with_roles("The values in a cage total a multiple of 13.").cage("", "r1c1 r1c2");
    assert_eq!(clues(&unknown.import()), ["roles"]);
}

#[test]
fn pointers_roles_and_run_sums_are_found_by_where_they_stand() {
    let rules = "If an arrow's cell holds the digit N, its circled number is the value of the cell N \
        steps away in that direction. A letter in the bottom right corner gives the cell's role. A \
        number at the top right is the cell's value. Region borders cut each row and column into \
        runs, whose totals of values are given outside the grid in order. A ? stands for one \
        unknown total. A * stands for any number of runs.";
    let drawn = |rules: &str| {
        (with_roles(rules).text(json!([1.3, 1.3]), "12").text(json!([1.75, 1.75]), "↘"))
            .text(json!([3.8, 3.8]), "M")
            .text(json!([4.2, 4.8]), "9")
            .text(json!([0.5, -1.5]), "7")
            .text(json!([0.5, -0.5]), "? *")
            .import()
    };
    let expected = [
        "roles",
        "pointer r2c2 directions=se value=12",
        "role r4c4 role=merchant",
        "value r5c5 value=9",
        "run-sums r1c1..r1c6 sums=7,?,*",
    ];
    assert_known(&drawn(rules), &expected);
    let other_star = drawn(&rules.replace("any number of runs", "two runs"));
    assert!(!clues(&other_star).iter().any(|clue| clue.starts_with("run-sums")));
}
