//! Whole puzzles.

use crate::formats::native::read_puzzle;
use crate::grid::Position;
use crate::rules::ClueId;
use crate::solver::learner::Learner;
use crate::solver::problem::Problem;
use crate::solver::shapes::Shapes;
use crate::solver::{Search, Stop, clashing_clues, solve};

fn search(text: &str, limit: u64, stop: &Stop) -> Search {
    let puzzle = read_puzzle(text, "test").unwrap();
    solve(&puzzle, &Position::empty(puzzle.grid.shape), limit, stop)
}

#[test]
fn kings_without_givens_has_17568_solutions() {
    let found =
        search("format = 1\nsize = 9\n[[rule]]\nkind = 'kings'", u64::MAX, &Stop::default());
    assert_eq!((found.count, found.complete), (17_568, true));
}

#[test]
fn hard_puzzles_give_their_one_solution() {
    let texts = [
        include_str!("../../../benches/puzzles/duels-6b.toml"),
        include_str!("../../../benches/puzzles/duels-9a.toml"),
        include_str!("../../../benches/puzzles/roles-5a.toml"),
        include_str!("../../../benches/puzzles/kings-9b.toml"),
    ];
    for text in texts {
        let found = search(text, 2, &Stop::default());
        assert!(found.complete);
        assert_eq!(
            found.solutions,
            Vec::from_iter(read_puzzle(text, "test").unwrap().solution.clone())
        );
    }
}

#[test]
fn every_width_of_cell_set_finds_a_bare_chaos_grid() {
    for size in [8, 9, 12] {
        let strips = (1..=size).map(|row| {
            format!("[[rule]]\nkind = 'same-region'\ncells = 'r{row}c1 r{row}c{size}'\n")
        });
        let text =
            format!("format = 1\nsize = {size}\nregions = 'chaos'\n{}", String::from_iter(strips));
        assert_eq!(search(&text, 2, &Stop::default()).count, 2, "size {size}");
    }
}

#[test]
fn a_stopped_search_proves_nothing() {
    let stop = Stop::default();
    stop.request();
    for regions in ["boxes", "chaos"] {
        let found =
            search(&format!("format = 1\nsize = 9\nregions = '{regions}'"), u64::MAX, &stop);
        assert!(found.stopped && !found.complete, "{regions}");
    }
}

#[test]
fn a_clash_of_walls_names_the_clues_that_state_them() {
    let apart = ["r1c1 r1c2", "r1c1 r4c1", "r1c1 r2c1"]
        .map(|cells| format!("[[rule]]\nkind = 'different-regions'\ncells = '{cells}'\n"));
    let givens = "givens = '''\n1234\n3412\n2143\n4321\n'''\n";
    let puzzle =
        read_puzzle(&format!("size = 4\nregions = 'chaos'\n{givens}{}", apart.concat()), "test")
            .unwrap();
    let clash = clashing_clues(&puzzle, &Position::empty(puzzle.grid.shape), &Stop::default());
    assert_eq!(clash, Some(vec![ClueId(0), ClueId(2)]));
}

#[test]
fn a_limit_on_work_ends_every_run_at_the_same_place() {
    for regions in ["boxes", "chaos"] {
        let count = |work| {
            let text = format!("format = 1\nsize = 6\nregions = '{regions}'");
            let found = search(&text, u64::MAX, &Stop::after_work(work));
            assert!(found.stopped);
            found.count
        };
        assert_eq!(count(70_000), count(70_000));
        assert!(count(70_000) < count(90_000), "{regions}");
    }
}

#[test]
fn clause_learning_goes_on_where_it_was_stopped() {
    let puzzle = &read_puzzle("format = 1\nsize = 4", "test").unwrap();
    let position = &Position::empty(puzzle.grid.shape);
    let problem = Problem { puzzle, position, required: &[], limit: u64::MAX, may_pair: false };
    let shapes = Shapes::new(&puzzle.rulebook.formula, &[]);
    let mut learner = Learner::new(problem, &shapes, &Stop::default());
    let turns = std::iter::repeat_with(|| learner.run(&Stop::after_work(100)));
    let (stops, found) = turns.take(10_000).enumerate().find(|(_, found)| !found.stopped).unwrap();
    assert!(stops > 5);
    assert_eq!((found.count, found.complete), (288, true));
}
