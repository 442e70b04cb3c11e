//! Takes one action through the rules, in the order that the manual gives.

use super::matching::{self, first_match, matches};
use super::{Turn, acting, memory, orders, statements};
use crate::engine::narrator::Passage;
use crate::engine::query::{knowledge, sight};
use crate::engine::{Action, Context, Flow, Narration, Noun, Order, Sense, Stop, Words};
use crate::world::{Access, Id, Quality, RuleId, RuleKind, Stock, VerbId, World};

/// Takes `action` through the rules. It gives the action with its nouns where they have ended up.
pub fn perform(turn: &mut Turn, action: Action) -> Flow<Action> {
    let action = examine_if_reading_a_detail(turn.world, action);
    as_transaction(turn, action, |turn| {
        if prepare_nouns(turn)? {
            apply_rules(turn)
        } else {
            Ok(())
        }
    })
}

/// As [`perform`], for nouns that are known to be at hand.
pub fn perform_unchecked(turn: &mut Turn, action: Action) -> Flow<Action> {
    let action = examine_if_reading_a_detail(turn.world, action);
    as_transaction(turn, action, apply_rules)
}

/// Does `action` on the way to another, and says `notice` in place of the library's account of it. An NPC's steps
/// are told like its other actions.
pub fn perform_implicitly(
    turn: &mut Turn,
    notice: Stock,
    action: Action,
    perform: fn(&mut Turn, Action) -> Flow<Action>,
) -> Flow {
    if action.actor != Id::PLAYER {
        return perform(turn, action).map(drop);
    }
    turn.tell_stock(notice, &[action.nouns[0].into()])?;
    turn.narrator.begin_passage(Passage::Unaccounted);
    let result = perform(turn, action);
    turn.narrator.end_passage();
    result.map(drop)
}

/// The present actor's use of `verb` on `noun`.
pub fn step(turn: &Turn, verb: VerbId, noun: Noun) -> Action {
    Action {
        actor: turn.action.actor,
        is_ordered: turn.action.is_ordered,
        ..Action::new(verb, noun)
    }
}

/// An action that is refused leaves no change and no words behind, but for its refusal.
fn as_transaction(
    turn: &mut Turn,
    action: Action,
    steps: impl FnOnce(&mut Turn) -> Flow,
) -> Flow<Action> {
    let mark = turn.store.mark();
    let start = turn.narrator.bookmark();
    let mut turn = turn.with_action(action);
    let result = turn.with_own_locals(steps);
    if let Err(Stop::Refused(_)) = result {
        turn.store.roll_back(mark);
        turn.take_back(start);
    }
    result.map(|()| turn.action)
}

/// The first rule that matches decides, but an order that is obeyed comes before the library's rules. Unless the
/// world's own rule has decided, a `report` may reword it, and `after` rules follow.
fn apply_rules(turn: &mut Turn) -> Flow {
    let Some(verb) = turn.action.verb else {
        return Ok(());
    };
    let rules = &turn.world.rules;
    let candidates = matching::candidates(turn, verb);
    let decider = first_match(turn, &candidates, |kind| matches!(kind, RuleKind::Instead))?;
    if let Some(own) = decider.filter(|&rule| !rules.all[rule].from_library) {
        return fire(turn, own);
    }
    let find_report = |turn: &mut Turn| {
        first_match(turn, &candidates, |kind| {
            matches!(kind, RuleKind::Report(_))
        })
    };
    match (turn.action.order.clone(), decider) {
        (Some(order), _) => {
            let report = find_report(turn)?;
            obey(turn, &order, report)?
        }
        (None, Some(decider)) => match find_report(turn)? {
            Some(report) => fire_with_report(turn, decider, report)?,
            None => fire_library_rule(turn, decider)?,
        },
        (None, None) => return refuse_by_default(turn, verb),
    }
    for &rule in &candidates {
        if matches!(rules.all[rule].kind, RuleKind::After) && matches(turn, rule)? {
            fire(turn, rule)?;
        }
    }
    Ok(())
}

fn refuse_by_default(turn: &mut Turn, verb: VerbId) -> Flow {
    match &turn.world.verbs[verb].default {
        _ if turn.action.actor != Id::PLAYER => turn.refuse_stock(Stock::NpcWillNot, &[]),
        Some(refusal) => turn.refuse(Words::Template(refusal)),
        None => turn.refuse_stock(Stock::NothingHappens, &[]),
    }
}

/// Checks that the nouns are at hand, and takes those that must be held. It gives false if a rule did something else
/// in place of taking one.
fn prepare_nouns(turn: &mut Turn) -> Flow<bool> {
    let actor = turn.action.actor;
    if acting::is_out_of_play(turn)? {
        return turn.refuse_stock(Stock::NpcWillNot, &[]);
    }
    for slot in 0..2 {
        check_access(turn, turn.action.nouns[slot], turn.action.access[slot])?;
    }
    refuse_details(turn)?;
    for slot in 0..2 {
        let noun = turn.action.nouns[slot];
        let must_be_held = turn.action.access[slot] == Access::Held && noun.id != Id::NOWHERE;
        if !must_be_held || turn.actor_query().is_held_by(noun, actor) {
            continue;
        }
        if !turn.world.settings.implicit_actions {
            return turn.refuse_stock(Stock::NotHeld, &[noun.into()]);
        }
        let take = step(turn, turn.world.grammar.jobs.take, noun);
        perform_implicitly(turn, Stock::FirstTaking, take, perform)?;
        if !turn.query().is_in(noun.id, actor) {
            return Ok(false);
        }
        if noun.is_pile() {
            turn.action.nouns[slot].pile = actor;
        }
    }
    Ok(true)
}

/// To read a detail, such as a sign, is to examine it.
pub fn examine_if_reading_a_detail(world: &World, mut action: Action) -> Action {
    let jobs = &world.grammar.jobs;
    let [noun, second] = action.nouns;
    if action.verb == Some(jobs.read)
        && world.has(noun.id, Quality::Detail)
        && second.id == Id::NOWHERE
    {
        action.verb = Some(jobs.examine);
    }
    action
}

/// A detail can only be examined.
fn refuse_details(turn: &mut Turn) -> Flow {
    let world = turn.world;
    if !world.index.has_unlisted_things || turn.action.verb == Some(world.grammar.jobs.examine) {
        return Ok(());
    }
    match turn
        .action
        .nouns
        .into_iter()
        .find(|noun| world.has(noun.id, Quality::Detail))
    {
        Some(detail) => turn.refuse_stock(Stock::OnlyADetail, &[detail.into()]),
        None => Ok(()),
    }
}

fn check_access(turn: &mut Turn, noun: Noun, access: Access) -> Flow {
    if noun.id == Id::NOWHERE {
        return Ok(());
    }
    if access == Access::Known {
        if knowledge::knows(&mut turn.query(), noun.id)? {
            return Ok(());
        }
        return turn.refuse_stock(Stock::CannotSee, &[noun.into()]);
    }
    let sense = Sense::from(access);
    if turn.world.thing(noun.id).is_none()
        || !sight::perceives(&mut turn.actor_query(), noun, sense)?
    {
        if sense == Sense::Touch {
            return turn.refuse(Words::Untouchable(noun));
        }
        return turn.refuse_stock(Stock::CannotSee, &[noun.into()]);
    }
    if access == Access::Npc && !turn.action.is_other_person(noun.id, turn.world) {
        return turn.refuse_stock(Stock::NotAPerson, &[noun.into()]);
    }
    Ok(())
}

fn fire(turn: &mut Turn, id: RuleId) -> Flow {
    let rule = &turn.world.rules.all[id];
    turn.stack.running_rules.push((id, turn.action.actor));
    remember(turn, id);
    let run = if rule.from_library {
        statements::block
    } else {
        statements::run
    };
    let result = run(turn, &rule.reaction.body);
    turn.stack.running_rules.pop();
    result
}

/// The points of a rule that the player can set off are only for the player to earn.
fn remember(turn: &mut Turn, id: RuleId) {
    let rule = &turn.world.rules.all[id];
    if turn.action.actor == Id::PLAYER || !rule.by.player {
        memory::remember(turn, &rule.reaction);
    } else {
        memory::retire(turn, &rule.reaction);
    }
}

/// The words of a library rule that is the player's too are no account of what an NPC does.
fn fire_library_rule(turn: &mut Turn, id: RuleId) -> Flow {
    if turn.action.actor == Id::PLAYER || !turn.world.rules.all[id].by.player {
        return fire(turn, id);
    }
    turn.narrator.begin_passage(Passage::ByAnNpc);
    let result = fire(turn, id);
    turn.narrator.end_passage();
    result
}

/// Fires the library's rule, and tells of it in the words of the rule `report`.
fn fire_with_report(turn: &mut Turn, library_rule: RuleId, report: RuleId) -> Flow {
    turn.narrator.begin_passage(Passage::Unaccounted);
    let result = fire(turn, library_rule);
    let at = turn.narrator.end_passage();
    let rule = &turn.world.rules.all[report];
    if let (Ok(()) | Err(Stop::Ended), RuleKind::Report(words)) = (&result, &rule.kind) {
        remember(turn, report);
        let (narrator, mut query) = turn.narrator_and_query();
        query.with_span(rule.reaction.span, |query| {
            narrator.report(query, at, words)
        })?;
    }
    result
}

/// What the NPC does has rules and reports of its own, so a `report` on the order itself comes before that.
fn obey(turn: &mut Turn, order: &Order, report: Option<RuleId>) -> Flow {
    if let Some(id) = report
        && let RuleKind::Report(words) = &turn.world.rules.all[id].kind
    {
        remember(turn, id);
        turn.tell(Narration::Words(Words::Template(words)))?;
    }
    orders::obey(turn, order)
}
