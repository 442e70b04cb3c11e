//! `/trace`: which rules and events an input tried.

use crate::diagnostic::{Span, printable};
use crate::engine::Trace;
use crate::engine::turn::Verdict;
use crate::game::Game;
use crate::world::{Target, Trigger, World};

/// One thing that an input tried, and what became of it.
pub struct TraceLine {
    pub span: Span,
    pub what: String,
    pub result: &'static str,
}

/// The rules, events, steps, scenes and `if try`s of the last input, and what became of each.
pub fn take_trace(game: &mut Game, world: &World) -> Vec<TraceLine> {
    let traces = game.inspector().take_trace();
    traces
        .into_iter()
        .filter_map(|trace| line(trace, world))
        .collect()
}

fn line(trace: Trace, world: &World) -> Option<TraceLine> {
    let (span, what, result) = match trace {
        Trace::Rule(rule, verdict) => {
            let rule = &world.rules.all[rule];
            let triggers = rule.triggers.iter();
            let triggers: Vec<String> = triggers.map(|each| heading(each, world)).collect();
            let by = if rule.by.player { "" } else { " for NPCs" };
            let what = format!("rule{by} on {}", triggers.join(", "));
            (rule.reaction.span, what, in_words(verdict))
        }
        Trace::Event(event, verdict) => {
            (world.events[event].span, "event".into(), in_words(verdict))
        }
        Trace::Attempt(span, was_done) => {
            let what = format!("if {}", printable(world.sources.text(span).trim()));
            let result = if was_done {
                "done"
            } else {
                "refused, and rolled back"
            };
            (span, what, result)
        }
        Trace::Step(npc, index) => {
            let step = world.schedule_of(npc)?.steps.get(index)?;
            (
                step.reaction.span,
                format!("step {} of {}", index + 1, world.label(npc)),
                "under way",
            )
        }
        Trace::Scene(scene, has_begun) => {
            let scene = &world.scenes[scene];
            (
                scene.span,
                format!("scene {}", scene.id),
                if has_begun { "begins" } else { "ends" },
            )
        }
        Trace::Reached(_) | Trace::Entered(_) => return None,
    };
    Some(TraceLine { span, what, result })
}

/// The verb. If a kind is among the nouns they follow, since the command does not show why such a rule is tried.
fn heading(trigger: &Trigger, world: &World) -> String {
    let verb = trigger.verb.map_or("*", |verb| &world.verbs[verb].id);
    let targets = [trigger.noun, trigger.second];
    if !targets
        .iter()
        .any(|target| matches!(target, Some(Target::Kind(_))))
    {
        return verb.into();
    }
    let [noun, second] = targets.map(|target| match target {
        Some(Target::Kind(kind)) => world.kinds[kind].id.to_string(),
        Some(Target::Thing(id)) => world.label(id),
        None => "*".into(),
    });
    match trigger.second {
        Some(_) => format!("{verb} {noun} {second}"),
        None => format!("{verb} {noun}"),
    }
}

fn in_words(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::OtherValues => "no, its `on` names other values",
        Verdict::Retired => "no, it has fired `once` already",
        Verdict::OtherActor => "no, its `by` names others",
        Verdict::NotDue => "no, it is not its time",
        Verdict::Running => "no, it is running already",
        Verdict::ConditionFalse => "no, its `when` is false",
        Verdict::Fired => "fires",
    }
}
