//! Everything that the player can ask for. One table feeds the keys, help, palette and manual.

mod key;
mod keymap;
mod layout;
mod reference;
mod table;

pub use key::Key;
pub use keymap::Keymap;
pub use layout::{KeyboardLayout, Preset};
pub use reference::sections;
pub use table::entries;

use crate::game::Mode;
use crate::grid::Step;

/// The screens, each with keys of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ScreenName {
    Game,
    Library,
    Editor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// A number key, with the mode that Shift or Ctrl selects, if held. It is not in the table.
    Number(u8, Option<Mode>),
    /// A letter that was clicked, which is not in the table either.
    Write(char),

    Move(Step),
    Extend(Step),
    Pin,
    SelectAlike,
    SelectAll,
    InvertSelection,
    Cancel,

    Mode(Mode),
    NextMode,
    Clear,
    Note,
    Choice,
    Mark,
    Letter,
    Margin,

    PenSide,
    Cross,
    Ring,

    Wall,
    Join,
    Brush,
    Fill,
    Outline,

    Undo,
    Redo,
    Checkpoint,
    Return,
    Restart,
    Replay,
    Pause,

    CheckingLevel,
    IsSolvable,
    BackToSolvable,
    Hint,
    HintAhead,
    InferredRules,
    Reread,
    Teach,
    Assistant,

    FillCandidates,
    ClearRuledOut,
    Calculator,
    Notebook,

    Panel,
    NextShownFirst,
    Zoom,
    PageUp,
    PageDown,

    Open,
    Filter,
    NextShelf,
    Import,
    Generate,
    Discard,
    Edit,
    EditNew,

    ChooseKind,
    Place,
    NextClue,
    ChangeClue,
    ReverseClue,
    Remove,
    MakeRegion,
    Fog,
    Details,
    OwnRule,
    Reveal,
    SpareClues,
    ClueValues,
    PlayDraft,
    Export,
    Save,

    Palette,
    Settings,
    Help,
    Redraw,
    Suspend,
    Leave,
    Quit,
}

impl Command {
    /// The way that a key points: an arrow, or a number by its place on the keypad.
    pub fn direction(self) -> Option<Step> {
        match self {
            Self::Move(step) | Self::Extend(step) => Some(step),
            Self::Number(number @ (1..=4 | 6..=9), _) => {
                let place = number.cast_signed() - 1;
                Some(Step::new(1 - place / 3, place % 3 - 1))
            }
            _ => None,
        }
    }
}
