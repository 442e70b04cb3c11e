//! Puts the player and the things where the save has them, or else as near as the world allows.

use std::cell::{OnceCell, RefCell};

use rustc_hash::{FxHashMap, FxHashSet};

use super::edits::Edits;
use super::format::Trait;
use super::reachability;
use super::read::Draft;
use super::{Damage, Rejection};
use crate::diagnostic::limits;
use crate::engine::Slot;
use crate::world::{Board, Id, Quality, parse_cell};

/// How many cells may be looked at in all the searches for a free one. After that, a board's start is used.
const MAX_CELLS_SEARCHED: usize = 4 * limits::ENTITIES;

/// Decides where things can stay, and where those go that cannot.
pub struct Placer<'a> {
    edits: &'a Edits<'a>,
    /// The rooms that a player can get to, if all doors open.
    connected: OnceCell<FxHashSet<Id>>,
    /// For each board that has been searched, the cells that a player can get to.
    open_cells: RefCell<FxHashMap<Id, Vec<Id>>>,
    cells_searched: std::cell::Cell<usize>,
}

pub fn restore<'a>(edits: &'a Edits<'a>, draft: &mut Draft) -> Result<Placer<'a>, Rejection> {
    let placer = Placer {
        edits,
        connected: OnceCell::new(),
        open_cells: RefCell::default(),
        cells_searched: Default::default(),
    };
    let saved = saved_places(edits, draft);
    let displaced = put_as_saved(edits, draft, &saved)?;
    let (player, things): (Vec<_>, Vec<_>) = saved
        .into_iter()
        .partition(|&(thing, _)| thing == Id::PLAYER);
    // The player goes first, with any vehicle, because what has nowhere else to go is brought to them.
    let around_player: Vec<Id> = draft.outwards_from(Id::PLAYER).collect();
    let (vehicles, things): (Vec<_>, Vec<_>) = things
        .into_iter()
        .partition(|(thing, _)| around_player.contains(thing));
    for (thing, label) in player.into_iter().chain(vehicles) {
        placer.relocate(draft, thing, label, displaced.contains(&thing));
    }
    placer.rescue_player(draft)?;
    for (thing, label) in things {
        placer.relocate(draft, thing, label, displaced.contains(&thing));
    }
    draft.changes.moved.remove(&Id::PLAYER);
    Ok(placer)
}

/// Puts each thing in its saved holder. Returns those for which that is impossible, and leaves them out of play.
fn put_as_saved(
    edits: &Edits,
    draft: &mut Draft,
    saved: &[(Id, &str)],
) -> Result<FxHashSet<Id>, Rejection> {
    let mut displaced = FxHashSet::default();
    for &(thing, label) in saved {
        match edits.holder(label) {
            Some(holder) => put(edits, draft, thing, holder),
            None => {
                draft.drop_entity(edits, label);
                put(edits, draft, thing, Id::NOWHERE);
                displaced.insert(thing);
            }
        }
    }
    for &(thing, _) in saved {
        if is_in_new_cycle(edits, draft, thing)? {
            put(edits, draft, thing, Id::NOWHERE);
            displaced.insert(thing);
            draft.changes.moved.insert(thing);
        }
    }
    Ok(displaced)
}

/// Each thing that is not counted and that play has moved, with the label of its holder.
fn saved_places<'a>(edits: &Edits<'a>, draft: &mut Draft) -> Vec<(Id, &'a str)> {
    let world = edits.world;
    let mut places = Vec::new();
    for (label, saved) in &edits.save.entities {
        let Some(id) = edits
            .entity(label)
            .filter(|&id| !world.has(id, Quality::Counted))
        else {
            continue;
        };
        let is_thing = world.thing(id).is_some();
        match &saved.place {
            Some(place) if is_thing => places.push((id, place.as_str())),
            Some(_) => draft
                .changes
                .drop_progress(&format!("the place of {label}")),
            None => {}
        }
        if !saved.counts.is_empty() {
            // An edit has made a counted thing a single one. The player keeps it if they had any.
            draft
                .changes
                .drop_progress(&format!("the count of {label}"));
            if is_thing
                && saved.place.is_none()
                && saved.counts.get("player").is_some_and(|&count| count > 0)
            {
                places.push((id, "player"));
            }
        }
    }
    places
}

fn put(edits: &Edits, draft: &mut Draft, thing: Id, holder: Id) {
    draft.set(Slot::Holder(thing), holder.number());
    // Only a script wears a thing that is not held, and then the save says so.
    if holder != Id::PLAYER && edits.saved(thing).is_none_or(|saved| saved.worn.is_none()) {
        draft.set(Slot::Quality(thing, Quality::Worn), 0);
    }
}

/// Whether an edit has put `thing` inside itself, by starting its saved holder inside it. A cycle of holders that no
/// edit explains means that the save is damaged.
fn is_in_new_cycle(edits: &Edits, draft: &Draft, thing: Id) -> Result<bool, Rejection> {
    if edits.world.thing(draft.outermost(thing)).is_none() {
        return Ok(false);
    }
    let holders: Vec<Id> = draft.outwards_from(thing).collect();
    let earlier_index = |at: usize| holders[..at].iter().position(|&id| id == holders[at]);
    let Some(cycle_start) = (1..holders.len()).find_map(earlier_index) else {
        return Err(Damage::Knot(edits.world.label(thing)).into());
    };
    if holders[cycle_start..].iter().all(|&id| edits.was_moved(id)) {
        return Err(Damage::Knot(edits.world.label(thing)).into());
    }
    Ok(cycle_start == 0)
}

impl Placer<'_> {
    /// Moves `thing` if it cannot stay in the holder that the save calls `label`.
    fn relocate(&self, draft: &mut Draft, thing: Id, label: &str, is_displaced: bool) {
        let (edits, world) = (self.edits, self.edits.world);
        if !is_displaced && self.can_stay(draft, thing, draft.place_of(thing)) {
            return;
        }
        let is_outside = |holder: &Id| !draft.outwards_from(*holder).any(|outer| outer == thing);
        let nearby = self.nearest_place(draft, thing, label).filter(is_outside);
        // A person, or what cannot be carried, is better off at its start than at the player's feet.
        let is_immovable = world.has(thing, Quality::Npc) || draft.is(thing, Quality::Fixed);
        let start = world
            .thing(thing)
            .map(|thing| thing.start())
            .filter(|&start| is_immovable && world.is_room(start));
        let holder = nearby
            .or(start)
            .unwrap_or_else(|| self.fallback_place(draft, thing));
        put(edits, draft, thing, holder);
        if draft.outermost(thing) != Id::NOWHERE {
            draft.changes.moved.insert(thing);
        }
        if draft.holds_player(thing) {
            draft.changes.moved_player = true;
        }
    }

    /// Where `thing` goes if there is no place nearby: the player's room. If the player is what has to move, it is the
    /// previous room, or else the start.
    pub fn fallback_place(&self, draft: &Draft, thing: Id) -> Id {
        let world = self.edits.world;
        if !draft.holds_player(thing) {
            return draft.outermost(Id::PLAYER);
        }
        let previous = Id::from_number(draft.get(Slot::Previous));
        if world.is_room(previous)
            && self.can_stay(draft, Id::PLAYER, previous)
            && self.is_connected(previous)
        {
            return previous;
        }
        reachability::entrance(world, world.settings.start[0])
    }

    /// Moves the player to a room, if an edit has taken the thing that they are in out of play.
    fn rescue_player(&self, draft: &mut Draft) -> Result<(), Rejection> {
        let room = draft.outermost(Id::PLAYER);
        if self.edits.world.is_room(room) {
            return Ok(());
        }
        let is_as_saved = |id: Id| self.edits.world.thing(id).is_none() || self.edits.was_moved(id);
        if draft.changes.dropped.is_empty() && draft.outwards_from(Id::PLAYER).all(is_as_saved) {
            return Err(Damage::PlayerInNoRoom.into());
        }
        draft.set(
            Slot::Holder(Id::PLAYER),
            self.fallback_place(draft, Id::PLAYER).number(),
        );
        draft.changes.moved_player = true;
        Ok(())
    }

    /// Whether no edit has made `holder` unfit for `thing`, or put it out of the player's reach.
    pub fn can_stay(&self, draft: &Draft, thing: Id, holder: Id) -> bool {
        let (edits, world) = (self.edits, self.edits.world);
        if holder == Id::NOWHERE || holder == Id::PLAYER {
            return true;
        }
        if world.is_room(holder) {
            return !self.is_new_wall(holder) && !self.is_cut_off(draft, thing, holder);
        }
        let needed = if thing == Id::PLAYER {
            Trait::Enterable
        } else {
            Trait::Holder
        };
        if edits.has_lost(holder, needed, |effects| effects.puts_things_in(holder)) {
            return false;
        }
        // A holder that play has moved is checked separately. Any other is where the author has put it, which may be
        // out of play or out of reach.
        let is_fixture = |id: &Id| world.thing(*id).is_some() && !edits.was_moved(*id);
        let Some(fixture) = draft.outwards_from(holder).take_while(is_fixture).last() else {
            return true;
        };
        match draft.place_of(fixture) {
            Id::NOWHERE => edits.note(fixture).is_none_or(|note| note.start.is_none()),
            place => !world.is_room(place) || !self.is_cut_off(draft, thing, place),
        }
    }

    fn is_new_wall(&self, cell: Id) -> bool {
        let edits = self.edits;
        edits.world.has(cell, Quality::Wall)
            && (edits.board_has_changed(cell)
                || !edits.has_edition() && !edits.script_effects().puts_things_in(cell))
    }

    /// Whether an edit has removed every way to a visited `room`. The player may stay in such a room while it has a way out.
    fn is_cut_off(&self, draft: &Draft, thing: Id, room: Id) -> bool {
        let (edits, world) = (self.edits, self.edits.world);
        if !edits.layout_may_differ || self.is_connected(room) {
            return false;
        }
        if edits.board_has_changed(room) {
            return true;
        }
        if edits.script_effects().moves_player_anywhere || !draft.is(room, Quality::Visited) {
            return false;
        }
        if draft.outermost(Id::PLAYER) != room {
            return true;
        }
        if thing != Id::PLAYER {
            return false;
        }
        // An author can jump into a room that nothing leads to yet.
        let had_exits = edits
            .note(room)
            .is_none_or(|note| note.traits.contains(&Trait::HasExits));
        had_exits
            && !reachability::reachable_from(world, vec![room], |_, _| true)
                .iter()
                .any(|&next| self.is_connected(next))
    }

    fn is_connected(&self, room: Id) -> bool {
        self.connected
            .get_or_init(|| {
                reachability::reachable_from(
                    self.edits.world,
                    reachability::origins(self.edits),
                    |_, _| true,
                )
            })
            .contains(&room)
    }

    /// The nearest place for `thing` to the holder that the save calls `label`: a cell beside it, or a holder around it.
    pub fn nearest_place(&self, draft: &Draft, thing: Id, label: &str) -> Option<Id> {
        let (edits, world) = (self.edits, self.edits.world);
        let mut label = label.to_string();
        for _ in 0..limits::DEPTH {
            if let Some((board, row, column)) = self.position(&label) {
                return Some(self.free_cell(draft, board, row, column));
            }
            label = label_of_holder(edits, &label)?;
            if let Some(holder) = edits.holder(&label)
                && self.can_stay(draft, thing, holder)
            {
                let strands_player = thing == Id::PLAYER && !world.is_room(draft.outermost(holder));
                return (!strands_player).then_some(holder);
            }
        }
        None
    }

    /// The board, row and column that `label` names, counted from 0. They may lie past the edge.
    pub fn position(&self, label: &str) -> Option<(&Board, i64, i64)> {
        let (edits, world) = (self.edits, self.edits.world);
        if let Some(cell) = edits.entity(label).and_then(|id| world.cell(id)) {
            return Some((cell.board, cell.row.into(), cell.column.into()));
        }
        let (board, row, column) = parse_cell(label)?;
        Some((
            world.board(edits.entity(board)?)?,
            row.saturating_sub(1),
            column.saturating_sub(1),
        ))
    }

    fn reachable_cells(&self, board: &Board) -> Vec<Id> {
        let from_start =
            reachability::reachable_from(self.edits.world, vec![board.start], |_, to| {
                board.contains(to)
            });
        (0..board.size())
            .map(|offset| Id(board.first.0 + offset))
            .filter(|&cell| !board.is_wall(cell))
            .filter(|&cell| from_start.contains(&cell) || self.is_connected(cell))
            .collect()
    }

    /// The nearest cell that the player can get to, with nothing fixed in it.
    fn free_cell(&self, draft: &Draft, board: &Board, row: i64, column: i64) -> Id {
        let world = self.edits.world;
        let mut open_cells = self.open_cells.borrow_mut();
        let cells = open_cells
            .entry(board.id)
            .or_insert_with(|| self.reachable_cells(board));
        self.cells_searched
            .set(self.cells_searched.get().saturating_add(cells.len()));
        if self.cells_searched.get() > MAX_CELLS_SEARCHED {
            return board.start;
        }
        let is_free = |cell: &Id| {
            let is_obstacle = |&id: &Id| {
                id == Id::PLAYER || draft.is(id, Quality::Fixed) || world.has(id, Quality::Npc)
            };
            !draft.state.contents(world, *cell).iter().any(is_obstacle)
        };
        let distance = |id: &Id| {
            let gap = |own: u32, wanted: i64| wanted.abs_diff(own.into());
            board
                .locate(*id)
                .map(|cell| gap(cell.row, row).saturating_add(gap(cell.column, column)))
        };
        cells
            .iter()
            .copied()
            .filter(is_free)
            .min_by_key(distance)
            .unwrap_or(board.start)
    }
}

/// The label of what held `label` when the save was made: its saved place, or else its start then, or else its start now.
fn label_of_holder(edits: &Edits, label: &str) -> Option<String> {
    if let Some(saved) = edits.save.entities.get(label)
        && saved.place.is_some()
    {
        return saved.place.clone();
    }
    if let Some(note) = edits.note_for_label(label)
        && note.start.is_some()
    {
        return note.start.clone();
    }
    let start = edits.world.thing(edits.entity(label)?)?.start();
    (start > Id::SPREAD).then(|| edits.world.label(start))
}

/// Sends the player to the start of their board if its pieces were reset, or if an edit has put one in their cell.
pub fn make_room_on_board(edits: &Edits, placer: &Placer, draft: &mut Draft) {
    let world = edits.world;
    let here = draft.place_of(Id::PLAYER);
    let Some(cell) = world.cell(here) else { return };
    let is_pushed = |&id: &Id| {
        world.has(id, Quality::Counted)
            && draft.is(id, Quality::Fixed)
            && edits.script_effects().pushes(id)
    };
    let may_have_changed =
        edits.board_has_changed(here) || !edits.has_edition() || draft.changes.moved_player;
    let to = if draft.changes.reset_boards.contains(&cell.board.id) {
        cell.board.start
    } else if may_have_changed && draft.state.contents(world, here).iter().any(is_pushed) {
        placer.free_cell(draft, cell.board, cell.row.into(), cell.column.into())
    } else {
        return;
    };
    draft.changes.moved_player |= to != here;
    draft.set(Slot::Holder(Id::PLAYER), to.number());
}
