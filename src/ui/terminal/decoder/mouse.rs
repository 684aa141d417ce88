//! Reports of the mouse.

use crossterm::event::MouseButton::{Left, Middle, Right};
use crossterm::event::MouseEventKind::*;
use crossterm::event::{KeyModifiers, MouseEvent};

const MODIFIERS: [(u8, KeyModifiers); 3] =
    [(4, KeyModifiers::SHIFT), (8, KeyModifiers::ALT), (16, KeyModifiers::CONTROL)];
const BUTTON: u8 = 0b11;
const MOTION: u8 = 32;
const WHEEL: u8 = 64;

/// The form of modes 1006 and 1016, whose last byte is `m` for a release.
pub fn from_numbers(numbers: &[i32], last: u8) -> Option<MouseEvent> {
    let (&[code, x, y], b'M' | b'm') = (numbers, last) else { return None };
    report(u8::try_from(code).ok()?, x, y, last == b'm')
}

/// The form of terminals that know neither mode, with 32 added to each number.
pub fn from_bytes(code: u8, x: u8, y: u8) -> Option<MouseEvent> {
    report(code.checked_sub(32)?, i32::from(x) - 32, i32::from(y) - 32, false)
}

fn report(code: u8, x: i32, y: i32, is_release: bool) -> Option<MouseEvent> {
    let number = usize::from(code & BUTTON);
    let kind = match (code & !(MOTION - 1), [Left, Middle, Right].get(number)) {
        (0, Some(&button)) if is_release => Up(button),
        (0, Some(&button)) => Down(button),
        (0, None) => Up(Left),
        (MOTION, Some(&button)) => Drag(button),
        (MOTION, None) => Moved,
        (WHEEL, _) => [ScrollUp, ScrollDown, ScrollLeft, ScrollRight][number],
        _ => return None,
    };
    let held = MODIFIERS.into_iter().filter(|(bit, _)| code & bit != 0);
    // Places count from 1, but a drag can leave the window on any side.
    let place = |number: i32| (number.clamp(1, u16::MAX.into()) - 1) as u16;
    let modifiers = held.map(|(_, modifier)| modifier).collect();
    Some(MouseEvent { kind, column: place(x), row: place(y), modifiers })
}
