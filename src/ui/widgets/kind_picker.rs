//! Finding a kind of clue by typing part of its name.

use std::sync::Arc;

use itertools::Itertools;
use ratatui::buffer::Buffer;

use super::{Menu, MenuItem, Popup, Reply};
use crate::english::capitalised;
use crate::rules::{Footprint, Kind};
use crate::ui::input::Input;
use crate::ui::theme::Theme;

pub struct KindPicker {
    menu: Menu<Arc<Kind>>,
}

impl KindPicker {
    /// Lists `kinds` in the order given, so the likeliest should come first. A repeat is left out.
    pub fn new(kinds: impl IntoIterator<Item = Arc<Kind>>) -> Self {
        let items = kinds.into_iter().unique_by(|kind| kind.name.clone()).map(|kind| {
            let (noun, name) = (capitalised(&kind.noun), kind.name.clone());
            let is_in_noun = kind.noun.to_lowercase().contains(&name);
            let label = if is_in_noun { noun } else { format!("{noun} ({name})") };
            let place = place_of(kind.usage().footprint);
            MenuItem { name, ..MenuItem::new(kind, label, place) }
        });
        Self { menu: Menu::new(items).searchable() }
    }

    pub fn handle(&mut self, input: &Input) -> Reply<Arc<Kind>> {
        self.menu.handle(input)
    }

    pub fn draw(&mut self, title: &str, theme: &Theme, buffer: &mut Buffer) {
        let keys = &[("type", "to search"), ("Enter", "choose"), ("Esc", "close")];
        self.menu.draw(&Popup { title, keys, width: 54 }, theme, buffer);
    }
}

/// Where a clue of this shape lies, in a word or two.
fn place_of(footprint: Footprint) -> &'static str {
    match footprint {
        Footprint::WholeGrid => "whole grid",
        Footprint::OneCell => "cell",
        Footprint::Edge => "edge",
        Footprint::Ends => "two ends",
        Footprint::Area => "cells",
        Footprint::Line | Footprint::Walk | Footprint::Tree | Footprint::Free => "line",
        Footprint::Square => "corner",
        Footprint::RowOrColumn | Footprint::Diagonal => "outside",
    }
}
