//! The parts that screens are made of. All of them clip, whatever the size of the window.

mod bar;

mod external;
mod kind_picker;
mod menu;
mod notice;
mod popup;
mod scroll;
mod text_box;
mod wrapped_text;

use std::time::Duration;

pub use bar::Buttons;
pub use external::ExternalEditor;
pub use kind_picker::KindPicker;
pub use menu::{Menu, MenuItem};
pub use notice::Notice;
pub use popup::{Popup, middle};
pub use scroll::{Scroll, rows_moved};
pub use text_box::TextBox;
pub use wrapped_text::{WrappedText, clipped, ends};

/// What came of giving a dialog some input.
pub enum Reply<T> {
    Stay,
    Close,
    Done(T),
}

impl<T> Reply<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Reply<U> {
        match self {
            Self::Stay => Reply::Stay,
            Self::Close => Reply::Close,
            Self::Done(answer) => Reply::Done(change(answer)),
        }
    }
}

/// `04:12`, or `1:04:12`.
pub fn clock(time: Duration) -> String {
    let seconds = time.as_secs();
    let (hours, minutes, seconds) = (seconds / 3600, seconds / 60 % 60, seconds % 60);
    let hours = if hours > 0 { format!("{hours}:") } else { String::new() };
    format!("{hours}{minutes:02}:{seconds:02}")
}
