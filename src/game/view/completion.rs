//! Completes a half-typed word: to a verb at the start of a command, and after it to a thing at hand.

use std::sync::Arc;

use super::{Completion, Completions, things, wording};
use crate::engine::query::spoilers;
use crate::engine::{Flow, Query};
use crate::world::words::{FunctionWord, divides_words, fold, is_unspaced};
use crate::world::{Direction, Element, Role, World};

/// The words on offer at one moment of a game, as the game spells them.
pub struct Completer {
    world: Arc<World>,
    /// Those that can start a command.
    verbs: Vec<String>,
    /// Those that can follow.
    nouns: Vec<String>,
}

impl Completer {
    pub fn new(world: &Arc<World>, query: &mut Query) -> Flow<Completer> {
        let mut nouns = Vec::new();
        for thing in spoilers::known_things(query)? {
            for word in things::name(query, thing.one())?.split(divides_words) {
                if !world.words.is_joint(&fold(word)) {
                    nouns.push(word.to_string());
                }
            }
        }
        let (mut verbs, mut late_verbs) = (Vec::new(), Vec::new());
        for pattern in &world.grammar.patterns {
            if !pattern.has(Role::Noun) && !wording::is_common_knowledge(world, pattern) {
                continue;
            }
            // Some languages put the thing before the verb.
            let (list, elements) = match &pattern.elements[..] {
                [Element::Slot(Role::Noun | Role::Second, _), rest @ ..] => (&mut late_verbs, rest),
                all => (&mut verbs, all.get(..1).unwrap_or_default()),
            };
            for element in elements {
                if let Element::Word(synonyms) = element {
                    for word in synonyms {
                        list.push(wording::as_written(world, pattern, word).to_string());
                    }
                }
            }
        }
        if !late_verbs.is_empty() {
            verbs.extend_from_slice(&nouns);
            nouns.append(&mut late_verbs);
        }
        for direction in Direction::ALL {
            verbs.push(world.words.direction_name(direction).into());
            nouns.push(world.words.direction_name(direction).into());
        }
        Ok(Completer {
            world: world.clone(),
            verbs,
            nouns,
        })
    }

    /// Every word, folded.
    pub fn all_folded(&self) -> Completions {
        let folded = |words: &[String]| {
            let found = matching(words, "");
            found.iter().map(|word| fold(word).into()).collect()
        };
        Completions {
            verbs: folded(&self.verbs),
            nouns: folded(&self.nouns),
        }
    }

    /// What the last word of `line` could become. An empty one could become any.
    pub fn complete(&self, line: &str) -> Completion {
        let before = line.trim_end_matches(|letter| !divides_words(letter));
        let typed = &line[before.len()..];
        let whole = self.after(before.into(), typed);
        if !whole.words.is_empty() {
            return whole;
        }
        // An elided article, as in "l'eau", is no part of the name.
        if let Some((_, name)) = typed.rsplit_once(['\'', '’'])
            && !name.is_empty()
            && (self.world.words.elisions.iter())
                .any(|elision| **elision == fold(&typed[..typed.len() - name.len()]))
        {
            return self.after(line[..line.len() - name.len()].into(), name);
        }
        // The parser needs a space after a word even in a script that is written without any.
        for word in self.verbs.iter().chain(&self.nouns) {
            if let Some(rest) = typed.strip_prefix(word.as_str())
                && word.ends_with(is_unspaced)
            {
                let split = self.after(format!("{before}{word} "), rest);
                if !split.words.is_empty() {
                    return split;
                }
            }
        }
        whole
    }

    fn after(&self, before: String, typed: &str) -> Completion {
        let earlier = before.trim_end();
        let last_word = earlier.rsplit(divides_words).next().unwrap_or_default();
        let starts_command = earlier.is_empty()
            || earlier.ends_with(['.', ';', '!', '?', '。'])
            || self.world.words.meaning(&fold(last_word)) == Some(FunctionWord::Then);
        let words = if starts_command {
            &self.verbs
        } else {
            &self.nouns
        };
        Completion {
            words: matching(words, &fold(typed)),
            before,
        }
    }
}

/// Those of `words` that the folded `typed` could become, each once, in the order of their folded forms.
/// A name that is written without spaces can be typed from any letter, because its last part is often the noun.
fn matching(words: &[String], typed: &str) -> Vec<String> {
    let mut found: Vec<String> = Vec::new();
    for word in words {
        let folded = fold(word);
        let fits =
            folded.starts_with(typed) || typed.starts_with(is_unspaced) && folded.contains(typed);
        if fits
            && !folded.is_empty()
            && let Err(at) = found.binary_search_by(|other| fold(other).cmp(&folded))
        {
            found.insert(at, word.clone());
        }
    }
    found
}
