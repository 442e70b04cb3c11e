//! Gives each room, board and thing its id and its qualities.

use crate::diagnostic::{Problem, Report, Span, limits};
use crate::source::{self, Document, Documents, Table, Text};
use crate::world::words::lower;
use crate::world::{BoardId, Entity, Id, Kind, Numbered, Qualities, Quality, Symbol, World};

pub const RESERVED: [&str; 25] = [
    "player",
    "nowhere",
    "here",
    "noun",
    "second",
    "if",
    "else",
    "for",
    "in",
    "let",
    "not",
    "and",
    "or",
    "to",
    "from",
    "true",
    "false",
    "north",
    "northeast",
    "east",
    "southeast",
    "south",
    "southwest",
    "west",
    "northwest",
];

/// The source of one of the world's entities.
#[derive(Clone, Copy)]
pub enum Declaration<'s> {
    Builtin,
    Room(&'s source::Room),
    Board(&'s source::Board),
    Item(&'s source::Item),
    Door(&'s source::Door),
    Npc(&'s source::Npc),
}

impl<'s> Declaration<'s> {
    pub fn thing(self) -> Option<&'s source::Thing> {
        match self {
            Declaration::Item(item) | Declaration::Door(item) => Some(&item.thing),
            Declaration::Npc(npc) => Some(&npc.thing),
            _ => None,
        }
    }

    pub fn props(self) -> Option<&'s Table<source::Var>> {
        match self {
            Declaration::Room(room) => Some(&room.props),
            Declaration::Board(board) => Some(&board.room.props),
            _ => self.thing().map(|thing| &thing.props),
        }
    }
}

/// Returns the declarations in id order, or none if there are too many.
pub fn run<'s>(
    documents: &'s Documents,
    world: &mut World,
    report: &mut Report,
) -> Option<Vec<Declaration<'s>>> {
    let found: Vec<_> = documents.world.iter().flat_map(declarations).collect();
    if let Some((id, _)) = found.get(limits::ENTITIES) {
        report.add(Problem::TooManyEntities.at(id.span));
        return None;
    }
    declare_builtins(world);
    let mut declared = vec![Declaration::Builtin; world.entities.len()];
    world.entities.reserve_exact(found.len());
    world.symbols.reserve(found.len());
    let mut boards = 0;
    for (id, declaration) in found {
        let symbol = Symbol::Entity(Id::from_index(declared.len()));
        claim(id, symbol, world, report);
        let mut entity = Entity {
            id: id.as_str().into(),
            span: id.span,
            qualities: qualities(declaration),
            ..Entity::default()
        };
        if let Declaration::Board(_) = declaration {
            entity.kind = Kind::Board(BoardId::from_index(boards));
            boards += 1;
        }
        world.entities.push(entity);
        declared.push(declaration);
    }
    Some(declared)
}

/// The entities of one file, in the order that they are written.
fn declarations(document: &Document) -> Vec<(&Text, Declaration<'_>)> {
    fn of<'s, T>(
        table: &'s Table<T>,
        declaration: fn(&'s T) -> Declaration<'s>,
    ) -> impl Iterator<Item = (&'s Text, Declaration<'s>)> {
        table
            .iter()
            .map(move |(id, written)| (id, declaration(written)))
    }
    let mut found: Vec<_> = of(&document.rooms, Declaration::Room)
        .chain(of(&document.boards, Declaration::Board))
        .chain(of(&document.doors, Declaration::Door))
        .chain(of(&document.items, Declaration::Item))
        .chain(of(&document.npcs, Declaration::Npc))
        .collect();
    found.sort_by_key(|(id, _)| id.span.start);
    found
}

/// Adds [`Id::NOWHERE`], [`Id::PLAYER`] and [`Id::SPREAD`], which has no name.
fn declare_builtins(world: &mut World) {
    for id in ["nowhere", "player", ""] {
        world.entities.push(Entity {
            id: id.into(),
            qualities: Qualities::default().with(Quality::Proper, true),
            ..Entity::default()
        });
    }
    world
        .symbols
        .insert("nowhere".into(), Symbol::Entity(Id::NOWHERE));
    world
        .symbols
        .insert("player".into(), Symbol::Entity(Id::PLAYER));
}

pub fn check_id(id: &Text, report: &mut Report) {
    let is_letter = |letter: char| {
        letter.is_ascii_alphanumeric()
            || letter == '_'
            || !letter.is_ascii() && pest::unicode::XID_CONTINUE(letter)
    };
    if !id.chars().all(is_letter) || id.chars().all(|letter| letter.is_ascii_digit()) {
        report.add(Problem::BadId(id.value.clone()).at(id.span));
    }
}

/// Enters `id` in the namespace that rooms, things and vars share.
pub fn claim(id: &Text, symbol: Symbol, world: &mut World, report: &mut Report) {
    check_id(id, report);
    let key = lower(id);
    if RESERVED.contains(&&*key) {
        return report.add(Problem::Reserved(id.value.clone()).at(id.span));
    }
    let earlier = match world.symbols.get(&*key) {
        Some(&Symbol::Entity(earlier)) => world.entity(earlier).span,
        Some(&Symbol::Var(earlier)) => world.vars[earlier].variable.span,
        None => {
            world.symbols.insert(key.into(), symbol);
            return;
        }
    };
    report_repeat(id, earlier, report);
}

pub fn report_repeat(id: &Text, other: Span, report: &mut Report) {
    report.add(
        Problem::Repeated(id.value.clone())
            .at(id.span.max(other))
            .related(id.span.min(other), "first declared here"),
    );
}

fn qualities(declaration: Declaration) -> Qualities {
    let own = match declaration {
        Declaration::Builtin | Declaration::Board(_) => Qualities::default(),
        Declaration::Room(_) => Qualities::default().with(Quality::Room, true),
        Declaration::Item(item) => item_qualities(item, false),
        Declaration::Door(door) => item_qualities(door, true),
        Declaration::Npc(_) => Qualities::default().with(Quality::Npc, true),
    };
    let Some(thing) = declaration.thing() else {
        return own;
    };
    let capitalised = thing
        .name
        .as_ref()
        .is_some_and(|name| name.starts_with(char::is_uppercase));
    let is_personal_name =
        own.has(Quality::Npc) && capitalised && thing.article.is_none() && thing.counts.is_none();
    own.with(Quality::Counted, thing.counts.is_some())
        .with(Quality::Proper, thing.proper.unwrap_or(is_personal_name))
}

fn item_qualities(item: &source::Item, is_door: bool) -> Qualities {
    let set = |flag: &Option<source::Located<bool>>| flag.as_ref().is_some_and(|flag| flag.value);
    let enterable = item.enterable || item.vehicle;
    let container = set(&item.container) || enterable && !set(&item.supporter);
    let openable = item
        .openable
        .unwrap_or(is_door || item.locked || item.key.is_some());
    let always_open = container && !openable && !item.locked;
    [
        (Quality::Item, !is_door),
        (Quality::Door, is_door),
        (Quality::Fixed, item.fixed || item.scenery || is_door),
        (Quality::Scenery, item.scenery || is_door),
        (Quality::Container, container),
        (Quality::Supporter, set(&item.supporter)),
        (Quality::Enterable, enterable),
        (Quality::Vehicle, item.vehicle),
        (Quality::Transparent, item.transparent),
        (Quality::Openable, openable),
        (Quality::Open, set(&item.open) || always_open),
        (Quality::Locked, item.locked),
        (
            Quality::Edible,
            item.edible || item.heals.is_some() && !item.drinkable,
        ),
        (Quality::Drinkable, item.drinkable),
        (Quality::Readable, item.text.is_some()),
        (Quality::Wearable, item.wearable || set(&item.worn)),
        (Quality::Worn, set(&item.worn)),
        (Quality::Light, item.light),
        (Quality::Switchable, item.switchable),
        (Quality::On, set(&item.on)),
    ]
    .into_iter()
    .fold(Qualities::default(), |all, (quality, present)| {
        all.with(quality, present)
    })
}
