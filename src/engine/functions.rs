//! The built-in functions of the script language, and those that stand as statements.

use super::{Engine, Flow, Sense, Value};
use crate::diagnostic::Problem;
use crate::world::{Direction, Function, Id, Quality};

impl Engine<'_> {
    /// The compiler has checked the number and the types of `arguments`.
    /// `count` never comes here: it names a slot, so [`Engine::source`] reads it.
    pub(super) fn function(&mut self, function: Function, arguments: &[Value]) -> Flow<Value> {
        let number = |index: usize| arguments[index].number();
        let id = |index: usize| arguments[index].id();
        let direction = |index: usize| Direction::from_number(number(index));
        Ok(match function {
            Function::Has => self.is_within(arguments[0].noun(), Id::PLAYER)?.into(),
            Function::Inside => self.is_within(arguments[0].noun(), id(1))?.into(),
            Function::Sees => self.perceives(super::Noun::of(id(0)), Sense::Sight)?.into(),
            Function::Visited => self.is(id(0), Quality::Visited).into(),
            Function::Holder => self.holder(arguments[0].noun()).into(),
            Function::Room => self.room_of(arguments[0].noun())?.into(),
            Function::Next => direction(1)
                .map_or(Ok(Id::NOWHERE), |way| self.next_room(id(0), way))?
                .into(),
            Function::WayTo => self.way_to(id(0))?.into(),
            Function::Opposite => direction(0).map(Direction::opposite).into(),
            Function::Chance => self.chance(number(0)).into(),
            Function::Random if number(0) > number(1) => {
                return self.fault(Problem::EmptyRange(number(0), number(1)));
            }
            Function::Random => {
                (number(0) + self.pick(number(0).abs_diff(number(1)) + 1) as i64).into()
            }
            Function::Min => number(0).min(number(1)).into(),
            Function::Max => number(0).max(number(1)).into(),
            Function::Cell => self
                .world
                .board(id(0))
                .and_then(|board| board.at(number(1), number(2)))
                .unwrap_or(Id::NOWHERE)
                .into(),
            Function::List => self
                .with_real_text(|engine| engine.looking(|engine| engine.list(id(0))))?
                .into(),
            Function::Exits => self.with_real_text(Self::exits_text)?.into(),
            Function::Topic => self
                .find_topic(id(0), arguments[1].text())?
                .is_some()
                .into(),
            Function::Talks => self.has_conversation(id(0))?.into(),
            _ => return self.procedure(function, arguments).map(|()| false.into()),
        })
    }

    fn procedure(&mut self, function: Function, arguments: &[Value]) -> Flow {
        let id = |index: usize| arguments[index].id();
        match function {
            Function::Travel => self.travel(Direction::from_number(arguments[0].number())),
            Function::Describe if self.library_speaks() => self.describe(true),
            Function::Converse => self.converse(id(0)),
            Function::Discuss => self.discuss(id(0), arguments[1].text()),
            Function::Hurt => self.hurt(arguments[0].noun(), arguments[1].number()),
            Function::Place => self.place_quietly(arguments[0].noun(), id(1)),
            Function::Scatter => self.scatter(arguments[0].number(), id(1), id(2)),
            Function::Clear => self.clear(id(0), id(1)),
            Function::Reset => self.reset(id(0)),
            _ => Ok(()),
        }
    }
}
