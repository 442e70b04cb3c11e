//! Tells which commands may change something in a state, room by room, without playing them.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use super::Pass;
use super::circuit::{Consequence, Gate};
use super::network::{Horizon, Network};
use super::variable::{Change, Variable};
use crate::engine::{Action, Slot};
use crate::solve::explore::Timetable;
use crate::world::{Comparison, Id, World};

/// One thing that a command may bring about.
#[derive(Clone, Copy)]
struct Prospect {
    command: usize,
    /// Its guard.
    node: u32,
    /// There is none for the command's being carried out, where an event may look at that.
    consequence: Option<Consequence>,
    /// The index of the variable that it writes, if that can bear on the ending.
    index: Option<usize>,
}

/// A command that is worth trying.
#[derive(Clone, Copy)]
pub struct Offer {
    /// An index into [`Offers::commands`].
    pub command: usize,
    /// Two offers with one signature do the same, but for the room that they do it in.
    pub signature: u64,
    /// Whether it can bear on the ending.
    pub matters: bool,
    /// Whether it may put something in the player's hands.
    pub takes: bool,
    /// The room that it takes the player to, if that is all that it does.
    pub only_leads_to: Option<Id>,
}

pub struct Offers {
    pub commands: Vec<Action>,
    /// Each thing that can be put down, with the command that does so.
    pub drops: Vec<(Id, usize)>,
    /// By room, and under `None` those that are the same in any. Those of one command are together.
    prospects: FxHashMap<Option<Id>, Vec<Prospect>>,
    network: Network,
    /// Each thing with the rooms in which logic looks for it.
    targets: FxHashSet<(Variable, i64)>,
}

impl Offers {
    pub(super) fn new(
        world: &World,
        time: &Timetable,
        commands: Vec<Action>,
        pass: &Pass,
        indices: &FxHashMap<Variable, usize>,
    ) -> Offers {
        let mut found: Vec<(Option<Id>, usize, Gate, Option<Consequence>)> = Vec::new();
        for (command, readings) in pass.readings.iter().enumerate() {
            let verb = commands[command].verb;
            let is_watched =
                time.sees_command || verb.is_some_and(|verb| time.verbs.contains(&verb));
            for reading in readings {
                let effects = reading.effects.iter();
                let effects = effects.map(|effect| (effect.guard, Some(effect.consequence)));
                for (guard, consequence) in
                    effects.chain(is_watched.then_some((reading.done, None)))
                {
                    if pass.live[guard.index()] {
                        found.push((reading.room, command, guard, consequence));
                    }
                }
            }
        }
        let guards = found.iter().map(|&(_, _, guard, _)| guard);
        let index_of = |variable| Some(indices.get(&variable).copied().unwrap_or(usize::MAX));
        let network = Network::new(&pass.wiring, guards, &pass.live, Horizon::Present, index_of);
        let mut prospects: FxHashMap<Option<Id>, Vec<Prospect>> = FxHashMap::default();
        let mut drops: Vec<(Id, usize)> = Vec::new();
        for (room, command, guard, consequence) in found {
            if let Some(thing) = dropped(&commands[command], room, consequence)
                && drops.iter().all(|&(known, _)| known != thing)
            {
                drops.push((thing, command));
            }
            let index = match consequence {
                Some(Consequence::Write(variable, _)) => indices.get(&variable).copied(),
                _ => None,
            };
            prospects.entry(room).or_default().push(Prospect {
                command,
                node: network.node(guard).unwrap_or_default(),
                consequence,
                index,
            });
        }
        Offers {
            commands,
            drops,
            prospects,
            network,
            targets: targets(world, pass),
        }
    }

    /// Whether logic looks for the thing whose holder is `variable` in the room `value`, more than it does in any.
    pub fn is_target(&self, variable: Variable, value: i64) -> bool {
        self.targets.contains(&(variable, value))
    }

    /// What [`Offers::look_at`] costs, as work.
    pub fn cost(&self) -> usize {
        4 + self.network.size() / 128
    }

    /// Takes up the state with these `values`, wherever the player may stand.
    pub fn look_at(&mut self, values: &[i64]) {
        self.network.start(|index, fact| {
            fact.variable == Variable::Standing
                || values.get(index).is_none_or(|&value| fact.holds_for(value))
        });
        self.network.spread(None);
    }

    /// The commands that may change something in `room`, in the state that was last looked at.
    pub fn in_room(&self, room: Id, values: &[i64]) -> Vec<Offer> {
        let lists = [Some(room), None]
            .into_iter()
            .filter_map(|key| self.prospects.get(&key));
        let groups =
            lists.flat_map(|list| list.chunk_by(|one, other| one.command == other.command));
        let mut offers = Vec::from_iter(groups.filter_map(|group| self.offer(group, room, values)));
        offers.sort_by_key(|offer| offer.command);
        offers
    }

    fn offer(&self, prospects: &[Prospect], room: Id, values: &[i64]) -> Option<Offer> {
        let mut offer: Option<Offer> = None;
        let mut hasher = FxHasher::default();
        // Commands that make one and the same change, such as `take` and `remove`, are as one.
        let mut is_plain = true;
        let (mut destinations, mut does_more) = (Vec::new(), false);
        for prospect in prospects.iter().filter(|one| self.network.is_on(one.node)) {
            let (mut matters, mut takes) = (true, false);
            match prospect.consequence {
                Some(Consequence::Write(variable, change)) => {
                    let now = prospect.index.map(|index| Change::To(values[index]));
                    if now == Some(change) && !variable.is_position() {
                        continue;
                    }
                    matters = now.is_some();
                    is_plain &= offer.is_none() && matches!(change, Change::To(_));
                    match change {
                        Change::To(to) if variable.is_position() => destinations.push(to),
                        _ => does_more |= matters,
                    }
                    takes = match variable {
                        Variable::Slot(Slot::Holder(_)) => {
                            change == Change::To(Id::PLAYER.number())
                        }
                        Variable::Slot(Slot::Count(_, holder)) => holder == Id::PLAYER,
                        _ => false,
                    };
                    let is_just_here = change == Change::To(room.number())
                        && !self.is_target(variable, room.number());
                    (variable, (!is_just_here).then_some(change)).hash(&mut hasher);
                }
                other => {
                    does_more = true;
                    other.hash(&mut hasher);
                    is_plain = false;
                }
            }
            let offer = offer.get_or_insert(Offer {
                command: prospect.command,
                signature: 0,
                matters: false,
                takes: false,
                only_leads_to: None,
            });
            offer.matters |= matters;
            offer.takes |= takes;
        }
        let offer = offer?;
        (!is_plain).then_some(offer.command).hash(&mut hasher);
        destinations.dedup();
        Some(Offer {
            signature: hasher.finish(),
            only_leads_to: match destinations[..] {
                [to] if !does_more => Some(Id::from_number(to)),
                _ => None,
            },
            ..offer
        })
    }
}

/// The noun of `command`, if that has no other, and `consequence` leaves it in `room`.
fn dropped(command: &Action, room: Option<Id>, consequence: Option<Consequence>) -> Option<Id> {
    let ([noun, second], room) = (command.nouns.map(|noun| noun.id), room?);
    let Consequence::Write(Variable::Slot(slot), change) = consequence? else {
        return None;
    };
    let is_left = slot == Slot::Count(noun, room)
        || slot == Slot::Holder(noun) && change == Change::To(room.number());
    (is_left && second == Id::NOWHERE && noun != Id::PLAYER).then_some(noun)
}

/// The library reads a thing's being in a room alike for every room. So a room for which more gates read it is special.
fn targets(world: &World, pass: &Pass) -> FxHashSet<(Variable, i64)> {
    let gates = (0..pass.wiring.nodes.len()).map(Gate::from_index);
    let used = gates.filter(|gate| !matches!(pass.wiring.roles[gate.index()], super::Role::Join));
    let roots = used
        .chain([pass.win, pass.loss])
        .filter(|gate| pass.live[gate.index()]);
    let network = Network::new(&pass.wiring, roots, &pass.live, Horizon::Future, |_| {
        Some(0)
    });
    let mut readers: FxHashMap<Variable, Vec<(usize, i64)>> = FxHashMap::default();
    for (fact, count) in network.facts() {
        if let (Variable::Slot(Slot::Holder(_)), Comparison::Equal) =
            (fact.variable, fact.comparison)
            && world.is_room(Id::from_number(fact.value))
        {
            readers
                .entry(fact.variable)
                .or_default()
                .push((count, fact.value));
        }
    }
    let mut targets = FxHashSet::default();
    for (variable, mut rooms) in readers {
        rooms.sort_unstable();
        let usual = if rooms.len() > 2 {
            rooms[rooms.len() / 2].0
        } else {
            0
        };
        let special = rooms.into_iter().filter(|&(count, _)| count > usual);
        targets.extend(special.map(|(_, room)| (variable, room)));
    }
    targets
}
