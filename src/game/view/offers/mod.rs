//! What the player can pick in place of typing: exits, answers, and what to do with a thing.

mod barred;
mod clarifying;
mod ruled;
mod verbs;

pub use clarifying::answers;

use super::{Offer, OfferEffect, things, wording};
use crate::command::Parser;
use crate::diagnostic::printable;
use crate::engine::query::{questions, sight, spoilers, topics};
use crate::engine::{Action, Fact, Flow, Noun, Query, Sense};
use crate::save::Menu;
use crate::world::words::{FunctionWord, fold, phrase};
use crate::world::{GameCommand, Role, Topic, WithIds};

/// An answer, which is echoed as its label.
fn answering(label: &str, command: String) -> Offer {
    let label: String = printable(label).into();
    Offer {
        echo: label.clone(),
        label,
        is_likely: true,
        effect: OfferEffect::Command(command),
    }
}

fn doing(parser: &mut Parser, label: &str, action: &Action) -> Flow<Offer> {
    Ok(Offer {
        echo: wording::echo(&mut parser.query, action)?,
        ..answering(label, wording::command(parser, action)?)
    })
}

pub fn exits(parser: &mut Parser) -> Flow<Vec<Offer>> {
    let world = parser.query.world;
    in_each_direction(parser, Action::of_verb(world.grammar.jobs.go, world))
}

/// `action`, in the direction of each known exit.
fn in_each_direction(parser: &mut Parser, mut action: Action) -> Flow<Vec<Offer>> {
    let here = parser.query.here()?;
    let mut offers = Vec::new();
    for exit in crate::engine::query::exits::known(&mut parser.query, here)? {
        action.direction = Some(exit.direction);
        let name = parser.query.world.words.direction_name(exit.direction);
        offers.push(doing(parser, name, &action)?);
    }
    Ok(offers)
}

pub fn choices(query: &mut Query, menu: Option<&Menu>) -> Flow<Vec<Offer>> {
    let world = query.world;
    if let Some(question) = questions::open(query) {
        let choices = &world.questions[question].choices;
        let listed = numbered(query, choices)?;
        return Ok(if listed.is_empty() {
            yes_and_no(query, choices)
        } else {
            listed
        });
    }
    match menu {
        Some(menu)
            if menu.is_open && sight::perceives(query, Noun::of(menu.npc), Sense::Sight)? =>
        {
            numbered(query, world.topics_of(menu.npc))
        }
        _ => Ok(Vec::new()),
    }
}

fn numbered(query: &mut Query, all: &[Topic]) -> Flow<Vec<Offer>> {
    let mut offers = Vec::new();
    for (number, choice) in (1..).zip(topics::listed(query, all)?) {
        offers.push(answering(
            &choice.label(query)?.unwrap_or_default(),
            number.to_string(),
        ));
    }
    Ok(offers)
}

/// An answer without a label is a secret, but for a plain yes or no.
fn yes_and_no(query: &Query, choices: &[Topic]) -> Vec<Offer> {
    let is_plain = |word: &&str| {
        query
            .world
            .words
            .meaning(word)
            .is_some_and(FunctionWord::is_yes_or_no)
    };
    let words = choices
        .iter()
        .filter_map(|choice| choice.words.iter().map(|word| &**word).find(is_plain));
    let offer = |word: &str| {
        let mut spellings = query.world.words.yes_and_no.iter();
        let written = spellings.find(|written| fold(written) == word);
        answering(written.map_or(word, String::as_str), word.into())
    };
    words.map(offer).collect()
}

/// The thing with this index among `at_hand`. No index stands for no thing.
fn picked(at_hand: &[Noun], index: Option<usize>) -> Option<Noun> {
    index.map_or(Some(Noun::NONE), |index| at_hand.get(index).copied())
}

pub fn for_thing(parser: &mut Parser, thing: Option<usize>) -> Flow<Vec<Offer>> {
    let at_hand = things::in_order(&mut parser.query)?;
    let Some(pile) = picked(&at_hand, thing) else {
        return Ok(Vec::new());
    };
    let mut offers = verbs::for_pile(parser, pile, &at_hand)?;
    if thing.is_none() {
        add_game_commands(parser, &mut offers)?;
    }
    let query = &mut parser.query;
    if spoilers::knows(query, Fact::Speaker(pile.id))
        && !barred::is_barred(query, query.world.grammar.jobs.ask)?
    {
        offers.extend(topics_of(parser, pile.one())?);
    }
    Ok(offers)
}

/// The commands about the game that a front end is unlikely to have a control of its own for.
fn add_game_commands(parser: &mut Parser, offers: &mut Vec<Offer>) -> Flow {
    let world = parser.query.world;
    for (id, verb) in world.verbs.with_ids() {
        let is_wanted = match verb.game_command {
            Some(GameCommand::Help | GameCommand::About | GameCommand::Again) => true,
            Some(GameCommand::GoBack) => world.exit_tables(parser.query.here()?).len() < 2,
            Some(GameCommand::Score) => world.settings.max_score > 0,
            Some(GameCommand::WaitUntil) => world.clock.is_some(),
            _ => false,
        };
        if is_wanted && let Some(&pattern) = wording::patterns(world, id).first() {
            offers.push(Offer {
                is_likely: verb.game_command == Some(GameCommand::Help),
                ..verbs::offer(parser, pattern, Noun::NONE)?
            });
        }
    }
    Ok(())
}

/// Whether every thing is sure to have an offer, because it can be examined.
pub fn are_never_empty(query: &mut Query) -> Flow<bool> {
    Ok(!barred::is_barred(query, query.world.grammar.jobs.examine)?)
}

/// The second pick of a command: every other thing that the slot could take, or every way out.
pub fn continuations(
    parser: &mut Parser,
    thing: Option<usize>,
    pattern: usize,
) -> Flow<Vec<Offer>> {
    let world = parser.query.world;
    let at_hand = things::in_order(&mut parser.query)?;
    let (Some(pile), Some(pattern)) =
        (picked(&at_hand, thing), world.grammar.patterns.get(pattern))
    else {
        return Ok(Vec::new());
    };
    if pattern.has(Role::Direction) {
        return in_each_direction(parser, verbs::action(pattern, [pile.one(), Noun::NONE]));
    }
    let access = pattern.access(Role::Second).unwrap_or_default();
    let mut offers = Vec::new();
    for second in at_hand.into_iter().map(Noun::one) {
        if second.id != pile.id && verbs::can_fill(&mut parser.query, access, second)? {
            let name = things::name(&mut parser.query, second)?;
            let action = verbs::action(pattern, [pile.one(), second]);
            offers.push(doing(parser, &name, &action)?);
        }
    }
    Ok(offers)
}

fn topics_of(parser: &mut Parser, npc: Noun) -> Flow<Vec<Offer>> {
    let world = parser.query.world;
    let all = world.topics_of(npc.id);
    let listed = topics::listed(&mut parser.query, all)?;
    let phrases = topics::phrases_for(&mut parser.query, all)?;
    let mut offers = Vec::new();
    for (choice, words) in listed.iter().zip(phrases) {
        let label = choice.label(&mut parser.query)?.unwrap_or_default();
        let command = wording::command(parser, &Action::asking(npc, &words, world))?;
        let mut offer = answering(&label, command);
        // Any other label may be a whole sentence, which would not read well after "ask about".
        if world.words.same(&phrase(&label), &words) {
            offer.echo = wording::echo(&mut parser.query, &Action::asking(npc, &label, world))?;
        }
        offer.label = format!("“{}”", offer.label);
        offers.push(offer);
    }
    Ok(offers)
}
