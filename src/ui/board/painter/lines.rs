//! Lines through cells: bands of colour beneath the text, or strokes where there can be none.

use std::collections::BTreeMap;

use itertools::Itertools;
use ratatui::style::{Modifier, Style};
use ratatui::text::Span;

use super::Painter;
use super::raster::{FinePoint, HAIR, capsule, slope};
use crate::grid::{Cell, Step};
use crate::picture::arrow_path;
use crate::rules::{Cap, Figure, Hue};
use crate::ui::board::canvas::Rank;
use crate::ui::board::elements::Element;
use crate::ui::board::glyphs::{self, LineGlyphs};
use crate::ui::board::scale::Spot;
use crate::ui::theme::Theme;

/// How much of its colour a band takes.
pub fn band_share(theme: &Theme, hue: Hue, is_lit: bool) -> f32 {
    theme.share_for(hue, if is_lit { 0.58 } else { 0.4 })
}

struct Route {
    path: Vec<Cell>,
    hue: Hue,
    style: Style,
    tag: Option<char>,
    heads: [bool; 2],
    thin: bool,
    lit: bool,
}

impl Route {
    fn steps(&self) -> impl Iterator<Item = (Cell, Cell)> + Clone {
        self.path.iter().copied().tuple_windows().filter(|(from, to)| from != to)
    }
}

/// A few characters of a line, for the legend.
pub fn sample(theme: &Theme, hue: Hue, tag: Option<char>, thin: bool) -> Span<'static> {
    let style = theme.hue(hue);
    let band = theme.paper().filter(|_| !thin && !theme.is_ascii());
    let (body, style) = match band {
        Some(paper) => (' ', style.bg(theme.tint(paper, style, band_share(theme, hue, false)))),
        None => (if thin { '─' } else { '═' }, style),
    };
    Span::styled(String::from_iter([body, tag.unwrap_or(body), body]), style)
}

impl Painter<'_> {
    pub(super) fn lines(&mut self) {
        let routes = self.elements.figures.iter().filter_map(|element| self.route(element));
        // A band that ran along one of another colour would hide it, so it is a stroke instead.
        let mut bands = BTreeMap::new();
        let routes = routes.map(|route| {
            let steps = route.steps().map(|(a, b)| (a.min(b), a.max(b))).collect_vec();
            let hides =
                steps.iter().any(|step| bands.get(step).is_some_and(|&style| style != route.style));
            let is_band = self.fills() && !route.thin && !hides;
            bands.extend(steps.into_iter().filter(|_| is_band).map(|step| (step, route.style)));
            (route, is_band)
        });
        let routes = routes.sorted_by_key(|(route, _)| route.lit).collect_vec();
        for (route, is_band) in &routes {
            if *is_band { self.band(route) } else { self.stroke(route) }
        }
        for (route, _) in &routes {
            let first =
                route.steps().next().map(|(from, to)| (to, from)).filter(|_| route.heads[0]);
            let last = route.steps().last().filter(|_| route.heads[1]);
            first.into_iter().chain(last).for_each(|(from, to)| self.head(from, to, route.style));
        }
        routes.iter().for_each(|(route, _)| self.tags(route));
    }

    /// Whether an arrow leaves or enters a cell by this side, and so needs the spot on it.
    pub(super) fn is_crossed(&self, cell: Cell, side: Step) -> bool {
        let Some(next) = self.shape.step(cell, side) else { return false };
        let routes = self.elements.figures.iter().filter_map(|element| self.route(element));
        let mut arrows = routes.filter(|route| route.thin);
        arrows.any(|arrow| arrow.steps().any(|step| step == (cell, next) || step == (next, cell)))
    }

    fn route(&self, element: &Element) -> Option<Route> {
        let (path, hue, caps, thin) = match &element.figure {
            Figure::Line { path, hue, start, end, .. } => {
                (path.clone(), *hue, [*start, *end], element.thin)
            }
            Figure::Arrow { bulb, shaft } => {
                let hue = element.ink.map_or(Hue::Grey, |ink| ink.hue);
                (arrow_path(bulb, shaft), hue, [Cap::Plain, Cap::Arrowhead], true)
            }
            _ => return None,
        };
        let is_plain = hue == Hue::Grey && thin;
        let style =
            if element.lit && is_plain { self.theme.board.lit } else { self.theme.hue(hue) };
        let (tag, heads) = (self.letters.on(element), caps.map(|cap| cap == Cap::Arrowhead));
        Some(Route { path, hue, style, tag, heads, thin, lit: element.lit })
    }

    fn band(&mut self, route: &Route) {
        let ends = route.path.first().map(|&cell| (cell, cell));
        for (from, to) in ends.into_iter().chain(route.steps()) {
            let is_slanted = from.row != to.row && from.col != to.col;
            let radius = if is_slanted && self.scale.is_small() { 0.7 } else { 1.0 };
            let area =
                capsule(self.scale.centre(from).into(), self.scale.centre(to).into(), radius);
            self.fill(&area, route.style, band_share(self.theme, route.hue, route.lit));
        }
    }

    fn stroke(&mut self, route: &Route) {
        let mut arms: BTreeMap<Spot, u8> = BTreeMap::new();
        for (from, to) in route.steps() {
            let step = direction(from, to);
            if step.down != 0 && step.right != 0 {
                self.slant(from, to, route);
                continue;
            }
            for (near, far) in self.spots_along(from, to).tuple_windows() {
                *arms.entry(near).or_default() |= LineGlyphs::arm(step);
                *arms.entry(far).or_default() |= LineGlyphs::arm(step.back());
            }
        }
        let pen = match (route.lit, route.thin) {
            (true, _) => LineGlyphs::HEAVY,
            (false, true) => LineGlyphs::THIN,
            (false, false) => LineGlyphs::DOUBLE,
        };
        for (spot, arms) in arms {
            let Some(under) = self.canvas.tile(spot) else { continue };
            let glyph = pen.glyph(arms);
            let is_upright = arms & LineGlyphs::arm(Step::N) != 0;
            let (glyph, rank) = match under.rank {
                Rank::Wall => (if is_upright { '┿' } else { '╂' }, Rank::Wall),
                // Where two lines run together, they take alternate characters.
                Rank::Stroke if !route.lit && (spot.x + spot.y) % 2 != 0 => continue,
                _ => (glyph, Rank::Stroke),
            };
            self.canvas.put(spot, glyph, route.style, rank);
        }
    }

    fn slant(&mut self, from: Cell, to: Cell, route: &Route) {
        let [start, end] = [from, to].map(|cell| FinePoint::from(self.scale.centre(cell)));
        let radius = if route.thin && !route.lit { HAIR } else { 1.5 * HAIR };
        let (area, step) = (capsule(start, end, radius), direction(from, to));
        let corner = self.scale.crossing(from, step);
        if self.theme.is_ascii() {
            for spot in self.spots_along(from, to).filter(|spot| spot.y != corner.y).chain([corner])
            {
                let other = slope(FinePoint { x: end.x, ..start }, FinePoint { x: start.x, ..end });
                let is_crossed = spot == corner
                    && self.canvas.tile(spot).is_some_and(|tile| tile.glyph == other);
                let glyph = if is_crossed { 'X' } else { slope(start, end) };
                self.canvas.put(spot, glyph, route.style, Rank::Wall);
            }
            return;
        }
        // Let the line cover a wall's junction, and in wide cells the characters beside it too.
        let spare = i32::from(self.scale.across > 4);
        for spot in corner.moved(-spare, 0).through(corner.moved(spare, 0)) {
            if let Some(tile) = self.canvas.tile_mut(spot).filter(|tile| tile.rank == Rank::Wall) {
                tile.rank = Rank::Grid;
            }
        }
        self.trace(&area, route.style, Rank::Stroke, slope(start, end));
    }

    /// An arrowhead goes as far into its cell as the text there lets it.
    fn head(&mut self, from: Cell, to: Cell, style: Style) {
        let step = direction(from, to);
        // ASCII has no slanted arrowheads.
        let step =
            if self.theme.is_ascii() && step.down != 0 { Step::new(step.down, 0) } else { step };
        let way_back = self.spots_along(to, from).collect_vec();
        self.write_first(
            &way_back,
            &glyphs::arrow(step).to_string(),
            style.add_modifier(Modifier::BOLD),
        );
    }

    /// Writes a line's letter at every other step, clear of other text. If no step has such room,
    /// one letter goes on any free spot.
    fn tags(&mut self, route: &Route) {
        let Some(tag) = route.tag else { return };
        let (mut is_due, mut is_tagged) = (true, false);
        for (from, to) in route.steps() {
            let is_clear = |spot: &Spot| self.canvas.is_free(spot.moved(-1, 0), 3);
            let spot = self.tag_spots(from, to).find(is_clear).filter(|_| is_due);
            is_due = !self.write_first(spot.as_slice(), &tag.to_string(), route.style);
            is_tagged |= !is_due;
        }
        if !is_tagged {
            let spots = route.steps().flat_map(|(from, to)| self.tag_spots(from, to)).collect_vec();
            self.write_first(&spots, &tag.to_string(), route.style);
        }
    }

    /// The spots of a step that hide no wall, those nearest the grid line first.
    fn tag_spots(&self, from: Cell, to: Cell) -> impl Iterator<Item = Spot> + use<> {
        let crossing = self.scale.crossing(from, direction(from, to));
        let ends = [from, to].map(|cell| self.scale.centre(cell));
        let is_slanted = from.row != to.row && from.col != to.col;
        let is_open = |spot: &Spot| {
            !ends.contains(spot) && (is_slanted || self.canvas.rank(*spot) != Rank::Wall)
        };
        let gap = |spot: &Spot| (spot.x - crossing.x).abs() + (spot.y - crossing.y).abs();
        self.spots_along(from, to).filter(is_open).sorted_by_key(gap)
    }

    /// The spots from one cell's centre to another's: one a row, unless they share the row.
    fn spots_along(&self, from: Cell, to: Cell) -> impl Iterator<Item = Spot> + use<> {
        let (start, end) = (self.scale.centre(from), self.scale.centre(to));
        let (dx, dy) = (end.x - start.x, end.y - start.y);
        let count = if dy == 0 { dx.abs().max(1) } else { dy.abs() };
        (0..=count).map(move |n| start.moved(dx * n / count, dy * n / count))
    }
}

fn direction(from: Cell, to: Cell) -> Step {
    let Step { down, right } = from.step_to(to);
    Step::new(down.signum(), right.signum())
}
