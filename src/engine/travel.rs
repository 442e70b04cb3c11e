//! Exits, doors and arrivals.

use super::{Action, Engine, Flow, Noun, Slot, Trace};
use crate::world::{Direction, Id, Quality, Stock, Template, Way};

pub(super) const ENDLESS_ARRIVALS: &str = "arrivals lead to arrivals";

/// What lies in one direction from a room.
enum Passage<'w> {
    Open(Id, Option<&'w Way>),
    Barred(&'w Template),
    Wall,
    Edge,
    None,
}

impl<'w> Engine<'w> {
    /// The ways to try. A drawn alignment counts only while the player is in the room.
    fn ways(&mut self, room: Id, direction: Direction) -> Flow<Option<&'w [Way]>> {
        let world = self.world;
        let Some(declared) = world.room(room) else {
            return Ok(None);
        };
        let drawn = match declared.alignment {
            Some(alignment) if self.here()? == room => {
                world.alignments[alignment].get(self.store.get(Slot::Alignment) as usize)
            }
            _ => None,
        };
        Ok(drawn
            .and_then(|exits| exits.get(direction))
            .or_else(|| declared.exits.get(direction)))
    }

    fn passage(&mut self, room: Id, direction: Direction) -> Flow<Passage<'w>> {
        let Some(ways) = self.ways(room, direction)? else {
            return Ok(self.step_on_board(room, direction));
        };
        for way in ways {
            if way.when.is_none()
                || self.blaming(way.span, |engine| {
                    engine.call("exits are nested", |engine| engine.holds(&way.when))
                })?
            {
                return Ok(match (way.to, &way.say) {
                    (Id::NOWHERE, Some(refusal)) => Passage::Barred(refusal),
                    _ => Passage::Open(way.to, Some(way)),
                });
            }
        }
        Ok(ways
            .iter()
            .find_map(|way| way.otherwise.as_ref())
            .map_or_else(|| self.step_on_board(room, direction), Passage::Barred))
    }

    fn step_on_board(&self, room: Id, direction: Direction) -> Passage<'w> {
        let Some(cell) = self
            .world
            .cell(room)
            .filter(|cell| cell.board.allows(direction))
        else {
            return Passage::None;
        };
        match cell.neighbour(direction) {
            Some(next) if cell.board.is_wall(next) => Passage::Wall,
            Some(next) => Passage::Open(next, None),
            None => Passage::Edge,
        }
    }

    /// Where `direction` leads from `room` now, doors aside; or `nowhere`.
    pub fn next_room(&mut self, room: Id, direction: Direction) -> Flow<Id> {
        Ok(
            if let Passage::Open(to, _) = self.passage(room, direction)? {
                to
            } else {
                Id::NOWHERE
            },
        )
    }

    /// The direction from here to a neighbouring room, or through a door.
    pub(super) fn way_to(&mut self, target: Id) -> Flow<Option<Direction>> {
        let here = self.here()?;
        self.direction_between(here, |world, to| {
            to == target || world.door(here, to) == Some(target)
        })
    }

    pub(super) fn direction_between(
        &mut self,
        from: Id,
        is_target: impl Fn(&crate::world::World, Id) -> bool,
    ) -> Flow<Option<Direction>> {
        for direction in Direction::ALL {
            let leads_there = match self.ways(from, direction)? {
                Some(ways) => ways
                    .iter()
                    .any(|way| way.to != Id::NOWHERE && is_target(self.world, way.to)),
                None => {
                    matches!(self.step_on_board(from, direction), Passage::Open(to, _) if is_target(self.world, to))
                }
            };
            if leads_there {
                return Ok(Some(direction));
            }
        }
        Ok(None)
    }

    /// The directions that the player can tell lead somewhere, each with where, unless that is a secret.
    pub fn known_exits(&mut self, room: Id) -> Flow<Vec<(Direction, Option<Id>)>> {
        let tables = self.world.exit_tables(room);
        let mut exits = Vec::new();
        for direction in Direction::ALL {
            if tables.iter().any(|table| table.get(direction).is_some()) {
                exits.push((direction, None));
                continue;
            }
            match self.looking(|engine| engine.passage(room, direction))? {
                Passage::Open(to, _) => exits.push((direction, Some(to))),
                Passage::Barred(_)
                    if self
                        .ways(room, direction)?
                        .into_iter()
                        .flatten()
                        .any(|way| way.to != Id::NOWHERE) =>
                {
                    exits.push((direction, None))
                }
                _ => {}
            }
        }
        Ok(exits)
    }

    pub fn exits_text(&mut self) -> Flow<String> {
        let here = self.here()?;
        let names: Vec<String> = self
            .known_exits(here)?
            .into_iter()
            .map(|(direction, _)| self.world.words.direction_name(direction).into())
            .collect();
        self.join(&names, Stock::ListAnd)
    }

    /// The stock `go`.
    pub(super) fn travel(&mut self, direction: Option<Direction>) -> Flow {
        let (world, here) = (self.world, self.here()?);
        let Some(direction) = direction else {
            return self.refuse(Stock::NoWay, &[]);
        };
        match self.passage(here, direction)? {
            Passage::Open(to, way) => self.pass(here, to, way),
            Passage::Barred(refusal) => self.refuse_with(refusal),
            Passage::Wall => self.refuse(Stock::Blocked, &[]),
            Passage::Edge => match world
                .cell(here)
                .and_then(|cell| cell.board.on_edge.as_ref())
            {
                Some(script) => self.run(script),
                None => self.refuse(Stock::Blocked, &[]),
            },
            Passage::None
                if direction == Direction::Outside && self.store.carrier(Id::PLAYER).is_some() =>
            {
                self.perform(Action::new(world.grammar.jobs.get_out, Noun::NONE))
                    .map(drop)
            }
            Passage::None => self.refuse(Stock::NoWay, &[]),
        }
    }

    fn pass(&mut self, from: Id, to: Id, way: Option<&Way>) -> Flow {
        let Some(mover) = self.mover()? else {
            return Ok(());
        };
        let is_open = self
            .world
            .door(from, to)
            .map_or(Ok(true), |door| self.open_door(door))?;
        if !is_open || self.here()? != from {
            return Ok(());
        }
        if let Some(text) = way.and_then(|way| way.say.as_ref()) {
            self.narrate(text)?;
        }
        self.library_speaks();
        self.arrive(mover, to)
    }

    /// What travels: the player, or the vehicle that they are in. There is none if getting out went another way.
    fn mover(&mut self) -> Flow<Option<Id>> {
        let mut mover = Id::PLAYER;
        while let Some(holder) = self.store.carrier(mover) {
            if self.world.has(holder, Quality::Vehicle) {
                mover = holder;
            } else if mover != Id::PLAYER {
                break;
            } else if !self.world.settings.implicit_actions {
                return self.refuse(Stock::StillInside, &[holder.into()]);
            } else {
                self.implicitly(
                    Stock::FirstLeaving,
                    Action::new(self.world.grammar.jobs.get_out, Noun::of(holder)),
                    true,
                )?;
                if self.is_in(Id::PLAYER, holder) {
                    return Ok(None);
                }
            }
        }
        Ok(Some(mover))
    }

    /// Whether the door is open, once it has been opened if need be.
    fn open_door(&mut self, door: Id) -> Flow<bool> {
        if self.is(door, Quality::Open)
            || !self.store.test(
                Slot::Holder(door),
                crate::world::Comparison::Equal,
                Id::SPREAD.number(),
            )
        {
            return Ok(true);
        }
        if self.is(door, Quality::Locked) {
            return self.refuse(Stock::DoorLocked, &[door.into()]);
        }
        if !self.world.settings.implicit_actions {
            return self.refuse(Stock::DoorClosed, &[door.into()]);
        }
        // A door on the way out can be found by feel, so its reach is not checked.
        self.implicitly(
            Stock::FirstOpening,
            Action::new(self.world.grammar.jobs.open, Noun::of(door)),
            false,
        )?;
        Ok(self.is(door, Quality::Open))
    }

    /// Whether a door that is still in place bars the way between two rooms.
    pub fn is_shut(&mut self, from: Id, to: Id) -> bool {
        self.world
            .door(from, to)
            .is_some_and(|door| !self.is(door, Quality::Open) && self.is_in(door, from))
    }

    /// Moves the player, or what they are in, to `to`, with all that an arrival brings.
    pub(super) fn arrive(&mut self, mover: Id, to: Id) -> Flow {
        if self.opening {
            return self.put(Noun::of(mover), to);
        }
        self.arrivals += 1;
        let result = self.call(ENDLESS_ARRIVALS, |engine| {
            let (world, from) = (engine.world, engine.here()?);
            world
                .room(from)
                .map_or(Ok(()), |room| engine.run(&room.on_leave))?;
            engine.destination(mover, to)?;
            engine.put(Noun::of(mover), to)?;
            engine.store.set(Slot::Previous, from.number());
            engine.enter()
        });
        self.arrivals -= 1;
        result
    }

    /// The second half of an arrival, once the player is there.
    pub(super) fn enter(&mut self) -> Flow {
        let room = self.here()?;
        let Some(declared) = self.world.room(room) else {
            return self.immovable(Id::PLAYER, room);
        };
        self.draw_alignment(room);
        self.describe(false)?;
        self.visit(room);
        self.run(&declared.on_enter)
    }

    /// What must be true of a room that the player is in, however they came there.
    pub(super) fn settle_in(&mut self, room: Id) {
        self.draw_alignment(room);
        self.visit(room);
    }

    fn draw_alignment(&mut self, room: Id) {
        if !self.world.alignments.is_empty() {
            let drawn = self.pick(self.world.exit_tables(room).len() as u64);
            self.store.set(Slot::Alignment, drawn as i64);
        }
    }

    fn visit(&mut self, room: Id) {
        self.record.note(Trace::Entered(room));
        self.store.set(Slot::Quality(room, Quality::Visited), 1);
    }
}
