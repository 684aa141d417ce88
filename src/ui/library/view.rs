//! Drawing the library.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};
use unicode_width::UnicodeWidthStr;

use super::shelves::{Book, Shelf};
use super::{Errand, Library};
use crate::ui::commands::Command;
use crate::ui::preferences::Preferences;
use crate::ui::theme::Theme;
use crate::ui::widgets::{Buttons, Prose, clipped, ends, middle};

const WIDEST: u16 = 110;

const KEYS: &[(Command, &str)] = &[
    (Command::Open, "play"),
    (Command::Filter, "filter"),
    (Command::Generate, "new puzzle"),
    (Command::Import, "open a link"),
    (Command::Leave, "quit"),
    (Command::Settings, "settings"),
    (Command::Help, "help"),
];
const FILTERING_KEYS: &[(Command, &str)] =
    &[(Command::Open, "play"), (Command::Cancel, "show all")];

impl Library {
    pub fn draw(&mut self, preferences: &Preferences, buffer: &mut Buffer) {
        let theme = &preferences.theme;
        let column = middle(buffer.area, WIDEST.min(buffer.area.width.saturating_sub(2)), u16::MAX);
        let heights = [
            Constraint::Length(2),
            Constraint::Fill(1),
            Constraint::Length(2),
            Constraint::Length(1),
        ];
        let [head, list, details, bar] = Layout::vertical(heights).areas(column);
        self.head(theme, head.width).render(head, buffer);
        self.draw_list(list, theme, buffer);

        let mut prose = Prose::new(theme, details.width);
        match (&self.notice, self.chosen()) {
            (Some(notice), _) => prose.text(&notice.text, notice.style(theme)),
            (None, Some(book)) => prose.text(&book.details, theme.dim),
            (None, None) => {}
        }
        if prose.lines.len() < 2 {
            prose.lines.insert(0, Line::default());
        }
        Paragraph::new(prose.lines).render(details, buffer);

        let bar = Rect { x: buffer.area.x, width: buffer.area.width, ..bar };
        buffer.set_style(bar, theme.bar);
        self.buttons = Buttons::default();
        let keys = if self.is_filtering { FILTERING_KEYS } else { KEYS };
        self.buttons.add_keys(keys, bar, preferences, buffer);
        match &mut self.errand {
            Some(Errand::Import(import)) => import.draw(theme, buffer),
            Some(Errand::Generate(workshop)) => workshop.draw(theme, buffer),
            Some(Errand::Discard(discard)) => discard.draw(theme, buffer),
            None => {}
        }
    }

    fn head(&self, theme: &Theme, width: u16) -> Line<'static> {
        let mut line = Line::from(Span::styled("nonomino  ", theme.title));
        if self.is_filtering {
            line.push_span(Span::styled("Filter: ", theme.key));
            let typed = self.filter.rows(width.saturating_sub(line.width() as u16), 1, theme.text);
            line.spans.extend(typed.into_iter().flat_map(|row| row.spans));
        } else if self.filter.is_empty() {
            line.push_span(Span::styled("Pick a puzzle, or paste a link to one.", theme.dim));
        } else {
            line.push_span(Span::styled(format!("Filter: {}", self.filter.text()), theme.dim));
        }
        line
    }

    fn draw_list(&mut self, area: Rect, theme: &Theme, buffer: &mut Buffer) {
        let mut prose = Prose::new(theme, area.width);
        let mut places = Vec::new();
        let mut place = 0;
        for shelf in self.shown.chunk_by(|&a, &b| self.books[a].shelf == self.books[b].shelf) {
            let title = self.books[shelf[0]].shelf.title();
            prose.heading(&format!("{title} ({})", shelf.len()), theme.accent);
            places.resize(prose.lines.len(), None);
            for &index in shelf {
                prose.lines.push(row(&self.books[index], place == self.at, prose.width, theme));
                places.push(Some(place));
                place += 1;
            }
        }
        if self.shown.is_empty() {
            prose.text("Nothing matches.", theme.dim);
        }
        self.scroll.reveal(places.iter().position(|&at| at == Some(self.at)).unwrap_or(0), area);
        self.scroll.draw(&prose.lines, area, theme, buffer);
        self.lines = places;
    }
}

fn row(book: &Book, is_chosen: bool, width: usize, theme: &Theme) -> Line<'static> {
    let column = |text: &str, width: usize| {
        let text = clipped(text, width.saturating_sub(2));
        format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
    };
    let (size, grade, progress) = (7, 8, 17);
    let flexible = width.saturating_sub(2 + size + grade + progress);
    let title = format!("{} {}", if is_chosen { '▸' } else { ' ' }, book.title);
    let tint = if book.shelf == Shelf::Solved { theme.success } else { theme.accent };
    let mut line = match flexible {
        ..24 => ends(title.into(), Span::styled(book.progress.clone(), tint), width),
        _ => Line::from(vec![
            Span::raw(column(&title, 2 + flexible * 3 / 5)),
            Span::styled(column(&book.size, size), theme.dim),
            Span::styled(column(&book.rules, flexible - flexible * 3 / 5), theme.dim),
            Span::raw(column(&book.grade, grade)),
            Span::styled(format!("{:>1$} ", book.progress, progress - 1), tint),
        ]),
    };
    if is_chosen {
        line.spans.iter_mut().for_each(|span| span.style = theme.selected);
    }
    line
}
