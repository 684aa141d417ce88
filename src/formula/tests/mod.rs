mod bounds;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Operation::*;
use super::*;
use crate::grid::{Cell, Grid, Regions};

#[test]
fn division_rounds_as_python_does() {
    for (a, b, quotient, remainder) in
        [(7, 2, 3, 1), (-7, 2, -4, 1), (7, -2, -4, -1), (-7, -2, 3, -1), (7, 0, 0, 0)]
    {
        assert_eq!((Quotient.apply(a, b), Remainder.apply(a, b)), (quotient, remainder));
    }
}

#[test]
fn arithmetic_on_sets_loses_no_value() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..3000 {
        let [xs, ys] = [(); 2].map(|()| {
            let reach: i64 = [3, 70, 5000][rng.random_range(0..3)];
            (0..rng.random_range(1..6)).map(|_| rng.random_range(-reach..=reach)).collect_vec()
        });
        let (a, b) = (Values::of(xs.clone()).unwrap(), Values::of(ys.clone()).unwrap());
        for (&x, &y) in xs.iter().cartesian_product(&ys) {
            assert!(
                a.plus(b).contains(x + y) && a.times(-1).contains(-x) && a.times(3).contains(3 * x)
            );
            assert!(x != y || a.intersection(b).is_some_and(|both| both.contains(x)));
            assert!(a.at_most(b) != Some(x > y) && a.equals(b) != Some(x != y));
            for operation in [Product, Quotient, Remainder, Max, Min, Distance] {
                assert!(
                    a.apply(operation, b).contains(operation.apply(x, y)),
                    "{operation:?} {x} {y}"
                );
            }
        }
    }
}

#[test]
fn values_are_worded_by_how_they_miss() {
    let against =
        |values: &[i64], target| Values::of(values.to_vec()).unwrap().against(Values::only(target));
    assert_eq!(against(&[14], 12), "14");
    assert_eq!(against(&[14, 20], 12), "at least 14");
    assert_eq!(against(&[3, 9], 12), "at most 9");
    assert_eq!(against(&[4, 8, 10], 7), "4, 8 or 10");
    assert_eq!(against(&[2, 4, 6, 8, 10, 12], 7), "at most 6 or at least 8");
    assert_eq!(Values::range(2, 5).to_string(), "2 to 5");
}

#[test]
fn equal_subterms_are_shared_and_constants_fold() {
    let mut f = Formula::new(&Grid::square(4, Regions::Chaos));
    let (a, b) = (f.digit(Cell::new(0, 0)), f.digit(Cell::new(0, 1)));
    assert_eq!(f.plus(a, b), f.plus(b, a));
    assert_eq!(f.minus(a, a), f.constant(0));
    assert_eq!(f.at_most(a, 4), Truth::TRUE);
    assert_eq!(f.same(Cell::new(0, 0), Cell::new(3, 1)), Truth::FALSE);
}
