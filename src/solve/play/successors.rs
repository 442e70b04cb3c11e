//! What can follow a state. A *successor* is a walk through rooms, and then one other command.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::features::Features;
use super::fillings::Fillings;
use super::simulator::{Line, Simulator, is_won};
use crate::engine::{Action, Noun, Outcome, Slot, State};
use crate::solve::budget::{Attempt, Budget};
use crate::solve::explore::{PlayerMove, StaticFacts};
use crate::solve::relax::{Estimate, Offer, Relaxation, Variable, room_of_player};
use crate::world::{Id, Quality, World};

/// How often a command that is down to luck is tried in a row.
const TRIES: usize = 12;
/// The most turns of one wait: for nothing in particular, and for a time that the relaxed plan needs.
const SHORT_WAIT: usize = 12;
const LONG_WAIT: usize = 1_500;

/// All that playing a world takes.
pub struct Field<'w> {
    pub world: &'w World,
    pub facts: &'w StaticFacts,
    pub relaxation: Relaxation<'w>,
    pub features: Features,
    pub simulator: Simulator<'w>,
    pub fillings: Fillings<'w>,
    /// The commands that let a turn go by, best first.
    idling: Vec<PlayerMove>,
}

/// How a command has turned out.
#[derive(Clone, Copy, PartialEq)]
pub enum Arrival {
    /// It has only taken the player to another room.
    Walked,
    Acted,
    Ended,
    Faulted,
}

/// Takes in successors. It is asked about each before the work of spelling it is done.
pub trait Visitor {
    fn wants(
        &mut self,
        field: &mut Field,
        arrival: Arrival,
        state: &State,
        values: &[i64],
        length: usize,
    ) -> bool;

    fn visit(
        &mut self,
        field: &mut Field,
        arrival: Arrival,
        state: &State,
        values: &[i64],
        lines: Vec<Line>,
    );
}

/// A room that the player has walked to.
struct Stop {
    state: State,
    values: Vec<i64>,
    lines: Vec<Line>,
}

impl<'w> Field<'w> {
    pub fn new(world: &'w World, facts: &'w StaticFacts, relaxation: Relaxation<'w>) -> Self {
        let jobs = &world.grammar.jobs;
        let idling =
            [jobs.wait, jobs.inventory, jobs.look].map(|verb| Action::new(verb, Noun::NONE));
        Field {
            world,
            facts,
            features: Features::new(world, &relaxation, &facts.timers),
            simulator: Simulator::new(world),
            fillings: Fillings::new(world, facts),
            idling: idling.map(PlayerMove::Act).into(),
            relaxation,
        }
    }

    pub fn spend(&mut self, budget: &Budget) -> Attempt<()> {
        budget.spend(std::mem::take(&mut self.simulator.work))
    }

    pub fn values(&mut self, state: &State) -> Vec<i64> {
        self.simulator.work += 1 + self.relaxation.variables.len() / 16;
        self.relaxation.values(state)
    }

    pub fn may_win(&mut self, state: &State) -> bool {
        let values = self.values(state);
        self.simulator.work += self.relaxation.cost();
        self.relaxation.may_win(&values)
    }

    /// A move that lets a turn go by in `state`.
    pub fn idle_move(&mut self, state: &mut State) -> Option<PlayerMove> {
        let (mark, turns) = (state.mark(), state.get(self.world, Slot::Turns));
        for idle in &self.idling {
            self.simulator.play(state, idle);
            let takes_a_turn = state.get(self.world, Slot::Turns) > turns;
            state.roll_back(self.world, mark);
            if takes_a_turn && self.simulator.line(state, idle).is_some() {
                return Some(idle.clone());
            }
        }
        None
    }

    /// Every single move that may change something in `state`, whether or not that can bear on the ending.
    pub fn single_moves(&mut self, state: &State) -> Vec<PlayerMove> {
        let values = self.values(state);
        let offers = &mut self.relaxation.offers;
        offers.look_at(&values);
        self.simulator.work += offers.cost();
        let mut moves = self.fillings.answers(state, &mut self.simulator);
        for offer in offers.in_room(room_of_player(state, self.world), &values) {
            let command = &offers.commands[offer.command];
            moves.extend(self.fillings.of(command, state, &mut self.simulator));
        }
        moves
    }

    /// Shows `visitor` the successors of `state`. The relaxed `plan` tells where waiting may help.
    pub fn expand(
        &mut self,
        state: &State,
        plan: Option<&Estimate>,
        walks: bool,
        visitor: &mut dyn Visitor,
    ) {
        let values = self.values(state);
        self.relaxation.offers.look_at(&values);
        self.simulator.work += self.relaxation.offers.cost();
        let mut expansion = Expansion {
            visitor,
            plan,
            walks,
            rooms: FxHashSet::from_iter([room_of_player(state, self.world)]),
            tried: FxHashSet::default(),
            stops: VecDeque::new(),
            field: self,
        };
        expansion.stops.push_back(Stop {
            state: state.without_history(),
            values: values.clone(),
            lines: Vec::new(),
        });
        while let Some(mut stop) = expansion.stops.pop_front() {
            expansion.try_everything(&mut stop, &values);
        }
    }
}

struct Expansion<'e, 'w> {
    field: &'e mut Field<'w>,
    visitor: &'e mut dyn Visitor,
    plan: Option<&'e Estimate>,
    walks: bool,
    /// The rooms that have been walked to.
    rooms: FxHashSet<Id>,
    /// The signatures of the offers that have been carried out in a nearer room.
    tried: FxHashSet<u64>,
    stops: VecDeque<Stop>,
}

impl Expansion<'_, '_> {
    /// `first` are the values of the state that the walk began in.
    fn try_everything(&mut self, stop: &mut Stop, first: &[i64]) {
        let field = &mut *self.field;
        let room = room_of_player(&stop.state, field.world);
        for answer in field.fillings.answers(&stop.state, &mut field.simulator) {
            self.attempt(stop, &[], &answer, 1);
        }
        for offer in self.field.relaxation.offers.in_room(room, first) {
            let leads_to_known_room = offer
                .only_leads_to
                .is_some_and(|to| self.rooms.contains(&to));
            if offer.matters
                && !leads_to_known_room
                && !self.tried.contains(&offer.signature)
                && self.take_up(stop, offer)
            {
                self.tried.insert(offer.signature);
            }
        }
        self.wait(stop, room);
    }

    /// Says whether the offer changed anything. With full hands, it is tried again after dropping each thing.
    fn take_up(&mut self, stop: &mut Stop, offer: Offer) -> bool {
        let field = &mut *self.field;
        let world = field.world;
        let command = &field.relaxation.offers.commands[offer.command];
        let moves = field
            .fillings
            .of(command, &stop.state, &mut field.simulator);
        let mut has_changed = false;
        for player_move in &moves {
            has_changed |= self.attempt(stop, &[], player_move, TRIES);
        }
        let limit = world.settings.carry_limit.unwrap_or(i64::MAX);
        if has_changed || !offer.takes || stop.state.get(world, Slot::Load) < limit {
            return has_changed;
        }
        for drop in self.drops(&stop.state) {
            for player_move in &moves {
                has_changed |= self.attempt(stop, std::slice::from_ref(&drop), player_move, 1);
            }
        }
        has_changed
    }

    fn drops(&mut self, state: &State) -> Vec<PlayerMove> {
        let field = &mut *self.field;
        let held = state.contents(field.world, Id::PLAYER);
        let mut drops = Vec::new();
        for &(thing, command) in field
            .relaxation
            .offers
            .drops
            .iter()
            .filter(|(thing, _)| held.contains(thing))
        {
            let mut action = field.relaxation.offers.commands[command].clone();
            if field.world.has(thing, Quality::Counted) {
                action.nouns[0].pile = Id::PLAYER;
                action.nouns[0].amount = state.get(field.world, Slot::Count(thing, Id::PLAYER));
            }
            drops.push(PlayerMove::Act(action));
        }
        drops
    }

    /// The player waits where the walk begins, and where the relaxed plan has something happen to them.
    fn wait(&mut self, stop: &mut Stop, room: Id) {
        let needs = self.plan.map_or(&[][..], |plan| &plan.needs);
        let is_wanted_here = needs
            .iter()
            .any(|(_, fact)| fact.variable == Variable::Room && fact.holds_for(room.number()));
        if !self.field.facts.counts_turns || !stop.lines.is_empty() && !is_wanted_here {
            return;
        }
        let needs_time = needs
            .iter()
            .any(|&(index, _)| self.field.features.is_timer(index));
        if let Some(idle) = self.field.idle_move(&mut stop.state) {
            self.attempt(
                stop,
                &[],
                &idle,
                if needs_time { LONG_WAIT } else { SHORT_WAIT },
            );
        }
    }

    /// Plays the moves that come `before`, and then `last` up to `most` times, until it changes something. It says whether it did.
    fn attempt(
        &mut self,
        stop: &mut Stop,
        before: &[PlayerMove],
        last: &PlayerMove,
        most: usize,
    ) -> bool {
        let world = self.field.world;
        let mark = stop.state.mark();
        let has_changed = self.play_out(stop, before, last, most).is_some();
        stop.state.roll_back(world, mark);
        has_changed
    }

    fn play_out(
        &mut self,
        stop: &mut Stop,
        before: &[PlayerMove],
        last: &PlayerMove,
        most: usize,
    ) -> Option<()> {
        let world = self.field.world;
        let state = &mut stop.state;
        let mut lines = Vec::new();
        let mut start = None;
        for player_move in before {
            let field = &mut *self.field;
            lines.push(field.simulator.line(state, player_move)?);
            if field.simulator.play(state, player_move) != Outcome::Done
                || is_won(state, world).is_some()
            {
                return None;
            }
            start = Some(field.values(state));
        }
        let start = start.as_ref().unwrap_or(&stop.values);
        let mark = state.mark();
        let (arrival, values, times) = repeat(self.field, state, start, last, most)?;
        let is_new_room = self.walks
            && matches!(arrival, Arrival::Walked | Arrival::Acted)
            && before.is_empty()
            && !self.rooms.contains(&room_of_player(state, world));
        let arrival = if arrival == Arrival::Walked && !self.walks {
            Arrival::Acted
        } else {
            arrival
        };
        let length = stop.lines.len() + lines.len() + times;
        let is_wanted = (is_new_room || arrival != Arrival::Walked)
            && self
                .visitor
                .wants(self.field, arrival, state, &values, length);
        if !is_wanted && !is_new_room {
            return Some(());
        }
        let after = state.without_history();
        state.roll_back(world, mark);
        let line = self.field.simulator.line(state, last)?;
        let lines = [&stop.lines[..], &lines, &vec![line; times]].concat();
        if is_wanted {
            self.visitor
                .visit(self.field, arrival, &after, &values, lines.clone());
        }
        if is_new_room {
            self.rooms.insert(room_of_player(&after, world));
            self.stops.push_back(Stop {
                state: after,
                values,
                lines,
            });
        }
        Some(())
    }
}

/// Plays a move until the state differs from `start`, and gives how often that took. It goes on only while luck or time
/// may yet make a difference.
fn repeat(
    field: &mut Field,
    state: &mut State,
    start: &[i64],
    player_move: &PlayerMove,
    most: usize,
) -> Option<(Arrival, Vec<i64>, usize)> {
    let world = field.world;
    let is_idle = field.idling.contains(player_move);
    for times in 1..=most {
        let luck = state.get(world, Slot::Generator);
        match field.simulator.play(state, player_move) {
            Outcome::Done => {}
            Outcome::Fault => return Some((Arrival::Faulted, start.to_vec(), times)),
            _ => return None,
        }
        let values = field.values(state);
        let features = &field.features;
        let is_time_up = is_idle && features.moment(&values) != features.moment(start);
        if is_won(state, world).is_some() {
            return Some((Arrival::Ended, values, times));
        } else if features.deeds(&values) != features.deeds(start) || is_time_up {
            return Some((Arrival::Acted, values, times));
        } else if room_of_player(state, world) != field.relaxation.room_in(start) {
            return Some((Arrival::Walked, values, times));
        } else if features.position(&values) != features.position(start) {
            return Some((Arrival::Acted, values, times));
        }
        let may_yet_change = if is_idle {
            state.get(world, Slot::Generator) != luck || values != start
        } else {
            state.get(world, Slot::Generator) != luck && field.simulator.draws(state, player_move)
        };
        if !may_yet_change {
            break;
        }
    }
    None
}
