//! What a click on a thing offers.
//!
//! No offer depends on which thing a rule names: a verb that has a rule about anything is offered on everything.
//! A library verb that needs no thing is offered in every world, for a rule about it would be the whole secret.

use serde::Serialize;

use super::aside::aside;
use super::noticed::Noticed;
use super::wording::{self, command};
use crate::command::Parser;
use crate::engine::{Action, Engine, Flow, Noun};
use crate::game::Game;
use crate::world::{Access, Element, Id, Pattern, Quality, Role, Trigger, World};

const ROLES: [Role; 5] = [
    Role::Noun,
    Role::Second,
    Role::Direction,
    Role::Number,
    Role::Text,
];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Offer {
    label: String,
    /// Whether it suits the thing by the thing's own qualities.
    is_likely: bool,
    #[serde(flatten)]
    effect: Effect,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Effect {
    Command(String),
    /// The start of a command, whose number or words the player must supply.
    Draft(String),
    /// A pattern whose second thing or direction takes another click, and how it reads so far.
    Pattern(usize, String),
}

impl Offer {
    pub fn play(label: String, command: String) -> Offer {
        Offer {
            label,
            is_likely: true,
            effect: Effect::Command(command),
        }
    }
}

/// A thing's name, with its number if it is a pile of several.
pub fn name(engine: &mut Engine, thing: Noun) -> Flow<String> {
    let world = engine.world;
    let name = &world.entity(thing.id).name;
    if thing.amount <= 1 {
        return engine.prose(name);
    }
    let plural = world
        .thing(thing.id)
        .and_then(|thing| thing.plural.as_ref());
    Ok(format!(
        "{} {}",
        thing.amount,
        engine.prose(plural.unwrap_or(name))?
    ))
}

pub fn list(
    game: &mut Game,
    noticed: &Noticed,
    thing: Option<usize>,
    pattern: Option<usize>,
) -> Vec<Offer> {
    aside(game, |parser| {
        let things = noticed.things(parser.engine)?;
        let Some(pile) = thing.map_or(Some(Noun::NONE), |index| things.get(index).copied()) else {
            return Ok(Vec::new());
        };
        match pattern.and_then(|index| parser.engine.world.grammar.patterns.get(index)) {
            Some(pattern) => completions(parser, pattern, one(pile), &things),
            None => verbs(parser, noticed, pile, &things),
        }
    })
}

pub fn one(pile: Noun) -> Noun {
    Noun { amount: 1, ..pile }
}

fn has(pattern: &Pattern, role: Role) -> bool {
    pattern.access(role).is_some()
}

/// The triggers of the world's own rules, by verb.
fn triggers(world: &World) -> Vec<Vec<&Trigger>> {
    let mut by_verb = vec![Vec::new(); world.verbs.len()];
    for trigger in world
        .rules
        .all
        .iter()
        .filter(|rule| !rule.from_library)
        .flat_map(|rule| &rule.triggers)
    {
        trigger
            .verb
            .into_iter()
            .for_each(|verb| by_verb[verb].push(trigger));
    }
    by_verb
}

/// One pattern for each set of slots that is worth offering: the verb's usual set, none, and those that rules fill.
fn shapes(world: &World, verb: usize, triggers: &[&Trigger]) -> Vec<usize> {
    let slots = |index: usize| ROLES.map(|role| has(&world.grammar.patterns[index], role));
    let filled = |trigger: &&Trigger| {
        let Trigger {
            noun,
            second,
            direction,
            number,
            text,
            ..
        } = trigger;
        [
            noun.or(*second).is_some(),
            second.is_some(),
            direction.is_some(),
            number.is_some(),
            text.is_some(),
        ]
    };
    let patterns = wording::patterns(world, verb);
    let with_tool = world.verbs[verb].fits[1]
        .is_some()
        .then_some([true, true, false, false, false]);
    let wanted = triggers
        .iter()
        .map(filled)
        .chain(with_tool)
        .chain([[false; 5]]);
    let found = wanted.filter_map(|wanted| patterns.iter().find(|&&index| slots(index) == wanted));
    let mut shapes: Vec<usize> = Vec::new();
    for &index in patterns.first().into_iter().chain(found) {
        if shapes.iter().all(|&known| slots(known) != slots(index)) {
            shapes.push(index);
        }
    }
    shapes
}

/// What can be done with a thing or a pile, or else with no thing.
fn verbs(parser: &mut Parser, noticed: &Noticed, pile: Noun, things: &[Noun]) -> Flow<Vec<Offer>> {
    let (world, noun, is_bare) = (parser.engine.world, one(pile), pile.id == Id::NOWHERE);
    let mut offers = Vec::new();
    for ((id, verb), triggers) in world.verbs.iter().enumerate().zip(triggers(world)) {
        if verb.game_command.is_some() || id == world.grammar.jobs.go {
            continue;
        }
        // The `fits` of a world's own verb may name the very thing that solves a puzzle, so it is not asked.
        let is_usual =
            world.grammar.offered.contains(&id) || noticed.has_verb(verb) && !triggers.is_empty();
        for (rank, index) in shapes(world, id, &triggers).into_iter().enumerate() {
            let pattern = &world.grammar.patterns[index];
            // A world's own verb that takes no thing may be a magic word.
            let is_public = if is_bare {
                pattern.from_library || noticed.has_verb(verb)
            } else {
                can_fill(world, pattern, Role::Noun, noun)
            };
            if has(pattern, Role::Noun) == is_bare || !is_public {
                continue;
            }
            let is_usual = is_usual && (!is_bare || rank == 0);
            let is_likely =
                is_usual && (verb.id == "examine" || suits(parser, pattern, noun, things)?);
            let may_work = !triggers.is_empty()
                || ROLES.iter().all(|&role| !has(pattern, role))
                || id == world.grammar.jobs.ask;
            if is_likely || may_work || !is_bare && is_tool_use(parser, pattern, noun)? {
                offers.push(Offer {
                    is_likely,
                    ..offer(parser, index, noun)?
                });
            }
            if is_likely
                && pile.amount > 1
                && ["take", "drop"].contains(&&*verb.id)
                && !has(pattern, Role::Second)
            {
                let all = offer(parser, index, pile)?;
                offers.push(Offer {
                    label: format!("{} {}", all.label, pile.amount),
                    ..all
                });
            }
        }
    }
    if !is_bare && noticed.has_speaker(world, noun.id) {
        offers.extend(topics(parser, noun)?);
    }
    Ok(offers)
}

fn can_fill(world: &World, pattern: &Pattern, role: Role, thing: Noun) -> bool {
    pattern.access(role) != Some(Access::Npc) || world.has(thing.id, Quality::Npc)
}

fn action(parser: &Parser, pattern: &Pattern, nouns: [Noun; 2]) -> Action {
    let access = [Role::Noun, Role::Second].map(|role| pattern.access(role).unwrap_or_default());
    Action {
        nouns,
        access,
        ..parser.blank(pattern.verb)
    }
}

/// Whether the verb fits `noun`, and something at hand fits its second slot.
fn suits(parser: &mut Parser, pattern: &Pattern, noun: Noun, things: &[Noun]) -> Flow<bool> {
    if noun.id != Id::NOWHERE
        && !parser
            .engine
            .fits(&action(parser, pattern, [noun, Noun::NONE]), 0)?
    {
        return Ok(false);
    }
    if !has(pattern, Role::Second) {
        return Ok(true);
    }
    for &second in things.iter().filter(|second| second.id != noun.id) {
        if parser
            .engine
            .fits(&action(parser, pattern, [noun, one(second)]), 1)?
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether the verb says which things it is for, and `noun` is one, so that any second thing is worth a try.
fn is_tool_use(parser: &mut Parser, pattern: &Pattern, noun: Noun) -> Flow<bool> {
    let is_choosy = parser.engine.world.verbs[pattern.verb].fits[0].is_some();
    let is_tool = pattern.access(Role::Second) == Some(Access::Held);
    Ok(is_choosy
        && is_tool
        && parser
            .engine
            .fits(&action(parser, pattern, [noun, Noun::NONE]), 0)?)
}

fn offer(parser: &mut Parser, index: usize, noun: Noun) -> Flow<Offer> {
    let pattern = &parser.engine.world.grammar.patterns[index];
    let name = if noun.id == Id::NOWHERE {
        String::new()
    } else {
        name(parser.engine, noun)?
    };
    let words: Vec<&str> = (pattern.elements.iter())
        .map(|element| match element {
            Element::Word(words) => words.first().map_or("", |word| word),
            Element::Slot(Role::Noun, _) => &name,
            Element::Slot(..) => "…",
        })
        .collect();
    let effect = if has(pattern, Role::Number) || has(pattern, Role::Text) {
        Effect::Draft(
            words
                .iter()
                .take_while(|&&word| word != "…")
                .flat_map(|&word| [word, " "])
                .collect(),
        )
    } else if has(pattern, Role::Second) || has(pattern, Role::Direction) {
        Effect::Pattern(index, words.join(" "))
    } else {
        Effect::Command(command(
            parser,
            &action(parser, pattern, [noun, Noun::NONE]),
        )?)
    };
    // The menu's title names the thing.
    let others = pattern
        .elements
        .iter()
        .zip(words)
        .filter(|(element, _)| !matches!(element, Element::Slot(Role::Noun, _)));
    Ok(Offer {
        label: others.map(|(_, word)| word).collect::<Vec<_>>().join(" "),
        is_likely: true,
        effect,
    })
}

/// The second click: every other thing that the slot could take, or every way out.
fn completions(
    parser: &mut Parser,
    pattern: &Pattern,
    noun: Noun,
    things: &[Noun],
) -> Flow<Vec<Offer>> {
    let (world, mut offers) = (parser.engine.world, Vec::new());
    if has(pattern, Role::Direction) {
        let here = parser.engine.here()?;
        for (direction, _) in parser.engine.known_exits(here)? {
            let action = Action {
                direction: Some(direction),
                ..action(parser, pattern, [noun, Noun::NONE])
            };
            offers.push(Offer::play(
                world.words.direction_name(direction).into(),
                command(parser, &action)?,
            ));
        }
        return Ok(offers);
    }
    for &second in things
        .iter()
        .filter(|&&other| other.id != noun.id && can_fill(world, pattern, Role::Second, other))
    {
        let action = action(parser, pattern, [noun, one(second)]);
        offers.push(Offer::play(
            name(parser.engine, one(second))?,
            command(parser, &action)?,
        ));
    }
    Ok(offers)
}

/// The topics that an NPC lists.
fn topics(parser: &mut Parser, npc: Noun) -> Flow<Vec<Offer>> {
    let (topics, ask) = (
        parser.engine.topics(npc.id),
        parser.engine.world.grammar.jobs.ask,
    );
    let mut offers = Vec::new();
    for index in parser.engine.listed(topics)? {
        let typed = Some(parser.topic_words(npc.id, index)?.into());
        let command = command(
            parser,
            &Action {
                nouns: [npc, Noun::NONE],
                typed,
                ..parser.blank(ask)
            },
        )?;
        if let Some(label) = &topics[index].label {
            offers.push(Offer::play(
                format!("“{}”", parser.engine.prose(label)?),
                command,
            ));
        }
    }
    Ok(offers)
}
