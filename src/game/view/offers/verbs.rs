//! The verbs that are offered for a thing, or for none.
//!
//! No offer depends on which thing a rule names: a verb that a rule about anything needs is offered on everything
//! that its slot could take. `ruled.rs` says which verbs those are.

use super::{barred, ruled};
use crate::command::Parser;
use crate::engine::query::{sight, spoilers};
use crate::engine::{Action, Fact, Flow, Noun, Query};
use crate::game::view::{Offer, OfferEffect, wording};
use crate::world::{
    Access, Id, Numbered, Pattern, PatternId, Quality, Role, Trigger, VerbId, WithIds, World,
};

/// For each [`Role`], whether there is a slot for it.
type Shape = [bool; 5];
const NO_SLOTS: Shape = [false; 5];
const TWO_THINGS: Shape = [true, true, false, false, false];

/// One way to use a verb, and what is known of the verb.
struct Usage<'w> {
    id: PatternId,
    pattern: &'w Pattern,
    /// Whether it belongs in the first menu, on whatever it suits.
    is_usual: bool,
    /// Whether it belongs in the longer menu, on whatever its slot could take.
    may_work: bool,
}

/// What can be done with a thing or a pile. With [`Noun::NONE`], what can be done with no thing.
pub fn for_pile(parser: &mut Parser, pile: Noun, at_hand: &[Noun]) -> Flow<Vec<Offer>> {
    let world = parser.query.world;
    let is_bare = pile.id == Id::NOWHERE;
    let jobs = &world.grammar.jobs;
    let is_detail = world.has(pile.id, Quality::Detail);
    let triggers = ruled::triggers_by_verb(world);
    let mut offers = Vec::new();
    for (verb_id, verb) in world.verbs.with_ids() {
        if verb.game_command.is_some()
            || verb_id == jobs.go
            || is_detail && verb_id != jobs.examine
            || barred::is_barred(&mut parser.query, verb_id)?
        {
            continue;
        }
        let triggers = &triggers[verb_id.index()];
        let is_known = spoilers::knows(&mut parser.query, Fact::Verb(verb_id));
        // The `fits` of a world's own verb may name the very thing that solves a puzzle, so it is not asked.
        let is_usual = verb.offered.is_some()
            || verb.free && is_known && (!triggers.is_empty() || verb.is_a_look_up());
        for (rank, id) in patterns_to_offer(world, verb_id, triggers)
            .into_iter()
            .enumerate()
        {
            let pattern = &world.grammar.patterns[id];
            let is_possible = if is_bare {
                wording::is_common_knowledge(world, pattern) || is_known
            } else {
                let access = pattern.access(Role::Noun).unwrap_or_default();
                can_fill(&mut parser.query, access, pile)?
            };
            if is_possible && pattern.has(Role::Noun) != is_bare {
                let is_usual = is_usual && (!is_bare || rank == 0);
                let usage = Usage {
                    id,
                    pattern,
                    is_usual,
                    may_work: may_work(world, pattern, triggers),
                };
                add_offers(parser, &usage, pile, at_hand, &mut offers)?;
            }
        }
    }
    Ok(offers)
}

/// Whether `pattern` could do more than give a stock refusal, as far as a player may be told.
fn may_work(world: &World, pattern: &Pattern, triggers: &[&Trigger]) -> bool {
    let shape = shape_of(pattern);
    let can_match = |trigger: &&Trigger| {
        let mut slots = shape_filled_by(trigger).into_iter().zip(shape);
        slots.all(|(is_named, has_slot)| has_slot || !is_named)
    };
    let verb = &world.verbs[pattern.verb];
    let is_gesture = verb.from_library && verb.default.is_some();
    triggers.iter().any(can_match)
        || pattern.verb == world.grammar.jobs.ask
        || shape == NO_SLOTS && (!is_gesture || ruled::is_decoy(world, verb))
}

fn add_offers(
    parser: &mut Parser,
    usage: &Usage,
    pile: Noun,
    at_hand: &[Noun],
    offers: &mut Vec<Offer>,
) -> Flow {
    let world = parser.query.world;
    let (pattern, noun) = (usage.pattern, pile.one());
    let jobs = &world.grammar.jobs;
    let is_obeyed_order = pattern.verb == jobs.order
        && world
            .character(noun.id)
            .is_some_and(|npc| npc.obeys.is_some());
    let is_likely = is_obeyed_order
        || usage.is_usual
            && (pattern.verb == jobs.examine || suits(&mut parser.query, pattern, noun, at_hand)?);
    if is_likely || usage.may_work || is_use_of_tool(&mut parser.query, pattern, noun)? {
        offers.push(Offer {
            is_likely,
            ..offer(parser, usage.id, noun)?
        });
    }
    if is_likely
        && pile.amount > 1
        && world.verbs[pattern.verb].whole_pile
        && !pattern.has(Role::Second)
    {
        let whole = offer(parser, usage.id, pile)?;
        offers.push(Offer {
            label: format!("{} {}", whole.label, pile.amount),
            ..whole
        });
    }
    Ok(())
}

fn shape_of(pattern: &Pattern) -> Shape {
    Role::ALL.map(|role| pattern.has(role))
}

fn shape_filled_by(
    Trigger {
        noun,
        second,
        direction,
        number,
        text,
        ..
    }: &Trigger,
) -> Shape {
    [
        noun.or(*second).is_some(),
        second.is_some(),
        direction.is_some(),
        number.is_some(),
        text.is_some(),
    ]
}

/// One pattern for each shape that is worth offering: the verb's usual one, those that rules fill, and the bare verb.
fn patterns_to_offer(world: &World, verb: VerbId, triggers: &[&Trigger]) -> Vec<PatternId> {
    let shape = |pattern: PatternId| shape_of(&world.grammar.patterns[pattern]);
    let patterns = wording::patterns(world, verb);
    let with_tool = world.verbs[verb].fits[1].is_some().then_some(TWO_THINGS);
    let wanted = triggers
        .iter()
        .map(|trigger| shape_filled_by(trigger))
        .chain(with_tool)
        .chain([NO_SLOTS]);
    let mut chosen = Vec::from_iter(patterns.first().copied());
    for wanted in wanted {
        if chosen.iter().all(|&pattern| shape(pattern) != wanted) {
            chosen.extend(
                patterns
                    .iter()
                    .copied()
                    .find(|&pattern| shape(pattern) == wanted),
            );
        }
    }
    chosen
}

/// Whether `thing` could fill a slot, as the player can see for themselves: nobody is holding a wall.
pub fn can_fill(query: &mut Query, access: Access, thing: Noun) -> Flow<bool> {
    let has = |quality| query.world.has(thing.id, quality);
    Ok(match access {
        Access::Npc => has(Quality::Npc),
        Access::Held if has(Quality::Scenery) || has(Quality::Npc) => {
            query.is_within(thing, Id::PLAYER)?
        }
        _ => true,
    })
}

pub fn action(pattern: &Pattern, nouns: [Noun; 2]) -> Action {
    let access = [Role::Noun, Role::Second].map(|role| pattern.access(role).unwrap_or_default());
    Action {
        verb: Some(pattern.verb),
        nouns,
        access,
        ..Action::NONE
    }
}

/// Whether the verb fits `noun`, and something at hand fits its second slot.
fn suits(query: &mut Query, pattern: &Pattern, noun: Noun, at_hand: &[Noun]) -> Flow<bool> {
    if noun.id != Id::NOWHERE && !sight::fits(query, &action(pattern, [noun, Noun::NONE]), 0)? {
        return Ok(false);
    }
    if !pattern.has(Role::Second) {
        return Ok(true);
    }
    for second in at_hand.iter().filter(|second| second.id != noun.id) {
        if sight::fits(query, &action(pattern, [noun, second.one()]), 1)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether the verb says which things it is for and `noun` is one, so that any held thing is worth a try on it.
fn is_use_of_tool(query: &mut Query, pattern: &Pattern, noun: Noun) -> Flow<bool> {
    let is_choosy = query.world.verbs[pattern.verb].fits[0].is_some();
    let takes_tool = pattern.access(Role::Second) == Some(Access::Held);
    Ok(is_choosy && takes_tool && sight::fits(query, &action(pattern, [noun, Noun::NONE]), 0)?)
}

pub fn offer(parser: &mut Parser, id: PatternId, noun: Noun) -> Flow<Offer> {
    let pattern = &parser.query.world.grammar.patterns[id];
    let action = action(pattern, [noun, Noun::NONE]);
    let label = wording::in_words(&mut parser.query, pattern, &action, true)?;
    let mut line = wording::in_words(&mut parser.query, pattern, &action, false)?;
    let mut echo = String::new();
    let effect = if pattern.has(Role::Number) || pattern.has(Role::Text) {
        line.truncate(line.find(wording::BLANK).unwrap_or(line.len()));
        OfferEffect::Draft(line)
    } else if pattern.has(Role::Second) || pattern.has(Role::Direction) {
        OfferEffect::Continue {
            pattern: id.index(),
            title: line,
        }
    } else {
        echo = line;
        OfferEffect::Command(wording::command(parser, &action)?)
    };
    Ok(Offer {
        label,
        echo,
        is_likely: true,
        effect,
    })
}
