//! What a map shows: a box for each room, board and alignment, and a line for each way between them.

use rustc_hash::FxHashMap;

use crate::diagnostic::printable;
use crate::world::layout::{self, Spot};
use crate::world::{Direction, Exits, Id, Quality, Room, World};

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Plain,
    Start,
    Dark,
    Alignment,
}

pub struct Node {
    pub title: String,
    pub look: Look,
    pub things: Vec<String>,
    /// What its lines cannot show: doors, conditions, and ways up, down, in and out.
    pub notes: Vec<String>,
    pub spot: Spot,
}

pub struct Edge {
    /// Each end's node, and the direction in which it leaves. The second has none if the way is one-way.
    pub ends: [(usize, Option<Direction>); 2],
    pub is_two_way: bool,
    pub is_conditional: bool,
    pub is_drawn_by_chance: bool,
    /// Whether it passes through a door, and whether that is locked.
    pub door: Option<bool>,
}

pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

struct Builder<'w> {
    world: &'w World,
    places: FxHashMap<Id, usize>,
    graph: Graph,
    /// Edges that still wait for a way back, by the nodes that it would join.
    unpaired: FxHashMap<(usize, usize), Vec<usize>>,
}

impl Graph {
    pub fn of(world: &World) -> Graph {
        let areas: Vec<Id> = world.areas().collect();
        let nodes = areas.iter().map(|&id| area_node(id, world)).chain(
            world
                .alignments
                .iter()
                .zip(1..)
                .map(|(tables, number)| alignment_node(tables, number, world)),
        );
        let graph = Graph {
            nodes: nodes.collect(),
            edges: Vec::new(),
        };
        let mut builder = Builder {
            world,
            places: areas.iter().copied().zip(0..).collect(),
            graph,
            unpaired: FxHashMap::default(),
        };
        builder.place_things();
        for (node, &id) in areas.iter().enumerate() {
            world
                .rooms_of(id)
                .for_each(|room| builder.add_exits(node, id, room));
        }
        for (node, tables) in (areas.len()..).zip(&world.alignments) {
            let mut destinations: Vec<usize> = tables
                .iter()
                .flat_map(Exits::ways)
                .filter_map(|(_, way)| builder.node(way.to))
                .collect();
            destinations.sort_unstable();
            destinations.dedup();
            let edge = |to| Edge {
                ends: [(node, None), (to, None)],
                is_two_way: false,
                is_conditional: false,
                is_drawn_by_chance: true,
                door: None,
            };
            builder
                .graph
                .edges
                .extend(destinations.into_iter().map(edge));
        }
        let first = builder.node(world.settings.start[0]).unwrap_or(0);
        builder.graph.arranged(first)
    }

    fn arranged(mut self, first: usize) -> Graph {
        let links: Vec<_> = self
            .edges
            .iter()
            .map(|edge| (edge.ends[0].0, edge.ends[0].1, edge.ends[1].0))
            .collect();
        let spots = layout::lay_out(self.nodes.len(), &links, first);
        self.nodes
            .iter_mut()
            .zip(spots)
            .for_each(|(node, spot)| node.spot = spot);
        self
    }
}

/// Its name, or its id if the name changes in play.
fn name(id: Id, world: &World) -> String {
    let fixed = world
        .entity(id)
        .name
        .constant()
        .filter(|name| !name.is_empty());
    printable(&fixed.map_or_else(|| world.label(id), String::from)).replace('\n', " ")
}

fn area_node(id: Id, world: &World) -> Node {
    let is_start = world
        .settings
        .start
        .iter()
        .any(|&room| room == id || world.board(id).is_some_and(|board| board.contains(room)));
    let is_dark = world.room(id).is_some_and(|room| room.dark.is_some());
    let look = if is_start {
        Look::Start
    } else if is_dark {
        Look::Dark
    } else {
        Look::Plain
    };
    let size = world
        .board(id)
        .map(|board| format!("a board of {} × {}", board.rows, board.columns));
    let notes = size
        .into_iter()
        .chain((is_start && is_dark).then(|| "dark".into()))
        .collect();
    Node {
        title: name(id, world),
        look,
        things: Vec::new(),
        notes,
        spot: Spot::default(),
    }
}

fn alignment_node(tables: &[Exits], number: usize, world: &World) -> Node {
    let table = |(table, number): (&Exits, usize)| {
        let exits = table
            .ways()
            .filter(|(_, way)| way.to != Id::NOWHERE)
            .map(|(direction, way)| format!("{} → {}", direction.id(), name(way.to, world)));
        std::iter::once(format!("table {number}:"))
            .chain(exits)
            .collect::<Vec<_>>()
    };
    Node {
        title: format!("Alignment {number}"),
        look: Look::Alignment,
        things: Vec::new(),
        notes: tables.iter().zip(1..).flat_map(table).collect(),
        spot: Spot::default(),
    }
}

impl Builder<'_> {
    fn node(&self, room: Id) -> Option<usize> {
        self.places.get(&self.world.area_of(room)).copied()
    }

    /// Lists each thing in the room where it starts, at any depth. Scenery is left out unless it can hold things.
    fn place_things(&mut self) {
        let world = self.world;
        let is_shown = |id| {
            !world.has(id, Quality::Scenery)
                || world.has(id, Quality::Container)
                || world.has(id, Quality::Supporter)
        };
        for (id, thing) in world.things().filter(|&(id, _)| is_shown(id)) {
            let mut totals = std::collections::BTreeMap::new();
            for (place, count) in thing
                .places
                .iter()
                .map(|&place| (place, 1))
                .chain(thing.counts.iter().copied())
            {
                let outermost = world.outwards_from(place).last();
                let holder = world.thing(place).map(|_| place);
                outermost
                    .and_then(|room| self.node(room))
                    .into_iter()
                    .for_each(|node| {
                        let total = totals.entry((node, holder)).or_insert(0_i64);
                        *total = total.saturating_add(count);
                    });
            }
            for ((node, holder), count) in totals {
                let number = if count == 1 {
                    String::new()
                } else {
                    format!(" ×{count}")
                };
                let within = holder
                    .map(|holder| format!(" ({})", name(holder, world)))
                    .unwrap_or_default();
                self.graph.nodes[node]
                    .things
                    .push(format!("{}{number}{within}", name(id, world)));
            }
        }
    }

    fn add_exits(&mut self, from: usize, id: Id, room: &Room) {
        let world = self.world;
        self.graph.nodes[from].notes.extend(
            room.alignment
                .map(|alignment| format!("exits: alignment {}", alignment + 1)),
        );
        for (direction, way) in room.exits.ways() {
            let Some(to) = self.node(way.to) else {
                continue;
            };
            let door = world.door(id, way.to);
            let target = (direction.offset().is_none() || to == from)
                .then(|| format!(" → {}", name(way.to, world)));
            let through = door.map(|door| format!(": {}", name(door, world)));
            let condition = way.when.as_ref().map(|_| {
                format!(
                    " if {}",
                    printable(world.sources.text(way.when_span).trim_matches(['"', '\'']))
                        .replace('\n', " ")
                )
            });
            let details: String = [target, through, condition].into_iter().flatten().collect();
            self.graph.nodes[from]
                .notes
                .extend((!details.is_empty()).then(|| format!("{}{details}", direction.id())));
            if to != from {
                self.join(
                    [from, to],
                    direction,
                    way.when.is_some(),
                    door.map(|door| world.has(door, Quality::Locked)),
                );
            }
        }
    }

    /// Adds an edge, or makes the one that comes the other way two-way.
    fn join(
        &mut self,
        [from, to]: [usize; 2],
        direction: Direction,
        is_conditional: bool,
        door: Option<bool>,
    ) {
        let (edges, waiting) = (
            &mut self.graph.edges,
            self.unpaired.entry((from, to)).or_default(),
        );
        let opposite = waiting
            .iter()
            .position(|&edge| edges[edge].ends[0].1 == Some(direction.opposite()));
        if let Some(at) = opposite.or((!waiting.is_empty()).then_some(0)) {
            let edge = &mut edges[waiting.remove(at)];
            (edge.ends[1].1, edge.is_two_way) = (Some(direction), true);
            edge.is_conditional |= is_conditional;
            return;
        }
        self.unpaired
            .entry((to, from))
            .or_default()
            .push(edges.len());
        edges.push(Edge {
            ends: [(from, Some(direction)), (to, None)],
            is_two_way: false,
            is_conditional,
            is_drawn_by_chance: false,
            door,
        });
    }
}
