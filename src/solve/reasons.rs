//! Says why a state cannot be won, in the author's words.

use super::blame::cause;
use super::model::{Model, ValueIndex};
use crate::engine::query::text;
use crate::engine::{Noun, Slot};
use crate::game::Game;
use crate::world::words::capitalised;
use crate::world::{Id, Pronoun, Quality, Stock, World};

/// The most parts of one reason.
const MOST_PARTS: usize = 4;

/// `game` is in the state `state`, and `visitable` says whether the player can still get to a room.
pub fn reason(
    model: &Model,
    game: &mut Game,
    state: &[ValueIndex],
    blamed: &[usize],
    visitable: impl Fn(Id) -> bool,
) -> String {
    let is_empty_pile = |variable: usize| {
        let own = &model.variables[variable];
        matches!(own.slot, Slot::Count(..)) && own.values[usize::from(state[variable])] == 0
    };
    let mut describer = Describer {
        model,
        game,
        visitable: &visitable,
    };
    let mut parts = Vec::new();
    for &variable in blamed {
        // Of a counted thing's piles, one that has some says more than one that has none.
        let says_more =
            |&other: &usize| cause(model, other) == cause(model, variable) && !is_empty_pile(other);
        if !(is_empty_pile(variable) && blamed.iter().any(says_more)) {
            parts.push(describer.fact(variable, state[variable]));
        }
    }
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
    model: &'a Model<'a>,
    game: &'a mut Game,
    visitable: &'a dyn Fn(Id) -> bool,
}

impl Describer<'_> {
    /// A clause which says that `variable` has `value`.
    fn fact(&mut self, variable: usize, value: ValueIndex) -> String {
        let model = self.model;
        let world = model.world;
        let slot = model.variables[variable].slot;
        let number = model.variables[variable].values[usize::from(value)];
        let shown = model.show(variable, value);
        let not = if number == 0 { "not " } else { "" };
        match slot {
            Slot::Holder(Id::PLAYER) => {
                let room = self.name(Noun::of(Id::from_number(number)));
                format!("the player is in {room}, and no win can be reached from there")
            }
            Slot::Holder(thing) => self.whereabouts(Noun::of(thing), Id::from_number(number)),
            Slot::Count(thing, Id::PLAYER) => format!("`count({})` is {shown}", world.label(thing)),
            Slot::Count(thing, holder) if number > 0 => self.whereabouts(
                Noun {
                    amount: number,
                    ..Noun::of(thing)
                },
                holder,
            ),
            Slot::Count(thing, holder) => format!(
                "`count({}, {})` is {shown}",
                world.label(thing),
                world.label(holder)
            ),
            Slot::Quality(room, Quality::Visited) => {
                format!("{} has {not}been visited", self.name(Noun::of(room)))
            }
            Slot::Quality(thing, quality) => {
                let word = quality.flag().map_or("", |flag| flag.primitive().name);
                format!("{} is {not}{word}", self.name(Noun::of(thing)))
            }
            Slot::Health(Id::PLAYER) => format!("the player's health is {shown}"),
            Slot::Fired(memory) | Slot::Scored(memory) => {
                let key = &world.memories[memory].key;
                let fired = if number == 0 {
                    "not fired"
                } else {
                    "fired, and fires only once"
                };
                format!("\"{key}\" has {fired}")
            }
            Slot::Question => "a question is waiting".into(),
            Slot::Alignment => "the exits have been drawn badly".into(),
            _ if model.is_timer(variable) => format!(
                "too few turns are left, with {} at {shown}",
                describe(slot, world)
            ),
            _ => format!("{} is {shown}", describe(slot, world)),
        }
    }

    fn whereabouts(&mut self, noun: Noun, holder: Id) -> String {
        let world = self.model.world;
        let is_met = self
            .game
            .state()
            .get(world, Slot::Quality(noun.id, Quality::Met))
            != 0;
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
            _ if world.has(holder, Quality::Supporter) => format!("{thing} {is} on {outer}"),
            _ if !world.is_room(holder) => format!("{thing} {is} in {outer}"),
            _ if (self.visitable)(holder) => {
                format!("{thing} {is} left in {outer}, and cannot be had again")
            }
            _ => format!("{thing} {is} left in {outer}, which cannot be reached again"),
        }
    }

    /// A room's name, or a thing's with "the".
    fn name(&mut self, noun: Noun) -> String {
        let world = self.model.world;
        let name = self.game.inspector().read(|query| {
            if world.is_room(noun.id) {
                text::render(query, &world.entity(noun.id).name).map(|name| capitalised(&name))
            } else {
                text::stock(query, Stock::The, &[noun.into()])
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
        Slot::Turns => "`turns`".into(),
        Slot::Score => "`score`".into(),
        Slot::Load => "the number of things carried".into(),
        _ => "chance".into(),
    }
}
