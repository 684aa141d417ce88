//! Groups of cells, and the lines that a layer's links make.

use super::value::{Function, ListItem};
use super::{Fault, UnrollError, Unrolled, Unroller, Value, wrong_type};
use crate::formula::{Graph, LayerId, Measure, SharedGraph, Truth};
use crate::grid::{Cell, CellMap, Layer, On, Place};
use crate::rules::language::syntax::Sequence;

/// Groups.
impl Unroller<'_> {
    pub(super) fn count_groups(&mut self, cells: &Value) -> Unrolled {
        let graph = self.graph_of_cells(cells)?;
        Ok(Value::Number(self.f.measure(&graph, Measure::Groups)))
    }

    pub(super) fn is_connected(&mut self, cells: &Value) -> Unrolled {
        let graph = self.graph_of_cells(cells)?;
        let groups = self.f.measure(&graph, Measure::Groups);
        Ok(Value::Truth(self.f.at_most(groups, 1)))
    }

    pub(super) fn reaches_rim(&mut self, cells: &Value) -> Unrolled {
        let graph = self.graph_of_cells(cells)?;
        Ok(Value::Truth(self.f.affirms(&graph, Measure::ReachesRim)))
    }

    /// The members of `cells` that are connected to `cell`, in reading order. Empty if `cell` is
    /// not among them.
    pub(super) fn group(&mut self, cell: &Value, cells: &Value) -> Unrolled {
        let graph = self.graph_of_cells(cells)?;
        self.at_cell(cell, |u, cell| {
            let Some(own) = graph.index_of(cell) else { return u.cells([]) };
            let mut members = Vec::new();
            for (index, vertex) in graph.vertices.iter().enumerate() {
                u.spend(1)?;
                let is_member = match index == own {
                    true => vertex.present,
                    false => u.f.affirms(&graph, Measure::Joins(own.min(index), own.max(index))),
                };
                members.push(ListItem::when(is_member, Value::Cell(vertex.cell)));
            }
            u.list(Sequence::List, members)
        })
    }

    fn graph_of_cells(&mut self, cells: &Value) -> Unrolled<SharedGraph> {
        let shape = self.f.grid().shape;
        self.spend(shape.area())?;
        let mut ways: CellMap<Vec<Truth>> = CellMap::new(shape);
        for item in self.items(cells)? {
            self.guarded(item.present, |u| {
                u.at_cell(&item.value, |u, cell| {
                    let is_it = u.equal(&item.value, &Value::Cell(cell))?;
                    ways[cell].push(u.both(item.present, is_it));
                    Ok(Value::never())
                })
            })?;
        }
        let is_listed = ways.map(|ways| self.f.any(ways.iter().copied()));
        Ok(self.f.share(Graph::of_cells(self.f.grid(), &is_listed)))
    }
}

/// Lines.
impl Unroller<'_> {
    pub(super) fn linked(&mut self, layer: &Value, cell: &Value) -> Unrolled {
        self.with_links(layer, |u, id| {
            u.at_cell(cell, |u, cell| {
                let (grid, steps) = (u.f.grid(), u.f.layer(id).on.steps());
                let near = grid.shape.near(cell, steps).filter(|&other| grid.is_playable(other));
                let near: Vec<Cell> = near.collect();
                let item =
                    |other: Cell| ListItem::when(u.link(id, cell, other), Value::Cell(other));
                let items = near.into_iter().map(item).collect();
                u.list(Sequence::List, items)
            })
        })
    }

    pub(super) fn is_loop(&mut self, layer: &Value) -> Unrolled {
        self.with_graph_of_links(layer, |u, graph| {
            Ok(Value::Truth(u.f.affirms(graph, Measure::Line(None))))
        })
    }

    pub(super) fn is_path(&mut self, layer: &Value, from: &Value, to: &Value) -> Unrolled {
        self.with_graph_of_links(layer, |u, graph| {
            u.at_vertex(graph, from, |u, a| {
                u.at_vertex(graph, to, |u, b| {
                    let path = Measure::Line(Some([a.min(b), a.max(b)]));
                    Ok(Value::Truth(u.f.affirms(graph, path)))
                })
            })
        })
    }

    /// The cells of the line that starts at `from`. It is an error for the line to fork.
    pub(super) fn cells_along(&mut self, layer: &Value, from: &Value) -> Unrolled {
        self.with_graph_of_links(layer, |u, graph| {
            u.at_vertex(graph, from, |u, start| {
                let forks = u.f.affirms(graph, Measure::Forks(start));
                u.raise(forks, Fault::Fork);
                let (mut items, mut present) = (Vec::new(), Truth::TRUE);
                for count in 0..graph.vertices.len() {
                    u.spend(graph.vertices.len() / 2)?;
                    let place = u.f.measure(graph, Measure::Along { start, count });
                    let has_ended = u.f.equal(place, Measure::NOWHERE);
                    present = u.both(present, !has_ended);
                    let cases = (0..)
                        .zip(&graph.vertices)
                        .map(|(index, vertex)| (u.f.equal(place, index), Value::Cell(vertex.cell)));
                    let cases = cases.collect();
                    items.push(ListItem::when(present, u.merge(cases)?));
                }
                u.list(Sequence::List, items)
            })
        })
    }

    fn link(&mut self, id: LayerId, a: Cell, b: Cell) -> Truth {
        let number = self.f.layer_at(id, Place::pair(a, b));
        !self.f.equal(number, Layer::OFF)
    }

    /// Applies `work` to a layer, which must be on pairs of cells.
    fn with_links(
        &mut self,
        layer: &Value,
        mut work: impl FnMut(&mut Self, LayerId) -> Unrolled,
    ) -> Unrolled {
        const EXPECTED: &str = "a layer on sides or steps";
        self.for_each_case(layer, |u, layer| {
            let Value::Function(function) = layer else { return Err(wrong_type(EXPECTED, layer)) };
            let Function::Layer(id) = **function else { return Err(wrong_type(EXPECTED, layer)) };
            let Layer { ref name, on, .. } = *u.f.layer(id);
            let actual = match on {
                On::Sides | On::Steps => return work(u, id),
                On::Cells => "on cells",
                On::Grid => "one number",
            };
            Err(UnrollError::of_type(&format!("expected {EXPECTED}, but `{name}` is {actual}")))
        })
    }

    fn with_graph_of_links(
        &mut self,
        layer: &Value,
        mut work: impl FnMut(&mut Self, &SharedGraph) -> Unrolled,
    ) -> Unrolled {
        self.with_links(layer, |u, id| {
            let places = u.f.layer(id).on.places(u.f.grid());
            u.spend(places.len())?;
            let links = places.into_iter().filter_map(|place| match place {
                Place::Pair(a, b) => Some((a, b, u.link(id, a, b))),
                Place::Cell(_) | Place::Grid => None,
            });
            let links = links.collect();
            let graph = u.f.share(Graph::of_links(u.f.grid(), links));
            work(u, &graph)
        })
    }

    fn at_vertex(
        &mut self,
        graph: &Graph,
        cell: &Value,
        mut work: impl FnMut(&mut Self, usize) -> Unrolled,
    ) -> Unrolled {
        self.at_cell(cell, |u, cell| {
            work(u, graph.index_of(cell).ok_or_else(|| format!("{cell} is off the grid"))?)
        })
    }
}
