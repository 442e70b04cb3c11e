//! Which topics and choices are open, and which of them the player's words pick.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{Query, evaluate, text};
use crate::engine::{Context, Flow, Slot};
use crate::world::words::{Vocabulary, phrase};
use crate::world::{Id, Numbered, QuestionId, Topic};

/// How well a player's words match a topic's, from worst to best.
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

fn is_open(query: &mut Query, topic: &Topic) -> Flow<bool> {
    evaluate::is_ready(&mut query.without_rng(), &topic.reaction)
}

/// The indices of the `topics` that are open and have a label.
pub fn listed(query: &mut Query, topics: &[Topic]) -> Flow<Vec<usize>> {
    let mut found = Vec::new();
    for (index, topic) in topics.iter().enumerate() {
        if topic.label.is_some() && is_open(query, topic)? {
            found.push(index);
        }
    }
    Ok(found)
}

/// Whether `talk` would get anything out of the NPC.
pub fn has_conversation(query: &mut Query, npc: Id) -> Flow<bool> {
    let world = query.world;
    if let Some(talk) = world
        .character(npc)
        .and_then(|character| character.talk.as_ref())
        && evaluate::is_ready(&mut query.without_rng(), talk)?
    {
        return Ok(true);
    }
    Ok(!listed(query, world.topics_of(npc))?.is_empty())
}

/// The index of the NPC's open topic that `typed` is most plainly about.
pub fn about(query: &mut Query, npc: Id, typed: &str) -> Flow<Option<usize>> {
    best_match(
        query,
        query.world.topics_of(npc),
        typed,
        Closeness::Anything,
    )
}

/// The index of the open one of `topics` that matches `typed` best, and at least as well as `least`.
pub fn best_match(
    query: &mut Query,
    topics: &[Topic],
    typed: &str,
    least: Closeness,
) -> Flow<Option<usize>> {
    query.spend(topics.len() * (1 + typed.len()))?;
    let typed = phrase(typed);
    let mut ranked = Vec::new();
    for (index, topic) in topics.iter().enumerate() {
        if let Some(closeness) =
            topic_closeness(query, topic, &typed)?.filter(|&closeness| closeness >= least)
        {
            ranked.push((Reverse(closeness), index));
        }
    }
    ranked.sort_unstable();
    for (_, index) in ranked {
        if is_open(query, &topics[index])? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

/// The index of the open one of `topics` that takes whatever no other does.
pub fn catch_all(query: &mut Query, topics: &[Topic]) -> Flow<Option<usize>> {
    best_match(query, topics, "", Closeness::Anything)
}

/// The question that is waiting for an answer.
pub fn open_question(query: &mut Query) -> Option<QuestionId> {
    QuestionId::from_number(query.store.get(Slot::Question))
}

/// The choice that `typed` picks as an answer: one that it matches at least as well as `least`, or else a catch-all.
pub fn answer(
    query: &mut Query,
    question: QuestionId,
    typed: &str,
    least: Closeness,
) -> Flow<Option<usize>> {
    let choices = &query.world.questions[question].choices;
    match best_match(query, choices, typed, least)? {
        Some(choice) => Ok(Some(choice)),
        None => catch_all(query, choices),
    }
}

/// Whether the question must be answered before anything else is done. One that cannot be answered never insists.
pub fn insists(query: &mut Query, question: QuestionId) -> bool {
    let question = &query.world.questions[question];
    question.insist
        && question
            .choices
            .iter()
            .any(|choice| is_open(query, choice).unwrap_or(false))
}

/// For each of the `listed` ones of `topics`, words that pick it: the first of its own that no earlier open topic
/// shares, or else its label. This takes time in proportion to the number of topics.
pub fn phrases_for(query: &mut Query, topics: &[Topic], listed: &[usize]) -> Flow<Vec<String>> {
    let words = &query.world.words;
    let mut labels = Vec::with_capacity(topics.len());
    let mut first_owner: FxHashMap<String, usize> = FxHashMap::default();
    for (index, topic) in topics.iter().enumerate() {
        let label = folded_label(query, topic)?;
        if is_open(query, topic)? {
            for name in topic.words.iter().map(|own| &**own).chain(label.as_deref()) {
                query.spend_on_text(name.len())?;
                first_owner
                    .entry(words.without_articles(name))
                    .or_insert(index);
            }
        }
        labels.push(label);
    }
    let phrase_for = |&index: &usize| {
        let is_own = |name: &&str| {
            !name.is_empty() && first_owner.get(&words.without_articles(name)) == Some(&index)
        };
        let own = topics[index].words.iter().map(|own| &**own).find(is_own);
        own.or(labels[index].as_deref())
            .unwrap_or_default()
            .to_string()
    };
    Ok(listed.iter().map(phrase_for).collect())
}

fn folded_label(query: &mut Query, topic: &Topic) -> Flow<Option<String>> {
    let Some(label) = &topic.label else {
        return Ok(None);
    };
    Ok(Some(phrase(&text::render(query, label)?)))
}

fn topic_closeness(query: &mut Query, topic: &Topic, typed: &str) -> Flow<Option<Closeness>> {
    let label = folded_label(query, topic)?;
    let names = || topic.words.iter().map(|own| &**own).chain(label.as_deref());
    // Each word of the topic is compared with each that was typed.
    let bytes: usize = names().map(str::len).sum();
    query.spend_on_text(bytes.saturating_mul(typed.split(' ').count()))?;
    query.spend_on_text(typed.len().saturating_mul(topic.words.len()))?;
    let best = names()
        .filter_map(|name| closeness(&query.world.words, name, typed))
        .max();
    Ok(best.or(topic.catches_all.then_some(Closeness::Anything)))
}

/// Both `name` and `typed` are folded phrases.
fn closeness(words: &Vocabulary, name: &str, typed: &str) -> Option<Closeness> {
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
