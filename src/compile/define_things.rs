//! Compiles the player, and what items, doors and NPCs have in common.

use super::checker::{Checker, Owner};
use super::declare_boards::LegendStarts;
use super::declare_entities::Declaration;
use super::define_details;
use super::define_items::item;
use super::define_npcs::npc;
use super::define_rooms::{self, Definition};
use super::{define_conversation, define_places, resolve};
use crate::diagnostic::{Problem, limits};
use crate::source::{self, Documents, Located};
use crate::world::words::phrase;
use crate::world::{Body, Expr, Id, Part, Pronoun, Template, Thing, Type, english};

pub const PRONOUNS: [(&str, Pronoun); 6] = [
    ("it", Pronoun::It),
    ("them", Pronoun::Them),
    ("him", Pronoun::Him),
    ("her", Pronoun::Her),
    ("he", Pronoun::Him),
    ("she", Pronoun::Her),
];

pub fn entities(
    documents: &Documents,
    declared: &[Declaration],
    starts: &LegendStarts,
    checker: &mut Checker,
) -> Vec<Definition> {
    let world = checker.world;
    let define = |(id, declaration): (Id, &Declaration)| {
        let label = &world.entity(id).id;
        checker.owner = Owner::Entity(id);
        match *declaration {
            Declaration::Builtin if id == Id::PLAYER => player(documents, checker),
            Declaration::Builtin => Definition::default(),
            Declaration::Detail(detail) => define_details::detail(detail, checker),
            Declaration::Subject(written) => define_conversation::subject(id, written, checker),
            Declaration::Board(board) => {
                Definition::new(label, board.room.name.as_ref(), None, checker)
            }
            Declaration::Room(room) => {
                let (definition, room) = define_rooms::room(label, room, None, checker);
                Definition {
                    body: Some(Body::Room(Box::new(room))),
                    ..definition
                }
            }
            Declaration::Item(written) | Declaration::Door(written) => {
                thing(id, &written.thing, starts, checker, |thing, checker| {
                    item(id, written, thing, checker)
                })
            }
            Declaration::Npc(written) => {
                thing(id, &written.thing, starts, checker, |thing, checker| {
                    npc(id, written, thing, checker)
                })
            }
        }
    };
    let definitions = world.ids().zip(declared).map(define).collect();
    checker.owner = Owner::None;
    definitions
}

fn player(documents: &Documents, checker: &mut Checker) -> Definition {
    let mut tables = documents
        .world
        .iter()
        .filter_map(|document| document.player.as_ref());
    let blank = Located::default();
    let written = tables.next().unwrap_or(&blank);
    for again in tables {
        let repeat = Problem::Repeated("[player]".into()).at(again.span);
        checker
            .report
            .add(repeat.related(written.span, "first declared here"));
    }
    if let (None, Some(max)) = (&written.health, &written.max_health) {
        checker
            .report
            .add(Problem::missing("`max_health`", "a starting `health`").at(max.span));
    }
    let health = resolve::at_least(&written.health, 1, "health", checker.report).unwrap_or(0);
    let max_health = resolve::at_least(&written.max_health, health, "max_health", checker.report)
        .unwrap_or(health);
    let name = checker
        .names
        .message("yourself", true)
        .map(|message| Part::Value(Expr::Message(message, Vec::new()), Type::Text));
    Definition {
        name: Template::new(Vec::from_iter(name)),
        description: checker.optional_text(&written.description),
        body: Some(Body::Thing(Box::new(Thing {
            health,
            max_health,
            max: 1,
            ..Thing::default()
        }))),
        ..Definition::default().with_glyph(&written.glyph, &written.colour, checker)
    }
}

/// Compiles what all things share. `more` adds what belongs to one kind.
fn thing(
    id: Id,
    written: &source::Thing,
    starts: &LegendStarts,
    checker: &mut Checker,
    more: impl FnOnce(&mut Thing, &mut Checker),
) -> Definition {
    let label = checker.label(id);
    let definition = Definition::new(
        label,
        written.name.as_ref(),
        written.description.as_ref(),
        checker,
    );
    let mut thing = Thing::default();
    add_names(
        label,
        definition.name.constant(),
        written,
        &mut thing,
        checker,
    );
    thing.article = written
        .article
        .as_ref()
        .map(|article| article.as_str().into());
    if let Some(word) = &written.pronoun {
        thing.pronoun =
            resolve::one_of(word, "pronoun", &PRONOUNS, checker.report).unwrap_or_default();
    }
    thing.listed = checker.optional_text(&written.listed);
    thing.initial = checker.optional_text(&written.initial);
    if written.copies.is_some() {
        thing.copy_of = checker.world.entity(id).kinds.last().copied();
    }
    thing.absent = checker.optional_text(&written.absent);
    thing.max =
        resolve::at_least(&written.max, 1, "max", checker.report).unwrap_or(limits::INTEGER);
    thing.damage = resolve::at_least(&written.damage, 0, "damage", checker.report).unwrap_or(0);
    define_places::place(id, written, starts.get(&id), &mut thing, checker);
    more(&mut thing, checker);
    Definition {
        body: Some(Body::Thing(Box::new(thing))),
        ..definition.with_glyph(&written.glyph, &written.colour, checker)
    }
}

/// Works out what the player can call a thing. If its name changes in play there is no `name`, and its id serves.
fn add_names(
    id: &str,
    name: Option<&str>,
    written: &source::Thing,
    thing: &mut Thing,
    checker: &mut Checker,
) {
    thing.plural = checker.optional_text(&written.plural);
    if thing.plural.is_none() && (written.counts.is_some() || written.copies.is_some()) {
        thing.plural = name.map(|name| Template::plain(english::plural(name)));
    }
    if let Some(plural) = thing.plural.as_ref().and_then(Template::constant) {
        thing.plural_phrase = phrase(plural).into();
    }
    let words = || written.words.iter().map(|word| word.as_str());
    let all = std::iter::once(name.unwrap_or_default()).chain(words());
    thing.phrases = all.map(|words| phrase(words).into()).collect();
    for (name, folded) in name.into_iter().chain(words()).zip(&thing.phrases) {
        note_bonds(name, folded, checker);
    }
    if name.is_none() {
        thing.phrases.push(phrase(id).into());
    }
}

/// Records a name that the parser would otherwise cut at a full stop, a comma or a small word.
pub fn note_bonds(name: &str, folded: &str, checker: &mut Checker) {
    let words = || folded.split(' ');
    if name.contains(['.', ',', '!', '?', ';', '&'])
        || words().any(|word| checker.world.words.separates(word))
    {
        let before = std::iter::once("").chain(words());
        checker.findings.bonds.extend(
            before
                .zip(words())
                .map(|(one, next)| format!("{one} {next}")),
        );
    }
}
