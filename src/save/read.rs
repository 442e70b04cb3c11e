//! Restores a save: fits it to the world as it is now, and rejects one that cannot be a valid state.

use super::changes::{Changes, quoted};
use super::edits::Edits;
use super::format::{FORMAT, Save};
use super::{
    Damage, ParserMemory, Rejection, knowledge, locks, piles, places, reactions, time, values,
    variations,
};
use crate::diagnostic::limits;
use crate::engine::{Slot, State};
use crate::world::{Id, Quality, World};

pub struct Restored {
    pub state: State,
    pub parser_memory: ParserMemory,
    pub changes: Changes,
}

pub fn read(world: &World, json: &str) -> Result<Restored, Rejection> {
    let save = parse(json.trim_start_matches('\u{feff}'))?;
    if save.game != world.settings.id {
        return Err(Rejection::Foreign(quoted(&save.game)));
    }
    let Ok(generator) = u64::from_str_radix(&save.chance, 16) else {
        return Err(Damage::NoChance.into());
    };
    if save
        .entities
        .get("player")
        .is_none_or(|player| player.place.is_none())
    {
        return Err(Damage::NoPlayer.into());
    }
    let edits = Edits::new(world, &save);
    let mut draft = Draft {
        world,
        state: State::default(),
        changes: Changes::default(),
    };
    draft.state.set(world, Slot::Generator, generator as i64);

    values::restore(&edits, &mut draft);
    time::restore(&edits, &mut draft);
    knowledge::restore(&edits, &mut draft);
    variations::restore(&edits, &mut draft);
    reactions::restore(&edits, &mut draft);
    let placer = places::restore(&edits, &mut draft)?;
    piles::restore(&edits, &placer, &mut draft);
    places::make_room_on_board(&edits, &placer, &mut draft);
    locks::restore(&edits, &mut draft);
    draft.finish(save.alignment)?;

    Ok(Restored {
        state: draft.state,
        parser_memory: values::parser_memory(&edits),
        changes: draft.changes,
    })
}

fn parse(json: &str) -> Result<Save, Rejection> {
    #[derive(serde::Deserialize)]
    struct Version {
        format: u64,
    }
    if json.len() > limits::SOURCE_BYTES {
        return Err(Damage::TooLarge.into());
    }
    let damage = |error: serde_json::Error| {
        if !json.trim_start().starts_with('{') {
            Damage::NotASave
        } else if error.is_eof() {
            Damage::CutShort
        } else if json.contains("\"game\"") && json.contains("\"chance\"") {
            Damage::Garbled
        } else {
            Damage::NotASave
        }
    };
    match serde_json::from_str(json).map_err(damage)? {
        Version { format: FORMAT } => Ok(serde_json::from_str(json).map_err(damage)?),
        Version { format: 0 } => Err(Damage::NoFormat.into()),
        Version { format } => Err(Rejection::Newer(format)),
    }
}

/// The state that a restore is building, and how it differs from the save.
pub(super) struct Draft<'w> {
    world: &'w World,
    pub state: State,
    pub changes: Changes,
}

impl Draft<'_> {
    /// Sets a slot, within its bounds.
    pub fn set(&mut self, slot: Slot, value: i64) {
        let (least, most) = slot.bounds(self.world);
        self.state.set(self.world, slot, value.clamp(least, most));
    }

    pub fn get(&self, slot: Slot) -> i64 {
        self.state.get(self.world, slot)
    }

    pub fn is(&self, id: Id, quality: Quality) -> bool {
        self.get(Slot::Quality(id, quality)) != 0
    }

    pub fn place_of(&self, thing: Id) -> Id {
        Id::from_number(self.get(Slot::Holder(thing)))
    }

    /// `id`, and each holder around it out to a room or `nowhere`. It stops short past the limit on nesting.
    pub fn outwards_from(&self, id: Id) -> impl Iterator<Item = Id> {
        let holder = |&inner: &Id| self.world.thing(inner).map(|_| self.place_of(inner));
        std::iter::successors(Some(id), holder).take(limits::DEPTH + 2)
    }

    /// The last of [`Draft::outwards_from`].
    pub fn outermost(&self, id: Id) -> Id {
        self.outwards_from(id).last().unwrap_or(id)
    }

    /// Whether `thing` is the player, or has the player in it at any depth.
    pub fn holds_player(&self, thing: Id) -> bool {
        self.outwards_from(Id::PLAYER).any(|holder| holder == thing)
    }

    /// Records that the save's `label` cannot be used in this world.
    pub fn drop_entity(&mut self, edits: &Edits, label: &str) {
        self.changes.drop_name(label);
        self.changes.gone.extend(edits.name_of_missing(label));
    }

    /// Checks the state as a whole, and sets the slots that depend on others.
    fn finish(&mut self, alignment: i64) -> Result<(), Rejection> {
        let world = self.world;
        if world.max_health(Id::PLAYER) > 0
            && self.get(Slot::Health(Id::PLAYER)) == 0
            && self.get(Slot::Ending) == 0
        {
            return Err(Damage::DeadPlayer.into());
        }
        let room = self.outermost(Id::PLAYER);
        if self.changes.moved_player {
            self.set(Slot::Quality(room, Quality::Visited), 1);
            self.set(Slot::Previous, 0);
        }
        let tables = world.exit_tables(room).len().max(1);
        self.set(Slot::Alignment, alignment.min(tables as i64 - 1));
        if world.settings.carry_limit.is_some() {
            let held = self.state.contents(world, Id::PLAYER);
            let carried = held
                .iter()
                .filter(|&&id| !self.is(id, Quality::Worn) && !self.is(id, Quality::Part))
                .count();
            self.set(Slot::Load, carried as i64);
        }
        self.state.forget_history();
        Ok(())
    }
}
