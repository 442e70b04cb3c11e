//! Gives each kind, room, board, thing and subject its id.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::declare_details::Detail;
use super::declare_kinds::Kinds;
use super::define_conversation::subject_phrases;
use super::{qualities, resolve};
use crate::diagnostic::{Problem, Report, Span, limits};
use crate::source::{self, Document, Documents, Table, Text};
use crate::world::words::{lower, phrase};
use crate::world::{
    BoardId, Body, Entity, Id, Kind, KindId, Numbered, Qualities, Quality, Subject, Symbol, World,
};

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
    Detail(Detail<'s>),
    Room(&'s source::Room),
    Board(&'s source::Board),
    Item(&'s source::Item),
    Door(&'s source::Door),
    Npc(&'s source::Npc),
    Subject(&'s source::Subject),
}

impl<'s> Declaration<'s> {
    pub fn thing(self) -> Option<&'s source::Thing> {
        match self {
            Declaration::Item(item) | Declaration::Door(item) => Some(&item.thing),
            Declaration::Npc(npc) => Some(&npc.thing),
            _ => None,
        }
    }

    pub fn room(self) -> Option<&'s source::Room> {
        match self {
            Declaration::Room(room) => Some(room),
            Declaration::Board(board) => Some(&board.room),
            _ => None,
        }
    }

    pub fn subject(self) -> Option<&'s source::Subject> {
        match self {
            Declaration::Subject(subject) => Some(subject),
            _ => None,
        }
    }

    pub fn props(self) -> Option<&'s Table<source::Var>> {
        self.room()
            .map(|room| &room.props)
            .or(self.thing().map(|thing| &thing.props))
            .or(self.subject().map(|subject| &subject.props))
    }

    pub fn details(self) -> Option<&'s Table<Text>> {
        self.room()
            .map(|room| &room.details)
            .or(self.thing().map(|thing| &thing.details))
    }

    fn kinds(self) -> &'s [Text] {
        let kinds = self
            .room()
            .map(|room| &room.kind)
            .or(self.thing().map(|thing| &thing.kind))
            .or(self.subject().map(|subject| &subject.kind));
        kinds.map_or(&[], |kinds| kinds)
    }
}

/// Returns the declarations in id order, or none if there are too many.
pub fn run<'s>(
    documents: &'s Documents,
    kinds: &Kinds,
    world: &mut World,
    report: &mut Report,
) -> Option<Vec<Declaration<'s>>> {
    let found: Vec<_> = documents.world.iter().flat_map(declarations).collect();
    let mut count = 0;
    for (id, declaration) in &found {
        let copies = declaration
            .thing()
            .and_then(|thing| resolve::at_least(&thing.copies, 1, "copies", report));
        let details = declaration.details().map_or(0, |details| details.len());
        count += copies.unwrap_or(1) as usize * (1 + details);
        if count > limits::ENTITIES {
            report.add(Problem::TooManyEntities.at(id.span));
            return None;
        }
    }
    declare_builtins(world);
    for id in &kinds.names.declared {
        declare_kind(id, world, report);
    }
    let mut declared = vec![Declaration::Builtin; world.entities.len()];
    world.entities.reserve_exact(count);
    world.symbols.reserve(count);
    let mut boards = 0;
    let people = words_for_people(documents);
    for (id, declaration) in found {
        let qualities = qualities::of(id, declaration, &people);
        let mut lineage = kinds.lineage(declaration.kinds(), report);
        lineage.sort_unstable();
        if let Some(copies) = declaration.thing().and_then(|thing| thing.copies.as_ref()) {
            // The id itself becomes the kind of the copies, which is the last of their kinds.
            lineage.push(declare_kind(id, world, report));
            let kinds: Arc<[KindId]> = lineage.into();
            for number in 1..=copies.value.max(1) {
                let copy = Text {
                    value: format!("{}_{number}", id.value),
                    span: id.span,
                };
                declare(&copy, declaration, qualities, kinds.clone(), world, report);
            }
        } else {
            let entity = declare(id, declaration, qualities, lineage.into(), world, report);
            if let Declaration::Board(_) = declaration {
                entity.body = Body::Board(BoardId::from_index(boards));
                boards += 1;
            } else if let Declaration::Subject(written) = declaration {
                let phrases = subject_phrases(id, written);
                entity.body = Body::Subject(Box::new(Subject {
                    phrases,
                    note: None,
                }));
            }
        }
        declared.resize(world.entities.len(), declaration);
    }
    Some(declared)
}

fn declare_kind(id: &Text, world: &mut World, report: &mut Report) -> KindId {
    let kind = KindId::from_index(world.kinds.len());
    world.kinds.push(Kind {
        id: id.as_str().into(),
        span: id.span,
        members: Vec::new(),
    });
    claim(id, Symbol::Kind(kind), world, report);
    kind
}

/// The folded words in the ids and the names of the NPCs.
fn words_for_people(documents: &Documents) -> FxHashSet<String> {
    let mut words = FxHashSet::default();
    for (id, npc) in documents.world.iter().flat_map(|file| file.npcs.iter()) {
        for name in std::iter::once(id).chain(&npc.thing.name) {
            words.extend(phrase(name).split(' ').map(String::from));
        }
    }
    words
}

fn declare<'w>(
    id: &Text,
    declaration: Declaration,
    qualities: Qualities,
    kinds: Arc<[KindId]>,
    world: &'w mut World,
    report: &mut Report,
) -> &'w mut Entity {
    let number = Id::from_index(world.entities.len());
    claim(id, Symbol::Entity(number), world, report);
    // The members that a board brings are its cells.
    if !matches!(declaration, Declaration::Board(_)) {
        for &kind in kinds.iter() {
            world.kinds[kind].members.push(number);
        }
    }
    world.entities.push(Entity {
        id: id.as_str().into(),
        span: id.span,
        qualities,
        kinds,
        ..Entity::default()
    });
    &mut world.entities[number.index()]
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
        .chain(of(&document.subjects, Declaration::Subject))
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

/// Whether an id can hold `letter`.
pub fn is_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric()
        || letter == '_'
        || !letter.is_ascii() && pest::unicode::XID_CONTINUE(letter)
}

pub fn check_id(id: &Text, report: &mut Report) {
    if !id.chars().all(is_letter) || id.chars().all(|letter| letter.is_ascii_digit()) {
        report.add(Problem::BadId(id.value.clone()).at(id.span));
    }
}

/// Enters `id` in the namespace that rooms, things, vars and kinds share.
pub fn claim(id: &Text, symbol: Symbol, world: &mut World, report: &mut Report) {
    check_id(id, report);
    let key = lower(id);
    if RESERVED.contains(&&*key) {
        return report.add(Problem::Reserved(id.value.clone()).at(id.span));
    }
    let earlier = match world.symbols.get(&*key) {
        Some(&Symbol::Entity(earlier)) => world.entity(earlier).span,
        Some(&Symbol::Kind(earlier)) => world.kinds[earlier].span,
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
