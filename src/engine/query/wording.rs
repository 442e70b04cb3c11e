//! How well the player's words match a topic's, or those in a rule's `on`.

use crate::world::words::Vocabulary;
use crate::world::{Access, Element, Pattern, Role, Trigger, World};

/// From worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closeness {
    /// The topic takes whatever no other does.
    Anything,
    /// All that was typed is among the topic's words.
    Partly,
    /// So many words of the topic's, and all of them, are among those typed.
    Mentioned(usize),
    Exact,
}

/// Both `name` and `typed` are folded phrases.
pub fn closeness(words: &Vocabulary, name: &str, typed: &str) -> Option<Closeness> {
    let is_typed = |own: &str| typed.split(' ').any(|word| words.same_word(own, word));
    if !name.split(' ').any(is_typed) {
        return None;
    }
    let covers = |whole: &str, part: &str| {
        words.significant(part).all(|word| {
            words
                .significant(whole)
                .any(|other| words.same_word(word, other))
        })
    };
    let says_something = |text: &str| words.significant(text).any(|word| !words.is_joint(word));
    if !typed.is_empty() && words.same(name, typed) {
        Some(Closeness::Exact)
    } else if says_something(name) && covers(typed, name) {
        Some(Closeness::Mentioned(words.significant(name).count()))
    } else if says_something(typed) && covers(name, typed) {
        Some(Closeness::Partly)
    } else {
        None
    }
}

/// How well `typed`, which is folded, matches the trigger's text. A subject matches as a topic would. Plain words must
/// all be there.
pub fn of_trigger(world: &World, trigger: &Trigger, typed: &str) -> Option<Closeness> {
    if let Some(subject) = trigger.subject {
        let names = world.phrases(subject).iter();
        return names
            .filter_map(|name| closeness(&world.words, name, typed))
            .max();
    }
    closeness(&world.words, trigger.text.as_ref()?, typed)
        .filter(|&closeness| closeness > Closeness::Partly)
}

/// Whether `typed`, which is folded, has the form of a command that handles a thing, as "eat the key" does. One that
/// is addressed to a person, such as "give me the key", does not count.
pub fn is_a_deed(world: &World, typed: &str) -> bool {
    let words: Vec<&str> = typed.split(' ').collect();
    let starts_with_a_word = |pattern: &&Pattern| matches!(pattern.elements[0], Element::Word(_));
    let mut patterns = world
        .grammar
        .candidates(words[0])
        .filter(starts_with_a_word);
    patterns
        .find(|pattern| has_form_of(&words, pattern))
        .is_some_and(|pattern| {
            pattern.access(Role::Noun).is_some_and(Access::needs_touch)
                && pattern.access(Role::Second) != Some(Access::Npc)
        })
}

/// Whether the pattern's own words come in order, with at least one word for each slot.
fn has_form_of(words: &[&str], pattern: &Pattern) -> bool {
    let mut rest = words.iter();
    pattern.elements.iter().all(|element| match element {
        Element::Word(synonyms) => rest.any(|word| synonyms.iter().any(|own| **own == **word)),
        Element::Slot(..) => rest.next().is_some(),
    })
}
