//! Which things answer to the words that a player typed.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::tokens::{Token, TokenKind};
use super::{Parser, descriptions};
use crate::engine::query::text;
use crate::engine::{Context, Flow, Noun, Query};
use crate::world::words::{FunctionWord, Vocabulary, mentions, phrase};
use crate::world::{Id, Thing};

/// The most words that can name the owner of a thing.
const LONGEST_OWNER: usize = 4;

/// How well some words name a thing, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameMatch {
    /// They are among its words, as "brass" is for the brass lamp.
    Partial,
    /// They end with a head noun in another number, as "lamps" does.
    Inflected,
    /// They end with a head noun: the "lamp" of "brass lamp", or the "box" of "box of matches". For a pronoun, the thing
    /// is not the first that it stands for.
    Head,
    Whole,
}

/// A thing that a name could mean.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub noun: Noun,
    /// Whether it was named in the plural.
    pub is_plural: bool,
    pub name_match: NameMatch,
}

impl Candidate {
    /// A thing that was named in full, and in the singular.
    pub fn exact(noun: Noun) -> Candidate {
        Candidate {
            noun,
            is_plural: false,
            name_match: NameMatch::Whole,
        }
    }

    pub fn id(&self) -> Id {
        self.noun.id
    }
}

pub type Candidates = SmallVec<[Candidate; 4]>;

/// The things in scope that answer to all of `tokens`.
pub fn in_scope(parser: &mut Parser, tokens: &[Token]) -> Flow<Candidates> {
    let words = naming_words(tokens, &parser.query.world.words);
    let count = parser.scope()?.len();
    parser.query.spend(count * words.len().min(4))?;
    let mut candidates = Candidates::new();
    for index in 0..count {
        let noun = parser.scope()?[index];
        if let Some(candidate) = match_name(&mut parser.query, noun, &words)? {
            candidates.push(candidate);
        }
    }
    if candidates.is_empty() && words.len() > 1 {
        candidates = belongings(parser, &words)?;
    }
    if candidates.is_empty() && parser.is_lenient {
        for noun in parser.scope()?.to_vec() {
            candidates.extend(descriptions::match_loosely(
                &mut parser.query,
                noun,
                &words,
            )?);
        }
    }
    Ok(candidates)
}

/// The things in scope that `words` name by their owner, as in "the cook's apron". The apostrophe has been folded away.
fn belongings(parser: &mut Parser, words: &[&str]) -> Flow<Candidates> {
    let mut candidates = Candidates::new();
    let Some(last_of_owner) = words[..words.len() - 1]
        .iter()
        .take(LONGEST_OWNER)
        .rposition(|word| word.ends_with('s'))
    else {
        return Ok(candidates);
    };
    let (as_typed, name) = words.split_at(last_of_owner + 1);
    let mut owner = as_typed.to_vec();
    owner[last_of_owner] = owner[last_of_owner].strip_suffix('s').unwrap_or_default();
    for noun in parser.scope()?.to_vec() {
        let query = &mut parser.query;
        let Some(candidate) = match_name(query, noun, name)? else {
            continue;
        };
        let holder = Noun::of(query.holder(noun));
        if query.world.thing(holder.id).is_some()
            && (match_name(query, holder, &owner)?.is_some()
                || match_name(query, holder, as_typed)?.is_some())
        {
            candidates.push(candidate);
        }
    }
    Ok(candidates)
}

/// Those of the things or rooms in `ids` that answer to all of `tokens`.
pub fn among(query: &mut Query, ids: &[Id], tokens: &[Token]) -> Flow<Candidates> {
    let words = naming_words(tokens, &query.world.words);
    query.spend(ids.len())?;
    let mut candidates = Candidates::new();
    for &id in ids {
        candidates.extend(match_name(query, Noun::of(id), &words)?);
    }
    Ok(candidates)
}

/// Keeps only the candidates whose names match best.
pub fn keep_best_named(candidates: &mut Candidates) {
    let best = candidates
        .iter()
        .map(|candidate| candidate.name_match)
        .max();
    candidates.retain(|candidate| Some(candidate.name_match) == best);
}

/// The words of `tokens` that can name something. There are none in a run of words such as "the" and "and".
pub fn naming_words<'t>(tokens: &'t [Token], vocabulary: &Vocabulary) -> SmallVec<[&'t str; 4]> {
    let mut words: SmallVec<[&str; 4]> = SmallVec::new();
    for token in tokens {
        match (token.kind, token.function) {
            (_, Some(FunctionWord::Article | FunctionWord::Of)) => {}
            (TokenKind::Word, None) => words.push(&token.word),
            _ => words.extend(token.word.split(' ').filter(|word| !word.is_empty())),
        }
    }
    if tokens.iter().all(|token| token.function.is_some())
        && words.iter().all(|word| vocabulary.is_joint(word))
    {
        words.clear();
    }
    words
}

/// Whether the token at `index` is part of a known name, as in "salt and pepper" and "Dr. Moss", and so separates nothing.
pub fn is_inside_a_name(tokens: &[Token], index: usize, vocabulary: &Vocabulary) -> bool {
    if vocabulary.bonds.is_empty() {
        return false;
    }
    let word = |index: usize| tokens.get(index).map_or("", |token| &token.word);
    let are_bonded = |one: &str, next: &str| vocabulary.bonds.contains(&format!("{one} {next}"));
    let before = index.checked_sub(1).map_or("", word);
    let (own, after) = (word(index), word(index + 1));
    if tokens[index].is_punctuation() {
        !before.is_empty() && are_bonded(before, after)
    } else {
        (are_bonded(before, own) || are_bonded("", own)) && are_bonded(own, after)
    }
}

/// The name of a thing or a room, folded. A room's name, and one with a tag in it, are rendered afresh.
pub fn folded_name<'w>(query: &mut Query<'_, 'w>, id: Id) -> Flow<Cow<'w, str>> {
    let world = query.world;
    match world.phrases(id).first() {
        Some(name) if !name.is_empty() => Ok(Cow::Borrowed(name)),
        _ => Ok(phrase(&text::render(query, &world.entity(id).name)?).into()),
    }
}

/// A thing's declared plural, folded. It is empty if there is none.
fn folded_plural<'w>(query: &mut Query, thing: Option<&'w Thing>) -> Flow<Cow<'w, str>> {
    let Some(thing) = thing else {
        return Ok("".into());
    };
    match &thing.plural {
        Some(plural) if thing.plural_phrase.is_empty() => {
            Ok(phrase(&text::render(query, plural)?).into())
        }
        _ => Ok(Cow::Borrowed(&thing.plural_phrase)),
    }
}

/// `noun` as a candidate, if it answers to every one of `words`.
pub fn match_name(query: &mut Query, noun: Noun, words: &[&str]) -> Flow<Option<Candidate>> {
    let vocabulary = &query.world.words;
    let thing = query.world.thing(noun.id);
    let Some(last) = words.last() else {
        return Ok(None);
    };
    let name = folded_name(query, noun.id)?;
    if words == [&*name] {
        return Ok(Some(Candidate::exact(noun)));
    }
    let plural = folded_plural(query, thing)?;
    let aliases = query.world.phrases(noun.id).get(1..).unwrap_or_default();
    let phrases = || std::iter::once(&*name).chain(aliases.iter().map(|alias| &**alias));
    let own_words = || phrases().flat_map(|own| own.split(' '));
    let is_a_plural = |word| own_words().any(|own| vocabulary.is_plural_of(word, own));
    let is_a_singular =
        |word| own_words().any(|own| own.len() > 3 && vocabulary.is_plural_of(own, word));
    let mut is_plural = false;
    for word in words {
        if phrases().any(|own| mentions(own, word))
            || !vocabulary.elisions.is_empty()
                && own_words().any(|own| vocabulary.same_but_for_elision(own, word))
        {
            continue;
        }
        // Only the last word can gain or lose a plural ending.
        if mentions(&plural, word) || word == last && is_a_plural(word) {
            is_plural = true;
        } else if word != last || !is_a_singular(word) {
            return Ok(None);
        }
    }
    let has_head =
        |test: &dyn Fn(&str) -> bool| phrases().any(|own| head_nouns(own, vocabulary).any(test));
    let name_match = if is_whole_name(words, &name, vocabulary) {
        NameMatch::Whole
    } else if has_head(&|own| own == *last || vocabulary.same_but_for_elision(own, last)) {
        NameMatch::Head
    } else if has_head(&|own| vocabulary.same_word(own, last)) {
        NameMatch::Inflected
    } else {
        NameMatch::Partial
    };
    Ok(Some(Candidate {
        noun,
        is_plural,
        name_match,
    }))
}

/// Whether `words` are `name`, but for its articles and "of".
fn is_whole_name(words: &[&str], name: &str, vocabulary: &Vocabulary) -> bool {
    let is_significant = |word: &&str| {
        !matches!(
            vocabulary.meaning(word),
            Some(FunctionWord::Article | FunctionWord::Of)
        )
    };
    name.split(' ')
        .filter(is_significant)
        .eq(words.iter().copied())
}

/// The word that ends `name`, and each that stands before an "of" in it.
fn head_nouns<'n>(name: &'n str, vocabulary: &'n Vocabulary) -> impl Iterator<Item = &'n str> {
    let pairs = name.split(' ').zip(name.split(' ').skip(1));
    let before_of = pairs.filter(|(_, next)| vocabulary.meaning(next) == Some(FunctionWord::Of));
    name.rsplit(' ')
        .take(1)
        .chain(before_of.map(|(own, _)| own))
}
