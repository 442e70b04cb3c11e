//! Reads the command that one pattern gives, once it has been laid over the tokens.

use super::matching::{Fit, direction};
use super::parse::Understood;
use super::{Command, Line, ParseError, Parser, Token, extent};
use crate::engine::{Action, Nouns};
use crate::world::{GameCommand, Id, Pattern, Role};

impl Parser<'_, '_> {
    /// The command that `pattern` gives when laid over `tokens` as `fit`.
    pub(super) fn read(
        &mut self,
        line: &Line,
        tokens: &[Token],
        pattern: &Pattern,
        fit: &Fit,
    ) -> Understood<Command> {
        let world = self.query.world;
        let slot = |role: Role| &tokens[fit.slots[role as usize].clone()];
        let access = [Role::Noun, Role::Second].map(|role| {
            pattern
                .access(role)
                .unwrap_or(world.verbs[pattern.verb].access[role as usize])
        });
        let typed = Some(slot(Role::Text))
            .filter(|text| !text.is_empty())
            .map(|text| line.typed(text).into());
        let (direction, number) = (
            direction(slot(Role::Direction), &world.words),
            slot(Role::Number).first().and_then(Token::number),
        );
        let mut action = Action {
            verb: Some(pattern.verb),
            access,
            direction,
            number,
            typed,
            ..Action::default()
        };
        let (mut nouns, is_list) =
            self.nouns([slot(Role::Noun), slot(Role::Second)], &mut action)?;
        let mut notes = Vec::new();
        if fit.matched < pattern.elements.len() {
            // "give gem" is not the start of giving something to the gem.
            if action.nouns[1].id != Id::NOWHERE && self.is_odd(&action) {
                return Err(ParseError::Unexpected(extent(slot(Role::Second))));
            }
            self.finish(tokens, pattern, fit, &mut action, &mut notes)?;
        }
        match world.verbs[pattern.verb].game_command {
            Some(GameCommand::GoTo) => return self.place(slot(Role::Text)).map(Command::GoTo),
            Some(command) => {
                return Ok(Command::Game(command, line.typed(slot(Role::Text)).into()));
            }
            None => {}
        }
        if pattern.verb == world.grammar.jobs.order
            && action.nouns[1].id == Id::NOWHERE
            && action.direction.is_none()
        {
            self.add_particulars(&mut action, line, slot(Role::Text));
        }
        for unnamed in 0..2 {
            if action.nouns[unnamed].id == Id::NOWHERE
                && world.verbs[pattern.verb].fits[unnamed].is_some()
                && (unnamed == 0 || !is_list)
            {
                // What the player gets out of goes without saying.
                if self.infer(&mut action, unnamed, &mut notes)?
                    && pattern.verb == world.grammar.jobs.get_out
                {
                    notes.pop();
                }
            }
        }
        if nouns.is_empty() {
            nouns.push(action.nouns[0]);
        }
        Ok(Command::Act {
            actions: nouns
                .into_iter()
                .map(|noun| Action {
                    nouns: [noun, action.nouns[1]],
                    ..action.clone()
                })
                .collect(),
            is_list,
            notes,
        })
    }

    /// Resolves both nouns into `action`, each with the help of the other. The first may be a list.
    pub(super) fn nouns(
        &mut self,
        [first, second]: [&[Token]; 2],
        action: &mut Action,
    ) -> Understood<(Nouns, bool)> {
        let mut phrase = |tokens: &[Token]| {
            (!tokens.is_empty())
                .then(|| self.phrase(tokens))
                .transpose()
        };
        let (mut first, mut second) = (phrase(first)?, phrase(second)?);
        if let (Some(first), Some(second)) = (&mut first, &mut second) {
            first.adopt_exceptions(second);
            action.nouns[1] = second.sole().unwrap_or_default();
            action.nouns[0] = first.sole().unwrap_or_default();
        }
        // When the second noun is in doubt and the first is a list, the list waits: what fits it may depend on the second.
        let second_leads = first.as_ref().is_some_and(|first| first.is_several());
        let mut choose_second = |parser: &mut Self, action: &mut Action| match second
            .take()
            .map(|phrase| parser.choose(phrase, action, 1))
            .transpose()?
        {
            Some((nouns, _)) if nouns.len() > 1 => Err(ParseError::OneOnly),
            chosen => {
                action.nouns[1] = chosen.map_or(action.nouns[1], |(nouns, _)| nouns[0]);
                Ok(())
            }
        };
        if second_leads {
            choose_second(self, action)?;
        }
        let (nouns, is_list) = first
            .map(|phrase| self.choose(phrase, action, 0))
            .transpose()?
            .unwrap_or_default();
        action.nouns[0] = nouns.first().copied().unwrap_or_default();
        choose_second(self, action)?;
        Ok((nouns, is_list))
    }
}
