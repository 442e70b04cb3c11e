//! A whole turn: the action, the passing of time, and the rollback when it is refused.

use super::{Action, Engine, Flow, Output, Slot, Stop, Trace, Verdict};
use crate::world::{Comparison, Ending, Id, Stock, World};

/// What became of a line of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// It was carried out.
    Done,
    /// It was understood and turned down. Nothing changed.
    Refused,
    /// The game has asked something, and the next line may answer it.
    Question,
    /// It fits no pattern, or names nothing at hand.
    NotUnderstood,
    /// The world has a mistake. The command was rolled back.
    Fault,
}

/// One part of the passing of time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tick {
    Wander(Id),
    Clock,
    Event(u32),
}

impl Tick {
    /// Step 4 of a turn: NPCs wander, the clock is read, and each event has its chance.
    pub fn all(world: &World) -> impl Iterator<Item = Tick> {
        let wandering = world.index.wanderers.iter().copied().map(Tick::Wander);
        wandering
            .chain([Tick::Clock])
            .chain((0..world.events.len() as u32).map(Tick::Event))
    }
}

impl Engine<'_> {
    /// Puts the player in the starting room, so that there is always a `here`.
    pub fn begin(&mut self) {
        let rooms = &self.world.settings.start;
        let drawn = self.pick(rooms.len() as u64) as usize;
        self.store.set(
            Slot::Holder(Id::PLAYER),
            rooms.get(drawn).map_or(0, |room| room.number()),
        );
    }

    /// The opening, after any questions: `on_start`, the intro and the first arrival.
    pub fn open(&mut self) -> Outcome {
        let settings = &self.world.settings;
        let outcome = self.transaction(|engine| {
            engine.opening = true;
            let started = engine.run(&settings.on_start);
            engine.opening = false;
            started?;
            if let Some(intro) = &settings.intro {
                engine.narrate(intro)?;
            }
            if !engine.record.output.is_empty() {
                engine.emit(Output::Gap)?;
            }
            engine.enter()?;
            engine.test_health().map(|()| true)
        });
        if outcome != Outcome::Done
            && let Ok(room) = self.here()
        {
            self.settle_in(room);
        }
        outcome
    }

    /// One command. Several `actions` are a list, and each rolls back on its own.
    pub fn act(&mut self, actions: &[Action], is_list: bool, elapsed: i64) -> Outcome {
        let is_free = actions
            .first()
            .and_then(|action| action.verb)
            .is_some_and(|verb| self.world.verbs[verb].free);
        self.transaction(|engine| {
            engine.turn(is_free, elapsed, |engine| match actions {
                [action] if !is_list => engine.perform(action.clone()).map(Some),
                _ => engine.perform_each(actions),
            })
        })
    }

    /// Answers the open question with one of its choices.
    pub fn answer(&mut self, question: usize, choice: usize, typed: &str, elapsed: i64) -> Outcome {
        let reaction = &self.world.questions[question].choices[choice].reaction;
        let action = Action {
            typed: Some(typed.into()),
            ..Action::default()
        };
        self.transaction(|engine| {
            engine.turn(false, elapsed, |engine| {
                engine.store.set(Slot::Question, 0);
                engine
                    .about(action.clone(), |engine| engine.react(reaction))
                    .map(|()| Some(action))
            })
        })
    }

    /// Runs `steps` as one change, all or nothing. They return whether anything was done.
    pub fn transaction(&mut self, steps: impl FnOnce(&mut Self) -> Flow<bool>) -> Outcome {
        let (mark, said) = (self.store.mark(), self.record.output.len());
        let score = if self.record.quiet {
            0
        } else {
            self.store.get(Slot::Score)
        };
        let result = match steps(self) {
            Ok(true) | Err(Stop::Ended) => self.conclude(said, score).map(|()| Outcome::Done),
            Ok(false) => Ok(Outcome::Refused),
            Err(stop) => Err(stop),
        };
        if !matches!(result, Ok(Outcome::Done)) {
            self.store.roll_back(mark);
            self.record.conversation = None;
        }
        result.unwrap_or_else(|stop| {
            self.record.output.truncate(said);
            self.stopped(stop)
        })
    }

    /// Tells the player why something stopped.
    pub fn stopped(&mut self, stop: Stop) -> Outcome {
        match stop {
            Stop::Ended => Outcome::Done,
            Stop::Refused(text) => self
                .say(text.into())
                .map_or_else(|stop| self.stopped(stop), |()| Outcome::Refused),
            Stop::Fault(fault) => {
                self.record.fault.get_or_insert(fault);
                Outcome::Fault
            }
        }
    }

    /// `deed` returns the action that events should see, or none if nothing was done.
    fn turn(
        &mut self,
        is_free: bool,
        elapsed: i64,
        deed: impl FnOnce(&mut Self) -> Flow<Option<Action>>,
    ) -> Flow<bool> {
        self.told_dark = !self.record.quiet && self.is_dark()?;
        if self.world.settings.time_limit.is_some() && elapsed > 0 {
            self.store.add(Slot::Elapsed, elapsed);
        }
        if !is_free {
            self.store.add(Slot::Turns, 1);
        }
        let Some(action) = deed(self)? else {
            return Ok(false);
        };
        self.test_health()?;
        self.notice_light()?;
        if !is_free && !self.record.shortcuts.defers_time {
            let before = self.store.mark();
            self.about(action, Self::pass_time)?;
            if self.store.mark() != before {
                self.notice_light()?;
            }
        }
        Ok(true)
    }

    fn perform_each(&mut self, actions: &[Action]) -> Flow<Option<Action>> {
        let mut last = None;
        for action in actions {
            let (mark, said) = (self.store.mark(), self.record.output.len());
            let label = self.stock(Stock::Each, &[action.nouns[0].into()])?;
            let result = match self.perform(action.clone()) {
                Ok(done) => {
                    last = Some(done);
                    self.test_health()
                }
                Err(Stop::Refused(text)) => {
                    self.store.roll_back(mark);
                    self.record.output.truncate(said);
                    self.say(text.into())
                }
                Err(stop) => Err(stop),
            };
            if let Some(Output::Text(first)) = self.record.output.get_mut(said) {
                first.insert_str(0, &label);
            }
            result?;
        }
        Ok(last)
    }

    fn pass_time(&mut self) -> Flow {
        Tick::all(self.world).try_for_each(|tick| self.tick(tick))
    }

    pub fn tick(&mut self, tick: Tick) -> Flow {
        match tick {
            Tick::Wander(npc) => self.wander(npc),
            Tick::Clock => self.test_clock(),
            Tick::Event(index) => self.try_event(index),
        }
    }

    fn try_event(&mut self, index: u32) -> Flow {
        let event = &self.world.events[index as usize];
        let verdict = match () {
            () if self.has_retired(event) => Verdict::Retired,
            () if !self.condition_holds(event)? => Verdict::ConditionFalse,
            () => Verdict::Fired,
        };
        self.record.note(Trace::Event(index, verdict));
        if verdict == Verdict::Fired {
            self.react(event).and_then(|()| self.test_health())
        } else {
            Ok(())
        }
    }

    fn test_clock(&mut self) -> Flow {
        let settings = &self.world.settings;
        let is_up = |limit: i64| {
            self.store.test(
                Slot::Elapsed,
                Comparison::GreaterOrEqual,
                limit.saturating_mul(1000),
            )
        };
        if !settings.time_limit.is_some_and(is_up) || self.store.get(Slot::TimedOut) != 0 {
            return Ok(());
        }
        self.store.set(Slot::TimedOut, 1);
        match &settings.on_timeout {
            Some(script) => self.run(script).and_then(|()| self.test_health()),
            None => self
                .tell(Stock::TimedOut, &[])
                .and_then(|()| self.end(Ending::LOSE)),
        }
    }

    fn test_health(&mut self) -> Flow {
        if self.world.max_health(Id::PLAYER) == 0
            || self
                .store
                .test(Slot::Health(Id::PLAYER), Comparison::Greater, 0)
        {
            return Ok(());
        }
        self.tell(Stock::Died, &[])?;
        self.end(Ending::LOSE)
    }

    /// Announces darkness, or shows the room, when the light has changed.
    fn notice_light(&mut self) -> Flow {
        if self.record.quiet || self.is_dark()? == self.told_dark {
            return Ok(());
        }
        (self.told_dark, self.record.eventful) = (!self.told_dark, true);
        if self.told_dark {
            self.tell(Stock::NowDark, &[])
        } else {
            self.describe(false)
        }
    }

    /// The words that close a turn: the board, the change in score, the ending.
    fn conclude(&mut self, said: usize, score_before: i64) -> Flow {
        if self.record.quiet {
            return Ok(());
        }
        self.draw_board_at(said)?;
        let gain = self.store.get(Slot::Score) - score_before;
        match self.ending() {
            Some(ending) => {
                let verdict = self.stock(if ending.won { Stock::Won } else { Stock::Lost }, &[])?;
                if !verdict.trim().is_empty() {
                    self.emit(Output::Gap)?;
                }
                self.say(verdict)
            }
            None if gain != 0 => self.tell(Stock::Scored, &[gain.into()]),
            None => Ok(()),
        }
    }
}

impl<'w> Engine<'w> {
    pub fn ending(&mut self) -> Option<&'w Ending> {
        self.world
            .endings
            .get((self.store.get(Slot::Ending) as usize).checked_sub(1)?)
    }
}
