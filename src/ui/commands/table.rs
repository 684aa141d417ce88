//! Each command's name, default keys and description.

use super::{Command, ScreenName};
use crate::game;
use crate::grid::Step;

pub struct CommandInfo {
    pub command: Command,
    /// As the settings file spells it. It never changes once released.
    pub name: &'static str,
    /// Separated by spaces.
    pub keys: &'static str,
    pub about: &'static str,
}

pub struct CommandGroup {
    pub title: &'static str,
    pub screens: &'static [ScreenName],
    pub entries: &'static [CommandInfo],
}

/// The commands of one screen, in the order of the help.
pub fn entries(screen: ScreenName) -> impl Iterator<Item = &'static CommandInfo> {
    let groups = GROUPS.iter().filter(move |group| group.screens.contains(&screen));
    groups.flat_map(|group| group.entries)
}

macro_rules! groups {
    ($($title:literal on $($screen:ident)&+ {
        $($command:expr, $name:literal, $keys:literal, $about:literal;)*
    })*) => {
        &[$(CommandGroup {
            title: $title,
            screens: &[$(ScreenName::$screen),+],
            entries: &[$(CommandInfo { command: $command, name: $name, keys: $keys, about: $about }),*],
        }),*]
    };
}

pub const GROUPS: &[CommandGroup] = {
    use Command::*;
    groups! {
        "Library" on Library {
            Open, "open", "Enter", "Play the chosen puzzle";
            Filter, "filter", "/", "Filter by title, rules, size, grade or progress";
            NextShelf, "next-shelf", "Tab", "Jump to the next heading";
            Import, "import", "o", "Open a link or a file";
            Generate, "generate", "n", "Make a new puzzle";
            Edit, "edit", "e", "Edit the chosen puzzle, or a copy of it";
            EditNew, "edit-new", "E", "Enter or set a puzzle on an empty grid";
            Discard, "discard", "Delete", "Discard the chosen game, or puzzle of your own";
        }
        "Setting a puzzle" on Editor {
            ChooseKind, "kind", "c /", "Choose a kind of clue or rule by name";
            Place, "place", "Enter", "Place a clue of that kind";
            NextClue, "next-clue", "n Tab", "Pick the next clue here, or a whole-grid rule";
            ChangeClue, "change", "e", "Change the picked clue's number or other fields";
            ReverseClue, "reverse", "r", "Turn the picked clue round";
            Remove, "remove", "Delete Backspace", "Delete the given, or else the picked clue";
            MakeRegion, "region", "b", "Make the selection one region of a jigsaw";
            Fog, "fog", "f", "Fog of war: the selection starts lit, or no longer";
            Details, "details", "t", "Title, author, rule text, regions and layers";
            OwnRule, "own-rule", "o", "Write a rule of your own in $EDITOR";
        }
        "Testing and saving" on Editor {
            Reveal, "reveal", "v", "Show or hide the true candidates and forced edges";
            SpareClues, "spare-clues", "N", "List the clues that are not needed";
            ClueValues, "clue-values", "=", "List the values that the picked clue could take";
            PlayDraft, "play-draft", "p", "Play the puzzle as it stands";
            Export, "export", "x", "Make a SudokuPad link or a PNG";
            Save, "save", "Ctrl+S", "Save to a file";
        }
        "Entering" on Game {
            Mode(game::Mode::Digit), "digit-mode", "z", "Digit mode";
            Mode(game::Mode::Corner), "corner-mode", "x", "Corner mark mode";
            Mode(game::Mode::Centre), "centre-mode", "c", "Centre mark mode";
            Mode(game::Mode::Colour), "colour-mode", "v", "Colour mode";
            NextMode, "next-mode", "Space", "The next of digit, corner, centre and colour mode";
            Clear, "clear", "Delete Backspace", "Clear one kind of mark, the mode's own first";
            Note, "note", "t", "Write a short note on the cell";
            Choice, "choice", "g", "Mark the Bishop or other hidden choice";
            Mark, "mark", "V", "Mark the cell's role, value or other number";
            Letter, "letter", "/", "Then a letter: write it as the mode writes digits";
            Margin, "margin", ";", "Open or close the cells around the grid";
        }
        "Moving" on Game & Library & Editor {
            Move(Step::W), "left", "Left h", "Move left";
            Move(Step::S), "down", "Down j", "Move down";
            Move(Step::N), "up", "Up k", "Move up";
            Move(Step::E), "right", "Right l", "Move right";
            PageUp, "page-up", "PageUp", "Scroll the panel or list up";
            PageDown, "page-down", "PageDown", "Scroll the panel or list down";
            Cancel, "cancel", "Esc", "Select nothing, or close what is open";
        }
        "Selecting" on Game & Editor {
            Extend(Step::W), "extend-left", "Shift+Left H", "Extend the selection left";
            Extend(Step::S), "extend-down", "Shift+Down J", "Extend the selection down";
            Extend(Step::N), "extend-up", "Shift+Up K", "Extend the selection up";
            Extend(Step::E), "extend-right", "Shift+Right L", "Extend the selection right";
            Pin, "pin", ".", "Pin this cell in the selection";
            SelectAlike, "select-alike", "a", "Select the cells like this one";
            SelectAll, "select-all", "Ctrl+A", "Select every cell";
            InvertSelection, "invert-selection", "A", "Select the other cells";
        }
        "Regions" on Game {
            Mode(game::Mode::Paint), "paint-mode", "b", "Paint mode: one paint is one region";
            Mode(game::Mode::Edge), "edge-mode", "n", "Edge mode: drag walls and joins";
            Wall, "wall", "w", "Then a direction: toggle a wall there";
            Join, "join", "e", "Then a direction: toggle a join there";
            Brush, "brush", "Enter", "Put the brush or pen down, or lift it; apply a hint";
            Fill, "fill", "f", "Then a paint: repaint the fragment or enclosed area";
            Outline, "outline", "o", "Outline the selection with walls, or with the pen";
        }
        "Drawing" on Game {
            Mode(game::Mode::Pen), "pen-mode", "d", "Pen mode: Shift and a direction draws";
            Mode(game::Mode::Layer), "shade-mode", "s", "Shading mode; again for the next layer";
            Cross, "cross", "N", "Then a direction: toggle an X on that side";
            PenSide, "pen-side", "W", "Then a direction: toggle a line along that side";
            Ring, "ring", "O", "An O on the cell, then an X, then neither";
        }
        "On any board" on Game & Editor {
            Undo, "undo", "u Ctrl+Z", "Undo";
            Redo, "redo", "U Ctrl+Y Ctrl+Shift+Z", "Redo";
            Zoom, "zoom", "Z", "Larger cells that scroll, or the whole board";
        }
        "History" on Game {
            Checkpoint, "checkpoint", "m", "Set a checkpoint";
            Return, "return", "M", "Return to a checkpoint";
            Restart, "restart", "R", "Restart; this can be undone";
            Replay, "replay", "P", "Replay the solve";
            Pause, "pause", "p", "Pause the clock and hide the board";
        }
        "Checking" on Game {
            CheckingLevel, "checking", "C", "Checking level: off, basic, rules or deep";
            IsSolvable, "solvable", "S", "Is this still solvable?";
            BackToSolvable, "back-to-solvable", "B", "Go back to the last solvable position";
            Hint, "hint", "I", "A hint, or more of it";
            HintAhead, "hint-ahead", ">", "How far the next digit is; again to skip to it";
            InferredRules, "inferred-rules", "i", "Switch an imported puzzle's rules off or on";
            Reread, "reread", "G", "Take a better reading, or fetch the link afresh";
            Teach, "teach", "E", "Teach an imported puzzle an unchecked rule";
            Assistant, "assistant", "Y", "Have your assistant write the unchecked rules";
        }
        "Aids" on Game {
            Panel, "panel", "Tab", "Panel: inspector, rules or nothing";
            NextShownFirst, "layer", "r", "Which marks small cells show";
            Calculator, "calculator", "=", "Combinations for the cage or selection";
            FillCandidates, "fill-candidates", "F", "Fill in candidates as centre marks";
            ClearRuledOut, "clear-ruled-out", "X", "Clear the marks that digits rule out";
            Notebook, "notes", "T", "Notes on the puzzle";
        }
        "Program" on Game & Library & Editor {
            Palette, "palette", ": Ctrl+P", "Find a command by name";
            Settings, "settings", ",", "Settings: theme, glyphs, keys and aids";
            Help, "help", "? F1", "Help";
            Redraw, "redraw", "Ctrl+L", "Redraw the screen";
            Suspend, "suspend", "", "Suspend to the shell";
            Leave, "leave", "q", "Leave; your work is kept already";
            Quit, "quit", "Ctrl+C", "Quit";
        }
    }
};
