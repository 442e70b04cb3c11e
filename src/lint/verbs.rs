//! Warnings about verbs.

use rustc_hash::FxHashSet;

use super::Findings;
use crate::diagnostic::Warning;
use crate::world::{Element, Pattern, Role, VerbId, WithIds, World};

pub fn shadowing(world: &World, findings: &mut Findings) {
    let (library, own): (Vec<&Pattern>, Vec<&Pattern>) = world
        .grammar
        .patterns
        .iter()
        .partition(|pattern| pattern.from_library);
    for pattern in own {
        if let Some(theirs) = library
            .iter()
            .find(|theirs| theirs.verb != pattern.verb && overlap(pattern, theirs))
        {
            let verb = &world.verbs[theirs.verb].id;
            let advice = format!(
                "rules on `{verb}` will no longer see these words; the library has them already, so a rule can be `on = \"{verb}\"`"
            );
            findings.warn(
                Warning::ShadowedPattern(verb.clone()),
                pattern.span,
                &advice,
                None,
            );
        }
    }
}

/// Whether some command fits both.
fn overlap(one: &Pattern, other: &Pattern) -> bool {
    let is_noun = |role: &Role| matches!(role, Role::Noun | Role::Second);
    let meet = |pair: (&Element, &Element)| match pair {
        (Element::Word(ours), Element::Word(theirs)) => {
            ours.iter().any(|word| theirs.contains(word))
        }
        (Element::Slot(ours, _), Element::Slot(theirs, _)) => {
            ours == theirs || is_noun(ours) && is_noun(theirs)
        }
        _ => false,
    };
    one.elements.len() == other.elements.len() && one.elements.iter().zip(&other.elements).all(meet)
}

pub fn unused(world: &World, findings: &mut Findings) {
    let used: FxHashSet<VerbId> = world
        .rules
        .all
        .iter()
        .flat_map(|rule| &rule.triggers)
        .filter_map(|trigger| trigger.verb)
        .collect();
    for (index, verb) in world.verbs.with_ids() {
        if let Some(span) = verb
            .declared
            .filter(|_| !verb.from_library && !used.contains(&index))
        {
            let advice = format!(
                "add a rule with `on = \"{}\"`, or it can only ever be refused",
                verb.id
            );
            findings.warn(Warning::UnusedVerb(verb.id.clone()), span, &advice, None);
        }
    }
}
