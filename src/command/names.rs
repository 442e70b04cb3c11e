//! Which things answer to the words that a player typed.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::tokens::{Kind, Token, extent, without_articles};
use super::{ParseError, Parser};
use crate::diagnostic::closest;
use crate::engine::Context;
use crate::engine::query::{sight, text};
use crate::engine::{Flow, Noun};
use crate::world::words::{FunctionWord, mentions, phrase};
use crate::world::{Element, Id, Pattern, Quality, Role, Template, World};

#[derive(Clone, Copy, Debug)]
pub struct Found {
    pub noun: Noun,
    /// Whether it was named in the plural.
    pub plural: bool,
    /// 2 for a whole name, 1 when the last word typed ends a name, else 0.
    pub closeness: u8,
}

pub type Matches = SmallVec<[Found; 4]>;
type Words<'t> = SmallVec<[&'t str; 4]>;

/// The words of `tokens` that can name something.
fn naming_words<'t>(tokens: &'t [Token], world: &World) -> Words<'t> {
    let plain = tokens.iter().filter(|token| {
        !matches!(
            token.function,
            Some(FunctionWord::Article | FunctionWord::Of)
        )
    });
    let mut words = Words::new();
    for token in plain {
        match token.kind {
            Kind::Word if token.function.is_none() => words.push(&token.word),
            _ => words.extend(token.word.split(' ').filter(|word| !word.is_empty())),
        }
    }
    if tokens.iter().all(|token| token.function.is_some())
        && words.iter().all(|word| world.words.is_joint(word))
    {
        Words::new()
    } else {
        words
    }
}

impl<'w> Parser<'_, 'w> {
    /// The things in sight that answer to all of `tokens`.
    pub(super) fn things_called(&mut self, tokens: &[Token]) -> Flow<Matches> {
        let words = naming_words(tokens, self.query.world);
        let mut found = Matches::new();
        let count = self.sight()?.len();
        self.query.spend(count * words.len().min(4))?;
        for index in 0..count {
            let noun = self.sight()?[index];
            found.extend(self.answers_to(noun, &words)?);
        }
        Ok(found)
    }

    /// Which of `candidates` answer to all of `tokens`.
    pub(super) fn among(&mut self, candidates: &[Noun], tokens: &[Token]) -> Flow<Matches> {
        let words = naming_words(tokens, self.query.world);
        self.query.spend(candidates.len())?;
        candidates
            .iter()
            .filter_map(|&noun| self.answers_to(noun, &words).transpose())
            .collect()
    }

    fn folded(&mut self, text: &Template) -> Flow<Cow<'w, str>> {
        Ok(phrase(&text::render(&mut self.query, text)?).into())
    }

    /// Its name, folded. A room's, and a name with a tag in it, are worked out afresh.
    pub(super) fn name_of(&mut self, id: Id) -> Flow<Cow<'w, str>> {
        let world = self.query.world;
        match world
            .thing(id)
            .and_then(|thing| thing.phrases.first())
            .filter(|name| !name.is_empty())
        {
            Some(name) => Ok(Cow::Borrowed(name)),
            None => self.folded(&world.entity(id).name),
        }
    }

    fn answers_to(&mut self, noun: Noun, words: &[&str]) -> Flow<Option<Found>> {
        let world = self.query.world;
        let (thing, Some(last)) = (world.thing(noun.id), words.last()) else {
            return Ok(None);
        };
        let name = self.name_of(noun.id)?;
        if words == [&*name] {
            return Ok(Some(Found {
                noun,
                plural: false,
                closeness: 2,
            }));
        }
        let plural = match thing {
            Some(thing) if thing.plural_phrase.is_empty() => thing
                .plural
                .as_ref()
                .map_or(Ok("".into()), |plural| self.folded(plural))?,
            _ => thing.map_or("", |thing| &thing.plural_phrase).into(),
        };
        let phrases = || {
            std::iter::once(&*name).chain(
                thing
                    .into_iter()
                    .flat_map(|thing| thing.phrases.iter().skip(1))
                    .map(|own| &**own),
            )
        };
        let own_words = || phrases().flat_map(|own| own.split(' '));
        let mut is_plural = false;
        for word in words {
            if phrases().any(|own| mentions(own, word)) {
                continue;
            }
            if mentions(&plural, word)
                || word == last && own_words().any(|own| world.words.is_plural_of(word, own))
            {
                is_plural = true;
            } else if word != last
                || !own_words().any(|own| own.len() > 3 && world.words.is_plural_of(own, word))
            {
                return Ok(None);
            }
        }
        let is_whole = name
            .split(' ')
            .filter(|word| {
                !matches!(
                    world.words.meaning(word),
                    Some(FunctionWord::Article | FunctionWord::Of)
                )
            })
            .eq(words.iter().copied());
        let is_head = || {
            phrases().any(|own| {
                own.rsplit(' ').next() == Some(last)
                    || own
                        .split(' ')
                        .zip(own.split(' ').skip(1))
                        .any(|(word, next)| {
                            word == *last && world.words.meaning(next) == Some(FunctionWord::Of)
                        })
            })
        };
        Ok(Some(Found {
            noun,
            plural: is_plural,
            closeness: if is_whole { 2 } else { is_head().into() },
        }))
    }

    /// Why nothing in sight answers to `tokens`. It says the same of a thing never met as of nonsense.
    pub(super) fn explain_absence(&mut self, tokens: &[Token]) -> Flow<ParseError> {
        if let Some(error) = self.known_elsewhere(tokens)? {
            return Ok(error);
        }
        if sight::is_dark(&mut self.query)? {
            return Ok(ParseError::TooDark);
        }
        let world = self.query.world;
        for (index, token) in tokens.iter().enumerate() {
            let alone = std::slice::from_ref(token);
            if naming_words(alone, world).is_empty() && tokens.len() > 1
                || !self.things_called(alone)?.is_empty()
            {
                continue;
            }
            let suggestion = self.suggest_noun(&token.word)?;
            let follows_a_name = index > 0 && !self.things_called(&tokens[..index])?.is_empty();
            let is_grammar = token.function.is_some() || is_preposition(&token.word, world);
            return Ok(match () {
                () if is_grammar && (follows_a_name || suggestion.is_none())
                    || follows_a_name && suggestion.is_none() =>
                {
                    ParseError::Unexpected(token.at.clone())
                }
                () => ParseError::UnknownNoun {
                    word: token.at.clone(),
                    shown: if suggestion.is_some() {
                        token.at.clone()
                    } else {
                        named_part(tokens)
                    },
                    suggestion,
                },
            });
        }
        Ok(ParseError::UnknownNoun {
            word: named_part(tokens),
            shown: named_part(tokens),
            suggestion: None,
        })
    }

    /// What to say if things out of sight answer to `tokens`, and may be spoken of: they have been met, or have `absent`.
    pub(super) fn known_elsewhere(&mut self, tokens: &[Token]) -> Flow<Option<ParseError>> {
        let world = self.query.world;
        let index = world.index.by_word.get_or_init(|| things_by_word(world));
        let lists = naming_words(tokens, world)
            .into_iter()
            .filter_map(|word| index.get(word));
        let named = lists
            .min_by_key(|things| things.len())
            .into_iter()
            .flatten()
            .chain(index.get("").into_iter().flatten());
        let has_reply = |id: Id| world.thing(id).is_some_and(|thing| thing.absent.is_some());
        let known: Vec<Noun> = named
            .copied()
            .filter(|&id| has_reply(id) || self.query.is(id, Quality::Met))
            .map(Noun::of)
            .collect();
        let mut found = self.among(&known, tokens)?;
        let rank = |found: &Found| (found.closeness, has_reply(found.noun.id));
        let best = found.iter().map(rank).max();
        found.retain(|found| Some(rank(found)) == best);
        let Some(first) = found.first().map(|found| found.noun.id) else {
            return Ok(None);
        };
        Ok(Some(
            if has_reply(first) || found.iter().all(|found| found.noun.id == first) {
                ParseError::NotHere(first)
            } else if sight::is_dark(&mut self.query)? {
                ParseError::TooDark
            } else {
                ParseError::NoneHere(named_part(tokens))
            },
        ))
    }

    fn suggest_noun(&mut self, word: &str) -> Flow<Option<String>> {
        let world = self.query.world;
        let mut phrases: Vec<Cow<str>> = Vec::new();
        for noun in self.sight()?.to_vec() {
            phrases.push(self.name_of(noun.id)?);
            phrases.extend(
                world
                    .thing(noun.id)
                    .into_iter()
                    .flat_map(|thing| thing.phrases.iter().chain([&thing.plural_phrase]))
                    .map(|own| Cow::Borrowed(&**own)),
            );
        }
        let known = phrases
            .iter()
            .flat_map(|own| own.split(' '))
            .filter(|own| own.len() > 2 && !world.words.is_joint(own));
        Ok(closest(word, known).map(String::from))
    }
}

/// Where `tokens` stand in their line, but for their leading articles.
fn named_part(tokens: &[Token]) -> std::ops::Range<usize> {
    extent(without_articles(tokens))
}

/// Whether some pattern has `word` between its verb and a slot, as it has "with" or "under".
pub(super) fn is_preposition(word: &str, world: &World) -> bool {
    let has_a_noun = |pattern: &&Pattern| pattern.access(Role::Noun).is_some();
    let mut pairs = world
        .grammar
        .patterns
        .iter()
        .filter(has_a_noun)
        .flat_map(|pattern| pattern.elements[1..].windows(2));
    pairs.any(|pair| matches!(pair, [Element::Word(choices), Element::Slot(..)] if choices.iter().any(|choice| **choice == *word)))
}

/// Things whose names change are filed under the empty word.
fn things_by_word(world: &World) -> FxHashMap<Box<str>, Vec<Id>> {
    let mut index: FxHashMap<Box<str>, Vec<Id>> = FxHashMap::default();
    for (id, thing) in world.things() {
        let plural = Some(&thing.plural_phrase).filter(|plural| !plural.is_empty());
        for word in thing
            .phrases
            .iter()
            .chain(plural)
            .flat_map(|own| own.split(' '))
        {
            let things = index.entry(word.into()).or_default();
            if things.last() != Some(&id) {
                things.push(id);
            }
        }
    }
    index
}
