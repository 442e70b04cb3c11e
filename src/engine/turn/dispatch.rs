//! Takes one action through the rules, in the order that the manual gives.

use super::{Trace, Turn, Verdict, statements};
use crate::engine::narrator::Passage;
use crate::engine::query::{evaluate, sight};
use crate::engine::{Action, Context, Flow, Noun, Sense, Stop, Words};
use crate::world::words::phrase;
use crate::world::{Access, Id, Quality, RuleId, RuleKind, Stock, Trigger, VerbId, World};

/// Takes `action` through the rules. It gives the action with its nouns where they have ended up.
pub fn perform(turn: &mut Turn, action: Action) -> Flow<Action> {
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
    as_transaction(turn, action, apply_rules)
}

/// Does `action` on the way to another, and says `notice` in place of the library's account of it.
pub fn perform_implicitly(
    turn: &mut Turn,
    notice: Stock,
    action: Action,
    perform: fn(&mut Turn, Action) -> Flow<Action>,
) -> Flow {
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
        turn.narrator.take_back(start);
    }
    result.map(|()| turn.action)
}

/// The first rule that matches decides. If it is the library's, a `report` may reword it, and `after` rules follow.
fn apply_rules(turn: &mut Turn) -> Flow {
    let Some(verb) = turn.action.verb else {
        return Ok(());
    };
    let rules = &turn.world.rules;
    let [noun, second] = turn.action.nouns;
    let candidates = rules.candidates(verb, noun.id, second.id);
    let Some(decider) = first_match(turn, &candidates, |kind| matches!(kind, RuleKind::Instead))?
    else {
        return refuse_by_default(turn, verb);
    };
    if !rules.all[decider].from_library {
        return fire(turn, decider);
    }
    match first_match(turn, &candidates, |kind| {
        matches!(kind, RuleKind::Report(_))
    })? {
        Some(report) => fire_with_report(turn, decider, report)?,
        None => fire(turn, decider)?,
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
        Some(refusal) => turn.refuse(Words::Template(refusal)),
        None => turn.refuse_stock(Stock::NothingHappens, &[]),
    }
}

/// Checks that the nouns are at hand, and takes those that must be held. It gives false if a rule did something else
/// in place of taking one.
fn prepare_nouns(turn: &mut Turn) -> Flow<bool> {
    let actor = turn.action.actor;
    for slot in 0..2 {
        check_access(turn, turn.action.nouns[slot], turn.action.access[slot])?;
    }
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

fn check_access(turn: &mut Turn, noun: Noun, access: Access) -> Flow {
    if noun.id == Id::NOWHERE {
        return Ok(());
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
    if access == Access::Npc && !turn.world.has(noun.id, Quality::Npc) {
        return turn.refuse_stock(Stock::NotAPerson, &[noun.into()]);
    }
    Ok(())
}

fn first_match(
    turn: &mut Turn,
    candidates: &[RuleId],
    is_wanted: fn(&RuleKind) -> bool,
) -> Flow<Option<RuleId>> {
    for &rule in candidates {
        if is_wanted(&turn.world.rules.all[rule].kind) && matches(turn, rule)? {
            return Ok(Some(rule));
        }
    }
    Ok(None)
}

fn matches(turn: &mut Turn, id: RuleId) -> Flow<bool> {
    let rule = &turn.world.rules.all[id];
    turn.spend(rule.triggers.len())?;
    let verdict = if !rule
        .triggers
        .iter()
        .any(|trigger| is_about(trigger, &turn.action, turn.world))
    {
        Verdict::OtherValues
    } else if turn.stack.running_rules.contains(&id) {
        Verdict::Running
    } else if evaluate::has_retired(&mut turn.query(), &rule.reaction) {
        Verdict::Retired
    } else if evaluate::condition_holds(&mut turn.query(), &rule.reaction)? {
        Verdict::Fired
    } else {
        Verdict::ConditionFalse
    };
    turn.log.note(Trace::Rule(id, verdict));
    Ok(verdict == Verdict::Fired)
}

fn is_about(trigger: &Trigger, action: &Action, world: &World) -> bool {
    let is_typed = |text: &str| {
        action
            .typed
            .as_ref()
            .is_some_and(|typed| world.words.same(text, &phrase(typed)))
    };
    // A trigger with no verb is `*`, which free verbs escape.
    action.verb.is_some_and(|verb| {
        trigger
            .verb
            .map_or(!world.verbs[verb].free, |wanted| wanted == verb)
    }) && trigger.noun.is_none_or(|noun| noun == action.nouns[0].id)
        && trigger
            .second
            .is_none_or(|second| second == action.nouns[1].id)
        && trigger
            .direction
            .is_none_or(|direction| Some(direction) == action.direction)
        && trigger
            .number
            .is_none_or(|number| Some(number) == action.number)
        && trigger.text.as_deref().is_none_or(is_typed)
}

fn fire(turn: &mut Turn, id: RuleId) -> Flow {
    let rule = &turn.world.rules.all[id];
    turn.stack.running_rules.push(id);
    statements::remember(turn, &rule.reaction);
    let run = if rule.from_library {
        statements::block
    } else {
        statements::run
    };
    let result = run(turn, &rule.reaction.body);
    turn.stack.running_rules.pop();
    result
}

/// Fires the library's rule, and tells of it in the words of the rule `report`.
fn fire_with_report(turn: &mut Turn, library_rule: RuleId, report: RuleId) -> Flow {
    turn.narrator.begin_passage(Passage::Unaccounted);
    let result = fire(turn, library_rule);
    let at = turn.narrator.end_passage();
    let report = &turn.world.rules.all[report];
    if let (Ok(()) | Err(Stop::Ended), RuleKind::Report(words)) = (&result, &report.kind) {
        statements::remember(turn, &report.reaction);
        let (narrator, mut query) = turn.narrator_and_query();
        query.with_span(report.reaction.span, |query| {
            narrator.report(query, at, words)
        })?;
    }
    result
}

/// The pile at hand that `try` means by the counted thing in `slot`: one that fits the verb, or else the first.
pub fn likeliest_pile(turn: &mut Turn, action: &Action, slot: usize) -> Flow<Option<Id>> {
    let mut query = turn.query();
    let query = &mut query.with_viewer(action.actor);
    let root = sight::scope_root(query, Sense::Sight)?;
    let mut action = action.clone();
    let mut first = None;
    for pile in query.piles_near(action.nouns[slot].id, root)? {
        action.nouns[slot] = pile;
        if sight::perceives(query, pile, Sense::Sight)? {
            if sight::fits(query, &action, slot)? {
                return Ok(Some(pile.pile));
            }
            first = first.or(Some(pile.pile));
        }
    }
    Ok(first)
}
