//! Which topics and choices are open, and which of them the player's words pick.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::wording::{self, Closeness};
use super::{Query, aggregates, evaluate, text};
use crate::engine::{Context, Flow, Prose, Slot, Value};
use crate::world::words::{fingerprint, mentions, phrase};
use crate::world::{Id, Topic};

/// A topic, or one of those that its `each` makes.
#[derive(Clone)]
pub struct Choice<'w> {
    pub topic: &'w Topic,
    pub member: Option<Value>,
}

impl<'w> Choice<'w> {
    /// Where it is remembered to have fired, if it has `once`.
    pub fn memory(&self) -> Option<Slot> {
        let reaction = &self.topic.reaction;
        reaction.once.then(|| match &self.member {
            None => Slot::Fired(reaction.memory),
            Some(text @ (Value::Text(_) | Value::Prose(_))) => {
                Slot::FiredFor(reaction.memory, fingerprint(text.text().bytes()))
            }
            Some(other) => Slot::FiredFor(reaction.memory, other.number() as u32),
        })
    }

    pub fn label(&self, query: &mut Query) -> Flow<Option<Prose>> {
        let Some(label) = &self.topic.label else {
            return Ok(None);
        };
        self.with_member(query, |query| text::render_here(query, label))
            .map(Some)
    }

    /// Whether its topic's `each` has its member just now.
    #[cfg(feature = "tools")]
    pub fn exists(&self, query: &mut Query) -> Flow<bool> {
        let (Some(selection), Some(member)) = (&self.topic.each, &self.member) else {
            return Ok(true);
        };
        query.without_rng().call("topics are nested", |query| {
            aggregates::includes(query, selection, member)
        })
    }

    pub fn is_open(&self, query: &mut Query) -> Flow<bool> {
        if self.memory().is_some_and(|slot| query.store.get(slot) != 0) {
            return Ok(false);
        }
        self.with_member(&mut query.without_rng(), |query| {
            evaluate::condition_holds(query, &self.topic.reaction)
        })
    }

    fn with_member<T>(
        &self,
        query: &mut Query,
        read: impl FnOnce(&mut Query) -> Flow<T>,
    ) -> Flow<T> {
        query.call("texts are nested", |query| {
            query.stack.locals.extend(self.member.clone());
            read(query)
        })
    }

    /// The folded phrases that pick it, besides its label.
    fn words(&self, query: &Query<'_, 'w>) -> impl Iterator<Item = &'w str> + Clone + use<'w> {
        let of_member = match &self.member {
            Some(Value::Thing(thing)) => query.world.phrases(thing.id),
            _ => &[],
        };
        self.topic
            .words
            .iter()
            .chain(of_member)
            .map(|words| &**words)
    }

    fn folded_label(&self, query: &mut Query) -> Flow<Option<String>> {
        Ok(self.label(query)?.map(|label| phrase(&label)))
    }

    fn closeness(&self, query: &mut Query<'_, 'w>, typed: &str) -> Flow<Option<Closeness>> {
        let label = self.folded_label(query)?;
        let names = self
            .words(query)
            .map(|name| -> &str { name })
            .chain(label.as_deref());
        // Each word of the topic is compared with each that was typed.
        let bytes: usize = names.clone().map(str::len).sum();
        query.spend_on_text(bytes.saturating_mul(typed.split(' ').count()))?;
        query.spend_on_text(typed.len().saturating_mul(names.clone().count()))?;
        let best = names
            .filter_map(|name| wording::closeness(&query.world.words, name, typed))
            .max();
        Ok(best.or(self.topic.catches_all.then_some(Closeness::Anything)))
    }
}

/// What `topics` come to just now, open or not.
pub fn all<'w>(query: &mut Query, topics: &'w [Topic]) -> Flow<Vec<Choice<'w>>> {
    let mut choices = Vec::with_capacity(topics.len());
    for topic in topics {
        let Some(selection) = &topic.each else {
            choices.push(Choice {
                topic,
                member: None,
            });
            continue;
        };
        let members = query
            .without_rng()
            .with_span(topic.reaction.span, |query| {
                query.call("topics are nested", |query| {
                    aggregates::selected(query, selection)
                })
            })?;
        choices.extend(members.into_iter().map(|member| Choice {
            topic,
            member: Some(member),
        }));
    }
    Ok(choices)
}

/// Those that are open and have a label.
pub fn listed<'w>(query: &mut Query, topics: &'w [Topic]) -> Flow<Vec<Choice<'w>>> {
    let mut found = Vec::new();
    for choice in all(query, topics)? {
        if choice.topic.label.is_some() && choice.is_open(query)? {
            found.push(choice);
        }
    }
    Ok(found)
}

pub fn is_any_open(query: &mut Query, topics: &[Topic]) -> Flow<bool> {
    for choice in all(query, topics)? {
        if choice.is_open(query)? {
            return Ok(true);
        }
    }
    Ok(false)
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
    for topic in world
        .topics_of(npc)
        .iter()
        .filter(|topic| topic.label.is_some())
    {
        if is_any_open(query, std::slice::from_ref(topic))? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The NPC's open topic that `typed` is most plainly about. An order to handle a thing is not about that thing's topic.
pub fn about<'w>(query: &mut Query<'_, 'w>, npc: Id, typed: &str) -> Flow<Option<Choice<'w>>> {
    let world = query.world;
    let Some((choice, closeness)) =
        best_match(query, world.topics_of(npc), typed, Closeness::Anything)?
    else {
        return Ok(None);
    };
    if query.action.verb == Some(world.grammar.jobs.order)
        && matches!(closeness, Closeness::Mentioned(_))
    {
        let typed = phrase(typed);
        let verb = typed.split(' ').next().unwrap_or_default();
        if wording::is_a_deed(world, &typed)
            && !choice.words(query).any(|words| mentions(words, verb))
        {
            return Ok(None);
        }
    }
    Ok(Some(choice))
}

/// The open one of `topics` that matches `typed` best, and at least as well as `least`.
pub fn best_match<'w>(
    query: &mut Query<'_, 'w>,
    topics: &'w [Topic],
    typed: &str,
    least: Closeness,
) -> Flow<Option<(Choice<'w>, Closeness)>> {
    query.spend(topics.len() * (1 + typed.len()))?;
    let typed = phrase(typed);
    let mut ranked = Vec::new();
    for choice in all(query, topics)? {
        if let Some(closeness) = choice
            .closeness(query, &typed)?
            .filter(|&closeness| closeness >= least)
        {
            ranked.push((choice, closeness));
        }
    }
    ranked.sort_by_key(|&(_, closeness)| Reverse(closeness));
    for (choice, closeness) in ranked {
        if choice.is_open(query)? {
            return Ok(Some((choice, closeness)));
        }
    }
    Ok(None)
}

/// The open one of `topics` that takes whatever no other does.
pub fn catch_all<'w>(query: &mut Query<'_, 'w>, topics: &'w [Topic]) -> Flow<Option<Choice<'w>>> {
    Ok(best_match(query, topics, "", Closeness::Anything)?.map(|(choice, _)| choice))
}

/// For each of `topics` that is [`listed`], words that pick it: the first of its own that no earlier open topic
/// shares, or else its label. This takes time in proportion to the number of topics.
pub fn phrases_for<'w>(query: &mut Query<'_, 'w>, topics: &'w [Topic]) -> Flow<Vec<String>> {
    let open = phrases_of_open(query, topics)?.into_iter();
    Ok(open
        .filter_map(|(phrase, is_listed)| is_listed.then_some(phrase))
        .collect())
}

/// The same for every open topic, with whether it is listed.
pub fn phrases_of_open<'w>(
    query: &mut Query<'_, 'w>,
    topics: &'w [Topic],
) -> Flow<Vec<(String, bool)>> {
    let words = &query.world.words;
    let mut first_owner: FxHashMap<String, usize> = FxHashMap::default();
    let mut phrases = Vec::new();
    for (index, choice) in all(query, topics)?.into_iter().enumerate() {
        if !choice.is_open(query)? {
            continue;
        }
        let label = choice.folded_label(query)?;
        for name in choice
            .words(query)
            .map(|name| -> &str { name })
            .chain(label.as_deref())
        {
            query.spend_on_text(name.len())?;
            first_owner
                .entry(words.without_articles(name))
                .or_insert(index);
        }
        let is_own = |name: &&str| {
            !name.is_empty() && first_owner.get(&words.without_articles(name)) == Some(&index)
        };
        let own = choice.words(query).find(is_own);
        let is_listed = label.is_some();
        phrases.extend(
            own.map(String::from)
                .or(label)
                .map(|phrase| (phrase, is_listed)),
        );
    }
    Ok(phrases)
}
