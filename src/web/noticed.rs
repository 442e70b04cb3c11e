//! What the story has told the player of, and so what may have a button.
//!
//! Scenery can be a secret, such as a loose brick that only a close look at the wall turns up.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::engine::{Action, Engine, Flow, Noun};
use crate::world::words::phrase;
use crate::world::{Element, Id, Quality, Verb, World};

/// It holds ids, so the page can keep it beside the autosave.
#[derive(Default, Serialize, Deserialize)]
pub struct Noticed {
    things: BTreeSet<String>,
    verbs: BTreeSet<String>,
    /// The NPCs who have listed their topics. A rule about `talk` may keep the others silent.
    speakers: BTreeSet<String>,
}

impl Noticed {
    /// Notes the unlisted things in sight that `text` names, and the `free` verbs, such as a hint.
    pub fn read(&mut self, engine: &mut Engine, text: &str) -> Flow {
        let (world, text) = (engine.world, phrase(text));
        let words = forms(world, &text);
        let is_named = |verb: &&Verb| verb.free && is_spelt_out(world, verb, &words);
        self.verbs.extend(
            world
                .verbs
                .iter()
                .filter(is_named)
                .map(|verb| verb.id.clone()),
        );

        let mut around = Vec::new();
        for thing in in_sight(engine)? {
            if !engine.is_within(thing, Id::PLAYER)? || world.has(thing.id, Quality::Scenery) {
                around.push(thing);
            }
        }
        let owners = owners(world, &around);
        for thing in around {
            // "door" names the secret door only where there is no other.
            let is_said = |name: &str| {
                let is_own =
                    |word: &str| words.contains(word) && owners.get(word) == Some(&Some(thing.id));
                is_own(head(name))
                    || name.contains(' ') && name.split(' ').all(|word| words.contains(word))
            };
            if names(world, thing.id).any(is_said) && is_unlisted(engine, thing)? {
                self.things.insert(world.entity(thing.id).id.to_string());
            }
        }
        Ok(())
    }

    /// The things that can be clicked, people first and scenery last. The page numbers them in this order.
    pub fn things(&self, engine: &mut Engine) -> Flow<Vec<Noun>> {
        let mut things = Vec::new();
        for thing in in_sight(engine)? {
            if self.things.contains(&*engine.world.entity(thing.id).id)
                || !is_unlisted(engine, thing)?
            {
                things.push(thing);
            }
        }
        things.sort_by_key(|thing| {
            (
                engine.world.has(thing.id, Quality::Scenery),
                !engine.world.has(thing.id, Quality::Npc),
            )
        });
        Ok(things)
    }

    pub fn add_speaker(&mut self, world: &World, npc: Id) {
        self.speakers.insert(world.entity(npc).id.to_string());
    }

    pub fn has_speaker(&self, world: &World, npc: Id) -> bool {
        self.speakers.contains(&*world.entity(npc).id)
    }

    pub fn has_verb(&self, verb: &Verb) -> bool {
        self.verbs.contains(&verb.id)
    }
}

fn in_sight(engine: &mut Engine) -> Flow<Vec<Noun>> {
    Ok(engine
        .looking(Engine::in_sight)?
        .into_iter()
        .filter(|thing| thing.id != Id::PLAYER)
        .collect())
}

/// Whether neither `look` nor `inventory` would speak of it.
fn is_unlisted(engine: &mut Engine, thing: Noun) -> Flow<bool> {
    let world = engine.world;
    match world
        .thing(thing.id)
        .and_then(|thing| thing.listed.as_ref())
    {
        Some(listed) if !engine.is_within(thing, Id::PLAYER)? => {
            let action = Action {
                nouns: [thing, Noun::NONE],
                ..Action::default()
            };
            Ok(engine
                .looking(|engine| engine.about(action, |engine| engine.prose(listed)))?
                .trim()
                .is_empty())
        }
        _ => Ok(world.has(thing.id, Quality::Scenery)),
    }
}

/// The words of a folded text, and the singular of each that may be a plural.
fn forms<'t>(world: &World, text: &'t str) -> FxHashSet<&'t str> {
    let endings =
        || std::iter::once("").chain(world.words.plural_endings.iter().map(|ending| &**ending));
    text.split(' ')
        .flat_map(|word| endings().filter_map(move |ending| word.strip_suffix(ending)))
        .collect()
}

fn names(world: &World, thing: Id) -> impl Iterator<Item = &str> {
    world
        .thing(thing)
        .into_iter()
        .flat_map(|thing| &thing.phrases)
        .map(|name| &**name)
        .filter(|name| !name.is_empty())
}

/// The word that says what kind of thing a name is for.
fn head(name: &str) -> &str {
    name.rsplit(' ').next().unwrap_or(name)
}

/// For the last word of each name, the thing that has it, unless several do.
fn owners<'w>(world: &'w World, things: &[Noun]) -> FxHashMap<&'w str, Option<Id>> {
    let mut owners = FxHashMap::default();
    for thing in things {
        for name in names(world, thing.id) {
            let owner = owners.entry(head(name)).or_insert(Some(thing.id));
            *owner = owner.filter(|&owner| owner == thing.id);
        }
    }
    owners
}

/// Whether `words` has all of the verb's first pattern, which has no slot.
fn is_spelt_out(world: &World, verb: &Verb, words: &FxHashSet<&str>) -> bool {
    let is_there = |element: &Element| matches!(element, Element::Word(own) if own.first().is_some_and(|word| words.contains(&**word)));
    verb.patterns
        .first()
        .is_some_and(|&index| world.grammar.patterns[index].elements.iter().all(is_there))
}
