//! Writes an action as a command that a player could type.

use super::Parser;
use crate::engine::{Action, Flow, Noun};
use crate::world::{Element, Id, Pattern, Role};

impl Parser<'_, '_> {
    /// `action` in the first of its verb's patterns that has just its slots.
    pub fn spell(&mut self, action: &Action) -> Flow<Option<String>> {
        let world = self.engine.world;
        let patterns = action
            .verb
            .into_iter()
            .flat_map(|verb| &world.verbs[verb].patterns)
            .map(|&index| &world.grammar.patterns[index]);
        patterns
            .into_iter()
            .find(|pattern| has_the_slots_of(pattern, action))
            .map(|pattern| self.spell_as(action, pattern))
            .transpose()
    }

    pub fn spell_as(&mut self, action: &Action, pattern: &Pattern) -> Flow<String> {
        let mut text = String::new();
        for element in &pattern.elements {
            if !text.is_empty() {
                text.push(' ');
            }
            match element {
                Element::Word(words) => text.push_str(&words[0]),
                Element::Slot(role @ (Role::Noun | Role::Second), _) => {
                    self.spell_noun(action.nouns[*role as usize], &mut text)?
                }
                Element::Slot(Role::Direction, _) => {
                    text.extend(action.direction.map(|way| self.engine.world.words.direction_name(way)))
                }
                Element::Slot(Role::Number, _) => text.extend(action.number.map(|number| number.to_string())),
                Element::Slot(Role::Text, _) => text.extend(action.typed.as_deref()),
            }
        }
        Ok(text)
    }

    fn spell_noun(&mut self, noun: Noun, text: &mut String) -> Flow {
        if noun.id == Id::PLAYER {
            text.push_str(&self.engine.world.words.me);
            return Ok(());
        }
        if noun.amount != 1 {
            text.push_str(&format!("{} ", noun.amount));
        }
        text.push_str(&self.name_of(noun.id)?);
        Ok(())
    }
}

pub fn has_the_slots_of(pattern: &Pattern, action: &Action) -> bool {
    let filled = [
        (Role::Noun, action.nouns[0].id != Id::NOWHERE),
        (Role::Second, action.nouns[1].id != Id::NOWHERE),
        (Role::Direction, action.direction.is_some()),
        (Role::Number, action.number.is_some()),
        (Role::Text, action.typed.is_some()),
    ];
    filled.into_iter().all(|(role, is_filled)| pattern.access(role).is_some() == is_filled)
}
