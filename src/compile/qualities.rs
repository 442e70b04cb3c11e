//! The qualities that a declaration gives its room or thing.

use rustc_hash::FxHashSet;

use super::declare_details::Detail;
use super::declare_entities::Declaration;
use crate::source::{self, FlagOrText, Located};
use crate::world::words::phrase;
use crate::world::{Qualities, Quality, english};

/// `people` are the folded words in the ids and names of the world's NPCs.
pub fn of(id: &str, declaration: Declaration, people: &FxHashSet<String>) -> Qualities {
    let own = match declaration {
        Declaration::Builtin | Declaration::Board(_) => Qualities::default(),
        Declaration::Detail(detail) => of_detail(detail),
        Declaration::Room(room) => of_room(room.dark.as_deref()),
        Declaration::Item(item) => item_qualities(item, false),
        Declaration::Door(door) => item_qualities(door, true),
        Declaration::Npc(npc) => Qualities::default()
            .with(Quality::Npc, true)
            .with(Quality::ShowsHeld, flag_or(&npc.shows_held, false)),
        Declaration::Subject(_) => Qualities::default()
            .with(Quality::Subject, true)
            .with(Quality::Proper, true),
    };
    let own = own.with(Quality::Met, is_known(declaration));
    let Some(thing) = declaration.thing() else {
        return own;
    };
    let name = thing.name.as_ref().map_or(id, |name| name);
    let is_capitalised = name.starts_with(char::is_uppercase);
    let is_a_person = |owner| phrase(owner).split(' ').all(|word| people.contains(word));
    let needs_no_article = english::starts_with_determiner(name)
        || is_capitalised
            && (own.has(Quality::Npc) || english::owner(name).is_some_and(is_a_person));
    let is_proper = needs_no_article && thing.article.is_none() && thing.counts.is_none();
    own.with(Quality::Counted, thing.counts.is_some())
        .with(Quality::Part, thing.part_of.is_some())
        .with(Quality::Proper, flag_or(&thing.proper, is_proper))
}

fn is_known(declaration: Declaration) -> bool {
    let known = declaration
        .room()
        .map(|room| &room.known)
        .or(declaration.thing().map(|thing| &thing.known))
        .or(declaration.subject().map(|subject| &subject.known));
    known.is_some_and(|known| flag_or(known, false))
}

fn item_qualities(item: &source::Item, is_door: bool) -> Qualities {
    let set = |flag| flag_or(flag, false);
    let enterable = set(&item.enterable) || set(&item.vehicle);
    let container = set(&item.container) || enterable && !set(&item.supporter);
    let openable = flag_or(
        &item.openable,
        is_door || set(&item.locked) || item.key.is_some(),
    );
    let always_open = container && !openable && !set(&item.locked);
    [
        (Quality::Item, !is_door),
        (Quality::Door, is_door),
        (
            Quality::Fixed,
            set(&item.fixed) || set(&item.scenery) || is_door,
        ),
        (Quality::Scenery, set(&item.scenery) || is_door),
        (Quality::Container, container),
        (Quality::Supporter, set(&item.supporter)),
        (Quality::Enterable, enterable),
        (Quality::Vehicle, set(&item.vehicle)),
        (Quality::Transparent, set(&item.transparent)),
        (Quality::Openable, openable),
        (Quality::Open, set(&item.open) || always_open),
        (Quality::Locked, set(&item.locked)),
        (
            Quality::Edible,
            flag_or(&item.edible, item.heals.is_some() && !set(&item.drinkable)),
        ),
        (Quality::Drinkable, set(&item.drinkable)),
        (Quality::Readable, item.text.is_some()),
        (Quality::Wearable, set(&item.wearable) || set(&item.worn)),
        (Quality::Worn, set(&item.worn)),
        (Quality::Light, set(&item.light)),
        (Quality::Switchable, set(&item.switchable)),
        (Quality::On, set(&item.on)),
    ]
    .into_iter()
    .fold(Qualities::default(), |all, (quality, present)| {
        all.with(quality, present)
    })
}

pub fn of_room(dark: Option<&FlagOrText>) -> Qualities {
    Qualities::default()
        .with(Quality::Room, true)
        .with(
            Quality::Dark,
            matches!(dark, Some(FlagOrText::Boolean(true))),
        )
        .with(
            Quality::DarkByCondition,
            matches!(dark, Some(FlagOrText::Text(_))),
        )
}

pub fn of_detail(detail: Detail) -> Qualities {
    Qualities::default()
        .with(Quality::Detail, true)
        .with(Quality::Scenery, true)
        .with(Quality::Fixed, true)
        .with(Quality::Part, detail.is_of_a_thing)
        .with(
            Quality::Proper,
            detail.name().starts_with(char::is_uppercase)
                || english::starts_with_determiner(detail.name()),
        )
}

fn flag_or(flag: &Option<Located<bool>>, unset: bool) -> bool {
    flag.as_ref().map_or(unset, |flag| flag.value)
}
