//! Checks with the real parser that an action can be typed, and in which states.
//!
//! Another verb's pattern may shadow the action's, another thing may answer to the same words, and the parser may
//! fill a slot that the action leaves empty. Only the things that could do so are put in the parser's sight, so that a
//! check does not branch on the holder of every thing in the world.

mod names;
mod sight;

pub use names::Names;

use super::Domains;
use super::symbolic_store::SymbolicStore;
use crate::command::{Parser, spell};
use crate::engine::{Action, CallStack, Context, Noun, Nouns, Query, Slot};
use crate::world::{Access, Element, Id, Quality, World};
use sight::{fullest_sight, sight_of};

/// The most lines that are tried in each state.
const MOST_LINES: usize = 3;

/// Whether a player can type an action whenever its nouns are at hand.
pub enum Typing {
    Always,
    Never,
    /// It is sure to be typable only in the states where one of these lines reads as it.
    Sometimes(Vec<Spelling>),
}

pub struct Spelling {
    line: String,
    /// The things that answer to some word of the line.
    rivals: Vec<Id>,
    /// Whether the line picks out its nouns even with every rival in sight, so that it need not be asked which are.
    is_distinct: bool,
}

impl Typing {
    pub fn of<'w>(
        action: &Action,
        world: &'w World,
        domains: &mut Domains<'w>,
        names: &Names,
    ) -> Typing {
        let mut store = SymbolicStore::new(world, domains, true);
        let mut spellings: Vec<Spelling> = Vec::new();
        let deed = action.ordered_deed();
        if deed.is_some_and(|deed| empty_slots(deed, world).next().is_some()) {
            return Typing::Sometimes(spellings);
        }
        let has_empty_slot = empty_slots(action, world).next().is_some();
        let hangs_on_state = has_empty_slot || named(action).any(Noun::is_pile);
        let mut namings = Vec::new();
        let mut distinct = None;
        for line in lines_for(
            action,
            &mut Query::new(world, &mut store, &mut CallStack::default()),
        ) {
            let naming = naming_words(&line, action, world).join(" ");
            let is_wanted = spellings.len() < MOST_LINES && !namings.contains(&naming);

            if has_empty_slot && !is_wanted {
                continue;
            }
            let own: Nouns = named(action).collect();
            if always_reads_as(&line, action, own, world, &mut store) == Some(false) {
                continue;
            }
            let rivals = names.rivals(&line, action, world);
            if !hangs_on_state && is_always_typable(&line, &rivals, action, world, &mut store) {
                return Typing::Always;
            }
            if !has_empty_slot && seems_distinct(&line, &rivals, action, world, &mut store) {
                distinct.get_or_insert_with(|| Spelling {
                    line: line.clone(),
                    rivals: rivals.clone(),
                    is_distinct: true,
                });
                if hangs_on_state {
                    break;
                }
            }
            if is_wanted {
                namings.push(naming);
                spellings.push(Spelling {
                    line,
                    rivals,
                    is_distinct: false,
                });
            }
        }
        // The player's sight does not tell which rivals an NPC sees, or which are known of.
        if deed.is_some() || action.access.contains(&Access::Known) {
            spellings.clear();
        }
        spellings.splice(..0, distinct);
        if spellings.is_empty() && has_no_other_spelling(action, world) {
            Typing::Never
        } else {
            Typing::Sometimes(spellings)
        }
    }
}

/// Whether `line` reads as `action` with just `sight` in sight. It gives none if that hangs on the state.
fn always_reads_as(
    line: &str,
    action: &Action,
    sight: Nouns,
    world: &World,
    store: &mut SymbolicStore,
) -> Option<bool> {
    store.clear();
    let is_read = reads_as(
        line,
        action,
        sight,
        &mut Query::new(world, store, &mut CallStack::default()),
    );
    (!store.has_read()).then_some(is_read)
}

/// Whether `line` reads as `action` with all its `rivals` in sight, whatever the state.
fn is_always_typable(
    line: &str,
    rivals: &[Id],
    action: &Action,
    world: &World,
    store: &mut SymbolicStore,
) -> bool {
    let is_plain = |&id: &Id| !world.has(id, Quality::Counted) && !has_changing_name(id, world);
    let everything = rivals
        .iter()
        .copied()
        .map(Noun::of)
        .chain(named(action))
        .collect();
    rivals.iter().all(is_plain)
        && always_reads_as(line, action, everything, world, store) == Some(true)
        && in_other_order(action)
            .is_none_or(|sight| always_reads_as(line, action, sight, world, store) == Some(true))
}

/// Whether one of `spellings` reads as `action` in the query's state.
pub fn is_typable(spellings: &[Spelling], action: &Action, query: &mut Query) -> bool {
    let world = query.world;
    for spelling in spellings {
        let Spelling { line, rivals, .. } = spelling;
        let sight = if spelling.is_distinct {
            let here = query.here();
            here.map(|here| Some(fullest_sight(rivals, action, here, world)))
        } else {
            sight_of(rivals, action, query)
        };
        let Ok(Some(sight)) = sight else {
            return false;
        };
        let is_read = reads_as(line, action, sight, query);
        let mut without_rivals =
            std::iter::once(named(action).collect()).chain(in_other_order(action));
        if is_read
            && (!spelling.is_distinct
                || without_rivals.all(|sight| reads_as(line, action, sight, query)))
        {
            return true;
        }
    }
    false
}

/// Whether `line` reads as `action` with every rival in sight, in all the states that are known so far.
fn seems_distinct(
    line: &str,
    rivals: &[Id],
    action: &Action,
    world: &World,
    store: &mut SymbolicStore,
) -> bool {
    let floor = named(action)
        .map(|noun| noun.pile)
        .find(|&pile| world.is_room(pile));
    let here = floor.unwrap_or(Id::from_number(Slot::Holder(Id::PLAYER).start(world)));
    let sight = fullest_sight(rivals, action, here, world);
    store.clear();
    store.branches = Default::default();
    let is_read = reads_as(
        line,
        action,
        sight,
        &mut Query::new(world, store, &mut CallStack::default()),
    );
    is_read && !store.branches.advance()
}

fn lines_for(action: &Action, query: &mut Query) -> Vec<String> {
    if !query.world.keys.is_empty() {
        return query
            .world
            .keys
            .iter()
            .map(|(_, command)| command.clone())
            .collect();
    }
    spell::every_way(action, query.world)
}

fn reads_as(line: &str, action: &Action, sight: Nouns, query: &mut Query) -> bool {
    query.stack().renew_limits();
    let pronouns = Default::default();
    let mut parser = Parser::new(query.reborrow(), &pronouns, &[]).seeing_only(sight);
    let is_read = spell::reads_as(&mut parser, line, action);
    query.stack().renew_limits();
    is_read
}

/// The action's nouns that the parser must find in sight.
fn named(action: &Action) -> impl Iterator<Item = Noun> {
    let deed = action.ordered_deed();
    let [noun, second] = deed.unwrap_or(action).nouns;
    let addressee = deed
        .map(|_| action.nouns[0])
        .filter(|&npc| npc != noun && npc != second);
    let is_same = (noun.id, noun.pile) == (second.id, second.pile);
    let nouns = if is_same {
        vec![Noun {
            amount: noun.amount.max(second.amount),
            ..noun
        }]
    } else {
        vec![noun, second]
    };
    addressee
        .into_iter()
        .chain(nouns)
        .filter(|noun| ![Id::NOWHERE, Id::PLAYER].contains(&noun.id))
}

/// The action's two nouns, with the second first. If they are named alike, the order in which they lie decides which
/// the parser takes for which.
fn in_other_order(action: &Action) -> Option<Nouns> {
    let mut nouns: Nouns = named(action).collect();
    nouns.reverse();
    (nouns.len() > 1).then_some(nouns)
}

/// The slots that the action leaves empty, and that the parser fills if just one thing fits.
fn empty_slots(action: &Action, world: &World) -> impl Iterator<Item = usize> {
    let is_inferred = |slot: usize| {
        action
            .verb
            .is_some_and(|verb| world.verbs[verb].fits[slot].is_some())
    };
    (0..2).filter(move |&slot| action.nouns[slot].id == Id::NOWHERE && is_inferred(slot))
}

/// The words of `line` that are not its verb's. Lines that agree in these meet the same ambiguities.
fn naming_words<'l>(line: &'l str, action: &Action, world: &World) -> Vec<&'l str> {
    let is_own = |word: &&str| {
        let mut things = named(action)
            .flat_map(|noun| [noun.id, noun.pile])
            .filter_map(|id| world.thing(id));
        things.any(|thing| {
            thing
                .phrases
                .iter()
                .any(|own| crate::world::words::mentions(own, word))
        })
    };
    let mut words: Vec<&str> = line.split(' ').filter(is_own).collect();
    words.sort_unstable();
    words.dedup();
    words
}

/// Whether [`spell::every_way`] gives every line that could mean `action`.
fn has_no_other_spelling(action: &Action, world: &World) -> bool {
    let patterns = action
        .verb
        .into_iter()
        .flat_map(|verb| &world.verbs[verb].patterns);
    let mut patterns = patterns.map(|&pattern| &world.grammar.patterns[pattern].elements);
    let is_one_word =
        |element: &Element| matches!(element, Element::Word(choices) if choices.len() == 1);
    world.keys.is_empty() && patterns.all(|elements| elements.iter().all(is_one_word))
}

fn has_changing_name(id: Id, world: &World) -> bool {
    let plural = world.thing(id).and_then(|thing| thing.plural.as_ref());
    plural
        .into_iter()
        .chain([&world.entity(id).name])
        .any(|name| name.constant().is_none())
}
