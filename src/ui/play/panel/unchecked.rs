//! The setter's text with its unchecked sentences marked, and whatever else is not checked.

use std::ops::Range;

use itertools::Itertools;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::english::sentence;
use crate::puzzle::Puzzle;
use crate::ui::widgets::WrappedText;

pub fn write(wrapped: &mut WrappedText, puzzle: &Puzzle) {
    let (theme, text) = (wrapped.theme, puzzle.text.as_deref().unwrap_or_default().trim());
    let letters = Letters::of(text);
    let (marked, others): (Vec<_>, Vec<_>) =
        puzzle.unchecked.iter().map(|part| letters.find(part).ok_or(part)).partition_result();
    let (first, style) = (wrapped.lines.len(), theme.warning.italic());
    wrapped.text(text, theme.text);
    restyle(&mut wrapped.lines[first..], &marked, style);
    if puzzle.unchecked.is_empty() {
        return;
    }
    wrapped.heading("Not checked", theme.warning);
    let bullet = || Span::styled("· ", theme.dim);
    if !marked.is_empty() {
        wrapped.item(bullet(), "What is marked like this above", style);
    }
    others.into_iter().for_each(|part| wrapped.item(bullet(), &sentence(part), theme.text));
    let judge = match puzzle.solution {
        Some(_) => "The setter's solution judges the finished grid.",
        None => "No solution came with the puzzle, so a finished grid cannot be confirmed.",
    };
    wrapped.text(judge, theme.dim);
}

/// A text without its spaces and punctuation, which quoting and wrapping both change.
struct Letters {
    letters: String,
    /// Where in `letters` a sentence may start.
    starts: Vec<usize>,
}

impl Letters {
    fn of(text: &str) -> Self {
        let (mut letters, mut starts) = (String::new(), Vec::new());
        for phrase in text.split(['.', '!', '?', ';', ':', ')', '•', '\n']) {
            starts.push(letters.len());
            letters.extend(phrase.chars().filter(|letter| letter.is_alphanumeric()));
        }
        starts.push(letters.len());
        Self { letters, starts }
    }

    /// Where a quoted sentence lies in `letters`. If the quote was cut short, the range still runs
    /// to the end of the sentence.
    fn find(&self, part: &str) -> Option<Range<usize>> {
        let quoted = Self::of(part.strip_prefix('"')?.strip_suffix('"')?).letters;
        let is_here = |start: &&usize| self.letters[**start..].starts_with(&quoted);
        let start = *self.starts.iter().find(is_here).filter(|_| !quoted.is_empty())?;
        let end = *self.starts.iter().find(|&&end| end >= start + quoted.len())?;
        Some(start..end)
    }
}

/// Gives a style to the words of `lines` that lie in these `places` of their [`Letters`].
fn restyle(lines: &mut [Line<'static>], places: &[Range<usize>], style: Style) {
    let mut at = 0;
    for line in lines.iter_mut().filter(|_| !places.is_empty()) {
        for Span { content, style: own } in std::mem::take(&mut line.spans) {
            for word in content.split_inclusive(' ') {
                let is_marked = places.iter().any(|place| place.contains(&at));
                line.push_span(Span::styled(word.to_owned(), if is_marked { style } else { own }));
                at += word.matches(char::is_alphanumeric).map(str::len).sum::<usize>();
            }
        }
    }
}
