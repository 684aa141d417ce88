//! The ASCII glyph set, for fonts that lack box drawing and terminals that draw it double width.

/// Each ASCII character, and the glyphs that it stands for.
const STAND_INS: [(char, &str); 38] = [
    ('-', "─╴╶–—−⁻"),
    ('|', "│╵╷"),
    ('=', "━═╸╺"),
    ('#', "┃║╹╻█▀▄■▓"),
    ('~', "╌…"),
    (':', "╎░▒"),
    ('%', "╍╏"),
    ('.', "·∙┈┊╭╮"),
    ('\'', "╰╯‘’"),
    ('"', "“”"),
    ('\\', "╲↘↖◢◤"),
    ('/', "╱↗↙◥◣"),
    ('x', "╳×✕✗"),
    ('<', "◀◂◄←‹«⟨"),
    ('>', "▶▸►→›»⟩"),
    ('^', "▲▴↑∧"),
    ('v', "▼▾↓∨✓✔"),
    ('o', "○◦◯"),
    ('@', "●◉"),
    ('*', "◆◇•★"),
    ('_', "□"),
    ('{', "◖"),
    ('}', "◗"),
    ('-', "↔"),
    ('|', "↕"),
    ('[', "▐"),
    (']', "▌"),
    ('+', "⁺±"),
    ('0', "⁰"),
    ('1', "¹"),
    ('2', "²"),
    ('3', "³"),
    ('4', "⁴"),
    ('5', "⁵"),
    ('6', "⁶"),
    ('7', "⁷"),
    ('8', "⁸"),
    ('9', "⁹"),
];

/// The ASCII character for a glyph. Letters are left alone, since they may be part of a name or
/// note.
pub fn stand_in(glyph: char) -> char {
    if glyph.is_ascii() {
        return glyph;
    }
    match (STAND_INS.iter().find(|(_, glyphs)| glyphs.contains(glyph)), glyph) {
        (Some(&(plain, _)), _) => plain,
        (None, '\u{2500}'..='\u{257f}') => '+',
        (None, '\u{2580}'..='\u{259f}') => '#',
        (None, '\u{2800}'..='\u{28ff}') => '.',
        (None, '\u{2190}'..='\u{2bff}') => '*',
        (None, _) => glyph,
    }
}
