//! Drawing the library.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};
use unicode_width::UnicodeWidthStr;

use super::shelves::Book;
use super::shelves::BookSource;
use super::{Errand, Library};
use crate::ui::commands::Command;
use crate::ui::preferences::Preferences;
use crate::ui::terminal::graphics::Inset;
use crate::ui::theme::Theme;
use crate::ui::widgets::{Buttons, WrappedText, clipped, ends, middle};

const WIDEST: u16 = 170;
/// The least widths, in columns, at which the list and the preview are shown side by side.
const NARROWEST_LIST: u16 = 38;
const NARROWEST_PREVIEW: u16 = 25;

const KEYS: &[(Command, &str)] = &[
    (Command::Open, "play"),
    (Command::Filter, "filter"),
    (Command::Generate, "new puzzle"),
    (Command::Import, "open a link"),
    (Command::EditNew, "set"),
    (Command::Leave, "quit"),
    (Command::Edit, "edit"),
    (Command::Settings, "settings"),
    (Command::Help, "help"),
];
const FILTERING_KEYS: &[(Command, &str)] =
    &[(Command::Open, "play"), (Command::Cancel, "show all")];

impl Library {
    pub(super) fn draw_screen(
        &mut self,
        preferences: &Preferences,
        buffer: &mut Buffer,
    ) -> Option<Inset> {
        let theme = &preferences.theme;
        let column = middle(buffer.area, WIDEST.min(buffer.area.width.saturating_sub(2)), u16::MAX);
        let heights = [
            Constraint::Length(2),
            Constraint::Fill(1),
            Constraint::Length(2),
            Constraint::Length(1),
        ];
        let [head, list, details, bar] = Layout::vertical(heights).areas(column);
        self.draw_head(head, theme, buffer);
        let (list, preview) = side_by_side(list);
        self.draw_list(list, theme, buffer);
        let inset = preview.and_then(|area| {
            self.follow_with_preview();
            self.preview.draw(area, preferences, buffer)
        });

        let mut wrapped = WrappedText::new(theme, details.width);
        match (&self.notice, self.chosen()) {
            (Some(notice), _) => wrapped.text(&notice.text, notice.style(theme)),
            (None, Some(book)) => {
                for (line, style) in [(&book.summary, theme.text), (&book.details, theme.dim)] {
                    wrapped.text(&clipped(line, wrapped.width), style);
                }
            }
            (None, None) => {}
        }
        if wrapped.lines.len() < 2 {
            wrapped.lines.insert(0, Line::default());
        }
        Paragraph::new(wrapped.lines).render(details, buffer);

        let bar = Rect { x: buffer.area.x, width: buffer.area.width, ..bar };
        buffer.set_style(bar, theme.bar);
        self.buttons = Buttons::default();
        let keys = if self.is_filtering { FILTERING_KEYS } else { KEYS };
        let mut keys = keys.to_vec();
        if self.chosen().is_some_and(|book| matches!(book.source, BookSource::Own(_))) {
            keys.retain(|&(command, _)| command != Command::Edit);
            keys[0] = (Command::Open, "edit");
        }
        self.buttons.add_keys(&keys, bar, preferences, buffer);
        match &mut self.errand {
            Some(Errand::Import(import)) => import.draw(theme, buffer),
            Some(Errand::Generate(workshop)) => workshop.draw(theme, buffer),
            Some(Errand::Discard(discard)) => discard.draw(theme, buffer),
            None => {}
        }
        inset
    }

    fn draw_head(&self, area: Rect, theme: &Theme, buffer: &mut Buffer) {
        let mut line = Line::from(Span::styled("nonomino  ", theme.title));
        if self.is_filtering {
            line.push_span(Span::styled("Filter: ", theme.key));
            let widths = [Constraint::Length(line.width() as u16), Constraint::Fill(1)];
            let [_, typed] = Layout::horizontal(widths).areas(area);
            self.filter.draw(typed, theme.text, buffer);
        } else if self.filter.is_empty() {
            line.push_span(Span::styled("Pick a puzzle, or paste a link to one.", theme.dim));
        } else {
            line.push_span(Span::styled(format!("Filter: {}", self.filter.text()), theme.dim));
        }
        line.render(area, buffer);
    }

    fn draw_list(&mut self, area: Rect, theme: &Theme, buffer: &mut Buffer) {
        let mut wrapped = WrappedText::new(theme, area.width);
        let mut places = Vec::new();
        let mut place = 0;
        for shelf in self.shown.chunk_by(|&a, &b| self.books[a].shelf == self.books[b].shelf) {
            let title = self.books[shelf[0]].shelf.title();
            wrapped.heading(&format!("{title} ({})", shelf.len()), theme.accent);
            places.resize(wrapped.lines.len(), None);
            for &index in shelf {
                wrapped.lines.push(row(&self.books[index], place == self.at, wrapped.width, theme));
                places.push(Some(place));
                place += 1;
            }
        }
        if self.shown.is_empty() {
            wrapped.text("Nothing matches.", theme.dim);
        }
        let line = places.iter().position(|&at| at == Some(self.at)).unwrap_or(0);
        if line < usize::from(area.height / 2) {
            self.scroll.reveal(0, area);
        }
        self.scroll.reveal(line, area);
        self.scroll.draw(&wrapped.lines, area, theme, buffer);
        self.lines = places;
    }
}

/// The list's area and the preview's, if there is room for both.
fn side_by_side(area: Rect) -> (Rect, Option<Rect>) {
    if area.width < NARROWEST_LIST + NARROWEST_PREVIEW {
        return (area, None);
    }
    let widths = [Constraint::Length(NARROWEST_LIST.max(area.width / 2)), Constraint::Fill(1)];
    let [list, preview] = Layout::horizontal(widths).spacing(2).areas(area);
    (list, Some(preview))
}

fn row(book: &Book, is_chosen: bool, width: usize, theme: &Theme) -> Line<'static> {
    let column = |text: &str, width: usize| {
        let text = clipped(text, width.saturating_sub(1));
        format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
    };
    let title = format!("{} {}", if is_chosen { '▸' } else { ' ' }, book.title);
    let standing = match &book.progress[..] {
        "" => Span::raw(book.grade.clone()),
        text if book.is_solved() => Span::styled(text.to_owned(), theme.success),
        text => Span::styled(text.to_owned(), theme.accent),
    };
    // A long title or progress hides the rules. A narrow list drops the size, which the details
    // show.
    let (size, title_room) = (if width >= 54 { 7 } else { 0 }, (width * 2 / 5).max(20));
    let rules = width.saturating_sub(title_room + size + standing.width().max(6));
    let mut line = match rules < 10 || title.width() >= title_room {
        true => ends(title.into(), standing, width),
        false => Line::from(vec![
            Span::raw(column(&title, title_room)),
            Span::styled(column(&book.size, size), theme.dim),
            Span::styled(column(&book.rules, rules), theme.dim),
            Span::styled(format!("{:>6}", standing.content), standing.style),
        ]),
    };
    if is_chosen {
        line.spans.iter_mut().for_each(|span| span.style = theme.selected);
    }
    line
}
