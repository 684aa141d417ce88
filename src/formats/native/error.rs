//! What is wrong with a file, and where.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::formats::text::printable;

/// A mistake at some bytes of a file's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Flaw {
    pub span: Range<usize>,
    pub message: String,
}

impl Flaw {
    pub fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, message: message.into() }
    }
}

/// Displays as the cause, then the file and line, then that line with a caret.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{report}")]
pub struct FileError {
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    pub message: String,
    report: String,
}

/// Messages are cut to this, since they may quote a word of any length from the file.
const MOST_MESSAGE_CHARS: usize = 600;

impl FileError {
    pub(super) fn new(flaw: &Flaw, text: &str, file: &str) -> Self {
        let on_boundary = |at: usize| (0..=at.min(text.len())).rfind(|&i| text.is_char_boundary(i));
        let start = on_boundary(flaw.span.start).unwrap_or(0);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |at| start + at);
        let end = on_boundary(flaw.span.end).unwrap_or(0).clamp(start, line_end);
        let line = text[..start].matches('\n').count() + 1;

        let file = printable(file);
        let message = printable(&flaw.message).chars().take(MOST_MESSAGE_CHARS).collect::<String>();
        let snippet = Snippet::source(&text[line_start..line_end])
            .path(&file)
            .line_start(line)
            .annotation(AnnotationKind::Primary.span(start - line_start..end - line_start));
        let group = Level::ERROR.no_name().primary_title(&message).element(snippet);
        let report = printable(&Renderer::plain().term_width(100).render(&[group]));
        Self { file, line, message, report }
    }

    /// The error on one line.
    #[cfg(test)]
    pub fn summary(&self) -> String {
        format!("{}:{}: {}", self.file, self.line, self.message)
    }
}
