//! The choices that are picked by their number, because no words are sure to pick them.

use super::PlayerMove;
use super::static_facts::names_of;
use crate::world::{Expr, Id, Question, QuestionId, Set, Topic, World};

/// The longest range of an `each` that is followed.
const LONGEST_RANGE: i64 = 100;

/// A thing or a number that `each` makes a topic for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Member {
    Thing(Id),
    Number(i64),
}

/// All that the topic's `each` may have. There is no telling, for some sets.
pub fn members(topic: &Topic, world: &World) -> Option<Vec<Member>> {
    let constant = |expr: &Expr| match *expr {
        Expr::Thing(id) => Some(Member::Thing(id)),
        Expr::Number(number) => Some(Member::Number(number)),
        _ => None,
    };
    match &topic.each.as_ref()?.set {
        Set::Kind(kind) => Some(
            world.kinds[*kind]
                .members
                .iter()
                .copied()
                .map(Member::Thing)
                .collect(),
        ),
        Set::List(exprs) => exprs.iter().map(constant).collect(),
        Set::Range(ends, _) => match **ends {
            [Expr::Number(low), Expr::Number(high)] if high - low < LONGEST_RANGE => {
                Some((low..=high).map(Member::Number).collect())
            }
            _ => None,
        },
        Set::Builtin(..) => Some(
            world
                .ids()
                .filter(|&id| id > Id::SPREAD)
                .map(Member::Thing)
                .collect(),
        ),
    }
}

pub fn has_only_a_changing_label(topic: &Topic) -> bool {
    let changes = topic
        .label
        .as_ref()
        .is_some_and(|label| label.constant().is_none());
    changes && topic.words.is_empty() && !topic.catches_all
}

/// Whether some listed choice has no words of its own.
pub fn are_picked_by_number(question: &Question, world: &World) -> bool {
    let mut earlier: Vec<String> = Vec::new();
    for choice in &question.choices {
        let names = names_of(choice);
        let is_taken = |name: &String| earlier.iter().any(|other| world.words.same(name, other));
        let is_hidden = choice.label.is_some() && !earlier.is_empty() && names.iter().all(is_taken);
        if is_hidden || choice.each.is_some() || has_only_a_changing_label(choice) {
            return true;
        }
        earlier.extend(names);
    }
    false
}

pub fn moves(question: QuestionId, world: &World) -> Vec<PlayerMove> {
    let mut moves = Vec::new();
    for (index, choice) in world.questions[question].choices.iter().enumerate() {
        match members(choice, world) {
            Some(members) => {
                moves.extend(
                    members
                        .into_iter()
                        .map(|member| PlayerMove::Choose(question, index, Some(member))),
                );
            }
            None => moves.push(PlayerMove::Choose(question, index, None)),
        }
    }
    moves
}
