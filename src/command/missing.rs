//! Supplies what a command leaves out, or asks for it.

use super::matching::Fit;
use super::parse::Understood;
use super::{ParseError, Parser, Token, extent};
use crate::engine::query::{sight, text};
use crate::engine::{Action, Flow, Noun, Sense};
use crate::world::VerbId;
use crate::world::{Access, Element, Pattern, Role, Stock};

/// A command that stops short of a slot.
#[derive(Clone, Debug)]
pub struct Unfinished {
    pub question: String,
    /// Where the command ends in the line, and the words that go between that and the answer.
    pub end: usize,
    pub bridge: String,
    pub role: Role,
}

impl<'w> Parser<'_, 'w> {
    /// Fills `slot` if just one thing at hand fits it.
    pub(super) fn infer(
        &mut self,
        action: &mut Action,
        slot: usize,
        notes: &mut Vec<String>,
    ) -> Flow<bool> {
        let mut only: Option<Noun> = None;
        for noun in self.sight()?.to_vec() {
            let is_at_hand = matches!(action.access[slot], Access::Seen | Access::Npc)
                || sight::perceives(&mut self.query, noun, Sense::Touch)?;
            if is_at_hand
                && noun.id != action.nouns[1 - slot].id
                && self.fits(action, slot, noun)?
                && only.replace(noun).is_some_and(|other| other.id != noun.id)
            {
                return Ok(false);
            }
        }
        let Some(noun) = only else { return Ok(false) };
        action.nouns[slot] = Noun { amount: 1, ..noun };
        let note = if slot == 0 {
            Stock::Inferred
        } else {
            Stock::InferredSecond
        };
        let joint = action
            .verb
            .map(|verb| self.joint_before_second(verb))
            .unwrap_or_default();
        notes.push(text::stock(
            &mut self.query,
            note,
            &[action.nouns[slot].into(), joint.into()][..slot + 1],
        )?);
        Ok(true)
    }

    /// The word, such as "with", that the verb's patterns put before the second noun.
    fn joint_before_second(&self, verb: VerbId) -> &'w str {
        let world = self.query.world;
        let mut pairs = world.verbs[verb]
            .patterns
            .iter()
            .flat_map(|&pattern| world.grammar.patterns[pattern].elements.windows(2));
        pairs
            .find_map(|pair| {
                if let [Element::Word(words), Element::Slot(Role::Second, _)] = pair {
                    Some(&*words[0])
                } else {
                    None
                }
            })
            .unwrap_or_default()
    }

    /// Infers the slot that the player left out, or complains with the question that asks for it.
    pub(super) fn finish(
        &mut self,
        tokens: &[Token],
        pattern: &Pattern,
        fit: &Fit,
        action: &mut Action,
        notes: &mut Vec<String>,
    ) -> Understood<()> {
        let slots = pattern.elements.iter().enumerate().skip(fit.matched);
        let mut missing = slots.filter_map(|(at, element)| {
            if let Element::Slot(role, _) = element {
                Some((at, *role))
            } else {
                None
            }
        });
        let Some((at, role)) = missing.next() else {
            return Ok(());
        };
        if at + 1 == pattern.elements.len()
            && matches!(role, Role::Noun | Role::Second)
            && self.infer(action, role as usize, notes)?
        {
            return Ok(());
        }
        let mut so_far = Vec::new();
        for element in &pattern.elements[..at] {
            so_far.push(match element {
                Element::Word(words) => words[0].to_string(),
                Element::Slot(role @ (Role::Noun | Role::Second), _) => text::stock(
                    &mut self.query,
                    Stock::The,
                    &[action.nouns[*role as usize].into()],
                )?,
                Element::Slot(role, _) => tokens[fit.slots[*role as usize].clone()]
                    .iter()
                    .map(|token| &*token.word)
                    .collect::<Vec<_>>()
                    .join(" "),
            });
        }
        let asked = [
            so_far.join(" ").into(),
            (pattern.access(role) == Some(Access::Npc)).into(),
        ];
        let question = match role {
            Role::Direction => text::stock(&mut self.query, Stock::WhichWay, &asked[..1])?,
            Role::Number => text::stock(&mut self.query, Stock::HowMany, &asked[..1])?,
            _ => text::stock(&mut self.query, Stock::What, &asked)?,
        };
        Err(ParseError::Unfinished(Unfinished {
            question,
            end: extent(tokens).end,
            bridge: so_far[fit.matched..].join(" "),
            role,
        }))
    }
}
