//! Orders given to people: `NPC, order` and `tell NPC to order`.

use super::parse::Understood;
use super::{Command, Line, ParseError, Parser, Token};
use crate::engine::Action;
use crate::world::Access;

impl Parser<'_, '_> {
    pub(super) fn order(
        &mut self,
        line: &Line,
        addressee: &[Token],
        order: &[Token],
    ) -> Understood<Command> {
        let known = &self.query.world.grammar.jobs;
        let mut action = Action {
            verb: Some(known.order),
            access: [Access::Npc, Access::Seen],
            typed: Some(line.typed(order).into()),
            ..Action::default()
        };
        if let Err(error) = self.nouns([addressee, &[]], &mut action) {
            let ParseError::Absence(tokens) = error else {
                return Err(error);
            };
            let absence = self.explain_absence(&tokens)?;
            let is_known = matches!(
                absence,
                ParseError::NotHere(_)
                    | ParseError::NoneHere(_)
                    | ParseError::UnknownNoun {
                        suggestion: Some(_),
                        ..
                    }
            );
            return Err(if is_known {
                absence
            } else {
                self.no_pattern(addressee, 0)?
            });
        }
        self.add_particulars(&mut action, line, order);
        Ok(Command::Act {
            actions: smallvec::smallvec![action],
            is_list: false,
            notes: Vec::new(),
        })
    }

    /// If `order` is a command, its direction and its noun come along in `action`. An order within it is only text.
    pub(super) fn add_particulars(&mut self, action: &mut Action, line: &Line, order: &[Token]) {
        if std::mem::replace(&mut self.is_in_an_order, true) {
            return;
        }
        if let Ok(Command::Act { actions, .. }) = self.command(line, order)
            && let Some(inner) = actions.first()
        {
            (action.direction, action.nouns[1], action.access[1]) =
                (inner.direction, inner.nouns[0], Access::Seen);
        }
        self.is_in_an_order = false;
    }
}
