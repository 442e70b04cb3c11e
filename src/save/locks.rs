//! Undoes a lock that an edit has put between the player and what they had already reached, unless they can get its key.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::edition::roster_entry;
use super::edits::Edits;
use super::format::Trait;
use super::reachability;
use super::read::Draft;
use crate::engine::Slot;
use crate::world::{Id, Quality};

pub fn restore(edits: &Edits, draft: &mut Draft) {
    if !edits.layout_may_differ {
        return;
    }
    let walkable = OnceCell::new();
    let mut new_locks = FxHashSet::default();
    for (id, _) in edits.world.things() {
        if !draft.is(id, Quality::Locked) {
            continue;
        }
        if draft.is(id, Quality::Open) {
            resolve_open_and_locked(edits, draft, id);
        } else if is_new(edits, draft, id, &walkable) {
            new_locks.insert(id);
        }
    }
    let around_player: Vec<Id> = draft.outwards_from(Id::PLAYER).collect();
    for holder in around_player {
        if new_locks.remove(&holder) {
            unlock(draft, holder);
        }
    }
    if !new_locks.is_empty() {
        unlock_blocked_ways(edits, draft, &new_locks);
    }
}

fn unlock(draft: &mut Draft, id: Id) {
    draft.set(Slot::Quality(id, Quality::Locked), 0);
    draft.changes.unlocked.insert(id);
}

/// Mends a thing that is both open and locked. Unless a script did that, one of the two comes from an edit, and gives
/// way to the one that the player brought about.
fn resolve_open_and_locked(edits: &Edits, draft: &mut Draft, id: Id) {
    let Some(saved) = edits.saved(id) else { return };
    let is_scripted = || {
        let effects = edits.script_effects();
        effects.assigns(id, Quality::Open) || effects.assigns(id, Quality::Locked)
    };
    if saved.locked.is_some() {
        if saved.open.is_none() && !is_scripted() {
            draft.set(Slot::Quality(id, Quality::Open), 0);
        }
        return;
    }
    let is_lock_new = match edits.note(id) {
        Some(note) => !note.traits.contains(&Trait::Locked),
        None => !is_scripted(),
    };
    if is_lock_new {
        unlock(draft, id);
    }
}

/// Whether a lock, or the choice of its key, comes from an edit. `walkable` caches the result of [`walkable_rooms`].
fn is_new(edits: &Edits, draft: &Draft, id: Id, walkable: &OnceCell<FxHashSet<Id>>) -> bool {
    let world = edits.world;
    let Some(thing) = world.thing(id) else {
        return false;
    };
    let was_locked_in_play = edits.saved(id).is_some_and(|saved| saved.locked.is_some());
    if let Some(note) = edits.note(id) {
        let has_new_key = note
            .key
            .as_ref()
            .is_some_and(|key| edits.entity(key) != Some(thing.key));
        return has_new_key || !was_locked_in_play && !note.traits.contains(&Trait::Locked);
    }
    if edits.has_edition() {
        return edits.roster_has(roster_entry("symbol", &world.entity(id).id)) != Some(true);
    }
    // In a legacy save, a lock is new only if play cannot explain how the player or the key got past it.
    let effects = edits.script_effects();
    if was_locked_in_play || effects.assigns(id, Quality::Locked) && edits.saved(id).is_some() {
        return false;
    }
    if !world.has(id, Quality::Door) {
        let holds_its_key =
            edits.was_moved(thing.key) && draft.outwards_from(thing.key).any(|holder| holder == id);
        return !effects.puts_things_in(id) && (holds_its_key || draft.place_of(Id::PLAYER) == id);
    }
    // The player may have unlocked this door, and locked it again.
    if edits.saved(id).is_some() && edits.was_moved(thing.key) || effects.moves_player_anywhere {
        return false;
    }
    let walkable = walkable.get_or_init(|| walkable_rooms(edits, draft));
    thing
        .places
        .iter()
        .any(|room| draft.is(*room, Quality::Visited) && !walkable.contains(room))
}

/// The rooms that a player could have got to without passing a door that has been locked from the start.
fn walkable_rooms(edits: &Edits, draft: &Draft) -> FxHashSet<Id> {
    let was_ever_unlocked =
        |door: Id| !draft.is(door, Quality::Locked) || !edits.world.has(door, Quality::Locked);
    reachability::reachable_from(edits.world, reachability::origins(edits), |from, to| {
        edits.world.door(from, to).is_none_or(was_ever_unlocked)
    })
}

/// Searches outwards from the player, picking up keys. Whenever that stalls, it unlocks one new lock that is in the way.
fn unlock_blocked_ways(edits: &Edits, draft: &mut Draft, new_locks: &FxHashSet<Id>) {
    let mut search = Search::default();
    search.open(draft.outermost(Id::PLAYER));
    search.open(Id::PLAYER);
    let mut tried = 0;
    loop {
        search.run(edits, draft);
        let Some(&(lock, beyond)) = search.blocked.get(tried) else {
            return;
        };
        tried += 1;
        if !new_locks.contains(&lock) || search.opened.contains(&beyond) {
            continue;
        }
        if bars_earlier_progress(edits, draft, &search, lock, beyond) {
            unlock(draft, lock);
            search.open(beyond);
        }
    }
}

/// Whether `lock` keeps the player from a room that they have visited, from things that they put away, or from its own
/// key in a visited room. Any other new lock is a fair new puzzle.
fn bars_earlier_progress(
    edits: &Edits,
    draft: &Draft,
    search: &Search,
    lock: Id,
    beyond: Id,
) -> bool {
    let world = edits.world;
    let key = world.thing(lock).map_or(Id::NOWHERE, |thing| thing.key);
    let key_room = draft.outermost(key);
    let is_key_left_behind =
        draft.is(key_room, Quality::Visited) && !search.opened.contains(&key_room);
    let was_put_inside = |&id: &Id| {
        let count = Slot::Count(id, lock);
        edits.was_moved(id) || draft.get(count) > count.start(world)
    };
    draft.is(beyond, Quality::Visited)
        || is_key_left_behind
        || draft.state.contents(world, lock).iter().any(was_put_inside)
}

/// A search through rooms and holders together, so that it takes time in proportion to their number.
#[derive(Default)]
struct Search {
    /// The things that have been reached.
    reached: FxHashSet<Id>,
    /// The rooms and holders whose contents are reached too.
    opened: FxHashSet<Id>,
    pending: Vec<Id>,
    /// Each lock met, with the room or holder that it shuts.
    blocked: Vec<(Id, Id)>,
    /// For each key that has not been reached, the rooms and holders that it would open.
    waiting: FxHashMap<Id, Vec<Id>>,
}

impl Search {
    fn open(&mut self, holder: Id) {
        if self.opened.insert(holder) {
            self.pending.push(holder);
        }
    }

    fn run(&mut self, edits: &Edits, draft: &Draft) {
        let world = edits.world;
        while let Some(holder) = self.pending.pop() {
            for &thing in draft.state.contents(world, holder) {
                if !self.reached.insert(thing) {
                    continue;
                }
                for beyond in self.waiting.remove(&thing).unwrap_or_default() {
                    self.open(beyond);
                }
                if !world.has(thing, Quality::Door) {
                    self.pass(edits, draft, Some(thing), thing);
                }
            }
            for next in reachability::neighbours(world, holder) {
                let door = world
                    .door(holder, next)
                    .filter(|&door| draft.place_of(door) == Id::SPREAD);
                self.pass(edits, draft, door, next);
            }
        }
    }

    /// Goes on to `beyond`, unless `lock` is locked and its key has not been reached.
    fn pass(&mut self, edits: &Edits, draft: &Draft, lock: Option<Id>, beyond: Id) {
        if let Some(lock) = lock
            && draft.is(lock, Quality::Locked)
            && !draft.is(lock, Quality::Open)
            && let Some(thing) = edits.world.thing(lock)
            && !self.reached.contains(&thing.key)
        {
            self.blocked.push((lock, beyond));
            self.waiting.entry(thing.key).or_default().push(beyond);
        } else {
            self.open(beyond);
        }
    }
}
