//! Checks with the real parser that an action can be typed, and in which states.
//!
//! Another verb's pattern may shadow the action's, another thing may answer to the same words, and the parser may
//! fill a slot that the action leaves empty. Only the things that could do so are put in the parser's sight, so that a
//! check does not fork on the place of every thing in the world.

use rustc_hash::FxHashSet;

use super::Domains;
use super::fork::SymbolicStore;
use crate::command::Parser;
use crate::engine::{Action, Engine, Flow, Noun, Nouns, Record, Sense, Slot};
use crate::world::words::phrase;
use crate::world::{Access, Comparison, Element, Id, Part, Quality, Template, Type, World};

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
        let mut record = Record::default();
        record.quiet = true;
        let mut fork = SymbolicStore::new(world, domains, true);
        let mut spellings: Vec<Spelling> = Vec::new();
        let hangs_on_state =
            named(action).any(Noun::is_pile) || empty_slots(action, world).next().is_some();
        let mut namings = Vec::new();
        let mut distinct = None;
        for line in lines_for(action, &mut Engine::new(world, &mut fork, &mut record)) {
            let naming = naming_words(&line, action, world).join(" ");
            let is_wanted = spellings.len() < MOST_LINES && !namings.contains(&naming);
            let has_empty_slot = empty_slots(action, world).next().is_some();
            if has_empty_slot && !is_wanted {
                continue;
            }
            // Gives nothing if the reading hangs on the state.
            let mut reads_among = |sight: Nouns| {
                fork.clear();
                let is_read = reads_as(
                    &line,
                    action,
                    sight,
                    &mut Engine::new(world, &mut fork, &mut record),
                );
                (!fork.has_read()).then_some(is_read)
            };
            let own: Nouns = named(action).collect();
            if reads_among(own.clone()) == Some(false) {
                continue;
            }
            let rivals = names.rivals(&line, action, world);
            let is_plain =
                |&id: &Id| !world.has(id, Quality::Counted) && !has_changing_name(id, world);
            let everything = rivals.iter().copied().map(Noun::of).chain(own).collect();
            if !hangs_on_state
                && rivals.iter().all(is_plain)
                && reads_among(everything) == Some(true)
            {
                return Typing::Always;
            }
            if !has_empty_slot && seems_distinct(&line, &rivals, action, world, &mut fork) {
                distinct.get_or_insert((line.clone(), rivals.clone()));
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
        if let Some((line, rivals)) = distinct {
            let spelling = Spelling {
                line,
                rivals,
                is_distinct: true,
            };
            spellings.insert(0, spelling);
        }
        if spellings.is_empty() && has_no_other_spelling(action, world) {
            Typing::Never
        } else {
            Typing::Sometimes(spellings)
        }
    }
}

/// Whether one of `spellings` reads as `action` in the engine's state.
pub fn is_typable(spellings: &[Spelling], action: &Action, engine: &mut Engine) -> bool {
    let world = engine.world;
    for spelling in spellings {
        let Spelling { line, rivals, .. } = spelling;
        let sight = if spelling.is_distinct {
            let here = engine.here();
            here.map(|here| Some(fullest_sight(rivals, action, here, world)))
        } else {
            sight_of(rivals, action, engine)
        };
        let Ok(Some(sight)) = sight else {
            return false;
        };
        let needs_names = sight
            .iter()
            .any(|noun| rivals.contains(&noun.id) && has_changing_name(noun.id, world));
        engine.record.quiet = !needs_names;
        let is_read = reads_as(line, action, sight, engine);
        if is_read
            && (!spelling.is_distinct || reads_as(line, action, named(action).collect(), engine))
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
    fork: &mut SymbolicStore,
) -> bool {
    let floor = named(action)
        .map(|noun| noun.pile)
        .find(|&pile| world.is_room(pile));
    let here = floor.unwrap_or(Id::from_number(Slot::Holder(Id::PLAYER).start(world)));
    let sight = fullest_sight(rivals, action, here, world);
    let mut record = Record::default();
    record.quiet = true;
    fork.clear();
    fork.choices = Default::default();
    let is_read = reads_as(
        line,
        action,
        sight,
        &mut Engine::new(world, fork, &mut record),
    );
    is_read && !fork.choices.advance()
}

/// The worst sight for `action`: every rival, and every pile of one, listed before the action's own nouns.
fn fullest_sight(rivals: &[Id], action: &Action, here: Id, world: &World) -> Nouns {
    let own: Nouns = named(action).collect();
    let amount = action.nouns[0].amount.max(action.nouns[1].amount);
    let mut sight = Nouns::new();
    for &rival in rivals {
        for noun in piles_in(rival, here, world) {
            if !is_among(noun, &own) {
                let amount = if noun.is_pile() { amount } else { 1 };
                sight.push(Noun { amount, ..noun });
            }
        }
    }
    sight.extend(own);
    sight
}

fn lines_for(action: &Action, engine: &mut Engine) -> Vec<String> {
    if !engine.world.keys.is_empty() {
        return engine
            .world
            .keys
            .iter()
            .map(|(_, command)| command.clone())
            .collect();
    }
    Parser::new(engine, &Default::default(), &[])
        .spellings(action)
        .unwrap_or_default()
}

fn reads_as(line: &str, action: &Action, sight: Nouns, engine: &mut Engine) -> bool {
    engine.record.renew_limits();
    engine.record.shortcuts.sight = Some(sight);
    let is_read = Parser::new(engine, &Default::default(), &[]).reads_as(line, action);
    engine.record.shortcuts.sight = None;
    engine.record.renew_limits();
    is_read
}

/// The action's nouns that the parser must find in sight.
fn named(action: &Action) -> impl Iterator<Item = Noun> {
    let [noun, second] = action.nouns;
    let is_same = (noun.id, noun.pile) == (second.id, second.pile);
    let nouns = if is_same {
        vec![Noun {
            amount: noun.amount.max(second.amount),
            ..noun
        }]
    } else {
        vec![noun, second]
    };
    nouns
        .into_iter()
        .filter(|noun| ![Id::NOWHERE, Id::PLAYER].contains(&noun.id))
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

/// Whether [`Parser::spellings`] gives every line that could mean `action`.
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

/// What is in sight of the action's nouns, of `rivals`, and of the things that could fill an empty slot.
///
/// Several portable holders can be nested in too many ways, so it gives up if one of those has a rival pile.
fn sight_of(rivals: &[Id], action: &Action, engine: &mut Engine) -> Flow<Option<Nouns>> {
    let world = engine.world;
    let mut sight: Nouns = named(action).collect();
    let most = action.nouns[0].amount.max(action.nouns[1].amount);
    let is_portable = |holder: Id| {
        holder != Id::PLAYER && shows_contents(holder, world) && !world.has(holder, Quality::Fixed)
    };
    let holders = world.index.holders.iter();
    let has_many_portable = holders.filter(|&&holder| is_portable(holder)).count() > 1;
    let mut candidates = Nouns::new();
    for &rival in rivals {
        for noun in piles_of(rival, engine)? {
            if is_among(noun, &sight) {
                continue;
            }
            if !(has_many_portable && noun.is_pile() && is_portable(noun.pile)) {
                candidates.push(noun);
            } else if engine.is_in(noun.id, noun.pile) {
                return Ok(None);
            }
        }
    }
    for noun in candidates {
        if is_perceived(noun, Sense::Sight, engine)? {
            let has_most = most > 1
                && noun.is_pile()
                && engine.store.test(
                    Slot::Count(noun.id, noun.pile),
                    Comparison::Greater,
                    most - 1,
                );
            sight.push(Noun {
                amount: if has_most { most } else { 1 },
                ..noun
            });
        }
    }
    for slot in empty_slots(action, world) {
        let mut probe = Action {
            access: action
                .verb
                .map_or(action.access, |verb| world.verbs[verb].access),
            ..action.clone()
        };
        let sense = if matches!(probe.access[slot], Access::Seen | Access::Npc) {
            Sense::Sight
        } else {
            Sense::Touch
        };
        let mut fitting = 0;
        for (id, _) in world
            .things()
            .filter(|&(id, _)| id != Id::PLAYER && id != action.nouns[1 - slot].id)
        {
            let mut fits = false;
            for noun in piles_of(id, engine)? {
                probe.nouns[slot] = noun;
                if !fits && engine.fits(&probe, slot)? && is_perceived(noun, sense, engine)? {
                    fits = true;
                    sight.extend((!is_among(noun, &sight)).then_some(noun));
                }
            }
            // With two that fit, the parser supplies neither.
            fitting += usize::from(fits);
            if fitting == 2 {
                break;
            }
        }
    }
    sight.sort_by_cached_key(|&noun| listing_order(noun, engine));
    Ok(Some(sight))
}

/// Looks at a pile's holder first, so as not to fork on the size of each pile that is elsewhere.
fn is_perceived(noun: Noun, sense: Sense, engine: &mut Engine) -> Flow<bool> {
    if noun.is_pile() && !engine.perceives(Noun::of(noun.pile), Sense::Sight)? {
        return Ok(false);
    }
    engine.perceives(noun, sense)
}

fn is_among(noun: Noun, nouns: &[Noun]) -> bool {
    nouns
        .iter()
        .any(|other| (other.id, other.pile) == (noun.id, noun.pile))
}

/// A thing itself, or each pile of it that could be in sight.
fn piles_of(id: Id, engine: &mut Engine) -> Flow<Nouns> {
    if !engine.world.has(id, Quality::Counted) {
        return Ok(Nouns::from_slice(&[Noun::of(id)]));
    }
    Ok(piles_in(id, engine.here()?, engine.world))
}

/// As [`piles_of`], with the player in `room`.
fn piles_in(id: Id, room: Id, world: &World) -> Nouns {
    if !world.has(id, Quality::Counted) {
        return Nouns::from_slice(&[Noun::of(id)]);
    }
    let holders = world.index.holders.iter().copied();
    std::iter::once(room)
        .chain(holders.filter(|&holder| shows_contents(holder, world)))
        .map(|pile| Noun {
            id,
            pile,
            amount: 1,
        })
        .collect()
}

/// Whether what `holder` has can ever be seen. What an NPC carries cannot.
fn shows_contents(holder: Id, world: &World) -> bool {
    holder == Id::PLAYER
        || world.has(holder, Quality::Container)
        || world.has(holder, Quality::Supporter)
}

/// Sorts things as [`Engine::in_sight`] lists them, since the parser takes the first of several that are alike.
fn listing_order(noun: Noun, engine: &mut Engine) -> (bool, Vec<Id>) {
    let mut path = vec![noun.id];
    let mut holder = if noun.is_pile() {
        Some(noun.pile)
    } else {
        engine.store.carrier(noun.id)
    };
    while let Some(outer) =
        holder.filter(|outer| engine.world.thing(*outer).is_some() && !path.contains(outer))
    {
        if outer == Id::PLAYER {
            path.reverse();
            return (true, path);
        }
        path.push(outer);
        holder = engine.store.carrier(outer);
    }
    path.reverse();
    (false, path)
}

fn has_changing_name(id: Id, world: &World) -> bool {
    let plural = world.thing(id).and_then(|thing| thing.plural.as_ref());
    plural
        .into_iter()
        .chain([&world.entity(id).name])
        .any(|name| name.constant().is_none())
}

/// The words that each thing may answer to, or none if a tag in its name could give any word.
pub struct Names(Vec<(Id, Option<FxHashSet<String>>)>);

impl Names {
    pub fn of(world: &World) -> Names {
        let mut names = Vec::new();
        for (id, thing) in world.things().filter(|&(id, _)| id != Id::PLAYER) {
            let mut text = thing.phrases.join(" ");
            let mut templates = thing.plural.iter().chain([&world.entity(id).name]);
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
    fn rivals(&self, line: &str, action: &Action, world: &World) -> Vec<Id> {
        let mut rivals = self.mentioned_in(line, world);
        rivals.retain(|&id| !named(action).any(|noun| noun.id == id && !noun.is_pile()));
        rivals
    }
}

/// Appends the prose of all the branches of `template`, and says whether its words can be no others.
fn add_prose(template: &Template, text: &mut String) -> bool {
    template.0.iter().all(|part| match part {
        Part::Prose(prose) => {
            text.extend([" ", prose]);
            true
        }
        Part::Choice(branches) => branches.iter().all(|(_, branch)| add_prose(branch, text)),
        Part::Value(_, kind) => *kind == Type::Integer,
        Part::Capital(_) => false,
    })
}
