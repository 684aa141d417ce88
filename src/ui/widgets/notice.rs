//! A line that answers the player's last key.

use std::fmt::Display;

use ratatui::style::Style;

use crate::english::sentence;
use crate::ui::theme::Theme;

#[derive(Clone, Debug)]
pub struct Notice {
    pub text: String,
    tone: fn(&Theme) -> Style,
}

impl Notice {
    pub fn plain(text: impl Display) -> Self {
        Self { text: text.to_string(), tone: |theme| theme.text }
    }

    pub fn quiet(text: impl Display) -> Self {
        Self { text: text.to_string(), tone: |theme| theme.dim }
    }

    /// A request for the player's next key.
    pub fn prompt(text: impl Display) -> Self {
        Self { text: text.to_string(), tone: |theme| theme.key }
    }

    pub fn good(text: impl Display) -> Self {
        Self { text: text.to_string(), tone: |theme| theme.success }
    }

    /// Why something was not done. Errors come in lower case, and are made sentences.
    pub fn refusal(text: impl Display) -> Self {
        Self { text: sentence(&text.to_string()), tone: |theme| theme.warning }
    }

    pub fn error(text: impl Display) -> Self {
        Self { tone: |theme| theme.error, ..Self::refusal(text) }
    }

    pub fn style(&self, theme: &Theme) -> Style {
        (self.tone)(theme)
    }
}
