//! Text set to a width. Whatever a puzzle or a person wrote reaches the screen through here.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::formats::text::printable;
use crate::ui::theme::Theme;

pub struct WrappedText<'a> {
    pub theme: &'a Theme,
    pub width: usize,
    pub lines: Vec<Line<'static>>,
}

impl<'a> WrappedText<'a> {
    pub fn new(theme: &'a Theme, width: u16) -> Self {
        Self { theme, width: width.max(1).into(), lines: Vec::new() }
    }

    /// Each line of `text` keeps its indent as it wraps.
    pub fn text(&mut self, text: &str, style: Style) {
        for line in text.lines() {
            let words = line.trim_start();
            let indent = (line.len() - words.len()).min(self.width / 2);
            self.item(Span::raw(" ".repeat(indent)), words, style);
        }
    }

    /// One entry of a list without bullets: what wraps is set further in, to tell it from the next.
    pub fn hanging(&mut self, text: &str, style: Style) {
        let words = text.trim_start();
        let indent = usize::from(words.len() < text.len());
        self.wrap(Span::raw(" ".repeat(indent)), indent + 2, words, style);
    }

    /// `text` hanging from a bullet or label.
    pub fn item(&mut self, lead: Span<'static>, text: &str, style: Style) {
        let indent = lead.width();
        self.wrap(lead, indent, text, style);
    }

    /// A sample whose last span is its caption, which wraps beside it.
    pub fn captioned(&mut self, mut line: Line<'static>) {
        let Some(caption) = line.spans.pop() else { return };
        let words = caption.content.trim_start();
        line.push_span(" ".repeat(caption.content.len() - words.len()));
        let first = self.lines.len();
        self.item(Span::raw(" ".repeat(line.width())), words, caption.style);
        self.lines[first].spans.splice(..1, line.spans);
    }

    fn wrap(&mut self, lead: Span<'static>, indent: usize, text: &str, style: Style) {
        let (first, rest) = (" ".repeat(lead.width()), " ".repeat(indent));
        let options = textwrap::Options::new(self.width)
            .initial_indent(&first)
            .subsequent_indent(&rest)
            .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
        let leads = [lead].into_iter().chain(std::iter::repeat(Span::raw(rest.clone())));
        for (lead, row) in leads.zip(textwrap::wrap(&printable(text), options)) {
            self.lines
                .push(Line::from(vec![lead, Span::styled(row.trim_start().to_owned(), style)]));
        }
    }

    /// Adds an empty line, except at the very start or after another.
    pub fn gap(&mut self) {
        if self.lines.last().is_some_and(|line| line.width() > 0) {
            self.lines.push(Line::default());
        }
    }

    /// A title, followed by a horizontal line out to the margin.
    pub fn heading(&mut self, title: &str, style: Style) {
        self.gap();
        let title = clipped(title, self.width);
        let rule = format!(" {}", "─".repeat(self.width.saturating_sub(title.width() + 1)));
        let spans = vec![Span::styled(title, style), Span::styled(rule, self.theme.border)];
        self.lines.push(spans.into());
    }

    /// As many `pieces` to a line as fit, none of them broken.
    pub fn flow(&mut self, pieces: impl IntoIterator<Item = Line<'static>>) {
        let first = self.lines.len();
        for piece in pieces {
            match self.lines[first..].last_mut() {
                Some(line) if line.width() + 2 + piece.width() <= self.width => {
                    line.spans.extend([Span::raw("  ")].into_iter().chain(piece.spans));
                }
                _ => self.lines.push(piece),
            }
        }
    }

    /// Sets whole blocks of lines in `count` columns of about one length, each `width` wide.
    pub fn columns(&mut self, blocks: Vec<Vec<Line<'static>>>, count: usize, width: usize) {
        let share = blocks.iter().map(Vec::len).sum::<usize>().div_ceil(count);
        let (first, mut column, mut row) = (self.lines.len(), 0, 0);
        for block in blocks {
            if row + block.len() / 2 > share && column + 1 < count {
                (column, row) = (column + 1, 0);
            }
            self.lines.resize(self.lines.len().max(first + row + block.len()), Line::default());
            for (line, piece) in self.lines[first + row..].iter_mut().zip(&block) {
                line.push_span(" ".repeat((column * (width + 2)).saturating_sub(line.width())));
                line.spans.extend_from_slice(&piece.spans);
            }
            row += block.len();
        }
    }

    /// Keys, each with what it does.
    pub fn keys<'k>(&mut self, keys: impl IntoIterator<Item = (String, &'k str)>) {
        let Theme { key: key_style, dim, .. } = *self.theme;
        self.flow(keys.into_iter().map(|(key, action)| {
            Line::from(vec![Span::styled(key, key_style), Span::styled(format!(" {action}"), dim)])
        }));
    }
}

/// `text` on one line of at most `width` columns, with a sign if some is cut off.
pub fn clipped(text: &str, width: usize) -> String {
    let text = printable(text).replace('\n', " ");
    if text.width() <= width {
        return text;
    }
    let mut used = 0;
    let kept = text.chars().take_while(|character| {
        used += character.width().unwrap_or(0);
        used < width
    });
    kept.chain((width > 0).then_some('…')).collect()
}

/// One span at each end of a line. If both do not fit, the left one is clipped.
pub fn ends(left: Span<'static>, right: Span<'static>, width: usize) -> Line<'static> {
    let right = Span::styled(clipped(&right.content, width), right.style);
    let room = width - right.width();
    let text = clipped(&left.content, room.saturating_sub(usize::from(right.width() > 0)));
    let filler = Span::raw(" ".repeat(room.saturating_sub(text.width())));
    Line::from(vec![Span::styled(text, left.style), filler, right])
}
