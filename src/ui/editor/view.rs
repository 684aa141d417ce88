//! Drawing the editor.

use itertools::Itertools;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::Editor;
use super::placing::Gesture;
use crate::coach::diagnosis::{self, ClueOrGiven};
use crate::game::{Marks, Pen, PenMark, PenPlace};
use crate::grid::{Digit, DigitSet};
use crate::rules::Footprint;
use crate::ui::board::Scene;
use crate::ui::commands::Command;
use crate::ui::plan::{self, Plan, Want};
use crate::ui::preferences::Preferences;
use crate::ui::terminal::graphics::Inset;
use crate::ui::widgets::{Buttons, Notice, WrappedText, clipped};

const STATUS_ROWS: u16 = 2;
/// The colour of the cells that start clear of fog.
const LIT_COLOUR: u8 = 7;

const KEYS: &[(Command, &str)] = &[
    (Command::ChooseKind, "kind"),
    (Command::Place, "place"),
    (Command::Remove, "delete"),
    (Command::Undo, "undo"),
    (Command::PlayDraft, "play"),
    (Command::Details, "details"),
    (Command::Save, "save"),
    (Command::Export, "export"),
    (Command::Fog, "fog"),
    (Command::OwnRule, "own rule"),
    (Command::Leave, "leave"),
    (Command::Help, "help"),
];

impl Editor {
    pub(super) fn draw_screen(
        &mut self,
        preferences: &Preferences,
        buffer: &mut Buffer,
    ) -> Option<Inset> {
        self.buttons = Buttons::default();
        let inset = self.own.is_begun().then(|| self.draw_puzzle(preferences, buffer)).flatten();
        if let Some(dialog) = &mut self.dialog {
            dialog.draw(&preferences.theme, buffer);
        }
        inset
    }

    fn draw_puzzle(&mut self, preferences: &Preferences, buffer: &mut Buffer) -> Option<Inset> {
        let (theme, puzzle) = (&preferences.theme, std::sync::Arc::clone(self.puzzle()));
        let area = Rect { height: buffer.area.height.saturating_sub(STATUS_ROWS), ..buffer.area };
        let (marks, previous) = (self.marks(), self.placement.take());
        let fragments = puzzle.knowledge(&marks.position).fragments;
        let mut scene = Scene::new(&puzzle, &marks, &fragments);
        self.annotate(&mut scene);
        self.boards.prepare(&scene, preferences);
        let plan = Plan::new(&self.boards, area, Want::Remainder);
        let plan = plan.map_err(|it| plan::say_too_small(it, STATUS_ROWS, theme, buffer)).ok()?;
        let placement =
            self.placement.insert(plan.board.follow(self.selection.cursor, previous.as_ref()));
        let inset = self.boards.draw(&scene, placement, theme, buffer);
        if let Some(area) = plan.panel {
            let mut page = WrappedText::new(theme, area.width);
            self.write_panel(&mut page, &scene, &preferences.keymap);
            self.scroll.draw(&page.lines, area, theme, buffer);
        }
        self.draw_status(plan.panel.is_some(), preferences, buffer);
        inset
    }

    /// What the solver reveals, the cells that start lit, and the line that is being traced.
    fn marks(&self) -> Marks {
        let puzzle = self.puzzle();
        let mut marks = self
            .adviser
            .revealed()
            .cloned()
            .map_or_else(|| Marks::empty(puzzle.grid.shape), Marks::from);
        for cell in puzzle.grid.cells() {
            let digits = std::mem::take(&mut marks.position.centre[cell]);
            match digits.single() {
                _ if !puzzle.is_open(cell) || digits == puzzle.grid.digits => {}
                Some(digit) => marks.position.digits[cell] = Some(digit),
                None => marks.position.centre[cell] = digits,
            }
        }
        if let Some(solution) = self.adviser.only_solution().filter(|_| self.adviser.is_revealing) {
            let set = solution.layers.iter().filter(|it| it.2 != crate::grid::Layer::OFF);
            marks.position.layers = set.collect();
        }
        for &cell in puzzle.fog.iter().flat_map(|fog| &fog.lit) {
            marks.colours[cell] = Digit::new(LIT_COLOUR).map_or(DigitSet::EMPTY, DigitSet::only);
        }
        let pen = Pen::all().find(|pen| pen.layer(puzzle).is_none()).unwrap_or(Pen::FIRST);
        let steps = self
            .trail
            .iter()
            .tuple_windows()
            .filter(|_| self.footprint().is_some_and(Footprint::is_traced));
        for (&a, &b) in steps.filter(|(a, b)| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) == 1)
        {
            marks.free_pen_marks.insert((PenPlace::link(a.into(), b.into()), pen), PenMark::Drawn);
        }
        marks
    }

    fn annotate(&self, scene: &mut Scene) {
        let advice = &self.adviser.advice;
        scene.fogged.clear();
        (scene.cursor, scene.selection) = (Some(self.selection.cursor), self.selection.cells());
        let suspects = advice.suspects.iter().flat_map(|it| it.items());
        scene.conflicts = suspects.clone().flat_map(|item| item.cells(scene.puzzle)).collect();
        for item in suspects.chain(advice.spare.iter().flatten()) {
            match *item {
                ClueOrGiven::Clue(id) => scene.lit_clues.insert(id),
                ClueOrGiven::Given(cell) => scene.lit_cells.insert(cell),
            };
        }
        if scene.lit_clues.is_empty() {
            scene.lit_clues.extend(self.picked_clue());
        }
        if let (true, Some([first, second])) =
            (self.adviser.is_revealing, advice.search.as_ref().map(|it| &it.solutions[..]))
        {
            scene.lit_cells.extend(diagnosis::differences(first, second));
        }
    }

    fn draw_status(&mut self, has_panel: bool, preferences: &Preferences, buffer: &mut Buffer) {
        let Some((mut bar, message)) = buffer.area.rows().rev().next_tuple() else { return };
        let theme = &preferences.theme;
        let notice = (self.prompt(preferences).map(Notice::prompt).or(self.notice.clone()))
            .or_else(|| self.own.trouble().map(Notice::error))
            .or_else(|| (!has_panel).then(|| self.verdict()))
            .unwrap_or_else(|| Notice::quiet(self.how_to_place(&preferences.keymap)));
        let text = clipped(&format!(" {}", notice.text), message.width.into());
        Line::styled(text, notice.style(theme)).render(message, buffer);

        buffer.set_style(bar, theme.bar);
        let name = self.kind().map_or("givens".to_owned(), |kind| clipped(&kind.noun, 20));
        let badge = Line::styled(format!(" {} ", name.to_uppercase()), theme.selected);
        self.buttons.add(badge, Command::ChooseKind, &mut bar, buffer);
        let keys = if self.gesture.is_some() { &[(Command::Cancel, "cancel")] } else { KEYS };
        self.buttons.add_keys(keys, bar, preferences, buffer);
    }

    fn prompt(&self, preferences: &Preferences) -> Option<String> {
        let enter = preferences.keymap.label(Command::Place);
        Some(match (self.gesture?, self.footprint()) {
            (Gesture::Units, _) => "1_  Press the second figure.".to_owned(),
            (Gesture::Tracing, _) => {
                format!("Move along it; 7, 9, 1 and 3 are the diagonals. {enter} ends it.")
            }
            (_, Some(Footprint::Square | Footprint::Diagonal)) => {
                "Which way? 7 is up left, 9 up right, 1 down left and 3 down right.".to_owned()
            }
            (_, Some(Footprint::RowOrColumn)) => {
                "On which side of the grid? Press a direction.".to_owned()
            }
            (Gesture::Pointing, _) => "Towards which cell? Press a direction.".to_owned(),
        })
    }
}
