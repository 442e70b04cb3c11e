//! Which things a word might name.

use rustc_hash::FxHashSet;

use super::named;
use crate::engine::Action;
use crate::world::words::phrase;
use crate::world::{Access, Id, Part, Template, Type, World};

/// The words that each thing may answer to, or none if a tag in its name could give any word.
pub struct Names(Vec<(Id, Option<FxHashSet<String>>)>);

impl Names {
    pub fn of(world: &World) -> Names {
        let mut names = Vec::new();
        for id in world.ids().filter(|&id| id > Id::SPREAD) {
            let entity = world.entity(id);
            let mut text = world.phrases(id).join(" ");
            if world.is_room(id) {
                text += &entity.id;
            }
            let plural = world.thing(id).and_then(|thing| thing.plural.as_ref());
            let mut templates = plural.into_iter().chain([&entity.name]);
            let is_known = templates.all(|template| add_prose(template, &mut text));
            names.push((
                id,
                is_known.then(|| phrase(&text).split(' ').map(String::from).collect()),
            ));
        }
        Names(names)
    }

    /// The things that may answer to a word of `text`.
    pub fn mentioned_in(&self, text: &str, world: &World) -> Vec<Id> {
        let text = phrase(text);
        let answers = |own: &FxHashSet<String>| {
            let mut words = text.split(' ').filter(|word| !world.words.is_joint(word));
            words.any(|word| own.iter().any(|own| world.words.same_word(own, word)))
        };
        self.0
            .iter()
            .filter(|(_, words)| words.as_ref().is_none_or(answers))
            .map(|(id, _)| *id)
            .collect()
    }

    /// The things mentioned in `line`, but for the action's own. A counted one stays, as it may have other piles.
    pub fn rivals(&self, line: &str, action: &Action, world: &World) -> Vec<Id> {
        let mut rivals = self.mentioned_in(line, world);
        let takes_known = action.access.contains(&Access::Known);
        rivals.retain(|&id| takes_known || world.thing(id).is_some());
        rivals.retain(|&id| !named(action).any(|noun| noun.id == id && !noun.is_pile()));
        rivals
    }
}

/// Appends the prose of all the branches of `template`, and says whether its words can be no others.
fn add_prose(template: &Template, text: &mut String) -> bool {
    template.parts.iter().all(|part| match part {
        Part::Styled(_, inner) => add_prose(inner, text),
        Part::Prose(prose) | Part::Verbatim(prose) => {
            text.extend([" ", prose]);
            true
        }
        Part::Choice(branches) => branches.iter().all(|(_, branch)| add_prose(branch, text)),
        Part::Value(_, kind) => *kind == Type::Integer,
        Part::Capital(_) | Part::Varying(..) => false,
    })
}
