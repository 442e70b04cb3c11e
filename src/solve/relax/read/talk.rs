//! What may come of talking and of answering. Any words may be typed, so any open topic may fire.

use super::sets::{self, Member};
use super::values::things;
use super::{Context, Reader, Signal, Truth, Value, conditions, statements};
use crate::engine::Action;
use crate::solve::relax::circuit::Gate;
use crate::solve::relax::variable::{Change, Variable};
use crate::world::{Comparison, Expr, Id, QuestionId, Topic, WithIds};

pub fn ask(reader: &mut Reader, guard: Gate, question: QuestionId) {
    reader
        .circuit
        .write(guard, Variable::Asked(question), Change::To(1));
}

/// Sets off the NPC's `talk` or one of its topics. Those are read for the player alone.
pub fn address(reader: &mut Reader, guard: Gate, npc: &Expr, signal: fn(Id) -> Signal) {
    if reader.actor() != Id::PLAYER {
        reader.give_up();
    }
    for (gate, npc, _) in things(reader, npc) {
        let gate = reader.and(guard, gate);
        reader.send(gate, signal(npc));
    }
}

/// Reads each NPC's `talk`, topics and `on_defeat`, and each question's choices.
pub fn conversations(reader: &mut Reader) {
    let world = reader.world;
    for npc in world.ids() {
        let Some(character) = world.character(npc) else {
            continue;
        };
        let [talks, discusses, falls] =
            [Signal::Talk, Signal::Topic, Signal::Defeat].map(|signal| reader.signal(signal(npc)));
        reader.with_context(Context::default(), |reader| {
            statements::run(reader, falls, &character.on_defeat, Vec::new())
        });
        if let Some(talk) = &character.talk {
            reader.with_context(Context::default(), |reader| {
                let is_ready = conditions::is_ready(reader, talk).yes;
                let guard = reader.and(talks, is_ready);
                statements::react(reader, guard, talk, Vec::new())
            });
        }
        for topic in &character.topics {
            reader.with_context(Context::default(), |reader| fire(reader, discusses, topic));
        }
    }
    for (id, question) in world.questions.with_ids() {
        let is_asked = reader.fact(Variable::Asked(id), Comparison::Equal, 1);
        let context = Context {
            action: Some(Action::NONE),
            ..Context::default()
        };
        for choice in &question.choices {
            reader.with_context(context.clone(), |reader| fire(reader, is_asked, choice));
        }
    }
}

fn fire(reader: &mut Reader, guard: Gate, topic: &Topic) {
    let members = match &topic.each {
        Some(selection) => sets::selected(reader, selection),
        None => vec![Member {
            is_in: Truth::of(true),
            value: Value::new(),
        }],
    };
    for Member { is_in, value } in members {
        let locals = Vec::from_iter(topic.each.is_some().then_some(value));
        // With `each`, what has fired is remembered member by member, and that is not followed.
        let is_ready = reader.with_locals(locals.clone(), |reader| match topic.each {
            Some(_) => conditions::holds(reader, &topic.reaction.when),
            None => conditions::is_ready(reader, &topic.reaction),
        });
        let is_open = reader.and(is_in.yes, is_ready.yes);
        let guard = reader.and(guard, is_open);
        let after = statements::react(reader, guard, &topic.reaction, locals);
        reader.context.here = None;
        if let Some(next) = topic.then {
            ask(reader, after, next);
        }
    }
}
