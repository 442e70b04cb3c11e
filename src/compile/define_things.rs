//! Compiles items, doors, NPCs and the player.

use super::checker::{Checker, Setting};
use super::declare_boards::Placed;
use super::declare_entities::Declaration;
use super::define_rooms::{self, Definition};
use super::define_rules::{self, one_statement};
use super::resolve::{self, Sort};
use crate::diagnostic::{Problem, Span, limits};
use crate::source::{self, Documents, FlagOrText, Located, Talk, Text};
use crate::world::words::{lower, phrase};
use crate::world::{
    Character, Course, Expr, Id, Kind, Part, Pronoun, Quality, Reaction, StatementKind, Template,
    Thing, Type, Wander,
};

const PRONOUNS: [(&str, Pronoun); 6] = [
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
    placed: &Placed,
    checker: &mut Checker,
) -> Vec<Definition> {
    let world = checker.world;
    let define = |(id, declaration): (Id, &Declaration)| {
        let label = &world.entity(id).id;
        match *declaration {
            Declaration::Builtin if id == Id::PLAYER => player(documents, checker),
            Declaration::Builtin => Definition::default(),
            Declaration::Board(board) => {
                Definition::new(label, board.room.name.as_ref(), None, checker)
            }
            Declaration::Room(room) => {
                let (definition, room) = define_rooms::room(label, room, None, checker);
                Definition {
                    kind: Some(Kind::Room(Box::new(room))),
                    ..definition
                }
            }
            Declaration::Item(written) | Declaration::Door(written) => {
                thing(id, &written.thing, placed, checker, |thing, checker| {
                    item(id, written, thing, checker)
                })
            }
            Declaration::Npc(written) => {
                thing(id, &written.thing, placed, checker, |thing, checker| {
                    npc(id, written, thing, checker)
                })
            }
        }
    };
    world.ids().zip(declared).map(define).collect()
}

fn player(documents: &Documents, checker: &mut Checker) -> Definition {
    let mut tables = documents
        .world
        .iter()
        .filter_map(|document| document.player.as_ref());
    let blank = Located::default();
    let written = tables.next().unwrap_or(&blank);
    tables.for_each(|again| {
        checker.report.add(
            Problem::Repeated("[player]".into())
                .at(again.span)
                .related(written.span, "first declared here"),
        )
    });
    if let (None, Some(max)) = (&written.health, &written.max_health) {
        checker.report.add(
            Problem::Missing {
                owner: "`max_health`",
                key: "a starting `health`",
            }
            .at(max.span),
        );
    }
    let health = resolve::at_least(&written.health, 1, "health", checker.report).unwrap_or(0);
    let max_health = resolve::at_least(&written.max_health, health, "max_health", checker.report)
        .unwrap_or(health);
    let name = checker
        .names
        .message("yourself", true)
        .map(|message| Part::Value(Expr::Message(message, Vec::new()), Type::Text));
    Definition {
        name: Template(name.into_iter().collect()),
        description: checker.optional_text(&written.description),
        kind: Some(Kind::Thing(Box::new(Thing {
            health,
            max_health,
            max: 1,
            ..Thing::default()
        }))),
        ..Definition::default().drawn(&written.glyph, &written.colour, checker)
    }
}

/// Compiles what all things share. `more` adds what belongs to one kind.
fn thing(
    id: Id,
    written: &source::Thing,
    placed: &Placed,
    checker: &mut Checker,
    more: impl FnOnce(&mut Thing, &mut Checker),
) -> Definition {
    let label = &checker.world.entity(id).id;
    let definition = Definition::new(
        label,
        written.name.as_ref(),
        written.description.as_ref(),
        checker,
    );
    let name = definition.name.constant();
    let plural = checker.optional_text(&written.plural).or_else(|| {
        name.filter(|_| written.counts.is_some())
            .map(|name| Template::plain(english_plural(name)))
    });
    let mut thing = Thing {
        phrases: std::iter::once(name.unwrap_or_default())
            .chain(written.words.iter().map(|word| word.as_str()))
            .map(|words| phrase(words).into())
            .collect(),
        plural_phrase: plural
            .as_ref()
            .and_then(Template::constant)
            .map(phrase)
            .unwrap_or_default()
            .into(),
        plural,
        article: written
            .article
            .as_ref()
            .map(|article| article.as_str().into()),
        pronoun: written
            .pronoun
            .as_ref()
            .and_then(|word| resolve::one_of(word, "pronoun", &PRONOUNS, checker.report))
            .unwrap_or_default(),
        listed: checker.optional_text(&written.listed),
        absent: checker.optional_text(&written.absent),
        max: resolve::at_least(&written.max, 1, "max", checker.report).unwrap_or(limits::INTEGER),
        damage: resolve::at_least(&written.damage, 0, "damage", checker.report).unwrap_or(0),
        ..Thing::default()
    };
    name.into_iter()
        .chain(written.words.iter().map(|word| word.as_str()))
        .zip(&thing.phrases)
        .for_each(|(name, folded)| note_bonds(name, folded, checker));
    if name.is_none() {
        thing.phrases.push(phrase(label).into());
    }
    place(id, written, placed, &mut thing, checker);
    more(&mut thing, checker);
    Definition {
        kind: Some(Kind::Thing(Box::new(thing))),
        ..definition.drawn(&written.glyph, &written.colour, checker)
    }
}

/// Records a name that the parser would otherwise cut at a full stop, a comma or a small word.
fn note_bonds(name: &str, folded: &str, checker: &mut Checker) {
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

fn english_plural(name: &str) -> String {
    let (head, tail) = name.split_at(name.find(" of ").unwrap_or(name.len()));
    match head
        .strip_suffix('y')
        .filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u']))
    {
        Some(stem) => format!("{stem}ies{tail}"),
        None if ["s", "x", "z", "ch", "sh"]
            .iter()
            .any(|ending| head.ends_with(ending)) =>
        {
            format!("{head}es{tail}")
        }
        None => format!("{head}s{tail}"),
    }
}

/// Works out where the thing starts, from `in`, `counts` and the legends of boards.
fn place(
    id: Id,
    written: &source::Thing,
    placed: &Placed,
    thing: &mut Thing,
    checker: &mut Checker,
) {
    let (cells, legend) = placed
        .get(&id)
        .map_or((&[][..], Span::STAND_IN), |(cells, span)| (cells, *span));
    let Some(counts) = &written.counts else {
        if let Some(max) = &written.max {
            checker.report.add(
                Problem::Missing {
                    owner: "`max`",
                    key: "`counts`",
                }
                .at(max.span),
            );
        }
        let named: &[Text] = written.place.as_ref().map_or(&[], |place| place);
        thing.places = checker.entities(
            named,
            if named.len() > 1 {
                Sort::Room
            } else {
                Sort::Holder
            },
        );
        thing.places.extend(cells);
        thing.places.retain(|&place| place != Id::NOWHERE);
        thing.places.sort_unstable();
        thing.places.dedup();
        if thing.places.len() > 1 && !checker.world.has(id, Quality::Scenery) {
            let problem = Problem::Missing {
                owner: "a thing in several places",
                key: "`scenery = true`, or `counts`",
            };
            checker
                .report
                .add(problem.at(written.place.as_ref().map_or(legend, |place| place.span)));
        }
        return;
    };
    if let Some(place) = &written.place {
        checker.report.add(
            Problem::Conflict("in", "counts")
                .at(place.span)
                .hint("`counts = { hall = 1 }` says where, and how many".to_string()),
        );
    }
    thing.counts.extend(cells.iter().map(|&cell| (cell, 1)));
    for (holder, count) in counts.iter() {
        if !(0..=thing.max).contains(&count.value) {
            checker.report.add(
                Problem::OutOfRange {
                    key: "counts",
                    bound: "from 0 to the thing's `max`".into(),
                }
                .at(count.span),
            );
        }
        let holder = checker
            .entity(holder, Sort::Holder)
            .filter(|&holder| holder != Id::NOWHERE && count.value > 0);
        thing
            .counts
            .extend(holder.map(|holder| (holder, count.value)));
    }
}

fn item(id: Id, written: &source::Item, thing: &mut Thing, checker: &mut Checker) {
    let entity = checker.world.entity(id);
    let is = |quality| entity.qualities.has(quality);
    thing.text = checker.optional_text(&written.text);
    thing.heals = written.heals.as_ref().map_or(0, |heals| heals.value);
    thing.key = written
        .key
        .as_ref()
        .and_then(|key| checker.entity(key, Sort::Thing))
        .unwrap_or(Id::NOWHERE);
    if is(Quality::Worn) && written.thing.place.is_none() {
        thing.places = vec![Id::PLAYER];
    }
    let is_false = |flag: &&source::Located<bool>| !flag.value;
    let never_shut = written
        .open
        .as_ref()
        .filter(is_false)
        .filter(|_| is(Quality::Open))
        .map(|flag| (flag.span, "openable"));
    let never_off = written
        .on
        .as_ref()
        .filter(is_false)
        .filter(|_| is(Quality::Light) && !is(Quality::Switchable));
    thing.idle_key = never_shut.or(never_off.map(|flag| (flag.span, "switchable")));
    let conflicts = [
        (
            is(Quality::Container) && is(Quality::Supporter),
            "container",
            "supporter",
        ),
        (is(Quality::Open) && is(Quality::Locked), "open", "locked"),
        (
            is(Quality::Counted) && (is(Quality::Container) || is(Quality::Supporter)),
            "counts",
            "container` or `supporter",
        ),
        (
            is(Quality::Counted) && is(Quality::Wearable),
            "counts",
            "wearable",
        ),
        (
            is(Quality::Door) && (is(Quality::Counted) || written.thing.place.is_some()),
            "between",
            "in` or `counts",
        ),
    ];
    for (_, one, other) in conflicts.into_iter().filter(|(clash, ..)| *clash) {
        checker
            .report
            .add(Problem::Conflict(one, other).at(entity.span));
    }
    if is(Quality::Worn) && thing.places != [Id::PLAYER] {
        checker.report.add(
            Problem::Missing {
                owner: "a worn thing",
                key: "`in = \"player\"`",
            }
            .at(entity.span),
        );
    }
    match (&written.between, is(Quality::Door)) {
        (Some(rooms), true) if rooms.len() == 2 && lower(&rooms[0]) != lower(&rooms[1]) => {
            thing.places = checker.entities(rooms, Sort::Room);
            thing.places.sort_unstable();
        }
        (rooms, true) => {
            let span = rooms.as_ref().map_or(entity.span, |rooms| rooms.span);
            let problem = Problem::Missing {
                owner: "a door",
                key: "two rooms to stand `between`",
            };
            checker
                .report
                .add(problem.at(span).hint(source::hints::BETWEEN.to_string()));
        }
        (Some(rooms), false) => {
            let hint = format!("a door is declared as `[doors.{}]`", entity.id);
            checker.report.add(
                Problem::UnknownKey("between".into())
                    .at(rooms.span)
                    .hint(hint),
            );
        }
        (None, false) => {}
    }
}

fn npc(id: Id, written: &source::Npc, thing: &mut Thing, checker: &mut Checker) {
    let entity = checker.world.entity(id);
    thing.health = resolve::at_least(&written.health, 1, "health", checker.report).unwrap_or(0);
    thing.max_health = thing.health;
    let kind = format!("topic of {}", lower(&entity.id));
    let talk = written.talk.as_ref().map(|talk| match talk {
        Talk::Text(text) => Reaction {
            body: one_statement(
                StatementKind::Say(Expr::Text(checker.text(text))),
                text.span,
            ),
            span: text.span,
            ..Reaction::default()
        },
        Talk::Table(table) => define_rules::reaction(
            table,
            table.span,
            ("talk", &|| vec![lower(&entity.id).into()]),
            Setting::Anywhere,
            [&None; 2],
            checker,
        ),
    });
    thing.character = Some(Box::new(Character {
        on_defeat: checker.optional_script(&written.on_defeat),
        talk,
        topics: written
            .topics
            .iter()
            .map(|topic| define_rules::topic(topic, &kind, true, checker))
            .collect(),
        wander: written
            .wander
            .as_ref()
            .and_then(|written| wander(written, entity.qualities.has(Quality::Counted), checker)),
    }));
}

fn wander(
    written: &Located<source::Wander>,
    is_counted: bool,
    checker: &mut Checker,
) -> Option<Wander> {
    let when = checker.condition(&written.when, Setting::Anywhere);
    if let Some(chance) = written
        .chance
        .as_ref()
        .filter(|chance| !(0..=100).contains(&chance.value))
    {
        checker.report.add(
            Problem::OutOfRange {
                key: "chance",
                bound: "from 0 to 100".into(),
            }
            .at(chance.span),
        );
    }
    let course = match (
        &written.rooms,
        &written.route,
        written.follow.as_ref().map(|follow| &follow.value),
    ) {
        (rooms, None, None) => {
            let mut rooms = checker.entities(rooms.as_ref().map_or(&[], |rooms| rooms), Sort::Area);
            rooms.sort_unstable();
            Course::Rooms(rooms)
        }
        (None, Some(route), None) if is_counted => {
            return checker.fail(Problem::Conflict("counts", "route").at(route.span));
        }
        (None, Some(route), None) if route.is_empty() => {
            return checker.fail(
                Problem::Missing {
                    owner: "a route",
                    key: "rooms",
                }
                .at(route.span),
            );
        }
        (None, Some(route), None) => Course::Route(checker.entities(route, Sort::Room)),
        (None, None, Some(FlagOrText::Boolean(follows))) => {
            Course::Follow(follows.then_some(Id::PLAYER)?)
        }
        (None, None, Some(FlagOrText::Text(leader))) => {
            Course::Follow(checker.entity(leader, Sort::Thing)?)
        }
        _ => {
            return checker.fail(
                Problem::Missing {
                    owner: "`wander`",
                    key: "just one of `rooms`, `route` and `follow`",
                }
                .at(written.span),
            );
        }
    };
    Some(Wander {
        course,
        chance: written.chance.as_ref().map_or(100, |chance| chance.value),
        when,
    })
}
