//! Keeps what the player has learnt. It is state like any other, so it is undone, saved and restarted with the game.
//!
//! `engine/query/spoilers.rs` says what follows from it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::session::Session;
use crate::engine::query::{sight, spoilers};
use crate::engine::{Event, Fact, Flow, Noun, Nouns, Query, Slot};
use crate::world::words::{is_unspaced, phrase};
use crate::world::{Element, Id, Quality, VerbId, WithIds, World};

/// How far the reply in hand has been read for secrets, and the things that it has named.
#[derive(Clone, Debug, Default)]
pub struct Noticing {
    events_read: usize,
    mentioned: Vec<Id>,
}

impl Noticing {
    /// Passes over the events so far, which belong to a game that has been replaced.
    pub fn skip_to(&mut self, event: usize) {
        self.events_read = event;
    }
}

/// The ids of what the player knows of, as pages of version 0.1.0 stored them.
#[derive(serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Remembered {
    things: Vec<String>,
    verbs: Vec<String>,
    speakers: Vec<String>,
}

pub fn remember(session: &mut Session, remembered: &Remembered) {
    let world = session.world.clone();
    let things = remembered
        .things
        .iter()
        .filter_map(|id| world.find(id))
        .map(Fact::Thing);
    let speakers = remembered
        .speakers
        .iter()
        .filter_map(|id| world.find(id))
        .map(Fact::Speaker);
    let verbs = world
        .verbs
        .with_ids()
        .filter(|(_, verb)| remembered.verbs.contains(&verb.id));
    for fact in things
        .chain(speakers)
        .chain(verbs.map(|(id, _)| Fact::Verb(id)))
    {
        session.set(Slot::Known(fact), 1);
    }
}

/// Notes the things in sight as met, and which of the rooms entered since `mark` have been seen.
pub fn look_around(session: &mut Session, mark: usize) -> Flow {
    for thing in session.read(sight::in_sight)? {
        session.set(Slot::Quality(thing.id, Quality::Met), 1);
    }
    let mut seen = session.writer.rooms_shown.clone();
    if !session.read(sight::is_dark)? {
        let here = session.read(|query| query.here())?;
        if !seen.contains(&here) {
            seen.push(here);
        }
    }
    for room in session.state.first_visited_since(mark) {
        if !seen.contains(&room) && session.world.cell(room).is_none() {
            session.set(Slot::Known(Fact::OnlyInTheDark(room)), 1);
        }
    }
    for room in seen {
        session.set(Slot::Known(Fact::OnlyInTheDark(room)), 0);
    }
    Ok(())
}

/// Learns the secrets that the reply has named since this was last called. A fault only leaves them secret.
pub fn notice(session: &mut Session) {
    let unread = std::mem::replace(
        &mut session.noticing.events_read,
        session.writer.events.len(),
    );
    let index = &session.world.index;
    let has_secrets = index.has_unlisted_things || !index.secret_verbs.is_empty();
    if !has_secrets || unread >= session.writer.events.len() || session.is_asking() {
        return;
    }
    let story = Story::new(&session.writer.events[unread..]);
    for fact in session.peek(|query| story.facts(query)).unwrap_or_default() {
        session.set(Slot::Known(fact), 1);
        if let Fact::Thing(thing) = fact {
            session.noticing.mentioned.push(thing);
        }
    }
}

/// Reads the rest of the reply, and gives an event for each secret thing that it has named.
pub fn finish_reply(session: &mut Session) -> Vec<Event> {
    notice(session);
    let Noticing { mentioned, .. } = std::mem::take(&mut session.noticing);
    mentioned
        .into_iter()
        .map(|thing| Event::Mention {
            id: session.world.label(thing),
        })
        .collect()
}

/// Some of a reply's words.
pub struct Story {
    /// Without case, accents or apostrophes, but not yet cut into words: most replies name no secret, and a search
    /// for a substring shows that quickly.
    folded: String,
}

impl Story {
    pub fn new(events: &[Event]) -> Story {
        let mut folded = String::new();
        for words in events.iter().filter_map(Event::words) {
            if words.is_ascii() {
                let start = folded.len();
                folded.extend(words.split('\''));
                folded[start..].make_ascii_lowercase();
            } else {
                folded.push_str(&phrase(words));
            }
            folded.push(' ');
        }
        Story { folded }
    }

    /// The secrets that it gives away.
    fn facts(&self, query: &mut Query) -> Flow<Vec<Fact>> {
        let world = query.world;
        let mut verbs = Vec::new();
        for &verb in &world.index.secret_verbs {
            if !spoilers::knows(query, Fact::Verb(verb))
                && spelling(world, verb).all(|word| self.folded.contains(word))
            {
                verbs.push(verb);
            }
        }
        let around = if world.index.has_unlisted_things {
            surroundings(query)?
        } else {
            Nouns::new()
        };
        let mut things = Nouns::new();
        for &thing in &around {
            let may_be_named =
                || names(world, thing.id).any(|name| self.folded.contains(head(name)));
            if world.may_be_unlisted(thing.id)
                && !spoilers::knows(query, Fact::Thing(thing.id))
                && may_be_named()
            {
                things.push(thing);
            }
        }
        if verbs.is_empty() && things.is_empty() {
            return Ok(Vec::new());
        }
        self.confirmed(query, &verbs, &things, &around)
    }

    /// Those of `verbs` and `things` that it names in whole words.
    fn confirmed(
        &self,
        query: &mut Query,
        verbs: &[VerbId],
        things: &[Noun],
        around: &[Noun],
    ) -> Flow<Vec<Fact>> {
        let world = query.world;
        let text = phrase(&self.folded);
        let words = word_forms(world, &text);
        let spelt_out = verbs.iter().filter(|&&verb| {
            spelling(world, verb).all(|word| words.contains(word) || is_in_unspaced(&text, word))
        });
        let mut facts: Vec<Fact> = spelt_out.map(|&verb| Fact::Verb(verb)).collect();
        for thing in self.things_named(world, around) {
            if things.contains(&thing) && spoilers::is_unlisted(query, thing)? {
                facts.push(Fact::Thing(thing.id));
            }
        }
        Ok(facts)
    }

    /// Those of the things `around` that it names in whole words. "door" names a door only where there is no other.
    pub fn things_named(&self, world: &World, around: &[Noun]) -> Nouns {
        let text = phrase(&self.folded);
        let words = word_forms(world, &text);
        let owners = head_owners(world, around);
        let has = |word: &str| {
            words.contains(word)
                || !text.is_ascii()
                    && is_in_unspaced(&without_longer(world, around, &text, word), word)
        };
        let is_named = |thing: &Noun| {
            names(world, thing.id).any(|name| {
                let has_own_head =
                    owners.get(head(name)) == Some(&Some(thing.id)) && has(head(name));
                has_own_head || name.contains(' ') && name.split(' ').all(has)
            })
        };
        around.iter().copied().filter(is_named).collect()
    }
}

/// Whether the folded `text` has `word` where a script that is written without spaces may start and end a word.
fn is_in_unspaced(text: &str, word: &str) -> bool {
    let may_part = |own: Option<char>, beside: Option<char>| {
        own.is_some_and(is_unspaced)
            || beside.is_none_or(|letter| is_unspaced(letter) || !letter.is_alphanumeric())
    };
    // These belong to the letter before them: Thai vowels and tones, Korean final consonants and Japanese voicing.
    let is_attached = |letter| matches!(letter, '\u{e31}' | '\u{e34}'..='\u{e3a}' | '\u{e47}'..='\u{e4e}' | '\u{11a8}'..='\u{11ff}' | '\u{3099}' | '\u{309a}');
    !text.is_ascii()
        && text.match_indices(word).any(|(at, _)| {
            let after = &text[at + word.len()..];
            may_part(word.chars().next(), text[..at].chars().next_back())
                && may_part(word.chars().next_back(), after.chars().next())
                && !after.starts_with(is_attached)
        })
}

/// `text` without the names of `things` that have `word` inside them, so that 石像 does not give away 石.
fn without_longer(world: &World, things: &[Noun], text: &str, word: &str) -> String {
    if !text.contains(word) {
        return String::new();
    }
    let mut text = text.to_string();
    for thing in things {
        for longer in names(world, thing.id).map(head) {
            if longer != word && longer.contains(word) {
                text = text.replace(longer, " ");
            }
        }
    }
    text
}

/// What is in sight, but for the ordinary things that the player carries.
fn surroundings(query: &mut Query) -> Flow<Nouns> {
    let mut around = Nouns::new();
    for thing in sight::in_sight(query)? {
        if query.world.has(thing.id, Quality::Scenery) || !query.is_within(thing, query.viewer)? {
            around.push(thing);
        }
    }
    Ok(around)
}

/// The words of a folded text, and the singular of each that may be a plural.
fn word_forms<'t>(world: &World, text: &'t str) -> FxHashSet<&'t str> {
    let mut forms = FxHashSet::default();
    for word in text.split(' ') {
        forms.insert(word);
        forms.extend(
            world
                .words
                .plural_endings
                .iter()
                .filter_map(|ending| word.strip_suffix(&**ending)),
        );
    }
    forms
}

fn names(world: &World, thing: Id) -> impl Iterator<Item = &str> {
    let phrases = world
        .thing(thing)
        .into_iter()
        .flat_map(|thing| &thing.phrases);
    phrases.map(|name| &**name).filter(|name| !name.is_empty())
}

/// The last word of a name, which says what kind of thing it is.
fn head(name: &str) -> &str {
    name.rsplit(' ').next().unwrap_or(name)
}

/// For the head of each name, the thing that has it. There is none if several do.
fn head_owners<'w>(world: &'w World, things: &[Noun]) -> FxHashMap<&'w str, Option<Id>> {
    let mut owners = FxHashMap::default();
    for thing in things {
        for name in names(world, thing.id) {
            let owner = owners.entry(head(name)).or_insert(Some(thing.id));
            *owner = owner.filter(|&owner| owner == thing.id);
        }
    }
    owners
}

/// The words of the verb's first pattern that has no slot.
fn spelling(world: &World, verb: VerbId) -> impl Iterator<Item = &str> {
    let elements = world
        .bare_pattern(verb)
        .into_iter()
        .flat_map(|pattern| &pattern.elements);
    elements.filter_map(|element| match element {
        Element::Word(synonyms) => synonyms.first().map(|word| &**word),
        Element::Slot(..) => None,
    })
}
