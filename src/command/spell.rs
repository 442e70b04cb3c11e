//! Writes an action as a command that a player could type.

use super::{Command, Line, Parser};
use crate::engine::{Action, Flow, Noun};
use crate::world::words::{FunctionWord, phrase};
use crate::world::{Element, Id, Pattern, Role, World};

/// Room for most commands.
const USUAL_BYTES: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Naming {
    Name,
    EveryWord,
    WithHolder,
}

impl Parser<'_, '_> {
    /// `action` in the first of its verb's patterns that has just its slots.
    pub fn spell(&mut self, action: &Action) -> Flow<Option<String>> {
        let pattern = patterns_for(action, self.query.world).next();
        pattern
            .map(|pattern| self.spell_as(action, pattern, Naming::Name, 0))
            .transpose()
    }

    /// Ways to write `action`, the plainest first, for when the parser might take one of them otherwise.
    pub fn spellings(&mut self, action: &Action) -> Flow<Vec<String>> {
        let world = self.query.world;
        let mut lines = Vec::new();
        for naming in [Naming::Name, Naming::EveryWord, Naming::WithHolder] {
            for pattern in patterns_for(action, world) {
                lines.push(self.spell_as(action, pattern, naming, 0)?);
            }
        }
        for pattern in patterns_for(action, world) {
            for synonym in 1..most_synonyms(pattern) {
                lines.push(self.spell_as(action, pattern, Naming::Name, synonym)?);
            }
            if let Some(typed) = &action.typed {
                let quoted = Action {
                    typed: Some(format!("\"{typed}\"").into()),
                    ..action.clone()
                };
                lines.push(self.spell_as(&quoted, pattern, Naming::Name, 0)?);
            }
        }
        if action.verb == Some(world.grammar.jobs.order) {
            let mut line = String::new();
            self.spell_noun(action.nouns[0], Naming::Name, &mut line)?;
            line.extend([", ", action.typed.as_deref().unwrap_or_default()]);
            lines.push(line);
        }
        Ok(lines)
    }

    /// The action that `text` is read as, if it is just one.
    pub fn sole_action(&mut self, text: &str) -> Flow<Option<Action>> {
        let line = Line::new(text, &self.query.world.words);
        let [sentence] = &self.sentences(&line)?[..] else {
            return Ok(None);
        };
        Ok(match self.parse(&line, sentence) {
            Ok(Command::Act { mut actions, .. }) if actions.len() == 1 => actions.pop(),
            _ => None,
        })
    }

    /// Whether `text` is read as `wanted` and nothing more.
    pub fn reads_as(&mut self, text: &str, wanted: &Action) -> bool {
        let Ok(Some(parsed)) = self.sole_action(text) else {
            return false;
        };
        let shape = |action: &Action| {
            let access = [0, 1]
                .map(|slot| (action.nouns[slot].id != Id::NOWHERE).then_some(action.access[slot]));
            (
                action.verb,
                action.nouns,
                access,
                action.direction,
                action.number,
                action.typed.as_deref().map(phrase),
            )
        };
        shape(&parsed) == shape(wanted)
    }

    /// Where the pattern has a choice of words, `synonym` picks one.
    fn spell_as(
        &mut self,
        action: &Action,
        pattern: &Pattern,
        naming: Naming,
        synonym: usize,
    ) -> Flow<String> {
        let mut text = String::with_capacity(USUAL_BYTES);
        for element in &pattern.elements {
            if !text.is_empty() {
                text.push(' ');
            }
            match element {
                Element::Word(words) => text.push_str(&words[synonym.min(words.len() - 1)]),
                Element::Slot(role @ (Role::Noun | Role::Second), _) => {
                    self.spell_noun(action.nouns[*role as usize], naming, &mut text)?
                }
                Element::Slot(Role::Direction, _) => text.extend(
                    action
                        .direction
                        .map(|way| self.query.world.words.direction_name(way)),
                ),
                Element::Slot(Role::Number, _) => {
                    text.extend(action.number.map(|number| number.to_string()))
                }
                Element::Slot(Role::Text, _) => text.extend(action.typed.as_deref()),
            }
        }
        Ok(text)
    }

    fn spell_noun(&mut self, noun: Noun, naming: Naming, text: &mut String) -> Flow {
        if noun.id == Id::PLAYER {
            text.push_str(&self.query.world.words.me);
            return Ok(());
        }
        if noun.amount != 1 {
            text.push_str(&format!("{} ", noun.amount));
        }
        let world = self.query.world;
        let phrases = world.thing(noun.id).map_or(&[][..], |thing| &thing.phrases);
        // A name that changes in play is last among its phrases as the thing's id, which does not.
        let name = phrases
            .first()
            .filter(|name| !name.is_empty())
            .or(phrases.last());
        match naming {
            Naming::EveryWord => text.push_str(
                phrases
                    .iter()
                    .rev()
                    .map(|phrase| &**phrase)
                    .collect::<Vec<_>>()
                    .join(" ")
                    .trim(),
            ),
            _ => text.extend(name.map(|name| &**name)),
        }
        if naming == Naming::WithHolder && noun.is_pile() && world.thing(noun.pile).is_some() {
            let from = world
                .words
                .meanings
                .iter()
                .filter(|(_, meaning)| **meaning == FunctionWord::From)
                .map(|(word, _)| word)
                .min();
            text.extend([" ", from.map_or("", |word| word), " "]);
            self.spell_noun(Noun::of(noun.pile), Naming::Name, text)?;
        }
        Ok(())
    }
}

fn most_synonyms(pattern: &Pattern) -> usize {
    let synonyms = |element: &Element| {
        if let Element::Word(words) = element {
            words.len()
        } else {
            0
        }
    };
    pattern.elements.iter().map(synonyms).max().unwrap_or(0)
}

/// The patterns of the action's verb that have just its slots, as written.
fn patterns_for<'w>(action: &Action, world: &'w World) -> impl Iterator<Item = &'w Pattern> {
    let places = action
        .verb
        .into_iter()
        .flat_map(|verb| &world.verbs[verb].patterns);
    places
        .map(|&index| &world.grammar.patterns[index])
        .filter(|pattern| has_the_slots_of(pattern, action))
}

fn has_the_slots_of(pattern: &Pattern, action: &Action) -> bool {
    let filled = [
        (Role::Noun, action.nouns[0].id != Id::NOWHERE),
        (Role::Second, action.nouns[1].id != Id::NOWHERE),
        (Role::Direction, action.direction.is_some()),
        (Role::Number, action.number.is_some()),
        (Role::Text, action.typed.is_some()),
    ];
    filled
        .into_iter()
        .all(|(role, is_filled)| pattern.access(role).is_some() == is_filled)
}
