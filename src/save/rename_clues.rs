//! The clues by which a room, board, thing or var is known under a new id. See `clues.rs` for the weights' scale.

use std::borrow::Cow;

use super::clues::{Clues, identifiers};
use super::reachability;
use super::renames::Aliases;
use crate::world::words::lower;
use crate::world::{Flag, Id, Memory, Numbered, Part, Quality, Symbol, Template, VarId, World};

/// How many exits, contents or words of one declaration give clues.
const MAX_CLUES_PER_LIST: usize = 3;

/// The kind of a symbol. A rename never changes it, so it is part of every clue.
pub fn kind(world: &World, symbol: Symbol) -> &'static str {
    match symbol {
        Symbol::Var(var) => world.vars[var].variable.kind.describe(),
        Symbol::Entity(id) if world.is_room(id) => "room",
        Symbol::Entity(id) if world.board(id).is_some() => "board",
        Symbol::Entity(id) if world.has(id, Quality::Npc) => "npc",
        Symbol::Entity(id) if world.has(id, Quality::Door) => "door",
        Symbol::Entity(id) if world.has(id, Quality::Item) => "item",
        Symbol::Entity(id) if world.has(id, Quality::Detail) => "item",
        Symbol::Entity(_) => "builtin",
        Symbol::Kind(_) => "kind",
    }
}

/// The entities, and then the vars.
pub fn symbols(world: &World) -> impl Iterator<Item = Symbol> + use<> {
    world.ids().map(Symbol::Entity).chain(
        (0..world.vars.len())
            .map(VarId::from_index)
            .map(Symbol::Var),
    )
}

pub fn id_of(world: &World, symbol: Symbol) -> &str {
    match symbol {
        Symbol::Entity(id) => &world.entity(id).id,
        Symbol::Var(var) => &world.vars[var].id,
        Symbol::Kind(kind) => &world.kinds[kind].id,
    }
}

/// The clues of each of [`symbols`]. They call other things by the ids that the save has for them.
pub fn of_world(world: &World, aliases: &Aliases) -> Vec<Clues> {
    let all = symbols(world).map(|_| Clues::default()).collect();
    let mut collector = Collector {
        world,
        aliases,
        all,
    };
    for id in world.ids() {
        collector.add_texts(id);
        collector.add_links(id);
        collector.add_thing(id);
    }
    collector.add_vars();
    collector.add_order();
    for memory in &world.memories {
        collector.add_uses(memory);
    }
    collector.all
}

struct Collector<'a> {
    world: &'a World,
    aliases: &'a Aliases,
    all: Vec<Clues>,
}

impl<'a> Collector<'a> {
    fn saved_id(&self, id: Id) -> Cow<'a, str> {
        self.aliases
            .saved_id(&self.world.entity(self.world.area_of(id)).id)
    }

    fn kind(&self, id: Id) -> &'static str {
        kind(self.world, Symbol::Entity(id))
    }

    /// Adds a clue about an entity, or about the board of a cell.
    fn add(&mut self, id: Id, weight: u32, [fact, one, other]: [&str; 3]) {
        let id = self.world.area_of(id);
        let kind = self.kind(id);
        self.all[id.index()].add(weight, &[kind, fact, one, other]);
    }

    /// Adds the clues that come from an entity's name and description.
    fn add_texts(&mut self, id: Id) {
        let entity = self.world.entity(id);
        let kind = self.kind(id);
        let name = lower(&prose(&entity.name)).into_owned();
        self.all[id.index()].add_unique(6, &[kind, "name", &name]);
        for word in identifiers(&name)
            .filter(|word| word.len() > 2 && *word != "the")
            .take(MAX_CLUES_PER_LIST)
        {
            self.add(id, 2, ["word", word, ""]);
        }
        let description = entity.description.as_ref().map(prose).unwrap_or_default();
        self.add(id, 2, ["description", &description, ""]);
        if !description.is_empty() {
            self.all[id.index()].add_unique(6, &[kind, "description", &description]);
        }
    }

    /// Adds the clues that `id` and its neighbours give about each other.
    fn add_links(&mut self, id: Id) {
        let world = self.world;
        let own = self.saved_id(id);
        if let Some(&start) = world.settings.start.first()
            && world.area_of(start) == id
        {
            self.add(id, 4, ["start", "", ""]);
        }
        for (direction, to) in reachability::exits(world, id).take(MAX_CLUES_PER_LIST) {
            self.add(id, 3, ["exit", direction.id(), &self.saved_id(to)]);
            self.add(to, 3, ["entrance", direction.id(), &own]);
        }
        let contents = world.index.contents.get(&id);
        for &inner in contents.into_iter().flatten().take(MAX_CLUES_PER_LIST) {
            self.add(id, 3, ["holds", &self.saved_id(inner), ""]);
        }
        if let Some(board) = world.board(id) {
            let layout = super::edition::board_layout(world, board).to_string();
            self.add(id, 6, ["layout", &layout, ""]);
        }
    }

    /// Adds the clues that come from a thing's start, qualities and key.
    fn add_thing(&mut self, id: Id) {
        let world = self.world;
        let Some(thing) = world.thing(id) else { return };
        let start = thing
            .places
            .first()
            .or(thing.counts.first().map(|(holder, _)| holder));
        let start = self.saved_id(start.copied().unwrap_or_default());
        let qualities: String = Flag::ALL
            .iter()
            .filter(|flag| world.has(id, flag.quality()))
            .map(|flag| flag.primitive().name)
            .collect();
        self.add(id, 4, ["declared", &start, &qualities]);
        if thing.key != Id::NOWHERE {
            self.add(id, 3, ["key", &self.saved_id(thing.key), ""]);
            self.add(thing.key, 4, ["unlocks", &self.saved_id(id), ""]);
        }
    }

    fn add_vars(&mut self) {
        let var_clues = &mut self.all[self.world.entities.len()..];
        for (var, clues) in self.world.vars.iter().zip(var_clues) {
            let kind = var.variable.kind.describe();
            let start = var.variable.start.to_string();
            clues.add(5, &[kind, "start", &start, &var.variable.text]);
            for word in lower(&var.id)
                .split('_')
                .filter(|word| word.len() > 2)
                .take(MAX_CLUES_PER_LIST)
            {
                clues.add(3, &[kind, "word", word]);
            }
        }
    }

    /// Adds the clues that come from the order of the declarations of each kind, which a rename does not change.
    fn add_order(&mut self) {
        let world = self.world;
        let mut all: Vec<_> = symbols(world)
            .enumerate()
            .map(|(at, symbol)| (kind(world, symbol), at, symbol))
            .collect();
        all.sort_by_key(|&(kind, ..)| kind);
        for group in all.chunk_by(|one, other| one.0 == other.0) {
            let id_at = |nth: usize| {
                self.aliases
                    .saved_id(group.get(nth).map_or("", |entry| id_of(world, entry.2)))
            };
            let count = group.len().to_string();
            for (nth, &(kind, at, _)) in group.iter().enumerate() {
                let clues = &mut self.all[at];
                clues.add(1, &[kind, "after", &id_at(nth.wrapping_sub(1))]);
                clues.add(1, &[kind, "before", &id_at(nth + 1)]);
                clues.add(1, &[kind, "place", &nth.to_string(), &count]);
            }
        }
    }

    /// Adds the clues that come from where a reaction mentions each symbol, which a rename does not change.
    fn add_uses(&mut self, memory: &Memory) {
        let world = self.world;
        let [when, say, script, report, after] = &memory.texts;
        let words = || {
            memory
                .triggers
                .iter()
                .take(1)
                .chain([when, script, after])
                .flat_map(|text| identifiers(text))
        };
        let symbol = |word: &str| world.symbols.get(&*lower(word)).copied();
        let others: String = words().filter(|word| symbol(word).is_none()).collect();
        let shape = super::clues::hash(&[&others, say, report]).to_string();
        for (nth, symbol) in words()
            .filter_map(symbol)
            .take(MAX_CLUES_PER_LIST)
            .enumerate()
        {
            let at = match symbol {
                Symbol::Entity(id) => world.area_of(id).index(),
                Symbol::Var(var) => world.entities.len() + var.index(),
                Symbol::Kind(_) => continue,
            };
            self.all[at].add_unique(4, &[kind(world, symbol), "use", &shape, &nth.to_string()]);
        }
    }
}

/// A text without its tags.
fn prose(template: &Template) -> String {
    let mut text = String::new();
    for part in &template.parts {
        if let Part::Prose(words) = part {
            text.push_str(words);
        }
    }
    text
}
