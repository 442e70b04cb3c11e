//! Turns a play that has come to a *dead end*, from which even the relaxation cannot win, into a finding.

use super::blame::blame;
use super::shorten::{POLISH, Trail, shorten};
use super::simulator::is_won;
use super::successors::Field;
use super::{Path, Player};
use crate::engine::{Slot, State};
use crate::game::World;
use crate::solve::budget::Budget;
use crate::solve::findings::Findings;
use crate::solve::reasons::Stranding;
use crate::solve::relax::Variable;
use crate::world::Id;

/// A path as far as its first dead end.
struct DeadEnd {
    path: Path,
    blamed: Vec<Slot>,
    is_deadline: bool,
}

/// Records the first dead end on `path`, if its cause is new.
pub fn record(world: &World, field: &mut Field, path: &Path, findings: &Findings, budget: &Budget) {
    let Some(mut found) = first_on(world, field, path) else {
        return;
    };
    if found.is_deadline {
        if !findings.has_deadline() {
            let path = by_waiting(world, field, &found.path, budget).unwrap_or(found.path);
            record_deadline(world, field, &path, findings);
        }
        return;
    }
    if !findings.is_new_cause(&found.blamed) {
        return;
    }
    let compiled = field.world;
    let end = Player::after(world, &found.path).snapshot();
    let mut is_alike = |state: &State| {
        let agrees = |&slot: &Slot| state.get(compiled, slot) == end.get(compiled, slot);
        found.blamed.iter().all(agrees) && is_dead(field, state)
    };
    let shorter = shorten(world, found.path.clone(), &mut is_alike, POLISH, budget);
    if let Some(shorter) = first_on(world, field, &shorter)
        && shorter.blamed == found.blamed
        && !shorter.is_deadline
    {
        found = shorter;
    }
    let values = field.values(Player::after(world, &found.path).game.state());
    let lost_rooms = field.relaxation.lost_rooms(&values);
    findings.note_soft_lock(&Stranding {
        path: &found.path,
        blamed: &found.blamed,
        is_deadline: false,
        can_visit: &|room| !lost_rooms.contains(&room),
    });
}

/// Records that too little time is left after `path`, and names a timer that has moved on the way.
pub fn record_deadline(world: &World, field: &Field, path: &Path, findings: &Findings) {
    let facts = field.relaxation.facts.iter();
    let timers = facts.filter(|&&(index, _)| field.features.is_timer(index));
    let mut slots = timers.map(|(_, fact)| match fact.variable {
        Variable::Slot(slot) => slot,
        _ => Slot::Time,
    });
    let (first, last) = (Player::before(world, path), Player::after(world, path));
    let value = |player: &Player, slot| player.game.state().get(field.world, slot);
    let timer = slots.find(|&slot| value(&first, slot) != value(&last, slot));
    findings.note_soft_lock(&Stranding {
        path,
        blamed: timer.as_slice(),
        is_deadline: true,
        can_visit: &|_| true,
    });
}

/// A path to a deadline that is no longer than `path`, on which the player does only what is needed and then waits.
/// Commands cannot simply be left out of such a path, since each of them uses up a turn.
fn by_waiting(world: &World, field: &mut Field, path: &Path, budget: &Budget) -> Option<Path> {
    let turns = path.commands.len();
    let Trail { mut states, .. } = Trail::of(world, path);
    let idle = field.idle_move(states.first_mut()?)?;
    let line = field.simulator.line(&states[0], &idle)?.to_string();
    let mut is_doomed = |state: &State| {
        let mut state = state.without_history();
        for _ in 0..turns {
            let mark = state.mark();
            field.simulator.play(&mut state, &idle);
            if is_won(&state, field.world).is_some() {
                state.roll_back(field.world, mark);
                break;
            }
        }
        field.spend(budget).is_ok() && is_dead(field, &state)
    };
    let count = states.partition_point(|state| !is_doomed(state));
    let needed = path.with_commands(path.commands.get(..count)?.to_vec());
    let mut plain = shorten(world, needed, &mut is_doomed, 10 * POLISH, budget);
    plain.commands.resize(turns, line);
    let found = first_on(world, field, &plain)?;
    found.is_deadline.then_some(found.path)
}

fn is_dead(field: &mut Field, state: &State) -> bool {
    is_won(state, field.world).is_none() && !field.may_win(state)
}

fn first_on(world: &World, field: &mut Field, path: &Path) -> Option<DeadEnd> {
    let Trail { states, .. } = Trail::of(world, path);
    field.simulator.work += 3 * states.len() * field.simulator.turn_cost;
    let count = states.partition_point(|state| !is_dead(field, state));
    let end = states.get(count).filter(|state| is_dead(field, state))?;
    let mut found = DeadEnd {
        path: path.with_commands(path.commands[..count].to_vec()),
        blamed: Vec::new(),
        is_deadline: false,
    };
    if let Some(last) = count.checked_sub(1) {
        found.blamed = blame(field, &states[last], end);
        if found.blamed == [Slot::Holder(Id::PLAYER)]
            && let Some(thing) = thing_that_would_have_won(world, field, &found.path)
        {
            found.blamed = vec![Slot::Holder(thing)];
        }
        found.is_deadline = is_only_late(field, &states[0], end);
    }
    Some(found)
}

/// A thing in play with which the last command of `path` would have won, as at a door that checks the player only once.
fn thing_that_would_have_won(world: &World, field: &mut Field, path: &Path) -> Option<Id> {
    let (last, earlier) = path.commands.split_last()?;
    let mut player = Player::after(world, &path.with_commands(earlier.to_vec()));
    let (compiled, before) = (field.world, player.snapshot());
    let is_elsewhere = |thing| before.get(compiled, Slot::Holder(thing)) > Id::PLAYER.number();
    compiled
        .ids()
        .filter(|&id| compiled.is_portable(id) && is_elsewhere(id))
        .find(|&thing| {
            let mut state = before.clone();
            state.set(compiled, Slot::Holder(thing), Id::PLAYER.number());
            player.jump_to(state);
            player.try_input(last);
            field.simulator.work += 3 * field.simulator.turn_cost;
            player.has_won()
        })
}

/// Whether the relaxation could win from `state` if the timers were as at the `start`.
fn is_only_late(field: &mut Field, start: &State, state: &State) -> bool {
    let values = field.values(state);
    let mut earlier = field.values(start);
    for (index, value) in earlier.iter_mut().enumerate() {
        if !field.features.is_timer(index) {
            *value = values[index];
        }
    }
    field.simulator.work += field.relaxation.cost();
    field.facts.timers.exist() && field.relaxation.may_win_with(&values, &earlier)
}
