use itertools::Itertools;
use ratatui::layout::Rect;

use super::*;

fn built_in() -> impl Iterator<Item = (&'static str, Theme)> {
    BUILT_IN.into_iter().map(|(name, text)| (name, Theme::parse(text).unwrap()))
}

#[test]
fn a_file_changes_only_what_it_names() {
    let theme = Theme::parse("[styles]\nkey = \"underlined navy on #fed\"").unwrap();
    let key = Style::new().underlined().fg(Color::Rgb(0, 0, 128)).bg(Color::Rgb(255, 238, 221));
    assert_eq!(theme, Theme { key, ..Theme::default() });
}

#[test]
fn a_bad_file_is_refused_with_its_line() {
    for (text, message) in [
        ("[styles]\nwal = \"red\"", "line 2: there is no style `wal`; did you mean `wall`?"),
        ("\n[hues]\nred = \"#ff\"", "line 3: `#ff` is not a colour; write one as #80c0ff"),
        ("[styles]\nkey = \"red on\"", "line 2: `on` needs a colour after it"),
    ] {
        assert_eq!(Theme::parse(text).unwrap_err().to_string(), message);
    }
    assert_eq!(Theme::parse("\n\npaint = []").unwrap_err().line, 3);
}

#[test]
fn the_light_theme_takes_nothing_from_the_dark_one() {
    assert_eq!(Theme::blank().overlaid(BUILT_IN[1].1).ok(), Theme::named("light"));
}

#[test]
fn without_colour_no_style_has_one() {
    let mut theme = Theme::default().with_depth(ColourDepth::None);
    let inks = [theme.hue(Hue::Red), theme.paint(Paint::nth(0).unwrap())];
    for style in theme.styles().map(|(_, style)| *style).into_iter().chain(inks) {
        assert_eq!((style.fg, style.bg), (None, None));
    }
}

#[test]
fn nine_paints_stay_apart_in_256_colours() {
    for (name, theme) in
        built_in().map(|(name, theme)| (name, theme.with_depth(ColourDepth::Ansi256)))
    {
        let Some(paper) = theme.paper() else { continue };
        let paints = (0..9).filter_map(Paint::nth).map(|paint| theme.paint(paint));
        let tints =
            paints.map(|paint| theme.tint(paper, paint, theme.paint_share())).chain([paper]);
        let shown = tints.map(|tint| ColourDepth::Ansi256.reduce(tint)).collect_vec();
        assert!(shown.iter().all_unique(), "{name}: {shown:?}");
    }
}

#[test]
fn a_frame_is_reduced_to_the_terminal() {
    let adapted = |theme: Theme| {
        let mut frame = Buffer::empty(Rect::new(0, 0, 4, 1));
        frame.set_string(0, 0, "┏━▶é", Style::new().fg(Color::Rgb(255, 95, 95)));
        theme.adapt(&mut frame);
        (frame.content.iter().map(|cell| cell.symbol()).join(""), frame.content[0].fg)
    };
    let at = |depth| Theme::default().with_depth(depth);
    assert_eq!(adapted(at(ColourDepth::Ansi256)), ("┏━▶é".to_owned(), Color::Indexed(203)));
    assert_eq!(adapted(at(ColourDepth::Ansi16)).1, Color::Indexed(9));
    assert_eq!(adapted(at(ColourDepth::None).with_ascii(true)), ("+=>é".to_owned(), Color::Reset));
}

#[test]
fn the_environment_gives_the_depth() {
    for (term, colorterm, no_color, depth) in [
        ("xterm-256color", "truecolor", "", ColourDepth::True),
        ("xterm-256color", "truecolor", "1", ColourDepth::None),
        ("xterm-256color", "yes", "", ColourDepth::Ansi256),
        ("xterm-kitty", "", "", ColourDepth::True),
        ("xterm", "", "", ColourDepth::Ansi256),
        ("linux", "", "", ColourDepth::Ansi16),
        ("dumb", "", "", ColourDepth::None),
    ] {
        let variable = |name: &str| match name {
            "TERM" => term.to_owned(),
            "COLORTERM" => colorterm.to_owned(),
            "NO_COLOR" => no_color.to_owned(),
            _ => String::new(),
        };
        assert_eq!(ColourDepth::from_environment(variable), depth, "{term} {colorterm}");
    }
}
