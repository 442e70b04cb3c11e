//! Reads a rule's `on`: a verb id, and values for its slots.

use super::checker::Checker;
use super::resolve::Sort;
use crate::diagnostic::{Problem, did_you_mean};
use crate::source::{Text, syntax};
use crate::world::words::{lower, phrase};
use crate::world::{Direction, Role, Trigger, VerbId};

const JOINING_WORDS: [&str; 12] = [
    "to", "in", "on", "with", "at", "the", "from", "about", "up", "off", "into", "onto",
];

impl Checker<'_> {
    /// The verb with the id `name`, which rules and `try` can use.
    pub fn verb(&mut self, name: &Text) -> Option<VerbId> {
        let Some(verb) = self.names.verbs.get(name) else {
            let typed = self
                .world
                .grammar
                .by_first_word
                .get(&*lower(name))
                .into_iter()
                .flatten();
            let mut ids: Vec<String> = typed
                .map(|&(_, pattern)| {
                    format!(
                        "`{}`",
                        self.world.verbs[self.world.grammar.patterns[pattern].verb].id
                    )
                })
                .collect();
            ids.sort();
            ids.dedup();
            let hint = match Direction::parse(name) {
                Some(direction) => format!("did you mean `go {}`?", direction.id()),
                None if !ids.is_empty() => format!(
                    "did you mean {}? A rule names a verb by its id",
                    ids.join(" or ")
                ),
                None => did_you_mean(name, self.names.verbs.ids()).unwrap_or_else(|| {
                    format!("declare it: `[verbs.{}]`, with its `patterns`", name.value)
                }),
            };
            return self.fail(
                Problem::Unknown {
                    kind: "verb",
                    name: name.value.clone(),
                }
                .at(name.span)
                .hint(hint),
            );
        };
        match self.world.verbs[verb].game_command {
            Some(_) => self.fail(Problem::RuleOnGameCommand(name.value.clone()).at(name.span)),
            None => Some(verb),
        }
    }

    pub fn slots_hint(&self, verb: VerbId) -> String {
        let verb = &self.world.verbs[verb];
        let slot = |role: &Role| match role {
            Role::Noun | Role::Second => " THING",
            Role::Direction => " DIRECTION",
            Role::Number => " NUMBER",
            Role::Text => " TEXT",
        };
        format!(
            "the form is `{}{}`: ids only, with no words between them",
            verb.id,
            verb.roles.iter().map(slot).collect::<String>()
        )
    }

    pub fn trigger(&mut self, on: &Text) -> Option<Trigger> {
        let sources = &self.world.sources;
        let located = |word: &str| {
            let start = word.as_ptr().addr() - on.as_ptr().addr();
            Text {
                value: word.into(),
                span: syntax::part_of(on, start..start + word.len(), sources),
            }
        };
        let mut words = on.split_whitespace();
        let Some(name) = words.next().map(located) else {
            return self.fail(
                Problem::Missing {
                    owner: "`on`",
                    key: "a verb, or `*`",
                }
                .at(on.span),
            );
        };
        let verb = if *name == "*" {
            None
        } else {
            Some(self.verb(&name)?)
        };
        let mut roles = verb.map_or(&[Role::Noun, Role::Second, Role::Direction][..], |verb| {
            &self.world.verbs[verb].roles
        });
        let mut trigger = Trigger {
            verb,
            ..Trigger::default()
        };
        while let Some(word) = words.next().map(located) {
            let place = self.place_for(&word, roles);
            let Some((&role, later)) = roles.get(place..).and_then(<[Role]>::split_first) else {
                return self.fail(
                    Problem::NoSlot {
                        verb: name.value,
                        value: word.value,
                    }
                    .at(word.span)
                    .hint(verb.map(|verb| self.slots_hint(verb))),
                );
            };
            roles = later;
            match role {
                _ if *word == "*" => {}
                Role::Noun => trigger.noun = Some(self.entity(&word, Sort::Thing)?),
                Role::Second => trigger.second = Some(self.entity(&word, Sort::Thing)?),
                Role::Direction => trigger.direction = Some(self.direction(&word)?),
                Role::Number => {
                    let problem = Problem::Mismatch {
                        expected: "a number".into(),
                        found: format!("`{}`", word.value),
                    };
                    trigger.number = Some(
                        word.parse()
                            .ok()
                            .or_else(|| self.fail(problem.at(word.span)))?,
                    );
                }
                Role::Text => {
                    let own = self.words_of_text(&words.clone().collect::<Vec<_>>(), roles);
                    trigger.text = Some(text_value(&word, &mut words, own).into());
                }
            }
        }
        Some(trigger)
    }

    /// How many of the `rest` of the words unquoted text takes: all, unless the last is a thing for a `later` slot.
    fn words_of_text(&self, rest: &[&str], later: &[Role]) -> usize {
        let wants_a_thing = later
            .iter()
            .any(|role| matches!(role, Role::Noun | Role::Second));
        let is_thing = |word: &str| {
            word == "*"
                || self
                    .world
                    .find(word)
                    .is_some_and(|id| !self.world.is_room(id))
        };
        match rest {
            // The "to" of "say hello to guard" is left to be reported.
            [text @ .., last] if wants_a_thing && is_thing(last) => {
                text.len()
                    - text
                        .iter()
                        .rev()
                        .take_while(|word| ["to", "the"].contains(word))
                        .count()
            }
            _ => rest.len(),
        }
    }

    /// Which of `roles` the word is for. That is the next one, unless the word plainly suits a later.
    fn place_for(&self, word: &str, roles: &[Role]) -> usize {
        let suits = |(place, role): (usize, &Role)| match role {
            _ if word == "*" => true,
            Role::Noun | Role::Second => self
                .world
                .find(word)
                .is_some_and(|id| !self.world.is_room(id)),
            Role::Direction => Direction::parse(word).is_some(),
            Role::Number => word.parse::<i64>().is_ok(),
            Role::Text => {
                !roles[..place].contains(&Role::Noun)
                    && (word.starts_with(['"', '\'']) || !roles[..place].contains(&Role::Second))
            }
        };
        roles
            .iter()
            .enumerate()
            .position(suits)
            .unwrap_or(if JOINING_WORDS.contains(&word) {
                roles.len()
            } else {
                0
            })
    }

    pub fn direction(&mut self, word: &Text) -> Option<Direction> {
        Direction::parse(word).or_else(|| {
            let ids = Direction::ALL.map(Direction::id);
            let hint = did_you_mean(word, ids)
                .unwrap_or_else(|| format!("the directions are {}", ids.join(", ")));
            self.fail(
                Problem::Unknown {
                    kind: "direction",
                    name: word.value.clone(),
                }
                .at(word.span)
                .hint(hint),
            )
        })
    }
}

/// The value for a text slot that starts with `first`: up to the closing quote, or else `own` more words.
fn text_value<'a>(first: &str, rest: &mut impl Iterator<Item = &'a str>, mut own: usize) -> String {
    let quote = first
        .chars()
        .next()
        .filter(|quote| ['"', '\''].contains(quote));
    let mut text = first.to_string();
    while quote.map_or(own > 0, |quote| text.len() == 1 || !text.ends_with(quote))
        && let Some(word) = rest.next()
    {
        text.extend([" ", word]);
        own = own.saturating_sub(1);
    }
    phrase(&text)
}
