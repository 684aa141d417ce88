//! Before, keys, after: the whole interface, with no terminal.

mod checking;
mod drawing;
mod editing;
mod endurance;
mod imported;
mod keys;
mod library;
mod mouse;
mod screens;
mod session;
mod teaching;

/// Solved by 1234 / 3412 / 2143 / 4321.
const CLASSIC: &str = r#"
    format = 1
    title = "Tiny"
    size = 4
    givens = """
    ...4
    .41.
    21..
    ..2.
    """
"#;

/// An empty 6x6 whose regions are to be found.
const CHAOS: &str = "format = 1\ntitle = \"Blank\"\nsize = 6\nregions = \"chaos\"";

const ROLES: &str = r#"
    format = 1
    size = 6
    regions = "chaos"
    rule = [
        { kind = "roles", special = "bishop" },
        { kind = "cage", cells = "r1c1 r1c2", value = 10, repeats = true },
    ]
"#;

/// A 6x6 with boxes and one cage.
const KILLER: &str = r#"
    format = 1
    size = 6
    rule = [{ kind = "cage", cells = "r1c1 r1c2", value = 5 }]
"#;

/// An empty 4x4 with a loop and a shading to find.
const LAYERED: &str = r#"
    format = 1
    size = 4
    rule = [{ kind = "loop" }, { kind = "yin-yang" }]
"#;

/// The keys that solve [`CLASSIC`] from its first cell.
const CLASSIC_SOLVED: &str = "1 l 2 l 3 j l 2 l 3 j h 3 h 4 j l 1 l 4 l 3";
