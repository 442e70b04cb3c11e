//! Warnings about verbs.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Warnings;
use crate::diagnostic::Warning;
use crate::world::{Access, Element, Pattern, Role, VerbId, WithIds, World};

/// Each pattern is compared with only so many earlier ones, which keeps the check fast in a huge world.
const MOST_COMPARED: usize = 64;

/// Patterns of the world's that take commands away from a verb of the library's.
pub fn shadowing(world: &World, warnings: &mut Warnings) {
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
            warnings.warn(
                Warning::ShadowedPattern(verb.clone()),
                pattern.span,
                &advice,
                None,
            );
        }
    }
}

/// Patterns of two of the world's verbs that fit the same command, which only the earlier then gets.
pub fn same_patterns(world: &World, warnings: &mut Warnings) {
    // The earlier patterns, by their length, the place of one of their words, and that word. No word stands for a slot.
    let mut filed: FxHashMap<(usize, usize, &str), Vec<&Pattern>> = FxHashMap::default();
    let patterns = world.grammar.patterns.iter();
    for pattern in patterns.filter(|pattern| !pattern.from_library) {
        let mut places: Vec<Vec<_>> = Vec::new();
        for (place, element) in pattern.elements.iter().enumerate() {
            let key = |word| (pattern.elements.len(), place, word);
            places.push(match element {
                Element::Word(words) => words.iter().map(|word| key(&**word)).collect(),
                Element::Slot(..) => vec![key("")],
            });
        }
        // A rival shares a word at every place, so it is enough to search the place that has the fewest.
        let count = |key| filed.get(key).map_or(0, Vec::len);
        let rarest = places
            .iter()
            .min_by_key(|keys| keys.iter().map(count).sum::<usize>());
        let rivals = rarest
            .into_iter()
            .flatten()
            .filter_map(|key| filed.get(key));
        let winner = rivals.flatten().take(MOST_COMPARED).find(|earlier| {
            earlier.verb != pattern.verb
                && overlap(earlier, pattern)
                && !passes_on(earlier, pattern)
        });
        if let Some(earlier) = winner {
            let warning = Warning::SamePattern {
                later: world.verbs[pattern.verb].id.clone(),
                earlier: world.verbs[earlier.verb].id.clone(),
            };
            let advice = "keep the words in one verb, and let its rules tell the cases apart";
            let related = Some((earlier.span, "this one gets the command"));
            warnings.warn(warning, pattern.span, advice, related);
        }
        for key in places.into_iter().flatten() {
            filed.entry(key).or_default().push(pattern);
        }
    }
}

/// Whether `earlier` wants an NPC where `later` takes any thing, so that the parser goes on to `later` for the rest.
fn passes_on(earlier: &Pattern, later: &Pattern) -> bool {
    let wants_npc = |element: &Element| matches!(element, Element::Slot(_, Access::Npc));
    let mut pairs = earlier.elements.iter().zip(&later.elements);
    pairs.any(|(first, second)| wants_npc(first) && !wants_npc(second))
}

/// Whether some command fits both patterns.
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

/// Verbs of the world's that no rule is about.
pub fn unused(world: &World, warnings: &mut Warnings) {
    let used: FxHashSet<VerbId> = world
        .rules
        .all
        .iter()
        .flat_map(|rule| &rule.triggers)
        .filter_map(|trigger| trigger.verb)
        .collect();
    for (id, verb) in world.verbs.with_ids() {
        if let Some(span) = verb.declared
            && !verb.from_library
            && !used.contains(&id)
        {
            let advice = format!(
                "add a rule with `on = \"{}\"`, or it can only ever be refused",
                verb.id
            );
            warnings.warn(Warning::UnusedVerb(verb.id.clone()), span, &advice, None);
        }
    }
}
