//! Compiles a world for an editor, which also needs to know what its names mean, even if it has errors.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::checker::Checker;
use super::findings::Callable;
use super::resolve::{self, Sort};
use super::{Failure, conclude, run_passes};
use crate::diagnostic::{Mentions, Name, NameKind, Report, Scope, Span};
use crate::source::syntax::{Expression, Form};
use crate::source::{self, Documents, ReadFile};
use crate::world::words::lower;
use crate::world::{Access, Expr, Id, LocalId, Quality, Role, Sequence, Symbol, Type, World};

/// What the compiler learnt of a world's names. Its maps are by id, in lower case.
#[derive(Default)]
pub struct Resolution {
    /// Whether the passes ran. They do not if a file is missing or is not TOML, or if the world is past a limit.
    pub is_complete: bool,
    /// The name of each of the world's files, and the offset at which its spans start.
    pub bases: BTreeMap<String, u32>,
    /// Those in the world's own files.
    pub mentions: Mentions,
    pub ids: BTreeMap<String, IdFacts>,
    pub props: BTreeMap<String, VariableFacts>,
    /// The verbs that a rule can be about, with their slots.
    pub verbs: BTreeMap<String, Vec<(Role, Option<Access>)>>,
    /// The key of each `{one of}`, which seeds its draws. It is made from its text and its owner's id.
    pub random_texts: Vec<String>,
}

/// What is known of a room, a board, a thing, a subject, a kind or a var.
#[derive(Default)]
pub struct IdFacts {
    /// As its declaration spells it.
    pub id: String,
    /// Such as "a room".
    pub what: &'static str,
    /// The sorts of reference that can name it. For a kind, those that could name its first member.
    pub sorts: Vec<Sort>,
    pub can_act: bool,
    pub is_kind: bool,
    pub is_board: bool,
    pub is_subject: bool,
    /// For one of some `copies`: the id that they are declared under.
    pub copy_of: Option<String>,
    pub variable: Option<VariableFacts>,
    pub id_in_play: Option<IdInPlay>,
    pub is_proper: bool,
}

pub struct VariableFacts {
    pub kind: Type,
    pub one_of: Vec<String>,
}

/// How the player meets an id.
#[derive(Clone, Copy, PartialEq)]
pub enum IdInPlay {
    /// There is no `name`.
    AsName,
    /// The `name` changes in play, so the parser goes by the id.
    AsWords,
}

/// As [`compile`](super::compile), with the world's [`Resolution`].
pub fn compile_and_resolve(
    path: &str,
    bytes: Vec<u8>,
    read: ReadFile,
) -> (Result<World, Failure>, Resolution) {
    let mut world = World::default();
    let mut report = Report::recording();
    let mut resolution = Resolution::default();
    let mut documents = source::load(path, bytes, read, &mut world.sources, &mut report);
    if let Some(documents) = &mut documents {
        source::read_images(documents, read, &mut report);
        if run_passes(documents, &mut world, &mut report).is_some() {
            resolution = describe(documents, &world, report.take_mentions());
        }
    }
    (conclude(world, report, documents), resolution)
}

fn describe(documents: &Documents, world: &World, mut mentions: Mentions) -> Resolution {
    mentions.retain(|span, _| span.start < world.library_start);
    let own_files = world
        .sources
        .files()
        .filter(|file| file.base < world.library_start);
    let unnamed = unnamed(documents);
    let ids = world.symbols.iter().filter(|(id, _)| !id.contains('.'));
    let props = world.props.iter().map(|prop| {
        let facts = VariableFacts {
            kind: prop.kind,
            one_of: prop.one_of.clone(),
        };
        (lower(&prop.id).into(), facts)
    });
    let verbs = world
        .verbs
        .iter()
        .filter(|verb| verb.game_command.is_none());
    let verbs = verbs.map(|verb| {
        let slot = |&role: &Role| (role, verb.access.get(role as usize).copied());
        (verb.id.clone(), verb.roles.iter().map(slot).collect())
    });
    let random_texts = world
        .variations
        .iter()
        .filter(|text| text.sequence == Sequence::OneOf);
    Resolution {
        is_complete: true,
        bases: own_files
            .map(|file| (file.name.clone(), file.base))
            .collect(),
        mentions,
        ids: ids
            .map(|(id, &symbol)| (id.to_string(), id_facts(symbol, &unnamed, world)))
            .collect(),
        props: props.collect(),
        verbs: verbs.collect(),
        random_texts: random_texts.map(|text| text.key.clone()).collect(),
    }
}

/// Where the ids are declared that have no `name`, even from a kind.
fn unnamed(documents: &Documents) -> FxHashSet<Span> {
    let mut spans = FxHashSet::default();
    for file in &documents.world {
        let items = file.items.iter().chain(file.doors.iter());
        let names = items
            .map(|(id, item)| (id, &item.thing.name))
            .chain(file.npcs.iter().map(|(id, npc)| (id, &npc.thing.name)))
            .chain(file.rooms.iter().map(|(id, room)| (id, &room.name)))
            .chain(file.boards.iter().map(|(id, board)| (id, &board.room.name)))
            .chain(
                file.subjects
                    .iter()
                    .map(|(id, subject)| (id, &subject.name)),
            );
        spans.extend(
            names
                .filter(|(_, name)| name.is_none())
                .map(|(id, _)| id.span),
        );
    }
    spans
}

fn id_facts(symbol: Symbol, unnamed: &FxHashSet<Span>, world: &World) -> IdFacts {
    let what = resolve::describe(symbol, world);
    match symbol {
        Symbol::Entity(id) => IdFacts {
            what,
            ..entity_facts(id, unnamed, world)
        },
        Symbol::Var(var) => {
            let var = &world.vars[var];
            let variable = Some(VariableFacts {
                kind: var.variable.kind,
                one_of: var.one_of.clone(),
            });
            IdFacts {
                id: var.id.clone(),
                what,
                variable,
                ..IdFacts::default()
            }
        }
        Symbol::Kind(kind) => {
            let kind = &world.kinds[kind];
            let first = kind
                .members
                .first()
                .map(|&member| entity_facts(member, unnamed, world));
            let member = first.unwrap_or_default();
            let has_copies = member.copy_of.as_deref() == Some(&*kind.id);
            IdFacts {
                id: kind.id.to_string(),
                what,
                is_kind: true,
                copy_of: None,
                id_in_play: member.id_in_play.filter(|_| has_copies),
                is_proper: member.is_proper && has_copies,
                ..member
            }
        }
    }
}

fn entity_facts(id: Id, unnamed: &FxHashSet<Span>, world: &World) -> IdFacts {
    let entity = world.entity(id);
    let thing = world.thing(id).filter(|_| id != Id::PLAYER);
    let id_in_play = if unnamed.contains(&entity.span) {
        Some(IdInPlay::AsName)
    } else {
        (thing.is_some() && entity.name.constant().is_none()).then_some(IdInPlay::AsWords)
    };
    let sorts = [
        Sort::Room,
        Sort::Thing,
        Sort::Holder,
        Sort::Destination,
        Sort::Any,
    ];
    let copy_of = thing.and_then(|thing| thing.copy_of);
    IdFacts {
        id: entity.id.to_string(),
        sorts: sorts
            .into_iter()
            .filter(|sort| sort.admits(id, world))
            .collect(),
        can_act: world.can_act(id),
        is_board: world.board(id).is_some(),
        is_subject: world.has(id, Quality::Subject),
        copy_of: copy_of.map(|kind| world.kinds[kind].id.to_string()),
        id_in_play,
        is_proper: world.has(id, Quality::Proper),
        ..IdFacts::default()
    }
}

/// The mentions that take more than a namespace and an id to record.
impl Checker<'_> {
    /// `written` is the bare name of a kind, a board or a scene.
    pub fn mention_expression(&mut self, kind: NameKind, written: &Expression) {
        if let Form::Name(id) = &written.value {
            self.report.mention(kind, id, written.span);
        }
    }

    /// The bare name `id` has been taken for `meaning`.
    pub fn mention_value(&mut self, id: &str, meaning: &(Expr, Type), span: Span) {
        let symbols = &self.world.symbols;
        self.report.mention_with(span, || {
            let kind = match meaning {
                // `self` comes to a thing too.
                (Expr::Thing(_) | Expr::Var(_), _) if symbols.contains_key(id) => NameKind::Id,
                (Expr::Number(_), Type::Verb) => NameKind::Verb,
                _ => NameKind::Builtin,
            };
            Some(Name::new(kind, id))
        });
    }

    pub fn mention_local(&mut self, id: &str, local: LocalId, span: Span) {
        let (bound_at, caller, names) = (self.locals.bound_at(local), self.caller, self.names);
        self.report.mention_with(span, || {
            if let Some(binding) = bound_at {
                return Some(Name::local(id, Scope::Binding(binding.start)));
            }
            let kind = match caller? {
                Callable::Message(_) => NameKind::Message,
                Callable::Script(_) => NameKind::Script,
                Callable::Function(_) => NameKind::Function,
            };
            let owner = lower(names.id_of(caller?)).into();
            Some(Name::local(id, Scope::Callable(kind, owner)))
        });
    }
}
