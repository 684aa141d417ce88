use itertools::Itertools;

use super::*;
use crate::coach::hint::rate;
use crate::formats::native::{read_puzzle, write_puzzle};
use crate::grid::Position;
use crate::solver::solve;

fn request(rules: &str, size: u8, grade: Grade, seed: u64) -> Request {
    Request { rules: RuleSet::named(rules).unwrap(), size, grade, seed }
}

fn file(request: &Request) -> String {
    write_puzzle(&generate(request, &Stop::default(), &mut |_| {}).unwrap())
}

fn count(draft: Draft) -> u64 {
    let puzzle = Puzzle::new(draft).unwrap();
    solve(&puzzle, &Position::empty(puzzle.grid.shape), 2, &Stop::default()).count
}

#[test]
fn every_rule_set_gives_a_unique_puzzle_of_the_grade_that_needs_its_rules() {
    for rules in RuleSet::all() {
        let request = Request { rules, size: rules.sizes[0], grade: Grade::Easy, seed: 1 };
        let puzzle = read_puzzle(&file(&request), rules.name).unwrap();
        let draft = puzzle.draft().clone();
        assert_eq!(count(draft.clone()), 1, "{}", rules.name);
        assert_eq!(rate(&puzzle, &Stop::default()).unwrap().grade, Grade::Easy, "{}", rules.name);
        if !draft.clues.is_empty() {
            assert_eq!(count(Draft { clues: Vec::new(), ..draft }), 2, "{}", rules.name);
        }
        let drawn = puzzle.clues.iter().flat_map(occupied::occupied_by).collect_vec();
        assert!(drawn.iter().array_combinations().all(|[a, b]| a != b), "{}", rules.name);
    }
}

#[test]
fn a_chaconopia_has_a_tie_for_bishop_that_its_clues_settle() {
    let stop = &Stop::default();
    let puzzle = read_puzzle(&file(&request("roles", 5, Grade::Easy, 2)), "roles").unwrap();
    assert!(proof::settles_a_tie(&puzzle, stop));
    let rule_alone = Draft { clues: puzzle.clues[..1].to_vec(), ..puzzle.draft().clone() };
    assert!(!proof::settles_a_tie(&Puzzle::new(rule_alone).unwrap(), stop));
}

#[test]
fn a_large_shading_puzzle_gets_dots_for_its_digits() {
    let [small, large] = [6, 8].map(|size| file(&request("yin-yang", size, Grade::Easy, 1)));
    assert!(large.contains("difference") && !small.contains("difference"));
}

#[test]
fn a_harder_request_gets_a_harder_puzzle() {
    for grade in GRADES {
        let puzzle = read_puzzle(&file(&request("dots", 6, grade, 2)), "dots").unwrap();
        assert_eq!(rate(&puzzle, &Stop::default()).unwrap().grade, grade);
        assert!(puzzle.givens.filled().count() <= 7);
    }
}

#[test]
fn a_grid_with_no_hard_puzzle_gets_its_hardest_under_its_true_grade() {
    assert!(file(&request("classic", 4, Grade::Hard, 1)).contains("Classic 4x4, easy"));
}

#[test]
fn the_seed_decides_the_puzzle() {
    let [first, again, other] = [7, 7, 8].map(|seed| file(&request("chaos", 5, Grade::Easy, seed)));
    assert_eq!(first, again);
    assert_ne!(
        first.split_once("[solution]").unwrap().1,
        other.split_once("[solution]").unwrap().1
    );
}

/// Run on another machine, this shows that the dice and the filling are the same there.
#[test]
fn a_seed_gives_the_same_grid_everywhere() {
    let blank = Puzzle::new(RuleSet::named("chaos").unwrap().blank(5)).unwrap();
    let filled = FilledGrid::random(&blank, &mut Dice::seed_from_u64(7), &Stop::default()).unwrap();
    let marks = filled.position.paints.filled().zip(filled.position.digits.filled());
    let written = marks.map(|((_, paint), (_, digit))| format!("{paint}{digit}")).join("");
    assert_eq!(written, "A1A3A4B2B5C2A5B3B1B4C4A2D1D5D3C3C1E5D4D2C5E4E2E3E1");
}

#[test]
fn an_impossible_request_says_what_is_possible() {
    let refusal = |request: Request| request.vet().unwrap_err().to_string();
    assert_eq!(
        refusal(request("kings", 6, Grade::Easy, 0)),
        "`kings` puzzles come in size 9, not 6"
    );
    assert!(refusal(request("duels", 12, Grade::Easy, 0)).contains("sizes 5, 6, 7, 8, 9"));
    assert!(refusal(request("duels", 6, Grade::Expert, 0)).contains("easy, medium, hard"));
    assert!(RuleSet::named("duel").unwrap_err().to_string().ends_with("did you mean `duels`?"));
}

#[test]
fn it_can_be_stopped_at_every_stage() {
    let request = request("duels", 5, Grade::Easy, 1);
    let mut stages = Vec::new();
    generate(&request, &Stop::default(), &mut |progress| stages.push(progress.stage)).unwrap();
    for stage in stages.iter().map(std::mem::discriminant).unique() {
        let stop = Stop::default();
        let result = generate(&request, &stop, &mut |progress| {
            if std::mem::discriminant(&progress.stage) == stage {
                stop.request();
            }
        });
        assert_eq!(result.unwrap_err(), GenerateError::Stopped);
    }
}
