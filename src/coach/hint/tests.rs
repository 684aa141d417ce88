//! Hints against the solver, which shares none of their reasoning.

use std::fmt::Write;

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::deduce::Deducer;
use super::known::{Fact, Possibilities, Survey, Var};
use super::*;
use crate::formats::native::read_puzzle;
use crate::formula::Evaluation;
use crate::grid::{Cell, Digit, DigitSet, Grid, Regions, Shape, Solution, Step, names};
use crate::puzzle::{Draft, Fog};
use crate::solver::solve;

fn puzzle(text: &str) -> Puzzle {
    read_puzzle(&format!("format = 1\n{text}"), "test").unwrap_or_else(|error| panic!("{error}"))
}

fn empty(puzzle: &Puzzle) -> Position {
    Position::empty(puzzle.grid.shape)
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn steps(puzzle: &Puzzle, position: &Position, proved: &Proved) -> Result<Vec<Hint>, NoHint> {
    hints(puzzle, position, proved, &mut DeepCheck::default(), &Stop::default())
}

/// All the steps to the next digit or edge, as one.
fn first_hint(puzzle: &Puzzle, position: &Position) -> Result<Hint, NoHint> {
    Ok(steps(puzzle, position, &Proved::default())?.into_iter().reduce(Hint::then).unwrap())
}

fn solutions(puzzle: &Puzzle, position: &Position, limit: u64) -> Vec<Solution> {
    solve(puzzle, position, limit, &Stop::default()).solutions
}

const DOUBLERS: &str = r#"
[unknown]
doubled = [0, 1]
[define]
"value(c)" = "digit(c) * (1 + doubled(c))"
[kind.doublers]
text = "One cell in each row and column counts double."
draw = "none"
require = "all(sum(doubled(c) for c in h) == 1 for h in rows + cols)"
[kind.peak]
text = "The first cell's digit is the greatest."
draw = "line"
require = "digit(clue.cells[0]) == max(digit(c) for c in clue.cells)"
[[rule]]
kind = "doublers"
"#;

/// The opening of a puzzle file, and the kinds of clue to scatter over it.
const FAMILIES: [(&str, &str, &[&str]); 7] = [
    ("size = 5\nregions = 'chaos'", "", &["duel-win", "duel-tie", "duel-score"]),
    (
        "size = 4\nregions = 'chaos'",
        "[[rule]]\nkind = 'roles'\nspecial = 'bishop'",
        &["value", "cage", "arrow"],
    ),
    (
        "size = 4\nregions = 'chaos'",
        "[[rule]]\nkind = 'roles'\nspecial = 'politician'",
        &["value", "cage"],
    ),
    (
        "size = 5\nregions = 'chaos'",
        "",
        &["sight", "own-count", "region-sum", "cage", "same-region"],
    ),
    ("size = 6", "", &["cage"]),
    ("size = 6", "", &["thermo", "renban", "whisper", "arrow", "difference", "between"]),
    ("size = 4", DOUBLERS, &["cage", "peak"]),
];

fn random_clue(kind: &str, shape: Shape, rng: &mut ChaCha8Rng) -> String {
    let length = match kind {
        "duel-score" | "value" | "sight" => 1,
        "duel-win" | "duel-tie" | "difference" | "same-region" => 2,
        _ => 3,
    };
    let mut cells = vec![*shape.cells().collect_vec().choose(rng).unwrap()];
    while cells.len() < length {
        let beside = shape.near(cells[cells.len() - 1], &Step::ORTHOGONAL).collect_vec();
        cells.extend(beside.choose(rng).filter(|next| !cells.contains(next)).copied());
    }
    let mut text = format!("\n[[rule]]\nkind = '{kind}'\ncells = '{}'\n", names(&cells));
    let values = match kind {
        "duel-score" => -3..4,
        "value" => 2..11,
        "cage" => 7..22,
        _ => return text,
    };
    write!(text, "value = {}", rng.random_range(values)).unwrap();
    text
}

/// A puzzle with at least one solution, made of random clues that are true of a random grid.
fn random_puzzle(seed: u64) -> Puzzle {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let (grid, rules, kinds) = FAMILIES[seed as usize % FAMILIES.len()];
    let opening = format!("{grid}\n{rules}\n");
    let bare = puzzle(&opening);
    let (shape, digits) = (bare.grid.shape, bare.grid.digits.iter().collect_vec());
    let solution = std::iter::repeat_with(|| {
        let mut start = empty(&bare);
        for cell in shape.cells().step_by(5) {
            start.digits[cell] = digits.choose(rng).copied();
        }
        start
            .walls
            .extend(shape.edges().collect_vec().sample(rng, 4).filter(|_| bare.grid.is_chaos()));
        solutions(&bare, &start, 1).pop()
    });
    let solution = solution.flatten().next().unwrap();
    let mut full = solution.position();
    for cell in shape.cells() {
        full.layers.set("doubled", cell, Some((cell.row == cell.col).into()));
    }
    let clues =
        (0..rng.random_range(40..200)).map(|_| random_clue(kinds.choose(rng).unwrap(), shape, rng));
    let crowded = puzzle(&(opening + &clues.collect::<String>()));
    let knowledge = crowded.knowledge_with(&full, []);
    let e = Evaluation::new(&crowded.rulebook.formula, &knowledge);
    let doubted = crowded.rulebook.requirements.iter().filter(|r| e.truth(r.holds) != Some(true));
    let doubted =
        doubted.map(|rule| rule.clue.0).filter(|&id| id >= bare.clues.len()).collect_vec();
    let mut draft = crowded.draft().clone();
    draft.clues =
        (0..).zip(draft.clues).filter(|(id, _)| !doubted.contains(id)).map(|x| x.1).collect();
    for cell in shape.cells().filter(|_| rng.random_ratio(1, 6)) {
        draft.givens[cell] = solution.digits[cell];
    }
    Puzzle::new(draft).unwrap()
}

/// Whether the solver finds a solution that has `fact`, one of the alternatives to a deduction.
fn is_possible(fact: Fact, puzzle: &Puzzle) -> bool {
    let (mut position, mut draft) = (empty(puzzle), puzzle.draft().clone());
    let mut require = |kind: &str, cells: &[Cell], rest: String| {
        let rule = format!("[[rule]]\nkind = '{kind}'\ncells = '{}'\n{rest}", names(cells));
        let stated = self::puzzle(&format!("size = 6\nregions = 'chaos'\n{rule}"));
        draft.clues.extend(stated.clues.iter().cloned());
    };
    match fact {
        Fact::Is(Var::Digit(cell), digit) => position.digits[cell] = Digit::new(digit),
        Fact::Is(Var::Layer(id, place), value) => {
            position.layers.set(&puzzle.rulebook.formula.layer(id).name, place, Some(value));
        }
        Fact::Is(Var::Worth(cell), worth) => require("cage", &[cell], format!("value = {worth}")),
        Fact::Not(var, values) => {
            let others = Survey::new(puzzle).range(var).iter().filter(|&it| !values.contains(it));
            return others.into_iter().any(|value| is_possible(Fact::Is(var, value), puzzle));
        }
        Fact::Pair(a, b, true) => require("same-region", &[a, b], String::new()),
        Fact::Pair(a, b, false) => require("different-regions", &[a, b], String::new()),
    }
    !solutions(&Puzzle::new(draft).unwrap(), &position, 1).is_empty()
}

#[test]
fn the_solver_tells_possible_facts_of_every_sort_from_impossible_ones() {
    let rules = "[[rule]]\nkind = 'roles'\n[[rule]]\nkind = 'value'\ncells = 'r1c1'\nvalue = 8\n\
        [[rule]]\nkind = 'same-region'\ncells = 'r1c1 r2c2'";
    let puzzle = puzzle(&format!("size = 4\nregions = 'chaos'\n{rules}"));
    let (corner, inner, far) = (cell("r1c1"), cell("r2c2"), cell("r4c4"));
    let pairs = [
        (Fact::Is(Var::Worth(corner), 8), Fact::Is(Var::Worth(corner), 4)),
        (Fact::Pair(corner, inner, true), Fact::Pair(corner, inner, false)),
        (Fact::Pair(inner, far, false), Fact::Pair(inner, far, true)),
        (Fact::Is(Var::Worth(corner), 8), Fact::Is(Var::Worth(corner), 8).opposite()),
    ];
    for (possible, impossible) in pairs {
        assert!(
            is_possible(possible, &puzzle) && !is_possible(impossible, &puzzle),
            "{possible:?}"
        );
    }
}

#[test]
fn every_step_follows_from_those_before_and_rules_out_no_solution() {
    let (stop, mut seen) = (Stop::default(), Vec::new());
    for seed in 0..21 {
        let puzzle = random_puzzle(seed);
        let survey = Survey::new(&puzzle);
        let marks = survey.marks(&empty(&puzzle));
        let mut board = Possibilities::blank(&survey).with(marks.iter().map(|mark| mark.0));
        let mut deducer = Deducer::new(board.clone(), &stop);
        deducer.exhaust(|technique| technique.grade() <= Grade::Hard).expect("it has a solution");
        for deduction in &deducer.log {
            assert!(deduction.holds(&board), "seed {seed}: {deduction:?}");
            let is_open = |fact: &Fact| !board.knows(fact.opposite());
            let mut others = deduction.fact.alternatives().filter(is_open);
            let possible = others.find(|&fact| is_possible(fact, &puzzle));
            assert_eq!(possible, None, "seed {seed}: {deduction:?}");
            board.add(deduction.fact);
            seen.push(deduction.technique);
        }
        for solution in solutions(&puzzle, &empty(&puzzle), 2) {
            assert!(
                solution
                    .digits
                    .filled()
                    .all(|(cell, digit)| board.candidates(cell).contains(digit))
            );
        }
    }
    assert!(seen.iter().unique().count() >= 14, "only {:?}", seen.iter().unique().collect_vec());
}

/// Applies hints while there are any, checking each against `solutions`.
fn follow_hints(puzzle: &Puzzle, most: usize) -> Result<(), NoHint> {
    let (mut position, mut deep) = (empty(puzzle), DeepCheck::default());
    let (solutions, mut proved) = (solutions(puzzle, &position, 2), Proved::default());
    for _ in 0..most {
        for hint in hints(puzzle, &position, &proved, &mut deep, &Stop::default())? {
            let (because, knowledge) = (hint.because(), puzzle.knowledge(&position));
            assert!(matches!(hint.basis, Basis::Technique(_)), "{because}");
            assert!(
                !hint.findings.iter().all(|it| it.is_marked(&position, &knowledge)),
                "{because}"
            );
            hint.findings.iter().for_each(|finding| finding.mark(&mut position));
            let suits =
                |it: &Solution| it.extends(&position) && it.left_out_by(&position).count() == 0;
            assert!(solutions.iter().all(suits), "{because}");
            proved.add(&hint.proof);
        }
    }
    Ok(())
}

#[test]
fn hints_are_new_and_true_and_finish_whatever_the_path_finishes() {
    let mut finished = 0;
    for seed in 100..121 {
        let puzzle = random_puzzle(seed);
        if Path::follow(&puzzle, Grade::Medium, &Stop::default()).outcome() == PathEnd::Finished {
            assert_eq!(follow_hints(&puzzle, 200), Err(NoHint::Finished), "seed {seed}");
            finished += 1;
        } else {
            assert_ne!(follow_hints(&puzzle, 2), Err(NoHint::Stopped), "seed {seed}");
        }
    }
    assert!(finished >= 5, "{finished}");
}

/// Shading that counts digits, and links that join equal shades, with as many clues as it takes.
fn layered_puzzle(seed: u64) -> Puzzle {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let opening = "size = 4\n[layer.shaded]\n[layer.track]\non = 'sides'\n\
        [kind.linked]\nrequire = 'all(track(a, b) == (shaded(a) and shaded(b)) \
            for a in grid for b in near(a, ORTH))'\n\
        [kind.near]\nrequire = '\
            sum(digit(c) for c in near(clue.cells[0], ORTH) if shaded(c)) == clue.value'\n\
        [[rule]]\nkind = 'linked'\n";
    let solution = solutions(&puzzle("size = 4"), &empty(&puzzle("size = 4")), 1).remove(0);
    let (shape, shaded) = (solution.digits.shape(), solution.digits.map(|_| rng.random_bool(0.5)));
    let clue = |cell: Cell| {
        let counted = shape.neighbours(cell).filter(|&beside| shaded[beside]);
        let total: i64 = counted.filter_map(|c| solution.digits[c]).map(Digit::number).sum();
        format!("[[rule]]\nkind = 'near'\ncells = '{cell}'\nvalue = {total}\n")
    };
    let mut draft =
        puzzle(&format!("{opening}{}", shape.cells().map(clue).join(""))).draft().clone();
    draft.givens = solution.digits.map(|digit| digit.filter(|_| rng.random_bool(0.3)));
    Puzzle::new(draft).unwrap()
}

#[test]
fn hints_on_layers_are_true_and_finish_whatever_the_path_finishes() {
    let is_finished = |puzzle: &Puzzle| {
        Path::follow(puzzle, Grade::Hard, &Stop::default()).outcome() == PathEnd::Finished
    };
    let finished = (0..6).map(layered_puzzle).filter(is_finished).collect_vec();
    assert!(finished.len() >= 3, "{}", finished.len());
    for puzzle in finished {
        assert_eq!(solutions(&puzzle, &empty(&puzzle), 2).len(), 1);
        assert_eq!(follow_hints(&puzzle, 200), Err(NoHint::Finished));
    }
}

#[test]
fn hints_alone_finish_the_tutorials() {
    for tutorial in tutorial::all() {
        let puzzle = read_puzzle(tutorial.puzzle, tutorial.name).unwrap();
        assert_eq!(follow_hints(&puzzle, 200), Err(NoHint::Finished), "{}", tutorial.name);
    }
}

#[test]
fn a_duel_is_explained_in_its_own_terms() {
    let puzzle = puzzle(
        "size = 4\nregions = 'chaos'\ngivens = '''\n1342\n2413\n3124\n4231'''\n\
         [[rule]]\nkind = 'duel-win'\ncells = 'r3c3 r3c4'",
    );
    let hint = first_hint(&puzzle, &empty(&puzzle)).unwrap();
    assert_eq!(hint.findings[0].to_string(), "r3c2 joins r3c3");
    assert!(hint.because().starts_with("If a wall parts r3c2 from r3c3"), "{}", hint.because());
    assert!(hint.because().contains("run totals 2"), "{}", hint.because());
    assert_eq!(hint.light().clues, [ClueId(0)]);
}

#[test]
fn a_single_lights_just_the_digits_that_force_it() {
    let puzzle = puzzle("size = 4\ngivens = '''\n....\n..1.\n.1..\n....'''");
    let hint = first_hint(&puzzle, &empty(&puzzle)).unwrap();
    assert_eq!(
        (hint.findings[0].to_string(), &*hint.look.words),
        ("r1c1 is 1".into(), "Look at box 1.")
    );
    assert_eq!(names(&hint.light().cells), "r1c1 r1c2 r2c1 r2c2 r2c3 r3c2");
}

/// Two thermometers that leave one place for the 1 of row 1.
fn thermometers() -> Puzzle {
    let thermo = |cells: &str| format!("[[rule]]\nkind = 'thermo'\ncells = '{cells}'\n");
    let lines = ["r2c1 r1c1 r1c2 r1c3 r1c4", "r2c5 r1c5 r1c6 r1c7 r1c8"].map(thermo).concat();
    puzzle(&format!("size = 9\n{lines}"))
}

#[test]
fn a_step_may_be_an_elimination_and_is_not_given_again_once_it_is_marked() {
    let (puzzle, proved) = (thermometers(), Proved::default());
    let mut position = empty(&puzzle);
    let all = steps(&puzzle, &position, &proved).unwrap();
    assert!(matches!(all[0].findings[0], Finding::Elimination { .. }), "{all:?}");
    assert_eq!(all.last().unwrap().findings[0].to_string(), "r1c9 is 1");
    all[0].findings.iter().for_each(|finding| finding.mark(&mut position));
    assert_eq!(steps(&puzzle, &position, &proved).unwrap().len(), all.len() - 1);
}

#[test]
fn what_was_proved_is_remembered_until_its_grounds_are_gone() {
    let puzzle = puzzle("size = 9\n[[rule]]\nkind = 'less'\ncells = 'r1c1 r1c2'");
    let (survey, mut position) = (Survey::new(&puzzle), empty(&puzzle));
    position.digits[cell("r1c2")] = Digit::new(2);
    let mut proved = Proved::default();
    proved.add(&first_hint(&puzzle, &position).unwrap().proof);
    let recall = |position: &Position| {
        proved
            .recall(None, Narrator::new(&survey, position, &Stop::default()).start().clone())
            .len()
    };
    assert!(recall(&position) > 0);
    assert_eq!(recall(&empty(&puzzle)), 0);
}

#[test]
fn a_general_fact_is_said_once() {
    let whisper = |cells: &str| format!("[[rule]]\nkind = 'whisper'\ncells = '{cells}'\n");
    let lines = ["r1c1 r1c2 r1c3", "r2c1 r2c2 r2c3", "r3c1 r3c2"].map(whisper).concat();
    let puzzle = puzzle(&format!("size = 9\n{lines}"));
    let all = steps(&puzzle, &empty(&puzzle), &Proved::default()).unwrap();
    assert_eq!(all.len(), 2, "{all:?}");
    assert!(all[0].because().ends_with("can hold 5."), "{}", all[0].because());
    assert_eq!(all[1].findings[0].to_string(), "r3c3 is 5");
}

#[test]
fn centre_marks_that_leave_out_the_true_digit_are_a_mistake() {
    let (puzzle, wrong) = (puzzle(SMALL), cell("r2c1"));
    let mut position = empty(&puzzle);
    position.centre[wrong] = DigitSet::span(1, 2) | DigitSet::span(4, 4);
    assert_eq!(first_hint(&puzzle, &position).unwrap().findings, [Finding::Mistake(vec![wrong])]);
    position.centre[wrong] = DigitSet::span(3, 4);
    assert_ne!(first_hint(&puzzle, &position).unwrap().basis, Basis::Mistake);
}

const SMALL: &str = "size = 4\ngivens = '''\n1...\n..1.\n.3..\n2..3'''";

#[test]
fn a_mistake_comes_first() {
    let puzzle = puzzle(SMALL);
    let with = |name: &str, digit: u8| {
        let mut position = empty(&puzzle);
        position.digits[cell(name)] = Digit::new(digit);
        first_hint(&puzzle, &position).unwrap()
    };
    let repeat = with("r1c4", 1);
    assert!(repeat.because().contains("1 repeats in row 1"), "{}", repeat.because());
    let dead_end = with("r2c1", 4);
    assert_eq!(dead_end.findings, [Finding::Mistake(vec![cell("r2c1")])]);
    assert!(dead_end.because().ends_with("So the 4 at r2c1 is wrong."), "{}", dead_end.because());
}

#[test]
fn nothing_is_claimed_where_nothing_follows_or_time_is_up() {
    let open = puzzle("size = 4");
    assert_eq!(first_hint(&open, &empty(&open)), Err(NoHint::Stuck));
    assert_eq!(rate(&open, &Stop::default()), None);
    let stop = Stop::default();
    stop.request();
    let found = hints(&open, &empty(&open), &Proved::default(), &mut DeepCheck::default(), &stop);
    assert_eq!(found, Err(NoHint::Stopped));
}

#[test]
fn what_fog_hides_is_not_used() {
    let mut draft = puzzle(&format!("{SMALL}\n[[rule]]\nkind = 'cage'\ncells = 'r4c2'\nvalue = 1"))
        .draft()
        .clone();
    draft.fog = Some(Fog { lit: [cell("r1c1")].into(), triggers: Vec::new() });
    let puzzle = Puzzle::new(draft).unwrap();
    assert_eq!(first_hint(&puzzle, &empty(&puzzle)), Err(NoHint::Stuck));
}

#[test]
fn a_line_shorter_than_the_digits_need_not_hold_them_all() {
    let shape = Shape { width: 3, height: 2 };
    let grid = Grid { shape, digits: DigitSet::span(0, 2), ..Grid::square(3, Regions::None) };
    let mut draft = Draft::new(grid);
    for (name, digit) in [("r1c1", 0), ("r1c2", 1)] {
        draft.givens[cell(name)] = Digit::new(digit);
    }
    let puzzle = Puzzle::new(draft).unwrap();
    assert_eq!(follow_hints(&puzzle, 1), Ok(()));
    assert_eq!(follow_hints(&puzzle, 2), Err(NoHint::Stuck));
}

#[test]
fn a_path_tells_how_it_ended_and_which_clues_it_used() {
    let follow = |clues: &[&str]| {
        let rules =
            clues.iter().map(|cells| format!("[[rule]]\nkind = 'less'\ncells = '{cells}'\n"));
        let text =
            format!("size = 4\ngivens = '''\n..34\n3412\n..43\n4321'''\n{}", rules.format(""));
        Path::follow(&puzzle(&text), Grade::Hard, &Stop::default())
    };
    assert_eq!(follow(&[]).outcome(), PathEnd::Stuck);
    assert_eq!(follow(&["r2c2 r2c1"]).outcome(), PathEnd::Broken);
    let path = follow(&["r2c1 r2c2", "r1c1 r1c2"]);
    assert_eq!((path.outcome(), path.rating().hardest), (PathEnd::Finished, Technique::Clue));
    assert_eq!([0, 1].map(|id| path.used(ClueId(id))), [false, true]);
}

#[test]
fn a_step_names_the_number_or_the_rule_that_it_rests_on() {
    let reasons = |text: &str| {
        let puzzle = puzzle(text);
        let all = steps(&puzzle, &empty(&puzzle), &Proved::default()).unwrap();
        all.iter().map(Hint::because).join("\n")
    };
    let cage =
        |cells, total| format!("[[rule]]\nkind = 'cage'\ncells = '{cells}'\nvalue = {total}\n");
    let beside = |cells| {
        let cages = cage("r2c3 r3c3", 3) + &cage(cells, 4);
        reasons(&format!("size = 9\n[[rule]]\nkind = 'anti-knight'\n{cages}"))
    };
    let said = beside("r2c5 r2c6");
    assert!(said.contains("With 4 as its number, the cage at r2c5 cannot hold"), "{said}");
    let said = beside("r1c5 r2c5");
    assert!(said.contains("so by the anti-knight rule, r"), "{said}");
}
