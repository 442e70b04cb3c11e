//! What an action may do, as it goes through the rules.

use super::statements::{self, one_of};
use super::values::{self, things};
use super::{Context, Reader, Truth, conditions, places, sight};
use crate::engine::{Action, Noun, Order, Sense, Slot};
use crate::solve::relax::circuit::{Effect, Gate};
use crate::solve::relax::variable::Variable;
use crate::world::{Access, Expr, Id, Quality, Role, RuleId, RuleKind, Trigger, VerbId, WithIds};

/// What a command may do in one room, or in any.
pub struct Reading {
    pub room: Option<Id>,
    pub effects: Vec<Effect>,
    /// It is on if the command may be carried out.
    pub done: Gate,
}

/// Reads one of the player's commands.
pub fn command(reader: &mut Reader, action: &Action) -> Vec<Reading> {
    let is_free = action
        .verb
        .is_some_and(|verb| reader.world.verbs[verb].free);
    let context = Context {
        action: Some(Action::NONE),
        // A list can go on to its next noun before any event has its chance.
        is_followed_by_events: !is_free && action.nouns[0].id == Id::NOWHERE,
        ..Context::default()
    };
    let mut readings: Vec<Reading> = Vec::new();
    reader.wherever(&context, Variable::Standing, |reader, guard, room| {
        let mark = reader.circuit.effects.len();
        let done = perform(reader, guard, action.clone());
        let effects = reader.circuit.effects[mark..].to_vec();
        readings.retain(|earlier| earlier.room.is_some());
        if done != Gate::NEVER || !effects.is_empty() {
            readings.push(Reading {
                room,
                effects,
                done,
            });
        }
        done
    });
    readings
}

/// Whether the rules refuse `action` in every state. The reader must be blind.
pub fn is_always_refused(reader: &mut Reader, action: &Action) -> bool {
    reader.circuit.effects.clear();
    let context = Context {
        action: Some(Action::NONE),
        ..Context::default()
    };
    let done = reader.with_context(context, |reader| {
        perform_unchecked(reader, Gate::ALWAYS, action.clone())
    });
    done == Gate::NEVER && reader.circuit.effects.is_empty()
}

/// The statement `try`. A script goes on after an NPC's action, which may fail alone.
pub fn statement(
    reader: &mut Reader,
    guard: Gate,
    actor: &Option<Expr>,
    verb: VerbId,
    values: &[(Role, Expr)],
) -> Gate {
    let own = Action {
        access: reader.world.verbs[verb].access,
        ..step(reader, verb, Id::NOWHERE)
    };
    let mut actions = vec![(guard, own)];
    if let Some(actor) = actor {
        let actors = things(reader, actor).into_iter();
        let cases: Vec<_> = actors.map(|(gate, id, _)| (gate, id)).collect();
        actions = vary(reader, &actions, &cases, |action, id| {
            (action.actor, action.is_ordered) = (id, false);
        });
    }
    for (role, value) in values {
        match role {
            Role::Noun | Role::Second => {
                let nouns = things(reader, value).into_iter();
                let cases: Vec<_> = nouns.map(|(gate, id, _)| (gate, id)).collect();
                actions = vary(reader, &actions, &cases, |action, id| {
                    action.nouns[*role as usize] = Noun::of(id);
                });
            }
            Role::Direction => {
                let cases = values::directions(reader, value);
                actions = vary(reader, &actions, &cases, |action, way| {
                    action.direction = way
                });
            }
            Role::Number | Role::Text => {
                values::resolved(reader, value);
                for (_, action) in &mut actions {
                    action.number = action.number.or((*role == Role::Number).then_some(0));
                    action.typed = action
                        .typed
                        .take()
                        .or((*role == Role::Text).then(|| "".into()));
                }
            }
        }
    }
    one_of(reader, actions, |reader, (guard, action)| {
        let (actor, here) = (action.actor, reader.context.here);
        if !reader.world.can_act(actor) {
            return guard;
        }
        let after = perform(reader, guard, action);
        if actor == Id::PLAYER {
            return after;
        }
        reader.context.here = here.filter(|_| after == Gate::NEVER || reader.context.here == here);
        guard
    })
}

/// Each of `actions` with each of `cases` put in.
fn vary<T: Copy>(
    reader: &mut Reader,
    actions: &[(Gate, Action)],
    cases: &[(Gate, T)],
    put: impl Fn(&mut Action, T),
) -> Vec<(Gate, Action)> {
    let mut varied = Vec::new();
    reader.steps += (actions.len() * cases.len()) as u64;
    for (guard, action) in actions {
        for &(gate, case) in cases {
            if reader.has_given_up() {
                return Vec::new();
            }
            let mut action = action.clone();
            put(&mut action, case);
            varied.push((reader.and(*guard, gate), action));
        }
    }
    varied
}

/// The present actor's use of `verb` on `noun`.
pub fn step(reader: &Reader, verb: VerbId, noun: Id) -> Action {
    let action = reader.context.action.as_ref();
    Action {
        actor: reader.actor(),
        is_ordered: action.is_some_and(|action| action.is_ordered),
        ..Action::new(verb, Noun::of(noun))
    }
}

pub fn perform(reader: &mut Reader, guard: Gate, action: Action) -> Gate {
    with_action(reader, guard, action, |reader, action| {
        let (ready, instead) = prepare_nouns(reader, guard, action);
        let here = reader.context.here;
        let done = apply_rules(reader, ready, action);
        if instead != Gate::NEVER && reader.context.here != here {
            reader.context.here = None;
        }
        reader.or(done, instead)
    })
}

pub fn perform_unchecked(reader: &mut Reader, guard: Gate, action: Action) -> Gate {
    with_action(reader, guard, action, |reader, action| {
        apply_rules(reader, guard, action)
    })
}

fn with_action(
    reader: &mut Reader,
    guard: Gate,
    action: Action,
    steps: impl FnOnce(&mut Reader, &Action) -> Gate,
) -> Gate {
    if guard == Gate::NEVER {
        return guard;
    }
    let action = crate::engine::turn::examine_if_reading_a_detail(reader.world, action);
    let outer = reader.context.action.replace(action.clone());
    let was_detached = reader.context.is_detached;
    reader.context.is_detached |= outer.is_none();
    let after = reader.nested(guard, |reader| {
        reader.with_locals(Vec::new(), |reader| steps(reader, &action))
    });
    reader.context.action = outer;
    reader.context.is_detached = was_detached;
    after
}

/// Gives when the nouns may be at hand, and when a rule may do something else in place of taking one.
fn prepare_nouns(reader: &mut Reader, mut guard: Gate, action: &Action) -> (Gate, Gate) {
    let world = reader.world;
    let jobs = &world.grammar.jobs;
    let nouns = || (0..2).filter(|&slot| action.nouns[slot].id != Id::NOWHERE);
    for slot in nouns() {
        let at_hand = is_at_hand(reader, action, slot);
        guard = reader.and(guard, at_hand);
    }
    let mut instead = Gate::NEVER;
    for slot in nouns().filter(|&slot| action.access[slot] == Access::Held) {
        let noun = action.nouns[slot].id;
        let is_held = places::is_in(reader, noun, action.actor);
        if world.settings.implicit_actions {
            let is_counted = world.has(noun, Quality::Counted);
            let lacks = if is_counted {
                guard
            } else {
                reader.and(guard, is_held.no)
            };
            let (take, here) = (step(reader, jobs.take, noun), reader.context.here);
            let taken = perform(reader, lacks, take);
            let has_stayed = taken == Gate::NEVER || reader.context.here == here;
            reader.context.here = here.filter(|_| has_stayed);
            instead = reader.or(instead, taken);
        }
        guard = reader.and(guard, is_held.yes);
    }
    (guard, instead)
}

fn is_at_hand(reader: &mut Reader, action: &Action, slot: usize) -> Gate {
    let world = reader.world;
    let (noun, access) = (action.nouns[slot].id, action.access[slot]);
    if world.has(noun, Quality::Detail) && action.verb != Some(world.grammar.jobs.examine) {
        return Gate::NEVER;
    }
    if access == Access::Known {
        return sight::knows(reader, noun).yes;
    }
    if world.thing(noun).is_none() || access == Access::Npc && !action.is_other_person(noun, world)
    {
        return Gate::NEVER;
    }
    sight::perceives(reader, action.actor, noun, Sense::from(access))
}

fn apply_rules(reader: &mut Reader, guard: Gate, action: &Action) -> Gate {
    let world = reader.world;
    let Some(verb) = action.verb.filter(|_| guard != Gate::NEVER) else {
        return guard;
    };
    let candidates: Vec<RuleId> = if action.order.is_some() {
        world.rules.all.with_ids().map(|(id, _)| id).collect()
    } else {
        let nouns = action.nouns.map(|noun| noun.id);
        world.candidates_for(action.actor, verb, nouns).into_vec()
    };
    let deciders = |is_own: bool| {
        let rules = candidates.iter().copied();
        rules.filter(move |&id| {
            let rule = &world.rules.all[id];
            matches!(rule.kind, RuleKind::Instead) && rule.from_library != is_own
        })
    };
    let here = reader.context.here;
    let (by_world, rest) = decide(reader, guard, action, deciders(true));
    let after_world = std::mem::replace(&mut reader.context.here, here);
    let mut by_library = match &action.order {
        Some(order) => obey(reader, rest, action.nouns[0].id, order),
        None => decide(reader, rest, action, deciders(false)).0,
    };
    for &id in &candidates {
        let rule = &world.rules.all[id];
        if by_library == Gate::NEVER || matches!(rule.kind, RuleKind::Instead) {
            continue;
        }
        by_library = follow_up(reader, [rest, by_library], action, id);
    }
    if by_library == Gate::NEVER {
        reader.context.here = after_world;
    } else if by_world != Gate::NEVER && reader.context.here != after_world {
        reader.context.here = None;
    }
    reader.or(by_world, by_library)
}

/// Fires the first of `rules` that matches. It gives the guard after that, and when none may match.
fn decide(
    reader: &mut Reader,
    guard: Gate,
    action: &Action,
    rules: impl Iterator<Item = RuleId>,
) -> (Gate, Gate) {
    let mut rest = guard;
    let after = one_of(reader, rules, |reader, id| {
        if rest == Gate::NEVER {
            return rest;
        }
        let truth = matches(reader, action, id);
        let fires = reader.and(rest, truth.yes);
        rest = reader.and(rest, truth.no);
        fire(reader, fires, action, id)
    });
    (after, rest)
}

/// A `report` or an `after` rule. The guards are those before and after the library's rule.
fn follow_up(reader: &mut Reader, [before, after]: [Gate; 2], action: &Action, id: RuleId) -> Gate {
    let rule = &reader.world.rules.all[id];
    if let RuleKind::Report(_) = rule.kind {
        // It is matched before the library's rule fires, perhaps in another room.
        if rule.reaction.once || rule.reaction.points != 0 {
            statements::remember(reader, before, &rule.reaction);
        }
        return after;
    }
    let truth = matches(reader, action, id);
    let [fires, skips] = [truth.yes, truth.no].map(|gate| reader.and(after, gate));
    let mut goes_on = true;
    let either = one_of(reader, [true, false], |reader, is_fired| {
        if !is_fired {
            return skips;
        }
        let fired = fire(reader, fires, action, id);
        goes_on = fired == fires;
        fired
    });
    if goes_on { after } else { either }
}

fn matches(reader: &mut Reader, action: &Action, id: RuleId) -> Truth {
    let world = reader.world;
    let rule = &world.rules.all[id];
    reader.steps += rule.triggers.len() as u64;
    let fits = rule
        .triggers
        .iter()
        .filter_map(|trigger| fits(reader, trigger, action));
    let is_sure = fits.reduce(|one, other| one || other);
    let is_barred = !rule.by.includes(action.actor, world)
        || reader.context.running.contains(&(id, action.actor));
    let Some(is_sure) = is_sure.filter(|_| !is_barred) else {
        return Truth::of(false);
    };
    let is_ready = conditions::is_ready(reader, &rule.reaction);
    if is_sure && !reader.context.is_detached {
        is_ready
    } else {
        Truth::only_if(is_ready.yes)
    }
}

/// Whether `trigger` is sure to fit `action`, if it may. A number, a text and what an order names could be anything.
fn fits(reader: &Reader, trigger: &Trigger, action: &Action) -> Option<bool> {
    let world = reader.world;
    let verb = action.verb?;
    let is_an_order = verb == world.grammar.jobs.order;
    let names = |slot: usize| {
        let target = [trigger.noun, trigger.second][slot];
        target.is_none_or(|target| target.includes(action.nouns[slot].id, world))
    };
    let has_direction = trigger
        .direction
        .is_none_or(|way| Some(way) == action.direction);
    let may_fit = trigger
        .verb
        .map_or(!world.verbs[verb].free, |wanted| wanted == verb)
        && names(0)
        && (action.order.is_some() || names(1))
        && (is_an_order || has_direction)
        && (trigger.number.is_none() || action.number.is_some())
        && (trigger.text.is_none() || action.typed.is_some());
    let is_open = trigger.number.is_some()
        || trigger.text.is_some()
        || action.order.is_some() && trigger.second.is_some()
        || is_an_order && trigger.direction.is_some();
    may_fit.then_some(!is_open)
}

fn fire(reader: &mut Reader, guard: Gate, action: &Action, id: RuleId) -> Gate {
    if guard == Gate::NEVER {
        return guard;
    }
    reader.context.running.push((id, action.actor));
    let after = statements::react(
        reader,
        guard,
        &reader.world.rules.all[id].reaction,
        Vec::new(),
    );
    reader.context.running.pop();
    after
}

fn obey(reader: &mut Reader, guard: Gate, npc: Id, order: &Order) -> Gate {
    match order {
        Order::GoTo(room) => {
            reader.set(guard, Slot::Goal(npc), room.number());
            reader.context.here = None;
            guard
        }
        Order::Do(actions) => one_of(reader, actions, |reader, action| {
            let action = Action {
                actor: npc,
                is_ordered: true,
                ..action.clone()
            };
            perform(reader, guard, action)
        }),
    }
}
