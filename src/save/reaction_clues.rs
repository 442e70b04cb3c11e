//! The clues by which a rule, event, topic or choice is known after an edit. See `clues.rs` for the weights' scale.

use indexmap::IndexSet;

use super::clues::{Clues, identifiers, replace_identifiers};
use super::edition::ranks_among_equals;
use super::renames::Aliases;
use crate::world::words::lower;
use crate::world::{Memory, World};

const MAX_TRIGGERS: usize = 4;
const MAX_WORDS: usize = 200;

/// `text` in lower case, without white space.
pub fn normalized(text: &str) -> String {
    lower(text).split_whitespace().collect()
}

/// The first word of a kind or a key: `rule`, `event`, `talk`, `topic` or `choice`.
pub fn family(kind: &str) -> &str {
    identifiers(kind).next().unwrap_or_default()
}

/// How a save from before any renames would have named a memory.
pub struct SavedKey {
    pub kind: String,
    pub triggers: Vec<String>,
    pub key: String,
    /// Its place among the memories that have this key, and how many those are.
    pub nth: usize,
    pub of: usize,
}

/// The key that each of the world's reactions would have had before the renames in `aliases`.
pub fn saved_keys(world: &World, aliases: &Aliases) -> Vec<SavedKey> {
    let mut keys = Vec::new();
    for memory in &world.memories {
        let (kind, triggers) = saved_triggers(memory, aliases);
        let key = normalized(&Memory::usual_key(&kind, &triggers));
        keys.push(SavedKey {
            kind,
            triggers,
            key,
            nth: 0,
            of: 0,
        });
    }
    let places = ranks_among_equals(keys.iter().map(|saved| saved.key.as_str()));
    for (saved, (nth, of)) in keys.iter_mut().zip(places) {
        saved.nth = nth;
        saved.of = of;
    }
    keys
}

/// A memory's kind and triggers, as they were before any renames. The words of topics are not ids.
fn saved_triggers(memory: &Memory, aliases: &Aliases) -> (String, Vec<String>) {
    match memory.kind.split_once(" of ") {
        Some((family, owner)) => (
            format!("{family} of {}", aliases.saved_id(owner)),
            memory.triggers.clone(),
        ),
        None => (
            memory.kind.clone(),
            memory
                .triggers
                .iter()
                .map(|trigger| aliases.saved_text(trigger))
                .collect(),
        ),
    }
}

/// The clues of each of the world's memories, the strongest first.
pub fn of_world(world: &World, aliases: &Aliases) -> Vec<Clues> {
    let keys = saved_keys(world, aliases);
    let neighbour = |at: usize| {
        world
            .memories
            .get(at)
            .map_or(String::new(), |memory| signature(memory, aliases))
    };
    let mut all = Vec::new();
    for (at, memory) in world.memories.iter().enumerate() {
        let mut clues = Clues::default();
        let SavedKey {
            kind,
            triggers,
            key,
            nth,
            of,
        } = &keys[at];
        clues.add(4, &["place", key, &nth.to_string(), &of.to_string()]);
        clues.add(2, &["after", family(kind), &neighbour(at.wrapping_sub(1))]);
        clues.add(2, &["before", family(kind), &neighbour(at + 1)]);
        add_code(&mut clues, memory, world, aliases);
        for trigger in triggers
            .iter()
            .take(MAX_TRIGGERS)
            .map(|trigger| normalized(trigger))
        {
            // Having no condition says little about an event.
            let weight = if trigger.is_empty() { 2 } else { 4 };
            clues.add(weight, &["trigger", kind, &trigger]);
            if !trigger.is_empty() {
                clues.add_unique(4, &["only trigger", kind, &trigger]);
            }
        }
        add_prose(&mut clues, memory);
        all.push(clues);
    }
    all
}

fn signature(memory: &Memory, aliases: &Aliases) -> String {
    aliases.saved_fingerprints(memory)[0].to_string()
}

/// Adds the clues that come from a reaction's points, condition and scripts.
fn add_code(clues: &mut Clues, memory: &Memory, world: &World, aliases: &Aliases) {
    let family = family(&memory.kind);
    let [when, _, script, _, after] = &memory.texts;
    let script = format!("{script}{after}");
    let points = memory.points.to_string();
    clues.add(1, &["points", family, &points]);
    if !script.is_empty() {
        clues.add_unique(
            7,
            &["script", family, &normalized(&aliases.saved_text(&script))],
        );
    }
    if !when.is_empty() && family != "event" {
        clues.add_unique(4, &["when", family, &normalized(&aliases.saved_text(when))]);
    }
    if family == "rule" || family == "event" && !when.is_empty() {
        // The shape of the code is what is left without its ids, so it outlives renames that were not noticed.
        let code = format!(
            "{} {when} {script}",
            memory.triggers.first().map_or("", String::as_str)
        );
        let shape = replace_identifiers(&code, |word| {
            world.symbols.contains_key(&*lower(word)).then_some("_")
        });
        clues.add_unique(2, &["shape", family, &normalized(&shape)]);
    }
}

/// Adds the clues that come from the text that a reaction shows.
fn add_prose(clues: &mut Clues, memory: &Memory) {
    let family = family(&memory.kind);
    let [_, say, script, report, after] = &memory.texts;
    let prose = normalized(&format!("{say}{report}"));
    if !prose.is_empty() {
        clues.add(3, &["prose", family, &prose]);
        clues.add_unique(9, &["only prose", family, &prose]);
    }
    let quoted = [script, after]
        .into_iter()
        .flat_map(|script| script.split('"').skip(1).step_by(2));
    let texts = [say.as_str(), report.as_str()].into_iter().chain(quoted);
    let mut words: IndexSet<_> = texts
        .flat_map(identifiers)
        .take(MAX_WORDS)
        .map(lower)
        .collect();
    // Short words are the common ones, and count only in a text of a few words.
    if words.len() > 3 {
        words.retain(|word| word.len() > 3);
    }
    for word in words {
        clues.add_unique(3, &["word", family, &word]);
    }
}
