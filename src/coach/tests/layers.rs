//! Layers in verdicts, the deep check and hints.

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::coach::hint::{Finding, Hint, NoHint, Proved, hints};
use crate::solver::solve;

const GIVEN: &str = "size = 4\ngivens = '''\n1234\n3412\n2143\n4321'''\n";

fn defined(layers: &str, require: &str) -> String {
    format!("{GIVEN}{layers}\n[kind.own]\nrequire = {require}\n[[rule]]\nkind = 'own'\n")
}

/// The cells with a 4 are shaded.
fn shading() -> String {
    defined("[layer.shaded]", "'all(shaded(c) == (digit(c) == 4) for c in grid)'")
}

/// Each 1 is linked to each 2 beside it, and the total counts the links, of which there are 4.
fn linking() -> String {
    let pairs = "for a in grid for b in near(a, ORTH)";
    let require = format!(
        "['all(track(a, b) == (digit(a) + digit(b) == 3) {pairs})', \
         '2 * total() == sum(track(a, b) {pairs})']"
    );
    defined("[layer.track]\non = 'sides'\n[layer.total]\non = 'grid'\nvalues = [0, 9]", &require)
}

const FOURS: &str = "[layers]\nshaded = ['r1c4 r2c2 r3c3 r4c1']";

fn status(puzzle: &str, position: &str) -> Status {
    verdict(puzzle, position, Level::Rules).status
}

fn count(puzzle: &str) -> u64 {
    let (puzzle, empty) = read(puzzle, "");
    solve(&puzzle, &empty, 1000, &Stop::default()).count
}

#[test]
fn solutions_that_differ_in_a_layer_count_apart_unless_it_is_hidden() {
    let two = "'sum(shaded(c) for c in grid) == 2'";
    assert_eq!(count(&defined("[layer.shaded]", two)), 120);
    assert_eq!(count(&defined("[layer.shaded]\nhidden = true", two)), 1);
    assert_eq!(count(&defined("[layer.shaded]\n[unknown]\nspare = [0, 2]", two)), 120);
    let one =
        |around: &str| format!("'sum(t(a, b) for a in grid for b in near(a, {around})) == 2'");
    assert_eq!(count(&defined("[layer.t]\non = 'sides'", &one("ORTH"))), 24);
    assert_eq!(count(&defined("[layer.t]\non = 'steps'", &one("ORTH + DIAG"))), 42);
    assert_eq!(count(&defined("[layer.n]\non = 'grid'\nvalues = [-2, 9]", "'n() < 3'")), 5);
}

#[test]
fn unmarked_places_are_off_if_that_solves_the_grid_and_never_a_conflict() {
    let open = verdict(&shading(), "[layers]\nshaded = ['r1c4']", Level::Rules);
    assert_eq!(
        (open.status, open.conflicts, open.undrawn),
        (Status::Open, vec![], vec!["shaded".into()])
    );
    assert_eq!(status(&shading(), FOURS), Status::Solved);
    assert_eq!(status(&shading(), "layers.shaded.r1c4 = 0"), Status::Conflict);
    assert_eq!(status(&shading(), "layers.shaded.r1c1 = 1"), Status::Conflict);
    let without_digits = shading().replace("1234", "....");
    assert_eq!(status(&without_digits, FOURS), Status::Open);
}

#[test]
fn a_layer_that_cannot_be_off_must_be_marked() {
    let puzzle = defined("[layer.n]\non = 'grid'\nvalues = [1, 2]", "'n() < 2'");
    assert_eq!(status(&puzzle, ""), Status::Open);
    assert_eq!(status(&puzzle, "layers.n = 1"), Status::Solved);
}

#[test]
fn a_hidden_layer_is_searched_for_with_the_unmarked_places_off() {
    let require = "['sum(u(c) for c in grid) == 1', 'all(u(c) == shaded(c) for c in grid)']";
    let puzzle = defined("[layer.shaded]\n[layer.u]\nhidden = true", require);
    assert_eq!(status(&puzzle, ""), Status::Open);
    assert_eq!(status(&puzzle, "layers.shaded.r2c2 = 1"), Status::Solved);
}

#[test]
fn the_deep_check_judges_marks_on_a_layer_without_another_search() {
    let puzzle = shading().replace("1234", "....");
    let (mut deep, stopped) = (DeepCheck::default(), Stop::default());
    stopped.request();
    assert_eq!(prospect(&mut deep, &puzzle, "", &Stop::default()), Prospect::Solvable);
    assert_eq!(prospect(&mut deep, &puzzle, FOURS, &stopped), Prospect::Solvable);
    let wrong = "layers.shaded.r1c1 = 1";
    assert_eq!(status(&puzzle, wrong), Status::Open);
    assert_eq!(prospect(&mut deep, &puzzle, wrong, &stopped), Prospect::DeadEnd);
}

#[test]
fn no_part_of_a_solution_with_layers_is_a_conflict_or_a_dead_end() {
    let (rng, stop) = (&mut ChaCha8Rng::seed_from_u64(1), Stop::default());
    for text in [shading(), linking()] {
        let (puzzle, empty) = read(&text.replace(GIVEN, "size = 4\n"), "");
        for solution in solve(&puzzle, &empty, 2, &stop).solutions {
            for share in (0..=20).map(|step| f64::from(step) / 20.0) {
                let mut part = empty.clone();
                let digits = if rng.random_bool(0.5) { 1.0 } else { share };
                part.digits =
                    solution.digits.map(|digit| digit.filter(|_| rng.random_bool(digits)));
                part.layers = solution.layers.iter().filter(|_| rng.random_bool(share)).collect();
                let verdict = judge(&puzzle, &part, Level::Rules, &stop);
                assert_eq!(verdict.conflicts, [], "{part:?}");
                let is_drawn = (solution.layers.iter())
                    .all(|(name, at, value)| part.layers.get(name, at).unwrap_or(0) == value);
                let is_solved = is_drawn && part.digits == solution.digits;
                assert_eq!(verdict.status == Status::Solved, is_solved, "{part:?}");
                assert_eq!(
                    DeepCheck::default().prospect(&puzzle, &part, &stop),
                    Prospect::Solvable
                );
            }
        }
    }
}

/// All the steps to the next mark, as one.
fn hint(puzzle: &Puzzle, position: &Position) -> Result<Hint, NoHint> {
    let deep = &mut DeepCheck::default();
    let steps = hints(puzzle, position, &Proved::default(), deep, &Stop::default())?;
    Ok(steps.into_iter().reduce(Hint::then).unwrap())
}

/// The findings of all the hints, each of which ends by saying its own.
fn findings(puzzle: &str) -> Vec<String> {
    let ((puzzle, mut position), mut findings) = (read(puzzle, ""), Vec::new());
    loop {
        let hint = match hint(&puzzle, &position) {
            Err(why) => return Some(findings).filter(|_| why == NoHint::Finished).unwrap(),
            Ok(hint) => hint,
        };
        let finding = &hint.findings[0];
        assert!(hint.because().ends_with(&format!("So {finding}.")), "{hint:?}");
        assert!(!finding.is_marked(&position, &puzzle.knowledge(&position)));
        finding.mark(&mut position);
        findings.push(finding.to_string());
    }
}

#[test]
fn hints_mark_layers_until_the_grid_is_solved() {
    let shaded = findings(&shading());
    assert!(
        shaded.contains(&"r1c4 is shaded".into()) && shaded.contains(&"r1c1 is not shaded".into())
    );
    let linked = findings(&linking());
    assert_eq!(linked.iter().filter(|said| said.starts_with("the track links")).count(), 4);
    assert_eq!(linked[4..], ["the total is 4"]);
}

#[test]
fn a_wrong_mark_on_a_layer_is_blamed() {
    let (puzzle, position) = read(&shading().replace("1234", "...."), "layers.shaded.r1c1 = 1");
    let hint = hint(&puzzle, &position).unwrap();
    assert!(matches!(hint.findings[0], Finding::Mistake(_)));
    assert!(hint.because().ends_with("So the shaded mark at r1c1 is wrong."), "{}", hint.because());
}

const ROLES: &str = "size = 4\n[[rule]]\nkind = 'roles'\n";

#[test]
fn a_marked_role_or_value_is_checked() {
    let corner = top_row("digits", "4...");
    let marked = |marks: &str| told(ROLES, &format!("{corner}[layers]\n{marks}")).iter().join("\n");
    assert_eq!(marked("role.r1c1 = 'farmer'\nvalue.r1c1 = 8"), "");
    assert!(marked("role.r1c1 = 'None'").contains("marked to have no role, but it qualifies"));
    assert!(marked("value.r1c1 = 4").contains("r1c1 is worth 8"), "{}", marked("value.r1c1 = 4"));
}

#[test]
fn a_marked_value_counts_towards_clues_and_in_the_deep_check() {
    let caged = ROLES.to_owned() + &rule("cage", "r1c1 r1c2", "value = 8");
    let conflicts = told(&caged, "layers.value = { r1c1 = 8 }");
    assert!(conflicts[0].ends_with("going by your marks"), "{conflicts:?}");
    let deep = |marks| prospect(&mut DeepCheck::default(), ROLES, marks, &Stop::default());
    assert_eq!(deep("layers.value = { r1c1 = 8, r4c4 = 8 }"), Prospect::Solvable);
    assert_eq!(deep("layers.value = { r1c1 = 8, r1c4 = 8 }"), Prospect::DeadEnd);
}
