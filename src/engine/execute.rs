//! Runs statements.

use super::evaluate::Source;
use super::{Action, Engine, Flow, Output, Slot, Stop, Trace, Value};
use crate::diagnostic::limits;
use crate::world::{
    Block, Direction, Expr, Id, Move, Quality, Reaction, Role, StatementKind, Stock,
};

impl Engine<'_> {
    /// Runs one of the world's own scripts, whose words no `report` replaces.
    pub(super) fn run(&mut self, script: &Block) -> Flow {
        if script.statements.is_empty() {
            return Ok(());
        }
        // The outermost script is not nested in any.
        if self.scripts > limits::DEPTH {
            return self.runaway("calls are nested");
        }
        let (hushed, said) = (
            std::mem::replace(&mut self.hushed, false),
            self.record.output.len(),
        );
        self.scripts += 1;
        let result = self.scoped(|engine| engine.block(script));
        self.scripts -= 1;
        self.hushed = hushed;
        self.record.eventful |= self.record.output.len() > said;
        result
    }

    pub(super) fn block(&mut self, block: &Block) -> Flow {
        let outer = self.locals.len();
        for statement in &block.statements {
            if self.record.quiet
                && self
                    .record
                    .shortcuts
                    .idle_statements
                    .contains(&statement.span)
            {
                continue;
            }
            self.blaming(statement.span, |engine| {
                engine.nested(|engine| engine.effect(&statement.kind))
            })?;
        }
        self.locals.truncate(outer);
        Ok(())
    }

    /// Whether a reaction has not retired, and its condition holds.
    pub fn is_ready(&mut self, reaction: &Reaction) -> Flow<bool> {
        Ok(!self.has_retired(reaction) && self.condition_holds(reaction)?)
    }

    pub(super) fn has_retired(&mut self, reaction: &Reaction) -> bool {
        reaction.once && self.store.get(Slot::Fired(reaction.memory as u32)) != 0
    }

    pub(super) fn condition_holds(&mut self, reaction: &Reaction) -> Flow<bool> {
        self.spend(1)?;
        self.blaming(reaction.span, |engine| engine.holds(&reaction.when))
    }

    /// Marks that a reaction has fired, and scores its points the first time.
    pub(super) fn remember(&mut self, reaction: &Reaction) {
        self.record.note(Trace::Reached(reaction.span));
        let memory = reaction.memory as u32;
        if reaction.once {
            self.store.set(Slot::Fired(memory), 1);
        }
        if reaction.points != 0 && self.store.get(Slot::Scored(memory)) == 0 {
            self.store.set(Slot::Scored(memory), 1);
            self.store.add(Slot::Score, reaction.points);
        }
    }

    pub(super) fn react(&mut self, reaction: &Reaction) -> Flow {
        self.remember(reaction);
        self.run(&reaction.body)
    }

    fn effect(&mut self, effect: &StatementKind) -> Flow {
        let world = self.world;
        match effect {
            StatementKind::Say(_) if !self.library_speaks() => Ok(()),
            StatementKind::Say(text) => self.words(text).and_then(|text| self.say(text)),
            StatementKind::Refuse(text) => Err(Stop::Refused(self.words(text)?.into())),
            StatementKind::ShowPicture(picture) => {
                self.emit(Output::Picture(world.pictures[*picture].clone()))
            }
            StatementKind::ShowBoard(board) => self.show_board(*board),
            StatementKind::Set { target, value } => self
                .value(value)
                .and_then(|value| self.assign(target, value)),
            StatementKind::Add {
                target,
                value,
                sign,
            } => self
                .number(value)
                .and_then(|amount| self.increase(target, amount * sign)),
            StatementKind::If(branches) => self
                .first_true(branches)?
                .map_or(Ok(()), |body| self.branch(body)),
            StatementKind::For {
                local,
                holder,
                body,
            } => self.each(*local, holder, body),
            StatementKind::Move(movement) => self.movement(movement),
            StatementKind::Try { verb, values } => self.attempt(*verb, values),
            StatementKind::Run(script) => self.run(&world.scripts[*script]),
            StatementKind::Ask(question) => {
                self.store.set(Slot::Question, *question as i64 + 1);
                world.questions[*question]
                    .say
                    .as_ref()
                    .map_or(Ok(()), |text| self.narrate(text))
            }
            StatementKind::End { ending, text } => {
                text.as_ref().map_or(Ok(()), |text| {
                    self.words(text).and_then(|text| self.say(text))
                })?;
                self.end(*ending)
            }
            StatementKind::Call(function, arguments) => self
                .values(arguments)
                .and_then(|arguments| self.function(*function, &arguments))
                .map(drop),
        }
    }

    pub(super) fn end(&mut self, ending: usize) -> Flow {
        self.store.set(Slot::Ending, ending as i64 + 1);
        self.store.set(Slot::Question, 0);
        Err(Stop::Ended)
    }

    fn branch(&mut self, body: &Block) -> Flow {
        self.record.note(Trace::Reached(body.span));
        self.block(body)
    }

    fn set_local(&mut self, local: usize, value: Value) {
        let at = self.base + local;
        if self.locals.len() <= at {
            self.locals.resize(at + 1, Value::Number(0));
        }
        self.locals[at] = value;
    }

    pub fn assign(&mut self, target: &Expr, value: Value) -> Flow {
        if let Expr::Local(local) = target {
            self.set_local(*local, value);
            return Ok(());
        }
        match (self.source(target)?, value) {
            (
                Source::Slot(Slot::Quality(Id::NOWHERE, _) | Slot::Prop(Id::NOWHERE, _))
                | Source::Value(_),
                _,
            ) => {}
            (Source::Slot(slot), Value::Text(text)) => {
                self.spend_on_text(text.len())?;
                self.store.set_text(slot, text);
            }
            (Source::Slot(Slot::Quality(thing, Quality::Worn)), worn) => {
                self.weighing(thing, |engine| {
                    engine
                        .store
                        .set(Slot::Quality(thing, Quality::Worn), worn.number())
                })
            }
            (Source::Slot(slot), value) => {
                let (least, most) = slot.bounds(self.world);
                self.change(slot, |engine| {
                    engine.store.set(slot, value.number().clamp(least, most))
                })?;
            }
        }
        Ok(())
    }

    fn increase(&mut self, target: &Expr, amount: i64) -> Flow {
        match self.source(target)? {
            Source::Slot(Slot::Prop(Id::NOWHERE, _)) => Ok(()),
            Source::Slot(slot) => self.change(slot, |engine| engine.store.add(slot, amount)),
            Source::Value(value) => {
                let most = limits::INTEGER;
                self.assign(target, (value.number() + amount).clamp(-most, most).into())
            }
        }
    }

    /// Makes a change to `slot`, with the checks and the bookkeeping that a count needs.
    fn change(&mut self, slot: Slot, change: impl FnOnce(&mut Self)) -> Flow {
        match slot {
            Slot::Count(_, Id::NOWHERE) => {}
            Slot::Count(thing, holder) => {
                self.destination(thing, holder)?;
                self.weighing(thing, change);
            }
            _ => change(self),
        }
        Ok(())
    }

    fn each(&mut self, local: usize, holder: &Expr, body: &Block) -> Flow {
        let holder = self.noun(holder)?.id;
        for thing in self.contents(holder)? {
            self.set_local(local, thing.into());
            self.branch(body)?;
        }
        Ok(())
    }

    fn movement(&mut self, movement: &Move) -> Flow {
        let amount = movement
            .amount
            .as_ref()
            .map(|amount| self.number(amount))
            .transpose()?;
        let mut thing = self.noun(&movement.thing)?;
        let from = movement
            .from
            .as_ref()
            .map(|from| self.noun(from))
            .transpose()?
            .map(|from| from.id);
        let to = self.noun(&movement.to)?.id;
        if self.world.has(thing.id, Quality::Counted) {
            let usual = if to == Id::NOWHERE && !thing.is_pile() {
                Id::PLAYER
            } else {
                thing.pile
            };
            (thing.pile, thing.amount) = (from.unwrap_or(usual), amount.unwrap_or(thing.amount));
        } else if from.is_some_and(|from| !self.is_in(thing.id, from))
            || amount.is_some_and(|amount| amount < 1)
        {
            return Ok(());
        }
        self.move_thing(thing, to)
    }

    fn attempt(&mut self, verb: usize, values: &[(Role, Expr)]) -> Flow {
        let mut action = Action {
            verb: Some(verb),
            access: self.world.verbs[verb].access,
            ..Action::default()
        };
        for (role, value) in values {
            match (role, self.value(value)?) {
                (Role::Noun | Role::Second, thing) => action.nouns[*role as usize] = thing.noun(),
                (Role::Direction, direction) => {
                    action.direction = Direction::from_number(direction.number())
                }
                (Role::Number, number) => action.number = Some(number.number()),
                (Role::Text, text) => action.typed = Some(text.text().into()),
            }
        }
        for slot in 0..2 {
            let noun = action.nouns[slot];
            if self.world.has(noun.id, Quality::Counted) && !noun.is_pile() {
                let Some(pile) = self.likeliest_pile(&action, slot)? else {
                    return self.refuse(Stock::CannotSee, &[noun.into()]);
                };
                action.nouns[slot].pile = pile;
            }
        }
        self.perform(action).map(drop)
    }
}
