//! From a sentence's subject, scope, quantity and relation to a kind in the rule language.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use super::grammar::{Among, Arrangement, FoundPart, GRAMMAR, find};
use super::predicates::{Predicate, claims};
use super::subjects::Subjects;
use super::topics::{Topic, topics};
use super::{Conjecture, MOST_VARIANTS, Variant, definitions};
use crate::colour::Tint;
use crate::english::capitalised;
use crate::grid::Grid;
use crate::puzzle::Member;
use crate::recognition::prose::{PHRASEBOOK, Word};
use crate::rules::{Clue, Field, Origin};

/// The fields that an expression may read. A member that lacks one that is read gets no clue.
const FIELDS: [&str; 5] = ["value", "digits", "directions", "least", "most"];

pub fn conjectures(subjects: &Subjects) -> Vec<Conjecture> {
    let sentences = &subjects.prose.sentences;
    // Parsed rules read digits, so they would be wrong where cells may have other values.
    if subjects.prose.has_roles || subjects.prose.raises(&PHRASEBOOK.alarms.revalued) {
        return Vec::new();
    }
    let open = sentences.iter().positions(|it| subjects.draft.unchecked.contains(&it.quoted()));
    let conjectures = open.flat_map(|index| {
        let (sentence, topics) = (&sentences[index], topics(index, subjects));
        let Some(layout) = topics.first().map(|it| it.subject.layout) else { return Vec::new() };
        let scopes = scopes(layout, sentence.words());
        let conjecture = |(predicates, letter): (Vec<Predicate>, char)| {
            let name = format!("sentence-{}{letter}", index + 1);
            let ways = iproduct!(&topics, &predicates, &scopes);
            let variants = ways.filter_map(|(topic, predicate, scope)| {
                variant(&name, topic, scope, predicate, subjects)
            });
            let variants = variants.take(MOST_VARIANTS).collect();
            Conjecture { sentences: vec![index], needs_uniqueness: false, variants }
        };
        claims(layout, sentence).into_iter().zip('a'..='z').map(conjecture).collect_vec()
    });
    conjectures.collect()
}

/// The scopes that the sentence names, followed by the default ones.
fn scopes(layout: Arrangement, words: &[Word]) -> Vec<FoundPart> {
    let mut scopes = find(&GRAMMAR.scopes, layout, words);
    scopes.retain(|it| it.number.is_none_or(|number| (1..=9).contains(&number)));
    scopes.sort_by_key(|it| it.place.is_none());
    scopes
}

fn variant(
    name: &str,
    topic: &Topic,
    scope: &FoundPart,
    predicate: &Predicate,
    subjects: &Subjects,
) -> Option<Variant> {
    let has_pairs = scope.part.pairs || scope.number == Some(2);
    let is_shared = scope.number.and(scope.place).is_some_and(|it| predicate.places.contains(&it));
    let suits = match predicate.is_unscoped {
        true => scope.place.is_none() || scope.part.unscoped,
        false => !scope.part.unscoped && (has_pairs || !predicate.needs_pairs),
    };
    let compares = predicate.holds.contains("clue.later");
    let guard = if compares { "not clue.later or " } else { "" };
    let require = format!("all({guard}{} for cs in {})", predicate.holds, scope.expression);
    let mut members = members(topic, scope, &require);
    if compares {
        (scope.expression == "[clue.cells]" && members.len() > 1).then_some(())?;
        members = with_later_ones(&members, predicate, &subjects.draft.grid);
    }
    (suits && !is_shared && !members.is_empty()).then_some(())?;

    let noun = noun(topic, subjects);
    let text = predicate.words.replace("$SCOPE", &scope.words.replace("$SUBJECT", &noun));
    let is_new = topic.groups.iter().all(|&it| subjects.is_open(it));
    let draw = topic.subject.draw.as_deref().filter(|_| is_new).unwrap_or("none");
    let table = [("noun", noun), ("text", capitalised(&text)), ("draw", draw.to_owned())];
    let table = BTreeMap::from_iter(table.into_iter().chain([("require", require.clone())]));
    let definition = (name.to_owned(), toml::Value::from(table));
    let kind = definitions([definition.clone()])?.kinds().next()?;
    let clue = |Member { cells, mut fields }| {
        fields.retain(|name, _| name == "value" || require.contains(&format!("clue.{name}")));
        Clue {
            fields,
            origin: Origin::Inferred,
            is_drawn_by_setter: true,
            ..Clue::new(&kind, cells)
        }
    };
    let (clues, groups) = (members.into_iter().map(clue).collect(), topic.groups.clone());
    Some(Variant { clues, definition: Some(definition), groups })
}

/// Gives each member a `later` field: the cells of the later members that it is compared with.
fn with_later_ones(members: &[Member], predicate: &Predicate, grid: &Grid) -> Vec<Member> {
    let is_compared = |a: &Member, b: &Member| match predicate.among {
        Among::All => true,
        Among::Label => a.fields.get("label").is_some_and(|it| b.fields.get("label") == Some(it)),
        Among::Touching => iproduct!(&a.cells, &b.cells).any(|(a, b)| a.distance(*b) == 1),
        Among::Region => grid.same_region(a.cells[0], b.cells[0]) == Some(true),
    };
    let most = if predicate.holds.contains("later[:1]") { 1 } else { members.len() };
    let with_later = |(index, member): (usize, &Member)| {
        let later = members[index + 1..].iter().filter(|it| is_compared(member, it)).take(most);
        let mut member = member.clone();
        let later = Field::List(later.map(|it| Field::cells(&it.cells)).collect());
        member.fields.insert("later".to_owned(), later);
        member
    };
    members.iter().enumerate().map(with_later).collect()
}

/// What to call the topic's clues: "blue line" if they all have that colour, and otherwise "line".
fn noun(topic: &Topic, subjects: &Subjects) -> String {
    let colours = topic.groups.iter().map(|&it| subjects.groups[it].clues[0].colour);
    let tint = colours.map(|it| Tint::of(it?)).all_equal_value().ok().flatten();
    tint.map(|it| it.word).into_iter().chain([topic.subject.noun.as_str()]).join(" ")
}

fn members(topic: &Topic, scope: &FoundPart, require: &str) -> Vec<Member> {
    let pool = |members: &Vec<Member>| {
        let cells = members.iter().flat_map(|it| it.cells.clone()).sorted().dedup().collect();
        Member { cells, ..Member::default() }
    };
    let mut members = match scope.part.pooled {
        true => topic.members.iter().map(pool).collect(),
        false => topic.members.concat(),
    };
    for member in &mut members {
        if scope.part.each_once {
            member.cells = member.cells.iter().copied().unique().collect();
        }
        read_writing(&mut member.fields);
    }
    let read = FIELDS.iter().filter(|name| require.contains(&format!("clue.{name}"))).collect_vec();
    let has_bounds = members
        .iter()
        .any(|it| it.fields.contains_key("least") && !it.fields.contains_key("value"));
    members.retain(|it| {
        read.iter().all(|&&name| it.fields.contains_key(name) && (name != "least" || has_bounds))
    });
    members
}

/// Adds the fields that a member's writing may mean. "12" gives the value 12 and the digits 1 and
/// 2, and "<12" gives the bounds `least` and `most`.
fn read_writing(fields: &mut BTreeMap<String, Field>) {
    const FAR: i64 = 999;
    let written = ["value", "digits", "label"].iter().find_map(|&name| fields.get(name));
    let Some(written) = written.map(|it| it.to_string().replace([' ', ','], "")) else { return };
    let figures = written.trim_start_matches(['<', '>', '≤', '≥']);
    let Ok(number) = figures.parse::<i32>().map(i64::from) else { return };
    let (least, most) = match &written[..written.len() - figures.len()] {
        "<" => (-FAR, number - 1),
        "≤" => (-FAR, number),
        ">" => (number + 1, FAR),
        "≥" => (number, FAR),
        "" => (number, number),
        _ => return,
    };
    fields
        .extend([("least", least), ("most", most)].map(|(a, b)| (a.to_owned(), Field::Integer(b))));
    if least == most {
        let digits = figures.chars().filter_map(|it| it.to_digit(10)).map(i64::from);
        fields.entry("digits".to_owned()).or_insert(Field::integers(digits));
        fields.insert("value".to_owned(), Field::Integer(number));
    }
}
