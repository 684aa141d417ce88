//! The three groups of digits that a sentence lists: "low (1-3), middle (4, 5) and high (678)".

use itertools::Itertools;

/// Sorted, and between them holding each digit from 0 or 1 upwards once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DigitClasses([Vec<i64>; 3]);

impl DigitClasses {
    pub fn listed_in(text: &str) -> Option<Self> {
        // Which separators join the digits of one group, from loosest to strictest. Setters use the
        // same separators between groups, so each is tried in turn.
        let joiners: [fn(&str) -> bool; 3] = [
            |gap| gap.split([',', '/', '&', ' ']).all(|word| ["", "or", "and"].contains(&word)),
            |gap| ["/", ",", " or "].contains(&gap),
            |_| false,
        ];
        joiners.into_iter().find_map(|joins| {
            let lists = lists(text, joins);
            let long = lists.iter().filter(|list| list.len() > 1);
            let mut triples = long.tuple_windows().chain(lists.iter().tuple_windows());
            triples.find_map(|(a, b, c)| Self::new([a, b, c].map(Vec::clone)))
        })
    }

    fn new(mut groups: [Vec<i64>; 3]) -> Option<Self> {
        groups.iter_mut().for_each(|group| group.sort_unstable());
        groups.sort();
        let all = groups.iter().flatten().copied().sorted().collect_vec();
        let is_whole = all.iter().tuple_windows().all(|(a, b)| b - a == 1);
        (is_whole && all[0] <= 1 && all.len() > 3).then_some(Self(groups))
    }

    /// The highest digits of the first two groups, if each group is a run of consecutive digits.
    pub fn bands(&self) -> Option<[i64; 2]> {
        let [low, middle, _] = &self.0;
        self.0.iter().flatten().is_sorted().then(|| [low[low.len() - 1], middle[middle.len() - 1]])
    }

    pub fn are_remainders(&self) -> bool {
        self.0.iter().all(|group| group.iter().map(|digit| digit % 3).all_equal())
    }
}

/// Whether the text has as many figures as a list of groups would.
pub fn seems_to_list_groups(text: &str) -> bool {
    text.chars().filter(char::is_ascii_digit).unique().count() > 3
}

/// The numbers of a text as lists, with ranges filled in. Two numbers are in the same list if
/// `joins` accepts the text between them.
fn lists(text: &str, joins: fn(&str) -> bool) -> Vec<Vec<i64>> {
    const HIGHEST: i64 = 16;
    let pieces = text.chars().chunk_by(char::is_ascii_digit);
    let (mut lists, mut gap) = (Vec::<Vec<i64>>::new(), String::new());
    for (is_number, piece) in &pieces {
        let piece: String = piece.collect();
        if !is_number {
            gap = piece;
            continue;
        }
        let figures = piece.bytes().map(|figure| i64::from(figure - b'0')).collect_vec();
        let number = piece.parse().ok().filter(|&number| number <= HIGHEST);
        let is_range = ["-", "–", "to", "through", ".."].contains(&gap.trim());
        match (lists.last_mut(), number) {
            (Some(list), Some(end)) if is_range => list.extend(list[list.len() - 1] + 1..=end),
            (Some(list), Some(number)) if joins(&gap) => list.push(number),
            // On its own, "12" is more likely the digits 1 and 2 than twelve.
            _ if figures.is_sorted_by(|a, b| a < b) || number.is_none() => lists.push(figures),
            _ => lists.push(number.into_iter().collect()),
        }
    }
    lists
}

#[test]
fn groups_are_found_however_they_are_written() {
    let cases = [
        ("any 3 cells: 1 low (1,2,3), 1 middle (4, 5) and 1 high (6, 7 or 8)", Some([3, 5])),
        ("1-2, 3-5 and 6-7", Some([2, 5])),
        ("12, 34 and 56", Some([2, 4])),
        ("high 7/8, middle 3/4/5/6, low 1/2", Some([2, 6])),
        ("{1 to 4}, {5 to 8}, {9 to 12}", Some([4, 8])),
        ("(1,2,3,4), (5,6,7,8), (9,10,11,12)", Some([4, 8])),
        ("low (1), middle (2, 3), high (4)", Some([1, 3])),
        ("123, 345 and 789", None),
        ("124, 356 and 789", None),
    ];
    for (text, bands) in cases {
        assert_eq!(DigitClasses::listed_in(text).and_then(|it| it.bands()), bands, "{text}");
    }
}
