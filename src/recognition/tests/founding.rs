//! The founding rule sets, worded and drawn as different setters might.

use serde_json::json;

use super::{Pad, assert_known, at, clues};

const CHAOS: [&str; 3] = [
    "Chaos Construction: place 1-6 once in every row, column and region. The regions are \
     orthogonally connected and must be determined.",
    "Divide the grid into six regions of six orthogonally connected cells. Each row, column and \
     region contains the digits 1 to 6.",
    "Standard chaos construction rules apply.",
];

const DUELS: [&str; 2] = [
    "Every border between two regions is a duel. Each side sums the digits of its own region in a \
     straight line away from the border, up to the next border. The greater sum wins. An arrow \
     points at the loser, and a diamond marks a tie. The winner's cell scores as many points as \
     the loser's run has cells, and the loser's cell loses as many. A number in the bottom right \
     corner of a cell is its total score.",
    "Duelling regions: wherever two regions meet, the two adjacent segments fight a duel, which \
     the higher total wins.\n- Arrows lie on borders and point to the losing side.\n- Diamonds \
     indicate a draw.\n- The length of the losing segment is added to the points of the winning \
     cell, and taken from the other. Clues in cells give their points.",
];

#[test]
fn duels_are_read_from_arrows_glyphs_and_chevrons() {
    let drawn: [fn(Pad) -> Pad; 3] = [
        |pad| {
            let arrow = json!({"wayPoints": [[0.5, 0.8], [0.5, 1.2]], "color": "#000"});
            pad.with("arrows", arrow)
                .square("#444", 0.25, 45, "r3c3 r4c3")
                .text(json!([5.8, 5.8]), "-2")
        },
        |pad| {
            let turned = json!({"center": at("r1c1 r1c2"), "text": "▲", "angle": 90});
            pad.with("overlays", turned).text(at("r3c3 r4c3"), "◆").text(json!([5.75, 5.7]), "−2")
        },
        |pad| {
            let chevron = [[0.35, 0.9], [0.5, 1.1], [0.65, 0.9]];
            let diamond = [[2.8, 2.5], [3.0, 2.7], [3.2, 2.5], [3.0, 2.3], [2.8, 2.5]];
            (pad.with("lines", json!({"wayPoints": chevron, "color": "#000"})))
                .with("lines", json!({"wayPoints": diamond, "color": "#000"}))
                .text(json!([5.85, 5.85]), "-2")
        },
    ];
    for (chaos, duels, draw) in itertools::iproduct!(CHAOS, DUELS, drawn) {
        let draft = draw(Pad::blank(6, &format!("{chaos}\n{duels}"))).import();
        assert!(draft.grid.is_chaos());
        assert_known(
            &draft,
            &["duel-win r1c1 r1c2", "duel-tie r3c3 r4c3", "duel-score r6c6 value=-2"],
        );
    }
}

#[test]
fn regions_left_to_the_solver_are_chaos_however_that_is_put() {
    let is_chaos = |regions: &str| {
        let rules = format!("Each row, column and region holds 1-6. {regions}");
        Pad::blank(6, &rules).import().grid.is_chaos()
    };
    assert!(is_chaos("The regions have to be constructed."));
    assert!(is_chaos("Regions are to be completed."));
    assert!(is_chaos("A region is 6 orthogonally connected cells."));
    assert!(!is_chaos("Shade some orthogonally connected cells."));
}

#[test]
fn a_duel_arrow_may_point_at_the_winner() {
    let rules = format!("{} {}", CHAOS[0], DUELS[0].replace("at the loser", "at the winner"));
    let draft = Pad::blank(6, &rules).text(at("r1c1 r1c2"), "→").import();
    assert_eq!(clues(&draft), ["duel-win r1c2 r1c1"]);
}

const ROLES: &str = "The value of a cell is its digit X times the factor of its best role.\n\
    Farmer (2X): at least X cells around it, itself included, belong to its own region.\n\
    Merchant (3X): at least X surrounding cells belong to one other region.\n\
    Diplomat (4X): it touches at least X other regions.\n";

#[test]
fn chaconopia_takes_its_special_role_from_the_text() {
    let bishop = "Each region has exactly one Bishop (5X), which sees at least X cells of its \
        region diagonally, itself included: the cell that gains most.\n";
    let clued = "The values in a cage sum to its clue. Values along an arrow add up to the value in \
        its circle. A small number in the top right corner is the value of that cell.";
    for (special, roles) in [("", "roles"), (bishop, "roles special=bishop")] {
        let pad = (Pad::blank(6, &format!("{}\n{ROLES}{special}{clued}", CHAOS[0])))
            .cage("30", "r1c1 r1c2")
            .stroke("arrows", "#aaa", 3, "r3c1 r3c3")
            .circle("#fff", 0.8, "r3c1")
            .text(json!([5.2, 5.8]), "12");
        let expected = [
            roles,
            "cage r1c1 r1c2 repeats=true value=30",
            "arrow r3c1 r3c2 r3c3",
            "value r6c6 value=12",
        ];
        assert_known(&pad.import(), &expected);
    }
}

#[test]
fn a_role_that_we_do_not_know_leaves_every_value_unchecked() {
    let rules = format!(
        "{}\n{ROLES}Exactly one cell in each region is a Pirate, worth 7X. Values in a cage sum to its clue.",
        CHAOS[0]
    );
    let draft = Pad::blank(6, &rules).cage("9", "r1c1 r1c2").import();
    assert!(draft.grid.is_chaos());
    assert_eq!(clues(&draft), [""; 0]);
}

#[test]
fn kings_are_known_by_their_rooks() {
    let texts = [
        "Boxes are numbered 1-9 in reading order, and in box N the digit N is the King. Each row, \
         column and position in a box has exactly one King. Its rooks are the other digits of its \
         entropic set and of its modular set. No rook may share a row or column with its King \
         within the box.",
        "The digit that equals its box number is a king. Kings cannot share a row, a column or a \
         relative position. A king must not be attacked by its own rooks.",
    ];
    for rules in texts {
        assert_known(&Pad::new(rules).import(), &["kings"]);
    }
    assert_known(&Pad::new("Equal digits are not a king's move apart.").import(), &["anti-king"]);
}

#[test]
fn under_chaos_a_clue_is_kept_only_if_some_regions_fit_the_solution() {
    let rules = format!("{} {}", CHAOS[2], DUELS[0]);
    let scored = |score: &str| {
        clues(
            &Pad::blank(4, &rules)
                .solved("1234341221434321")
                .text(json!([0.8, 0.8]), score)
                .import(),
        )
    };
    // With the rows as regions, the 1 in the corner loses to the 3 below it, and by one point.
    assert_eq!(scored("-1"), ["duel-score r1c1 value=-1"]);
    assert_eq!(scored("4"), [""; 0]);
}
