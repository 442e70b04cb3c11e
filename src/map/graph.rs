//! What a map shows: a box for each room, board and alignment, and a line for each way between them.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::diagnostic::printable;
use crate::world::layout::{self, Spot};
use crate::world::{Direction, Exits, Id, Numbered, Quality, Room, Thing, World};

#[derive(Clone, Copy, PartialEq)]
pub enum NodeStyle {
    Plain,
    Start,
    Dark,
    Alignment,
}

pub struct Node {
    pub title: String,
    pub style: NodeStyle,
    pub things: Vec<String>,
    /// What its lines cannot show: doors, conditions, and ways up, down, in and out.
    pub notes: Vec<String>,
    pub spot: Spot,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Door {
    Unlocked,
    Locked,
}

/// A way between two nodes, which are given by their index.
pub struct Edge {
    pub from: usize,
    pub to: usize,
    /// The exit that leads there. An edge from an alignment has none.
    pub direction: Option<Direction>,
    /// The exit that leads back, if there is one.
    pub direction_back: Option<Direction>,
    pub is_conditional: bool,
    pub door: Option<Door>,
}

impl Edge {
    pub fn is_two_way(&self) -> bool {
        self.direction_back.is_some()
    }

    /// Whether it leads from an alignment, whose table of exits is picked at random.
    pub fn is_drawn_by_chance(&self) -> bool {
        self.direction.is_none()
    }

    pub fn directions(&self) -> impl Iterator<Item = Direction> {
        self.direction.into_iter().chain(self.direction_back)
    }
}

pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

struct Builder<'w> {
    world: &'w World,
    node_of_area: FxHashMap<Id, usize>,
    graph: Graph,
    /// Edges that still wait for a way back, by the nodes that it would lead from and to.
    unpaired: FxHashMap<(usize, usize), Vec<usize>>,
}

impl Graph {
    pub fn of(world: &World) -> Graph {
        let areas: Vec<Id> = world.areas().collect();
        let mut builder = Builder {
            world,
            node_of_area: areas.iter().copied().zip(0..).collect(),
            graph: Graph {
                nodes: areas.iter().map(|&id| area_node(id, world)).collect(),
                edges: Vec::new(),
            },
            unpaired: FxHashMap::default(),
        };
        builder.list_things();
        for (node, &id) in areas.iter().enumerate() {
            for room in world.rooms_of(id) {
                builder.add_exits(node, id, room);
            }
        }
        for (tables, number) in world.alignments.iter().zip(1..) {
            builder.add_alignment(tables, number);
        }
        let first = builder.node(world.settings.start[0]).unwrap_or(0);
        builder.graph.lay_out(first);
        builder.graph
    }

    fn lay_out(&mut self, first: usize) {
        let link = |edge: &Edge| (edge.from, edge.direction, edge.to);
        let links: Vec<_> = self.edges.iter().map(link).collect();
        let spots = layout::lay_out(self.nodes.len(), &links, first);
        for (node, spot) in self.nodes.iter_mut().zip(spots) {
            node.spot = spot;
        }
    }
}

/// Its name, or its id if the name changes in play.
fn name(id: Id, world: &World) -> String {
    let fixed = world
        .entity(id)
        .name
        .constant()
        .filter(|name| !name.is_empty());
    printable(&fixed.map_or_else(|| world.declared_label(id), String::from)).replace('\n', " ")
}

fn area_node(id: Id, world: &World) -> Node {
    let is_start = world
        .settings
        .start
        .iter()
        .any(|&room| room == id || world.board(id).is_some_and(|board| board.contains(room)));
    let is_dark = world.has(id, Quality::Dark) || world.has(id, Quality::DarkByCondition);
    let style = if is_start {
        NodeStyle::Start
    } else if is_dark {
        NodeStyle::Dark
    } else {
        NodeStyle::Plain
    };
    let mut notes = Vec::new();
    if let Some(board) = world.board(id) {
        notes.push(format!("a board of {} × {}", board.rows, board.columns));
    }
    if is_start && is_dark {
        notes.push("dark".into());
    }
    Node {
        title: name(id, world),
        style,
        things: Vec::new(),
        notes,
        spot: Spot::default(),
    }
}

fn alignment_node(tables: &[Exits], number: usize, world: &World) -> Node {
    let mut notes = Vec::new();
    for (table, table_number) in tables.iter().zip(1..) {
        notes.push(format!("table {table_number}:"));
        for (direction, way) in table.ways() {
            if way.to != Id::NOWHERE {
                notes.push(format!("{} → {}", direction.id(), name(way.to, world)));
            }
        }
    }
    Node {
        title: format!("Alignment {number}"),
        style: NodeStyle::Alignment,
        things: Vec::new(),
        notes,
        spot: Spot::default(),
    }
}

impl Builder<'_> {
    fn node(&self, room: Id) -> Option<usize> {
        self.node_of_area.get(&self.world.area_of(room)).copied()
    }

    /// Lists each thing in the room where it starts, at any depth. Copies share an entry. Scenery and parts are left
    /// out unless they can hold things.
    fn list_things(&mut self) {
        let world = self.world;
        let is_shown = |id| {
            !world.has(id, Quality::Scenery) && !world.has(id, Quality::Part)
                || world.has(id, Quality::Container)
                || world.has(id, Quality::Supporter)
        };
        let originals = world.things().filter(|&(id, _)| world.original(id) == id);
        for (id, thing) in originals.filter(|&(id, _)| is_shown(id)) {
            let copies = world.copies_of(id).len() as i64;
            for ((node, container), each) in self.starting_counts(thing) {
                let count = each.saturating_mul(copies);
                let mut entry = name(id, world);
                if count != 1 {
                    entry += &format!(" ×{count}");
                }
                if let Some(container) = container {
                    entry += &format!(" ({})", name(container, world));
                }
                self.graph.nodes[node].things.push(entry);
            }
        }
    }

    /// How many of `thing` start in each node, by the thing that holds them, if any does.
    fn starting_counts(&self, thing: &Thing) -> BTreeMap<(usize, Option<Id>), i64> {
        let mut totals = BTreeMap::new();
        let singles = thing.places.iter().map(|&holder| (holder, 1));
        for (holder, count) in singles.chain(thing.counts.iter().copied()) {
            let room = self.world.outwards_from(holder).last();
            if let Some(node) = room.and_then(|room| self.node(room)) {
                let container = self.world.thing(holder).map(|_| holder);
                let total = totals.entry((node, container)).or_insert(0_i64);
                *total = total.saturating_add(count);
            }
        }
        totals
    }

    fn add_alignment(&mut self, tables: &[Exits], number: usize) {
        let from = self.graph.nodes.len();
        let node = alignment_node(tables, number, self.world);
        self.graph.nodes.push(node);
        let ways = tables.iter().flat_map(Exits::ways);
        let destinations: BTreeSet<usize> = ways.filter_map(|(_, way)| self.node(way.to)).collect();
        for to in destinations {
            self.graph.edges.push(Edge {
                from,
                to,
                direction: None,
                direction_back: None,
                is_conditional: false,
                door: None,
            });
        }
    }

    fn add_exits(&mut self, from: usize, area: Id, room: &Room) {
        let world = self.world;
        if let Some(alignment) = room.alignment {
            let note = format!("exits: alignment {}", alignment.number());
            self.graph.nodes[from].notes.push(note);
        }
        for (direction, way) in room.exits.ways() {
            let Some(to) = self.node(way.to) else {
                continue;
            };
            let door = world.door(area, way.to);
            let mut details = String::new();
            if direction.offset().is_none() || to == from {
                details += &format!(" → {}", name(way.to, world));
            }
            if let Some(door) = door {
                details += &format!(": {}", name(door, world));
            }
            if way.when.is_some() {
                let condition = world.sources.text(way.when_span).trim_matches(['"', '\'']);
                details += &format!(" if {}", printable(condition).replace('\n', " "));
            }
            if !details.is_empty() {
                let note = format!("{}{details}", direction.id());
                self.graph.nodes[from].notes.push(note);
            }
            if to != from {
                self.add_edge(Edge {
                    from,
                    to,
                    direction: Some(direction),
                    direction_back: None,
                    is_conditional: way.when.is_some(),
                    door: door.map(|door| door_state(door, world)),
                });
            }
        }
    }

    /// Adds a one-way edge, or makes one that comes the other way two-way. It prefers one in the opposite direction.
    fn add_edge(&mut self, new: Edge) {
        let edges = &mut self.graph.edges;
        let waiting = self.unpaired.entry((new.from, new.to)).or_default();
        if waiting.is_empty() {
            let way_back = (new.to, new.from);
            self.unpaired.entry(way_back).or_default().push(edges.len());
            edges.push(new);
            return;
        }
        let opposite = new.direction.map(Direction::opposite);
        let is_opposite = |&edge: &usize| edges[edge].direction == opposite;
        let index = waiting.iter().position(is_opposite).unwrap_or(0);
        let edge = &mut edges[waiting.remove(index)];
        edge.direction_back = new.direction;
        edge.is_conditional |= new.is_conditional;
    }
}

fn door_state(door: Id, world: &World) -> Door {
    if world.has(door, Quality::Locked) {
        Door::Locked
    } else {
        Door::Unlocked
    }
}
