//! The clues that a sentence is about.

use std::sync::LazyLock;

use itertools::Itertools;

use super::grammar::{Arrangement, GRAMMAR, Subject, find};
use super::subjects::Subjects;
use crate::colour::Tint;
use crate::puzzle::Member;
use crate::recognition::prose::{self, Word, has};
use crate::rules::{Clue, Field, Footprint};

static WHOLE_GRID: LazyLock<Subject> =
    LazyLock::new(|| Subject { noun: "grid".to_owned(), ..Subject::default() });

pub struct Topic {
    pub subject: &'static Subject,
    /// The members of each of `groups`, or a single list for a subject that is not drawn.
    pub members: Vec<Vec<Member>>,
    pub groups: Vec<usize>,
}

/// What a sentence may be about, the likeliest first. A sentence with no noun for its subject may
/// name just a colour, continue the sentence before, or be about the whole grid.
pub fn topics(index: usize, subjects: &Subjects) -> Vec<Topic> {
    let words_of = |index: usize| subjects.prose.sentences[index].words();
    let (words, before) = (words_of(index), index.checked_sub(1).map(words_of).unwrap_or_default());
    let goes_on = ["these", "this", "such", "they", "it"].iter().any(|it| has(words, it));
    let own_tints = prose::tints(words);
    let tints =
        if own_tints.is_empty() && goes_on { prose::tints(before) } else { own_tints.clone() };
    let named_in = |words: &[Word], tints: &[Tint]| {
        let named = GRAMMAR.subjects.iter();
        let named = named.filter(|it| it.says.is_in(words) && !it.unless.is_in(words));
        named.map(|subject| topics_of(subject, words, tints, subjects)).find(|it| !it.is_empty())
    };
    let coloured = || {
        let plain = GRAMMAR.subjects.iter().filter(|it| it.known_by_colour);
        let topics = plain.map(|subject| {
            let groups = subjects.open_of_tints(&subject.drawn, &own_tints);
            drawn(subject, groups, words, subjects)
        });
        topics.filter(|it| !it.groups.is_empty()).exactly_one().ok().map(|it| vec![it])
    };
    let whole_grid = || {
        let is_named = !find(&GRAMMAR.scopes, Arrangement::Grid, words).is_empty();
        let members = vec![vec![Member::default()]];
        let topic = Topic { subject: &WHOLE_GRID, members, groups: Vec::new() };
        (is_named && !GRAMMAR.not_whole_grid.is_in(words)).then(|| vec![topic])
    };
    let inherited = || named_in(before, &prose::tints(before));
    let found = named_in(words, &tints).or_else(coloured).or_else(|| match goes_on {
        true => inherited().or_else(whole_grid),
        false => {
            whole_grid().or_else(|| inherited().filter(|_| !GRAMMAR.not_whole_grid.is_in(words)))
        }
    });
    found.unwrap_or_default()
}

/// The topic made of these groups. Words such as "cages marked with an O" narrow it to the members
/// with that label.
fn drawn(
    subject: &'static Subject,
    groups: Vec<usize>,
    words: &[Word],
    subjects: &Subjects,
) -> Topic {
    let label = words.iter().skip_while(|word| !word.is("marked")).skip(1).find(|it| !it.is_idle());
    let is_named = |member: &Member| match (member.fields.get("label"), label) {
        (Some(Field::Text(own)), Some(label)) => label.is(&own.to_lowercase()),
        _ => false,
    };
    let mut members =
        groups.iter().map(|&it| subjects.groups[it].group.members.clone()).collect_vec();
    if members.iter().flatten().any(is_named) {
        members.iter_mut().for_each(|members| members.retain(is_named));
    }
    Topic { subject, members, groups }
}

fn topics_of(
    subject: &'static Subject,
    words: &[Word],
    tints: &[Tint],
    subjects: &Subjects,
) -> Vec<Topic> {
    let undrawn = |areas: Vec<Vec<_>>| {
        let members = areas.into_iter().map(|cells| Member { cells, ..Member::default() });
        let members = vec![members.collect_vec()];
        Some(Topic { subject, members, groups: Vec::new() }).filter(|it| !it.members[0].is_empty())
    };
    match subject.layout {
        Arrangement::Box => {
            let boxes = subjects.draft.grid.fixed_regions();
            let number = subject.says.find(words).and_then(|it| it.number);
            let index = number.map_or(Some(boxes.len() / 2), |it| usize::try_from(it - 1).ok());
            undrawn(index.and_then(|it| boxes.get(it).cloned()).into_iter().collect())
                .into_iter()
                .collect()
        }
        Arrangement::Kinds => {
            // A whisper of 4 and one of 5 are two kinds to a setter, but cages of 4 and 5 are one.
            let sort = |it: &&Clue| {
                let has_sorts = matches!(it.kind.footprint, Footprint::Edge | Footprint::Walk);
                (it.kind.name.clone(), it.integer("value").filter(|_| has_sorts))
            };
            let drawn = subjects.draft.clues.iter().filter(|it| !it.cells.is_empty());
            let kinds = drawn.sorted_by_key(sort).chunk_by(sort);
            let areas =
                kinds.into_iter().map(|(_, clues)| clues.flat_map(|it| it.cells.clone()).collect());
            undrawn(areas.collect()).into_iter().collect()
        }
        _ => {
            let topic = |groups| drawn(subject, groups, words, subjects);
            subjects.meant(&subject.drawn, tints).into_iter().map(topic).collect()
        }
    }
}
