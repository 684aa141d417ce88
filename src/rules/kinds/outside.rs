//! Numbers outside the grid.

use itertools::Itertools;

use super::cage::require_total;
use super::checks::Checks;
use super::look::outside;
use super::phrases::{by_digit, digit_span, is_within_reach, total_of};
use super::wording::{held, missing, running_sum};
use crate::english::counted;
use crate::formula::{Evaluation, Operation, Term, Truth};
use crate::grid::{Cell, Digit, DigitSet, Grid};
use crate::rules::{
    Clue, ClueError, CluePart, Complaint, FieldType, Figure, Footprint, Kind, Rule, Sketcher,
    Statement,
};

pub fn kinds() -> Vec<Kind> {
    let line = Footprint::RowOrColumn;
    let kinds = [
        Kind::new("little-killer", "little killer", Footprint::Diagonal, LittleKiller).invented(
            |sketcher| {
                let bare = sketcher.bare();
                vec![sketcher.totalled(bare)]
            },
        ),
        Kind::new("sandwich", "sandwich", line, Sandwich).invented(each_total),
        Kind::new("x-sum", "X-sum", line, XSum).invented(each_total),
        Kind::new("skyscraper", "skyscraper clue", line, Skyscraper).invented(each_digit),
        Kind::new("numbered-room", "numbered room", line, NumberedRoom).invented(each_digit),
    ];
    kinds
        .map(|kind| {
            kind.required("value", FieldType::Integer).meaning("the number outside the grid")
        })
        .into()
}

fn each_digit(sketcher: &mut Sketcher) -> Vec<Clue> {
    sketcher.each_value(digit_span(sketcher.grid))
}

fn each_total(sketcher: &mut Sketcher) -> Vec<Clue> {
    sketcher.each_value(0..=digit_span(sketcher.grid).sum())
}

fn number(clue: &Clue, tag: char) -> Vec<Figure> {
    outside(clue, clue.value().to_string(), Some(tag))
}

struct LittleKiller;

impl Rule for LittleKiller {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        let text = "A number with a slanting arrow outside the grid totals the values along that \
            diagonal. Digits may repeat on it.";
        vec![text.into()]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        require_total(clue, s, "Little killer");
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        outside(clue, clue.value().to_string(), None)
    }
}

struct Sandwich;

impl Rule for Sandwich {
    fn text(&self, _: &Clue, grid: &Grid) -> Vec<String> {
        let (low, high) = digit_span(grid).into_inner();
        vec![format!(
            "A sandwich clue (S) outside the grid totals the digits between the {low} and the \
             {high} of its row or column."
        )]
    }

    fn vet(&self, clue: &Clue, grid: &Grid) -> Result<(), ClueError> {
        if grid.latin && clue.cells.len() == grid.size() {
            return Ok(());
        }
        Err(CluePart::Cells.error("`sandwich` takes a row or column that holds every digit once"))
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let (cells, wanted, mut checks) = (&clue.cells, clue.value(), Checks::default());
        let ends = <[i64; 2]>::from(digit_span(s.grid()).into_inner());
        let filling: DigitSet =
            s.grid().digits.iter().filter(|digit| !ends.contains(&digit.number())).collect();
        let is_crust = |&cell: &Cell| {
            let either = ends.map(|end| s.holds(cell, end));
            s.any(either)
        };
        let crusts: Vec<Truth> = cells.iter().map(is_crust).collect();
        let mut partners = vec![Vec::new(); cells.len()];
        for [i, j] in (0..cells.len()).array_combinations() {
            let (inside, name) = (cells[i + 1..j].to_vec(), clue.to_string());
            let total = total_of(s, &inside);
            let is_possible = s.is_on_values() || is_within_reach(filling, inside.len(), wanted);
            let fits = if is_possible { s.equal(total, wanted) } else { Truth::FALSE };
            checks.add(s.any([!crusts[i], !crusts[j], fits]), &cells[i..=j], move |e| {
                match e.values(total) {
                    total if total.count() > 1 && total.contains(wanted) => {
                        format!("{name} cannot make {wanted} in {}", counted(inside.len(), "cell"))
                    }
                    total => format!("{name} totals {}", missing(total, wanted)),
                }
            });
            partners[i].push(s.all([crusts[j], fits]));
            partners[j].push(s.all([crusts[i], fits]));
        }
        for ((&cell, &crust), partners) in cells.iter().zip(&crusts).zip(partners) {
            let (has_partner, name) = (s.any(partners), clue.to_string());
            checks.add(s.implies(crust, has_partner), &[cell], move |e| {
                format!("{name} cannot total {wanted} on either side of {}", held(e, cell))
            });
        }
        checks.require(clue, s);
        let digits = s.digits(cells);
        s.inspect(cells, move |e| {
            let placed = crusts.iter().positions(|&crust| e.truth(crust) == Some(true));
            vec![match placed.collect_array() {
                Some([i, j]) if j == i + 1 => format!("Sandwich {wanted}: empty"),
                Some([i, j]) => format!("Sandwich {wanted}: {}", running_sum(e, &digits[i + 1..j])),
                None => format!("Sandwich {wanted}: between {} and {}", ends[0], ends[1]),
            }]
        });
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        number(clue, 'S')
    }
}

/// As many cells from the start of a line as `digit` says, if it is that long.
fn first_cells(line: &[Cell], digit: Digit) -> Option<&[Cell]> {
    line.get(..digit.get().into())
}

/// The first X cells of a line, where X is its first digit, once that is decided.
fn counted_off<'a>(e: &Evaluation, line: &'a [Cell]) -> Option<&'a [Cell]> {
    first_cells(line, e.digit(line[0])?)
}

struct XSum;

impl Rule for XSum {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        let text = "An X-sum (X) outside the grid totals the first X digits from its side, where X \
            is the first of them.";
        vec![text.into()]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let (line, wanted, name) = (clue.cells.clone(), clue.value(), clue.to_string());
        let totals: Vec<_> = (0..=line.len()).map(|count| total_of(s, &line[..count])).collect();
        let may_repeat = !s.grid().latin || s.is_on_values();
        let holds = by_digit(s, line[0], |f, digit| {
            let (count, others) =
                (usize::from(digit.get()), f.grid().digits - DigitSet::only(digit));
            let is_possible = count == 0
                || may_repeat
                || is_within_reach(others, count - 1, wanted - digit.number());
            let total = totals.get(count).filter(|_| is_possible);
            total.map_or(Truth::FALSE, |&total| f.equal(total, wanted))
        });
        let (digits, inspected) = (s.digits(&line), line.clone());
        s.require(holds, &clue.cells, move |e| match counted_off(e, &line) {
            Some(cells) => {
                let total = missing(e.values(totals[cells.len()]), wanted);
                Complaint::at(cells.to_vec(), format!("{name} totals {total}"))
            }
            None => format!("{name} cannot total {wanted} with {}", held(e, line[0])).into(),
        });
        s.inspect(&clue.cells, move |e| {
            let count = counted_off(e, &inspected).map(<[Cell]>::len);
            let sum = count.map_or("?".to_owned(), |count| running_sum(e, &digits[..count]));
            vec![format!("X-sum {wanted}: {sum}")]
        });
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        number(clue, 'X')
    }
}

struct Skyscraper;

impl Rule for Skyscraper {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        let text = "A skyscraper clue (K) outside the grid counts the digits that it sees in its \
            row or column: those greater than every digit before them.";
        vec![text.into()]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let (wanted, highest) = (clue.value(), *s.span_of(&clue.cells).end());
        let digits = s.read_all(&clue.cells);
        let (mut tallest, mut visible) = (digits[0], vec![Truth::TRUE]);
        for &digit in &digits[1..] {
            visible.push(s.less(tallest, digit));
            tallest = s.apply(Operation::Max, tallest, digit);
        }
        let (seen, name, mut checks) = (s.count(visible), clue.to_string(), Checks::default());
        checks.add(s.equal(seen, wanted), &clue.cells, move |e| {
            format!("{name} sees {}", missing(e.values(seen), wanted))
        });
        for ((place, &cell), &digit) in (1..).zip(&clue.cells).zip(&digits) {
            let name = clue.to_string();
            checks.add(s.at_most(digit, highest - wanted + place), &[cell], move |e| {
                format!("{name} cannot see {wanted} past {}", held(e, cell))
            });
        }
        // To see only one digit, the first must be the highest, which is always seen.
        if wanted == 1 && s.grid().latin && !s.is_on_values() && digits.len() == s.grid().size() {
            let (first, name) = (clue.cells[0], clue.to_string());
            checks.add(s.holds(first, highest), &[first], move |e| {
                format!("{name} would see the {highest} behind {}", held(e, first))
            });
        }
        checks.require(clue, s);
        s.inspect(&clue.cells, move |e| {
            vec![format!("Skyscrapers {wanted}: sees {}", e.values(seen))]
        });
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        number(clue, 'K')
    }
}

struct NumberedRoom;

impl Rule for NumberedRoom {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        let text = "A numbered room (N) outside the grid is the Xth digit from its side, where X \
            is the first digit.";
        vec![text.into()]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let (line, wanted, name) = (clue.cells.clone(), clue.value(), clue.to_string());
        let rooms = s.read_all(&line);
        let holds = by_digit(s, line[0], |f, digit| {
            let room = rooms.get(..digit.get().into()).and_then(<[Term]>::last);
            room.map_or(Truth::FALSE, |&room| f.equal(room, wanted))
        });
        let inspected = line.clone();
        s.require(holds, &clue.cells, move |e| match counted_off(e, &line) {
            Some(&[.., room]) => Complaint::at(
                vec![line[0], room],
                format!("{name} points at {}, not at {wanted}", held(e, room)),
            ),
            _ => format!("{name} cannot point at {wanted} with {}", held(e, line[0])).into(),
        });
        s.inspect(&clue.cells, move |e| {
            vec![match counted_off(e, &inspected) {
                Some([.., room]) => format!("Numbered room {wanted}: at {room}"),
                _ => format!("Numbered room {wanted}: {} says where", inspected[0]),
            }]
        });
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        number(clue, 'N')
    }
}
