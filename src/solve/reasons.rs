//! Says why a state cannot be won, in the author's words.

use super::play::{Path, Player};
use super::timers::Timers;
use crate::engine::query::text;
use crate::engine::{Noun, Slot, State};
use crate::game::Game;
use crate::world::words::capitalised;
use crate::world::{Id, Pronoun, Quality, ScenePhase, Stock, Type, World, written_time};

/// The most parts of one reason.
const MOST_PARTS: usize = 4;

/// A play that has come to a soft-lock, and what is known of why.
pub struct Stranding<'s> {
    pub path: &'s Path,
    /// The slots that would have to be otherwise.
    pub blamed: &'s [Slot],
    pub is_deadline: bool,
    /// Whether the player can still get to a room.
    pub can_visit: &'s dyn Fn(Id) -> bool,
}

pub fn reason(world: &crate::game::World, timers: &Timers, stranding: &Stranding) -> String {
    let Stranding { path, blamed, .. } = stranding;
    let earlier = &path.commands[..path.commands.len().saturating_sub(1)];
    let mut describer = Describer {
        world: &world.compiled,
        before: Player::after(world, &path.with_commands(earlier.to_vec())).snapshot(),
        game: Player::after(world, path).game,
        can_visit: stranding.can_visit,
    };
    if stranding.is_deadline {
        let timer = blamed.iter().find(|&&slot| timers.is_timer(slot));
        return match timer {
            Some(Slot::Time) => format!(
                "too little time is left, at {}",
                describer.value(Slot::Time)
            ),
            Some(&slot) => {
                let name = describe(slot, &world.compiled);
                format!(
                    "too few turns are left, with {name} at {}",
                    describer.value(slot)
                )
            }
            None => "too few turns are left".into(),
        };
    }
    // Of a counted thing's piles, one that has some says more than one that has none.
    let says_less = |&slot: &Slot| {
        let says_more = |&other: &Slot| {
            matches!((slot, other), (Slot::Count(own, _), Slot::Count(thing, _)) if own == thing)
                && describer.number(other) > 0
        };
        describer.number(slot) == 0 && blamed.iter().any(says_more)
    };
    let telling: Vec<Slot> = blamed
        .iter()
        .copied()
        .filter(|slot| !says_less(slot))
        .collect();
    let mut parts: Vec<String> = telling
        .into_iter()
        .map(|slot| describer.fact(slot))
        .collect();
    parts.dedup();
    if parts.len() > MOST_PARTS {
        let others = parts.split_off(MOST_PARTS - 1).len();
        parts.push(format!("{others} more things are amiss"));
    }
    if parts.is_empty() {
        "no win can follow from here".into()
    } else {
        parts.join(", and ")
    }
}

struct Describer<'a> {
    world: &'a World,
    /// The state before the last command.
    before: State,
    game: Game,
    can_visit: &'a dyn Fn(Id) -> bool,
}

impl Describer<'_> {
    fn number(&self, slot: Slot) -> i64 {
        self.game.state().get(self.world, slot)
    }

    /// What `slot` holds, as a script would write it.
    fn value(&self, slot: Slot) -> String {
        let number = self.number(slot);
        match slot.kind(self.world) {
            _ if slot == Slot::Time => written_time(number),
            Some(Type::Boolean) => (number != 0).to_string(),
            Some(Type::Text) => format!("\"{}\"", self.game.state().text(self.world, slot)),
            Some(Type::Thing) => self.world.label(Id::from_number(number)),
            _ => number.to_string(),
        }
    }

    /// A clause which says what `slot` holds.
    fn fact(&mut self, slot: Slot) -> String {
        let world = self.world;
        let (number, value) = (self.number(slot), self.value(slot));
        let not = if number == 0 { "not " } else { "" };
        let has_fallen = number < self.before.get(world, slot);
        let is = if has_fallen { "is down to" } else { "is" };
        match slot {
            Slot::Holder(Id::PLAYER) => {
                let room = self.name(Noun::of(Id::from_number(number)));
                format!("the player is in {room}, and no win can be reached from there")
            }
            Slot::Holder(thing) => self.whereabouts(Noun::of(thing), Id::from_number(number)),
            Slot::Count(thing, holder) => self.pile(thing, holder, has_fallen),
            Slot::Quality(room, Quality::Visited) => {
                format!("{} has {not}been visited", self.name(Noun::of(room)))
            }
            Slot::Quality(thing, Quality::Met) => {
                let knows = if number == 0 {
                    "does not know"
                } else {
                    "knows"
                };
                format!("the player {knows} of `{}`", world.label(thing))
            }
            Slot::Quality(thing, quality) => {
                let word = match quality {
                    Quality::Part => "fixed on",
                    Quality::Dark => "dark",
                    _ => quality.flag().map_or("", |flag| flag.primitive().name),
                };
                format!("{} is {not}{word}", self.name(Noun::of(thing)))
            }
            Slot::Health(Id::PLAYER) => format!("the player's health {is} {value}"),
            Slot::Fired(memory) | Slot::FiredFor(memory, _) | Slot::Scored(memory) => {
                let key = &world.memories[memory].key;
                let fired = if number == 0 {
                    "not fired"
                } else {
                    "fired, and fires only once"
                };
                format!("\"{key}\" has {fired}")
            }
            Slot::Question | Slot::Beneath(_) if number == 0 => "a question has gone by".into(),
            Slot::Question | Slot::Beneath(_) => "a question is waiting".into(),
            Slot::Alignment => "the exits have been drawn badly".into(),
            Slot::Time | Slot::Alarm(_) => format!("it is {}", self.value(Slot::Time)),
            Slot::Scene(scene) | Slot::Cued(scene) => {
                let phase = match self.number(Slot::Scene(scene)) {
                    phase if phase == ScenePhase::Waiting as i64 => "has not begun",
                    phase if phase == ScenePhase::Ended as i64 => "is over",
                    _ => "has begun",
                };
                format!("the scene `{}` {phase}", world.scenes[scene].id)
            }
            Slot::Step(npc) | Slot::Underway(npc) | Slot::Round(npc) => {
                let done = self.number(Slot::Step(npc));
                format!("`{}` is past step {done} of the schedule", world.label(npc))
            }
            Slot::Goal(npc) | Slot::Busy(npc) => {
                let goal = Id::from_number(self.number(Slot::Goal(npc)));
                format!("`{}.goal` is {}", world.label(npc), world.label(goal))
            }
            _ if slot.kind(world) == Some(Type::Integer) => {
                format!("{} {is} {value}", describe(slot, world))
            }
            _ => format!("{} is {value}", describe(slot, world)),
        }
    }

    fn pile(&mut self, thing: Id, holder: Id, has_fallen: bool) -> String {
        let amount = self.number(Slot::Count(thing, holder));
        if holder != Id::PLAYER && amount > 0 {
            let pile = Noun {
                amount,
                ..Noun::of(thing)
            };
            return self.whereabouts(pile, holder);
        }
        let name = if amount == 1 {
            &self.world.entity(thing).name
        } else {
            self.world.plural_name(thing)
        };
        let name = self
            .game
            .inspector()
            .read(|query| text::render(query, name).map(String::from));
        let name = name.unwrap_or_else(|_| self.world.label(thing));
        let left = if has_fallen { " left" } else { "" };
        match (holder, amount) {
            (Id::PLAYER, 0) => format!("the player has no {name}{left}"),
            (Id::PLAYER, _) if has_fallen => format!("the player has only {amount} {name} left"),
            (Id::PLAYER, _) => format!("the player has {amount} {name}"),
            _ => format!(
                "there are no {name}{left} in {}",
                self.name(Noun::of(holder))
            ),
        }
    }

    fn whereabouts(&mut self, noun: Noun, holder: Id) -> String {
        let world = self.world;
        let is_met = self.number(Slot::Quality(noun.id, Quality::Met)) != 0;
        let is_single = noun.amount == 1
            && world
                .thing(noun.id)
                .is_some_and(|thing| thing.pronoun != Pronoun::Them);
        let is = if is_single { "is" } else { "are" };
        let thing = self.name(noun);
        let outer = self.name(Noun::of(holder));
        match holder {
            Id::NOWHERE if is_met => format!("{thing} {is} gone for good"),
            Id::NOWHERE => format!("{thing} can no longer be had"),
            Id::PLAYER => format!("the player has {thing}"),
            _ if world.has(holder, Quality::Npc) => format!("{outer} has {thing}"),
            _ if world.has(holder, Quality::Supporter) => {
                format!("{thing} {is} on {outer}{}", self.lost_room_of(holder))
            }
            _ if !world.is_room(holder) => {
                format!("{thing} {is} in {outer}{}", self.lost_room_of(holder))
            }
            _ if !world.is_portable(noun.id) => format!("{thing} {is} in {outer}"),
            _ if (self.can_visit)(holder) => {
                format!("{thing} {is} left in {outer}, and cannot be had again")
            }
            _ => format!("{thing} {is} left in {outer}, which cannot be reached again"),
        }
    }

    /// Words that name the room of `holder`, if the player cannot get back there.
    fn lost_room_of(&mut self, holder: Id) -> String {
        let room = self
            .game
            .inspector()
            .read(|query| query.room_of(Noun::of(holder)));
        match room {
            Ok(room) if self.world.is_room(room) && !(self.can_visit)(room) => {
                format!(
                    ", in {}, which cannot be reached again",
                    self.name(Noun::of(room))
                )
            }
            _ => String::new(),
        }
    }

    /// A room's name, or a thing's with "the".
    fn name(&mut self, noun: Noun) -> String {
        let world = self.world;
        let name = self.game.inspector().read(|query| {
            if world.is_room(noun.id) {
                text::render(query, &world.entity(noun.id).name).map(|name| capitalised(&name))
            } else {
                text::stock(query, Stock::The, &[noun.into()]).map(String::from)
            }
        });
        name.unwrap_or_else(|_| world.label(noun.id))
    }
}

/// A slot as an author knows it.
pub fn describe(slot: Slot, world: &World) -> String {
    match slot {
        Slot::Var(var) => format!("`{}`", world.vars[var].id),
        Slot::Prop(thing, prop) => {
            format!("`{}.{}`", world.label(thing), world.props[prop].id)
        }
        Slot::Count(thing, _) => format!("the count of `{}`", world.label(thing)),
        Slot::Health(thing) => format!("`{}.health`", world.label(thing)),
        Slot::Route(thing) => format!("the step of `{}` on its route", world.label(thing)),
        Slot::SceneTurns(scene) => format!("`{}.turns`", world.scenes[scene].id),
        Slot::Time => "`time`".into(),
        Slot::Turns => "`turns`".into(),
        Slot::Score => "`score`".into(),
        Slot::Load => "the number of things carried".into(),
        _ => "chance".into(),
    }
}
